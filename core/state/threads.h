/*
 * The part of a world's state that scripts own.
 *
 * A thread is one run of a handler. Most begin and end within a tick, and are never stored. One is
 * kept, in order of age, while it is blocked, and after its end for as long as its cooldown or
 * repeat holds the handler back.
 */
#ifndef KOMA_STATE_THREADS_H
#define KOMA_STATE_THREADS_H

#include "core/base/random.h"
#include "core/map/heap.h"
#include "core/map/letter.h"
#include "core/map/limits.h"

/* Names one actor for good, as an id alone does not: ids are used again. Zeroed, it names none. */
struct actor_ref {
    uint32_t id, generation;
};

/* The hash uses these numbers. */
enum subject_kind {
    SUBJECT_NOBODY,
    SUBJECT_ACTOR,
    SUBJECT_TILE,
};

/* An actor or a tile that a script is about. It keeps what it was, in case that is removed. */
struct subject {
    uint8_t kind;
    uint8_t symbol;              /* a tile's */
    uint16_t scene;              /* a tile's */
    uint32_t index;              /* an actor's id, or a tile's index */
    uint32_t generation, traits; /* an actor's */
};

/* The hash uses these numbers. */
enum thread_state {
    THREAD_ENDED,
    THREAD_READY,    /* to run `statement` */
    THREAD_WAITING,  /* for `ticks` more */
    THREAD_WALKING,  /* until `walker` has arrived */
    THREAD_QUEUED,   /* for the window, since `ticks` ago */
    THREAD_SPEAKING, /* until its page is answered */
    THREAD_VISITING, /* until the visit that it began is over */
    THREAD_KNOCKING, /* to try its `visit` again in the next tick */
};

/* A scripted walk gives way to those above it here. */
enum patrol {
    PATROL_NONE,
    PATROL_LED, /* a routine that a scene or another actor gives the walker */
    PATROL_OWN,
};

struct thread {
    enum thread_state state;
    uint32_t handler;
    uint32_t statement; /* the one that blocks it */
    uint32_t ticks;
    uint32_t cooldown_ticks, repeat_ticks; /* left */
    uint32_t visits;   /* that were under way when it began; it runs only while as many are */
    uint8_t player;    /* whom it means by `player`, and in whose window it speaks */
    bool is_caused;    /* by that player; otherwise that is just the nearest */
    bool is_orphan;    /* another has taken that player's seat since; see threads_make_way */
    bool is_abandoned; /* that player has restarted alone since; see threads_abandon */
    uint8_t patrol;    /* an enum patrol, of the walk that it waits for */
    bool gave_way;     /* its walk is a patrol that another has put off, so it sets out again */
    bool removed_self, removed_other; /* and it has not waited in a `while` since */
    /* What was selected on a page that an edit has made it offer anew: the option, counted from 1,
     * and the row of that. Otherwise 0. */
    uint16_t picked_option, picked_row;
    uint32_t first_tick; /* in which it began; only for saved states, so not in the hash */
    struct subject self, other, spawned;
    struct actor_ref walker;

    /* Its frames, as core/map/code.h lays them out. See frames.h. */
    struct span registers; /* in the script state's */
    uint32_t base;         /* of the innermost, within those */
    uint32_t call_count;
};

/* Zeroed, it is the state of a new world. */
struct script_state {
    uint64_t in_cutscene; /* a bit for each player; follows from the threads */
    uint32_t scene_ticks; /* since the scene was entered */
    ARRAY(struct thread) threads;
    value_array registers;
    letter_array ending;       /* the text of the `finish` that ended the game */
    uint32_t ending_statement; /* that `finish`, if it has a text */
};

static inline bool subject_equals(struct subject a, struct subject b)
{
    return a.index == b.index && a.generation == b.generation && a.kind == b.kind &&
           a.scene == b.scene;
}

/* Ends a thread that is blocked, and gives up its frames. */
static inline void thread_end(struct thread *thread)
{
    thread->state = THREAD_ENDED;
    thread->registers = (struct span){0};
    thread->base = thread->call_count = 0;
}

/* It has ended, and does not hold its handler back. */
static inline bool thread_is_spent(const struct thread *thread)
{
    return thread->state == THREAD_ENDED && thread->cooldown_ticks == 0 &&
           thread->repeat_ticks == 0;
}

/* Whether it stays with its player, where others turn to whoever is nearest. */
static inline bool thread_is_bound(const struct thread *thread)
{
    return thread->is_caused || thread->is_abandoned;
}

/* A handler runs once for each `self` and each player who sets it off. */
static inline uint8_t thread_cause(const struct thread *thread)
{
    return thread->is_caused ? thread->player : 0;
}

/* A hash of what a thread is known by. */
static inline uint32_t thread_key(uint32_t handler, struct subject self)
{
    return random_stream((uint64_t)handler << 32 | (self.generation + self.scene), self.index);
}

#endif
