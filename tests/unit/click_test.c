#include <math.h>
#include <stdio.h>

#include "core/base/array.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static const char *const MODELS[] = {"walk", "grid", "accel", "thrust"};

static koma_world *maze_with(const char *model, const char *statements)
{
    char text[512];
    snprintf(text, sizeof text,
             "koma-map 1\ntile .\ntile # solid\nvar acted 0\nscene s\n"
             "|..#....#.\n|..#.##.#.\n|..#.#..#.\n|....#..#.\nplayer at=0,0 move=%s\n%s\n",
             model, statements);
    return world_from(text);
}

static void click(koma_world *world, int32_t x, int32_t y)
{
    press_pointer(world, x, y);
    release(world, KOMA_POINTER);
}

TEST_EACH(a_click_sets_a_standing_target_in_every_model, 4)
{
    char player[64];
    snprintf(player, sizeof player, "player at=2,2 move=%s", MODELS[_i]);
    koma_world *world = world_in_room(20, 12, player);
    click(world, 464, 272);
    run(world, 1500);
    const koma_actor now = player_of(world);
    ck_assert_double_le(hypot(now.at.x - UNITS(464), now.at.y - UNITS(272)),
                        _i < 2 ? 0 : UNITS(16));
    assert_vec(now.velocity, 0, 0);
}

TEST_EACH(a_click_takes_the_shortest_way_round_walls, 2)
{
    koma_world *world = maze_with(MODELS[_i], "");
    click(world, 208, 112);
    run(world, 15 * 16 + 12);
    assert_vec(player_of(world).at, 208, 112);
}

TEST_EACH(a_click_out_of_reach_leads_as_near_as_there_is_a_way, 2)
{
    koma_world *world = maze_with(MODELS[_i], "");
    click(world, 304, 112);
    run(world, 400);
    assert_vec(player_of(world).at, _i ? 208 : 214, 112);
}

TEST_EACH(a_way_goes_round_a_thin_wall, 2)
{
    koma_world *world = maze_with(MODELS[_i], "actor fence at=0.5,0 segment=0,-16,0,80 solid");
    click(world, 48, 16);
    run(world, 200);
    assert_vec(player_of(world).at, 48, 16);
}

TEST_EACH(a_clicked_actor_is_acted_on_once_the_player_is_there, 2)
{
    koma_world *world =
        maze_with(MODELS[_i], "actor sage at=6,3 solid\non action\nset acted += 1\nend");
    click(world, 210, 110);
    run(world, 100);
    ck_assert_int_eq(var_named(world, "acted"), 0);
    run(world, 300);
    ck_assert_int_eq(var_named(world, "acted"), 1);
}

TEST(a_ripple_that_touches_the_player_acts_at_once_and_only_once)
{
    koma_world *world =
        maze_with("walk", "actor sage at=1,0 solid\non action\nset acted += 1\nend");
    click(world, 36, 16);
    run(world, 1);
    ck_assert_int_eq(var_named(world, "acted"), 1);
    run(world, 60);
    ck_assert_int_eq(var_named(world, "acted"), 1);
}

TEST_EACH(a_press_longer_than_15_ticks_is_no_click, 2)
{
    koma_world *world = world_in_room(20, 12, "player at=1,1");
    press_pointer(world, 400, 48);
    run(world, 15 + _i);
    release(world, KOMA_POINTER);
    run(world, 200);
    assert_vec(player_of(world).at, _i ? 80 : 400, 48);
}

TEST(a_direction_cancels_a_click)
{
    koma_world *world = world_in_room(20, 12, "player at=1,1");
    click(world, 400, 48);
    run(world, 10);
    tap(world, KOMA_DOWN);
    run(world, 50);
    assert_vec(player_of(world).at, 68, 50);
}

TEST(a_grid_player_goes_round_a_crate_but_pushes_one_that_is_clicked)
{
    koma_world *world =
        world_in_room(20, 12, "player at=1,1 move=grid\nactor crate at=3,1 solid pushable");
    click(world, 176, 48);
    run(world, 200);
    assert_vec(player_of(world).at, 176, 48);
    assert_vec(actor_named(world, "crate").at, 112, 48);
    click(world, 112, 48);
    run(world, 200);
    assert_vec(actor_named(world, "crate").at, 80, 48);
}

TEST(a_script_walks_an_actor_farther_than_one_search_reaches)
{
    koma_world *world = world_in_room(
        200, 3,
        "player at=0,0\nactor post at=100,1 solid\nactor courier at=1,1 solid speed=8\n"
        "on start\nwalk self to 199,1\nend");
    run(world, 900);
    assert_vec(actor_named(world, "courier").at, 6384, 48);
}

/* ---- Going round ---- */

enum {
    /* Enough for a ship that stops and turns at each corner. */
    LONG_ENOUGH_TICKS = 4000
};

/* `rows` are a scene's, each with its `|`. */
static koma_world *scene_with(const char *tiles, const char *rows, const char *statements)
{
    return world_from(
        text_format("koma-map 1\nvar n 0\ntile .\ntile # solid\n%s\nscene s\n%s\n%s\n", tiles, rows,
                    statements));
}

/* As a hand does, it holds the button for a while. */
static void click_tile(koma_world *world, int32_t column, int32_t row)
{
    press_pointer(world, 32 * column + 16, 32 * row + 16);
    run(world, 12);
    release(world, KOMA_POINTER);
    run(world, LONG_ENOUGH_TICKS);
}

static void assert_on_tile(koma_actor actor, int32_t column, int32_t row)
{
    ck_assert_int_eq(actor.at.x / KOMA_TILE, column);
    ck_assert_int_eq(actor.at.y / KOMA_TILE, row);
}

static const char OPEN_ROWS[] = "|.......\n|.......\n|.......";

static const char *const BYSTANDERS[] = {
    "pushable",
    "pushable rect=32,32",
    "solid circle=14 move=walk",
    "solid move=wander speed=0",
};

TEST_EACH(a_click_goes_round_whoever_stands_in_the_way, LENGTH(MODELS) * LENGTH(BYSTANDERS))
{
    koma_world *world = scene_with("", OPEN_ROWS,
                                   text_format("player at=0,1 move=%s\nactor it at=1,1 %s",
                                               MODELS[_i % 4], BYSTANDERS[_i / 4]));
    click_tile(world, 6, 1);
    assert_on_tile(player_of(world), 6, 1);
    assert_vec(actor_named(world, "it").at, 48, 48);
}

TEST_EACH(a_click_beyond_a_crate_in_a_corridor_stops_at_the_crate, LENGTH(MODELS))
{
    koma_world *world =
        scene_with("", "|......",
                   text_format("player at=0,0 move=%s\nactor crate at=3,0 pushable", MODELS[_i]));
    click_tile(world, 5, 0);
    assert_on_tile(player_of(world), 2, 0);
    assert_vec(actor_named(world, "crate").at, 112, 16);
}

TEST_EACH(a_clicked_crate_is_pushed_but_not_into_the_next, LENGTH(MODELS))
{
    koma_world *world =
        scene_with("", "|......",
                   text_format("player at=0,0 move=%s\nactor near at=2,0 rect=28,28 "
                               "pushable\nactor far at=%d,0 rect=28,28 pushable",
                               MODELS[_i], _i == 1 ? 4 : 3));
    click_tile(world, 2, 0);
    ck_assert_int_gt(actor_named(world, "near").at.x, UNITS(80));
    assert_vec(actor_named(world, "far").at, _i == 1 ? 144 : 112, 16);
}

TEST(a_pointer_that_is_held_for_longer_than_a_click_pushes)
{
    koma_world *world =
        scene_with("", OPEN_ROWS, "player at=0,1 move=grid\nactor crate at=1,1 pushable");
    press_pointer(world, 208, 48);
    run(world, 15);
    assert_vec(actor_named(world, "crate").at, 48, 48);
    run(world, 16);
    assert_vec(actor_named(world, "crate").at, 80, 48);
}

TEST_EACH(a_clicked_actor_behind_a_fence_is_reached_by_going_round, LENGTH(MODELS))
{
    koma_world *world =
        scene_with("", "|....\n|....\n|....\n|....\n|....\n|....",
                   text_format("player at=0,0 move=%s\nactor at=1.5,0 segment=0,-16,0,140 "
                               "solid\nactor at=2,0 solid\non action\nset n += 1\nend",
                               MODELS[_i]));
    click_tile(world, 2, 0);
    ck_assert_int_eq(var_named(world, "n"), 1);
    ck_assert_int_gt(player_of(world).at.x, UNITS(64));
}

TEST_EACH(a_wall_that_appears_on_the_way_is_gone_round, LENGTH(MODELS))
{
    koma_world *world = scene_with(
        "", OPEN_ROWS,
        text_format("player at=0,1 move=%s\non start\nwait 20\nset tile(4,1) = \"#\"\nend",
                    MODELS[_i]));
    click_tile(world, 6, 1);
    assert_on_tile(player_of(world), 6, 1);
}

/* ---- Hazards ---- */

/* Each is at 3,1. */
static const struct {
    const char *tiles, *statements;
} HAZARDS[] = {
    {"tile O\non touch\nset n += 1\nend", ""},
    {"tile O tag=pit", "on touch pit\nset n += 1\nend"},
    {"tile O", "actor at=3,1\non touch\nset n += 1\nend"},
    {"tile O\nkind trap\non touch\nset n += 1\nend", "actor kind=trap at=3,1"},
    {"tile O", "on touch bee\nset n += 1\nend\nactor bee at=3,1 move=heading speed=0"},
    {"tile O", "actor at=3,1 polygon=-9,-9,9,-9,0,9\non touch\nset n += 1\nend"},
};

static koma_world *hazard_in(const char *rows, int32_t variant)
{
    return scene_with(HAZARDS[variant / 4].tiles, rows,
                      text_format("player at=2,1 move=%s\n%s", MODELS[variant % 4],
                                  HAZARDS[variant / 4].statements));
}

static const char PIT_ROWS[] = "|.......\n|...O...\n|.......";

TEST_EACH(a_click_goes_round_what_has_a_touch_handler, LENGTH(MODELS) * LENGTH(HAZARDS))
{
    koma_world *world = hazard_in(PIT_ROWS, _i);
    click_tile(world, 6, 1);
    assert_on_tile(player_of(world), 6, 1);
    ck_assert_int_eq(var_named(world, "n"), 0);
}

static const char *const LATE_HAZARDS[] = {
    "set tile(4,1) = \"O\"",
    "spawn trap at=4,1",
    "show pit",
    "set bee.at = 4,1",
};

TEST_EACH(a_click_goes_round_a_hazard_that_comes_later, LENGTH(MODELS) * LENGTH(LATE_HAZARDS))
{
    koma_world *world = scene_with(
        "tile O\non touch\nset n += 1\nend\nkind trap\non touch\nset n += 1\nend", OPEN_ROWS,
        text_format("player at=0,1 move=%s\non start\nwait 20\n%s\nend\n"
                    "actor pit kind=trap at=4,1 hidden\n"
                    "actor bee kind=trap at=0,0 move=heading speed=0",
                    MODELS[_i % 4], LATE_HAZARDS[_i / 4]));
    click_tile(world, 6, 1);
    assert_on_tile(player_of(world), 6, 1);
    ck_assert_int_eq(var_named(world, "n"), 0);
}

TEST_EACH(a_click_that_crosses_one_hazard_still_minds_a_new_one, LENGTH(MODELS))
{
    koma_world *world = scene_with(
        "tile O\non touch\nset n += 1\nend", "|..#......\n|..O......\n|..#......",
        text_format("player at=0,1 move=%s\non start\nwait 20\nset tile(5,1) = \"O\"\nend",
                    MODELS[_i]));
    click_tile(world, 8, 1);
    assert_on_tile(player_of(world), 8, 1);
    ck_assert_int_eq(var_named(world, "n"), 1);
}

TEST_EACH(a_hazard_that_comes_later_is_crossed_if_there_is_no_way_round, LENGTH(MODELS))
{
    koma_world *world = scene_with(
        "tile O\non touch\nset n += 1\nend", "|.......",
        text_format("player at=0,0 move=%s\non start\nwait 20\nset tile(4,0) = \"O\"\nend",
                    MODELS[_i]));
    click_tile(world, 6, 0);
    assert_on_tile(player_of(world), 6, 0);
    ck_assert_int_eq(var_named(world, "n"), 1);
}

TEST_EACH(a_swarm_that_is_on_the_player_already_does_not_stop_a_click, LENGTH(MODELS))
{
    koma_world *world = scene_with(
        "kind bat move=chase speed=3\non touch\nend", OPEN_ROWS,
        text_format("player at=0,1 move=%s\non start\nfor i in 1..20\nspawn bat\nend\nend",
                    MODELS[_i]));
    click_tile(world, 6, 1);
    assert_on_tile(player_of(world), 6, 1);
}

TEST_EACH(a_hazard_that_is_clicked_is_touched, LENGTH(MODELS) * LENGTH(HAZARDS))
{
    koma_world *world = hazard_in(PIT_ROWS, _i);
    click_tile(world, 3, 1);
    ck_assert_int_eq(var_named(world, "n"), 1);
}

TEST_EACH(a_hazard_with_no_way_round_is_crossed, LENGTH(MODELS) * LENGTH(HAZARDS))
{
    koma_world *world = hazard_in("|...#...\n|...O...\n|...#...", _i);
    click_tile(world, 6, 1);
    assert_on_tile(player_of(world), 6, 1);
    ck_assert_int_eq(var_named(world, "n"), 1);
}

TEST_EACH(a_click_on_a_wall_ends_beside_the_hazard_before_it, LENGTH(MODELS))
{
    koma_world *world = hazard_in("|....#\n|...O#\n|....#", _i);
    click_tile(world, 4, 1);
    ck_assert_int_eq(var_named(world, "n"), 0);
}

/* Round a wall of that many tiles, the way is twice that and two more longer. */
TEST_EACH(a_way_is_at_most_16_tiles_longer_to_save_a_touch, 2)
{
    const char *rows = "|...#...\n|...O...";
    for (int32_t i = 0; i < 6 + 2 * _i; i++)
        rows = text_format("%s\n|...#...", rows);
    koma_world *world = hazard_in(text_format("%s\n|.......", rows), 1);
    click_tile(world, 4, 1);
    assert_on_tile(player_of(world), 4, 1);
    ck_assert_int_eq(var_named(world, "n"), _i);
}

TEST(a_tile_whose_handlers_are_not_for_the_player_is_no_hazard)
{
    koma_world *world = scene_with("tile O tag=goal\non touch crate\nend\nkind crate pushable",
                                   PIT_ROWS, "player at=0,1");
    click(world, 208, 48);
    run(world, 64);
    assert_vec(player_of(world).at, 144, 48);
}

TEST_EACH(being_put_elsewhere_ends_a_clicks_walk, LENGTH(MODELS) * 2)
{
    koma_world *world =
        scene_with(text_format("tile O\non touch\nset n += 1\nset player.%s\nend",
                               _i < 4 ? "at = 0,0" : "column -= 2"),
                   "|...O...", text_format("player at=0,0 move=%s", MODELS[_i % 4]));
    click_tile(world, 6, 0);
    ck_assert_int_eq(var_named(world, "n"), 1);
}

TEST_EACH(being_put_back_on_the_tile_before_a_pit_ends_a_clicks_walk, 2)
{
    koma_world *world = scene_with(
        text_format("tile O\non touch\nset n += 1\nset player.%s\nend", _i ? "at = 2,0" : "x = 80"),
        "|...O...", "player at=0,0");
    click_tile(world, 6, 0);
    ck_assert_int_eq(var_named(world, "n"), 1);
}

static const char *const WINDS[] = {"x += 1", "x -= 1", "y += 0.5", "y = player.y - 0.25"};

TEST_EACH(a_wind_does_not_end_a_clicks_walk, LENGTH(WINDS))
{
    koma_world *world = scene_with("", "|..#.....\n|..#.#...\n|....#...\n|....#...",
                                   text_format("player at=0,0\non every 1\nset player.%s\nend\n"
                                               "actor at=6,2 rect=2,2\non touch\nset n = 1\nend",
                                               WINDS[_i]));
    click_tile(world, 6, 2);
    ck_assert_int_eq(var_named(world, "n"), 1);
}

TEST_EACH(a_click_crosses_a_conveyor, 2)
{
    koma_world *world = scene_with(
        "tile O tag=belt", "|..OO...\n|..OO...\n|..OO...",
        text_format("player at=0,1 move=%s\non touch belt repeat=1\nset self.y += 0.5\nend",
                    _i ? "accel" : "walk"));
    click_tile(world, 6, 1);
    assert_on_tile(player_of(world), 6, 1);
}

TEST(a_walk_is_given_up_on_a_conveyor_that_is_as_fast)
{
    koma_world *world = scene_with("tile O tag=belt", "|..OO...",
                                   "player at=0,0\non touch belt repeat=1\nset self.x -= 2\nend");
    click_tile(world, 6, 0);
    assert_vec(player_of(world).velocity, 0, 0);
}

TEST(a_change_of_model_does_not_end_a_walk)
{
    koma_world *world = scene_with("tile O tag=ice", "|..OO...",
                                   "player at=0,0\non touch ice\nset self.move = accel\nend\non "
                                   "leave ice\nset self.move = walk\nend");
    click_tile(world, 6, 0);
    assert_vec(player_of(world).at, 208, 16);
}
