/* The facts about a game as a whole: its scene, its variables and its tiles. */
#include "core/base/random.h"
#include "core/save/reader.h"
#include "core/save/writer.h"
#include "core/state/actor.h"
#include "core/state/scene.h"

/* ---- The scene ---- */

struct actor player_as_placed(const struct sim *sim, uint32_t scene)
{
    struct actor actor = actor_from_placement(sim, &sim->map->scenes.at[scene].player, scene);
    actor.flags = ACTOR_ALIVE;
    return actor;
}

void scene_write(const struct fact_writer *writer)
{
    const struct actor *player = sim_actor(writer->sim, FIRST_PLAYER);
    const struct scene *scene = &writer->map->scenes.at[writer->sim->state.restartable.scene];
    begin_fact(writer, FACT_SCENE);
    put_word(writer, " ", scene->name);
    if (!vec_equal(player->at, scene->player.at))
        put_position(writer, player->at);
    put_integer(writer, " entry=", writer->sim->state.entries);
    end_fact(writer);
}

/* A scene that was carried along takes the player back, unless it has gone on to another. */
static bool is_left_behind(struct fact_reader *reader)
{
    struct words words = reader->words;
    uint32_t entry;
    while (reader->was_carried && !words_done(&words)) {
        struct word setting = words_next(&words);
        if (setting_is(&setting, "entry") && read_count(&words, setting, UINT32_MAX, &entry))
            return entry != reader->sim->state.entries;
    }
    return false;
}

static bool take_scene_settings(struct fact_reader *reader)
{
    static const char *const KEYS[] = {"at", "dir", "entry"};
    struct words *words = &reader->words;
    while (!words_done(words)) {
        struct word value = words_next(words);
        struct word key;
        uint32_t setting;
        word_split(&value, '=', &key);
        if (!words_keyword(words, key, "setting", KEYS, LENGTH(KEYS) - !reader->whole, &setting) ||
            (setting == 0 && !read_position(words, value, &reader->moment.at)) ||
            (setting == 1 && !read_dir(words, value, &reader->moment.dir)) ||
            (setting == 2 && !read_count(words, value, UINT32_MAX, &(uint32_t){0})))
            return false;
    }
    return true;
}

bool scene_read(struct fact_reader *reader)
{
    struct moment_facts *moment = &reader->moment;
    uint32_t scene;
    if (is_left_behind(reader)) {
        words_rest(&reader->words);
        return true;
    }
    if (!take_name(reader, NAME_SCENE, &scene)) {
        moment->displaced |= !reader->was_carried;
        return false;
    }
    moment->displaced |= reader->was_carried;
    moment->has_scene = true;
    moment->scene = scene;
    moment->at = reader->map->scenes.at[scene].player.at;
    moment->dir = reader->map->scenes.at[scene].player.dir;
    if (!take_scene_settings(reader))
        return false;
    if (reader->whole) {
        struct actor *player = sim_actor(reader->sim, FIRST_PLAYER);
        reader->sim->state.restartable.scene = scene;
        *player = player_as_placed(reader->sim, scene);
        player->at = moment->at;
    }
    return true;
}

void progress_write(const struct fact_writer *writer)
{
    const struct restartable_state usual = {.random = random_stream(writer->sim->state.seed, NONE)};
    members_fact_write(writer, FACT_PROGRESS, PROGRESS_MEMBERS, &writer->sim->state.restartable,
                       &usual);
}

bool progress_read(struct fact_reader *reader)
{
    return take_members(reader, PROGRESS_MEMBERS, &reader->sim->state.restartable);
}

/* ---- Variables ---- */

void vars_write(const struct fact_writer *writer)
{
    for (uint32_t i = 0; i < writer->map->vars.count; i++) {
        const struct var *var = &writer->map->vars.at[i];
        const struct value value = writer->sim->state.restartable.vars.at[i];
        if (value_is_initial(writer, value, var->initial))
            continue;
        begin_fact(writer, FACT_VAR);
        put_word(writer, " ", var->name);
        put_value(writer, " ", value);
        end_fact(writer);
    }
}

bool var_read(struct fact_reader *reader)
{
    uint32_t var;
    return take_name(reader, NAME_VAR, &var) &&
           read_variable(reader, words_next_value(&reader->words), &reader->map->vars.at[var],
                         &reader->sim->state.restartable.vars.at[var]);
}

/* ---- Tiles ---- */

static void edits_write(const struct fact_writer *writer, enum fact_kind kind,
                        const struct sorted *edits)
{
    struct sorted_cursor cursor = sorted_from(edits, &TILE_EDITS, 0);
    for (const struct tile_edit *edit; (edit = sorted_next(&cursor));) {
        const struct scene *scene = &writer->map->scenes.at[edit->scene];
        const koma_vec tile = scene_tile_at(scene, edit->index);
        begin_fact(writer, kind);
        put_word(writer, " ", scene->name);
        put_integer(writer, " ", tile.x);
        put_integer(writer, ",", tile.y);
        /* The bars keep a symbol that is a space from being trimmed. */
        const char symbol[] = {' ', '|', (char)edit->symbol, '|'};
        buffer_add(writer->out, symbol, sizeof symbol);
        end_fact(writer);
    }
}

void tiles_write(const struct fact_writer *writer)
{
    edits_write(writer, FACT_TILE, &writer->sim->state.restartable.tile_edits);
}

void seen_tiles_write(const struct fact_writer *writer)
{
    edits_write(writer, FACT_SEEN_TILE, &writer->sim->state.looks.seen_edits);
}

static bool edit_read(struct fact_reader *reader,
                      void (*put)(struct sim *sim, uint32_t scene, koma_vec tile, uint8_t symbol))
{
    struct words *words = &reader->words;
    uint32_t scene;
    koma_vec tile;
    if (!take_name(reader, NAME_SCENE, &scene) ||
        !read_tile(reader, words_next(words), scene, &tile))
        return false;

    const struct word bars = words_rest(words);
    if (bars.length != strlen("|.|") || bars.text[0] != '|' || bars.text[2] != '|')
        return words_fail(words, bars, "a tile's symbol stands between bars, as in |.|");
    const uint8_t symbol = (uint8_t)bars.text[1];
    if (!map_has_tile(reader->map, symbol))
        return reader_misfit(reader, (struct word){bars.text + 1, 1}, "tile");
    put(reader->sim, scene, tile, symbol);
    return true;
}

bool tile_read(struct fact_reader *reader)
{
    return edit_read(reader, scene_set_tile);
}

bool seen_tile_read(struct fact_reader *reader)
{
    return edit_read(reader, scene_remember_tile) || reader_drops(reader);
}
