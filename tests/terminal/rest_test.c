/* A program whose picture stands still sleeps. Wakings are counted, and no time is measured but the
 * least that must have passed. */
#include <signal.h>
#include <stdio.h>

#include "tests/support/den.h"
#include "tests/support/playing.h"
#include "tests/support/test.h"
#include "tui/system/clock.h"

/* How often the process has gone to sleep; or 0, on a system that does not say. */
static int64_t count_sleeps(pid_t process)
{
    long long sleeps = 0;
    FILE *file = fopen(text_format("/proc/%ld/status", (long)process), "r");
    for (char line[256]; file && fgets(line, sizeof line, file);)
        sscanf(line, "voluntary_ctxt_switches: %lld", &sleeps);
    if (file)
        fclose(file);
    return sleeps;
}

/* At twice a second, that is two wakings at most. Starting up may still be under way at first. */
static bool sleeps_for_a_second(struct pty *pty)
{
    const int64_t before = count_sleeps(pty->child);
    pty_idle(pty, MS_PER_SECOND);
    return count_sleeps(pty->child) - before <= 2;
}

static const struct {
    const char *map, *statements; /* one or the other */
    const char *keys, *shown;
} STILL[] = {
    {"village", NULL, "", "Press Space"},
    {NULL, "", "", "@"},
    {NULL, "\nactor cat at=101,30 label=\"c\" move=wander\n", "\033", "Resume"},
    {NULL, "\nactor cat at=10,10 label=\"c\" move=wander\n", "", "@"},
};

TEST_EACH(a_still_game_wakes_at_most_twice_a_second, LENGTH(STILL))
{
    const char *map = STILL[_i].map ? STILL[_i].map : field_map(STILL[_i].statements);
    struct pty *pty = playing_start(map, (struct pty_def){0});
    pty_type(pty, STILL[_i].keys);
    pty_wait_for(pty, STILL[_i].shown);
    pty_idle(pty, 100);
    PTY_UNTIL(pty, sleeps_for_a_second(pty));
    ck_assert_int_eq(pty_quit(pty), 0);
    pty_close(pty);
    playing_verify();
}

TEST(a_paused_viewer_sleeps_and_still_takes_keys)
{
    const char *replay = scratch_write("a.replay", "koma-replay 1\nmap walk\n600 end\n");
    struct pty *pty =
        pty_start(&(struct pty_def){.arguments = PTY_LIST("watch", replay, "--paused")});
    pty_wait_for(pty, "tick 0");
    pty_idle(pty, 100);
    PTY_UNTIL(pty, sleeps_for_a_second(pty));
    pty_type(pty, ".");
    pty_wait_for(pty, "tick 1");
    pty_close(pty);
}

/* It also wakes for the hash in the room's recording, once a second. */
static bool is_nearly_asleep(struct pty *pty, pid_t process)
{
    const int64_t before = count_sleeps(process);
    pty_idle(pty, MS_PER_SECOND);
    return count_sleeps(process) - before <= 10;
}

TEST(an_idle_room_sleeps_and_wakes_for_a_key)
{
    setenv("XDG_RUNTIME_DIR", scratch_path(""), 1);
    const char *map = scratch_write("den.map", text_replace(DEN_MAP("2"), "speed=1", "speed=0"));
    struct pty *ann = pty_start(
        &(struct pty_def){.arguments = PTY_LIST("play", map, "--room", "den", "--player", "ann")});
    pty_wait_for(ann, "ann has 0");
    const char *room = strstr(shell("koma rooms").out, "process ");
    ck_assert_ptr_nonnull(room);
    PTY_UNTIL(ann, is_nearly_asleep(ann, ann->child));
    PTY_UNTIL(ann, is_nearly_asleep(ann, (pid_t)atol(room + strlen("process "))));
    pty_type(ann, " ");
    pty_wait_for(ann, "ann has 1");
    ck_assert_int_eq(pty_quit(ann), 0);
    pty_close(ann);
}

static uint32_t tick_of(const char *event)
{
    const char *recording = text_of_file(scratch_path("played.replay"));
    const char *at = strstr(recording, event);
    ck_assert_ptr_nonnull(at);
    while (at[-1] != '\n')
        at--;
    return (uint32_t)strtoul(at, NULL, 10);
}

/* If it went ahead of them, it would land where the game had last been awake. */
TEST(a_key_lands_after_the_ticks_that_were_slept_through)
{
    struct pty *pty = playing_start(field_map(""), (struct pty_def){.kitty = true});
    pty_type(pty, "\033[32u");
    PTY_UNTIL(pty, playing_got("+action"));
    pty_idle(pty, 300);
    pty_type(pty, "\033[32;1:3u");
    PTY_UNTIL(pty, playing_got("-action"));
    ck_assert_uint_ge(tick_of(" -action") - tick_of(" +action"), 17);
    pty_close(pty);
}
