/* Where collision cannot go on, it stops the world and says why. */
#include "core/collide/rescue.h"
#include "core/world/world.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static const char ROOM[] = "player at=0,0\n"
                           "actor at=4,1 solid segment=0,-40,0,40\n"
                           "actor ship at=3.5,1 solid move=heading dir=0 speed=20 wrap\n"
                           "actor crate at=2,2 pushable move=grid";

/* A whole tick would clear the count, and then take 134 million tiles to reach the limit. */
static koma_world *collide_after_work(uint64_t work)
{
    koma_world *world = world_in_room(6, 3, ROOM);
    run(world, 1);
    ck_assert_int_eq(koma_world_set_tile(world, 2, 2, '#'), KOMA_OK);
    world->physics.work = work;
    rescue_buried(&world->physics);
    physics_prepare(&world->physics);
    physics_step(&world->physics);
    return world;
}

TEST(a_world_stops_wherever_in_a_tick_the_work_runs_out)
{
    const uint64_t needed = collide_after_work(0)->physics.work;
    ck_assert_uint_gt(needed, 20);
    ck_assert_int_eq(koma_world_error(collide_after_work(PHYSICS_WORK_MAX - needed))->status,
                     KOMA_OK);
    for (uint64_t left = 0; left < needed / 2; left++) {
        const koma_error *error = koma_world_error(collide_after_work(PHYSICS_WORK_MAX - left));
        ck_assert_int_eq(error->status, KOMA_OVER_LIMIT);
        ck_assert_uint_eq(error->line, 0);
        ck_assert_str_eq(error->message, "too many actors are very large, among piles of shapes, "
                                         "or buried in walls");
    }
}

TEST(a_world_with_no_room_for_an_actor_stops_and_names_it)
{
    static const char *const CASES[][2] = {{"actor ogre at=1,0", "ogre"},
                                           {"kind troll\nactor kind=troll at=1,0", "troll"},
                                           {"actor at=1,0", "the actor"}};
    for (size_t i = 0; i < LENGTH(CASES); i++) {
        koma_world *world = world_in_room(
            2, 1, text_format("player at=0,0\n%s solid move=walk rect=40,40", CASES[i][0]));
        ck_assert_int_eq(koma_world_step(world), KOMA_OVER_LIMIT);
        ck_assert_uint_eq(koma_world_error(world)->line, 0);
        ck_assert_str_eq(
            koma_world_error(world)->message,
            text_format("%s at 1,0 is inside a wall, and scene 'room' has no room for it",
                        CASES[i][1]));
    }
}
