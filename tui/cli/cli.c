#include "tui/cli/cli.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "tui/files/program.h"

enum {
    OPTIONS_MAX = 32,
    /* getopt_long gives an option's index plus this, which no letter is. */
    FIRST_LONG_CODE = 256,
    HELP_CODE = 'h',
    HELP_COLUMN = 22,
};

static const struct cli_option HELP_OPTION = {"help", HELP_CODE, NULL, "show this help"};

static uint32_t count_options(const struct command *command)
{
    uint32_t count = 0;
    while (command->options && command->options[count].name && count < OPTIONS_MAX)
        count++;
    return count;
}

static void print_option(const struct cli_option *option)
{
    int column = option->letter ? printf("  -%c, ", option->letter) : printf("  ");
    column += printf("--%s", option->name);
    if (option->value)
        column += printf(" %s", option->value);
    if (column >= HELP_COLUMN - 1) {
        putchar('\n');
        column = 0;
    }
    for (const char *line = option->help; *line; column = 0) {
        const int length = (int)strcspn(line, "\n");
        printf("%*s%.*s\n", HELP_COLUMN - column, "", length, line);
        line += length + (line[length] == '\n');
    }
}

static bool defaults_to_own_map(const struct command *command)
{
    return program()->map && command->operands &&
           strncmp(command->operands, "MAP", strlen("MAP")) == 0;
}

enum exit_status cli_help(const struct command *command)
{
    printf("Usage: %s %s%s", program()->name, command->name,
           command->options ? " [OPTION]..." : "");
    if (defaults_to_own_map(command))
        printf(" [MAP]%s", command->operands + strlen("MAP"));
    else if (command->operands && *command->operands)
        printf(" %s", command->operands);
    printf("\n%s\n", command->summary);
    if (command->details)
        printf("\n%s", command->details);
    printf("\nOptions:\n");
    for (uint32_t i = 0; i < count_options(command); i++)
        print_option(&command->options[i]);
    print_option(&HELP_OPTION);
    return STATUS_OK;
}

/* A command's options as getopt_long wants them. */
struct getopt_tables {
    struct option longs[OPTIONS_MAX + 2];
    char letters[2 * OPTIONS_MAX + 3];
};

static struct getopt_tables make_tables(const struct command *command)
{
    struct getopt_tables tables = {.letters = {':', HELP_CODE}};
    char *letter = tables.letters + 2;
    const uint32_t count = count_options(command);
    for (uint32_t i = 0; i < count; i++) {
        const struct cli_option *option = &command->options[i];
        tables.longs[i] =
            (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                            FIRST_LONG_CODE + (int)i};
        if (option->letter)
            *letter++ = option->letter;
        if (option->letter && option->value)
            *letter++ = ':';
    }
    tables.longs[count] = (struct option){HELP_OPTION.name, no_argument, NULL, HELP_CODE};
    return tables;
}

/* The option that a result of getopt_long stands for, or NONE. */
static uint32_t find_option(const struct command *command, int code)
{
    if (code >= FIRST_LONG_CODE)
        return (uint32_t)(code - FIRST_LONG_CODE);
    for (uint32_t i = 0; i < count_options(command); i++)
        if (code && command->options[i].letter == code)
            return i;
    return NONE;
}

static enum exit_status refuse_option(const struct cli *cli, const char *word)
{
    const uint32_t index = find_option(cli->command, optopt);
    if (index != NONE) {
        const struct cli_option *option = &cli->command->options[index];
        return option->value ? cli_misuse(cli, "--%s needs its %s", option->name, option->value)
                             : cli_misuse(cli, "--%s takes no value", option->name);
    }
    return optopt && optopt != HELP_CODE ? cli_misuse(cli, "unknown option -%c", optopt)
                                         : cli_misuse(cli, "unknown option %s", word);
}

static enum exit_status parse_and_run(struct cli *cli, int argc, char **argv)
{
    const struct command *command = cli->command;
    const struct getopt_tables tables = make_tables(command);
    for (int code = 0; (code = getopt_long(argc, argv, tables.letters, tables.longs, NULL)) >= 0;) {
        if (code == HELP_CODE)
            return cli_help(command);
        const uint32_t option = find_option(command, code);
        if (option == NONE)
            return refuse_option(cli, argv[optind - 1]);
        if (!ARRAY_PUSH(&cli->settings, (struct cli_setting){option, optarg ? optarg : ""}))
            return cli_misuse(cli, "%s", koma_status_text(KOMA_NO_MEMORY));
    }

    cli->operands = (const char *const *)argv + optind;
    cli->operand_count = argc > optind ? (uint32_t)(argc - optind) : 0;
    if (cli->operand_count == 0 && defaults_to_own_map(command)) {
        cli->operands = &program()->default_map;
        cli->operand_count = 1;
    }
    if (cli->operand_count < command->operands_min)
        return cli_misuse(cli, "missing %.*s", (int)strcspn(command->operands, ". "),
                          command->operands);
    if (cli->operand_count > command->operands_max)
        return cli_misuse(cli, "unexpected argument \"%s\"", cli->operands[command->operands_max]);
    return command->run(cli);
}

enum exit_status cli_run(const struct command *command, int argc, char **argv)
{
    struct cli cli = {.command = command};
    const enum exit_status status = parse_and_run(&cli, argc, argv);
    ARRAY_FREE(&cli.settings);
    return status;
}

const char *cli_value(const struct cli *cli, uint32_t option)
{
    for (uint32_t i = cli->settings.count; i-- > 0;)
        if (cli->settings.at[i].option == option)
            return cli->settings.at[i].value;
    return NULL;
}

bool cli_number(const struct cli *cli, uint32_t option, uint64_t min, uint64_t max,
                uint64_t *number)
{
    const char *text = cli_value(cli, option);
    if (!text)
        return true;
    char *end = NULL;
    errno = 0;
    const uint64_t value = strtoull(text, &end, 10);
    /* strtoull would take a minus sign, and wrap. */
    if (*text < '0' || *text > '9' || *end || errno || value < min || value > max) {
        cli_misuse(cli, "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"",
                   cli->command->options[option].name, min, max, text);
        return false;
    }
    *number = value;
    return true;
}

bool cli_colors(const struct cli *cli, uint32_t option, enum color_depth *depth)
{
    static const char *const NAMES[] = {
        [DEPTH_NONE] = "0", [DEPTH_16] = "16", [DEPTH_256] = "256", [DEPTH_TRUE] = "true"};
    const char *text = cli_value(cli, option);
    for (size_t i = 0; text && i < LENGTH(NAMES); i++) {
        if (NAMES[i] && strcmp(text, NAMES[i]) == 0) {
            *depth = (enum color_depth)i;
            return true;
        }
    }
    if (text)
        cli_misuse(cli, "--colors takes 0, 16, 256 or true, not \"%s\"", text);
    return !text;
}

bool cli_keymap(const struct cli *cli, uint32_t option, struct keymap *keymap)
{
    keymap_init(keymap);
    for (uint32_t i = 0; i < cli->settings.count; i++) {
        const struct cli_setting setting = cli->settings.at[i];
        koma_error error;
        if (setting.option == option && !keymap_parse(keymap, setting.value, &error)) {
            cli_misuse(cli, "--%s: %s", cli->command->options[option].name, error.message);
            return false;
        }
    }
    return true;
}

bool cli_values(const struct cli *cli, uint32_t option, cli_value_array *values)
{
    for (uint32_t i = 0; i < cli->settings.count; i++) {
        const struct cli_setting setting = cli->settings.at[i];
        if (setting.option == option && !ARRAY_PUSH(values, setting.value)) {
            cli_misuse(cli, "%s", koma_status_text(KOMA_NO_MEMORY));
            return false;
        }
    }
    return true;
}

static void print_error(const koma_error *error, const char *label, FILE *out)
{
    char place[sizeof ":4294967295:4294967295"] = "";
    if (*error->file && error->line && error->column)
        snprintf(place, sizeof place, ":%" PRIu32 ":%" PRIu32, error->line, error->column);
    else if (*error->file && error->line)
        snprintf(place, sizeof place, ":%" PRIu32, error->line);
    /* Keeps the two streams in order when they go to one file. */
    fflush(stdout);
    fprintf(out, "%s%s: %s%s\n", *error->file ? error->file : program()->name, place, label,
            error->message);
}

enum exit_status cli_misuse(const struct cli *cli, const char *format, ...)
{
    koma_error error;
    va_list arguments;
    va_start(arguments, format);
    error_set_v(&error, KOMA_BAD_ARGUMENT, (struct place){0}, format, arguments);
    va_end(arguments);

    const char *space = cli ? " " : "";
    const char *name = cli ? cli->command->name : "";
    fprintf(stderr, "%s%s%s: %s\nTry '%s%s%s --help'.\n", program()->name, space, name,
            error.message, program()->name, space, name);
    return STATUS_BAD;
}

enum exit_status cli_status(const koma_error *error)
{
    switch (error->status) {
    case KOMA_OK:
        return STATUS_OK;
    case KOMA_ASSERTION_FAILED:
    case KOMA_EXPECTATION_FAILED:
    case KOMA_DIVERGED:
        return STATUS_FAILED;
    default:
        return STATUS_BAD;
    }
}

void cli_print_error(const koma_error *error, FILE *out)
{
    print_error(error, "", out);
}

enum exit_status cli_report(const koma_error *error)
{
    cli_print_error(error, stderr);
    return cli_status(error);
}

void cli_warn(struct place place, const char *format, ...)
{
    koma_error warning;
    va_list arguments;
    va_start(arguments, format);
    error_set_v(&warning, KOMA_OK, place, format, arguments);
    va_end(arguments);
    print_error(&warning, "warning: ", stderr);
}

void cli_warn_of_replay(const koma_replay *replay, bool renews)
{
    const koma_replay_info info = koma_replay_describe(replay);
    if (info.has_unknown_rules)
        cli_warn((struct place){.file = info.name},
                 "recorded under rules %" PRIu32 ", and this %s has rules %d; it may play "
                 "differently, and its hashes are not checked",
                 info.rules_version, program()->name, KOMA_RULES_VERSION);
    if (info.cut_line)
        cli_warn((struct place){.file = info.name, .line = info.cut_line},
                 "the recording ends in the middle of this line, which is skipped");
    if (info.stale_state_line && !renews)
        cli_warn((struct place){.file = info.name, .line = info.stale_state_line},
                 "this saved state, or the map or input above it, has been edited, so seeking "
                 "cannot use it; '%s replay --update' renews it",
                 program()->name);
}
