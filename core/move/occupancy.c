#include "core/move/occupancy.h"

#include <string.h>

#include "core/collide/physics.h"
#include "core/move/grid.h"
#include "core/world/scene.h"

enum {
    TABLE_MIN = 64,
    /* A mover has at most 6 entries: its tile, the 4 of a diagonal step, and a push. */
    SLOTS_PER_MOVER = 8,
};

void occupancy_forget(koma_world *world)
{
    world->occupancy->known = false;
}

void occupancy_destroy(struct occupancy *occupancy)
{
    if (!occupancy)
        return;
    ARRAY_FREE(&occupancy->table);
    ARRAY_FREE(&occupancy->shoves);
    free(occupancy);
}

static uint32_t first_slot(const struct occupancy *occupancy, uint32_t key)
{
    return (uint32_t)((uint64_t)(key * 2654435769U) * occupancy->table.count >> 32);
}

static void insert(koma_world *world, uint32_t id, koma_vec from, koma_vec to)
{
    struct occupancy *occupancy = world->occupancy;
    const struct box tiles = box_between(from, to);
    for (koma_vec tile = tiles.min; tile.y <= tiles.max.y; tile.y++) {
        for (tile.x = tiles.min.x; tile.x <= tiles.max.x; tile.x++) {
            const uint32_t key = scene_tile_index(world->scene, tile) + 1;
            uint32_t slot = first_slot(occupancy, key);
            uint64_t probes = 0;
            for (; occupancy->table.at[slot].tile; probes++)
                slot = (slot + 1) & (occupancy->table.count - 1);
            if (!physics_afford(world, probes))
                return;
            occupancy->table.at[slot] = (struct holding){key, id};
        }
    }
}

static bool know(koma_world *world)
{
    struct occupancy *occupancy = world->occupancy;
    if (occupancy->known)
        return true;
    const id_array movers = world->physics->movers;
    uint32_t slots = TABLE_MIN;
    while (slots < SLOTS_PER_MOVER * movers.count)
        slots *= 2;
    if (!world_allocated(world, ARRAY_RESIZE(&occupancy->table, slots)))
        return false;
    memset(occupancy->table.at, 0, slots * sizeof *occupancy->table.at);

    for (uint32_t i = 0; i < movers.count && !world_stopped(world); i++) {
        const struct actor *actor = world_actor(world, movers.at[i]);
        if (!world_traits(world, movers.at[i])->solid || (actor->flags & ACTOR_PLACED))
            continue;
        const struct box step = grid_step_tiles(actor);
        insert(world, movers.at[i], step.min, step.max);
    }
    return occupancy->known = true;
}

uint32_t occupancy_next_holder(koma_world *world, koma_vec tile, uint32_t id, uint32_t from)
{
    if (!scene_has_tile(world->scene, tile) || !know(world))
        return NONE;
    const struct occupancy *occupancy = world->occupancy;
    const uint32_t key = scene_tile_index(world->scene, tile) + 1;
    uint32_t holder = NONE;
    for (uint32_t slot = first_slot(occupancy, key); occupancy->table.at[slot].tile;
         slot = (slot + 1) & (occupancy->table.count - 1)) {
        const struct holding holding = occupancy->table.at[slot];
        world->physics->work++;
        if (holding.tile == key && holding.actor != id && holding.actor >= from &&
            holding.actor < holder &&
            !traits_ignore(world_traits(world, id), world_traits(world, holding.actor)))
            holder = holding.actor;
    }
    return holder;
}

void occupancy_hold(koma_world *world, uint32_t id, koma_vec from, koma_vec to)
{
    if (world_traits(world, id)->solid && know(world))
        insert(world, id, from, to);
}
