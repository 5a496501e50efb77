/*
 * Carries a game over to an edited map, or to today's rules, by way of its saved state.
 *
 * A world that has stopped is taken from the tick before. Where an edited handler cannot be carried
 * on, the game goes back by its recording to before that handler began.
 */
#ifndef KOMA_SAVE_CARRY_H
#define KOMA_SAVE_CARRY_H

#include "core/koma_save.h"
#include "tui/save/history.h"
#include "tui/save/notices.h"
#include "tui/save/rerun.h"

struct carry {
    /* The caller sets these, and zeroes the rest. */
    const koma_map *map;
    struct history *history; /* that led to the world */
    struct watcher watcher;

    /* What was done. */
    bool had_stopped;
    uint32_t undone_ticks;   /* on account of edited handlers */
    uint32_t stuck_line;     /* of the last of those */
    bool ended_handlers;     /* since the recording could not take the game back */
    koma_load_report report; /* of the load that worked */
};

/* Gives a recorder whose text is the recording's next part; NULL on failure. */
koma_recorder *carry_world(struct carry *carry, const koma_world *world, koma_error *error);

/* Whether the game has lost something, so that its save should be kept as it was. */
static inline bool carry_lost_progress(const struct carry *carry)
{
    return carry->undone_ticks > 0 || carry->ended_handlers;
}

/* Says what was done, after a `cause` such as "The map has changed". */
void carry_tell(const struct carry *carry, const char *cause, struct notices *notices);

#endif
