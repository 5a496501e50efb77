#include "core/draw/text.h"

#include <string.h>
#include <utf8proc.h>

#include "core/base/unicode.h"

enum {
    DELETE = 0x7f,
    DOTTED_CIRCLE = 0x25cc,
    REPLACEMENT_CHARACTER = 0xfffd,
};

/* Format characters reorder or hide their neighbours, so the screen would differ from the grid. */
static bool is_unseen_format(int32_t code)
{
    return utf8proc_category(code) == UTF8PROC_CATEGORY_CF && code != ZERO_WIDTH_JOINER &&
           code != ZERO_WIDTH_NON_JOINER && code < FIRST_TAG;
}

static void add_glyph(struct text *text, struct glyph glyph, int32_t shown, int32_t width)
{
    glyph.cell.width = (uint8_t)width;
    if (shown < DELETE)
        glyph.cell.text[0] = (char)shown;
    else
        cell_append(&glyph.cell, shown);
    text->out_of_memory |= !ARRAY_PUSH(&text->glyphs, glyph);
}

/* In ASCII a wide character becomes two glyphs, so that art keeps its shape. This adds the second.
 */
static void add_filler(struct text *text, struct glyph first, char likeness)
{
    const struct glyph filler = {.cell.style = first.cell.style,
                                 .code = first.code,
                                 .source = first.source,
                                 .joined = true,
                                 .filler = true};
    add_glyph(text, filler, likeness == '?' ? '?' : ' ', 1);
}

static void add_spacing(struct text *text, struct glyph glyph, int32_t shown, int32_t width)
{
    if (!text->ascii) {
        add_glyph(text, glyph, shown,
                  text->wide_ambiguous && unicode_is_ambiguous(shown) ? 2 : width);
        return;
    }
    const char likeness = unicode_ascii_likeness(shown);
    add_glyph(text, glyph, likeness, 1);
    if (width == 2)
        add_filler(text, glyph, likeness);
}

/* Whether `code`, which continues the grapheme of `last`, makes one glyph of two columns with it:
 * an emoji sequence, or a letter with a spacing mark. */
static bool widens(const struct glyph *last, int32_t code)
{
    const int32_t base = last->code;
    if (code == EMOJI_SELECTOR || code == KEYCAP)
        return unicode_is_pictograph(base) || base == '#' || base == '*' ||
               (base >= '0' && base <= '9');
    if (unicode_is_flag_letter(code))
        return unicode_is_flag_letter(base);
    if (unicode_is_skin_tone(code) || unicode_is_pictograph(code))
        return unicode_is_pictograph(base);
    return unicode_is_spacing_mark(code) && last->cell.width == 1 && !last->filler;
}

/* False if the glyph has no room for it. */
static bool widen(struct text *text, struct glyph *last, int32_t code)
{
    if (text->ascii) {
        if (!last->filler)
            add_filler(text, *last, last->cell.text[0]);
        return true;
    }
    if (!cell_append(&last->cell, code))
        return false;
    last->cell.width = 2;
    return true;
}

/* NULL at the start of a line. */
static struct glyph *last_glyph(const struct text *text)
{
    struct glyph *last = text->glyphs.count > 0 ? &text->glyphs.at[text->glyphs.count - 1] : NULL;
    return last && last->code != '\n' ? last : NULL;
}

static void add_beyond_ascii(struct text *text, struct glyph glyph)
{
    struct glyph *last = last_glyph(text);
    if (last && glyph.joined && widens(last, glyph.code) && widen(text, last, glyph.code))
        return;
    const int32_t width = unicode_width(glyph.code);
    if (width != 0) {
        add_spacing(text, glyph, width < 0 ? '?' : glyph.code, width < 0 ? 1 : width);
    } else if (!text->ascii) {
        /* A mark needs something to stand on. */
        if (!last)
            add_spacing(text, glyph, DOTTED_CIRCLE, 1);
        last = last_glyph(text);
        if (last)
            cell_append(&last->cell, glyph.code);
    }
}

/* Printable ASCII after ASCII, which is most text, joins nothing and is written in place. */
static void add_plain(struct text *text, int32_t code, koma_style style)
{
    if (!ARRAY_RESERVE(&text->glyphs, text->glyphs.count + 1)) {
        text->out_of_memory = true;
        return;
    }
    struct glyph *glyph = &text->glyphs.at[text->glyphs.count++];
    *glyph = (struct glyph){.cell = {.text = {(char)code}, .style = style, .width = 1},
                            .code = code,
                            .source = text->code_count++};
    text->grapheme_state = 0;
    text->last_code = code;
}

void text_add_code(struct text *text, int32_t code, koma_style style)
{
    if (code >= ' ' && code < DELETE && text->last_code < DELETE) {
        add_plain(text, code, style);
        return;
    }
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
    else if (!is_unseen_format(code))
        add_beyond_ascii(text, glyph);
}

void text_add(struct text *text, const char *utf8, size_t size, koma_style style)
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

int32_t text_set(struct text *text, const char *utf8, koma_style style)
{
    text_clear(text);
    text_add(text, utf8, utf8 ? strlen(utf8) : 0, style);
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
        canvas_put(canvas, column, row, &glyph->cell);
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
        canvas_put_ascii(canvas, column + i, row, '.', text->glyphs.at[0].cell.style);
}
