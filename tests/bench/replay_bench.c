/* Times replaying, tracing and comparing random play of the bundled game, and seeking in it. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "core/base/array.h"
#include "core/base/random.h"
#include "tests/bench/crowd.h"
#include "tests/bench/measure.h"
#include "tests/support/pty.h"
#include "tui/files/bundled.h"
#include "tui/files/program.h"
#include "tui/save/game.h"
#include "tui/system/clock.h"

enum {
    MINUTE_TICKS = 60 * KOMA_TICKS_PER_SECOND,
    RUNS = 3,
    SEEK_RUNS = 5,
};

static double best_ms(char *const *arguments)
{
    double best = command_cost(arguments).cpu_seconds;
    for (int run = 1; run < RUNS; run++) {
        const double spent = command_cost(arguments).cpu_seconds;
        best = spent < best ? spent : best;
    }
    return best * 1000;
}

/* A button goes down or up six times a second. */
static void play(const char *map, const char *record, uint32_t ticks)
{
    koma_error error;
    struct game *game = game_open(
        &(struct game_def){.map = map, .record = record, .force = true, .no_save = true}, &error);
    require(game, "starting a game");
    uint32_t random = random_stream(1, ticks);
    bool held[KOMA_POINTER] = {0};
    for (uint32_t tick = 0; tick < ticks; tick++) {
        if (random_between(&random, 0, 9) == 0) {
            const koma_button button = (koma_button)random_between(&random, KOMA_LEFT, KOMA_DASH);
            held[button] = !held[button];
            game_input(game,
                       (koma_input){.kind = held[button] ? KOMA_INPUT_PRESS : KOMA_INPUT_RELEASE,
                                    .button = button});
        }
        require(game_step(game), "a tick");
    }
    require(game_close(game, &error), "recording");
}

static double ms_until_shown(struct pty *pty, const char *keys, uint32_t tick)
{
    char shown[sizeof "tick 4294967295 "];
    snprintf(shown, sizeof shown, "tick %u ", (unsigned)tick);
    const int64_t start_us = clock_now_us();
    pty_type(pty, keys);
    pty_wait_for(pty, shown);
    return (double)(clock_now_us() - start_us) / US_PER_MS;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Opens `koma watch`, and at once goes to the end, a tick back, and then to each tenth. */
static void time_seeks(const char *name, const char *record, uint32_t ticks)
{
    enum {
        OPENING,
        END,
        BACK,
        TENTHS,
        SEEKS = TENTHS + 9
    };
    double times_ms[SEEKS][SEEK_RUNS];
    for (int run = 0; run < SEEK_RUNS; run++) {
        struct pty *pty =
            pty_start(&(struct pty_def){.arguments = PTY_LIST("watch", record, "--paused")});
        times_ms[OPENING][run] = ms_until_shown(pty, "", 0);
        times_ms[END][run] = ms_until_shown(pty, "\033[F", ticks);
        times_ms[BACK][run] = ms_until_shown(pty, ",", ticks - 1);
        for (uint32_t tenth = 9; tenth > 0; tenth--)
            times_ms[TENTHS + tenth - 1][run] =
                ms_until_shown(pty, (char[]){(char)('0' + tenth), 0}, ticks / 10 * tenth);
        require(pty_quit(pty) == 0, "watching");
        pty_close(pty);
    }
    double worst_tenth_ms = 0;
    for (int seek = 0; seek < SEEKS; seek++) {
        qsort(times_ms[seek], SEEK_RUNS, sizeof(double), compare_times);
        if (seek >= TENTHS && times_ms[seek][SEEK_RUNS / 2] > worst_tenth_ms)
            worst_tenth_ms = times_ms[seek][SEEK_RUNS / 2];
    }
    struct stat status;
    require(stat(record, &status) == 0, "the recording's size");
    printf("%-22s %8.0f %8.1f %8.1f %10.1f %12.1f\n", name, (double)status.st_size / 1000,
           times_ms[OPENING][SEEK_RUNS / 2], times_ms[END][SEEK_RUNS / 2],
           times_ms[BACK][SEEK_RUNS / 2], worst_tenth_ms);
}

int main(void)
{
    program_set(&BUNDLED_GAME, NULL);
    char *record = bench_path("a.replay");

    printf("Random play of %s; ms of CPU, best of %d\n", BUNDLED_GAME.default_map, RUNS);
    printf("%8s %10s %10s %10s\n", "minutes", "replay", "--trace", "--map");
    static const uint32_t MINUTES[] = {1, 60, 600};
    for (size_t i = 0; i < LENGTH(MINUTES); i++) {
        play(NULL, record, MINUTES[i] * MINUTE_TICKS);
        printf("%8u %10.1f %10.1f %10.1f\n", MINUTES[i],
               best_ms(ARGUMENTS(KOMA_PROGRAM, "replay", record)),
               best_ms(ARGUMENTS(KOMA_PROGRAM, "replay", record, "--trace")),
               best_ms(ARGUMENTS(KOMA_PROGRAM, "replay", record, "--map",
                                 (char *)BUNDLED_GAME.default_map)));
    }

    printf("\nkoma watch on a pty, just after opening; ms from key to picture, median of %d\n",
           SEEK_RUNS);
    printf("%-22s %8s %8s %8s %10s %12s\n", "", "kB", "opening", "End", "tick back", "worst tenth");
    time_seeks("ten hours of the above", record, MINUTES[LENGTH(MINUTES) - 1] * MINUTE_TICKS);
    struct crowd crowd = crowd_create(200);
    play(crowd_write_map(&crowd), record, 60 * MINUTE_TICKS);
    time_seeks("an hour, 200 actors", record, 60 * MINUTE_TICKS);
    crowd_destroy(&crowd);
    return 0;
}
