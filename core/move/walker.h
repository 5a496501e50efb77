/* An actor that has a walk order, and the scratch space that all such actors share. */
#ifndef KOMA_MOVE_WALKER_H
#define KOMA_MOVE_WALKER_H

#include "core/base/heap.h"
#include "core/collide/physics.h"
#include "core/state/walk_order.h"

/* What one search knows of the tiles that it has come near: see way_tiles.h. */
struct way_tiles {
    index_array page_of; /* for each block of the scene, its page plus one, or 0 */
    index_array blocks;  /* those that have a page */
    uint32_t blocks_across;
    ARRAY(uint32_t) costs;
    ARRAY(uint8_t) marks;
};

/* It starts zeroed, and nothing in it outlasts a tick. */
struct walks {
    /* Work is counted from the state alone, so a budget runs out alike in every run. A unit takes
     * about as long as searching one open tile. */
    uint64_t search_work; /* spent on finding ways */
    uint64_t watch_work;  /* spent on not bumping into others */
    uint64_t player_work; /* spent for players, who have no budget */

    bool movers_indexed;
    struct broad movers; /* all that each of physics.movers can cover in this tick */
    struct way_tiles tiles;
    key_heap heap;
    struct square_node *square; /* for walk_rules_1.c */
    uint64_t square_searches;
};

struct walker {
    struct physics *physics;
    struct walks *walks;
    uint64_t *work; /* the count that it adds to */
    struct walk_order *order;
    uint32_t id;
    struct actor *actor;
    const struct traits *traits;
    struct body body;
    koma_model model; /* by which it carries out the order */
    bool on_grid;
};

static inline struct walker walker_with(struct physics *physics, struct walks *walks,
                                        struct walk_order *order)
{
    assert(order);
    const uint32_t id = order->actor;
    struct actor *actor = sim_actor(physics->sim, id);
    const struct traits *traits = sim_traits(physics->sim, id);
    const koma_model model = walk_order_model(actor, order->scripted);
    return (struct walker){
        .physics = physics,
        .walks = walks,
        .work = actor_is_player(physics->sim, id) ? &walks->player_work : &walks->search_work,
        .order = order,
        .id = id,
        .actor = actor,
        .traits = traits,
        .body = body_of(&traits->shape),
        .model = model,
        .on_grid = model_has(model, MODEL_ON_GRID),
    };
}

#endif
