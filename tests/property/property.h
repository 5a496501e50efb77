/*
 * The project's own way to declare a property of koma_test.h, as a test of its own:
 *
 *     PROPERTY(a_still_player_stays_put, .generate = still_player, .gestures = KOMA_GESTURES_KEYS)
 *     {
 *         while (koma_trial_step(trial)) {
 *             koma_trial_cover(trial, koma_trial_input(trial, 0), "there is input");
 *             if (!vec_is_zero(moved_by(trial, PLAYER)))
 *                 koma_trial_fail(trial, koma_room_handle(PLAYER), "has moved");
 *         }
 *     }
 *
 * The body has a `trial` and its `room`. Each property must name a case.
 */
#ifndef KOMA_TESTS_PROPERTY_H
#define KOMA_TESTS_PROPERTY_H

#include "core/koma_test.h"
#include "tests/support/test.h"

#define PROPERTY(title, ...)                                                            \
    static void title##_body(koma_trial *trial, const koma_room *room);                 \
    static void title##_check(koma_trial *trial, __attribute__((unused)) void *context) \
    {                                                                                   \
        title##_body(trial, koma_trial_room(trial));                                    \
    }                                                                                   \
    TEST(title)                                                                         \
    {                                                                                   \
        const char *complaint =                                                         \
            property_run(#title, (koma_property){.check = title##_check, __VA_ARGS__}); \
        ck_assert_msg(!complaint, "%s", complaint);                                     \
    }                                                                                   \
    static void title##_body(koma_trial *trial, __attribute__((unused)) const koma_room *room)

/* Where a failure's recording goes: failures/NAME.replay in the build folder. */
const char *failure_path(const char *name);

/* Checks a property under KOMA_SEED and KOMA_RUNS. NULL if it passed, and otherwise what went
 * wrong. */
const char *property_run(const char *name, koma_property property);

#endif
