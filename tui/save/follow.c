#include "tui/save/follow.h"

#include <inttypes.h>

#include "core/base/error.h"

uint32_t follow_next(koma_world *world, uint32_t seat, int32_t direction)
{
    const int32_t count = (int32_t)koma_map_describe(koma_world_describe(world).map).seat_count;
    for (int32_t i = 1; i <= count; i++) {
        const uint32_t other = (uint32_t)(((int32_t)seat - 1 + count + i * direction) % count) + 1;
        if (koma_world_seat(world, other).taken) {
            seat = other;
            break;
        }
    }
    koma_world_select(world, seat);
    return koma_world_selected(world);
}

uint32_t follow_seat(koma_world *world, uint32_t seat)
{
    if (!koma_world_seat(world, seat).taken)
        return follow_next(world, seat, 1);
    koma_world_select(world, seat);
    return seat;
}

bool follow_check(const koma_map *map, uint32_t seat, koma_error *error)
{
    return seat <= koma_map_describe(map).seat_count ||
           error_set(error, KOMA_BAD_ARGUMENT, (struct place){0},
                     "the map has no player %" PRIu32 " to follow", seat);
}
