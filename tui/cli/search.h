/* What the commands that search a map, `fuzz` and `solve`, have in common. */
#ifndef KOMA_CLI_SEARCH_H
#define KOMA_CLI_SEARCH_H

#include "tui/cli/coverage.h"

/* The options that both have. Each command's own follow, from SEARCH_OPTION_COUNT. */
enum {
    SEARCH_SEED,
    SEARCH_JOBS,
    SEARCH_SCENE,
    SEARCH_SET,
    SEARCH_OUTPUT,
    SEARCH_FORCE,
    SEARCH_COVERAGE,
    SEARCH_OPTION_COUNT
};

#define SEARCH_OPTIONS(seed_help, output_help)                                            \
    [SEARCH_SEED] = {"seed", 0, "N", seed_help},                                          \
    [SEARCH_JOBS] =                                                                       \
        {"jobs", 0, "N",                                                                  \
         "use this many threads; any number gives the same result\n(one for each core)"}, \
    [SEARCH_SCENE] = {"scene", 0, "NAME", "start in this scene"},                         \
    [SEARCH_SET] = {"set", 0, "VAR=N", "start with this value; may be repeated"},         \
    [SEARCH_OUTPUT] = {"output", 'o', "REPLAY", output_help},                             \
    [SEARCH_FORCE] = {"force", 0, NULL, "overwrite the output"},                          \
    [SEARCH_COVERAGE] = COVERAGE_OPTION

/* What those options and the operand come to. */
struct search {
    koma_map *map;
    char *start; /* facts */
    uint64_t seed;
    uint32_t jobs;
    const char *output; /* or NULL */
    bool force;
    struct coverage_output coverage;
};

/* False, having said why and with nothing to close, if the search cannot start or its output may
 * not be written. */
bool search_open(struct search *search, const struct cli *cli);

/* Writes any coverage. Returns `status`, or a worse one if that fails. */
enum exit_status search_close(struct search *search, enum exit_status status);

/* "FILE:LINE: failed at tick N: ", and then `preface` and the cause. */
void search_print_failure(const koma_error *cause, uint32_t tick, const char *preface, FILE *out);

/* Writes `for_file` to the output, or with none prints `for_stdout`. If the file cannot be
 * written it reports that, prints all the same so that a long search is not lost, and is false. */
bool search_deliver(const struct search *search, const char *for_file, const char *for_stdout);

#endif
