/* Making, changing and removing actors. Values out of range are clamped. */
#ifndef KOMA_STATE_ACTOR_H
#define KOMA_STATE_ACTOR_H

#include "core/map/program.h"
#include "core/state/sim.h"

static inline struct actor_ref actor_ref_of(const struct sim *sim, uint32_t id)
{
    return (struct actor_ref){id, sim_actor(sim, id)->generation};
}

/* The id of a living or unborn actor in any scene, or NONE if it has been removed. */
uint32_t actor_resolve(const struct sim *sim, struct actor_ref ref);

/* The id of an actor that still has it, and has one of those flags; or NONE. */
static inline uint32_t value_actor_with(const struct sim *sim, struct value value, uint8_t flags)
{
    const uint32_t id = value_id(value);
    if (value_type(value) != VALUE_ACTOR || id >= sim->state.actors.count)
        return NONE;
    const struct actor *actor = sim_actor(sim, id);
    return (actor->flags & flags) && value_generation(actor_value(id, actor->generation, 0)) ==
                                         value_generation(value)
               ? id
               : NONE;
}

/* The id of an actor that still exists, or NONE. */
static inline uint32_t value_actor(const struct sim *sim, struct value value)
{
    return value_actor_with(sim, value, ACTOR_ALIVE | ACTOR_UNBORN);
}

/* Put there by the map, and not spawned. */
static inline bool actor_is_placed(const struct sim *sim, uint32_t id)
{
    return id < sim->map->placements.count;
}

static inline bool value_is_spawned(const struct sim *sim, struct value value)
{
    return value_type(value) == VALUE_ACTOR && !actor_is_placed(sim, value_id(value));
}

/* Alive, not hidden, and in the current scene. */
static inline bool actor_is_present(const struct sim *sim, uint32_t id)
{
    const struct actor *actor = sim_actor(sim, id);
    return (actor->flags & (ACTOR_ALIVE | ACTOR_HIDDEN)) == ACTOR_ALIVE &&
           actor->scene == sim->state.restartable.scene;
}

/* A player who has quit stays a tick for `on quit`, but neither moves nor pushes anyone. */
static inline bool actor_has_quit(const struct sim *sim, uint32_t id)
{
    return actor_is_player(sim, id) && !player_stays(sim_player(sim, id));
}

/* A mover can change place by itself or be pushed. Any other actor is a fixture. */
static inline bool actor_is_mover(const struct sim *sim, uint32_t id)
{
    const struct actor *actor = sim_actor(sim, id);
    const struct traits *traits = sim_traits(sim, id);
    /* A spawned blast or sword never moves, but must touch the fixtures under it. */
    const bool spawned_sensor = !actor_is_placed(sim, id) && !traits->solid;
    return shape_is_simple(&traits->shape) &&
           (model_has(actor->model, MODEL_MOVES) || actor_is_player(sim, id) || traits->pushable ||
            spawned_sensor || (actor->flags & (ACTOR_HAS_WALK_ORDER | ACTOR_STEPPING)));
}

static inline bool actor_falls(const struct actor *actor)
{
    return model_has(actor->model, MODEL_FALLS);
}

/* Whether one solid mover gives no way to another, as a lift gives none to its rider. */
static inline bool actor_is_unmoved_by(const struct sim *sim, uint32_t id, uint32_t other)
{
    return actor_falls(sim_actor(sim, other)) && !actor_falls(sim_actor(sim, id)) &&
           !sim_traits(sim, id)->pushable;
}

/* Whether it goes about at random, and heeds nobody. */
static inline bool actor_wanders(const struct sim *sim, uint32_t id)
{
    const koma_model model = sim_actor(sim, id)->model;
    return model_has(model, MODEL_ROAMS) && !model_has(model, MODEL_HUNTS);
}

/* The triggers that it has handlers for, as a set of trigger_bit. */
static inline uint32_t actor_triggers(const struct sim *sim, uint32_t id)
{
    return sim->map->program->traits_triggers.at[sim_actor(sim, id)->traits];
}

static inline bool actor_takes_action(const struct sim *sim, uint32_t id)
{
    return actor_triggers(sim, id) & trigger_bit(TRIGGER_ACTION);
}

/* The tile that a grid step is from, as `min`, and to, as `max`. With no step, both are the
 * actor's. */
struct box actor_step_tiles(const struct actor *actor);

/* "" for none. */
const char *actor_name(const struct sim *sim, uint32_t id);
const char *actor_kind_name(const struct sim *sim, uint32_t id);
const char *traits_kind_name(const koma_map *map, uint32_t traits);

/* A new actor that is nowhere yet. */
static inline struct actor actor_from_traits(const koma_map *map, uint32_t index)
{
    const struct traits *traits = &map->traits.at[index];
    return (struct actor){
        .speed = traits->speed,
        .traits = index,
        .generation = 1,
        .sprite = traits->sprite,
        .model = (uint8_t)traits->model,
        .flags = (uint8_t)(ACTOR_ALIVE | (traits->hidden ? ACTOR_HIDDEN : 0) |
                           (model_has(traits->model, MODEL_ON_GRID) ? ACTOR_PLACED : 0)),
    };
}

/* A new actor, as a placement in `scene` describes it. */
struct actor actor_from_placement(const struct sim *sim, const struct placement *placement,
                                  uint32_t scene);

/* A placed actor as the map has it. */
struct actor actor_as_placed(const struct sim *sim, uint32_t id);

/* The values that those traits start an actor's own variables at. Any list is the map's. */
void actor_initial_vars(const koma_map *map, const struct traits *traits, struct value *row);

/* Gives an actor those values. False, having stopped the world, if there is no room for a list. */
bool actor_start_vars(struct sim *sim, uint32_t id);

/* Spawns any kind but the player's into the current scene, seeding the new stream from `random`.
 * Returns NONE, having stopped the world, past ACTORS_MAX or when memory runs out. */
uint32_t actor_spawn(struct sim *sim, uint32_t kind, koma_vec at, uint32_t *random);

/* The player can be neither removed nor hidden. */
void actor_remove(struct sim *sim, uint32_t id);
void actor_set_hidden(struct sim *sim, uint32_t id, bool hidden);

/* Putting an actor elsewhere ends its walk. A shift does the same, unless it is only a nudge of a
 * few units, such as a wind or a conveyor gives in each tick. */
void actor_place(struct sim *sim, uint32_t id, koma_vec at);
void actor_shift(struct sim *sim, uint32_t id, koma_vec at);

/* Brings an actor that wraps, and whose centre has left the current scene, in at the other side. */
void actor_wrap(struct sim *sim, uint32_t id);

void actor_set_velocity(struct sim *sim, uint32_t id, koma_vec velocity);
void actor_set_dir(struct sim *sim, uint32_t id, koma_fixed dir);
void actor_set_speed(struct sim *sim, uint32_t id, koma_fixed speed);

/* `model` is one of the map's. Does nothing to a shape that cannot move. */
void actor_set_model(struct sim *sim, uint32_t id, koma_model model);

/* Tells collision that an actor has appeared, gone, been put somewhere, or may have become or
 * ceased to be a mover. The functions above do so themselves. */
void actor_note_change(struct sim *sim, uint32_t id);

/* Ends the tick: adds the unborn and drops the doomed. */
void actors_settle(struct sim *sim);

/* The actors' parts of sim_refresh and of sim_enter_scene. */
void actors_refresh(struct sim *sim);
void actors_enter_scene(struct sim *sim);

#endif
