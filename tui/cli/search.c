#include "tui/cli/search.h"

#include <inttypes.h>
#include <unistd.h>

#include "tui/files/files.h"
#include "tui/save/start.h"

enum {
    JOBS_MAX = 4096
};

bool search_open(struct search *search, const struct cli *cli)
{
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    uint64_t jobs = cores > 0 ? (uint64_t)cores : 1;
    *search = (struct search){.output = cli_value(cli, SEARCH_OUTPUT),
                              .force = cli_flag(cli, SEARCH_FORCE)};
    if (!cli_number(cli, SEARCH_SEED, 0, UINT64_MAX, &search->seed) ||
        !cli_number(cli, SEARCH_JOBS, 1, JOBS_MAX, &jobs))
        return false;
    search->jobs = (uint32_t)jobs;

    cli_value_array sets = {0};
    if (!cli_values(cli, SEARCH_SET, &sets)) {
        ARRAY_FREE(&sets);
        return false;
    }
    koma_error error;
    if (files_spare(search->output, cli->operands[0], "map", &error) &&
        files_may_create(search->output, search->force, &error))
        search->map = files_open_map(cli->operands[0], &error);
    search->start =
        search->map ? start_facts(sets.at, sets.count, cli_value(cli, SEARCH_SCENE), &error) : NULL;
    ARRAY_FREE(&sets);
    if (search->start &&
        coverage_output_open(&search->coverage, cli_value(cli, SEARCH_COVERAGE), &error))
        return true;
    free(search->start);
    koma_map_destroy(search->map);
    cli_report(&error);
    return false;
}

enum exit_status search_close(struct search *search, enum exit_status status)
{
    status = coverage_output_close(&search->coverage, status);
    free(search->start);
    koma_map_destroy(search->map);
    return status;
}

void search_print_failure(const koma_error *cause, uint32_t tick, const char *preface, FILE *out)
{
    koma_error error;
    error_set(&error, cause->status, (struct place){cause->file, cause->line, 0},
              "failed at tick %" PRIu32 ": %s%s", tick, preface, cause->message);
    cli_print_error(&error, out);
}

bool search_deliver(const struct search *search, const char *for_file, const char *for_stdout)
{
    const char *output = search->output;
    koma_error error;
    FILE *file = output ? files_create(output, search->force, &error) : NULL;
    if (file)
        fputs(for_file, file);
    if (file && files_close(file, output, &error))
        return true;
    fputs(for_stdout, stdout);
    if (output)
        cli_report(&error);
    return !output;
}
