/* Recording a game, and going on with it. */
#include <sys/stat.h>
#include <unistd.h>

#include "core/koma_draw.h"
#include "tests/support/worlds.h"
#include "tests/unit/games.h"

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
    ck_assert_uint_eq(mode_of(only_state()), 0600);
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

TEST(a_game_that_is_never_closed_has_every_input_and_all_but_a_tenth_of_a_second_of_a_hold)
{
    struct game *game = open_game((struct game_def){.map = yard()});
    hold(game, KOMA_RIGHT, 70);
    hold(game, KOMA_DOWN, 109);
    ASSERT_HAS(text_of_file(only_save()), "\n70 +down\n");
    ck_assert_uint_ge(verified(only_save()).ticks, 174);
    game_input(game, (koma_input){.kind = KOMA_INPUT_PRESS, .button = KOMA_UP});
    game_flush(game);
    ck_assert_uint_eq(verified(only_save()).ticks, 179);
    close_game(game);
}

TEST(a_game_that_is_never_closed_has_each_coin_and_door_at_once)
{
    struct game *game = open_game((struct game_def){.map = yard()});
    hold(game, KOMA_RIGHT, 1);
    const koma_world *world = game_world(game);
    for (int32_t coins = 0; coins == 0; koma_world_get_var(world, "coins", &coins))
        game_step(game);
    ck_assert_uint_eq(verified(only_save()).ticks, koma_world_tick(world));
    while (strcmp(koma_world_scene(world), "vault") != 0)
        game_step(game);
    ck_assert_uint_eq(verified(only_save()).ticks, koma_world_tick(world));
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
    const struct outcome outcome = shell("koma replay state/koma/*.replay");
    ck_assert_int_eq(outcome.status, 0);
    ASSERT_HAS(outcome.out, "ok, 130 ticks");
    ASSERT_HAS(outcome.out, "ok, 140 ticks");
}

TEST(the_game_that_was_last_played_wins_over_one_that_lingers)
{
    const struct game_def def = {.map = yard()};
    struct game *lingering = open_game(def);
    hold(lingering, KOMA_UP, 60);
    play((struct game_def){.map = def.map, .resume = true}, KOMA_LEFT, 200);

    game_input(lingering, (koma_input){.kind = KOMA_INPUT_RELEASE, .button = KOMA_UP});
    for (int tick = 0; tick < 990; tick++)
        game_step(lingering);
    ck_assert_uint_eq(last_tick(def), 260);
    close_game(lingering);
    ck_assert_uint_eq(last_tick(def), 260);
}

TEST(an_older_game_wins_again_once_it_is_played_and_not_when_it_is_only_opened)
{
    const struct game_def def = {.map = yard()};
    play(def, KOMA_UP, 10);
    play(def, KOMA_UP, 20);
    for (int presses = 0; presses < 2; presses++) {
        struct game *game = open_game(def);
        struct saved_game saves[SAVES_LISTED_MAX];
        ck_assert(game_list_saves(game, saves) == 2 && game_load(game, &saves[1]));
        if (presses)
            hold(game, KOMA_UP, 1);
        close_game(game);
        ck_assert_uint_eq(last_tick(def), presses ? 11 : 20);
    }
}

TEST(repointing_a_link_keeps_the_saves_and_so_does_going_round_it)
{
    yard();
    shell("mkdir v1 v2 && cp yard.map v1 && cp yard.map v2 && ln -s v1 current");
    const struct game_def linked = {.map = scratch_path("current/./yard.map")};
    play((struct game_def){.map = scratch_path("v1/yard.map")}, KOMA_UP, 10);
    ck_assert_uint_eq(last_tick(linked), 10);
    ck_assert_uint_eq(last_tick((struct game_def){.map = scratch_path("v1/yard.map")}), 10);

    shell("ln -sfn v2 current && rm -r v1");
    ck_assert_uint_eq(last_tick(linked), 10);
    ck_assert_uint_eq(find_saves("*", NULL), 2);
    ck_assert_int_eq(chdir(scratch_path("current")), 0);
    setenv("PWD", scratch_path("current"), true);
    ck_assert_uint_eq(last_tick((struct game_def){.map = "yard.map"}), 10);
}

TEST(a_save_that_is_deleted_during_the_game_is_made_again)
{
    struct game *game = open_game((struct game_def){.map = yard()});
    hold(game, KOMA_RIGHT, 30);
    shell("rm -r state");
    hold(game, KOMA_UP, 30);
    const uint64_t hash = koma_world_hash(game_world(game));
    close_game(game);
    ck_assert_uint_eq(verified(only_save()).hash, hash);
}

TEST(the_state_of_a_deleted_save_is_cleared_away)
{
    play_to_vault();
    unlink(only_save());
    ck_assert_uint_eq(last_tick((struct game_def){.map = yard()}), 0);
    ck_assert_uint_eq(find_saves("*.state", NULL), 0);
}

TEST_EACH(a_damaged_save_gives_its_state_or_else_what_came_before_the_damage_and_is_kept, 2)
{
    play((struct game_def){.map = yard()}, KOMA_DOWN, 200);
    rewrite(only_save(), "180 check", "\x01\x01");
    if (_i)
        unlink(only_state());
    struct game *game = resume(yard());
    assert_notice(game, "damaged");
    ck_assert_uint_eq(koma_world_tick(game_world(game)), _i ? 120 : 200);
    close_game(game);
    ck_assert_uint_eq(find_saves("*.replay", NULL), 2);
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
    ck_assert_uint_eq(find_saves("*.replay", NULL), 2);
}

TEST_EACH(a_game_takes_over_a_replay_at_any_tick_without_its_future, 2)
{
    yard();
    const char *text = text_format("koma-replay 1\nmap yard.map\n0 +right\n%s +down\n50 end\n",
                                   _i ? "until player.x == 68\n" : "10");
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

/* Records a game of that map, edits the map, and opens the recording as far as `until_tick`. */
static struct game *cut_after_edit(const char *text, int32_t ticks, const char *old,
                                   const char *replacement, uint32_t until_tick)
{
    const char *map = scratch_write("n.map", text);
    const char *from = scratch_path("a.replay");
    play((struct game_def){.map = map, .record = from}, KOMA_ACTION, ticks);
    scratch_write("n.map", text_replace(text, old, replacement));
    return open_game(
        (struct game_def){.map = map, .from = from, .has_until = true, .until_tick = until_tick});
}

TEST(an_edit_does_not_change_what_a_recording_did_before_its_cut)
{
    const char *text = "koma-map 1\ntile .\nvar n\nscene a\n|.\non press action\nset n += 1\nend\n";
    struct game *game = cut_after_edit(text, 20, "+= 1", "+= 100", 10);
    ck_assert_int_eq(var_named(game_world(game), "n"), 1);
    assert_notice(game, "The map has changed");
    close_game(game);
}

TEST(an_edit_may_have_mended_the_error_at_which_a_recording_is_cut)
{
    const char *text = "koma-map 1\ntile .\nscene a\n|.\non every 5\nassert 0\nend\n";
    struct game *game = cut_after_edit(text, 5, "assert 0", "assert 1", 99);
    ck_assert(!game_is_on_the_brink(game));
    assert_notice(game, "The map has changed");
    close_game(game);
}

TEST(a_game_goes_on_from_the_steps_of_a_file_that_embeds_its_map)
{
    yard();
    shell("{ echo koma-replay 1; echo embed yard.map; sed 's/^/|/' yard.map; "
          "echo 'hold right until player.x == 68'; } >a.replay");
    const uint64_t hash = play((struct game_def){.from = scratch_path("a.replay")}, KOMA_DOWN, 5);
    ck_assert(verified(only_save()).hash == hash && verified(only_save()).ticks == 15);
}

TEST(a_game_can_be_taken_over_where_a_step_failed)
{
    yard();
    const char *from =
        scratch_write("a.replay", "koma-replay 1\nmap yard.map\nuntil keys within 9\n");
    play((struct game_def){.from = from, .has_until = true, .until_tick = 9}, KOMA_DOWN, 5);
    ck_assert_uint_eq(verified(only_save()).ticks, 14);
}
