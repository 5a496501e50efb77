/* A world as the rest of the core and the frontend see it. Read the state freely; change it through
 * the functions of this folder, which keep the caches in step. */
#ifndef KOMA_WORLD_WORLD_H
#define KOMA_WORLD_WORLD_H

#include "core/base/error.h"
#include "core/map/map.h"
#include "core/world/state.h"

/* In units: 80 x 24 cells. */
enum {
    DEFAULT_VIEW_WIDTH = 640,
    DEFAULT_VIEW_HEIGHT = 384,
};

typedef ARRAY(uint32_t) id_array;

/* What this tick has asked for or found out. Empty between ticks. */
struct requests {
    uint32_t acted_on; /* the actor that the player acts on, or NONE */
    uint32_t go;       /* a marker, or NONE */
    bool restart;
    /* A window, a cutscene or a script's walk has this tick's input, so the player does not. */
    bool input_taken;
};

struct koma_world {
    const koma_map *map;
    struct state state;
    koma_error error;
    struct requests requests;

    /* Caches and scratch space. All follow from the state, and none is in a snapshot. */
    const struct scene *scene;
    const uint8_t *tiles;  /* the current scene's, edits included */
    id_array cast;         /* the living actors of the current scene, hidden ones too, by id */
    uint32_t cast_version; /* changes whenever `cast` does */
    ARRAY(uint8_t) edited_tiles;
    id_array changed;   /* the unborn, the doomed and the lately removed */
    uint32_t free_from; /* no id below this is free */
    struct physics *physics;
    struct occupancy *occupancy;
    struct way_finder *way_finder;
    struct script_cache *script_cache;
};

/* Stops the world, unless it has stopped already. `line` is in the map, or 0. Always false. */
bool world_fail(koma_world *world, koma_status status, uint32_t line, const char *format, ...)
    PRINTF_LIKE(4, 5);

static inline bool world_stopped(const koma_world *world)
{
    return world->error.status != KOMA_OK;
}

/* Passes `allocated` through, and stops the world if it is false. */
static inline bool world_allocated(koma_world *world, bool allocated)
{
    if (!allocated && !world_stopped(world))
        error_no_memory(&world->error);
    return allocated;
}

static inline struct actor *world_actor(const koma_world *world, uint32_t id)
{
    return &world->state.actors.at[id];
}

static inline const struct traits *world_traits(const koma_world *world, uint32_t id)
{
    return &world->map->traits.at[world_actor(world, id)->traits];
}

/* With one to spare, so that rows have an address even when they are empty. */
static inline size_t own_var_values(const koma_map *map, uint32_t actors)
{
    return (size_t)actors * map->own_vars.count + 1;
}

static inline int32_t *world_own_vars(const koma_world *world, uint32_t id)
{
    return world->state.progress.own_vars.at + (size_t)id * world->map->own_vars.count;
}

#endif
