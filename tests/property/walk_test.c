/* Direction priority, and the walk model. */
#include "core/state/scene.h"
#include "core/world/world.h"
#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/scenes.h"

static void open_room(struct sketch *sketch)
{
    add_room(sketch, 20, 40, any_player_model(sketch));
}

/* The way that the last step shows the player was steered. False if it shows nothing. */
static bool steering_seen(const struct trial *trial, const struct sketch *sketch, koma_vec *way)
{
    const struct actor *now = sim_actor(&trial->world->sim, FIRST_PLAYER);
    const struct actor *before = &trial->before.at[FIRST_PLAYER];
    koma_vec seen = trial_moved(trial, FIRST_PLAYER);
    if (now->model == KOMA_ACCEL || now->model == KOMA_THRUST)
        seen = vec_sub(now->velocity, before->velocity);
    if (now->model == KOMA_THRUST)
        seen = (koma_vec){(koma_fixed)remainder(now->dir - before->dir, TURN), -!vec_is_zero(seen)};
    *way = (koma_vec){sign32(seen.x), sign32(seen.y)};
    if (now->model != KOMA_GRID)
        return !touched_wall(trial, FIRST_PLAYER);
    return vec_equal(before->at, tile_centre(tile_of(before->at))) &&
           gap_to_edges(sketch, &PLAIN_FIGURE, place_before(trial, FIRST_PLAYER)) > TILE_UNITS;
}

PROPERTY(of_opposite_directions_the_first_pressed_wins, .scene = open_room,
         .gestures = GESTURE_OPPOSITES | GESTURE_TAP | GESTURE_HOLD, .runs = 1000)
{
    const koma_model model = sketch->figures[FIRST_PLAYER].model;
    struct keys keys = {0};
    bool may_have_kept_a_tap = false;
    while (trial_step(trial)) {
        const int32_t x_before = keys.x;
        const bool were_opposed = keys.held[KOMA_LEFT] && keys.held[KOMA_RIGHT];
        keys_follow(&keys, trial);
        const bool fresh = keys_x_is_fresh(&keys) || keys_y_is_fresh(&keys);
        koma_vec way;
        if (!steering_seen(trial, sketch, &way) || may_have_kept_a_tap) {
            may_have_kept_a_tap =
                model == KOMA_GRID &&
                (fresh || (may_have_kept_a_tap && !vec_is_zero(trial_moved(trial, FIRST_PLAYER))));
            continue;
        }
        const bool opposed = keys.held[KOMA_LEFT] && keys.held[KOMA_RIGHT];
        cover(opposed && model == KOMA_WALK, "opposites are held in walk");
        cover(opposed && model == KOMA_GRID, "opposites are held in grid");
        cover(opposed && model == KOMA_ACCEL, "opposites are held in accel");
        cover(opposed && model == KOMA_THRUST, "opposites are held in thrust");
        cover(keys.pressed[KOMA_UP] && keys.pressed[KOMA_DOWN], "both are pressed in one tick");
        cover(were_opposed && keys.x == -x_before, "the second takes over");
        cover(keys.pressed[KOMA_LEFT] && !keys.down[KOMA_LEFT], "a tap falls between two ticks");

        const koma_vec want = {keys.x, model == KOMA_THRUST && keys.y > 0 ? 0 : keys.y};
        if (!vec_equal(way, want))
            return trial_fail(trial, FIRST_PLAYER, "was steered (%d, %d), not (%d, %d)", way.x,
                              way.y, want.x, want.y);
    }
    return true;
}

static void walker_in_the_open(struct sketch *sketch)
{
    struct figure *player = add_room(sketch, 20, 40, KOMA_WALK);
    vary_body(sketch, player);
    vary_motion(sketch, player);
}

PROPERTY(the_eight_directions_have_one_speed, .scene = walker_in_the_open,
         .gestures = GESTURES_KEYS)
{
    const struct figure *player = &sketch->figures[FIRST_PLAYER];
    struct keys keys = {0};
    double dir = player->dir;
    while (trial_step(trial)) {
        keys_follow(&keys, trial);
        const struct point way = {keys.x, keys.y};
        const bool walks = keys.x != 0 || keys.y != 0;
        if (walks && !cover(keys.held[KOMA_ACTION], "it strafes"))
            dir = point_degrees(way);
        if (degrees_apart(dir_of(trial, FIRST_PLAYER), dir) > 0.001)
            return trial_fail(trial, FIRST_PLAYER, "faces %g, not %g", dir_of(trial, FIRST_PLAYER),
                              dir);

        const double speed = walks ? keys_speed(&keys, player) : 0;
        const struct point want = point_add(place_before(trial, FIRST_PLAYER),
                                            point_scale(point_toward(point_degrees(way)), speed));
        if (gap_to_edges(sketch, player, want) < 0)
            continue;
        cover(keys.x != 0 && keys.y != 0, "it walks diagonally");
        cover(walks && keys.dashing, "it dashes");
        if (point_distance(place_of(trial, FIRST_PLAYER), want) > ROUNDING)
            return trial_fail(trial, FIRST_PLAYER, "should be at (%g, %g)", want.x, want.y);
    }
    return true;
}

static void walker_among_posts(struct sketch *sketch)
{
    add_room(sketch, 4, 8, KOMA_WALK);
    for (int32_t left = roll(sketch, 1, 3); left > 0; left--)
        add_mover(sketch, KOMA_STILL);
}

PROPERTY(a_bump_slows_a_walker_for_twelve_ticks, .scene = walker_among_posts,
         .gestures = GESTURES_KEYS)
{
    struct keys keys = {0};
    int32_t since_bump = 1000;
    int32_t since_wall = 1000;
    while (trial_step(trial)) {
        keys_follow(&keys, trial);
        since_bump = touched_actor(trial, FIRST_PLAYER, NONE) ? 0 : since_bump + 1;
        since_wall = touched_wall(trial, FIRST_PLAYER) ? 0 : since_wall + 1;
        if (since_bump == 0 || since_wall == 0 || (keys.x == 0 && keys.y == 0))
            continue;
        cover(since_bump == 12, "a bump is in its last tick");
        cover(since_bump == 13, "a bump has just ended");
        cover(since_wall == 1 && since_bump > 12, "it has just left a wall");
        const double want =
            since_bump <= 12 ? 1 : keys_speed(&keys, &sketch->figures[FIRST_PLAYER]);
        const double speed = point_length(point_of(trial_moved(trial, FIRST_PLAYER)));
        if (fabs(speed - want) > ROUNDING)
            return trial_fail(trial, FIRST_PLAYER, "has speed %g, not %g, %d ticks after a bump",
                              speed, want, since_bump);
    }
    return true;
}

static void walker_among_walls(struct sketch *sketch)
{
    struct figure *player = add_room(sketch, 4, 12, KOMA_WALK);
    vary_place(sketch, player);
    vary_body(sketch, player);
    player->speed = one_in(sketch, 2) ? 2 : roll_fraction(sketch, 0.5, 10);
    add_walls(sketch);
}

static bool is_wall_at(const struct sketch *sketch, struct point at)
{
    return sketch_is_wall(sketch, (int32_t)floor(at.x / TILE_UNITS),
                          (int32_t)floor(at.y / TILE_UNITS));
}

/* Whether a body leans on a wall that stays flat and is the only one, while it goes `along`. */
static bool leans_on_flat_wall(const struct sketch *sketch, const struct figure *body,
                               struct point at, struct point into, struct point along)
{
    const struct point skin = {into.x * (body->half.x + ROUNDING),
                               into.y * (body->half.y + ROUNDING)};
    const struct point end = point_add(at, along);
    struct figure path = {.shape = KOMA_SHAPE_RECT, .half = body->half};
    path.half = point_add(path.half, (struct point){fabs(along.x) / 2, fabs(along.y) / 2});
    return is_wall_at(sketch, point_add(at, skin)) && is_wall_at(sketch, point_add(end, skin)) &&
           gap_to_walls(sketch, &path, point_scale(point_add(at, end), 0.5)) > -1e-6;
}

PROPERTY(a_blocked_walker_slides_and_never_catches_on_a_seam, .scene = walker_among_walls,
         .gestures = GESTURE_DIAGONAL | GESTURE_HOLD | GESTURE_DASH, .runs = 1000)
{
    const struct figure *player = &sketch->figures[FIRST_PLAYER];
    struct keys keys = {0};
    while (trial_step(trial)) {
        keys_follow(&keys, trial);
        const struct point from = place_before(trial, FIRST_PLAYER);
        const struct point axes[] = {{keys.x, 0}, {0, keys.y}};
        for (size_t i = 0; i < LENGTH(axes) && keys.x != 0 && keys.y != 0; i++) {
            const struct point along = point_scale(axes[i], keys_speed(&keys, player) * M_SQRT1_2);
            const struct point want = point_add(from, along);
            if (!leans_on_flat_wall(sketch, player, from, axes[1 - i], along))
                continue;
            cover(player->shape == KOMA_SHAPE_CIRCLE, "a circle slides");
            cover(floor((from.x + player->half.x) / TILE_UNITS) <
                      floor((want.x + player->half.x) / TILE_UNITS),
                  "its front passes a seam");
            if (point_distance(place_of(trial, FIRST_PLAYER), want) > 4 * ROUNDING)
                return trial_fail(trial, FIRST_PLAYER, "should have slid to (%g, %g)", want.x,
                                  want.y);
        }
    }
    return true;
}

PROPERTY(a_walker_is_eased_round_a_corner, .scene = walker_among_walls,
         .gestures = GESTURE_HOLD | GESTURE_TAP | GESTURE_DASH)
{
    const struct figure *player = &sketch->figures[FIRST_PLAYER];
    struct keys keys = {0};
    while (trial_step(trial) && player->half.x <= 16 && player->half.y <= 16) {
        keys_follow(&keys, trial);
        if ((keys.x != 0) == (keys.y != 0))
            continue;
        /* Just beyond its front, and a little to each side: on a seam, neither tile is ahead. */
        const struct point ahead =
            point_add(place_before(trial, FIRST_PLAYER),
                      (struct point){keys.x * (player->half.x + 1), keys.y * (player->half.y + 1)});
        const struct point aside = {keys.y * ROUNDING, keys.x * ROUNDING};
        if (is_wall_at(sketch, point_add(ahead, aside)) ||
            is_wall_at(sketch, point_sub(ahead, aside)))
            continue;
        cover(touched_wall(trial, FIRST_PLAYER), "it meets a corner");
        if (vec_is_zero(trial_moved(trial, FIRST_PLAYER)))
            return trial_fail(trial, FIRST_PLAYER,
                              "is stuck, with a free tile ahead of its centre");
    }
    return true;
}
