#include "core/move/pilot.h"

#include "core/collide/nearby.h"
#include "core/move/errand.h"
#include "core/script/run.h"
#include "core/world/actor.h"

enum {
    CLICK_TICKS = 15,
    RIPPLE_PERIOD_TICKS = 16,
    /* A terminal cannot show whether a line would just miss, so the probe has a width. */
    PROBE_RADIUS = 8 * KOMA_UNIT,
};

bool ripple_touches(const koma_world *world, koma_vec at, uint32_t id)
{
    return actor_sweep(world, id, (struct body){{RIPPLE_RADIUS, RIPPLE_RADIUS}, true}, at, at) >= 0;
}

koma_fixed actor_reach(const koma_world *world, uint32_t id)
{
    return max32(world_traits(world, id)->reach, PROBE_LENGTH);
}

static bool can_act_on(const koma_world *world, uint32_t id)
{
    return id != PLAYER_ID && actor_is_present(world, id) && scripts_can_act_on(world, id);
}

/* Of the actors with an `on action` under a ripple, the one whose centre is nearest. */
static uint32_t actor_under(const koma_world *world, koma_vec at)
{
    uint32_t nearest = NONE;
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < world->cast.count; i++) {
        const uint32_t id = world->cast.at[i];
        const koma_vec way = vec_sub(world_actor(world, id)->at, at);
        if (vec_dot(way, way) < least && can_act_on(world, id) && ripple_touches(world, at, id)) {
            nearest = id;
            least = vec_dot(way, way);
        }
    }
    return nearest;
}

static koma_vec pointer_in_world(const koma_world *world)
{
    const koma_vec pointer = world->state.input.pointer;
    return vec_add(world->state.camera.at,
                   (koma_vec){pointer.x * KOMA_UNIT, pointer.y * KOMA_UNIT});
}

static void leave_ripple(koma_world *world)
{
    world->state.progress.pilot.ripple_at = pointer_in_world(world);
    world->state.progress.pilot.ripple_ticks = RIPPLE_GROW_TICKS;
}

static void press_pointer(koma_world *world)
{
    struct pilot *pilot = &world->state.progress.pilot;
    leave_ripple(world);
    errand_cancel(world, PLAYER_ID);
    if (ripple_touches(world, pilot->ripple_at, PLAYER_ID))
        world->requests.acted_on = actor_under(world, pilot->ripple_at);
    pilot->pointing = true;
    pilot->pointing_ticks = 0;
    pilot->may_click = world->requests.acted_on == NONE;
}

static void follow_pointer(koma_world *world)
{
    const struct input *input = &world->state.input;
    struct pilot *pilot = &world->state.progress.pilot;
    if (pilot->pointing) {
        pilot->pointing_ticks++;
        pilot->pointing = !input_released(input, KOMA_POINTER);
        /* The view has scrolled since the press, so the ripple is what marks the place clicked. */
        if (!pilot->pointing && pilot->may_click && pilot->pointing_ticks <= CLICK_TICKS)
            errand_start(world, PLAYER_ID, pilot->ripple_at, actor_under(world, pilot->ripple_at),
                         false);
        else if (pilot->pointing && pilot->pointing_ticks % RIPPLE_PERIOD_TICKS == 0)
            leave_ripple(world);
    }
    if (input_pressed(input, KOMA_POINTER))
        press_pointer(world);
}

void pilot_advance(koma_world *world)
{
    const struct input *input = &world->state.input;
    struct pilot *pilot = &world->state.progress.pilot;
    if (pilot->probe_ticks > 0)
        pilot->probe_ticks--;
    if (pilot->ripple_ticks > 0)
        pilot->ripple_ticks--;

    const struct errand *errand = errand_find(world, PLAYER_ID);
    const bool scripted = errand && errand->scripted;
    world->requests.input_taken |= scripted;
    if (world->requests.input_taken) {
        pilot->pointing = false;
        pilot->kept_tap = (struct stick){0};
    } else {
        follow_pointer(world);
    }
    if (!scripted && (world->requests.input_taken || (input->pressed & DIRECTION_BUTTONS)))
        errand_cancel(world, PLAYER_ID);
}

/* A grid actor reads its direction only on a tile's centre, so a tap between two is kept. */
static struct stick grid_stick(struct pilot *pilot, const struct input *input, bool stepping)
{
    const struct stick held = input_stick(input, input->held);
    const struct stick fresh = input_stick(input, input->pressed);
    const struct stick kept = pilot->kept_tap;
    if (stick_is_idle(kept)) {
        if (stepping)
            pilot->kept_tap = fresh;
        return held;
    }
    if (!stepping)
        pilot->kept_tap = fresh;
    const bool still_held =
        stick_is_idle(fresh) && (!kept.x || kept.x == held.x) && (!kept.y || kept.y == held.y);
    return still_held ? held : kept;
}

struct command pilot_command(koma_world *world, bool stepping)
{
    const struct input *input = &world->state.input;
    struct pilot *pilot = &world->state.progress.pilot;
    if (world->requests.input_taken)
        return (struct command){0};
    if (pilot->pointing)
        return (struct command){.aims = true,
                                .aim = pointer_in_world(world),
                                .rest_within = POINTER_REST_DISTANCE,
                                .dashes = pilot->dashing};

    const bool on_grid = world_actor(world, PLAYER_ID)->model == KOMA_GRID;
    return (struct command){.stick = on_grid ? grid_stick(pilot, input, stepping)
                                             : input_stick(input, input->held),
                            .strafes = input_held(input, KOMA_ACTION),
                            .dashes = pilot->dashing};
}

void pilot_act(koma_world *world)
{
    if (world->requests.input_taken || !input_pressed(&world->state.input, KOMA_ACTION))
        return;
    world->state.progress.pilot.probe_ticks = PROBE_SHOW_TICKS;

    const struct actor *player = world_actor(world, PLAYER_ID);
    const struct body tip = {{PROBE_RADIUS, PROBE_RADIUS}, true};
    const koma_vec ahead = angle_direction(player->dir);
    const koma_vec from = vec_add(player->at, vec_along(ahead, PROBE_RADIUS));
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < world->cast.count; i++) {
        const uint32_t id = world->cast.at[i];
        if (!can_act_on(world, id))
            continue;
        /* One step more, to find a shape that is exactly at the reach. */
        const koma_fixed length = actor_reach(world, id) - 2 * PROBE_RADIUS + 1;
        const int64_t time =
            actor_sweep(world, id, tip, from, vec_add(from, vec_along(ahead, length)));
        if (time >= 0 && time * length < least) {
            least = time * length;
            world->requests.acted_on = id;
        }
    }
}
