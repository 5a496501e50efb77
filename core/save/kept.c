#include "core/save/kept.h"

#include "core/koma_save.h"
#include "core/save/reader.h"
#include "core/save/shift.h"
#include "core/save/writer.h"

bool kept_read(koma_world *world, struct words words)
{
    const koma_map *map = world->sim.map;
    struct words ahead = words;
    const struct word name = words_next(&ahead);
    const uint32_t var = map_find(map, NAME_VAR, NONE, name.text, name.length);
    if (var == NONE)
        return words_unknown(&words, name, "variable",
                             map_nearest(map, NAME_VAR, NONE, name.text, name.length));
    if (!map->vars.at[var].kept)
        return words_fail(&words, name, "'%.*s' is not declared with 'keep'", WORD_ARGS(name));

    const struct value before = world->sim.state.restartable.vars.at[var];
    struct fact_reader reader;
    bool read = report_allocated(words.report, reader_init(&reader, world, false));
    reader.words = words;
    reader.is_kept = true;
    read = read && var_read(&reader);
    while (read && words_accept(&reader.words, FACT_NAMES[FACT_SHARED]))
        read = shared_read(&reader);
    read = read && words_end(&reader.words) && shared_check(&reader);
    reader_free(&reader);
    if (!read)
        world->sim.state.restartable.vars.at[var] = before;
    return read;
}

/* Its line stands by itself, so it has its own `shared` facts at its end. */
static void write_kept(struct fact_writer writer, uint32_t var)
{
    struct shared_writer shared = {0};
    struct value *value = &writer.sim->state.restartable.vars.at[var];
    writer.shared = &shared;
    writer.for_another_game = true;
    values_announce(&writer, (struct items){value, 1});
    begin_fact(&writer, FACT_VAR);
    put_word(&writer, " ", writer.map->vars.at[var].name);
    put_value(&writer, " ", *value);
    shared_write(&writer, " ");
    end_fact(&writer);
    shared_writer_free(&shared);
}

size_t koma_world_kept(const koma_world *world, char **text, size_t *capacity)
{
    const koma_map *map = world->sim.map;
    if (world->caller != CALLER_OUTSIDE || sim_stopped(&world->sim))
        return 0;
    struct buffer out = buffer_reusing(*text, *capacity);
    uint32_t *twins = twins_create(map);
    out.failed = !twins;
    for (uint32_t i = 0; twins && i < map->vars.count; i++)
        if (map->vars.at[i].kept)
            write_kept(
                (struct fact_writer){.sim = &world->sim, .map = map, .out = &out, .twins = twins},
                i);
    free(twins);
    return buffer_hand_over(&out, text, capacity);
}

size_t koma_kept_shift(const koma_map *map, const koma_load_def *def, char **text, size_t *capacity)
{
    const char *lines = def->text ? def->text : "";
    const size_t size = def->text && def->size ? def->size : strlen(lines);
    struct buffer out = buffer_reusing(*text, *capacity);
    if (!def->previous ||
        (state_shift(lines, size, def->previous, map, &out) && out.bytes.count == 0))
        buffer_add(&out, lines, size);
    return buffer_hand_over(&out, text, capacity);
}
