/* The looks that a map asks for: ground, light, fog, particles and backdrops. */
#include "core/base/color.h"
#include "core/world/world.h"
#include "tests/support/scratch.h"
#include "tests/support/stage.h"
#include "tests/support/states.h"
#include "tests/support/test.h"

#define GREY KOMA_RGB(0x808080)
#define WALLED "|....#.....\n|....#.....\n|....#.....\n|....#.....\n|..........\n"

static int32_t luma_at(const koma_world *world, int32_t column, int32_t row)
{
    return rgb_luma(color_to_rgb(ground_at(world, column, row), true));
}

static uint32_t count_grounds(const koma_world *world, koma_display_caps caps)
{
    const koma_grid *grid = &frame_in_caps(world, NULL, caps)->grid;
    uint32_t count = 0;
    for (int32_t i = 0; i < grid->columns * grid->rows; i++) {
        int32_t first = 0;
        while (grid->cells[first].style.background != grid->cells[i].style.background)
            first++;
        count += first == i;
    }
    return count;
}

/* ---- Ground and sprites ---- */

TEST(all_that_is_drawn_stands_on_the_ground_and_a_shadow_darkens_it)
{
    koma_world *world =
        stage("sprite s shadow\n|S", "ground=#808080",
              "player at=1,1 sprite=s\nactor at=3,1 label=\"L\"\nactor at=6,2 circle=16");
    const struct frame *frame = frame_of(world, NULL);
    ck_assert_uint_eq(frame_cell_of(frame, "S").style.background, GREY);
    ck_assert_uint_eq(frame_cell_of(frame, "L").style.background, GREY);
    ck_assert_uint_eq(frame_cell_of(frame, "^").style.background, GREY);
    ck_assert_uint_eq(ground_at(world, 6, 4), KOMA_RGB(0x676767));
    ck_assert(!shows(world, "¯"));
}

TEST(a_character_on_reversed_art_stands_on_the_colour_that_shows_there)
{
    koma_world *world = stage("sprite coat color=#ff0000 background=#ffffff reverse\n|###", "",
                              "actor at=3,1 sprite=coat\nactor at=3,1 label=\"L\" layer=1");
    ck_assert_uint_eq(frame_cell_of(frame_of(world, NULL), "L").style.background,
                      KOMA_RGB(0xff0000));
}

TEST(ground_varies_in_three_shades_where_the_display_can_tell_them_apart)
{
    koma_world *world = stage("", "ground=#808080 vary=10", "");
    ck_assert_uint_eq(count_grounds(world, (koma_display_caps){0}), 3);
    ck_assert_uint_eq(count_grounds(world, (koma_display_caps){.colors = 256}), 1);
    ck_assert_uint_eq(count_grounds(world, (koma_display_caps){.effects = KOMA_EFFECTS_REDUCED}),
                      1);
}

TEST(an_opaque_sprite_hides_what_is_within_its_outline)
{
    koma_world *world =
        stage_with("tile x\nsprite clear\n| ( )\nsprite box opaque\n| [ ]", "",
                   "|xxxxxxxxxx\n|xxxxxxxxxx\n|xxxxxxxxxx\n|xxxxxxxxxx\n|xxxxxxxxxx\n",
                   "actor at=1,1 sprite=clear\nactor at=3,1 sprite=box");
    ck_assert_str_eq(part(world, (koma_area){4, 3, 13, 1}), "x(x)xxxxx[ ]x\n");
}

TEST(frames_take_turns_by_time_and_are_mirrored_in_turn)
{
    koma_world *world = stage("sprite s period=10 anchor=0,0\nframe right\n|(\nframe right\n|[\n"
                              "frame right\n|{\nframe left mirror=right",
                              "", "actor at=1,1 sprite=s dir=0\nactor at=2,1 sprite=s dir=180");
    static const char *const EXPECTED[] = {"(   )\n", "[   ]\n", "{   }\n", "(   )\n"};
    for (size_t i = 0; i < 4; i++, run(world, 10))
        ck_assert_str_eq(part(world, (koma_area){6, 3, 5, 1}), EXPECTED[i]);
}

TEST(the_label_of_a_player_with_no_sprite_replaces_the_at_sign)
{
    koma_world *world = stage("", "", "player at=1,1 label=\"me\"");
    ck_assert_str_eq(frame_of(world, NULL)->text, "\n\n\n     me\n\n\n\n\n\n\n");
}

/* ---- Light ---- */

TEST(ambient_light_tints_all_but_what_glows_and_the_player)
{
    koma_world *world = stage("ink g color=#00ff00 glow\nsprite s color=#ffffff\n|ab\npaint\n| g",
                              "ground=#808080 ambient=#ff8000",
                              "player color=#ffffff\nactor at=2,2 sprite=s\n"
                              "actor at=4,2 label=\"c\" color=#0000ff glow");
    const struct frame *frame = frame_of(world, NULL);
    ck_assert_uint_eq(frame_cell_of(frame, "a").style.color, KOMA_RGB(0xff8000));
    ck_assert_uint_eq(frame_cell_of(frame, "@").style.color, KOMA_RGB(0xffffff));
    ck_assert_uint_eq(frame_cell_of(frame, "c").style.color, KOMA_RGB(0x0000ff));
    const koma_style glowing = frame_cell_of(frame, "b").style;
    ck_assert_uint_eq(glowing.color, KOMA_RGB(0x00ff00));
    ck_assert_uint_eq(glowing.background, KOMA_RGB(0x804000));
    ck_assert_uint_eq(glowing.emphasis, 0);
}

TEST(what_glows_keeps_its_own_background_too)
{
    koma_world *world = stage("ink g background=#00ff00\n"
                              "sprite lamp glow\n|a\npaint\n|g\n"
                              "sprite coat background=#0000ff opaque anchor=0,0\n|b c\npaint\n|g",
                              "ground=#808080 ambient=#202020",
                              "player at=1,1 sprite=coat\nactor at=4,1 sprite=lamp");
    const struct frame *frame = frame_of(world, NULL);
    ck_assert_uint_eq(frame_cell_of(frame, "a").style.background, KOMA_RGB(0x00ff00));
    ck_assert_uint_eq(frame_cell_of(frame, "b").style.background, KOMA_RGB(0x00ff00));
    ck_assert_uint_eq(frame_cell_of(frame, "c").style.background, KOMA_RGB(0x0000ff));
    ck_assert_uint_eq(ground_at(world, 7, 3), KOMA_RGB(0x0000ff));
}

TEST(a_light_falls_off_in_a_few_rings_to_its_radius)
{
    koma_world *world =
        stage("", "ground=#ffffff ambient=#000000", "player at=1,2 light=#ffffff,128");
    ck_assert_int_eq(luma_at(world, 6, 5), 255);
    for (int32_t column = 7; column < 22; column++) {
        ck_assert_int_gt(luma_at(world, column, 5), 0);
        ck_assert_int_le(luma_at(world, column, 5), luma_at(world, column - 1, 5));
    }
    ck_assert_int_eq(luma_at(world, 22, 5), 0);
}

TEST_EACH(a_light_that_can_move_has_fewer_rings, 2)
{
    koma_world *world =
        stage("", "ground=#ffffff ambient=#000000",
              _i ? "actor at=4,2 light=#ffffff,128" : "player at=4,2 light=#ffffff,128");
    ck_assert_uint_eq(count_grounds(world, (koma_display_caps){0}), _i ? 9 : 5);
    ck_assert_uint_eq(count_grounds(world, (koma_display_caps){.effects = KOMA_EFFECTS_NONE}),
                      _i ? 3 : 2);
}

TEST(a_light_moves_a_tile_at_a_time)
{
    koma_world *world =
        stage("", "ground=#ffffff ambient=#000000", "player at=0.6,2 light=#ffffff,128");
    ck_assert_int_gt(luma_at(world, 21, 5), 0);
    ck_assert_int_eq(luma_at(world, 22, 5), 0);
}

TEST_EACH(a_wall_casts_a_shadow_unless_it_is_not_opaque, 2)
{
    koma_world *world =
        stage_with(_i ? "tile # solid opaque=no" : "tile # solid", "ground=#ffffff ambient=#000000",
                   WALLED, "player at=2,1 light=#ffffff,320");
    ck_assert_int_gt(luma_at(world, 17, 3), 0);
    ck_assert_int_eq(luma_at(world, 22, 3) > 0, _i);
}

TEST(a_tile_gives_light_even_from_outside_the_view)
{
    koma_world *world = stage_with("tile t light=#ffffff,128", "ground=#ffffff ambient=#000000",
                                   "|...........t........\n", "");
    ck_assert_int_gt(luma_at(world, 39, 5), 0);
    ck_assert_int_eq(luma_at(world, 20, 5), 0);
}

TEST_EACH(with_few_colours_darkness_is_blank_and_half_light_is_dim, 2)
{
    koma_world *world = stage("", "ambient=#000000",
                              "player at=0,2 light=#ffffff,192\nactor at=1,2 label=\"a\"\n"
                              "actor at=5,2 label=\"b\"\nactor at=8,2 label=\"c\"");
    const struct frame *frame =
        frame_in_caps(world, NULL, (koma_display_caps){.colorless = _i == 0, .colors = 16});
    ck_assert_uint_eq(frame_cell_of(frame, "a").style.emphasis, 0);
    ck_assert_uint_eq(frame_cell_of(frame, "b").style.emphasis, KOMA_DIM);
    ck_assert_int_eq(frame_find(frame, "c").x, -1);
    ck_assert_str_eq(frame_part(frame, (koma_area){0, 4, 40, 1}), " .   .   .   .\n");
}

TEST(the_edge_of_light_or_fog_cuts_no_wide_character)
{
    koma_world *world =
        stage_with("tile # solid\ntile w\n| 草\n|草草", "fog=96 ambient=#000000",
                   "|wwww#wwwww\n|wwww#wwwww\n|wwwwwwwwww\n",
                   "player at=0,1 light=#ffffff,70\nactor at=2.8,2 label=\"x鴨鴨鴨\"");
    press(world, KOMA_RIGHT);
    for (int32_t i = 0; i < 40; i++, run(world, 1))
        ck_assert_int_ge(
            frame_find(frame_in_caps(world, NULL, (koma_display_caps){.colorless = i % 2}), "草").x,
            0);
}

/* ---- Fog ---- */

static koma_world *foggy_stage(void)
{
    return stage_with("tile # solid", "ground=#808080 fog=96", WALLED,
                      "player at=1,1\nactor at=0,0 label=\"N\"\nactor at=5,1 label=\"F\"");
}

static void walk_round_the_wall(koma_world *world)
{
    press(world, KOMA_DOWN);
    run(world, 60);
    release(world, KOMA_DOWN);
    press(world, KOMA_RIGHT);
    run(world, 100);
    release(world, KOMA_RIGHT);
}

TEST(fog_hides_what_is_unseen_and_remembers_the_rest_without_its_actors)
{
    koma_world *world = foggy_stage();
    run(world, 1);
    ck_assert(shows(world, "N") && !shows(world, "F"));
    ck_assert_uint_eq(ground_at(world, 0, 0), GREY);
    ck_assert_uint_eq(ground_at(world, 22, 3), RGB_BLACK);

    walk_round_the_wall(world);
    ck_assert(!shows(world, "N"));
    const struct rgb memory = color_to_rgb(ground_at(world, 0, 0), true);
    ck_assert(memory.red > 0 && memory.blue > memory.red && memory.blue < 128);
    ck_assert_uint_eq(ground_at(world, 39, 0), RGB_BLACK);

    const struct frame *plain = frame_in_caps(world, NULL, (koma_display_caps){.colorless = true});
    ck_assert_str_eq(frame_part(plain, (koma_area){0, 0, 20, 1}), "                ####\n");
    ck_assert_uint_eq(grid_cell(&plain->grid, 16, 0)->style.emphasis, KOMA_DIM);
}

TEST(what_was_seen_is_in_snapshots_and_saves_and_outlives_a_restart)
{
    koma_world *world = foggy_stage();
    run(world, 1);
    koma_snapshot *early = koma_snapshot_create(world);
    walk_round_the_wall(world);
    koma_world_input(world, (koma_input){.kind = KOMA_INPUT_RESTART});
    run(world, 1);
    const koma_color memory = ground_at(world, 30, 9);
    ck_assert_uint_ne(memory, RGB_BLACK);

    koma_world *continued = continued_on(world->sim.map, world, NULL, NULL);
    ck_assert_uint_eq(ground_at(continued, 30, 9), memory);
    koma_snapshot_restore(early, world);
    ck_assert_uint_eq(ground_at(world, 30, 9), RGB_BLACK);
    koma_snapshot_destroy(early);
    koma_world_destroy(continued);
}

TEST(a_wall_that_goes_opens_the_view_and_that_is_remembered)
{
    koma_world *world =
        stage_with("tile # solid", "ground=#808080 fog=128", WALLED,
                   "player at=3,1\non start\nwait 5\nset tile(4,1) = \".\"\nwait 5\n"
                   "set tile(4,1) = \"#\"\nend");
    run(world, 3);
    ck_assert_uint_eq(ground_at(world, 26, 3), RGB_BLACK);
    run(world, 5);
    ck_assert_uint_eq(ground_at(world, 26, 3), GREY);
    run(world, 9);
    ck_assert(ground_at(world, 26, 3) != GREY && ground_at(world, 26, 3) != RGB_BLACK);
}

static const char *top_left(const koma_world *world)
{
    return frame_part(frame_of(world, NULL), (koma_area){0, 0, 8, 1});
}

TEST(a_tile_is_remembered_as_it_was_seen_until_it_is_seen_again)
{
    koma_world *world = stage_with(
        "tile # solid\ntile a\ntile b", "ground=#808080 fog=96", WALLED,
        "player at=1,1\non start\nset tile(0,0) = \"a\"\nwait 200\nset tile(0,0) = \"b\"\n"
        "set tile(1,0) = \"b\"\nend");
    walk_round_the_wall(world);
    run(world, 60);
    koma_world *continued = continued_on(world->sim.map, world, NULL, NULL);
    koma_snapshot *snapshot = koma_snapshot_create(world);
    ck_assert_str_eq(top_left(world), "aaaa\n");
    ck_assert_str_eq(top_left(continued), "aaaa\n");

    press(world, KOMA_LEFT);
    run(world, 100);
    press(world, KOMA_UP);
    run(world, 60);
    ck_assert_str_eq(top_left(world), "bbbbbbbb\n");
    koma_snapshot_restore(snapshot, world);
    ck_assert_str_eq(top_left(world), "aaaa\n");
    koma_snapshot_destroy(snapshot);
    koma_world_destroy(continued);
}

/* ---- Particles ---- */

#define RISING "particles up count=4 life=64 speed=2 dir=270 spread=0\n|abcd"

TEST(an_emitter_gives_off_a_stream_that_ages_along_its_row)
{
    koma_world *world = stage(RISING, "", "actor at=5,4 label=\" \" emit=up");
    run(world, 12);
    const struct frame *frame = frame_of(world, NULL);
    const koma_vec young = frame_find(frame, "a");
    const koma_vec old = frame_find(frame, "d");
    ck_assert(young.x == 22 && old.x == 22 && old.y < young.y);
    ck_assert_str_eq(
        frame_in_caps(world, NULL, (koma_display_caps){.effects = KOMA_EFFECTS_NONE})->text,
        "\n  @\n\n\n\n\n\n\n\n\n");
}

TEST_EACH(in_a_frozen_scene_all_that_goes_by_time_hangs_still, 2)
{
    koma_world *world = stage("particles snow dir=90 count=90\n|*\n" RISING,
                              _i ? "weather=snow frozen" : "weather=snow", "actor at=5,4 emit=up");
    char *before = strdup(frame_of(world, NULL)->text);
    ck_assert_ptr_nonnull(strchr(before, '*'));
    run(world, 20);
    ck_assert_int_eq(strcmp(before, frame_of(world, NULL)->text) == 0, _i);
    free(before);
}

TEST(a_trail_lies_along_the_way_and_goes_after_its_life)
{
    koma_world *world =
        stage("particles marks life=100 streak\n|-", "", "player at=0,0 trail=marks");
    press(world, KOMA_RIGHT);
    run(world, 24);
    release(world, KOMA_RIGHT);
    press(world, KOMA_DOWN);
    run(world, 24);
    release(world, KOMA_DOWN);
    ck_assert_str_eq(part(world, (koma_area){0, 1, 10, 4}),
                     "   ------\n        |\n        |\n        @\n");
    run(world, 100);
    ck_assert(!shows(world, "-") && !shows(world, "|"));
}

/* ---- Backdrops ---- */

TEST(a_sky_fills_the_view_round_a_small_scene_and_shows_through_tiles)
{
    koma_world *world = stage("", "sky=#000000,#0000ff stars ambient=#404040", "");
    view_cells(world, 100, 30);
    ck_assert_uint_eq(ground_at(world, 0, 0), RGB_BLACK);
    ck_assert_uint_eq(ground_at(world, 99, 29), KOMA_RGB(0x0000ff));
    ck_assert_uint_eq(ground_at(world, 50, 15), ground_at(world, 0, 15));
    ck_assert(shows(world, "*"));
    ck_assert(!shows(stage("", "sky=#80b0ff stars", ""), "."));
}

TEST(a_backdrop_repeats_drifts_and_follows_the_view_by_its_parallax)
{
    koma_world *world =
        stage_with("picture far\n|F\npicture near\n|N", "", "|..............................\n",
                   "backdrop far at=0,-1 gap=99 parallax=0.25\n"
                   "backdrop near at=0,1 gap=9 drift=1\nplayer at=14.5,0");
    run(world, 1);
    const struct frame *frame = frame_of(world, NULL);
    ck_assert_str_eq(frame_part(frame, (koma_area){0, 6, 40, 1}),
                     "N         N         N         N\n");
    run(world, 15);
    ck_assert_int_eq(frame_find(frame_of(world, NULL), "N").x, 2);

    world = stage_with("picture far\n|F", "", "|..............................\n",
                       "backdrop far at=15,-1 repeat=no parallax=0.25\nplayer at=14.5,0");
    run(world, 1);
    ck_assert_int_eq(frame_find(frame_of(world, NULL), "F").x, 20);
    press(world, KOMA_RIGHT);
    run(world, 64);
    ck_assert_int_eq(frame_find(frame_of(world, NULL), "F").x, 16);
}

TEST_EACH(an_empty_last_row_gives_an_opaque_backdrop_a_plain_foot, 2)
{
    koma_world *world =
        stage_with("picture far\n|F\npicture hill background=#808080 opaque\n|/--\\\n|", "", "|.\n",
                   "backdrop far repeat=both\nbackdrop hill at=2,0 repeat=no extend");
    const struct frame *frame = frame_in_caps(world, NULL, (koma_display_caps){.colorless = _i});
    const koma_vec top = frame_find(frame, "/--");
    for (int32_t row = top.y + 1; row < frame->grid.rows; row++) {
        ck_assert_str_eq(frame_part(frame, (koma_area){top.x - 1, row, 6, 1}), "F    F\n");
        ck_assert_uint_eq(grid_cell(&frame->grid, top.x, row)->style.background, _i ? 0 : GREY);
    }
}

static const char *const GROUNDS[][2] = {{"background=#404040", ""}, {"", "ground=#404040"}};

TEST_EACH(ground_hides_a_backdrop_where_there_are_no_colours_too, LENGTH(GROUNDS))
{
    koma_world *world = world_from(text_format(
        "koma-map 1\ntile . %s\n|\npicture far\n|F\nscene a %s\n|..\nbackdrop far repeat=both\n"
        "player at=0,0\n",
        GROUNDS[_i][0], GROUNDS[_i][1]));
    view_cells(world, 40, 10);
    const struct frame *frame = frame_in_caps(world, NULL, (koma_display_caps){.colorless = true});
    ck_assert_str_eq(frame_part(frame, (koma_area){20, 4, 6, 1}), "    FF\n");
}

TEST(a_scene_that_extends_repeats_its_edges_to_fill_the_view)
{
    koma_world *world = stage_with("tile # solid", "extend", "|###\n|#..\n|###\n", "player at=1,1");
    ck_assert_str_eq(part(world, (koma_area){0, 3, 40, 2}),
                     "########################################\n##################\n");
}

TEST(a_scene_fades_in_only_if_it_asks)
{
    ck_assert_uint_eq(ground_at(stage("", "ground=#808080", ""), 9, 9), GREY);
    koma_world *world = stage("", "ground=#808080 fade=20", "");
    ck_assert_uint_eq(ground_at(world, 9, 9), RGB_BLACK);
    run(world, 10);
    ck_assert(luma_at(world, 9, 9) > 0 && luma_at(world, 9, 9) < 128);
    run(world, 10);
    ck_assert_uint_eq(ground_at(world, 9, 9), GREY);
}

TEST(what_was_seen_moves_along_when_an_edit_adds_columns)
{
    koma_world *world = foggy_stage();
    run(world, 1);
    walk_round_the_wall(world);
    const koma_color memory = ground_at(world, 0, 0);
    const koma_world *wider =
        stage_with("tile # solid\ntile ~", "ground=#808080 fog=96",
                   "|~....#.....\n|~....#.....\n|~....#.....\n|~....#.....\n|~..........\n", "");
    char *text = state_text(world);
    koma_world *continued = koma_world_load(
        wider->sim.map, &(koma_load_def){.text = text, .previous = world->sim.map}, NULL, NULL);
    view_cells(continued, 44, 10);
    ck_assert_uint_eq(ground_at(continued, 0, 0), RGB_BLACK);
    ck_assert_uint_eq(ground_at(continued, 4, 0), memory);
    koma_world_destroy(continued);
    free(text);
}
