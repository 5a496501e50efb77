/* Walls stop a reach, by key and by pointer alike. */
#include <stdio.h>

#include "core/base/array.h"
#include "core/base/fixed.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

#define FENCE "actor at=2.5,2 segment=0,-48,0,48 solid"

/* The player is on 2,2, and the tiles are those of 3,2, 2,3 and 3,3. */
static const struct {
    const char *tiles, *others, *thing;
    int32_t dir;
    bool acts;
} SCENES[] = {
    {"...", "", "at=3,2 solid", 0, true},
    /* Fences. */
    {"...", FENCE, "at=3,2 solid", 0, false},
    {"...", FENCE, "at=3,2 rect=32,32", 0, false},
    {"...", "actor at=2.5,2 rect=4,96 solid", "at=3,2 solid", 0, false},
    {"...", FENCE, "at=3,2 polygon=-10,-10,10,0,-10,10", 0, false},
    {"...", FENCE, "at=3,2 solid reach=32", 0, true},
    {"...", FENCE " hidden", "at=3,2 solid", 0, true},
    {"...", FENCE " ignore=player", "at=3,2 solid", 0, true},
    {"...", "actor at=2.5,2 segment=0,-48,0,48", "at=3,2 solid", 0, true},
    {"...", "actor at=2.5,2 segment=0,-48,0,48 oneway", "at=3,2 solid", 0, false},
    {"...", "actor at=2.5,2 segment=0,48,0,-48 oneway", "at=3,2 solid", 0, true},
    /* Corners. */
    {"##.", "", "at=3,3 solid", 45, false},
    {"##.", "", "at=3,3 rect=32,32 solid", 45, false},
    {"##.", "", "at=3,3 circle=15 solid", 45, false},
    {"###", "", "at=3,3 rect=32,32", 45, false},
    {"#..", "", "at=3,3 rect=32,32 solid", 45, true},
    {".#.", "", "at=3,3 circle=15 solid", 45, true},
    {"##.", "", "at=3,3 solid reach=48", 45, true},
    /* Things that stand in a wall. */
    {"#.#", "", "at=3,2", 0, true},
    {"#.#", "", "at=3,2 circle=4 solid", 0, true},
    {"#.#", "", "at=3,3 rect=32,96 solid", 0, true},
    {"#.#", "", "at=2.5,2 segment=0,-8,0,8", 0, true},
    {"...", FENCE, "at=2.5,2 rect=8,8", 0, true},
    {"...", FENCE, "at=2.5,2 segment=0,-8,0,8", 0, true},
    {"...", "actor at=3,2 rect=32,96 solid", "at=3,2 circle=4", 0, true},
    {"...", "actor at=3,2 polygon=-16,-48,16,-48,16,48,-16,48 solid", "at=3,2 circle=4", 0, true},
};

static const char *const MODELS[] = {"walk", "grid", "accel", "thrust", "still"};

static koma_world *scene_of(size_t row, const char *model)
{
    const char *tiles = SCENES[row].tiles;
    char map[512];
    snprintf(map, sizeof map,
             "koma-map 1\ntile .\ntile # solid\nvar acts 0\nscene s\n|......\n|......\n|...%c..\n"
             "|..%c%c..\n|......\n|......\nplayer at=2,2 dir=%d move=%s\n%s\n"
             "actor thing %s\non action\nset acts += 1\nend\n",
             tiles[0], tiles[1], tiles[2], (int)SCENES[row].dir, model, SCENES[row].others,
             SCENES[row].thing);
    return world_from(map);
}

TEST_EACH(walls_stop_the_probe, LENGTH(SCENES))
{
    for (size_t i = 0; i < LENGTH(MODELS); i++) {
        koma_world *world = scene_of((size_t)_i, MODELS[i]);
        tap(world, KOMA_ACTION);
        run(world, 1);
        ck_assert_int_eq(var_named(world, "acts"), SCENES[_i].acts);
    }
}

TEST_EACH(walls_stop_a_ripple_that_touches_both, LENGTH(SCENES))
{
    for (size_t i = 0; i < LENGTH(MODELS); i++) {
        koma_world *world = scene_of((size_t)_i, MODELS[i]);
        press_pointer(world, 98, SCENES[_i].dir ? 98 : 80);
        run(world, 1);
        ck_assert_int_eq(var_named(world, "acts"), SCENES[_i].acts);
    }
}

TEST_EACH(a_clicked_actor_is_acted_on_from_its_own_side_of_a_fence, 2)
{
    koma_world *world = scene_of(1, MODELS[_i]);
    press_pointer(world, 118, 80);
    release(world, KOMA_POINTER);
    for (int32_t tick = 0; tick < 300 && var_named(world, "acts") == 0; tick++)
        run(world, 1);
    ck_assert_int_eq(var_named(world, "acts"), 1);
    ck_assert_int_gt(player_of(world).at.x, UNITS(96));
}

TEST(the_probe_passes_over_a_nearer_actor_that_is_shut_off)
{
    koma_world *world = world_in_room(9, 9,
                                      "var acts 0\nplayer at=2,2 dir=0\n" FENCE "\n"
                                      "actor at=3,2\non action\nset acts += 10\nend\n"
                                      "actor at=4,2 reach=64\non action\nset acts += 1\nend");
    tap(world, KOMA_ACTION);
    run(world, 1);
    ck_assert_int_eq(var_named(world, "acts"), 1);
}

TEST_EACH(of_two_that_are_ahead_the_nearer_is_acted_on_whichever_has_the_lower_id, 2)
{
    static const char *const AHEAD[] = {
        "actor at=2,0 circle=4 reach=200\non action\nset n = 1\nend\n",
        "actor at=4,0 circle=4 reach=200\non action\nset n = 2\nend\n"};
    char statements[256];
    snprintf(statements, sizeof statements, "var n\nplayer at=0,0 dir=0\n%s%s", AHEAD[_i],
             AHEAD[!_i]);
    koma_world *world = world_in_room(6, 1, statements);
    tap(world, KOMA_ACTION);
    run(world, 2);
    ck_assert_int_eq(var_named(world, "n"), 1);
}
