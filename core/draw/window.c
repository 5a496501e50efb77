#include "core/draw/window.h"

#include <inttypes.h>
#include <stdio.h>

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
    const int32_t count = min32((int32_t)view->choice_count, KOMA_CHOICE_MAX);
    contents.run = (struct span){
        (uint32_t)scroll_to((int32_t)view->selected, count, (int32_t)view->choice_count),
        (uint32_t)count};
    for (uint32_t i = 0; i < contents.run.count; i++) {
        struct passage *choice = &contents.choices[i];
        *choice = text_layout_add(&painter->layout,
                                  window_choice(&painter->player->window, contents.run.first + i),
                                  contents.text_columns - CURSOR_COLUMNS);
        choice->rows = max32(choice->rows, 1);
        if (contents.run.first + i == view->selected)
            contents.selected_row = contents.choice_rows;
        contents.choice_rows += choice->rows;
    }
    contents.choice_rows += painter->player->window.page.answer_max > 0;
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

/* Returns how many of them show. */
static uint32_t draw_choices(koma_painter *painter, const struct canvas *canvas,
                             const struct window_view *view, const struct window_contents *contents,
                             koma_area area)
{
    const int32_t selected_rows = contents->choices[view->selected - contents->run.first].rows;
    int32_t first = contents->selected_row +
                    scroll_by_itself(painter->sim->state.tick, area.rows, selected_rows);
    if (selected_rows <= area.rows)
        first = scroll_to(contents->selected_row + (selected_rows - 1) / 2, area.rows,
                          contents->choice_rows);
    const struct canvas within = canvas_within(canvas, area);
    koma_area place = {area.column, area.row - first, area.columns, 0};
    uint32_t shown = 0;
    for (uint32_t i = contents->run.first; i < contents->run.first + contents->run.count; i++) {
        const struct passage choice = contents->choices[i - contents->run.first];
        place.row += place.rows;
        place.rows = choice.rows;
        text_layout_draw(
            &painter->layout, choice, UINT32_MAX, &within,
            (koma_area){place.column + CURSOR_COLUMNS, place.row, choice.columns, choice.rows}, 0);
        if (i == view->selected)
            panel_select(&within, (koma_area){place.column, place.row,
                                              CURSOR_COLUMNS + choice.columns + 1, choice.rows});
        regions_add(painter->regions, area_intersect(within.clip, place), KOMA_REGION_CHOICE, i);
        shown += !area_is_empty(area_intersect(within.clip, place));
    }
    return shown;
}

/* One row, which slides so that the cursor stays in sight. */
static void draw_answer(koma_painter *painter, const struct canvas *canvas, koma_area row)
{
    const struct window *window = &painter->player->window;
    const bool is_empty = window->page.answer_length == 0;
    const struct letters letters =
        is_empty ? window_letters(window, window->page.suggestion) : window_answer(window);
    text_clear(&painter->text);
    for (uint32_t i = 0; i < letters.count; i++)
        text_add_code(&painter->text, letters.at[i].code, is_empty ? STYLE_FAINT : STYLE_STRONG);
    canvas_put_ascii(canvas, row.column, row.row, '>', STYLE_ACCENT);
    row.column += CURSOR_COLUMNS;
    row.columns -= CURSOR_COLUMNS;
    const struct canvas field = canvas_within(canvas, row);
    const int32_t typed = is_empty ? 0 : text_columns(&painter->text, text_whole(&painter->text));
    const int32_t cursor = row.column + min32(typed, row.columns - 1);
    text_draw(&painter->text, text_whole(&painter->text), &field,
              is_empty ? cursor + 1 : cursor - typed, row.row);
    canvas_put_ascii(&field, cursor, row.row, '_', STYLE_ACCENT);
}

/* Returns how many choices show. */
static uint32_t draw_contents(koma_painter *painter, const struct canvas *canvas,
                              const struct window_view *view,
                              const struct window_contents *contents, koma_area inside)
{
    koma_area text = {inside.column, inside.row, contents->text_columns, inside.rows};
    uint32_t shown = 0;
    if (view->complete && contents->choice_rows > 0) {
        /* Where both cannot fit, the choices get up to half. */
        const int32_t rows =
            min32(contents->choice_rows, max32(inside.rows - contents->text.rows, inside.rows / 2));
        text.rows = min32(contents->text.rows, inside.rows - rows);
        const koma_area area = {text.column, text.row + text.rows, text.columns, rows};
        if (view->choice_count > 0)
            shown = draw_choices(painter, canvas, view, contents, area);
        else
            draw_answer(painter, canvas, area);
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
    return shown;
}

/* Sets a tag into the right end of what is left of the bottom border, if it fits. Returns its area.
 */
static koma_area draw_tag(koma_painter *painter, koma_area *border, const char *text,
                          koma_style style)
{
    const int32_t columns = text_set(&painter->text, text, style) + 2;
    if (columns > border->columns)
        return (koma_area){0};
    border->columns -= columns;
    const koma_area tag = {border->column + border->columns, border->row, columns, 1};
    canvas_erase(&painter->canvas, tag, STYLE_PLAIN);
    text_draw(&painter->text, text_whole(&painter->text), &painter->canvas, tag.column + 1,
              tag.row);
    return tag;
}

static koma_area draw_arrow(koma_painter *painter, koma_area *border, bool down)
{
    const char *arrow = down ? "▼" : "▲";
    if (painter->caps.ascii || painter->caps.wide_ambiguous)
        arrow = down ? "v" : "^";
    return draw_tag(painter, border, arrow, STYLE_ACCENT);
}

/* What a complete page waits for. `shown` choices are in sight. */
static void draw_prompts(koma_painter *painter, const struct window_view *view, koma_area panel,
                         uint32_t shown)
{
    const struct window *window = &painter->player->window;
    const uint32_t cancel = window_cancel(painter->map, window);
    koma_area border = {panel.column + 1, panel.row + panel.rows - 1, panel.columns - 3, 1};
    if (window->page.answer_max > 0)
        draw_tag(painter, &border, "Enter", STYLE_ACCENT);
    else if (view->choice_count == 0)
        draw_arrow(painter, &border, true);
    if (shown < view->choice_count) {
        regions_add(painter->regions, draw_arrow(painter, &border, true), KOMA_REGION_SCROLL_DOWN,
                    shown);
        regions_add(painter->regions, draw_arrow(painter, &border, false), KOMA_REGION_SCROLL_UP,
                    shown);
    }
    if (cancel != NONE)
        regions_add(painter->regions, draw_tag(painter, &border, "Esc", STYLE_ACCENT),
                    KOMA_REGION_CHOICE, cancel);
    if (shown < view->choice_count) {
        char place[sizeof "4294967295/4294967295"];
        snprintf(place, sizeof place, "%" PRIu32 "/%" PRIu32, view->selected + 1,
                 view->choice_count);
        draw_tag(painter, &border, place, STYLE_FAINT);
    }
}

void window_draw(koma_painter *painter, const struct window_plan *plan)
{
    const struct window_view *view = &plan->view;
    const koma_area panel = plan->panel;
    const struct canvas *canvas = &painter->canvas;
    panel_draw(canvas, panel);
    regions_add(painter->regions, panel, KOMA_REGION_WORLD, 0);
    text_set(&painter->text, view->speaker, STYLE_ACCENT);
    for (uint32_t i = 0; i < view->plate.count; i++)
        text_add_code(&painter->text, view->plate.at[i].code, STYLE_ACCENT);
    panel_heading(canvas, panel, &painter->text, painter->sim->state.tick);
    const struct canvas within = canvas_within(canvas, panel_inside(panel));
    const uint32_t shown =
        draw_contents(painter, &within, view, &plan->contents, panel_inside(plan->full));
    if (view->fade_ticks < WINDOW_FADE_TICKS)
        canvas_emphasize(canvas, panel, KOMA_DIM);
    else if (view->complete)
        draw_prompts(painter, view, panel, shown);
}
