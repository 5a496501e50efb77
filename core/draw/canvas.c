#include "core/draw/canvas.h"

#include <string.h>

#include "core/map/looks.h"

koma_area area_take_top(koma_area *room, int32_t rows)
{
    const koma_area taken = {room->column, room->row, room->columns, min32(rows, room->rows)};
    room->row += taken.rows;
    room->rows -= taken.rows;
    return taken;
}

struct canvas canvas_of(koma_grid *grid, koma_display_caps caps)
{
    grid->wide_ambiguous = caps.wide_ambiguous;
    return (struct canvas){.grid = grid, .clip = {0, 0, grid->columns, grid->rows}, .caps = caps};
}

struct canvas canvas_within(const struct canvas *canvas, koma_area area)
{
    struct canvas within = *canvas;
    within.clip = area_intersect(canvas->clip, area);
    return within;
}

void canvas_clear(const struct canvas *canvas)
{
    if (!canvas_digests(canvas, PAINT_CLEAR, (koma_area){0}))
        grid_clear(canvas->grid);
}

koma_cell canvas_symbol(const struct canvas *canvas, const char *utf8, char ascii)
{
    koma_cell cell = cell_of(ascii, (koma_style){0});
    /* Every symbol that koma uses has an ambiguous width. */
    if (!canvas->caps.ascii && !canvas->caps.wide_ambiguous)
        memcpy(cell.text, utf8, strlen(utf8));
    return cell;
}

koma_color color_against(koma_color background)
{
    enum {
        DARK_LUMA = 128,
        HUES = KOMA_COLOR_BRIGHT_BLACK - KOMA_COLOR_BLACK,
    };
    if (color_is_rgb(background))
        return KOMA_RGB(rgb_luma(color_to_rgb(background, true)) < DARK_LUMA ? 0xeeeeee : 0x121212);
    const koma_color hue = KOMA_COLOR_ANSI + (background - KOMA_COLOR_ANSI) % HUES;
    const bool dark = hue == KOMA_COLOR_BLACK || hue == KOMA_COLOR_RED || hue == KOMA_COLOR_BLUE ||
                      hue == KOMA_COLOR_MAGENTA;
    return dark ? KOMA_COLOR_BRIGHT_WHITE : KOMA_COLOR_BLACK;
}

/* Changes colours that could vanish, since the terminal may be light or dark. RGB on the same RGB
 * is meant to vanish, as in the dark. */
static inline koma_style style_legible(koma_style style)
{
    if (style.background == KOMA_COLOR_DEFAULT) {
        if (style.color == KOMA_COLOR_BRIGHT_WHITE)
            style.emphasis |= KOMA_BOLD;
        if (style.color == KOMA_COLOR_WHITE || style.color == KOMA_COLOR_BRIGHT_WHITE)
            style.color = KOMA_COLOR_DEFAULT;
        if (style.color == KOMA_COLOR_BLACK)
            style.color = KOMA_COLOR_BRIGHT_BLACK;
    } else if (style.color == KOMA_COLOR_DEFAULT ||
               (style.color == style.background && !color_is_rgb(style.color))) {
        style.color = color_against(style.background);
    }
    return style;
}

/* An actor that glows keeps its own background, but not the ground that it stands on. */
static inline koma_style style_as_own(koma_style style, const struct canvas *canvas)
{
    if (canvas->all_glows && style.background)
        style.emphasis |= GLOW_BACKGROUND;
    return style;
}

/* A plain blank shows only its background, and anything more would cost bytes to send. */
static inline koma_style style_as_shown(koma_style style, bool blank, const struct canvas *canvas)
{
    if (!canvas->keeps_glow)
        style.emphasis &= ~(uint32_t)GLOW_BITS;
    else if (canvas->all_glows)
        style.emphasis |= GLOW_COLOR;
    if (canvas->caps.colorless)
        style = (koma_style){.emphasis = style.emphasis};
    if (blank && !(style.emphasis & KOMA_REVERSE))
        return (koma_style){.background = style.background,
                            .emphasis = style.emphasis & GLOW_BACKGROUND};
    return style_legible(style);
}

/* Before a cell is replaced: if it is half of a wide character, blanks both halves. */
static inline void vacate(koma_cell *cell)
{
    if (cell->width != 1) {
        koma_cell *first = cell->width == 0 ? cell - 1 : cell;
        first[0] = first[1] = cell_left_blank(first);
    }
}

/* The style that a character shows in when it is put on `under`. */
static inline koma_style style_over(const koma_cell *under, koma_style style, bool blank,
                                    const struct canvas *canvas)
{
    style = style_as_own(style, canvas);
    if (style.background == KOMA_COLOR_DEFAULT) {
        /* A reversed cell shows its colour as its ground. */
        const bool reversed = under->style.emphasis & KOMA_REVERSE && under->style.background;
        style.background = reversed ? under->style.color : under->style.background;
        style.emphasis |= under->style.emphasis & GLOW_BACKGROUND;
    }
    return style_as_shown(style, blank, canvas);
}

static void digest_cell(const struct canvas *canvas, int32_t column, int32_t row,
                        const koma_cell *cell)
{
    uint32_t text[KOMA_CELL_STORED_BYTES / sizeof(uint32_t)];
    memcpy(text, cell->text, sizeof text);
    canvas_digests(canvas, PAINT_CELL, (koma_area){column, row, cell->width, 1});
    digest_add_pair(canvas->digest, text[0], text[1]);
    digest_add_pair(canvas->digest, text[2], cell->style.emphasis);
    digest_add_pair(canvas->digest, cell->style.color, cell->style.background);
}

void canvas_put(const struct canvas *canvas, int32_t column, int32_t row, const koma_cell *cell)
{
    if (cell->width == 0 || !area_holds(canvas->clip, column, row) ||
        column + cell->width > canvas->clip.column + canvas->clip.columns)
        return;
    if (canvas->digest) {
        digest_cell(canvas, column, row, cell);
        return;
    }
    koma_cell *to = grid_cell(canvas->grid, column, row);
    const koma_style style = style_over(to, cell->style, cell_is_blank(cell), canvas);
    vacate(to);
    if (cell->width == 2) {
        vacate(to + 1);
        to[1] = (koma_cell){.style = style};
    }
    *to = *cell;
    to->style = style;
}

/* It writes in place, since outlines put many characters and a cell is slow to build and copy. */
void canvas_put_ascii(const struct canvas *canvas, int32_t column, int32_t row, char ascii,
                      koma_style style)
{
    if (!area_holds(canvas->clip, column, row))
        return;
    if (canvas->digest) {
        const koma_cell cell = cell_of(ascii, style);
        digest_cell(canvas, column, row, &cell);
        return;
    }
    koma_cell *to = grid_cell(canvas->grid, column, row);
    style = style_over(to, style, ascii == ' ', canvas);
    vacate(to);
    *to = BLANK_CELL;
    to->text[0] = ascii;
    to->style = style;
}

void canvas_vacate_edges(const struct canvas *canvas, koma_area area)
{
    area = area_intersect(canvas->clip, area);
    for (int32_t row = area.row; area.columns > 0 && row < area.row + area.rows; row++) {
        vacate(grid_cell(canvas->grid, area.column, row));
        vacate(grid_cell(canvas->grid, area.column + area.columns - 1, row));
    }
}

void canvas_erase(const struct canvas *canvas, koma_area area, koma_style style)
{
    area = area_intersect(canvas->clip, area);
    if (area_is_empty(area))
        return;
    if (canvas_digests(canvas, PAINT_ERASE, area)) {
        digest_add_style(canvas->digest, style);
        return;
    }
    const koma_cell blank = cell_of(' ', style_as_shown(style_as_own(style, canvas), true, canvas));
    canvas_vacate_edges(canvas, area);
    for (int32_t row = area.row; row < area.row + area.rows; row++)
        cells_fill(grid_cell(canvas->grid, area.column, row), (size_t)area.columns, &blank);
}

void canvas_emphasize(const struct canvas *canvas, koma_area area, uint8_t emphasis)
{
    area = area_intersect(canvas->clip, area);
    if (canvas_digests(canvas, PAINT_EMPHASIS, area)) {
        digest_add(canvas->digest, emphasis);
        return;
    }
    for (int32_t row = area.row; row < area.row + area.rows; row++)
        for (int32_t column = area.column; column < area.column + area.columns; column++) {
            koma_cell *cell = grid_cell(canvas->grid, column, row);
            if (cell->width == 0)
                continue;
            koma_style style = cell->style;
            style.emphasis |= emphasis;
            /* A wide character shares its style with the cell that it covers. */
            cell[cell->width - 1].style = cell->style =
                style_as_shown(style, cell_is_blank(cell), canvas);
        }
}
