/* A picture as cells, measured, painted and mirrored once so that drawing it is only copying. Rows
 * are not padded, so an image is never much larger than its text. */
#ifndef KOMA_DRAW_CELL_IMAGE_H
#define KOMA_DRAW_CELL_IMAGE_H

#include "core/draw/text.h"
#include "core/map/art.h"

struct cell_image_row {
    int32_t indent;
    struct span cells;
};

/* Zeroed, it is empty. */
struct cell_image {
    int32_t columns;
    ARRAY(struct cell_image_row) rows;
    ARRAY(koma_cell) cells;
};

/* Spaces are transparent unless they are painted. False when memory runs out. */
bool cell_image_make(struct cell_image *image, const koma_map *map, uint32_t picture,
                     koma_style style, koma_display_caps caps);
void cell_image_free(struct cell_image *image);

/* Turns it right to left within a width of `columns`. */
void cell_image_mirror(struct cell_image *image, int32_t columns);

static inline int32_t cell_image_rows(const struct cell_image *image)
{
    return (int32_t)image->rows.count;
}

/* `row` is one of the image's. Beyond that row's ends, cells are transparent. */
static inline const koma_cell *cell_image_cell(const struct cell_image *image, int32_t column,
                                               int32_t row)
{
    const struct cell_image_row *line = &image->rows.at[row];
    const uint32_t index = (uint32_t)(column - line->indent);
    return index < line->cells.count ? &image->cells.at[line->cells.first + index] : &BLANK_CELL;
}

/* From the first to the last cell of a row that is not transparent. */
koma_area cell_image_row_extent(const struct cell_image *image, int32_t row);

void cell_image_draw(const struct cell_image *image, const struct canvas *canvas, int32_t column,
                     int32_t row);

/* As canvas_digests, for what is done with a picture of the art cache. */
bool cell_image_digests(const struct cell_image *image, const struct canvas *canvas,
                        enum paint paint, koma_vec corner);

#endif
