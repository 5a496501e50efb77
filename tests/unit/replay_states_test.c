/* Saved states within a recording, which make a far seek quick. */
#include <inttypes.h>
#include <stdio.h>

#include "core/koma_save.h"
#include "core/replay/replay_api.h"
#include "core/replay/seal.h"
#include "tests/unit/games.h"
#include "tui/watch/timeline.h"

enum {
    TICKS = 1500,
    HEAVY = 6000, /* rounds of a loop in each tick, for a state every few seconds */
    LIGHT = 300,
};

static const char *write_map(int rounds, const char *more)
{
    return scratch_write(
        "a.map",
        text_format(
            "koma-map 1\ntile .\nvar n\nvar spin\nbutton wave key=i\nscene s\n|......\n|......\n"
            "actor cat at=4,1 solid move=wander\n"
            "on every 1\nfor i in 1..%d\nset spin = i\nset spin = 1\nset spin = i\nend\nset n += "
            "1\nend\n%s",
            rounds, more));
}

static void wander(struct game *game, uint32_t ticks)
{
    static const koma_button BUTTONS[] = {KOMA_RIGHT, KOMA_DOWN, KOMA_OWN_BUTTON, KOMA_LEFT};
    for (uint32_t turn = 0; turn < ticks / 25; turn++) {
        const koma_button button = BUTTONS[turn % LENGTH(BUTTONS)];
        hold(game, button, 25);
        game_input(game, (koma_input){.kind = KOMA_INPUT_RELEASE, .button = button});
    }
}

static const char *record(void)
{
    const char *path = scratch_path("a.replay");
    struct game *game = open_game((struct game_def){.map = write_map(HEAVY, ""), .record = path});
    wander(game, TICKS);
    close_game(game);
    return text_of_file(path);
}

static uint32_t count_states(const char *text)
{
    return text_count(text, "\n|state 1\n") - text_count(text, "\nresume ");
}

static uint32_t stale_line(const char *path)
{
    koma_replay *replay = koma_replay_load(path, NULL);
    const uint32_t line = koma_replay_describe(replay).stale_state_line;
    koma_replay_destroy(replay);
    return line;
}

static void assert_sound(const char *path, uint32_t least_states)
{
    verified(path);
    ck_assert_uint_eq(stale_line(path), 0);
    ck_assert_uint_ge(count_states(text_of_file(path)), least_states);
}

static struct timeline timeline;

static void open_timeline(const char *text)
{
    ck_assert_msg(timeline_open(&timeline, scratch_write("b.replay", text), true), "%s",
                  timeline.trouble.message);
}

static uint32_t steps_to(uint32_t tick)
{
    uint32_t steps = 0;
    while (timeline_approach(&timeline, tick))
        steps++;
    ck_assert_uint_eq(koma_world_tick(timeline_world(&timeline)), tick);
    return steps;
}

static const char *state_of(const koma_world *world)
{
    char *text = NULL;
    ck_assert_uint_gt(koma_world_save(world, &text, &(size_t){0}), 0);
    const char *state = text_format("%s", text);
    free(text);
    return strstr(state, "restart\n");
}

/* The world on show must be the one that running from the start gives. */
static void assert_true_picture(void)
{
    const koma_world *shown = timeline_world(&timeline);
    koma_runner *runner = koma_runner_create(timeline.replay, timeline.map,
                                             &(koma_runner_def){.skips_hashes = true}, NULL);
    ck_assert_int_eq(koma_runner_seek(runner, koma_world_tick(shown), NULL), KOMA_OK);
    ck_assert_str_eq(state_of(shown), state_of(koma_runner_world(runner)));
    koma_runner_destroy(runner);
}

static const char *last_row(const char *text, const char *start)
{
    const char *last = NULL;
    for (const char *at = text; (at = strstr(at + 1, start)) != NULL;)
        last = at;
    ck_assert_ptr_nonnull(last);
    return last;
}

static const char *edit_last_state(const char *text, const char *old, const char *replacement)
{
    const char *row = last_row(text, old);
    return text_format("%.*s%s", (int)(row - text), text, text_replace(row, old, replacement));
}

TEST(any_tick_is_near_a_state_as_soon_as_the_file_is_open)
{
    open_timeline(record());
    static const uint32_t TARGETS[] = {TICKS, TICKS - 1, 777, 1200, 1199, 3};
    for (size_t i = 0; i < LENGTH(TARGETS); i++) {
        ck_assert_uint_lt(steps_to(TARGETS[i]), TICKS / 3);
        assert_true_picture();
    }
    while (timeline_scout(&timeline))
        continue;
    ck_assert_int_eq(timeline.trouble.status, KOMA_OK);
    timeline_free(&timeline);
}

TEST(layout_comments_and_expectations_leave_them_sound)
{
    scratch_write("b.replay",
                  text_replace(record(), "\n25 +down", "\n// Hm\n25 expect n == 25\n +0  +DOWN"));
    ck_assert_int_eq(shell("sed -i 's/$/\\r/' b.replay").status, 0);
    ck_assert_uint_eq(stale_line(scratch_path("b.replay")), 0);
    verified(scratch_path("b.replay"));
}

static const char *const EDITS[][2] = {
    {"\n25 +down", "\n25 +up"},
    {"\n25 +down", "\n25 +down\n25 view 100 100"},
    {"\nseed 0", "\nseed 1"},
    {"|set n += 1", "|set n += 2"},
};

TEST_EACH(none_is_used_after_an_edit_of_the_map_or_the_input, LENGTH(EDITS))
{
    open_timeline(text_replace(record(), EDITS[_i][0], EDITS[_i][1]));
    ck_assert_uint_eq(steps_to(TICKS), TICKS);
    ck_assert_int_eq(timeline.trouble.status, KOMA_DIVERGED);
    timeline_free(&timeline);
    ck_assert_uint_ne(stale_line(scratch_path("b.replay")), 0);
}

TEST(an_update_renews_them)
{
    scratch_write("b.replay", text_replace(record(), EDITS[0][0], EDITS[0][1]));
    ASSERT_HAS(shell("koma replay b.replay").err, "'koma replay --update' renews it");
    ck_assert_str_eq(shell("koma replay --update b.replay").err, "");
    assert_sound(scratch_path("b.replay"), 3);
}

TEST(one_that_was_edited_is_named_and_not_used)
{
    open_timeline(edit_last_state(record(), "|var n ", "|var n 9"));
    steps_to(TICKS);
    assert_true_picture();
    const uint32_t line = stale_line(scratch_path("b.replay"));
    ck_assert_uint_eq(timeline.trouble.line, line);
    timeline_free(&timeline);
    const struct outcome outcome = shell("koma replay b.replay");
    ck_assert_int_eq(outcome.status, 1);
    ASSERT_HAS(outcome.out, text_format("b.replay:%u: diverged at tick ", line));
    ASSERT_HAS(outcome.out, "the saved state has 'var n 9");
}

/* Gives a recording's last state the seal that its text now calls for. */
static const char *reseal(const char *text)
{
    koma_replay *replay = koma_replay_parse(text, strlen(text), "b", NULL);
    const struct replay *part = replay_last_part(replay);
    const struct replay_state *state = &part->states.at[part->states.count - 1];
    const struct word rows = replay_state_text(part, state);
    const uint64_t seal = digest_lines(replay->reader.digest, rows.text, rows.length);
    text = text_replace(text, text_format("%016" PRIx64, state->seal),
                        text_format("%016" PRIx64, seal));
    koma_replay_destroy(replay);
    return text;
}

/* The hash covers the first of these, and not the second. The third does not load. */
static const char *const FORGERIES[][2] = {
    {"|var n ", "|var n 9"}, {"|view size=640", "|view size=320"}, {"|now", "|then"}};

TEST_EACH(one_that_is_wrong_under_a_good_seal_is_found_and_left, LENGTH(FORGERIES))
{
    open_timeline(reseal(edit_last_state(record(), FORGERIES[_i][0], FORGERIES[_i][1])));
    ck_assert_uint_eq(stale_line(scratch_path("b.replay")), 0);
    steps_to(TICKS);
    ck_assert_int_eq(timeline.trouble.status, _i == 1 ? KOMA_OK : KOMA_DIVERGED);
    while (_i == 1 && timeline_scout(&timeline))
        continue;
    steps_to(TICKS);
    assert_true_picture();
    ASSERT_HAS(timeline.trouble.message, "saved state");
    timeline_free(&timeline);
}

TEST(another_spelling_of_the_same_state_is_no_divergence)
{
    scratch_write("b.replay",
                  reseal(edit_last_state(record(), "entries=1", "entries=1  unsettled")));
    assert_sound(scratch_path("b.replay"), 3);
}

TEST(one_that_a_crash_cut_short_is_as_if_it_had_never_been)
{
    const char *text = record();
    const int cut = (int)(last_row(text, "|var n ") - text);
    for (int more = 0; more <= 3; more += 3) {
        const char *path = scratch_write("b.replay", text_format("%.*s", cut + more, text));
        assert_sound(path, 3);
        const char *copy = scratch_path("c.replay");
        struct game *game =
            open_game((struct game_def){.from = path, .record = copy, .force = true});
        wander(game, 500);
        close_game(game);
        assert_sound(copy, 4);
    }
}

TEST(a_game_of_many_short_sittings_gets_them_too)
{
    const char *map = write_map(HEAVY, "");
    for (uint32_t ticks = 0; ticks < TICKS; ticks += 75) {
        struct game *game = resume(map);
        wander(game, 75);
        close_game(game);
        if (ticks == 750)
            remove(only_state());
    }
    assert_sound(only_save(), 3);
    ck_assert_uint_le(count_states(text_of_file(only_save())), 12);
}

TEST(a_save_that_ends_in_one_is_listed_with_its_length)
{
    const char *map = write_map(HEAVY, "");
    struct game *game = open_game((struct game_def){.map = map});
    do
        hold(game, KOMA_UP, KOMA_TICKS_PER_SECOND);
    while (count_states(text_of_file(only_save())) == 0);
    const uint32_t ticks = koma_world_tick(game_world(game));
    close_game(game);
    ck_assert_int_eq(shell("sed -i '$d' state/koma/*.replay").status, 0);
    game = open_game((struct game_def){.map = map});
    struct saved_game saves[SAVES_LISTED_MAX];
    ck_assert_uint_eq(game_list_saves(game, saves), 1);
    ck_assert_uint_eq(saves[0].ticks, ticks);
    close_game(game);
}

TEST(each_part_has_its_own_and_is_entered_at_once)
{
    record();
    struct game *game = resume(write_map(HEAVY, "var more 1\n"));
    wander(game, TICKS);
    close_game(game);
    assert_sound(only_save(), 6);
    open_timeline(text_of_file(only_save()));
    static const uint32_t TARGETS[] = {2 * TICKS, TICKS + 9, TICKS - 9, TICKS};
    for (size_t i = 0; i < LENGTH(TARGETS); i++) {
        ck_assert_uint_lt(steps_to(TARGETS[i]), TICKS / 3);
        assert_true_picture();
    }
    timeline_free(&timeline);
}

static bool count_calls(void *context, uint32_t tick, uint32_t last_tick)
{
    (void)tick, (void)last_tick;
    ++*(uint32_t *)context;
    return true;
}

TEST(taking_over_runs_only_from_the_last_and_keeps_the_whole_past)
{
    const char *text = record();
    uint32_t calls = 0;
    const char *copy = scratch_path("c.replay");
    struct game *game = open_game((struct game_def){.from = scratch_path("a.replay"),
                                                    .has_until = true,
                                                    .until_tick = 1400,
                                                    .record = copy,
                                                    .watcher = {count_calls, &calls}});
    ck_assert_uint_lt(calls, 1400 / 32 / 3);
    wander(game, 500);
    close_game(game);
    assert_sound(copy, 4);
    ck_assert_mem_eq(text_of_file(copy), text, (size_t)(strstr(text, "\n1400 ") - text));
}

TEST(an_export_from_a_far_tick_is_the_same_without_them)
{
    record();
    const struct outcome outcome = shell(
        "sed '/^[0-9]* state /,/^|end$/d' a.replay >b.replay && ! grep -q '|state' b.replay && "
        "for f in a b; do koma export $f.replay --start 1300 -o $f.cast; done && cmp a.cast b.cast "
        "&& koma replay --update b.replay && cmp a.replay b.replay");
    ck_assert_msg(outcome.status == 0, "%s%s", outcome.out, outcome.err);
}

TEST(an_update_that_keeps_steps_drops_them)
{
    const char *text = record();
    scratch_write("b.replay", text_replace(text_replace(text, "\n1500 end", "\nuntil tick > 1500"),
                                           "|set n += 1", "|set n += 2"));
    ck_assert_int_eq(shell("koma replay --update b.replay").status, 0);
    assert_sound(scratch_path("b.replay"), 0);
    ck_assert_uint_eq(count_states(text_of_file(scratch_path("b.replay"))), 0);
}

TEST(a_game_that_is_left_alone_gets_no_more_until_it_ends)
{
    enum {
        MINUTE_TICKS = 60 * KOMA_TICKS_PER_SECOND
    };
    struct game *game = open_game((struct game_def){.map = write_map(LIGHT, "")});
    hold(game, KOMA_UP, 5 * MINUTE_TICKS + 1);
    const uint32_t count = count_states(text_of_file(only_save()));
    ck_assert_uint_ge(count, 2);
    for (int tick = 0; tick < 5 * MINUTE_TICKS; tick++)
        game_step(game);
    ck_assert_uint_eq(count_states(text_of_file(only_save())), count);
    close_game(game);
    ck_assert_uint_eq(count_states(text_of_file(only_save())), count + 1);
}

static size_t bytes_of_states(const char *path)
{
    return (size_t)atoi(
        shell("sed -n '/^[0-9]* state /,/^|end$/{/^|/p}' %s | cut -c2- | wc -c", path).out);
}

TEST(large_ones_are_spaced_by_their_size)
{
    const char *map =
        write_map(HEAVY, "var bag []\non start\nfor i in 1..800\npush bag, i\nend\nend\n");
    struct game *game = open_game((struct game_def){.map = map});
    wander(game, TICKS);
    close_game(game);
    assert_sound(only_save(), 2);
    ck_assert_uint_le(bytes_of_states(only_save()), 8 * (size_t)TICKS);
}

TEST_EACH(in_a_crowded_quota_they_are_a_fifth_of_the_file_at_most, 2)
{
    const struct game_def def = {
        .map = write_map(HEAVY, ""), .player = "ann", .quota_bytes = _i ? 15000 : 0};
    struct game *game = open_game(def);
    wander(game, 2500);
    close_game(game);
    const char *path = NULL;
    ck_assert_uint_eq(find_saves("players/ann/*.replay", &path), 1);
    ck_assert_uint_gt(bytes_of_states(path), 0);
    ck_assert_int_eq(5 * bytes_of_states(path) <= strlen(text_of_file(path)), _i);
}

TEST(a_replay_that_names_its_map_may_have_none)
{
    scratch_write("b.replay", "koma-replay 1\nmap walk\n5 state 0123456789abcdef\n|end\n");
    ASSERT_HAS(shell("koma replay b.replay").err, "b.replay:3:9: only a replay that embeds");
}
