/*
 * The facts about looks. One that the map has no place for is dropped, since play goes on without.
 *
 *     cue ambient yard tick=90 ticks=60 was=33554431 color=18882624
 *     cue light yard.torch tick=30 color=33538144 radius=96
 *     screen flash-tick=120 flash-ticks=12 flash=33554431
 *     burst sparks at=80,48 tick=118
 *     seen cave 17,4 xxx..x
 */
#include "core/state/looks.h"
#include "core/map/art.h"
#include "core/map/tiles.h"
#include "core/save/reader.h"
#include "core/save/writer.h"
#include "core/state/fog.h"

static const char *const CUE_NAMES[CUE_KINDS] = {
    "ambient", "sky-top", "sky-middle", "sky-bottom", "weather", "clock",
    "goal",    "light",   "tint",       "emit",       "trail",
};

/* A colour's number may lie between the sixteen and the RGB ones. */
static bool check_colors(const struct fact_reader *reader, koma_color a, koma_color b)
{
    return ((a < KOMA_COLOR_COUNT || a >= KOMA_COLOR_RGB) &&
            (b < KOMA_COLOR_COUNT || b >= KOMA_COLOR_RGB)) ||
           words_fail(&reader->words, (struct word){reader->words.at, 0},
                      "this line has a number that is no colour");
}

static bool read_particles(struct fact_reader *reader, struct word name, uint16_t *sprite)
{
    uint32_t index;
    if (!read_name(reader, name, NAME_SPRITE, &index))
        return false;
    *sprite = (uint16_t)index;
    return true;
}

/* ---- Cues ---- */

void cues_write(const struct fact_writer *writer)
{
    struct sorted_cursor cues = sorted_from(&writer->sim->state.restartable.cues, &CUES, 0);
    for (const struct cue *cue; (cue = sorted_next(&cues));) {
        const struct actor_ref actor = {cue->actor, cue->generation};
        if (actor.generation && !ref_lasts(writer->sim, actor))
            continue;
        begin_fact(writer, FACT_CUE);
        buffer_format(writer->out, " %s", CUE_NAMES[cue->kind]);
        if (cue->kind < CUE_LIGHT)
            put_word(writer, " ", writer->map->scenes.at[cue->owner].name);
        put_ref(writer, cue->kind < CUE_LIGHT ? " other=" : " ", actor);
        if (cue->sprite != NO_SPRITE)
            put_word(writer, " sprite=", writer->map->art->sprites.at[cue->sprite].name);
        members_write(CUE_MEMBERS, cue, NULL, writer->out);
        end_fact(writer);
    }
}

static bool read_cue_actor(struct fact_reader *reader, struct word name, struct cue *cue)
{
    struct actor_ref actor;
    if (!read_lasting_ref(reader, name, &actor))
        return false;
    cue->actor = actor.id;
    cue->generation = actor.generation;
    return true;
}

static bool take_cue(struct fact_reader *reader, struct cue *cue)
{
    struct words *words = &reader->words;
    if (!words_keyword(words, words_next(words), "cue", CUE_NAMES, CUE_KINDS, &cue->kind) ||
        !(cue->kind < CUE_LIGHT ? take_name(reader, NAME_SCENE, &cue->owner)
                                : read_cue_actor(reader, words_next(words), cue)))
        return false;
    if (cue->kind >= CUE_LIGHT)
        cue->owner = cue->actor;
    while (!words_done(words)) {
        struct word setting = words_next(words);
        bool read = false;
        if (cue->kind == CUE_GOAL && setting_is(&setting, "other"))
            read = read_cue_actor(reader, setting, cue);
        else if (setting_is(&setting, "sprite"))
            read = read_particles(reader, setting, &cue->sprite);
        else
            read = members_read(CUE_MEMBERS, words, setting, cue);
        if (!read)
            return false;
    }
    return check_colors(reader, cue->from.color, cue->to.color);
}

bool cue_read(struct fact_reader *reader)
{
    struct cue cue = {.sprite = NO_SPRITE};
    if (!take_cue(reader, &cue))
        return reader_drops(reader);
    cue_put(reader->sim, cue);
    return true;
}

/* ---- What `restart` leaves ---- */

static void seen_write(const struct fact_writer *writer, const struct seen_square *square)
{
    for (int32_t row = 0; row < SEEN_SIDE_TILES; row++) {
        if (square->rows[row] == 0)
            continue;
        const int32_t first = __builtin_ctz(square->rows[row]);
        begin_fact(writer, FACT_SEEN);
        put_word(writer, " ", writer->map->scenes.at[square->scene].name);
        put_integer(writer, " ", square->column * SEEN_SIDE_TILES + first);
        put_integer(writer, ",", square->row * SEEN_SIDE_TILES + row);
        buffer_text(writer->out, " ");
        for (uint32_t bits = (uint32_t)square->rows[row] >> first; bits; bits >>= 1)
            buffer_text(writer->out, bits & 1 ? "x" : ".");
        end_fact(writer);
    }
}

void looks_write(const struct fact_writer *writer)
{
    const struct looks_state *looks = &writer->sim->state.looks;
    for (struct fact_writer own = *writer; own.player < own.sim->state.players.count; own.player++)
        members_fact_write(&own, FACT_SCREEN, SCREEN_MEMBERS,
                           &sim_player(own.sim, own.player)->screen, NULL);
    for (uint32_t i = 0; i < looks->bursts.count; i++) {
        const struct burst *burst = &looks->bursts.at[i];
        begin_fact(writer, FACT_BURST);
        put_word(writer, " ", writer->map->art->sprites.at[burst->sprite].name);
        members_write(BURST_MEMBERS, burst, NULL, writer->out);
        end_fact(writer);
    }
    struct sorted_cursor seen = sorted_from(&looks->seen, &SEEN_SQUARES, 0);
    for (const struct seen_square *square; (square = sorted_next(&seen));)
        seen_write(writer, square);
    seen_tiles_write(writer);
}

bool screen_read(struct fact_reader *reader)
{
    struct screen_looks *screen = &world_player(reader->world)->screen;
    return take_members(reader, SCREEN_MEMBERS, screen) &&
           check_colors(reader, screen->flash.value, screen->fade.value);
}

bool burst_read(struct fact_reader *reader)
{
    struct burst burst = {0};
    if (reader->moment.displaced) {
        words_rest(&reader->words);
        return true;
    }
    if (!read_particles(reader, words_next(&reader->words), &burst.sprite) ||
        !take_members(reader, BURST_MEMBERS, &burst))
        return reader_drops(reader);
    looks_burst(reader->sim, burst);
    return true;
}

bool seen_read(struct fact_reader *reader)
{
    struct words *words = &reader->words;
    uint32_t scene;
    koma_vec first;
    if (!take_name(reader, NAME_SCENE, &scene) ||
        !read_tile(reader, words_next(words), scene, &first))
        return reader_drops(reader);
    const struct word marks = words_next(words);
    const int32_t columns = reader->map->scenes.at[scene].columns - first.x;
    uint64_t bits = 0;
    for (int32_t i = 0; (size_t)i < marks.length; i++) {
        if (i == SEEN_SIDE_TILES || (marks.text[i] != 'x' && marks.text[i] != '.'))
            return words_fail(words, marks, "expected up to %d of x and .", SEEN_SIDE_TILES);
        bits |= (uint64_t)(marks.text[i] == 'x' && i < columns) << i;
    }
    fog_remember(reader->sim, scene, first, bits);
    return true;
}
