#include "core/world/travel.h"

#include "core/collide/contacts.h"
#include "core/collide/rescue.h"
#include "core/move/camera.h"
#include "core/script/run.h"
#include "core/state/copy.h"
#include "core/state/looks.h"
#include "core/state/parked.h"
#include "core/state/rules_changes.h"
#include "core/state/seats.h"
#include "core/state/visit.h"
#include "core/state/walk_order.h"
#include "core/world/seating.h"

void travel_arrive(koma_world *world, struct player *player, koma_vec at, koma_fixed dir)
{
    struct sim *sim = &world->sim;
    struct actor *actor = sim_actor(sim, player->id);
    walk_order_cancel(sim, player->id);
    actor_place(sim, player->id, at);
    actor->velocity = (koma_vec){0, 0};
    actor->walked = 0;
    if (dir >= 0)
        actor->dir = angle_wrap(dir);
    /* A pointer that is still held must not walk the player away from where it has just arrived. */
    player->control = (struct player_control){.dashing = player->control.dashing,
                                              .arrival_tags = player->control.arrival_tags};
    rescue_buried(&world->physics);
    if (!sim_stopped(sim))
        physics_arrive(&world->physics, player->id);
    camera_snap(sim, player);
}

static void all_arrive(koma_world *world, koma_vec at, koma_fixed dir)
{
    FOR_EACH_PLAYER (&world->sim, player)
        travel_arrive(world, player, at, dir);
    /* Each arrival does this, but there may have been none. */
    if (!sim_stopped(&world->sim))
        rescue_buried(&world->physics);
}

/* No walk can end in a scene that does not run, and its script would wait for ever. */
static void end_walks(struct sim *sim)
{
    const struct restartable_state *now = &sim->state.restartable;
    for (uint32_t i = 0; i < now->walk_orders.count; i++)
        if (sim_actor(sim, now->walk_orders.at[i].actor)->scene == now->scene)
            walk_order_cancel(sim, now->walk_orders.at[i].actor);
    walk_orders_sweep(sim);
}

static void change_scene(koma_world *world, uint32_t scene, koma_vec at, koma_fixed dir)
{
    struct sim *sim = &world->sim;
    struct restartable_state *now = &sim->state.restartable;
    assert(scene < sim->map->scenes.count);
    FOR_EACH_PLAYER (sim, player) {
        player_renew(sim, player->id, scene);
        player->control.arrival_tags = 0;
    }

    parked_swap(sim, scene);
    /* Older rules start a scene with no contacts. They are parked even so, since the game may go on
     * under today's rules. */
    if (!rules_have(sim, CHANGE_PARKED_TOUCHES)) {
        now->contacts.count = 0;
        parked_settle(sim);
        contacts_drop_removed(sim, &now->parked);
    }
    now->scene = scene;
    now->scene_starts = true;
    sim->state.entries++;
    world_enter_scene(world);
    all_arrive(world, at, dir);
}

void travel_look_in(koma_world *world, uint32_t scene, koma_vec at, koma_fixed dir)
{
    end_walks(&world->sim);
    change_scene(world, scene, at, dir);
}

void travel_enter(koma_world *world, uint32_t scene, koma_vec at, koma_fixed dir)
{
    travel_look_in(world, scene, at, dir);
    if (!world->sim.state.restartable.finished ||
        !rules_have(&world->sim, CHANGE_ENDING_KEEPS_POINT))
        restart_point_keep(&world->sim);
}

static void begin_visit(koma_world *world, struct marker to)
{
    struct sim *sim = &world->sim;
    walk_order_cancel(sim, FIRST_PLAYER);
    walk_orders_sweep(sim);
    looks_arrive(sim, true);
    if (visit_set_aside(sim))
        change_scene(world, to.scene, to.at, to.dir);
}

static void end_visit(koma_world *world)
{
    struct sim *sim = &world->sim;
    struct restartable_state *now = &sim->state.restartable;
    end_walks(sim);
    looks_arrive(sim, true);
    parked_swap(sim, now->visits.at[now->visits.count - 1].player.scene);
    visit_take_back(sim);
    sim->state.entries++;
    world_enter_scene(world);
    /* The visit may have put a wall there, or changed a model. */
    if (!sim_stopped(sim))
        rescue_buried(&world->physics);
    camera_place(sim, world_player(world));
}

/* A `go` out of a visited scene ends the visit, and then leaves the scene that it came from. */
static void go(koma_world *world, struct marker to)
{
    struct sim *sim = &world->sim;
    const struct restartable_state *now = &sim->state.restartable;
    while (now->visits.count > 0 && to.scene != now->scene && !sim_stopped(sim)) {
        end_visit(world);
        scripts_run_departure(&world->scripts);
        actors_settle(sim);
    }
    looks_arrive(sim, to.scene != now->scene);
    if (to.scene == now->scene)
        all_arrive(world, to.at, to.dir);
    else
        travel_enter(world, to.scene, to.at, to.dir);
}

static void restart(koma_world *world)
{
    struct sim *sim = &world->sim;
    looks_arrive(sim, false);
    restart_point_go_back(sim);
    threads_note_cutscene(sim);
    parked_settle(sim);
    world_refresh(world);
    seats_after_restart(world);
    FOR_EACH_PLAYER (sim, player)
        camera_snap(sim, player);
}

bool travel_obey_requests(koma_world *world)
{
    struct sim *sim = &world->sim;
    const struct requests requests = sim->requests;
    const bool goes_elsewhere = requests.restart || requests.go.scene != NONE || requests.leave;
    parked_settle(sim);
    /* Older rules give a removed actor's id out again while its contacts are still parked. */
    if (sim->changed.count > 0 && !rules_have(sim, CHANGE_PARKED_TOUCHES))
        contacts_drop_removed(sim, &sim->state.restartable.parked);
    if (requests.visit.scene != NONE && !sim->state.restartable.finished) {
        if (!goes_elsewhere && !window_is_busy(&world_player(world)->window)) {
            begin_visit(world, requests.visit);
            return true;
        }
        visit_put_off(sim);
    }
    if (requests.lone_restarts)
        seats_restart_alone(world, requests.lone_restarts);
    if (requests.restart)
        restart(world);
    else if (requests.go.scene != NONE &&
             (!requests.leave || requests.go.scene != sim->state.restartable.scene))
        go(world, requests.go);
    else if (requests.leave)
        end_visit(world);
    return goes_elsewhere;
}
