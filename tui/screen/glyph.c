#include "tui/screen/glyph.h"

enum {
    HUES = KOMA_COLOR_BRIGHT_BLACK - KOMA_COLOR_ANSI,
    NCV_REVERSE = 1 << 2,
};

void palette_init(struct palette *palette)
{
    *palette = (struct palette){0};
    if (!has_colors() || start_color() != OK || use_default_colors() != OK || COLORS < HUES)
        return;
    /* An entry for direct colour has no bright ones: it reads 8 to 15 as shades of blue. */
    palette->colors = COLORS >= 2 * HUES && COLORS <= 256 ? 2 * HUES : HUES;
    const int not_with_color = tigetnum("ncv");
    palette->swaps = not_with_color > 0 && not_with_color & NCV_REVERSE;
}

static uint8_t within(const struct palette *palette, koma_color color)
{
    if (palette->colors == 0 || color == KOMA_COLOR_DEFAULT || color >= KOMA_COLOR_RGB)
        return KOMA_COLOR_DEFAULT;
    return (uint8_t)(KOMA_COLOR_ANSI + (color - KOMA_COLOR_ANSI) % (uint32_t)palette->colors);
}

static short pair_of(struct palette *palette, koma_style style)
{
    const uint8_t color = within(palette, style.color);
    const uint8_t background = within(palette, style.background);
    short *pair = &palette->pairs[color][background];
    if (*pair == 0 && (color != KOMA_COLOR_DEFAULT || background != KOMA_COLOR_DEFAULT) &&
        init_pair((short)(palette->pair_count + 1), (short)(color - KOMA_COLOR_ANSI),
                  (short)(background - KOMA_COLOR_ANSI)) == OK)
        *pair = ++palette->pair_count;
    return *pair;
}

static attr_t attributes_of(const struct palette *palette, koma_style style)
{
    const bool bold_for_bright = palette->colors == HUES && style.color >= KOMA_COLOR_BRIGHT_BLACK;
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

    const koma_style style = swapped_if_need_be(palette, cell->style);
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
    style = swapped_if_need_be(palette, style);
    style_out = out;
    vid_puts(attributes_of(palette, style), pair_of(palette, style), NULL, add_style_byte);
    style_out = NULL;
}
