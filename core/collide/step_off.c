#include "core/collide/step_off.h"

#include "core/base/sort.h"
#include "core/collide/contacts.h"
#include "core/collide/sweep.h"
#include "core/state/contact.h"
#include "core/state/rules_changes.h"
#include "core/state/scene.h"

enum {
    /* So a tick holds back no more touches than it may have. */
    PLATE_TOUCH_WORK = PHYSICS_WORK_MAX / PHYSICS_CONTACTS_MAX
};

struct grid_step {
    const struct sim *sim;
    const struct traits *traits;
    koma_vec start, end; /* the centres of its two tiles */
    koma_vec at;
};

static struct grid_step step_of(const struct sim *sim, uint32_t id)
{
    const struct actor *actor = sim_actor(sim, id);
    assert(actor->flags & ACTOR_STEPPING);
    const koma_vec axes = {sign32(actor->velocity.x), sign32(actor->velocity.y)};
    const koma_vec goal = actor_step_tiles(actor).max;
    return (struct grid_step){.sim = sim,
                              .traits = sim_traits(sim, id),
                              .start = tile_centre(vec_sub(goal, axes)),
                              .end = tile_centre(goal),
                              .at = actor->at};
}

bool step_leaves_things(const struct sim *sim, uint32_t id)
{
    return (sim_actor(sim, id)->flags & ACTOR_STEPPING) && rules_have(sim, CHANGE_STEPS_LEAVE);
}

/* A tile is left as soon as the body reaches the tile ahead. */
bool step_has_left_tile(const struct sim *sim, uint32_t id, struct box tile)
{
    const struct grid_step step = step_of(sim, id);
    const koma_vec half = step.traits->shape.half;
    const struct box start = box_around(step.start, half);
    const struct box end = box_around(step.end, half);
    return box_overlaps(tile, start) && !box_overlaps(tile, end) &&
           box_holds(tiles_under(box_union(start, box_around(step.at, half))), tiles_under(end));
}

void step_meet_plate(struct physics *physics, uint32_t id, koma_vec from, uint32_t plate,
                     koma_vec normal)
{
    const struct plate_touch touch = {id, plate, normal, is_tile_centre(from)};
    if (physics_afford(physics, PLATE_TOUCH_WORK))
        sim_allocated(physics->sim, ARRAY_PUSH(&physics->plate_touches, touch));
}

static bool covers(const struct grid_step *step, koma_vec at, uint32_t plate)
{
    at = vec_wrapped(at, scene_size(step->sim->scene), step->traits->wraps);
    return actor_sweep(step->sim, plate, body_of(&step->traits->shape), at, at) >= 0;
}

static bool is_behind(const struct grid_step *step, uint32_t plate)
{
    return covers(step, step->start, plate) && !covers(step, step->end, plate);
}

static bool is_ahead(const struct grid_step *step, uint32_t plate)
{
    return covers(step, step->end, plate) && !covers(step, step->start, plate);
}

static bool are_alike(const struct traits *a, const struct traits *b)
{
    return (a->kind == b->kind && a->kind != NONE) || (a->tags & b->tags);
}

/* For a plate behind. `met` is all that the step has met in this tick. The plate is touched for as
 * long as can be, so that a door which shuts `on leave` does not shut on the actor. */
static bool has_left(const struct grid_step *step, const struct plate_touch *touch,
                     const struct plate_touch *met, uint32_t met_count)
{
    const struct sim *sim = step->sim;
    const struct traits *traits = sim_traits(sim, touch->plate);
    for (uint32_t i = 0; i < met_count; i++)
        if (are_alike(traits, sim_traits(sim, met[i].plate)) && is_ahead(step, met[i].plate))
            return true;
    if (contacts_find(&sim->state.restartable.contacts,
                      contact_key_between(touch->stepper, touch->plate)) != NONE)
        return vec_equal(step->at, step->end);
    /* It may have been left for a like one that has gone since. But a mover may have only just
     * come, as a sword does. */
    return are_alike(traits, traits) && !touch->is_first && !actor_is_mover(sim, touch->plate);
}

static void touch_plates(struct physics *physics, const struct plate_touch *met, uint32_t count)
{
    const struct grid_step step = step_of(physics->sim, met->stepper);
    for (const struct plate_touch *touch = met; touch < met + count; touch++)
        if (!is_behind(&step, touch->plate) || !physics_afford(physics, count) ||
            !has_left(&step, touch, met, count))
            contacts_add(physics, touch->stepper, touch->plate, touch->normal);
}

static int compare_steppers(const void *left, const void *right)
{
    const struct plate_touch *a = left;
    const struct plate_touch *b = right;
    return sign32((int64_t)a->stepper - b->stepper);
}

void steps_touch_plates(struct physics *physics)
{
    struct plate_touch *touches = physics->plate_touches.at;
    const uint32_t count = physics->plate_touches.count;
    sort_stably(touches, count, sizeof *touches, compare_steppers);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && touches[end].stepper == touches[first].stepper)
            end++;
        touch_plates(physics, touches + first, end - first);
    }
    physics->plate_touches.count = 0;
}
