/* koma watch: shows a replay in the terminal, and lets the viewer take over. */
#include "tui/cli/commands.h"
#include "tui/cli/play_plan.h"
#include "tui/files/files.h"
#include "tui/save/habits.h"
#include "tui/watch/review.h"
#include "tui/watch/viewer.h"

enum {
    ROOM,
    GUEST,
    START,
    PAUSED,
    FOLLOW,
    COLORS,
    CALM,
    KEYS,
    STICKY,
    RECORD,
    FORCE,
    NO_SAVE
};

static const struct cli_option OPTIONS[] = {
    [ROOM] = {"room", 0, "NAME", "look on at this room, in place of a replay"},
    [GUEST] = {"guest", 0, NULL, "with --room, limit the watcher as play limits a guest"},
    [START] = {"start", 0, "TICK", "begin when this many ticks have run"},
    [PAUSED] = {"paused", 0, NULL, "begin paused"},
    [FOLLOW] = CLI_FOLLOW_OPTION,
    [COLORS] = CLI_COLORS_OPTION("what the terminal has"),
    [CALM] = {"calm", 0, NULL, "draw no flashes, and never shake the view"},
    [KEYS] = {"keys", 0, "LIST", "rebind the keys of a game that is taken over, as in play"},
    [STICKY] = {"sticky", 0, NULL, "take over with sticky keys, as in play"},
    [RECORD] = {"record", 0, "FILE", "record the room, or a game that is taken over"},
    [FORCE] = {"force", 0, NULL, "overwrite that file"},
    [NO_SAVE] = {"no-save", 0, NULL, "do not save a game that is taken over"},
    {0},
};

struct watch_plan {
    struct viewer_def viewer;
    struct game_def game;
    struct play_def play;
    struct loop_def loop;
};

static bool play_on(struct loop *loop, struct game *game, const struct play_def *def,
                    koma_error *error)
{
    const bool played = play_run(loop, game, def, error) != PLAY_FAILED;
    return game_close(game, played ? error : NULL) && played;
}

/* Where a game cannot be taken over, the viewer says why and goes on. */
static bool watch(struct watch_plan plan, struct loop *loop, struct timeline *timeline,
                  koma_error *error)
{
    koma_error refusal;
    plan.game.watcher = (struct watcher){loop_show_progress, loop};
    enum viewer_end end;
    while ((end = viewer_run(loop, timeline, &plan.viewer)) == VIEWER_TAKE_OVER) {
        plan.game.until_tick = koma_world_tick(timeline_world(timeline));
        plan.game.seat = koma_world_selected(timeline_world(timeline));
        struct game *game = game_open(&plan.game, &refusal);
        if (game)
            return play_on(loop, game, &plan.play, error);
        plan.viewer = (struct viewer_def){
            .start_tick = plan.game.until_tick, .paused = true, .notice = refusal.message};
    }
    *error = timeline->trouble;
    return end == VIEWER_NO_MEMORY ? error_no_memory(error) : error->status == KOMA_OK;
}

static enum exit_status watch_in_terminal(struct watch_plan plan, struct timeline *timeline)
{
    cli_warn_of_replay(timeline->replay, false);
    if (koma_replay_describe(timeline->replay).stale_state_line)
        plan.viewer.notice =
            "This recording has been edited since its states were saved, so seeking may be slow.";
    koma_error error;
    if (!files_spare(plan.game.record, plan.game.from, "replay", &error) ||
        !files_spare_map_of(plan.game.record, timeline->replay, &error) ||
        !files_may_create(plan.game.record, plan.game.force, &error))
        return cli_report(&error);
    struct loop *loop = loop_open(&plan.loop, &error);
    const bool fine = loop && watch(plan, loop, timeline, &error);
    loop_close(loop);
    return fine ? STATUS_OK : cli_report(&error);
}

static enum exit_status watch_room(const struct cli *cli, const struct keymap *keymap,
                                   enum color_depth depth)
{
    if (cli->operand_count > 0 || cli_flag(cli, START) || cli_flag(cli, PAUSED) ||
        cli_flag(cli, FOLLOW))
        return cli_misuse(cli, "--room cannot go with a replay, --start, --paused or --follow");
    const bool guest = cli_flag(cli, GUEST);
    const struct play_plan plan = {
        .game = {.room = cli_value(cli, ROOM),
                 .record = cli_value(cli, RECORD),
                 .force = cli_flag(cli, FORCE),
                 .no_save = guest || cli_flag(cli, NO_SAVE)},
        .play = {.keymap = keymap, .idle_seconds = guest ? GUEST_IDLE_SECONDS : 0},
        .loop = {.guest = guest, .depth = depth, .calm = cli_flag(cli, CALM)},
        .watches_room = true,
    };
    return play_in_terminal(&plan);
}

/* Whether the account's owner has turned flashes and shaking off in a game's pause menu. */
static bool is_calm_by_habit(void)
{
    struct save_dir dir;
    return save_dir_init(&dir, "", NULL, NULL, NULL) && habits_read(&dir).calm;
}

static enum exit_status run(const struct cli *cli)
{
    uint64_t start_tick = 0;
    uint64_t seat = 1;
    struct keymap keymap;
    enum color_depth depth = DEPTH_DETECT;
    if (!cli_number(cli, START, 0, UINT32_MAX, &start_tick) || !cli_keymap(cli, KEYS, &keymap) ||
        !cli_number(cli, FOLLOW, 1, KOMA_PLAYERS_MAX, &seat) || !cli_colors(cli, COLORS, &depth))
        return STATUS_BAD;
    if (cli_flag(cli, ROOM))
        return watch_room(cli, &keymap, depth);
    if (cli->operand_count == 0)
        return cli_misuse(cli, "missing REPLAY");
    if (cli_flag(cli, GUEST))
        return cli_misuse(cli, "--guest needs --room");
    const struct watch_plan plan = {
        .viewer = {.start_tick = (uint32_t)start_tick, .paused = cli_flag(cli, PAUSED)},
        .game = {.from = cli->operands[0],
                 .has_until = true,
                 .fresh_seeds = true,
                 .record = cli_value(cli, RECORD),
                 .force = cli_flag(cli, FORCE),
                 .no_save = cli_flag(cli, NO_SAVE)},
        .play = {.keymap = &keymap, .sticky = cli_flag(cli, STICKY), .review = review_game},
        .loop = {.depth = depth, .calm = cli_flag(cli, CALM) || is_calm_by_habit()},
    };
    struct timeline timeline;
    const enum exit_status status =
        timeline_open(&timeline, cli->operands[0], true) &&
                timeline_follow(&timeline, (uint32_t)seat) &&
                keymap_check(&keymap, koma_world_describe(timeline_world(&timeline)).map,
                             &timeline.trouble)
            ? watch_in_terminal(plan, &timeline)
            : cli_report(&timeline.trouble);
    timeline_free(&timeline);
    loop_exit();
    return status;
}

const struct command WATCH_COMMAND = {
    .name = "watch",
    .operands = "[REPLAY]",
    .operands_max = 1,
    .summary = "Show a replay, with pause, step, speed and seek; or a room",
    .details = "Space pauses, arrows seek and change speed, t takes over, and ? lists the keys.\n",
    .options = OPTIONS,
    .run = run,
};
