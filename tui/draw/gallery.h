/* All of a map's art, prepared for one look. */
#ifndef KOMA_DRAW_GALLERY_H
#define KOMA_DRAW_GALLERY_H

#include "tui/draw/stamp.h"

enum {
    TILE_COLUMNS = KOMA_TILE / KOMA_UNIT / CELL_WIDTH_UNITS,
    TILE_ROWS = KOMA_TILE / KOMA_UNIT / CELL_HEIGHT_UNITS,
    BLANK_FACE = 0,
};

/* Exactly as it is shown. */
struct tile_face {
    struct cell cells[TILE_ROWS][TILE_COLUMNS];
};

struct gallery {
    struct stamp *stamps; /* by picture */
    uint32_t stamp_count;
    /* By sprite: the columns and rows that hold each of its frames. Frames share this canvas, so
     * one that is narrower than the rest does not jump. */
    koma_vec *sprite_sizes;
    ARRAY(struct tile_face) faces;
    struct span tile_faces[TILE_SYMBOLS];
};

/* `gallery` starts zeroed. False when memory runs out; free it either way. */
bool gallery_make(struct gallery *gallery, const koma_map *map, struct look look,
                  struct text *scratch);
void gallery_free(struct gallery *gallery);

/* A sprite as a plain picture: a portrait, or a background. */
const struct stamp *gallery_still(const struct gallery *gallery, const koma_map *map,
                                  uint32_t sprite);

#endif
