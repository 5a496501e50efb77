/* Endings, playing again, and the seeds of new games. */
#include "tests/support/desk.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

#define WINS "\non press left\nset n += 1\nfinish \"Done.\"\nend\n"

TEST_EACH(a_game_is_played_again_from_its_ending, 4)
{
    desk_start((struct desk_def){.statements = _i & 1 ? WINS "title \"Hello\"\n" : WINS,
                                 .releases = _i & 2});
    desk_tap(' ', 300);
    desk_tap('a', 1000);
    ck_assert(desk_shows("The End") && desk_shows("Play again") && !desk_shows("Restart scene"));
    desk_tap('\r', 300);
    ck_assert(!koma_world_finished(desk_world()) && !koma_world_describe(desk_world()).on_title);
    ck_assert(desk_var("n") == 0 && desk_var("actions") == 0);
    ck_assert_uint_lt(koma_world_tick(desk_world()), 30);
    desk_tap('a', 1000);
    desk_click_on("Quit");
    ck_assert(desk.frontend.session.quitting);
}

TEST_EACH(keys_from_the_last_fight_pick_nothing, 2)
{
    desk_start((struct desk_def){.statements = WINS, .releases = _i});
    desk_warm_up();
    desk_tap('a', 100);
    for (int i = 0; i < 20; i++)
        desk_tap(i % 3 ? ' ' : 's', 150);
    desk_hold('s', 2000);
    ck_assert(koma_world_finished(desk_world()) && !desk.frontend.session.quitting);
}

TEST(each_game_has_a_recording_and_a_save_of_its_own)
{
    scratch_write("run-2.replay", "mine");
    desk_start(
        (struct desk_def){.statements = WINS, .record = scratch_path("run.replay"), .saves = true});
    for (int game = 0; game < 2; game++) {
        desk_tap('a', 1000);
        desk_tap(' ', 300);
    }
    struct saved_game saves[SAVES_LISTED_MAX];
    ck_assert_uint_eq(game_list_saves(desk.frontend.game, saves), 2);
    ck_assert_str_eq(text_of_file(scratch_path("run-2.replay")), "mine");
    ck_assert_int_eq(shell("koma replay run.replay run-3.replay run-4.replay").status, 0);
    ASSERT_HAS(text_of_file(scratch_path("run.replay")), " +left\n");
    ASSERT_HAS(text_of_file(scratch_path("run-3.replay")), " +left\n");
}

TEST_EACH(a_new_game_has_a_fresh_seed_unless_one_is_given, 2)
{
    const struct game_def def = {.map = "walk",
                                 .seed = 7,
                                 .fresh_seeds = _i,
                                 .record = scratch_path("a.replay"),
                                 .no_save = true};
    struct game *game = game_open(&def, NULL);
    const uint64_t first = koma_world_describe(game_world(game)).seed;
    ck_assert(game_play_again(game));
    const uint64_t second = koma_world_describe(game_world(game)).seed;
    ck_assert(game_close(game, NULL));
    ck_assert(_i ? first != second : first == 7 && second == 7);
    ASSERT_HAS(text_of_file(def.record), text_format("\nseed %llu\n", (unsigned long long)first));
}

/* ---- Losing ---- */

#define ENDS(how) "koma-map 1\ntile .\nscene a\n|..\non press action\n" how "\nend\n"

TEST(a_loss_is_an_ending_that_is_no_win)
{
    koma_world *worlds[] = {world_from(ENDS("finish")), world_from(ENDS("finish LOST"))};
    char *line = NULL;
    size_t capacity = 0;
    for (int lost = 0; lost < 2; lost++) {
        int64_t value = 0;
        koma_world_evaluate(worlds[lost], "won or lost", &value, NULL);
        ck_assert_int_eq(value, 0);
        tap(worlds[lost], KOMA_ACTION);
        run(worlds[lost], 1);
        ck_assert(koma_world_finished(worlds[lost]) && koma_world_lost(worlds[lost]) == lost);
        koma_world_evaluate(worlds[lost], "won + 2 * lost", &value, NULL);
        ck_assert_int_eq(value / KOMA_UNIT, 1 + lost);
        koma_world_trace(worlds[lost], &line, &capacity);
        ck_assert_uint_eq(text_count(line, "\"lost\":true"), lost);
    }
    ck_assert_uint_ne(koma_world_hash(worlds[0]), koma_world_hash(worlds[1]));
    free(line);
}

TEST(won_and_lost_may_be_names)
{
    koma_world *world = world_in_room(
        4, 4,
        "var won 7\nvar n\non start\nset n = won + distance(lost, 1,1) + lost.column\nend\n"
        "actor lost at=2,1\n");
    run(world, 1);
    ck_assert_int_eq(var_named(world, "n"), 7 + 32 + 2);
}

TEST(a_lost_game_can_restart_its_scene)
{
    desk_start((struct desk_def){.statements = "\non press left\nfinish lost \"Ouch.\"\nend\n"});
    desk_tap('a', 1000);
    ck_assert(desk_shows("Game Over") && desk_shows("Ouch."));
    headless_resize(&desk.frontend, 24, 7);
    ck_assert(desk_shows("Game Over") && desk_shows("Ouch."));
    desk_tap('s', 300);
    desk_tap(' ', 300);
    ck_assert(!koma_world_lost(desk_world()) && !desk_shows("Play again"));
    ck_assert_uint_gt(koma_world_tick(desk_world()), 60);
}

TEST(a_lost_game_continues_at_its_ending)
{
    const struct game_def def = {.map = scratch_write("a.map", ENDS("finish lost")),
                                 .resume = true};
    for (int i = 0; i < 2; i++) {
        struct game *game = game_open(&def, NULL);
        ck_assert(koma_world_lost(game_world(game)) == i);
        game_input(game, (koma_input){KOMA_INPUT_PRESS, KOMA_ACTION});
        ck_assert(game_step(game) && game_close(game, NULL));
    }
}
