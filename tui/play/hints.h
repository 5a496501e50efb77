/* The keys that work on this terminal, in words. */
#ifndef KOMA_PLAY_HINTS_H
#define KOMA_PLAY_HINTS_H

#include "core/koma_draw.h"
#include "tui/input/keymap.h"

enum {
    HINTS_MAX = 12 + BUTTON_ROLES,
    HINT_BYTES = 64,
};

/* `at` points into `keys`, so it must stay where it is. */
struct hints {
    koma_key_hint at[HINTS_MAX];
    char keys[HINTS_MAX][HINT_BYTES];
    uint32_t count;
};

/* The keymap has been fitted to `map`, whose buttons come first. `model` is the player's. */
void hints_make(struct hints *hints, const struct keymap *keymap, const koma_map *map,
                bool releases, koma_model model);

#endif
