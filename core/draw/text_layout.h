/*
 * Marked-up text, laid out. Texts are added one under another, and each becomes a list of cells. A
 * cell has its place, and the moment in the typing at which it appears.
 */
#ifndef KOMA_DRAW_TEXT_LAYOUT_H
#define KOMA_DRAW_TEXT_LAYOUT_H

#include "core/draw/text.h"
#include "core/map/letter.h"
#include "core/map/map.h"

struct placed_cell {
    koma_cell cell;
    int32_t column, row;
    int32_t line_end; /* the row after its line */
    uint32_t due;     /* how many letters of its text must have appeared */
};

/* One text's part of a layout. Its cells' rows count from its own top. */
struct passage {
    struct span cells;
    int32_t columns, rows;
};

/* Zeroed, it needs only `text_layout_begin`. */
struct text_layout {
    ARRAY(struct placed_cell) cells;
    struct text text, ruby;
    const koma_map *map;
    koma_display_caps caps;
    bool out_of_memory;
};

/* Forgets every passage. */
void text_layout_begin(struct text_layout *layout, const koma_map *map, koma_display_caps caps);
void text_layout_free(struct text_layout *layout);

struct passage text_layout_add(struct text_layout *layout, struct letters letters, int32_t columns);

/* Gives it a style, over which its markup still shows. */
void text_layout_style(const struct text_layout *layout, struct passage passage, koma_style style);

/* Moves each line along by so many halves of its spare columns: 1 centres it. */
void text_layout_align(const struct text_layout *layout, struct passage passage, int32_t halves);

/* Draws the cells that are due within `area`, which shows the passage from `first_row`. */
void text_layout_draw(const struct text_layout *layout, struct passage passage, uint32_t shown,
                      const struct canvas *canvas, koma_area area, int32_t first_row);

/* The first of `rows` rows that keep the newest cell in sight, and as much of its line as fits. */
int32_t text_layout_follow(const struct text_layout *layout, struct passage passage, uint32_t shown,
                           int32_t rows);

#endif
