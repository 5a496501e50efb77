#include "tui/draw/text.h"

#include <string.h>
#include <utf8proc.h>
#include <wchar.h>

enum {
    DELETE = 0x7f,
    ZERO_WIDTH_NON_JOINER = 0x200c,
    ZERO_WIDTH_JOINER = 0x200d,
    DOTTED_CIRCLE = 0x25cc,
    REPLACEMENT_CHARACTER = 0xfffd,
    FIRST_TAG = 0xe0020,
    UTF8_MAX_BYTES = 4,
};

/* The first range that holds a character gives its nearest likeness in ASCII. */
static const struct likeness {
    int32_t first, last;
    char ascii;
} LIKENESSES[] = {
    {0x00b7, 0x00b7, '.'}, {0x2022, 0x2022, '*'},  {0x2026, 0x2026, '.'}, {0x2190, 0x2190, '<'},
    {0x2191, 0x2191, '^'}, {0x2192, 0x2192, '>'},  {0x2193, 0x2193, 'v'}, {0x2248, 0x2248, '~'},
    {0x2500, 0x2501, '-'}, {0x2502, 0x2503, '|'},  {0x2550, 0x2550, '='}, {0x2551, 0x2551, '|'},
    {0x2571, 0x2571, '/'}, {0x2572, 0x2572, '\\'}, {0x2500, 0x257f, '+'}, {0x2591, 0x2591, ':'},
    {0x2580, 0x25af, '#'}, {0x25b2, 0x25b5, '^'},  {0x25b6, 0x25bb, '>'}, {0x25bc, 0x25bf, 'v'},
    {0x25c0, 0x25c5, '<'}, {0x25c6, 0x25ff, 'o'},  {0x2600, 0x27bf, '*'}, {0x3001, 0x3001, ','},
    {0x3002, 0x3002, '.'}, {0x300c, 0x300f, '"'},  {0x30fc, 0x30fc, '-'},
};

static char ascii_likeness(int32_t code)
{
    for (size_t i = 0; i < LENGTH(LIKENESSES); i++)
        if (code >= LIKENESSES[i].first && code <= LIKENESSES[i].last)
            return LIKENESSES[i].ascii;
    utf8proc_int32_t plain[UTF8_MAX_BYTES] = {0};
    int boundary = 0;
    utf8proc_decompose_char(code, plain, LENGTH(plain),
                            UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_LUMP, &boundary);
    return (char)(plain[0] >= ' ' && plain[0] < DELETE ? plain[0] : '?');
}

/* Those that reorder or hide what is near them would make the screen differ from the grid. */
static bool is_unseen_format(int32_t code)
{
    return utf8proc_category(code) == UTF8PROC_CATEGORY_CF && code != ZERO_WIDTH_JOINER &&
           code != ZERO_WIDTH_NON_JOINER && code < FIRST_TAG;
}

static void cell_append(struct cell *cell, int32_t code)
{
    utf8proc_uint8_t bytes[UTF8_MAX_BYTES];
    const size_t size = (size_t)utf8proc_encode_char(code, bytes);
    const size_t used = strnlen(cell->text, CELL_TEXT_BYTES);
    if (used + size <= CELL_TEXT_BYTES)
        memcpy(cell->text + used, bytes, size);
}

static void add_glyph(struct text *text, struct glyph glyph, int32_t shown, int width)
{
    glyph.cell.width = (uint8_t)width;
    cell_append(&glyph.cell, shown);
    text->out_of_memory |= !ARRAY_PUSH(&text->glyphs, glyph);
}

/* As wide as the original, so that art keeps its shape. */
static void add_in_ascii(struct text *text, struct glyph glyph)
{
    const int width = utf8proc_charwidth(glyph.code);
    const char likeness = ascii_likeness(glyph.code);
    if (width > 0)
        add_glyph(text, glyph, likeness, 1);
    glyph.joined = true;
    if (width > 1)
        add_glyph(text, glyph, likeness == '?' ? '?' : ' ', 1);
}

static void add_in_utf8(struct text *text, struct glyph glyph)
{
    const int width = wcwidth((wchar_t)glyph.code);
    if (width != 0) {
        add_glyph(text, glyph, width < 0 ? '?' : glyph.code, width < 0 ? 1 : width);
        return;
    }
    if (text->glyphs.count == 0 || text->glyphs.at[text->glyphs.count - 1].code == '\n')
        add_glyph(text, glyph, DOTTED_CIRCLE, 1);
    if (!text->out_of_memory)
        cell_append(&text->glyphs.at[text->glyphs.count - 1].cell, glyph.code);
}

void text_add_code(struct text *text, int32_t code, struct style style)
{
    struct glyph glyph = {.cell.style = style, .source = text->code_count++};
    if (code == '\t')
        code = ' ';
    else if (code != '\n' && (code < ' ' || (code >= DELETE && code < 0xa0)))
        code = REPLACEMENT_CHARACTER;
    glyph.code = code;
    if (code < DELETE && text->last_code < DELETE)
        text->grapheme_state = 0;
    else if (glyph.source > 0)
        glyph.joined =
            !utf8proc_grapheme_break_stateful(text->last_code, code, &text->grapheme_state);
    text->last_code = code;

    if (code < DELETE)
        add_glyph(text, glyph, code, code != '\n');
    else if (is_unseen_format(code))
        return;
    else if (text->ascii)
        add_in_ascii(text, glyph);
    else
        add_in_utf8(text, glyph);
}

void text_add(struct text *text, const char *utf8, size_t size, struct style style)
{
    for (size_t at = 0; at < size;) {
        utf8proc_int32_t code = 0;
        const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)utf8 + at,
                                                         (utf8proc_ssize_t)(size - at), &code);
        text_add_code(text, length > 0 ? code : REPLACEMENT_CHARACTER, style);
        at += length > 0 ? (size_t)length : 1;
    }
}

void text_clear(struct text *text)
{
    text->glyphs.count = text->code_count = 0;
    text->last_code = text->grapheme_state = 0;
}

void text_free(struct text *text)
{
    ARRAY_FREE(&text->glyphs);
}

int32_t text_set(struct text *text, const char *utf8, struct style style)
{
    text_clear(text);
    text_add(text, utf8, strlen(utf8), style);
    return text_columns(text, text_whole(text));
}

int32_t text_columns(const struct text *text, struct span glyphs)
{
    int32_t columns = 0;
    for (uint32_t i = 0; i < glyphs.count; i++)
        columns += glyph_columns(&text->glyphs.at[glyphs.first + i]);
    return columns;
}

int32_t text_draw(const struct text *text, struct span glyphs, const struct canvas *canvas,
                  int32_t column, int32_t row)
{
    for (uint32_t i = 0; i < glyphs.count; i++) {
        const struct glyph *glyph = &text->glyphs.at[glyphs.first + i];
        canvas_put(canvas, column, row, glyph->cell);
        column += glyph_columns(glyph);
    }
    return column;
}

void text_draw_cut(const struct text *text, const struct canvas *canvas, int32_t column,
                   int32_t row, int32_t columns)
{
    static const int32_t DOTS = 2;
    struct span shown = text_whole(text);
    int32_t width = text_columns(text, shown);
    if (width <= columns) {
        text_draw(text, shown, canvas, column, row);
        return;
    }
    while (shown.count > 0 && (width + DOTS > columns || text->glyphs.at[shown.count].joined))
        width -= glyph_columns(&text->glyphs.at[--shown.count]);
    text_draw(text, shown, canvas, column, row);
    for (int32_t i = width; i < width + DOTS && i < columns; i++)
        canvas_put(canvas, column + i, row, cell_of('.', text->glyphs.at[0].cell.style));
}
