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
