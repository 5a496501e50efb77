#include "core/world/scene.h"

#include <string.h>

#include "core/base/search.h"
#include "core/collide/physics.h"
#include "core/collide/rescue.h"
#include "core/move/errand.h"
#include "core/world/actor.h"
#include "core/world/camera.h"
#include "core/world/snapshot.h"

static bool edit_is_before(const void *edit, const void *other)
{
    const struct tile_edit *a = edit;
    const struct tile_edit *b = other;
    return a->scene != b->scene ? a->scene < b->scene : a->index < b->index;
}

/* Where the edit of a tile is in the sorted list, or belongs. */
static uint32_t edit_index(const struct progress *progress, uint32_t scene, uint32_t tile)
{
    const struct tile_edit wanted = {.scene = scene, .index = tile};
    return SEARCH_SORTED(&progress->tile_edits, &wanted, edit_is_before);
}

/* A scene's tiles are the map's own until one is edited. */
static void show_edit(koma_world *world, uint32_t index, uint8_t symbol)
{
    if (world->tiles != world->edited_tiles.at) {
        const size_t count = (size_t)world->scene->columns * (size_t)world->scene->rows;
        if (!world_allocated(world, ARRAY_RESIZE(&world->edited_tiles, count)))
            return;
        world->tiles = memcpy(world->edited_tiles.at, world->tiles, count);
    }
    world->edited_tiles.at[index] = symbol;
    world->physics->walls_grew |= (world->map->tile_flags[symbol] & TILE_SOLID) != 0;
}

void scene_set_tile(koma_world *world, uint32_t scene, koma_vec tile, uint8_t symbol)
{
    struct progress *progress = &world->state.progress;
    const struct scene *edited = &world->map->scenes.at[scene];
    if (!scene_has_tile(edited, tile))
        return;
    const uint32_t index = scene_tile_index(edited, tile);
    const uint32_t at = edit_index(progress, scene, index);
    const bool listed = at < progress->tile_edits.count &&
                        progress->tile_edits.at[at].scene == scene &&
                        progress->tile_edits.at[at].index == index;

    if (symbol == world->map->grids.at[edited->first_tile + index]) {
        if (!listed)
            return;
        ARRAY_ERASE(&progress->tile_edits, at);
    } else if (!listed && progress->tile_edits.count == TILE_EDITS_MAX) {
        world_fail(world, KOMA_OVER_LIMIT, 0, "more than %d tiles have been changed",
                   TILE_EDITS_MAX);
        return;
    } else if (listed || world_allocated(world, ARRAY_OPEN(&progress->tile_edits, at))) {
        progress->tile_edits.at[at] = (struct tile_edit){scene, index, symbol};
    }
    if (edited == world->scene)
        show_edit(world, index, symbol);
}

void scene_refresh(koma_world *world)
{
    const struct progress *progress = &world->state.progress;
    world->scene = &world->map->scenes.at[progress->scene];
    world->tiles = world->map->grids.at + world->scene->first_tile;
    const uint32_t end = edit_index(progress, progress->scene + 1, 0);
    for (uint32_t i = edit_index(progress, progress->scene, 0); i < end; i++)
        show_edit(world, progress->tile_edits.at[i].index, progress->tile_edits.at[i].symbol);
    actors_refresh(world);

    struct physics *physics = world->physics;
    physics->movers_stale = physics->fixtures_stale = physics->walls_grew = true;
    physics->touches.count = 0;
    physics->work = 0;
}

static void arrive(koma_world *world, koma_vec at, koma_fixed dir)
{
    struct actor *player = world_actor(world, PLAYER_ID);
    struct pilot *pilot = &world->state.progress.pilot;
    errand_cancel(world, PLAYER_ID);
    actor_place(world, PLAYER_ID, at);
    player->velocity = (koma_vec){0, 0};
    player->walked = 0;
    if (dir >= 0)
        player->dir = angle_wrap(dir);
    /* A pointer still held would lead on from a door that the player has not yet seen. */
    *pilot = (struct pilot){.dashing = pilot->dashing};
    rescue_buried(world);
    if (!world_stopped(world))
        physics_arrive(world);
    camera_snap(world);
}

void scene_enter(koma_world *world, uint32_t scene, koma_vec at, koma_fixed dir)
{
    struct progress *progress = &world->state.progress;
    /* No walk can end in a scene that does not run, and its script would wait for ever. */
    for (uint32_t i = 0; i < progress->errands.count; i++)
        errand_cancel(world, progress->errands.at[i].actor);
    errands_sweep(world);

    struct actor *player = world_actor(world, PLAYER_ID);
    struct actor newcomer =
        actor_from_placement(world, &world->map->scenes.at[scene].player, scene);
    newcomer.dir = player->dir;
    newcomer.random = player->random;
    newcomer.flags = ACTOR_ALIVE;
    *player = newcomer;

    progress->scene = scene;
    progress->scene_starts = true;
    progress->contacts.count = 0;
    world->state.entries++;
    scene_refresh(world);
    arrive(world, at, dir);
    entry_keep(world);
}

void scene_obey_requests(koma_world *world)
{
    if (world->requests.restart) {
        entry_restore(world);
        scene_refresh(world);
        camera_snap(world);
    } else if (world->requests.go != NONE) {
        const struct marker *marker = &world->map->markers.at[world->requests.go];
        if (marker->scene == world->state.progress.scene)
            arrive(world, marker->at, marker->dir);
        else
            scene_enter(world, marker->scene, marker->at, marker->dir);
    }
}
