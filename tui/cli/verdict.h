/* What `koma replay` says of one file: each failure as it is found, or else that all is well. */
#ifndef KOMA_CLI_VERDICT_H
#define KOMA_CLI_VERDICT_H

#include "tui/cli/cli.h"

/* Start with `status` zeroed. */
struct file_verdict {
    const char *path;
    FILE *out;           /* in plain text, a bad file goes to standard error instead */
    uint32_t tap_number; /* its test's number in the Test Anything Protocol; 0 for plain text */
    enum exit_status status;
};

/* The lines that come before all verdicts in TAP. */
void verdict_plan_tap(uint32_t file_count);

/* Says what an error says, and does not hold it against the file. With `names_file`, the line
 * starts with the file's name even if the error is in another, such as its map. */
void verdict_note(const struct file_verdict *verdict, const koma_error *error, bool names_file);

/* The same, and the file has failed. */
void verdict_fail(struct file_verdict *verdict, const koma_error *error, bool names_file);

/* For a file that has not failed. `word` is "ok" or "updated". */
void verdict_pass(const struct file_verdict *verdict, const char *word, const koma_world *world);

#endif
