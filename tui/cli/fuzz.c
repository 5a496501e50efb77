/* koma fuzz: plays a map at random, and shrinks what goes wrong to a short replay. */
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "core/koma_test.h"
#include "tui/cli/commands.h"
#include "tui/cli/progress.h"
#include "tui/cli/search.h"
#include "tui/files/map_line.h"

enum {
    RUNS = SEARCH_OPTION_COUNT,
    TICKS
};

enum {
    RUN_MAX_TICKS = 24 * 60 * 60 * KOMA_TICKS_PER_SECOND,
};

static const struct cli_option OPTIONS[] = {
    SEARCH_OPTIONS("pick other runs; one seed always gives the same (0)",
                   "write a failure to this file, as a recording"),
    [RUNS] = {"runs", 0, "N", "play this many runs (2000)"},
    [TICKS] = {"ticks", 0, "N", "play this many ticks in each run (900)"},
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
           cli_plural(verdict->runs), verdict->ticks, cli_plural(verdict->ticks),
           verdict->reached_ending ? ", reached an ending" : "");

    uint32_t unseen = 0;
    for (uint32_t i = 0; koma_map_scene(def->map, i); i++)
        if (!verdict->scenes_reached[i])
            printf("%s %s", unseen++ ? "," : "Scenes never reached:", koma_map_scene(def->map, i));
    if (unseen > 0)
        printf("\n");
    return STATUS_OK;
}

static enum exit_status report_fault(const struct search *search, const koma_fuzz_def *def,
                                     const koma_verdict *verdict)
{
    /* With no output file, standard output is for the replay alone. */
    FILE *out = search->output ? stdout : stderr;
    search_print_failure(
        &verdict->error, verdict->tick,
        verdict->outcome == KOMA_INVARIANT_BROKEN ? "koma broke one of its own rules: " : "", out);
    fprintf(out,
            "Found in run %" PRIu32 ", and shrunk from %" PRIu32 " input event%s to %" PRIu32 ".\n",
            verdict->runs, verdict->events_found, cli_plural(verdict->events_found),
            verdict->events_shrunk);
    return search_deliver(search, verdict->recording,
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

static enum exit_status run(const struct cli *cli)
{
    uint64_t runs = 0;
    uint64_t ticks = 0;
    struct search search;
    if (!cli_number(cli, RUNS, 1, UINT32_MAX, &runs) ||
        !cli_number(cli, TICKS, 1, RUN_MAX_TICKS, &ticks) || !search_open(&search, cli))
        return STATUS_BAD;
    struct progress_line progress = progress_line_start("fuzzing", "run");
    char *map_name = name_for_output(cli->operands[0]);
    const koma_fuzz_def def = {.map = search.map,
                               .map_name = map_name,
                               .start = search.start,
                               .seed = search.seed,
                               .runs = (uint32_t)runs,
                               .ticks = (uint32_t)ticks,
                               .jobs = search.jobs,
                               .coverage = search.coverage.counts,
                               .progress = show_progress,
                               .context = &progress};
    koma_verdict verdict;
    const bool passed = koma_fuzz(&def, &verdict);
    progress_line_erase(&progress);

    enum exit_status status;
    if (passed)
        status = report_success(&def, &verdict);
    else if (verdict.outcome == KOMA_NOT_TESTED)
        status = cli_report(&verdict.error);
    else
        status = report_fault(&search, &def, &verdict);
    koma_verdict_free(&verdict);
    free(map_name);
    return search_close(&search, status);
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
