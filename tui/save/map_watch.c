#include "tui/save/map_watch.h"

#include <stdlib.h>
#include <xxhash.h>

#include "core/base/file.h"
#include "core/koma_replay.h"
#include "tui/files/files.h"
#include "tui/files/program.h"

/* The caller frees the text. */
static char *read_text(struct map_watch *watch, size_t *size)
{
    char *text = file_read(watch->path, KOMA_REPLAY_MAX_BYTES, size, &watch->mistake);
    watch->offered_hash = text ? XXH64(text, *size, 0) : 0;
    return text;
}

void map_watch_init(struct map_watch *watch, const char *path)
{
    *watch = (struct map_watch){.path = path};
    files_has_changed(path, &watch->seen);
    free(read_text(watch, &(size_t){0}));
    map_watch_accept(watch);
}

koma_map *map_watch_poll(struct map_watch *watch, int64_t now_ms)
{
    if (now_ms < watch->look_ms)
        return NULL;
    watch->look_ms = now_ms + MAP_WATCH_LOOK_MS;
    if (files_has_changed(watch->path, &watch->seen)) {
        watch->is_unread = true;
        watch->read_ms = now_ms + MAP_WATCH_REST_MS;
    }
    if (!watch->is_unread || now_ms < watch->read_ms)
        return NULL;

    watch->is_unread = false;
    watch->mistake = (koma_error){.status = KOMA_OK};
    koma_map_def def = {.path = watch->path, .rules = program()->rules};
    char *text = read_text(watch, &def.size);
    def.text = text;
    koma_map *map = text && watch->offered_hash != watch->text_hash
                        ? koma_map_create(&def, &watch->mistake)
                        : NULL;
    free(text);
    return map;
}
