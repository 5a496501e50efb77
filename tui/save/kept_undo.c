#include "tui/save/kept_undo.h"

#include "core/base/number.h"
#include "tui/save/kept_lines.h"

/* Applies the recording's events `TICK keep NAME VALUE`, from a tick on. */
static void apply_takings(struct buffer *text, const struct buffer *recording, uint32_t first_tick)
{
    struct lines lines = lines_in(recording);
    for (struct line line; lines_next(&lines, &line);) {
        struct words words = words_of(&line, NULL);
        const struct word first = words_next(&words);
        uint64_t tick;
        if (number_parse_unsigned(first.text, first.length, &tick) != NUMBER_OK ||
            tick < first_tick || !words_accept(&words, "keep"))
            continue;
        struct buffer taken = {0};
        const struct word rest = words_rest(&words);
        buffer_format(&taken, "var %.*s\n", (int)rest.length, rest.text);
        replace_text(text, kept_lines_merge(text, &taken));
        buffer_free(&taken);
    }
}

struct kept_undo kept_undo_start(const koma_world *world, const koma_map *map)
{
    struct kept_undo undo = {.from = kept_lines_of(world)};
    kept_lines_shift(&undo.from, koma_world_describe(world).map, map);
    return undo;
}

void kept_undo_finish(struct kept_undo *undo, const koma_world *world,
                      const struct buffer *recording, const koma_map *map)
{
    struct buffer earlier = kept_lines_of(world);
    if (earlier.bytes.count > 0)
        apply_takings(&earlier, recording, koma_world_tick(world));
    kept_lines_shift(&earlier, koma_world_describe(world).map, map);
    undo->to = kept_lines_new(&earlier, &undo->from);
    buffer_free(&earlier);
}

void kept_undo_free(struct kept_undo *undo)
{
    buffer_free(&undo->from);
    buffer_free(&undo->to);
}
