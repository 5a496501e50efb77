/* The title screen's list of the bundled games. */
#include "tests/support/desk.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"
#include "tui/files/bundled.h"
#include "tui/files/program.h"

#define BODY                                                       \
    "tile .\nvar best 0 keep\nscene a\n|....\non press left\nset " \
    "best += 1\nend\non press up\nfinish\nend\n"

static const koma_bundled_map MAPS[] = {
    {"demo", "koma-map 1\n// title \"Not one\"\n" BODY},
    {"home", "koma-map 1\ntitle \"Home\"\n" BODY},
    {"moat", "koma-map 1\n  TITLE \"The \\\"Moat\\\"\" \"wet and deep\" color=blue // a\n" BODY},
    {"peak", "koma-map 1\n" BODY "title \"Peak\"\n"},
    {0}};

static void start_program(const koma_game *game, struct game_def def)
{
    scratch_path(""); /* which is where games are then saved */
    program_set(game, NULL);
    desk = (struct desk){.def = {.delay_ms = 500, .gap_ms = 33}};
    headless_open(&desk.frontend, &def,
                  &(struct play_def){.offer_saves = true, .offer_games = true});
}

static void start(struct game_def def)
{
    start_program(&(koma_game){.name = "koma", .maps = MAPS, .default_map = "home"}, def);
}

static void assert_at(const char *map, bool on_title)
{
    desk_wait(100);
    ck_assert_str_eq(game_map_name(desk.frontend.game), map);
    ck_assert(koma_world_describe(desk_world()).on_title == on_title);
}

static void play_a_little(const char *title)
{
    desk_click_on(title);
    desk_click_on("New game");
    desk_tap('a', 1000);
}

static void go_back_to_list(void)
{
    desk_tap('p', 100);
    desk_click_on("Other games");
    assert_at(program()->default_map, true);
}

TEST_EACH(maps_with_a_title_are_listed_and_one_press_starts_the_first, 2)
{
    start((struct game_def){0});
    ck_assert(desk_shows("The \"Moat\"  wet and deep") && desk_shows("Peak"));
    ck_assert(!desk_shows("demo") && !desk_shows("Not one"));
    desk_tap(_i ? ' ' : '\r', 100);
    assert_at("home", false);
}

TEST(the_title_the_pause_menu_and_the_ending_lead_back_to_the_list)
{
    start((struct game_def){0});
    desk_send("ss ");
    assert_at("peak", true);
    desk_click_on("Other games");
    assert_at("home", true);
    play_a_little("Moat");
    assert_at("moat", false);
    go_back_to_list();
    play_a_little("Peak");
    desk_tap('w', 1000);
    desk_click_on("Other games");
    assert_at("home", true);
}

TEST(each_game_has_its_own_saves_and_a_look_at_a_title_leaves_none)
{
    start((struct game_def){0});
    play_a_little("Moat");
    go_back_to_list();
    ck_assert(!desk_shows("Continue"));
    desk_click_on("Peak");
    ck_assert(!desk_shows("Continue"));
    desk_click_on("Other games");
    desk_click_on("Moat");
    desk_click_on("Continue");
    assert_at("moat", false);
    ck_assert_uint_ge(koma_world_tick(desk_world()), 60);
    ck_assert_str_eq(shell("find . -name '*.replay' | sed 's|.*/||; s|[.].*||'").out, "moat\n");
}

TEST_EACH(each_game_has_its_own_kept_variables_saved_or_not, 2)
{
    start((struct game_def){.no_save = _i});
    for (int round = 1; round <= 2; round++) {
        play_a_little("Moat");
        ck_assert_int_eq(desk_var("best"), round);
        go_back_to_list();
        ck_assert_int_eq(desk_var("best"), 0);
    }
}

TEST(the_game_that_is_picked_gets_the_record_and_the_next_gets_another)
{
    start((struct game_def){.record = scratch_path("run.replay")});
    play_a_little("Moat");
    go_back_to_list();
    play_a_little("Peak");
    headless_close(&desk.frontend);
    ck_assert_int_eq(shell("koma replay run.replay run-2.replay && ! ls run-3.replay").status, 0);
    ASSERT_HAS(text_of_file(scratch_path("run.replay")), "Moat");
    ASSERT_HAS(text_of_file(scratch_path("run-2.replay")), "Peak");
}

TEST(the_list_scrolls_in_a_tiny_window)
{
    start((struct game_def){0});
    headless_resize(&desk.frontend, 16, 5);
    desk_send("ss");
    ck_assert(desk_shows("Peak") && !desk_shows("wet"));
    desk_click_on("Peak");
    assert_at("peak", true);
}

TEST_EACH(every_bundled_game_fits_under_the_art_at_80_by_24_with_a_save_or_none, 2)
{
    start_program(&BUNDLED_GAME, (struct game_def){0});
    if (_i) {
        desk_tap(' ', 300);
        go_back_to_list();
        ck_assert(desk_shows("Continue"));
    }
    struct titled_map game;
    for (const koma_bundled_map *map = BUNDLED_MAPS; map->name; map++) {
        /* The desk looks for ASCII only. */
        if (titles_read(map, &game))
            ck_assert_msg(
                desk_shows(word_is_ascii(word_of(game.title)) ? game.title : game.subtitle),
                "%s is not on show", map->name);
    }
    ck_assert(desk_shows("______|_|______"));
}

TEST(the_help_names_games_apart_from_demos)
{
    const char *games = shell("koma --help | grep '^Bundled games:'").out;
    ck_assert(strstr(games, " village") && !strstr(games, " walk"));
    ASSERT_HAS(shell("koma --help | grep '^Bundled demos:'").out, " walk");
}
