/*
 * A move names where it goes, and not how. So the rest of a way often still works when a run of
 * moves is cut out of it. Runs are tried from long to short, a few places at a time.
 */
#include "core/solve/shorten.h"

#include "core/explore/situation.h"
#include "core/map/tiles.h"

enum {
    CUTS_AT_ONCE = 2,
    /* A choosy pass drops a cut unless the old way is rejoined within this many moves. */
    REJOIN_MOVES = 6,
    /* Several seconds. */
    BUDGET_TICKS = 6 * 1000 * 1000,
    /* Every run up to this long is tried, at every place. */
    SHORT_RUN = 4,
};

struct cut {
    struct span moves;
    uint32_t needed; /* how many of the way's moves it played, the cut ones included; or NONE */
};

struct shortener {
    struct solver *solver;
    way_test *will_do;
    const void *context;
    uint64_t last_tick; /* of the solver's count */
    struct bot_snapshot *snapshot;
    uint32_t played;           /* moves of the way, at `snapshot` */
    ARRAY(uint64_t) waypoints; /* in a choosy pass, where each move of the way led at its start */
    struct cut cuts[CUTS_AT_ONCE];
};

static uint64_t waypoint_of(const struct bot *bot)
{
    const struct sim *sim = bot_sim(bot);
    return mix_vec(situation_of_story(sim) + bot_choices(bot),
                   tile_of(sim_actor(sim, FIRST_PLAYER)->at));
}

static void try_cut(void *context, uint32_t worker, uint32_t task)
{
    struct shortener *shortener = context;
    const move_array *way = &shortener->solver->way;
    struct bot *bot = &shortener->solver->bots[worker];
    struct cut *cut = &shortener->cuts[task];
    bot_resume(bot, shortener->snapshot ? shortener->snapshot : shortener->solver->start);
    const uint32_t end = cut->moves.first + cut->moves.count;
    bool rejoined = shortener->waypoints.count == 0;
    uint32_t i = shortener->played;
    for (; i < way->count && bot->status == BOT_PLAYING && (rejoined || i < end + REJOIN_MOVES);
         i++) {
        if (i < cut->moves.first || i >= end)
            bot_play(bot, way->at[i]);
        rejoined = rejoined || (i >= end && waypoint_of(bot) == shortener->waypoints.at[i]);
    }
    cut->needed = shortener->will_do(bot, shortener->context) ? i : NONE;
}

static void make_cut(struct shortener *shortener, struct cut cut)
{
    move_array *way = &shortener->solver->way;
    const uint32_t end = cut.moves.first + cut.moves.count;
    const uint32_t needed = cut.needed > end ? cut.needed : end;
    if (shortener->waypoints.count > 0)
        array_shift(shortener->waypoints.at, needed, end, cut.moves.first, sizeof(uint64_t));
    array_shift(way->at, needed, end, cut.moves.first, sizeof *way->at);
    way->count = needed - cut.moves.count;
}

/* Moves the snapshot on, to before that move. */
static bool advance(struct shortener *shortener, uint32_t move)
{
    struct solver *solver = shortener->solver;
    struct bot *bot = &solver->bots[0];
    bot_resume(bot, shortener->snapshot ? shortener->snapshot : solver->start);
    for (; shortener->played < move; shortener->played++)
        bot_play(bot, solver->way.at[shortener->played]);
    bot_snapshot_free(shortener->snapshot);
    shortener->snapshot = bot_save(bot);
    return solver_allocated(solver, shortener->snapshot);
}

static bool may_go_on(const struct shortener *shortener)
{
    return solver_ticks(shortener->solver) < shortener->last_tick &&
           !shortener->solver->out_of_memory && solver_may_go_on(shortener->solver);
}

/* Tries to cut runs of that size all along the way. True if it cut any. */
static bool cut_runs(struct shortener *shortener, uint32_t size)
{
    move_array *way = &shortener->solver->way;
    const uint32_t stride = size <= SHORT_RUN ? 1 : size / 2;
    const uint32_t before = way->count;
    for (uint32_t first = 0;
         first + size <= way->count && may_go_on(shortener) && advance(shortener, first);) {
        uint32_t count = 0;
        for (; count < CUTS_AT_ONCE && first + count * stride + size <= way->count; count++)
            shortener->cuts[count].moves = (struct span){first + count * stride, size};
        pool_run(shortener->solver->pool, count, try_cut, shortener);
        uint32_t i = 0;
        while (i < count && shortener->cuts[i].needed == NONE)
            i++;
        if (i < count)
            make_cut(shortener, shortener->cuts[i]);
        first += i * stride;
    }
    bot_snapshot_free(shortener->snapshot);
    shortener->snapshot = NULL;
    shortener->played = 0;
    return way->count < before;
}

static bool cut_all_sizes(struct shortener *shortener)
{
    bool shrank = false;
    for (uint32_t size = shortener->solver->way.count; size > 0;
         size = size <= SHORT_RUN ? size - 1 : (size + SHORT_RUN) / 2)
        shrank |= cut_runs(shortener, size);
    return shrank;
}

static void mark_way(struct shortener *shortener)
{
    struct solver *solver = shortener->solver;
    bot_resume(&solver->bots[0], solver->start);
    for (uint32_t i = 0; i < solver->way.count; i++) {
        bot_play(&solver->bots[0], solver->way.at[i]);
        solver_allocated(solver, ARRAY_PUSH(&shortener->waypoints, waypoint_of(&solver->bots[0])));
    }
}

void shorten_way(struct solver *solver, way_test *will_do, const void *context)
{
    struct shortener shortener = {.solver = solver,
                                  .will_do = will_do,
                                  .context = context,
                                  .last_tick = solver_ticks(solver) + BUDGET_TICKS};
    /* A cut that fails may take the whole of a long way to do so, so the first pass is choosy. */
    mark_way(&shortener);
    cut_all_sizes(&shortener);
    ARRAY_FREE(&shortener.waypoints);
    while (cut_all_sizes(&shortener))
        continue;
}
