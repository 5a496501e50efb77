/* The parts that random rooms are built from. They favour what breaks collision code: thin walls,
 * corners, doorways, shapes that just fit, very small ones, and top speed.
 *
 * As in gestures.c, no expression draws twice from the stream in an order that C leaves open. */
#include <assert.h>

#include "core/base/random.h"
#include "core/explore/room.h"
#include "core/state/scene.h"

/* Random lengths are in thousandths of a unit, which a map's text holds exactly. */
enum {
    THOUSANDTH = KOMA_UNIT / 1000
};

#define PICK(room, values) (values)[koma_room_random(room, 0, LENGTH(values) - 1)]

int32_t koma_room_random(koma_room *room, int32_t low, int32_t high)
{
    assert(low <= high);
    return random_between(&room->random, low, high);
}

static bool one_in(koma_room *room, int32_t times)
{
    return koma_room_random(room, 1, times) == 1;
}

static koma_fixed any_length(koma_room *room, koma_fixed low, koma_fixed high)
{
    return koma_room_random(room, low / THOUSANDTH, high / THOUSANDTH) * THOUSANDTH;
}

/* Up to `units` each way, in multiples of `pitch`. */
static koma_vec any_offset(koma_room *room, int32_t units, koma_fixed pitch)
{
    const int32_t most = units * KOMA_UNIT / pitch;
    const koma_fixed x = koma_room_random(room, -most, most) * pitch;
    return (koma_vec){x, koma_room_random(room, -most, most) * pitch};
}

static koma_vec any_tile(koma_room *room)
{
    assert(room->columns > 0 && room->rows > 0);
    const int32_t column = koma_room_random(room, 0, room->columns - 1);
    return (koma_vec){column, koma_room_random(room, 0, room->rows - 1)};
}

/* ---- Actors ---- */

/* On a tile's centre, and most likely not in a wall. */
static koma_room_actor *add_actor(koma_room *room)
{
    room->actor_count += room->actor_count < KOMA_ROOM_ACTORS_MAX;
    koma_room_actor *actor = &room->actors[room->actor_count - 1];
    *actor = PLAIN_ACTOR;
    actor->solid = true;
    for (int32_t tries = 0; tries < 4; tries++) {
        const koma_vec tile = any_tile(room);
        actor->at = tile_centre(tile);
        if (!koma_room_is_wall(room, tile.x, tile.y))
            break;
    }
    return actor;
}

static koma_fixed any_half(koma_room *room)
{
    static const int32_t SIDES[] = {1, 2, 8, 16, 32};
    return one_in(room, 2) ? PICK(room, SIDES) * KOMA_UNIT / 2
                           : any_length(room, KOMA_UNIT, 20 * KOMA_UNIT);
}

static void vary_body(koma_room *room, koma_room_actor *actor)
{
    actor->shape = one_in(room, 2) ? KOMA_SHAPE_CIRCLE : KOMA_SHAPE_RECT;
    actor->point_count = 0;
    actor->half.x = any_half(room);
    actor->half.y = actor->shape == KOMA_SHAPE_CIRCLE ? actor->half.x : any_half(room);
}

static void vary_motion(koma_room *room, koma_room_actor *actor)
{
    static const int32_t SPEEDS[] = {2, 2, 2, 2, 3, 4, 8, 8, 32, 96, 256};
    static const int32_t BOUNCES[] = {0, 0, 500, 1000};
    static const int32_t DRAGS[] = {0, 0, 0, 0, 0, 2, 10, 20, 100, 500};
    static const int32_t MAX_SPEEDS[] = {256000, 256000, 256000, 3000, 8500};
    actor->speed = one_in(room, 3) ? any_length(room, KOMA_UNIT / 10, 12 * KOMA_UNIT)
                                   : PICK(room, SPEEDS) * KOMA_UNIT;
    actor->dir = one_in(room, 2) ? koma_room_random(room, 0, 7) * TURN / 8
                                 : any_length(room, 0, 359 * KOMA_DEGREE);
    actor->bounce = PICK(room, BOUNCES) * THOUSANDTH;
    actor->drag = PICK(room, DRAGS) * THOUSANDTH;
    actor->max_speed = PICK(room, MAX_SPEEDS) * THOUSANDTH;
}

void koma_room_vary(koma_room *room, koma_room_actor *actor, uint32_t what)
{
    if (what & KOMA_VARY_PLACE)
        actor->at =
            vec_add(actor->at, any_offset(room, 15, one_in(room, 2) ? KOMA_UNIT : THOUSANDTH));
    if ((what & KOMA_VARY_BODY) && !one_in(room, 4))
        vary_body(room, actor);
    if (what & KOMA_VARY_MOTION)
        vary_motion(room, actor);
}

koma_room_actor *koma_room_add_mover(koma_room *room, koma_model model)
{
    const bool sets_own_course = model_has(model, MODEL_ROAMS | MODEL_FACES_BOUNCE);
    koma_room_actor *actor = add_actor(room);
    actor->model = model;
    actor->pursues = model_has(model, MODEL_MOVES) && !sets_own_course && !one_in(room, 5);
    koma_room_vary(room, actor, KOMA_VARY_PLACE | KOMA_VARY_BODY | KOMA_VARY_MOTION);
    return actor;
}

/* Its points go in order round a centre, so it never crosses itself, and is often concave. */
static void make_polygon(koma_room *room, koma_room_actor *actor)
{
    const int32_t count = koma_room_random(room, 3, KOMA_ROOM_POINTS_MAX);
    actor->point_count = (uint32_t)count;
    for (int32_t i = 0; i < count; i++) {
        const koma_fixed angle =
            (i * 1000 + koma_room_random(room, 0, 400)) * (TURN / 1000) / count;
        const koma_vec units = koma_polar(angle, koma_room_random(room, 8, 64));
        actor->points[i] = vec_scale(units, KOMA_UNIT, 1);
    }
}

/* A segment or a curve. An aligned one has its points on half tiles, where it meets other things
 * exactly. */
static void make_line(koma_room *room, koma_room_actor *actor, bool aligned)
{
    const bool curve = actor->shape == KOMA_SHAPE_CURVE;
    actor->point_count = curve ? (uint32_t)koma_room_random(room, 3, 4) : 2;
    actor->oneway = !curve && one_in(room, 3);
    for (uint32_t i = 0; i < actor->point_count; i++)
        actor->points[i] =
            aligned ? any_offset(room, 64, KOMA_TILE / 2) : any_offset(room, 80, THOUSANDTH);
    /* A segment must have a length. */
    if (vec_equal(actor->points[0], actor->points[1]))
        actor->points[1].x += KOMA_TILE;
}

koma_room_actor *koma_room_add_fixture(koma_room *room)
{
    static const koma_shape_kind SHAPES[] = {KOMA_SHAPE_RECT, KOMA_SHAPE_SEGMENT,
                                             KOMA_SHAPE_SEGMENT, KOMA_SHAPE_POLYGON,
                                             KOMA_SHAPE_CURVE};
    koma_room_actor *actor = add_actor(room);
    const bool aligned = one_in(room, 2);
    if (!aligned)
        koma_room_vary(room, actor, KOMA_VARY_PLACE);
    actor->shape = PICK(room, SHAPES);
    if (actor->shape == KOMA_SHAPE_RECT)
        koma_room_vary(room, actor, KOMA_VARY_BODY);
    else if (actor->shape == KOMA_SHAPE_POLYGON)
        make_polygon(room, actor);
    else
        make_line(room, actor, aligned);
    return actor;
}

/* ---- Walls ---- */

static void add_wall(koma_room *room, koma_room_wall wall)
{
    const koma_vec player = tile_of(room->actors[FIRST_PLAYER].at);
    if (room->wall_count == KOMA_ROOM_WALLS_MAX || wall.columns <= 0 || wall.rows <= 0)
        return;
    room->walls[room->wall_count++] = wall;
    if (koma_room_is_wall(room, player.x, player.y))
        room->wall_count--;
}

void koma_room_add_walls(koma_room *room)
{
    for (int32_t left = koma_room_random(room, 1, room->columns * room->rows / 12 + 1); left > 0;
         left--) {
        const koma_vec at = any_tile(room);
        const int32_t doorway = koma_room_random(room, 0, 1);
        switch (koma_room_random(room, 0, 7)) {
        case 0: /* across the room */
            add_wall(room, (koma_room_wall){0, at.y, at.x, 1});
            add_wall(room, (koma_room_wall){at.x + doorway, at.y, room->columns - at.x, 1});
            break;
        case 1: /* down it */
            add_wall(room, (koma_room_wall){at.x, 0, 1, at.y});
            add_wall(room, (koma_room_wall){at.x, at.y + doorway, 1, room->rows - at.y});
            break;
        case 2: /* an inner and an outer corner */
            add_wall(room, (koma_room_wall){at.x, at.y, 3, 1});
            add_wall(room, (koma_room_wall){at.x + 2 * doorway, at.y - koma_room_random(room, 0, 2),
                                            1, 3});
            break;
        case 3: /* two that meet at a point */
            add_wall(room, (koma_room_wall){at.x + 1 - 2 * doorway, at.y + 1, 1, 1});
            add_wall(room, (koma_room_wall){at.x, at.y, 1, 1});
            break;
        default:
            add_wall(room, (koma_room_wall){at.x, at.y, 1, 1});
        }
    }
}

/* ---- Whole rooms ---- */

koma_room_actor *koma_room_open(koma_room *room, int32_t least, int32_t most, koma_model model)
{
    assert(room->actor_count == 0 && least > 0);
    room->columns = koma_room_random(room, least, most);
    room->rows = koma_room_random(room, least, most);
    koma_room_actor *player = add_actor(room);
    player->model = model;
    return player;
}

koma_room_actor *koma_room_busy(koma_room *room, koma_model model)
{
    koma_room_actor *player = koma_room_open(room, 5, 12, model);
    koma_room_vary(room, player, KOMA_VARY_PLACE | KOMA_VARY_BODY);
    room->camera_ahead = one_in(room, 2);
    /* Only a room that is seen from the side has others that fall. */
    const int32_t last_model = model_has(model, MODEL_FALLS) ? MODEL_COUNT - 1 : KOMA_CHASE;
    koma_room_add_walls(room);
    for (int32_t left = koma_room_random(room, 0, 4); left > 0; left--)
        koma_room_add_fixture(room);
    for (int32_t left = koma_room_random(room, 0, 5); left > 0; left--) {
        const bool crate = one_in(room, 5);
        const int32_t its_model =
            crate ? KOMA_STILL : koma_room_random(room, KOMA_STILL + 1, last_model);
        koma_room_actor *actor = koma_room_add_mover(room, (koma_model)its_model);
        actor->pushable = crate;
        actor->solid = crate || !one_in(room, 6);
    }
    return player;
}
