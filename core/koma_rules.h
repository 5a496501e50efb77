/*
 * Rules in C: a function that runs in every tick, and movement models of your own.
 *
 *     static void fall(koma_world *world, koma_mover *mover, void *context)
 *     {
 *         mover->velocity.x = mover->stick.x * 3;
 *         mover->velocity.y += KOMA_UNIT / 4;
 *     }
 *
 *     static const koma_model_def MODELS[] = {{"fall", fall}};
 *     static const koma_rules RULES = {.name = "faller", .models = MODELS, .model_count = 1};
 *
 *     koma_map *map = koma_map_create(&(koma_map_def){.path = "cliff.map", .rules = &RULES}, NULL);
 *
 * That map can then say `player move=fall`.
 *
 * A rule must be a pure function of the world, so that a game replays exactly. Keep all that it
 * remembers in the map's variables, where snapshots, hashes and saved games hold it. Use no clock,
 * floating point or rand(): the functions at the end of this header stand in for them.
 */
#ifndef KOMA_RULES_H
#define KOMA_RULES_H

#include "koma.h"

KOMA_BEGIN_DECLARATIONS

/* ---- Movement models ---- */

/* An actor whose model is being asked for its velocity. */
typedef struct koma_mover {
    koma_handle self;
    koma_vec at;
    koma_fixed speed; /* its `speed`, for the model to use as it likes */

    /* What it is told to do. Only a player has a stick and buttons. */
    koma_vec stick;         /* the directions: from -KOMA_UNIT to KOMA_UNIT on each axis */
    uint32_t held, pressed; /* sets of KOMA_BUTTON_BIT */
    bool dashing;
    bool aims; /* it is to go toward `aim`: the held pointer, or its `target` */
    koma_vec aim;

    /* The model changes these. The velocity is the last tick's, less what walls have stopped. */
    koma_vec velocity;
    koma_fixed dir;
} koma_mover;

/* Runs once a tick for each actor that has the model, before anything has moved. It may read the
 * world, set variables, draw random numbers and fail; any other change is refused. Afterwards the
 * actor's `drag` and `max-speed` apply, and it collides and bounces as `accel` does. */
typedef void koma_model_function(koma_world *world, koma_mover *mover, void *context);

typedef struct koma_model_def {
    /* As in `move=NAME`. It hides a built-in model of that name, from koma_actor_set too. */
    const char *name;
    koma_model_function *move;
} koma_model_def;

enum {
    KOMA_OWN_MODELS_MAX = 64
};

/* ---- A game's rules ---- */

/* Zero means none. It must outlive the maps that have it. Worlds on several threads call the same
 * functions with the same `context`. */
struct koma_rules {
    /* Recordings name the game, and only a program with rules of that name runs them. Like the
     * names of models, it is a lower-case letter and then more of them, digits, `_` and `-`. */
    const char *name;

    /* Runs in every tick of play, after actors have moved and before scripts run. It may read and
     * change the world, but not step it, give it input, or take or restore a snapshot. */
    void (*tick)(koma_world *world, void *context);

    /* The first is the koma_model KOMA_OWN_MODEL, and the others follow it. */
    const koma_model_def *models;
    uint32_t model_count;

    void *context;
};

/* ---- For use in rules ---- */

/* Stops the world with KOMA_ASSERTION_FAILED, as a map's `assert` does. Fuzzing looks for these. */
void koma_world_fail(koma_world *world, const char *format, ...) KOMA_PRINTF(2, 3);

/* From `low` to `high`, both included, out of the stream that scripts with no actor use. */
int32_t koma_world_random(koma_world *world, int32_t low, int32_t high);

/* Rounded down, and at most INT32_MAX. */
koma_fixed koma_length(koma_vec v);

/* From 0 up to 360 degrees; 0 for a zero vector. */
koma_fixed koma_angle(koma_vec v);

/* The vector of that length at that angle: its cosine and sine, for a length of KOMA_UNIT. */
koma_vec koma_polar(koma_fixed angle, koma_fixed length);

/* How far `v` goes in the direction of `way`, whatever the length of that. */
koma_fixed koma_along(koma_vec v, koma_vec way);

KOMA_END_DECLARATIONS

#endif
