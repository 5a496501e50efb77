/*
 * What every command shares. A command is one file that defines a `struct command`; its table of
 * options gives both the parser and --help. Options are asked for by their index in that table:
 *
 *     enum { SEED, FORCE };
 *     static const struct cli_option OPTIONS[] = {
 *         [SEED] = {"seed", 0, "N", "seed the world"},
 *         [FORCE] = {"force", 0, NULL, "overwrite the output"},
 *         {0},
 *     };
 */
#ifndef KOMA_CLI_CLI_H
#define KOMA_CLI_CLI_H

#include <stdio.h>

#include "core/base/array.h"
#include "core/base/error.h"
#include "core/koma_replay.h"
#include "tui/input/keymap.h"
#include "tui/screen/depth.h"

/* From best to worst, so the status of many files is the largest. */
enum exit_status {
    STATUS_OK,
    STATUS_FAILED, /* a replay diverged, an expectation or assertion failed, or fuzz found one */
    STATUS_BAD,    /* bad usage or a bad file */
};

struct cli_option {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* what --help calls its value; NULL for a flag */
    const char *help;  /* may have several lines */
};

struct cli_setting {
    uint32_t option;
    const char *value; /* "" for a flag */
};

/* A parsed command line. Its strings are argv's. */
struct cli {
    const struct command *command;
    ARRAY(struct cli_setting) settings; /* in the order given */
    const char *const *operands;
    uint32_t operand_count;
};

struct command {
    const char *name;
    /* As --help shows them. "MAP" and "MAP..." are optional in a game that has a map of its own:
     * `run` then gets that map's name as its operand. */
    const char *operands;
    uint32_t operands_min, operands_max;
    const char *summary;              /* one short line */
    const char *details;              /* more for --help, ending in a newline; or NULL */
    const struct cli_option *options; /* ends with a zeroed one; or NULL */
    enum exit_status (*run)(const struct cli *cli);
};

/* Parses `argv` from its second item, and runs the command or prints its help. */
enum exit_status cli_run(const struct command *command, int argc, char **argv);
enum exit_status cli_help(const struct command *command);

/* The last value given for an option, or NULL. */
const char *cli_value(const struct cli *cli, uint32_t option);

static inline bool cli_flag(const struct cli *cli, uint32_t option)
{
    return cli_value(cli, option) != NULL;
}

/* Leaves `number` alone if the option was not given. Prints a usage error when it returns false. */
bool cli_number(const struct cli *cli, uint32_t option, uint64_t min, uint64_t max,
                uint64_t *number);

#define CLI_FOLLOW_OPTION                                                              \
    {                                                                                  \
        "follow", 0, "SEAT", "of several players, show what this one sees (default 1)" \
    }

/* The option --colors, and its value. That is left alone if the option was not given. Prints a
 * usage error when false. */
#define CLI_COLORS_OPTION(otherwise)                                        \
    {                                                                       \
        "colors", 0, "DEPTH", "0, 16, 256 or true (default: " otherwise ")" \
    }
bool cli_colors(const struct cli *cli, uint32_t option, enum color_depth *depth);

/* The default keys, rebound by each value of the option. Prints a usage error when false. */
bool cli_keymap(const struct cli *cli, uint32_t option, struct keymap *keymap);

typedef ARRAY(const char *) cli_value_array;

/* Adds every value of an option that may be repeated. Prints an error when false. */
bool cli_values(const struct cli *cli, uint32_t option, cli_value_array *values);

static inline const char *cli_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* The exit status that an error calls for. */
enum exit_status cli_status(const koma_error *error);

/* "FILE:LINE:COLUMN: what is wrong" */
void cli_print_error(const koma_error *error, FILE *out);

/* These print to standard error, with control characters spelt out. */

/* "PROGRAM COMMAND: ...", and a pointer to --help. Returns STATUS_BAD. `cli` may be NULL. */
enum exit_status cli_misuse(const struct cli *cli, const char *format, ...) PRINTF_LIKE(2, 3);

/* Returns the error's cli_status. */
enum exit_status cli_report(const koma_error *error);

/* "FILE:LINE: warning: ..." */
void cli_warn(struct place place, const char *format, ...) PRINTF_LIKE(2, 3);

/* Warns if its last line was cut short, or it is of unknown rules; and of a stale saved state,
 * unless the command `renews` those. */
void cli_warn_of_replay(const koma_replay *replay, bool renews);

#endif
