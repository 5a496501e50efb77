/* What properties judge the core by: the rules of input and plain geometry, written again from the
 * rules' own words, in floating point. */
#ifndef KOMA_TESTS_ORACLE_H
#define KOMA_TESTS_ORACLE_H

#include <math.h>

#include "core/explore/trial.h"
#include "tests/property/sketch.h"

/* A few of the core's steps, in units. */
#define ROUNDING (3.0 / KOMA_UNIT)

/* ---- Input ---- */

/* The buttons in the tick just run. Start zeroed, and call keys_follow after every step. */
struct keys {
    bool down[BUTTON_COUNT], pressed[BUTTON_COUNT], held[BUTTON_COUNT];
    uint32_t pressed_by[BUTTON_COUNT]; /* the index of a cue */
    int32_t x, y;                      /* -1, 0 or 1, once priority has settled opposites */
    bool y_first, dashing;
    struct point pointer, view;
    bool resized;
};

void keys_follow(struct keys *keys, const struct trial *trial);

/* Whether the button that has priority on an axis was pressed in this tick. */
bool keys_x_is_fresh(const struct keys *keys);
bool keys_y_is_fresh(const struct keys *keys);

/* Of `walk` and `grid`. */
double keys_speed(const struct keys *keys, const struct figure *figure);

/* ---- The world, in units and degrees ---- */

struct point place_of(const struct trial *trial, uint32_t id);
struct point place_before(const struct trial *trial, uint32_t id);
struct point velocity_of(const struct trial *trial, uint32_t id);
double dir_of(const struct trial *trial, uint32_t id);

/* Whether an actor touched a wall, or another actor, in the last step. `other` may be NONE for any.
 */
bool touched_wall(const struct trial *trial, uint32_t id);
bool touched_actor(const struct trial *trial, uint32_t id, uint32_t other);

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

/* How far a rectangle or circle is from another figure, when its centre is at `offset` from that
 * one's. Negative for an overlap. Past a corner it may be less than the true gap, but never more.
 */
double gap_between(const struct figure *body, struct point offset, const struct figure *other);

/* The same, from the walls of a sketch, or from the nearest of its scene's edges. */
double gap_to_walls(const struct sketch *sketch, const struct figure *body, struct point at);
double gap_to_edges(const struct sketch *sketch, const struct figure *body, struct point at);

/* A rectangle where a wall is, within the scene. False if none of it is. */
bool figure_of_wall(const struct sketch *sketch, uint32_t index, struct figure *figure);

/* How often a straight path crosses a segment or a curve. Its ends are offsets, as above. */
uint32_t crossings(const struct figure *line, struct point from, struct point to);

/* How far an offset lies from a segment's line, on the side that a one-way segment leads to. */
double side_of_segment(const struct figure *segment, struct point offset);

#endif
