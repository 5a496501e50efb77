/* A mirrored map with mirrored input gives the mirrored path, random choices and exact ties aside.
 */
#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/rooms.h"

enum {
    RUN_TICKS = 200
};

/* No wanderers, and sizes and places that seldom tie. */
static void make_lopsided(koma_room *room)
{
    for (uint32_t id = 0; id < room->actor_count; id++) {
        koma_room_actor *actor = &room->actors[id];
        actor->model = actor->model == KOMA_WANDER ? KOMA_HEADING : actor->model;
        actor->at.x += any_length(room, 0.001, 0.5);
        actor->at.y += any_length(room, 0.001, 0.5);
    }
}

static void lopsided_room(koma_room *room, void *context)
{
    busy_room(room, context);
    make_lopsided(room);
}

static void lopsided_side_view(koma_room *room, void *context)
{
    side_view_room(room, context);
    make_lopsided(room);
}

struct mirror {
    struct point signs; /* -1 on the axis that is flipped */
    struct point size;  /* of the scene */
    koma_room room;
    koma_trial *trial;
};

static struct point flipped(const struct mirror *mirror, struct point vector)
{
    /* Adding zero makes a plain zero of a negative one. */
    return (struct point){vector.x * mirror->signs.x + 0.0, vector.y * mirror->signs.y + 0.0};
}

static struct point flipped_within(const struct mirror *mirror, struct point at, struct point size)
{
    const struct point centre = point_scale(size, 0.5);
    return point_add(centre, flipped(mirror, point_sub(at, centre)));
}

static koma_fixed flipped_dir(const struct mirror *mirror, koma_fixed dir)
{
    return ((mirror->signs.x < 0 ? TURN * 3 / 2 : TURN) - dir) % TURN;
}

static koma_vec vec_of(struct point point)
{
    return (koma_vec){(koma_fixed)lround(point.x * KOMA_UNIT),
                      (koma_fixed)lround(point.y * KOMA_UNIT)};
}

static void flip_room(struct mirror *mirror, const koma_room *original)
{
    koma_room *room = &mirror->room;
    *room = *original;
    for (koma_room_wall *wall = room->walls; wall < room->walls + room->wall_count; wall++) {
        if (mirror->signs.x < 0)
            wall->column = room->columns - wall->column - wall->columns;
        else
            wall->row = room->rows - wall->row - wall->rows;
    }
    for (uint32_t id = 0; id < room->actor_count; id++) {
        koma_room_actor *actor = &room->actors[id];
        actor->at = vec_of(flipped_within(mirror, point_of(actor->at), mirror->size));
        actor->dir = flipped_dir(mirror, actor->dir);
        /* A one-way segment is drawn backward, so that its way is mirrored too. */
        for (uint32_t i = 0; i < actor->point_count; i++)
            actor->points[i] = vec_of(
                flipped(mirror, point_of(original->actors[id].points[actor->oneway ? 1 - i : i])));
    }
}

static koma_input flip_input(koma_input input, void *context)
{
    const struct mirror *mirror = context;
    /* In any mirror, a ship turns the other way. */
    const bool across = mirror->signs.x < 0 || mirror->room.actors[PLAYER].model == KOMA_THRUST;
    const koma_button a = across ? KOMA_LEFT : KOMA_UP;
    const koma_button b = across ? KOMA_RIGHT : KOMA_DOWN;
    if (input.button == a || input.button == b)
        input.button = input.button == a ? b : a;
    const struct point at =
        flipped_within(mirror, (struct point){input.x, input.y}, (struct point){640, 384});
    input.x = (int32_t)at.x;
    input.y = (int32_t)at.y;
    return input;
}

/* A bump slows a walker from the next tick on, so its place does not show it yet. */
static bool bumped(const struct mirror *mirror, const koma_trial *trial, uint32_t id)
{
    const koma_room_actor *actors = mirror->room.actors;
    koma_touch touch;
    for (uint32_t cursor = 0; actors[id].model == KOMA_WALK &&
                              koma_world_next_touch(koma_trial_world(trial), &cursor, &touch);)
        if (touch.self.id == id && touch.kind == KOMA_TOUCH_ACTOR && touch.phase != KOMA_ENDED &&
            actors[touch.other.id].solid)
            return true;
    return false;
}

static bool is_mirrored(const struct mirror *mirror, const koma_trial *trial, uint32_t id)
{
    const koma_trial *other = mirror->trial;
    const koma_change change = change_of(trial, id);
    /* One that has flown out of the scene must be gone from both. */
    if (!change.existed && !change.exists)
        return !change_of(other, id).exists;
    return bumped(mirror, trial, id) == bumped(mirror, other, id) &&
           point_distance(flipped_within(mirror, place_of(trial, id), mirror->size),
                          place_of(other, id)) < 1e-6 &&
           point_distance(flipped(mirror, velocity_of(trial, id)), velocity_of(other, id)) < 1e-6 &&
           flipped_dir(mirror, actor_now(trial, id).dir) == actor_now(other, id).dir;
}

static bool is_between_tiles(koma_vec at)
{
    return at.x % KOMA_TILE == 0 || at.y % KOMA_TILE == 0;
}

/* A circle that is driven into a gap too narrow for it ends up as deep in one side as in the other.
 */
static bool is_wedged(const koma_room *room, const koma_room_actor *actor, struct point at)
{
    uint32_t sides = gap_to_edges(room, actor, at) < 0.01;
    koma_room_actor wall;
    for (uint32_t i = 0; i < room->wall_count; i++)
        sides += wall_as_actor(room, i, &wall) &&
                 gap_between(actor, point_sub(at, point_of(wall.at)), &wall) < 0.01;
    return actor->shape == KOMA_SHAPE_CIRCLE && units(actor->half.x) > TILE_UNITS / 2.0 &&
           sides >= 2;
}

/* Two solids that are deep in each other may well get in line, and then either side is a way out.
 */
static bool is_deep_in_another(const koma_trial *trial, const koma_room *room, uint32_t id)
{
    const koma_room_actor *actor = &room->actors[id];
    for (uint32_t other = 0; other < id && is_moving_solid(actor); other++) {
        const struct point offset = point_sub(place_before(trial, id), place_before(trial, other));
        if (is_moving_solid(&room->actors[other]) &&
            gap_between(actor, offset, &room->actors[other]) < -0.5)
            return true;
    }
    return false;
}

static bool may_face_a_tie(const koma_trial *trial, const koma_room_actor *actor, uint32_t id)
{
    const koma_actor before = change_of(trial, id).before;
    /* A chaser that lands on the player's very centre may be pushed out any way. */
    if (actor->model == KOMA_CHASE || (actor->model == KOMA_WALK && actor->pursues))
        return point_distance(place_before(trial, id), place_before(trial, PLAYER)) <=
               units(actor->speed);
    /* A ship that must turn right round, to brake or to set off, may turn either way. */
    const koma_vec from_player = vec_sub(before.at, change_of(trial, PLAYER).before.at);
    const koma_vec backward = vec_is_zero(before.velocity) ? from_player : before.velocity;
    return actor->model == KOMA_THRUST && !vec_is_zero(backward) &&
           degrees_apart(point_degrees(point_of(backward)), units(before.dir)) < 0.001;
}

/* Whether the last step may have had to choose between two ways that are equally good. */
static bool may_have_tied(const koma_trial *trial, const koma_room *room, koma_vec camera)
{
    const koma_world *world = koma_trial_world(trial);
    const koma_controls controls = koma_world_controls(world);
    /* The pointer as the step saw it, before the camera moved. */
    const koma_vec aim = vec_add(camera, vec_sub(controls.pointer, koma_world_camera(world)));
    /* A grid actor goes by the tiles of its aim and of those in its way. */
    bool has_grid = false;
    bool between = (controls.held & KOMA_BUTTON_BIT(KOMA_POINTER)) && is_between_tiles(aim);
    for (uint32_t id = 0; id < room->actor_count; id++) {
        if (!change_of(trial, id).existed)
            continue;
        has_grid |= room->actors[id].model == KOMA_GRID;
        between |= is_between_tiles(change_of(trial, id).before.at);
        if (may_face_a_tie(trial, &room->actors[id], id) || is_deep_in_another(trial, room, id) ||
            is_wedged(room, &room->actors[id], place_of(trial, id)))
            return true;
    }
    /* A click's way round walls is one of many as short. */
    return (has_grid && between) || controls.walking;
}

/* Runs both worlds, and returns the first actor to leave its mirror image with no tie to blame. */
static uint32_t first_to_stray(struct mirror *mirror, koma_trial *trial, const koma_room *room)
{
    /* One that starts in a wall may have two nearest free places. */
    for (uint32_t id = 0; id < room->actor_count; id++)
        if (!is_mirrored(mirror, trial, id))
            return NONE;
    for (koma_vec camera = koma_world_camera(koma_trial_world(trial));
         koma_trial_step(trial) && koma_trial_step(mirror->trial);
         camera = koma_world_camera(koma_trial_world(trial))) {
        for (uint32_t id = 0; id < room->actor_count; id++)
            if (!is_mirrored(mirror, trial, id))
                return may_have_tied(trial, room, camera) ? NONE : id;
        koma_trial_cover(trial, touched_wall(trial, PLAYER), "the player meets a wall");
        koma_trial_cover(trial, touched_actor(trial, PLAYER, NONE), "the player meets an actor");
        koma_trial_cover(trial, koma_world_tick(koma_trial_world(trial)) == RUN_TICKS,
                         "a run ends with no tie");
    }
    return NONE;
}

/* The same, in a mirror of its own making. */
static uint32_t stray_in_mirror(koma_trial *trial, const koma_room *room, struct point signs)
{
    struct mirror mirror = {
        .signs = signs,
        .size = point_scale((struct point){room->columns, room->rows}, TILE_UNITS),
    };
    flip_room(&mirror, room);

    /* A centre on the edge of a tile is in another tile when mirrored, which may be a wall. */
    mirror.trial = koma_trial_twin(trial, &mirror.room, flip_input, &mirror);
    return mirror.trial ? first_to_stray(&mirror, trial, room) : NONE;
}

/* Any two numbers may be equal by chance, but they are not so again when all is nudged a little. */
static bool strays_when_nudged(koma_trial *trial, const koma_room *original, struct point signs)
{
    koma_room room = *original;
    for (uint32_t id = 0; id < room.actor_count; id++) {
        koma_room_actor *actor = &room.actors[id];
        actor->at = vec_add(actor->at, vec_of(point_scale((struct point){0.013, 0.029}, id + 1)));
        actor->dir += KOMA_DEGREE * 37 / 1000;
    }
    koma_trial *nudged = koma_trial_twin(trial, &room, NULL, NULL);
    return nudged && stray_in_mirror(nudged, &room, signs) != NONE;
}

static void check_mirror(koma_trial *trial, const koma_room *room, bool across)
{
    const struct point signs = across ? (struct point){-1, 1} : (struct point){1, -1};
    const uint32_t stray = stray_in_mirror(trial, room, signs);
    if (stray != NONE && strays_when_nudged(trial, room, signs))
        koma_trial_fail(trial, koma_room_handle(stray),
                        "is not mirrored in the world that has %c flipped", across ? 'x' : 'y');
}

PROPERTY(a_mirrored_world_takes_the_mirrored_path, .generate = lopsided_room, .runs = 500,
         .ticks = RUN_TICKS, .gestures = KOMA_GESTURES_KEYS | KOMA_GESTURE_DRAG)
{
    check_mirror(trial, room, koma_world_describe(koma_trial_world(trial)).seed % 2 == 0);
}

PROPERTY(a_side_view_is_the_same_from_left_to_right, .generate = lopsided_side_view, .runs = 200,
         .ticks = RUN_TICKS, .gestures = KOMA_GESTURES_KEYS | KOMA_GESTURE_DRAG | KOMA_GESTURE_JUMP)
{
    check_mirror(trial, room, true);
}
