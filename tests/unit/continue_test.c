/* Continuing loses nothing, whatever has happened to the map, the rules or the state file. */
#include <stdio.h>
#include <unistd.h>

#include "core/base/array.h"
#include "tests/support/worlds.h"
#include "tests/unit/games.h"
#include "tui/save/state_pace.h"

static uint32_t ticks_run;

static bool count_ticks(void *context, uint32_t tick, uint32_t last_tick)
{
    (void)tick, (void)last_tick;
    ticks_run += 32;
    return context == NULL;
}

static struct game *resume_counting(const char *map)
{
    ticks_run = 0;
    return open_game((struct game_def){.map = map, .resume = true, .watcher.tell = count_ticks});
}

/* Closes it, and checks that its newest file replays to the same world. */
static void close_and_verify(struct game *game)
{
    hold(game, KOMA_UP, 61);
    const uint64_t hash = koma_world_hash(game_world(game));
    close_game(game);
    const char *newest = NULL;
    find_saves("*.replay", &newest);
    ck_assert_uint_eq(verified(newest).hash, hash);
}

/* ---- The state file ---- */

TEST(a_long_game_is_continued_in_its_own_file_without_being_run)
{
    const uint64_t hash = play((struct game_def){.map = yard()}, KOMA_RIGHT, 20000);
    const char *path = only_save();
    struct game *game = resume_counting(yard());
    ck_assert(ticks_run == 0 && koma_world_hash(game_world(game)) == hash);
    close_and_verify(game);
    ck_assert_str_eq(only_save(), path);
}

static const char *const MISHAPS[] = {
    "rm *.state",
    "truncate -s 0 *.state",
    "truncate -s 700 *.state",
    "sed -i 's/coins 0/coins 7/' *.state",
    "sed -i '1s/ [0-9]* played/ 99999999 played/' *.state",
    "cp ../../other *.state",
    "f=$(ls *.state); rm $f; mkfifo $f",
};

TEST_EACH(a_state_that_is_torn_or_not_the_games_falls_back_on_the_recording, LENGTH(MISHAPS))
{
    play((struct game_def){.map = yard(), .seed = 3}, KOMA_DOWN, 100);
    shell("mv state/koma/*.state other && rm state/koma/*");
    const uint64_t hash = play((struct game_def){.map = yard()}, KOMA_RIGHT, 2000);
    ck_assert_int_eq(shell("cd state/koma && %s", MISHAPS[_i]).status, 0);
    for (int round = 0; round < 2; round++) {
        struct game *game = resume_counting(yard());
        ck_assert_uint_eq(koma_world_tick(game_world(game)), 2000);
        ck_assert(round > 0 || koma_world_hash(game_world(game)) == hash);
        ck_assert_int_eq(ticks_run > 0, round == 0);
        ck_assert_ptr_null(game_next_notice(game));
        close_game(game);
    }
}

TEST(an_old_state_is_followed_by_the_rest_of_the_recording_up_to_a_torn_line)
{
    struct game *game = open_game((struct game_def){.map = yard()});
    hold(game, KOMA_RIGHT, 10);
    shell("cp -p state/koma/*.state early");
    hold(game, KOMA_DOWN, 170);
    const uint64_t hash = koma_world_hash(game_world(game));
    close_game(game);
    shell("cp -p early state/koma/*.state && truncate -s -3 state/koma/*.replay");
    game = resume(yard());
    ck_assert_uint_eq(koma_world_hash(game_world(game)), hash);
    close_and_verify(game);
}

/* The kept variable has its tick marked, and the new scene has a state written a little later. */
TEST(a_game_that_stops_dead_just_after_writing_a_state_goes_on_from_that)
{
    const char *map = scratch_write("a.map", "koma-map 1\ntile .\nvar wins 0 keep\nscene a\n|...\n"
                                             "on start\nwait 65\nset wins = 1\nwait 5\ngo b\nend\n"
                                             "scene b\n|...\n");
    struct game *stopped = open_game((struct game_def){.map = map});
    hold(stopped, KOMA_UP, 1);
    hold(stopped, KOMA_DOWN, 1);
    game_input(stopped, (koma_input){.kind = KOMA_INPUT_RELEASE, .button = KOMA_UP});
    game_input(stopped, (koma_input){.kind = KOMA_INPUT_RELEASE, .button = KOMA_DOWN});
    while (strcmp(koma_world_scene(game_world(stopped)), "b") != 0)
        game_step(stopped);

    struct game *game = resume_counting(map);
    ck_assert_pstr_eq(game_next_notice(game), NULL);
    ck_assert_uint_eq(ticks_run, 0);
    ck_assert_uint_eq(koma_world_tick(game_world(game)), koma_world_tick(game_world(stopped)));
    close_game(stopped);
    close_and_verify(game);
}

TEST(a_recording_that_a_power_cut_has_emptied_falls_back_on_the_state)
{
    play((struct game_def){.map = yard()}, KOMA_RIGHT, 2000);
    shell("truncate -s 0 state/koma/*.replay");
    struct game *game = resume(yard());
    assert_notice(game, "its last state is used");
    ck_assert_uint_eq(koma_world_tick(game_world(game)), 2000);
    close_and_verify(game);
}

static const char *const LOST_ENDS[] = {
    "sed -i '/^600 check/,$d' *.replay",
    "truncate -s -500 *.replay",
    "truncate -s -500 *.replay && truncate -s +500 *.replay",
};

TEST_EACH(a_state_that_is_later_than_what_is_left_of_the_recording_wins, LENGTH(LOST_ENDS))
{
    play((struct game_def){.map = yard()}, KOMA_RIGHT, 2000);
    ck_assert_int_eq(shell("cd state/koma && %s", LOST_ENDS[_i]).status, 0);
    struct game *game = resume(yard());
    ck_assert_uint_eq(koma_world_tick(game_world(game)), 2000);
    assert_notice(game, "its last state is used");
    close_game(game);
    ck_assert_uint_eq(last_tick((struct game_def){.map = yard()}), 2000);
    ck_assert_uint_eq(find_saves("*.replay", NULL), 2);
}

TEST(the_state_of_a_longer_game_does_not_displace_a_whole_recording)
{
    play((struct game_def){.map = yard()}, KOMA_DOWN, 2000);
    shell("mv state/koma/*.state other && rm state/koma/*");
    play_to_vault();
    shell("cp other state/koma/*.state");
    ck_assert_uint_eq(last_tick((struct game_def){.map = yard()}), 120);
}

TEST(a_run_that_is_given_up_touches_no_file)
{
    play((struct game_def){.map = yard()}, KOMA_RIGHT, 2000);
    unlink(only_state());
    const char *before = text_of_file(only_save());
    const struct game_def def = {
        .map = yard(), .resume = true, .watcher = {count_ticks, &ticks_run}};
    ck_assert_ptr_null(game_open(&def, NULL));
    ck_assert_uint_eq(ticks_run, 32);
    ck_assert_str_eq(text_of_file(only_save()), before);
}

static const struct {
    struct state_pace pace;
    bool due;
} PACES[] = {
    {{.work_ns = 20000000, .ticks = 3600, .had_press = true}, true},
    {{.work_ns = 2000000, .ticks = 3600, .had_press = true}, false},
    {{.work_ns = 20000000, .ticks = 3600}, false},
    {{.work_ns = 20000000, .ticks = 36000}, true},
    {{.work_ns = 70000000, .ticks = 40, .cost_ns = 20000000}, true},
    {{.work_ns = 70000000, .ticks = 40, .cost_ns = 900000000}, false},
    {{.ticks = 60, .had_press = true, .changed_scene = true}, true},
    {{.ticks = 5, .had_press = true, .changed_scene = true}, false},
    {{.work_ns = 20000000}, false},
};

TEST_EACH(the_state_is_written_by_the_work_that_it_spares_and_not_when_idle, LENGTH(PACES))
{
    ck_assert_int_eq(state_pace_is_due(&PACES[_i].pace), PACES[_i].due);
}

TEST(doors_add_nothing_to_a_save_but_the_time_that_they_take)
{
    const char *map = scratch_write(
        "a.map", "koma-map 1\ntile .\nvar n\nkind coin\nscene a\n|...\non start\n"
                 "while n < 2000\nspawn coin at=2,0\nset n += 1\nend\nwait 2\ngo b\nend\n"
                 "scene b\n|...\non start\nwait 2\ngo a\nend\n");
    struct game *game = open_game((struct game_def){.map = map});
    hold(game, KOMA_UP, 400);
    ck_assert_uint_ge(koma_world_describe(game_world(game)).scene_entries, 100);
    close_game(game);
    ck_assert_uint_lt(strlen(text_of_file(only_save())), 1000);
}

/* ---- Edits, and other rules ---- */

static void assert_in_vault(struct game *game)
{
    const koma_world *world = game_world(game);
    ck_assert_uint_eq(koma_world_tick(world), 120);
    ck_assert_str_eq(koma_world_scene(world), "vault");
    ck_assert_int_gt(player_of(world).at.x, UNITS(80));
    ck_assert_int_eq(var_named(world, "coins"), 1);
}

TEST(an_edit_that_renumbers_everything_loses_nothing_and_makes_no_new_file)
{
    play_to_vault();
    const char *edited = text_replace(YARD_MAP, "var keys", "var first 7\nvar keys");
    edited = text_replace(edited, "scene yard", "scene porch\n|.oo\nscene yard");
    const char *record = scratch_path("a.replay");
    struct game *game = open_game((struct game_def){
        .map = scratch_write("yard.map", edited), .resume = true, .record = record});
    assert_notice(game, "The map has changed, and the game goes on where it was.");
    ck_assert_int_eq(var_named(game_world(game), "first"), 7);
    assert_in_vault(game);
    close_and_verify(game);
    ck_assert_str_eq(text_of_file(record), text_of_file(only_save()));
}

TEST(undoing_a_rename_brings_back_what_was_carried_along)
{
    play_to_vault();
    const char *renamed =
        text_replace(text_replace(YARD_MAP, "var coins", "var gems"), "set coins", "set gems");
    struct game *game = resume(scratch_write("yard.map", renamed));
    assert_notice(game, "no place in this map");
    close_game(game);
    game = resume(yard());
    assert_in_vault(game);
    close_and_verify(game);
}

/* As a koma with other rules would have left it: its input leads elsewhere under today's. */
TEST(a_save_is_continued_from_its_state_without_the_rules_that_made_it)
{
    play_to_vault();
    struct state_summary summary;
    const char *path = only_save();
    const char *state =
        text_replace(strchr(text_of_file(only_state()), '\n') + 1, "rules 2", "rules 9");
    ck_assert(state_file_peek(path, &summary));
    rewrite(path, "rules 2", "rules 9");
    rewrite(path, "0 +right", "0 -right");
    FILE *file = fopen(path, "r");
    ck_assert(state_file_write(path, fileno(file), &summary, state, strlen(state)));
    fclose(file);

    struct game *game = resume(yard());
    assert_notice(game, "The rules have changed");
    assert_in_vault(game);
    close_game(game);
}

TEST(a_save_that_diverges_goes_on_from_where_its_input_leads_and_is_kept)
{
    play_to_vault();
    rewrite(only_save(), "seed 0", "seed 1");
    struct game *game = resume(yard());
    assert_notice(game, "does not replay");
    assert_in_vault(game);
    close_and_verify(game);
    ck_assert_uint_eq(find_saves("*.replay", NULL), 2);
}

TEST(a_file_that_is_named_and_diverges_is_refused_unless_the_map_has_changed)
{
    const char *record = scratch_path("a.replay");
    play((struct game_def){.map = yard(), .record = record, .no_save = true}, KOMA_RIGHT, 120);
    scratch_write("a.replay", text_replace(text_of_file(record), "seed 0", "seed 1"));
    koma_error error;
    ck_assert_ptr_null(game_open(&(struct game_def){.from = record}, &error));
    ck_assert_int_eq(error.status, KOMA_DIVERGED);
    ck_assert_uint_eq(find_saves("*", NULL), 0);

    const char *map = scratch_write("yard.map", text_format("%s// A comment.\n", YARD_MAP));
    struct game *game = open_game((struct game_def){.map = map, .from = record});
    assert_notice(game, "does not replay");
    close_game(game);
}

TEST(a_place_that_has_become_a_wall_does_not_trap_the_player)
{
    play((struct game_def){.map = yard()}, KOMA_UP, 1);
    const char *edited = text_replace(YARD_MAP, "|#.o......o.#\n", "|##o......o.#\n");
    edited = text_replace(edited, "player at=1,1 dir", "player at=5,1 dir");
    struct game *game = resume(scratch_write("yard.map", edited));
    hold(game, KOMA_RIGHT, 30);
    ck_assert_int_gt(player_of(game_world(game)).at.x, UNITS(100));
    close_game(game);
}

TEST(a_game_goes_on_from_a_recording_into_that_same_file)
{
    const char *record = scratch_path("a.replay");
    play((struct game_def){.map = yard(), .record = record}, KOMA_RIGHT, 120);
    const char *map = scratch_write("yard.map", text_format("%s// A comment.\n", YARD_MAP));
    struct game *game =
        open_game((struct game_def){.map = map, .from = record, .record = record, .force = true});
    assert_in_vault(game);
    close_and_verify(game);
    ck_assert_uint_eq(verified(record).ticks, 181);
}

/* ---- Going back ---- */

/* Two slow trades: the first starts at about tick 20, and the second at about tick 50. */
static const char MARKET[] = "koma-map 1\ntile .\nvar gold 100\nvar hats\nvar boots\n"
                             "scene a\n|..........\nplayer at=0,0\n"
                             "actor hatter at=2,0\non touch\nset gold -= 10\nwait 600\n"
                             "set hats += 1\nend\n"
                             "actor cobbler at=4,0\non touch\nset gold -= 30\nwait 700\n"
                             "set boots += 1\nend\n";

/* Changes both what a trade has taken and what it has yet to give. */
static const char *dearer(const char *map, const char *price, const char *goods)
{
    return text_replace(text_replace(map, price, text_format("%s + 1", price)),
                        text_format("%s += 1", goods), text_format("%s += 2", goods));
}

TEST_EACH(a_handler_that_cannot_carry_on_is_undone_even_from_before_an_earlier_edit, 2)
{
    play((struct game_def){.map = scratch_write("a.map", MARKET)}, KOMA_RIGHT, 100);
    const char *map = scratch_write("a.map", text_format("// A comment.\n%s", MARKET));
    play((struct game_def){.map = map, .resume = true}, KOMA_RIGHT, 100);

    const char *edited = dearer(MARKET, "set gold -= 30", "boots");
    struct game *game =
        resume(scratch_write("a.map", _i ? dearer(edited, "set gold -= 10", "hats") : edited));
    assert_notice(game, "goes back");
    ck_assert_int_eq(var_named(game_world(game), "gold"), _i ? 100 : 90);
    hold(game, KOMA_RIGHT, 900);
    ck_assert_int_eq(var_named(game_world(game), "gold"), _i ? 58 : 59);
    ck_assert(var_named(game_world(game), "hats") == 1 + _i &&
              var_named(game_world(game), "boots") == 2);
    close_and_verify(game);
    ck_assert_uint_eq(find_saves("*.replay", NULL), 2);
}

TEST(a_handler_that_began_before_the_recording_is_ended_and_the_player_is_told)
{
    play((struct game_def){.map = scratch_write("a.map", MARKET)}, KOMA_RIGHT, 100);
    shell("cd state/koma && cp *.state *.replay && rm *.state");
    struct game *game = resume(scratch_write("a.map", dearer(MARKET, "set gold -= 30", "boots")));
    assert_notice(game, "cannot go back");
    ck_assert_uint_eq(koma_world_tick(game_world(game)), 100);
    close_and_verify(game);
}

TEST_EACH(a_game_that_an_assertion_stopped_goes_on_from_the_tick_before, 2)
{
    const char *broken = text_replace(MARKET, "set gold -= 30", "assert hats");
    struct game *game = open_game((struct game_def){.map = scratch_write("a.map", broken)});
    hold(game, KOMA_RIGHT, 100);
    const uint32_t stop = koma_world_tick(game_world(game));
    close_game(game);

    game = resume(scratch_write("a.map", _i ? MARKET : broken));
    assert_notice(game, "just before it stopped");
    ck_assert_uint_eq(koma_world_tick(game_world(game)), stop - 1);
    ck_assert_int_eq(var_named(game_world(game), "gold"), 90);
    ck_assert_int_eq(game_is_on_the_brink(game), !_i);
    close_and_verify(game);
}
