/* koma_main: picks a command by its name, and runs it. */
#include "tui/cli/commands.h"

#include <assert.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "tui/files/program.h"
#include "tui/files/titles.h"

/* In the order of --help. The first runs when none is named. */
static const struct command *const COMMANDS[] = {
    &PLAY_COMMAND,  &REPLAY_COMMAND, &WATCH_COMMAND, &ROOMS_COMMAND, &EXPORT_COMMAND,
    &CHECK_COMMAND, &FUZZ_COMMAND,   &SOLVE_COMMAND, &KEYS_COMMAND,
};

enum {
    HELP_COLUMNS = 80
};

/* Lists the maps that have a title, or those that have none. The shell completions read each line
 * that starts "Bundled". */
static void print_maps(const char *start, bool titled)
{
    size_t column = 0;
    for (const koma_bundled_map *map = program()->maps; map->name; map++) {
        if (titles_read(map, &(struct titled_map){0}) != titled)
            continue;
        if (column == 0 || column + 1 + strlen(map->name) >= HELP_COLUMNS) {
            printf("%s%s", column > 0 ? "\n" : "", start);
            column = strlen(start);
        }
        printf(" %s", map->name);
        column += 1 + strlen(map->name);
    }
    if (column > 0)
        printf("\n");
}

static enum exit_status print_help(void)
{
    const char *name = program()->name;
    printf("Usage: %s [COMMAND] [OPTION]...\n", name);
    if (program_is_koma())
        printf("Plays, replays and tests games that are written as text maps.\n"
               "With no command, shows the bundled games to pick from.\n");
    else
        printf("Plays, replays and tests %s. With no command, plays it.\n", name);
    printf("\nCommands:\n");
    for (size_t i = 0; i < LENGTH(COMMANDS); i++)
        printf("  %-8s%s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    if (program()->map)
        printf("\nEvery command's MAP defaults to the game's own.\n");
    if (program()->maps->name)
        printf("\n");
    print_maps("Bundled games:", true);
    print_maps(program_is_koma() ? "Bundled demos:" : "Bundled maps:", false);
    printf("\n'%s COMMAND --help' lists a command's options; '%s --version' the versions.\n"
           "Exit status: 0 for success; 1 when a replay, an assertion or a search finds a\n"
           "fault; 2 for bad usage or a bad file.\n",
           name, name);
    return STATUS_OK;
}

static enum exit_status print_version(void)
{
    const koma_game *game = program();
    if (!program_is_koma())
        printf("%s%s%s, on ", game->name, game->version ? " " : "",
               game->version ? game->version : "");
    printf("koma %s (rules %d)\n", KOMA_VERSION, KOMA_RULES_VERSION);
    return STATUS_OK;
}

static enum exit_status run_command(int argc, char **argv)
{
    const char *word = argc > 1 ? argv[1] : "";
    const char *next = argc > 2 ? argv[2] : "";
    const bool wants_help =
        strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
    if (strcmp(word, "--version") == 0 || strcmp(next, "--version") == 0)
        return print_version();

    for (size_t i = 0; i < LENGTH(COMMANDS); i++) {
        if (wants_help && strcmp(next, COMMANDS[i]->name) == 0)
            return cli_help(COMMANDS[i]);
        if (strcmp(word, COMMANDS[i]->name) == 0)
            return cli_run(COMMANDS[i], argc - 1, argv + 1);
    }
    if (wants_help)
        return print_help();
    if (argc <= 1 || word[0] == '-')
        return cli_run(COMMANDS[0], argc, argv);
    return cli_misuse(NULL, "unknown command \"%s\"; to play a map, say '%s play MAP'", word,
                      program()->name);
}

int koma_main(const koma_game *game, int argc, char **argv)
{
    assert(game);
    program_set(game, argc > 0 ? argv[0] : NULL);

    /* A limit on file size then fails a write, as a full disk does, and does not end the game. */
    signal(SIGXFSZ, SIG_IGN);

    const enum exit_status status = run_command(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "%s: cannot write to standard output: %s\n", program()->name,
                strerror(errno));
        return STATUS_BAD;
    }
    return (int)status;
}
