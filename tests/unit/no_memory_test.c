/* Fails each growth of an array, and each calloc, in turn. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/failing_allocator.h"
#include "tests/support/states.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static const char *const MAPS[] = {"tests/frozen/events.map", "tests/frozen/models.map",
                                   "tests/frozen/values.map", "tests/property/fair.map",
                                   "maps/village.map"};

/* Until the world stops. Reads all that a caller may, whether it has stopped or not. */
static uint64_t play(koma_world *world)
{
    uint64_t sum = 0;
    for (uint32_t tick = 0; tick < 300 && koma_world_error(world)->status == KOMA_OK; tick++) {
        const koma_input input = {.kind = tick % 3 ? KOMA_INPUT_PRESS : KOMA_INPUT_RELEASE,
                                  .button = (koma_button)(tick / 4 % 7),
                                  .x = (int32_t)tick};
        koma_world_input(world, tick == 200 ? (koma_input){.kind = KOMA_INPUT_RESTART} : input);
        koma_world_step(world);
        koma_message message;
        koma_world_message(world, &message);
        sum = sum * 31 + koma_world_hash(world);
    }
    return sum;
}

TEST_EACH(a_world_that_runs_out_of_memory_says_so_and_can_be_restored, LENGTH(MAPS))
{
    koma_map *map = koma_map_load(MAPS[_i], NULL);
    koma_world *world = koma_world_create(map, NULL);
    koma_snapshot *start = koma_snapshot_create(world);
    const uint64_t expected = play(world);
    koma_world_destroy(world);

    for (int32_t growths = 0, failed = 1; failed; growths++) {
        growths_left = growths;
        world = koma_world_create(map, NULL);
        const uint64_t played = world ? play(world) : 0;
        failed = growths_left < 0;
        growths_left = -1;
        if (!world)
            continue;
        ck_assert(played == expected || koma_world_error(world)->status == KOMA_NO_MEMORY);
        ck_assert_int_eq(koma_snapshot_restore(start, world), KOMA_OK);
        ck_assert_uint_eq(play(world), expected);
        koma_world_destroy(world);
    }
    koma_snapshot_destroy(start);
    koma_map_destroy(map);
}

TEST_EACH(a_map_that_memory_has_no_room_for_is_refused, LENGTH(MAPS))
{
    int32_t loaded_anyway = 0;
    for (int32_t growths = 0, failed = 1; failed; growths++) {
        koma_error error;
        growths_left = growths;
        koma_map *map = koma_map_load(MAPS[_i], &error);
        failed = growths_left < 0;
        growths_left = -1;
        ck_assert(map || (failed && error.status == KOMA_NO_MEMORY));
        loaded_anyway += failed && map;
        koma_map_destroy(map);
    }
    /* One allocation serves only the warning about velocities, which a map can do without. */
    ck_assert_int_le(loaded_anyway, 1);
}

TEST_EACH(once_a_world_has_played_going_back_and_playing_again_allocates_nothing, LENGTH(MAPS))
{
    koma_map *map = koma_map_load(MAPS[_i], NULL);
    koma_world *world = koma_world_create(map, NULL);
    koma_snapshot *start = koma_snapshot_create(world);
    const uint64_t expected = play(world);
    growths_left = 0;
    for (int round = 0; round < 3; round++) {
        ck_assert_int_eq(koma_snapshot_restore(start, world), KOMA_OK);
        ck_assert_uint_eq(play(world), expected);
    }
    ck_assert_int_eq(growths_left, 0);
    koma_world_destroy(world);
    koma_snapshot_destroy(start);
    koma_map_destroy(map);
}

TEST_EACH(saving_and_loading_without_the_memory_fail_and_never_give_a_part, LENGTH(MAPS))
{
    koma_map *map = koma_map_load(MAPS[_i], NULL);
    koma_world *world = koma_world_create(map, NULL);
    play(world);
    char *whole = state_text(world);
    for (int32_t growths = 0, failed = 1; failed; growths++) {
        koma_error error;
        char *text = NULL;
        growths_left = growths;
        const bool saved = koma_world_save(world, &text, &(size_t){0}) > 0;
        koma_world *loaded = koma_world_load(map, &(koma_load_def){.text = whole}, NULL, &error);
        failed = growths_left < 0;
        growths_left = -1;
        ck_assert(saved ? strcmp(text, whole) == 0 : failed);
        ck_assert(loaded ? koma_world_hash(loaded) == koma_world_hash(world)
                         : failed && error.status == KOMA_NO_MEMORY);
        koma_world_destroy(loaded);
        free(text);
    }
    free(whole);
    koma_world_destroy(world);
    koma_map_destroy(map);
}

TEST(following_a_scene_that_has_grown_without_the_memory_fails_and_never_gives_a_part)
{
    const koma_world *old = world_from("koma-map 1\ntile .\ntile #\nkind coin symbol=o\nscene a\n"
                                       "|#.o\n|.##\nplayer at=1,0\n");
    const koma_world *grown = world_from("koma-map 1\ntile .\ntile #\nkind coin symbol=o\nscene a\n"
                                         "|....\n|.#.o\n|..##\nplayer at=2,1\n");
    const koma_load_def def = {.text = "state 1\nworld 0\nrestart\nscene a\nnow\nscene a at=16,48\n"
                                       "actor a coin@80,16 removed\nend\n",
                               .previous = koma_world_describe(old).map};
    for (int32_t growths = 0, failed = 1; failed; growths++) {
        koma_error error;
        koma_load_report report;
        growths_left = growths;
        koma_world *loaded = koma_world_load(koma_world_describe(grown).map, &def, &report, &error);
        failed = growths_left < 0;
        growths_left = -1;
        ck_assert(loaded ? report.carried_facts == 0 : failed && error.status == KOMA_NO_MEMORY);
        if (loaded)
            assert_vec(player_of(loaded).at, 48, 80);
        koma_world_destroy(loaded);
    }
}

TEST(an_expression_that_counts_without_the_memory_fails_and_never_gives_another_number)
{
    const koma_world *world = world_from("koma-map 1\ntile .\nkind imp symbol=i\nscene a\n|.iii\n");
    for (int32_t growths = 0, failed = 1; failed; growths++) {
        koma_error error;
        int64_t value = 0;
        growths_left = growths;
        const koma_status status = koma_world_evaluate(world, "count(imp)", &value, &error);
        failed = growths_left < 0;
        growths_left = -1;
        ck_assert_msg(status == KOMA_OK ? value == 3 * (int64_t)KOMA_UNIT
                                        : failed && status == KOMA_NO_MEMORY,
                      "status %d, value %lld", status, (long long)value);
    }
}
