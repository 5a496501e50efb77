/* The platform model, and wrapping. The harness checks after every tick that nothing is in a wall
 * or has gone through one. */
#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/rooms.h"

enum {
    BUTTON_GESTURES = KOMA_GESTURES_KEYS | KOMA_GESTURE_JUMP,
    GRACE_TICKS = 6,
    KEPT_TICKS = 6,
};

static const double GRAVITY = 0.3;
static const double JUMP = 7;
static const double FALL_MAX = 9.6;

static bool is_grounded(const koma_trial *trial)
{
    return !koma_world_controls(koma_trial_world(trial)).airborne;
}

static void blocks(koma_room *room, void *context)
{
    (void)context;
    koma_room_open(room, 8, 14, KOMA_PLATFORM)->speed = any_length(room, 1, 6);
    koma_room_add_walls(room);
}

/* The rules of a jump, written again from their own words. */
struct jumper {
    int32_t since_ground, since_press; /* in ticks */
    bool rising;
};

static double next_fall(koma_trial *trial, struct jumper *jumper, const struct keys *keys,
                        double fall)
{
    const bool pressed = keys->pressed[KOMA_UP] || keys->pressed[KOMA_ACTION];
    const bool held = keys->held[KOMA_UP] || keys->held[KOMA_ACTION];
    jumper->since_press = pressed ? 0 : jumper->since_press + 1;
    jumper->rising &= fall < 0;
    if (jumper->since_press <= KEPT_TICKS && jumper->since_ground <= GRACE_TICKS) {
        koma_trial_cover(trial, jumper->since_press > 0, "a press is kept until a landing");
        *jumper = (struct jumper){GRACE_TICKS + 1, KEPT_TICKS + 1, true};
        fall = -JUMP;
    } else if (koma_trial_cover(trial, jumper->rising && (!held || keys->pressed[KOMA_DOWN]),
                                "a jump is cut short")) {
        jumper->rising = false;
        fall /= 2;
    }
    return fmin(fall + GRAVITY, FALL_MAX);
}

PROPERTY(jumps_and_falls_follow_their_rules, .generate = blocks, .gestures = BUTTON_GESTURES,
         .runs = 200)
{
    struct keys keys = {0};
    struct jumper jumper = {GRACE_TICKS + 1, KEPT_TICKS + 1, false};
    while (koma_trial_step(trial)) {
        keys_follow(&keys, trial);
        const double wanted =
            next_fall(trial, &jumper, &keys, units(change_of(trial, PLAYER).before.velocity.y));
        const double fall = velocity_of(trial, PLAYER).y;
        const bool stopped = fall == 0 && touched_wall(trial, PLAYER);
        koma_trial_cover(trial, stopped && wanted < 0, "it bumps its head");
        koma_trial_cover(trial, fall == FALL_MAX, "it falls at its top speed");
        if (!stopped && fabs(fall - wanted) > ROUNDING)
            koma_trial_fail(trial, koma_room_handle(PLAYER), "has vy %g, not %g", fall, wanted);
        if (abs32(moved_by(trial, PLAYER).x) > room->actors[PLAYER].speed)
            koma_trial_fail(trial, koma_room_handle(PLAYER), "runs faster than its speed");
        jumper.since_ground = is_grounded(trial) ? 0 : jumper.since_ground + 1;
    }
}

PROPERTY(it_is_grounded_only_on_a_floor_and_never_hovers, .generate = blocks)
{
    int32_t hovering = 0;
    while (koma_trial_step(trial)) {
        const struct point below = point_add(place_of(trial, PLAYER), (struct point){0, 0.01});
        /* A landing may be followed, within its tick, by a last stride off the ledge. */
        koma_room_actor stride = room->actors[PLAYER];
        stride.half.x += stride.speed;
        if (koma_trial_cover(trial, is_grounded(trial), "it stands") &&
            gap_to_walls(room, &stride, below) >= 0)
            koma_trial_fail(trial, koma_room_handle(PLAYER), "is grounded on nothing");
        hovering = !is_grounded(trial) && moved_by(trial, PLAYER).y == 0 ? hovering + 1 : 0;
        if (hovering > 2)
            koma_trial_fail(trial, koma_room_handle(PLAYER), "hangs in the air");
    }
}

static void ledge_across(koma_room *room, void *context)
{
    (void)context;
    koma_room_actor *player = koma_room_open(room, 6, 9, KOMA_PLATFORM);
    koma_room_vary(room, player, KOMA_VARY_BODY | KOMA_VARY_MOTION);
    player->settings = one_in(room, 2) ? "gravity=8 jump=40" : NULL;
    koma_room_actor *ledge = koma_room_add_fixture(room);
    ledge->at = (koma_vec){0, room->rows * KOMA_TILE - any_length(room, 30, 70)};
    ledge->shape = KOMA_SHAPE_SEGMENT;
    ledge->oneway = true;
    ledge->point_count = 2;
    ledge->points[0] = (koma_vec){10 * KOMA_TILE, 0};
    ledge->points[1] = (koma_vec){-KOMA_TILE, 0};
}

PROPERTY(only_down_leads_through_a_one_way_floor, .generate = ledge_across,
         .gestures = BUTTON_GESTURES)
{
    struct keys keys = {0};
    while (room->actor_count > 1 && koma_trial_step(trial)) {
        keys_follow(&keys, trial);
        const koma_fixed level = room->actors[1].at.y - room->actors[PLAYER].half.y;
        const bool was_above = change_of(trial, PLAYER).before.at.y <= level;
        const bool is_above = actor_now(trial, PLAYER).at.y <= level;
        koma_trial_cover(trial, !was_above && is_above, "it jumps up through it");
        if (koma_trial_cover(trial, was_above && !is_above, "it drops") && !keys.pressed[KOMA_DOWN])
            koma_trial_fail(trial, koma_room_handle(PLAYER), "has fallen through");
    }
}

enum {
    LIFT = 1
};

static void player_on_a_lift(koma_room *room, void *context)
{
    (void)context;
    koma_room_actor *player = koma_room_open(room, 10, 14, KOMA_PLATFORM);
    koma_room_vary(room, player, KOMA_VARY_BODY);
    koma_room_actor *lift = koma_room_add_mover(room, KOMA_HEADING);
    lift->shape = KOMA_SHAPE_RECT;
    lift->half = (koma_vec){48 * KOMA_UNIT, 8 * KOMA_UNIT};
    lift->at = centre_of((koma_vec){5, 7});
    lift->speed = any_length(room, 0.1, 4);
    lift->bounce = KOMA_UNIT;
    player->at = (koma_vec){lift->at.x, lift->at.y - lift->half.y - player->half.y};
}

PROPERTY(a_lift_carries_its_rider_exactly_and_is_not_moved_by_it, .generate = player_on_a_lift,
         .gestures = BUTTON_GESTURES)
{
    koma_room empty = *room;
    empty.actors[PLAYER].settings = "ignore=lift";
    empty.actors[LIFT].settings = "tag=lift";
    koma_trial *twin = room->actor_count > LIFT ? koma_trial_twin(trial, &empty, NULL, NULL) : NULL;
    bool rode = false;
    while (twin && koma_trial_step(trial) && koma_trial_step(twin)) {
        const koma_actor lift = actor_now(trial, LIFT);
        const koma_actor player = actor_now(trial, PLAYER);
        if (!vec_equal(lift.at, actor_now(twin, LIFT).at))
            koma_trial_fail(trial, koma_room_handle(LIFT), "has been moved by the player");
        const koma_vec apart = vec_add(room->actors[LIFT].half, room->actors[PLAYER].half);
        const bool free = gap_to_walls(room, &room->actors[PLAYER], place_of(trial, PLAYER)) > 8;
        const bool over = abs32(player.at.x - lift.at.x) < apart.x;
        const bool on_top = over && lift.at.y - player.at.y == apart.y && is_grounded(trial);
        if (rode && free && over && player.velocity.y >= 0) {
            const koma_vec carried = vec_add(moved_by(trial, LIFT), player.velocity);
            koma_trial_cover(trial, carried.y < 0, "it rides up");
            koma_trial_cover(trial, carried.y > 0, "it rides down");
            koma_trial_cover(trial, player.velocity.x != 0, "it runs on the lift");
            if (!on_top || !vec_equal(moved_by(trial, PLAYER), carried))
                koma_trial_fail(trial, koma_room_handle(PLAYER), "is not carried along");
        }
        rode = on_top && free;
    }
}

PROPERTY(a_click_in_a_side_view_comes_to_an_end, .generate = blocks, .ticks = 900,
         .gestures = KOMA_GESTURE_CLICK)
{
    int32_t walking = 0;
    while (koma_trial_step(trial)) {
        const bool walks = koma_world_controls(koma_trial_world(trial)).walking;
        koma_trial_cover(trial, walks && velocity_of(trial, PLAYER).y < 0, "it jumps on its way");
        koma_trial_cover(trial, !walks && walking > 0 && !koma_trial_input(trial, 0),
                         "a walk ends");
        walking = walks && moved_by(trial, PLAYER).x == 0 ? walking + 1 : 0;
        if (walking > 150)
            koma_trial_fail(trial, koma_room_handle(PLAYER), "gets nowhere, and does not give up");
    }
}

PROPERTY(the_invariants_hold_where_actors_fall_and_wrap, .generate = scripted_wrapping_room,
         .runs = 300)
{
    while (koma_trial_step(trial)) {
        const koma_model model = actor_now(trial, PLAYER).model;
        const koma_vec moved = moved_by(trial, PLAYER);
        const bool wrapped = abs32(moved.x) > (room->columns - 1) * KOMA_TILE;
        koma_trial_cover(trial, wrapped && model == KOMA_GRID, "a grid step wraps");
        koma_trial_cover(trial, wrapped && model == KOMA_PLATFORM, "a run wraps");
        koma_trial_cover(trial, model == KOMA_PLATFORM && touched_actor(trial, PLAYER, NONE),
                         "one that falls meets an actor");
    }
}

static void torus(koma_room *room, void *context)
{
    (void)context;
    const int32_t model = PICK(room, KOMA_WALK, KOMA_GRID, KOMA_ACCEL, KOMA_PLATFORM);
    koma_room_actor *player = koma_room_open(room, 5, 9, (koma_model)model);
    player->settings = "wrap";
    player->max_speed = 8 * KOMA_UNIT;
    koma_room_add_walls(room);
}

/* So the edges are no different from anywhere else. */
PROPERTY(rolling_a_wrapped_scene_round_rolls_the_path, .generate = torus,
         .gestures = BUTTON_GESTURES)
{
    koma_room rolled = *room;
    const koma_fixed width = room->columns * KOMA_TILE;
    rolled.wall_count = 0;
    for (int32_t tile = 0; tile < room->columns * room->rows; tile++) {
        const koma_vec at = {tile % room->columns, tile / room->columns};
        if (!koma_room_is_wall(room, at.x, at.y))
            continue;
        if (rolled.wall_count == KOMA_ROOM_WALLS_MAX)
            return;
        rolled.walls[rolled.wall_count++] =
            (koma_room_wall){(at.x + 2) % room->columns, at.y, 1, 1};
    }
    rolled.actors[PLAYER].at.x = (room->actors[PLAYER].at.x + 2 * KOMA_TILE) % width;
    koma_trial *twin = koma_trial_twin(trial, &rolled, NULL, NULL);
    while (twin && koma_trial_step(trial) && koma_trial_step(twin)) {
        const koma_vec at = actor_now(trial, PLAYER).at;
        koma_trial_cover(trial, abs32(moved_by(trial, PLAYER).x) > width / 2, "it wraps");
        if (!vec_equal((koma_vec){(at.x + 2 * KOMA_TILE) % width, at.y},
                       actor_now(twin, PLAYER).at))
            koma_trial_fail(trial, koma_room_handle(PLAYER), "goes another way at the edge");
    }
}
