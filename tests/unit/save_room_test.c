/* Saved games that run out of room: full disks, limits and quotas. */
#include <signal.h>
#include <sys/resource.h>

#include "core/base/array.h"
#include "core/koma_replay.h"
#include "tests/unit/games.h"

TEST(a_folder_that_cannot_be_written_is_trouble_until_the_end_and_the_game_goes_on)
{
    scratch_write("state", "a file in the folder's way");
    struct game *game = open_game((struct game_def){.map = yard()});
    ASSERT_HAS(trouble_of(game), "not being saved");
    hold(game, KOMA_RIGHT, 130);
    ASSERT_HAS(trouble_of(game), "not being saved");
    ck_assert_uint_eq(koma_world_tick(game_world(game)), 130);
    koma_error error;
    ck_assert(!game_close(game, &error));
    ASSERT_HAS(error.message, "was not saved");
}

TEST(saving_is_tried_again_while_the_game_is_paused)
{
    scratch_write("state", "a file in the folder's way");
    struct game *game = open_game((struct game_def){.map = yard()});
    hold(game, KOMA_RIGHT, 60);
    shell("rm state");
    for (int i = 0; i < 200; i++)
        game_flush(game);
    ck_assert_str_eq(trouble_of(game), "");
    ck_assert_uint_eq(verified(only_save()).ticks, 60);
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

TEST(a_disk_that_fills_is_trouble_and_what_was_saved_plays)
{
    struct game *game = open_game((struct game_def){.map = yard()});
    const rlim_t old = limit_file_size(strlen(text_of_file(only_save())) + 100);
    hold(game, KOMA_DOWN, 600);
    limit_file_size(old);
    ASSERT_HAS(trouble_of(game), "not being saved");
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
    ASSERT_HAS(trouble_of(game), "not being saved");
    ASSERT_HAS(trouble_of(game), "not being recorded");
    hold(game, KOMA_UP, 600);
    assert_notice(game, "again, with nothing lost");
    ck_assert_str_eq(trouble_of(game), "");
    ck_assert_uint_eq(verified(only_save()).ticks, 1200);
    close_game(game);
    ck_assert_str_eq(text_of_file(def.record), text_of_file(only_save()));
}

TEST(a_game_goes_on_in_a_new_file_before_its_own_is_too_long_to_read)
{
    struct game *game = open_game((struct game_def){.map = yard()});
    hold(game, KOMA_RIGHT, 120);
    for (int i = 0; i < KOMA_REPLAY_EVENTS_MAX; i++)
        game_input(game, (koma_input){.kind = KOMA_INPUT_RELEASE, .button = KOMA_UP});
    game_flush(game);
    assert_notice(game, "outgrown");
    hold(game, KOMA_UP, 10);
    close_game(game);
    ck_assert_uint_eq(find_saves("*.replay", NULL), 2);
    ck_assert_int_eq(shell("koma replay state/koma/*.replay").status, 0);
    ck_assert_uint_eq(last_tick((struct game_def){.map = yard()}), 130);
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

static uint64_t bytes_used(void)
{
    const uint64_t bytes = strtoull(shell("cat state/koma/players/ann/* | wc -c").out, NULL, 10);
    return bytes > 4096 ? bytes : 4096;
}

TEST(a_quota_is_kept_by_deleting_blank_games_before_played_ones)
{
    struct game_def def = {.map = yard(), .player = "ann", .quota_bytes = 1 << 20};
    play(def, KOMA_RIGHT, 10);
    def.quota_bytes = bytes_used() + 3 * 4096ULL;
    for (int i = 0; i < 10; i++)
        close_game(open_game(def));
    ck_assert_uint_eq(find_saves("players/ann/*.replay", NULL), 4);
    def.resume = true;
    struct game *game = open_game(def);
    ck_assert_uint_eq(koma_world_tick(game_world(game)), 10);
    close_game(game);
}

/* A game of about 14 KB. */
static void play_long(struct game_def def)
{
    struct game *game = open_game(def);
    for (int i = 0; i < 1000; i++)
        hold(game, KOMA_UP, 1);
    close_game(game);
}

TEST_EACH(connecting_deletes_nothing_that_was_played_however_full_the_quota, 2)
{
    struct game_def def = {.map = yard(), .player = "ann"};
    play(def, KOMA_UP, 10);
    play_long(def);
    def.quota_bytes = 8000;
    def.resume = _i;
    struct game *game = open_game(def);
    for (int tick = 0; tick < 600; tick++)
        game_step(game);
    ck_assert_str_eq(trouble_of(game), "");
    close_game(game);
    ck_assert_uint_eq(find_saves("players/ann/*.replay", NULL), 2);
    ck_assert_uint_eq(last_tick(def), 1000);
}

TEST(a_lingering_game_takes_no_room_from_one_that_was_played_since)
{
    struct game_def def = {.map = yard(), .player = "ann", .quota_bytes = 32000};
    struct game *lingering = open_game(def);
    hold(lingering, KOMA_UP, 1);
    play_long(def);
    for (int tick = 0; tick < 60000; tick++)
        game_step(lingering);
    game_close(lingering, NULL);
    ck_assert_uint_eq(last_tick(def), 1000);
}

TEST(a_quota_takes_a_maps_older_games_before_another_maps_only_one)
{
    const struct game_def other = {.map = scratch_write("other.map", YARD_MAP), .player = "ann"};
    play(other, KOMA_UP, 10);
    for (int i = 0; i < 5; i++)
        play_long((struct game_def){.map = yard(), .player = "ann", .quota_bytes = 45000});
    ck_assert_uint_le(bytes_used(), 45000);
    ck_assert_uint_eq(last_tick(other), 10);
}

TEST(a_game_that_outgrows_the_quota_says_so_and_loses_nothing_but_its_past)
{
    const struct game_def def = {.map = yard(), .player = "ann", .quota_bytes = 24000};
    struct game *game = open_game(def);
    for (int i = 0; i < 5000; i++)
        hold(game, KOMA_RIGHT, 1);
    assert_notice(game, "quota");
    const uint64_t hash = koma_world_hash(game_world(game));
    close_game(game);
    const char *path = NULL;
    ck_assert_uint_eq(find_saves("players/ann/*.replay", &path), 1);
    ck_assert_uint_le(bytes_used(), def.quota_bytes);
    ck_assert_uint_eq(verified(path).hash, hash);
    ck_assert_uint_eq(last_tick(def), 5000);
}
