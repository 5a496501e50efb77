#include "core/state/actor.h"

#include <string.h>

#include "core/base/random.h"
#include "core/base/search.h"
#include "core/state/remains.h"
#include "core/state/rules_changes.h"
#include "core/state/scene.h"
#include "core/state/walk_order.h"

enum {
    /* A removed actor's id stays out of use until the contacts that name it have ended. */
    ID_HOLD_TICKS = 2,
    /* Less than the gap between a player on a tile's centre and a pit in the next tile. */
    NUDGE_MAX = 4 * KOMA_UNIT,
};

uint32_t actor_resolve(const struct sim *sim, struct actor_ref ref)
{
    if (ref.id >= sim->state.actors.count)
        return NONE;
    const struct actor *actor = sim_actor(sim, ref.id);
    const bool exists = actor->flags & (ACTOR_ALIVE | ACTOR_UNBORN);
    return exists && actor->generation == ref.generation ? ref.id : NONE;
}

const char *actor_name(const struct sim *sim, uint32_t id)
{
    const koma_map *map = sim->map;
    if (actor_is_player(sim, id))
        return "player";
    return map_text(map, actor_is_placed(sim, id) ? map->placements.at[id].name : 0);
}

const char *traits_kind_name(const koma_map *map, uint32_t traits)
{
    const uint32_t kind = map->traits.at[traits].kind;
    return map_text(map, kind == NONE || kind == PLAYER_KIND ? 0 : map->kinds.at[kind].name);
}

const char *actor_kind_name(const struct sim *sim, uint32_t id)
{
    return traits_kind_name(sim->map, sim_actor(sim, id)->traits);
}

struct actor actor_from_placement(const struct sim *sim, const struct placement *placement,
                                  uint32_t scene)
{
    struct actor actor = actor_from_traits(sim->map, placement->traits);
    actor.at = placement->at;
    actor.dir = angle_wrap(placement->dir);
    actor.random = random_stream(sim->state.seed, placement->key);
    actor.scene = (uint16_t)scene;
    return actor;
}

static bool scene_ends_before(const void *scene, const void *id)
{
    const struct span placements = ((const struct scene *)scene)->placements;
    return placements.first + placements.count <= *(const uint32_t *)id;
}

struct actor actor_as_placed(const struct sim *sim, uint32_t id)
{
    const koma_map *map = sim->map;
    if (actor_is_player(sim, id)) {
        struct actor actor = actor_from_placement(sim, &map->scenes.at[0].player, 0);
        actor.random = random_stream(sim->state.seed, id);
        actor.flags = id == FIRST_PLAYER ? actor.flags : 0;
        return actor;
    }
    return actor_from_placement(sim, &map->placements.at[id],
                                SEARCH_SORTED(&map->scenes, &id, scene_ends_before));
}

static void set_vars(const koma_map *map, struct span values, struct value *row)
{
    for (uint32_t i = values.first; i < values.first + values.count; i++)
        row[map->own_var_values.at[i].var] = map->own_var_values.at[i].value;
}

void actor_initial_vars(const koma_map *map, const struct traits *traits, struct value *row)
{
    for (uint32_t i = 0; i < map->own_vars.count; i++)
        row[i] = map->own_vars.at[i].initial;
    if (traits->kind != NONE)
        set_vars(map, map->kinds.at[traits->kind].own_vars, row);
    set_vars(map, traits->own_vars, row);
}

bool actor_start_vars(struct sim *sim, uint32_t id)
{
    actor_initial_vars(sim->map, sim_traits(sim, id), sim_own_vars(sim, id));
    return sim_adopt(sim, sim_own_vars(sim, id), sim->map->own_vars.count);
}

struct box actor_step_tiles(const struct actor *actor)
{
    const koma_vec tile = tile_of(actor->at);
    const koma_vec past = vec_sub(actor->at, tile_centre(tile));
    if (!(actor->flags & ACTOR_STEPPING) || vec_is_zero(past))
        return (struct box){tile, tile};
    const koma_vec axes = {sign32(actor->velocity.x), sign32(actor->velocity.y)};
    /* Each axis by itself, since the middle of a diagonal step is the corner of four tiles. */
    const koma_vec to = {tile.x + (past.x * axes.x > 0 ? axes.x : 0),
                         tile.y + (past.y * axes.y > 0 ? axes.y : 0)};
    return (struct box){vec_sub(to, axes), to};
}

static koma_vec within_margin(const struct sim *sim, uint32_t scene, koma_vec at)
{
    const koma_vec size = scene_size(&sim->map->scenes.at[scene]);
    return (koma_vec){clamp32(at.x, -SCENE_MARGIN, size.x + SCENE_MARGIN),
                      clamp32(at.y, -SCENE_MARGIN, size.y + SCENE_MARGIN)};
}

/* The lowest id that no placement owns and no actor uses, or NONE. */
static uint32_t claim_id(struct sim *sim)
{
    actor_array *actors = &sim->state.actors;
    uint32_t id = sim->free_from;
    while (id < actors->count && actors->at[id].flags)
        id++;
    sim->free_from = id;
    if (id < actors->count)
        return id;
    if (id >= ACTORS_MAX) {
        sim_fail(sim, KOMA_OVER_LIMIT, 0, "spawning would pass the limit of %d actors", ACTORS_MAX);
        return NONE;
    }
    const size_t values = own_var_values(sim->map, id + 1);
    const bool allocated =
        ARRAY_RESIZE(&sim->state.restartable.own_vars, values) &&
        ARRAY_RESIZE(&sim->state.restartable.serials, id + 1 - sim->map->placements.count) &&
        ARRAY_PUSH(actors, (struct actor){0});
    return sim_allocated(sim, allocated) ? id : NONE;
}

uint32_t actor_spawn(struct sim *sim, uint32_t kind, koma_vec at, uint32_t *random)
{
    assert(kind != PLAYER_KIND && kind < sim->map->kinds.count);
    /* Drawn first, because `random` may point into the actors, which a new one can move. */
    const uint32_t scene = sim->state.restartable.scene;
    const struct placement placement = {.traits = sim->map->kinds.at[kind].traits,
                                        .at = within_margin(sim, scene, at),
                                        .dir = sim->map->kinds.at[kind].dir,
                                        .key = random_next(random)};
    const uint32_t id = claim_id(sim);
    if (id == NONE || !sim_allocated(sim, ARRAY_PUSH(&sim->changed, id)))
        return NONE;

    struct actor *actor = sim_actor(sim, id);
    const uint32_t generation = actor->generation + 1;
    *actor = actor_from_placement(sim, &placement, scene);
    actor->generation = generation;
    sim->state.last_serial = sim->state.last_serial % UINT32_MAX + 1;
    sim->state.restartable.serials.at[id - sim->map->placements.count] = sim->state.last_serial;
    actor->flags = (uint8_t)((actor->flags & ACTOR_HIDDEN) | ACTOR_UNBORN | ACTOR_PLACED);
    return actor_start_vars(sim, id) ? id : NONE;
}

void actor_remove(struct sim *sim, uint32_t id)
{
    struct actor *actor = sim_actor_to_change(sim, id);
    if (actor_is_player(sim, id) || (actor->flags & ACTOR_DOOMED) ||
        !(actor->flags & (ACTOR_ALIVE | ACTOR_UNBORN)))
        return;
    if ((actor->flags & ACTOR_UNBORN) || sim_allocated(sim, ARRAY_PUSH(&sim->changed, id)))
        actor->flags |= ACTOR_DOOMED;
}

void actor_note_change(struct sim *sim, uint32_t id)
{
    sim->stale.movers = true;
    if (actor_is_present(sim, id) && !actor_is_mover(sim, id)) {
        sim->stale.fixtures = true;
        sim->stale.walls_grew |= sim_traits(sim, id)->solid;
    }
}

/* Stops any step, and has the actor checked against the walls. */
static void mark_placed(struct sim *sim, uint32_t id)
{
    struct actor *actor = sim_actor_to_change(sim, id);
    if (actor->flags & ACTOR_STEPPING)
        actor->velocity = (koma_vec){0, 0};
    actor->flags = (uint8_t)((actor->flags & ~ACTOR_STEPPING) | ACTOR_PLACED);
    sim->stale.placed_any = true;
    actor_note_change(sim, id);
}

void actor_set_hidden(struct sim *sim, uint32_t id, bool hidden)
{
    struct actor *actor = sim_actor(sim, id);
    if (actor_is_player(sim, id) || hidden == ((actor->flags & ACTOR_HIDDEN) != 0))
        return;
    actor->flags ^= ACTOR_HIDDEN;
    walk_order_cancel(sim, id);
    mark_placed(sim, id);
}

void actor_place(struct sim *sim, uint32_t id, koma_vec at)
{
    struct actor *actor = sim_actor(sim, id);
    struct walk_order *order = walk_order_find(sim, id);
    if (actor_is_player(sim, id) && !vec_equal(tile_of(actor->at), tile_of(at)) &&
        rules_have(sim, CHANGE_KEEP_PRESSES))
        player_forget_presses(sim_player(sim, id));
    if (order && !vec_equal(at, actor->at) && rules_have(sim, CHANGE_PLACING_ENDS_WALK)) {
        walk_order_cancel(sim, id);
        /* Or a player who is lifted out of a pit would coast on, and fall in again. */
        actor->velocity = (koma_vec){0, 0};
    } else if (order) {
        order->has_waypoint = false;
    }
    if (!vec_equal(at, actor->at))
        actor->flags &= (uint8_t)~ACTOR_GROUNDED;
    actor->at = within_margin(sim, actor->scene, at);
    mark_placed(sim, id);
}

void actor_shift(struct sim *sim, uint32_t id, koma_vec at)
{
    struct actor *actor = sim_actor(sim, id);
    if (vec_extent(vec_sub(at, actor->at)) > NUDGE_MAX ||
        !rules_have(sim, CHANGE_PLACING_ENDS_WALK)) {
        actor_place(sim, id, at);
        return;
    }
    at = within_margin(sim, actor->scene, at);
    /* A walk looks for its arrival in the next tick, so the place just reached goes along. */
    struct walk_order *order = walk_order_find(sim, id);
    if (order && vec_equal(order->waypoint, actor->at))
        order->waypoint = at;
    if (order && vec_equal(order->goal, actor->at))
        order->goal = at;
    actor->at = at;
    mark_placed(sim, id);
}

void actor_wrap(struct sim *sim, uint32_t id)
{
    struct actor *actor = sim_actor(sim, id);
    actor->at = vec_wrapped(actor->at, scene_size(sim->scene), sim_traits(sim, id)->wraps);
}

void actor_set_velocity(struct sim *sim, uint32_t id, koma_vec velocity)
{
    struct actor *actor = sim_actor_to_change(sim, id);
    if (model_has(actor->model, MODEL_DRIFTS)) {
        if (actor->flags & ACTOR_STEPPING)
            mark_placed(sim, id);
        actor->velocity = (koma_vec){clamp32(velocity.x, -SPEED_MAX, SPEED_MAX),
                                     clamp32(velocity.y, -SPEED_MAX, SPEED_MAX)};
    }
}

/* A wanderer works out its velocity only when it turns. */
static void renew_heading(struct actor *actor)
{
    if (model_has(actor->model, MODEL_KEEPS_COURSE) && !(actor->flags & ACTOR_STEPPING) &&
        !vec_is_zero(actor->velocity))
        actor->velocity = vec_along(angle_direction(actor->dir), actor->speed);
}

void actor_set_dir(struct sim *sim, uint32_t id, koma_fixed dir)
{
    sim_actor_to_change(sim, id)->dir = angle_wrap(dir);
    renew_heading(sim_actor(sim, id));
}

void actor_set_speed(struct sim *sim, uint32_t id, koma_fixed speed)
{
    sim_actor_to_change(sim, id)->speed = clamp32(speed, 0, SPEED_MAX);
    renew_heading(sim_actor(sim, id));
}

void actor_set_model(struct sim *sim, uint32_t id, koma_model model)
{
    assert(model_name(sim->map, model));
    struct actor *actor = sim_actor(sim, id);
    if (actor->model == model || !shape_is_simple(&sim_traits(sim, id)->shape))
        return;
    /* Stepping on to ice keeps the walker's momentum. */
    if (model_has(model, MODEL_DRIFTS))
        actor->flags &= (uint8_t)~ACTOR_STEPPING;
    else
        actor->velocity = (koma_vec){0, 0};
    actor->model = (uint8_t)model;
    actor->flags &= (uint8_t)~ACTOR_GROUNDED;
    actor->timer_ticks = 0;
    actor->walked = 0;
    if (actor_is_player(sim, id)) {
        sim_player(sim, id)->control.kept = (struct kept_presses){0};
        sim_player(sim, id)->control.jump = (struct jump_control){0};
    }
    actor_place(sim, id, actor->at);
}

static void list_scene_actors(struct sim *sim)
{
    const actor_array *actors = &sim->state.actors;
    const struct span placed = sim->scene->placements;
    const uint32_t first_spawned = sim->map->placements.count;
    const struct span spans[] = {{FIRST_PLAYER, sim->state.players.count},
                                 placed,
                                 {first_spawned, actors->count - first_spawned}};
    sim->scene_actors.count = 0;
    sim->scene_actors_version++;
    if (!sim_allocated(
            sim, ARRAY_RESERVE(&sim->scene_actors, spans[0].count + placed.count + spans[2].count)))
        return;
    for (const struct span *span = spans; span < spans + LENGTH(spans); span++)
        for (uint32_t id = span->first; id < span->first + span->count; id++)
            if ((actors->at[id].flags & ACTOR_ALIVE) &&
                actors->at[id].scene == sim->state.restartable.scene)
                sim->scene_actors.at[sim->scene_actors.count++] = id;
}

/* True while the actor needs to be seen to again. */
static bool settle(struct sim *sim, uint32_t id, bool *list_changed)
{
    const bool is_gone = !(sim_actor(sim, id)->flags & (ACTOR_ALIVE | ACTOR_UNBORN));
    /* Its contacts may be parked, and those end only once their scene runs again. */
    if (is_gone && sim_actor(sim, id)->scene != sim->state.restartable.scene &&
        rules_have(sim, CHANGE_PARKED_TOUCHES))
        return true;
    struct actor *actor = sim_actor_to_change(sim, id);
    if (is_gone) {
        if (--actor->timer_ticks > 0)
            return true;
        actor->flags = 0;
        if (actor_is_placed(sim, id))
            return false;
        if (rules_have(sim, CHANGE_REMOVED_KEEP_VALUES))
            remains_add(sim, id, id);
        if (id < sim->free_from)
            sim->free_from = id;
        return false;
    }
    const bool doomed = actor->flags & ACTOR_DOOMED;
    if (doomed) {
        actor->flags = ACTOR_DOOMED;
        actor->timer_ticks = ID_HOLD_TICKS;
    } else {
        actor->flags ^= ACTOR_UNBORN | ACTOR_ALIVE;
        sim->stale.placed_any = true;
    }
    actor_note_change(sim, id);
    *list_changed = true;
    return doomed;
}

void actors_settle(struct sim *sim)
{
    bool list_changed = false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sim->changed.count; i++)
        if (settle(sim, sim->changed.at[i], &list_changed))
            sim->changed.at[kept++] = sim->changed.at[i];
    sim->changed.count = kept;
    if (list_changed)
        list_scene_actors(sim);
}

static void list_unsettled(struct sim *sim, uint32_t end_id)
{
    for (uint32_t id = 0; id < end_id; id++)
        if (sim_actor(sim, id)->flags & (ACTOR_UNBORN | ACTOR_DOOMED))
            sim_allocated(sim, ARRAY_PUSH(&sim->changed, id));
}

void actors_refresh(struct sim *sim)
{
    sim->free_from = sim->map->placements.count;
    sim->changed.count = 0;
    list_unsettled(sim, sim->state.actors.count);
}

void actors_enter_scene(struct sim *sim)
{
    /* The players' actors have been replaced. */
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sim->changed.count; i++)
        if (!actor_is_player(sim, sim->changed.at[i]))
            sim->changed.at[kept++] = sim->changed.at[i];
    sim->changed.count = kept;
    list_unsettled(sim, sim->state.players.count);
    list_scene_actors(sim);
}
