/* Variables that outlive `restart` and the game. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"
#include "tui/save/game.h"

#define ROOM "koma-map 1\ntile .\nscene a\n|..\n"
#define COUNTS ROOM "var wins 0 keep\nvar n\non press action\nset wins += 1\nset n += 1\nend\n"

static struct game *open_game(struct game_def def)
{
    koma_error error;
    def.map = def.map ? def.map : scratch_path("a.map");
    struct game *game = game_open(&def, &error);
    ck_assert_msg(game, "%s", error.message);
    return game;
}

static void win(struct game *game)
{
    game_input(game, (koma_input){KOMA_INPUT_PRESS, KOMA_ACTION});
    game_step(game);
    game_input(game, (koma_input){KOMA_INPUT_RELEASE, KOMA_ACTION});
    game_step(game);
}

/* What a game starts with, after which it is won some times. */
static int32_t play(struct game_def def, int times)
{
    struct game *game = open_game(def);
    const int32_t wins = var_named(game_world(game), "wins");
    while (times-- > 0)
        win(game);
    ck_assert(game_close(game, NULL));
    return wins;
}

TEST(restart_leaves_kept_variables_of_any_type)
{
    koma_world *world = world_from(
        COUNTS
        "var name \"\" keep\nvar times [] keep\nvar other_name \"ab\"\n"
        "on press action\nset name = name + \"xy\"\npush times, [n, name]\n"
        "set other_name = other_name + name\nend\n"
        "status \"{wins} {n} {name} {times[1][1]} {len(times)} {other_name}\" if wins > 1\n");
    for (int i = 0; i < 3; i++) {
        tap(world, KOMA_ACTION);
        run(world, 1);
        koma_world_input(world, (koma_input){KOMA_INPUT_RESTART});
        run(world, 1);
    }
    ck_assert_str_eq(koma_world_status(world), "3 0 xyxyxy xyxy 3 ab");
}

/* The second time round, a rat gets the id that the bat had. */
#define SPAWNS                                                                         \
    ROOM "kind bat\nkind rat\nvar who none keep\nvar all [] keep\nvar wins 0 keep\n"   \
         "status \"{who} {all}\"\nactor sage at=1,0\non press action\nset wins += 1\n" \
         "if wins > 1\nspawn rat\nelse\nspawn bat\nset who = spawned\n"                \
         "push all, [sage, spawned]\nend\nend\n"

TEST_EACH(a_kept_actor_never_becomes_another, 2)
{
    scratch_write("a.map", SPAWNS);
    struct game *game = open_game((struct game_def){0});
    win(game);
    ck_assert_str_eq(koma_world_status(game_world(game)), "bat [[sage, bat]]");
    if (_i == 0)
        game_input(game, (koma_input){KOMA_INPUT_RESTART});
    ck_assert(_i == 0 ? game_step(game) : game_play_again(game));
    win(game);
    ck_assert_str_eq(koma_world_status(game_world(game)), "none [[sage, none]]");
    ck_assert(game_close(game, NULL));
}

TEST(a_continued_game_still_has_the_actor_that_it_kept)
{
    scratch_write("a.map", SPAWNS);
    play((struct game_def){0}, 1);
    struct game *game = open_game((struct game_def){.resume = true});
    win(game);
    ck_assert_str_eq(koma_world_status(game_world(game)), "bat [[sage, bat]]");
    ck_assert(game_close(game, NULL));
}

TEST(each_map_and_each_player_keeps_its_own)
{
    scratch_write("a.map", COUNTS);
    ck_assert_int_eq(play((struct game_def){0}, 2), 0);
    ck_assert_int_eq(play((struct game_def){.player = "ann"}, 5), 0);
    ck_assert_int_eq(play((struct game_def){.map = scratch_write("b.map", COUNTS)}, 7), 0);
    ck_assert_int_eq(play((struct game_def){.no_save = true}, 9), 0);
    ck_assert_int_eq(
        play((struct game_def){.sets = (const char *[]){"wins=40"}, .set_count = 1}, 0), 40);
    ck_assert_int_eq(play((struct game_def){0}, 0), 2);
    ck_assert_int_eq(play((struct game_def){.player = "ann"}, 0), 5);
}

TEST_EACH(playing_again_keeps_them, 2)
{
    scratch_write("a.map", COUNTS);
    struct game *game = open_game((struct game_def){.no_save = _i});
    win(game);
    ck_assert(game_play_again(game));
    ck_assert(var_named(game_world(game), "wins") == 1 && var_named(game_world(game), "n") == 0);
    ck_assert(game_close(game, NULL));
}

TEST(an_old_game_takes_the_latest_and_still_replays)
{
    scratch_write("a.map", COUNTS);
    play((struct game_def){0}, 1);
    play((struct game_def){.record = scratch_path("old.replay")}, 1);
    play((struct game_def){0}, 3);
    const struct game_def def = {.from = scratch_path("old.replay"),
                                 .record = scratch_path("new.replay")};
    ck_assert_int_eq(play(def, 1), 5);
    ASSERT_HAS(text_of_file(def.record), "\n0 keep wins 1\n");
    ASSERT_HAS(text_of_file(def.record), "\n2 keep wins 5\n");
    ck_assert_int_eq(
        shell("rm state/koma/*.kept && koma replay *.replay state/koma/*.replay").status, 0);
}

TEST(games_that_run_at_once_and_are_killed_lose_nothing)
{
    enum {
        GAMES = 3,
        WINS = 100,
        ALL_WINS = GAMES * WINS,
    };
    scratch_write("a.map", COUNTS);
    for (int i = 0; i < GAMES; i++) {
        if (fork() != 0)
            continue;
        struct game *game = game_open(&(struct game_def){.map = scratch_path("a.map")}, NULL);
        for (int k = 0; game && k < WINS; k++)
            win(game);
        raise(SIGKILL);
    }
    while (wait(NULL) > 0)
        continue;
    ck_assert_int_eq(play((struct game_def){.resume = true}, 0), ALL_WINS);
    ck_assert_int_eq(shell("koma replay state/koma/*.replay").status, 0);
}

TEST(a_stopped_game_that_has_the_lock_does_not_stop_the_others)
{
    scratch_write("a.map", COUNTS);
    play((struct game_def){0}, 1);
    const int folder = open(scratch_path("state/koma"), O_RDONLY);
    ck_assert_int_eq(flock(folder, LOCK_EX), 0);
    play((struct game_def){0}, 200);
    close(folder);
    ck_assert_int_eq(play((struct game_def){0}, 0), 201);
}

/* Stands for a process that is stopped at the worst moment, just as it is to replace the file. */
static struct game *rival;

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved. */
int rename(const char *from, const char *to)
{
    struct game *game = strstr(to, ".kept") ? rival : NULL;
    if (game) {
        rival = NULL;
        win(game);
        win(game);
    }
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

TEST(a_game_that_is_stopped_as_it_writes_undoes_nothing)
{
    scratch_write("a.map", COUNTS);
    struct game *stopped = open_game((struct game_def){0});
    struct game *other = rival = open_game((struct game_def){0});
    win(stopped);
    ck_assert_ptr_null(rival);
    ck_assert_int_eq(var_named(game_world(stopped), "wins"), 3);
    ck_assert_int_eq(var_named(game_world(stopped), "n"), 1);
    ck_assert_int_eq(koma_world_tick(game_world(stopped)), 2);
    ck_assert(game_close(stopped, NULL) && game_close(other, NULL));
    ck_assert_str_eq(shell("cat state/koma/*.kept*").out, "var wins 3\n");
    ck_assert_int_eq(shell("koma replay state/koma/*.replay").status, 0);
}

TEST(a_tick_is_run_again_on_what_another_game_has_kept)
{
    scratch_write("a.map", ROOM "var wins 0 keep\nvar log [[0]] keep\n"
                                "on press action\nset wins += 1\nend\n"
                                "on every 50\nset log[0][0] += wins + 1\nend\n");
    struct game *slow = open_game((struct game_def){0});
    for (int tick = 0; tick < 49; tick++)
        game_step(slow);
    play((struct game_def){0}, 4);
    game_step(slow);
    ck_assert_str_eq(shell("cat state/koma/*.kept").out, "var wins 4\nvar log [[5]]\n");
    ck_assert(game_close(slow, NULL));
    ck_assert_int_eq(shell("koma replay state/koma/*.replay").status, 0);
}

TEST(a_game_that_changes_nothing_sees_the_others_within_a_second)
{
    scratch_write("a.map", COUNTS);
    struct game *idle = open_game((struct game_def){0});
    play((struct game_def){0}, 2);
    for (int tick = 0; tick < KOMA_TICKS_PER_SECOND; tick++)
        game_step(idle);
    ck_assert_int_eq(var_named(game_world(idle), "wins"), 2);
    ck_assert(game_close(idle, NULL));
}

TEST(a_tick_that_changed_one_is_not_run_twice_after_a_kill)
{
    scratch_write("a.map", ROOM "var wins 0 keep\non every 5\nset wins += 1\nend\n");
    if (fork() == 0) {
        struct game *game = game_open(&(struct game_def){.map = scratch_path("a.map")}, NULL);
        for (int tick = 0; game && tick < 22; tick++)
            game_step(game);
        raise(SIGKILL);
    }
    wait(NULL);
    struct game *game = open_game((struct game_def){.resume = true});
    while (koma_world_tick(game_world(game)) < 22)
        game_step(game);
    ck_assert_int_eq(var_named(game_world(game), "wins"), 4);
    ck_assert(game_close(game, NULL));
}

TEST(a_kept_number_is_converted_when_its_type_changes_and_that_loses_nothing)
{
    scratch_write("a.map", text_replace(COUNTS, "wins 0", "wins 0.0"));
    struct game *game = open_game((struct game_def){0});
    win(game);
    ck_assert(game_close(game, NULL));
    scratch_write("a.map", COUNTS);
    ck_assert_int_eq(play((struct game_def){0}, 0), 1);
}

TEST(what_does_not_suit_the_map_stays_in_the_file)
{
    scratch_write("a.map", COUNTS);
    play((struct game_def){0}, 1);
    shell(
        "f=$(echo state/koma/*.kept); printf 'var gone 3\\nvar n 4\\n\\377\\nvar wins 8 9\\n' >$f");
    ck_assert_int_eq(play((struct game_def){0}, 1), 0);
    ck_assert_str_eq(shell("cat state/koma/*.kept").out, "var gone 3\nvar n 4\n\377\nvar wins 1\n");
}

TEST(a_file_that_cannot_be_read_is_told_of_and_caught_up)
{
    scratch_write("a.map", COUNTS);
    struct game *game = open_game((struct game_def){0});
    win(game);
    shell("cd state/koma; f=$(echo *.kept); rm $f; mkdir $f");
    win(game);
    struct buffer trouble = {0};
    game_tell_trouble(game, &trouble);
    buffer_add(&trouble, "", 1);
    ASSERT_HAS(trouble.bytes.at, "not being kept");
    buffer_free(&trouble);
    shell("rmdir state/koma/*.kept");
    ck_assert(game_step(game) && game_close(game, NULL));
    ck_assert_int_eq(play((struct game_def){0}, 0), 2);
}

TEST(a_long_one_is_read_whole_from_a_pipe)
{
    scratch_write("a.replay", "koma-replay 1\nembed a\n|koma-map 1\n|tile .\n|var wins 0 "
                              "keep\n|scene a\n|  |..\n3 keep wins");
    ASSERT_HAS(shell("{ cat a.replay; printf '%%3000000s\\n' 4; echo '5 expect wins == 4'; } | "
                     "koma replay -")
                   .out,
               "ok, 5 ticks");
}

TEST(a_replay_may_keep_only_what_is_kept)
{
    scratch_write("a.map", COUNTS);
    scratch_write("a.replay",
                  "koma-replay 1\nmap a.map\n3 keep wins 4\n3 expect wins == 4\n4 keep n 1\n");
    ASSERT_HAS(shell("koma replay a.replay 2>&1").out,
               "a.replay:5:8: 'n' is not declared with 'keep'");
}

/* ---- Edits ---- */

#define SMITH                                                                            \
    ROOM "var gold 100\nvar best 0 keep\nvar sword\non press down\nset best += 1\nend\n" \
         "on press action\nset gold -= 60\nwait 180\nset sword = 1\nend\n"

static void tap_in(struct game *game, koma_button button, int32_t ticks)
{
    game_input(game, (koma_input){KOMA_INPUT_PRESS, button});
    game_input(game, (koma_input){KOMA_INPUT_RELEASE, button});
    while (ticks-- > 0)
        game_step(game);
}

static void tap_in_another_game(koma_button button)
{
    struct game *game = open_game((struct game_def){.record = scratch_path("other.replay")});
    tap_in(game, button, 2);
    ck_assert(game_close(game, NULL));
    ck_assert_int_eq(shell("rm other.replay").status, 0);
}

enum way_on {
    BY_CONTINUING,
    BY_RELOADING,
    BY_RELOADING_UNSAVED,
    WAYS_ON,
};

static struct game *open_to_edit(enum way_on way)
{
    return open_game(
        (struct game_def){.reloads = way != BY_CONTINUING, .no_save = way == BY_RELOADING_UNSAVED});
}

static struct game *go_on_in(struct game *game, enum way_on way, const char *map)
{
    static int64_t now_ms;
    scratch_write("a.map", map);
    if (way == BY_CONTINUING) {
        game_input(game, (koma_input){KOMA_INPUT_PRESS, KOMA_DASH});
        game_step(game);
        ck_assert(game_close(game, NULL));
        return open_game((struct game_def){.resume = true});
    }
    for (int32_t tries = 0; !game_reload(game, now_ms += 1000); tries++)
        ck_assert_int_lt(tries, 9);
    return game;
}

static const char *dearer_smith(void)
{
    return text_replace(text_replace(SMITH, "-= 60", "-= 80"), "sword = 1", "sword = 22");
}

TEST_EACH(an_edit_that_takes_the_game_back_leaves_them_as_restart_does, WAYS_ON)
{
    scratch_write("a.map", SMITH);
    struct game *game = open_to_edit(_i);
    tap_in(game, KOMA_LEFT, 5);
    tap_in(game, KOMA_ACTION, 5);
    tap_in(game, KOMA_DOWN, 5);
    game = go_on_in(game, _i, dearer_smith());
    ck_assert_int_eq(var_named(game_world(game), "gold"), 100);
    ck_assert_int_eq(var_named(game_world(game), "best"), 1);
    ck_assert(game_play_again(game));
    ck_assert_int_eq(var_named(game_world(game), "best"), 1);
    ck_assert(game_close(game, NULL));
    if (_i != BY_RELOADING_UNSAVED)
        ck_assert_int_eq(shell("koma replay state/koma/*.replay").status, 0);
}

#define CAMP                                                                           \
    "koma-map 1\ntile .\ntile # solid\nkind tent symbol=t\nvar camp none keep\n"       \
    "var tents [] keep\nstatus \"{camp} {tents[0].at}\" if tents\nscene a\n|.#..t#.\n" \
    "on press action\nset camp = (2, 0).at\nset tents = actors(tent)\nend\n"

TEST_EACH(kept_places_move_with_a_scene_that_grows, WAYS_ON)
{
    scratch_write("a.map", CAMP);
    struct game *game = open_to_edit(_i);
    win(game);
    game = go_on_in(game, _i, text_replace(CAMP, "|.#", "|##.#"));
    ck_assert_str_eq(koma_world_status(game_world(game)), "4,0 6,0");
    game = go_on_in(game, _i, text_replace(CAMP, "|.#", "|#.#"));
    ck_assert_str_eq(koma_world_status(game_world(game)), "3,0 5,0");
    ck_assert(game_play_again(game));
    ck_assert_str_eq(koma_world_status(game_world(game)), "3,0 5,0");
    ck_assert(game_close(game, NULL));
    if (_i != BY_RELOADING_UNSAVED)
        ck_assert_str_eq(shell("ls state/koma | grep -c places").out, "1\n");
}

TEST(games_of_two_versions_at_once_each_see_a_place_on_their_own_grid)
{
    scratch_write("a.map", CAMP);
    struct game *old = open_game((struct game_def){0});
    scratch_write("a.map", text_replace(CAMP, "|.#", "|##.#"));
    struct game *grown = open_game((struct game_def){0});
    win(old);
    tap_in(grown, KOMA_DASH, 70);
    ck_assert_str_eq(koma_world_status(game_world(grown)), "4,0 6,0");
    tap_in_another_game(KOMA_DASH);
    tap_in(old, KOMA_DASH, 70);
    ck_assert_str_eq(koma_world_status(game_world(old)), "2,0 4,0");
    ck_assert(game_close(old, NULL) && game_close(grown, NULL));
}

/* Its fourth column, where it camps, is one that the other version lacks. */
#define CAMPS(row)                                                                           \
    "koma-map 1\ntile .\ntile # solid\ntile ~\nkind tent symbol=t\nvar wins 0 keep\n"        \
    "var north none keep\nvar south none keep\nstatus \"{north} {south}\"\nscene a\n" row    \
    "\non press up\nset north = (3, 0).at\nend\non press down\nset south = (3, 0).at\nend\n" \
    "on press action\nset wins += 1\nend\n"
#define NARROW CAMPS("|.#~#.~")
#define WIDE CAMPS("|.#~t#.~")

TEST_EACH(a_game_moves_no_place_that_its_own_version_lacks, 4)
{
    scratch_write("a.map", NARROW);
    struct game *old = open_game((struct game_def){0});
    scratch_write("a.map", WIDE);
    struct game *grown = open_game((struct game_def){0});
    tap_in(grown, KOMA_UP, 2);
    if (_i < 2)
        tap_in(old, _i ? KOMA_DOWN : KOMA_ACTION, 2);
    if (_i == 2)
        ck_assert(game_play_again(old));
    if (_i == 3) {
        scratch_write("a.map", NARROW);
        tap_in_another_game(KOMA_ACTION);
    }
    tap_in(grown, KOMA_DASH, 70);
    ck_assert_str_eq(koma_world_status(game_world(grown)), _i == 1 ? "3,0 4,0" : "3,0 none");
    ck_assert(game_close(old, NULL) && game_close(grown, NULL));
}

TEST(a_copy_of_a_version_lasts_only_while_a_place_needs_it)
{
    scratch_write("a.map", WIDE);
    tap_in_another_game(KOMA_UP);
    scratch_write("a.map", NARROW);
    tap_in_another_game(KOMA_DOWN);
    ck_assert_str_eq(shell("ls state/koma | grep -c places").out, "2\n");
    scratch_write("a.map", WIDE);
    tap_in_another_game(KOMA_DASH);
    ck_assert_str_eq(shell("ls state/koma | grep -c places").out, "1\n");
}

TEST(a_kept_list_outlives_an_actor_that_it_held)
{
    const char *map = ROOM "var met [] keep\nstatus \"{met}\"\nactor sage at=1,0\n"
                           "on press action\nset met += [self, 7]\nend\n";
    for (int32_t i = 0; i < 2; i++) {
        scratch_write("a.map", i ? text_replace(map, "sage", "seer") : map);
        struct game *game = open_game((struct game_def){0});
        win(game);
        ck_assert_str_eq(koma_world_status(game_world(game)),
                         i ? "[none, 7, seer, 7]" : "[sage, 7]");
        ck_assert(game_close(game, NULL));
    }
}

TEST(copies_of_the_map_do_not_pile_up_when_the_file_is_deleted)
{
    for (int32_t i = 0; i < 3; i++) {
        scratch_write("a.map", text_format("%s// %d\n", CAMP, i));
        struct game *game = open_game((struct game_def){0});
        win(game);
        ck_assert(game_close(game, NULL));
        ck_assert_str_eq(shell("rm state/koma/*.kept; ls state/koma | grep -c places").out, "1\n");
    }
}
