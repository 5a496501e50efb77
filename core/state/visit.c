#include "core/state/visit.h"

#include "core/state/seats.h"

bool scene_is_under_way(const struct sim *sim, uint32_t scene)
{
    const struct restartable_state *now = &sim->state.restartable;
    for (uint32_t i = 0; i < now->visits.count; i++)
        if (now->visits.at[i].player.scene == scene)
            return true;
    return now->scene == scene;
}

void threads_note_cutscene(struct sim *sim)
{
    struct restartable_state *now = &sim->state.restartable;
    now->scripts.in_cutscene = 0;
    for (uint32_t i = 0; i < now->scripts.threads.count; i++)
        now->scripts.in_cutscene |= thread_cutscene(sim, &now->scripts.threads.at[i]);
}

bool visit_set_aside(struct sim *sim)
{
    struct restartable_state *now = &sim->state.restartable;
    const struct player *player = sim_player(sim, FIRST_PLAYER);
    struct visit visit = {*sim_actor(sim, FIRST_PLAYER), player->camera,
                          player->control.arrival_tags,  player->input.heard,
                          now->scripts.scene_ticks,      0};
    /* A player who has just quit may be back by the visit's end. */
    if (!player_is_in(sim, FIRST_PLAYER)) {
        visit.player.flags = ACTOR_ALIVE | ACTOR_PLACED;
        visit.player.velocity = (koma_vec){0, 0};
        visit.player.timer_ticks = 0;
    }
    for (uint32_t i = 0; i < now->contacts.count && now->contacts.at[i].self == FIRST_PLAYER; i++) {
        struct contact contact = now->contacts.at[i];
        if (contact.phase == KOMA_ENDED)
            continue;
        contact.phase = KOMA_LASTS;
        if (!sim_allocated(sim, ARRAY_PUSH(&now->visit_touches, contact)))
            return false;
        visit.touch_count++;
    }
    if (!sim_allocated(sim, ARRAY_PUSH(&now->visits, visit)))
        return false;
    threads_note_cutscene(sim);
    return true;
}

/* The registers that they leave behind are dropped in the next tick. */
static void end_visit_threads(struct restartable_state *now, struct window *window)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < now->scripts.threads.count; i++)
        if (now->scripts.threads.at[i].visits <= now->visits.count)
            now->scripts.threads.at[kept++] = now->scripts.threads.at[i];
    now->scripts.threads.count = kept;
    if (window_is_busy(window))
        window->phase = window->fade_ticks > 0 ? WINDOW_CLOSING : WINDOW_CLOSED;
    window->open = window->phase != WINDOW_CLOSED;
}

void visit_take_back(struct sim *sim)
{
    struct restartable_state *now = &sim->state.restartable;
    struct player *player = sim_player(sim, FIRST_PLAYER);
    const struct visit visit = now->visits.at[--now->visits.count];
    const bool is_in = player_is_in(sim, FIRST_PLAYER);
    struct actor *actor = sim_actor(sim, FIRST_PLAYER);
    const struct actor visitor = *actor;
    *actor = visit.player;
    /* Or the next battle would draw the same numbers as this one. */
    actor->random = visitor.random;
    /* One who has quit meanwhile stays away, and touches nothing. */
    if (!is_in) {
        actor->flags = visitor.flags;
        actor->timer_ticks = visitor.timer_ticks;
    }
    player->camera = visit.camera;
    player->control = (struct player_control){.dashing = player->control.dashing,
                                              .late_releases = visit.heard & ~player->input.heard,
                                              .arrival_tags = visit.arrival_tags};
    now->scene = visit.player.scene;
    now->scripts.scene_ticks = visit.scene_ticks;
    now->visit_touches.count -= visit.touch_count;
    const uint32_t touches = is_in ? visit.touch_count : 0;
    for (uint32_t i = 0; i < touches && sim_allocated(sim, ARRAY_OPEN(&now->contacts, i)); i++)
        now->contacts.at[i] = now->visit_touches.at[now->visit_touches.count + i];
    end_visit_threads(now, &player->window);
    threads_note_cutscene(sim);
}

void visit_put_off(struct sim *sim)
{
    const struct restartable_state *now = &sim->state.restartable;
    for (uint32_t i = 0; i < now->scripts.threads.count; i++) {
        struct thread *thread = &now->scripts.threads.at[i];
        if (thread->state == THREAD_VISITING && thread->visits == now->visits.count)
            thread->state = THREAD_KNOCKING;
    }
}
