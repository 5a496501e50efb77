/* The touches that a world reports, against brute force. */
#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/rooms.h"

/* A touch shallower than this may go either way: curves are chains of edges, and sweeps have
 * strides.
 */
static const double GRAZE = 0.4;

static void shooting_range(koma_room *room, void *context)
{
    (void)context;
    koma_room_open(room, 6, 24, KOMA_WALK);
    koma_room_add_walls(room);
    for (int32_t left = koma_room_random(room, 0, 4); left > 0; left--) {
        koma_room_actor *target = koma_room_add_fixture(room);
        target->solid = target->oneway || one_in(room, 2);
    }
    for (int32_t left = koma_room_random(room, 1, 5); left > 0; left--)
        koma_room_add_mover(room, (koma_model)PICK(room, KOMA_HEADING, KOMA_WANDER, KOMA_CHASE))
            ->solid = false;
}

/* The least gap on a straight path, or any that is deeper than a graze. */
static double least_gap(const koma_room_actor *body, struct point from, struct point to,
                        const koma_room_actor *other)
{
    const double length = point_distance(from, to);
    const struct point way = point_scale(point_sub(to, from), length > 0 ? 1 / length : 0);
    double least = INFINITY;
    double gone = 0;
    while (true) {
        const double gap = gap_between(body, point_add(from, point_scale(way, gone)), other);
        least = fmin(least, gap);
        if (gone == length || least < -GRAZE)
            return least;
        gone = fmin(gone + fmax(gap - GRAZE / 2, GRAZE / 2), length);
    }
}

static bool touches_actors_it_meets(koma_trial *trial, const koma_room *room, uint32_t id)
{
    const koma_room_actor *body = &room->actors[id];
    for (uint32_t other = 0; other < room->actor_count; other++) {
        const koma_room_actor *actor = &room->actors[other];
        if (other == id || !change_of(trial, other).existed)
            continue;
        const struct point from = point_sub(place_before(trial, id), place_before(trial, other));
        const struct point to = point_sub(place_of(trial, id), place_of(trial, other));
        const double gap = least_gap(body, from, to, actor);
        const bool touched = touched_actor(trial, id, other);
        if (touched != touched_actor(trial, other, id))
            return koma_trial_fail(trial, koma_room_handle(id),
                                   "and actor %u do not both get their touch", (unsigned)other);
        if (touched && gap > GRAZE)
            return koma_trial_fail(trial, koma_room_handle(id), "touched actor %u from %g away",
                                   (unsigned)other, gap);
        if (!touched && gap < -GRAZE)
            return koma_trial_fail(trial, koma_room_handle(id), "missed actor %u", (unsigned)other);
        if (touched && gap_between(body, from, actor) > 0 && gap_between(body, to, actor) > 0) {
            koma_trial_cover(trial, actor->model != KOMA_STILL, "two cross within a tick");
            koma_trial_cover(trial, actor->point_count > 0,
                             "a shot crosses an outline within a tick");
        }
    }
    return true;
}

static bool touches_walls_it_meets(koma_trial *trial, const koma_room *room, uint32_t id)
{
    for (uint32_t i = 0; i < room->wall_count && !touched_wall(trial, id); i++) {
        koma_room_actor wall;
        if (wall_as_actor(room, i, &wall) &&
            least_gap(&room->actors[id], point_sub(place_before(trial, id), point_of(wall.at)),
                      point_sub(place_of(trial, id), point_of(wall.at)), &wall) < -GRAZE)
            return koma_trial_fail(trial, koma_room_handle(id), "missed a wall");
    }
    return true;
}

PROPERTY(a_shot_touches_all_that_it_meets_and_nothing_else, .generate = shooting_range, .ticks = 60,
         .gestures = KOMA_GESTURES_KEYS)
{
    while (koma_trial_step(trial)) {
        for (uint32_t id = 0; id < room->actor_count; id++) {
            const koma_room_actor *actor = &room->actors[id];
            const bool flies =
                !actor->solid && actor->model != KOMA_STILL && change_of(trial, id).existed;
            if (flies && !(touches_actors_it_meets(trial, room, id) &&
                           touches_walls_it_meets(trial, room, id)))
                return;
        }
    }
}

/* One actor, in a room whose walls are tiles, and so have seams. */
static void walled_room(koma_room *room, void *context)
{
    (void)context;
    koma_room_actor *player = koma_room_open(room, 9, 12, any_player_model(room));
    koma_room_vary(room, player, KOMA_VARY_BODY | KOMA_VARY_MOTION);
    player->speed = min32(player->speed, KOMA_TILE);
    player->max_speed = KOMA_TILE;
    player->at = centre_of((koma_vec){4, 4});
    const int32_t columns = room->columns;
    const int32_t rows = room->rows;
    room->walls[room->wall_count++] = (koma_room_wall){0, 0, columns, 1};
    room->walls[room->wall_count++] = (koma_room_wall){0, rows - 1, columns, 1};
    room->walls[room->wall_count++] = (koma_room_wall){0, 0, 1, rows};
    room->walls[room->wall_count++] = (koma_room_wall){columns - 1, 0, 1, rows};
}

PROPERTY(each_new_wall_is_a_hit_and_no_seam_is, .generate = walled_room, .runs = 300,
         .gestures = KOMA_GESTURES_KEYS)
{
    for (koma_vec before = {0, 0}; koma_trial_step(trial);) {
        koma_vec normal = {0, 0};
        bool hit = false;
        koma_touch touch;
        for (uint32_t cursor = 0;
             koma_world_next_touch(koma_trial_world(trial), &cursor, &touch);) {
            normal = touch.phase == KOMA_ENDED ? normal : touch.normal;
            hit |= touch.phase == KOMA_BEGAN;
        }
        const koma_vec sides = {sign32(normal.x), sign32(normal.y)};
        const bool new_wall = (sides.x && sides.x != before.x) || (sides.y && sides.y != before.y);
        if (hit != new_wall)
            koma_trial_fail(trial, koma_room_handle(PLAYER), "%s",
                            hit ? "hit a wall that it was already on" : "missed a new wall");
        if (sides.x && sides.y && abs32(normal.x) != abs32(normal.y))
            koma_trial_fail(trial, koma_room_handle(PLAYER), "has a lopsided normal");
        koma_trial_cover(trial, new_wall && sides.x && sides.y && !vec_is_zero(before),
                         "it slides into a corner");
        const koma_change change = change_of(trial, PLAYER);
        koma_trial_cover(trial,
                         !new_wall && !vec_is_zero(sides) &&
                             !vec_equal(tile_at(change.before.at), tile_at(change.after.at)),
                         "it slides over a seam");
        before = sides;
    }
}
