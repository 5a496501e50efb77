/* koma_solve: runs the best-first search and the exhaustive search in turns, and makes a replay of
 * what they find. */
#include <assert.h>

#include "core/explore/fault.h"
#include "core/solve/best_first.h"
#include "core/solve/exhaustive.h"
#include "core/solve/shorten.h"
#include "core/solve/transcript.h"

enum {
    DEFAULT_MEGABYTES = 1024,
    /* The best-first search plays this many ticks by itself, and then three for each of the
     * exhaustive search's. */
    HEAD_START_TICKS = 2 * 1000 * 1000,
    BEST_FIRST_SHARE = 3,
    /* Dead ends are first looked for after this many ticks, and then each time that has doubled. */
    FIRST_LOOK_TICKS = 4 * 1000 * 1000,
    /* For how long the best-first search tries to get out of what the exhaustive search calls a
     * dead end. */
    ESCAPE_TICKS = 1000 * 1000,
};

/* ---- Looking for the goal ---- */

static koma_solve_outcome seek_goal(struct solver *solver, struct best_first *best_first,
                                    struct exhaustive *exhaustive)
{
    uint64_t exhaustive_ticks = 0;
    bool has_states = true;
    bool is_whole = false;
    enum best_first_status status = BEST_FIRST_GOES_ON;
    while (!solver_is_over(solver) && (has_states || status != BEST_FIRST_IS_OVER) &&
           solver_may_go_on(solver)) {
        const uint64_t before = solver_ticks(solver);
        const uint64_t best_first_ticks = before - exhaustive_ticks;
        const bool is_due =
            status == BEST_FIRST_HAS_LAST_RESORTS
                ? exhaustive_ticks < best_first_ticks * BEST_FIRST_SHARE
                : exhaustive_ticks * BEST_FIRST_SHARE + HEAD_START_TICKS < best_first_ticks;
        if (has_states && (is_due || status == BEST_FIRST_IS_OVER)) {
            has_states = exhaustive_round(exhaustive);
            exhaustive_ticks += solver_ticks(solver) - before;
            solver->solution->why_unproved = exhaustive_why_unproved(exhaustive);
            is_whole = !has_states && !solver->solution->why_unproved;
        } else {
            status = best_first_round(best_first);
        }
        /* The best-first search has moves that the exhaustive search has not, so it gets its chance
         * in any case. */
        if (is_whole && best_first_ticks >= ESCAPE_TICKS)
            break;
    }
    if (solver_is_over(solver))
        return KOMA_SOLVED;
    return is_whole ? KOMA_NO_WAY : KOMA_GAVE_UP;
}

/* ---- Looking for dead ends ---- */

static struct bot *play_way(struct solver *solver)
{
    struct bot *bot = &solver->bots[0];
    bot_resume(bot, solver->start);
    for (uint32_t i = 0; i < solver->way.count; i++)
        bot_play(bot, solver->way.at[i]);
    return bot;
}

/* Lets the best-first search try to get out of the dead end at which the solver's way ends. If that
 * meets the goal or a fault, the way then goes on to it. */
static void try_to_escape(struct solver *solver)
{
    struct bot_snapshot *start = bot_save(play_way(solver));
    struct best_first *best_first = start ? best_first_create(solver, start) : NULL;
    const uint64_t last_tick = solver_ticks(solver) + ESCAPE_TICKS;
    while (solver_allocated(solver, best_first) && !solver_is_over(solver) &&
           solver_ticks(solver) < last_tick && solver_may_go_on(solver))
        if (best_first_round(best_first) == BEST_FIRST_IS_OVER)
            break;
    best_first_destroy(best_first);
    bot_snapshot_free(start);
}

/* True if the solver's way now leads into one. */
static bool find_dead_end(struct solver *solver, struct exhaustive *exhaustive)
{
    while (!solver_is_over(solver) && exhaustive_find_dead_end(exhaustive, &solver->way)) {
        const uint32_t moves = solver->way.count;
        try_to_escape(solver);
        /* An escape that was cut short settles nothing, so the proof must then have no gap. */
        if (solver->status != BOT_AT_GOAL)
            return solver_may_go_on(solver) || !exhaustive_why_unproved(exhaustive);
        solver->status = BOT_PLAYING;
        solver->way.count = moves;
        exhaustive_mark_escapable(exhaustive, play_way(solver));
    }
    return false;
}

static koma_solve_outcome seek_dead_end(struct solver *solver, struct exhaustive *exhaustive)
{
    bool has_states = true;
    for (uint64_t look_at = FIRST_LOOK_TICKS;; look_at *= 2) {
        bool may = true;
        while (has_states && may && !solver_is_over(solver) && solver_ticks(solver) < look_at) {
            has_states = exhaustive_round(exhaustive);
            may = solver_may_go_on(solver);
        }
        const bool found = find_dead_end(solver, exhaustive);
        solver->solution->why_unproved = exhaustive_why_unproved(exhaustive);
        if (found || solver_is_over(solver))
            return KOMA_DEAD_END;
        if (!has_states || !may)
            return !has_states && !solver->solution->why_unproved ? KOMA_NO_DEAD_END : KOMA_GAVE_UP;
    }
}

/* ---- What was found ---- */

static bool reaches_goal(const struct bot *bot, const void *context)
{
    (void)context;
    return bot->status == BOT_AT_GOAL;
}

static bool meets_fault(const struct bot *bot, const void *context)
{
    const struct fault met = {.error = *koma_world_error(bot->world)};
    return bot->status == BOT_FAULT && fault_matches(&met, context);
}

static bool is_stuck(const struct bot *bot, const void *exhaustive)
{
    return bot->status == BOT_PLAYING && exhaustive_is_dead_end(exhaustive, bot);
}

static void search(struct solver *solver)
{
    koma_solution *solution = solver->solution;
    const bool dead_ends = solver->def->dead_ends;
    struct exhaustive *exhaustive = exhaustive_create(solver);
    struct best_first *best_first = dead_ends ? NULL : best_first_create(solver, solver->start);
    if (solver_allocated(solver, exhaustive && (best_first || dead_ends))) {
        solution->outcome = dead_ends ? seek_dead_end(solver, exhaustive)
                                      : seek_goal(solver, best_first, exhaustive);
        solution->moves_tried = exhaustive_moves(exhaustive);
    }
    best_first_destroy(best_first);

    solution->moves_found = solver->way.count;
    if (solver->status == BOT_FAULT) {
        solution->outcome = KOMA_MET_FAULT;
        const struct fault fault = {.error = *koma_world_error(play_way(solver)->world)};
        shorten_way(solver, meets_fault, &fault);
    } else if (solution->outcome == KOMA_SOLVED) {
        shorten_way(solver, reaches_goal, NULL);
    } else if (solution->outcome == KOMA_DEAD_END) {
        shorten_way(solver, is_stuck, exhaustive);
    }
    exhaustive_destroy(exhaustive);
}

/* Plays the way once more from the very first tick, and writes it down. */
static bool write_replay(struct solver *solver, struct input_log *log)
{
    const koma_solve_def *def = solver->def;
    koma_solution *solution = solver->solution;
    struct bot bot;
    bool written = bot_init(&bot, def->map, log, def->goal, &solution->error);
    if (written) {
        bot.log = log;
        bot_begin(&bot);
        for (uint32_t i = 0; i < solver->way.count; i++)
            bot_play(&bot, solver->way.at[i]);
        assert(bot.status == solver->status ||
               koma_world_error(bot.world)->status == KOMA_NO_MEMORY);
        log->ticks = solution->length = koma_world_tick(bot.world);
        solution->moves = (uint32_t)bot.moves;
        solution->error = *koma_world_error(bot.world);
        const char *goal = def->goal ? def->goal : "won";
        solution->replay = transcript_write(log, def->map, def->map_name,
                                            solution->outcome == KOMA_SOLVED ? goal : NULL);
        written = solution->replay || error_no_memory(&solution->error);
    }
    bot_free(&bot);
    return written && solution->error.status != KOMA_NO_MEMORY;
}

static bool run_solver(struct solver *solver, struct input_log *log)
{
    const koma_solve_def *def = solver->def;
    koma_solution *solution = solver->solution;
    for (uint32_t i = 0; i < pool_size(solver->pool); i++) {
        if (!bot_init(&solver->bots[i], def->map, log, def->goal, &solution->error))
            return false;
        if (def->coverage && !bot_cover(&solver->bots[i]))
            return error_no_memory(&solution->error);
    }

    struct bot *bot = &solver->bots[0];
    if (bot_begin(bot)) {
        solver->start = bot_save(bot);
        if (solver_allocated(solver, solver->start))
            search(solver);
    } else {
        /* The game is decided before the player has a say. */
        static const koma_solve_outcome OUTCOMES[][2] = {
            [BOT_AT_GOAL] = {KOMA_SOLVED, KOMA_NO_DEAD_END},
            [BOT_ENDED] = {KOMA_NO_WAY, KOMA_NO_DEAD_END},
            [BOT_FAULT] = {KOMA_MET_FAULT, KOMA_MET_FAULT},
        };
        solver->status = bot->status;
        solution->outcome = OUTCOMES[bot->status][def->dead_ends];
        solution->moves_tried = "waiting";
    }
    solution->ticks = solver_ticks(solver);
    for (uint32_t i = 0; def->coverage && i < pool_size(solver->pool); i++)
        solver_allocated(solver,
                         koma_coverage_merge(def->coverage, solver->bots[i].coverage) == KOMA_OK);
    if (solver->out_of_memory)
        return error_no_memory(&solution->error);
    const bool has_way = solution->outcome == KOMA_SOLVED || solution->outcome == KOMA_DEAD_END ||
                         solution->outcome == KOMA_MET_FAULT;
    return !has_way || write_replay(solver, log);
}

koma_solve_outcome koma_solve(const koma_solve_def *def, koma_solution *solution)
{
    assert(def->map);
    *solution = (koma_solution){.outcome = KOMA_GAVE_UP};
    struct replay origin;
    struct input_log log = {.origin = &origin, .seed = def->seed};
    const size_t memory = (size_t)(def->megabytes ? def->megabytes : DEFAULT_MEGABYTES) << 20;
    /* They share memory as they share time, and whichever does less gets the small part. */
    const size_t small = memory / (BEST_FIRST_SHARE + 1);
    struct solver solver = {.def = def,
                            .pool = pool_create(def->jobs),
                            .best_first_bytes = def->dead_ends ? small : memory - small,
                            .exhaustive_bytes = def->dead_ends ? memory - small : small,
                            .solution = solution};
    const bool is_ready = input_log_origin(&origin, def->map, def->start, &solution->error) &&
                          verdict_admit(def->map, 0, &solution->error);
    if (!is_ready ||
        !(solver.pool ? run_solver(&solver, &log) : error_no_memory(&solution->error))) {
        koma_solution_free(solution);
        solution->outcome = KOMA_NOT_SEARCHED;
    }
    for (size_t i = 0; i < LENGTH(solver.bots); i++)
        bot_free(&solver.bots[i]);
    pool_destroy(solver.pool);
    bot_snapshot_free(solver.start);
    ARRAY_FREE(&solver.way);
    input_log_free(&log);
    replay_free(&origin);
    return solution->outcome;
}

void koma_solution_free(koma_solution *solution)
{
    free(solution->replay);
    solution->replay = NULL;
}
