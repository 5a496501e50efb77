/* A tape is what fuzzing makes and shrinks: a world's seed, its input events, and how long it runs.
 * It is a replay with nothing else in it. A zeroed tape is empty. */
#ifndef KOMA_EXPLORE_TAPE_H
#define KOMA_EXPLORE_TAPE_H

#include "core/replay/replay.h"

struct cue {
    uint32_t tick; /* how many ticks have run when it happens */
    koma_input input;
};

struct tape {
    const struct replay *origin; /* borrowed for its `start`; or NULL */
    uint64_t seed;
    uint32_t ticks;
    ARRAY(struct cue) cues; /* in order of tick */
    bool failed;            /* memory ran out, so cues are missing */
};

static inline bool cue_has_button(const struct cue *cue)
{
    return cue->input.kind == KOMA_INPUT_PRESS || cue->input.kind == KOMA_INPUT_RELEASE;
}

void tape_copy(struct tape *to, const struct tape *from);
void tape_free(struct tape *tape);

/* Each goes after the cues that its tick already has. */
void tape_add(struct tape *tape, uint32_t tick, koma_input input);
void tape_press(struct tape *tape, uint32_t tick, koma_button button);
void tape_release(struct tape *tape, uint32_t tick, koma_button button);

/* Presses and releases what it takes to go from one set of buttons to another. */
void tape_switch(struct tape *tape, uint32_t tick, uint8_t from, uint8_t to);

/* The set of buttons that the first `count` cues leave down. */
uint8_t tape_buttons_down(const struct tape *tape, uint32_t count);

/* Sets its length, and drops the cues that would come too late to act. */
void tape_cut(struct tape *tape, uint32_t ticks);

/* The world before its first tick. NULL on failure. */
koma_world *tape_world(const struct tape *tape, const koma_map *map, koma_error *error);

/* Gives a world the cues from `next` on that are due. Returns the first that is not. */
uint32_t tape_feed(const struct tape *tape, uint32_t next, koma_world *world);

#endif
