/* An input log is what random testing makes and shrinks: a world's seed, its input events, and how
 * long it runs. It is a replay with nothing else in it. A zeroed log is empty. */
#ifndef KOMA_EXPLORE_INPUT_LOG_H
#define KOMA_EXPLORE_INPUT_LOG_H

#include "core/replay/replay.h"

enum log_event_kind {
    LOG_INPUT,
    LOG_JOIN,       /* as a stranger */
    LOG_JOIN_NAMED, /* under LOG_NAME, so it may be one who comes back */
    LOG_QUIT,
};

#define LOG_NAME "Ann"

struct timed_input {
    uint32_t tick; /* how many ticks have run when it happens */
    koma_input input;
    uint8_t seat; /* from 0 */
    uint8_t kind; /* an enum log_event_kind; only LOG_INPUT has an `input` */
};

struct input_log {
    const struct replay *origin; /* borrowed for its `start`; or NULL */
    uint64_t seed;
    uint32_t ticks;
    ARRAY(struct timed_input) events; /* in order of tick */
    bool failed;                      /* memory ran out, so events are missing */
};

static inline bool event_has_button(const struct timed_input *event)
{
    return event->kind == LOG_INPUT &&
           (event->input.kind == KOMA_INPUT_PRESS || event->input.kind == KOMA_INPUT_RELEASE);
}

void input_log_copy(struct input_log *to, const struct input_log *from);
void input_log_free(struct input_log *log);

/* Each goes after the events that its tick already has. All but the first are the first player's.
 */
void input_log_put(struct input_log *log, struct timed_input event);
void input_log_add(struct input_log *log, uint32_t tick, koma_input input);
void input_log_press(struct input_log *log, uint32_t tick, koma_button button);
void input_log_release(struct input_log *log, uint32_t tick, koma_button button);

/* Presses and releases what it takes to go from one set of buttons to another. */
void input_log_switch(struct input_log *log, uint32_t tick, uint32_t from, uint32_t to);

/* The set of buttons that the first `count` events leave down for the first player. */
uint32_t input_log_buttons_down(const struct input_log *log, uint32_t count);

/* Sets its length, and drops the events that would come too late to act. */
void input_log_cut(struct input_log *log, uint32_t ticks);

/* Makes a log's `origin` of facts, one to a line; they may be NULL. Free it whatever this returns.
 */
bool input_log_origin(struct replay *origin, const koma_map *map, const char *facts,
                      koma_error *error);

/* The world before its first tick. NULL on failure. */
koma_world *input_log_world(const struct input_log *log, const koma_map *map, koma_error *error);

/* False if the world refuses it, as it does the input of an empty seat. */
bool event_give(const struct timed_input *event, koma_world *world);

/* Gives a world the events from `next` on that are due. Returns the first that is not. */
uint32_t input_log_feed(const struct input_log *log, uint32_t next, koma_world *world);

#endif
