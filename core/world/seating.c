#include "core/world/seating.h"

#include <string.h>

#include "core/base/random.h"
#include "core/collide/rescue.h"
#include "core/script/run.h"
#include "core/script/thread.h"
#include "core/state/entry_vars.h"
#include "core/state/looks.h"
#include "core/state/seats.h"
#include "core/world/travel.h"

/* Gives a seat its actor. A player who `resumes` an earlier character keeps its variables, and its
 * place if the scene is the same. */
static void enter(koma_world *world, struct player *player, bool resumes)
{
    struct sim *sim = &world->sim;
    const struct actor last = *sim_actor(sim, player->id);
    const struct placement *start = &sim->scene->player;
    const bool stays = resumes && last.scene == sim->state.restartable.scene;
    player_renew(sim, player->id, sim->state.restartable.scene);
    if (!resumes) {
        seat_forget_last_player(sim, player->id);
        cues_forget(sim, player->id);
        actor_start_vars(sim, player->id);
        sim_actor(sim, player->id)->random =
            random_stream(sim->state.seed + sim->state.tick, player->id);
    }
    player->control.arrival_tags = 0;
    player->joining = true;
    player->is_new |= !stays;
    threads_make_way(sim, player->id, !resumes);
    world_refresh(world);
    if (!player->is_new && sim->state.players.count > 1)
        entry_outfit_take_back(sim, player->id, outfit_of(&last));
    travel_arrive(world, player, stays ? last.at : start->at, stays ? last.dir : start->dir);
}

/* For a seat whose actor, if it had one, has gone. */
static void hand_over(koma_world *world, struct player *player)
{
    const bool has_changed_hands = world->sim.state.restart_point.players.at[player->id].vacated;
    player->vacated = false;
    if (player->present)
        enter(world, player, !has_changed_hands);
    else if (has_changed_hands)
        *player->name = '\0'; /* or the last to have it could come back to another's variables */
}

void seats_after_restart(koma_world *world)
{
    FOR_EACH_PLAYER (&world->sim, player)
        player->vacated |= !player->present;
    for (uint32_t id = 0; id < world->sim.state.players.count; id++)
        if (!player_is_in(&world->sim, id))
            hand_over(world, sim_player(&world->sim, id));
}

void seats_after_tick(koma_world *world)
{
    struct sim *sim = &world->sim;
    for (uint32_t id = 0; id < sim->state.players.count && !sim_stopped(sim); id++)
        if (sim_player(sim, id)->vacated && !player_is_in(sim, id))
            hand_over(world, sim_player(sim, id));
}

void seats_restart_alone(koma_world *world, uint64_t players)
{
    struct sim *sim = &world->sim;
    /* First, or `on leave` would count down from variables that have been put back. */
    scripts_run_withdrawal(&world->scripts, players);
    actors_settle(sim);
    FOR_EACH_PLAYER (sim, player) {
        if (!(players & player_bit(player->id)))
            continue;
        threads_abandon(sim, player->id);
        entry_vars_take_back(sim, player->id);
        screen_arrive(&player->screen, sim->state.tick);
        travel_arrive(world, player, sim->scene->player.at, sim->scene->player.dir);
        player_forget_presses(player);
    }
}

/* NULL if the map has no such seat. */
static struct player *seat_of(const koma_world *world, uint32_t player)
{
    return player - 1 < world->sim.state.players.count ? sim_player(&world->sim, player - 1) : NULL;
}

/* What the restart point has of this seat is not the newcomer's, and keeps its owner's name. */
static void note_change_of_hands(const struct sim *sim, const struct player *seat)
{
    struct player *earlier = &sim->state.restart_point.players.at[seat->id];
    if (!earlier->vacated)
        memcpy(earlier->name, seat->name, sizeof seat->name);
    earlier->vacated = true;
}

koma_status koma_world_join(koma_world *world, uint32_t player, const char *name)
{
    struct sim *sim = &world->sim;
    struct player *seat = seat_of(world, player);
    if (!seat || !name || !name_suits_player(name, strlen(name)) || world->caller != CALLER_OUTSIDE)
        return KOMA_BAD_ARGUMENT;
    if (sim_stopped(sim))
        return sim->error.status;
    const bool is_same = *name && strcmp(name, seat->name) == 0;
    const bool is_named_now = seat->present && seat->id == FIRST_PLAYER && !*seat->name && *name;
    if (!is_named_now &&
        (seat->present || (player_is_in(sim, seat->id) && !is_same && !seat->vacated)))
        return KOMA_BAD_ARGUMENT;
    const bool comes_anew = !player_is_in(sim, seat->id) || (seat->vacated && !is_named_now);
    if (comes_anew && !is_same)
        note_change_of_hands(sim, seat);
    memmove(seat->name, name, strlen(name) + 1);
    seat->present = sim->stale.movers = true;
    if (comes_anew) {
        seat->view = (koma_vec){DEFAULT_VIEW_WIDTH, DEFAULT_VIEW_HEIGHT};
        seat->camera = (struct camera){0};
        if (!seat->vacated)
            enter(world, seat, is_same);
    } else if (!is_named_now) {
        /* It is back before it has left, but has held no place meanwhile. */
        rescue_if_displaced(&world->physics, seat->id);
    }
    return sim->error.status;
}

koma_status koma_world_quit(koma_world *world, uint32_t player)
{
    struct player *seat = seat_of(world, player);
    if (!seat || !seat->present || world->caller != CALLER_OUTSIDE)
        return KOMA_BAD_ARGUMENT;
    seat->present = false;
    world->sim.stale.movers = true;
    seat->input = (struct input){.heard = seat->input.heard};
    return KOMA_OK;
}

koma_status koma_world_select(koma_world *world, uint32_t player)
{
    if (!seat_of(world, player))
        return KOMA_BAD_ARGUMENT;
    world->sim.selected = player - 1;
    return KOMA_OK;
}

uint32_t koma_world_selected(const koma_world *world)
{
    return world->sim.selected + 1;
}

koma_seat koma_world_seat(const koma_world *world, uint32_t player)
{
    const struct player *seat = seat_of(world, player);
    if (!seat)
        return (koma_seat){0};
    return (koma_seat){seat->present, seat->name,
                       player_is_in(&world->sim, seat->id) ? world_handle(world, seat->id)
                                                           : (koma_handle){0}};
}
