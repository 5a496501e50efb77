/* koma watch: shows a replay in the terminal, and lets the viewer take over. */
#include "tui/cli/commands.h"
#include "tui/play/play.h"
#include "tui/watch/viewer.h"

enum {
    START,
    PAUSED,
    NO_SAVE
};

static const struct cli_option OPTIONS[] = {
    [START] = {"start", 0, "TICK", "begin when this many ticks have run"},
    [PAUSED] = {"paused", 0, NULL, "begin paused"},
    [NO_SAVE] = {"no-save", 0, NULL, "do not save a game that is taken over"},
    {0},
};

static bool play_on(struct loop *loop, struct game *game, koma_error *error)
{
    const bool played = play_run(loop, game, &(struct play_def){0}, error) != PLAY_FAILED;
    return game_close(game, played ? error : NULL) && played;
}

/* Where a game cannot be taken over, the viewer says why and goes on. */
static bool watch(const struct cli *cli, struct loop *loop, struct timeline *timeline,
                  uint32_t start_tick, koma_error *error)
{
    struct viewer_def def = {.start_tick = start_tick, .paused = cli_flag(cli, PAUSED)};
    koma_error refusal;
    enum viewer_end end;
    while ((end = viewer_run(loop, timeline, &def)) == VIEWER_TAKE_OVER) {
        const uint32_t tick = koma_world_tick(timeline_world(timeline));
        struct game *game = game_open(&(struct game_def){.from = cli->operands[0],
                                                         .has_until = true,
                                                         .until_tick = tick,
                                                         .no_save = cli_flag(cli, NO_SAVE)},
                                      &refusal);
        if (game)
            return play_on(loop, game, error);
        def = (struct viewer_def){.start_tick = tick, .paused = true, .notice = refusal.message};
    }
    *error = timeline->trouble;
    return end == VIEWER_NO_MEMORY ? error_no_memory(error) : error->status == KOMA_OK;
}

static bool watch_in_terminal(const struct cli *cli, struct timeline *timeline, uint32_t start_tick,
                              koma_error *error)
{
    struct loop *loop = loop_open(&(struct loop_def){0}, error);
    if (!loop)
        return false;
    const bool fine = watch(cli, loop, timeline, start_tick, error);
    loop_close(loop);
    return fine;
}

static enum exit_status run(const struct cli *cli)
{
    uint64_t start_tick = 0;
    if (!cli_number(cli, START, 0, UINT32_MAX, &start_tick))
        return STATUS_BAD;
    koma_error error;
    struct timeline timeline;
    enum exit_status status = STATUS_OK;
    if (!timeline_open(&timeline, cli->operands[0], true))
        status = cli_report(&timeline.trouble);
    else if (!watch_in_terminal(cli, &timeline, (uint32_t)start_tick, &error))
        status = cli_report(&error);
    timeline_free(&timeline);
    loop_exit();
    return status;
}

const struct command WATCH_COMMAND = {
    .name = "watch",
    .operands = "REPLAY",
    .operands_min = 1,
    .operands_max = 1,
    .summary = "Show a replay, with pause, step, speed and seek",
    .details = "Space pauses, arrows seek and change speed, t takes over, and ? lists the keys.\n",
    .options = OPTIONS,
    .run = run,
};
