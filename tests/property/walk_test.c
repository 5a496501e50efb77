/* Direction priority, and the walk model. */
#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/rooms.h"

static void open_room(koma_room *room, void *context)
{
    (void)context;
    koma_room_open(room, 20, 40, any_player_model(room));
}

/* The way that the last step shows the player was steered. False if it shows nothing. */
static bool steering_seen(const koma_trial *trial, const koma_room *room, koma_vec *way)
{
    const koma_actor now = actor_now(trial, PLAYER);
    const koma_actor before = change_of(trial, PLAYER).before;
    koma_vec seen = moved_by(trial, PLAYER);
    if (now.model == KOMA_ACCEL || now.model == KOMA_THRUST)
        seen = vec_sub(now.velocity, before.velocity);
    if (now.model == KOMA_THRUST)
        seen = (koma_vec){(koma_fixed)remainder(now.dir - before.dir, TURN), -!vec_is_zero(seen)};
    *way = (koma_vec){sign32(seen.x), sign32(seen.y)};
    if (now.model != KOMA_GRID)
        return !touched_wall(trial, PLAYER);
    return vec_equal(before.at, centre_of(tile_at(before.at))) &&
           gap_to_edges(room, &room->actors[PLAYER], place_before(trial, PLAYER)) > TILE_UNITS;
}

PROPERTY(of_opposite_directions_the_first_pressed_wins, .generate = open_room,
         .gestures = KOMA_GESTURE_OPPOSITES | KOMA_GESTURE_TAP | KOMA_GESTURE_HOLD, .runs = 1000)
{
    const koma_model model = room->actors[PLAYER].model;
    struct keys keys = {0};
    uint32_t taps_kept = 0; /* at most */
    bool was_blocked = false;
    while (koma_trial_step(trial)) {
        const int32_t x_before = keys.x;
        const bool were_opposed = keys.held[KOMA_LEFT] && keys.held[KOMA_RIGHT];
        keys_follow(&keys, trial);
        /* A grid player obeys a kept tap on each centre, and so not the keys that are held. */
        const koma_vec from = change_of(trial, PLAYER).before.at;
        const bool may_have_kept_a_tap = taps_kept > 0;
        taps_kept += model == KOMA_GRID && (keys_x_is_fresh(&keys) || keys_y_is_fresh(&keys));
        /* After a blocked tap, the next may wait for a tick. */
        taps_kept -= taps_kept > 0 && !was_blocked && vec_equal(from, centre_of(tile_at(from)));
        was_blocked = touched_wall(trial, PLAYER);
        koma_vec way;
        if (!steering_seen(trial, room, &way) || may_have_kept_a_tap)
            continue;
        const bool opposed = keys.held[KOMA_LEFT] && keys.held[KOMA_RIGHT];
        koma_trial_cover(trial, opposed && model == KOMA_WALK, "opposites are held in walk");
        koma_trial_cover(trial, opposed && model == KOMA_GRID, "opposites are held in grid");
        koma_trial_cover(trial, opposed && model == KOMA_ACCEL, "opposites are held in accel");
        koma_trial_cover(trial, opposed && model == KOMA_THRUST, "opposites are held in thrust");
        koma_trial_cover(trial, keys.pressed[KOMA_UP] && keys.pressed[KOMA_DOWN],
                         "both are pressed in one tick");
        koma_trial_cover(trial, were_opposed && keys.x == -x_before, "the second takes over");
        koma_trial_cover(trial, keys.pressed[KOMA_LEFT] && !keys.ends_down[KOMA_LEFT],
                         "a tap falls between two ticks");

        const koma_vec want = {keys.x, model == KOMA_THRUST && keys.y > 0 ? 0 : keys.y};
        if (!vec_equal(way, want))
            koma_trial_fail(trial, koma_room_handle(PLAYER), "was steered (%d, %d), not (%d, %d)",
                            way.x, way.y, want.x, want.y);
    }
}

static void walker_in_the_open(koma_room *room, void *context)
{
    (void)context;
    koma_room_actor *player = koma_room_open(room, 20, 40, KOMA_WALK);
    koma_room_vary(room, player, KOMA_VARY_BODY | KOMA_VARY_MOTION);
}

PROPERTY(the_eight_directions_have_one_speed, .generate = walker_in_the_open,
         .gestures = KOMA_GESTURES_KEYS)
{
    const koma_room_actor *player = &room->actors[PLAYER];
    struct keys keys = {0};
    double dir = units(player->dir);
    while (koma_trial_step(trial)) {
        keys_follow(&keys, trial);
        const struct point way = {keys.x, keys.y};
        const bool walks = keys.x != 0 || keys.y != 0;
        if (walks && !koma_trial_cover(trial, keys.held[KOMA_ACTION], "it strafes"))
            dir = point_degrees(way);
        if (degrees_apart(dir_of(trial, PLAYER), dir) > 0.001)
            koma_trial_fail(trial, koma_room_handle(PLAYER), "faces %g, not %g",
                            dir_of(trial, PLAYER), dir);

        const double speed = walks ? keys_speed(&keys, player) : 0;
        const struct point want = point_add(place_before(trial, PLAYER),
                                            point_scale(point_toward(point_degrees(way)), speed));
        if (gap_to_edges(room, player, want) < 0)
            continue;
        koma_trial_cover(trial, keys.x != 0 && keys.y != 0, "it walks diagonally");
        koma_trial_cover(trial, walks && keys.dashing, "it dashes");
        if (point_distance(place_of(trial, PLAYER), want) > ROUNDING)
            koma_trial_fail(trial, koma_room_handle(PLAYER), "should be at (%g, %g)", want.x,
                            want.y);
    }
}

static void walker_among_posts(koma_room *room, void *context)
{
    (void)context;
    koma_room_open(room, 4, 8, KOMA_WALK);
    for (int32_t left = koma_room_random(room, 1, 3); left > 0; left--)
        koma_room_add_mover(room, KOMA_STILL);
}

PROPERTY(a_bump_slows_a_walker_for_twelve_ticks, .generate = walker_among_posts,
         .gestures = KOMA_GESTURES_KEYS)
{
    struct keys keys = {0};
    int32_t since_bump = 1000;
    int32_t since_wall = 1000;
    while (koma_trial_step(trial)) {
        keys_follow(&keys, trial);
        since_bump = touched_actor(trial, PLAYER, NONE) ? 0 : since_bump + 1;
        since_wall = touched_wall(trial, PLAYER) ? 0 : since_wall + 1;
        if (since_bump == 0 || since_wall == 0 || (keys.x == 0 && keys.y == 0))
            continue;
        koma_trial_cover(trial, since_bump == 12, "a bump is in its last tick");
        koma_trial_cover(trial, since_bump == 13, "a bump has just ended");
        koma_trial_cover(trial, since_wall == 1 && since_bump > 12, "it has just left a wall");
        const double want = since_bump <= 12 ? 1 : keys_speed(&keys, &room->actors[PLAYER]);
        const double speed = point_length(point_of(moved_by(trial, PLAYER)));
        if (fabs(speed - want) > ROUNDING)
            koma_trial_fail(trial, koma_room_handle(PLAYER),
                            "has speed %g, not %g, %d ticks after a bump", speed, want, since_bump);
    }
}

static void walker_among_walls(koma_room *room, void *context)
{
    (void)context;
    koma_room_actor *player = koma_room_open(room, 4, 12, KOMA_WALK);
    koma_room_vary(room, player, KOMA_VARY_PLACE | KOMA_VARY_BODY);
    player->speed = one_in(room, 2) ? 2 * KOMA_UNIT : any_length(room, 0.5, 10);
    koma_room_add_walls(room);
}

static bool is_wall_at(const koma_room *room, struct point at)
{
    return koma_room_is_wall(room, (int32_t)floor(at.x / TILE_UNITS),
                             (int32_t)floor(at.y / TILE_UNITS));
}

/* Whether a body leans on a wall that stays flat and is the only one, while it goes `along`. */
static bool leans_on_flat_wall(const koma_room *room, const koma_room_actor *body, struct point at,
                               struct point into, struct point along)
{
    const struct point skin = {into.x * (units(body->half.x) + ROUNDING),
                               into.y * (units(body->half.y) + ROUNDING)};
    const struct point end = point_add(at, along);
    /* The rectangle that it sweeps, rounded outward to whole steps, away from where it starts. */
    const koma_vec half_way = {(koma_fixed)ceil(fabs(along.x) * KOMA_UNIT / 2),
                               (koma_fixed)ceil(fabs(along.y) * KOMA_UNIT / 2)};
    const koma_room_actor path = {.shape = KOMA_SHAPE_RECT, .half = vec_add(body->half, half_way)};
    const struct point middle = point_add(at, (struct point){copysign(units(half_way.x), along.x),
                                                             copysign(units(half_way.y), along.y)});
    return is_wall_at(room, point_add(at, skin)) && is_wall_at(room, point_add(end, skin)) &&
           gap_to_walls(room, &path, middle) > -1e-6;
}

PROPERTY(a_blocked_walker_slides_and_never_catches_on_a_seam, .generate = walker_among_walls,
         .gestures = KOMA_GESTURE_DIAGONAL | KOMA_GESTURE_HOLD | KOMA_GESTURE_DASH, .runs = 1000)
{
    const koma_room_actor *player = &room->actors[PLAYER];
    struct keys keys = {0};
    while (koma_trial_step(trial)) {
        keys_follow(&keys, trial);
        const struct point from = place_before(trial, PLAYER);
        const struct point axes[] = {{keys.x, 0}, {0, keys.y}};
        for (size_t i = 0; i < LENGTH(axes) && keys.x != 0 && keys.y != 0; i++) {
            const struct point along = point_scale(axes[i], keys_speed(&keys, player) * M_SQRT1_2);
            const struct point want = point_add(from, along);
            if (!leans_on_flat_wall(room, player, from, axes[1 - i], along))
                continue;
            koma_trial_cover(trial, player->shape == KOMA_SHAPE_CIRCLE, "a circle slides");
            koma_trial_cover(trial,
                             floor((from.x + units(player->half.x)) / TILE_UNITS) <
                                 floor((want.x + units(player->half.x)) / TILE_UNITS),
                             "its front passes a seam");
            if (point_distance(place_of(trial, PLAYER), want) > 4 * ROUNDING)
                koma_trial_fail(trial, koma_room_handle(PLAYER), "should have slid to (%g, %g)",
                                want.x, want.y);
        }
    }
}

PROPERTY(a_walker_is_eased_round_a_corner, .generate = walker_among_walls,
         .gestures = KOMA_GESTURE_HOLD | KOMA_GESTURE_TAP | KOMA_GESTURE_DASH)
{
    const koma_room_actor *player = &room->actors[PLAYER];
    struct keys keys = {0};
    while (koma_trial_step(trial) && units(player->half.x) <= 16 && units(player->half.y) <= 16) {
        keys_follow(&keys, trial);
        if ((keys.x != 0) == (keys.y != 0))
            continue;
        /* Just beyond its front, and a little to each side: on a seam, neither tile is ahead. */
        const struct point ahead = point_add(place_before(trial, PLAYER),
                                             (struct point){keys.x * (units(player->half.x) + 1),
                                                            keys.y * (units(player->half.y) + 1)});
        const struct point aside = {keys.y * ROUNDING, keys.x * ROUNDING};
        if (is_wall_at(room, point_add(ahead, aside)) || is_wall_at(room, point_sub(ahead, aside)))
            continue;
        koma_trial_cover(trial, touched_wall(trial, PLAYER), "it meets a corner");
        if (vec_is_zero(moved_by(trial, PLAYER)))
            koma_trial_fail(trial, koma_room_handle(PLAYER),
                            "is stuck, with a free tile ahead of its centre");
    }
}
