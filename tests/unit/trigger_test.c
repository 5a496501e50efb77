/* When handlers run, and in what order. */
#include "tests/support/test.h"
#include "tests/support/worlds.h"

#define HEAD "koma-map 1\ntile .\ntile # solid\nvar n\nvar m\n"
#define COUNT "\nset n += 1\nend\n"
#define LOG(digit) "\nset n = n * 10 + " #digit "\nend\n"

static koma_world *room(const char *statements)
{
    return world_in_room(12, 8, statements);
}

static int32_t n_after(koma_world *world, int32_t ticks)
{
    run(world, ticks);
    return var_named(world, "n");
}

TEST(start_occurs_in_the_first_tick_after_each_entry)
{
    koma_world *world = world_from(HEAD "scene a\n|..\non start\nset n += 1\nwait 1\ngo b\nend\n"
                                        "scene b\n|..\non start\ngo a\nend\n");
    ck_assert_int_eq(n_after(world, 0), 0);
    ck_assert_int_eq(n_after(world, 1), 1);
    ck_assert_int_eq(n_after(world, 2), 1);
    ck_assert_int_eq(n_after(world, 1), 2);
}

TEST(a_spawned_actor_starts_in_the_tick_after_whoever_spawned_it)
{
    koma_world *world = room("var n\non start\nspawn imp\nspawn imp\nremove spawned\nend\n"
                             "kind imp\non start" COUNT);
    ck_assert_int_eq(n_after(world, 1), 0);
    ck_assert_int_eq(n_after(world, 1), 1);
    koma_actor_spawn(world, "imp", (koma_vec){KOMA_TILE, KOMA_TILE}, NULL);
    ck_assert_int_eq(n_after(world, 1), 1);
    ck_assert_int_eq(n_after(world, 1), 2);
    ck_assert_int_eq(n_after(world, 9), 2);
}

TEST(every_counts_from_the_entry_to_the_scene_and_only_while_it_runs)
{
    koma_world *world = world_from(HEAD "scene a\n|..\non start\nwait 2\ngo b\nend\n"
                                        "actor at=1,0\non every 4\nset m = 1\nend\n"
                                        "scene b\n|..\nactor at=1,0 hidden\non every 10" COUNT);
    ck_assert_int_eq(n_after(world, 3 + 9), 0);
    ck_assert_int_eq(n_after(world, 1), 1);
    ck_assert_int_eq(n_after(world, 20), 3);
    ck_assert_int_eq(var_named(world, "m"), 0);
}

TEST(every_follows_actors_as_they_come_and_go)
{
    koma_world *world = room("var n\non start\nwait 4\nspawn imp\nwait 3\nremove spawned\nend\n"
                             "kind imp\non every 1" COUNT);
    ck_assert_int_eq(n_after(world, 20), 2);
}

TEST(actors_with_different_periods_each_keep_their_own)
{
    koma_world *world = room("var n\nkind slow\non every 7" COUNT "kind fast\non every 2" COUNT
                             "actor at=1,1 kind=slow\nactor at=2,1 kind=slow\n"
                             "actor at=3,1 kind=fast\nactor at=4,1 kind=slow");
    ck_assert_int_eq(n_after(world, 14), 3 * 2 + 7);
}

TEST(a_touch_begins_once_and_ends_once)
{
    koma_world *world = room("var n\nplayer at=1,1\nactor mat at=3,1 rect=20,20\n"
                             "on touch\nassert other is player and self is mat" LOG(1) //
                             "on leave" LOG(2));
    press(world, KOMA_RIGHT);
    ck_assert_int_eq(n_after(world, 21), 0);
    ck_assert_int_eq(n_after(world, 19), 1);
    ck_assert_int_eq(n_after(world, 60), 12);
}

TEST(a_touch_concerns_a_kind_a_tag_or_an_actor_and_both_sides_get_it)
{
    koma_world *world = room("var n\nplayer at=0,5\nkind shot move=heading dir=0 tag=hot\n"
                             "actor first at=1,1 kind=shot\non touch target" LOG(1)        //
                             "actor target at=4,1\non touch" LOG(9) "on touch shot" LOG(2) //
                             "on touch hot" LOG(3) "on touch first" LOG(4));
    ck_assert_int_eq(n_after(world, 100), 1234);
}

TEST(a_handler_that_does_not_block_answers_every_touch_of_a_tick)
{
    koma_world *world = room("var n\nplayer at=0,5\nkind shot move=heading speed=4\n"
                             "actor at=1,1 kind=shot dir=0\nactor at=5,1 kind=shot dir=180\n"
                             "actor at=3,1\non touch shot\nremove other" COUNT);
    ck_assert_int_eq(n_after(world, 13), 2);
}

TEST(a_tile_is_self_in_its_handler_and_other_in_an_actors)
{
    koma_world *world = world_from(HEAD "tile o tag=coin\non touch\nset m += self.column\nend\n"
                                        "scene a\n|..o.o..\nplayer at=0,0\n"
                                        "on touch coin\nassert other is coin and other.y == 16\n"
                                        "set tile(other) = \".\"" COUNT);
    press(world, KOMA_RIGHT);
    ck_assert_int_eq(n_after(world, 100), 2);
    ck_assert_int_eq(var_named(world, "m"), 2 + 4);
    ck_assert_int_eq(koma_world_tile(world, 4, 0), '.');
}

TEST(an_actor_leaves_a_patch_of_tagged_tiles_once_but_each_tile_is_left)
{
    koma_world *world = world_from(HEAD "tile ~ tag=ice\non leave\nset m += 1\nend\n"
                                        "scene a\n|.~~~...\n|.~~~...\nplayer at=0,0.5\n"
                                        "on leave ice\nassert player.column == 4" COUNT);
    press(world, KOMA_RIGHT);
    ck_assert_int_eq(n_after(world, 100), 1);
    ck_assert_int_eq(var_named(world, "m"), 6);
}

TEST(a_pushed_block_works_a_pressure_plate)
{
    koma_world *world = world_from(HEAD "tile _\non touch block" LOG(1) "on leave block" LOG(2) //
                                   "kind block symbol=B pushable rect=28,28\n"
                                   "scene a\n|.B_..\nplayer at=0,0 move=grid\n");
    tap(world, KOMA_RIGHT);
    ck_assert_int_eq(n_after(world, 40), 1);
    tap(world, KOMA_RIGHT);
    ck_assert_int_eq(n_after(world, 40), 12);
}

TEST(removing_an_actor_ends_its_touches_for_the_others)
{
    koma_world *world = room("var n\nplayer at=0,5\nactor plate at=3,1\non leave ghost" LOG(1) //
                             "actor ghost at=2,1 move=heading dir=0\non leave plate" LOG(9)    //
                             "on touch plate\nwait 2\nremove self\nend");
    ck_assert_int_eq(n_after(world, 30), 1);
}

TEST(wall_occurs_for_a_solid_actor_and_for_a_shot)
{
    koma_world *world = world_from(HEAD "scene a\n|...#.\n|...#.\nplayer at=0,0\non wall" COUNT
                                        "actor at=0,1 circle=2 move=heading dir=0 speed=70\n"
                                        "on wall\nset m += 1\nremove self\nend\n");
    press(world, KOMA_RIGHT);
    ck_assert_int_eq(n_after(world, 100), 1);
    ck_assert_int_eq(var_named(world, "m"), 1);
}

TEST(a_press_occurs_once_and_with_a_repeat_every_n_ticks_while_held)
{
    koma_world *world = room("var n\nvar m\non press dash\nset m += 1\nend\n"
                             "on press dash repeat=8" COUNT);
    press(world, KOMA_DASH);
    ck_assert_int_eq(n_after(world, 1), 1);
    ck_assert_int_eq(n_after(world, 7), 1);
    ck_assert_int_eq(n_after(world, 1), 2);
    ck_assert_int_eq(n_after(world, 16), 4);
    ck_assert_int_eq(var_named(world, "m"), 1);

    release(world, KOMA_DASH);
    ck_assert_int_eq(n_after(world, 1), 4);
    press(world, KOMA_DASH);
    ck_assert_int_eq(n_after(world, 1), 5);
    ck_assert_int_eq(n_after(world, 7), 5);
    ck_assert_int_eq(n_after(world, 1), 6);
}

TEST(a_fresh_press_starts_the_repeat_anew)
{
    koma_world *world = room("var n\non press dash repeat=8\nset n += 1\nwait 3\nend");
    for (int32_t tick = 0; tick < 8; tick += 2) {
        tap(world, KOMA_DASH);
        run(world, 2);
    }
    ck_assert_int_eq(var_named(world, "n"), 2);
}

TEST(a_cooldown_holds_a_trigger_back_for_n_ticks)
{
    koma_world *world = room("var n\non every 1 cooldown=10" COUNT);
    ck_assert_int_eq(n_after(world, 10), 1);
    ck_assert_int_eq(n_after(world, 1), 2);
}

TEST(a_touch_with_a_repeat_occurs_again_while_it_lasts)
{
    koma_world *world = room("var n\nplayer at=1,1\nactor lava at=2,1 rect=40,40\n"
                             "on touch repeat=20" COUNT);
    press(world, KOMA_RIGHT);
    run(world, 5);
    release(world, KOMA_RIGHT);
    ck_assert_int_eq(n_after(world, 50), 3);
}

TEST(a_running_handler_is_not_triggered_again_but_each_actor_has_its_own)
{
    koma_world *world = room("var n\nkind imp\non every 1\nset n += 1\nwait 10\nend\n"
                             "actor at=3,3 kind=imp\nactor at=5,3 kind=imp");
    ck_assert_int_eq(n_after(world, 10), 2);
    ck_assert_int_eq(n_after(world, 1), 4);
}

TEST(a_handler_that_outlives_its_actor_does_not_hold_back_the_next_with_that_id)
{
    koma_world *world = room("var n\non every 10\nspawn imp\nend\n"
                             "kind imp\non start\nset n += 1\nremove self\nwait 1000\nend");
    ck_assert_int_eq(n_after(world, 1001), 100);
}

TEST(a_cutscene_takes_the_controls_until_its_handler_ends)
{
    koma_world *world =
        room("var n\non start cutscene\nwait 10\nend\non press dash" COUNT "player at=1,1");
    run(world, 1);
    press(world, KOMA_RIGHT);
    tap(world, KOMA_DASH);
    run(world, 2);
    tap(world, KOMA_DASH);
    ck_assert_int_eq(n_after(world, 8), 0);
    ck_assert_int_eq(player_of(world).at.x, UNITS(48));
    run(world, 1);
    ck_assert_int_gt(player_of(world).at.x, UNITS(48));
}

TEST(scripts_run_in_the_documented_order)
{
    koma_world *world = world_from(HEAD "kind npc\non start" LOG(2)                   //
                                   "scene a\n|....\non every 2" LOG(8)                //
                                   "on start\nset n = 1\nwait 1" LOG(4)               //
                                   "player at=0,0 dir=0 speed=8\non touch npc" LOG(6) //
                                   "actor at=0.8,0 kind=npc\non press action" LOG(9)  //
                                   "on touch" LOG(7) "on action" LOG(5) "on start" LOG(3));
    ck_assert_int_eq(n_after(world, 1), 123);
    press(world, KOMA_RIGHT);
    press(world, KOMA_ACTION);
    ck_assert_int_eq(n_after(world, 1), 123456789);
}

TEST(step_occurs_as_each_grid_step_or_push_reaches_its_tile)
{
    koma_world *world =
        world_from(HEAD "scene a\n|....#\nplayer at=0,0 move=grid\non step\n"
                        "assert self.x % 32 == 16" LOG(1) "actor at=2,0 pushable\non step" LOG(2));
    press(world, KOMA_RIGHT);
    ck_assert_int_eq(n_after(world, 15), 0);
    ck_assert_int_eq(n_after(world, 1), 1);
    ck_assert_int_eq(n_after(world, 16), 112);
    ck_assert_int_eq(n_after(world, 60), 112); /* the crate is against the wall */
}

TEST(being_put_on_a_tile_is_no_step)
{
    koma_world *world = world_from(HEAD "scene a\n|....\nplayer at=0,0 move=grid\non step" COUNT
                                        "on start\nwait 15\nset self.at = 3,0\nend\n");
    tap(world, KOMA_RIGHT);
    ck_assert_int_eq(n_after(world, 40), 0);
}

TEST(a_step_can_call_off_the_walk_that_it_is_part_of)
{
    koma_world *world = world_from(HEAD "scene a\n|......\nplayer at=0,0 move=grid\n"
                                        "on start\nwalk self to 5,0\nset n = self.column\nend\n"
                                        "on step\nif self.column == 2\nwalk self off\nend\nend\n");
    ck_assert_int_eq(n_after(world, 100), 2);
    ck_assert_int_eq(player_of(world).at.x, 5 * KOMA_TILE / 2);
}

TEST(an_actor_that_is_spawned_as_its_scene_is_left_starts_when_that_is_next_entered)
{
    koma_world *world = world_from(
        "koma-map 1\ntile .\nvar n\nkind bomb\non start\nset n = n * 10 + 1 + (scene is b)\nend\n"
        "scene a\n|..\non press action\nspawn bomb\ngo b\nend\nscene b\n|..\non every 9\ngo "
        "a\nend\n");
    tap(world, KOMA_ACTION);
    run(world, 20);
    ck_assert_int_eq(var_named(world, "n"), 1);
}
