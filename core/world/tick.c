/* The order of a tick. */
#include "core/collide/contacts.h"
#include "core/collide/rescue.h"
#include "core/message/window.h"
#include "core/move/camera.h"
#include "core/move/control.h"
#include "core/script/run.h"
#include "core/state/entry_vars.h"
#include "core/state/looks.h"
#include "core/state/seats.h"
#include "core/world/rules.h"
#include "core/world/seating.h"
#include "core/world/travel.h"

/* False if the world has stopped, which may have left the movers and walls unlisted. */
static bool prepare_walls(koma_world *world)
{
    physics_prepare(&world->physics);
    return !sim_stopped(&world->sim);
}

static void advance_window(const struct sim *sim, struct player *player)
{
    if (player->window.open)
        window_step(&player->window, &player->input);
    player->input_taken = player->window.open ||
                          (sim->state.restartable.scripts.in_cutscene & player_bit(player->id));
}

static void play_tick(koma_world *world)
{
    struct sim *sim = &world->sim;
    FOR_EACH_PLAYER (sim, player)
        advance_window(sim, player);
    rescue_buried(&world->physics);
    FOR_EACH_PLAYER (sim, player)
        control_advance(&world->physics, player);

    if (!prepare_walls(world))
        return;
    query_index_forget(world->queries);
    steering_run(&world->steering);
    if (!prepare_walls(world))
        return;
    physics_step(&world->physics);
    FOR_EACH_PLAYER (sim, player)
        control_act(&world->physics, player);

    rules_run_tick(world);
    if (sim_stopped(sim))
        return;
    const bool scene_starts = sim->state.restartable.scene_starts;
    scripts_run(&world->scripts);
    entry_vars_note(sim, scene_starts);
    players_depart(sim);
    actors_settle(sim);
    rescue_buried(&world->physics);
    FOR_EACH_PLAYER (sim, player)
        camera_follow(sim, player);
}

/* On the title screen and after `finish`: nothing moves, but the caller may spawn and remove. */
static void idle_tick(struct sim *sim)
{
    if (sim->state.restartable.finished)
        sim->state.restartable.contacts.count = 0;
    players_depart(sim);
    actors_settle(sim);
    contacts_drop_removed(sim, &sim->state.restartable.contacts);
}

static void leave_title(struct sim *sim)
{
    sim->state.on_title = false;
    FOR_EACH_PLAYER (sim, player)
        player_forget_presses(player);
}

static void take_input(struct sim *sim, struct player *player)
{
    const struct input *input = &player->input;
    input_begin_tick(&player->input);
    player->acted_on = NONE;
    player->input_taken = false;
    player->pointer_used |= input_pressed(input, KOMA_POINTER) || input->choice;
    player->control.dashing ^= input_pressed(input, KOMA_DASH);
    if (!sim->state.on_title && input->restart)
        restart_request(sim, player->id);
    else if (sim->state.on_title &&
             (input_pressed(input, KOMA_ACTION) || input_pressed(input, KOMA_POINTER)))
        leave_title(sim);
}

koma_status koma_world_step(koma_world *world)
{
    struct sim *sim = &world->sim;
    struct state *state = &sim->state;
    if (world->caller != CALLER_OUTSIDE)
        return KOMA_BAD_ARGUMENT;
    if (state->tick == KOMA_TICKS_MAX)
        sim_fail(sim, KOMA_OVER_LIMIT, 0, "the game has reached its limit of %d ticks",
                 KOMA_TICKS_MAX);
    if (sim_stopped(sim))
        return sim->error.status;

    const bool idle = state->on_title || state->restartable.finished;
    /* Nothing in a tick may depend on whom the caller is looking at. */
    const uint32_t selected = sim->selected;
    sim->selected = state->players.count > 1 ? player_nearest(sim, NULL) : FIRST_PLAYER;
    state->tick++;
    state->idle_ticks += idle && state->idle_ticks < KOMA_TICKS_MAX;
    world->physics.work = 0;
    FOR_EACH_PLAYER (sim, player)
        take_input(sim, player);

    /* A tick in which a player restarts does nothing else. */
    if (!sim->requests.restart && idle)
        idle_tick(sim);
    else if (!sim->requests.restart)
        play_tick(world);
    seats_after_tick(world);

    if (!sim_stopped(sim) && travel_obey_requests(world))
        FOR_EACH_PLAYER (sim, player)
            player_forget_presses(player);
    if (looks_may_advance(sim) && !idle && !sim_stopped(sim))
        looks_advance(sim);
    sim->requests = NO_REQUESTS;
    sim->selected = selected;
    if (world->scene_hits)
        world->scene_hits[state->restartable.scene] = 1;
    query_index_forget(world->queries);
    return sim->error.status;
}
