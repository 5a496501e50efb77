/* Times what else the library makes a caller wait for: loading, hashing, snapshots, queries and
 * clicks. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/array.h"
#include "core/base/fixed.h"
#include "core/base/random.h"
#include "tests/bench/crowd.h"
#include "tests/bench/measure.h"

enum {
    HASH_PERIOD_TICKS = 60,
    CLICKS = 40,
    CLICK_TICKS = 1200,
    WALKER_TICKS = 1800,
};

static void time_crowd(int32_t actors)
{
    struct crowd crowd = crowd_create(actors);
    const char *path = crowd_write_map(&crowd);
    koma_map *map = NULL;
    double start = cpu_seconds();
    koma_world *world = open_world(path, &map);
    const double load = cpu_seconds() - start;

    const int32_t rounds = 200000 / actors + 2;
    start = cpu_seconds();
    for (int32_t i = 0; i < rounds * HASH_PERIOD_TICKS; i++)
        koma_world_step(world);
    const double steps = cpu_seconds() - start;
    start = cpu_seconds();
    for (int32_t i = 0; i < rounds; i++)
        koma_world_hash(world);
    const double hashes = cpu_seconds() - start;
    start = cpu_seconds();
    for (int32_t i = 0; i < rounds; i++)
        koma_snapshot_destroy(koma_snapshot_create(world));
    const double snapshot = (cpu_seconds() - start) / rounds;

    printf("%8d %10.2f %12.4f %22.2f%%\n", actors, load * 1e3, snapshot * 1e3,
           100 * hashes / steps);
    koma_world_destroy(world);
    koma_map_destroy(map);
    crowd_destroy(&crowd);
}

/* Each actor asks who is within two tiles of it, as the boids of a flock do. */
static void time_queries(int32_t actors)
{
    struct crowd crowd = crowd_create(actors);
    koma_map *map = NULL;
    koma_world *world = open_world(crowd_write_map(&crowd), &map);
    koma_handle *all = calloc((size_t)actors, sizeof *all);
    require(all, "listing the actors");
    const int32_t ticks = 200000 / actors + 2;
    uint64_t found = 0;
    const double start = cpu_seconds();
    for (int32_t tick = 0; tick < ticks; tick++) {
        koma_world_step(world);
        const uint32_t count = koma_world_actors(world, all, (uint32_t)actors);
        for (uint32_t i = 0; i < count; i++) {
            koma_actor actor;
            koma_handle near[32];
            koma_actor_get(world, all[i], &actor);
            const struct box area = box_around(actor.at, (koma_vec){2 * KOMA_TILE, 2 * KOMA_TILE});
            found += koma_world_query(world, area.min, area.max, near, LENGTH(near));
        }
    }
    printf("%8d %10.2f %12.1f\n", actors, (cpu_seconds() - start) * 1e3 / ticks,
           (double)found / ticks / actors);
    free(all);
    koma_world_destroy(world);
    koma_map_destroy(map);
    crowd_destroy(&crowd);
}

/* Runs along each row, and opens each run to the row above at one place: one way joins any two
 * cells. */
static const char *write_maze(int32_t side)
{
    const char *path = bench_path("maze.map");
    FILE *map = fopen(path, "w");
    char *above = calloc(2, (size_t)side + 1);
    require(map && above, "writing a maze");
    char *row = above + side + 1;
    uint32_t random = random_stream(4, (uint32_t)side);
    fputs("koma-map 1\ntile .\ntile # solid\nscene maze\n", map);
    for (int32_t y = 1; y < side; y += 2) {
        memset(above, '#', (size_t)side);
        memset(row, '#', (size_t)side);
        for (int32_t x = 1, run = 1; x < side; x += 2) {
            row[x] = '.';
            if (x + 2 < side && (y == 1 || random_between(&random, 0, 2) > 0)) {
                row[x + 1] = '.';
            } else if (y > 1) {
                above[run + 2 * random_between(&random, 0, (x - run) / 2)] = '.';
                run = x + 2;
            }
        }
        fprintf(map, "|%s\n|%s\n", above, row);
    }
    fprintf(map, "player at=%d,%d\n", side / 2 | 1, side / 2 | 1);
    fclose(map);
    free(above);
    return path;
}

static void time_maze(int32_t side, koma_vec view)
{
    const char *path = write_maze(side);
    koma_map *map = NULL;
    double start = cpu_seconds();
    koma_world *world = open_world(path, &map);
    const double load = cpu_seconds() - start;

    uint32_t random = random_stream(5, 0);
    double worst = 0;
    double total = 0;
    const int32_t clicks = side > 1000 ? CLICKS / 10 : CLICKS;
    for (int32_t tick = 0; tick < clicks * CLICK_TICKS; tick++) {
        if (tick % CLICK_TICKS == 0) {
            koma_input click = {KOMA_INPUT_PRESS, KOMA_POINTER, random_between(&random, 0, view.x),
                                random_between(&random, 0, view.y), 0};
            koma_world_input(world,
                             (koma_input){.kind = KOMA_INPUT_VIEW, .x = view.x, .y = view.y});
            koma_world_input(world, click);
            click.kind = KOMA_INPUT_RELEASE;
            koma_world_input(world, click);
        }
        start = cpu_seconds();
        require(koma_world_step(world) == KOMA_OK, "a step");
        const double spent = cpu_seconds() - start;
        worst = fmax(worst, spent);
        total += spent;
    }
    printf("%8d %10.2f %12.4f %12.2f\n", side, load * 1e3, total * 1e3 / clicks / CLICK_TICKS,
           worst * 1e3);
    koma_world_destroy(world);
    koma_map_destroy(map);
}

/* An open field with a walled pen in its middle, and walkers all over who are sent into the pen. If
 * `winding`, there is instead a wall across the field, with a gap at one end. */
static const char *write_field(int32_t walkers, bool winding)
{
    enum {
        SIDE = 400,
        PEN = 8
    };
    const char *path = bench_path("field.map");
    FILE *map = fopen(path, "w");
    require(map, "writing a field");
    fprintf(
        map,
        "koma-map 1\ntile .\ntile # solid\nkind walker solid\non start\nwalk self to %d,%d\nend\n"
        "scene field",
        SIDE / 2, SIDE / 2);
    for (int32_t y = 0; y < SIDE; y++) {
        fputs("\n|", map);
        for (int32_t x = 0; x < SIDE; x++) {
            const int32_t out = vec_extent((koma_vec){x - SIDE / 2, y - SIDE / 2});
            const bool wall = winding ? y == SIDE / 2 - PEN && x > 0 : out == PEN;
            fputc(wall ? '#' : '.', map);
        }
    }
    fprintf(map, "\nplayer at=0,%d\n", SIDE - 1);
    for (int32_t i = 0; i < walkers; i++)
        fprintf(map, "actor kind=walker at=%d,%d\n", i % 200 * 2, SIDE / 4 + 40 - i / 200 * 2);
    fclose(map);
    return path;
}

static void time_walkers(int32_t walkers, bool winding)
{
    koma_map *map = NULL;
    koma_world *world = open_world(write_field(walkers, winding), &map);
    double worst = 0;
    double total = 0;
    for (int32_t tick = 0; tick < WALKER_TICKS; tick++) {
        const double start = cpu_seconds();
        require(koma_world_step(world) == KOMA_OK, "a step");
        const double spent = cpu_seconds() - start;
        worst = fmax(worst, spent);
        total += spent;
    }
    printf("%8d %10s %12.3f %12.2f\n", walkers, winding ? "far round" : "none",
           total * 1e3 / WALKER_TICKS, worst * 1e3);
    koma_world_destroy(world);
    koma_map_destroy(map);
}

int main(void)
{
    printf("Crowds; ms of CPU\n%8s %10s %12s %23s\n", "actors", "load", "snapshot",
           "a hash each second adds");
    for (size_t i = 0; i < LENGTH(CROWD_SIZES); i++)
        time_crowd(CROWD_SIZES[i]);
    printf("\nA query round every actor in every tick\n%8s %10s %12s\n", "actors", "ms a tick",
           "found each");
    for (int32_t actors = 1000; actors <= 256000; actors *= 16)
        time_queries(actors);
    static const koma_vec VIEWS[] = {{200, 50}, {2000, 600}};
    static const int32_t SIDES[] = {41, 401, 4097};
    for (const koma_vec *view = VIEWS; view < VIEWS + LENGTH(VIEWS); view++) {
        printf("\nClicks all over a %d x %d view of a maze; ms of CPU\n%8s %10s %12s %12s\n",
               view->x, view->y, "side", "load", "mean tick", "worst tick");
        for (size_t i = 0; i < LENGTH(SIDES); i++)
            time_maze(SIDES[i], (koma_vec){8 * view->x, 16 * view->y});
    }
    printf("\nWalkers that all set out at once; ms of CPU\n%8s %10s %12s %12s\n", "walkers", "way",
           "mean tick", "worst tick");
    static const int32_t WALKERS[] = {20, 200, 1000, 10000};
    for (size_t i = 0; i < 2 * LENGTH(WALKERS); i++)
        time_walkers(WALKERS[i % LENGTH(WALKERS)], i >= LENGTH(WALKERS));
    return 0;
}
