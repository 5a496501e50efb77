#include "core/draw/regions.h"

#include <inttypes.h>

#include "core/base/cell.h"
#include "core/draw/viewpoint.h"
#include "core/move/control.h"
#include "core/state/actor.h"
#include "core/world/world.h"

void regions_add(koma_regions *regions, koma_area area, koma_region_kind kind, uint32_t index)
{
    if (regions->count < KOMA_REGIONS_MAX)
        regions->at[regions->count++] = (koma_region){area, kind, index};
}

void regions_keep_only(koma_regions *regions, koma_region_kind kind)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < regions->count; i++)
        if (regions->at[i].kind == kind)
            regions->at[kept++] = regions->at[i];
    regions->count = kept;
}

koma_region koma_regions_find(const koma_regions *regions, int32_t column, int32_t row)
{
    for (uint32_t i = regions->count; i-- > 0;)
        if (area_holds(regions->at[i].area, column, row))
            return regions->at[i];
    return (koma_region){.kind = KOMA_REGION_WORLD};
}

/* How many cells the actor that was seen at a world cell has moved since, or zero. */
static koma_vec actor_moved(const koma_regions *seen, const koma_world *world, koma_vec cell)
{
    const struct sim *sim = &world->sim;
    const koma_vec clicked = {cell.x * CELL_WIDTH + CELL_WIDTH / 2,
                              cell.y * CELL_HEIGHT + CELL_HEIGHT / 2};
    /* The last drawn was on top. */
    for (uint32_t i = seen->actor_count; i-- > 0;) {
        const uint32_t id = world_resolve(world, seen->actors[i].handle);
        if (id == NONE || !actor_is_present(sim, id))
            continue;
        const koma_vec moved = vec_sub(sim_actor(sim, id)->at, seen->actors[i].at);
        if (ripple_touches(sim, vec_add(clicked, moved), id))
            return (koma_vec){(koma_fixed)divide_round(moved.x, CELL_WIDTH),
                              (koma_fixed)divide_round(moved.y, CELL_HEIGHT)};
    }
    return (koma_vec){0, 0};
}

koma_vec koma_regions_follow(const koma_regions *seen, const koma_world *world, int32_t column,
                             int32_t row)
{
    const bool near = imaxabs(column) <= KOMA_VIEW_MAX / KOMA_CELL_WIDTH &&
                      imaxabs(row) <= KOMA_VIEW_MAX / KOMA_CELL_HEIGHT;
    if (!near || seen->scene_entries != world->sim.state.entries || world->sim.state.on_title)
        return (koma_vec){column, row};
    const struct player *player = world_player(world);
    const koma_vec origin = viewpoint_origin(&world->sim, player, viewpoint_size(player));
    const koma_vec cell = vec_add(seen->origin, (koma_vec){column, row});
    return vec_sub(vec_add(cell, actor_moved(seen, world, cell)), origin);
}
