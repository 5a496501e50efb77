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

/* From a key to its picture. On a busy machine, only the second means much. */
struct delay {
    double clock_ms, cpu_ms;
};

static struct delay read_clocks(const struct pty *pty)
{
    return (struct delay){(double)clock_now_us() / US_PER_MS, 1000 * cpu_seconds_of(pty->child)};
}

static struct delay time_until_shown(struct pty *pty, const char *keys, uint32_t tick)
{
    char shown[sizeof "tick 4294967295 "];
    snprintf(shown, sizeof shown, "tick %u ", (unsigned)tick);
    const struct delay start = read_clocks(pty);
    pty_type(pty, keys);
    pty_wait_for(pty, shown);
    const struct delay end = read_clocks(pty);
    return (struct delay){end.clock_ms - start.clock_ms, end.cpu_ms - start.cpu_ms};
}

static int quicker_first(const void *left, const void *right)
{
    const struct delay *a = left;
    const struct delay *b = right;
    return (a->clock_ms > b->clock_ms) - (a->clock_ms < b->clock_ms);
}

/* Opens `koma watch`, and at once goes to the end, a tick back, and then to each tenth. */
static void time_seeks(const char *name, const char *record, uint32_t ticks)
{
    enum {
        OPENING,
        END,
        BACK,
        TENTHS,
        SEEKS = TENTHS + 9,
        MEDIAN = SEEK_RUNS / 2
    };
    struct delay delays[SEEKS][SEEK_RUNS];
    for (int run = 0; run < SEEK_RUNS; run++) {
        struct pty *pty =
            pty_start(&(struct pty_def){.arguments = PTY_LIST("watch", record, "--paused")});
        delays[OPENING][run] = time_until_shown(pty, "", 0);
        delays[END][run] = time_until_shown(pty, "\033[F", ticks);
        delays[BACK][run] = time_until_shown(pty, ",", ticks - 1);
        for (uint32_t tenth = 9; tenth > 0; tenth--)
            delays[TENTHS + tenth - 1][run] =
                time_until_shown(pty, (char[]){(char)('0' + tenth), 0}, ticks / 10 * tenth);
        require(pty_quit(pty) == 0, "watching");
        pty_close(pty);
    }
    for (int seek = 0; seek < SEEKS; seek++) {
        qsort(delays[seek], SEEK_RUNS, sizeof(struct delay), quicker_first);
        if (seek > TENTHS && delays[seek][MEDIAN].clock_ms > delays[TENTHS][MEDIAN].clock_ms)
            delays[TENTHS][MEDIAN] = delays[seek][MEDIAN];
    }
    struct stat status;
    require(stat(record, &status) == 0, "the recording's size");
    printf("%-22s %6.0f", name, (double)status.st_size / 1000);
    for (int seek = 0; seek <= TENTHS; seek++)
        printf(" %6.0f (%3.0f)", delays[seek][MEDIAN].clock_ms, delays[seek][MEDIAN].cpu_ms);
    printf("\n");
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

    printf("\nkoma watch on a pty, just after opening; ms from key to picture (and of CPU), median "
           "of %d\n",
           SEEK_RUNS);
    printf("%-22s %6s %12s %12s %12s %12s\n", "", "kB", "opening", "End", "tick back",
           "worst tenth");
    time_seeks("ten hours of the above", record, MINUTES[LENGTH(MINUTES) - 1] * MINUTE_TICKS);
    struct crowd crowd = crowd_create(200);
    play(crowd_write_map(&crowd), record, 60 * MINUTE_TICKS);
    time_seeks("an hour, 200 actors", record, 60 * MINUTE_TICKS);
    crowd_destroy(&crowd);
    return 0;
}
