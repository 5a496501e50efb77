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

/* A koma_button, or NONE. */
uint32_t map_find_button(const koma_map *map, struct word name);

/* The same for a word that has been taken. It reports an unknown one. */
bool map_read_button(const koma_map *map, const struct words *words, struct word name,
                     uint32_t *button);

#endif
