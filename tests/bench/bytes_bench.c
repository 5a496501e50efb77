/* Bytes and CPU time for a frame of a diagonal walk, beside plain ncurses painting the same frames.
 */
#include <sys/stat.h>

#include "core/koma_draw.h"
#include "tests/bench/measure.h"
#include "tests/bench/town.h"
#include "tui/screen/glyph.h"
#include "tui/screen/screen.h"

enum {
    LEG_TICKS = 300,
    PROBE_BYTES = 4,
};

struct walk_trial {
    const char *term;
    koma_vec size;
    int32_t frame_ticks;
};

struct result {
    double bytes, compose_us, present_us; /* for each frame */
};

/* Returns the bytes that it sent. */
typedef size_t present_function(void *back_end, const koma_grid *grid);

struct ours {
    struct screen *screen;
    struct buffer bytes;
};

static size_t present_ours(void *back_end, const koma_grid *grid)
{
    struct ours *ours = back_end;
    buffer_clear(&ours->bytes);
    screen_present(ours->screen, grid, &ours->bytes);
    return ours->bytes.bytes.count + (ours->bytes.bytes.count > 0 ? PROBE_BYTES : 0);
}

struct plain {
    FILE *file;
    struct palette palette;
    off_t size;
};

static size_t present_plain(void *back_end, const koma_grid *grid)
{
    struct plain *plain = back_end;
    for (int32_t row = 0; row < grid->rows; row++) {
        for (int32_t column = 0; column < grid->columns; column++) {
            const cchar_t glyph = glyph_of(&plain->palette, grid_cell(grid, column, row));
            mvadd_wchnstr(row, column, &glyph, 1);
        }
    }
    refresh();
    struct stat status;
    require(fstat(fileno(plain->file), &status) == 0, "cannot measure the output");
    const off_t before = plain->size;
    plain->size = status.st_size;
    return (size_t)(plain->size - before);
}

static void steer(koma_world *world, int32_t leg, koma_input_kind kind)
{
    static const koma_button LEGS[4][2] = {{KOMA_RIGHT, KOMA_DOWN},
                                           {KOMA_LEFT, KOMA_DOWN},
                                           {KOMA_LEFT, KOMA_UP},
                                           {KOMA_RIGHT, KOMA_UP}};
    for (int i = 0; i < 2; i++)
        koma_world_input(world, (koma_input){.kind = kind, .button = LEGS[leg][i]});
}

/* Round a diamond, so that every diagonal counts. The first frame does not. */
static struct result walk(const koma_map *map, struct walk_trial trial, present_function *present,
                          void *back_end)
{
    koma_world *world =
        koma_world_create(map, &(koma_world_def){.view_width = trial.size.x * KOMA_CELL_WIDTH,
                                                 .view_height = trial.size.y * KOMA_CELL_HEIGHT});
    koma_painter *painter = koma_painter_create(map, (koma_display_caps){0});
    koma_grid grid = {0};
    require(world && painter && koma_grid_fit(&grid, world), "out of memory");
    koma_draw(painter, world, NULL, &grid, NULL);
    present(back_end, &grid);

    struct result result = {0};
    const double share = (double)trial.frame_ticks / (4 * LEG_TICKS);
    for (int32_t leg = 0; leg < 4; leg++) {
        steer(world, leg, KOMA_INPUT_PRESS);
        for (int32_t tick = 1; tick <= LEG_TICKS; tick++) {
            koma_world_step(world);
            if (tick % trial.frame_ticks != 0)
                continue;
            const double start = cpu_seconds();
            koma_draw(painter, world, NULL, &grid, NULL);
            const double composed = cpu_seconds();
            result.bytes += share * (double)present(back_end, &grid);
            result.present_us += share * 1e6 * (cpu_seconds() - composed);
            result.compose_us += share * 1e6 * (composed - start);
        }
        steer(world, leg, KOMA_INPUT_RELEASE);
    }
    koma_grid_free(&grid);
    koma_painter_destroy(painter);
    koma_world_destroy(world);
    return result;
}

static struct result walk_ours(const koma_map *map, struct walk_trial trial)
{
    struct ours ours = {.screen = screen_open(trial.term, NULL)};
    require(ours.screen && screen_fit(ours.screen, trial.size, trial.size), "no screen");
    const struct result result = walk(map, trial, present_ours, &ours);
    screen_close(ours.screen);
    buffer_free(&ours.bytes);
    return result;
}

static struct result walk_plain(const koma_map *map, struct walk_trial trial)
{
    struct plain plain = {.file = tmpfile()};
    SCREEN *screen = plain.file ? newterm(trial.term, plain.file, stdin) : NULL;
    require(screen, "no screen");
    palette_init(&plain.palette);
    idlok(stdscr, TRUE);
    leaveok(stdscr, TRUE);
    typeahead(-1);
    refresh();
    endwin();
    refresh();
    resize_term(trial.size.y, trial.size.x);
    const struct result result = walk(map, trial, present_plain, &plain);
    endwin();
    delscreen(screen);
    fclose(plain.file);
    return result;
}

int main(void)
{
    static const struct walk_trial TRIALS[] = {
        {"xterm-256color", {80, 24}, 2},   {"xterm-256color", {200, 50}, 2},
        {"xterm-256color", {80, 24}, 1},   {"xterm-256color", {200, 50}, 1},
        {"tmux-256color", {200, 50}, 2},   {"putty-256color", {200, 50}, 2},
        {"xterm-256color", {632, 158}, 2},
    };
    locale_use_utf8();
    koma_map *map = koma_map_load(town_write("town.map", 256, 20, ""), NULL);
    require(map, "the map does not load");

    printf("%-16s%9s %4s  %8s %8s %6s  %10s %10s %10s\n", "TERM", "size", "fps", "bytes", "ncurses",
           "fewer", "compose us", "present us", "ncurses us");
    for (size_t i = 0; i < LENGTH(TRIALS); i++) {
        const struct walk_trial trial = TRIALS[i];
        const struct result ours = walk_ours(map, trial);
        const struct result plain = walk_plain(map, trial);
        printf("%-16s%3d x %3d %4d  %8.0f %8.0f %5.1fx  %10.0f %10.0f %10.0f\n", trial.term,
               trial.size.x, trial.size.y, KOMA_TICKS_PER_SECOND / trial.frame_ticks, ours.bytes,
               plain.bytes, plain.bytes / ours.bytes, ours.compose_us, ours.present_us,
               plain.present_us);
    }
    koma_map_destroy(map);
    return EXIT_SUCCESS;
}
