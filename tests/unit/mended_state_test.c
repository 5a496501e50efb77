/* A saved state that cannot be so is refused, or mended as it is loaded. */
#include "core/save/members.h"
#include "tests/support/edits.h"
#include "tests/support/scratch.h"

static const char MAP[] =
    TILES "tile i tag=ice\nsprite dot\n|o\nscene yard fog=64\n|....\n|....\nplayer at=0,0\n"
          "actor cat at=2,0 solid\nactor rug at=0,0\nactor ghost at=3,1 hidden\n"
          "scene shed\n|..\nactor bat at=1,0\nscene loft\n|..\n";

/* The state that it is saved as again, or else the mistake, which must be in the last of `facts`.
 */
static const char *outcome_of(const char *facts)
{
    koma_error error;
    const koma_load_def def = {
        .text = text_format(
            "state 1\nworld 0 tick=9\nrestart\nscene yard\nnow\nscene yard\n%s\nend\n", facts)};
    koma_world *world = koma_world_load(koma_world_describe(begin(MAP)).map, &def, NULL, &error);
    if (!world) {
        ck_assert_uint_eq(error.line, 7 + text_count(facts, "\n"));
        return text_format("%s", error.message);
    }
    char *state = state_text(world);
    const char *kept = strstr(text_format("%s", state), "\nnow\n");
    free(state);
    koma_world_destroy(world);
    return kept;
}

/* A fact that is kept, and one like it that is dropped. */
static const char *const PAIRS[][2] = {
    {"touch player yard.rug", "touch player shed.bat"},
    {"touch yard.cat wall", "touch shed.bat wall"},
    {"touch yard.cat yard.rug", "touch yard.cat yard.cat"},
    {"touch player 3,1", "touch player 4,1"},
    {"parked shed.bat wall", "parked yard.cat wall"},
    {"parked shed.bat 1,0", "parked player wall"},
    {"walk yard.cat goal=16,48 scripted", "walk yard.ghost goal=16,48 scripted"},
    {"walk player goal=16,48", "walk yard.cat goal=16,48"},
    {"walk yard.rug scripted", "walk shed.bat scripted"},
    {"attention yard.cat", "attention yard.dog"},
    {"cue weather yard sprite=dot", "cue weather cellar sprite=dot"},
    {"burst dot at=16,16 tick=9", "burst spark at=16,16 tick=9"},
    {"seen shed 0,0 xx", "seen cellar 0,0 xx"},
};

TEST_EACH(a_passing_fact_that_cannot_be_so_is_dropped, LENGTH(PAIRS))
{
    ASSERT_HAS(outcome_of(PAIRS[_i][0]), text_format("\n%s", PAIRS[_i][0]));
    ck_assert_str_eq(outcome_of(PAIRS[_i][1]), outcome_of(""));
}

static const char *const OUTCOMES[][2] = {
    {"touch player wall\ntouch yard.cat wall\ntouch player wall",
     "\ntouch player wall\ntouch yard.cat wall\nv"},
    {"touch yard.rug player normal=5,0", "\ntouch player yard.rug normal=-5,0\n"},
    {"touch yard.cat wall waiting", "\ntouch yard.cat wall\n"},
    {"touch player 0,0 surface=200", "\ntouch player 0,0\n"},
    {"seen shed 1,0 xxx", "\nseen shed 1,0 x\n"},
    {"visit shed player\nvisit-touch shed.bat wall\nvisit-touch player wall\nvisit loft player\n"
     "visit-touch player 1,0",
     "\nvisit shed player\nvisit-touch player wall\nvisit loft player\nvisit-touch player 1,0\nv"},
    {"control arrived-on=ice arrived-on=player arrived-on=mud",
     "\ncontrol arrived-on=player arrived-on=ice\n"},

    {"attention yard.cat\n@4 attention yard.cat faces", "\nattention yard.cat\n"},
    {"shared $list0 [1,,]", "the value is missing"},
    {"shared $list0 [1]]", "expected the end of the value"},
    {"shared $list0 1", "in brackets"},
    {"shared $text0 1", "in double quotes"},
    {"actor yard cat hidden=1", "takes no value"},
    {"visit-touch player wall", "no visit stands above this"},
    {"walk player steps=1 steps-taken=2", "more steps than it has"},
    {"attention yard.cat dir=360", "'dir' cannot be '360'"},
    {"burst dot heading=8", "'heading' cannot be '8'"},
    {"input order=4", "'order' cannot be '4'"},
    {"control bump-x=2", "'bump-x' cannot be '2'"},
    {"view size=0,1", "'size' cannot be '0,1'"},
    {"screen flash=99", "no colour"},
    {"cue ambient yard color=99", "no colour"},
    {"cue ambient yard was=99", "no colour"},
    {"seen yard 0,0 xox", "of x and ."},
    {"tile yard 0,0 #", "between bars"},
    {"bookmark 1", "the next bookmark is number 0"},
    {"bookmark 0 page=1", "no room for 'page=1'"},
    {"bookmark 0\nthread 0 waiting began=1", "needs a 'self' or a 'scene'"},
    {"bookmark 0\nthread 0 waiting scene=yard began=10", "no tick that has run"},
    {"bookmark 0\nthread 1 waiting scene=yard began=9", "no bookmark 1"},
};

TEST_EACH(facts_are_mended_or_refused_with_their_line, LENGTH(OUTCOMES))
{
    ASSERT_HAS(outcome_of(OUTCOMES[_i][0]), OUTCOMES[_i][1]);
}

TEST_EACH(a_touch_of_an_actor_that_is_long_gone_is_not_saved, 2)
{
    const char *gone = _i ? "actor yard rug removed" : "actor yard cat removed";
    ck_assert_str_eq(outcome_of(text_format("touch yard.cat yard.rug\n%s", gone)),
                     outcome_of(gone));
}

TEST(visits_that_cannot_be_are_over_and_the_player_is_back)
{
    const char *state = outcome_of("visit shed player\nvisit shed player");
    ASSERT_HAS(state, "\nscene shed");
    ck_assert_ptr_null(strstr(state, "\nvisit"));
}

TEST(a_list_that_no_fact_fills_in_is_refused)
{
    koma_error error;
    const koma_map *map = koma_world_describe(begin(TILES "var bag []\nscene a\n|.\n")).map;
    const koma_load_def def = {.text = "state 1\nworld 0\nrestart\nnow\nvar bag $list3\nend\n"};
    ck_assert_ptr_null(koma_world_load(map, &def, NULL, &error));
    ASSERT_HAS(error.message, "what $list3 holds");
}

static const struct members *const TABLES[] = {
    &WORLD_MEMBERS,   &PROGRESS_MEMBERS, &ACTOR_MEMBERS,  &CONTROL_MEMBERS,
    &INPUT_MEMBERS,   &VIEW_MEMBERS,     &WALK_MEMBERS,   &ATTENTION_MEMBERS,
    &CONTACT_MEMBERS, &THREAD_MEMBERS,   &WINDOW_MEMBERS, &VISIT_MEMBERS,
    &SEAT_MEMBERS,    &CUE_MEMBERS,      &SCREEN_MEMBERS, &BURST_MEMBERS,
};

/* A setting that is left out is 0. */
TEST_EACH(a_settings_range_holds_zero_and_fits_its_member, LENGTH(TABLES))
{
    for (uint32_t i = 0; i < TABLES[_i]->count; i++) {
        const struct member *member = &TABLES[_i]->at[i];
        const bool is_never_zero =
            strcmp(member->name, TABLES[_i] == &THREAD_MEMBERS ? "began" : "size") == 0;
        const int64_t room = INT64_C(1) << (8 * member->size - (member->low < 0));
        ck_assert_msg(is_never_zero ? member->low == 1 : member->low <= 0, "%s", member->name);
        ck_assert_msg(member->high > 0 && member->high < room && member->low >= -member->high, "%s",
                      member->name);
    }
}

TEST(an_edited_handler_counts_once_however_many_run_it)
{
    koma_world *world = begin(
        TILES "var n\nkind imp symbol=i\non start\nwait 9\nset n += 1\nend\nscene a\n|.iii\n");
    run(world, 2);
    world = edit(world, "n += 1", "n += 2");
    ck_assert_uint_eq(report.edited_handlers, 1);
    run(world, 9);
    assert_true(world, "n == 6");
}

TEST(an_endless_loop_whose_place_is_gone_starts_a_round_and_takes_no_other_wait_for_it)
{
    koma_world *world = begin(TILES "var n\nvar m\nscene a\n|.\non start\nwhile 1\n"
                                    "set n += 1\nwait 10\nset n += 2\nend\nend\n");
    run(world, 2);
    world = edit(world, "set n += 1\nwait 10\nset n += 2",
                 "set m += 1\nset m += 2\nwait 50\nset m += 4");
    run(world, 2);
    assert_true(world, "n == 1 and m == 3");
}

TEST(a_bookmark_names_each_other_handler_of_its_trigger_once)
{
    koma_world *world =
        begin(TILES "scene a\n|.\non start\nwait 9\nend\non start\nend\non every 9\nend\n");
    run(world, 2);
    char *state = state_text(world);
    ck_assert_uint_eq(text_count(state, " peer="), 1);
    free(state);
}

TEST(a_condition_that_guards_an_effect_still_to_come_counts_as_part_of_it)
{
    koma_world *world = begin(
        TILES
        "var n\nscene a\n|.\non start\nset n += 1\nwait 10\nif n > 0\nset n += 2\nend\nend\n");
    run(world, 2);
    change("n += 1", "n -= 1");
    change("n > 0", "n < 0");
    ck_assert_ptr_null(try_to_go_on(world, false));
}

TEST(each_of_two_handlers_that_are_alike_goes_on_as_itself)
{
    koma_world *world = begin(TILES "var n\nscene a\n|.\non every 5\nset n += 1\nwait 50\nend\n"
                                    "on every 5\nset n += 1\nwait 50\nend\n");
    run(world, 10);
    world = with_a_comment(world);
    run(world, 20);
    assert_true(world, "n == 2");
}

/* Takes the line that says who has seat 2 out of a world's state, and leaves that seat's others. */
static koma_world *with_seat_emptied(const koma_world *world)
{
    char *state = state_text(world);
    const koma_load_def def = {.text = text_replace(state, "\n@2 seat a taken name=\"Ann\"", "")};
    koma_world *loaded = koma_world_load(koma_world_describe(world).map, &def, NULL, NULL);
    ck_assert_ptr_nonnull(loaded);
    free(state);
    return loaded;
}

TEST(an_empty_seat_has_no_window)
{
    koma_world *world = begin(TILES "players 2\nscene a\n|..\non join\nsay \"Hello.\"\nend\n");
    koma_world_join(world, 2, "Ann");
    run(world, 5);
    koma_world *loaded = with_seat_emptied(world);
    koma_world *twin = continued_on(koma_world_describe(world).map, loaded, NULL, NULL);
    ck_assert_uint_eq(koma_world_hash(loaded), koma_world_hash(twin));
    koma_world_destroy(loaded);
    koma_world_destroy(twin);
}

TEST(a_newcomer_takes_over_no_buttons_from_an_empty_seat)
{
    koma_world *world =
        begin(TILES "players 2\nscene a\n|.........\nplayer at=0,0 ignore=player\n");
    koma_world_join(world, 2, "Ann");
    koma_world_select(world, 2);
    tap(world, KOMA_DASH);
    press(world, KOMA_RIGHT);
    run(world, 5);
    koma_world *loaded = with_seat_emptied(world);
    koma_world_join(loaded, 2, "Bob");
    koma_world_select(loaded, 2);
    run(loaded, 5);
    assert_true(loaded, "player.x == 16");
    press(loaded, KOMA_RIGHT);
    run(loaded, 5);
    assert_true(loaded, "player.x == 26");
    koma_world_destroy(loaded);
}
