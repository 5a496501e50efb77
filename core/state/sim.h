/*
 * A simulation: a map, a state, and the lists that follow from the two. It is what every system
 * below the world works on, and it knows of none of them.
 *
 * Read the state freely. Change actors and tiles through this folder's functions, which keep the
 * lists in step.
 */
#ifndef KOMA_STATE_SIM_H
#define KOMA_STATE_SIM_H

#include <assert.h>

#include "core/base/error.h"
#include "core/map/program.h"
#include "core/state/state.h"

typedef ARRAY(uint32_t) id_array;

/* What scripts have asked to happen when the tick ends. */
struct requests {
    struct marker go;    /* its scene is NONE for none */
    struct marker visit; /* likewise */
    bool restart, leave;
    uint64_t lone_restarts; /* a bit for each player who restarts while others play on */
};

#define NO_REQUESTS ((struct requests){.go.scene = NONE, .visit.scene = NONE})

/* What has changed since collision last looked. */
struct stale {
    bool movers, fixtures;
    bool walls_grew; /* so any solid mover may be inside one */
    bool placed_any; /* some actor of the scene is ACTOR_PLACED */
};

/* A touch that an actor that is not solid ran into, and how far through its move that was. */
struct passing {
    uint64_t key; /* the contact's */
    int32_t time;
};

enum {
    UNKEPT_SCENES_MAX = 8
};

/* The scenes whose placed actors may differ from the restart point's. Entering a scene then need
 * not look at all the others. Zeroed, it stands for every scene. */
struct unkept_scenes {
    uint32_t count;
    uint16_t at[UNKEPT_SCENES_MAX];
};

struct sim {
    const koma_map *map;
    struct state state;
    koma_error error; /* why it stopped */
    struct requests requests;
    ARRAY(struct passing) passings; /* from a tick's collisions, for its scripts */
    uint32_t selected;              /* the player whom the API means; no part of the state */

    /* All of these follow from the state, and none is in a snapshot. */
    const struct scene *scene;
    const uint8_t *tiles; /* the current scene's, edits included */
    ARRAY(uint8_t) edited_tiles;
    struct unkept_scenes unkept;
    id_array scene_actors; /* the living actors of the current scene, hidden ones too, by id */
    uint32_t scene_actors_version; /* changes whenever they do */
    id_array changed;              /* the unborn, the doomed and the lately removed */
    uint32_t free_from;            /* no id below this is free */
    struct stale stale;
    bool fog_is_current; /* all that shows from the tile `fog_seen_from` is remembered */
    koma_vec fog_seen_from;
};

/* Gives a zeroed simulation the actors and variables that the map starts with. No scene has been
 * entered yet. False when memory runs out; free it either way. */
bool sim_init(struct sim *sim, const koma_map *map, uint64_t seed, koma_vec view);
void sim_free(struct sim *sim);

/* Works out the lists again, after the state has been replaced. */
void sim_refresh(struct sim *sim);

/* The same, at less cost, where only another scene has become the current one. */
void sim_enter_scene(struct sim *sim);

/* Notes that a scene's placed actors may come to differ from the restart point's. */
void sim_note_unkept(struct sim *sim, uint32_t scene);

/* Stops the world, unless it has stopped already. `line` is in the map, or 0. Always false. */
bool sim_fail(struct sim *sim, koma_status status, uint32_t line, const char *format, ...)
    PRINTF_LIKE(4, 5);
bool sim_fail_v(struct sim *sim, koma_status status, uint32_t line, const char *format,
                va_list arguments) PRINTF_LIKE(4, 0);

static inline bool sim_stopped(const struct sim *sim)
{
    return sim->error.status != KOMA_OK;
}

/* Passes `allocated` through, and stops the world if it is false. */
static inline bool sim_allocated(struct sim *sim, bool allocated)
{
    if (!allocated && !sim_stopped(sim))
        error_no_memory(&sim->error);
    return allocated;
}

/* Those that the state's values may name. */
static inline struct heaps sim_heaps(const struct sim *sim)
{
    return (struct heaps){
        {[HEAP_WORLD] = &sim->state.restartable.heap, [HEAP_MAP] = &sim->map->program->constants}};
}

/* Replaces each list of the map's among `values` with the world's own copy. False, having stopped
 * the world, if there is no room. */
bool sim_adopt(struct sim *sim, struct value *values, uint32_t count);

static inline struct actor *sim_actor(const struct sim *sim, uint32_t id)
{
    assert(id < sim->state.actors.count);
    return &sim->state.actors.at[id];
}

/* Use this to change an actor that may be in another scene, or `restart` could undo too much. */
static inline struct actor *sim_actor_to_change(struct sim *sim, uint32_t id)
{
    struct actor *actor = sim_actor(sim, id);
    if (actor->scene != sim->state.restartable.scene)
        sim_note_unkept(sim, actor->scene);
    return actor;
}

static inline const struct traits *sim_traits(const struct sim *sim, uint32_t id)
{
    return &sim->map->traits.at[sim_actor(sim, id)->traits];
}

/* How many values the actors' own variables take. One is spare, so that a row has an address even
 * in a map with no such variables. */
static inline size_t own_var_values(const koma_map *map, uint32_t actors)
{
    return (size_t)actors * map->own_vars.count + 1;
}

static inline struct value *sim_own_vars(const struct sim *sim, uint32_t id)
{
    return sim->state.restartable.own_vars.at + (size_t)id * sim->map->own_vars.count;
}

static inline bool actor_is_player(const struct sim *sim, uint32_t id)
{
    return id < sim->state.players.count;
}

static inline struct player *sim_player(const struct sim *sim, uint32_t id)
{
    assert(actor_is_player(sim, id));
    return &sim->state.players.at[id];
}

/* Whether the actor is a player whose message window is open. */
static inline bool actor_is_talking(const struct sim *sim, uint32_t id)
{
    return actor_is_player(sim, id) && sim_player(sim, id)->window.open;
}

#endif
