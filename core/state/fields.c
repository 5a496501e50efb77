#include "core/state/fields.h"

#include "core/state/attention.h"

enum {
    KNOCK_BACK_TICKS = 12
};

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
    struct actor *actor = sim_actor(sim, id);
    actor_set_velocity(sim, id, (koma_vec){x, actor->velocity.y});
    /* The platform model would otherwise replace the velocity in the next tick. */
    if (actor_falls(actor))
        actor->timer_ticks = KNOCK_BACK_TICKS;
}

static void set_vy(struct sim *sim, uint32_t id, koma_fixed y)
{
    struct actor *actor = sim_actor(sim, id);
    actor_set_velocity(sim, id, (koma_vec){actor->velocity.x, y});
    if (!actor_falls(actor) || y >= 0)
        return;
    /* Being thrown upward is no jump: a press must not replace it, nor a release cut it short. */
    actor->flags &= (uint8_t)~ACTOR_GROUNDED;
    if (actor_is_player(sim, id))
        sim_player(sim, id)->control.jump = (struct jump_control){0};
}

void field_set(struct sim *sim, uint32_t id, enum field field, int64_t value)
{
    struct actor *actor = sim_actor_to_change(sim, id);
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
