/* A game's replay of itself: the time played, what is worth showing, and taking over. */
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"
#include "tui/save/game.h"
#include "tui/watch/highlights.h"

#define MAP                                                                             \
    "koma-map 1\ntitle \"T\"\ntile .\nvar n\nvar best 0 keep\nscene a\n|............\n" \
    "on press up\nset n += 1\nset best += 1\nend\non press down\nfinish\nend\n"

static void pass(struct game *game, uint32_t ticks)
{
    while (ticks-- > 0)
        ck_assert(game_step(game));
}

static void tap_and_pass(struct game *game, koma_button button, uint32_t ticks)
{
    game_input(game, (koma_input){KOMA_INPUT_PRESS, button});
    game_input(game, (koma_input){KOMA_INPUT_RELEASE, button});
    pass(game, ticks);
}

/* The title until tick 100, `up` at 200 and 300, the end at 400, and the ending until 500. If
 * `edited` is given, the game is closed at 250 and continued on that map. */
static struct game *play_through(struct game_def def, const char *edited)
{
    def.map = scratch_write("a.map", MAP);
    struct game *game = game_open(&def, NULL);
    pass(game, 100);
    tap_and_pass(game, KOMA_ACTION, 100);
    tap_and_pass(game, KOMA_UP, 50);
    if (edited) {
        ck_assert(game_close(game, NULL));
        scratch_write("a.map", edited);
        def.resume = true;
        game = game_open(&def, NULL);
    }
    pass(game, 50);
    tap_and_pass(game, KOMA_UP, 100);
    tap_and_pass(game, KOMA_DOWN, 100);
    return game;
}

TEST(the_time_played_leaves_out_the_title_and_the_ending_in_every_session)
{
    struct game *game = play_through((struct game_def){0}, MAP);
    ck_assert_uint_eq(koma_world_describe(game_world(game)).played_ticks, 300);
    ck_assert(game_close(game, NULL));
    game = game_open(&(struct game_def){.map = scratch_path("a.map"), .resume = true}, NULL);
    pass(game, 100);
    ck_assert_uint_eq(koma_world_describe(game_world(game)).played_ticks, 300);
    ck_assert(game_close(game, NULL));
}

TEST_EACH(a_game_is_taken_over_in_any_session_and_keeps_its_kept_variables, 4)
{
    const char *const edits[] = {NULL, NULL, MAP, MAP "var added 7\n"};
    struct game *game = play_through((struct game_def){.no_save = _i == 0}, edits[_i]);
    ck_assert(game_take_over(game, 220));
    const koma_world *world = game_world(game);
    ck_assert(koma_world_tick(world) == 220 && !koma_world_finished(world));
    ck_assert(var_named(world, "n") == 1 && var_named(world, "best") == 2);
    ck_assert(_i < 3 || var_named(world, "added") == 7);
    tap_and_pass(game, KOMA_DOWN, 10);
    ck_assert(game_take_over(game, 150));
    ck_assert_int_eq(var_named(game_world(game), "n"), 0);
    ck_assert(game_close(game, NULL));
    ck_assert_str_eq(shell("koma replay $(find . -name '*.replay') | grep -c ': ok'").out,
                     _i == 0 ? "0\n" : "3\n");
}

TEST(taking_over_leaves_the_finished_game_and_its_record_whole)
{
    struct game *game = play_through((struct game_def){.record = scratch_path("run.replay")}, NULL);
    ck_assert(game_take_over(game, 220));
    struct saved_game saves[SAVES_LISTED_MAX];
    ck_assert(game_list_saves(game, saves) == 1 && saves[0].ticks == 500);
    ck_assert(game_close(game, NULL));
    ck_assert_int_eq(shell("koma replay run.replay run-2.replay").status, 0);
    ASSERT_HAS(text_of_file(scratch_path("run.replay")), "\n500 end");
    ASSERT_HAS(text_of_file(scratch_path("run-2.replay")), "\n220 end");
}

static struct game *play_at_length(struct game_def def, uint32_t ticks)
{
    def.map = scratch_write("a.map", MAP);
    struct game *game = game_open(&def, NULL);
    tap_and_pass(game, KOMA_ACTION, 1);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        for (int i = 0; i < 10; i++)
            tap_and_pass(game, KOMA_LEFT, 0);
        pass(game, 1);
    }
    return game;
}

TEST(a_copy_that_is_taken_over_does_not_push_the_original_out_of_the_quota)
{
    struct game *game =
        play_at_length((struct game_def){.player = "ann", .quota_bytes = 100000}, 300);
    ck_assert(game_take_over(game, 290));
    tap_and_pass(game, KOMA_UP, 300);
    struct saved_game saves[SAVES_LISTED_MAX];
    ck_assert(game_list_saves(game, saves) == 1 && saves[0].ticks == 301);
    ck_assert(game_close(game, NULL));
}

TEST(a_long_game_that_is_not_saved_keeps_only_its_end_in_memory)
{
    struct game *game = play_at_length((struct game_def){.no_save = true}, 20000);
    koma_replay *replay = game_replay(game, NULL);
    const koma_replay_info info = koma_replay_describe(replay);
    ck_assert(info.first_tick > 10000 && info.ticks == 20001);
    koma_replay_destroy(replay);
    ck_assert(game_take_over(game, 20000));
    ck_assert(game_close(game, NULL));
}

TEST(a_fast_replay_skips_standing_and_typing)
{
    koma_world *world = world_in_room(40, 3, "player at=1,1\non press up\nsay \"Hello.\"\nend\n");
    struct highlights highlights = {0};
    for (uint32_t tick = 0; tick < 1800; tick++) {
        if (tick == 600 || tick == 659)
            (tick == 600 ? press : release)(world, KOMA_RIGHT);
        if (tick == 900 || tick == 1500)
            (tick == 900 ? press : release)(world, KOMA_UP);
        if (tick == 1500)
            press(world, KOMA_ACTION);
        ck_assert(highlights_note(&highlights, world));
        run(world, 1);
    }
    /* The start, the walk, the press that opens the page, and the one that closes it. */
    ck_assert_uint_le(highlights.lively_ticks, 15 + 60 + 15 + 30);
    ck_assert_uint_eq(highlights_advance(&highlights, 100, 10), 610);
    ck_assert_uint_eq(highlights_advance(&highlights, 1000, 0), 1500);
    ck_assert_uint_eq(highlights_advance(&highlights, 1600, 1), 1800);
    highlights_free(&highlights);
}
