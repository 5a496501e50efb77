/* The invariant that nothing goes through a wall: it raises no false alarm, and misses no true one.
 */
#include <string.h>

#include "core/explore/trial.h"
#include "core/state/actor.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

enum {
    BALL = 1 /* its id */
};

static koma_map *lane(const char *row, const char *statements)
{
    const char *text =
        text_format("koma-map 1\ntile .\ntile # solid\ntile v solid tag=veil\n"
                    "kind post solid\nscene lane\n|%s\n|........\nplayer at=0,1\n"
                    "actor ball at=1,0 solid move=heading dir=0 speed=64 ignore=veil\n%s\n",
                    row, statements);
    koma_error error;
    koma_map *map = koma_map_parse(text, strlen(text), "lane.map", &error);
    ck_assert_msg(map, "%s", error.message);
    return map;
}

/* Each puts a wall on 2,0, which the ball has just crossed. */
static const struct {
    const char *row, *statements;
} NEW_WALLS[] = {
    {"........", "on start\nset tile(2,0) = \"#\"\nend"},
    {"..v.....", "on start\nset tile(2,0) = \"#\"\nend"},
    {"........", "on start\nspawn post at=2,0\nend"},
    {"........", "actor at=2,0 solid hidden\non start\nshow self\nend"},
    {"........", "actor at=6,1 solid\non start\nset self.at = 2,0\nend"},
    {"........", "actor at=2,1 solid move=heading dir=270 speed=2\n"
                 "on start\nset self.move = still\nset self.at = 2,0\nend"},
};

TEST_EACH(a_wall_that_comes_behind_an_actor_is_no_fault, LENGTH(NEW_WALLS))
{
    koma_map *map = lane(NEW_WALLS[_i].row, NEW_WALLS[_i].statements);
    const struct input_log log = {.ticks = 1};
    koma_trial trial = {0};
    /* A trial is used again for each run, and must carry nothing over. */
    for (int32_t round = 0; round < 2; round++) {
        trial_start(&trial, map, &log);
        ck_assert_msg(koma_trial_step(&trial), "%s", trial.fault.error.message);
        ck_assert_int_eq(trial_moved(&trial, BALL).x / KOMA_TILE, 2);
    }
    trial_free(&trial);
    koma_map_destroy(map);
}

TEST_EACH(going_through_an_old_wall_is_a_fault_while_others_change, 2)
{
    koma_map *map = lane(_i ? "........" : "..#.....",
                         text_format("on start\nset tile(7,1) = \"#\"\nspawn post at=6,1\nend\n%s",
                                     _i ? "actor at=2,0 solid" : ""));
    const struct input_log log = {.ticks = 1};
    koma_trial trial = {0};
    trial_start(&trial, map, &log);
    ck_assert(koma_trial_step(&trial));

    struct actor *ball = sim_actor(&trial.world->sim, BALL);
    ball->velocity = (koma_vec){2 * KOMA_TILE, 0};
    ball->at = vec_add(trial.before.at[BALL].at, ball->velocity);
    ck_assert(!invariants_check(&trial));
    ASSERT_HAS(trial.fault.error.message, "went through");
    trial_free(&trial);
    koma_map_destroy(map);
}
