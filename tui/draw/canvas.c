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

struct canvas canvas_of(struct grid *grid, struct look look)
{
    return (struct canvas){grid, {0, 0, grid->columns, grid->rows}, look};
}

struct canvas canvas_within(const struct canvas *canvas, struct area area)
{
    return (struct canvas){canvas->grid, area_intersect(canvas->clip, area), canvas->look};
}

struct cell canvas_symbol(const struct canvas *canvas, const char *utf8, char ascii)
{
    struct cell cell = cell_of(ascii, (struct style){0});
    if (!canvas->look.ascii)
        memcpy(cell.text, utf8, strlen(utf8));
    return cell;
}

/* The terminal's own background may be white or black, and its own foreground either too. */
static struct style style_legible(struct style style)
{
    if (style.background == COLOR_DEFAULT) {
        if (style.color == COLOR_ANSI_BRIGHT + HUE_WHITE)
            style.emphasis |= EMPHASIS_BOLD;
        if (style.color == COLOR_ANSI + HUE_WHITE || style.color == COLOR_ANSI_BRIGHT + HUE_WHITE)
            style.color = COLOR_DEFAULT;
        if (style.color == COLOR_ANSI + HUE_BLACK)
            style.color = COLOR_ANSI_BRIGHT + HUE_BLACK;
    } else if (style.color == COLOR_DEFAULT || style.color == style.background) {
        const int hue = (style.background - COLOR_ANSI) % (COLOR_ANSI_BRIGHT - COLOR_ANSI);
        const bool dark =
            hue == HUE_BLACK || hue == HUE_RED || hue == HUE_BLUE || hue == HUE_MAGENTA;
        style.color = dark ? COLOR_ANSI_BRIGHT + HUE_WHITE : COLOR_ANSI + HUE_BLACK;
    }
    return style;
}

/* A plain blank shows only its background, and anything more would cost bytes to send. */
static struct cell cell_as_shown(struct cell cell, struct look look)
{
    if (look.colorless)
        cell.style = (struct style){.emphasis = cell.style.emphasis};
    if (cell_is_blank(&cell) && !(cell.style.emphasis & EMPHASIS_REVERSE))
        cell.style = (struct style){.background = cell.style.background};
    else
        cell.style = style_legible(cell.style);
    return cell;
}

/* Replaces a cell, and blanks the other half of a wide character that was there. */
static void overwrite(struct cell *to, struct cell cell)
{
    if (to->width != 1) {
        struct cell *half = to->width == 0 ? to - 1 : to + 1;
        *half = cell_left_blank(half);
    }
    *to = cell;
}

void canvas_put(const struct canvas *canvas, int32_t column, int32_t row, struct cell cell)
{
    if (cell.width == 0 || !area_holds(canvas->clip, column, row) ||
        !area_holds(canvas->clip, column + cell.width - 1, row))
        return;
    struct cell *to = grid_cell(canvas->grid, column, row);
    if (cell.style.background == COLOR_DEFAULT)
        cell.style.background = to->style.background;
    cell = cell_as_shown(cell, canvas->look);
    if (cell.width == 2) {
        overwrite(to + 1, cell_of(' ', cell.style));
        overwrite(to, cell);
        to[1] = (struct cell){.style = cell.style};
    } else {
        overwrite(to, cell);
    }
}

void canvas_erase(const struct canvas *canvas, struct area area, struct style style)
{
    area = area_intersect(canvas->clip, area);
    if (area_is_empty(area))
        return;
    const struct cell blank = cell_as_shown(cell_of(' ', style), canvas->look);
    for (int32_t row = area.row; row < area.row + area.rows; row++) {
        struct cell *cells = grid_cell(canvas->grid, area.column, row);
        overwrite(&cells[0], blank);
        overwrite(&cells[area.columns - 1], blank);
        for (int32_t i = 1; i < area.columns - 1; i++)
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
