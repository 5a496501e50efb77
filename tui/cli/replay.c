/* koma replay: verifies replays, with no terminal. */
#include <unistd.h>

#include "tui/cli/commands.h"
#include "tui/cli/stream.h"
#include "tui/files/files.h"
#include "tui/files/program.h"

enum {
    MAP,
    UPDATE,
    EMBED,
    UNTIL,
    TRACE,
    SCREEN
};

static const struct cli_option OPTIONS[] = {
    [MAP] = {"map", 0, "MAP",
             "run on this map beside the replay's own, and name the\n"
             "first tick, actor and field that differ"},
    [UPDATE] = {"update", 0, NULL,
                "if its expectations hold, renew the file's hashes,\n"
                "and move it to --map if that is given"},
    [EMBED] = {"embed", 0, NULL, "update it, and make it a recording that holds its map"},
    [UNTIL] = {"until", 0, "TICK", "stop when this many ticks have run"},
    [TRACE] = {"trace", 0, NULL, "print the world as a line of JSON for each tick"},
    [SCREEN] = {"screen", 0, NULL, "print the last frame as plain text"},
    {0},
};

static bool is_standard_input(const char *path)
{
    return strcmp(path, "-") == 0;
}

static void play_file(struct playback *playback)
{
    cli_warn_of_replay(playback->replay);
    if (!playback->options->trace || !isatty(STDOUT_FILENO))
        playback->progress = progress_line_start("replaying", "tick");
    if (playback_start(playback))
        playback_advance(playback);
}

static enum exit_status verify(const char *path, const struct playback_options *options)
{
    koma_error error;
    error_no_memory(&error);
    koma_replay *replay =
        is_standard_input(path) ? koma_replay_create(path) : files_open_replay(path, &error);
    if (!replay)
        return cli_report(&error);
    struct playback playback = {.options = options, .replay = replay};
    if (is_standard_input(path))
        stream_play(&playback, replay);
    else
        play_file(&playback);
    const enum exit_status status = playback_finish(&playback);
    koma_replay_destroy(replay);
    return status;
}

/* --map failed to load with `error`. If a replay belongs to another game then the map probably does
 * too, and that is reported as the cause. */
static enum exit_status refuse_map(const struct cli *cli, koma_error *error)
{
    bool foreign = false;
    for (uint32_t i = 0; !foreign && i < cli->operand_count; i++) {
        koma_replay *replay =
            is_standard_input(cli->operands[i]) ? NULL : koma_replay_load(cli->operands[i], NULL);
        foreign = replay && koma_replay_check_game(replay, program()->rules, error) != KOMA_OK;
        koma_replay_destroy(replay);
    }
    return cli_report(error);
}

static bool updates(const struct cli *cli)
{
    return cli_flag(cli, UPDATE) || cli_flag(cli, EMBED);
}

static enum exit_status check_usage(const struct cli *cli)
{
    uint32_t streams = 0;
    for (uint32_t i = 0; i < cli->operand_count; i++)
        streams += is_standard_input(cli->operands[i]);
    if (streams > 1)
        return cli_misuse(cli, "standard input can be read only once");
    const char *option = OPTIONS[cli_flag(cli, EMBED) ? EMBED : UPDATE].name;
    if (updates(cli) && streams > 0)
        return cli_misuse(cli, "--%s needs a file, not standard input", option);
    if (updates(cli) && cli_flag(cli, UNTIL))
        return cli_misuse(cli, "--%s runs the whole replay, so it takes no --until", option);
    return STATUS_OK;
}

static enum exit_status run(const struct cli *cli)
{
    uint64_t until = UINT32_MAX;
    if (check_usage(cli) != STATUS_OK || !cli_number(cli, UNTIL, 0, UINT32_MAX, &until))
        return STATUS_BAD;
    koma_error error;
    koma_map *map = cli_flag(cli, MAP) ? files_open_map(cli_value(cli, MAP), &error) : NULL;
    if (cli_flag(cli, MAP) && !map)
        return refuse_map(cli, &error);

    const struct playback_options options = {
        .edited_map = map,
        .edited_name = cli_value(cli, MAP),
        .until_tick = (uint32_t)until,
        .trace = cli_flag(cli, TRACE),
        .screen = cli_flag(cli, SCREEN),
        .update = updates(cli),
        .embed = cli_flag(cli, EMBED),
    };
    enum exit_status worst = STATUS_OK;
    for (uint32_t i = 0; i < cli->operand_count; i++) {
        const enum exit_status status = verify(cli->operands[i], &options);
        worst = status > worst ? status : worst;
    }
    koma_map_destroy(map);
    return worst;
}

const struct command REPLAY_COMMAND = {
    .name = "replay",
    .operands = "REPLAY...",
    .operands_min = 1,
    .operands_max = UINT32_MAX,
    .summary = "Run replays, and verify their hashes and expectations",
    .details = "Prints a verdict for each file; with --trace or --screen, to standard error.\n"
               "A REPLAY of - is standard input, run as it comes, so that a bot can play.\n",
    .options = OPTIONS,
    .run = run,
};
