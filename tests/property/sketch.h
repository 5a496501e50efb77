/* A sketch is a map of one scene, as plain data: easy to make at random, to shrink, and for a
 * property to read without trusting the loader. Lengths are in units. */
#ifndef KOMA_TESTS_SKETCH_H
#define KOMA_TESTS_SKETCH_H

#include "core/map/map.h"

enum {
    SKETCH_FIGURES_MAX = 64,
    SKETCH_WALLS_MAX = 32,
    FIGURE_POINTS_MAX = 8,
    TILE_UNITS = 32,
};

struct point {
    double x, y;
};

/* An actor. Its index is its id, so the player is first. The others are called a1, a2 and so on. */
struct figure {
    struct point at;
    koma_shape_kind shape;
    struct point half;                      /* of a rectangle or a circle */
    struct point points[FIGURE_POINTS_MAX]; /* of any other shape, from `at` */
    uint32_t point_count;
    koma_model model;
    double speed, dir, drag, bounce, max_speed;
    bool solid, oneway, pushable;
    bool pursues;         /* its model is steered toward the player, as a chaser always is */
    const char *handlers; /* as map text, or NULL */
};

/* A rectangle of solid tiles. */
struct wall {
    int32_t column, row, columns, rows;
};

struct sketch {
    int32_t columns, rows;
    struct wall walls[SKETCH_WALLS_MAX];
    struct figure figures[SKETCH_FIGURES_MAX];
    uint32_t wall_count, figure_count;
    bool camera_ahead;
    const char *appendix; /* map text that the handlers need, or NULL */
    uint32_t random;      /* the stream that it is made from */
};

/* What a map gives an actor that has no settings. */
extern const struct figure PLAIN_FIGURE;

static inline struct point point_of(koma_vec v)
{
    return (struct point){(double)v.x / KOMA_UNIT, (double)v.y / KOMA_UNIT};
}

static inline bool is_moving_solid(const struct figure *figure)
{
    return figure->solid && (figure->model != KOMA_STILL || figure->pushable);
}

/* Outside the scene, all is wall. */
bool sketch_is_wall(const struct sketch *sketch, int32_t column, int32_t row);

/* Writes it as map text, and loads that. NULL on failure; `error` may be NULL. */
koma_map *sketch_load(const struct sketch *sketch, koma_error *error);

/* The ways to make a sketch simpler are numbered. One that would change nothing returns false. */
uint32_t sketch_edit_count(const struct sketch *sketch);
bool sketch_edit(struct sketch *sketch, uint32_t edit);

#endif
