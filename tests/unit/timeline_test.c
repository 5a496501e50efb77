/* Seeking in a replay. */
#include "core/base/random.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tui/watch/timeline.h"

static const char MAP[] = "koma-map 1\ntile .\nscene s\n|........\n|........\n|........\n"
                          "actor at=4,1 solid move=wander\n"
                          "on every 10\nassert tick < 5000\nend\n";

static struct timeline timeline;

static void open_timeline(const char *events)
{
    scratch_write("a.map", MAP);
    const char *path =
        scratch_write("a.replay", text_format("koma-replay 1\nmap a.map\n%s", events));
    ck_assert_msg(timeline_open(&timeline, path, true), "%s", timeline.trouble.message);
}

static uint32_t steps_to(uint32_t tick)
{
    uint32_t steps = 0;
    while (timeline_approach(&timeline, tick))
        steps++;
    return steps;
}

static const char *const WALKS[] = {
    "0 +right\n30 +down\n31 -right\n200 view 300 200\n300 +pointer 9 9\n700 end\n",
    "click 7,2\n+9 click 0,0\n400 +down\nuntil player.y > 30\n+right\nuntil tick == 700\n",
};

TEST_EACH(a_seek_either_way_gives_the_world_that_playing_straight_through_gives, LENGTH(WALKS))
{
    open_timeline(WALKS[_i]);
    ck_assert_uint_eq(timeline.last_tick, 700);
    uint64_t hashes[701];
    koma_replay *replay = koma_replay_load(scratch_path("a.replay"), NULL);
    koma_runner *runner = koma_runner_create(replay, timeline.map, NULL, NULL);
    for (uint32_t tick = 0; tick <= 700; tick++) {
        ck_assert_int_eq(koma_runner_seek(runner, tick, NULL), KOMA_OK);
        hashes[tick] = koma_world_hash(koma_runner_world(runner));
    }
    ck_assert(koma_runner_done(runner));
    timeline_seek(&timeline, 50);
    koma_snapshot *early = koma_snapshot_create(timeline_world(&timeline));
    ck_assert(koma_runner_restore(runner, early) == KOMA_OK && !koma_runner_done(runner));
    ck_assert_int_eq(koma_runner_seek(runner, 600, NULL), KOMA_OK);
    ck_assert_uint_eq(koma_world_hash(koma_runner_world(runner)), hashes[600]);
    koma_snapshot_destroy(early);
    koma_runner_destroy(runner);
    koma_replay_destroy(replay);

    uint32_t random = 1;
    for (int round = 0; round < 2000; round++) {
        const uint32_t tick = (uint32_t)random_between(&random, 0, 700);
        timeline_seek(&timeline, tick);
        timeline_scout(&timeline);
        if (koma_world_hash(timeline_world(&timeline)) != hashes[tick])
            ck_abort_msg("tick %u differs", tick);
    }
    timeline_free(&timeline);
}

TEST(once_scouted_any_tick_is_a_few_steps_away)
{
    open_timeline("4000 end\n");
    while (timeline_scout(&timeline))
        ck_assert_uint_eq(koma_world_tick(timeline_world(&timeline)), 0);
    ck_assert_uint_le(steps_to(3999), timeline.interval_ticks);
    ck_assert_uint_le(steps_to(1234), timeline.interval_ticks);
    ck_assert_uint_eq(koma_world_tick(timeline_world(&timeline)), 1234);
    timeline_free(&timeline);
}

TEST(the_first_failed_check_is_noted_and_passed_over)
{
    open_timeline("5 expect tick == 6\n5 +right\n9 check 0123456789abcdef\n20 end\n");
    timeline_seek(&timeline, 100);
    const koma_world *world = timeline_world(&timeline);
    koma_actor player;
    koma_actor_get(world, koma_world_player(world), &player);
    ck_assert_int_eq(player.at.x / KOMA_UNIT, 16 + 15 * 2);
    ck_assert_int_eq(timeline.trouble.status, KOMA_EXPECTATION_FAILED);
    ck_assert_uint_eq(timeline.trouble_tick, 5);
    timeline_free(&timeline);
}

TEST(a_world_that_stops_ends_the_timeline_and_can_be_stepped_back_from)
{
    open_timeline("9000 end\n");
    timeline_seek(&timeline, 9000);
    ck_assert_int_eq(timeline.trouble.status, KOMA_ASSERTION_FAILED);
    const uint32_t last = koma_world_tick(timeline_world(&timeline));
    ck_assert(last == timeline.last_tick && last >= 5000 && last <= 5010);
    timeline_seek(&timeline, last - 1);
    ck_assert_int_eq(koma_world_error(timeline_world(&timeline))->status, KOMA_OK);
    ck_assert_uint_eq(steps_to(9000), 1);
    timeline_free(&timeline);
}
