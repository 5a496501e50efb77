/*
 * Bytes and CPU time for a frame of a walk: beside plain ncurses painting the same frames, and at
 * each depth of colour. Given a map, it takes the village's walk there in place of the village.
 */
#include <sys/stat.h>

#include "core/koma_draw.h"
#include "tests/bench/measure.h"
#include "tests/bench/town.h"
#include "tui/screen/glyph.h"
#include "tui/screen/screen.h"

enum {
    PROBE_BYTES = 4,
};

/* A list of them ends with a zeroed one. */
struct leg {
    koma_button buttons[2];
    int32_t ticks;
};

/* So that every diagonal counts. */
static const struct leg DIAMOND[] = {{{KOMA_RIGHT, KOMA_DOWN}, 300},
                                     {{KOMA_LEFT, KOMA_DOWN}, 300},
                                     {{KOMA_LEFT, KOMA_UP}, 300},
                                     {{KOMA_RIGHT, KOMA_UP}, 300},
                                     {{0}}};

/* Along the village's two roads, out and back. */
static const struct leg CROSSROADS[] = {{{KOMA_RIGHT, KOMA_RIGHT}, 200},
                                        {{KOMA_LEFT, KOMA_LEFT}, 400},
                                        {{KOMA_RIGHT, KOMA_RIGHT}, 200},
                                        {{KOMA_UP, KOMA_UP}, 160},
                                        {{KOMA_DOWN, KOMA_DOWN}, 260},
                                        {{KOMA_UP, KOMA_UP}, 100},
                                        {{0}}};

struct walk_trial {
    const char *term;
    koma_vec size;
    int32_t frame_ticks;
    enum color_depth depth;
    const struct leg *legs;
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

static void steer(koma_world *world, const struct leg *leg, koma_input_kind kind)
{
    for (size_t i = 0; i < LENGTH(leg->buttons); i++)
        koma_world_input(world, (koma_input){.kind = kind, .button = leg->buttons[i]});
}

/* Gets past a title and whatever is said at the start. */
static void skip_opening(koma_world *world)
{
    const bool has_title = koma_world_describe(world).on_title;
    for (int32_t tick = 0; has_title && tick < 30 * KOMA_TICKS_PER_SECOND; tick++) {
        koma_message message;
        const bool waits =
            koma_world_describe(world).on_title || koma_world_message(world, &message);
        steer(world, &(struct leg){{KOMA_ACTION, KOMA_ACTION}},
              waits && tick % 2 ? KOMA_INPUT_PRESS : KOMA_INPUT_RELEASE);
        koma_world_step(world);
    }
}

/* The first frame does not count. */
static struct result walk(const koma_map *map, struct walk_trial trial, present_function *present,
                          void *back_end)
{
    koma_world *world =
        koma_world_create(map, &(koma_world_def){.view_width = trial.size.x * KOMA_CELL_WIDTH,
                                                 .view_height = trial.size.y * KOMA_CELL_HEIGHT});
    koma_painter *painter =
        koma_painter_create(map, (koma_display_caps){.colors = depth_colors(trial.depth)});
    koma_grid grid = {0};
    require(world && painter && koma_grid_fit(&grid, world), "out of memory");
    skip_opening(world);
    koma_draw(painter, world, NULL, &grid, NULL);
    present(back_end, &grid);

    struct result result = {0};
    double frames = 0;
    for (const struct leg *leg = trial.legs; leg->ticks > 0; leg++) {
        steer(world, leg, KOMA_INPUT_PRESS);
        for (int32_t tick = 1; tick <= leg->ticks; tick++) {
            koma_world_step(world);
            if (tick % trial.frame_ticks != 0)
                continue;
            const double start = cpu_seconds();
            koma_draw(painter, world, NULL, &grid, NULL);
            const double composed = cpu_seconds();
            result.bytes += (double)present(back_end, &grid);
            result.present_us += 1e6 * (cpu_seconds() - composed);
            result.compose_us += 1e6 * (composed - start);
            frames++;
        }
        steer(world, leg, KOMA_INPUT_RELEASE);
    }
    koma_grid_free(&grid);
    koma_painter_destroy(painter);
    koma_world_destroy(world);
    return (struct result){result.bytes / frames, result.compose_us / frames,
                           result.present_us / frames};
}

static struct result walk_ours(const koma_map *map, struct walk_trial trial)
{
    struct ours ours = {.screen = screen_open(trial.term, trial.depth, NULL)};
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
    palette_init(&plain.palette, DEPTH_16);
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
    palette_free(&plain.palette);
    fclose(plain.file);
    return result;
}

static void compare_with_ncurses(const koma_map *map)
{
    static const struct walk_trial TRIALS[] = {
        {"xterm-256color", {80, 24}, 2},   {"xterm-256color", {200, 50}, 2},
        {"xterm-256color", {80, 24}, 1},   {"xterm-256color", {200, 50}, 1},
        {"tmux-256color", {200, 50}, 2},   {"putty-256color", {200, 50}, 2},
        {"xterm-256color", {632, 158}, 2},
    };
    printf("%-16s%9s %4s  %8s %8s %6s  %10s %10s %10s\n", "TERM", "size", "fps", "bytes", "ncurses",
           "fewer", "compose us", "present us", "ncurses us");
    for (size_t i = 0; i < LENGTH(TRIALS); i++) {
        struct walk_trial trial = TRIALS[i];
        trial.legs = DIAMOND;
        const struct result ours = walk_ours(map, trial);
        const struct result plain = walk_plain(map, trial);
        printf("%-16s%3d x %3d %4d  %8.0f %8.0f %5.1fx  %10.0f %10.0f %10.0f\n", trial.term,
               trial.size.x, trial.size.y, KOMA_TICKS_PER_SECOND / trial.frame_ticks, ours.bytes,
               plain.bytes, plain.bytes / ours.bytes, ours.compose_us, ours.present_us,
               plain.present_us);
    }
}

/* `sparse` is the bytes of the same walk among sparse art in ANSI colours. */
static void compare_depths(const char *name, const koma_map *map, struct walk_trial trial,
                           double sparse)
{
    printf("%-13s%-16s%3d x %3d %7.0f", name, trial.term, trial.size.x, trial.size.y, sparse);
    struct result result;
    for (trial.depth = DEPTH_16; trial.depth <= DEPTH_TRUE; trial.depth++) {
        result = walk_ours(map, trial);
        printf(" %7.0f %4.1fx", result.bytes, result.bytes / sparse);
    }
    printf(" %11.0f\n", result.present_us);
}

static koma_map *load(const char *path)
{
    koma_map *map = koma_map_load(path, NULL);
    require(map, "a map does not load");
    return map;
}

int main(int argc, char **argv)
{
    static const struct {
        struct walk_trial trial;
        double village_bytes; /* in koma 0.1.0 */
    } TRIALS[] = {
        {{"xterm-256color", {80, 24}, 2}, 106},
        {{"xterm-256color", {200, 50}, 2}, 68},
        {{"tmux-256color", {80, 24}, 2}, 106},
        {{"tmux-256color", {200, 50}, 2}, 68},
    };
    locale_use_utf8();
    koma_map *sparse = load(town_write("town.map", TOWN_SPARSE, 256, 20, ""));
    koma_map *filled = load(town_write("filled.map", TOWN_FILLED, 256, 20, ""));
    koma_map *lit = load(town_write("lit.map", TOWN_LIT, 256, 20, ""));
    koma_map *village = load(argc > 1 ? argv[1] : "maps/village.map");
    if (argc == 1)
        compare_with_ncurses(sparse);

    printf("\n%-13s%-16s%9s %7s %13s %13s %13s %11s\n", "", "TERM", "size", "sparse", "16 colours",
           "256 colours", "24 bits", "present us");
    for (size_t i = 0; i < LENGTH(TRIALS); i++) {
        struct walk_trial trial = TRIALS[i].trial;
        trial.legs = DIAMOND;
        const double sparse_bytes = walk_ours(sparse, trial).bytes;
        compare_depths("filled town", filled, trial, sparse_bytes);
        compare_depths("lit town", lit, trial, sparse_bytes);
        trial.legs = CROSSROADS;
        compare_depths("village", village, trial, TRIALS[i].village_bytes);
    }
    koma_map_destroy(sparse);
    koma_map_destroy(filled);
    koma_map_destroy(lit);
    koma_map_destroy(village);
    return EXIT_SUCCESS;
}
