#include "core/state/walk_order.h"

#include "core/base/search.h"
#include "core/map/tiles.h"
#include "core/state/actor.h"

static bool walk_order_is_before(const void *order, const void *id)
{
    return ((const struct walk_order *)order)->actor < *(const uint32_t *)id;
}

static uint32_t walk_order_index(const struct sim *sim, uint32_t id)
{
    return SEARCH_SORTED(&sim->state.restartable.walk_orders, &id, walk_order_is_before);
}

struct walk_order *walk_order_find(const struct sim *sim, uint32_t id)
{
    if (!(sim_actor(sim, id)->flags & ACTOR_HAS_WALK_ORDER))
        return NULL;
    return &sim->state.restartable.walk_orders.at[walk_order_index(sim, id)];
}

koma_model walk_order_model(const struct actor *actor, bool scripted)
{
    const koma_model own = actor->model;
    return model_has(own, MODEL_ON_GRID | MODEL_FALLS) ||
                   (model_has(own, MODEL_DRIFTS) && !scripted)
               ? own
               : KOMA_WALK;
}

void walk_order_start(struct sim *sim, uint32_t id, koma_vec goal, uint32_t target, bool scripted)
{
    struct actor *actor = sim_actor(sim, id);
    struct restartable_state *now = &sim->state.restartable;
    const bool here =
        actor_is_present(sim, id) || (actor->flags & (ACTOR_UNBORN | ACTOR_HIDDEN)) == ACTOR_UNBORN;
    if (!here || !shape_is_simple(&sim_traits(sim, id)->shape) ||
        (!scripted && !model_has(actor->model, MODEL_OBEYS_CLICKS)))
        return;
    const uint32_t index = walk_order_index(sim, id);
    const bool listed = index < now->walk_orders.count && now->walk_orders.at[index].actor == id;
    if (!listed && !sim_allocated(sim, ARRAY_OPEN(&now->walk_orders, index)))
        return;

    const koma_vec size = scene_size(sim->scene);
    const koma_fixed margin = sim_traits(sim, id)->solid ? -1 : SCENE_MARGIN;
    if (target != NONE)
        goal = sim_actor(sim, target)->at;
    now->walk_orders.at[index] = (struct walk_order){
        .actor = id,
        .target = target == NONE ? (struct actor_ref){0} : actor_ref_of(sim, target),
        .goal = {clamp32(goal.x, -margin, size.x + margin),
                 clamp32(goal.y, -margin, size.y + margin)},
        .origin = tile_of(actor->at),
        .scripted = scripted,
    };
    /* A fixture may stand half in a wall, which a mover may not. */
    if (!actor_is_mover(sim, id))
        actor_place(sim, id, actor->at);
    actor->flags |= ACTOR_HAS_WALK_ORDER;
    actor_note_change(sim, id);
}

void walk_order_cancel(struct sim *sim, uint32_t id)
{
    const struct walk_order *order = walk_order_find(sim, id);
    if (!order)
        return;
    struct actor *actor = sim_actor_to_change(sim, id);
    if (!model_has(walk_order_model(actor, order->scripted), MODEL_ON_GRID | MODEL_DRIFTS) &&
        !(actor->flags & ACTOR_STEPPING))
        actor->velocity = (koma_vec){0, 0};
    if (model_has(actor->model, MODEL_KEEPS_COURSE))
        actor->timer_ticks = 0;
    actor->walked = 0;
    actor->flags &= (uint8_t)~ACTOR_HAS_WALK_ORDER;
    actor_note_change(sim, id);
}

void walk_orders_sweep(struct sim *sim)
{
    struct restartable_state *now = &sim->state.restartable;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < now->walk_orders.count; i++)
        if (sim_actor(sim, now->walk_orders.at[i].actor)->flags & ACTOR_HAS_WALK_ORDER)
            now->walk_orders.at[kept++] = now->walk_orders.at[i];
    now->walk_orders.count = kept;
}
