/* A world: a simulation, and the systems that move it on. This folder runs them in order, and puts
 * the functions of koma.h in front of them. */
#ifndef KOMA_WORLD_WORLD_H
#define KOMA_WORLD_WORLD_H

#include "core/move/steer.h"
#include "core/script/scripts.h"
#include "core/world/query.h"

/* Who is calling the API, from the least restricted to the most. */
enum caller {
    CALLER_OUTSIDE, /* between steps */
    CALLER_TICK_RULE,
    CALLER_MODEL,
};

struct window_texts {
    ARRAY(char) message, question;
};

struct koma_world {
    struct sim sim;
    enum caller caller;
    uint32_t *scene_hits; /* NULL, or a coverage's mark for each scene that has been reached */

    /* Scratch space, of which nothing is in a snapshot. */
    struct physics physics;
    struct steering steering;
    struct scripts scripts;
    struct query_index *queries;      /* apart, since a query changes it and the world is const */
    struct window_texts window_texts; /* this and the next are what the API last returned */
    ARRAY(char) status_text;
};

/* The library's own use of koma_world_message, _choice and _answer goes between these two, so that
 * it spoils no text that its caller holds. */
struct window_texts world_set_texts_aside(koma_world *world);
void world_put_texts_back(koma_world *world, struct window_texts texts);

struct koma_snapshot {
    const koma_map *map;
    struct state state;
    koma_error error;
};

/* koma_world_create, under any known version of the rules. */
koma_world *world_create(const koma_map *map, const koma_world_def *def, uint32_t rules_version);

/* The one whom the API speaks for. */
static inline struct player *world_player(const koma_world *world)
{
    return sim_player(&world->sim, world->sim.selected);
}

koma_handle world_handle(const koma_world *world, uint32_t id);

/* The id of a living or unborn actor in any scene, or NONE for a stale handle. */
uint32_t world_resolve(const koma_world *world, koma_handle handle);

/* An actor as the API gives it. `actor` is the state of `id`, at this or an earlier time. */
koma_actor world_describe_actor(const koma_world *world, uint32_t id, const struct actor *actor);

/* KOMA_OK if the caller may change actors and tiles now, and otherwise the status to give it. */
koma_status world_admit_change(const koma_world *world);

/* The parts of a key. */
enum {
    KEY_SCRIPTS = 1 << 0, /* the global variables, the tiles, the running scripts and the window */
    KEY_ACTORS = 1 << 1,  /* all but the players; a wanderer's place and motion are left out */
    KEY_DETAILS = 1 << 2, /* the players, touches, cooldowns and the scripts' random stream */
    KEY_FACING = 1 << 3,  /* the players' `dir`, which their details leave out */
};

/* A hash of those parts of the state, which leaves out the clock. Unlike koma_world_hash, it is
 * only for comparing worlds within one process. */
uint64_t world_key(const koma_world *world, uint32_t parts);

/* Brings every system into step, after the state has been replaced. */
void world_refresh(koma_world *world);

/* The same, where only another scene has become the current one. */
void world_enter_scene(koma_world *world);

#endif
