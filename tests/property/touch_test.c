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
