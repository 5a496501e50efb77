#include "tests/property/oracle.h"
#include "core/world/world.h"

enum {
    CURVE_CHORDS = 128
};

/* ---- Input ---- */

static void take_cue(struct keys *keys, koma_input input, uint32_t index)
{
    const bool press = input.kind == KOMA_INPUT_PRESS;
    if (press && !keys->down[input.button]) {
        keys->down[input.button] = keys->pressed[input.button] = true;
        keys->pressed_by[input.button] = index;
    }
    if (input.kind == KOMA_INPUT_RELEASE)
        keys->down[input.button] = false;
    if (input.kind == KOMA_INPUT_POINT || (press && input.button == KOMA_POINTER))
        keys->pointer = (struct point){input.x, input.y};
    if (input.kind == KOMA_INPUT_VIEW) {
        keys->view = (struct point){input.x, input.y};
        keys->resized = true;
    }
}

static koma_button winner(const struct keys *keys, koma_button a, koma_button b)
{
    return keys->held[a] && (!keys->held[b] || keys->pressed_by[a] < keys->pressed_by[b]) ? a : b;
}

void keys_follow(struct keys *keys, const struct trial *trial)
{
    if (keys->view.x == 0)
        keys->view = (struct point){640, 384};
    memset(keys->pressed, 0, sizeof keys->pressed);
    keys->resized = false;
    for (uint32_t i = trial->given.first; i < trial->given.first + trial->given.count; i++)
        take_cue(keys, trial->tape->cues.at[i].input, i);
    for (size_t i = 0; i < BUTTON_COUNT; i++)
        keys->held[i] = keys->down[i] || keys->pressed[i];

    const koma_button across = winner(keys, KOMA_LEFT, KOMA_RIGHT);
    const koma_button down = winner(keys, KOMA_UP, KOMA_DOWN);
    keys->x = keys->held[across] * (across == KOMA_LEFT ? -1 : 1);
    keys->y = keys->held[down] * (down == KOMA_UP ? -1 : 1);
    keys->y_first = winner(keys, across, down) == down;
    keys->dashing ^= keys->pressed[KOMA_DASH];
}

bool keys_x_is_fresh(const struct keys *keys)
{
    return keys->pressed[winner(keys, KOMA_LEFT, KOMA_RIGHT)];
}

bool keys_y_is_fresh(const struct keys *keys)
{
    return keys->pressed[winner(keys, KOMA_UP, KOMA_DOWN)];
}

double keys_speed(const struct keys *keys, const struct figure *figure)
{
    return fmin(figure->speed + (keys->dashing ? 4 : 0), 256);
}

/* ---- The world ---- */

struct point place_of(const struct trial *trial, uint32_t id)
{
    return point_of(sim_actor(&trial->world->sim, id)->at);
}

struct point place_before(const struct trial *trial, uint32_t id)
{
    return point_of(trial->before.at[id].at);
}

struct point velocity_of(const struct trial *trial, uint32_t id)
{
    return point_of(sim_actor(&trial->world->sim, id)->velocity);
}

double dir_of(const struct trial *trial, uint32_t id)
{
    return (double)sim_actor(&trial->world->sim, id)->dir / KOMA_DEGREE;
}

static bool touched(const struct trial *trial, uint32_t id, koma_touch_kind kind, uint32_t other)
{
    koma_touch touch;
    for (uint32_t cursor = 0; koma_world_next_touch(trial->world, &cursor, &touch);)
        if (touch.self.id == id && touch.kind == kind && touch.phase != KOMA_ENDED &&
            (other == NONE || touch.other.id == other))
            return true;
    return false;
}

bool touched_wall(const struct trial *trial, uint32_t id)
{
    return touched(trial, id, KOMA_TOUCH_WALL, NONE);
}

bool touched_actor(const struct trial *trial, uint32_t id, uint32_t other)
{
    return touched(trial, id, KOMA_TOUCH_ACTOR, other);
}

/* ---- Geometry ---- */

struct point point_toward(double degrees)
{
    return (struct point){cos(degrees * M_PI / 180), sin(degrees * M_PI / 180)};
}

double point_degrees(struct point a)
{
    return atan2(a.y, a.x) * 180 / M_PI;
}

double degrees_apart(double a, double b)
{
    return fabs(remainder(a - b, 360));
}

static double larger(double a, double b)
{
    return a > b ? a : b;
}

static double smaller(double a, double b)
{
    return a < b ? a : b;
}

static double cross(struct point a, struct point b)
{
    return a.x * b.y - a.y * b.x;
}

static uint32_t edge_count(const struct figure *figure)
{
    if (figure->shape == KOMA_SHAPE_CURVE)
        return CURVE_CHORDS;
    return figure->shape == KOMA_SHAPE_POLYGON ? figure->point_count : 1;
}

/* Where an edge starts; for `index` one past the last, where that ends. */
static struct point corner(const struct figure *figure, uint32_t index)
{
    const struct point *p = figure->points;
    if (figure->shape != KOMA_SHAPE_CURVE)
        return p[index < figure->point_count ? index : 0];
    const double t = (double)index / CURVE_CHORDS;
    const double u = 1 - t;
    if (figure->point_count == 3)
        return (struct point){u * u * p[0].x + 2 * u * t * p[1].x + t * t * p[2].x,
                              u * u * p[0].y + 2 * u * t * p[1].y + t * t * p[2].y};
    return (struct point){
        u * u * u * p[0].x + 3 * u * t * (u * p[1].x + t * p[2].x) + t * t * t * p[3].x,
        u * u * u * p[0].y + 3 * u * t * (u * p[1].y + t * p[2].y) + t * t * t * p[3].y};
}

/* From a point to a rectangle at the origin. */
static double gap_to_rect(struct point point, struct point half)
{
    const struct point out = {fabs(point.x) - half.x, fabs(point.y) - half.y};
    return out.x > 0 && out.y > 0 ? point_length(out) : larger(out.x, out.y);
}

/* Between the bounds of a body at the origin and those of two points. */
static double gap_to_bounds(const struct figure *body, struct point a, struct point b)
{
    const struct point half = {fabs(b.x - a.x) / 2, fabs(b.y - a.y) / 2};
    return gap_to_rect(point_scale(point_add(a, b), 0.5), point_add(half, body->half));
}

/* The body is at the origin. */
static double gap_to_edge(const struct figure *body, struct point a, struct point b)
{
    const struct point along = point_sub(b, a);
    const double length = larger(point_length(along), 1e-9);
    if (body->shape == KOMA_SHAPE_CIRCLE) {
        const double t = -(a.x * along.x + a.y * along.y) / (length * length);
        return point_length(point_add(a, point_scale(along, larger(0, smaller(t, 1))))) -
               body->half.x;
    }
    const double reach = fabs(along.y) * body->half.x + fabs(along.x) * body->half.y;
    return larger(gap_to_bounds(body, a, b), (fabs(cross(along, a)) - reach) / length);
}

static double gap_to_outline(const struct figure *body, struct point offset,
                             const struct figure *other)
{
    struct point low = other->points[0];
    struct point high = low;
    for (const struct point *p = other->points; p < other->points + other->point_count; p++) {
        low = (struct point){smaller(low.x, p->x), smaller(low.y, p->y)};
        high = (struct point){larger(high.x, p->x), larger(high.y, p->y)};
    }
    const double far = gap_to_bounds(body, point_sub(low, offset), point_sub(high, offset));
    if (far > 2)
        return far;

    double gap = INFINITY;
    struct point a = point_sub(corner(other, 0), offset);
    for (uint32_t i = 1; i <= edge_count(other); i++) {
        const struct point b = point_sub(corner(other, i), offset);
        gap = smaller(gap, gap_to_edge(body, a, b));
        a = b;
    }
    const struct point outside = {high.x + 1, high.y + M_PI};
    const bool enclosed =
        other->shape == KOMA_SHAPE_POLYGON && crossings(other, offset, outside) % 2;
    return enclosed ? smaller(gap, -smaller(body->half.x, body->half.y)) : gap;
}

double gap_between(const struct figure *body, struct point offset, const struct figure *other)
{
    if (other->point_count > 0)
        return gap_to_outline(body, offset, other);
    struct point half = {0, 0};
    double radius = 0;
    const struct figure *const both[] = {body, other};
    for (size_t i = 0; i < LENGTH(both); i++) {
        if (both[i]->shape == KOMA_SHAPE_CIRCLE)
            radius += both[i]->half.x;
        else
            half = point_add(half, both[i]->half);
    }
    return gap_to_rect(offset, half) - radius;
}

bool figure_of_wall(const struct sketch *sketch, uint32_t index, struct figure *figure)
{
    const struct wall *wall = &sketch->walls[index];
    const struct point low = {larger(wall->column, 0), larger(wall->row, 0)};
    const struct point high = {smaller(wall->column + wall->columns, sketch->columns),
                               smaller(wall->row + wall->rows, sketch->rows)};
    figure->shape = KOMA_SHAPE_RECT;
    figure->point_count = 0;
    figure->at = point_scale(point_add(low, high), TILE_UNITS / 2.0);
    figure->half = point_scale(point_sub(high, low), TILE_UNITS / 2.0);
    return low.x < high.x && low.y < high.y;
}

double gap_to_edges(const struct sketch *sketch, const struct figure *body, struct point at)
{
    return smaller(smaller(at.x, sketch->columns * TILE_UNITS - at.x) - body->half.x,
                   smaller(at.y, sketch->rows * TILE_UNITS - at.y) - body->half.y);
}

double gap_to_walls(const struct sketch *sketch, const struct figure *body, struct point at)
{
    double gap = gap_to_edges(sketch, body, at);
    struct figure wall;
    for (uint32_t i = 0; i < sketch->wall_count; i++)
        if (figure_of_wall(sketch, i, &wall))
            gap = smaller(gap, gap_between(body, point_sub(at, wall.at), &wall));
    return gap;
}

uint32_t crossings(const struct figure *line, struct point from, struct point to)
{
    const struct point path = point_sub(to, from);
    uint32_t count = 0;
    struct point a = point_sub(corner(line, 0), from);
    for (uint32_t i = 1; i <= edge_count(line); i++) {
        const struct point b = point_sub(corner(line, i), from);
        count += (cross(path, a) > 0) != (cross(path, b) > 0) &&
                 (cross(a, b) > 0) != (cross(point_sub(a, path), point_sub(b, path)) > 0);
        a = b;
    }
    return count;
}

double side_of_segment(const struct figure *segment, struct point offset)
{
    const struct point along = point_sub(segment->points[1], segment->points[0]);
    return cross(along, point_sub(offset, segment->points[0])) / point_length(along);
}
