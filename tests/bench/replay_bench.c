/* Times replaying, tracing, comparing and continuing random play of the bundled game. */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/random.h"
#include "tui/cli/files.h"
#include "tui/save/game.h"

enum {
    MINUTE_TICKS = 60 * KOMA_TICKS_PER_SECOND,
    RUNS = 3,
};

#define ARGUMENTS(...) ((char *const[]){__VA_ARGS__, NULL})

extern char **environ;

static void require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "replay_bench: %s failed\n", what);
        exit(EXIT_FAILURE);
    }
}

static double cpu_ms(int who)
{
    struct rusage usage;
    getrusage(who, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
}

static double time_command(char *const *arguments)
{
    posix_spawn_file_actions_t silence;
    posix_spawn_file_actions_init(&silence);
    posix_spawn_file_actions_addopen(&silence, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&silence, STDOUT_FILENO, STDERR_FILENO);
    const double start = cpu_ms(RUSAGE_CHILDREN);
    pid_t child = 0;
    int status = 0;
    require(posix_spawnp(&child, arguments[0], &silence, NULL, arguments, environ) == 0 &&
                waitpid(child, &status, 0) == child && status == 0,
            arguments[1]);
    posix_spawn_file_actions_destroy(&silence);
    return cpu_ms(RUSAGE_CHILDREN) - start;
}

/* All that `koma play --continue` does before it opens the terminal. */
static double time_resume(char *const *unused)
{
    (void)unused;
    const double start = cpu_ms(RUSAGE_SELF);
    koma_error error;
    struct game *game = game_open(&(struct game_def){.resume = true}, &error);
    const double spent = cpu_ms(RUSAGE_SELF) - start;
    require(game && !game_next_notice(game), "continuing");
    game_close(game, &error);
    return spent;
}

static double best_of(double (*measure)(char *const *), char *const *arguments)
{
    double best = measure(arguments);
    for (int run = 1; run < RUNS; run++) {
        const double spent = measure(arguments);
        best = spent < best ? spent : best;
    }
    return best;
}

/* A button goes down or up six times a second. */
static void play(const char *record, uint32_t ticks)
{
    koma_error error;
    struct game *game = game_open(&(struct game_def){.record = record, .force = true}, &error);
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

int main(void)
{
    char folder[] = "/tmp/koma-bench-XXXXXX";
    char record[sizeof folder + sizeof "/a.replay"];
    require(mkdtemp(folder), "making a folder");
    snprintf(record, sizeof record, "%s/a.replay", folder);
    setenv("XDG_STATE_HOME", folder, true);

    printf("Random play of %s; ms of CPU, best of %d\n", DEFAULT_MAP, RUNS);
    printf("%8s %10s %10s %10s %10s\n", "minutes", "replay", "--trace", "--map", "--continue");
    static const uint32_t MINUTES[] = {1, 60, 600};
    for (size_t i = 0; i < LENGTH(MINUTES); i++) {
        play(record, MINUTES[i] * MINUTE_TICKS);
        printf(
            "%8u %10.1f %10.1f %10.1f %10.1f\n", MINUTES[i],
            best_of(time_command, ARGUMENTS(KOMA_PROGRAM, "replay", record)),
            best_of(time_command, ARGUMENTS(KOMA_PROGRAM, "replay", record, "--trace")),
            best_of(time_command, ARGUMENTS(KOMA_PROGRAM, "replay", record, "--map", DEFAULT_MAP)),
            best_of(time_resume, NULL));
    }
    time_command(ARGUMENTS("rm", "-r", folder));
    return 0;
}
