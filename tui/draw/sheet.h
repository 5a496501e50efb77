/*
 * Marked-up text, laid out. Texts are added one under another, and each becomes marks: cells with a
 * place, and with the moment in the typing at which they appear.
 */
#ifndef KOMA_DRAW_SHEET_H
#define KOMA_DRAW_SHEET_H

#include "core/map/map.h"
#include "core/message/letter.h"
#include "tui/draw/text.h"

struct mark {
    struct cell cell;
    int32_t column, row;
    int32_t line_end; /* the row after its line */
    uint32_t due;     /* how many letters of its text must have appeared */
};

/* One text's part of a sheet. Its marks' rows count from its own top. */
struct passage {
    struct span marks;
    int32_t columns, rows;
};

/* Zeroed, it needs only `sheet_begin`. */
struct sheet {
    ARRAY(struct mark) marks;
    struct text text, ruby;
    const koma_map *map;
    struct look look;
    bool out_of_memory;
};

/* Forgets every passage. */
void sheet_begin(struct sheet *sheet, const koma_map *map, struct look look);
void sheet_free(struct sheet *sheet);

struct passage sheet_add(struct sheet *sheet, struct letters letters, int32_t columns);

/* Draws the marks that are due within `area`, which shows the passage from `first_row`. */
void sheet_draw(const struct sheet *sheet, struct passage passage, uint32_t shown,
                const struct canvas *canvas, struct area area, int32_t first_row);

/* The first of `rows` rows that keep the newest mark in sight, and as much of its line as fits. */
int32_t sheet_follow(const struct sheet *sheet, struct passage passage, uint32_t shown,
                     int32_t rows);

#endif
