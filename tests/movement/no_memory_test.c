/* Fails each allocation in turn, in a few situations of every family. */
#include "core/state/rules_changes.h"
#include "tests/movement/digest.h"
#include "tests/support/failing_allocator.h"
#include "tests/support/test.h"

enum {
    SEEDS = 3,
    TICKS = 100,
};

/* Leaves each tick's digest in `digests`, and returns how many ticks it ran. */
static uint32_t play(const struct movement_situation *situation, koma_world *world, uint32_t ticks,
                     uint64_t digests[TICKS])
{
    uint32_t tick = 0;
    for (uint32_t next = 0; tick < ticks && situation_step(situation, world, &next); tick++)
        digests[tick] = digest_tick(0, world);
    return tick;
}

static void fail_each_allocation(const struct movement_situation *situation, uint32_t rules,
                                 uint32_t most)
{
    uint64_t expected[TICKS];
    uint64_t digests[TICKS];
    koma_world *world = situation_world(situation, rules);
    koma_snapshot *start = koma_snapshot_create(world);
    play(situation, world, most, expected);
    /* A world keeps its first error, and some situations stop it for want of room. */
    const koma_status own_error = koma_world_error(world)->status;
    koma_world_destroy(world);

    for (int32_t growths = 0, failed = 1; failed; growths++) {
        growths_left = growths;
        world = situation_world(situation, rules);
        const uint32_t ticks = world ? play(situation, world, most, digests) : 0;
        failed = growths_left < 0;
        growths_left = -1;
        if (world && failed) {
            const koma_status status = koma_world_error(world)->status;
            ck_assert(status == KOMA_NO_MEMORY || (status == own_error && status != KOMA_OK));
            ck_assert_int_eq(koma_snapshot_restore(start, world), KOMA_OK);
            ck_assert_uint_eq(play(situation, world, ticks, digests), ticks);
            ck_assert(memcmp(digests, expected, ticks * sizeof *digests) == 0);
        }
        koma_world_destroy(world);
    }
    koma_snapshot_destroy(start);
}

TEST_EACH(a_world_that_lacks_memory_stops_and_plays_as_before_once_restored, FAMILY_COUNT)
{
    const struct family *family = &FAMILIES[_i];
    for (uint32_t rules = OLDEST_RULES_VERSION; rules <= KOMA_RULES_VERSION; rules++) {
        for (uint32_t seed = 0; seed < SEEDS && seed < family->seeds[rules - 1]; seed++) {
            struct movement_situation situation = situation_make(family, seed);
            fail_each_allocation(&situation, rules,
                                 (uint32_t)min32((int32_t)family->ticks / 8, TICKS));
            situation_free(&situation);
        }
    }
}
