#include "core/move/errand.h"

#include "core/base/search.h"
#include "core/collide/nearby.h"
#include "core/move/pilot.h"
#include "core/move/way.h"
#include "core/world/actor.h"
#include "core/world/scene.h"

enum {
    WALK_PATIENCE_TICKS = 30,
    /* A ship may need this long to turn, stop, and come back to where it was. */
    DRIFT_PATIENCE_TICKS = 600,
    DRIFT_ARRIVAL_SPEED = KOMA_UNIT / 4,
    /* The way to an actor is searched anew when it has strayed this far. */
    TARGET_STRAY_DISTANCE = KOMA_TILE / 2,
};

static bool errand_is_before(const void *errand, const void *id)
{
    return ((const struct errand *)errand)->actor < *(const uint32_t *)id;
}

static uint32_t errand_index(const koma_world *world, uint32_t id)
{
    return SEARCH_SORTED(&world->state.progress.errands, &id, errand_is_before);
}

struct errand *errand_find(const koma_world *world, uint32_t id)
{
    if (!(world_actor(world, id)->flags & ACTOR_ON_ERRAND))
        return NULL;
    return &world->state.progress.errands.at[errand_index(world, id)];
}

/* A script's walk must end on the spot, whatever the model; only a grid keeps its own gait. */
static koma_model errand_model(const struct actor *actor, bool scripted)
{
    const koma_model own = actor->model;
    return own == KOMA_GRID || (model_drifts(own) && !scripted) ? own : KOMA_WALK;
}

void errand_start(koma_world *world, uint32_t id, koma_vec goal, uint32_t target, bool scripted)
{
    struct actor *actor = world_actor(world, id);
    struct progress *progress = &world->state.progress;
    const bool here = actor_is_present(world, id) ||
                      (actor->flags & (ACTOR_UNBORN | ACTOR_HIDDEN)) == ACTOR_UNBORN;
    if (!here || !shape_is_simple(&world_traits(world, id)->shape) ||
        (!scripted && actor->model == KOMA_STILL))
        return;
    const uint32_t index = errand_index(world, id);
    const bool listed = index < progress->errands.count && progress->errands.at[index].actor == id;
    if (!listed && !world_allocated(world, ARRAY_OPEN(&progress->errands, index)))
        return;

    const koma_vec size = scene_size(world->scene);
    const koma_fixed margin = world_traits(world, id)->solid ? -1 : SCENE_MARGIN;
    if (target != NONE)
        goal = world_actor(world, target)->at;
    progress->errands.at[index] = (struct errand){
        .actor = id,
        .target = target == NONE ? (koma_handle){0} : actor_handle(world, target),
        .goal = {clamp32(goal.x, -margin, size.x + margin),
                 clamp32(goal.y, -margin, size.y + margin)},
        .origin = tile_of(actor->at),
        .scripted = scripted,
    };
    /* A fixture may stand half in a wall, which a mover may not. */
    if (!actor_is_mover(world, id))
        actor_place(world, id, actor->at);
    actor->flags |= ACTOR_ON_ERRAND;
    physics_notice(world, id);
}

void errand_cancel(koma_world *world, uint32_t id)
{
    struct actor *actor = world_actor(world, id);
    const struct errand *errand = errand_find(world, id);
    if (!errand)
        return;
    if (errand_model(actor, errand->scripted) == KOMA_WALK && !(actor->flags & ACTOR_STEPPING))
        actor->velocity = (koma_vec){0, 0};
    if (actor->model == KOMA_WANDER)
        actor->timer_ticks = 0;
    actor->walked = 0;
    actor->flags &= (uint8_t)~ACTOR_ON_ERRAND;
    physics_notice(world, id);
}

void errands_sweep(koma_world *world)
{
    struct progress *progress = &world->state.progress;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < progress->errands.count; i++)
        if (world_actor(world, progress->errands.at[i].actor)->flags & ACTOR_ON_ERRAND)
            progress->errands.at[kept++] = progress->errands.at[i];
    progress->errands.count = kept;
}

/* Keeps the goal on the target, and meets it when it is in reach. False if the errand is over. */
static bool track_target(koma_world *world, struct errand *errand)
{
    const uint32_t target = actor_resolve(world, errand->target);
    if (target == NONE || !actor_is_present(world, target))
        return false;
    struct actor *actor = world_actor(world, errand->actor);
    const koma_vec at = world_actor(world, target)->at;
    const koma_fixed reach = (errand->scripted ? PROBE_LENGTH : actor_reach(world, target)) + 1;
    const struct body around = {{reach, reach}, true};
    if (actor_sweep(world, target, around, actor->at, actor->at) >= 0) {
        if (!vec_equal(at, actor->at) && errand_model(actor, errand->scripted) != KOMA_THRUST)
            actor->dir = vec_angle(vec_sub(at, actor->at));
        if (!errand->scripted)
            world->requests.acted_on = target;
        return false;
    }
    if (vec_extent(vec_sub(at, errand->goal)) > TARGET_STRAY_DISTANCE) {
        errand->goal = at;
        errand->has_waypoint = false;
    }
    return true;
}

static bool has_reached(const struct actor *actor, koma_model model, koma_vec place)
{
    if (model == KOMA_GRID)
        return vec_equal(tile_of(actor->at), tile_of(place));
    if (model == KOMA_WALK)
        return vec_equal(actor->at, place);
    return vec_length(vec_sub(place, actor->at)) <= POINTER_REST_DISTANCE &&
           vec_length(actor->velocity) <= DRIFT_ARRIVAL_SPEED;
}

/* False if the errand is over. */
static bool keep_going(koma_world *world, struct errand *errand, koma_model model)
{
    const struct actor *actor = world_actor(world, errand->actor);
    const bool drifts = model_drifts(model);
    if ((errand->target.generation && !track_target(world, errand)) ||
        has_reached(actor, model, errand->goal))
        return false;

    const koma_fixed distance = vec_length(vec_sub(errand->waypoint, actor->at));
    const bool at_waypoint = errand->has_waypoint && has_reached(actor, model, errand->waypoint);
    if (at_waypoint && errand->last_leg)
        return false;
    if (errand->has_waypoint && !at_waypoint && distance >= errand->nearest) {
        /* A grid actor's last leg is one step, or one bump into what was clicked. */
        return !(model == KOMA_GRID && errand->last_leg) && --errand->patience_ticks > 0;
    }
    if (!errand->has_waypoint || at_waypoint) {
        errand->waypoint = errand->goal;
        errand->last_leg = drifts || !way_find(world, errand, model == KOMA_GRID);
        errand->has_waypoint = true;
    }
    errand->nearest = vec_length(vec_sub(errand->waypoint, actor->at));
    errand->patience_ticks = drifts ? DRIFT_PATIENCE_TICKS : WALK_PATIENCE_TICKS;
    return true;
}

koma_model errand_steer(koma_world *world, uint32_t id, struct command *command)
{
    struct errand *errand = errand_find(world, id);
    const koma_model model = errand_model(world_actor(world, id), errand->scripted);
    command->aims = keep_going(world, errand, model);
    command->aim = errand->waypoint;
    command->rest_within = 0;
    if (command->aims)
        return model;
    /* What drift is left on arrival would carry it off again. */
    if (has_reached(world_actor(world, id), model, errand->goal))
        world_actor(world, id)->velocity = (koma_vec){0, 0};
    errand_cancel(world, id);
    return model;
}
