#include "core/collide/occupancy.h"

#include <string.h>

#include "core/state/scene.h"

enum {
    TABLE_MIN = 64,
    /* A mover has at most 6 entries: its tile, the 4 of a diagonal step, and a push. */
    SLOTS_PER_MOVER = 8,
};

void occupancy_forget(struct physics *physics)
{
    physics->occupancy.known = false;
}

static uint32_t first_slot(const struct occupancy *occupancy, uint32_t key)
{
    return (uint32_t)((uint64_t)(key * 2654435769U) * occupancy->table.count >> 32);
}

/* The scene's own tile, where an actor that wraps steps over an edge. */
static inline koma_vec tile_for(const struct physics *physics, uint32_t id, koma_vec tile)
{
    if (physics->wrappers.count == 0)
        return tile;
    return scene_tile_wrapped(physics->sim->scene, tile, sim_traits(physics->sim, id)->wraps);
}

static void insert(struct physics *physics, uint32_t id, koma_vec from, koma_vec to)
{
    struct occupancy *occupancy = &physics->occupancy;
    const struct box tiles = box_between(from, to);
    for (koma_vec tile = tiles.min; tile.y <= tiles.max.y; tile.y++) {
        for (tile.x = tiles.min.x; tile.x <= tiles.max.x; tile.x++) {
            const koma_vec held = tile_for(physics, id, tile);
            const uint32_t key = scene_tile_index(physics->sim->scene, held) + 1;
            uint32_t slot = first_slot(occupancy, key);
            uint64_t probes = 0;
            for (; occupancy->table.at[slot].tile; probes++)
                slot = (slot + 1) & (occupancy->table.count - 1);
            if (!physics_afford(physics, probes))
                return;
            occupancy->table.at[slot] = (struct holding){key, id};
        }
    }
}

static bool know(struct physics *physics)
{
    struct occupancy *occupancy = &physics->occupancy;
    if (occupancy->known)
        return true;
    const id_array movers = physics->movers;
    uint32_t slots = TABLE_MIN;
    while (slots < SLOTS_PER_MOVER * movers.count)
        slots *= 2;
    if (!sim_allocated(physics->sim, ARRAY_RESIZE(&occupancy->table, slots)))
        return false;
    memset(occupancy->table.at, 0, slots * sizeof *occupancy->table.at);

    for (uint32_t i = 0; i < movers.count && !sim_stopped(physics->sim); i++) {
        const struct actor *actor = sim_actor(physics->sim, movers.at[i]);
        if (!sim_traits(physics->sim, movers.at[i])->solid || (actor->flags & ACTOR_PLACED))
            continue;
        const struct box step = actor_step_tiles(actor);
        insert(physics, movers.at[i], step.min, step.max);
    }
    return occupancy->known = true;
}

uint32_t occupancy_next_holder(struct physics *physics, koma_vec tile, uint32_t id, uint32_t from)
{
    tile = tile_for(physics, id, tile);
    if (!scene_has_tile(physics->sim->scene, tile) || !know(physics))
        return NONE;
    const struct occupancy *occupancy = &physics->occupancy;
    const uint32_t key = scene_tile_index(physics->sim->scene, tile) + 1;
    uint32_t holder = NONE;
    for (uint32_t slot = first_slot(occupancy, key); occupancy->table.at[slot].tile;
         slot = (slot + 1) & (occupancy->table.count - 1)) {
        const struct holding holding = occupancy->table.at[slot];
        physics->work++;
        if (holding.tile == key && holding.actor != id && holding.actor >= from &&
            holding.actor < holder &&
            (physics->fallers.count == 0 ||
             !actor_is_unmoved_by(physics->sim, id, holding.actor)) &&
            !traits_ignore(sim_traits(physics->sim, id), sim_traits(physics->sim, holding.actor)))
            holder = holding.actor;
    }
    return holder;
}

void occupancy_hold(struct physics *physics, uint32_t id, koma_vec from, koma_vec to)
{
    if (sim_traits(physics->sim, id)->solid && know(physics))
        insert(physics, id, from, to);
}
