/* What a player keeps when it restarts alone, and what the next in its seat does not inherit. */
#include "core/base/array.h"
#include "tests/support/edits.h"
#include "tests/support/scratch.h"

static koma_world *two_players(const char *handlers)
{
    koma_world *world = begin(text_format(
        TILES "players 2\nvar n\nplayer ignore=player\nvar self.hp\nvar self.bag []\n%s\n"
              "scene a\n|.....\nscene b\n|.....\n",
        handlers));
    run(world, 5);
    ck_assert_int_eq(koma_world_join(world, 2, "Ann"), KOMA_OK);
    koma_world_select(world, 2);
    run(world, 2);
    return world;
}

#define SET_UP                                                         \
    "on join\nset self.hp = 10 * self.seat\npush self.bag, [1]\nend\n" \
    "on press action\nset self.hp -= 1\npush self.bag[0], 2\nend\non press up\ngo b\nend\n"

TEST_EACH(a_player_who_restarts_alone_keeps_what_its_first_tick_set_up, 4)
{
    koma_world *world = two_players(SET_UP);
    const uint32_t seat = 1 + (uint32_t)_i % 2;
    for (int32_t round = 0; round < 2; round++) {
        koma_world_select(world, seat);
        hold(world, KOMA_ACTION, 2);
        assert_true(world, "player.hp == 10 * player.seat - 1 and player.bag == [[1, 2]]");
        world = _i / 2 ? edit(world, "var n", "var n ") : world;
        koma_world_select(world, seat);
        send(world, KOMA_INPUT_RESTART);
        assert_true(world, "player.hp == 10 * player.seat and player.bag == [[1]]");
    }
}

TEST(a_new_scene_gives_new_values_to_restart_with_and_a_return_to_the_seat_does_not)
{
    koma_world *world = two_players(SET_UP "on start\nset self.hp += 100\nend");
    hold(world, KOMA_UP, 3);
    hold(world, KOMA_ACTION, 2);
    koma_world_quit(world, 2);
    run(world, 2);
    koma_world_join(world, 2, "Ann");
    run(world, 2);
    send(world, KOMA_INPUT_RESTART);
    assert_true(world, "player.hp == 120 and player.bag == [[1]]");
}

static const struct {
    const char *handlers, *after_restart;
} SLOW_SET_UPS[] = {
    {"on join\nset self.hp = 9\nwait 20\nset self.hp = 3\nend", "player.hp == 3"},
    {"on join\nwait 20\npush self.bag, 7\nend", "player.bag == [7]"},
    {"on join\nwait 9\nset self.hp = 4\nwait 20\nset self.hp = 8\nend\non every 20\nset self.hp = "
     "8\nend",
     "player.hp == 8"},
    {"on start\nwait 20\nset self.bag = [7]\nend", "player.bag == [7]"},
    {"on start\nset self.hp = 50\nwhile 1\nwait 20\nset self.hp -= 1\nend\nend", "player.hp == 50"},
    {"on touch pad\nset self.hp += 1\nend\non leave pad\nset self.hp -= 1\nend\n"
     "on join\nspawn pad at=2,0\nwait 9\nset self.at = 2,0\nend\nkind pad",
     "player.hp == 0"},
};

TEST_EACH(a_restart_alone_gives_what_the_set_up_ended_with, LENGTH(SLOW_SET_UPS))
{
    koma_world *world = two_players(SLOW_SET_UPS[_i].handlers);
    run(world, 45);
    send(world, KOMA_INPUT_RESTART);
    run(world, 2);
    assert_true(world, SLOW_SET_UPS[_i].after_restart);
}

TEST(a_game_that_an_edit_gives_more_seats_restarts_a_player_with_what_it_had)
{
    koma_world *world = begin(TILES "player\nvar self.hp\non press up\nset self.hp = 5\ngo b\nend\n"
                                    "scene a\n|...\nscene b\n|...\n");
    hold(world, KOMA_UP, 3);
    world = edit(world, "tile .", "players 2\ntile .");
    koma_world_join(world, 2, "Ann");
    run(world, 2);
    send(world, KOMA_INPUT_RESTART);
    assert_true(world, "player.hp == 5");
}

static void hand_seat_to(koma_world *world, const char *name)
{
    koma_world_quit(world, 2);
    run(world, 2);
    ck_assert_int_eq(koma_world_join(world, 2, name), KOMA_OK);
    run(world, 2);
}

TEST_EACH(on_join_runs_though_the_last_run_for_that_seat_still_waits, 2)
{
    koma_world *world = two_players("on join\nset n += 1\nwait 180\nend\non quit\nset n -= 1\nend");
    hand_seat_to(world, _i ? "Ann" : "Bob");
    assert_true(world, "n == 2");
}

TEST_EACH(a_handler_pays_a_player_who_is_away_and_nobody_else, 2)
{
    koma_world *world = two_players("on press action\nwait 30\nset player.hp += 7\nset n = 1\nend");
    hold(world, KOMA_ACTION, 2);
    koma_world_quit(world, 2);
    run(world, _i ? 60 : 2);
    world = edit(world, "var n", "var n ");
    koma_world_join(world, 2, _i ? "Ann" : "Bob");
    world = edit(world, "var n", "var n ");
    koma_world_select(world, 2);
    run(world, 60);
    assert_true(world, _i ? "n == 1 and player.hp == 7" : "n == 1 and player.hp == 0");
}

static const char *const JOIN_LOOPS[] = {
    "on join\nwait 10\nwhile self.hp < 3\nset self.hp += 1\nend\nwhile 1\nset n += self.seat == "
    "2\nwait 1\nend\nend",
    "on join\nlet seat = self.seat\nwhile not self.hp\nset n += seat == 2\nwait 1\nend\nend",
};

TEST_EACH(the_loops_of_players_who_have_gone_neither_spin_nor_pile_up, LENGTH(JOIN_LOOPS))
{
    koma_world *world = two_players(JOIN_LOOPS[_i]);
    for (int32_t i = 0; i < 5; i++)
        hand_seat_to(world, "Ann");
    run(world, 20);
    const int32_t before = var_named(world, "n");
    run(world, 10);
    ck_assert_int_eq(var_named(world, "n") - before, 10);
}

TEST_EACH(a_restart_alone_leaves_a_plate_once_and_starts_what_that_spawns, 2)
{
    koma_world *world = two_players(text_format(
        "on press up\nspawn pad at=3,0\nset self.at = 3,0\nend\non press down\n%s\nrestart\nend\n"
        "on touch pad\nset n += 1\nend\non leave pad\nset n -= 1\nspawn spark\nend\n"
        "kind pad\nkind spark\non start\nremove self\nend",
        _i ? "go b" : ""));
    hold(world, KOMA_UP, 3);
    assert_true(world, "n == 1");
    hold(world, KOMA_DOWN, 3);
    assert_true(world, "n == 0 and count(spark) == 0");
}

TEST(a_loaded_world_saves_alike_when_a_nameless_players_seat_is_taken_again)
{
    koma_world *world = two_players(SET_UP);
    hand_seat_to(world, "");
    koma_world_quit(world, 2);
    run(world, 3);
    koma_world_select(world, 1);
    hold(world, KOMA_UP, 3);
    koma_world *worlds[] = {world, edit(world, "var n", "var n ")};
    char *states[LENGTH(worlds)];
    for (size_t i = 0; i < LENGTH(worlds); i++) {
        koma_world_join(worlds[i], 2, "Cy");
        run(worlds[i], 2);
        states[i] = state_text(worlds[i]);
    }
    ck_assert_str_eq(states[0], states[1]);
    free(states[0]);
    free(states[1]);
}

TEST(a_newcomer_has_its_own_on_start)
{
    koma_world *world =
        two_players("on start\nwhile self.alive\nset self.hp += 1\nwait 10\nend\nend");
    hand_seat_to(world, "");
    run(world, 15);
    assert_true(world, "player.hp == 2");
}

TEST_EACH(only_the_same_player_takes_up_a_cutscene_that_was_left, 2)
{
    koma_world *world = two_players("on press action cutscene\nwait 60\nset self.hp -= 1\nend");
    hold(world, KOMA_ACTION, 2);
    hand_seat_to(world, _i ? "Ann" : "Bob");
    hold(world, KOMA_RIGHT, 16);
    run(world, 60);
    assert_true(world, _i ? "player.column == 0 and player.hp == -1"
                          : "player.column == 1 and player.hp == 0");
}

TEST_EACH(what_held_a_player_never_holds_the_next_in_its_seat, 4)
{
    const bool is_same = _i % 2;
    koma_world *world = two_players(
        "var leader none\nvar crew []\non press action\nset leader = self\npush crew, [self]\n"
        "let me = self\nwait 20\nset me.hp = 5\nend");
    hold(world, KOMA_ACTION, 2);
    hand_seat_to(world, is_same ? "Ann" : "Bob");
    world = run_reloading(world, 30, _i / 2);
    assert_true(world, is_same ? "leader == player and crew == [[player]] and player.hp == 5"
                               : "leader == none and crew == [[none]] and player.hp == 0");
}

TEST_EACH(a_player_who_comes_back_has_its_set_up_and_what_it_found, 2)
{
    koma_world *world = two_players("on start\nset self.move = grid\nend\non press action\nset n "
                                    "+= 1\nset self.speed = 4\nend");
    hold(world, KOMA_ACTION, 2);
    koma_world_quit(world, 2);
    world = run_reloading(world, 5, _i);
    ck_assert_int_eq(koma_world_join(world, 2, "Ann"), KOMA_OK);
    assert_true(run_reloading(world, 2, _i), "player.move == \"grid\" and player.speed == 4");
}

#define HURT "\non press action\nset self.hp += 1\nend"

static const char *const DEATH_LOOPS[] = {
    "on join\nset n += 100\nwhile self.alive\nif self.hp\nset n += 1\nrestart\nend\nwait "
    "1\nend\nend",
    "on start\nset n += 100\nwhile not self.hp\nwait 1\nend\nset n += 1\nrestart\nend",
    "on join\nlet one = 1\nset n += 100\nif one\nlet dead = 0\nwhile not dead\nwait 1\n"
    "set dead = self.hp\nend\ndie(one)\nend\nend\nscript die(by)\nset n += by\nrestart\nend",
    "on join\nif n < 0\nwhile 1\nend\nelse\nset n += 100\nend\nwhile 1\nwhile not self.hp\nwait 1\n"
    "end\nset n += 1\nrestart\nend\nend",
    /* Loops that are a part of dying. */
    "on join\nset n += 100\nwhile not self.hp\nwait 1\nend\nwhile self.bag\npop(self.bag)\nend\n"
    "set n += 1\nrestart\nend",
    "on join\nset n += 100\nwhile not self.hp\nwait 1\nend\nlet i = 0\nwhile i < 2\nset i += 1\n"
    "wait 1\nend\nset n += 1\nrestart\nend",
    /* One that does not block is never the main loop. */
    "on join\nwhile self.bag\nend\nset n += 100\nwhile not self.hp\ncall nap\nend\nset n += 1\n"
    "restart\nend\nscript nap\nwait 1\nend",
    /* Locals from further up. */
    "on join\nlet dead = 0\nlet by = 0\nset by = 1\nset n += 100\nwhile not dead\nwait 1\n"
    "set dead = self.hp\nend\nset n += by\nrestart\nend",
    /* Loops in scripts. */
    "on join\nlet one = 1\nlive(one)\nend\nscript live(by)\nlet dead = 0\nset n += 100\nwhile 1\n"
    "if dead\ndie(by)\nend\nset dead = self.hp\nwait 1\nend\nend\n"
    "script die(by)\nset n += by\nrestart\nend",
    /* What a loop or a death sets is no part of the set-up. */
    "on join\nset n += 100\nwhile not self.hp\nwait 1\nend\nwait 1\nset self.hp = 9\nwait 1\n"
    "set n += 1\nif n\nrestart\nend\nend",
};

TEST_EACH(a_loop_that_restarts_its_player_alone_goes_on_watching, 2 * LENGTH(DEATH_LOOPS))
{
    koma_world *world = two_players(text_format("%s" HURT, DEATH_LOOPS[_i / 2]));
    for (int32_t i = 0; i < 3; i++) {
        tap(world, KOMA_ACTION);
        world = run_reloading(world, 6, _i % 2);
    }
    assert_true(world, "n == 203 and player.hp == 0");
}

static const struct {
    const char *lines, *outcome;
} SET_UPS[] = {
    /* The first round of a loop that has begun anew is no set-up, or each life would be shorter. */
    {"while 1\nset self.hp += 1\nif self.hp == 5\nset n += self.seat == 2\nrestart\nend\nwait 3\n"
     "end",
     "n == 4"},
    {"wait 1\nwhile 1\nset self.hp = 1\nset self.speed = 1\nwait 99\nend",
     "player.hp == 0 and player.speed == 2"},
    {"while self.hp < 2\nset self.hp += 1\nwait 1\nend\nset self.hp = 7\nset self.speed = 3",
     "player.hp == 7 and player.speed == 3"},
    {"wait 1\nset self.hp = 7\nwhile self.hp\nwait 1\nend\nrestart", "player.hp == 7"},
    {"wait 9\nset self.hp = 7\nset self.speed = 1\nrestart",
     "player.hp == 0 and player.speed == 2"},
    {"wait 9\nwhile self.bag\nend\nset n += self.seat == 2\nrestart", "n == 1"},
};

TEST_EACH(a_restart_alone_gives_back_only_the_set_up, 2 * LENGTH(SET_UPS))
{
    koma_world *world = two_players(text_format("on join\n%s\nend", SET_UPS[_i / 2].lines));
    world = run_reloading(world, 45, _i % 2);
    send(world, KOMA_INPUT_RESTART);
    assert_true(world, SET_UPS[_i / 2].outcome);
}

/* Two walkers pass below. The first player acts in column 0, and then the second in `column`. */
static koma_world *talk_at(int32_t column, bool reloads)
{
    koma_world *world = begin(text_format(
        TILES
        "players 2\nplayer ignore=player\non join\nset self.column = self.seat * %d - %d\nend\n"
        "kind walker move=velocity\non start\nset self.vx = 0.25\nend\n"
        "on action\nsay \"Hello.\"\nend\nscene a\n|......\n|......\n"
        "actor one kind=walker at=0,1\nactor two kind=walker at=3,1\n",
        column, column));
    ck_assert_int_eq(koma_world_join(world, 2, "Ann"), KOMA_OK);
    for (uint32_t seat = 1; seat <= 2; seat++) {
        world = run_reloading(world, 2, reloads);
        koma_world_select(world, seat);
        tap(world, KOMA_ACTION);
    }
    return run_reloading(world, 30, reloads);
}

TEST_EACH(each_speaker_stands_for_its_own_player, 2)
{
    koma_world *world = talk_at(3, _i);
    assert_true(world, "talking and one.x < 18 and two.x < 114");
    turn_page(world);
    assert_true(run_reloading(world, 40, _i), "one.x < 18 and two.x > 114 and two.vx == 0.25");
}

TEST_EACH(one_that_two_talk_to_stands_until_both_are_done, 4)
{
    koma_world *world = talk_at(0, _i / 2);
    for (uint32_t done = 0; done < 2; done++) {
        assert_true(world, "one.x < 18 and one.dir > 180");
        koma_world_select(world, 1 + (done + (uint32_t)_i) % 2);
        turn_page(world);
        world = run_reloading(world, 40, _i / 2);
    }
    assert_true(world, "one.vx == 0.25 and one.dir < 180");
}
