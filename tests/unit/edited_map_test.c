/* What becomes of a saved state when its map has been edited. */
#include "core/base/array.h"
#include "tests/support/edits.h"
#include "tests/support/frames.h"

/* ---- Edits that lose nothing ---- */

static const char SMITHY[] = TILES "var gold\nvar sword\nvar spare\nkind guard\n"
                                   "scene street\n|............\nplayer at=0,0\n"
                                   "on start\n  set gold += 100\n  spawn guard at=11,0\nend\n"
                                   "actor boots at=1.5,0\n"
                                   "on touch\n  set player.speed = 6\n  remove self\nend\n"
                                   "actor smith at=4,0\n"
                                   "on touch\n  set gold -= 60\n  wait 180\n  set sword = 1\nend\n";

/* The player has paid, and waits for the sword. */
static koma_world *at_the_smith(uint32_t *paid_at)
{
    koma_world *world = begin(SMITHY);
    press(world, KOMA_RIGHT);
    while (var_named(world, "gold") != 40)
        run(world, 1);
    release(world, KOMA_RIGHT);
    *paid_at = koma_world_tick(world);
    run(world, 10);
    return world;
}

TEST(a_comment_keeps_what_scripts_gave_and_what_they_still_owe)
{
    uint32_t paid_at = 0;
    koma_world *world = with_a_comment(at_the_smith(&paid_at));
    ck_assert_uint_eq(koma_world_tick(world), paid_at + 10);
    ck_assert_uint_eq(report.carried_facts + report.edited_handlers, 0);
    run(world, 169);
    assert_true(world, "player.speed == 6 and gold == 40 and count(guard) == 1 and not sword");
    run(world, 1);
    assert_true(world, "sword");
}

/* Players have files like this, so neither the format nor the way to take fingerprints may change.
 */
TEST(a_state_of_the_first_format_still_loads)
{
    static const char STATE[] =
        "state 1\n"
        "world 0 tick=39 entries=1 serial=1\n"
        "restart\n"
        "scene street entry=1\n"
        "progress starting\n"
        "now\n"
        "scene street at=130,16 entry=1\n"
        "progress scene-ticks=39\n"
        "spawn street guard#0:1 1 at=368,16 dir=90 random=2472197249\n"
        "var gold 40\n"
        "player dir=0 speed=6 random=4107473088\n"
        "actor street boots removed\n"
        "touch player street.smith normal=-1073741824,0 phase=1\n"
        "bookmark 0 handler=2646008403,2646008403,258141857,258141857 "
        "place=1,0,258141857,258141857,1788641881,232020951,3232078887,645029259,0,3232078887,"
        "645029259\n"
        "thread 0 waiting self=street.smith other=player began=29 ticks=170\n"
        "input strengths=0,100 next-strengths=0,100\n"
        "view size=640,384\n"
        "end\n";
    const koma_map *map = koma_world_describe(begin(SMITHY)).map;
    koma_world *world = koma_world_load(map, &(koma_load_def){.text = STATE}, &report, NULL);
    ck_assert(world && report.carried_facts + report.edited_handlers == 0);
    run(world, 170);
    assert_true(world, "player.speed == 6 and gold == 40 and count(guard) == 1 and sword");
    koma_world_destroy(world);
}

static const char DOOR[] = TILES "var key\nvar fare 1\nscene a\n|......\nplayer at=0,0\n"
                                 "actor door at=2,0\non touch\n  set fare = 0\n  go b\n  wait 1\n"
                                 "  say \"Here is key {fare + 7}.\"\n  set key = 1\nend\n"
                                 "scene b\n|......\nplayer at=0,0\n";

static koma_world *through_the_door(void)
{
    koma_world *world = begin(DOOR);
    hold(world, KOMA_RIGHT, 60);
    assert_true(world, "scene is b and talking");
    return world;
}

TEST(a_reward_after_a_door_is_given_and_is_given_again_after_a_restart)
{
    koma_world *world = with_a_comment(through_the_door());
    ck_assert_str_eq(whole_page(world).text, "Here is key 7.");
    turn_page(world);
    assert_true(world, "key");
    world = with_a_comment(world);
    send(world, KOMA_INPUT_RESTART);
    assert_true(world, "not key");
    run(world, 2);
    turn_page(world);
    assert_true(world, "key");
}

static const char CRATES[] = TILES "scene shed\n|#######\n|#.....#\n|#.....#\n|#######\n"
                                   "player at=1,1 move=grid\n"
                                   "actor crate at=3,1 rect=30,30 pushable\n"
                                   "actor cat at=4,2 move=grid solid\n";

TEST(restart_still_goes_to_the_entry_of_the_scene)
{
    koma_world *world = begin(CRATES);
    hold(world, KOMA_RIGHT, 120);
    world = with_a_comment(world);
    assert_true(world, "crate.column == 5");
    send(world, KOMA_INPUT_RESTART);
    assert_true(world, "crate.column == 3 and player.column == 1");
}

TEST(an_untouched_actor_or_variable_takes_its_edit_and_a_touched_one_does_not)
{
    uint32_t paid_at = 0;
    koma_world *world = at_the_smith(&paid_at);
    change("var spare", "var spare 5");
    change("var gold", "var gold 7");
    change("player at=0,0", "player at=0,0 speed=1");
    world = edit(world, "smith at=4,0", "smith at=9,0 speed=3");
    assert_true(world, "spare == 5 and gold == 40 and player.speed == 6");
    assert_true(world, "smith.column == 9 and smith.speed == 3");
}

TEST(a_wall_or_an_actor_that_is_drawn_onto_an_actor_moves_it_out)
{
    koma_world *world = begin(CRATES);
    hold(world, KOMA_DOWN, 40);
    assert_true(world, "player.column == 1 and player.row == 2");
    world = edit(world, "cat at=4,2", "cat at=1,2");
    assert_true(world, "player.column == 1 and player.row == 2 and distance(cat, player) >= 32");
    run(world, 1);
    world = edit(world, "|#.....#\n|#######", "|##....#\n|#######");
    assert_true(world, "tile(player) == \".\" and distance(cat, player) >= 32");
    world = edit(world, "cat at=1,2", "cat at=1.3,1");
    send(world, KOMA_INPUT_RESTART);
    assert_true(world, "distance(cat, player) >= 32 and cat.x % 32 == 16");
}

TEST(changed_tiles_and_their_handlers_keep_their_places_in_a_wider_scene)
{
    koma_world *world =
        begin(TILES "var stepped\ntile x\n"
                    "on touch\nset stepped += 1\nwait 50\nset tile(self) = \"#\"\nend\n"
                    "scene s\n|....\n|.x..\nplayer at=0,1\n"
                    "on start\nset tile(3,1) = \"#\"\nend\n");
    hold(world, KOMA_RIGHT, 14);
    world = edit(world, "|....\n|.x..\n", "|......\n|.x....\n|......\n");
    run(world, 60);
    assert_true(world, "stepped == 1 and tile(1,1) == \"#\" and tile(3,1) == \"#\"");
}

TEST(unnamed_actors_that_are_placed_alike_are_told_apart)
{
    koma_world *world = begin(TILES "kind coin\nscene s\n|....\nplayer at=0,0\n"
                                    "actor kind=coin at=3,0 speed=1\n"
                                    "actor kind=coin at=3,0 speed=2\non start\nremove self\nend\n");
    run(world, 5);
    world = edit(world, "player at=0,0\n", "player at=0,0\nactor new at=2,0\n");
    koma_handle handles[4];
    koma_actor coin;
    ck_assert_uint_eq(koma_world_actors(world, handles, 4), 3);
    koma_actor_get(world, handles[2], &coin);
    ck_assert_int_eq(coin.speed, KOMA_UNIT);
}

TEST(two_that_touch_go_on_touching_when_they_are_reordered)
{
    static const char FIRST[] = "actor first at=2,0 move=walk\n";
    koma_world *world = begin(TILES "var touches\nscene s\n|....\nplayer at=0,0\n"
                                    "actor first at=2,0 move=walk\nactor second at=2,0\n"
                                    "on touch first\nset touches += 1\nend\n");
    run(world, 5);
    change(FIRST, "");
    world = edit(world, "end\n", "end\nactor first at=2,0 move=walk\n");
    run(world, 5);
    assert_true(world, "touches == 1");
}

TEST(a_speaker_turns_back_after_a_talk_that_was_saved)
{
    koma_world *world = begin(TILES "scene s\n|....\nplayer at=0,0 dir=0\n"
                                    "actor sage at=1,0 dir=90\non action\nsay \"Hm.\"\nend\n");
    tap(world, KOMA_ACTION);
    run(world, 5);
    world = with_a_comment(world);
    assert_true(world, "sage.dir == 180");
    turn_page(world);
    run(world, 20);
    assert_true(world, "sage.dir == 90");
}

/* ---- Wording ---- */

static const char SHOP[] = TILES "var gold 9\nvar bought\nscene s\n|....\nplayer at=0,0\n"
                                 "on start\nchoose \"Roll: {random(1, 1000)}\"\n"
                                 "option \"Nothing\"\n"
                                 "option \"Bread\"\nset gold -= 1\nsay \"Here.\"\nset bought = 1\n"
                                 "option \"Wine\"\nset gold -= 1\nsay \"Here.\"\nset bought = 2\n"
                                 "end\nfinish \"Bought {bought}.\"\nend\n";

static koma_world *on_wine(void)
{
    koma_world *world = begin(SHOP);
    run(world, 1);
    whole_page(world);
    tap(world, KOMA_UP);
    run(world, 2);
    return world;
}

TEST(an_open_page_shows_its_new_words_and_keeps_its_selection)
{
    koma_world *world = on_wine();
    change("Roll: {random(1, 1000)}", "What will it be?");
    world = edit(world, "option \"Nothing\"\n", "option \"Water\"\noption \"Nothing\"\n");
    const koma_message page = whole_page(world);
    ck_assert_str_eq(page.text, "What will it be?");
    ck_assert_uint_eq(page.choice_count, 4);
    ck_assert_str_eq(page.choices[page.selected], "Wine");
}

TEST(a_thread_stays_under_its_option_when_options_are_reworded_and_reordered)
{
    koma_world *world = on_wine();
    turn_page(world);
    change("Bread", "Cider");
    change("Wine", "Loaf");
    change("bought = 1", "bought = 3");
    change("bought = 2", "bought = 1");
    change("bought = 3", "bought = 2");
    world = edit(world, "Here.", "Enjoy.");
    ck_assert_str_eq(whole_page(world).text, "Enjoy.");
    turn_page(world);
    assert_true(world, "gold == 8 and bought == 2");
}

TEST(a_reworded_ending_shows_its_new_words)
{
    koma_world *world = on_wine();
    turn_page(world);
    turn_page(world);
    ck_assert(frame_find(frame_of(with_a_comment(world), NULL), "Bought 2.").x >= 0);
    world = edit(world, "Bought {bought}.", "You have {gold} left.");
    ck_assert(frame_find(frame_of(world, NULL), "You have 8 left.").x >= 0);
}

/* ---- Edits of a running handler ---- */

static const struct {
    const char *from, *to, *outcome;
} SOUND_EDITS[] = {
    {"set sword = 1", "set sword = 2\nset spare = 1", "gold == 40 and sword == 2 and spare == 1"},
    {"gold -= 60", "gold -= 50", "gold == 40 and sword == 1"},
    {"  set gold -= 60\n", "set spare = 1\nset gold -= 60\n", "gold == 40 and sword and not spare"},
    {"wait 180", "wait 100000", "gold == 40 and sword == 1"},
    {"  set gold -= 60\n  wait 180\n", "wait 180\nset gold -= 60\n", "gold == 40 and sword == 1"},
    {"  wait 180\n", "", "gold == 40 and sword == 1"},
    {"  set sword = 1\n", "if gold > 0\nset sword = 3\nend\n", "gold == 40 and sword == 3"},
};

TEST_EACH(a_handler_that_was_edited_carries_on_where_its_run_stays_whole, LENGTH(SOUND_EDITS))
{
    uint32_t paid_at = 0;
    koma_world *world = edit(at_the_smith(&paid_at), SOUND_EDITS[_i].from, SOUND_EDITS[_i].to);
    ck_assert_uint_eq(report.edited_handlers, 1);
    run(world, 170);
    assert_true(world, SOUND_EDITS[_i].outcome);
}

TEST(a_wait_that_was_shortened_is_over_sooner)
{
    uint32_t paid_at = 0;
    koma_world *world = edit(at_the_smith(&paid_at), "wait 180", "wait 5");
    run(world, 5);
    assert_true(world, "sword");
}

static const struct {
    const char *from, *to;
    uint32_t line;
} UNSOUND_EDITS[] = {
    {"60\n  wait 180\n  set sword = 1", "90\nwait 180\nset sword = 2", 21},
    {"on touch\n  set gold -= 60\n  wait 180\n  set sword = 1\nend\n", "", 0},
    {"actor smith", "actor cutler", 0},
};

TEST_EACH(a_handler_that_would_keep_half_its_effects_asks_to_go_back, LENGTH(UNSOUND_EDITS))
{
    uint32_t paid_at = 0;
    koma_world *world = at_the_smith(&paid_at);
    change(UNSOUND_EDITS[_i].from, UNSOUND_EDITS[_i].to);
    ck_assert_ptr_null(try_to_go_on(world, false));
    ck_assert_uint_eq(report.stuck_handlers, 1);
    ck_assert_uint_eq(report.stuck_line, UNSOUND_EDITS[_i].line);
    ck_assert_uint_eq(report.back_tick, paid_at - 1);

    world = try_to_go_on(world, true);
    ck_assert_uint_eq(report.stuck_handlers, 1);
    run(world, 1);
    assert_true(world, "not sword");
}

TEST(a_handler_in_the_restart_point_can_be_stuck_too)
{
    koma_world *world = through_the_door();
    turn_page(world);
    change("fare = 0", "fare = 2");
    change("key = 1", "key = 2");
    ck_assert_ptr_null(try_to_go_on(world, false));
    ck_assert_uint_lt(report.back_tick, 60);
}

TEST(a_script_that_a_thread_is_inside_counts_as_part_of_its_handler)
{
    koma_world *world =
        begin(TILES "var a\nvar b\nscript deal\nset a += 1\nwait 9\nset b = 1\nend\n"
                    "scene s\n|..\non start\ncall deal\nset b += 10\nend\n");
    run(world, 3);
    koma_world *continued = edit(world, "script deal", "script other\nend\nscript deal");
    continued = edit(continued, "b = 1", "b = 2");
    run(continued, 9);
    assert_true(continued, "a == 1 and b == 12");
    change("call deal", "set a = 5\ncall deal");
    ck_assert_ptr_null(try_to_go_on(world, false));
}

static const char CLOCK[] = TILES "var a\nvar b\nvar starts\nscene s\n|..\nactor clock at=1,0\n"
                                  "on start\nset starts += 1\nwhile self.alive\n"
                                  "set a += 1\nwait 10\nset b += 1\nend\nend\n"
                                  "on start\nwait 1000\nset starts = 100\nend\n";

TEST(an_endless_loop_carries_on_however_it_is_edited)
{
    koma_world *world = begin(CLOCK);
    run(world, 5);
    change("a += 1", "a += 10");
    world = edit(world, "b += 1", "b += 10");
    run(world, 6);
    assert_true(world, "a == 11 and b == 10");
    world = edit(world, "set a += 10\nwait 10\nset b += 10", "set b = 0\nwait 3\nset a = 0");
    run(world, 4);
    assert_true(world, "a == 0 and b == 0 and starts == 1");
}

TEST(a_deleted_handler_is_not_taken_for_its_neighbour)
{
    static const char SECOND[] = "on start\nwait 1000\nset starts = 100\nend\n";
    koma_world *world = begin(CLOCK);
    run(world, 5);
    world = edit(world, SECOND, "// gone\n");
    ck_assert_uint_eq(report.carried_facts, 1);
    run(world, 1);
    change("// gone\n", "");
    world = edit(world, "on start\nset starts += 1",
                 "on start\nwait 1000\nset starts = 100\nend\non start\nset starts += 1");
    run(world, 990);
    assert_true(world, "starts == 1 and a == 100");
    run(world, 10);
    assert_true(world, "starts == 100");
}

/* ---- Renaming ---- */

static const char FARM[] =
    TILES "tile ~\nvar eggs\nsprite plump\n|O\nkind fox\nvar self.life 3\n"
          "on start\nwhile self.alive\nwait 10\nset self.life += 1\nend\nend\n"
          "scene gate\n|....\n"
          "on start\nset eggs = 4\nset tile(2,0) = \"~\"\ngo barn\nend\n"
          "scene barn\n|......\nplayer at=0,0\nactor hen at=5,0\n"
          "on start\nspawn fox\nset hen.sprite = plump\nset hen.life = 8\n"
          "set hen.dir = 45\nend\n";

static const char *const NAMES[][2] = {{"eggs", "ova"},    {"plump", "stout"}, {"fox", "vixen"},
                                       {"life", "health"}, {"gate", "porch"},  {"barn", "byre"},
                                       {"hen", "duck"},    {"~", "%"}};

TEST_EACH(undoing_a_rename_brings_everything_back, LENGTH(NAMES))
{
    koma_world *world = begin(FARM);
    hold(world, KOMA_RIGHT, 25);
    run(world, 5);
    koma_world *renamed = edit(world, NAMES[_i][0], NAMES[_i][1]);
    const uint32_t carried = report.carried_facts;
    ck_assert_uint_gt(carried, 0);
    renamed = with_a_comment(renamed);
    ck_assert_uint_eq(report.carried_facts, carried);

    koma_world *undone = edit(renamed, NAMES[_i][1], NAMES[_i][0]);
    ck_assert_uint_eq(report.carried_facts, 0);
    for (int round = 0; round < 2; round++) {
        run(world, 30);
        run(undone, 30);
        ck_assert_uint_eq(koma_world_hash(undone), koma_world_hash(world));
        send(world, KOMA_INPUT_RESTART);
        send(undone, KOMA_INPUT_RESTART);
    }
}

TEST(a_scene_that_comes_back_does_not_fetch_a_player_who_has_gone_on)
{
    koma_world *world = through_the_door();
    turn_page(world);
    run(world, 20);
    change("go b", "go c");
    world = edit(world, "scene b", "scene c");
    assert_true(world, "scene is a and player.column == 0 and key");
    hold(world, KOMA_RIGHT, 60);
    world = edit(world, "scene c\n", "scene b\n|..\nscene c\n");
    assert_true(world, "scene is c");
}

/* ---- Text that is no saved state ---- */

#define HEAD "state 1\nworld 0 tick=9\nrestart\nnow\n"

static const struct {
    const char *text, *message;
    uint32_t line;
} MISTAKES[] = {
    {"koma-map 1\n", "does not begin with 'state 1'", 1},
    {"state 2\n", "a newer koma is needed", 1},
    {HEAD "var gold 3\n", "cut short", 5},
    {HEAD "end\nvar gold 3\n", "has ended above", 6},
    {HEAD "vat gold 3\nend\n", "did you mean 'var'", 5},
    {HEAD "player velocity=9999,0\nend\n", "'velocity' cannot be '9999,0'", 5},
    {HEAD "input next-order=1,1 next-ordered=2\nend\n", "stands twice", 5},
    {HEAD "thread 0 ready self=player began=1\nend\n", "no bookmark 0", 5},
    {HEAD "free 0:1\nspawn street guard#0:2 1\nend\n", "is taken", 6},
};

TEST_EACH(a_mistake_in_the_text_is_reported_with_its_line, LENGTH(MISTAKES))
{
    koma_error error;
    const koma_load_def def = {.text = MISTAKES[_i].text, .name = "game.save"};
    ck_assert_ptr_null(koma_world_load(koma_world_describe(begin(SMITHY)).map, &def, NULL, &error));
    ck_assert_msg(strstr(error.message, MISTAKES[_i].message), "%s", error.message);
    ck_assert_str_eq(error.file, "game.save");
    ck_assert_uint_eq(error.line, MISTAKES[_i].line);
}

TEST(a_spawned_actor_keeps_its_handle_even_before_it_is_born)
{
    koma_world *world = begin(SMITHY);
    koma_handle gone;
    koma_handle unborn;
    koma_actor actor;
    koma_actor_spawn(world, "guard", (koma_vec){0, 0}, &gone);
    koma_actor_remove(world, gone);
    run(world, 5);
    koma_actor_spawn(world, "guard", (koma_vec){KOMA_TILE, 0}, &unborn);
    world = with_a_comment(world);
    ck_assert_uint_eq(gone.id, unborn.id);
    ck_assert_int_eq(koma_actor_get(world, gone, &actor), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_actor_get(world, unborn, &actor), KOMA_OK);
    run(world, 1);
    assert_true(world, "count(guard) == 2");
}

TEST(an_actor_that_has_strayed_past_where_it_could_be_put_stays_there)
{
    koma_world *world =
        begin(TILES "scene a\n|..\nplayer at=0,0\n"
                    "actor cloud at=1,0 circle=8000 move=heading dir=0 speed=200\n"
                    "actor ghost at=1,0 move=grid\non start\nset self.y = 99999\nend\n");
    run(world, 30);
    assert_vec(actor_named(world, "cloud").at, 6048, 16);
    ck_assert_uint_eq(koma_world_hash(with_a_comment(world)), koma_world_hash(world));
}
