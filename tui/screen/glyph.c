#include "tui/screen/glyph.h"

#include <wchar.h>

#define WIDE_BLANK L"\u3000"

enum {
    HUES = KOMA_COLOR_BRIGHT_BLACK - KOMA_COLOR_ANSI,
    NCV_REVERSE = 1 << 2,
    SPARE_PAIRS = 1024, /* for what is drawn between two checks for room */
};

void palette_init(struct palette *palette, enum color_depth depth)
{
    const bool started =
        depth > DEPTH_NONE && has_colors() && start_color() == OK && use_default_colors() == OK;
    palette->depth = started ? depth : DEPTH_NONE;
    reducer_set(&palette->reducer, palette->depth, THEME_UNKNOWN);
    const int not_with_color = tigetnum("ncv");
    palette->swaps = started && not_with_color > 0 && not_with_color & NCV_REVERSE;
}

void palette_free(struct palette *palette)
{
    pair_pool_free(&palette->pairs);
}

bool palette_has_room(const struct palette *palette, int32_t styles)
{
    return palette->depth < DEPTH_256 || pair_pool_room(&palette->pairs) >= SPARE_PAIRS + styles;
}

static koma_color within(const struct palette *palette, koma_color color)
{
    if (palette->depth == DEPTH_NONE || color == KOMA_COLOR_DEFAULT)
        return KOMA_COLOR_DEFAULT;
    return palette->depth == DEPTH_8 ? KOMA_COLOR_ANSI + (color - KOMA_COLOR_ANSI) % HUES : color;
}

static short pair_of(struct palette *palette, koma_style style)
{
    return pair_pool_find(&palette->pairs, within(palette, style.color),
                          within(palette, style.background));
}

static attr_t attributes_of(const struct palette *palette, koma_style style)
{
    const bool bold_for_bright =
        palette->depth == DEPTH_8 && style.color >= KOMA_COLOR_BRIGHT_BLACK;
    attr_t attributes = A_NORMAL;
    if (style.emphasis & KOMA_BOLD || bold_for_bright)
        attributes |= A_BOLD;
    if (style.emphasis & KOMA_DIM)
        attributes |= A_DIM;
    if (style.emphasis & KOMA_REVERSE)
        attributes |= A_REVERSE;
    return attributes;
}

/* ncurses would swap them too, but then mixes up which of the two is the default. */
static koma_style swapped_if_need_be(const struct palette *palette, koma_style style)
{
    if (!palette->swaps || !(style.emphasis & KOMA_REVERSE) ||
        (style.color == KOMA_COLOR_DEFAULT && style.background == KOMA_COLOR_DEFAULT))
        return style;
    return (koma_style){style.background, style.color, style.emphasis ^ KOMA_REVERSE};
}

static koma_style style_for(struct palette *palette, koma_style style)
{
    return swapped_if_need_be(palette, reduce_style(&palette->reducer, style));
}

cchar_t glyph_of(struct palette *palette, const koma_cell *cell)
{
    wchar_t characters[CELL_CODES_MAX + 1];
    size_t count = 1;
    if (cell_is_ascii(cell)) {
        characters[0] = cell->text[0] ? (wchar_t)cell->text[0] : L' ';
    } else {
        int32_t codes[CELL_CODES_MAX];
        count = cell_codes(cell, codes);
        for (size_t i = 0; i < count; i++)
            characters[i] = (wchar_t)codes[i];
    }
    characters[count] = L'\0';

    koma_style style = style_for(palette, cell->style);
    /* A blank has no colour, so that ncurses can erase a run of them. */
    if (style_has_rgb(cell->style) && !(style.emphasis & KOMA_REVERSE) &&
        (cell_is_blank(cell) || style.emphasis & REDUCED_UNSEEN)) {
        wcscpy(characters, cell->width == 2 ? WIDE_BLANK : L" ");
        style = (koma_style){.background = style.background};
    }
    cchar_t glyph;
    setcchar(&glyph, characters, attributes_of(palette, style), pair_of(palette, style), NULL);
    return glyph;
}

/* vid_puts gives its callback no context. */
static struct buffer *style_out;

static int add_style_byte(int byte)
{
    buffer_add(style_out, &(char){(char)byte}, 1);
    return byte;
}

void glyph_add_style(struct palette *palette, koma_style style, struct buffer *out)
{
    style = style_for(palette, style);
    if (style.emphasis & REDUCED_UNSEEN)
        style.color = style.background;
    style_out = out;
    /* Between two other styles, ncurses may put the code for a default colour in its own output,
     * and not here. The pen drops what is needless of this. */
    vid_puts(A_NORMAL, 0, NULL, add_style_byte);
    vid_puts(attributes_of(palette, style), pair_of(palette, style), NULL, add_style_byte);
    style_out = NULL;
}
