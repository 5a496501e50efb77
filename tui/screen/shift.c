#include "tui/screen/shift.h"

#include <curses.h>

#include "tui/screen/saving.h"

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
    return terminfo->down && terminfo->erase_right && terminfo->delete_many &&
           (terminfo->insert_many || (terminfo->insert_on && terminfo->insert_off));
}

/* Moves `count` cells toward their start by `by`, and blanks those left behind. */
static void shift_cells(struct cell *cells, int32_t count, int32_t by)
{
    const int32_t kept = count - abs(by);
    memmove(by > 0 ? cells : cells - by, by > 0 ? cells + by : cells, (size_t)kept * sizeof *cells);
    struct cell *vacated = by > 0 ? cells + kept : cells;
    for (int32_t i = 0; i < abs(by); i++)
        vacated[i] = BLANK_CELL;
}

static void scroll_window(WINDOW *window, struct band band, int32_t by)
{
    scrollok(window, TRUE);
    wsetscrreg(window, band.top, band.bottom - 1);
    wscrl(window, by);
    scrollok(window, FALSE);
}

static void scroll_band(const struct shifter *shifter, struct band band, int32_t by)
{
    const struct terminfo *terminfo = shifter->terminfo;
    const struct grid *shown = shifter->shown;
    const int32_t rows = band.bottom - band.top;

    if (rows < shown->rows)
        terminfo_add_with(shifter->out, terminfo->margins, band.top, band.bottom - 1);
    terminfo_add_with(shifter->out, terminfo->move, by > 0 ? band.bottom - 1 : band.top, 0);
    for (int32_t i = 0; i < abs(by); i++)
        terminfo_add(shifter->out, by > 0 ? terminfo->scroll_up : terminfo->scroll_down);
    if (rows < shown->rows)
        terminfo_add_with(shifter->out, terminfo->margins, 0, shown->rows - 1);

    shift_cells(grid_cell(shown, 0, band.top), rows * shown->columns, by * shown->columns);
    scroll_window(stdscr, band, by);
    scroll_window(curscr, band, by);
}

static void slide_window(WINDOW *window, int32_t row, int32_t by)
{
    wmove(window, row, 0);
    for (int32_t i = 0; i < abs(by); i++)
        by > 0 ? wdelch(window) : winsch(window, ' ');
}

/* The cursor is at the row's start, before and after. */
static void slide_row(const struct shifter *shifter, int32_t row, int32_t by)
{
    const struct terminfo *terminfo = shifter->terminfo;
    struct buffer *out = shifter->out;
    if (by < 0 && shifter->cropped) {
        terminfo_add_with(out, terminfo->move, row, shifter->shown->columns + by);
        terminfo_add(out, terminfo->erase_right);
        buffer_text(out, "\r");
    }

    if (by == 1 && terminfo->delete_one) {
        terminfo_add(out, terminfo->delete_one);
    } else if (by > 0 || terminfo->insert_many) {
        terminfo_add_with(out, by > 0 ? terminfo->delete_many : terminfo->insert_many, abs(by), 0);
    } else {
        terminfo_add(out, terminfo->insert_on);
        buffer_format(out, "%*s\r", (int)-by, "");
        terminfo_add(out, terminfo->insert_off);
    }

    shift_cells(grid_cell(shifter->shown, 0, row), shifter->shown->columns, by);
    slide_window(stdscr, row, by);
    slide_window(curscr, row, by);
}

static void slide_rows(const struct shifter *shifter, const struct grid *next, int32_t by)
{
    const struct terminfo *terminfo = shifter->terminfo;
    const bool dear = by < 0 && (shifter->cropped || !terminfo->insert_many);
    const int32_t cost_bytes = SLIDE_BYTES + (dear ? CROP_BYTES : 0);

    int32_t cursor_row = -DOWN_STEPS_MAX - 1;
    for (int32_t row = 0; row < next->rows; row++) {
        if (!saving_in_slide(shifter->shown, next, row, by, cost_bytes))
            continue;
        if (row - cursor_row > DOWN_STEPS_MAX) {
            terminfo_add_with(shifter->out, terminfo->move, row, 0);
            cursor_row = row;
        }
        for (; cursor_row < row; cursor_row++)
            terminfo_add(shifter->out, terminfo->down);
        slide_row(shifter, row, by);
    }
}

void shift_toward(const struct shifter *shifter, const struct grid *next)
{
    koma_vec by = {next->origin.x - shifter->shown->origin.x,
                   next->origin.y - shifter->shown->origin.y};
    if (abs(by.x) >= next->columns || abs(by.y) >= next->rows)
        return;
    if (!shift_can_slide(shifter->terminfo))
        by.x = 0;

    if (by.y != 0 && shift_can_scroll(shifter->terminfo)) {
        const struct band band = saving_band(shifter->shown, next, by);
        if (band.bottom > band.top)
            scroll_band(shifter, band, by.y);
    }
    if (by.x != 0)
        slide_rows(shifter, next, by.x);
}
