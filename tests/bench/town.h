/* A coloured map for the terminal's benchmarks, made afresh from a seed. */
#ifndef KOMA_BENCH_TOWN_H
#define KOMA_BENCH_TOWN_H

#include <stdint.h>

enum town_art {
    TOWN_SPARSE, /* glyphs in ANSI colours, on the terminal's own background */
    TOWN_FILLED, /* the same glyphs in RGB, with one of six grounds under every cell */
    TOWN_LIT,    /* the filled town at night and in fog, where the player carries a lantern */
};

/* Grass, woods, ponds, roads and houses, none of them solid, and people who wander near the
 * player at the centre. `player` is added to the player's line. Returns the file's path. */
char *town_write(const char *name, enum town_art art, int32_t side_tiles, int32_t people,
                 const char *player);

#endif
