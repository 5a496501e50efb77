#include "tui/cli/search.h"

#include <inttypes.h>
#include <unistd.h>

#include "tui/files/files.h"

enum {
    JOBS_MAX = 4096
};

bool search_jobs(const struct cli *cli, uint32_t option, uint32_t *jobs)
{
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    uint64_t number = cores > 0 ? (uint64_t)cores : 1;
    const bool is_number = cli_number(cli, option, 1, JOBS_MAX, &number);
    *jobs = (uint32_t)number;
    return is_number;
}

koma_map *search_open_map(const struct cli *cli, uint32_t output_option, uint32_t force_option,
                          koma_error *error)
{
    const char *output = cli_value(cli, output_option);
    if (!files_spare(output, cli->operands[0], "map", error) ||
        !files_may_create(output, cli_flag(cli, force_option), error))
        return NULL;
    return files_open_map(cli->operands[0], error);
}

void search_print_failure(const koma_error *cause, uint32_t tick, const char *preface, FILE *out)
{
    koma_error error;
    error_set(&error, cause->status, (struct place){cause->file, cause->line, 0},
              "failed at tick %" PRIu32 ": %s%s", tick, preface, cause->message);
    cli_print_error(&error, out);
}

bool search_deliver(const char *output, bool force, const char *for_file, const char *for_stdout)
{
    koma_error error;
    FILE *file = output ? files_create(output, force, &error) : NULL;
    if (file)
        fputs(for_file, file);
    if (file && files_close(file, output, &error))
        return true;
    fputs(for_stdout, stdout);
    if (output)
        cli_report(&error);
    return !output;
}
