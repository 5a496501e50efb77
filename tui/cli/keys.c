/* koma keys: shows what this terminal can report, and each input as it arrives. */
#include "tui/cli/commands.h"
#include "tui/play/monitor.h"

enum {
    KEYS
};

static const struct cli_option OPTIONS[] = {
    [KEYS] = {"keys", 0, "LIST", "try out bindings, as 'play --keys' takes them"},
    {0},
};

static enum exit_status run(const struct cli *cli)
{
    koma_error error;
    struct keymap keymap;
    if (!cli_keymap(cli, KEYS, &keymap))
        return STATUS_BAD;

    struct loop *loop = loop_open(NULL, &error);
    const bool ran = loop && monitor_run(loop, &keymap, &error);
    loop_close(loop);
    loop_exit();
    return ran ? STATUS_OK : cli_report(&error);
}

const struct command KEYS_COMMAND = {
    .name = "keys",
    .operands = "",
    .summary = "Show what this terminal can report, and each input as it arrives",
    .details = "Ctrl-C quits.\n",
    .options = OPTIONS,
    .run = run,
};
