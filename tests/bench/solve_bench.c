/* Times `koma solve` on the bundled maps, and counts the crate puzzles that it solves in a second.
 */
#include <stdio.h>
#include <stdlib.h>

#include "core/base/buffer.h"
#include "core/base/random.h"
#include "core/koma_test.h"
#include "tests/bench/measure.h"
#include "tui/files/bundled.h"

enum {
    SIDE = 10,
    SQUARES = SIDE * SIDE,
    WALL_PERCENT = 22,
    PULLS = 10000,
    LEVELS = 20,
    CRATES_MIN = 4,
    CRATES_MAX = 10,
    GAME_SECONDS = 180,
};

struct crate_level {
    char tiles[SQUARES];
    bool crates[SQUARES];
    int32_t player;
};

static bool is_free(const struct crate_level *level, int32_t square)
{
    return level->tiles[square] != '#' && !level->crates[square];
}

static int32_t any_free_square(const struct crate_level *level, uint32_t *random)
{
    for (;;) {
        const int32_t square = random_between(random, 0, SQUARES - 1);
        if (is_free(level, square))
            return square;
    }
}

static int32_t crates_astray(const struct crate_level *level)
{
    int32_t astray = 0;
    for (int32_t i = 0; i < SQUARES; i++)
        astray += level->crates[i] && level->tiles[i] != 'x';
    return astray;
}

/* Starts with the crates on their marks, and pulls them about, so it can always be solved. */
static struct crate_level make_level(int32_t crates, uint32_t *random)
{
    static const int32_t WAYS[] = {-1, 1, -SIDE, SIDE};
    struct crate_level level = {0};
    for (int32_t i = 0; i < SQUARES; i++) {
        const bool is_edge = i % SIDE % (SIDE - 1) == 0 || i / SIDE % (SIDE - 1) == 0;
        level.tiles[i] = is_edge || random_between(random, 1, 100) <= WALL_PERCENT ? '#' : '.';
    }
    for (int32_t i = 0; i < crates; i++) {
        const int32_t square = any_free_square(&level, random);
        level.tiles[square] = 'x';
        level.crates[square] = true;
    }
    level.player = any_free_square(&level, random);
    for (int32_t i = 0; i < PULLS; i++) {
        const int32_t way = WAYS[random_between(random, 0, 3)];
        if (!is_free(&level, level.player + way))
            continue;
        if (level.crates[level.player - way] && random_between(random, 0, 1)) {
            level.crates[level.player - way] = false;
            level.crates[level.player] = true;
        }
        level.player += way;
    }
    return level;
}

static koma_map *make_map(int32_t crates, uint32_t *random)
{
    struct crate_level level = make_level(crates, random);
    while (crates_astray(&level) < crates)
        level = make_level(crates, random);
    struct buffer text = {0};
    buffer_format(&text,
                  "koma-map 1\ntile .\ntile # solid\ntile x tag=mark\nvar left %d\n"
                  "kind crate rect=30,30 pushable\n"
                  "on touch mark\n  set left -= 1\n  if left == 0\n    finish\n  end\nend\n"
                  "on leave mark\n  set left += 1\nend\nscene store\n",
                  crates);
    for (int32_t first = 0; first < SQUARES; first += SIDE)
        buffer_format(&text, "|%.*s\n", SIDE, &level.tiles[first]);
    buffer_format(&text, "player at=%d,%d move=grid\n", level.player % SIDE, level.player / SIDE);
    for (int32_t i = 0; i < SQUARES; i++)
        if (level.crates[i])
            buffer_format(&text, "actor kind=crate at=%d,%d\n", i % SIDE, i / SIDE);
    koma_map *map = koma_map_parse(text.bytes.at, text.bytes.count, "level", NULL);
    require(map, "making a level");
    buffer_free(&text);
    return map;
}

struct stopwatch {
    double start, limit;
    double searched; /* before shortening began */
};

static bool has_time(const koma_solution *so_far, void *context)
{
    struct stopwatch *watch = context;
    const double used = cpu_seconds() - watch->start;
    if (so_far->outcome == KOMA_GAVE_UP)
        watch->searched = used;
    return used < watch->limit;
}

/* On one core. The solution's replay is freed. */
static koma_solution solve(const koma_map *map, struct stopwatch *watch)
{
    koma_solution solution;
    watch->start = cpu_seconds();
    koma_solve(
        &(koma_solve_def){.map = map, .map_name = "map", .progress = has_time, .context = watch},
        &solution);
    koma_solution_free(&solution);
    return solution;
}

/* A map with no `finish` is no game. */
static void time_games(void)
{
    printf("%-12s %8s %10s %8s %8s %10s\n", "game", "states", "search, s", "all, s", "moves",
           "ticks");
    for (const koma_bundled_map *bundled = BUNDLED_GAME.maps; bundled->name; bundled++) {
        if (!strstr(bundled->text, " finish"))
            continue;
        koma_map *map = koma_map_create(&(koma_map_def){.text = bundled->text}, NULL);
        require(map, bundled->name);
        struct stopwatch watch = {.limit = GAME_SECONDS};
        const koma_solution solution = solve(map, &watch);
        printf("%-12s %8.0f %10.2f %8.2f %8u %10u%s\n", bundled->name, (double)solution.states,
               watch.searched, cpu_seconds() - watch.start, solution.moves, solution.length,
               solution.outcome == KOMA_SOLVED ? "" : "  not solved");
        koma_map_destroy(map);
    }
}

static void count_levels(int32_t crates)
{
    uint32_t random = random_stream(0, (uint32_t)crates);
    int32_t solved = 0;
    double states = 0;
    double seconds = 0;
    for (int32_t i = 0; i < LEVELS; i++) {
        koma_map *map = make_map(crates, &random);
        struct stopwatch watch = {.limit = 1};
        const koma_solution solution = solve(map, &watch);
        require(solution.outcome == KOMA_SOLVED || solution.outcome == KOMA_GAVE_UP, "a verdict");
        solved += solution.outcome == KOMA_SOLVED;
        states += (double)solution.states;
        seconds += watch.searched;
        koma_map_destroy(map);
    }
    printf("%8d %7d of %d %14.3f %16.0f\n", crates, solved, LEVELS, seconds / LEVELS,
           states / seconds);
}

int main(void)
{
    time_games();
    printf("\n%8s %13s %14s %16s\n", "crates", "solved in 1 s", "mean search, s",
           "states a second");
    for (int32_t crates = CRATES_MIN; crates <= CRATES_MAX; crates += 2)
        count_levels(crates);
    return 0;
}
