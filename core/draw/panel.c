#include "core/draw/panel.h"

#include "core/base/fixed.h"

enum {
    REST_SECONDS = 2
};

const koma_style STYLE_PLAIN = {0};
const koma_style STYLE_STRONG = {.emphasis = KOMA_BOLD};
const koma_style STYLE_FAINT = {.emphasis = KOMA_DIM};
/* Cyan, green and yellow are lost on white, and plain blue on black. */
const koma_style STYLE_ACCENT = {.color = KOMA_COLOR_BRIGHT_BLUE, .emphasis = KOMA_BOLD};
const koma_style STYLE_REVERSED = {.emphasis = KOMA_REVERSE};

static void draw_edge(const struct canvas *canvas, koma_area area, int32_t row,
                      const koma_cell edge[3])
{
    canvas_put(canvas, area.column, row, &edge[0]);
    for (int32_t i = 1; i < area.columns - 1; i++)
        canvas_put(canvas, area.column + i, row, &edge[1]);
    canvas_put(canvas, area.column + area.columns - 1, row, &edge[2]);
}

void panel_draw(const struct canvas *canvas, koma_area area)
{
    const koma_cell top[] = {canvas_symbol(canvas, "╭", '+'), canvas_symbol(canvas, "─", '-'),
                             canvas_symbol(canvas, "╮", '+')};
    const koma_cell bottom[] = {canvas_symbol(canvas, "╰", '+'), top[1],
                                canvas_symbol(canvas, "╯", '+')};
    const koma_cell side = canvas_symbol(canvas, "│", '|');
    canvas_erase(canvas, area, STYLE_PLAIN);
    draw_edge(canvas, area, area.row, top);
    for (int32_t row = area.row + 1; row < area.row + area.rows - 1; row++) {
        canvas_put(canvas, area.column, row, &side);
        canvas_put(canvas, area.column + area.columns - 1, row, &side);
    }
    draw_edge(canvas, area, area.row + area.rows - 1, bottom);
}

void panel_heading(const struct canvas *canvas, koma_area area, const struct text *heading,
                   uint32_t tick)
{
    static const uint32_t COLUMNS_PER_SECOND = 3;
    const int32_t wanted = text_columns(heading, text_whole(heading));
    const koma_area plate = {area.column + PANEL_SIDE_COLUMNS + 1, area.row,
                             min32(wanted, area.columns - 2 * (PANEL_SIDE_COLUMNS + 1)), 1};
    if (area_is_empty(plate))
        return;
    canvas_erase(canvas, area_inset(plate, -1, 0), STYLE_PLAIN);
    const struct canvas within = canvas_within(canvas, plate);
    text_draw(heading, text_whole(heading), &within,
              plate.column - scroll_by_itself(tick * COLUMNS_PER_SECOND, plate.columns, wanted),
              plate.row);
}

void panel_select(const struct canvas *canvas, koma_area row)
{
    canvas_put_ascii(canvas, row.column, row.row, '>', STYLE_PLAIN);
    canvas_emphasize(canvas, row, KOMA_REVERSE);
}

koma_area area_centred(koma_area within, int32_t columns, int32_t rows)
{
    columns = min32(columns, within.columns);
    rows = min32(rows, within.rows);
    return (koma_area){within.column + (within.columns - columns) / 2,
                       within.row + (within.rows - rows) / 2, columns, rows};
}

int32_t scroll_to(int32_t wanted, int32_t shown, int32_t count)
{
    return clamp32(wanted - (shown - 1) / 2, 0, max32(count - shown, 0));
}

int32_t scroll_by_itself(uint32_t tick, int32_t shown, int32_t count)
{
    const int32_t hidden = max32(count - shown, 0);
    const int32_t seconds = (int32_t)(tick / KOMA_TICKS_PER_SECOND);
    return clamp32(seconds % (hidden + 1 + 2 * REST_SECONDS) - REST_SECONDS, 0, hidden);
}

int32_t scroll_from_end(uint32_t tick, int32_t shown, int32_t count)
{
    const int32_t seconds_to_end = REST_SECONDS + max32(count - shown, 0);
    return scroll_by_itself(tick + (uint32_t)seconds_to_end * KOMA_TICKS_PER_SECOND, shown, count);
}
