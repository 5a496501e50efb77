/* The contacts of the last step, as the API gives them. */
#include "core/world/world.h"

/* The cursor counts two sides for each contact. */
bool koma_world_next_touch(const koma_world *world, uint32_t *cursor, koma_touch *touch)
{
    const contact_array *contacts = &world->sim.state.restartable.contacts;
    while (*cursor / 2 < contacts->count && contacts->at[*cursor / 2].waiting)
        *cursor += 2;
    if (*cursor / 2 >= contacts->count)
        return false;

    const struct contact *contact = &contacts->at[*cursor / 2];
    *touch = (koma_touch){.kind = KOMA_TOUCH_WALL,
                          .phase = (koma_phase)contact->phase,
                          .self = world_handle(world, contact->self),
                          .normal = vec_along(contact->normal, KOMA_UNIT)};
    if (contact->other >= CONTACT_TILE) {
        const koma_vec tile = scene_tile_at(world->sim.scene, contact->other - CONTACT_TILE);
        touch->kind = KOMA_TOUCH_TILE;
        touch->column = tile.x;
        touch->row = tile.y;
    } else if (contact->other < CONTACT_WALL) {
        touch->kind = KOMA_TOUCH_ACTOR;
        touch->other = world_handle(world, contact->other);
        if (*cursor % 2) {
            touch->other = touch->self;
            touch->self = world_handle(world, contact->other);
            touch->normal = vec_negate(touch->normal);
        }
    }
    *cursor += touch->kind == KOMA_TOUCH_ACTOR ? 1 : 2;
    return true;
}
