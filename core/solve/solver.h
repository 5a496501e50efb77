/* What the searches of one call of koma_solve share. */
#ifndef KOMA_SOLVE_SOLVER_H
#define KOMA_SOLVE_SOLVER_H

#include "core/explore/pool.h"
#include "core/koma_test.h"
#include "core/solve/bot.h"

struct solver {
    const koma_solve_def *def;
    struct pool *pool;
    struct bot bots[POOL_MAX];                 /* one for each worker of the pool */
    struct bot_snapshot *start;                /* where the player first has a say */
    size_t best_first_bytes, exhaustive_bytes; /* the memory that each may use */

    /* What has been found: the moves from `start`, and how they end. */
    move_array way;
    enum bot_status status;
    bool out_of_memory;
    koma_solution *solution; /* its counts are kept up to date */
};

/* Passes `allocated` through, and ends the search if it is false. */
static inline bool solver_allocated(struct solver *solver, bool allocated)
{
    solver->out_of_memory |= !allocated;
    return allocated;
}

static inline bool solver_is_over(const struct solver *solver)
{
    return solver->status != BOT_PLAYING || solver->out_of_memory;
}

/* How many all the bots have played. */
static inline uint64_t solver_ticks(const struct solver *solver)
{
    uint64_t ticks = 0;
    for (uint32_t i = 0; i < pool_size(solver->pool); i++)
        ticks += solver->bots[i].ticks;
    return ticks;
}

/* Tells the caller how far it has got, and asks whether to go on. */
static inline bool solver_may_go_on(const struct solver *solver)
{
    solver->solution->ticks = solver_ticks(solver);
    return !solver->def->progress || solver->def->progress(solver->solution, solver->def->context);
}

#endif
