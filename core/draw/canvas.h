/*
 * A grid seen through a clip. Everything is drawn through here, which keeps three promises: nothing
 * lands outside the clip, no wide character is left in halves, and every character can be read on
 * a light terminal and on a dark one.
 */
#ifndef KOMA_DRAW_CANVAS_H
#define KOMA_DRAW_CANVAS_H

#include "core/base/cell.h"
#include "core/base/fixed.h"
#include "core/draw/digest.h"

struct canvas {
    koma_grid *grid;
    uint64_t *digest; /* NULL unless the frame is only being digested */
    koma_area clip;   /* within the grid */
    koma_display_caps caps;
    bool keeps_glow;           /* cells keep their GLOW_BITS, for shading to read and take away */
    bool all_glows;            /* and every character that is put glows */
    koma_color untinted, tint; /* unless `tint` is the default, pictures have it for `untinted` */
};

static inline koma_area area_intersect(koma_area a, koma_area b)
{
    const int32_t column = max32(a.column, b.column);
    const int32_t row = max32(a.row, b.row);
    return (koma_area){column, row,
                       max32(min32(a.column + a.columns, b.column + b.columns) - column, 0),
                       max32(min32(a.row + a.rows, b.row + b.rows) - row, 0)};
}

/* Cuts up to that many rows off the top of `room`, and returns them. */
koma_area area_take_top(koma_area *room, int32_t rows);

static inline koma_area area_inset(koma_area area, int32_t columns, int32_t rows)
{
    return (koma_area){area.column + columns, area.row + rows, area.columns - 2 * columns,
                       area.rows - 2 * rows};
}

static inline bool area_is_empty(koma_area area)
{
    return area.columns <= 0 || area.rows <= 0;
}

/* Also notes in the grid which widths its cells follow. */
struct canvas canvas_of(koma_grid *grid, koma_display_caps caps);
struct canvas canvas_within(const struct canvas *canvas, koma_area area);

/* Whatever touches cells asks this first. If the frame is only being digested, it adds what is to
 * be done and where, and the caller adds its other operands and leaves the cells alone. */
static inline bool canvas_digests(const struct canvas *canvas, enum paint paint, koma_area area)
{
    if (!canvas->digest)
        return false;
    digest_add_pair(canvas->digest, paint, 2U * canvas->keeps_glow + canvas->all_glows);
    digest_add_area(canvas->digest, area);
    return true;
}

/* Blanks the whole grid, whatever the clip. */
void canvas_clear(const struct canvas *canvas);

/* White or black, whichever shows on a background. */
koma_color color_against(koma_color background);

/* A narrow character of koma's own, or its stand-in where only ASCII will do, or where the
 * character would be wide. */
koma_cell canvas_symbol(const struct canvas *canvas, const char *utf8, char ascii);

/* A cell with no background keeps the one it lands on. A wide one takes the next column too. */
void canvas_put(const struct canvas *canvas, int32_t column, int32_t row, const koma_cell *cell);
void canvas_put_ascii(const struct canvas *canvas, int32_t column, int32_t row, char ascii,
                      koma_style style);

/* Blanks the wide characters on an area's left and right edges, before cells are copied into it. */
void canvas_vacate_edges(const struct canvas *canvas, koma_area area);

/* Covers an area with blanks. */
void canvas_erase(const struct canvas *canvas, koma_area area, koma_style style);

/* Adds emphasis to the characters that an area holds. */
void canvas_emphasize(const struct canvas *canvas, koma_area area, uint8_t emphasis);

#endif
