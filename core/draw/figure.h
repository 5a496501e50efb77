/* Outlines in ASCII. What each costs is bounded by the clip, however large the figure is. */
#ifndef KOMA_DRAW_FIGURE_H
#define KOMA_DRAW_FIGURE_H

#include "core/draw/canvas.h"

/* Points count dots from the grid's top left corner. Dots are square, and finer than cells, so a
 * stroke can be placed high or low within its cell. */
enum {
    DOTS_PER_UNIT = 16,
    CELL_WIDTH_DOTS = KOMA_CELL_WIDTH * DOTS_PER_UNIT,
    CELL_HEIGHT_DOTS = KOMA_CELL_HEIGHT * DOTS_PER_UNIT,
};

void figure_mark(const struct canvas *canvas, koma_vec at, char glyph, koma_style style);

/* Joins the points in order; a polygon joins the last to the first as well. */
void figure_line(const struct canvas *canvas, const koma_vec *points, uint32_t count,
                 koma_style style);
void figure_polygon(const struct canvas *canvas, const koma_vec *points, uint32_t count,
                    koma_style style);

/* A Bézier curve: quadratic for 3 points, cubic for 4. */
void figure_curve(const struct canvas *canvas, const koma_vec *points, uint32_t count,
                  koma_style style);

/* These two take whole cells, so that they keep their looks as they move. A circle is the ellipse
 * of an area with twice as many columns as rows. */
void figure_rectangle(const struct canvas *canvas, koma_area area, koma_style style);
void figure_ellipse(const struct canvas *canvas, koma_area area, koma_style style);

#endif
