/* One cell of a frame: a character as a reader sees it, and its style. */
#ifndef KOMA_DRAW_CELL_H
#define KOMA_DRAW_CELL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/map/style.h"

enum {
    CELL_TEXT_BYTES = 12,
    CELL_CODES_MAX = 2 * CELL_TEXT_BYTES,
    CELL_UTF8_BYTES = 4 * CELL_CODES_MAX + 1,
};

/* Has no padding and no unused byte that is not zero, so cells compare as memory. */
struct cell {
    /* A character with its marks, or an emoji sequence, as UTF-8; not terminated when it is full.
     * A sequence that is longer is packed, so read this through cell_codes or cell_utf8. */
    char text[CELL_TEXT_BYTES];
    struct style style; /* a plain blank has COLOR_DEFAULT, whatever it is part of */
    uint8_t width;      /* 1, or 2 for a wide character and 0 for the cell that it covers */
};

static const struct cell BLANK_CELL = {.text = " ", .width = 1};

static inline struct cell cell_of(char ascii, struct style style)
{
    return (struct cell){.text = {ascii}, .style = style, .width = 1};
}

/* What is left of a cell when its character goes. */
static inline struct cell cell_left_blank(const struct cell *cell)
{
    return cell_of(' ', (struct style){.background = cell->style.background});
}

/* One ASCII character with no mark, or the empty cell that a wide character covers. */
static inline bool cell_is_ascii(const struct cell *cell)
{
    return cell->text[1] == '\0';
}

static inline bool cell_is_blank(const struct cell *cell)
{
    return cell->text[0] == ' ' && cell->text[1] == '\0';
}

/* A blank that has no colour of its own to show. */
static inline bool cell_is_transparent(const struct cell *cell)
{
    return cell_is_blank(cell) && cell->style.background == COLOR_DEFAULT &&
           !(cell->style.emphasis & EMPHASIS_REVERSE);
}

/* Adds a code point to the cell's text. False, with no change, if there is no room for it. There
 * is room for each emoji sequence that Unicode recommends. */
bool cell_append(struct cell *cell, int32_t code);

/* The cell's text as code points. Returns how many there are. */
size_t cell_codes(const struct cell *cell, int32_t codes[CELL_CODES_MAX]);

/* The cell's text as terminated UTF-8. Returns its length in bytes. */
size_t cell_utf8(const struct cell *cell, char utf8[CELL_UTF8_BYTES]);

#endif
