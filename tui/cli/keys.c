/* koma keys: shows what this terminal can report, and each input as it arrives. */
#include "tui/cli/commands.h"
#include "tui/files/files.h"
#include "tui/files/program.h"
#include "tui/play/monitor.h"

enum {
    KEYS
};

static const struct cli_option OPTIONS[] = {
    [KEYS] = {"keys", 0, "LIST", "try out bindings, as 'play --keys' takes them"},
    {0},
};

/* `name` may be NULL. */
static bool add_buttons(struct keymap *keymap, const char *name, koma_error *error)
{
    koma_map *map = name ? files_open_map(name, error) : NULL;
    const bool fits = (map || !name) && keymap_check(keymap, map, error);
    if (fits && map)
        keymap_fit(keymap, map);
    koma_map_destroy(map);
    return fits;
}

static enum exit_status run(const struct cli *cli)
{
    koma_error error;
    struct keymap keymap;
    if (!cli_keymap(cli, KEYS, &keymap))
        return STATUS_BAD;
    const char *own_map = program()->map ? program()->default_map : NULL;
    if (!add_buttons(&keymap, cli->operand_count > 0 ? cli->operands[0] : own_map, &error))
        return cli_report(&error);

    struct loop *loop = loop_open(NULL, &error);
    const bool ran = loop && monitor_run(loop, &keymap, &error);
    loop_close(loop);
    loop_exit();
    return ran ? STATUS_OK : cli_report(&error);
}

const struct command KEYS_COMMAND = {
    .name = "keys",
    .operands = "[MAP]",
    .operands_max = 1,
    .summary = "Show what this terminal can report, and each input as it arrives",
    .details = "With a map, it shows that game's own buttons too. Ctrl-C quits.\n",
    .options = OPTIONS,
    .run = run,
};
