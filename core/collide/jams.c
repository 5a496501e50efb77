#include "core/collide/jams.h"

#include <string.h>

#include "core/collide/contacts.h"
#include "core/collide/neighbours.h"

enum {
    JAM_PIECES_MAX = 6,
    JAM_TOUCHES_MAX = 4,
    /* When there are more jams than that allows, a new one replaces the oldest. */
    ACTORS_PER_JAM = 8,
};

static_assert(ACTORS_MAX / ACTORS_PER_JAM < UINT16_MAX, "`jam` in struct neighbours has 16 bits");
static_assert(sizeof(struct piece) == 32, "pieces are compared as memory, so must have no padding");

struct jam {
    uint32_t id, traits, model;
    struct course before, after;
    uint32_t piece_count, touch_count;
    struct contact touches[JAM_TOUCHES_MAX];
    struct piece pieces[JAM_PIECES_MAX];
};

/* A touch of a tile notes its symbol, which can change while its piece stays the same. */
static bool has_touchable_tile(const piece_array *pieces)
{
    for (uint32_t i = 0; i < pieces->count; i++)
        if (pieces->at[i].owner >= CONTACT_TILE)
            return true;
    return false;
}

void jams_remember(struct physics *physics, uint32_t id, const struct course *before,
                   uint32_t first_touch)
{
    contacts_combine(physics, first_touch);
    const piece_array *near = &physics->near;
    const uint32_t touches = physics->touches.count - first_touch;
    if (near->count > JAM_PIECES_MAX || touches > JAM_TOUCHES_MAX || has_touchable_tile(near))
        return;

    const uint32_t room = physics->neighbours.count / ACTORS_PER_JAM + 1;
    if (!sim_allocated(physics->sim, ARRAY_RESIZE(&physics->jams, room)))
        return;
    const uint32_t index = physics->next_jam++ % room;
    const struct actor *actor = sim_actor(physics->sim, id);
    struct jam *jam = &physics->jams.at[index];
    jam->id = id;
    jam->traits = actor->traits;
    jam->model = actor->model;
    jam->before = *before;
    jam->after = course_of(actor);
    jam->piece_count = near->count;
    jam->touch_count = touches;
    array_copy(jam->pieces, near->at, near->count * sizeof *near->at);
    array_copy(jam->touches, physics->touches.at + first_touch, touches * sizeof *jam->touches);
    neighbours_slot(physics, id)->jam = (uint16_t)(index + 1);
}

bool jams_repeat(struct physics *physics, uint32_t id)
{
    struct neighbours *neighbours = neighbours_slot(physics, id);
    const struct jam *jam = &physics->jams.at[neighbours->jam - 1];
    const piece_array *near = &physics->near;
    struct actor *actor = sim_actor(physics->sim, id);
    const struct course now = course_of(actor);
    if (jam->id != id || jam->traits != actor->traits || jam->model != actor->model ||
        memcmp(&jam->before, &now, sizeof now) != 0 || jam->piece_count != near->count ||
        memcmp(jam->pieces, near->at, near->count * sizeof *near->at) != 0) {
        neighbours->jam = 0;
        return false;
    }
    actor->velocity = jam->after.velocity;
    actor->dir = jam->after.dir;
    actor->speed = jam->after.speed;
    for (uint32_t i = 0; i < jam->touch_count && contacts_have_room(physics); i++)
        physics->touches.at[physics->touches.count++] = jam->touches[i];
    return true;
}
