/* Times replaying, tracing and comparing random play of the bundled game. */
#include <stdio.h>
#include <stdlib.h>

#include "core/base/array.h"
#include "core/base/random.h"
#include "tests/bench/measure.h"
#include "tui/files/bundled.h"
#include "tui/files/program.h"
#include "tui/save/game.h"

enum {
    MINUTE_TICKS = 60 * KOMA_TICKS_PER_SECOND,
    RUNS = 3,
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
static void play(const char *record, uint32_t ticks)
{
    koma_error error;
    struct game *game =
        game_open(&(struct game_def){.record = record, .force = true, .no_save = true}, &error);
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
    program_set(&BUNDLED_GAME, NULL);
    char *record = bench_path("a.replay");

    printf("Random play of %s; ms of CPU, best of %d\n", BUNDLED_GAME.default_map, RUNS);
    printf("%8s %10s %10s %10s\n", "minutes", "replay", "--trace", "--map");
    static const uint32_t MINUTES[] = {1, 60, 600};
    for (size_t i = 0; i < LENGTH(MINUTES); i++) {
        play(record, MINUTES[i] * MINUTE_TICKS);
        printf("%8u %10.1f %10.1f %10.1f\n", MINUTES[i],
               best_ms(ARGUMENTS(KOMA_PROGRAM, "replay", record)),
               best_ms(ARGUMENTS(KOMA_PROGRAM, "replay", record, "--trace")),
               best_ms(ARGUMENTS(KOMA_PROGRAM, "replay", record, "--map",
                                 (char *)BUNDLED_GAME.default_map)));
    }
    return 0;
}
