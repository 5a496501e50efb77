/* Keeps a walker from running into others, and decides what it does when it is held up. */
#ifndef KOMA_MOVE_WALK_WATCH_H
#define KOMA_MOVE_WALK_WATCH_H

#include "core/move/walker.h"

enum watch_verdict {
    WATCH_GO,
    WATCH_WAIT,
    WATCH_GIVE_UP,
};

/* Judges this tick's move: a whole grid step, or else the velocity. It may have the order want a
 * search. */
enum watch_verdict walk_watch(const struct walker *walker, koma_vec move);

/* Whether a wall stops a grid step. A diagonal needs both tiles beside it free. */
bool walk_step_is_walled(const struct walker *walker, koma_vec step);

/* Where a move that is no grid step would end, after sliding along the walls. */
koma_vec walk_end_of_move(const struct walker *walker, koma_vec move);

/* For a walker that has just come to the end of its way. If that is a refuge, the one that it gives
 * way to tries afresh to get by. */
void walk_watch_reach_refuge(const struct walker *walker);

/* Whether a walker that has reached its refuge is to stay there. */
bool walk_watch_gives_way(const struct walker *walker);

/* How long a walk may go on without headway, when nobody is in its way. */
uint16_t walk_patience_ticks(koma_model model);

#endif
