/* The grid model. */
#include "core/state/scene.h"
#include "core/world/world.h"
#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/scenes.h"

/* A grid player that is alone, as the rules describe it. */
struct stepper {
    koma_vec tile; /* that it is on, or left last */
    koma_vec way;
    double speed;
    int32_t ticks; /* into the step; 0 on a centre */
    struct stick kept;
};

static bool is_open(const struct sketch *sketch, koma_vec tile, koma_vec way)
{
    return !sketch_is_wall(sketch, tile.x + way.x, tile.y + way.y) &&
           !sketch_is_wall(sketch, tile.x + way.x, tile.y) &&
           !sketch_is_wall(sketch, tile.x, tile.y + way.y);
}

static koma_vec way_taken(const struct sketch *sketch, koma_vec tile, struct stick stick)
{
    const koma_vec across = {stick.x, 0};
    const koma_vec down = {0, stick.y};
    const koma_vec ways[] = {
        {stick.x, stick.y}, stick.y_first ? down : across, stick.y_first ? across : down};
    for (size_t i = 0; i < LENGTH(ways); i++)
        if (!vec_is_zero(ways[i]) && is_open(sketch, tile, ways[i]))
            return ways[i];
    return (koma_vec){0, 0};
}

static bool is_idle(struct stick stick)
{
    return stick.x == 0 && stick.y == 0;
}

/* What to do on a centre. A kept press that is still held was no tap, but the start of a hold. */
static struct stick stick_to_obey(struct stepper *stepper, struct stick held, struct stick fresh)
{
    const struct stick kept = stepper->kept;
    if (is_idle(kept))
        return held;
    stepper->kept = fresh;
    const bool holds_on = (!kept.x || kept.x == held.x) && (!kept.y || kept.y == held.y);
    return holds_on && is_idle(fresh) ? held : kept;
}

/* Runs a tick, and returns where the player is after it. */
static struct point stepper_tick(struct stepper *stepper, const struct sketch *sketch,
                                 const struct keys *keys)
{
    const struct stick held = {(int8_t)keys->x, (int8_t)keys->y, keys->y_first};
    const struct stick fresh = {(int8_t)(keys->x * keys_x_is_fresh(keys)),
                                (int8_t)(keys->y * keys_y_is_fresh(keys)), keys->y_first};
    if (stepper->ticks == 0) {
        stepper->way = way_taken(sketch, stepper->tile, stick_to_obey(stepper, held, fresh));
        stepper->speed = keys_speed(keys, &sketch->figures[FIRST_PLAYER]);
    } else if (is_idle(stepper->kept)) {
        stepper->kept = fresh;
    }
    if (!vec_is_zero(stepper->way) && ++stepper->ticks * stepper->speed >= TILE_UNITS) {
        stepper->tile = vec_add(stepper->tile, stepper->way);
        stepper->ticks = 0;
    }
    const struct point way = {stepper->way.x, stepper->way.y};
    return point_add(point_of(tile_centre(stepper->tile)),
                     point_scale(way, stepper->ticks * stepper->speed));
}

static struct stepper stepper_at_start(const struct trial *trial)
{
    return (struct stepper){.tile = tile_of(sim_actor(&trial->world->sim, FIRST_PLAYER)->at)};
}

static bool keeps_up_with(struct trial *trial, struct stepper *stepper, const struct sketch *sketch,
                          struct keys *keys)
{
    keys_follow(keys, trial);
    const struct point want = stepper_tick(stepper, sketch, keys);
    return point_distance(place_of(trial, FIRST_PLAYER), want) <= ROUNDING ||
           trial_fail(trial, FIRST_PLAYER, "should be at (%g, %g)", want.x, want.y);
}

static void open_grid(struct sketch *sketch)
{
    struct figure *player = add_room(sketch, 6, 20, KOMA_GRID);
    vary_motion(sketch, player);
}

PROPERTY(a_tap_is_one_tile, .scene = open_grid, .gestures = GESTURE_TAP | GESTURE_DASH)
{
    struct stepper stepper = stepper_at_start(trial);
    struct keys keys = {0};
    while (trial_step(trial)) {
        const struct stepper before = stepper;
        if (!keeps_up_with(trial, &stepper, sketch, &keys))
            return false;
        const bool sets_off = before.ticks == 0 && stepper.ticks == 1;
        cover(sets_off && keys.pressed[KOMA_UP] && !keys.down[KOMA_UP], "a tap lasts no tick");
        cover(sets_off && keys.x == 0 && keys.y == 0, "a tap was kept");
        cover(before.ticks > 0 && !is_idle(before.kept) && keys_x_is_fresh(&keys),
              "a second tap comes during one step");
    }
    return true;
}

static void maze(struct sketch *sketch)
{
    open_grid(sketch);
    add_walls(sketch);
}

PROPERTY(held_steps_follow_each_other_and_cut_no_corner, .scene = maze, .gestures = GESTURES_KEYS)
{
    struct stepper stepper = stepper_at_start(trial);
    struct keys keys = {0};
    while (trial_step(trial)) {
        if (!keeps_up_with(trial, &stepper, sketch, &keys))
            return false;
        if (stepper.ticks != 1 || keys.x == 0 || keys.y == 0)
            continue;
        const koma_vec tile = stepper.tile;
        const bool far_is_wall = sketch_is_wall(sketch, tile.x + keys.x, tile.y + keys.y);
        const int32_t sides = sketch_is_wall(sketch, tile.x + keys.x, tile.y) +
                              sketch_is_wall(sketch, tile.x, tile.y + keys.y);
        cover(!far_is_wall && sides == 0, "a diagonal is open");
        cover(!far_is_wall && sides == 1, "a diagonal would cut a corner");
        cover(far_is_wall && sides == 0, "a diagonal is blocked, and both axes are open");
    }
    return true;
}

static void grid_crowd(struct sketch *sketch)
{
    /* At one speed they reach tile centres together, and so contend within one tick. */
    const bool in_step = one_in(sketch, 2);
    vary_motion(sketch, add_room(sketch, 5, 9, KOMA_GRID));
    add_walls(sketch);
    for (int32_t left = roll(sketch, 1, 8); left > 0; left--) {
        struct figure *figure = add_mover(
            sketch, (koma_model)PICK(sketch, KOMA_GRID, KOMA_GRID, KOMA_STILL, KOMA_CHASE));
        figure->pushable = figure->model == KOMA_STILL || one_in(sketch, 8);
        figure->speed = in_step ? sketch->figures[FIRST_PLAYER].speed : figure->speed;
    }
}

static bool keeps_a_tile_from(struct trial *trial, const struct sketch *sketch, uint32_t id,
                              uint32_t other)
{
    const koma_model model = sketch->figures[other].model;
    const koma_fixed was_apart =
        vec_extent(vec_sub(trial->before.at[id].at, trial->before.at[other].at));
    const koma_fixed apart = vec_extent(
        vec_sub(sim_actor(&trial->world->sim, id)->at, sim_actor(&trial->world->sim, other)->at));
    if (apart <= 2 * KOMA_TILE && touched_actor(trial, id, other)) {
        cover(model == KOMA_CHASE, "a walker presses on a grid actor");
        cover(model == KOMA_STILL && !vec_is_zero(trial_moved(trial, other)), "a crate is pushed");
        cover(model == KOMA_GRID && was_apart == KOMA_TILE, "one wants the tile of another");
        cover(model == KOMA_GRID && was_apart == 2 * KOMA_TILE, "two want one gap in one tick");
    }
    return model != KOMA_GRID || apart >= KOMA_TILE ||
           trial_fail(trial, other, "is less than a tile from actor %u", (unsigned)id);
}

/* The invariants see to centres and lines. This adds that even mid-step, two are a tile apart. */
PROPERTY(grid_actors_rest_on_centres_and_share_no_tile, .scene = grid_crowd, .runs = 2000)
{
    while (trial_step(trial))
        for (uint32_t id = 0; id < sketch->figure_count; id++)
            for (uint32_t other = id + 1; other < sketch->figure_count; other++)
                if (sketch->figures[id].model == KOMA_GRID &&
                    !keeps_a_tile_from(trial, sketch, id, other))
                    return false;
    return true;
}
