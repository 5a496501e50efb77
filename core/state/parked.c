#include "core/state/parked.h"

void parked_swap(struct sim *sim, uint32_t scene)
{
    struct restartable_state *now = &sim->state.restartable;
    parked_settle(sim);
    for (uint32_t i = 0; i < now->contacts.count; i++)
        sim_allocated(sim, ARRAY_PUSH(&now->parked, now->contacts.at[i]));
    now->left_scene = now->contacts.count > 0 ? now->scene + 1 : 0;
    now->contacts.count = 0;

    uint32_t kept = 0;
    for (uint32_t i = 0; i < now->parked.count; i++) {
        const struct contact contact = now->parked.at[i];
        if (!actor_is_player(sim, contact.self) && sim_actor(sim, contact.self)->scene == scene)
            sim_allocated(sim, ARRAY_PUSH(&now->contacts, contact));
        else
            now->parked.at[kept++] = contact;
    }
    now->parked.count = kept;
}

void parked_settle(struct sim *sim)
{
    struct restartable_state *now = &sim->state.restartable;
    if (now->left_scene == 0)
        return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < now->parked.count; i++) {
        struct contact contact = now->parked.at[i];
        if (contact.phase == KOMA_ENDED || actor_is_player(sim, contact.self))
            continue;
        contact.phase = KOMA_LASTS;
        now->parked.at[kept++] = contact;
    }
    now->parked.count = kept;
    now->left_scene = 0;
}
