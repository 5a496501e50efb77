/*
 * Properties: rules that must hold on every map, under any input. docs/fuzzing.md shows how to add
 * one.
 *
 *     PROPERTY(a_still_player_stays_put, .scene = still_player, .gestures = GESTURES_KEYS)
 *     {
 *         while (trial_step(trial)) {
 *             cover(trial->given.count > 0, "there is input");
 *             if (!vec_is_zero(trial_moved(trial, FIRST_PLAYER)))
 *                 return trial_fail(trial, FIRST_PLAYER, "has moved");
 *         }
 *         return true;
 *     }
 *
 * The body runs once for each random map and tape, and again and again while a failure shrinks. It
 * has a `trial` at tick 0 and the `sketch` of its map, and returns whether the property held.
 * Shrinking takes things out of both, so it must rely on nothing that it does not find in them.
 */
#ifndef KOMA_TESTS_PROPERTY_H
#define KOMA_TESTS_PROPERTY_H

#include "core/explore/generate.h"
#include "core/explore/trial.h"
#include "tests/property/sketch.h"
#include "tests/support/test.h"

/* Zero means default. */
struct property {
    const char *name;
    bool (*holds)(struct trial *trial, const struct sketch *sketch);
    void (*scene)(struct sketch *sketch); /* fills in an empty one at random */
    uint32_t gestures;                    /* GESTURES_ALL */
    uint32_t runs;                        /* 500; KOMA_RUNS overrides it */
    uint32_t ticks;                       /* of each run; 300 */
};

#define PROPERTY(title, ...)                                                         \
    static bool title##_holds(struct trial *trial, const struct sketch *sketch);     \
    TEST(title)                                                                      \
    {                                                                                \
        const char *complaint = property_check(                                      \
            (struct property){.name = #title, .holds = title##_holds, __VA_ARGS__}); \
        ck_assert_msg(!complaint, "%s", complaint);                                  \
    }                                                                                \
    static bool title##_holds(struct trial *trial,                                   \
                              __attribute__((unused)) const struct sketch *sketch)

/* Names a case that the property is about, and returns `arose`. A property fails if one of its
 * cases never arises in any run, or if it names none. */
bool cover(bool arose, const char *name);

/* NULL if it held. Otherwise says what went wrong, in text that lives until the next call. A
 * failure is shrunk, and written to failures/NAME.replay in the build folder. */
const char *property_check(struct property property);

#endif
