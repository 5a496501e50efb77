/* Loads a whole state. Each of its two moments is read into a world as the map starts it, and is
 * then mended to suit that map. */
#include "core/save/load.h"

#include "core/collide/rescue.h"
#include "core/save/reader.h"
#include "core/save/shift.h"
#include "core/state/copy.h"

struct state_loader {
    struct fact_reader reader;
    struct lines lines;
    struct report mistakes;
    bool unsettled;
};

static bool next_line(struct state_loader *loader)
{
    struct line line;
    while (lines_next(&loader->lines, &line)) {
        if (line_has_content(&line)) {
            loader->reader.words = words_of(&line, &loader->mistakes);
            return line_check(&line, &loader->mistakes);
        }
    }
    return report_add(&loader->mistakes, KOMA_MALFORMED, loader->lines.place,
                      "the saved state is cut short");
}

static bool expect_line(struct state_loader *loader, const char *keyword)
{
    struct words *words = &loader->reader.words;
    return next_line(loader) &&
           (words_accept(words, keyword) ||
            words_fail(words, words_next(words), "expected '%s' here", keyword));
}

static bool read_header(struct state_loader *loader)
{
    struct words *words = &loader->reader.words;
    struct state *state = &loader->reader.sim->state;
    state->on_title = false;
    state->entries = state->idle_ticks = 0;
    if (!next_line(loader) || !words_header(words, "state", STATE_FORMAT_VERSION) ||
        !expect_line(loader, "world") ||
        !words_unsigned(words, words_next(words), "seed", &state->seed))
        return false;
    while (!words_done(words)) {
        if (words_accept(words, "unsettled"))
            loader->unsettled = true;
        else if (!members_read(WORLD_MEMBERS, words, words_next(words), state))
            return false;
    }
    state->on_title &= loader->reader.map->title != 0;
    return expect_line(loader, "restart") && words_end(words);
}

/* Makes all as the map has it, but for the header's values and the restart point. */
static bool begin_moment(struct fact_reader *reader)
{
    struct state *state = &reader->sim->state;
    struct sim fresh = {0};
    const bool allocated =
        sim_init(&fresh, reader->map, state->seed, world_player(reader->world)->view);
    if (allocated) {
        const struct state used = *state;
        state->players = fresh.state.players;
        state->actors = fresh.state.actors;
        state->restartable = fresh.state.restartable;
        fresh.state.players = used.players;
        fresh.state.actors = used.actors;
        fresh.state.restartable = used.restartable;
        *sim_actor(reader->sim, FIRST_PLAYER) = player_as_placed(reader->sim, 0);
        sim_player(reader->sim, FIRST_PLAYER)->joining = false;
        world_refresh(reader->world);
    }
    sim_free(&fresh);
    moment_free(&reader->moment);
    return reader_allocated(reader, allocated);
}

/* A fact was checked only up to its misfit when it was first carried along. If the rest turns out
 * to have a mistake, the fact is dropped: it must not make a later save unreadable. */
static bool read_carried(struct state_loader *loader)
{
    koma_error error = {0};
    struct report unheard = report_into(&error, 1);
    loader->reader.words.report = &unheard;
    fact_read(&loader->reader);
    loader->reader.words.report = &loader->mistakes;
    return reader_allocated(&loader->reader, error.status != KOMA_NO_MEMORY);
}

static bool read_facts(struct state_loader *loader, const char *last)
{
    struct fact_reader *reader = &loader->reader;
    while (next_line(loader) && !sim_stopped(reader->sim)) {
        if (words_accept(&reader->words, last))
            return words_end(&reader->words) && shared_check(reader);
        reader->was_carried = words_accept(&reader->words, "carried");
        if (reader->was_carried ? !read_carried(loader) : !fact_read(reader))
            return false;
    }
    return false;
}

static bool players_mend(struct fact_reader *reader)
{
    struct sim *sim = reader->sim;
    bool mended = true;
    for (; mended && sim->selected < sim->state.players.count; sim->selected++) {
        seat_mend(reader);
        mended = window_mend(reader) && view_mend(reader);
    }
    sim->selected = FIRST_PLAYER;
    return mended;
}

/* With `settles`, whatever is inside a wall is moved out at once. False if the world has stopped.
 */
static bool settle(koma_world *world, bool settles)
{
    if (settles && !sim_stopped(&world->sim))
        rescue_buried(&world->physics);
    return !sim_stopped(&world->sim);
}

static bool mend_moment(struct fact_reader *reader, bool settles)
{
    struct sim *sim = reader->sim;
    const struct buffer *carried = &reader->moment.carried;
    /* Going back to the restart point takes no memory. */
    if (!actors_extend(reader, sim->state.restart_point.actor_count) ||
        !reader_allocated(reader, !carried->failed &&
                                      ARRAY_COPY(&sim->state.restartable.carried, &carried->bytes)))
        return false;
    visits_mend(reader);
    walks_mend(reader);
    if (!actors_mend(reader))
        return false;
    touches_mend(reader);
    threads_mend(reader);
    world_refresh(reader->world);
    if (!settle(reader->world, settles) || !players_mend(reader) || !ending_mend(reader) ||
        !reader_allocated(reader, !reader->outlines.failed))
        return false;
    return settle(reader->world, lost_touches_end(reader->lost, reader->world) && settles);
}

static bool read_state(struct state_loader *loader)
{
    struct fact_reader *reader = &loader->reader;
    if (!read_header(loader) || !begin_moment(reader) || !read_facts(loader, "now") ||
        !mend_moment(reader, true))
        return false;
    restart_point_keep(reader->sim);
    if (!begin_moment(reader) || !read_facts(loader, "end") ||
        !mend_moment(reader, !loader->unsettled))
        return false;
    reader->report.carried_facts = reader->moment.carried_count;
    for (struct line line; lines_next(&loader->lines, &line);)
        if (line_has_content(&line))
            return report_add(&loader->mistakes, KOMA_MALFORMED, line.place,
                              "the saved state has ended above this line");
    return true;
}

static bool load_lines(koma_world *world, struct lines lines, struct lost_touches *lost,
                       koma_load_report *report, koma_error *error)
{
    struct state_loader loader = {.lines = lines, .mistakes = report_into(error, 1)};
    struct fact_reader *reader = &loader.reader;
    bool loaded = reader_init(reader, world, true) || error_no_memory(error);
    /* The map's own start may have had no room for an actor that has moved since. */
    world->sim.error = (koma_error){0};
    reader->lost = lost;
    reader->report.back_tick = NONE;
    loaded = loaded && read_state(&loader);
    /* Reading stops at the first mistake, but may go on for a while without memory. */
    assert(loader.mistakes.stopped || loader.mistakes.found <= (loaded ? 0 : 1));
    loaded = loaded && !loader.mistakes.stopped && !sim_stopped(&world->sim);
    if (sim_stopped(&world->sim) && error)
        *error = world->sim.error;
    if (reader->report.stuck_handlers == 0)
        reader->report.back_tick = 0;
    if (loaded)
        *report = reader->report;
    reader_free(reader);
    return loaded;
}

/* One reading of a text, on one map. */
struct load_attempt {
    koma_world *world; /* NULL if it failed */
    koma_load_report report;
    koma_error error;
};

static struct load_attempt load_on(const koma_map *map, const koma_load_def *def,
                                   uint32_t rules_version, struct lost_touches *lost)
{
    struct load_attempt attempt = {.world = world_create(map, NULL, rules_version)};
    const size_t size = def->size ? def->size : strlen(def->text);
    struct buffer shifted = {0};
    bool loaded = (attempt.world && (!def->previous ||
                                     state_shift(def->text, size, def->previous, map, &shifted))) ||
                  error_no_memory(&attempt.error);
    const struct lines lines = shifted.bytes.count > 0
                                   ? lines_of(shifted.bytes.at, shifted.bytes.count, def->name)
                                   : lines_of(def->text, size, def->name);
    loaded = loaded && load_lines(attempt.world, lines, lost, &attempt.report, &attempt.error);
    buffer_free(&shifted);
    if (!loaded) {
        koma_world_destroy(attempt.world);
        attempt.world = NULL;
    }
    return attempt;
}

/* Loads the state as it is once the lost touches have ended on the old map. It fails if there are
 * none, or if that ends the game, which an edit must not do. */
static struct load_attempt load_without(struct lost_touches *lost, const koma_map *map,
                                        koma_load_def def, uint32_t rules_version)
{
    lost->stage = LOST_TOUCHES_ENDED;
    struct load_attempt attempt = load_on(
        def.previous, &(koma_load_def){.text = def.text, .size = def.size}, rules_version, lost);
    const bool goes_on = attempt.world && lost->any_has_ended &&
                         !attempt.world->sim.state.restartable.finished &&
                         !attempt.world->sim.state.restart_point.restartable.finished;
    char *text = NULL;
    def.size = goes_on ? koma_world_save(attempt.world, &text, &(size_t){0}) : 0;
    def.text = text;
    koma_world_destroy(attempt.world);
    attempt.world = NULL;
    lost_touches_free(lost);
    *lost = (struct lost_touches){0};
    if (def.size > 0)
        attempt = load_on(map, &def, rules_version, lost);
    else if (goes_on)
        error_no_memory(&attempt.error);
    free(text);
    return attempt;
}

static struct load_attempt load_edited(const koma_map *map, const koma_load_def *def,
                                       uint32_t rules_version)
{
    const bool hears_leaves =
        def->previous && def->previous != map &&
        ((def->previous->program->triggers | map->program->triggers) & trigger_bit(TRIGGER_LEAVE));
    struct lost_touches lost = {.stage = hears_leaves ? LOST_TOUCHES_NOTED : LOST_TOUCHES_IGNORED};
    struct load_attempt attempt = load_on(map, def, rules_version, &lost);
    if (attempt.world && (lost.lines.count > 0 || lost.hearings.count > 0)) {
        const struct load_attempt better = load_without(&lost, map, *def, rules_version);
        /* An `on leave` that fails, or that gets stuck, is better left unrun. */
        const bool counts = better.world
                                ? better.report.stuck_handlers == attempt.report.stuck_handlers
                                : better.error.status == KOMA_NO_MEMORY;
        koma_world_destroy(counts ? attempt.world : better.world);
        attempt = counts ? better : attempt;
    }
    lost_touches_free(&lost);
    return attempt;
}

koma_world *world_load(const koma_map *map, const koma_load_def *def, uint32_t rules_version,
                       koma_load_report *report, koma_error *error)
{
    assert(def);
    /* A koma_world_save that fails leaves its text NULL. That is refused as an empty one is. */
    const koma_load_def empty = {.text = "", .name = def->name};
    struct load_attempt attempt = load_edited(map, def->text ? def : &empty, rules_version);
    const koma_load_report found = attempt.report;
    if (found.stuck_handlers > 0 && !def->end_stuck_handlers) {
        error_set(&attempt.error, KOMA_BAD_ARGUMENT, (struct place){map->name, found.stuck_line, 0},
                  "a handler was %s while it ran, and cannot carry on",
                  found.stuck_line ? "edited" : "taken away");
        koma_world_destroy(attempt.world);
        attempt.world = NULL;
    }
    if (report)
        *report = found;
    if (error && !attempt.world)
        *error = attempt.error;
    return attempt.world;
}

koma_world *koma_world_load(const koma_map *map, const koma_load_def *def, koma_load_report *report,
                            koma_error *error)
{
    return world_load(map, def, KOMA_RULES_VERSION, report, error);
}
