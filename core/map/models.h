/*
 * The movement models, and all that the rest of the code asks about them. Code outside core/move
 * asks whether a model has a property, and never which model it is.
 *
 * To add one: name it in koma_model, give it a row here, and write its function in core/move.
 */
#ifndef KOMA_MAP_MODELS_H
#define KOMA_MAP_MODELS_H

#include "core/base/words.h"

enum model_property {
    MODEL_MOVES = 1 << 0,
    MODEL_OBEYS_CLICKS = 1 << 1, /* as the player's model, it goes where the player clicks */
    MODEL_DRIFTS = 1 << 2,       /* keeps its velocity from tick to tick, so that can be set */
    MODEL_BOUNCES = 1 << 3,      /* a wall gives back the share `bounce` of its speed */
    MODEL_FACES_BOUNCE = 1 << 4, /* takes a new `dir` and `speed` from a bounce */
    MODEL_KEEPS_COURSE = 1 << 5, /* works out its velocity only when it turns; no wall changes it */
    MODEL_ON_GRID = 1 << 6,      /* steps from tile centre to tile centre, and cannot be pushed */
    MODEL_BUMPS = 1 << 7,        /* is slowed for a while by touching a solid actor */
    MODEL_TURNS = 1 << 8,        /* `left` and `right` turn it, and nothing else does */
    MODEL_HUNTS = 1 << 9,        /* with no `target`, its target is the player */
    MODEL_ROAMS = 1 << 10,       /* it picks its own way */
    MODEL_FALLS = 1 << 11,       /* is seen from the side: gravity pulls it down on to floors */
    MODEL_SPINS = 1 << 12,       /* is drawn facing any of eight ways */

    MODEL_GOES = MODEL_MOVES | MODEL_OBEYS_CLICKS,
    MODEL_COASTS = MODEL_DRIFTS | MODEL_BOUNCES,
};

/* The model, its name in maps, its function in core/move, and its properties. */
#define MODEL_TABLE(X)                                                                            \
    X(KOMA_STILL, "still", model_still, 0)                                                        \
    X(KOMA_WALK, "walk", model_walk, MODEL_GOES | MODEL_BUMPS)                                    \
    X(KOMA_GRID, "grid", model_grid, MODEL_GOES | MODEL_ON_GRID)                                  \
    X(KOMA_ACCEL, "accel", model_accel, MODEL_GOES | MODEL_COASTS)                                \
    X(KOMA_THRUST, "thrust", model_thrust, MODEL_GOES | MODEL_COASTS | MODEL_TURNS | MODEL_SPINS) \
    X(KOMA_HEADING, "heading", model_heading, MODEL_GOES | MODEL_BOUNCES | MODEL_FACES_BOUNCE)    \
    X(KOMA_WANDER, "wander", model_wander, MODEL_GOES | MODEL_KEEPS_COURSE | MODEL_ROAMS)         \
    X(KOMA_CHASE, "chase", model_chase, MODEL_GOES | MODEL_HUNTS | MODEL_ROAMS)                   \
    X(KOMA_VELOCITY, "velocity", model_velocity, MODEL_MOVES | MODEL_COASTS | MODEL_SPINS)        \
    X(KOMA_PLATFORM, "platform", model_platform, MODEL_GOES | MODEL_DRIFTS | MODEL_FALLS)

enum {
#define MODEL_ROW(model, name, function, properties) ROW_OF_##model,
    MODEL_TABLE(MODEL_ROW)
#undef MODEL_ROW
    MODEL_COUNT /* of those that are built in */
};

/* A game's own models, from KOMA_OWN_MODEL on, all share the last entry. */
static const uint16_t MODEL_PROPERTIES[MODEL_COUNT + 1] = {
#define MODEL_PROPERTY(model, name, function, properties) [model] = (properties),
    MODEL_TABLE(MODEL_PROPERTY)
#undef MODEL_PROPERTY
        [MODEL_COUNT] = MODEL_MOVES | MODEL_COASTS | MODEL_SPINS,
};

static inline bool model_has(uint32_t model, enum model_property property)
{
    return MODEL_PROPERTIES[model < MODEL_COUNT ? model : MODEL_COUNT] & property;
}

/* A map's models are those that are built in, and then those of its rules in C. */

/* NULL if the map has no such model. With a NULL map, only those that are built in have names. */
const char *model_name(const koma_map *map, uint32_t model);

/* Whether it is built in, and one of the game's own has its name. No saved state could name it. */
bool model_is_hidden(const koma_map *map, uint32_t model);

/* False, having reported it, if `word` names none. */
bool model_read(const koma_map *map, const struct words *words, struct word word, uint32_t *model);

#endif
