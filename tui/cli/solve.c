/* koma solve: looks for a way to a goal, or for a dead end, and prints it as a replay. */
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>

#include "core/koma_test.h"
#include "tui/cli/commands.h"
#include "tui/cli/progress.h"
#include "tui/cli/search.h"
#include "tui/files/map_line.h"
#include "tui/system/clock.h"

enum {
    GOAL = SEARCH_OPTION_COUNT,
    DEAD_ENDS,
    SECONDS,
    MEMORY
};

enum {
    DEFAULT_SECONDS = 180,
    SECONDS_MAX = 366 * 24 * 60 * 60,
    MEGABYTES_MAX = SIZE_MAX >> 20 < INT32_MAX ? SIZE_MAX >> 20 : INT32_MAX,
};

static const struct cli_option OPTIONS[] = {
    SEARCH_OPTIONS("seed the world and the search (0)", "write the replay to this file"),
    [GOAL] = {"goal", 0, "CONDITION", "get to where this holds (a won ending)"},
    [DEAD_ENDS] = {"dead-ends", 0, NULL, "look for a state from which the goal is out of reach"},
    [SECONDS] = {"seconds", 0, "N", "give up after this long (180)"},
    [MEMORY] = {"memory", 0, "MB", "keep about this many megabytes of states (1024)"},
    {0},
};

struct time_limit {
    struct progress_line line;
    int64_t start_us, allowed_us;
};

static volatile sig_atomic_t interrupted;

static void note_interrupt(int number)
{
    (void)number;
    interrupted = true;
}

static bool has_time(const struct time_limit *limit)
{
    return clock_now_us() - limit->start_us < limit->allowed_us;
}

static bool show_progress(const koma_solution *so_far, void *context)
{
    struct time_limit *limit = context;
    progress_line_show(&limit->line, "%s: %" PRId64 " of %" PRId64 " s, %" PRIu64 " states",
                       so_far->outcome == KOMA_GAVE_UP ? "solving" : "shortening",
                       (clock_now_us() - limit->start_us) / US_PER_SECOND,
                       limit->allowed_us / US_PER_SECOND, so_far->states);
    return !interrupted && has_time(limit);
}

static void report_giving_up(const koma_solve_def *def, const koma_solution *solution, FILE *out)
{
    const char *cause = interrupted               ? "interrupted"
                        : !has_time(def->context) ? "out of time"
                                                  : "out of moves or memory";
    fprintf(out, "gave up after %" PRIu64 " state%s (%s), and found no %s. That proves nothing",
            solution->states, cli_plural(solution->states), cause,
            def->dead_ends ? "dead end" : "way");
    if (solution->why_unproved)
        fprintf(out, ": %s", solution->why_unproved);
    fputs(".\n", out);
}

static void report_way(const char *verdict, const koma_solution *solution, FILE *out)
{
    fprintf(out,
            "%s %" PRIu32 " move%s and %" PRIu32 " tick%s (shortened from %" PRIu32
            " move%s; %" PRIu64 " state%s seen)\n",
            verdict, solution->moves, cli_plural(solution->moves), solution->length,
            cli_plural(solution->length), solution->moves_found, cli_plural(solution->moves_found),
            solution->states, cli_plural(solution->states));
}

static void report_proof(const char *verdict, const koma_solution *solution, FILE *out)
{
    fprintf(out, "%s by %s, each followed by a wait until the game is at rest.\n", verdict,
            solution->moves_tried);
}

/* Returns whether the outcome is the one that was hoped for. */
static bool report(const koma_solve_def *def, const koma_solution *solution, FILE *out)
{
    char name[sizeof solution->error.file];
    printable_copy(name, sizeof name, koma_map_describe(def->map).name);
    if (solution->outcome != KOMA_MET_FAULT)
        fprintf(out, "%s: ", name);
    switch (solution->outcome) {
    case KOMA_SOLVED:
        report_way("solved in", solution, out);
        return true;
    case KOMA_NO_WAY:
        report_proof("proved that there is no way to the goal", solution, out);
        break;
    case KOMA_DEAD_END:
        report_way("found a dead end after", solution, out);
        report_proof("From there the goal cannot be reached", solution, out);
        break;
    case KOMA_NO_DEAD_END:
        report_proof("proved that there is no dead end that can be reached", solution, out);
        return true;
    case KOMA_GAVE_UP:
        report_giving_up(def, solution, out);
        return def->dead_ends;
    case KOMA_MET_FAULT:
        search_print_failure(&solution->error, solution->length, "", out);
        report_way("The replay gets there in", solution, out);
        break;
    case KOMA_NOT_SEARCHED:
        break;
    }
    return false;
}

/* The first Ctrl-C ends the search and keeps what it has found. A second ends the program. */
static void solve_until_interrupted(const koma_solve_def *def, koma_solution *solution)
{
    struct sigaction before;
    interrupted = false;
    sigaction(SIGINT,
              &(struct sigaction){.sa_handler = note_interrupt, .sa_flags = (int)SA_RESETHAND},
              &before);
    koma_solve(def, solution);
    sigaction(SIGINT, &before, NULL);
}

static enum exit_status run(const struct cli *cli)
{
    uint64_t seconds = DEFAULT_SECONDS;
    uint64_t megabytes = 0;
    struct search search;
    if (!cli_number(cli, SECONDS, 1, SECONDS_MAX, &seconds) ||
        !cli_number(cli, MEMORY, 1, MEGABYTES_MAX, &megabytes) || !search_open(&search, cli))
        return STATUS_BAD;
    struct time_limit limit = {progress_line_start("solving", "state"), clock_now_us(),
                               (int64_t)seconds * US_PER_SECOND};
    char *map_name = map_line_name(cli->operands[0], search.output);
    const koma_solve_def def = {.map = search.map,
                                .map_name = map_name,
                                .start = search.start,
                                .goal = cli_value(cli, GOAL),
                                .dead_ends = cli_flag(cli, DEAD_ENDS),
                                .seed = search.seed,
                                .jobs = search.jobs,
                                .megabytes = (uint32_t)megabytes,
                                .coverage = search.coverage.counts,
                                .progress = show_progress,
                                .context = &limit};
    koma_solution solution;
    solve_until_interrupted(&def, &solution);
    progress_line_erase(&limit.line);

    enum exit_status status = STATUS_BAD;
    if (solution.outcome == KOMA_NOT_SEARCHED && solution.error.line > 0 && !*solution.error.file)
        cli_misuse(cli, "--goal: %s", solution.error.message);
    else if (solution.outcome == KOMA_NOT_SEARCHED)
        cli_report(&solution.error);
    else
        status =
            report(&def, &solution, search.output ? stdout : stderr) ? STATUS_OK : STATUS_FAILED;
    if (solution.replay && !search_deliver(&search, solution.replay, solution.replay))
        status = STATUS_BAD;
    koma_solution_free(&solution);
    free(map_name);
    return search_close(&search, status);
}

const struct command SOLVE_COMMAND = {
    .name = "solve",
    .operands = "MAP",
    .operands_min = 1,
    .operands_max = 1,
    .summary = "Find a way to win a map, or a dead end in it, as a replay",
    .details = "Exits with 0 if it finds a way, and with 1 if it proves that there is none, gives\n"
               "up, or meets a failed assert. With --dead-ends, it exits with 1 if it finds one.\n"
               "Without -o, the replay goes to standard output, and the verdict to standard\n"
               "error. MAP is a file, or a bundled map's name.\n",
    .options = OPTIONS,
    .run = run,
};
