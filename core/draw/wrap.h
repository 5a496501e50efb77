/* Breaks text into lines by display width. */
#ifndef KOMA_DRAW_WRAP_H
#define KOMA_DRAW_WRAP_H

#include "core/draw/text.h"

/* The glyphs of the line that starts at `*next`, which moves on to the line after. It breaks at
 * spaces, and beside wide characters other than Korean; inside a word only if the word is longer
 * than a line, and then not between a vowel and its consonant; and neither before closing
 * punctuation nor after opening. Only the spaces at a break are dropped. */
struct span wrap_line(const struct text *text, uint32_t *next, int32_t columns);

struct wrapped_size {
    int32_t columns, rows;
};

struct wrapped_size wrap_measure(const struct text *text, int32_t columns);
int32_t wrap_count_rows(struct text *scratch, const char *utf8, int32_t columns);

enum alignment {
    ALIGN_LEFT,
    ALIGN_CENTRE,
};

/* From the top of an area, wrapped to its width. Returns the rows that it took. */
int32_t wrap_draw(const struct text *text, const struct canvas *canvas, koma_area area,
                  enum alignment alignment);

#endif
