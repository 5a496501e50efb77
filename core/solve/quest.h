/* What the searches of one call of koma_solve share. */
#ifndef KOMA_SOLVE_QUEST_H
#define KOMA_SOLVE_QUEST_H

#include "core/explore/crew.h"
#include "core/koma_test.h"
#include "core/solve/pilot.h"

struct quest {
    const koma_solve_def *def;
    struct crew *crew;
    struct pilot pilots[CREW_MAX];   /* one for each member of the crew */
    struct foothold *start;          /* where the player first has a say */
    size_t hunt_bytes, survey_bytes; /* the memory that each may use */

    /* What has been found: the moves from `start`, and how they end. */
    move_array way;
    enum flight flight;
    bool out_of_memory;
    koma_solution *solution; /* its counts are kept up to date */
};

/* Passes `allocated` through, and ends the quest if it is false. */
static inline bool quest_allocated(struct quest *quest, bool allocated)
{
    quest->out_of_memory |= !allocated;
    return allocated;
}

static inline bool quest_is_over(const struct quest *quest)
{
    return quest->flight != FLIGHT_GOES_ON || quest->out_of_memory;
}

/* How many all the pilots have played. */
static inline uint64_t quest_ticks(const struct quest *quest)
{
    uint64_t ticks = 0;
    for (uint32_t i = 0; i < crew_size(quest->crew); i++)
        ticks += quest->pilots[i].ticks;
    return ticks;
}

/* Tells the caller how far it has got, and asks whether to go on. */
static inline bool quest_may_go_on(const struct quest *quest)
{
    quest->solution->ticks = quest_ticks(quest);
    return !quest->def->progress || quest->def->progress(quest->solution, quest->def->context);
}

#endif
