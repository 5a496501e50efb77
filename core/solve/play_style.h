/* What the handlers and actors of the current scene say about how it is played. */
#ifndef KOMA_SOLVE_PLAY_STYLE_H
#define KOMA_SOLVE_PLAY_STYLE_H

#include "core/script/subject.h"

enum {
    /* A round of timers that is longer than this is not waited for. */
    TIMER_ROUND_MAX_TICKS = 600
};

struct play_style {
    uint32_t buttons; /* the set that some handler listens for */
    /* After this many ticks all its `on every` handlers are due together: 0 if it has none, and
     * TIMER_ROUND_MAX_TICKS + 1 if that takes longer. */
    uint32_t timer_round_ticks;
    bool on_grid;    /* the player is */
    bool clicks;     /* the player goes where it clicks */
    bool turn_based; /* the player steps or stands, and nobody else moves by itself */
};

struct play_style play_style_of(const struct sim *sim);

/* Whether an actor other than the player may move with nothing pushing it. */
bool actor_moves_by_itself(const struct sim *sim, uint32_t id);

/* Whether either has an `on touch` or an `on leave` for the other. */
bool subjects_react(const koma_map *map, struct subject a, struct subject b);

/* On its tile. */
bool player_is_centred(const struct sim *sim);

/* Whether some handler has begun and not ended, other than one that a `visit` holds up. */
bool scripts_are_busy(const struct sim *sim);

#endif
