/* Frames are drawn early on a guess that input will not change. Whatever the player and the link
 * then do, each frame on the terminal must be that of a tick which the game really had. */
#include "core/base/random.h"
#include "core/koma_replay.h"
#include "tests/support/frames.h"
#include "tests/support/playing.h"
#include "tests/support/test.h"

static ARRAY(char *) shown;

static void note_frame(struct emulator *emulator)
{
    ck_assert(ARRAY_PUSH(&shown, strdup(emulator_text(emulator))));
}

static void hold_key(struct pty *pty, uint32_t *random)
{
    const char key = "wasdqezc"[random_between(random, 0, 7)];
    const bool repeats = random_between(random, 0, 1);
    pty_type(pty, text_format("\033[%du", key));
    for (int32_t i = random_between(random, 1, 18); i > 0; i--) {
        pty_idle(pty, 33);
        if (repeats)
            pty_type(pty, text_format("\033[%d;1:2u", key));
        /* The link stalls now and then, and Ctrl-L has all painted anew. */
        pty->mute = random_between(random, 0, pty->mute ? 5 : 40) < (pty->mute ? 5 : 1);
        if (random_between(random, 0, 60) == 0)
            pty_type(pty, "\033[108;5u");
    }
    pty_type(pty, text_format("\033[%d;1:3u", key));
}

static void assert_frames_follow_the_recording(void)
{
    koma_replay *replay = koma_replay_load(scratch_path("played.replay"), NULL);
    koma_map *map = koma_replay_open_map(replay, NULL, NULL);
    koma_runner *runner = koma_runner_create(replay, map, NULL, NULL);
    uint32_t matched = 0;
    for (uint32_t tick = 1; matched < shown.count; tick++) {
        if (koma_runner_done(runner))
            ck_abort_msg("no tick has frame %u:\n%s", matched, shown.at[matched]);
        ck_assert_int_eq(koma_runner_seek(runner, tick, NULL), KOMA_OK);
        const char *text = frame_of(koma_runner_world(runner), NULL)->text;
        while (matched < shown.count && strcmp(shown.at[matched], text) == 0)
            free(shown.at[matched++]);
    }
    koma_runner_destroy(runner);
    koma_map_destroy(map);
    koma_replay_destroy(replay);
}

TEST_EACH(every_frame_on_show_is_of_a_tick_that_was_played, 2)
{
    const char *seed = getenv("KOMA_SEED");
    uint32_t random = random_stream(seed ? strtoul(seed, NULL, 10) : 1, (uint32_t)_i);
    const char *map =
        field_map(_i ? "speed=3\nactor cat at=101,31 label=\"c\" move=wander" : "speed=3");
    struct pty *pty = playing_start(map, (struct pty_def){.kitty = true});
    playing_wait_for_second(pty);
    pty->emulator.on_probe = note_frame;
    while (shown.count < 50)
        hold_key(pty, &random);
    pty->emulator.on_probe = NULL;
    pty->mute = false;
    ck_assert_int_eq(pty_quit(pty), 0);
    pty_close(pty);
    assert_frames_follow_the_recording();
    ARRAY_FREE(&shown);
}
