/* The order of a tick. */
#include "core/collide/rescue.h"
#include "core/message/window.h"
#include "core/move/camera.h"
#include "core/move/control.h"
#include "core/script/run.h"
#include "core/state/looks.h"
#include "core/world/rules.h"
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
    player->input_taken = player->window.open || sim->state.restartable.scripts.in_cutscene;
}

static void play_tick(koma_world *world)
{
    struct sim *sim = &world->sim;
    struct player *const first = sim->state.players.at;
    struct player *const end = first + sim->state.players.count;
    for (struct player *player = first; player < end; player++)
        advance_window(sim, player);
    rescue_buried(&world->physics);
    for (struct player *player = first; player < end; player++)
        control_advance(&world->physics, player);

    if (!prepare_walls(world))
        return;
    query_index_forget(world->queries);
    steering_run(&world->steering);
    if (!prepare_walls(world))
        return;
    physics_step(&world->physics);
    for (struct player *player = first; player < end; player++)
        control_act(&world->physics, player);

    rules_run_tick(world);
    if (sim_stopped(sim))
        return;
    scripts_run(&world->scripts);
    actors_settle(sim);
    rescue_buried(&world->physics);
    for (struct player *player = first; player < end; player++)
        camera_follow(sim, player);
}

/* On the title screen and after `finish`: nothing moves, but the caller may spawn and remove. */
static void idle_tick(struct sim *sim)
{
    if (sim->state.restartable.finished)
        sim->state.restartable.contacts.count = 0;
    actors_settle(sim);
}

static void leave_title(struct sim *sim, struct player *player)
{
    sim->state.on_title = false;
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
    if (!sim->state.on_title)
        sim->requests.restart |= input->restart;
    else if (input_pressed(input, KOMA_ACTION) || input_pressed(input, KOMA_POINTER))
        leave_title(sim, player);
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
    state->tick++;
    world->physics.work = 0;
    for (uint32_t id = 0; id < state->players.count; id++)
        take_input(sim, sim_player(sim, id));

    /* A tick in which a player restarts does nothing else. */
    if (!sim->requests.restart && idle)
        idle_tick(sim);
    else if (!sim->requests.restart)
        play_tick(world);

    if (!sim_stopped(sim) && travel_obey_requests(world))
        for (uint32_t id = 0; id < state->players.count; id++)
            player_forget_presses(sim_player(sim, id));
    if (looks_may_advance(sim) && !idle && !sim_stopped(sim))
        looks_advance(sim);
    sim->requests = NO_REQUESTS;
    if (world->scene_hits)
        world->scene_hits[state->restartable.scene] = 1;
    query_index_forget(world->queries);
    return sim->error.status;
}
