/* The oracle is what properties judge the core by: the rules of input and plain geometry, written
 * again from the rules' own words, in floating point. */
#ifndef KOMA_TESTS_ORACLE_H
#define KOMA_TESTS_ORACLE_H

#include <math.h>

#include "core/base/array.h"
#include "core/base/fixed.h"
#include "core/koma_test.h"

/* Actors go by their index in the room, here called their id. */
enum {
    PLAYER = 0,
    TILE_UNITS = KOMA_TILE / KOMA_UNIT,
    BUTTONS = KOMA_POINTER + 1,
    WAITING_MAX = 24,
};

/* For a failure that is no actor's fault. */
#define NOBODY ((koma_handle){0})

/* A few of the core's steps, in units. */
#define ROUNDING (3.0 / KOMA_UNIT)

/* In units. */
struct point {
    double x, y;
};

/* Or degrees, for an angle. */
static inline double units(koma_fixed value)
{
    return (double)value / KOMA_UNIT;
}

static inline struct point point_of(koma_vec v)
{
    return (struct point){units(v.x), units(v.y)};
}

static inline koma_vec tile_at(koma_vec at)
{
    return (koma_vec){divide_floor(at.x, KOMA_TILE), divide_floor(at.y, KOMA_TILE)};
}

static inline koma_vec centre_of(koma_vec tile)
{
    return (koma_vec){tile.x * KOMA_TILE + KOMA_TILE / 2, tile.y * KOMA_TILE + KOMA_TILE / 2};
}

static inline bool is_moving_solid(const koma_room_actor *actor)
{
    return actor->solid && (actor->model != KOMA_STILL || actor->pushable);
}

/* ---- Input ---- */

/* The buttons in the tick just run. Start zeroed, and call keys_follow after every step. */
struct keys {
    struct point pointer, view;
    bool resized, y_first, dashing;
    bool down[BUTTONS], pressed[BUTTONS], held[BUTTONS];
    uint32_t presses, pressed_as[BUTTONS]; /* how many so far, and which of them each was */
    int32_t x, y;                          /* -1, 0 or 1, once priority has settled opposites */
    bool counts[BUTTONS], began[BUTTONS];  /* a direction has priority; and has it from this tick */

    /* Presses and releases that wait for a later tick, and how all events leave the buttons. */
    koma_input waiting[WAITING_MAX];
    uint32_t waiting_count;
    bool ends_down[BUTTONS];
};

void keys_follow(struct keys *keys, const koma_trial *trial);

/* Whether the button that has priority on an axis was pressed, or gained it, in this tick. */
bool keys_x_is_fresh(const struct keys *keys);
bool keys_y_is_fresh(const struct keys *keys);

/* Of `walk` and `grid`. */
double keys_speed(const struct keys *keys, const koma_room_actor *actor);

/* ---- Actors ---- */

static inline koma_change change_of(const koma_trial *trial, uint32_t id)
{
    return koma_trial_actor(trial, koma_room_handle(id));
}

koma_actor actor_now(const koma_trial *trial, uint32_t id);
koma_vec moved_by(const koma_trial *trial, uint32_t id);
struct point place_of(const koma_trial *trial, uint32_t id);
struct point place_before(const koma_trial *trial, uint32_t id);
struct point velocity_of(const koma_trial *trial, uint32_t id);
double dir_of(const koma_trial *trial, uint32_t id);

/* Whether an actor touched a wall, or another actor, in the last step. NONE stands for any. */
bool touched_wall(const koma_trial *trial, uint32_t id);
bool touched_actor(const koma_trial *trial, uint32_t id, uint32_t other);

/* ---- Geometry ---- */

static inline struct point point_add(struct point a, struct point b)
{
    return (struct point){a.x + b.x, a.y + b.y};
}

static inline struct point point_sub(struct point a, struct point b)
{
    return (struct point){a.x - b.x, a.y - b.y};
}

static inline struct point point_scale(struct point a, double factor)
{
    return (struct point){a.x * factor, a.y * factor};
}

static inline double point_length(struct point a)
{
    return sqrt(a.x * a.x + a.y * a.y);
}

static inline double point_distance(struct point a, struct point b)
{
    return point_length(point_sub(a, b));
}

/* One unit along a heading, and back. */
struct point point_toward(double degrees);
double point_degrees(struct point a);

/* From 0 to 180. */
double degrees_apart(double a, double b);

/* How far a rectangle or circle is from another actor, when its centre is at `offset` from that
 * one's. Negative for an overlap. Past a corner it may be less than the true gap, but never more.
 */
double gap_between(const koma_room_actor *body, struct point offset, const koma_room_actor *other);

/* The same, from the walls of a room, or from the nearest of its scene's edges. */
double gap_to_walls(const koma_room *room, const koma_room_actor *body, struct point at);
double gap_to_edges(const koma_room *room, const koma_room_actor *body, struct point at);

/* A rectangle where a wall is, within the scene. False if none of it is. */
bool wall_as_actor(const koma_room *room, uint32_t index, koma_room_actor *actor);

/* How often a straight path crosses a segment or a curve. Its ends are offsets, as above. */
uint32_t crossings(const koma_room_actor *line, struct point from, struct point to);

/* How far an offset lies from a segment's line, on the side that a one-way segment leads to. */
double side_of_segment(const koma_room_actor *segment, struct point offset);

#endif
