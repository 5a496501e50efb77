/* A mirrored map with mirrored input gives the mirrored path, random choices and exact ties aside.
 */
#include "core/world/world.h"
#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/scenes.h"

/* No wanderers, and sizes and places that seldom tie. */
static void lopsided_scene(struct sketch *sketch)
{
    busy_scene(sketch);
    for (uint32_t id = 0; id < sketch->figure_count; id++) {
        struct figure *figure = &sketch->figures[id];
        figure->model = figure->model == KOMA_WANDER ? KOMA_HEADING : figure->model;
        figure->at.x += roll_fraction(sketch, 0.001, 0.5);
        figure->at.y += roll_fraction(sketch, 0.001, 0.5);
    }
}

struct mirror {
    struct point signs; /* -1 on the axis that is flipped */
    struct point size;  /* of the scene */
    struct sketch sketch;
    struct tape tape;
    struct trial trial;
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

static double flipped_dir(const struct mirror *mirror, double degrees)
{
    return fmod((mirror->signs.x < 0 ? 540 : 360) - degrees, 360);
}

static void flip_sketch(struct mirror *mirror, const struct sketch *original)
{
    struct sketch *sketch = &mirror->sketch;
    *sketch = *original;
    for (struct wall *wall = sketch->walls; wall < sketch->walls + sketch->wall_count; wall++) {
        if (mirror->signs.x < 0)
            wall->column = sketch->columns - wall->column - wall->columns;
        else
            wall->row = sketch->rows - wall->row - wall->rows;
    }
    for (uint32_t id = 0; id < sketch->figure_count; id++) {
        struct figure *figure = &sketch->figures[id];
        figure->at = flipped_within(mirror, figure->at, mirror->size);
        figure->dir = flipped_dir(mirror, figure->dir);
        /* A one-way segment is drawn backward, so that its way is mirrored too. */
        for (uint32_t i = 0; i < figure->point_count; i++)
            figure->points[i] =
                flipped(mirror, original->figures[id].points[figure->oneway ? 1 - i : i]);
    }
}

static void flip_tape(struct mirror *mirror, const struct tape *original)
{
    /* In any mirror, a ship turns the other way. */
    const bool across = mirror->signs.x < 0 || mirror->sketch.figures[0].model == KOMA_THRUST;
    const koma_button a = across ? KOMA_LEFT : KOMA_UP;
    const koma_button b = across ? KOMA_RIGHT : KOMA_DOWN;
    tape_copy(&mirror->tape, original);
    for (uint32_t i = 0; i < mirror->tape.cues.count; i++) {
        koma_input *input = &mirror->tape.cues.at[i].input;
        if (input->button == a || input->button == b)
            input->button = input->button == a ? b : a;
        const struct point at =
            flipped_within(mirror, (struct point){input->x, input->y}, (struct point){640, 384});
        input->x = (int32_t)at.x;
        input->y = (int32_t)at.y;
    }
}

static bool is_mirrored(const struct mirror *mirror, const struct trial *trial, uint32_t id)
{
    const struct trial *other = &mirror->trial;
    return sim_actor(&trial->world->sim, id)->timer_ticks ==
               sim_actor(&other->world->sim, id)->timer_ticks &&
           point_distance(flipped_within(mirror, place_of(trial, id), mirror->size),
                          place_of(other, id)) < 1e-6 &&
           point_distance(flipped(mirror, velocity_of(trial, id)), velocity_of(other, id)) < 1e-6 &&
           degrees_apart(flipped_dir(mirror, dir_of(trial, id)), dir_of(other, id)) < 1e-6;
}

static bool is_between_tiles(koma_vec at)
{
    return at.x % KOMA_TILE == 0 || at.y % KOMA_TILE == 0;
}

/* A circle that is driven into a gap too narrow for it ends up as deep in one side as in the other.
 */
static bool is_wedged(const struct sketch *sketch, const struct figure *figure, struct point at)
{
    uint32_t sides = gap_to_edges(sketch, figure, at) < 0.01;
    struct figure wall;
    for (uint32_t i = 0; i < sketch->wall_count; i++)
        sides += figure_of_wall(sketch, i, &wall) &&
                 gap_between(figure, point_sub(at, wall.at), &wall) < 0.01;
    return figure->shape == KOMA_SHAPE_CIRCLE && figure->half.x > TILE_UNITS / 2.0 && sides >= 2;
}

/* Two solids that are deep in each other may well get in line, and then either side is a way out.
 */
static bool is_deep_in_another(const struct trial *trial, const struct sketch *sketch, uint32_t id)
{
    const struct figure *figure = &sketch->figures[id];
    for (uint32_t other = 0; other < id && is_moving_solid(figure); other++) {
        const struct point offset = point_sub(place_before(trial, id), place_before(trial, other));
        if (is_moving_solid(&sketch->figures[other]) &&
            gap_between(figure, offset, &sketch->figures[other]) < -0.5)
            return true;
    }
    return false;
}

static bool may_be_in_two_minds(const struct trial *trial, const struct figure *figure, uint32_t id)
{
    const struct actor *before = &trial->before.at[id];
    /* A chaser that lands on the player's very centre may be pushed out any way. */
    if (figure->model == KOMA_CHASE || (figure->model == KOMA_WALK && figure->pursues))
        return point_distance(place_before(trial, id), place_before(trial, FIRST_PLAYER)) <=
               figure->speed;
    /* A ship that must turn right round to brake may turn either way. */
    return figure->model == KOMA_THRUST && !vec_is_zero(before->velocity) &&
           degrees_apart(point_degrees(point_of(before->velocity)),
                         (double)before->dir / KOMA_DEGREE) < 0.001;
}

/* Whether the last step may have had to choose between two ways that are equally good. */
static bool may_have_tied(const struct trial *trial, const struct sketch *sketch, koma_vec camera)
{
    const struct input *input = &world_player(trial->world)->input;
    /* A grid actor goes by the tiles of its aim and of those in its way. */
    bool has_grid = false;
    bool between = input_held(input, KOMA_POINTER) &&
                   is_between_tiles(vec_add(camera, vec_scale(input->pointer, KOMA_UNIT, 1)));
    for (uint32_t id = 0; id < sketch->figure_count; id++) {
        has_grid |= sketch->figures[id].model == KOMA_GRID;
        between |= is_between_tiles(trial->before.at[id].at);
        if (may_be_in_two_minds(trial, &sketch->figures[id], id) ||
            is_deep_in_another(trial, sketch, id) ||
            is_wedged(sketch, &sketch->figures[id], place_of(trial, id)))
            return true;
    }
    /* A click's way round walls is one of many as short. */
    return (has_grid && between) || trial->world->sim.state.restartable.walk_orders.count > 0;
}

/* Runs both worlds, and returns the first actor to leave its mirror image with no tie to blame. */
static uint32_t first_to_stray(struct mirror *mirror, struct trial *trial,
                               const struct sketch *sketch)
{
    /* One that starts in a wall may have two nearest free places. */
    for (uint32_t id = 0; id < sketch->figure_count; id++)
        if (!is_mirrored(mirror, trial, id))
            return NONE;
    for (koma_vec camera = koma_world_camera(trial->world);
         trial_step(trial) && trial_step(&mirror->trial);
         camera = koma_world_camera(trial->world)) {
        for (uint32_t id = 0; id < sketch->figure_count; id++)
            if (!is_mirrored(mirror, trial, id))
                return may_have_tied(trial, sketch, camera) ? NONE : id;
        cover(touched_wall(trial, FIRST_PLAYER), "the player meets a wall");
        cover(touched_actor(trial, FIRST_PLAYER, NONE), "the player meets an actor");
        cover(koma_world_tick(trial->world) == trial->tape->ticks, "a run ends with no tie");
    }
    return NONE;
}

/* The same, in a mirror of its own making. */
static uint32_t stray_in_mirror(struct trial *trial, const struct sketch *sketch,
                                struct point signs)
{
    struct mirror mirror = {
        .signs = signs,
        .size = point_scale((struct point){sketch->columns, sketch->rows}, TILE_UNITS),
    };
    flip_sketch(&mirror, sketch);
    flip_tape(&mirror, trial->tape);
    /* A centre on the edge of a tile is in another tile when mirrored, which may be a wall. */
    koma_map *map = sketch_load(&mirror.sketch, NULL);
    if (map)
        trial_start(&mirror.trial, map, &mirror.tape);
    const uint32_t stray = map ? first_to_stray(&mirror, trial, sketch) : NONE;
    trial_free(&mirror.trial);
    tape_free(&mirror.tape);
    koma_map_destroy(map);
    return stray;
}

/* Any two numbers may be equal by chance, but they are not so again when all is nudged a little. */
static bool strays_when_nudged(const struct tape *tape, const struct sketch *original,
                               struct point signs)
{
    struct sketch sketch = *original;
    for (uint32_t id = 0; id < sketch.figure_count; id++) {
        struct figure *figure = &sketch.figures[id];
        figure->at = point_add(figure->at, point_scale((struct point){0.013, 0.029}, id + 1));
        figure->dir += 0.037;
    }
    struct trial trial = {0};
    koma_map *map = sketch_load(&sketch, NULL);
    if (map)
        trial_start(&trial, map, tape);
    const bool strays = map && stray_in_mirror(&trial, &sketch, signs) != NONE;
    trial_free(&trial);
    koma_map_destroy(map);
    return strays;
}

PROPERTY(a_mirrored_world_takes_the_mirrored_path, .scene = lopsided_scene, .runs = 500,
         .ticks = 200, .gestures = GESTURES_KEYS | GESTURE_DRAG)
{
    const bool across = trial->tape->seed % 2 == 0;
    const struct point signs = across ? (struct point){-1, 1} : (struct point){1, -1};
    const uint32_t stray = stray_in_mirror(trial, sketch, signs);
    return stray == NONE || !strays_when_nudged(trial->tape, sketch, signs) ||
           trial_fail(trial, stray, "is not mirrored in the world that has %c flipped",
                      across ? 'x' : 'y');
}
