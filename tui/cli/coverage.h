/*
 * --coverage FILE, for any command that runs a map: an LCOV file, and a summary of what never ran.
 *
 *     struct coverage_output output;
 *     if (!coverage_output_open(&output, cli_value(cli, COVERAGE), &error))
 *         return cli_report(&error);
 *     def.coverage = output.counts;
 *     return coverage_output_close(&output, run_it(&def));
 */
#ifndef KOMA_CLI_COVERAGE_H
#define KOMA_CLI_COVERAGE_H

#include "core/base/buffer.h"
#include "core/koma_coverage.h"
#include "tui/cli/cli.h"

/* The row for a command's table of options. */
#define COVERAGE_OPTION                                                             \
    {                                                                               \
        "coverage", 0, "FILE", "write which script lines ran to this file, as LCOV" \
    }

struct coverage_output {
    const char *path;
    koma_coverage *counts;   /* NULL if no coverage is wanted */
    struct buffer map_paths; /* each with its terminator */
};

/* `path` is NULL for no coverage. It refuses a file that exists and is not LCOV, since that is
 * probably an operand that has slipped into the option's place. There is then nothing to close. */
bool coverage_output_open(struct coverage_output *output, const char *path, koma_error *error);

/* Names a file that may have the text of a map which is run under another name. */
void coverage_output_offer(struct coverage_output *output, const char *map_path);

/* Writes the file, prints the summary to standard error, and frees the output. Returns the
 * command's `status`, or a worse one if the file cannot be written. */
enum exit_status coverage_output_close(struct coverage_output *output, enum exit_status status);

#endif
