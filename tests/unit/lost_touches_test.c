/* A count that `on touch` and `on leave` keep stays right when an edit takes a touch away. */
#include "core/base/array.h"
#include "tests/support/edits.h"
#include "tests/support/scratch.h"

#define COUNTING(who) "on touch " who "\nset load += 1\nend\non leave " who "\nset load -= 1\nend\n"

/* The crate starts on the plate, and a press of `up` leaves for the yard. */
#define SHED(plate)                                                             \
    TILES "var load\ntile _ tag=mark\nkind crate pushable\nkind pad tag=mark\n" \
          "player\non press up\ngo yard\nend\non press down\ngo shed\nend\n"    \
          "scene shed\n|......\nplayer at=0,0 move=grid\n" plate "scene yard\n|......\n"

#define CRATE "actor box kind=crate at=1,0\n"

static const struct {
    const char *map, *from, *to;
    int32_t load; /* while the crate stays where it is */
} EDITS[] = {
    {SHED(CRATE "actor plate at=1,0\n" COUNTING("crate")), "actor plate", "actor switch", 1},
    {SHED(CRATE "actor plate at=1,0\n" COUNTING("crate")), "actor box", "actor chest", 1},
    {SHED(CRATE "actor plate at=1,0\n" COUNTING("crate")), CRATE, "// gone\n", 0},
    {SHED(CRATE COUNTING("mark") "actor kind=pad at=1,0\n"), "pad at=1,0", "pad at=5,0", 0},
    {SHED(CRATE COUNTING("mark") "actor kind=pad at=1,0\n"), "pad at=1,0", "pad at=1.1,0", 1},
    {SHED(CRATE COUNTING("mark") "actor kind=pad at=1,0\n"), "shed", "barn", 1},
    /* Other handlers hear of it. */
    {SHED(CRATE "actor plate at=1,0\n" COUNTING("crate")), "kind=crate", "kind=pad pushable", 0},
    {SHED(CRATE COUNTING("mark") "actor plate at=1,0 tag=mark\n"), "0 tag=mark", "0 tag=dirt", 0},
    {SHED(CRATE "actor plate at=1,0\n" COUNTING("crate") COUNTING("mark")), "kind=crate",
     "kind=crate tag=mark", 2},
    {SHED(CRATE "actor plate at=1,0\n" COUNTING("crate")), "1,0\n" COUNTING("crate"), "1,0 \n", 0},
    {SHED(CRATE "actor plate at=1,0\n" COUNTING("crate")), "= 1\n", "= 3\n", 3},
};

static koma_world *loaded_plate(const char *map)
{
    koma_world *world = begin(map);
    run(world, 2);
    assert_true(world, "load == 1");
    return world;
}

static void assert_load(koma_world *world, int32_t load)
{
    run(world, 3);
    ck_assert_int_eq(var_named(world, "load"), load);
}

TEST_EACH(a_touch_that_an_edit_takes_away_is_left, LENGTH(EDITS))
{
    koma_world *world = edit(loaded_plate(EDITS[_i].map), EDITS[_i].from, EDITS[_i].to);
    assert_load(world, EDITS[_i].load);
    world = edit(world, EDITS[_i].to, EDITS[_i].from);
    assert_load(world, 1);
    hold(world, KOMA_RIGHT, 40);
    assert_load(world, 0);
}

TEST_EACH(so_is_one_in_another_scene_and_in_the_restart_point, LENGTH(EDITS))
{
    koma_world *world = loaded_plate(EDITS[_i].map);
    hold(world, KOMA_UP, 2);
    assert_true(world, "scene is yard");
    world = edit(world, EDITS[_i].from, EDITS[_i].to);
    assert_load(world, 0);
    send(world, KOMA_INPUT_RESTART);
    assert_load(world, 0);
    hold(world, KOMA_DOWN, 2);
    assert_load(world, EDITS[_i].load);
}

TEST_EACH(a_patch_that_gains_or_loses_its_tag_is_counted_once, 2)
{
    koma_world *world =
        begin(text_replace(SHED(COUNTING("mark")), "|......", _i ? "|___..." : "|.__..."));
    hold(world, KOMA_RIGHT, 16);
    world = edit(world, "_ tag=mark", "_ tag=dirt");
    assert_load(world, 0);
    world = edit(world, "_ tag=dirt", "_ tag=mark");
    /* The second time, the player has arrived on the patch. */
    assert_load(world, _i == 0);
    hold(world, KOMA_RIGHT, 48);
    assert_load(world, 0);
}

static const char *const HARMLESS_EDITS[][2] = {
    {"kind=crate", "kind=crate tag=mark"},
    {"load += 1", "load += 2"},
    {"actor plate at=1,0\n", "actor plate at=1,0\non leave crate\nset load = 9\nend\n"},
};

TEST_EACH(an_edit_that_breaks_no_pair_repeats_no_touch, LENGTH(HARMLESS_EDITS))
{
    koma_world *world =
        loaded_plate(SHED(CRATE "actor plate at=1,0\non touch crate\nset load += 1\nend\n"
                                "on leave crate\nset load = 5\nend\n"));
    assert_load(edit(world, HARMLESS_EDITS[_i][0], HARMLESS_EDITS[_i][1]), 1);
}

TEST(a_leave_acts_on_its_own_scene)
{
    koma_world *world = loaded_plate(SHED(CRATE "actor plate at=1,0\n" COUNTING(
        "crate") "on leave crate\nset tile(5, 0) = \"#\"\nend\n"));
    hold(world, KOMA_UP, 2);
    world = edit(world, CRATE, "");
    assert_true(world, "not solid(5, 0)");
    hold(world, KOMA_DOWN, 2);
    assert_true(world, "solid(5, 0)");
}

TEST(the_players_touch_in_a_scene_that_a_visit_has_paused_is_left)
{
    koma_world *world = begin(SHED(
        COUNTING("mark") "actor plate kind=pad at=1,0\n"
                         "on press action\nvisit yard\nend\n") "on press action\nleave\nend\n");
    hold(world, KOMA_RIGHT, 16);
    hold(world, KOMA_ACTION, 2);
    assert_true(world, "load == 1 and scene is yard");
    world = edit(world, "actor plate", "actor switch");
    assert_load(world, 0);
    hold(world, KOMA_ACTION, 2);
    assert_true(world, "scene is shed and player.column == 1");
    assert_load(world, 1);
}

TEST(a_patch_is_left_when_a_renamed_scene_displaces_the_player_and_when_that_is_undone)
{
    koma_world *world = begin(text_replace(SHED(COUNTING("mark")), "|......", "|.__..."));
    for (int32_t i = 0; i < 2; i++) {
        hold(world, KOMA_RIGHT, 16);
        assert_load(world, 1);
        world = i ? edit(world, "barn", "shed") : edit(world, "shed", "barn");
        assert_load(world, i);
    }
}

TEST(touches_are_kept_in_a_scene_that_an_edit_takes_the_player_to_and_from)
{
    koma_world *world = loaded_plate(EDITS[0].map);
    hold(world, KOMA_UP, 2);
    world = edit(world, "yard", "garden");
    assert_true(world, "scene is shed");
    assert_load(world, 1);
    world = edit(world, "garden", "yard");
    assert_true(world, "scene is yard");
    hold(world, KOMA_DOWN, 2);
    assert_load(world, 1);
}

TEST(a_visit_that_an_edit_ends_leaves_no_touch_counted_twice)
{
    koma_world *world = begin(SHED(COUNTING("mark") "actor plate kind=pad at=1,0\n"
                                                    "on press action\nvisit yard\nend\n"));
    hold(world, KOMA_RIGHT, 16);
    hold(world, KOMA_ACTION, 2);
    world = edit(world, "yard", "garden");
    assert_true(world, "scene is shed and player.column == 1");
    assert_load(world, 1);
}

TEST(undoing_an_edit_takes_every_player_back_to_the_scene)
{
    koma_world *world = begin(text_replace(SHED(""), "var load", "players 2"));
    ck_assert_int_eq(koma_world_join(world, 2, "bo"), KOMA_OK);
    hold(world, KOMA_UP, 2);
    world = edit(edit(world, "yard", "garden"), "garden", "yard");
    run(world, 1);
    assert_true(world, "scene is yard and count(player) == 2");
}

TEST(what_the_player_arrived_on_was_never_touched_and_is_not_left)
{
    koma_world *world = begin(SHED(COUNTING("mark") "actor plate kind=pad at=0,0\n"));
    run(world, 2);
    assert_load(edit(world, "actor plate kind=pad at=0,0\n", ""), 0);
}

TEST(nor_does_an_edit_of_its_handlers_make_it_a_touch)
{
    koma_world *world = begin(text_replace(SHED(COUNTING("mark")), "|......", "|_....."));
    run(world, 2);
    assert_load(edit(world, "= 1\n", "= 3\n"), 0);
}

static const char *const DRASTIC_LEAVES[] = {"finish lost", "go yard", "restart", "assert 0",
                                             "set load = 7\nwait 9\nset load = 8"};

TEST_EACH(an_edit_neither_ends_the_game_nor_takes_the_player_anywhere, LENGTH(DRASTIC_LEAVES))
{
    koma_world *world =
        begin(text_format(SHED("actor raft at=1,0\non leave\n%s\nend\n"), DRASTIC_LEAVES[_i]));
    hold(world, KOMA_RIGHT, 16);
    world = edit(world, "raft", "boat");
    assert_load(world, 0);
    assert_true(world, "not finished and scene is shed and player.column == 1");
}
