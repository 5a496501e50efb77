/* Recording a game, and going on with it. */
#include <sys/stat.h>
#include <unistd.h>

#include "core/koma_draw.h"
#include "core/world/world.h"
#include "tests/support/worlds.h"
#include "tests/unit/games.h"

static void rewrite_save(const char *old, const char *replacement)
{
    const char *path = only_save();
    scratch_write(strstr(path, "state/koma"), text_replace(text_of_file(path), old, replacement));
}

static mode_t mode_of(const char *path)
{
    struct stat status;
    ck_assert_int_eq(stat(path, &status), 0);
    return status.st_mode & 0777;
}

/* ---- Recording ---- */

TEST(every_game_is_saved_for_its_owner_only_and_replays_without_its_map)
{
    umask(0);
    const char *record = scratch_path("a.replay");
    const uint64_t hash =
        play((struct game_def){.map = yard(), .seed = 5, .record = record}, KOMA_RIGHT, 130);
    unlink(yard());
    ck_assert_uint_eq(verified(only_save()).hash, hash);
    ck_assert_str_eq(text_of_file(record), text_of_file(only_save()));
    ck_assert_uint_eq(mode_of(only_save()), 0600);
    ck_assert_uint_eq(mode_of(scratch_path("state/koma")), 0700);
}

TEST(with_no_state_home_games_are_saved_below_the_home_folder)
{
    const char *map = yard();
    setenv("HOME", scratch_path("home"), true);
    setenv("XDG_STATE_HOME", "relative", true);
    play((struct game_def){.map = map}, KOMA_RIGHT, 1);
    ck_assert_int_eq(shell("ls home/.local/state/koma/yard-*.replay").status, 0);
}

TEST(a_game_that_is_not_to_be_saved_neither_writes_nor_reads_saves)
{
    play((struct game_def){.map = yard(), .no_save = true}, KOMA_RIGHT, 10);
    ck_assert_int_ne(access(scratch_path("state"), F_OK), 0);
    play_to_vault();
    struct game *game =
        open_game((struct game_def){.map = yard(), .no_save = true, .resume = true});
    struct saved_game saves[SAVES_LISTED_MAX];
    ck_assert_uint_eq(koma_world_tick(game_world(game)), 0);
    ck_assert_uint_eq(game_list_saves(game, saves), 0);
    close_game(game);
}

TEST(a_game_that_is_never_closed_has_every_input_and_all_but_its_last_second)
{
    struct game *game = open_game((struct game_def){.map = yard()});
    hold(game, KOMA_RIGHT, 70);
    hold(game, KOMA_DOWN, 109);
    ASSERT_HAS(text_of_file(only_save()), "\n70 +down\n");
    ck_assert_uint_eq(verified(only_save()).ticks, 120);
    close_game(game);
}

TEST_EACH(drawing_changes_no_hash, 3)
{
    static const int FRAMES_A_TICK[] = {0, 1, 5};
    const uint64_t undrawn = play((struct game_def){.map = yard()}, KOMA_RIGHT, 130);
    struct game *game = open_game((struct game_def){.map = yard()});
    koma_painter *painter =
        koma_painter_create(koma_world_describe(game_world(game)).map, (koma_display_caps){0});
    koma_grid grid = {0};
    ck_assert(painter && koma_grid_resize(&grid, 200, 60));
    hold(game, KOMA_RIGHT, 0);
    for (int tick = 0; tick < 130 && game_step(game); tick++)
        for (int frame = 0; frame < FRAMES_A_TICK[_i]; frame++)
            koma_draw(painter, game_world(game), NULL, &grid, NULL);
    ck_assert_uint_eq(koma_world_hash(game_world(game)), undrawn);
    koma_grid_free(&grid);
    koma_painter_destroy(painter);
    close_game(game);
}

TEST(an_existing_record_file_is_kept_unless_forced_and_never_shared)
{
    struct game_def def = {.map = yard(), .record = scratch_write("a.replay", "mine\n")};
    koma_error error;
    ck_assert_ptr_null(game_open(&def, &error));
    ASSERT_HAS(error.message, "--force");
    ck_assert_str_eq(text_of_file(def.record), "mine\n");

    def.force = true;
    struct game *game = open_game(def);
    ck_assert_ptr_null(game_open(&def, &error));
    ASSERT_HAS(error.message, "another koma");
    hold(game, KOMA_RIGHT, 9);
    close_game(game);
    ck_assert_uint_eq(verified(def.record).ticks, 9);
}

TEST(a_scene_and_variables_to_start_with_are_recorded)
{
    struct game_def def = {.map = yard(),
                           .scene = "vault",
                           .sets = (const char *[]){"keys=3", "coins=-2"},
                           .set_count = 2};
    struct game *game = open_game(def);
    ck_assert_str_eq(koma_world_scene(game_world(game)), "vault");
    ck_assert_int_eq(var_named(game_world(game), "coins"), -2);
    hold(game, KOMA_RIGHT, 9);
    const uint64_t hash = koma_world_hash(game_world(game));
    close_game(game);
    ck_assert_uint_eq(verified(only_save()).hash, hash);
}

static const char *const BAD_SETS[] = {"keys",           "=1",       "keys=",           "keys=x",
                                       "kyes=1",         "keys=1 2", "keys=1\n0 +left", "keys 1=",
                                       "keys=4294967296"};

TEST_EACH(a_bad_variable_to_start_with_is_refused_and_leaves_no_file, LENGTH(BAD_SETS))
{
    const struct game_def def = {.map = yard(), .sets = &BAD_SETS[_i], .set_count = 1};
    koma_error error;
    ck_assert_ptr_null(game_open(&def, &error));
    ck_assert_uint_eq(find_saves("*", NULL), 0);
}

/* ---- Continuing ---- */

TEST(a_game_continues_at_its_last_tick_with_no_key_held_and_stays_one_file)
{
    play((struct game_def){.map = yard()}, KOMA_RIGHT, 35);
    struct game *game = resume(yard());
    koma_world *world = game_world(game);
    ck_assert_ptr_null(game_next_notice(game));
    ck_assert_uint_eq(koma_world_tick(world), 35);
    hold(game, KOMA_DOWN, 5);
    ck_assert_int_eq(player_of(world).at.x, UNITS(118));
    const uint64_t hash = koma_world_hash(world);
    close_game(game);
    ck_assert_uint_eq(verified(only_save()).hash, hash);
}

TEST(with_nothing_to_continue_a_new_game_starts_and_says_so)
{
    play_to_vault();
    mkdir(scratch_path("other"), 0700);
    struct game *game = resume(scratch_write("other/yard.map", YARD_MAP));
    assert_notice(game, "no saved game");
    ck_assert_uint_eq(koma_world_tick(game_world(game)), 0);
    close_game(game);
}

TEST(a_game_started_by_accident_does_not_hide_the_last_one)
{
    play_to_vault();
    close_game(open_game((struct game_def){.map = yard()}));
    struct game *game = resume(yard());
    ck_assert_uint_eq(koma_world_tick(game_world(game)), 120);
    close_game(game);
}

TEST(two_games_that_continue_one_save_have_a_file_each)
{
    play_to_vault();
    struct game *first = resume(yard());
    struct game *second = resume(yard());
    hold(first, KOMA_UP, 10);
    hold(second, KOMA_LEFT, 20);
    close_game(first);
    close_game(second);
    const struct outcome outcome = shell("koma replay state/koma/*");
    ck_assert_int_eq(outcome.status, 0);
    ASSERT_HAS(outcome.out, "ok, 130 ticks");
    ASSERT_HAS(outcome.out, "ok, 140 ticks");
}

static void assert_at_checkpoint(struct game *game)
{
    koma_world *world = game_world(game);
    ck_assert_str_eq(koma_world_scene(world), "vault");
    ck_assert_int_eq(player_of(world).at.x, UNITS(48));
    ck_assert_int_eq(var_named(world, "coins"), 1);

    hold(game, KOMA_DOWN, 20);
    ck_assert_str_eq(koma_world_scene(world), "yard");
    ck_assert_int_eq(koma_world_tile(world, 5, 3), '#');
    ck_assert(actor_named(world, "sage").hidden);
    const koma_vec coin = {UNITS(80), UNITS(48)};
    const koma_vec chest = {UNITS(112), UNITS(112)};
    koma_handle found;
    ck_assert_uint_eq(koma_world_query(world, coin, (koma_vec){coin.x + 1, coin.y + 1}, NULL, 0),
                      0);
    ck_assert_uint_eq(
        koma_world_query(world, chest, (koma_vec){chest.x + 1, chest.y + 1}, &found, 1), 1);
    ck_assert_int_eq(sim_own_vars(&world->sim, found.id)[0], 9);
    close_game(game);

    const char *newest = NULL;
    ck_assert_uint_eq(find_saves("*", &newest), 2);
    ck_assert_uint_eq(verified(newest).ticks, 20);
}

TEST(after_an_edit_that_renumbers_everything_progress_is_kept_from_the_last_checkpoint)
{
    play_to_vault();
    const char *edited = text_replace(YARD_MAP, "var keys", "var first 7\nvar keys");
    edited = text_replace(edited, "scene yard", "scene porch\n|.oo\nscene yard");
    struct game *game = resume(scratch_write("yard.map", edited));
    assert_notice(game, "The map has changed");
    ck_assert_int_eq(var_named(game_world(game), "first"), 7);
    assert_at_checkpoint(game);
}

TEST(under_other_rules_progress_is_kept_from_the_last_checkpoint)
{
    play_to_vault();
    rewrite_save("rules 2", "rules 3");
    struct game *game = resume(yard());
    assert_notice(game, "The rules have changed");
    assert_at_checkpoint(game);
}

TEST(a_save_that_diverges_goes_on_from_its_last_checkpoint)
{
    play_to_vault();
    rewrite_save("seed 0", "seed 1");
    struct game *game = resume(yard());
    assert_notice(game, "does not replay");
    assert_at_checkpoint(game);
}

static const char ONE_SCENE[] = "koma-map 1\ntile .\nvar coins\nvar met\n"
                                "kind coin symbol=o\non touch\nremove self\nset coins += 1\nend\n"
                                "scene field\n|.o.o.....\nactor sage at=8,0\n"
                                "on touch\nset met = 1\nsay \"Take this.\"\nset coins += 5\nend\n";

static struct game *resume_edited(int edit)
{
    return resume(scratch_write("a.map", text_format("%s// %d\n", ONE_SCENE, edit)));
}

TEST(a_game_of_one_scene_keeps_its_progress_through_edits)
{
    play((struct game_def){.map = scratch_write("a.map", ONE_SCENE)}, KOMA_RIGHT, 20);
    for (int edit = 1; edit <= 2; edit++) {
        struct game *game = resume_edited(edit);
        assert_notice(game, "The map has changed");
        ck_assert_int_eq(player_of(game_world(game)).at.x, UNITS(16 + 40 * edit));
        ck_assert_int_eq(var_named(game_world(game), "coins"), edit);
        hold(game, KOMA_RIGHT, 20);
        close_game(game);
    }
}

TEST(a_game_of_one_scene_goes_on_from_before_a_conversation_that_was_left_open)
{
    play((struct game_def){.map = scratch_write("a.map", ONE_SCENE)}, KOMA_RIGHT, 200);
    struct game *game = resume_edited(1);
    ck_assert_int_eq(var_named(game_world(game), "coins"), 2);
    ck_assert_int_eq(var_named(game_world(game), "met"), 0);
    hold(game, KOMA_RIGHT, 2);
    ck_assert_int_eq(var_named(game_world(game), "met"), 1);
    close_game(game);
}

TEST(a_game_of_one_scene_that_an_assertion_stopped_goes_on_once_the_map_is_mended)
{
    const char *broken = text_replace(ONE_SCENE, "set met = 1", "assert met");
    play((struct game_def){.map = scratch_write("a.map", broken)}, KOMA_RIGHT, 200);
    struct game *game = resume_edited(1);
    ck_assert_int_eq(var_named(game_world(game), "coins"), 2);
    close_game(game);
}

TEST(a_checkpoint_is_kept_through_a_second_edit_before_any_scene_is_entered)
{
    play_to_vault();
    for (int edit = 0; edit < 2; edit++) {
        struct game *game =
            resume(scratch_write("yard.map", text_format("%s// %d\n", YARD_MAP, edit)));
        ck_assert_str_eq(koma_world_scene(game_world(game)), "vault");
        hold(game, KOMA_UP, 1);
        close_game(game);
    }
}

TEST(what_no_longer_fits_the_map_is_dropped_and_the_rest_is_kept)
{
    play_to_vault();
    const char *map = "koma-map 1\ntile .\nvar coins\nscene field\n|...\n";
    struct game *game = resume(scratch_write("yard.map", map));
    assert_notice(game, "no longer fits");
    ck_assert_int_eq(var_named(game_world(game), "coins"), 1);
    close_game(game);
}

TEST(a_place_that_has_become_a_wall_does_not_trap_the_player)
{
    play_to_vault();
    const char *edited = text_replace(YARD_MAP, "|#......#\n", "|##.....#\n");
    edited = text_replace(edited, "player at=1,1\n", "player at=5,1\n");
    struct game *game = resume(scratch_write("yard.map", edited));
    hold(game, KOMA_RIGHT, 30);
    ck_assert_int_gt(player_of(game_world(game)).at.x, UNITS(100));
    close_game(game);
}

TEST(a_damaged_save_gives_what_came_before_the_damage_and_is_kept)
{
    play((struct game_def){.map = yard()}, KOMA_DOWN, 200);
    rewrite_save("180 check", "\x01\x01");
    struct game *game = resume(yard());
    assert_notice(game, "damaged");
    ck_assert_uint_eq(koma_world_tick(game_world(game)), 120);
    close_game(game);
    ck_assert_uint_eq(find_saves("*", NULL), 2);
}

TEST(the_title_screen_lists_played_games_newest_first_and_loads_one)
{
    const char *map =
        scratch_write("yard.map", text_replace(YARD_MAP, "tile .", "title \"Yard\"\ntile ."));
    for (int ticks = 120; ticks >= 20; ticks -= 100) {
        struct game *game = open_game((struct game_def){.map = map});
        hold(game, KOMA_ACTION, 1);
        hold(game, KOMA_RIGHT, ticks - 1);
        close_game(game);
    }
    const char *record = scratch_path("a.replay");
    struct game *game = open_game((struct game_def){.map = map, .record = record});
    struct saved_game saves[SAVES_LISTED_MAX];
    ck_assert_uint_eq(game_list_saves(game, saves), 2);
    ck_assert_uint_eq(saves[0].ticks, 20);
    ck_assert_str_eq(saves[0].scene, "yard");
    ck_assert_uint_eq(saves[1].ticks, 120);
    ck_assert_str_eq(saves[1].scene, "vault");

    ck_assert(game_load(game, &saves[1]));
    hold(game, KOMA_UP, 5);
    close_game(game);
    ck_assert_uint_eq(verified(record).ticks, 125);
    ck_assert_uint_eq(find_saves("*", NULL), 2);
}

TEST(a_game_takes_over_a_replay_at_any_tick_without_its_future)
{
    yard();
    const char *text = "koma-replay 1\nmap yard.map\n0 +right\n10 +down\n50 end\n";
    const char *from = scratch_write("a.replay", text);
    struct game *game =
        open_game((struct game_def){.from = from, .has_until = true, .until_tick = 10});
    hold(game, KOMA_ACTION, 5);
    ck_assert_int_eq(player_of(game_world(game)).at.x, UNITS(68));
    ck_assert_int_eq(player_of(game_world(game)).at.y, UNITS(48));
    close_game(game);
    ck_assert_str_eq(text_of_file(from), text);

    game = resume(yard());
    ck_assert_uint_eq(koma_world_tick(game_world(game)), 15);
    close_game(game);
}
