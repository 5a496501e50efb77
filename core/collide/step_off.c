#include "core/collide/step_off.h"

#include "core/collide/sweep.h"
#include "core/state/contact.h"
#include "core/state/rules_changes.h"
#include "core/state/scene.h"

struct grid_step {
    const struct sim *sim;
    uint32_t id;
    const struct traits *traits;
    koma_vec start, end; /* the centres of its two tiles */
    koma_vec from, at;   /* the part of it that this tick took */
};

/* A tile is left as soon as the body reaches the tile ahead. */
static bool has_left_tile(const struct grid_step *step, struct box tile)
{
    const koma_vec half = step->traits->shape.half;
    const struct box start = box_around(step->start, half);
    const struct box end = box_around(step->end, half);
    return box_overlaps(tile, start) && !box_overlaps(tile, end) &&
           box_holds(tiles_under(box_union(start, box_around(step->at, half))), tiles_under(end));
}

static bool covers(const struct grid_step *step, koma_vec at, uint32_t fixture)
{
    at = vec_wrapped(at, scene_size(step->sim->scene), step->traits->wraps);
    return actor_sweep(step->sim, fixture, body_of(&step->traits->shape), at, at) >= 0;
}

static bool are_alike(const struct traits *a, const struct traits *b)
{
    return (a->kind == b->kind && a->kind != NONE) || (a->tags & b->tags);
}

/* Whether the step has come to a fixture that is like `behind`, and that it will end on. */
static bool has_reached_like(const struct grid_step *step, const piece_array *near, uint32_t behind)
{
    const struct sim *sim = step->sim;
    struct meeting meeting;
    for (const struct piece *piece = near->at; piece < near->at + near->count; piece++)
        if (piece->owner < CONTACT_WALL && !piece->solid &&
            are_alike(sim_traits(sim, piece->owner), sim_traits(sim, behind)) &&
            covers(step, step->end, piece->owner) && !covers(step, step->start, piece->owner) &&
            actor_piece_sweep(sim, piece, body_of(&step->traits->shape), step->from, step->at,
                              &meeting) >= 0)
            return true;
    return false;
}

/* For one that the step began on and will not end on. It is touched for as long as can be, so that
 * a door which shuts `on leave` does not shut on the actor. */
static bool has_left_fixture(const struct grid_step *step, const piece_array *near, uint32_t behind)
{
    const struct traits *traits = sim_traits(step->sim, behind);
    /* It may have been left for a like one that has gone since. */
    const bool may_have_been_left =
        are_alike(traits, traits) && !vec_equal(step->from, step->start);
    const bool has_ended = vec_equal(step->at, step->end);
    const bool was_touched = contacts_find(&step->sim->state.restartable.contacts,
                                           contact_key_between(step->id, behind)) != NONE;
    return (was_touched ? has_ended : may_have_been_left) || has_reached_like(step, near, behind);
}

bool step_has_left(struct physics *physics, uint32_t id, koma_vec from, const piece_array *near,
                   const struct piece *piece)
{
    const struct sim *sim = physics->sim;
    const struct actor *actor = sim_actor(sim, id);
    assert(actor->flags & ACTOR_STEPPING);
    if (!rules_have(sim, CHANGE_STEPS_LEAVE) || piece->owner == CONTACT_WALL)
        return false;
    const koma_vec axes = {sign32(actor->velocity.x), sign32(actor->velocity.y)};
    const koma_vec goal = actor_step_tiles(actor).max;
    const struct grid_step step = {.sim = sim,
                                   .id = id,
                                   .traits = sim_traits(sim, id),
                                   .start = tile_centre(vec_sub(goal, axes)),
                                   .end = tile_centre(goal),
                                   .from = from,
                                   .at = actor->at};
    if (piece->owner >= CONTACT_TILE)
        return has_left_tile(&step, piece_bounds(piece));
    return !piece->solid && covers(&step, step.start, piece->owner) &&
           !covers(&step, step.end, piece->owner) && physics_afford(physics, near->count) &&
           has_left_fixture(&step, near, piece->owner);
}
