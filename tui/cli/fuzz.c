/* koma fuzz: plays a map at random, and shrinks what goes wrong to a short replay. */
#include <inttypes.h>

#include "core/explore/fuzzer.h"
#include "tui/cli/commands.h"
#include "tui/cli/progress.h"
#include "tui/files/files.h"

enum {
    SEED,
    RUNS,
    TICKS,
    SCENE,
    SET,
    OUTPUT,
    FORCE
};

enum {
    DEFAULT_RUNS = 2000,
    DEFAULT_RUN_TICKS = 15 * KOMA_TICKS_PER_SECOND,
    RUN_MAX_TICKS = 24 * 60 * 60 * KOMA_TICKS_PER_SECOND,
};

static const struct cli_option OPTIONS[] = {
    [SEED] = {"seed", 0, "N", "pick other runs; one seed always gives the same (0)"},
    [RUNS] = {"runs", 0, "N", "play this many runs (2000)"},
    [TICKS] = {"ticks", 0, "N", "play this many ticks in each run (900)"},
    [SCENE] = {"scene", 0, "NAME", "start in this scene"},
    [SET] = {"set", 0, "VAR=N", "start with this value; may be repeated"},
    [OUTPUT] = {"output", 'o', "REPLAY", "write a failure to this file, as a recording"},
    [FORCE] = {"force", 0, NULL, "overwrite the output"},
    {0},
};

struct campaign {
    uint64_t seed, runs, run_ticks;
    const char *map_name, *output;
    bool force;
    uint32_t runs_played;
    struct fuzzer fuzzer;
};

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static bool play_runs(struct campaign *campaign)
{
    struct progress_line progress = progress_line_start("fuzzing", "run");
    bool sound = true;
    while (sound && campaign->runs_played < campaign->runs) {
        progress_line_update(&progress, campaign->runs_played++, (uint32_t)campaign->runs);
        sound = fuzzer_run(&campaign->fuzzer, (uint32_t)campaign->run_ticks);
    }
    progress_line_erase(&progress);
    return sound;
}

/* Says how far the runs got, since "ok" means little of a scene that none of them saw. */
static enum exit_status report_success(const struct campaign *campaign)
{
    const struct fuzzer *fuzzer = &campaign->fuzzer;
    const koma_map *map = fuzzer->map;
    char name[sizeof fuzzer->fault.error.file];
    printable_copy(name, sizeof name, campaign->map_name);
    printf("%s: ok, %" PRIu32 " run%s, %" PRIu64 " tick%s%s\n", name, campaign->runs_played,
           plural(campaign->runs_played), fuzzer->ticks, plural(fuzzer->ticks),
           fuzzer->finished_the_game ? ", reached an ending" : "");

    uint32_t unseen = 0;
    for (uint32_t i = 0; i < map->scenes.count; i++)
        if (!fuzzer->scenes_seen.at[i])
            printf("%s %s", unseen++ ? "," : "Scenes never reached:", map_name(map, NAME_SCENE, i));
    if (unseen > 0)
        printf("\n");
    return STATUS_OK;
}

static bool save_recording(const struct campaign *campaign, koma_error *error)
{
    const struct fuzzer *fuzzer = &campaign->fuzzer;
    struct buffer text = {0};
    FILE *file = NULL;
    if (fault_write_recording(&fuzzer->fault, &fuzzer->tape, fuzzer->map, &text))
        file = files_create(campaign->output, campaign->force, error);
    else
        error_no_memory(error);
    if (file)
        fwrite(text.bytes.at, 1, text.bytes.count, file);
    buffer_free(&text);
    return file && files_close(file, campaign->output, error);
}

static enum exit_status print_replay(const struct campaign *campaign)
{
    const struct fuzzer *fuzzer = &campaign->fuzzer;
    struct buffer text = {0};
    koma_error error;
    const bool written =
        fault_write_replay(&fuzzer->fault, &fuzzer->tape, campaign->map_name, &text) ||
        error_no_memory(&error);
    if (written)
        fwrite(text.bytes.at, 1, text.bytes.count, stdout);
    buffer_free(&text);
    return written ? STATUS_FAILED : cli_report(&error);
}

static enum exit_status report_fault(struct campaign *campaign)
{
    struct fuzzer *fuzzer = &campaign->fuzzer;
    const struct fault *fault = &fuzzer->fault;
    if (fault->error.status == KOMA_NO_MEMORY)
        return cli_report(&fault->error);
    const uint32_t found_with = fuzzer->tape.cues.count;
    fuzzer_shrink(fuzzer);

    /* The verdict gives way to a replay. */
    FILE *out = campaign->output ? stdout : stderr;
    koma_error error;
    error_set(&error, fault->error.status, (struct place){fault->error.file, fault->error.line, 0},
              "failed at tick %" PRIu32 ": %s%s", fault->tick,
              fault->rule ? "koma broke one of its own rules: " : "", fault->error.message);
    cli_print_error(&error, out);
    fprintf(out,
            "Found in run %" PRIu32 ", and shrunk from %" PRIu32 " input event%s to %" PRIu32 ".\n",
            campaign->runs_played, found_with, plural(found_with), fuzzer->tape.cues.count);
    if (!campaign->output)
        return print_replay(campaign);
    if (save_recording(campaign, &error))
        return STATUS_FAILED;
    /* The search may have been long, so what it found is not lost with the file. */
    print_replay(campaign);
    return cli_report(&error);
}

/* The replay must be freed, whatever this returns. */
static bool plan_start(const struct cli *cli, struct replay *origin, koma_error *error)
{
    char *facts = replay_init(origin, cli->operands[0], error)
                      ? cli_start_facts(cli, SET, SCENE, error)
                      : NULL;
    const bool planned =
        facts && (replay_add_starts(origin, facts, strlen(facts)) || error_no_memory(error));
    free(facts);
    return planned;
}

static enum exit_status run(const struct cli *cli)
{
    struct campaign campaign = {.runs = DEFAULT_RUNS,
                                .run_ticks = DEFAULT_RUN_TICKS,
                                .map_name = cli->operands[0],
                                .output = cli_value(cli, OUTPUT),
                                .force = cli_flag(cli, FORCE)};
    if (!cli_number(cli, SEED, 0, UINT64_MAX, &campaign.seed) ||
        !cli_number(cli, RUNS, 1, UINT32_MAX, &campaign.runs) ||
        !cli_number(cli, TICKS, 1, RUN_MAX_TICKS, &campaign.run_ticks))
        return STATUS_BAD;
    koma_error error;
    if (!files_spare(campaign.output, campaign.map_name, "map", &error) ||
        !files_may_create(campaign.output, campaign.force, &error))
        return cli_report(&error);
    koma_map *map = files_open_map(campaign.map_name, &error);
    if (!map)
        return cli_report(&error);

    enum exit_status status = STATUS_BAD;
    struct replay origin;
    if (plan_start(cli, &origin, &error) &&
        fuzzer_init(&campaign.fuzzer, map, &origin, campaign.seed, &error))
        status = play_runs(&campaign) ? report_success(&campaign) : report_fault(&campaign);
    else
        cli_report(&error);
    fuzzer_free(&campaign.fuzzer);
    replay_free(&origin);
    koma_map_destroy(map);
    return status;
}

const struct command FUZZ_COMMAND = {
    .name = "fuzz",
    .operands = "MAP",
    .operands_min = 1,
    .operands_max = 1,
    .summary = "Play a map at random, and shrink a failure to a short replay",
    .details = "Looks for input that fails an assert in the map, passes a limit, or breaks one\n"
               "of koma's own rules. Without -o, the replay goes to standard output, and the\n"
               "verdict to standard error. MAP is a file, or a bundled map's name.\n",
    .options = OPTIONS,
    .run = run,
};
