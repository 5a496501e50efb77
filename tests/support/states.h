/* Short ways to save a world and load it again. */
#ifndef KOMA_TESTS_STATES_H
#define KOMA_TESTS_STATES_H

#include <stdlib.h>

#include "core/koma_save.h"

/* The caller frees it. */
static inline char *state_text(const koma_world *world)
{
    char *text = NULL;
    if (!koma_world_save(world, &text, &(size_t){0}))
        abort();
    return text;
}

/* The same game on `map`, or NULL. `report` and `error` may be NULL. */
static inline koma_world *continued_on(const koma_map *map, const koma_world *world,
                                       koma_load_report *report, koma_error *error)
{
    char *text = state_text(world);
    koma_world *continued = koma_world_load(map, &(koma_load_def){.text = text}, report, error);
    free(text);
    return continued;
}

#endif
