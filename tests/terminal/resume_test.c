/* Recordings of real games on a terminal, and what a killed one leaves. */
#include <signal.h>

#include "core/base/random.h"
#include "core/world/world.h"
#include "tests/support/pty.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"
#include "tui/save/game.h"

enum {
    LANES = 10,
    ROUNDS = 20,
};

#define KITTY_ACTION "\033[32u\033[32;1:3u"
#define KITTY_RIGHT_DOWN "\033[C"

static const char COUNTER_MAP[] = "koma-map 1\ntile .\nvar count\nstatus \"Count {count};\"\n"
                                  "scene a\n|........\n|........\n"
                                  "on press action\nset count += 1\nend\n"
                                  "actor at=5,1 circle=8 solid move=wander\n";

/* The number on the screen, or -1. */
static int32_t count_shown(struct pty *pty)
{
    const char *status = strstr(emulator_text(&pty->emulator), "Count ");
    return status ? (int32_t)strtol(status + strlen("Count "), NULL, 10) : -1;
}

static struct pty *continue_game(const char *map)
{
    return pty_start(&(struct pty_def){
        .arguments = PTY_LIST("play", map, "--continue"),
        .environment = PTY_LIST(text_format("XDG_STATE_HOME=%s", scratch_path("state"))),
        .kitty = true,
    });
}

/* Returns the count, which must be no less than any that was shown. */
static int32_t assert_resumes(const char *map, int32_t shown)
{
    struct game *game = game_open(&(struct game_def){.map = map, .resume = true}, NULL);
    ck_assert_ptr_nonnull(game);
    const char *notice = game_next_notice(game);
    ck_assert_msg(!notice || strstr(notice, "goes on where it was") ||
                      (shown < 0 && strstr(notice, "no saved game")),
                  "%s", notice);

    /* The last presses may still be waiting, each for a tick of its own. */
    for (int32_t tick = 0; tick < BACKLOG_MAX; tick++)
        ck_assert(game_step(game));
    const int32_t count = var_named(game_world(game), "count");
    ck_assert_int_ge(count, shown);
    ck_assert_uint_eq(koma_world_controls(game_world(game)).held, 0);
    game_close(game, NULL);
    return count;
}

/* One in five is killed while it starts, and perhaps while it copies its save. */
static void play_and_kill(struct pty *pty, uint32_t *random)
{
    if (random_between(random, 0, 4) > 0) {
        pty_wait_for(pty, "Count ");
        pty_type(pty, KITTY_RIGHT_DOWN);
        for (int32_t presses = random_between(random, 1, 2); presses > 0; presses--) {
            pty_type(pty, KITTY_ACTION);
            pty_idle(pty, random_between(random, 0, 20));
        }
    }
    kill(pty->child, SIGKILL);
    ck_assert_int_eq(pty_wait_exit(pty), 128 + SIGKILL);
}

/* In every other lane, the map is edited after each kill. */
TEST_EACH(games_killed_at_random_moments_resume_with_every_input_that_was_shown, LANES)
{
    const char *map = scratch_write("counter.map", COUNTER_MAP);
    uint32_t random = random_stream(1, (uint32_t)_i);
    int32_t count = -1;
    for (int round = 0; round < ROUNDS; round++) {
        struct pty *pty = continue_game(map);
        pty_idle(pty, random_between(&random, 0, 4));
        play_and_kill(pty, &random);
        const int32_t shown = count_shown(pty);
        if (_i % 2)
            scratch_write("counter.map", text_replace(COUNTER_MAP, "var count",
                                                      text_format("var v%d\nvar count", round)));
        count = assert_resumes(map, shown > count ? shown : count);
        pty_close(pty);
    }
    ck_assert_int_gt(count, 0);
    ck_assert_int_eq(shell("koma replay state/koma/*.replay").status, 0);
}

TEST(a_recording_at_80_by_24_replays_headless_and_continues_at_200_by_60)
{
    const char *map = "tests/frozen/crowd.map";
    const char *first = scratch_path("first.replay");
    const char *second = scratch_path("second.replay");
    struct pty *pty = pty_start(&(struct pty_def){
        .arguments = PTY_LIST("play", map, "--record", first, "--keys", "diamond")});
    pty_wait_for(pty, "#");
    pty_type(pty, "h");
    PTY_UNTIL(pty, strstr(text_of_file(first), "-right"));
    ck_assert_int_eq(pty_quit(pty), 0);
    pty_close(pty);

    pty = pty_start(&(struct pty_def){
        .arguments = PTY_LIST("play", "--from", first, "--record", second),
        .columns = 200,
        .rows = 60,
    });
    pty_wait_for(pty, "#");
    ck_assert_int_eq(pty_quit(pty), 0);
    pty_close(pty);

    koma_replay_result result;
    ck_assert_int_eq(koma_replay_verify(first, &result, NULL), KOMA_OK);
    ASSERT_HAS(text_of_file(second), " view 1600 960\n");
    ck_assert_int_eq(shell("koma replay second.replay").status, 0);
    ck_assert_str_eq(
        shell("koma replay first.replay --until %u | cut -d: -f2", result.ticks - 1).out,
        shell("koma replay second.replay --until %u | cut -d: -f2", result.ticks - 1).out);
}

TEST(a_long_replay_shows_its_progress_on_a_terminal)
{
    const char *path = scratch_write(
        "long.replay",
        text_format("koma-replay 1\nmap %s\n36000000 end\n",
                    scratch_write("crowd.map", text_of_file("tests/frozen/crowd.map"))));
    struct pty *pty = pty_start(&(struct pty_def){.arguments = PTY_LIST("replay", path)});
    pty_wait_for(pty, " of 36000000)");
    pty_close(pty);
}
