/* koma replay: verifies replays, with no terminal. */
#include <unistd.h>

#include "tui/cli/commands.h"
#include "tui/cli/stream.h"
#include "tui/files/files.h"
#include "tui/files/program.h"

enum {
    MAP,
    EXPECT_ONLY,
    UPDATE,
    EMBED,
    UNTIL,
    TRACE,
    SCREEN,
    FOLLOW,
    FORMAT,
    COVERAGE
};

static const struct cli_option OPTIONS[] = {
    [MAP] = {"map", 0, "MAP",
             "run on this map beside the replay's own, and name the\n"
             "first tick, actor and field that differ"},
    [EXPECT_ONLY] = {"expect-only", 0, NULL,
                     "judge only expectations and steps: check no hashes,\n"
                     "and do not compare --map with the replay's own"},
    [UPDATE] = {"update", 0, NULL,
                "if its expectations hold, renew the file's hashes,\n"
                "and move it to --map if that is given"},
    [EMBED] = {"embed", 0, NULL, "update it, and make it a recording that holds its map"},
    [UNTIL] = {"until", 0, "TICK", "stop when this many ticks have run"},
    [TRACE] = {"trace", 0, NULL, "print the world as a line of JSON for each tick"},
    [SCREEN] = {"screen", 0, NULL, "print the last frame as plain text"},
    [FOLLOW] = CLI_FOLLOW_OPTION,
    [FORMAT] = {"format", 0, "FORMAT", "print verdicts as text (the default) or as tap"},
    [COVERAGE] = COVERAGE_OPTION,
    {0},
};

static bool is_standard_input(const char *path)
{
    return strcmp(path, "-") == 0;
}

static void play_file(struct playback *playback)
{
    cli_warn_of_replay(playback->replay, playback->options->update);
    if (!playback->options->trace || !isatty(STDOUT_FILENO))
        playback->progress = progress_line_start("replaying", "tick");
    if (playback_start(playback))
        playback_advance(playback);
}

static void verify(struct file_verdict *verdict, const struct playback_options *options)
{
    const char *path = verdict->path;
    koma_error error;
    error_no_memory(&error);
    koma_replay *replay =
        is_standard_input(path) ? koma_replay_create(path) : files_open_replay(path, &error);
    if (!replay) {
        verdict_fail(verdict, &error, false);
        return;
    }
    struct playback playback = {.options = options, .replay = replay, .verdict = verdict};
    if (is_standard_input(path))
        stream_play(&playback, replay);
    else
        play_file(&playback);
    playback_finish(&playback);
    koma_replay_destroy(replay);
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

static bool has_format(const struct cli *cli, const char *format)
{
    return strcmp(cli_flag(cli, FORMAT) ? cli_value(cli, FORMAT) : "text", format) == 0;
}

/* Whether standard output is kept for a trace or a screen. */
static bool shows_worlds(const struct cli *cli)
{
    return cli_flag(cli, TRACE) || cli_flag(cli, SCREEN);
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
    if (!has_format(cli, "text") && !has_format(cli, "tap"))
        return cli_misuse(cli, "--format takes text or tap, not \"%s\"", cli_value(cli, FORMAT));
    if (has_format(cli, "tap") && shows_worlds(cli))
        return cli_misuse(cli, "--format tap needs standard output, and so does --%s",
                          OPTIONS[cli_flag(cli, TRACE) ? TRACE : SCREEN].name);
    return STATUS_OK;
}

static enum exit_status verify_all(const struct cli *cli, const struct playback_options *options)
{
    const bool tap = has_format(cli, "tap");
    if (tap)
        verdict_plan_tap(cli->operand_count);
    enum exit_status worst = STATUS_OK;
    for (uint32_t i = 0; i < cli->operand_count; i++) {
        struct file_verdict verdict = {.path = cli->operands[i],
                                       .out = shows_worlds(cli) ? stderr : stdout,
                                       .tap_number = tap ? i + 1 : 0};
        verify(&verdict, options);
        worst = verdict.status > worst ? verdict.status : worst;
    }
    return worst;
}

static enum exit_status run(const struct cli *cli)
{
    uint64_t until = UINT32_MAX;
    uint64_t seat = 1;
    if (check_usage(cli) != STATUS_OK || !cli_number(cli, UNTIL, 0, UINT32_MAX, &until) ||
        !cli_number(cli, FOLLOW, 1, KOMA_PLAYERS_MAX, &seat))
        return STATUS_BAD;
    koma_error error;
    koma_map *map = cli_flag(cli, MAP) ? files_open_map(cli_value(cli, MAP), &error) : NULL;
    if (cli_flag(cli, MAP) && !map)
        return refuse_map(cli, &error);

    struct coverage_output coverage;
    const struct playback_options options = {
        .coverage = &coverage,
        .edited_map = map,
        .edited_name = cli_value(cli, MAP),
        .until_tick = (uint32_t)until,
        .followed = (uint32_t)seat,
        .trace = cli_flag(cli, TRACE),
        .screen = cli_flag(cli, SCREEN),
        .update = updates(cli),
        .embed = cli_flag(cli, EMBED),
        .expect_only = cli_flag(cli, EXPECT_ONLY),
    };
    const enum exit_status worst = coverage_output_open(&coverage, cli_value(cli, COVERAGE), &error)
                                       ? coverage_output_close(&coverage, verify_all(cli, &options))
                                       : cli_report(&error);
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
