/*
 * An actor's fields, by name. Scripts, the API, traces, comparisons and saved games all go by this
 * table. The hash does not: its list is frozen.
 *
 * To add one: give struct actor a member, give it a row here, and, if it affects play, add it to
 * the hash.
 */
#ifndef KOMA_MAP_FIELDS_H
#define KOMA_MAP_FIELDS_H

#include "core/base/words.h"

enum field_type {
    TYPE_FIXED,
    TYPE_WHOLE,
    TYPE_FLAG,
    TYPE_MODEL,
    TYPE_SPRITE, /* an index, or NO_SPRITE */
};

enum field_use {
    USE_READ = 1 << 0,   /* in expressions, as in `player.x` */
    USE_ASSIGN = 1 << 1, /* by `set ACTOR.FIELD = EXPRESSION` */
    USE_TRACE = 1 << 2,  /* always in traces and comparisons */
    USE_TRACE_CHANGED =
        1 << 3,             /* in them once it is not as the map has it; a flag, when it is set */
    USE_SAVE = 1 << 4,      /* in saved states, by its own name */
    USE_YIELDS = 1 << 5,    /* an own variable may have its name, and then hides it */
    USE_READ_NAME = 1 << 6, /* in expressions, as the name of a model or a sprite */

    USE_SCRIPT = USE_READ | USE_ASSIGN,
};

/* The field, its name, its type and its uses; then how to read it from `actor`, and how
 * core/state/fields.c sets it to the script's `value`. */
#define FIELD_TABLE(X)                                                                            \
    X(FIELD_X, "x", TYPE_FIXED, USE_SCRIPT | USE_TRACE, actor->at.x,                              \
      place_x(sim, id, coordinate_clamp(value)))                                                  \
    X(FIELD_Y, "y", TYPE_FIXED, USE_SCRIPT | USE_TRACE, actor->at.y,                              \
      place_y(sim, id, coordinate_clamp(value)))                                                  \
    X(FIELD_VX, "vx", TYPE_FIXED, USE_SCRIPT | USE_TRACE, actor->velocity.x,                      \
      set_vx(sim, id, decimal_fixed(value)))                                                      \
    X(FIELD_VY, "vy", TYPE_FIXED, USE_SCRIPT | USE_TRACE, actor->velocity.y,                      \
      set_vy(sim, id, decimal_fixed(value)))                                                      \
    X(FIELD_DIR, "dir", TYPE_FIXED, USE_SCRIPT | USE_TRACE | USE_SAVE, actor->dir,                \
      actor_set_dir(sim, id, angle_wrap(value)))                                                  \
    X(FIELD_HIDDEN, "hidden", TYPE_FLAG, USE_READ | USE_TRACE_CHANGED | USE_SAVE,                 \
      (actor->flags & ACTOR_HIDDEN) != 0, actor_set_hidden(sim, id, value != 0))                  \
    X(FIELD_MODEL, "move", TYPE_MODEL, USE_READ_NAME | USE_YIELDS | USE_TRACE_CHANGED | USE_SAVE, \
      actor->model, actor_set_model(sim, id, (koma_model)decimal_whole(value)))                   \
    X(FIELD_SPEED, "speed", TYPE_FIXED, USE_SCRIPT | USE_TRACE_CHANGED | USE_SAVE, actor->speed,  \
      actor_set_speed(sim, id, decimal_fixed(value)))                                             \
    X(FIELD_SPRITE, "sprite", TYPE_SPRITE, USE_READ_NAME | USE_YIELDS | USE_SAVE, actor->sprite,  \
      actor->sprite = (uint16_t)decimal_whole(value))                                             \
    X(FIELD_GROUNDED, "grounded", TYPE_FLAG, USE_READ | USE_TRACE_CHANGED | USE_YIELDS,           \
      (actor->flags & ACTOR_GROUNDED) != 0, assert(false))                                        \
    X(FIELD_COLUMN, "column", TYPE_WHOLE, USE_SCRIPT, tile_of(actor->at).x,                       \
      place_x(sim, id, coordinate_of_tile(value)))                                                \
    X(FIELD_ROW, "row", TYPE_WHOLE, USE_SCRIPT, tile_of(actor->at).y,                             \
      place_y(sim, id, coordinate_of_tile(value)))                                                \
    X(FIELD_ALIVE, "alive", TYPE_FLAG, USE_READ, !(actor->flags & ACTOR_DOOMED), assert(false))

enum field {
#define FIELD_ENUM(field, name, type, uses, read, set) field,
    FIELD_TABLE(FIELD_ENUM)
#undef FIELD_ENUM
};

enum {
#define FIELD_ROW_OF(field, name, type, uses, read, set) ROW_OF_##field,
    FIELD_TABLE(FIELD_ROW_OF)
#undef FIELD_ROW_OF
    FIELD_COUNT
};

struct field_info {
    const char *name;
    enum field_type type;
    uint32_t uses;
};

/* In the header, so that an unrolled loop over the fields comes down to straight code. */
static const struct field_info FIELDS[FIELD_COUNT] = {
#define FIELD_INFO(field, name, type, uses, read, set) {name, type, uses},
    FIELD_TABLE(FIELD_INFO)
#undef FIELD_INFO
};

#define FOR_EACH_FIELD(field) \
    _Pragma("GCC unroll 32") for (uint32_t(field) = 0; (field) < FIELD_COUNT; (field)++)

/* The field of that name, in any case, among those that have one of `uses`; or NONE. */
uint32_t field_find(struct word name, uint32_t uses);

#endif
