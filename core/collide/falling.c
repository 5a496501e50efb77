#include "core/collide/falling.h"

#include "core/base/sort.h"
#include "core/collide/contacts.h"
#include "core/collide/walls.h"

enum {
    /* A faller steps up on to a mover whose top is no more than this above its feet. */
    STEP_UP_MAX = 4 * KOMA_UNIT,
    /* Feet that are this near a mover's top are resting on it. */
    RESTING_GAP = KOMA_UNIT / 16,
};

static struct actor *actor_of(const struct physics *physics, const struct faller *faller)
{
    return sim_actor(physics->sim, physics->movers.at[faller->mover]);
}

void falling_begin(struct physics *physics)
{
    physics->rides.count = 0;
    for (uint32_t i = 0; i < physics->fallers.count; i++) {
        struct faller *faller = &physics->fallers.at[i];
        struct actor *actor = actor_of(physics, faller);
        *faller = (struct faller){faller->mover, actor->at, actor->velocity, actor->walked,
                                  actor->flags & ACTOR_GROUNDED};
        actor->flags &= (uint8_t)~ACTOR_GROUNDED;
    }
}

/* A floor drops by no more than the run along it. */
static void follow_slope(struct physics *physics, const struct faller *faller)
{
    const uint32_t id = physics->movers.at[faller->mover];
    struct actor *actor = actor_of(physics, faller);
    const koma_vec at = actor->at;
    const koma_vec drop = {0, abs32(at.x - faller->from.x)};
    if (drop.y == 0 || walls_slide(physics, id, drop, SLIDE_PUSHED) || actor->at.x != at.x) {
        actor->at = at;
        return;
    }
    walls_slide(physics, id, (koma_vec){0, RESTING_GAP}, SLIDE_OWN_MOTION);
    physics->paths.boxes.at[faller->mover] =
        body_path_bounds(body_of(&sim_traits(physics->sim, id)->shape), faller->from, actor->at);
}

void falling_find_floors(struct physics *physics)
{
    for (uint32_t i = 0; i < physics->fallers.count; i++) {
        const struct faller *faller = &physics->fallers.at[i];
        struct actor *actor = actor_of(physics, faller);
        if ((actor->flags & ACTOR_GROUNDED) || faller->velocity.y <= 0)
            continue;
        /* One that is wedged between two steep walls has no floor, but must be able to jump out. */
        if (vec_extent(vec_sub(actor->at, faller->from)) < faller->velocity.y / 8)
            actor_land(actor);
        else if (faller->was_grounded)
            follow_slope(physics, faller);
    }
}

/* ---- Riding. Both bodies count as the boxes around them. ---- */

static koma_vec half_of(const struct physics *physics, uint32_t id)
{
    return sim_traits(physics->sim, id)->shape.half;
}

bool falling_note_ride(struct physics *physics, uint32_t rider, koma_vec rider_from,
                       uint32_t carrier, koma_vec carrier_from)
{
    const koma_fixed rider_half = half_of(physics, rider).y;
    const koma_fixed carrier_half = half_of(physics, carrier).y;
    const koma_fixed feet = rider_from.y + rider_half;
    const koma_fixed step_up = min32(STEP_UP_MAX, min32(rider_half, carrier_half));
    if (!actor_falls(sim_actor(physics->sim, rider)) ||
        feet > carrier_from.y - carrier_half + step_up)
        return false;
    sim_allocated(
        physics->sim,
        ARRAY_PUSH(&physics->rides, (struct ride){rider, carrier, rider_from, carrier_from, feet}));
    return true;
}

/* The lowest rider comes first, since it may carry those above it. */
static int compare_rides(const void *left, const void *right)
{
    const struct ride *a = left;
    const struct ride *b = right;
    if (a->feet != b->feet)
        return a->feet > b->feet ? -1 : 1;
    if (a->rider != b->rider)
        return a->rider < b->rider ? -1 : 1;
    return (a->carrier > b->carrier) - (a->carrier < b->carrier);
}

static void carry(struct physics *physics, const struct ride *ride)
{
    struct actor *rider = sim_actor(physics->sim, ride->rider);
    const koma_vec carrier_at = sim_actor(physics->sim, ride->carrier)->at;
    const koma_vec apart = vec_add(half_of(physics, ride->rider), half_of(physics, ride->carrier));
    const koma_vec was = vec_sub(ride->carrier_from, ride->rider_from);
    /* What already stands on a floor or on another carrier can only be lifted off it. */
    const bool goes_along = abs32(was.x) < apart.x && was.y <= apart.y + RESTING_GAP &&
                            rider->velocity.y >= 0 && !(rider->flags & ACTOR_GROUNDED);
    if (goes_along)
        walls_slide(physics, ride->rider, (koma_vec){carrier_at.x - ride->carrier_from.x, 0},
                    SLIDE_PUSHED);

    const koma_fixed gap = carrier_at.y - apart.y - rider->at.y;
    if (abs32(carrier_at.x - rider->at.x) >= apart.x || (gap >= 0 && !goes_along))
        return;
    walls_slide(physics, ride->rider, (koma_vec){0, gap}, SLIDE_PUSHED);
    actor_land(rider);
    contacts_add(physics, ride->rider, ride->carrier, (koma_vec){0, -DIRECTION_ONE});
}

/* Only its own run moves its legs, and in the air they are in mid-step. */
static koma_fixed walked_now(const struct faller *faller, const struct actor *actor)
{
    if (!(actor->flags & ACTOR_GROUNDED))
        return WALK_FRAME_LENGTH;
    const koma_fixed run = abs32(actor->velocity.x);
    return run ? (faller->walked + run) % (WALK_CYCLE_FRAMES * WALK_FRAME_LENGTH) : 0;
}

void falling_end(struct physics *physics)
{
    sort_stably(physics->rides.at, physics->rides.count, sizeof *physics->rides.at, compare_rides);
    for (uint32_t i = 0; i < physics->rides.count; i++)
        carry(physics, &physics->rides.at[i]);
    for (uint32_t i = 0; i < physics->fallers.count; i++) {
        struct actor *actor = actor_of(physics, &physics->fallers.at[i]);
        if (actor->sprite != NO_SPRITE)
            actor->walked = walked_now(&physics->fallers.at[i], actor);
    }
}
