/* Control, actions, and the scripts' part in snapshots and hashes. */
#include "core/base/buffer.h"
#include "core/world/world.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

/* `lines` are the `on start` of the actor `elf`. */
static koma_world *world_running(const char *lines)
{
    struct buffer text = {0};
    buffer_format(&text,
                  "koma-map 1\ntile .\ntile # solid\nvar n\nvar i\nsprite hat\n|^\n"
                  "kind shot circle=2 move=heading speed=0 dir=45 tag=hot\nvar self.life 3\n"
                  "script twice\nset n = n * 2\nend\n"
                  "script quit\nif 1\nstop\nend\nend\n"
                  "script nap\nwait 2\ncall twice\nset self.life += 1\nend\n"
                  "scene yard\n|........\n|...#....\n|...#....\n|........\n"
                  "player at=0,0\nmarker well at=6,2\nactor ghost at=7,3 hidden tag=hot\n"
                  "actor elf at=1,2 solid\non start\n%s\nend\n"
                  "scene cave\n|...\nplayer at=1,0\nmarker back at=2,0 dir=180\n%c",
                  lines, '\0');
    koma_world *world = world_from(text.bytes.at);
    buffer_free(&text);
    return world;
}

/* Each leaves 42 in `n`, in the given tick and no sooner. */
static const struct {
    const char *lines;
    int32_t ticks;
} SCRIPTS[] = {
    {"set n = 50\nset n -= 10 - 1\nset n += 1.9", 1},
    {"set i = -2.9\nset n = 44 + i", 1},
    {"set i = 2147483647\nset i += 1\nassert i == 2147483647\nset n = 42", 1},
    {"if 1\nset n = 42\nelse\nset n = 1\nend", 1},
    {"if 0\nset n = 1\nelse\nset n = 42\nend", 1},
    {"if 0\nset n = 1\nelse if 0\nset n = 2\nelse if 1\nset n = 40\nelse\nset n = 3\nend\n"
     "set n += 2",
     1},
    {"if 0\nset n = 1\nelse if 0\nset n = 2\nend\nset n += 42", 1},
    {"if 1\nif 0\nset n = 1\nend\nelse\nset n = 2\nend\nset n += 42", 1},
    {"while i < 7\nset i += 1\nif i > 0\nset n += 6\nend\nend", 1},
    {"  WHILE i < 7\n\n// a comment\n\tSet i+=1\n  END  \nset n=i*6", 1},
    {"set n = 21\ncall twice", 1},
    {"set n = 42\ncall quit\nset n = 0", 1},
    {"set n = 21\ncall nap\nassert self.life == 1", 3},
    {"wait 0\nwait -5\nset n = 42", 1},
    {"wait 30\nset n = 42", 31},
    {"while tick < 5\nwait 1\nend\nset n = 42", 5},

    {"set self.x = 100.5\nset self.y += 32\nassert self.x == 100.5 and self.row == 3\nset n = 42",
     1},
    {"set self.column = 5\nset self.row = 0\nassert self.x == 176 and self.y == 16\nset n = 42", 1},
    {"set player.at = well\nassert distance(player, 6,2) == 0\nset n = 42", 1},
    {"set player.at = 3,1\nwait 1\nassert tile(player) == \".\"\nset n = 42", 2},
    {"set self.dir = -90\nset self.speed = 999\nassert self.dir == 270 and self.speed == 256\n"
     "set n = 42",
     1},
    {"set self.move = heading\nset self.dir = 270\nset self.speed = 3\nwait 2\n"
     "set n = self.y - 32",
     3},
    {"set player.move = accel\nset player.vx = 13\nwait 2\nset n = player.x", 3},
    {"set tile(3,1) = \".\"\nset tile(99,1) = \"#\"\nassert tile(3,1) == \".\"\nset n = 42", 1},
    {"assert ghost.hidden and count(hot) == 0\nshow ghost\nassert count(hot) == 1\nshow ghost\n"
     "hide ghost\nassert ghost.hidden and count(hot) == 0\nset n = 42",
     1},

    {"spawn shot\nassert distance(spawned, self) == 0 and spawned.dir == 45\n"
     "set spawned.life += 39\nwait 1\nset n = spawned.life",
     2},
    {"spawn shot speed=1.5 at=well offset=4,-8 dir=180 ahead=10\nwait 2\n"
     "assert spawned.x == 208 + 4 - 10 - 3 and spawned.y == 72\nset n = 42",
     3},
    {"spawn shot at=i+2,3 dir=angle(self, player) + 1\nassert spawned.x == 80\nset n = 42", 1},
    {"while count(shot) < 42\nspawn shot\nend\nwait 1\nset n = count(hot)", 2},
    {"spawn shot\nassert count(shot) == 1\nremove spawned\nremove spawned\nset n = 42 + count(hot)",
     1},
    {"remove self\nassert not self.alive and self.x == 48\nwait 5\nspawn shot\nhide self\n"
     "set self.life = 1\nassert self.x == 48 and self.life == 1 and count(shot) == 1\nset n = 42",
     6},

    {"walk self to 1,0\nassert self.y == 16\nset n = 42", 34},
    {"walk ghost to well\nset n = 42", 2},
    {"go cave\nassert scene is yard\nwait 1\nassert scene is cave and player.column == 1\n"
     "spawn shot\nassert not spawned.alive\nset n = 42",
     2},
    {"go cave.back\nwait 1\nassert player.column == 2 and player.dir == 180\nset n = 42", 2},
    {"go well\nwait 1\nassert distance(player, well) == 0\nset n = 42", 2},
};

TEST_EACH(statements_do_their_work_in_the_tick_they_should, LENGTH(SCRIPTS))
{
    koma_world *world = world_running(SCRIPTS[_i].lines);
    run(world, SCRIPTS[_i].ticks - 1);
    ck_assert_int_ne(var_named(world, "n"), 42);
    run(world, 1);
    ck_assert_int_eq(var_named(world, "n"), 42);
}

TEST(a_walk_goes_round_walls_and_blocks_until_it_arrives)
{
    koma_world *world = world_running("walk self to well\nassert distance(self, well) == 0\n"
                                      "walk self to player\nset n = distance(self, player)");
    run(world, 400);
    ck_assert_int_gt(var_named(world, "n"), 0);
    ck_assert_int_lt(var_named(world, "n"), 64);
}

TEST(a_sprite_can_be_set_and_taken_away)
{
    koma_world *world = world_running("set player.sprite = hat\nwait 1\nset player.sprite = none");
    run(world, 1);
    ck_assert_uint_eq(sim_actor(&world->sim, FIRST_PLAYER)->sprite, 0);
    run(world, 1);
    ck_assert_uint_eq(sim_actor(&world->sim, FIRST_PLAYER)->sprite, NO_SPRITE);
}

TEST(restart_takes_back_the_variables_the_scene_and_the_scripts)
{
    koma_world *world =
        world_running("set n += 1\nset tile(0,3) = \"#\"\nwait 2\nrestart\nassert 0");
    run(world, 3);
    ck_assert_int_eq(var_named(world, "n"), 0);
    ck_assert_int_eq(koma_world_tile(world, 0, 3), '.');
    run(world, 1);
    ck_assert_int_eq(var_named(world, "n"), 1);
}

TEST(a_false_assertion_stops_the_world_with_its_line_and_values)
{
    koma_world *world = world_running("set n = 3\nassert n < self.column\nset n = 4");
    ck_assert_int_eq(koma_world_step(world), KOMA_ASSERTION_FAILED);
    ck_assert_uint_eq(koma_world_error(world)->line, 34);
    ck_assert_str_eq(koma_world_error(world)->message,
                     "assertion failed: n < self.column, but n is 3, self.column is 1");
    ck_assert_int_eq(var_named(world, "n"), 3);
}

TEST(random_covers_its_range_with_both_ends)
{
    koma_world *world = world_running("while i < 200\nset i += 1\nset self.life = random(2, -1)\n"
                                      "assert self.life >= -1 and self.life <= 2\n"
                                      "set n += self.life == -1 or self.life == 2\nend");
    run(world, 1);
    ck_assert_int_gt(var_named(world, "n"), 70);
    ck_assert_int_lt(var_named(world, "n"), 130);
}

TEST(one_actors_random_numbers_do_not_depend_on_anothers)
{
#define GAMBLER "var n\nactor a at=1,1\non start\nset n = random(0, 1000000000)\nend\n"
    koma_world *alone = world_in_room(4, 4, GAMBLER);
    koma_world *joined =
        world_in_room(4, 4, "actor b at=2,2\non start\nwait random(1, 9)\nend\n" GAMBLER);
    run(alone, 1);
    run(joined, 1);
    ck_assert_int_eq(var_named(alone, "n"), var_named(joined, "n"));
}

TEST(spawned_actors_have_streams_of_their_own)
{
    koma_world *world = world_in_room(4, 4,
                                      "var n\non start\nspawn imp\nspawn imp\nend\n"
                                      "kind imp\non start\nset n = random(0, 1000000000) - n\nend");
    run(world, 2);
    ck_assert_int_ne(var_named(world, "n"), 0);
}

#define BUSY(gap)                                                                             \
    "while 1\n" gap "call nap\nspawn shot\n" gap "choose \"#r{n}, and?\"\noption \"a\"\n" gap \
    "set n += random(1, 9)\noption \"b\"\nwalk self to random(0, 2),3\nend\nremove spawned\nend"

static uint64_t play(koma_world *world, int32_t ticks)
{
    uint64_t sum = 0;
    for (int32_t i = 0; i < ticks; i++) {
        if (koma_world_tick(world) % 7 == 0)
            tap(world, koma_world_tick(world) % 5 ? KOMA_ACTION : KOMA_DOWN);
        run(world, 1);
        sum = sum * 31 + koma_world_hash(world);
    }
    return sum;
}

TEST(a_snapshot_holds_the_whole_state_of_scripts_at_any_tick)
{
    koma_world *world = world_running(BUSY(""));
    koma_world *other = koma_world_create(world->sim.map, NULL);
    for (int32_t tick = 0; tick < 400; tick++) {
        koma_snapshot *snapshot = koma_snapshot_create(world);
        const uint64_t future = play(world, 80);
        ck_assert_int_eq(koma_snapshot_restore(snapshot, other), KOMA_OK);
        ck_assert_uint_eq(play(other, 80), future);
        ck_assert_int_eq(koma_snapshot_restore(snapshot, world), KOMA_OK);
        koma_snapshot_destroy(snapshot);
        play(world, 1);
    }
    ck_assert_int_gt(var_named(world, "n"), 0);
    koma_world_destroy(other);
}

TEST(a_snapshot_holds_timers_and_cutscenes)
{
    koma_world *world = world_in_room(8, 8, "on every 9 cutscene\nwait 4\nend");
    press(world, KOMA_RIGHT);
    run(world, 10);
    koma_snapshot *snapshot = koma_snapshot_create(world);
    const uint64_t future = play(world, 30);
    ck_assert_int_eq(koma_snapshot_restore(snapshot, world), KOMA_OK);
    ck_assert_uint_eq(play(world, 30), future);
    koma_snapshot_destroy(snapshot);
}

TEST(comments_and_blank_lines_change_no_hash)
{
    ck_assert_uint_eq(play(world_running(BUSY("")), 500),
                      play(world_running(BUSY("\n// a note\n  ")), 500));
}

static uint64_t hash_after(const char *statements, int32_t ticks)
{
    koma_world *world = world_in_room(4, 4, statements);
    run(world, ticks);
    return koma_world_hash(world);
}

static const char *const UNLIKE[][2] = {
    {"on start\nwait 50\nend", "on start\nwait 51\nend"},
    {"on start\nwait 50\nend", "on start\nwait 0\nwait 50\nend"},
    {"on start cooldown=50\nend", "on start cooldown=51\nend"},
    {"on start\nsay \"a\"\nend", "on start\nsay \"b\"\nend"},
    {"on start\nsay \"abcdefghi\"\nend", "on start\nsay \"a#.bcdefghi\"\nend"},
};

TEST_EACH(the_hash_tells_apart_scripts_that_will_act_differently, LENGTH(UNLIKE))
{
    ck_assert_uint_ne(hash_after(UNLIKE[_i][0], 20), hash_after(UNLIKE[_i][1], 20));
}

TEST(scripts_that_are_not_at_work_add_nothing_to_the_hash)
{
    ck_assert_uint_eq(hash_after("", 20),
                      hash_after("on start\nwait 5\nend\non press up\nsay \"x\"\nend", 20));
}
