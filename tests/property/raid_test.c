/* Players come, go and restart at random. A loaded game must stay the same as the saved one. */
#include <string.h>

#include "core/base/array.h"
#include "core/base/random.h"
#include "tests/support/scratch.h"
#include "tests/support/states.h"
#include "tests/support/test.h"

enum {
    RUNS = 24,
    TICKS = 900,
    SEATS = 3,
    LOAD_PERIOD_TICKS = 37,
};

/* The same `dice` do the same to each world. */
static void act(koma_world *world, uint32_t dice)
{
    static const char *const NAMES[] = {"Ann", "Ann", "Ann", "Bob", ""};
    const uint32_t seat = 1 + random_next(&dice) % SEATS;
    const uint32_t what = random_next(&dice) % 100;
    const koma_button button = (koma_button)(random_next(&dice) % (KOMA_ACTION + 1));
    koma_world_select(world, seat);
    if (what < 8)
        koma_world_join(world, seat, NAMES[random_next(&dice) % LENGTH(NAMES)]);
    else if (what < 9)
        koma_world_quit(world, seat);
    else if (what < 10)
        koma_world_input(world, (koma_input){.kind = KOMA_INPUT_RESTART});
    else if (what < 25)
        koma_world_input(world, (koma_input){.kind = KOMA_INPUT_SKIP});
    else
        koma_world_input(world,
                         (koma_input){what % 2 ? KOMA_INPUT_PRESS : KOMA_INPUT_RELEASE, button});
    ck_assert_msg(koma_world_step(world) == KOMA_OK, "%s", koma_world_error(world)->message);
}

static void assert_alike(const koma_world *saved, const koma_world *loaded)
{
    char *states[] = {state_text(saved), state_text(loaded)};
    size_t line = 0;
    for (size_t i = 0; states[0][i] && states[0][i] == states[1][i]; i++)
        line = states[0][i] == '\n' ? i + 1 : line;
    ck_assert_msg(strcmp(states[0], states[1]) == 0, "at tick %u,\n%.150s\nbecame\n%.150s",
                  koma_world_tick(saved), states[0] + line, states[1] + line);
    free(states[0]);
    free(states[1]);
}

TEST_EACH(a_loaded_raid_goes_on_as_the_saved_one_does, RUNS)
{
    koma_map *map = koma_map_load("tests/property/raid.map", NULL);
    ck_assert_ptr_nonnull(map);
    koma_world *world = koma_world_create(map, &(koma_world_def){.seed = (uint64_t)_i});
    koma_world *loaded = NULL;
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        if (tick % LOAD_PERIOD_TICKS == 0) {
            koma_world_destroy(loaded);
            loaded = continued_on(map, world, NULL, NULL);
            ck_assert_ptr_nonnull(loaded);
        }
        act(world, random_stream((uint64_t)_i, tick));
        act(loaded, random_stream((uint64_t)_i, tick));
        ck_assert_uint_eq(koma_world_hash(world), koma_world_hash(loaded));
        assert_alike(world, loaded);
    }
    koma_world_destroy(world);
    koma_world_destroy(loaded);
    koma_map_destroy(map);
}
