#include "tui/screen/screen.h"

#include <errno.h>

#include "core/base/fixed.h"
#include "tui/screen/capture.h"
#include "tui/screen/glyph.h"
#include "tui/screen/pen.h"
#include "tui/screen/shift.h"

enum {
    RUN_MAX_CELLS = 16,
    /* Bounds on what ncurses writes: for a cell with its colours, and for the unchanged cells that
     * it paints again because that is shorter than a move. */
    CELL_MAX_BYTES = 64,
    BRIDGED_MAX_CELLS = 8,
};

struct screen {
    SCREEN *curses;
    struct capture capture;
    struct terminfo terminfo;
    struct palette palette;
    struct pen pen;
    const char *entry;
    bool has_mouse;

    struct grid shown;
    bool cropped;
    bool stale; /* the terminal may show anything */

    struct buffer raw;   /* this frame's bytes, before the pen thins them */
    size_t unsent_bytes; /* at most this much is in ncurses, waiting for an update */
    int32_t marked_from; /* the last row vouched for since the last update */
};

static const mmask_t GESTURE_MASKS[] = {
    [GESTURE_PRESS] = BUTTON1_PRESSED,      [GESTURE_DRAG] = REPORT_MOUSE_POSITION,
    [GESTURE_RELEASE] = BUTTON1_RELEASED,   [GESTURE_WHEEL_UP] = BUTTON4_PRESSED,
    [GESTURE_WHEEL_DOWN] = BUTTON5_PRESSED,
};

/* Servers often lack the entries of new terminals, all of which can do what an xterm does. */
static bool start_curses(struct screen *screen, const char *name, koma_error *error)
{
    const char *const names[] = {name, "xterm-256color", "xterm", "vt100"};
    for (size_t i = 0; i < LENGTH(names) && !screen->curses; i++) {
        screen->entry = names[i];
        if (terminfo_exists(names[i]))
            screen->curses = newterm(names[i], screen->capture.writer, stdin);
    }
    if (!screen->curses)
        return error_set(error, KOMA_UNREADABLE, (struct place){0},
                         "there is no terminfo entry for this terminal, nor for xterm or vt100");
    screen->terminfo = terminfo_read();
    if (!screen->terminfo.move_to)
        return error_set(error, KOMA_BAD_ARGUMENT, (struct place){0},
                         "a terminal of TERM=%s cannot move its cursor", screen->entry);
    return true;
}

struct screen *screen_open(const char *name, koma_error *error)
{
    struct screen *screen = calloc(1, sizeof *screen);
    if (!screen || !capture_open(&screen->capture)) {
        error_set(error, KOMA_NO_MEMORY, (struct place){0}, "cannot open the screen: %s",
                  strerror(errno));
        free(screen);
        return NULL;
    }
    if (!start_curses(screen, name, error)) {
        screen_close(screen);
        return NULL;
    }
    palette_init(&screen->palette);
    noecho();
    nodelay(stdscr, TRUE);
    idcok(stdscr, FALSE);
    typeahead(-1);
    mouseinterval(0);
    screen->has_mouse = mousemask(ALL_MOUSE_EVENTS | REPORT_MOUSE_POSITION, NULL) != 0;

    /* Until it has been left once, ncurses flushes after every move of the cursor. */
    refresh();
    endwin();
    refresh();
    capture_take(&screen->capture, NULL);
    return screen;
}

void screen_close(struct screen *screen)
{
    if (!screen)
        return;
    if (screen->curses) {
        endwin();
        delscreen(screen->curses);
    }
    capture_close(&screen->capture);
    grid_free(&screen->shown);
    buffer_free(&screen->raw);
    free(screen);
}

struct screen_facts screen_facts(const struct screen *screen)
{
    return (struct screen_facts){.entry = screen->entry,
                                 .colors = screen->palette.colors,
                                 .scrolls = shift_can_scroll(&screen->terminfo),
                                 .slides = shift_can_slide(&screen->terminfo)};
}

void screen_enter(const struct screen *screen, struct buffer *out)
{
    terminfo_add(out, screen->terminfo.alternate_on);
    terminfo_add(out, screen->terminfo.cursor_off);
}

void screen_leave(const struct screen *screen, struct buffer *out)
{
    const struct terminfo *terminfo = &screen->terminfo;
    buffer_text(out, PEN_RESET);
    if (terminfo->margins)
        buffer_text(out, "\033[r"); /* terminfo cannot say "the whole screen" without its size */
    terminfo_add(out, terminfo->alternate_off ? terminfo->alternate_off : terminfo->erase_all);
    terminfo_add(out, terminfo->cursor_on);
}

/* ncurses takes liberties at the edges of its screen: it erases past them in colour, and paints the
 * bottom right cell by a trick that breaks wide characters. A spare row and column prevent that. */
bool screen_fit(struct screen *screen, koma_vec view, koma_vec terminal)
{
    const bool spare_row = terminal.y > view.y || screen->terminfo.wraps_late;
    screen->cropped = terminal.x > view.x;
    screen->stale = true;
    return grid_resize(&screen->shown, view.x, view.y) &&
           resize_term(view.y + spare_row, view.x + screen->cropped) == OK;
}

/* The cursor rests at the top left, which is how a shift and ncurses agree on where it is. */
static void update(struct screen *screen)
{
    move(0, 0);
    refresh();
    capture_take(&screen->capture, &screen->raw);
    screen->unsent_bytes = 0;
    screen->marked_from = INT32_MAX;
}

static void start_afresh(struct screen *screen, struct buffer *out)
{
    buffer_text(out, PEN_RESET);
    screen->pen = (struct pen){0};
    terminfo_add_with(out, screen->terminfo.margins, 0, screen->shown.rows - 1);
    erase();
    clearok(curscr, TRUE);
    update(screen);
    screen->stale = false;
}

/* Paints whole characters in place of whole ones. `gap` is the distance from the run before. */
static void paint_run(struct screen *screen, const struct grid *grid, struct area run, int32_t gap)
{
    const int32_t bridged = min32(gap, BRIDGED_MAX_CELLS);
    const size_t most_bytes = (size_t)(run.columns + bridged) * CELL_MAX_BYTES;
    if (screen->unsent_bytes + most_bytes > screen->capture.capacity)
        update(screen);
    screen->unsent_bytes += most_bytes;
    /* A scroll of ncurses' own would have it paint more than was reckoned with. */
    if (run.row < screen->marked_from) {
        shift_mark_shown(run.row, 1);
        screen->marked_from = run.row;
    }

    const struct cell *cells = grid_cell(grid, run.column, run.row);
    cchar_t glyphs[RUN_MAX_CELLS + 1];
    int count = 0;
    for (int32_t i = 0; i < run.columns; i++)
        if (cells[i].width > 0)
            glyphs[count++] = glyph_of(&screen->palette, &cells[i]);
    mvadd_wchnstr(run.row, run.column, glyphs, count);
    memcpy(grid_cell(&screen->shown, run.column, run.row), cells,
           (size_t)run.columns * sizeof *cells);
}

static void paint_row(struct screen *screen, const struct grid *grid, int32_t row)
{
    const struct cell *old = grid_cell(&screen->shown, 0, row);
    const struct cell *new = grid_cell(grid, 0, row);
    int32_t painted_to = -BRIDGED_MAX_CELLS;
    for (int32_t column = 0; column < grid->columns;) {
        int32_t end = column;
        while (end < grid->columns && end - column < RUN_MAX_CELLS &&
               memcmp(&old[end], &new[end], sizeof *old) != 0)
            end += new[end].width == 2 ? 2 : 1;
        if (end > column) {
            paint_run(screen, grid, (struct area){column, row, end - column, 1},
                      column - painted_to);
            column = painted_to = end;
        } else {
            column += new[column].width == 2 ? 2 : 1;
        }
    }
}

void screen_present(struct screen *screen, const struct grid *grid, struct buffer *out)
{
    struct grid *shown = &screen->shown;
    const size_t row_size = (size_t)grid->columns * sizeof *grid->cells;
    const struct shifter shifter = {&screen->terminfo, screen->cropped, shown, &screen->raw};
    buffer_clear(&screen->raw);
    if (screen->stale)
        start_afresh(screen, out);
    else if (shift_toward(&shifter, grid))
        screen->marked_from = 0;
    shown->origin = grid->origin;

    /* From the bottom, since each update reads through all the blank rows there. */
    for (int32_t row = grid->rows - 1; row >= 0; row--)
        if (memcmp(grid_cell(shown, 0, row), grid_cell(grid, 0, row), row_size) != 0)
            paint_row(screen, grid, row);
    if (screen->unsent_bytes == 0 && screen->raw.bytes.count == 0)
        return;
    update(screen);
    pen_copy(&screen->pen, screen->raw.bytes.at, screen->raw.bytes.count, out);
    out->failed |= screen->raw.failed;
}

/* Reports are decoded outside ncurses, which blocks on a split one and misreads far columns. */
struct mouse screen_mouse(const struct screen *screen, struct mouse mouse)
{
    MEVENT event = {.x = mouse.column, .y = mouse.row, .bstate = GESTURE_MASKS[mouse.gesture]};
    if (!screen->has_mouse || ungetmouse(&event) != OK || getch() != KEY_MOUSE ||
        getmouse(&event) != OK)
        return mouse;
    for (size_t gesture = 0; gesture < LENGTH(GESTURE_MASKS); gesture++)
        if (event.bstate & GESTURE_MASKS[gesture])
            return (struct mouse){(enum gesture)gesture, event.x, event.y};
    return mouse;
}
