/*
 * Text as cells. A glyph is what one cell holds: a spacing character with its marks, or an emoji
 * sequence, which is always two columns wide. A grapheme is what a reader takes for one character.
 * It is one glyph or several, and no line break parts it.
 */
#ifndef KOMA_DRAW_TEXT_H
#define KOMA_DRAW_TEXT_H

#include "core/base/array.h"
#include "core/draw/canvas.h"

struct glyph {
    koma_cell cell;  /* of no width for a line break */
    int32_t code;    /* its first code point */
    uint32_t source; /* how many code points came before it */
    bool joined;     /* it continues the grapheme of the glyph before */
    bool filler;     /* it is the second column of a wide character that is drawn in ASCII */
    uint8_t padding; /* blank columns that follow it */
    bool bound;      /* it shares ruby with the glyph before, so is best kept on its line */
};

/* Zeroed, it is empty. */
struct text {
    ARRAY(struct glyph) glyphs;
    bool ascii, wide_ambiguous; /* as in the caps */
    bool out_of_memory;         /* stays set, so that a caller need look only once */
    uint32_t code_count;
    int32_t last_code, grapheme_state;
};

static inline int32_t glyph_columns(const struct glyph *glyph)
{
    return glyph->cell.width + glyph->padding;
}

static inline struct span text_whole(const struct text *text)
{
    return (struct span){0, text->glyphs.count};
}

static inline void text_set_caps(struct text *text, koma_display_caps caps)
{
    text->ascii = caps.ascii;
    text->wide_ambiguous = caps.wide_ambiguous;
}

void text_clear(struct text *text);
void text_free(struct text *text);

/* Control characters and bytes that are not UTF-8 become a stand-in. */
void text_add_code(struct text *text, int32_t code, koma_style style);
void text_add(struct text *text, const char *utf8, size_t size, koma_style style);

/* Replaces the text, with nothing if `utf8` is NULL, and returns its width in columns. */
int32_t text_set(struct text *text, const char *utf8, koma_style style);

int32_t text_columns(const struct text *text, struct span glyphs);

/* Returns the column after the last glyph. */
int32_t text_draw(const struct text *text, struct span glyphs, const struct canvas *canvas,
                  int32_t column, int32_t row);

/* On one row of at most `columns`, ending in dots if some had to be left out. */
void text_draw_cut(const struct text *text, const struct canvas *canvas, int32_t column,
                   int32_t row, int32_t columns);

#endif
