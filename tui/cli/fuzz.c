/* koma fuzz: plays a map at random, and shrinks what goes wrong to a short replay. */
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "core/koma_test.h"
#include "tui/cli/commands.h"
#include "tui/cli/coverage.h"
#include "tui/cli/progress.h"
#include "tui/cli/search.h"
#include "tui/files/map_line.h"

enum {
    SEED,
    RUNS,
    TICKS,
    JOBS,
    SCENE,
    SET,
    OUTPUT,
    FORCE,
    COVERAGE
};

enum {
    RUN_MAX_TICKS = 24 * 60 * 60 * KOMA_TICKS_PER_SECOND,
};

static const struct cli_option OPTIONS[] = {
    [SEED] = {"seed", 0, "N", "pick other runs; one seed always gives the same (0)"},
    [RUNS] = {"runs", 0, "N", "play this many runs (2000)"},
    [TICKS] = {"ticks", 0, "N", "play this many ticks in each run (900)"},
    [JOBS] = SEARCH_JOBS_OPTION,
    [SCENE] = {"scene", 0, "NAME", "start in this scene"},
    [SET] = {"set", 0, "VAR=N", "start with this value; may be repeated"},
    [OUTPUT] = {"output", 'o', "REPLAY", "write a failure to this file, as a recording"},
    [FORCE] = {"force", 0, NULL, "overwrite the output"},
    [COVERAGE] = COVERAGE_OPTION,
    {0},
};

static void show_progress(uint32_t played, uint32_t runs, void *line)
{
    progress_line_update(line, played, runs);
}

/* Says how far the runs got, since "ok" means little of a scene that none of them saw. */
static enum exit_status report_success(const koma_fuzz_def *def, const koma_verdict *verdict)
{
    char name[sizeof verdict->error.file];
    printable_copy(name, sizeof name, koma_map_describe(def->map).name);
    printf("%s: ok, %" PRIu32 " run%s, %" PRIu64 " tick%s%s\n", name, verdict->runs,
           search_plural(verdict->runs), verdict->ticks, search_plural(verdict->ticks),
           verdict->reached_ending ? ", reached an ending" : "");

    uint32_t unseen = 0;
    for (uint32_t i = 0; koma_map_scene(def->map, i); i++)
        if (!verdict->scenes_reached[i])
            printf("%s %s", unseen++ ? "," : "Scenes never reached:", koma_map_scene(def->map, i));
    if (unseen > 0)
        printf("\n");
    return STATUS_OK;
}

static enum exit_status report_fault(const struct cli *cli, const koma_fuzz_def *def,
                                     const koma_verdict *verdict)
{
    /* With no output file, standard output is for the replay alone. */
    const char *output = cli_value(cli, OUTPUT);
    FILE *out = output ? stdout : stderr;
    search_print_failure(
        &verdict->error, verdict->tick,
        verdict->outcome == KOMA_INVARIANT_BROKEN ? "koma broke one of its own rules: " : "", out);
    fprintf(out,
            "Found in run %" PRIu32 ", and shrunk from %" PRIu32 " input event%s to %" PRIu32 ".\n",
            verdict->runs, verdict->events_found, search_plural(verdict->events_found),
            verdict->events_shrunk);
    return search_deliver(output, cli_flag(cli, FORCE), verdict->recording,
                          def->map_name ? verdict->replay : verdict->recording)
               ? STATUS_FAILED
               : STATUS_BAD;
}

/* How the replay on standard output is to name the map; NULL if it must embed it instead. Only a
 * redirection to a file tells which folder the replay will be in. */
static char *name_for_output(const char *map_name)
{
    char path[PATH_MAX];
    struct stat status;
    const bool is_file =
        realpath("/dev/stdout", path) && stat(path, &status) == 0 && S_ISREG(status.st_mode);
    return map_line_name(map_name, is_file ? path : NULL);
}

static enum exit_status fuzz(const struct cli *cli, koma_fuzz_def def)
{
    koma_error error;
    struct coverage_output coverage;
    if (!coverage_output_open(&coverage, cli_value(cli, COVERAGE), &error))
        return cli_report(&error);
    def.coverage = coverage.counts;
    struct progress_line progress = progress_line_start("fuzzing", "run");
    def.progress = show_progress;
    def.context = &progress;
    char *map_name = name_for_output(cli->operands[0]);
    def.map_name = map_name;
    koma_verdict verdict;
    const bool passed = koma_fuzz(&def, &verdict);
    progress_line_erase(&progress);

    enum exit_status status;
    if (passed)
        status = report_success(&def, &verdict);
    else if (verdict.outcome == KOMA_NOT_TESTED)
        status = cli_report(&verdict.error);
    else
        status = report_fault(cli, &def, &verdict);
    koma_verdict_free(&verdict);
    free(map_name);
    return coverage_output_close(&coverage, status);
}

static enum exit_status run(const struct cli *cli)
{
    koma_fuzz_def def = {0};
    uint64_t runs = 0;
    uint64_t ticks = 0;
    if (!cli_number(cli, SEED, 0, UINT64_MAX, &def.seed) ||
        !cli_number(cli, RUNS, 1, UINT32_MAX, &runs) ||
        !cli_number(cli, TICKS, 1, RUN_MAX_TICKS, &ticks) || !search_jobs(cli, JOBS, &def.jobs))
        return STATUS_BAD;
    def.runs = (uint32_t)runs;
    def.ticks = (uint32_t)ticks;

    koma_error error;
    koma_map *map = search_open_map(cli, OUTPUT, FORCE, &error);
    char *start = map ? cli_start_facts(cli, SET, SCENE, &error) : NULL;
    def.map = map;
    def.start = start;
    const enum exit_status status = start ? fuzz(cli, def) : cli_report(&error);
    free(start);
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
