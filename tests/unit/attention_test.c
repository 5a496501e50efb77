/* A speaker that the player acted on stands and faces the player, and then goes on as before. */
#include <stdio.h>

#include "core/base/array.h"
#include "core/base/fixed.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static void sink(koma_world *world, koma_mover *mover, void *context)
{
    (void)world;
    (void)context;
    mover->velocity = (koma_vec){0, KOMA_UNIT};
    mover->dir = UNITS(90);
}

static const koma_model_def SINK = {"sink", sink};
static const koma_rules RULES = {.name = "sinking", .models = &SINK, .model_count = 1};

/* The player has just acted on `npc`, which is to its right. `rest` follows `on action`. */
static koma_world *talk_to(const char *settings, const char *rest)
{
    char map[512];
    snprintf(map, sizeof map,
             "player at=9,9 dir=0\nactor well at=10,28\n"
             "actor npc at=10,9 %s\non action\n%s\nend",
             settings, rest);
    koma_world *world = world_with_rules(&RULES, 30, 30, map);
    tap(world, KOMA_ACTION);
    run(world, 1);
    ck_assert_int_ne(koma_world_controls(world).window, KOMA_WINDOW_CLOSED);
    return world;
}

static koma_actor npc(const koma_world *world)
{
    return actor_named(world, "npc");
}

static void turn_page(koma_world *world)
{
    run(world, 30);
    tap(world, KOMA_ACTION);
    run(world, 1);
}

static void assert_attends_at(const koma_world *world, koma_vec at)
{
    ck_assert(vec_equal(npc(world).at, at));
    ck_assert_int_eq(npc(world).dir, koma_angle(vec_sub(player_of(world).at, at)));
}

static const char *const MOVERS[] = {
    "solid move=walk target=well",  "solid move=grid target=well",
    "solid move=accel target=well", "solid move=chase target=well",
    "solid move=heading",           "solid move=wander",
    "move=wander rest=10",          "solid move=sink",
};

TEST_EACH(a_speaker_attends_through_all_its_pages_and_then_goes_on, LENGTH(MOVERS))
{
    koma_world *world = talk_to(MOVERS[_i], "say \"a\"\nchoose \"b\"\noption \"c\"\nend");
    run(world, 16);
    const koma_vec at = npc(world).at;
    for (int32_t page = 0; page < 2; page++) {
        run(world, 200);
        assert_attends_at(world, at);
        turn_page(world);
        assert_attends_at(world, at);
    }
    run(world, 15);
    assert_attends_at(world, at);
    run(world, 4);
    ck_assert(!vec_equal(npc(world).at, at));
}

TEST(a_grid_step_is_finished_first)
{
    koma_world *world = talk_to("solid move=grid target=well", "say \"a\"");
    run(world, 8);
    ck_assert_int_eq(npc(world).dir, UNITS(90));
    run(world, 60);
    assert_vec(npc(world).at, 336, 336);
    ck_assert_int_eq(npc(world).dir, UNITS(225));
}

TEST_EACH(a_speaker_gets_its_heading_back, 2)
{
    koma_world *world = talk_to(_i ? "solid move=heading dir=30" : "solid dir=30", "say \"a\"");
    turn_page(world);
    run(world, 20);
    ck_assert_int_eq(npc(world).dir, UNITS(30));
}

TEST(a_speaker_that_drifts_gets_its_velocity_back)
{
    koma_world *world = talk_to("solid move=accel", "set self.vy = 3\nsay \"a\"");
    turn_page(world);
    assert_vec(npc(world).at, 336, 304);
    run(world, 20);
    assert_vec(npc(world).velocity, 0, 3);
}

static const char *const TURNS[] = {
    "set self.dir = 270\nsay \"a\"\nsay \"b\"",
    "say \"a\"\nset self.dir = 270\nsay \"b\"",
    "say \"a\"\nset self.dir = 270\nwait 20\nsay \"b\"",
    /* The script works from the actor's own heading, which is 90. */
    "say \"a\"\nset self.dir += 180\nsay \"b\"",
    "say \"a\"\nsay \"b\"\nend\non start\nwait 10\nset self.dir = 270",
};

TEST_EACH(a_scripts_own_turn_wins_and_lasts, LENGTH(TURNS))
{
    koma_world *world = talk_to("solid", TURNS[_i]);
    turn_page(world);
    run(world, 30);
    ck_assert_int_eq(npc(world).dir, UNITS(270));
    turn_page(world);
    run(world, 20);
    ck_assert_int_eq(koma_world_controls(world).window, KOMA_WINDOW_CLOSED);
    ck_assert_int_eq(npc(world).dir, UNITS(270));
}

TEST_EACH(a_scripts_own_walk_wins_and_the_speaker_attends_from_its_end, 2)
{
    koma_world *world =
        talk_to("solid", _i ? "say \"a\"\nwalk self to 13,9\nsay \"b\""
                            : "say \"a\"\nsay \"b\"\nend\nactor at=0,0\non start\nwait 10\n"
                              "walk npc to 13,9");
    turn_page(world);
    run(world, 1);
    ck_assert_int_eq(npc(world).dir, 0);
    run(world, 100);
    assert_attends_at(world, (koma_vec){UNITS(432), UNITS(304)});
}

TEST_EACH(a_patrol_waits_for_the_talk_to_end, 2)
{
    koma_world *world = talk_to("solid", _i ? "say \"a\"\nend\non start\nwalk self to 13,9"
                                            : "say \"a\"\nend\non every 50\nwalk self to 13,9");
    run(world, 700);
    assert_attends_at(world, (koma_vec){UNITS(336), UNITS(304)});
    turn_page(world);
    run(world, 100);
    assert_vec(npc(world).at, 432, 304);
}

TEST(narration_stops_an_actor_but_does_not_turn_it)
{
    koma_world *world = talk_to("solid move=heading", "say \"North\" speaker=\"\"");
    run(world, 60);
    assert_vec(npc(world).at, 336, 306);
    ck_assert_int_eq(npc(world).dir, UNITS(90));
}

TEST_EACH(a_ship_and_a_shot_neither_stop_nor_turn, 2)
{
    koma_world *world =
        talk_to(_i ? "solid move=thrust" : "move=heading", "set self.vy = 2\nsay \"a\"");
    run(world, 60);
    assert_vec(npc(world).velocity, 0, 2);
    ck_assert_int_ge(npc(world).at.y, UNITS(424));
    ck_assert_int_eq(npc(world).dir, UNITS(90));
}

TEST(a_speaker_is_free_during_a_page_that_is_not_from_its_action)
{
    koma_world *world =
        talk_to("solid move=heading", "say \"a\"\nend\non start\nwait 5\nsay \"b\"");
    turn_page(world);
    run(world, 10);
    ck_assert_int_ne(koma_world_controls(world).window, KOMA_WINDOW_CLOSED);
    assert_vec(npc(world).at, 336, 326);
}

TEST(a_restart_frees_the_speaker)
{
    koma_world *world = talk_to("solid move=heading", "say \"a\"");
    koma_world_input(world, (koma_input){.kind = KOMA_INPUT_RESTART});
    run(world, 11);
    assert_vec(npc(world).at, 336, 324);
}

TEST(one_that_takes_a_removed_speakers_id_does_not_attend)
{
    koma_world *world = world_in_room(
        30, 30,
        "kind ghost\non action\nsay \"a\"\nend\nkind cart solid move=heading\n"
        "player at=9,9 dir=0\non start\nspawn ghost at=10,9\nwait 10\nremove spawned\nwait 5\n"
        "spawn cart at=12,9\nwait 20\nassert talking and spawned.y > 330 and spawned.dir == "
        "90\nend");
    run(world, 2);
    tap(world, KOMA_ACTION);
    run(world, 60);
}
