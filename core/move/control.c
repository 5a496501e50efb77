#include "core/move/control.h"

#include "core/collide/sweep.h"
#include "core/state/actor.h"
#include "core/state/walk_order.h"

enum {
    CLICK_TICKS = 15,
    RIPPLE_PERIOD_TICKS = 16,
    /* A terminal cannot show whether a line would just miss, so the probe has a width. */
    PROBE_RADIUS = 8 * KOMA_UNIT,
};

bool ripple_touches(const struct sim *sim, koma_vec at, uint32_t id)
{
    return actor_sweep(sim, id, (struct body){{RIPPLE_RADIUS, RIPPLE_RADIUS}, true}, at, at) >= 0;
}

static bool can_act_on(const struct sim *sim, uint32_t id)
{
    return !actor_is_player(sim, id) && actor_is_present(sim, id) && actor_takes_action(sim, id);
}

/* Of the actors with an `on action` under a ripple, the one whose centre is nearest. */
static uint32_t actor_under(const struct sim *sim, koma_vec at)
{
    uint32_t nearest = NONE;
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < sim->scene_actors.count; i++) {
        const uint32_t id = sim->scene_actors.at[i];
        const koma_vec way = vec_sub(sim_actor(sim, id)->at, at);
        if (vec_dot(way, way) < least && can_act_on(sim, id) && ripple_touches(sim, at, id)) {
            nearest = id;
            least = vec_dot(way, way);
        }
    }
    return nearest;
}

koma_vec control_pointer(const struct player *player)
{
    const koma_vec pointer = player->input.pointer;
    return vec_add(player->camera.at, (koma_vec){pointer.x * KOMA_UNIT, pointer.y * KOMA_UNIT});
}

static void leave_ripple(struct player *player)
{
    player->control.ripple_at = control_pointer(player);
    player->control.ripple_ticks = RIPPLE_GROW_TICKS;
}

/* The actor that a ripple joins the player to, or NONE. */
static uint32_t actor_beside(struct physics *physics, uint32_t player, koma_vec ripple)
{
    const struct sim *sim = physics->sim;
    const uint32_t id = ripple_touches(sim, ripple, player) ? actor_under(sim, ripple) : NONE;
    if (id == NONE)
        return NONE;
    const koma_fixed range =
        vec_length(vec_sub(ripple, sim_actor(sim, player)->at)) + RIPPLE_RADIUS;
    physics_prepare(physics);
    return reach_is_blocked(physics, player, id, range) ? NONE : id;
}

static void press_pointer(struct physics *physics, struct player *player)
{
    struct player_control *control = &player->control;
    leave_ripple(player);
    walk_order_cancel(physics->sim, player->id);
    player->acted_on = actor_beside(physics, player->id, control->ripple_at);
    control->pointing = true;
    control->pointing_ticks = 0;
    control->may_click = player->acted_on == NONE;
}

static void follow_pointer(struct physics *physics, struct player *player)
{
    struct sim *sim = physics->sim;
    const struct input *input = &player->input;
    struct player_control *control = &player->control;
    if (control->pointing) {
        control->pointing_ticks++;
        control->pointing = !input_released(input, KOMA_POINTER);
        /* The view has scrolled since the press, so the ripple is what marks the place clicked. */
        if (!control->pointing && control->may_click && control->pointing_ticks <= CLICK_TICKS)
            walk_order_start(sim, player->id, control->ripple_at,
                             actor_under(sim, control->ripple_at), false);
        else if (control->pointing && control->pointing_ticks % RIPPLE_PERIOD_TICKS == 0)
            leave_ripple(player);
    }
    if (input_pressed(input, KOMA_POINTER))
        press_pointer(physics, player);
}

void control_advance(struct physics *physics, struct player *player)
{
    struct sim *sim = physics->sim;
    const struct input *input = &player->input;
    struct player_control *control = &player->control;
    if (control->probe_ticks > 0)
        control->probe_ticks--;
    if (control->ripple_ticks > 0)
        control->ripple_ticks--;

    const struct walk_order *order = walk_order_find(sim, player->id);
    const bool scripted = order && order->scripted;
    player->input_taken |= scripted;
    if (player->input_taken) {
        control->pointing = false;
        control->kept_tap = (struct stick){0};
    } else {
        follow_pointer(physics, player);
    }
    if (!scripted && (player->input_taken || (input->pressed & DIRECTION_BUTTONS)))
        walk_order_cancel(sim, player->id);
}

/* A grid actor reads its direction only on a tile's centre, so a tap between two is kept. */
static struct stick grid_stick(struct player_control *control, const struct input *input,
                               bool stepping)
{
    const struct stick held = input_stick(input, input->held);
    const struct stick fresh = input_stick(input, input->pressed);
    const struct stick kept = control->kept_tap;
    if (stick_is_idle(kept)) {
        if (stepping)
            control->kept_tap = fresh;
        return held;
    }
    if (!stepping)
        control->kept_tap = fresh;
    const bool still_held =
        stick_is_idle(fresh) && (!kept.x || kept.x == held.x) && (!kept.y || kept.y == held.y);
    return still_held ? held : kept;
}

struct move_command control_command(struct player *player, const struct actor *actor, bool stepping)
{
    const struct input *input = &player->input;
    struct player_control *control = &player->control;
    if (player->input_taken)
        return (struct move_command){0};
    if (control->pointing)
        return (struct move_command){.aims = true,
                                     .aim = control_pointer(player),
                                     .rest_within = POINTER_REST_DISTANCE,
                                     .may_be_click = control->may_click &&
                                                     control->pointing_ticks < CLICK_TICKS,
                                     .dashes = control->dashing};

    const bool on_grid = model_has(actor->model, MODEL_ON_GRID);
    return (struct move_command){.stick = on_grid ? grid_stick(control, input, stepping)
                                                  : input_stick(input, input->held),
                                 .strafes = input_held(input, KOMA_ACTION),
                                 .dashes = control->dashing};
}

void control_act(struct physics *physics, struct player *player)
{
    const struct sim *sim = physics->sim;
    if (player->input_taken || !input_pressed(&player->input, KOMA_ACTION))
        return;
    player->control.probe_ticks = PROBE_SHOW_TICKS;
    physics_prepare(physics);

    const struct actor *actor = sim_actor(sim, player->id);
    const struct body tip = {{PROBE_RADIUS, PROBE_RADIUS}, true};
    const koma_vec ahead = angle_direction(actor->dir);
    const koma_vec from = vec_add(actor->at, vec_along(ahead, PROBE_RADIUS));
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < sim->scene_actors.count; i++) {
        const uint32_t id = sim->scene_actors.at[i];
        if (!can_act_on(sim, id))
            continue;
        /* One step more, to find a shape that is exactly at the reach. */
        const koma_fixed length = actor_reach(sim, id) - 2 * PROBE_RADIUS + 1;
        const int64_t time =
            actor_sweep(sim, id, tip, from, vec_add(from, vec_along(ahead, length)));
        if (time >= 0 && time * length < least &&
            !reach_is_blocked(physics, player->id, id, actor_reach(sim, id))) {
            least = time * length;
            player->acted_on = id;
        }
    }
}
