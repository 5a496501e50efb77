/* Short ways to set up and drive a world. Each fails the test when it cannot do its job. */
#ifndef KOMA_TESTS_WORLDS_H
#define KOMA_TESTS_WORLDS_H

#include "core/koma_rules.h"

#define UNITS(value) ((koma_fixed)((value) * (double)KOMA_UNIT + ((value) < 0 ? -0.5 : 0.5)))

/* These worlds, and their maps, are freed when the test ends. */
koma_world *world_from(const char *map_text);

/* The same game, saved and loaded on `map`. */
koma_world *world_reloaded(const koma_world *world, const koma_map *map);

/* An open scene `room` of that size, with tiles `.` and a solid `#` defined. `statements` follow.
 */
koma_world *world_in_room(int32_t columns, int32_t rows, const char *statements);

/* The same, with rules in C. */
koma_world *world_with_rules(const koma_rules *rules, int32_t columns, int32_t rows,
                             const char *statements);

void press(koma_world *world, koma_button button);
void release(koma_world *world, koma_button button);
void tap(koma_world *world, koma_button button);

/* At a world position in whole units. */
void press_pointer(koma_world *world, int32_t x, int32_t y);

void run(koma_world *world, int32_t ticks);

koma_actor actor_named(const koma_world *world, const char *name);
koma_actor player_of(const koma_world *world);
int32_t var_named(const koma_world *world, const char *name);

/* In units, to the nearest step. */
#define assert_vec(vec, expected_x, expected_y)                                 \
    do {                                                                        \
        const koma_vec got = (vec);                                             \
        ck_assert_msg(got.x == UNITS(expected_x) && got.y == UNITS(expected_y), \
                      "%s is (%.4f, %.4f)", #vec, got.x / (double)KOMA_UNIT,    \
                      got.y / (double)KOMA_UNIT);                               \
    } while (0)

#endif
