/* koma play: plays a map in the terminal. */
#include "tui/cli/commands.h"
#include "tui/cli/play_plan.h"
#include "tui/watch/review.h"

enum {
    IDLE_MAX_SECONDS = 7 * 24 * 60 * 60,
    QUOTA_MAX_MIB = 1 << 20,
};

enum {
    CONTINUE,
    FROM,
    UNTIL,
    RELOAD,
    ROOM,
    SEED,
    SCENE,
    SET,
    RECORD,
    FORCE,
    NO_SAVE,
    KEYS,
    STICKY,
    COLORS,
    CALM,
    GUEST,
    PLAYER,
    QUOTA,
    IDLE,
};

static const struct cli_option OPTIONS[] = {
    [CONTINUE] = {"continue", 'c', NULL, "go on with this map's last game"},
    [FROM] = {"from", 0, "REPLAY", "go on from the end of a replay"},
    [UNTIL] = {"until", 0, "TICK", "with --from, go on from this tick"},
    [RELOAD] = {"reload", 0, NULL, "take up each saved edit of the map, in place"},
    [ROOM] = {"room", 0, "NAME", "play with others in this room, and start it if need be"},
    [SEED] = {"seed", 0, "N", "seed a new game's random numbers (default: a fresh seed)"},
    [SCENE] = {"scene", 0, "NAME", "start a new game in this scene"},
    [SET] = {"set", 0, "VAR=N", "start a new game with this value; may be repeated"},
    [RECORD] = {"record", 0, "FILE", "write the recording to this file too"},
    [FORCE] = {"force", 0, NULL, "overwrite that file"},
    [NO_SAVE] = {"no-save", 0, NULL, "neither read nor write saved games"},
    [KEYS] = {"keys", 0, "LIST",
              "rebind keys: a preset (diamond, azerty, dvorak), or a\n"
              "list such as up=i,down=k,action=space+enter"},
    [STICKY] = {"sticky", 0, NULL,
                "where the terminal reports no key releases, keep going\n"
                "until another direction or the stop key"},
    [COLORS] = CLI_COLORS_OPTION("what the terminal has"),
    [CALM] = {"calm", 0, NULL, "draw no flashes, and never shake the view"},
    [GUEST] = {"guest", 0, NULL,
               "for a shared account: save nothing, never suspend, cap\n"
               "the view's size, and end an idle game"},
    [PLAYER] = {"player", 0, "NAME", "keep saved games under this name, even for a guest"},
    [QUOTA] = {"quota", 0, "MIB", "the room for that player's saved games (default 32)"},
    [IDLE] = {"idle", 0, "SECONDS",
              "end the game after this long with no input (default 600\n"
              "for a guest; 0 is never)"},
    {0},
};

static bool refuse(const struct cli *cli, uint32_t option, const char *relation, uint32_t other)
{
    cli_misuse(cli, "--%s %s --%s", OPTIONS[option].name, relation, OPTIONS[other].name);
    return false;
}

static bool check_usage(const struct cli *cli)
{
    static const uint32_t NEEDS[][2] = {{UNTIL, FROM}, {QUOTA, PLAYER}};
    static const uint32_t EXCLUDES[][2] = {{CONTINUE, FROM}, {CONTINUE, NO_SAVE}, {SEED, FROM},
                                           {SCENE, FROM},    {SET, FROM},         {SCENE, CONTINUE},
                                           {SET, CONTINUE},  {FROM, ROOM},        {RELOAD, ROOM}};
    for (size_t i = 0; i < LENGTH(NEEDS); i++)
        if (cli_flag(cli, NEEDS[i][0]) && !cli_flag(cli, NEEDS[i][1]))
            return refuse(cli, NEEDS[i][0], "needs", NEEDS[i][1]);
    for (size_t i = 0; i < LENGTH(EXCLUDES); i++)
        if (cli_flag(cli, EXCLUDES[i][0]) && cli_flag(cli, EXCLUDES[i][1]))
            return refuse(cli, EXCLUDES[i][0], "cannot go with", EXCLUDES[i][1]);
    /* In a room it is also a name. */
    if (cli_flag(cli, PLAYER) && cli_flag(cli, NO_SAVE) && !cli_flag(cli, ROOM))
        return refuse(cli, PLAYER, "cannot go with", NO_SAVE);
    if (cli_flag(cli, RELOAD) && cli->operand_count == 0) {
        cli_misuse(cli, "--reload needs the map file to watch");
        return false;
    }
    return true;
}

static bool make_plan(const struct cli *cli, struct play_plan *plan)
{
    const bool guest = cli_flag(cli, GUEST);
    uint64_t seed = 0;
    uint64_t until = 0;
    uint64_t quota_mib = 0;
    uint64_t idle_seconds = guest ? GUEST_IDLE_SECONDS : 0;
    if (!check_usage(cli) || !cli_values(cli, SET, &plan->sets) ||
        !cli_keymap(cli, KEYS, &plan->keymap) || !cli_colors(cli, COLORS, &plan->loop.depth) ||
        !cli_number(cli, SEED, 0, UINT64_MAX, &seed) ||
        !cli_number(cli, UNTIL, 0, KOMA_TICKS_MAX, &until) ||
        !cli_number(cli, QUOTA, 1, QUOTA_MAX_MIB, &quota_mib) ||
        !cli_number(cli, IDLE, 0, IDLE_MAX_SECONDS, &idle_seconds))
        return false;

    plan->loop.guest = guest;
    plan->game = (struct game_def){
        .map = cli->operand_count > 0 ? cli->operands[0] : NULL,
        .seed = seed,
        .fresh_seeds = !cli_flag(cli, SEED),
        .scene = cli_value(cli, SCENE),
        .sets = plan->sets.at,
        .set_count = plan->sets.count,
        .resume = cli_flag(cli, CONTINUE),
        .from = cli_value(cli, FROM),
        .has_until = cli_flag(cli, UNTIL),
        .until_tick = (uint32_t)until,
        .keymap = &plan->keymap,
        .reloads = cli_flag(cli, RELOAD),
        .record = cli_value(cli, RECORD),
        .force = cli_flag(cli, FORCE),
        .no_save = cli_flag(cli, NO_SAVE) || (guest && !cli_flag(cli, PLAYER)),
        .player = cli_value(cli, PLAYER),
        .quota_bytes = quota_mib << 20,
        .room = cli_value(cli, ROOM),
    };
    plan->saves_room = !cli_flag(cli, NO_SAVE);
    plan->loop.calm = cli_flag(cli, CALM);
    plan->play = (struct play_def){
        .keymap = &plan->keymap,
        .sticky = cli_flag(cli, STICKY),
        .offer_saves = !cli_flag(cli, FROM),
        /* Whoever names a map, or a part of one, has asked for that game alone. */
        .offer_games = cli->operand_count == 0 && !cli_flag(cli, FROM) && !cli_flag(cli, SCENE) &&
                       !cli_flag(cli, SET),
        .idle_seconds = (uint32_t)idle_seconds,
        .review = review_game,
    };
    return true;
}

static enum exit_status run(const struct cli *cli)
{
    struct play_plan plan = {0};
    const enum exit_status status = make_plan(cli, &plan) ? play_in_terminal(&plan) : STATUS_BAD;
    ARRAY_FREE(&plan.sets);
    return status;
}

const struct command PLAY_COMMAND = {
    .name = "play",
    .operands = "[MAP]",
    .operands_max = 1,
    .summary = "Play a map file, or a bundled map by name",
    .details = "Arrows, wasd or hjkl move; Space acts; Tab dashes; the mouse does all three.\n"
               "Esc pauses and shows the keys; Ctrl-C quits. Every game is saved as it goes.\n",
    .options = OPTIONS,
    .run = run,
};
