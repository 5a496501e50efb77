#include "tui/draw/canvas.h"

#include <string.h>

#include "core/base/fixed.h"

struct area area_intersect(struct area a, struct area b)
{
    const int32_t column = max32(a.column, b.column);
    const int32_t row = max32(a.row, b.row);
    return (struct area){column, row,
                         max32(min32(a.column + a.columns, b.column + b.columns) - column, 0),
                         max32(min32(a.row + a.rows, b.row + b.rows) - row, 0)};
}

struct area area_take_top(struct area *room, int32_t rows)
{
    const struct area taken = {room->column, room->row, room->columns, min32(rows, room->rows)};
    room->row += taken.rows;
    room->rows -= taken.rows;
    return taken;
}

struct canvas canvas_of(struct grid *grid, struct look look)
{
    grid->wide_ambiguous = look.wide_ambiguous;
    return (struct canvas){grid, {0, 0, grid->columns, grid->rows}, look};
}

struct canvas canvas_within(const struct canvas *canvas, struct area area)
{
    return (struct canvas){canvas->grid, area_intersect(canvas->clip, area), canvas->look};
}

struct cell canvas_symbol(const struct canvas *canvas, const char *utf8, char ascii)
{
    struct cell cell = cell_of(ascii, (struct style){0});
    /* Every symbol that koma uses has an ambiguous width. */
    if (!canvas->look.ascii && !canvas->look.wide_ambiguous)
        memcpy(cell.text, utf8, strlen(utf8));
    return cell;
}

/* Changes colours that could vanish, since the terminal may be light or dark. */
static inline struct style style_legible(struct style style)
{
    if (style.background == COLOR_DEFAULT) {
        if (style.color == COLOR_ANSI_BRIGHT + (int)HUE_WHITE)
            style.emphasis |= EMPHASIS_BOLD;
        if (style.color == COLOR_ANSI + (int)HUE_WHITE ||
            style.color == COLOR_ANSI_BRIGHT + (int)HUE_WHITE)
            style.color = COLOR_DEFAULT;
        if (style.color == COLOR_ANSI + (int)HUE_BLACK)
            style.color = COLOR_ANSI_BRIGHT + (int)HUE_BLACK;
    } else if (style.color == COLOR_DEFAULT || style.color == style.background) {
        const int hue = (style.background - COLOR_ANSI) % (COLOR_ANSI_BRIGHT - COLOR_ANSI);
        const bool dark =
            hue == HUE_BLACK || hue == HUE_RED || hue == HUE_BLUE || hue == HUE_MAGENTA;
        style.color = dark ? COLOR_ANSI_BRIGHT + (int)HUE_WHITE : COLOR_ANSI + (int)HUE_BLACK;
    }
    return style;
}

/* A plain blank shows only its background, and anything more would cost bytes to send. */
static inline struct style style_as_shown(struct style style, bool blank, struct look look)
{
    if (look.colorless)
        style = (struct style){.emphasis = style.emphasis};
    if (blank && !(style.emphasis & EMPHASIS_REVERSE))
        return (struct style){.background = style.background};
    return style_legible(style);
}

/* Before a cell is replaced: if it is half of a wide character, blanks both halves. */
static inline void vacate(struct cell *cell)
{
    if (cell->width != 1) {
        struct cell *first = cell->width == 0 ? cell - 1 : cell;
        first[0] = first[1] = cell_left_blank(first);
    }
}

void canvas_put(const struct canvas *canvas, int32_t column, int32_t row, struct cell cell)
{
    if (cell.width == 0 || !area_holds(canvas->clip, column, row) ||
        column + cell.width > canvas->clip.column + canvas->clip.columns)
        return;
    struct cell *to = grid_cell(canvas->grid, column, row);
    struct style style = cell.style;
    if (style.background == COLOR_DEFAULT)
        style.background = to->style.background;
    style = style_as_shown(style, cell_is_blank(&cell), canvas->look);
    vacate(to);
    if (cell.width == 2) {
        vacate(to + 1);
        to[1] = (struct cell){.style = style};
    }
    *to = cell;
    to->style = style;
}

void canvas_erase(const struct canvas *canvas, struct area area, struct style style)
{
    area = area_intersect(canvas->clip, area);
    if (area_is_empty(area))
        return;
    const struct cell blank = cell_of(' ', style_as_shown(style, true, canvas->look));
    for (int32_t row = area.row; row < area.row + area.rows; row++) {
        struct cell *cells = grid_cell(canvas->grid, area.column, row);
        vacate(&cells[0]);
        vacate(&cells[area.columns - 1]);
        for (int32_t i = 0; i < area.columns; i++)
            cells[i] = blank;
    }
}

void canvas_emphasize(const struct canvas *canvas, struct area area, uint8_t emphasis)
{
    area = area_intersect(canvas->clip, area);
    for (int32_t row = area.row; row < area.row + area.rows; row++)
        for (int32_t column = area.column; column < area.column + area.columns; column++) {
            struct cell cell = *grid_cell(canvas->grid, column, row);
            cell.style.emphasis |= emphasis;
            canvas_put(canvas, column, row, cell);
        }
}
