/* Rooms through the real program: their processes, their files, and what players see. */
#include <dirent.h>
#include <poll.h>
#include <signal.h>
#include <sys/stat.h>

#include "tests/support/den.h"
#include "tests/support/pty.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define ACTION "\033[32u\033[32;1:3u"
#define RIGHT_DOWN "\033[C"
#define ESCAPE "\033[27u\033[27;1:3u"
#define WIN "\033[102u\033[102;1:3u"

static const char *runtime;

/* The folder's path is too long for a socket's address. */
static void set_up(const char *map)
{
    runtime = scratch_path(text_format("%0120d", 0));
    ck_assert_int_eq(mkdir(runtime, 0700), 0);
    setenv("XDG_RUNTIME_DIR", runtime, 1);
    scratch_write("den.map", map);
}

static struct pty *start(const char *const *arguments)
{
    return pty_start(&(struct pty_def){
        .arguments = arguments,
        .environment = PTY_LIST(text_format("XDG_STATE_HOME=%s", scratch_path("state"))),
        .kitty = true,
    });
}

#define START(...) \
    start(PTY_LIST("play", scratch_path("den.map"), "--room", "the den", __VA_ARGS__))

static struct pty *join(const char *name)
{
    struct pty *pty = START("--player", name);
    pty_wait_for(pty, text_format("%s has", name));
    return pty;
}

static void quit(struct pty *pty)
{
    ck_assert_int_eq(pty_quit(pty), 0);
    ck_assert(pty_is_restored(pty));
    pty_close(pty);
}

static pid_t room_process(void)
{
    const char *list = shell("koma rooms").out;
    ASSERT_HAS(list, "process ");
    return (pid_t)strtol(strstr(list, "process ") + strlen("process "), NULL, 10);
}

/* The room deletes its files as its last act. */
static void await_end_of_room(void)
{
    while (*shell("ls %s/koma", runtime).out)
        poll(NULL, 0, 5);
    ck_assert_str_eq(shell("koma rooms").out, "");
}

TEST(the_room_outlives_its_starter_and_is_continued_after_the_last_has_gone)
{
    set_up(DEN_MAP("4"));
    struct pty *ann = join("ann");
    struct pty *bob = join("bob");
    pty_type(ann, ACTION);
    pty_wait_for(ann, "ann has 1 at 0; 2 here.");
    const pid_t room = room_process();
    ck_assert_str_eq(
        shell("koma rooms").out,
        text_format("the den: den.map, 2/4 playing (ann, bob), 0 watching, process %d\n",
                    (int)room));
    pty_hang_up(ann);
    pty_wait_for(bob, "bob has 0 at 0; 1 here.");
    pty_close(ann);
    ck_assert_int_eq(room_process(), room);
    quit(bob);
    await_end_of_room();

    ann = join("ann");
    pty_wait_for(ann, "ann has 1");
    quit(ann);
    await_end_of_room();
    ann = START("--player", "ann", "--seed", "1");
    pty_wait_for(ann, "ann has 0");
    quit(ann);
    await_end_of_room();
    ck_assert_uint_eq(text_count(shell("koma replay state/koma/rooms/*/*.replay").out, "ok"), 2);
}

TEST(many_who_come_at_once_find_one_room)
{
    set_up(DEN_MAP("8"));
    struct pty *players[8];
    for (size_t i = 0; i < LENGTH(players); i++)
        players[i] = START("--guest");
    for (size_t i = 0; i < LENGTH(players); i++)
        pty_wait_for(players[i], "8 here.");
    for (size_t i = 0; i < LENGTH(players); i++)
        pty_close(players[i]);
    await_end_of_room();
}

TEST(a_killed_room_is_started_again_with_the_map_that_was_being_played)
{
    set_up(DEN_MAP("4"));
    struct pty *ann = START("--record", scratch_path("own.replay"));
    pty_wait_for(ann, "Player 1 has 0");
    pty_type(ann, ACTION);
    pty_wait_for(ann, "Player 1 has 1");
    scratch_write("den.map", "broken");
    const pid_t room = room_process();
    kill(room, SIGKILL);
    PTY_UNTIL(ann, text_count(text_of_file(scratch_path("own.replay")), " view ") > 1 &&
                       text_count(text_of_file(scratch_path("own.replay")), "koma-replay") > 1 &&
                       strstr(shell("koma rooms").out, "1/4"));
    PTY_UNTIL(ann, (pty_type(ann, RIGHT_DOWN), !pty_shows(ann, " at 0;")));
    pty_wait_for(ann, "Player 1 has 1");
    ck_assert_int_ne(room_process(), room);
    quit(ann);
    await_end_of_room();
    ck_assert_int_eq(shell("koma replay own.replay state/koma/rooms/*/*.replay").status, 0);
}

/* The starter leaves, so the one who starts it again has the other option. */
TEST_EACH(a_killed_room_stays_saved_or_unsaved, 2)
{
    set_up(DEN_MAP("4"));
    const char *const options[] = {"--calm", "--no-save"};
    struct pty *ann = START("--player", "ann", options[_i]);
    pty_wait_for(ann, "ann has");
    struct pty *bob = START("--player", "bob", options[!_i], "--set", "joins=77", "--record",
                            scratch_path("bob.replay"));
    pty_wait_for(bob, "bob has");
    quit(ann);
    pty_type(bob, ACTION);
    pty_wait_for(bob, "bob has 1");
    const pid_t room = room_process();
    kill(room, SIGKILL);
    PTY_UNTIL(bob, strstr(shell("koma rooms").out, "(bob)") && room_process() != room);
    PTY_UNTIL(bob, (pty_type(bob, RIGHT_DOWN), !pty_shows(bob, " at 0;")));
    pty_wait_for(bob, _i ? "bob has 0" : "bob has 1");
    quit(bob);
    await_end_of_room();
    ck_assert_int_ne(shell("grep 77 bob*.replay | grep joins").status, 0);
    ck_assert_int_eq(shell("ls state/koma/rooms/*/*.replay").status != 0, _i);
}

TEST(a_killed_room_keeps_the_options_of_a_starter_who_has_left)
{
    set_up(text_replace(DEN_MAP("4"), "var joins", "var motto \"\"\nvar joins"));
    const char *motto = text_format("motto=\"\u00e9%0900d\"", 0);
    struct pty *ann = START("--player", "ann", "--no-save", "--seed", "18446744073709551615",
                            "--set", motto, "--set", "joins=77");
    pty_wait_for(ann, "ann has");
    struct pty *bob = START("--player", "bob", "--record", scratch_path("bob.replay"));
    pty_wait_for(bob, "bob has");
    quit(ann);
    kill(room_process(), SIGKILL);
    PTY_UNTIL(bob, shell("grep -q 'var joins' bob-2.replay").status == 0);
    quit(bob);
    await_end_of_room();
    const char *record = shell("cat bob-2.replay").out;
    ASSERT_HAS(record, "seed 18446744073709551615\n");
    ASSERT_HAS(record, "var joins 77\n");
    ASSERT_HAS(record, text_format("\u00e9%0100d", 0));
}

TEST_EACH(what_a_dead_room_leaves_is_cleared_away, 2)
{
    set_up(DEN_MAP("4"));
    struct pty *ann = join("ann");
    pty_type(ann, ACTION);
    pty_wait_for(ann, "ann has 1");
    const pid_t room = room_process();
    kill(room, SIGSTOP);
    pty_wait_for(ann, "The room does not answer.");
    pty_close(ann);
    kill(room, SIGKILL);
    if (_i) {
        ann = join("ann");
        pty_wait_for(ann, "ann has 1");
        quit(ann);
    }
    while (*shell("koma rooms").out)
        poll(NULL, 0, 5);
    await_end_of_room();
}

TEST(neither_a_pause_nor_a_stop_holds_up_the_others)
{
    set_up(DEN_MAP("4"));
    struct pty *ann = join("ann");
    struct pty *bob = join("bob");
    pty_type(ann, ESCAPE);
    pty_wait_for(ann, "the room plays on");
    kill(ann->child, SIGSTOP);
    pty_type(bob, RIGHT_DOWN);
    pty_wait_for(bob, " at 2;");
    pty_close(ann);
    quit(bob);
    await_end_of_room();
}

TEST(a_key_that_was_held_as_the_link_froze_is_released)
{
    set_up(DEN_MAP("4"));
    struct pty *ann = START("--record", scratch_path("own.replay"));
    pty_wait_for(ann, "Player 1 has");
    pty_type(ann, RIGHT_DOWN);
    pty_wait_for(ann, " at 1;");
    ann->mute = true;
    PTY_UNTIL(ann, strstr(text_of_file(scratch_path("own.replay")), "-right"));
    pty_close(ann);
    await_end_of_room();
}

TEST(a_watcher_follows_each_player_and_a_newcomer_waits_for_a_seat)
{
    set_up(DEN_MAP("2"));
    struct pty *ann = join("ann");
    struct pty *bob = join("bob");
    struct pty *watcher = start(PTY_LIST("watch", "--room", "the den"));
    pty_wait_for(watcher, "Watching ann.");
    pty_type(watcher, RIGHT_DOWN);
    pty_wait_for(watcher, "Watching bob.");
    pty_wait_for(watcher, "bob has 0");
    struct pty *cy = START("--player", "cy");
    pty_wait_for(cy, "Waiting for a seat.");
    quit(ann);
    pty_wait_for(cy, "cy has 0");
    quit(bob);
    quit(cy);
    pty_wait_for(watcher, "Nobody is playing.");
    quit(watcher);
    await_end_of_room();
}

TEST(the_ending_starts_the_next_game_for_all)
{
    set_up(DEN_MAP("2"));
    struct pty *ann = join("ann");
    struct pty *bob = join("bob");
    pty_type(ann, ACTION WIN);
    pty_wait_for(bob, "Play again");
    pty_wait_for(ann, "Play again");
    /* The menu takes nothing until the keys have rested. */
    while (pty_shows(bob, "Play again")) {
        pty_type(bob, ACTION);
        pty_idle(bob, 700);
    }
    PTY_UNTIL(ann, pty_shows(ann, "ann has 0") && !pty_shows(ann, "Play again"));
    quit(ann);
    quit(bob);
    await_end_of_room();
}

static void assert_refused(struct pty *pty, const char *cause)
{
    ck_assert_int_eq(pty_wait_exit(pty), 2);
    pty_wait_for(pty, cause);
    pty_close(pty);
}

TEST(what_cannot_be_joined_is_refused_with_the_cause)
{
    set_up(DEN_MAP("2"));
    assert_refused(start(PTY_LIST("watch", "--room", "the den")), "there is no such room");
    assert_refused(START("--scene", "attic"), "attic");
    await_end_of_room();
    struct pty *ann = join("ann");
    const char *record = scratch_write("old.replay", "precious");
    assert_refused(
        start(PTY_LIST("play", "walk", "--room", "the den", "--record", record, "--force")),
        "another map, den.map");
    ck_assert_str_eq(text_of_file(record), "precious");
    struct pty *again = join("ann");
    ck_assert_int_eq(pty_wait_exit(ann), 0);
    pty_wait_for(ann, "you have joined it from somewhere else");
    pty_close(ann);
    quit(again);
    await_end_of_room();

    ASSERT_HAS(shell("koma play den.map --room \"$(printf 'a\\033b')\"").err,
               "'a\\x1bb' cannot name");
    ASSERT_HAS(shell("koma play den.map --room ''").err, "cannot name a room");
    ASSERT_HAS(shell("koma play den.map --room a --reload").err, "cannot go with");
    ASSERT_HAS(shell("koma play den.map --room a").err, "terminal");
    ck_assert_str_eq(shell("ls %s/koma", runtime).out, "");
}

TEST_EACH(a_folder_that_others_could_enter_is_not_used, 2)
{
    set_up(DEN_MAP("2"));
    shell(_i ? "mkdir -m 750 %s/koma" : "mkdir -m 700 aside && ln -s ../aside %s/koma", runtime);
    const struct outcome outcome = shell("koma rooms");
    ck_assert_int_eq(outcome.status, 2);
    ASSERT_HAS(outcome.err, "nobody else can enter");
    ASSERT_HAS(shell("koma play den.map --room a").err, "nobody else can enter");
}
