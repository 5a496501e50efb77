/* Saved games that run out of room: full disks, limits and quotas. */
#include <signal.h>
#include <sys/resource.h>

#include "core/base/array.h"
#include "core/koma_replay.h"
#include "tests/unit/games.h"

TEST(a_folder_that_cannot_be_written_gives_a_notice_and_the_game_goes_on)
{
    scratch_write("state", "a file in the folder's way");
    struct game *game = open_game((struct game_def){.map = yard()});
    assert_notice(game, "not being saved");
    hold(game, KOMA_RIGHT, 130);
    ck_assert_ptr_null(game_next_notice(game));
    ck_assert_uint_eq(koma_world_tick(game_world(game)), 130);
    close_game(game);
}

/* Returns the old limit. Check writes to a file too, so assert nothing under a low one. */
static rlim_t limit_file_size(rlim_t bytes)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, limit.rlim_max});
    return limit.rlim_cur;
}

TEST(a_disk_that_fills_gives_one_notice_and_what_was_saved_plays)
{
    struct game *game = open_game((struct game_def){.map = yard()});
    const rlim_t old = limit_file_size(strlen(text_of_file(only_save())) + 100);
    hold(game, KOMA_DOWN, 600);
    limit_file_size(old);
    assert_notice(game, "not being saved");
    ck_assert_ptr_null(game_next_notice(game));
    ck_assert_uint_eq(verified(only_save()).ticks, 180);
    close_game(game);
}

/* From the start, and part-way. */
TEST_EACH(once_a_full_disk_has_room_both_files_catch_up, 2)
{
    const struct game_def def = {.map = yard(), .record = scratch_path("a.replay")};
    const rlim_t old = limit_file_size(_i ? strlen(YARD_MAP) + 300 : 10);
    struct game *game = game_open(&def, NULL);
    hold(game, KOMA_DOWN, 600);
    limit_file_size(old);
    assert_notice(game, "not being saved");
    assert_notice(game, "not being recorded");
    hold(game, KOMA_UP, 600);
    assert_notice(game, "being saved again");
    ck_assert_uint_eq(verified(only_save()).ticks, 1200);
    close_game(game);
    ck_assert_str_eq(text_of_file(def.record), text_of_file(only_save()));
}

TEST(a_game_says_so_before_its_file_is_too_long_to_read)
{
    struct game *game = open_game((struct game_def){.map = yard()});
    hold(game, KOMA_RIGHT, 120);
    for (int i = 0; i < KOMA_REPLAY_EVENTS_MAX; i++)
        game_input(game, (koma_input){.kind = KOMA_INPUT_RELEASE, .button = KOMA_UP});
    game_flush(game);
    assert_notice(game, "outgrown");
    close_game(game);
    ck_assert_uint_eq(verified(only_save()).ticks, 120);
}

TEST(a_record_file_that_stays_full_gives_an_error_at_the_end)
{
    const char *record = scratch_path("a.replay");
    struct game *game =
        open_game((struct game_def){.map = yard(), .record = record, .no_save = true});
    const rlim_t old = limit_file_size(strlen(text_of_file(record)) + 100);
    hold(game, KOMA_DOWN, 600);
    koma_error error;
    const bool whole = game_close(game, &error);
    limit_file_size(old);
    ck_assert(!whole);
    ck_assert_str_eq(error.file, record);
    ck_assert_uint_eq(verified(record).ticks, 180);
}

TEST(continuing_on_a_full_disk_keeps_the_old_save)
{
    play_to_vault();
    const struct game_def def = {.map = yard(), .resume = true};
    const rlim_t old = limit_file_size(100);
    struct game *game = game_open(&def, NULL);
    const uint32_t tick = koma_world_tick(game_world(game));
    game_close(game, NULL);
    limit_file_size(old);
    ck_assert_uint_eq(tick, 120);
    ck_assert_uint_eq(verified(only_save()).ticks, 120);
}

TEST(players_on_one_account_never_see_each_others_games)
{
    play((struct game_def){.map = yard(), .player = "ann"}, KOMA_RIGHT, 10);
    static const char *const PLAYERS[] = {"bo", NULL, "ann"};
    for (size_t i = 0; i < LENGTH(PLAYERS); i++) {
        struct game *game =
            open_game((struct game_def){.map = yard(), .player = PLAYERS[i], .resume = true});
        ck_assert_uint_eq(koma_world_tick(game_world(game)), i == 2 ? 10 : 0);
        close_game(game);
    }
}

static const char *const BAD_PLAYERS[] = {"", "..", "../ann", "a/b", ".hidden", "a b", "\x1b"};

TEST_EACH(a_players_name_is_never_a_path, LENGTH(BAD_PLAYERS))
{
    koma_error error;
    ck_assert_ptr_null(
        game_open(&(struct game_def){.map = yard(), .player = BAD_PLAYERS[_i]}, &error));
    ASSERT_HAS(error.message, "cannot name a player");
}

TEST(a_quota_is_kept_by_deleting_blank_games_before_played_ones)
{
    struct game_def def = {.map = yard(), .player = "ann", .quota_bytes = 4 * 4096ULL};
    play(def, KOMA_RIGHT, 10);
    for (int i = 0; i < 10; i++)
        close_game(open_game(def));
    ck_assert_uint_eq(find_saves("players/ann/*", NULL), 4);
    def.resume = true;
    struct game *game = open_game(def);
    ck_assert_uint_eq(koma_world_tick(game_world(game)), 10);
    close_game(game);
}

TEST(a_game_that_outgrows_the_quota_says_so_and_continues_from_its_checkpoint)
{
    struct game_def def = {.map = yard(), .player = "ann", .quota_bytes = 16000};
    struct game *game = open_game(def);
    for (int i = 0; i < 3000; i++)
        hold(game, KOMA_RIGHT, 1);
    assert_notice(game, "quota");
    close_game(game);
    const char *path = NULL;
    ck_assert_uint_eq(find_saves("players/ann/*", &path), 1);
    ck_assert_uint_le(strlen(text_of_file(path)), def.quota_bytes);
    ck_assert_uint_gt(verified(path).ticks, 1000);

    def.resume = true;
    game = open_game(def);
    assert_notice(game, "outgrown");
    ck_assert_ptr_null(game_next_notice(game));
    close_game(game);

    def.resume = false;
    for (int i = 0; i < 10; i++)
        close_game(open_game(def));
    def.resume = true;
    game = open_game(def);
    ck_assert_str_eq(koma_world_scene(game_world(game)), "vault");
    close_game(game);
}
