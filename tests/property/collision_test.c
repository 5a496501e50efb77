/* What solid actors may not do. Every trial checks the invariants as well. */
#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/rooms.h"

/* A curve collides as a chain of edges, which may stray this far from it. */
static const double CURVE_SLACK = 0.3;

static bool is_still_solid(const koma_room_actor *actor)
{
    return actor->solid && !is_moving_solid(actor);
}

static bool is_clear_of_fixtures(koma_trial *trial, const koma_room *room, uint32_t id)
{
    for (uint32_t other = 0; other < room->actor_count; other++) {
        const koma_room_actor *wall = &room->actors[other];
        if (!is_still_solid(wall) || wall->oneway)
            continue;
        const double gap = gap_between(&room->actors[id],
                                       point_sub(place_of(trial, id), point_of(wall->at)), wall);
        if (gap < -(wall->shape == KOMA_SHAPE_CURVE ? CURVE_SLACK : ROUNDING))
            return koma_trial_fail(trial, koma_room_handle(id), "is %g deep in actor %u", -gap,
                                   (unsigned)other);
        if (gap > CURVE_SLACK)
            continue;
        koma_trial_cover(trial, wall->shape == KOMA_SHAPE_RECT, "it meets a rectangle");
        koma_trial_cover(trial, wall->shape == KOMA_SHAPE_CIRCLE, "it meets a circle");
        koma_trial_cover(trial, wall->shape == KOMA_SHAPE_SEGMENT, "it meets a segment");
        koma_trial_cover(trial, wall->shape == KOMA_SHAPE_POLYGON, "it meets a polygon");
        koma_trial_cover(trial, wall->shape == KOMA_SHAPE_CURVE, "it meets a curve");
    }
    return true;
}

PROPERTY(nothing_ends_a_tick_in_a_wall, .generate = busy_room, .runs = 300)
{
    while (koma_trial_step(trial)) {
        for (uint32_t id = 0; id < room->actor_count; id++) {
            const koma_room_actor *actor = &room->actors[id];
            if (!is_moving_solid(actor) ||
                (vec_is_zero(moved_by(trial, id)) && koma_world_tick(koma_trial_world(trial)) > 1))
                continue;
            const double gap = gap_to_walls(room, actor, place_of(trial, id));
            if (gap < -ROUNDING)
                koma_trial_fail(trial, koma_room_handle(id), "is %g deep in a wall", -gap);
            if (gap < ROUNDING)
                koma_trial_cover(trial, touched_actor(trial, id, NONE),
                                 "it is between a wall and an actor");
            if (!is_clear_of_fixtures(trial, room, id))
                return;
        }
    }
}

PROPERTY(an_actor_that_a_script_buries_is_dug_out, .generate = scripted_room)
{
    const koma_world *world = koma_trial_world(trial);
    while (true) {
        const koma_world_info before = koma_world_describe(world);
        const koma_vec tile = tile_at(actor_now(trial, PLAYER).at);
        const bool was_floor = !koma_world_solid(world, tile.x, tile.y);
        if (!koma_trial_step(trial))
            break;
        const koma_world_info after = koma_world_describe(world);
        koma_trial_cover(trial,
                         after.scene_entries == before.scene_entries && was_floor &&
                             koma_world_solid(world, tile.x, tile.y),
                         "a wall is built on the player");
        koma_trial_cover(trial, after.actor_count > before.actor_count, "an actor is spawned");
        koma_trial_cover(trial, after.scene != 0, "the scene changes");
        koma_trial_cover(trial, koma_world_controls(world).window != KOMA_WINDOW_CLOSED,
                         "a window is open");
    }
    /* The invariants are the whole of this property. */
}

enum {
    FENCED_SIDE_MAX = 12
};

static void fenced_room(koma_room *room, void *context)
{
    (void)context;
    koma_room_actor *player = koma_room_open(room, 5, FENCED_SIDE_MAX, any_player_model(room));
    koma_room_vary(room, player, KOMA_VARY_BODY);
    player->speed = PICK(room, 2, 8, 33, 96, 256) * KOMA_UNIT;
    koma_room_add_walls(room);
    for (int32_t left = koma_room_random(room, 0, 2); left > 0; left--)
        add_fence(room);
    for (int32_t left = koma_room_random(room, 0, 3); left > 0; left--) {
        koma_room_actor *mover = koma_room_add_mover(room, any_model(room));
        mover->speed = PICK(room, 2, 33, 96, 256) * KOMA_UNIT;
    }
}

/* Gives one number to all the tiles that can be reached from one. */
static void flood(const koma_room *room, uint8_t regions[][FENCED_SIDE_MAX], koma_vec tile,
                  uint8_t region)
{
    if (koma_room_is_wall(room, tile.x, tile.y) || regions[tile.y][tile.x])
        return;
    regions[tile.y][tile.x] = region;
    const koma_vec ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (size_t i = 0; i < LENGTH(ways); i++)
        flood(room, regions, vec_add(tile, ways[i]), region);
}

/* There is no way round a fence, so any path between the same two places crosses it as often as the
 * straight one does, give or take an even number. */
static bool keeps_behind_fences(koma_trial *trial, const koma_room *room, uint32_t id)
{
    for (uint32_t other = 0; other < room->actor_count; other++) {
        const koma_room_actor *fence = &room->actors[other];
        if (fence->point_count == 0)
            continue;
        const struct point from = point_sub(place_before(trial, id), point_of(fence->at));
        const struct point to = point_sub(place_of(trial, id), point_of(fence->at));
        koma_trial_cover(
            trial, touched_actor(trial, id, other) && room->actors[id].speed == 256 * KOMA_UNIT,
            "it hits a fence at top speed");
        if (crossings(fence, from, to) % 2 == 0)
            continue;
        if (!koma_trial_cover(trial, fence->oneway, "it crosses a one-way segment"))
            return koma_trial_fail(trial, koma_room_handle(id), "went through actor %u",
                                   (unsigned)other);
        if (side_of_segment(fence, from) > ROUNDING)
            return koma_trial_fail(trial, koma_room_handle(id),
                                   "went the wrong way through actor %u", (unsigned)other);
    }
    return true;
}

PROPERTY(nothing_passes_through_a_wall_at_any_speed, .generate = fenced_room, .runs = 300,
         .ticks = 200, .gestures = KOMA_GESTURES_ALL & ~KOMA_GESTURE_RESTART)
{
    uint8_t regions[FENCED_SIDE_MAX][FENCED_SIDE_MAX] = {0};
    for (uint32_t id = 0; id < room->actor_count; id++)
        flood(room, regions, tile_at(actor_now(trial, id).at), (uint8_t)(id + 1));
    while (koma_trial_step(trial)) {
        for (uint32_t id = 0; id < room->actor_count; id++) {
            if (!is_moving_solid(&room->actors[id]) || vec_is_zero(moved_by(trial, id)))
                continue;
            const koma_vec from = tile_at(change_of(trial, id).before.at);
            const koma_vec to = tile_at(actor_now(trial, id).at);
            koma_trial_cover(trial,
                             touched_wall(trial, id) && room->actors[id].speed == 256 * KOMA_UNIT,
                             "it hits a tile at top speed");
            if (regions[from.y][from.x] != regions[to.y][to.x])
                koma_trial_fail(trial, koma_room_handle(id),
                                "has got into a part that walls close off");
            if (!keeps_behind_fences(trial, room, id))
                return;
        }
    }
}

static void two_on_a_line(koma_room *room, void *context)
{
    (void)context;
    koma_room_actor *player =
        koma_room_open(room, 8, 20, (koma_model)PICK(room, KOMA_WALK, KOMA_ACCEL, KOMA_GRID));
    room->rows = 1;
    koma_room_vary(room, player, KOMA_VARY_MOTION);
    koma_room_actor *other =
        koma_room_add_mover(room, (koma_model)PICK(room, KOMA_HEADING, KOMA_CHASE, KOMA_WALK));
    other->dir = PICK(room, 0, 180) * KOMA_DEGREE;
    /* Too tall for either to slip past the other. */
    other->shape = KOMA_SHAPE_RECT;
    other->half.y = player->at.y = other->at.y = KOMA_TILE / 2;
}

PROPERTY(two_moving_solids_never_pass_through_each_other, .generate = two_on_a_line,
         .gestures = KOMA_GESTURES_KEYS)
{
    while (room->actor_count == 2 && room->actors[1].half.y == KOMA_TILE / 2 &&
           koma_trial_step(trial)) {
        const struct point before = point_sub(place_before(trial, 1), place_before(trial, PLAYER));
        const struct point after = point_sub(place_of(trial, 1), place_of(trial, PLAYER));
        /* One that was squeezed against a wall, and is already inside the other, may come out
         * anywhere. */
        if (gap_between(&room->actors[1], before, &room->actors[PLAYER]) < -ROUNDING)
            continue;
        koma_trial_cover(trial, touched_actor(trial, PLAYER, 1) && fabs(before.x) > 100,
                         "they meet at speed");
        if (before.x * after.x < 0)
            koma_trial_fail(trial, koma_room_handle(1), "has changed sides with the player");
    }
}

static void two_that_overlap(koma_room *room, void *context)
{
    (void)context;
    koma_room_actor *player = koma_room_open(room, 8, 12, KOMA_WALK);
    koma_room_vary(room, player, KOMA_VARY_BODY);
    koma_room_actor *other =
        koma_room_add_mover(room, (koma_model)PICK(room, KOMA_WALK, KOMA_CHASE));
    other->at = player->at;
    if (one_in(room, 2))
        koma_room_vary(room, other, KOMA_VARY_PLACE);
}

PROPERTY(two_moving_solids_push_each_other_apart, .generate = two_that_overlap,
         .gestures = KOMA_GESTURES_KEYS, .ticks = 100)
{
    const koma_room_actor *const actors = room->actors;
    int32_t ticks_overlapped = 0;
    while (room->actor_count == 2 && koma_trial_step(trial)) {
        const struct point apart = point_sub(place_of(trial, 1), place_of(trial, PLAYER));
        const bool in_the_open = gap_to_edges(room, &actors[0], place_of(trial, 0)) > 0.01 &&
                                 gap_to_edges(room, &actors[1], place_of(trial, 1)) > 0.01;
        koma_trial_cover(trial,
                         vec_equal(change_of(trial, 0).before.at, change_of(trial, 1).before.at),
                         "their centres coincide");
        const bool overlap = gap_between(&actors[1], apart, &actors[0]) < -0.01;
        ticks_overlapped = overlap && in_the_open ? ticks_overlapped + 1 : 0;
        if (ticks_overlapped > 3)
            koma_trial_fail(trial, koma_room_handle(1),
                            "has been inside the player for four ticks");
    }
}
