#include "tui/screen/screen.h"

#include <assert.h>
#include <errno.h>

#include "core/base/fixed.h"
#include "tui/screen/capture.h"
#include "tui/screen/disputed.h"
#include "tui/screen/entry.h"
#include "tui/screen/glyph.h"
#include "tui/screen/shift.h"

enum {
    RUN_MAX_CELLS = 16,
    /* Bounds on what ncurses writes: for a cell with its colours, and for the unchanged cells that
     * it paints again because that is shorter than a move. */
    CELL_MAX_BYTES = 64,
    RGB_CELL_MAX_BYTES = 104,
    BRIDGED_MAX_CELLS = 8,
    UPDATE_MAX_BYTES = 32, /* besides its cells */
    /* Each background gets an update of its own, up to this many. The rest share the last. */
    GROUND_UPDATES_MAX = 96,
};

struct screen {
    struct entry entry;
    struct capture capture;
    struct palette palette;
    struct pen pen;

    koma_grid shown;
    bool cropped, has_margins; /* as in a shifter */
    bool last_cell_scrolls;    /* writing the bottom right cell would scroll the terminal */
    bool stale;                /* the terminal may show anything */

    bool has_rgb; /* an RGB colour has been painted since the screen was cleared */
    /* The rows from `renew_from` down may have the colours of another depth. The next frame paints
     * them again as far as `renew_to`. */
    int32_t renew_from, renew_to;

    struct ration ration;
    int64_t ration_bytes;
    struct portion portion;

    cell_runs runs;        /* scratch space */
    struct buffer raw;     /* this frame's bytes, before the pen drops needless codes */
    size_t unsent_bytes;   /* at most this much is in ncurses or in the pipe */
    int32_t unhashed_from; /* the last row whose hash was forgotten since the last update */

    bool has_disputed;        /* a disputed cell has been painted since the screen was cleared */
    ARRAY(koma_area) painted; /* then, the parts of rows that ncurses may write in this frame */
};

struct screen *screen_open(const char *name, enum color_depth depth, koma_error *error)
{
    struct screen *screen = calloc(1, sizeof *screen);
    if (!screen || !capture_open(&screen->capture)) {
        error_set(error, KOMA_NO_MEMORY, (struct place){0}, "cannot open the screen: %s",
                  strerror(errno));
        free(screen);
        return NULL;
    }
    locale_use_utf8();
    if (!entry_open(&screen->entry, name, depth, screen->capture.writer, error)) {
        screen_close(screen);
        return NULL;
    }
    palette_init(&screen->palette, screen->entry.is_copied ? DEPTH_TRUE : screen->entry.depth);
    screen_set_colors(screen, screen->entry.depth, THEME_UNKNOWN);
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
    entry_close(&screen->entry);
    palette_free(&screen->palette);
    ARRAY_FREE(&screen->runs);
    ARRAY_FREE(&screen->ration.row_bytes);
    capture_close(&screen->capture);
    koma_grid_free(&screen->shown);
    buffer_free(&screen->raw);
    ARRAY_FREE(&screen->painted);
    free(screen);
}

struct screen_facts screen_facts(const struct screen *screen)
{
    return (struct screen_facts){.entry = screen->entry.name,
                                 .depth = depth_min(screen->entry.depth, screen->palette.depth),
                                 .depth_max = screen->palette.depth,
                                 .takes_questions = screen->palette.depth > DEPTH_NONE &&
                                                    screen->entry.own_depth >= DEPTH_256,
                                 .scrolls = shift_can_scroll(&screen->entry.terminfo),
                                 .slides = shift_can_slide(&screen->entry.terminfo)};
}

void screen_enter(const struct screen *screen, struct buffer *out)
{
    terminfo_add(out, screen->entry.terminfo.alternate_on);
    terminfo_add(out, screen->entry.terminfo.cursor_off);
}

static void reset_style_and_margins(const struct screen *screen, struct buffer *out)
{
    buffer_text(out, PEN_RESET);
    if (screen->entry.terminfo.margins)
        buffer_text(out, MARGINS_RESET);
}

void screen_leave(const struct screen *screen, struct buffer *out)
{
    const struct terminfo *terminfo = &screen->entry.terminfo;
    reset_style_and_margins(screen, out);
    terminfo_add(out, terminfo->alternate_off);
    terminfo_add(out, terminfo->cursor_on);
}

void screen_leave_picture(const struct screen *screen, struct buffer *out)
{
    reset_style_and_margins(screen, out);
    terminfo_add_with(out, screen->entry.terminfo.move_to, screen->shown.rows - 1, 0);
    terminfo_add(out, screen->entry.terminfo.cursor_on);
}

/* ncurses takes liberties at the edges of its screen: it erases past them in colour, and paints the
 * bottom right cell by a trick that breaks wide characters. A spare row and column prevent that. */
bool screen_fit(struct screen *screen, koma_vec view, koma_vec terminal)
{
    const bool spare_row = terminal.y > view.y || screen->entry.terminfo.wraps_late;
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

void screen_set_colors(struct screen *screen, enum color_depth depth, enum theme theme)
{
    struct reducer *reducer = &screen->palette.reducer;
    depth = depth_min(depth, screen->palette.depth);
    if (depth == reducer->depth && theme == reducer->theme)
        return;
    reducer_set(reducer, depth, theme);
    if (screen->has_rgb)
        screen->renew_from = screen->renew_to = 0;
}

bool screen_renew(struct screen *screen, int32_t rows)
{
    screen->renew_to = screen->renew_from + min32(rows, screen->shown.rows - screen->renew_from);
    return screen->renew_from < screen->shown.rows;
}

void screen_ration(struct screen *screen, int64_t bytes)
{
    screen->ration_bytes = bytes;
}

struct portion screen_portion(const struct screen *screen)
{
    return screen->portion;
}

bool screen_is_whole(const struct screen *screen)
{
    return !screen->stale && screen->portion.left == 0 && screen->renew_from >= screen->shown.rows;
}

/* The cursor rests at the top left, which is how a shift and ncurses agree on where it is. */
static void update(struct screen *screen)
{
    wmove(newscr, 0, 0);
    doupdate();
    capture_take(&screen->capture, &screen->raw);
    screen->unsent_bytes = 0;
    screen->unhashed_from = INT32_MAX;
}

/* For an update that another will follow. Its bytes wait in the pipe, to save a system call. */
static void update_in_place(struct screen *screen)
{
    leaveok(newscr, TRUE);
    doupdate();
    leaveok(newscr, FALSE);
    screen->unsent_bytes += UPDATE_MAX_BYTES;
    screen->unhashed_from = INT32_MAX;
}

static void start_afresh(struct screen *screen, struct buffer *out)
{
    buffer_text(out, PEN_RESET);
    screen->pen = (struct pen){0};
    if (screen->has_margins)
        terminfo_add_with(out, screen->entry.terminfo.margins, 0, screen->shown.rows - 1);
    grid_clear(&screen->shown);
    werase(newscr);
    clearok(curscr, TRUE);
    update(screen);
    screen->stale = screen->has_disputed = screen->has_rgb = false;
    screen->renew_from = screen->renew_to = screen->shown.rows;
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
    wredrawln(newscr, row, 1);
    copywin(newscr, curscr, row, 0, row, 0, row, getmaxx(newscr) - 1, FALSE);
}

/* Paints whole characters in place of whole ones. `gap` is the distance from the run before. */
static void paint_run(struct screen *screen, const koma_grid *grid, koma_area run, int32_t gap)
{
    const int32_t bridged = min32(gap, BRIDGED_MAX_CELLS);
    const size_t most_bytes =
        (size_t)(run.columns + bridged) * (screen->has_rgb ? RGB_CELL_MAX_BYTES : CELL_MAX_BYTES);
    if (screen->unsent_bytes + most_bytes > screen->capture.capacity)
        update(screen);
    screen->unsent_bytes += most_bytes;
    if (!screen->entry.is_copied && run.row < screen->unhashed_from) {
        forget_hash(run.row);
        screen->unhashed_from = run.row;
    }

    const koma_cell *cells = grid_cell(grid, run.column, run.row);
    cchar_t glyphs[RUN_MAX_CELLS + 1];
    const int count = make_glyphs(screen, cells, run.columns, glyphs);
    mvwadd_wchnstr(newscr, run.row, run.column, glyphs, count);
    if (screen->has_disputed)
        note_painted(screen, run);
    memcpy(grid_cell(&screen->shown, run.column, run.row), cells,
           (size_t)run.columns * sizeof *cells);
}

/* The background under which a cell is painted along with others. */
static koma_color ground_of(struct screen *screen, const koma_cell *cell)
{
    screen->has_rgb |= style_has_rgb(cell->style);
    return color_is_rgb(cell->style.background)
               ? reduce_ground(&screen->palette.reducer, cell->style.background)
               : KOMA_COLOR_DEFAULT;
}

static void find_runs(struct screen *screen, const koma_grid *grid, int32_t row, bool whole)
{
    const koma_cell *old = grid_cell(&screen->shown, 0, row);
    const koma_cell *new = grid_cell(grid, 0, row);
    struct cell_run *run = NULL;
    for (int32_t column = 0, width = 0; column < grid->columns; column += width) {
        width = new[column].width == 2 ? 2 : 1;
        if (!whole && memcmp(&old[column], &new[column], sizeof *old) == 0) {
            run = NULL;
            continue;
        }
        const koma_color ground = ground_of(screen, &new[column]);
        if (!run || run->ground != ground || run->columns >= RUN_MAX_CELLS) {
            screen->raw.failed |=
                !ARRAY_PUSH(&screen->runs, (struct cell_run){column, row, 0, ground});
            if (screen->raw.failed)
                return;
            run = &screen->runs.at[screen->runs.count - 1];
        }
        run->columns += width;
    }
    /* Cells that differ here may be alike once they are reduced, so ncurses may erase any. */
    if (screen->has_disputed && screen->has_rgb)
        note_painted(screen, (koma_area){0, row, grid->columns, 1});
    else if (screen->has_disputed)
        note_erased_start(screen, old, new, row);
}

static void paint_runs(struct screen *screen, const koma_grid *grid)
{
    if (screen->has_rgb)
        cell_runs_group(&screen->runs, false);
    uint32_t updates = 0;
    bool recycled = false;
    for (uint32_t i = 0; i < screen->runs.count; i++) {
        const struct cell_run run = screen->runs.at[i];
        const struct cell_run last = screen->runs.at[i > 0 ? i - 1 : 0];
        if (run.ground != last.ground && updates++ < GROUND_UPDATES_MAX)
            update_in_place(screen);
        if (!recycled && !palette_has_room(&screen->palette, run.columns)) {
            update_in_place(screen);
            pair_pool_recycle(&screen->palette.pairs);
            recycled = true;
        }
        const int32_t gap = run.column - last.column - last.columns;
        paint_run(screen, grid, (koma_area){run.column, run.row, run.columns, 1},
                  run.row == last.row && gap >= 0 ? gap : BRIDGED_MAX_CELLS);
    }
    /* A vast screen may hold more colours than there are pairs. */
    if (recycled && !palette_has_room(&screen->palette, 0) && screen->palette.depth == DEPTH_TRUE) {
        screen->palette.depth = DEPTH_256;
        screen_set_colors(screen, DEPTH_256, screen->palette.reducer.theme);
        screen->stale = true;
    }
}

static void paint(struct screen *screen, const koma_grid *grid)
{
    const size_t row_size = (size_t)grid->columns * sizeof *grid->cells;
    screen->runs.count = 0;
    /* From the bottom, since each update reads through all the blank rows there. */
    for (int32_t row = grid->rows - 1; row >= 0; row--) {
        const bool renewed = row >= screen->renew_from && row < screen->renew_to;
        if (renewed ||
            memcmp(grid_cell(&screen->shown, 0, row), grid_cell(grid, 0, row), row_size) != 0)
            find_runs(screen, grid, row, renewed);
    }
    screen->portion = (struct portion){0};
    if (screen->has_rgb && screen->ration_bytes > 0)
        screen->portion = ration_runs(&screen->ration, &screen->runs, grid,
                                      screen->palette.reducer.depth, screen->ration_bytes);
    if (screen->portion.left > 0)
        screen->renew_to = screen->renew_from;
    screen->renew_from = screen->renew_to;
    paint_runs(screen, grid);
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
    const struct overwriter writer = {.terminfo = &screen->entry.terminfo,
                                      .palette = &screen->palette,
                                      .multiplexed = is_multiplexer(screen->entry.name),
                                      .last_cell_scrolls = screen->last_cell_scrolls,
                                      .out = &screen->raw};
    bool wrote = false;
    for (uint32_t i = 0; i < screen->painted.count; i++)
        wrote |= disputed_overwrite(&writer, &screen->shown, screen->painted.at[i]);
    screen->painted.count = 0;
    if (wrote) {
        glyph_add_style(&screen->palette, (koma_style){0}, &screen->raw);
        terminfo_add_with(&screen->raw, screen->entry.terminfo.move_to, 0, 0);
    }
}

void screen_present(struct screen *screen, const koma_grid *grid, struct buffer *out)
{
    koma_grid *shown = &screen->shown;
    const struct shifter shifter = {
        &screen->entry.terminfo, screen->cropped, screen->has_margins, shown,
        &screen->palette,        &screen->runs,   &screen->raw};
    buffer_clear(&screen->raw);
    if (screen->stale || grid->wide_ambiguous != shown->wide_ambiguous) {
        start_afresh(screen, out);
    } else if (shift_toward(&shifter, grid) && screen->has_disputed &&
               grid->origin.x > shown->origin.x) {
        note_right_edge(screen, grid->origin.x - shown->origin.x);
    }
    /* Rows that are yet to be renewed may have moved up. */
    if (screen->renew_from < shown->rows && grid->origin.y > shown->origin.y)
        screen->renew_from = max32(screen->renew_from - (grid->origin.y - shown->origin.y), 0);
    shown->wide_ambiguous = grid->wide_ambiguous;
    shown->origin = grid->origin;

    paint(screen, grid);
    if (screen->unsent_bytes == 0 && screen->raw.bytes.count == 0)
        return;
    update(screen);
    if (screen->painted.count > 0)
        overwrite_disputed(screen);
    pen_copy(&screen->pen, screen->raw.bytes.at, screen->raw.bytes.count, out);
    out->failed |= screen->raw.failed;
}

bool screen_note_state(const struct screen *screen, struct screen_state *state)
{
    assert(screen_is_whole(screen));
    const koma_grid *shown = &screen->shown;
    if (!grid_match_size(&state->shown, shown))
        return false;
    memcpy(state->shown.cells, shown->cells, grid_bytes(shown));
    state->shown.origin = shown->origin;
    state->shown.wide_ambiguous = shown->wide_ambiguous;
    state->pen = screen->pen;
    return true;
}

/* ncurses cannot be told what the terminal shows, so it paints that, and its bytes are dropped. */
void screen_go_back(struct screen *screen, const struct screen_state *state)
{
    if (screen->stale)
        return;
    const int64_t ration_bytes = screen->ration_bytes;
    struct buffer dropped = {0};
    screen->ration_bytes = 0;
    screen_present(screen, &state->shown, &dropped);
    screen->ration_bytes = ration_bytes;
    screen->pen = state->pen;
    screen->stale |= dropped.failed;
    buffer_free(&dropped);
}
