/* The statements that change the looks, and the state that they leave. */
#include "core/base/buffer.h"
#include "core/base/color.h"
#include "core/world/world.h"
#include "tests/support/desk.h"
#include "tests/support/stage.h"
#include "tests/support/states.h"
#include "tests/support/test.h"

#define ART "particles spark count=20 life=30 speed=3\n|*\nparticles mark life=500\n|~"
#define WHITE "ground=#ffffff"

static koma_world *scripted(const char *scene_settings, const char *lines)
{
    char cast[1024];
    snprintf(cast, sizeof cast, "actor lamp at=5,2 label=\"L\"\non start\n%s\nend", lines);
    return stage(ART, scene_settings, cast);
}

TEST(ambient_light_sweeps_from_what_shows_and_restart_takes_it_back)
{
    koma_world *world =
        scripted(WHITE, "wait 9\nambient #ff0000 over 60\nwait 30\nambient #ffff00 over 60");
    run(world, 40);
    ck_assert_uint_eq(ground_at(world, 0, 0), KOMA_RGB(0xff8080));
    run(world, 30);
    ck_assert_uint_eq(ground_at(world, 0, 0), KOMA_RGB(0xffbf40));
    run(world, 30);
    ck_assert_uint_eq(ground_at(world, 0, 0), KOMA_RGB(0xffff00));
    koma_world_input(world, (koma_input){.kind = KOMA_INPUT_RESTART});
    run(world, 1);
    ck_assert_uint_eq(ground_at(world, 0, 0), RGB_WHITE);
}

TEST(a_sky_sweeps_until_the_stars_come_out)
{
    koma_world *world = scripted("sky=#80c0ff stars", "sky #000000, #000040 over 60");
    run(world, 1);
    ck_assert(!shows(world, "."));
    run(world, 60);
    ck_assert(shows(world, "."));
    ck_assert_uint_eq(ground_at(world, 0, 9), KOMA_RGB(0x000040));
}

TEST(a_sky_takes_each_of_its_three_colours)
{
    koma_world *world = scripted("sky=#80c0ff", "sky #400000, #004000, #000040");
    koma_world *declared = scripted("sky=#400000,#004000,#000040", "");
    run(world, 2);
    for (int32_t row = 0; row < 10; row++)
        ck_assert_uint_eq(ground_at(world, 0, row), ground_at(declared, 0, row));
    ck_assert_uint_eq(ground_at(world, 0, 9), KOMA_RGB(0x000040));
}

TEST(a_light_comes_on_goes_out_and_is_not_left_to_the_next_actor_with_that_id)
{
    koma_world *world = stage("kind wisp", WHITE " ambient=#000000",
                              "on start\nspawn wisp at=5,2\nlet first = spawned\n"
                              "light first #ffffff 64\nwait 5\nlight first off\nwait 5\n"
                              "light first #ffffff 64\nwait 5\nremove first\nwait 200\n"
                              "spawn wisp at=5,2\nend");
    static const koma_color EXPECTED[] = {RGB_WHITE, RGB_BLACK, RGB_WHITE, RGB_BLACK};
    run(world, 2);
    for (size_t i = 0; i < 4; i++, run(world, 5))
        ck_assert_uint_eq(ground_at(world, 22, 5), EXPECTED[i]);
    run(world, 220);
    ck_assert_uint_eq(ground_at(world, 22, 5), RGB_BLACK);
}

TEST(a_burst_spreads_and_is_then_dropped_from_the_state)
{
    koma_world *world = scripted("", "burst spark");
    run(world, 16);
    ck_assert_ptr_nonnull(strchr(part(world, (koma_area){0, 0, 20, 10}), '*'));
    ck_assert_ptr_nonnull(strchr(part(world, (koma_area){25, 0, 15, 10}), '*'));
    run(world, 15);
    ck_assert(!shows(world, "*"));
    ck_assert_uint_eq(world->sim.state.looks.bursts.count, 0);
}

TEST(time_goes_on_from_where_it_stood)
{
    koma_world *steady = scripted("", "emit self spark\nweather mark");
    koma_world *paused =
        scripted("", "emit self spark\nweather mark\nwait 19\nfreeze\nwait 50\nthaw");
    run(steady, 20);
    run(paused, 20);
    for (int i = 0; i < 2; i++) {
        run(steady, 8 * i);
        run(paused, i ? 8 : 50);
        char *expected = strdup(frame_of(steady, NULL)->text);
        ck_assert(strchr(expected, '*') && strchr(expected, '~'));
        ck_assert_str_eq(frame_of(paused, NULL)->text, expected);
        free(expected);
    }
}

TEST(flashes_and_shaking_end_by_themselves_outlive_a_restart_and_can_be_turned_off)
{
    koma_world *world = scripted("ground=#000000", "wait 99\nflash #ff0000\nshake 4\nrestart");
    run(world, 100);
    ck_assert_uint_eq(ground_at(world, 9, 9), KOMA_RGB(0x9f0000));
    ck_assert_int_eq(frame_find(frame_of(world, NULL), "L").x, 18);

    const struct frame *calm = frame_in_caps(world, NULL, (koma_display_caps){.calm = true});
    ck_assert_uint_eq(grid_cell(&calm->grid, 9, 9)->style.background, RGB_BLACK);
    ck_assert_int_eq(frame_find(calm, "L").x, 22);

    run(world, 18);
    ck_assert_uint_eq(ground_at(world, 9, 9), RGB_BLACK);
    ck_assert_int_eq(frame_find(frame_of(world, NULL), "L").x, 22);
}

TEST(a_fade_out_lasts_until_the_player_goes_somewhere)
{
    koma_world *world = scripted(WHITE, "fade out over 10\nwait 50\ngo stage");
    run(world, 40);
    ck_assert_uint_eq(ground_at(world, 0, 0), RGB_BLACK);
    ck_assert(!shows(world, "L"));
    ck_assert_int_eq(
        frame_find(frame_in_caps(world, NULL, (koma_display_caps){.colorless = true}), "L").x, -1);
    run(world, 21);
    ck_assert_uint_eq(ground_at(world, 0, 0), RGB_WHITE);
}

TEST(a_goal_is_marked_at_the_edge_only_while_it_is_out_of_sight)
{
    koma_world *world = stage_with("", "", "|..............................\n",
                                   "actor prize at=20,0\non start\ngoal self\nwait 400\ngoal 0,0\n"
                                   "wait 5\ngoal off\nend");
    run(world, 1);
    ck_assert_int_eq(frame_find(frame_of(world, NULL), " 20 > ").x, 34);
    press(world, KOMA_RIGHT);
    run(world, 280);
    release(world, KOMA_RIGHT);
    ck_assert(!shows(world, ">"));
    run(world, 122);
    ck_assert_int_eq(frame_find(frame_of(world, NULL), " < 17 ").x, 0);
    run(world, 5);
    ck_assert(!shows(world, "<"));
}

TEST(a_generated_cave_can_be_revealed_saved_and_forgotten)
{
    struct buffer text = {0};
    buffer_text(&text, "koma-map 1\ntile .\ntile # solid\nscene cave " WHITE " fog=64");
    for (int32_t i = 0; i < 256 * 256; i++)
        buffer_text(&text, i % 256 ? "." : "\n|.");
    buffer_text(&text,
                "\nplayer at=250,250\non start\nfor i in 0..255\nset tile(248,i) = \"#\"\nend\n"
                "wait 5\nfog reveal\nwait 5\nfog forget\nend\n");
    buffer_add(&text, "", 1);
    koma_world *world = world_from(text.bytes.at);
    buffer_free(&text);
    run(world, 2);
    ck_assert_uint_eq(ground_at(world, 0, 0), RGB_BLACK);
    run(world, 5);
    ck_assert_uint_eq(world->sim.state.looks.seen.count, 256);

    koma_world *continued = continued_on(world->sim.map, world, NULL, NULL);
    ck_assert_uint_ne(ground_at(continued, 0, 0), RGB_BLACK);
    run(continued, 5);
    ck_assert_uint_eq(ground_at(continued, 0, 0), RGB_BLACK);
    ck_assert_uint_eq(continued->sim.state.looks.seen.count, 1);
    koma_world_destroy(continued);
}

#define EVERY_LOOK                                                                                 \
    "on every 7\nambient #806040 over 50\nsky #102030,#405060 over 40\nlight self red 90 over 9\n" \
    "emit self spark\ntrail player mark\nweather spark\nburst spark at=3,3\ngoal self\nend\n"      \
    "on every 31\nflash\nshake\nfreeze\nfade out #203040\nlight player #ffe0c0 tick\nend\n"        \
    "on every 43\nthaw\nfade in\nambient #ffffff over 20\ngoal 9,0\nfog forget\nend"

static koma_world *walker(const char *scene_settings, const char *cast)
{
    koma_world *world = stage(ART, scene_settings, cast);
    press(world, KOMA_RIGHT);
    press(world, KOMA_DOWN);
    return world;
}

TEST(no_look_reaches_the_hash)
{
    koma_world *plain = walker("", "actor cat at=5,2 move=wander\non every 7\nend");
    koma_world *dressed = walker(WHITE " fog=96 weather=spark",
                                 "actor cat at=5,2 move=wander light=red,50\n" EVERY_LOOK);
    for (int32_t i = 0; i < 100; i++, run(plain, 1), run(dressed, 1))
        ck_assert_uint_eq(koma_world_hash(plain), koma_world_hash(dressed));
}

static void assert_same_picture(const koma_world *a, const koma_world *b)
{
    static koma_cell expected[40 * 10];
    memcpy(expected, frame_of(a, NULL)->grid.cells, sizeof expected);
    ck_assert_mem_eq(frame_of(b, NULL)->grid.cells, expected, sizeof expected);
}

TEST(a_snapshot_or_a_saved_state_shows_the_same_pictures_from_then_on)
{
    koma_world *world = walker("fog=128", "actor cat at=5,2 move=wander\n" EVERY_LOOK);
    for (int32_t i = 0; i < 20; i++) {
        koma_snapshot *snapshot = koma_snapshot_create(world);
        koma_world *restored = koma_world_create(world->sim.map, NULL);
        koma_world *loaded = continued_on(world->sim.map, world, NULL, NULL);
        ck_assert_int_eq(koma_snapshot_restore(snapshot, restored), KOMA_OK);
        for (int32_t tick = 0; tick < 5; tick++) {
            assert_same_picture(world, restored);
            assert_same_picture(world, loaded);
            run(world, 1), run(restored, 1), run(loaded, 1);
        }
        koma_world_destroy(loaded);
        koma_world_destroy(restored);
        koma_snapshot_destroy(snapshot);
    }
}

TEST(a_waiting_handler_carries_on_when_only_its_looks_are_edited)
{
    koma_world *before = stage("var n", "", "on start\nset n = 1\nwait 9\nset n = 2\nend");
    koma_world *edited =
        stage("var n", "", "on start\nflash\nset n = 1\nshake\nwait 9\nfade in\nset n = 2\nend");
    run(before, 3);
    koma_world *continued = continued_on(edited->sim.map, before, NULL, NULL);
    ck_assert_ptr_nonnull(continued);
    run(continued, 9);
    ck_assert_int_eq(var_named(continued, "n"), 2);
    koma_world_destroy(continued);
}

TEST(a_look_that_an_edit_has_no_place_for_is_dropped)
{
    koma_world *before =
        scripted("fog=64", "emit self spark\nlight self red 50\nburst spark\ngoal self");
    run(before, 3);
    koma_world *edited = world_from("koma-map 1\ntile .\nscene other\n|..\n");
    koma_world *continued = continued_on(edited->sim.map, before, NULL, NULL);
    ck_assert_ptr_nonnull(continued);
    ck_assert_uint_eq(continued->sim.state.restartable.cues.count, 0);
    koma_world_destroy(continued);
}

TEST(a_map_keeps_its_own_names_where_they_are_those_of_looks)
{
    koma_world *world = stage("var light\nvar fade\nscript flash(n)\nset light += n\nend\n"
                              "script shake\nset fade = 1\nend",
                              "", "on start\nflash(2)\ncall shake\nend");
    run(world, 1);
    ck_assert_int_eq(var_named(world, "light"), 2);
    ck_assert_int_eq(var_named(world, "fade"), 1);
    ck_assert(!koma_map_flashes(world->sim.map));
}

TEST(the_pause_menu_turns_flashes_off_in_a_game_that_has_them_and_remembers)
{
    const struct desk_def flashy = {.statements = "\non press dash\nflash\nend", .saves = true};
    desk_start((struct desk_def){0});
    desk_send("p");
    ck_assert(desk_shows("Resume") && !desk_shows("Flashes"));

    desk_start(flashy);
    desk_send("p");
    desk_click_on("Flashes and shaking: on");
    ck_assert(desk_shows("Flashes and shaking: off"));

    desk_start(flashy);
    desk_send("p");
    ck_assert(desk_shows("Flashes and shaking: off"));
}
