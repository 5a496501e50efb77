/* All of a map's art, prepared for one display's caps. */
#ifndef KOMA_DRAW_ART_CACHE_H
#define KOMA_DRAW_ART_CACHE_H

#include "core/draw/cell_image.h"

enum {
    TILE_COLUMNS = KOMA_TILE / KOMA_UNIT / KOMA_CELL_WIDTH,
    TILE_ROWS = KOMA_TILE / KOMA_UNIT / KOMA_CELL_HEIGHT,
    BLANK_FACE = 0,
};

/* One frame of a tile, as the cells that are copied into a grid. */
struct tile_face {
    koma_cell cells[TILE_ROWS][TILE_COLUMNS];
    uint8_t drawn, filled; /* a bit for each cell that is not transparent; that has a background */
};

struct art_cache {
    struct cell_image *images; /* by picture */
    uint32_t image_count;
    /* By sprite: the columns and rows that hold each of its frames. Frames share this canvas, so
     * one that is narrower than the rest does not jump. */
    koma_vec *sprite_sizes;
    ARRAY(struct tile_face) faces;
    struct span tile_faces[TILE_SYMBOLS];
};

/* `art_cache` starts zeroed. False when memory runs out; free it either way. */
bool art_cache_make(struct art_cache *art_cache, const koma_map *map, koma_display_caps caps);
void art_cache_free(struct art_cache *art_cache);

/* A sprite as a plain picture: a portrait, or a background. */
const struct cell_image *art_cache_still(const struct art_cache *art_cache, const koma_map *map,
                                         uint32_t sprite);

#endif
