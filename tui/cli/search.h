/* What the commands that search a map, `fuzz` and `solve`, have in common. */
#ifndef KOMA_CLI_SEARCH_H
#define KOMA_CLI_SEARCH_H

#include "tui/cli/cli.h"

#define SEARCH_JOBS_OPTION                                                                 \
    {                                                                                      \
        "jobs", 0, "N",                                                                    \
            "use this many threads; any number gives the same result\n(one for each core)" \
    }

/* Prints a usage error when it returns false. */
bool search_jobs(const struct cli *cli, uint32_t option, uint32_t *jobs);

/* Opens the command's map, once it is sure that the output may be written. NULL on failure. */
koma_map *search_open_map(const struct cli *cli, uint32_t output_option, uint32_t force_option,
                          koma_error *error);

/* "FILE:LINE: failed at tick N: ", and then `preface` and the cause. */
void search_print_failure(const koma_error *cause, uint32_t tick, const char *preface, FILE *out);

/* Writes `for_file` to `output`, or with no output prints `for_stdout`. If the file cannot be
 * written it reports that, prints all the same so that a long search is not lost, and is false. */
bool search_deliver(const char *output, bool force, const char *for_file, const char *for_stdout);

static inline const char *search_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
