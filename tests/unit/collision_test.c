#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/world/world.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static const char *const BODIES[] = {"rect=20,20", "circle=10"};

static koma_world *room_with(const char *format, const char *first, const char *second)
{
    char text[1024];
    snprintf(text, sizeof text, format, first, second);
    return world_in_room(30, 12, text);
}

static void set_player(koma_world *world, koma_vec at, koma_vec velocity)
{
    koma_actor player = player_of(world);
    player.at = at;
    player.velocity = velocity;
    ck_assert_int_eq(koma_actor_set(world, koma_world_player(world), &player), KOMA_OK);
}

static int32_t touches_of(const koma_world *world, const char *name, koma_touch_kind kind,
                          koma_touch *last)
{
    int32_t count = 0;
    koma_touch touch;
    for (uint32_t cursor = 0; koma_world_next_touch(world, &cursor, &touch);) {
        if (touch.self.id == koma_world_find(world, name).id && touch.kind == kind) {
            *last = touch;
            count++;
        }
    }
    return count;
}

TEST_EACH(three_tiles_a_tick_stop_at_the_surface_of_anything, 2 * 6)
{
    /* Each has its left surface at x = 320. */
    static const char *const WALLS[] = {
        "on start\nset tile(10,1) = \"#\"\nend",
        "actor wall at=9.5,1 segment=0,-40,0,40 solid",
        "actor wall at=9.5,1 segment=0,-40,0,40 solid oneway",
        "actor wall at=10,1 circle=16 solid",
        "actor wall at=9.5,1 polygon=0,-40,1,0,0,40 solid",
        "actor wall at=9.5,1 curve=0,-40,0,0,0,40 solid",
    };
    koma_world *world = room_with("player at=1,1 move=accel %s\n%s", BODIES[_i % 2], WALLS[_i / 2]);
    set_player(world, player_of(world).at, (koma_vec){UNITS(96), 0});
    run(world, 10);
    assert_vec(player_of(world).at, 310, 48);
    assert_vec(player_of(world).velocity, 0, 0);
}

TEST_EACH(pushing_diagonally_along_a_wall_never_catches, 2 * 3)
{
    static const char *const WALLS[] = {
        "on start\nwhile n < 30\nset tile(n,2) = \"#\"\nset n += 1\nend\nend",
        "on start\nwhile n < 30\nspawn block at=n,2\nset n += 1\nend\nend",
        "actor wall at=0,1.5 curve=0,0,300,0,900,0 solid",
    };
    for (int32_t offset = 0; offset < 32 * 4; offset++) {
        koma_world *world = room_with("var n 0\nkind block rect=32,32 solid\nplayer at=1,1 %s\n%s",
                                      BODIES[_i % 2], WALLS[_i / 2]);
        run(world, 1);
        set_player(world, (koma_vec){UNITS(48 + offset / 4.0), UNITS(54)}, (koma_vec){0, 0});
        press(world, KOMA_RIGHT);
        press(world, KOMA_DOWN);
        for (koma_vec at = player_of(world).at; at.x < UNITS(48 + 640);) {
            run(world, 1);
            koma_actor now;
            koma_actor_get(world, koma_world_player(world), &now);
            if (now.at.x < at.x + UNITS(0.7) || now.at.y != UNITS(54))
                ck_abort_msg("caught at x = %f", at.x / (double)KOMA_UNIT);
            at = now.at;
        }
    }
}

TEST_EACH(a_blocked_actor_slides_along_a_slope, 2)
{
    koma_world *world = room_with("player at=1,1 move=accel %s\n%s", BODIES[_i],
                                  "actor slope at=2,0 segment=0,0,300,300 solid");
    set_player(world, player_of(world).at, (koma_vec){UNITS(4), 0});
    run(world, 60);
    ck_assert_int_le(abs(player_of(world).velocity.x - UNITS(2)), 2);
    ck_assert_int_le(abs(player_of(world).velocity.y - UNITS(2)), 2);
}

TEST_EACH(a_ledge_is_crossed_downward_only, 4)
{
    koma_world *world =
        room_with("player at=3,1 %s\nactor ledge at=3,2.5 segment=-40,0,40,0 solid oneway%s",
                  _i % 2 ? "circle=14" : "", "");
    koma_actor player = player_of(world);
    player.model = _i < 2 ? KOMA_WALK : KOMA_GRID;
    koma_actor_set(world, koma_world_player(world), &player);
    press(world, KOMA_DOWN);
    run(world, 48);
    assert_vec(player_of(world).at, 112, 144);
    release(world, KOMA_DOWN);
    press(world, KOMA_UP);
    run(world, 90);
    assert_vec(player_of(world).at, 112, _i < 2 ? 110 : 112);
}

TEST(solids_on_one_spot_part)
{
    koma_world *world = room_with("player at=0,0\nactor a at=5,5 %s\nactor b at=5,5 %s",
                                  "circle=10 solid pushable", "circle=10 solid pushable");
    run(world, 1);
    const koma_vec a = actor_named(world, "a").at;
    const koma_vec b = actor_named(world, "b").at;
    ck_assert_double_eq_tol(hypot(a.x - b.x, a.y - b.y) / KOMA_UNIT, 20, 0.01);
}

TEST(a_push_never_moves_an_actor_into_a_wall)
{
    koma_world *world =
        room_with("player at=2,1 %s\nactor crate at=1,1 %s solid pushable", BODIES[0], BODIES[0]);
    press(world, KOMA_LEFT);
    run(world, 300);
    assert_vec(actor_named(world, "crate").at, 10, 48);
    ck_assert_int_ge(player_of(world).at.x, UNITS(28.5));
}

TEST_EACH(a_fast_solid_does_not_pass_through_a_moving_one, 2)
{
    koma_world *world = room_with(
        "player at=1,1 move=accel %s\nactor cat at=4,1 %s solid move=heading dir=180 speed=1",
        BODIES[_i], BODIES[_i]);
    set_player(world, player_of(world).at, (koma_vec){UNITS(200), 0});
    run(world, 1);
    ck_assert_int_le(abs(actor_named(world, "cat").at.x - player_of(world).at.x - UNITS(20)),
                     UNITS(0.1));
    assert_vec(player_of(world).velocity, 0, 0);
}

TEST(an_actor_may_come_in_from_outside_the_scene)
{
    koma_world *world = world_in_room(
        4, 4,
        "var n\nplayer at=0,0\non start\nspawn alien at=2,-2 dir=90\nspawn alien at=5,2 dir=180\n"
        "spawn alien at=2,-2 dir=0\nspawn alien at=-2,-2 dir=90\nend\non every 1\nset n = "
        "count(alien)\nend\n"
        "kind alien move=heading speed=2");
    run(world, 50);
    ck_assert_int_eq(var_named(world, "n"), 2);
    run(world, 100);
    ck_assert_int_eq(var_named(world, "n"), 0);
}

TEST(a_fast_shot_touches_what_it_grazes_and_is_removed_outside_the_scene)
{
    koma_world *world =
        room_with("player at=0,5\nactor shot at=1,1 circle=1 move=heading dir=0 speed=256\n%s\n%s",
                  "actor hit at=3,1.05 circle=0.7", "actor missed at=4,1.06 circle=0.7");
    koma_touch touch;
    run(world, 1);
    ck_assert_int_eq(touches_of(world, "shot", KOMA_TOUCH_ACTOR, &touch), 1);
    ck_assert_uint_eq(touch.other.id, koma_world_find(world, "hit").id);
    run(world, 3);
    ck_assert_uint_eq(koma_world_find(world, "shot").generation, 0);
}

TEST(both_actors_get_a_touch_that_begins_lasts_and_ends)
{
    koma_world *world =
        room_with("player at=1,1 %s\nactor rock at=2,1 %s solid", BODIES[1], BODIES[0]);
    koma_touch touch;
    press(world, KOMA_RIGHT);
    run(world, 6);
    ck_assert_int_eq(touches_of(world, "player", KOMA_TOUCH_ACTOR, &touch), 0);
    for (koma_phase phase = KOMA_BEGAN; phase <= KOMA_ENDED; phase++) {
        if (phase == KOMA_ENDED)
            release(world, KOMA_RIGHT);
        run(world, 1);
        ck_assert_int_eq(touches_of(world, "player", KOMA_TOUCH_ACTOR, &touch), 1);
        assert_vec(touch.normal, -1, 0);
        ck_assert_int_eq(touches_of(world, "rock", KOMA_TOUCH_ACTOR, &touch), 1);
        assert_vec(touch.normal, 1, 0);
        ck_assert_int_eq(touch.phase, phase);
    }
}

TEST_EACH(the_inside_of_a_concave_polygon_is_touched_and_its_hollow_is_not, 2)
{
    koma_world *world =
        room_with("player at=%s circle=4\nactor pond at=5,5 polygon=%s", _i ? "5,4" : "5,7",
                  "-96,-96,-32,-96,-32,32,32,32,32,-96,96,-96,96,96,-96,96");
    koma_touch touch;
    run(world, 1);
    ck_assert_int_eq(touches_of(world, "player", KOMA_TOUCH_ACTOR, &touch), !_i);
}

TEST(an_actor_passes_through_the_tags_that_it_ignores)
{
    koma_world *world =
        room_with("player at=1,1 ignore=%s\nactor gate at=2,1 solid tag=%s", "mist", "mist");
    press(world, KOMA_RIGHT);
    run(world, 40);
    assert_vec(player_of(world).at, 128, 48);
}

TEST(a_buried_actor_goes_to_the_nearest_free_place)
{
    koma_world *world =
        room_with("player at=5.25,5 %s\n%s", BODIES[0], "on start\nset tile(5,5) = \"#\"\nend");
    run(world, 1);
    assert_vec(player_of(world).at, 202, 176);
}

TEST(an_actor_with_no_room_anywhere_stops_the_world_and_says_why)
{
    koma_world *world = world_in_room(1, 1, "player at=0,0\non start\nset tile(0,0) = \"#\"\nend");
    ck_assert_int_eq(koma_world_step(world), KOMA_OVER_LIMIT);
    ck_assert_str_eq(koma_world_error(world)->message,
                     "player at 0,0 is inside a wall, and scene 'room' has no room for it");
}

TEST(a_pile_is_capped_but_the_player_and_a_large_area_touch_all_of_it)
{
    koma_world *world =
        room_with("kind moth circle=2 move=heading speed=0\nplayer at=5,5\nactor lamp at=5,5 %s%s",
                  "circle=100 move=heading speed=0", "");
    for (int32_t i = 0; i < 100; i++)
        koma_actor_spawn(world, "moth", player_of(world).at, NULL);
    run(world, 2);
    koma_touch touch;
    ck_assert_int_eq(touches_of(world, "player", KOMA_TOUCH_ACTOR, &touch), 101);
    ck_assert_int_eq(touches_of(world, "lamp", KOMA_TOUCH_ACTOR, &touch), 101);
    int32_t total = 0;
    for (uint32_t cursor = 0; koma_world_next_touch(world, &cursor, &touch);)
        total++;
    const int32_t among_moths = 15 * 16 / 2 + 84 * 16;
    ck_assert_int_eq(total / 2, 201 + among_moths);
}

TEST(a_circle_slides_over_a_seam_without_feeling_it)
{
    koma_world *world = world_in_room(3, 1, "player at=0,0 circle=4.5 move=accel");
    set_player(world, (koma_vec){UNITS(31.03), UNITS(27.5)}, (koma_vec){UNITS(1), UNITS(1)});
    run(world, 1);
    assert_vec(player_of(world).at, 32.03, 27.5);
    assert_vec(player_of(world).velocity, 1, 0);
}

TEST(a_fixture_half_in_a_wall_gets_out_of_it_before_it_walks)
{
    koma_world *world = world_in_room(
        6, 3, "player at=0,2\nactor clerk at=1,-0.25 solid\non start\nwalk self to 4,0\nend");
    run(world, 2);
    ck_assert_int_ge(actor_named(world, "clerk").at.y, UNITS(14));
}

TEST(an_ever_growing_pile_is_refused_long_before_the_limit_of_actors)
{
    koma_world *world = world_in_room(9, 3, "kind moth circle=2\nplayer at=0,0");
    for (int32_t i = 0; i < 70000; i++)
        koma_actor_spawn(world, "moth", (koma_vec){UNITS(144), UNITS(48)}, NULL);
    run(world, 1);
    ck_assert_int_eq(koma_world_step(world), KOMA_OVER_LIMIT);
    ck_assert_str_eq(koma_world_error(world)->message,
                     "too many of the scene's 70001 moving actors are piled up");
}

TEST(the_limit_of_touches_holds_whatever_room_their_list_has)
{
    koma_world *world =
        world_in_room(9, 3, "kind moth circle=2\nkind post circle=2 solid\nplayer at=0,0");
    for (int32_t i = 0; i < 2 * 2050; i++)
        koma_actor_spawn(world, i % 2 ? "moth" : "post", (koma_vec){UNITS(144), UNITS(48)}, NULL);
    run(world, 1);
    ck_assert_int_eq(koma_world_step(world), KOMA_OVER_LIMIT);
    ck_assert_str_eq(koma_world_error(world)->message, "more than 4194304 touches in one tick");
}
