#include "tui/screen/shift.h"

#include <curses.h>

#include "core/base/fixed.h"
#include "tui/screen/scroll_cost.h"

enum {
    SLIDE_BYTES = 4,
    CROP_BYTES = 12,
    DOWN_STEPS_MAX = 4, /* beyond this, a move is shorter */
};

bool shift_can_scroll(const struct terminfo *terminfo)
{
    return terminfo->margins && terminfo->scroll_up && terminfo->scroll_down;
}

bool shift_can_slide(const struct terminfo *terminfo)
{
    return terminfo->erase_right && terminfo->delete_many &&
           (terminfo->insert_many || (terminfo->insert_on && terminfo->insert_off));
}

/* Moves `count` cells toward their start, and blanks those left behind. `by` may be negative. */
static void shift_cells(koma_cell *cells, int32_t count, int32_t by)
{
    const int32_t kept = count - abs(by);
    memmove(by > 0 ? cells : cells - by, by > 0 ? cells + by : cells, (size_t)kept * sizeof *cells);
    cells_fill(by > 0 ? cells + kept : cells, (size_t)abs(by), &BLANK_CELL);
}

static void scroll_window(WINDOW *window, struct band band, int32_t by)
{
    scrollok(window, TRUE);
    wsetscrreg(window, band.top, band.bottom - 1);
    wscrl(window, by);
    scrollok(window, FALSE);
}

static void slide_window(WINDOW *window, int32_t row, int32_t columns, int32_t by)
{
    /* The window may have a spare column, into which nothing must be pushed. */
    if (by < 0) {
        wmove(window, row, columns + by);
        wclrtoeol(window);
    }
    wmove(window, row, 0);
    for (int32_t i = 0; i < by; i++)
        wdelch(window);
    for (int32_t i = 0; i > by; i--)
        winsch(window, ' ');
}

/* Sends the cursor from the start of one row to the start of another. A row of -1 is unknown. */
static void go_to_row(const struct shifter *shifter, int32_t from, int32_t to)
{
    const struct terminfo *terminfo = shifter->terminfo;
    if (from >= 0 && to >= from && to - from <= DOWN_STEPS_MAX && terminfo->next_row)
        for (; from < to; from++)
            terminfo_add(shifter->out, terminfo->next_row);
    else if (to == 0 && terminfo->home)
        terminfo_add(shifter->out, terminfo->home);
    else
        terminfo_add_with(shifter->out, terminfo->move_to, to, 0);
}

/* This and slide_rows return the row at whose start they leave the cursor. */
static int32_t scroll_band(const struct shifter *shifter, struct band band, int32_t by)
{
    const struct terminfo *terminfo = shifter->terminfo;
    const koma_grid *shown = shifter->shown;
    const int32_t rows = band.bottom - band.top;
    const bool whole = rows == shown->rows && shifter->has_margins;
    const int32_t edge = by > 0 ? band.bottom - 1 : band.top;

    if (!whole)
        terminfo_add_with(shifter->out, terminfo->margins, band.top, band.bottom - 1);
    go_to_row(shifter, whole ? 0 : -1, edge);
    for (int32_t i = 0; i < abs(by); i++)
        terminfo_add(shifter->out, by > 0 ? terminfo->scroll_up : terminfo->scroll_down);
    if (!shifter->has_margins)
        buffer_text(shifter->out, MARGINS_RESET);
    else if (!whole)
        terminfo_add_with(shifter->out, terminfo->margins, 0, shown->rows - 1);

    shift_cells(grid_cell(shown, 0, band.top), rows * shown->columns, by * shown->columns);
    scroll_window(newscr, band, by);
    scroll_window(curscr, band, by);
    return whole ? edge : -1;
}

static void add_slide_code(const struct terminfo *terminfo, int32_t by, struct buffer *out)
{
    if (by == 1 && terminfo->delete_one) {
        terminfo_add(out, terminfo->delete_one);
    } else if (by > 0 || terminfo->insert_many) {
        terminfo_add_with(out, by > 0 ? terminfo->delete_many : terminfo->insert_many, abs(by), 0);
    } else {
        terminfo_add(out, terminfo->insert_on);
        buffer_format(out, "%*s\r", (int)-by, "");
        terminfo_add(out, terminfo->insert_off);
    }
}

/* The cursor is at the row's start, before and after. */
static void slide_row(const struct shifter *shifter, int32_t row, int32_t by,
                      const struct buffer *code)
{
    const struct terminfo *terminfo = shifter->terminfo;
    const int32_t columns = shifter->shown->columns;
    struct buffer *out = shifter->out;
    if (by < 0 && shifter->cropped) {
        terminfo_add_with(out, terminfo->move_to, row, columns + by);
        terminfo_add(out, terminfo->erase_right);
        buffer_text(out, "\r");
    }
    buffer_add(out, code->bytes.at, code->bytes.count);
    out->failed |= code->failed;
    shift_cells(grid_cell(shifter->shown, 0, row), columns, by);
    slide_window(newscr, row, columns, by);
    slide_window(curscr, row, columns, by);
}

/* The background with which to erase the cells that a slide uncovers, so that they need no paint.
 * In a cropped view it would show beyond the edge. */
static koma_color edge_ground(const struct shifter *shifter, const koma_grid *next, int32_t row,
                              int32_t by)
{
    if (!shifter->terminfo->erases_in_color || shifter->cropped)
        return KOMA_COLOR_DEFAULT;
    const koma_cell *edge = grid_cell(next, by > 0 ? next->columns - by : 0, row);
    for (int32_t i = 0; i < abs(by); i++)
        if (cell_is_blank(&edge[i]) && color_is_rgb(edge[i].style.background))
            return edge[i].style.background;
    return KOMA_COLOR_DEFAULT;
}

static void note_edge_filled(const struct shifter *shifter, struct cell_run edge, koma_color ground)
{
    const koma_cell blank = cell_of(' ', (koma_style){.background = ground});
    const cchar_t glyph = glyph_of(shifter->palette, &blank);
    for (int32_t column = edge.column; column < edge.column + edge.columns; column++) {
        *grid_cell(shifter->shown, column, edge.row) = blank;
        mvwadd_wchnstr(newscr, edge.row, column, &glyph, 1);
        mvwadd_wchnstr(curscr, edge.row, column, &glyph, 1);
    }
}

static void choose_slides(const struct shifter *shifter, const koma_grid *next, int32_t by)
{
    const bool costly = by < 0 && (shifter->cropped || !shifter->terminfo->insert_many);
    const int32_t cost_bytes = SLIDE_BYTES + (costly ? CROP_BYTES : 0);
    shifter->runs->count = 0;
    for (int32_t row = 0; row < next->rows; row++) {
        if (!scroll_cost_favors_slide(shifter->shown, next, row, by, cost_bytes))
            continue;
        const struct cell_run edge = {
            by > 0 ? next->columns - by : 0, row, abs(by),
            reduce_ground(&shifter->palette->reducer, edge_ground(shifter, next, row, by))};
        shifter->out->failed |= !ARRAY_PUSH(shifter->runs, edge);
    }
    cell_runs_group(shifter->runs, true);
}

static int32_t slide_rows(const struct shifter *shifter, const koma_grid *next, int32_t by,
                          int32_t cursor_row)
{
    choose_slides(shifter, next, by);
    struct buffer code = {0};
    add_slide_code(shifter->terminfo, by, &code);
    koma_color loaded = KOMA_COLOR_DEFAULT;
    for (uint32_t i = 0; i < shifter->runs->count; i++) {
        const struct cell_run edge = shifter->runs->at[i];
        const koma_color ground = edge_ground(shifter, next, edge.row, by);
        if (edge.ground != loaded)
            glyph_add_style(shifter->palette, (koma_style){.background = edge.ground},
                            shifter->out);
        loaded = edge.ground;
        if (loaded && shifter->terminfo->move_to_row && cursor_row >= 0 &&
            (edge.row < cursor_row || edge.row > cursor_row + DOWN_STEPS_MAX))
            terminfo_add_with(shifter->out, shifter->terminfo->move_to_row, edge.row, 0);
        else
            go_to_row(shifter, cursor_row, edge.row);
        slide_row(shifter, edge.row, by, &code);
        if (ground)
            note_edge_filled(shifter, edge, ground);
        cursor_row = edge.row;
    }
    buffer_free(&code);
    if (loaded)
        glyph_add_style(shifter->palette, (koma_style){0}, shifter->out);
    return cursor_row;
}

bool shift_toward(const struct shifter *shifter, const koma_grid *next)
{
    koma_vec by = vec_sub(next->origin, shifter->shown->origin);
    if (abs(by.x) >= next->columns || abs(by.y) >= next->rows)
        return false;
    /* tmux 3.3 blanks only as many cells as an insertion moves, so one of more than half a row
     * leaves old text behind. So long a slide would save little. */
    if (!shift_can_slide(shifter->terminfo) || -by.x > next->columns / 2)
        by.x = 0;

    const uint32_t bytes_before = shifter->out->bytes.count;
    int32_t cursor_row = 0;
    if (by.y != 0 && shift_can_scroll(shifter->terminfo)) {
        const struct band band = scroll_cost_best_band(shifter->shown, next, by);
        if (band.bottom > band.top)
            cursor_row = scroll_band(shifter, band, by.y);
    }
    if (by.x != 0)
        cursor_row = slide_rows(shifter, next, by.x, cursor_row);
    go_to_row(shifter, cursor_row, 0);
    if (shifter->out->bytes.count == bytes_before)
        return false;
    /* Or ncurses would compare every row that has moved, in either picture. */
    untouchwin(newscr);
    untouchwin(curscr);
    return true;
}
