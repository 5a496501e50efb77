/* The models that coast: accel, thrust and heading. */
#include "core/world/world.h"
#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/scenes.h"

/* "Positions stay within 0.5% of the path's length of what exact arithmetic gives." */
static const double DRIFT_MAX = 0.005;

/* Drag is taken in whole steps, so a velocity may be this far from the exact one. */
static const double DRAG_ERROR = 4.0 / KOMA_UNIT;

static void accel_in_the_open(struct sketch *sketch)
{
    add_room(sketch, 30, 80, KOMA_ACCEL)->bounce = PICK(sketch, 0, 0, 0.5, 1);
}

/* One axis since its button last changed, in the core's steps. */
struct stretch {
    int64_t start, velocity, ticks;
    int32_t button;
};

static int64_t stretch_place(const struct stretch *stretch)
{
    const int64_t gain = stretch->button * (int64_t)(KOMA_UNIT / 5);
    const int64_t n = stretch->ticks;
    return stretch->start + stretch->velocity * n + gain * n * (n + 1) / 2;
}

/* Exactly, with no tolerance: the core's steps were chosen so that it can be. */
PROPERTY(accel_matches_its_closed_form, .scene = accel_in_the_open, .gestures = GESTURES_KEYS)
{
    struct keys keys = {0};
    struct stretch x = {0};
    struct stretch y = {0};
    while (trial_step(trial)) {
        keys_follow(&keys, trial);
        const struct actor *before = &trial->before.at[FIRST_PLAYER];
        if (x.ticks == 0 || keys.x != x.button)
            x = (struct stretch){before->at.x, before->velocity.x, 0, keys.x};
        if (y.ticks == 0 || keys.y != y.button)
            y = (struct stretch){before->at.y, before->velocity.y, 0, keys.y};
        if (touched_wall(trial, FIRST_PLAYER)) {
            x.ticks = y.ticks = 0;
            continue;
        }
        x.ticks++;
        y.ticks++;
        cover(x.button != 0 && x.ticks == 60, "a button is held for a second");
        cover(x.button == 0 && x.velocity != 0 && x.ticks == 60, "it coasts for a second");
        cover(x.button == 0 && x.ticks == 1 && y.button != 0 && y.ticks > 1,
              "one of two buttons is released");
        const koma_vec at = sim_actor(&trial->world->sim, FIRST_PLAYER)->at;
        if (at.x != stretch_place(&x) || at.y != stretch_place(&y))
            return trial_fail(trial, FIRST_PLAYER, "should be at (%g, %g)",
                              (double)stretch_place(&x) / KOMA_UNIT,
                              (double)stretch_place(&y) / KOMA_UNIT);
    }
    return true;
}

struct ship {
    struct point at, velocity;
    double degrees, path;
    /* The most that rounding to the core's steps can have added up to. It passes DRIFT_MAX only at
     * a crawl: under drag, or after thrusts that nearly cancel. */
    double velocity_error, place_error;
};

static struct ship ship_as_it_is(const struct trial *trial)
{
    return (struct ship){.at = place_of(trial, FIRST_PLAYER),
                         .velocity = velocity_of(trial, FIRST_PLAYER),
                         .degrees = dir_of(trial, FIRST_PLAYER)};
}

static void ship_tick(struct ship *ship, const struct figure *figure, const struct keys *keys)
{
    struct point gain = point_scale((struct point){keys->x, keys->y}, 0.2);
    if (figure->model == KOMA_THRUST) {
        ship->degrees += keys->x * 0.05 * 180 / M_PI;
        gain = point_scale(point_toward(ship->degrees), keys->y < 0 ? 0.05 : 0);
        ship->velocity_error += keys->y < 0 ? M_SQRT1_2 / KOMA_UNIT : 0;
    }
    ship->velocity = point_scale(point_add(ship->velocity, gain), 1 - figure->drag);
    const double speed = point_length(ship->velocity);
    if (cover(speed > figure->max_speed, "it is at its top speed"))
        ship->velocity = point_scale(ship->velocity, figure->max_speed / speed);
    ship->at = point_add(ship->at, ship->velocity);
    ship->path += point_length(ship->velocity);
    ship->velocity_error *= 1 - figure->drag;
    ship->place_error += ship->velocity_error + (figure->drag > 0 ? DRAG_ERROR : 0);
}

static bool flies_as_modelled(struct trial *trial, const struct figure *player)
{
    struct keys keys = {0};
    struct ship ship = ship_as_it_is(trial);
    while (trial_step(trial)) {
        keys_follow(&keys, trial);
        ship_tick(&ship, player, &keys);
        if (touched_wall(trial, FIRST_PLAYER))
            ship = ship_as_it_is(trial);
        cover(ship.path > 500, "it flies far");
        if (point_distance(place_of(trial, FIRST_PLAYER), ship.at) >
            fmax(ship.path * DRIFT_MAX, ship.place_error) + ROUNDING)
            return trial_fail(trial, FIRST_PLAYER, "should be near (%g, %g), after a path of %g",
                              ship.at.x, ship.at.y, ship.path);
        if (player->model == KOMA_THRUST &&
            degrees_apart(dir_of(trial, FIRST_PLAYER), ship.degrees) > 0.05)
            return trial_fail(trial, FIRST_PLAYER, "faces %g, not %g", dir_of(trial, FIRST_PLAYER),
                              ship.degrees);
    }
    return true;
}

static void ship_in_the_open(struct sketch *sketch)
{
    struct figure *player = add_room(sketch, 30, 60, KOMA_THRUST);
    vary_motion(sketch, player);
    player->drag = 0;
}

PROPERTY(thrust_matches_a_floating_point_model, .scene = ship_in_the_open,
         .gestures = GESTURES_KEYS, .ticks = 600)
{
    return flies_as_modelled(trial, &sketch->figures[FIRST_PLAYER]);
}

static void ship_with_drag(struct sketch *sketch)
{
    vary_motion(sketch, add_room(sketch, 30, 60, one_in(sketch, 2) ? KOMA_ACCEL : KOMA_THRUST));
}

PROPERTY(drag_matches_a_floating_point_model, .scene = ship_with_drag, .gestures = GESTURES_KEYS,
         .ticks = 600)
{
    cover(sketch->figures[FIRST_PLAYER].drag > 0, "it has drag");
    return flies_as_modelled(trial, &sketch->figures[FIRST_PLAYER]);
}

static void ball_in_a_box(struct sketch *sketch)
{
    struct figure *ball = add_room(sketch, 10, 20, KOMA_HEADING);
    vary_body(sketch, ball);
    vary_motion(sketch, ball);
}

/* What a wall leaves of one component of a velocity. */
static double after_wall(double at, double velocity, double half, double size, double bounce)
{
    const bool hits = at + velocity < half || at + velocity > size - half;
    return hits ? -bounce * velocity : velocity;
}

PROPERTY(a_wall_stops_or_reflects_what_points_into_it, .scene = ball_in_a_box,
         .gestures = GESTURES_KEYS, .ticks = 200)
{
    const struct figure *ball = &sketch->figures[FIRST_PLAYER];
    while (trial_step(trial)) {
        const struct actor *before = &trial->before.at[FIRST_PLAYER];
        const struct point from = place_before(trial, FIRST_PLAYER);
        const struct point heading = point_scale(point_toward((double)before->dir / KOMA_DEGREE),
                                                 (double)before->speed / KOMA_UNIT);
        const struct point want = {
            after_wall(from.x, heading.x, ball->half.x, sketch->columns * TILE_UNITS, ball->bounce),
            after_wall(from.y, heading.y, ball->half.y, sketch->rows * TILE_UNITS, ball->bounce)};
        /* Rounding decides whether a path that ends on a wall has hit it. */
        const struct point end = point_add(from, heading);
        const struct figure wide = {.half = {ball->half.x, -1000}};
        const struct figure tall = {.half = {-1000, ball->half.y}};
        if (fabs(gap_to_edges(sketch, &wide, end)) < 0.01 ||
            fabs(gap_to_edges(sketch, &tall, end)) < 0.01)
            continue;
        cover(want.x != heading.x && ball->bounce == 0, "it is stopped");
        cover(want.x != heading.x && ball->bounce == 1, "it is reflected");
        cover(want.x != heading.x && want.y != heading.y, "it hits a corner");
        if (point_distance(velocity_of(trial, FIRST_PLAYER), want) > 0.01)
            return trial_fail(trial, FIRST_PLAYER, "should have velocity (%g, %g)", want.x, want.y);
    }
    return true;
}
