/* The program's commands, each defined in the file of its name. commands.c picks one. */
#ifndef KOMA_CLI_COMMANDS_H
#define KOMA_CLI_COMMANDS_H

#include "tui/cli/cli.h"

extern const struct command PLAY_COMMAND;
extern const struct command REPLAY_COMMAND;
extern const struct command WATCH_COMMAND;
extern const struct command ROOMS_COMMAND;
extern const struct command EXPORT_COMMAND;
extern const struct command CHECK_COMMAND;
extern const struct command FUZZ_COMMAND;
extern const struct command SOLVE_COMMAND;
extern const struct command KEYS_COMMAND;

#endif
