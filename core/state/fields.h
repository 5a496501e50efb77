/* Reading and setting the fields of core/map/fields.h. */
#ifndef KOMA_STATE_FIELDS_H
#define KOMA_STATE_FIELDS_H

#include "core/base/decimal.h"
#include "core/map/fields.h"
#include "core/map/tiles.h"
#include "core/state/actor.h"

/* As it is stored: a koma_fixed for TYPE_FIXED, and else a whole number. */
static inline int32_t field_get(const struct actor *actor, enum field field)
{
    switch (field) {
#define FIELD_CASE(field, name, type, uses, read, set) \
    case field:                                        \
        return (read);
        FIELD_TABLE(FIELD_CASE)
#undef FIELD_CASE
    }
    return 0;
}

/* Between the stored form and a script's value. */
static inline int64_t field_value(enum field field, int32_t stored)
{
    return FIELDS[field].type == TYPE_FIXED ? stored : decimal_of(stored);
}

/* Sets any field but `alive` and `grounded`. Takes a script's value, so `column` may have a
 * fraction. Numbers are clamped; a model or a sprite must be one of the map's. */
void field_set(struct sim *sim, uint32_t id, enum field field, int64_t value);

/* Whether the field of an actor is in traces and comparisons now. */
static inline bool field_is_traced(const struct sim *sim, uint32_t id, enum field field)
{
    if (!(FIELDS[field].uses & USE_TRACE_CHANGED))
        return FIELDS[field].uses & USE_TRACE;
    const struct actor fresh = actor_from_traits(sim->map, sim_actor(sim, id)->traits);
    const int32_t usual = FIELDS[field].type == TYPE_FLAG ? 0 : field_get(&fresh, field);
    return field_get(sim_actor(sim, id), field) != usual;
}

/* The name of a model or a sprite, which is "" for none; NULL for a field of any other type. */
static inline const char *field_word(const koma_map *map, enum field field, int32_t stored)
{
    switch (FIELDS[field].type) {
    case TYPE_MODEL:
        return model_name(map, (uint32_t)stored);
    case TYPE_SPRITE:
        return stored == NO_SPRITE ? "" : map_name(map, NAME_SPRITE, (uint32_t)stored);
    case TYPE_FIXED:
    case TYPE_WHOLE:
    case TYPE_FLAG:
        break;
    }
    return NULL;
}

#endif
