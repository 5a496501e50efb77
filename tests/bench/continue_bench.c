/* How long koma play --continue takes to show its first frame, and how much saving delays one. */
#include <signal.h>

#include "core/base/random.h"
#include "tests/bench/crowd.h"
#include "tests/bench/measure.h"
#include "tests/support/pty.h"
#include "tui/save/game.h"
#include "tui/system/clock.h"

enum {
    SAMPLES = 11,
    TEN_HOURS_TICKS = 10 * 60 * 60 * KOMA_TICKS_PER_SECOND,
    CROWD_TICKS = 60 * KOMA_TICKS_PER_SECOND,
};

/* Plays at random, with five events a second, and prints the worst delay between two ticks. */
static void play(const char *name, const char *map, uint32_t ticks)
{
    struct game *game = game_open(&(struct game_def){.map = map}, NULL);
    require(game, "cannot start a game");
    uint32_t random = 1;
    double worst_ms = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        if (tick % 12 == 0)
            game_input(game,
                       (koma_input){
                           .kind = random_next(&random) % 2 ? KOMA_INPUT_PRESS : KOMA_INPUT_RELEASE,
                           .button = (koma_button)random_between(&random, 0, KOMA_ACTION)});
        const double start = ticks > CROWD_TICKS ? 0 : cpu_seconds();
        require(game_step(game), "the game stopped");
        const double tick_ms = ticks > CROWD_TICKS ? 0 : 1e3 * (cpu_seconds() - start);
        worst_ms = tick_ms > worst_ms ? tick_ms : worst_ms;
    }
    require(game_close(game, NULL), "the game was not saved");
    if (worst_ms > 0)
        printf("%-16s%-20s%5.1f ms\n", name, "the slowest tick", worst_ms);
}

static struct pty *continue_game(const char *map, double *first_frame_ms)
{
    char state[PATH_MAX];
    snprintf(state, sizeof state, "XDG_STATE_HOME=%s", getenv("XDG_STATE_HOME"));
    struct pty *pty = pty_start(&(struct pty_def){.arguments = PTY_LIST("play", map, "--continue"),
                                                  .environment = PTY_LIST(state),
                                                  .kitty = true});
    const int64_t start_us = clock_now_us();
    PTY_UNTIL(pty, pty->emulator.probes > 1);
    *first_frame_ms = (double)(clock_now_us() - start_us) / US_PER_MS;
    return pty;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

enum parting {
    QUIT,
    KILL,
    LINGER, /* the old process keeps its file */
    EDIT,
    ENDINGS,
};

static void end_game(struct pty *pty, const char *map, enum parting ending)
{
    if (ending == KILL)
        kill(pty->child, SIGKILL);
    else if (ending != LINGER)
        pty_quit(pty);
    FILE *file = ending == EDIT ? fopen(map, "a") : NULL;
    if (file)
        require(fputs("// An edit.\n", file) >= 0 && fclose(file) == 0, "cannot edit the map");
}

static void time_continuing(const char *name, const char *map, enum parting ending)
{
    static const char *const NAMES[ENDINGS] = {"after quitting", "after kill -9",
                                               "beside the old one", "after an edit"};
    double times_ms[SAMPLES];
    struct pty *old = continue_game(map, &times_ms[0]);
    for (int i = 0; i < SAMPLES; i++) {
        pty_type(old, "\033[100u");
        pty_idle(old, ending == KILL ? 300 + 200 * i : 100);
        end_game(old, map, ending);
        if (ending == KILL)
            pty_wait_exit(old);
        struct pty *next = continue_game(map, &times_ms[i]);
        pty_close(old);
        old = next;
    }
    pty_quit(old);
    pty_close(old);
    qsort(times_ms, SAMPLES, sizeof *times_ms, compare_times);
    printf("%-16s%-20s%5.1f ms in the median, and %5.1f ms at worst\n", name, NAMES[ending],
           times_ms[SAMPLES / 2], times_ms[SAMPLES - 1]);
}

static void measure(const char *name, const char *map, uint32_t ticks)
{
    play(name, map, ticks);
    for (enum parting ending = QUIT; ending < ENDINGS; ending++)
        time_continuing(name, map, ending);
}

int main(void)
{
    setenv("XDG_STATE_HOME", bench_path("state"), true);
    char *village = bench_path("village.map");
    command_cost(ARGUMENTS("cp", "maps/village.map", village));
    measure("ten hours", village, TEN_HOURS_TICKS);

    struct crowd crowd = crowd_create(10000);
    measure("10,000 actors", crowd_write_map(&crowd), CROWD_TICKS);
    crowd_destroy(&crowd);
    return EXIT_SUCCESS;
}
