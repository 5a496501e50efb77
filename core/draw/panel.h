/* The box that windows, menus and notices stand in. */
#ifndef KOMA_DRAW_PANEL_H
#define KOMA_DRAW_PANEL_H

#include "core/draw/text.h"

enum {
    PANEL_SIDE_COLUMNS = 2, /* a border and a margin */
    PANEL_SIDE_ROWS = 1,
    CURSOR_COLUMNS = 2, /* kept clear before each row that can be picked */
};

extern const koma_style STYLE_PLAIN, STYLE_STRONG, STYLE_FAINT, STYLE_ACCENT, STYLE_REVERSED;

/* Blanks the area and draws a border just inside it. */
void panel_draw(const struct canvas *canvas, koma_area area);

/* Sets a heading into the top border. One that is too long slides by as `tick` advances. */
void panel_heading(const struct canvas *canvas, koma_area area, const struct text *heading,
                   uint32_t tick);

/* Shows a row as the one picked, with a cursor in its first column. */
void panel_select(const struct canvas *canvas, koma_area row);

static inline koma_area panel_inside(koma_area area)
{
    return area_inset(area, PANEL_SIDE_COLUMNS, PANEL_SIDE_ROWS);
}

/* An area of that size, or as much of it as fits, in the middle of another. */
koma_area area_centred(koma_area within, int32_t columns, int32_t rows);

/* The first of `shown` rows out of `count` that keeps row `wanted` near their middle. */
int32_t scroll_to(int32_t wanted, int32_t shown, int32_t count);

/* The first row to show of text that scrolls by itself: a row a second, with a rest at each end,
 * and then again from the top. */
int32_t scroll_by_itself(uint32_t tick, int32_t shown, int32_t count);

/* The same, but at tick 0 it rests at the last row. */
int32_t scroll_from_end(uint32_t tick, int32_t shown, int32_t count);

#endif
