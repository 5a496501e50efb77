/* A map's buttons by name: those that are built in, and after them its own. */
#ifndef KOMA_MAP_BUTTONS_H
#define KOMA_MAP_BUTTONS_H

#include "core/base/words.h"
#include "core/map/map.h"

enum {
    BUTTON_COUNT = KOMA_OWN_BUTTON /* of those that are built in */
};

extern const char *const BUTTON_NAMES[BUTTON_COUNT];

static inline uint32_t map_button_count(const koma_map *map)
{
    return BUTTON_COUNT + map->buttons.count;
}

/* Finds the koma_button that a word names. False, having reported it, for an unknown one. */
bool map_read_button(const koma_map *map, const struct words *words, struct word name,
                     uint32_t *button);

#endif
