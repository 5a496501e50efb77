/*
 * A neighbour list for each mover: the fixtures' pieces in a little room around it. The list holds
 * for several ticks, until the mover leaves the room, and is far quicker to read than the index. It
 * depends on the room alone, so two movers that share a slot lose nothing but time.
 *
 * Only a scene that has fixtures has the lists.
 */
#ifndef KOMA_COLLIDE_NEIGHBOURS_H
#define KOMA_COLLIDE_NEIGHBOURS_H

#include "core/collide/physics.h"

enum {
    NEIGHBOURS_MAX = 7
};

struct neighbours {
    struct box room;
    uint8_t flags; /* TILE_SOLID if any of the pieces is solid, and TILE_TOUCHABLE if any is not */
    uint8_t count; /* past NEIGHBOURS_MAX if there are too many to list */
    uint32_t pieces[NEIGHBOURS_MAX];
};

/* Gives each of the scene's actors a slot. */
void neighbours_prepare(struct physics *physics);

static inline struct neighbours *neighbours_slot(const struct physics *physics, uint32_t id)
{
    return &physics->neighbours.at[id & (physics->neighbours.count - 1)];
}

/* Negative if the box is not all in the room. Unlike box_holds, it takes no branch. */
static inline int32_t neighbours_margins(const struct neighbours *neighbours, const struct box *box)
{
    const struct box *room = &neighbours->room;
    return (box->min.x - room->min.x) | (box->min.y - room->min.y) | (room->max.x - box->max.x) |
           (room->max.y - box->max.y);
}

/* Makes a list anew, for a room around `box`. */
void neighbours_list(struct physics *physics, struct neighbours *neighbours, const struct box *box);

/* A list that has, in order, every piece that a body within `box` could meet. */
static inline const struct neighbours *neighbours_of(struct physics *physics, uint32_t id,
                                                     const struct box *box)
{
    struct neighbours *neighbours = neighbours_slot(physics, id);
    if (neighbours_margins(neighbours, box) < 0)
        neighbours_list(physics, neighbours, box);
    return neighbours;
}

#endif
