#include "tests/property/oracle.h"

#include <string.h>

enum {
    CURVE_CHORDS = 128
};

/* ---- Input ---- */

static void set_down(struct keys *keys, koma_button button, bool down)
{
    if (down && !keys->down[button])
        keys->pressed_as[button] = keys->presses++;
    keys->down[button] = down;
}

static void take_button(struct keys *keys, koma_input input)
{
    const bool press = input.kind == KOMA_INPUT_PRESS;
    keys->pressed[input.button] |= press && !keys->down[input.button];
    set_down(keys, input.button, press);
}

/* A button is pressed once in a tick, and is not released before it has counted for one. */
static bool must_wait(const struct keys *keys, koma_input input)
{
    static const koma_button OPPOSITE[] = {KOMA_RIGHT, KOMA_LEFT, KOMA_DOWN, KOMA_UP};
    const koma_button button = input.button;
    if (input.kind == KOMA_INPUT_PRESS)
        return keys->pressed[button] && !keys->down[button];
    if (button > KOMA_DOWN)
        return button == KOMA_ACTION && keys->pressed[button];
    const koma_button other = OPPOSITE[button];
    const bool overruled = keys->down[other] && keys->pressed_as[other] < keys->pressed_as[button];
    return keys->down[button] && !overruled && (keys->pressed[button] || !keys->counts[button]);
}

static void take_waiting(struct keys *keys)
{
    while (keys->waiting_count > 0 && !must_wait(keys, keys->waiting[0])) {
        take_button(keys, keys->waiting[0]);
        memmove(keys->waiting, keys->waiting + 1, --keys->waiting_count * sizeof *keys->waiting);
    }
    for (koma_button button = KOMA_LEFT; button < KOMA_POINTER && !keys->waiting_count; button++)
        set_down(keys, button, keys->ends_down[button]);
}

static void drop_all_but_dashes(struct keys *keys)
{
    const uint32_t count = keys->waiting_count;
    keys->waiting_count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (keys->waiting[i].button == KOMA_DASH)
            keys->waiting[keys->waiting_count++] = keys->waiting[i];
    for (koma_button button = KOMA_LEFT; button <= KOMA_ACTION; button++)
        set_down(keys, button, keys->ends_down[button]);
}

static void hear_button(struct keys *keys, koma_input input)
{
    const bool press = input.kind == KOMA_INPUT_PRESS;
    if (press && input.button == KOMA_POINTER)
        drop_all_but_dashes(keys);
    if (press == keys->ends_down[input.button])
        return;
    keys->ends_down[input.button] = press;
    if (input.button == KOMA_POINTER || (keys->waiting_count == 0 && !must_wait(keys, input)))
        take_button(keys, input);
    else if (keys->waiting_count < WAITING_MAX)
        keys->waiting[keys->waiting_count++] = input;
}

static void take_event(struct keys *keys, koma_input input)
{
    const bool press = input.kind == KOMA_INPUT_PRESS;
    if (press || input.kind == KOMA_INPUT_RELEASE)
        hear_button(keys, input);
    if (input.kind == KOMA_INPUT_POINT || (press && input.button == KOMA_POINTER))
        keys->pointer = (struct point){input.x, input.y};
    if (input.kind == KOMA_INPUT_VIEW) {
        keys->view = (struct point){input.x, input.y};
        keys->resized = true;
    }
}

static koma_button winner(const struct keys *keys, koma_button a, koma_button b)
{
    return keys->held[a] && (!keys->held[b] || keys->pressed_as[a] < keys->pressed_as[b]) ? a : b;
}

void keys_follow(struct keys *keys, const koma_trial *trial)
{
    if (keys->view.x == 0)
        keys->view = (struct point){640, 384};
    memset(keys->pressed, 0, sizeof keys->pressed);
    keys->resized = false;
    for (uint32_t i = 0; koma_trial_input(trial, i); i++)
        take_event(keys, *koma_trial_input(trial, i));
    take_waiting(keys);
    for (size_t i = 0; i < BUTTONS; i++)
        keys->held[i] = keys->down[i] || keys->pressed[i];

    const koma_button across = winner(keys, KOMA_LEFT, KOMA_RIGHT);
    const koma_button down = winner(keys, KOMA_UP, KOMA_DOWN);
    for (koma_button button = KOMA_LEFT; button <= KOMA_DOWN; button++) {
        const bool counts = keys->held[button] && (button == across || button == down);
        keys->began[button] = counts && (keys->pressed[button] || !keys->counts[button]);
        keys->counts[button] = counts;
    }
    keys->x = keys->held[across] * (across == KOMA_LEFT ? -1 : 1);
    keys->y = keys->held[down] * (down == KOMA_UP ? -1 : 1);
    keys->y_first = winner(keys, across, down) == down;
    keys->dashing ^= keys->pressed[KOMA_DASH];
}

bool keys_x_is_fresh(const struct keys *keys)
{
    return keys->began[winner(keys, KOMA_LEFT, KOMA_RIGHT)];
}

bool keys_y_is_fresh(const struct keys *keys)
{
    return keys->began[winner(keys, KOMA_UP, KOMA_DOWN)];
}

double keys_speed(const struct keys *keys, const koma_room_actor *actor)
{
    return fmin(units(actor->speed) + (keys->dashing ? 4 : 0), 256);
}

/* ---- Actors ---- */

koma_actor actor_now(const koma_trial *trial, uint32_t id)
{
    koma_actor actor;
    if (koma_actor_get(koma_trial_world(trial), koma_room_handle(id), &actor) != KOMA_OK)
        return change_of(trial, id).after;
    return actor;
}

koma_vec moved_by(const koma_trial *trial, uint32_t id)
{
    const koma_change change = change_of(trial, id);
    return vec_sub(change.after.at, change.before.at);
}

struct point place_of(const koma_trial *trial, uint32_t id)
{
    return point_of(actor_now(trial, id).at);
}

struct point place_before(const koma_trial *trial, uint32_t id)
{
    return point_of(change_of(trial, id).before.at);
}

struct point velocity_of(const koma_trial *trial, uint32_t id)
{
    return point_of(actor_now(trial, id).velocity);
}

double dir_of(const koma_trial *trial, uint32_t id)
{
    return units(actor_now(trial, id).dir);
}

static bool touched(const koma_trial *trial, uint32_t id, koma_touch_kind kind, uint32_t other)
{
    koma_touch touch;
    for (uint32_t cursor = 0; koma_world_next_touch(koma_trial_world(trial), &cursor, &touch);)
        if (touch.self.id == id && touch.kind == kind && touch.phase != KOMA_ENDED &&
            (other == NONE || touch.other.id == other))
            return true;
    return false;
}

bool touched_wall(const koma_trial *trial, uint32_t id)
{
    return touched(trial, id, KOMA_TOUCH_WALL, NONE);
}

bool touched_actor(const koma_trial *trial, uint32_t id, uint32_t other)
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

static uint32_t edge_count(const koma_room_actor *actor)
{
    if (actor->shape == KOMA_SHAPE_CURVE)
        return CURVE_CHORDS;
    return actor->shape == KOMA_SHAPE_POLYGON ? actor->point_count : 1;
}

/* Where an edge starts; for `index` one past the last, where that ends. */
static struct point corner(const koma_room_actor *actor, uint32_t index)
{
    const koma_vec *p = actor->points;
    if (actor->shape != KOMA_SHAPE_CURVE)
        return point_of(p[index < actor->point_count ? index : 0]);
    const double t = (double)index / CURVE_CHORDS;
    const double u = 1 - t;
    if (actor->point_count == 3)
        return (struct point){(u * u * p[0].x + 2 * u * t * p[1].x + t * t * p[2].x) / KOMA_UNIT,
                              (u * u * p[0].y + 2 * u * t * p[1].y + t * t * p[2].y) / KOMA_UNIT};
    return (struct point){
        (u * u * u * p[0].x + 3 * u * t * (u * p[1].x + t * p[2].x) + t * t * t * p[3].x) /
            KOMA_UNIT,
        (u * u * u * p[0].y + 3 * u * t * (u * p[1].y + t * p[2].y) + t * t * t * p[3].y) /
            KOMA_UNIT};
}

/* From a point to a rectangle at the origin. */
static double gap_to_rect(struct point point, struct point half)
{
    const struct point out = {fabs(point.x) - half.x, fabs(point.y) - half.y};
    return out.x > 0 && out.y > 0 ? point_length(out) : larger(out.x, out.y);
}

/* Between the bounds of a body at the origin and those of two points. */
static double gap_to_bounds(const koma_room_actor *body, struct point a, struct point b)
{
    const struct point half = {fabs(b.x - a.x) / 2, fabs(b.y - a.y) / 2};
    return gap_to_rect(point_scale(point_add(a, b), 0.5), point_add(half, point_of(body->half)));
}

/* The body is at the origin. */
static double gap_to_edge(const koma_room_actor *body, struct point a, struct point b)
{
    const struct point along = point_sub(b, a);
    const double length = larger(point_length(along), 1e-9);
    if (body->shape == KOMA_SHAPE_CIRCLE) {
        const double t = -(a.x * along.x + a.y * along.y) / (length * length);
        return point_length(point_add(a, point_scale(along, larger(0, smaller(t, 1))))) -
               units(body->half.x);
    }
    const double reach = fabs(along.y) * units(body->half.x) + fabs(along.x) * units(body->half.y);
    return larger(gap_to_bounds(body, a, b), (fabs(cross(along, a)) - reach) / length);
}

static double gap_to_outline(const koma_room_actor *body, struct point offset,
                             const koma_room_actor *other)
{
    struct box bounds = {other->points[0], other->points[0]};
    for (uint32_t i = 1; i < other->point_count; i++)
        bounds = box_union(bounds, (struct box){other->points[i], other->points[i]});
    const struct point low = point_of(bounds.min);
    const struct point high = point_of(bounds.max);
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
    return enclosed ? smaller(gap, -smaller(units(body->half.x), units(body->half.y))) : gap;
}

double gap_between(const koma_room_actor *body, struct point offset, const koma_room_actor *other)
{
    if (other->point_count > 0)
        return gap_to_outline(body, offset, other);
    struct point half = {0, 0};
    double radius = 0;
    const koma_room_actor *const both[] = {body, other};
    for (size_t i = 0; i < LENGTH(both); i++) {
        if (both[i]->shape == KOMA_SHAPE_CIRCLE)
            radius += units(both[i]->half.x);
        else
            half = point_add(half, point_of(both[i]->half));
    }
    return gap_to_rect(offset, half) - radius;
}

bool wall_as_actor(const koma_room *room, uint32_t index, koma_room_actor *actor)
{
    const koma_room_wall *wall = &room->walls[index];
    const koma_vec low = {max32(wall->column, 0), max32(wall->row, 0)};
    const koma_vec high = {min32(wall->column + wall->columns, room->columns),
                           min32(wall->row + wall->rows, room->rows)};
    actor->shape = KOMA_SHAPE_RECT;
    actor->point_count = 0;
    actor->at = vec_scale(vec_add(low, high), KOMA_TILE / 2, 1);
    actor->half = vec_scale(vec_sub(high, low), KOMA_TILE / 2, 1);
    return low.x < high.x && low.y < high.y;
}

double gap_to_edges(const koma_room *room, const koma_room_actor *body, struct point at)
{
    return smaller(smaller(at.x, room->columns * TILE_UNITS - at.x) - units(body->half.x),
                   smaller(at.y, room->rows * TILE_UNITS - at.y) - units(body->half.y));
}

double gap_to_walls(const koma_room *room, const koma_room_actor *body, struct point at)
{
    double gap = gap_to_edges(room, body, at);
    koma_room_actor wall;
    for (uint32_t i = 0; i < room->wall_count; i++)
        if (wall_as_actor(room, i, &wall))
            gap = smaller(gap, gap_between(body, point_sub(at, point_of(wall.at)), &wall));
    return gap;
}

uint32_t crossings(const koma_room_actor *line, struct point from, struct point to)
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

double side_of_segment(const koma_room_actor *segment, struct point offset)
{
    const struct point along = point_of(vec_sub(segment->points[1], segment->points[0]));
    return cross(along, point_sub(offset, point_of(segment->points[0]))) / point_length(along);
}
