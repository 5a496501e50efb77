/* Times crowds through `koma replay`, beside Chipmunk2D: plain ones of several sizes, and varied
 * ones of one size. Then it times crowds of awkward sorts alone. */
#include <math.h>
#include <stdlib.h>

#include "core/base/array.h"
#include "core/base/random.h"
#include "tests/bench/crowd.h"
#include "tests/bench/measure.h"

enum {
    RUNS = 3,
    ACTOR_TICKS = 12 * 1000 * 1000,
    /* Long enough for a crowd to settle into its usual number of touches. */
    TICKS_MIN = 200,
    VARIANT_TICKS = 600,
    VARIANT_ACTORS = 10000,
};

static int32_t ticks_for(int32_t actors)
{
    return (int32_t)fmax(TICKS_MIN, (double)ACTOR_TICKS / actors);
}

static double nanoseconds_each(double seconds, int32_t actors, int32_t ticks)
{
    return seconds * 1e9 / actors / ticks;
}

/* Of the whole command, start-up and loading included. */
static struct cost replay_cost(FILE *map, int32_t ticks)
{
    char *path = bench_path("crowd.replay");
    FILE *replay = fopen(path, "w");
    require(fclose(map) == 0 && replay, "writing a replay");
    fprintf(replay, "koma-replay 1\nmap crowd.map\nseed 1\n%d end\n", ticks);
    fclose(replay);

    struct cost best = {INFINITY, 0};
    for (int32_t run = 0; run < RUNS; run++) {
        const struct cost cost = command_cost(ARGUMENTS(KOMA_PROGRAM, "replay", path));
        best = (struct cost){fmin(best.cpu_seconds, cost.cpu_seconds),
                             fmax(best.peak_bytes, cost.peak_bytes)};
    }
    return best;
}

static void race_chipmunk(void)
{
    struct crowd crowds[LENGTH(CROWD_SIZES)];
    struct cost costs[LENGTH(CROWD_SIZES)];
    /* All of ours first, because a command's peak memory starts from this process's. */
    for (size_t i = 0; i < LENGTH(CROWD_SIZES); i++) {
        crowds[i] = crowd_create(CROWD_SIZES[i]);
        costs[i] =
            replay_cost(crowd_start_map(&crowds[i], bench_path("crowd.map"), CROWD_WANDERER, false),
                        ticks_for(CROWD_SIZES[i]));
    }

    printf("Wandering circles; ns of CPU an actor-tick\n%8s %8s %9s %7s %10s\n", "actors", "koma",
           "Chipmunk", "ratio", "peak MB");
    for (size_t i = 0; i < LENGTH(CROWD_SIZES); i++) {
        const int32_t ticks = ticks_for(CROWD_SIZES[i]);
        const double ours = nanoseconds_each(costs[i].cpu_seconds, CROWD_SIZES[i], ticks);
        const double theirs = nanoseconds_each(crowd_chipmunk_seconds(&crowds[i], ticks, RUNS),
                                               CROWD_SIZES[i], ticks);
        printf("%8d %8.1f %9.1f %6.1fx %10.1f\n", CROWD_SIZES[i], ours, theirs, theirs / ours,
               costs[i].peak_bytes / 1e6);
        crowd_destroy(&crowds[i]);
    }
}

static void race_chipmunk_on_varied_maps(void)
{
    static const struct {
        const char *name;
        struct crowd_recipe recipe;
    } VARIED[] = {
        {"one to 20 tiles, no walls", {20, 0, 0, {10, 10}, {2, 2}, 0}},
        {"one to 2 tiles", {2, 20, 0, {10, 10}, {2, 2}, 0}},
        {"a quarter of the tiles solid", {6, 4, 0, {10, 10}, {2, 2}, 0}},
        {"rooms of 7 x 7 tiles", {6, 0, 7, {10, 10}, {2, 2}, 0}},
        {"radii 4 to 15, speeds 1 to 5", {6, 10, 0, {4, 15}, {1, 5}, 0}},
        {"rectangles", {6, 20, 0, {8, 14}, {2, 2}, 1}},
    };
    printf("\nVaried crowds of %d; ns of CPU an actor-tick\n%-32s %8s %9s %7s\n", VARIANT_ACTORS,
           "", "koma", "Chipmunk", "ratio");
    for (size_t i = 0; i < LENGTH(VARIED); i++) {
        struct crowd crowd = crowd_from_recipe(VARIANT_ACTORS, VARIED[i].recipe);
        FILE *map = crowd_start_map(&crowd, bench_path("crowd.map"), CROWD_WANDERER, false);
        const double ours = nanoseconds_each(replay_cost(map, VARIANT_TICKS).cpu_seconds,
                                             crowd.actors, VARIANT_TICKS);
        const double theirs = nanoseconds_each(crowd_chipmunk_seconds(&crowd, VARIANT_TICKS, RUNS),
                                               crowd.actors, VARIANT_TICKS);
        printf("%-32s %8.1f %9.1f %6.1fx\n", VARIED[i].name, ours, theirs, theirs / ours);
        crowd_destroy(&crowd);
    }
}

static void add_nothing(FILE *map, int32_t side)
{
    (void)map;
    (void)side;
}

static void add_huge(FILE *map, int32_t side)
{
    for (int32_t i = 1; i <= 4; i++) {
        fprintf(map, "actor hill%d at=%d,%d circle=500 solid\n", i, side * i / 5, side / 4);
        fprintf(map, "actor cloud%d at=%d,%d circle=500 move=wander\n", i, side * i / 5, side / 2);
    }
}

static void add_segments(FILE *map, int32_t side)
{
    uint32_t random = random_stream(3, 0);
    for (int32_t i = 0; i < 5000; i++) {
        int32_t numbers[4];
        for (size_t k = 0; k < LENGTH(numbers); k++)
            numbers[k] =
                k < 2 ? random_between(&random, 8, side - 9) : random_between(&random, 8, 96);
        fprintf(map, "actor fence%d at=%d,%d segment=0,0,%d,%d solid\n", i, numbers[0], numbers[1],
                i % 2 ? numbers[2] : -numbers[2], numbers[3]);
    }
}

static void add_script(FILE *map, int32_t side)
{
    (void)side;
    fputs("kind scripted " CROWD_WANDERER "\nvar self.steps 0\n"
          "on every 10\nset self.steps += 1\nif self.steps % 7 == 0\nset self.dir += 90\nend\nend\n"
          "on touch scripted\nset self.steps = 0\nend\n",
          map);
}

static void try_awkward_crowds(void)
{
    static const struct {
        const char *name, *settings;
        void (*add)(FILE *map, int32_t side);
        int32_t piled;
    } VARIANTS[] = {
        {"10,000 circles", CROWD_WANDERER, add_nothing, 0},
        {"with 8 colliders of radius 500", CROWD_WANDERER, add_huge, 0},
        {"among 5,000 segments", CROWD_WANDERER, add_segments, 0},
        {"10,000 with two handlers each", "kind=scripted", add_script, 0},
        {"1,000 that start in one tile", CROWD_WANDERER, add_nothing, 1000},
    };
    printf("\nOther crowds, for %d ticks; ns of CPU an actor-tick\n", VARIANT_TICKS);
    for (size_t i = 0; i < LENGTH(VARIANTS); i++) {
        struct crowd crowd = crowd_create(VARIANTS[i].piled ? VARIANTS[i].piled : VARIANT_ACTORS);
        FILE *map = crowd_start_map(&crowd, bench_path("crowd.map"), VARIANTS[i].settings,
                                    VARIANTS[i].piled);
        VARIANTS[i].add(map, crowd.side);
        printf("%-32s %7.1f\n", VARIANTS[i].name,
               nanoseconds_each(replay_cost(map, VARIANT_TICKS).cpu_seconds, crowd.actors,
                                VARIANT_TICKS));
        crowd_destroy(&crowd);
    }
}

int main(void)
{
    race_chipmunk();
    race_chipmunk_on_varied_maps();
    try_awkward_crowds();
    return 0;
}
