#include "core/move/control.h"

#include "core/collide/sweep.h"
#include "core/map/tiles.h"
#include "core/move/kept_presses.h"
#include "core/state/actor.h"
#include "core/state/rules_changes.h"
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

static bool keeps_presses(const struct sim *sim, const struct player *player)
{
    return model_has(sim_actor(sim, player->id)->model, MODEL_ON_GRID) &&
           rules_have(sim, CHANGE_KEEP_PRESSES);
}

static void leave_ripple(struct player *player)
{
    player->control.ripple_at = control_pointer(player);
    player->control.ripple_ticks = RIPPLE_GROW_TICKS;
}

/* The actor that a press acts on at once, because its ripple touches the player too; or NONE. */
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
    if (keeps_presses(physics->sim, player))
        control->kept = (struct kept_presses){0};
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

/* Acts on the nearest actor that the probe finds. */
static void probe_ahead(struct physics *physics, struct player *player)
{
    const struct sim *sim = physics->sim;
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
        control->kept = (struct kept_presses){0};
    } else {
        follow_pointer(physics, player);
        if (keeps_presses(sim, player))
            kept_presses_add(&control->kept, input, control->pointing);
        /* Where `action` also jumps, what it does must be known before the player moves. */
        if (actor_falls(sim_actor(sim, player->id)) && input_pressed(input, KOMA_ACTION))
            probe_ahead(physics, player);
        /* A press that began a step did not bump into anything. */
        if (sim_actor(sim, player->id)->flags & ACTOR_STEPPING)
            control->kept.bump_x = control->kept.bump_y = 0;
    }
    if (!scripted && (player->input_taken || (input->pressed & DIRECTION_BUTTONS)))
        walk_order_cancel(sim, player->id);
}

static struct stick player_stick(const struct sim *sim, struct player *player, bool stepping)
{
    const struct input *input = &player->input;
    struct kept_presses *kept = &player->control.kept;
    if (!model_has(sim_actor(sim, player->id)->model, MODEL_ON_GRID))
        return input_stick(input, input->held);
    if (!rules_have(sim, CHANGE_KEEP_PRESSES))
        return kept_presses_one_tap(kept, input, stepping);
    return stepping ? (struct stick){0} : kept_presses_take_step(kept, input);
}

struct move_command control_command(const struct sim *sim, struct player *player, bool stepping)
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

    return (struct move_command){.stick = player_stick(sim, player, stepping),
                                 .strafes = input_held(input, KOMA_ACTION),
                                 .dashes = control->dashing};
}

/* On a grid an action waits for its turn, and for the step to end. */
static bool take_action(const struct sim *sim, struct player *player)
{
    if (!keeps_presses(sim, player))
        return input_pressed(&player->input, KOMA_ACTION);
    const koma_vec at = sim_actor(sim, player->id)->at;
    return is_tile_centre(at) && kept_presses_take_action(&player->control.kept);
}

void control_act(struct physics *physics, struct player *player)
{
    const struct sim *sim = physics->sim;
    if (player->input_taken || actor_falls(sim_actor(sim, player->id)) || !take_action(sim, player))
        return;
    player->control.probe_ticks = PROBE_SHOW_TICKS;
    probe_ahead(physics, player);
}
