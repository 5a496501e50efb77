/* The harness itself, mostly on properties that are false on purpose. */
#include <stdio.h>
#include <string.h>

#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/rooms.h"
#include "tests/support/scratch.h"

static void cluttered_room(koma_room *room, void *context)
{
    (void)context;
    koma_room_open(room, 12, 20, KOMA_WALK)->at = centre_of((koma_vec){1, 1});
    koma_room_add_walls(room);
    for (int32_t i = 0; i < 4; i++) {
        koma_room_add_fixture(room);
        koma_room_add_mover(room, KOMA_WANDER)->solid = false;
    }
}

static void keeps_to_the_corner(koma_trial *trial, void *context)
{
    (void)context;
    const struct point start = place_of(trial, PLAYER);
    while (koma_trial_step(trial)) {
        const struct point gone = point_sub(place_of(trial, PLAYER), start);
        if (koma_trial_cover(trial, gone.x > 90 && gone.y > 30, "it goes far"))
            koma_trial_fail(trial, koma_room_handle(PLAYER), "has left its corner");
    }
}

static void waits_for_the_impossible(koma_trial *trial, void *context)
{
    (void)context;
    while (koma_trial_step(trial)) {
        koma_trial_cover(trial, true, "a tick runs");
        koma_trial_cover(trial, koma_trial_room(trial)->columns < 0, "the scene is inside out");
    }
}

/* ---- As the project's properties run ---- */

/* Whatever the environment asks of the real properties. */
static const char *complaint_of(const char *name, void (*check)(koma_trial *, void *),
                                const char *seed, const char *runs)
{
    setenv("KOMA_SEED", seed, true);
    setenv("KOMA_RUNS", runs, true);
    const char *complaint = property_run(name, (koma_property){.check = check,
                                                               .generate = cluttered_room,
                                                               .gestures = KOMA_GESTURES_KEYS});
    ck_assert_ptr_nonnull(complaint);
    return complaint;
}

static const char *replay_named_in(const char *complaint)
{
    ASSERT_HAS(complaint, "koma watch ");
    const char *path = strstr(complaint, "koma watch ") + strlen("koma watch ");
    return text_format("%.*s", (int)strcspn(path, "\n"), path);
}

TEST_EACH(a_failure_shrinks_to_a_replay_that_fails_the_same_way, 5)
{
    const char *complaint =
        complaint_of("on_purpose", keeps_to_the_corner, text_format("%d", _i), "500");
    ASSERT_HAS(complaint, "has left its corner");
    ASSERT_HAS(complaint, "input events: 2 (");
    ASSERT_HAS(complaint, "actors: 1, walls: 0\n");

    const char *path = replay_named_in(complaint);
    const struct outcome outcome = shell("koma replay '%s'", path);
    ck_assert_int_eq(outcome.status, 1);
    ASSERT_HAS(outcome.out, text_format("%.*s", (int)strcspn(complaint, ":"), complaint));
    ASSERT_HAS(text_of_file(path), "has left its corner");
    remove(path);
}

TEST(the_seed_and_count_in_a_complaint_find_it_again)
{
    const char *first = complaint_of("twice", keeps_to_the_corner, "7", "500");
    const char *runs = strstr(first, "KOMA_SEED=7 KOMA_RUNS=") + strlen("KOMA_SEED=7 KOMA_RUNS=");
    runs = text_format("%.*s", (int)strcspn(runs, " "), runs);
    ck_assert_str_eq(complaint_of("twice", keeps_to_the_corner, "7", runs), first);
    remove(replay_named_in(first));
}

TEST(a_case_that_never_arises_fails_its_property)
{
    ck_assert_str_eq(complaint_of("vacuous", waits_for_the_impossible, "0", "3"),
                     "this case never arose: the scene is inside out");
}

TEST(a_property_that_names_no_case_fails)
{
    ASSERT_HAS(complaint_of("silent", NULL, "0", "3"), "koma_trial_cover");
}

/* ---- As anyone's do ---- */

/* Returns the recording, or "" for none. */
static const char *expect_verdict(koma_property property, koma_outcome outcome, const char *words)
{
    koma_verdict verdict;
    ck_assert_int_eq(koma_property_check(&property, &verdict), outcome == KOMA_PASSED);
    ASSERT_HAS(verdict.message, words);
    ck_assert_int_eq(verdict.outcome, outcome);
    const char *recording = text_format("%s", verdict.recording ? verdict.recording : "");
    koma_verdict_free(&verdict);
    return recording;
}

TEST(a_zeroed_property_holds_busy_rooms_to_the_invariants)
{
    expect_verdict((koma_property){.runs = 20}, KOMA_PASSED, "passed; runs: 20, ticks: ");
    KOMA_ASSERT_PROPERTY(.model = KOMA_GRID, .runs = 20);
}

static void sometimes_full(koma_room *room, void *context)
{
    koma_room_actor *player = koma_room_open(room, 3, 3, KOMA_WALK);
    if (++*(int32_t *)context % 2 == 0)
        player->half = (koma_vec){2 * KOMA_TILE, 2 * KOMA_TILE};
}

TEST(a_random_room_with_no_free_place_is_no_failure)
{
    int32_t rooms = 0;
    expect_verdict((koma_property){.generate = sometimes_full, .context = &rooms, .runs = 20},
                   KOMA_PASSED, "passed; runs: 20");
}

TEST(a_given_map_is_kept_whole_and_only_its_input_shrinks)
{
    const char *text = "koma-map 1\ntile .\nscene yard\n|......\n|......\n|......\nplayer at=0,0\n"
                       "actor bystander at=5,0\n";
    koma_map *map = koma_map_parse(text, strlen(text), "yard.map", NULL);
    const koma_property property = {
        .check = keeps_to_the_corner, .map = map, .gestures = KOMA_GESTURES_DIRECTIONS};
    ASSERT_HAS(expect_verdict(property, KOMA_CLAIM_FAILED, "input events: 2 ("),
               "|actor bystander");
    expect_verdict((koma_property){.map = map, .declarations = "var a"}, KOMA_NOT_TESTED,
                   "for rooms");
    koma_map_drop_source(map);
    expect_verdict(property, KOMA_NOT_TESTED, "source has been dropped");
    koma_map_destroy(map);
}

/* Counts the presses of `action`, and allows two. */
static void jumpy(koma_world *world, koma_mover *mover, void *context)
{
    (void)context;
    int32_t jumps = 0;
    koma_world_get_var(world, "jumps", &jumps);
    jumps += (mover->pressed & KOMA_BUTTON_BIT(KOMA_ACTION)) != 0;
    koma_world_set_var(world, "jumps", jumps);
    if (jumps > 2)
        koma_world_fail(world, "a third jump");
}

TEST(rooms_take_a_games_own_model_and_variables)
{
    const koma_rules rules = {
        .name = "jumper", .models = &(koma_model_def){"jumpy", jumpy}, .model_count = 1};
    const char *path = scratch_path("jump.replay");
    const koma_property property = {
        .rules = &rules, .model = KOMA_OWN_MODEL, .declarations = "var jumps", .save_as = path};
    const char *recording =
        expect_verdict(property, KOMA_WORLD_STOPPED, "to see it: jumper watch ");
    ck_assert_str_eq(text_of_file(path), recording);
    ASSERT_HAS(recording, "move=jumpy");
    ck_assert_uint_eq(text_count(recording, " +action\n"), 3);
    ck_assert_uint_eq(text_count(recording, "|actor"), 0);
}

static void never_creeps(koma_trial *trial, void *context)
{
    (void)context;
    while (koma_trial_step(trial)) {
        const double speed = point_length(velocity_of(trial, PLAYER));
        if (speed > 0 && speed < 1.5 && !touched_wall(trial, PLAYER))
            koma_trial_fail(trial, NOBODY, "it creeps");
    }
}

static void empty_room(koma_room *room, void *context)
{
    (void)context;
    koma_room_open(room, 20, 20, KOMA_WALK);
}

TEST(a_strength_that_matters_shrinks_to_a_half)
{
    const koma_property property = {
        .check = never_creeps, .generate = empty_room, .gestures = KOMA_GESTURE_STRENGTH};
    ASSERT_HAS(expect_verdict(property, KOMA_CLAIM_FAILED, "input events: 2 ("), " 50\n");
}

TEST(a_recording_that_cannot_be_saved_is_reported_and_still_given)
{
    const koma_property property = {.check = keeps_to_the_corner,
                                    .generate = cluttered_room,
                                    .save_as = scratch_path("nowhere/bug.replay")};
    ASSERT_HAS(expect_verdict(property, KOMA_CLAIM_FAILED, "cannot write "), "koma-replay 1\n");
}

static koma_input never_left(koma_input input, void *context)
{
    (void)context;
    input.button = input.button == KOMA_LEFT ? KOMA_UP : input.button;
    return input;
}

static void goes_as_its_twin_does(koma_trial *trial, void *context)
{
    (void)context;
    koma_trial *twin = koma_trial_twin(trial, NULL, never_left, NULL);
    while (koma_trial_step(trial) && koma_trial_step(twin))
        if (!vec_equal(moved_by(trial, PLAYER), moved_by(twin, PLAYER)))
            koma_trial_fail(twin, NOBODY, "they part");
}

TEST(a_twin_gets_rewritten_input_and_can_fail_the_run)
{
    const koma_property property = {
        .check = goes_as_its_twin_does, .generate = empty_room, .gestures = KOMA_GESTURE_HOLD};
    ASSERT_HAS(expect_verdict(property, KOMA_CLAIM_FAILED, "input events: 1 ("), "\n0 +left\n");
}

static void watches_only_its_twin(koma_trial *trial, void *context)
{
    (void)context;
    koma_trial *twin = koma_trial_twin(trial, NULL, NULL, NULL);
    while (koma_trial_step(twin))
        if (moved_by(twin, PLAYER).x < 0)
            koma_trial_fail(twin, NOBODY, "it goes left");
}

TEST(a_twin_that_fails_ahead_of_its_trial_keeps_the_input_that_did_it)
{
    const koma_property property = {
        .check = watches_only_its_twin, .generate = empty_room, .gestures = KOMA_GESTURE_HOLD};
    ASSERT_HAS(expect_verdict(property, KOMA_CLAIM_FAILED, "input events: 1 ("), "\n0 +left\n");
}

static void counts_across_calls(koma_trial *trial, void *ticks)
{
    while (koma_trial_step(trial))
        if (++*(uint32_t *)ticks == 400)
            koma_trial_fail(trial, NOBODY, "it is late");
}

TEST(a_failure_that_does_not_repeat_says_so)
{
    const koma_property property = {
        .check = counts_across_calls, .context = &(uint32_t){0}, .generate = empty_room};
    expect_verdict(property, KOMA_CLAIM_FAILED, "did not fail again");
}

TEST(rules_that_count_models_but_list_none_are_refused)
{
    const koma_rules rules = {.name = "hollow", .model_count = 1};
    koma_verdict verdict;
    koma_property_check(&(koma_property){.rules = &rules, .model = KOMA_OWN_MODEL}, &verdict);
    koma_verdict_free(&verdict);
    ck_assert_int_eq(verdict.outcome, KOMA_NOT_TESTED);
}

TEST(a_finding_on_a_map_with_no_name_has_no_map_line)
{
    static const char TEXT[] = "koma-map 1\ntile .\nscene s\n|..\non start\n  assert 0\nend\n";
    koma_map *map = koma_map_create(&(koma_map_def){.text = TEXT}, NULL);
    koma_verdict verdict;
    ck_assert(!koma_fuzz(&(koma_fuzz_def){.map = map}, &verdict));
    ck_assert_str_eq(verdict.replay, "koma-replay 1\n1 end\n");
    koma_verdict_free(&verdict);
    koma_map_destroy(map);
}

static void does_nothing(koma_trial *trial, void *context)
{
    (void)trial;
    (void)context;
}

static void makes_nothing(koma_room *room, void *context)
{
    (void)room;
    (void)context;
}

static void names_too_many_cases(koma_trial *trial, void *context)
{
    (void)context;
    for (int32_t i = 0; i <= KOMA_CASES_MAX && koma_trial_step(trial); i++)
        koma_trial_cover(trial, true, text_format("case %d", i));
}

TEST(a_property_that_runs_no_tick_fails)
{
    expect_verdict((koma_property){.check = does_nothing, .runs = 3}, KOMA_CASE_MISSED, "no tick");
}

static const struct {
    koma_property property;
    const char *words;
} MISTAKES[] = {
    {{.gestures = 1U << 31}, "no gesture"},
    {{.ticks = UINT32_MAX}, "at most"},
    {{.model = KOMA_OWN_MODEL}, "neither built in nor"},
    {{.declarations = "nonsense"}, "room.map:4: run 1 made a bad room"},
    {{.generate = makes_nothing}, "no player"},
    {{.generate = empty_room, .model = KOMA_GRID}, "a generator picks"},
    {{.check = names_too_many_cases}, "at most 32 cases"},
};

TEST_EACH(a_wrong_definition_is_refused_with_its_cause, LENGTH(MISTAKES))
{
    ck_assert_str_eq(expect_verdict(MISTAKES[_i].property, KOMA_NOT_TESTED, MISTAKES[_i].words),
                     "");
}

/* Anything that cannot be pushed out of a wall stands where its room says. */
PROPERTY(a_room_loads_as_its_data_says, .generate = busy_room, .ticks = 1)
{
    for (uint32_t id = 0; id < room->actor_count; id++) {
        const koma_room_actor *want = &room->actors[id];
        const koma_actor got = actor_now(trial, id);
        const bool stays = !is_moving_solid(want) && want->model != KOMA_GRID;
        koma_trial_cover(trial, stays && want->at.x % KOMA_UNIT != 0, "a place has a fraction");
        if (got.model != want->model || got.speed != want->speed || got.dir != want->dir ||
            got.solid != want->solid || (stays && !vec_equal(got.at, want->at)))
            koma_trial_fail(trial, koma_room_handle(id), "is not as its room has it");
    }
    koma_trial_step(trial);
}
