#include "core/replay/undo.h"

#include <string.h>

#include "core/state/copy.h"

enum {
    COPY_AGE_MAX_TICKS = KOMA_TICKS_PER_SECOND
};

/* Adds the objects among `values` that the tour has not met. False when memory runs out. */
static bool list_objects(struct undo *undo, struct tour *tour, struct items values)
{
    for (const struct value *value = values.at; value < values.at + values.count; value++)
        if (value_is(*value, ANY_OBJECT) && value_heap(*value) == HEAP_WORLD &&
            tour_meet(tour, *value) > undo->objects.count && !ARRAY_PUSH(&undo->objects, *value))
            return false;
    return true;
}

static bool list_kept(struct undo *undo)
{
    const koma_map *map = undo->copy.map;
    const struct restartable_state *copied = &undo->copy.state.restartable;
    struct tour tour = {.heap = &copied->heap};
    bool listed = true;
    undo->vars.count = undo->objects.count = 0;
    for (uint32_t var = 0; listed && var < map->vars.count; var++)
        if (map->vars.at[var].kept)
            listed = ARRAY_PUSH(&undo->vars, var) &&
                     list_objects(undo, &tour, (struct items){&copied->vars.at[var], 1});
    for (struct items items; listed && tour_next(&tour, &items);)
        listed = list_objects(undo, &tour, items);
    tour_end(&tour);
    return listed;
}

bool undo_prepare(struct undo *undo, const koma_world *world)
{
    const struct state *state = &world->sim.state;
    if (undo->is_valid && state->tick - undo->copy.state.tick < COPY_AGE_MAX_TICKS)
        return true;
    undo->copy.map = world->sim.map;
    undo->is_valid = state_copy(&undo->copy.state, state) && list_kept(undo);
    return undo->is_valid;
}

/* An object keeps its index for life, so the same index in both heaps is compared. */
static bool object_differs(const struct heap *before, const struct heap *now, struct value object)
{
    if ((uint32_t)object.bits >= now->objects.count)
        return true;
    const struct items a = heap_items(before, object);
    const struct items b = heap_items(now, object);
    return a.count != b.count || (a.count > 0 && memcmp(a.at, b.at, a.count * sizeof *a.at) != 0);
}

bool undo_kept_differs(const struct undo *undo, const koma_world *world)
{
    const struct restartable_state *before = &undo->copy.state.restartable;
    const struct restartable_state *now = &world->sim.state.restartable;
    for (uint32_t i = 0; i < undo->vars.count; i++)
        if (before->vars.at[undo->vars.at[i]].bits != now->vars.at[undo->vars.at[i]].bits)
            return true;
    for (uint32_t i = 0; i < undo->objects.count; i++)
        if (object_differs(&before->heap, &now->heap, undo->objects.at[i]))
            return true;
    return false;
}

koma_status undo_step(const struct undo *undo, koma_world *world)
{
    const uint32_t tick = koma_world_tick(world) - 1;
    sim_allocated(&world->sim, koma_snapshot_restore(&undo->copy, world) == KOMA_OK);
    while (!sim_stopped(&world->sim) && koma_world_tick(world) < tick)
        koma_world_step(world);
    return world->sim.error.status;
}

void undo_free(struct undo *undo)
{
    state_free(&undo->copy.state);
    ARRAY_FREE(&undo->vars);
    ARRAY_FREE(&undo->objects);
}
