#include "core/draw/window.h"

#include "core/draw/actors.h"
#include "core/draw/panel.h"

enum {
    WINDOW_MAX_COLUMNS = 76,
    TEXT_MIN_ROWS = 3,
    TEXT_MIN_COLUMNS = 16, /* a portrait that would leave fewer is left out */
    PORTRAIT_GAP_COLUMNS = 2,
    USUAL_ROWS = 8, /* most windows are no taller */
    FULL_HEIGHT_TICKS = WINDOW_FADE_TICKS * 3 / 4,
};

static struct window_contents lay_out(koma_painter *painter, const struct window_view *view,
                                      int32_t columns)
{
    struct window_contents contents = {.text_columns = columns, .rows = TEXT_MIN_ROWS};
    if (view->portrait != NO_SPRITE) {
        const struct cell_image *portrait =
            art_cache_still(&painter->art_cache, painter->map, view->portrait);
        if (columns - portrait->columns - PORTRAIT_GAP_COLUMNS >= TEXT_MIN_COLUMNS) {
            contents.portrait = portrait;
            contents.text_columns -= portrait->columns + PORTRAIT_GAP_COLUMNS;
            contents.rows = max32(contents.rows, cell_image_rows(portrait));
        }
    }
    contents.text = text_layout_add(&painter->layout, view->page, contents.text_columns);
    for (uint32_t i = 0; i < view->choice_count; i++) {
        struct passage *choice = &contents.choices[i];
        *choice = text_layout_add(&painter->layout, view->choices[i],
                                  contents.text_columns - CURSOR_COLUMNS);
        choice->rows = max32(choice->rows, 1);
        if (i == view->selected)
            contents.selected_row = contents.choice_rows;
        contents.choice_rows += choice->rows;
    }
    contents.rows = max32(contents.rows, contents.text.rows + contents.choice_rows);
    return contents;
}

/* How many rows the world must move up for the player to be above `panel`; or, as a negative
 * number, down for it to be below. It is 0 if the panel does not cover the player. */
static int32_t lift_to_clear(koma_area player, koma_area panel, bool on_top)
{
    if (area_is_empty(area_intersect(player, panel)))
        return 0;
    return on_top ? player.row - (panel.row + panel.rows) : player.row + player.rows - panel.row;
}

/* A terminal has no half transparency, so the window opens from its middle, dimmed. */
static koma_area opened_part(koma_area full, uint32_t fade_ticks)
{
    const int32_t grown = panel_inside(full).rows * min32((int32_t)fade_ticks, FULL_HEIGHT_TICKS);
    return area_centred(full, full.columns, grown / FULL_HEIGHT_TICKS + 2 * PANEL_SIDE_ROWS);
}

/* The window stands at the bottom or the top, whichever leaves the player in sight. If neither
 * does, the world moves out of its way, provided that there are rows enough for both. */
static void place(const koma_painter *painter, koma_area room, int32_t columns,
                  struct window_plan *plan)
{
    const koma_area view = painter->canvas.clip;
    const koma_area player = actors_player_area(painter);
    const int32_t rows = plan->contents.rows + 2 * PANEL_SIDE_ROWS;
    const bool both_fit = rows + player.rows <= room.rows;
    if (rows > room.rows)
        room = view;
    koma_area top = area_centred(room, columns, rows);
    koma_area bottom = top;
    top.row = room.row;
    bottom.row = room.row + room.rows - bottom.rows;

    /* A player near the bottom has even a short page at the top, so that the window does not change
     * sides from page to page. */
    const bool is_low =
        view.rows > 2 * USUAL_ROWS && player.row + player.rows / 2 >= view.rows - USUAL_ROWS;
    const int32_t top_cost = abs32(lift_to_clear(player, top, true));
    const int32_t bottom_cost = abs32(lift_to_clear(player, bottom, false));
    const bool on_top = top_cost == bottom_cost ? is_low : top_cost < bottom_cost;
    plan->full = on_top ? top : bottom;
    plan->panel = opened_part(plan->full, plan->view.fade_ticks);
    plan->lift_rows = both_fit ? lift_to_clear(player, plan->panel, on_top) : 0;
}

bool window_plan(koma_painter *painter, koma_area room, struct window_plan *plan)
{
    if (!window_view(painter->sim->map, &painter->player->window, &plan->view) ||
        plan->view.fade_ticks == 0)
        return false;
    const int32_t columns = min32(room.columns, WINDOW_MAX_COLUMNS);
    plan->contents = lay_out(painter, &plan->view, columns - 2 * PANEL_SIDE_COLUMNS);
    place(painter, room, columns, plan);
    return true;
}

static void draw_choices(koma_painter *painter, const struct canvas *canvas,
                         const struct window_view *view, const struct window_contents *contents,
                         koma_area area)
{
    const int32_t selected_rows = contents->choices[view->selected].rows;
    int32_t first = contents->selected_row +
                    scroll_by_itself(painter->sim->state.tick, area.rows, selected_rows);
    if (selected_rows <= area.rows)
        first = scroll_to(contents->selected_row + (selected_rows - 1) / 2, area.rows,
                          contents->choice_rows);
    const struct canvas within = canvas_within(canvas, area);
    koma_area place = {area.column, area.row - first, area.columns, 0};
    for (uint32_t i = 0; i < view->choice_count; i++) {
        const struct passage choice = contents->choices[i];
        place.row += place.rows;
        place.rows = choice.rows;
        text_layout_draw(
            &painter->layout, choice, UINT32_MAX, &within,
            (koma_area){place.column + CURSOR_COLUMNS, place.row, choice.columns, choice.rows}, 0);
        if (i == view->selected)
            panel_select(&within, (koma_area){place.column, place.row,
                                              CURSOR_COLUMNS + choice.columns + 1, choice.rows});
        regions_add(painter->regions, area_intersect(within.clip, place), KOMA_REGION_CHOICE, i);
    }
}

static void draw_contents(koma_painter *painter, const struct canvas *canvas,
                          const struct window_view *view, const struct window_contents *contents,
                          koma_area inside)
{
    koma_area text = {inside.column, inside.row, contents->text_columns, inside.rows};
    if (view->complete && view->choice_count > 0) {
        /* Where both cannot fit, the choices get up to half. */
        const int32_t rows =
            min32(contents->choice_rows, max32(inside.rows - contents->text.rows, inside.rows / 2));
        text.rows = min32(contents->text.rows, inside.rows - rows);
        draw_choices(painter, canvas, view, contents,
                     (koma_area){text.column, text.row + text.rows, text.columns, rows});
    }
    /* Text appears faster than it is read, so a page that did not fit scrolls by again. */
    const int32_t first_row =
        view->complete
            ? scroll_from_end(view->idle_ticks, text.rows, contents->text.rows)
            : text_layout_follow(&painter->layout, contents->text, view->shown, text.rows);
    text_layout_draw(&painter->layout, contents->text, view->shown, canvas, text, first_row);
    if (contents->portrait)
        cell_image_draw(contents->portrait, canvas,
                        inside.column + inside.columns - contents->portrait->columns,
                        inside.row + max32(inside.rows - cell_image_rows(contents->portrait), 0));
}

void window_draw(koma_painter *painter, const struct window_plan *plan)
{
    const struct window_view *view = &plan->view;
    const koma_area panel = plan->panel;
    const struct canvas *canvas = &painter->canvas;
    panel_draw(canvas, panel);
    regions_add(painter->regions, panel, KOMA_REGION_WORLD, 0);
    text_set(&painter->text, view->speaker, STYLE_ACCENT);
    panel_heading(canvas, panel, &painter->text, painter->sim->state.tick);
    const struct canvas within = canvas_within(canvas, panel_inside(panel));
    draw_contents(painter, &within, view, &plan->contents, panel_inside(plan->full));

    if (view->fade_ticks < WINDOW_FADE_TICKS) {
        canvas_emphasize(canvas, panel, KOMA_DIM);
    } else if (view->complete && view->choice_count == 0) {
        const koma_area prompt = {panel.column + panel.columns - 5, panel.row + panel.rows - 1, 3,
                                  1};
        koma_cell arrow = canvas_symbol(canvas, "▼", 'v');
        arrow.style = STYLE_ACCENT;
        canvas_erase(canvas, prompt, STYLE_PLAIN);
        canvas_put(canvas, prompt.column + 1, prompt.row, &arrow);
    }
}
