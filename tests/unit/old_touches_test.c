/* A game that was played under rules 1 keeps the touches of the scenes that it has left. */
#include "core/world/world.h"
#include "tests/support/states.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

/* Two crates are on goals. The spawned one is removed `lifetime` ticks after it came, and its id
 * goes to a crate in the hall. The player is in the hall from tick 10 to tick 70. */
static koma_world *played_in_the_hall(int32_t lifetime)
{
    const koma_world *fresh = world_from(
        "koma-map 1\ntile .\nvar touches\nvar begun\nkind crate move=walk\nkind goal\n"
        "on touch crate\n  set touches += 1\nend\n"
        "scene store\n|......\nplayer at=0,0\n"
        "actor kind=goal at=2,0\nactor kind=goal at=4,0\nactor kind=crate at=2,0\n"
        "on start\n  if not begun\n    set begun = 1\n    spawn crate at=4,0\n    wait 9\n"
        "    go hall\n  end\nend\n"
        "scene hall\n|......\nplayer at=0,0\n"
        "on start\n  wait 30\n  spawn crate at=4,0\n  wait 30\n  go store\nend\n");
    koma_world *world = world_create(koma_world_describe(fresh).map, NULL, 1);
    const uint32_t spawned = world->sim.map->placements.count;
    run(world, lifetime);
    ck_assert_int_eq(koma_actor_remove(world, (koma_handle){spawned, 1}), KOMA_OK);
    run(world, 50 - lifetime);
    ck_assert_str_eq(koma_world_scene(world), "hall");
    ck_assert_uint_eq(sim_actor(&world->sim, spawned)->generation, 2);
    ck_assert_int_eq(var_named(world, "touches"), 2);
    return world;
}

TEST_EACH(a_crate_on_a_goal_counts_once_and_a_removed_one_leaves_no_touch_behind, 10)
{
    koma_world *old = played_in_the_hall(6 + _i);
    ck_assert_uint_eq(old->sim.state.restartable.parked.count, 1);
    koma_world *world = continued_on(old->sim.map, old, NULL, NULL);
    run(world, 40);
    ck_assert_str_eq(koma_world_scene(world), "store");
    ck_assert_int_eq(var_named(world, "touches"), 2);

    /* Rules 1 themselves go on counting it again. */
    run(old, 40);
    ck_assert_int_eq(var_named(old, "touches"), 3);
    koma_world_destroy(world);
    koma_world_destroy(old);
}

TEST(under_rules_1_a_tile_that_one_actor_takes_is_gone_for_the_next_in_the_same_tick)
{
    const koma_world *fresh =
        world_from("koma-map 1\ntile .\ntile o tag=coin\nvar coins\nkind imp move=heading speed=2\n"
                   "on touch coin\n  set coins += 1\n  set tile(2,0) = \".\"\nend\n"
                   "scene s\n|..o..\n|.....\nplayer at=0,1\n"
                   "actor kind=imp at=0,0 dir=0\nactor kind=imp at=4,0 dir=180\n");
    koma_world *world = world_create(koma_world_describe(fresh).map, NULL, 1);
    run(world, 40);
    ck_assert_int_eq(var_named(world, "coins"), 1);
    koma_world_destroy(world);
}
