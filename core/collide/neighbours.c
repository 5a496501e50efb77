#include "core/collide/neighbours.h"

#include <string.h>

#include "core/collide/fixtures.h"

enum {
    ROOM_MARGIN = 12 * KOMA_UNIT,
    ROOM_LEAD_MAX = 9 * KOMA_UNIT,
};

void neighbours_prepare(struct physics *physics)
{
    const uint32_t actors = physics->sim->scene_actors.count;
    if (physics->fixtures.pieces.count == 0 || physics->neighbours.count >= actors)
        return;
    uint32_t slots = 1;
    while (slots < actors)
        slots *= 2;
    if (sim_allocated(physics->sim, ARRAY_RESIZE(&physics->neighbours, slots)))
        memset(physics->neighbours.at, 0, slots * sizeof *physics->neighbours.at);
    else
        physics->fixtures.pieces.count = 0;
}

/* A mover tends to go on the way that it left its last room, so the next one leads that way. */
static struct box next_room(struct box last, struct box box)
{
    const koma_vec lead = {
        clamp32((int64_t)box.min.x - last.min.x - ROOM_MARGIN, -ROOM_LEAD_MAX, ROOM_LEAD_MAX),
        clamp32((int64_t)box.min.y - last.min.y - ROOM_MARGIN, -ROOM_LEAD_MAX, ROOM_LEAD_MAX)};
    return box_widened(box_moved(box, lead), (koma_vec){ROOM_MARGIN, ROOM_MARGIN});
}

void neighbours_list(struct physics *physics, struct neighbours *neighbours, const struct box *box)
{
    const struct box room = next_room(neighbours->room, *box);
    const index_array *found = fixtures_query(physics, room);
    uint32_t flags = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        const struct piece *piece = &physics->fixtures.pieces.at[found->at[i]];
        if (edge_passes_by(piece, room))
            continue;
        flags |= piece->solid ? TILE_SOLID : TILE_TOUCHABLE;
        if (count < NEIGHBOURS_MAX)
            neighbours->pieces[count] = found->at[i];
        count += count <= NEIGHBOURS_MAX;
    }
    neighbours->room = room;
    neighbours->flags = (uint8_t)flags;
    neighbours->count = (uint8_t)count;
}
