#include "core/state/fields.h"

#include "core/state/attention.h"

static void place_x(struct sim *sim, uint32_t id, koma_fixed x)
{
    actor_shift(sim, id, (koma_vec){x, sim_actor(sim, id)->at.y});
}

static void place_y(struct sim *sim, uint32_t id, koma_fixed y)
{
    actor_shift(sim, id, (koma_vec){sim_actor(sim, id)->at.x, y});
}

static void set_vx(struct sim *sim, uint32_t id, koma_fixed x)
{
    actor_set_velocity(sim, id, (koma_vec){x, sim_actor(sim, id)->velocity.y});
}

static void set_vy(struct sim *sim, uint32_t id, koma_fixed y)
{
    actor_set_velocity(sim, id, (koma_vec){sim_actor(sim, id)->velocity.x, y});
}

void field_set(struct sim *sim, uint32_t id, enum field field, int64_t value)
{
    struct actor *actor = sim_actor(sim, id);
    if (field == FIELD_DIR)
        attention_note_turn(sim, id);
    switch (field) {
#define FIELD_CASE(field, name, type, uses, read, set) \
    case field:                                        \
        (set);                                         \
        break;
        FIELD_TABLE(FIELD_CASE)
#undef FIELD_CASE
    }
}
