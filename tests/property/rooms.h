/* What the properties add to the generators of koma_test.h. */
#ifndef KOMA_TESTS_ROOMS_H
#define KOMA_TESTS_ROOMS_H

#include "core/base/array.h"
#include "core/koma_test.h"

bool one_in(koma_room *room, int32_t times);

/* From `low` to `high` units, in thousandths, which a map's text holds exactly. */
koma_fixed any_length(koma_room *room, double low, double high);

/* One of the whole numbers or enumerators listed. */
#define PICK(room, ...) \
    ((const int32_t[]){ \
        __VA_ARGS__})[koma_room_random(room, 0, LENGTH(((const int32_t[]){__VA_ARGS__})) - 1)]

/* Any model that moves; for the player, any that takes input. */
koma_model any_model(koma_room *room);
koma_model any_player_model(koma_room *room);

/* A still, solid segment or curve with both its ends outside the room. */
void add_fence(koma_room *room);

/* Generators. The first is koma_room_busy with any player. The second adds handlers that spawn,
 * remove, hide, move, build, talk and change scene. */
void busy_room(koma_room *room, void *context);
void scripted_room(koma_room *room, void *context);

/* A busy room in which the player and some others have the platform model. */
void side_view_room(koma_room *room, void *context);

/* A busy room or a side view, in which most actors wrap; and the same with those handlers. */
void wrapping_room(koma_room *room, void *context);
void scripted_wrapping_room(koma_room *room, void *context);

#endif
