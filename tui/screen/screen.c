#include "tui/screen/screen.h"

#include <errno.h>

#include "core/base/fixed.h"
#include "tui/screen/capture.h"
#include "tui/screen/disputed.h"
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

    koma_grid shown;
    bool cropped, has_margins; /* as in a shifter */
    bool last_cell_scrolls;    /* writing the bottom right cell would scroll the terminal */
    bool stale;                /* the terminal may show anything */

    struct buffer raw;     /* this frame's bytes, before the pen drops needless codes */
    size_t unsent_bytes;   /* at most this much is in ncurses, waiting for an update */
    int32_t unhashed_from; /* the last row whose hash was forgotten since the last update */

    bool has_disputed;        /* a disputed cell has been painted since the screen was cleared */
    ARRAY(koma_area) painted; /* then, the parts of rows that ncurses may write in this frame */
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
    locale_use_utf8();
    if (!start_curses(screen, name, error)) {
        screen_close(screen);
        return NULL;
    }
    palette_init(&screen->palette);
    noecho();
    idcok(stdscr, FALSE);
    typeahead(-1);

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
    koma_grid_free(&screen->shown);
    buffer_free(&screen->raw);
    ARRAY_FREE(&screen->painted);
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

static void reset_style_and_margins(const struct screen *screen, struct buffer *out)
{
    buffer_text(out, PEN_RESET);
    if (screen->terminfo.margins)
        buffer_text(out, MARGINS_RESET);
}

void screen_leave(const struct screen *screen, struct buffer *out)
{
    const struct terminfo *terminfo = &screen->terminfo;
    reset_style_and_margins(screen, out);
    terminfo_add(out, terminfo->alternate_off);
    terminfo_add(out, terminfo->cursor_on);
}

void screen_leave_picture(const struct screen *screen, struct buffer *out)
{
    reset_style_and_margins(screen, out);
    terminfo_add_with(out, screen->terminfo.move_to, screen->shown.rows - 1, 0);
    terminfo_add(out, screen->terminfo.cursor_on);
}

/* ncurses takes liberties at the edges of its screen: it erases past them in colour, and paints the
 * bottom right cell by a trick that breaks wide characters. A spare row and column prevent that. */
bool screen_fit(struct screen *screen, koma_vec view, koma_vec terminal)
{
    const bool spare_row = terminal.y > view.y || screen->terminfo.wraps_late;
    screen->cropped = terminal.x > view.x;
    screen->has_margins = true;
    screen->last_cell_scrolls = !spare_row;
    screen->stale = true;
    return koma_grid_resize(&screen->shown, view.x, view.y) &&
           resize_term(view.y + spare_row, view.x + screen->cropped) == OK;
}

bool screen_fit_any(struct screen *screen, koma_vec view)
{
    /* ncurses gets no spare column, since the terminal may have none. */
    const bool fitted = screen_fit(screen, view, view);
    screen->cropped = true;
    screen->has_margins = false;
    return fitted;
}

/* The cursor rests at the top left, which is how a shift and ncurses agree on where it is. */
static void update(struct screen *screen)
{
    move(0, 0);
    refresh();
    capture_take(&screen->capture, &screen->raw);
    screen->unsent_bytes = 0;
    screen->unhashed_from = INT32_MAX;
}

static void start_afresh(struct screen *screen, struct buffer *out)
{
    buffer_text(out, PEN_RESET);
    screen->pen = (struct pen){0};
    if (screen->has_margins)
        terminfo_add_with(out, screen->terminfo.margins, 0, screen->shown.rows - 1);
    grid_clear(&screen->shown);
    erase();
    clearok(curscr, TRUE);
    update(screen);
    screen->stale = screen->has_disputed = false;
}

/* ncurses may also paint a few unchanged cells after those that changed. */
static void note_painted(struct screen *screen, koma_area run)
{
    run.columns = min32(run.columns + BRIDGED_MAX_CELLS, screen->shown.columns - run.column);
    if (screen->painted.count > 0) {
        koma_area *last = &screen->painted.at[screen->painted.count - 1];
        if (area_holds(*last, run.column, run.row)) {
            last->columns = max32(last->columns, run.column + run.columns - last->column);
            return;
        }
    }
    screen->raw.failed |= !ARRAY_PUSH(&screen->painted, run);
}

/* When ncurses erases the start of a row, it paints on from the first cell that is not blank,
 * whether that changed or not. */
static void note_erased_start(struct screen *screen, const koma_cell *old, const koma_cell *new,
                              int32_t row)
{
    int32_t blanks = 0;
    while (blanks < screen->shown.columns && cell_is_blank(&new[blanks]) &&
           memcmp(&new[blanks], new, sizeof *new) == 0)
        blanks++;
    if (memcmp(old, new, (size_t)blanks * sizeof *new) != 0)
        note_painted(screen, (koma_area){blanks, row, 1, 1});
}

/* Returns how many it made: one for each character, and one for each column of a disputed cell. */
static int make_glyphs(struct screen *screen, const koma_cell *cells, int32_t columns,
                       cchar_t *glyphs)
{
    int count = 0;
    for (int32_t i = 0; i < columns; i += cells[i].width == 2 ? 2 : 1) {
        if (cell_is_ascii(&cells[i]) || !disputed_cell(&cells[i])) {
            glyphs[count++] = glyph_of(&screen->palette, &cells[i]);
            continue;
        }
        screen->has_disputed = true;
        const koma_cell placeholder = disputed_placeholder(cells[i].style);
        for (int32_t column = 0; column < cells[i].width; column++)
            glyphs[count++] = glyph_of(&screen->palette, &placeholder);
    }
    return count;
}

/* ncurses scrolls rows whose hashes match those of others, which could overfill the pipe. This
 * makes it forget a row's hash, and then tells it again what the terminal shows there. */
static void forget_hash(int32_t row)
{
    wredrawln(stdscr, row, 1);
    copywin(stdscr, curscr, row, 0, row, 0, row, getmaxx(stdscr) - 1, FALSE);
}

/* Paints whole characters in place of whole ones. `gap` is the distance from the run before. */
static void paint_run(struct screen *screen, const koma_grid *grid, koma_area run, int32_t gap)
{
    const int32_t bridged = min32(gap, BRIDGED_MAX_CELLS);
    const size_t most_bytes = (size_t)(run.columns + bridged) * CELL_MAX_BYTES;
    if (screen->unsent_bytes + most_bytes > screen->capture.capacity)
        update(screen);
    screen->unsent_bytes += most_bytes;
    if (run.row < screen->unhashed_from) {
        forget_hash(run.row);
        screen->unhashed_from = run.row;
    }

    const koma_cell *cells = grid_cell(grid, run.column, run.row);
    cchar_t glyphs[RUN_MAX_CELLS + 1];
    const int count = make_glyphs(screen, cells, run.columns, glyphs);
    mvadd_wchnstr(run.row, run.column, glyphs, count);
    if (screen->has_disputed)
        note_painted(screen, run);
    memcpy(grid_cell(&screen->shown, run.column, run.row), cells,
           (size_t)run.columns * sizeof *cells);
}

static void paint_row(struct screen *screen, const koma_grid *grid, int32_t row)
{
    const koma_cell *old = grid_cell(&screen->shown, 0, row);
    const koma_cell *new = grid_cell(grid, 0, row);
    if (screen->has_disputed)
        note_erased_start(screen, old, new, row);
    int32_t painted_to = -BRIDGED_MAX_CELLS;
    for (int32_t column = 0; column < grid->columns;) {
        int32_t end = column;
        while (end < grid->columns && end - column < RUN_MAX_CELLS &&
               memcmp(&old[end], &new[end], sizeof *old) != 0)
            end += new[end].width == 2 ? 2 : 1;
        if (end > column) {
            paint_run(screen, grid, (koma_area){column, row, end - column, 1}, column - painted_to);
            column = painted_to = end;
        } else {
            column += new[column].width == 2 ? 2 : 1;
        }
    }
}

/* A disputed cell is shortened near the right edge. When rows slide left by `by`, those that may
 * have been must be written again. */
static void note_right_edge(struct screen *screen, int32_t by)
{
    const koma_grid *shown = &screen->shown;
    const int32_t columns = min32(SPILL_MAX_COLUMNS + by, shown->columns);
    for (int32_t row = 0; row < shown->rows; row++)
        note_painted(screen, (koma_area){shown->columns - columns, row, columns, 1});
}

static bool is_multiplexer(const char *entry)
{
    return strncmp(entry, "tmux", strlen("tmux")) == 0 ||
           strncmp(entry, "screen", strlen("screen")) == 0;
}

static void overwrite_disputed(struct screen *screen)
{
    const struct overwriter writer = {.terminfo = &screen->terminfo,
                                      .palette = &screen->palette,
                                      .multiplexed = is_multiplexer(screen->entry),
                                      .last_cell_scrolls = screen->last_cell_scrolls,
                                      .out = &screen->raw};
    bool wrote = false;
    for (uint32_t i = 0; i < screen->painted.count; i++)
        wrote |= disputed_overwrite(&writer, &screen->shown, screen->painted.at[i]);
    screen->painted.count = 0;
    if (wrote) {
        glyph_add_style(&screen->palette, (koma_style){0}, &screen->raw);
        terminfo_add_with(&screen->raw, screen->terminfo.move_to, 0, 0);
    }
}

void screen_present(struct screen *screen, const koma_grid *grid, struct buffer *out)
{
    koma_grid *shown = &screen->shown;
    const size_t row_size = (size_t)grid->columns * sizeof *grid->cells;
    const struct shifter shifter = {&screen->terminfo, screen->cropped, screen->has_margins, shown,
                                    &screen->raw};
    buffer_clear(&screen->raw);
    if (screen->stale || grid->wide_ambiguous != shown->wide_ambiguous) {
        start_afresh(screen, out);
    } else if (shift_toward(&shifter, grid) && screen->has_disputed &&
               grid->origin.x > shown->origin.x) {
        note_right_edge(screen, grid->origin.x - shown->origin.x);
    }
    shown->wide_ambiguous = grid->wide_ambiguous;
    shown->origin = grid->origin;

    /* From the bottom, since each update reads through all the blank rows there. */
    for (int32_t row = grid->rows - 1; row >= 0; row--)
        if (memcmp(grid_cell(shown, 0, row), grid_cell(grid, 0, row), row_size) != 0)
            paint_row(screen, grid, row);
    if (screen->unsent_bytes == 0 && screen->raw.bytes.count == 0)
        return;
    update(screen);
    if (screen->painted.count > 0)
        overwrite_disputed(screen);
    pen_copy(&screen->pen, screen->raw.bytes.at, screen->raw.bytes.count, out);
    out->failed |= screen->raw.failed;
}
