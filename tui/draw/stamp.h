/* A picture as cells, measured, painted and mirrored once so that drawing it is only copying. Rows
 * are not padded, so a stamp is never much larger than its text. */
#ifndef KOMA_DRAW_STAMP_H
#define KOMA_DRAW_STAMP_H

#include "core/map/art.h"
#include "tui/draw/text.h"

struct stamp_row {
    int32_t indent;
    struct span cells;
};

/* Zeroed, it is empty. */
struct stamp {
    int32_t columns;
    ARRAY(struct stamp_row) rows;
    ARRAY(struct cell) cells;
};

/* Spaces are transparent unless they are painted. False when memory runs out. */
bool stamp_make(struct stamp *stamp, const koma_map *map, uint32_t picture, struct style style,
                struct text *scratch);
void stamp_free(struct stamp *stamp);

/* Turns it right to left within a width of `columns`. */
void stamp_mirror(struct stamp *stamp, int32_t columns);

static inline int32_t stamp_rows(const struct stamp *stamp)
{
    return (int32_t)stamp->rows.count;
}

/* `row` is one of the stamp's. Beyond that row's ends, cells are transparent. */
static inline struct cell stamp_cell(const struct stamp *stamp, int32_t column, int32_t row)
{
    const struct stamp_row *line = &stamp->rows.at[row];
    const uint32_t index = (uint32_t)(column - line->indent);
    return index < line->cells.count ? stamp->cells.at[line->cells.first + index]
                                     : cell_of(' ', (struct style){0});
}

/* From the first to the last cell of a row that is not transparent. */
struct area stamp_row_extent(const struct stamp *stamp, int32_t row);

void stamp_draw(const struct stamp *stamp, const struct canvas *canvas, int32_t column,
                int32_t row);

#endif
