/* koma_replay.h: reading a replay, and asking about it. */
#include "core/replay/replay_api.h"

#include <assert.h>

#include "core/base/file.h"
#include "core/replay/carry_over.h"
#include "core/state/rules_changes.h"

koma_replay *koma_replay_create(const char *name)
{
    koma_replay *replay = calloc(1, sizeof *replay);
    if (!replay)
        return NULL;
    replay->reader.replay = &replay->data;
    if (replay_init(&replay->data, name && *name ? name : "replay", NULL))
        return replay;
    koma_replay_destroy(replay);
    return NULL;
}

void koma_replay_destroy(koma_replay *replay)
{
    if (replay)
        replay_free(&replay->data);
    free(replay);
}

koma_status koma_replay_read(koma_replay *replay, const char *text, size_t size, koma_error *error)
{
    assert(text || size == 0);
    koma_error unwanted;
    error = error ? error : &unwanted;
    const bool read = size > 0 ? reader_take_lines(&replay->reader, text, size, error)
                               : reader_finish(&replay->reader, error);
    return read ? KOMA_OK : error->status;
}

koma_replay *koma_replay_parse(const char *text, size_t size, const char *name, koma_error *error)
{
    koma_replay *replay = koma_replay_create(name);
    if (!replay) {
        error_no_memory(error);
        return NULL;
    }
    if (koma_replay_read(replay, text, size, error) == KOMA_OK &&
        reader_finish(&replay->reader, error))
        return replay;
    koma_replay_destroy(replay);
    return NULL;
}

koma_replay *koma_replay_load(const char *path, koma_error *error)
{
    size_t size = 0;
    char *text = file_read(path, KOMA_REPLAY_MAX_BYTES, &size, error);
    koma_replay *replay = text ? koma_replay_parse(text, size, path, error) : NULL;
    free(text);
    return replay;
}

koma_replay_info koma_replay_describe(const koma_replay *replay)
{
    const struct replay *data = &replay->data;
    return (koma_replay_info){
        .name = replay_text(data, data->path),
        .game = replay_text(data, data->game),
        .map_name = replay_text(data, data->map_name),
        .map_path = replay_text(data, data->map_path),
        .is_recording = data->is_recording,
        .seed = data->seed,
        .rules_version = data->rules,
        .has_unknown_rules = !rules_are_known(data->rules),
        .ticks = data->ticks,
        .event_count = data->events.count,
        .line_count = replay->reader.line,
        .cut_line = data->cut_line,
        .stage = replay->reader.stage,
    };
}

koma_status koma_replay_check_game(const koma_replay *replay, const koma_rules *rules,
                                   koma_error *error)
{
    return replay_check_game(&replay->data, rules, error) ? KOMA_OK : KOMA_BAD_ARGUMENT;
}

koma_map *koma_replay_open_map(const koma_replay *replay, const koma_map_def *def,
                               koma_error *error)
{
    return replay_open_map(&replay->data, def, error);
}

bool koma_replay_embeds(const koma_replay *replay, const koma_map *map)
{
    return replay_embeds(&replay->data, map);
}

koma_replay *koma_replay_carry_over(const koma_replay *replay, const koma_map *map,
                                    uint32_t *dropped, koma_error *error)
{
    uint32_t unwanted = 0;
    koma_replay *carried = koma_replay_create(replay_text(&replay->data, replay->data.path));
    if (!carried) {
        error_no_memory(error);
        return NULL;
    }
    carried->reader.stage = KOMA_REPLAY_IN_EVENTS;
    if (carry_over(&replay->data, map, &carried->data, dropped ? dropped : &unwanted, error))
        return carried;
    koma_replay_destroy(carried);
    return NULL;
}
