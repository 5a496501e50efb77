#include "core/world/snapshot.h"

#include <string.h>

#include "core/world/actor.h"
#include "core/world/scene.h"

struct koma_snapshot {
    const koma_map *map;
    struct state state;
    koma_error error;
};

/* Each copy below takes all the plain fields by assignment, having set its own arrays aside. */

static bool progress_copy(struct progress *to, const struct progress *from)
{
    const struct progress own = *to;
    *to = *from;
    to->vars = own.vars;
    to->own_vars = own.own_vars;
    to->tile_edits = own.tile_edits;
    to->errands = own.errands;
    to->contacts = own.contacts;
    to->scripts = own.scripts;
    return ARRAY_COPY(&to->vars, &from->vars) && ARRAY_COPY(&to->own_vars, &from->own_vars) &&
           ARRAY_COPY(&to->tile_edits, &from->tile_edits) &&
           ARRAY_COPY(&to->errands, &from->errands) && ARRAY_COPY(&to->contacts, &from->contacts) &&
           script_state_copy(&to->scripts, &from->scripts);
}

static bool state_copy(struct state *to, const struct state *from)
{
    const struct state own = *to;
    *to = *from;
    to->actors = own.actors;
    to->progress = own.progress;
    to->entry.progress = own.entry.progress;
    to->entry.actors = own.entry.actors;
    return ARRAY_COPY(&to->actors, &from->actors) &&
           progress_copy(&to->progress, &from->progress) &&
           progress_copy(&to->entry.progress, &from->entry.progress) &&
           ARRAY_COPY(&to->entry.actors, &from->entry.actors);
}

static void progress_free(struct progress *progress)
{
    ARRAY_FREE(&progress->vars);
    ARRAY_FREE(&progress->own_vars);
    ARRAY_FREE(&progress->tile_edits);
    ARRAY_FREE(&progress->errands);
    ARRAY_FREE(&progress->contacts);
    script_state_free(&progress->scripts);
}

void state_free(struct state *state)
{
    ARRAY_FREE(&state->actors);
    ARRAY_FREE(&state->entry.actors);
    progress_free(&state->progress);
    progress_free(&state->entry.progress);
}

static bool is_as_placed(const koma_world *world, uint32_t id)
{
    if (id >= world->map->placements.count)
        return false;
    const struct actor placed = actor_as_placed(world, id);
    return memcmp(&placed, world_actor(world, id), sizeof placed) == 0;
}

void entry_keep(koma_world *world)
{
    struct entry *entry = &world->state.entry;
    bool allocated = progress_copy(&entry->progress, &world->state.progress);
    entry->actor_count = world->state.actors.count;
    entry->actors.count = 0;
    for (uint32_t id = 0; id < entry->actor_count && allocated; id++)
        if (!is_as_placed(world, id))
            allocated =
                ARRAY_PUSH(&entry->actors, (struct changed_actor){id, *world_actor(world, id)});
    world_allocated(world, allocated);
}

void entry_restore(koma_world *world)
{
    struct state *state = &world->state;
    /* The frontend may be holding Shift for it, and would not know of a change. */
    const bool dashing = state->progress.pilot.dashing;
    if (!world_allocated(world, progress_copy(&state->progress, &state->entry.progress)))
        return;
    state->progress.pilot.dashing = dashing;

    state->actors.count = state->entry.actor_count;
    for (uint32_t id = 0; id < world->map->placements.count; id++)
        state->actors.at[id] = actor_as_placed(world, id);
    for (uint32_t i = 0; i < state->entry.actors.count; i++)
        state->actors.at[state->entry.actors.at[i].id] = state->entry.actors.at[i].actor;
}

koma_snapshot *koma_snapshot_create(const koma_world *world)
{
    koma_snapshot *snapshot = calloc(1, sizeof *snapshot);
    if (!snapshot || !state_copy(&snapshot->state, &world->state)) {
        koma_snapshot_destroy(snapshot);
        return NULL;
    }
    snapshot->map = world->map;
    snapshot->error = world->error;
    return snapshot;
}

koma_status koma_snapshot_restore(const koma_snapshot *snapshot, koma_world *world)
{
    if (snapshot->map != world->map)
        return KOMA_BAD_ARGUMENT;
    /* Made apart, so that running out of memory leaves the world as it was. */
    struct state copy = {0};
    if (!state_copy(&copy, &snapshot->state)) {
        state_free(&copy);
        return KOMA_NO_MEMORY;
    }
    state_free(&world->state);
    world->state = copy;
    world->error = snapshot->error;
    scene_refresh(world);
    return world->error.status == KOMA_NO_MEMORY ? KOMA_NO_MEMORY : KOMA_OK;
}

void koma_snapshot_destroy(koma_snapshot *snapshot)
{
    if (snapshot)
        state_free(&snapshot->state);
    free(snapshot);
}
