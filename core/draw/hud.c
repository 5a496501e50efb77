#include "core/draw/hud.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/draw/panel.h"
#include "core/draw/wrap.h"
#include "core/message/view.h"
#include "core/state/seats.h"

enum {
    LINE_BYTES = 128,
    PROGRESS_MIN_COLUMNS = 10,
    NAME_COLUMNS = 12,
    OWN_BUTTON_MAX_COLUMNS = 16,
};

static koma_area take_bottom_row(koma_area *room)
{
    room->rows = max32(room->rows - 1, 0);
    return (koma_area){room->column, room->row + room->rows, room->columns, 1};
}

/* Text on a plate of its own, with a margin on each side. */
static void draw_plate(koma_painter *painter, const char *text, koma_style style, koma_area area)
{
    canvas_erase(&painter->canvas, area, style);
    text_set(&painter->text, text, style);
    wrap_draw(&painter->text, &painter->canvas, area, ALIGN_CENTRE);
}

void hud_debug(koma_painter *painter, const koma_debug_figures *figures, koma_area *room)
{
    const struct sim *sim = painter->sim;
    const koma_vec at = sim_actor(sim, painter->player->id)->at;
    char line[LINE_BYTES];
    snprintf(line, sizeof line,
             "tick %" PRIu32 ".%" PRIu32 " us  %" PRIu32 " bytes/s  %" PRIu32 " actors  at %" PRId32
             ",%" PRId32,
             figures->tick_ns / 1000, figures->tick_ns / 100 % 10, figures->bytes_per_second,
             sim->scene_actors.count, at.x / KOMA_UNIT, at.y / KOMA_UNIT);
    text_set(&painter->text, line, STYLE_PLAIN);
    const struct wrapped_size size = wrap_measure(&painter->text, room->columns - 2);
    koma_area area = area_take_top(room, size.rows);
    area.columns = size.columns + 2;
    draw_plate(painter, line, STYLE_REVERSED, area);
}

void hud_notice(koma_painter *painter, const char *notice, koma_area *room)
{
    text_set(&painter->text, notice, STYLE_STRONG);
    const struct wrapped_size size =
        wrap_measure(&painter->text, room->columns - 2 * PANEL_SIDE_COLUMNS);
    const koma_area strip = area_take_top(room, size.rows + 2 * PANEL_SIDE_ROWS);
    if (strip.rows <= 2 * PANEL_SIDE_ROWS)
        return;
    const koma_area panel = area_centred(strip, size.columns + 2 * PANEL_SIDE_COLUMNS, strip.rows);
    panel_draw(&painter->canvas, panel);
    wrap_draw(&painter->text, &painter->canvas, panel_inside(panel), ALIGN_LEFT);
}

static koma_style button_lit(void)
{
    return (koma_style){STYLE_ACCENT.color, 0, KOMA_BOLD | KOMA_REVERSE};
}

/* Goes on leftward from the last button, and takes another row when one is full. They leave the
 * upper half of the screen to the game. */
static void draw_own_buttons(koma_painter *painter, koma_area area, koma_area *room)
{
    const int32_t top_row = room->row + room->rows / 2;
    for (uint32_t button = map_button_count(painter->map); button-- > KOMA_OWN_BUTTON;) {
        const char *label = koma_map_button(painter->map, (koma_button)button).label;
        const int32_t columns = text_set(&painter->text, label, STYLE_PLAIN);
        area.columns = min32(min32(columns, OWN_BUTTON_MAX_COLUMNS) + 2, room->columns);
        if (area.column - area.columns - 1 < room->column) {
            if (area.row <= top_row)
                return;
            area.row = take_bottom_row(room).row;
            area.column = room->column + room->columns + 1;
        }
        area.column -= area.columns + 1;
        const bool held = input_held(&painter->player->input, (koma_button)button);
        const koma_style style = held ? button_lit() : STYLE_REVERSED;
        canvas_erase(&painter->canvas, area, style);
        text_set(&painter->text, label, style);
        text_draw_cut(&painter->text, &painter->canvas, area.column + 1, area.row,
                      area.columns - 2);
        regions_add(painter->regions, area, KOMA_REGION_OWN_BUTTON, button);
    }
}

void hud_buttons(koma_painter *painter, koma_area *room)
{
    static const struct {
        const char *label;
        koma_region_kind kind;
    } BUTTONS[] = {
        {"Menu", KOMA_REGION_MENU}, {"Dash", KOMA_REGION_DASH}, {"Act", KOMA_REGION_ACT}};
    static const int32_t TIGHT_COLUMNS = sizeof "Act Dash Menu" - 1;
    static const int32_t MARGIN_MAX_COLUMNS = 2;

    koma_area area = take_bottom_row(room);
    const int32_t margin = clamp32((area.columns - TIGHT_COLUMNS) / (2 * (int32_t)LENGTH(BUTTONS)),
                                   0, MARGIN_MAX_COLUMNS);
    area.column += area.columns + 1;
    for (size_t i = 0; i < LENGTH(BUTTONS); i++) {
        area.columns = (int32_t)strlen(BUTTONS[i].label) + 2 * margin;
        area.column -= area.columns + 1;
        koma_style style = STYLE_REVERSED;
        if (BUTTONS[i].kind == KOMA_REGION_DASH && painter->player->control.dashing)
            style = button_lit();
        draw_plate(painter, BUTTONS[i].label, style, area);
        regions_add(painter->regions, area, BUTTONS[i].kind, 0);
    }
    draw_own_buttons(painter, area, room);
}

/* Returns the column after it. */
static int32_t draw_label(koma_painter *painter, const char *label, koma_style style,
                          int32_t column, int32_t row)
{
    text_set(&painter->text, label, style);
    return text_draw(&painter->text, text_whole(&painter->text), &painter->canvas, column, row);
}

static int32_t draw_held_buttons(koma_painter *painter, int32_t column, int32_t row)
{
    static const char *const LABELS[BUTTON_COUNT] = {
        [KOMA_LEFT] = "←",     [KOMA_RIGHT] = "→",   [KOMA_UP] = "↑",           [KOMA_DOWN] = "↓",
        [KOMA_ACTION] = "act", [KOMA_DASH] = "dash", [KOMA_POINTER] = "pointer"};
    for (koma_button button = 0; (int)button < BUTTON_COUNT; button++) {
        const bool held = input_held(&painter->player->input, button);
        column =
            draw_label(painter, LABELS[button], held ? STYLE_REVERSED : STYLE_FAINT, column, row) +
            1;
    }
    for (koma_button button = KOMA_OWN_BUTTON; button < map_button_count(painter->map); button++)
        if (input_held(&painter->player->input, button))
            column = 1 + draw_label(painter, koma_map_button(painter->map, button).name,
                                    STYLE_REVERSED, column, row);
    return column;
}

static void draw_progress(koma_painter *painter, uint32_t last_tick, koma_area bar)
{
    const struct canvas *canvas = &painter->canvas;
    const int64_t tick = painter->sim->state.tick;
    const int64_t knob = last_tick ? divide_round(tick * (bar.columns - 1), last_tick) : 0;
    for (int32_t i = 0; i < bar.columns; i++) {
        koma_cell cell =
            i < knob ? canvas_symbol(canvas, "━", '=') : canvas_symbol(canvas, "─", '-');
        if (i == knob)
            cell = canvas_symbol(canvas, "●", 'O');
        cell.style = i <= knob ? STYLE_ACCENT : STYLE_FAINT;
        canvas_put(canvas, bar.column + i, bar.row, &cell);
    }
    regions_add(painter->regions, bar, KOMA_REGION_PROGRESS, 0);
}

static int count_digits(uint32_t number)
{
    return snprintf(NULL, 0, "%" PRIu32, number);
}

void hud_transport(koma_painter *painter, const koma_transport *transport, koma_area *room)
{
    const koma_area lower = take_bottom_row(room);
    const koma_area upper = take_bottom_row(room);
    const koma_area both = {upper.column, upper.row, upper.columns, 2};
    canvas_erase(&painter->canvas, both, STYLE_PLAIN);
    regions_add(painter->regions, both, KOMA_REGION_PANEL, 0);

    /* Numbers are padded, so that the bar stays put under the mouse. */
    const uint32_t tick = painter->sim->state.tick;
    const uint32_t seconds = tick / KOMA_TICKS_PER_SECOND;
    const uint32_t last_seconds = transport->last_tick / KOMA_TICKS_PER_SECOND;
    char line[LINE_BYTES];
    const int clock_columns = snprintf(
        line, sizeof line, "%-6s %-4s %*" PRIu32 ":%02" PRIu32 "/%" PRIu32 ":%02" PRIu32 " ",
        transport->paused ? "Paused" : "Play", transport->speed ? transport->speed : "",
        count_digits(last_seconds / 60), seconds / 60, seconds % 60, last_seconds / 60,
        last_seconds % 60);
    koma_area bar = upper;
    if (clock_columns + PROGRESS_MIN_COLUMNS <= upper.columns) {
        bar.column = draw_label(painter, line, STYLE_STRONG, upper.column, upper.row);
        bar.columns -= clock_columns;
    }
    if (painter->map->seat_count > 1 && NAME_COLUMNS + PROGRESS_MIN_COLUMNS < bar.columns) {
        text_set(&painter->text, player_name(painter->sim, painter->player->id).text, STYLE_ACCENT);
        text_draw_cut(&painter->text, &painter->canvas, bar.column, bar.row, NAME_COLUMNS);
        bar.column += NAME_COLUMNS + 1;
        bar.columns -= NAME_COLUMNS + 1;
    }
    draw_progress(painter, transport->last_tick, bar);

    snprintf(line, sizeof line, "tick %-*" PRIu32 "  ", count_digits(transport->last_tick), tick);
    const int32_t end = draw_label(painter, line, STYLE_PLAIN, lower.column, lower.row);
    draw_held_buttons(painter, end, lower.row);

    /* The hint can be clicked, so the held buttons give way to it. */
    koma_area hint = lower;
    hint.columns = text_set(&painter->text, transport->hint, STYLE_FAINT);
    hint.column += lower.columns - hint.columns;
    if (hint.columns == 0 || hint.column < end)
        return;
    canvas_erase(&painter->canvas, area_inset(hint, -1, 0), STYLE_PLAIN);
    draw_label(painter, transport->hint, STYLE_FAINT, hint.column, hint.row);
    regions_add(painter->regions, hint, KOMA_REGION_HINT, 0);
}
