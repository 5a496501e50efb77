/* The models that coast: accel, thrust and heading. */
#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/rooms.h"

/* "Positions stay within 0.5% of the path's length of what exact arithmetic gives." */
static const double DRIFT_MAX = 0.005;

/* Drag is taken in whole steps, so a velocity may be this far from the exact one. */
static const double DRAG_ERROR = 8.0 / KOMA_UNIT;

static void accel_in_the_open(koma_room *room, void *context)
{
    (void)context;
    koma_room_open(room, 30, 80, KOMA_ACCEL)->bounce = PICK(room, 0, 0, KOMA_UNIT / 2, KOMA_UNIT);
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
PROPERTY(accel_matches_its_closed_form, .generate = accel_in_the_open,
         .gestures = KOMA_GESTURES_KEYS)
{
    struct keys keys = {0};
    struct stretch x = {0};
    struct stretch y = {0};
    while (koma_trial_step(trial)) {
        keys_follow(&keys, trial);
        const koma_actor before = change_of(trial, PLAYER).before;
        if (x.ticks == 0 || keys.x != x.button)
            x = (struct stretch){before.at.x, before.velocity.x, 0, keys.x};
        if (y.ticks == 0 || keys.y != y.button)
            y = (struct stretch){before.at.y, before.velocity.y, 0, keys.y};
        if (touched_wall(trial, PLAYER)) {
            x.ticks = y.ticks = 0;
            continue;
        }
        x.ticks++;
        y.ticks++;
        koma_trial_cover(trial, x.button != 0 && x.ticks == 60, "a button is held for a second");
        koma_trial_cover(trial, x.button == 0 && x.velocity != 0 && x.ticks == 60,
                         "it coasts for a second");
        koma_trial_cover(trial, x.button == 0 && x.ticks == 1 && y.button != 0 && y.ticks > 1,
                         "one of two buttons is released");
        const koma_vec at = actor_now(trial, PLAYER).at;
        if (at.x != stretch_place(&x) || at.y != stretch_place(&y))
            koma_trial_fail(trial, koma_room_handle(PLAYER), "should be at (%g, %g)",
                            (double)stretch_place(&x) / KOMA_UNIT,
                            (double)stretch_place(&y) / KOMA_UNIT);
    }
}

struct ship {
    struct point at, velocity;
    double degrees, path;
    /* The most that rounding to the core's steps can have added up to. It passes DRIFT_MAX only at
     * a crawl: under drag, or after thrusts that nearly cancel. */
    double velocity_error, place_error;
};

static struct ship ship_as_it_is(const koma_trial *trial)
{
    return (struct ship){.at = place_of(trial, PLAYER),
                         .velocity = velocity_of(trial, PLAYER),
                         .degrees = dir_of(trial, PLAYER)};
}

static void ship_tick(koma_trial *trial, struct ship *ship, const koma_room_actor *actor,
                      const struct keys *keys)
{
    struct point gain = point_scale((struct point){keys->x, keys->y}, 0.2);
    if (actor->model == KOMA_THRUST) {
        ship->degrees += keys->x * 0.05 * 180 / M_PI;
        gain = point_scale(point_toward(ship->degrees), keys->y < 0 ? 0.05 : 0);
        ship->velocity_error += keys->y < 0 ? M_SQRT1_2 / KOMA_UNIT : 0;
    }
    ship->velocity = point_scale(point_add(ship->velocity, gain), 1 - units(actor->drag));
    const double speed = point_length(ship->velocity);
    if (koma_trial_cover(trial, speed > units(actor->max_speed), "it is at its top speed"))
        ship->velocity = point_scale(ship->velocity, units(actor->max_speed) / speed);
    ship->at = point_add(ship->at, ship->velocity);
    ship->path += point_length(ship->velocity);
    ship->velocity_error *= 1 - units(actor->drag);
    ship->place_error += ship->velocity_error + (units(actor->drag) > 0 ? DRAG_ERROR : 0);
}

static void flies_as_modelled(koma_trial *trial, const koma_room_actor *player)
{
    struct keys keys = {0};
    struct ship ship = ship_as_it_is(trial);
    while (koma_trial_step(trial)) {
        keys_follow(&keys, trial);
        ship_tick(trial, &ship, player, &keys);
        if (touched_wall(trial, PLAYER))
            ship = ship_as_it_is(trial);
        koma_trial_cover(trial, ship.path > 500, "it flies far");
        if (point_distance(place_of(trial, PLAYER), ship.at) >
            fmax(ship.path * DRIFT_MAX, ship.place_error) + ROUNDING)
            koma_trial_fail(trial, koma_room_handle(PLAYER),
                            "should be near (%g, %g), after a path of %g", ship.at.x, ship.at.y,
                            ship.path);
        if (player->model == KOMA_THRUST &&
            degrees_apart(dir_of(trial, PLAYER), ship.degrees) > 0.05)
            koma_trial_fail(trial, koma_room_handle(PLAYER), "faces %g, not %g",
                            dir_of(trial, PLAYER), ship.degrees);
    }
}

static void ship_in_the_open(koma_room *room, void *context)
{
    (void)context;
    koma_room_actor *player = koma_room_open(room, 30, 60, KOMA_THRUST);
    koma_room_vary(room, player, KOMA_VARY_MOTION);
    player->drag = 0;
}

PROPERTY(thrust_matches_a_floating_point_model, .generate = ship_in_the_open,
         .gestures = KOMA_GESTURES_KEYS, .ticks = 600)
{
    flies_as_modelled(trial, &room->actors[PLAYER]);
}

static void ship_with_drag(koma_room *room, void *context)
{
    (void)context;
    koma_room_vary(room, koma_room_open(room, 30, 60, one_in(room, 2) ? KOMA_ACCEL : KOMA_THRUST),
                   KOMA_VARY_MOTION);
}

PROPERTY(drag_matches_a_floating_point_model, .generate = ship_with_drag,
         .gestures = KOMA_GESTURES_KEYS, .ticks = 600)
{
    koma_trial_cover(trial, room->actors[PLAYER].drag > 0, "it has drag");
    flies_as_modelled(trial, &room->actors[PLAYER]);
}

static void ball_in_a_box(koma_room *room, void *context)
{
    (void)context;
    koma_room_actor *ball = koma_room_open(room, 10, 20, KOMA_HEADING);
    koma_room_vary(room, ball, KOMA_VARY_BODY);
    koma_room_vary(room, ball, KOMA_VARY_MOTION);
}

/* What a wall leaves of one component of a velocity. */
static double after_wall(double at, double velocity, double half, double size, double bounce)
{
    const bool hits = at + velocity < half || at + velocity > size - half;
    return hits ? -bounce * velocity : velocity;
}

PROPERTY(a_wall_stops_or_reflects_what_points_into_it, .generate = ball_in_a_box,
         .gestures = KOMA_GESTURES_KEYS, .ticks = 200)
{
    const koma_room_actor *ball = &room->actors[PLAYER];
    while (koma_trial_step(trial)) {
        const koma_actor before = change_of(trial, PLAYER).before;
        const struct point from = place_before(trial, PLAYER);
        const struct point heading =
            point_scale(point_toward(units(before.dir)), units(before.speed));
        const struct point want = {after_wall(from.x, heading.x, units(ball->half.x),
                                              room->columns * TILE_UNITS, units(ball->bounce)),
                                   after_wall(from.y, heading.y, units(ball->half.y),
                                              room->rows * TILE_UNITS, units(ball->bounce))};
        /* Rounding decides whether a path that ends on a wall has hit it. */
        const struct point end = point_add(from, heading);
        const koma_room_actor wide = {.half = {ball->half.x, -1000 * KOMA_UNIT}};
        const koma_room_actor tall = {.half = {-1000 * KOMA_UNIT, ball->half.y}};
        if (fabs(gap_to_edges(room, &wide, end)) < 0.01 ||
            fabs(gap_to_edges(room, &tall, end)) < 0.01)
            continue;
        koma_trial_cover(trial, want.x != heading.x && units(ball->bounce) == 0, "it is stopped");
        koma_trial_cover(trial, want.x != heading.x && units(ball->bounce) == 1, "it is reflected");
        koma_trial_cover(trial, want.x != heading.x && want.y != heading.y, "it hits a corner");
        if (point_distance(velocity_of(trial, PLAYER), want) > 0.01)
            koma_trial_fail(trial, koma_room_handle(PLAYER), "should have velocity (%g, %g)",
                            want.x, want.y);
    }
}
