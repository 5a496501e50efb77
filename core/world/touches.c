/* The contacts of the last step, as the API gives them. */
#include "core/world/world.h"

/* A contact gives up to four touches: one for each side, and the same again as a player that has
 * left the scene ends it. The cursor counts through these, the parked contacts first. */
enum {
    SECOND_SIDE = 1 << 0,
    DEPARTURE = 1 << 1,
    TOUCHES_PER_CONTACT = 4,
};

/* Each caller hears of an end only if it heard of the beginning. Rules in C run before scripts, so
 * they have heard of the touches that scripts then skip. */
static bool is_reported(const koma_world *world, const struct contact *contact)
{
    if (contact->start == CONTACT_SKIPPED)
        return world->caller != CALLER_OUTSIDE;
    return !contact->waiting && (contact->start == CONTACT_MET || contact->phase != KOMA_ENDED);
}

/* Whether this part of a parked contact gives a touch. A tick rule ran before the scene was left,
 * so only the ends that leaving caused are new to it. */
static bool take_parked(const koma_world *world, uint32_t part, struct contact *contact)
{
    if (!(part & DEPARTURE))
        return contact->phase != KOMA_LASTS && world->caller == CALLER_OUTSIDE;
    const bool ends = contact->phase != KOMA_ENDED && actor_is_player(&world->sim, contact->self);
    contact->phase = KOMA_ENDED;
    return ends;
}

static koma_touch describe(const koma_world *world, const struct scene *scene,
                           struct contact contact, bool second_side)
{
    if (second_side)
        contact = (struct contact){.self = contact.other,
                                   .other = contact.self,
                                   .normal = vec_negate(contact.normal),
                                   .phase = contact.phase};
    koma_touch touch = {.kind = KOMA_TOUCH_WALL,
                        .phase = (koma_phase)contact.phase,
                        .self = world_handle(world, contact.self),
                        .normal = vec_along(contact.normal, KOMA_UNIT)};
    if (contact.other >= CONTACT_TILE) {
        const koma_vec tile = scene_tile_at(scene, contact.other - CONTACT_TILE);
        touch.kind = KOMA_TOUCH_TILE;
        touch.column = tile.x;
        touch.row = tile.y;
    } else if (contact.other < CONTACT_WALL) {
        touch.kind = KOMA_TOUCH_ACTOR;
        touch.other = world_handle(world, contact.other);
    }
    return touch;
}

bool koma_world_next_touch(const koma_world *world, uint32_t *cursor, koma_touch *touch)
{
    const struct sim *sim = &world->sim;
    const struct restartable_state *now = &sim->state.restartable;
    const uint32_t parked = now->left_scene ? now->parked.count : 0;
    while (*cursor / TOUCHES_PER_CONTACT < parked + now->contacts.count) {
        const uint32_t index = *cursor / TOUCHES_PER_CONTACT;
        const uint32_t part = (*cursor)++ % TOUCHES_PER_CONTACT;
        const bool is_parked = index < parked;
        struct contact contact =
            is_parked ? now->parked.at[index] : now->contacts.at[index - parked];
        if ((is_parked ? !take_parked(world, part, &contact) : (part & DEPARTURE) != 0) ||
            ((part & SECOND_SIDE) && contact.other >= CONTACT_WALL) ||
            !is_reported(world, &contact))
            continue;
        *touch = describe(world, is_parked ? &sim->map->scenes.at[now->left_scene - 1] : sim->scene,
                          contact, part & SECOND_SIDE);
        return true;
    }
    return false;
}
