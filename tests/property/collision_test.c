/* What solid actors may not do. Every trial checks the invariants as well. */
#include "core/state/scene.h"
#include "core/world/world.h"
#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/scenes.h"

/* A curve collides as a chain of edges, which may stray this far from it. */
static const double CURVE_SLACK = 0.3;

static bool is_still_solid(const struct figure *figure)
{
    return figure->solid && !is_moving_solid(figure);
}

static bool is_clear_of_fixtures(struct trial *trial, const struct sketch *sketch, uint32_t id)
{
    for (uint32_t other = 0; other < sketch->figure_count; other++) {
        const struct figure *wall = &sketch->figures[other];
        if (!is_still_solid(wall) || wall->oneway)
            continue;
        const double gap =
            gap_between(&sketch->figures[id], point_sub(place_of(trial, id), wall->at), wall);
        if (gap < -(wall->shape == KOMA_SHAPE_CURVE ? CURVE_SLACK : ROUNDING))
            return trial_fail(trial, id, "is %g deep in actor %u", -gap, (unsigned)other);
        if (gap > CURVE_SLACK)
            continue;
        cover(wall->shape == KOMA_SHAPE_RECT, "it meets a rectangle");
        cover(wall->shape == KOMA_SHAPE_CIRCLE, "it meets a circle");
        cover(wall->shape == KOMA_SHAPE_SEGMENT, "it meets a segment");
        cover(wall->shape == KOMA_SHAPE_POLYGON, "it meets a polygon");
        cover(wall->shape == KOMA_SHAPE_CURVE, "it meets a curve");
    }
    return true;
}

PROPERTY(nothing_ends_a_tick_in_a_wall, .scene = busy_scene, .runs = 300)
{
    while (trial_step(trial)) {
        for (uint32_t id = 0; id < sketch->figure_count; id++) {
            const struct figure *figure = &sketch->figures[id];
            if (!is_moving_solid(figure) ||
                (vec_is_zero(trial_moved(trial, id)) && koma_world_tick(trial->world) > 1))
                continue;
            const double gap = gap_to_walls(sketch, figure, place_of(trial, id));
            if (gap < -ROUNDING)
                return trial_fail(trial, id, "is %g deep in a wall", -gap);
            if (gap < ROUNDING)
                cover(touched_actor(trial, id, NONE), "it is between a wall and an actor");
            if (!is_clear_of_fixtures(trial, sketch, id))
                return false;
        }
    }
    return true;
}

PROPERTY(an_actor_that_a_script_buries_is_dug_out, .scene = scripted_scene)
{
    const struct restartable_state *progress = &trial->world->sim.state.restartable;
    for (uint32_t edits = 0; trial_step(trial); edits = progress->tile_edits.count) {
        const koma_vec was = tile_of(trial->before.at[FIRST_PLAYER].at);
        cover(progress->tile_edits.count > edits &&
                  koma_world_tile(trial->world, was.x, was.y) == '#',
              "a wall is built on the player");
        cover(trial->world->sim.state.actors.count > trial->before.count, "an actor is spawned");
        cover(progress->scene != 0, "the scene changes");
        cover(world_player(trial->world)->window.open, "a window is open");
    }
    /* The invariants are the whole of this property. */
    return true;
}

enum {
    PEN_SIDE_MAX = 12
};

static void fenced_scene(struct sketch *sketch)
{
    struct figure *player = add_room(sketch, 5, PEN_SIDE_MAX, any_player_model(sketch));
    vary_body(sketch, player);
    player->speed = PICK(sketch, 2, 8, 33, 96, 256);
    add_walls(sketch);
    for (int32_t left = roll(sketch, 0, 2); left > 0; left--)
        add_fence(sketch);
    for (int32_t left = roll(sketch, 0, 3); left > 0; left--)
        add_mover(sketch, any_model(sketch))->speed = PICK(sketch, 2, 33, 96, 256);
}

/* Gives one number to all the tiles that can be reached from one. */
static void flood(const struct sketch *sketch, uint8_t pens[][PEN_SIDE_MAX], koma_vec tile,
                  uint8_t pen)
{
    if (sketch_is_wall(sketch, tile.x, tile.y) || pens[tile.y][tile.x])
        return;
    pens[tile.y][tile.x] = pen;
    const koma_vec ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (size_t i = 0; i < LENGTH(ways); i++)
        flood(sketch, pens, vec_add(tile, ways[i]), pen);
}

/* There is no way round a fence, so any path between the same two places crosses it as often as the
 * straight one does, give or take an even number. */
static bool keeps_behind_fences(struct trial *trial, const struct sketch *sketch, uint32_t id)
{
    for (uint32_t other = 0; other < sketch->figure_count; other++) {
        const struct figure *fence = &sketch->figures[other];
        if (fence->point_count == 0)
            continue;
        const struct point from = point_sub(place_before(trial, id), fence->at);
        const struct point to = point_sub(place_of(trial, id), fence->at);
        cover(touched_actor(trial, id, other) && sketch->figures[id].speed == 256,
              "it hits a fence at top speed");
        if (crossings(fence, from, to) % 2 == 0)
            continue;
        if (!cover(fence->oneway, "it crosses a one-way segment"))
            return trial_fail(trial, id, "went through actor %u", (unsigned)other);
        if (side_of_segment(fence, from) > ROUNDING)
            return trial_fail(trial, id, "went the wrong way through actor %u", (unsigned)other);
    }
    return true;
}

PROPERTY(nothing_passes_through_a_wall_at_any_speed, .scene = fenced_scene, .runs = 300,
         .ticks = 200, .gestures = GESTURES_ALL & ~GESTURE_RESTART)
{
    uint8_t pens[PEN_SIDE_MAX][PEN_SIDE_MAX] = {0};
    for (uint32_t id = 0; id < sketch->figure_count; id++)
        flood(sketch, pens, tile_of(sim_actor(&trial->world->sim, id)->at), (uint8_t)(id + 1));
    while (trial_step(trial)) {
        for (uint32_t id = 0; id < sketch->figure_count; id++) {
            if (!is_moving_solid(&sketch->figures[id]) || vec_is_zero(trial_moved(trial, id)))
                continue;
            const koma_vec from = tile_of(trial->before.at[id].at);
            const koma_vec to = tile_of(sim_actor(&trial->world->sim, id)->at);
            cover(touched_wall(trial, id) && sketch->figures[id].speed == 256,
                  "it hits a tile at top speed");
            if (pens[from.y][from.x] != pens[to.y][to.x])
                return trial_fail(trial, id, "has got into a part that walls close off");
            if (!keeps_behind_fences(trial, sketch, id))
                return false;
        }
    }
    return true;
}

static void two_on_a_line(struct sketch *sketch)
{
    struct figure *player =
        add_room(sketch, 8, 20, (koma_model)PICK(sketch, KOMA_WALK, KOMA_ACCEL, KOMA_GRID));
    sketch->rows = 1;
    vary_motion(sketch, player);
    struct figure *other =
        add_mover(sketch, (koma_model)PICK(sketch, KOMA_HEADING, KOMA_CHASE, KOMA_WALK));
    other->dir = PICK(sketch, 0, 180);
    /* Too tall for either to slip past the other. */
    other->shape = KOMA_SHAPE_RECT;
    other->half.y = player->at.y = other->at.y = 16;
}

PROPERTY(two_moving_solids_never_pass_through_each_other, .scene = two_on_a_line,
         .gestures = GESTURES_KEYS)
{
    while (sketch->figure_count == 2 && sketch->figures[1].half.y == 16 && trial_step(trial)) {
        const struct point before =
            point_sub(place_before(trial, 1), place_before(trial, FIRST_PLAYER));
        const struct point after = point_sub(place_of(trial, 1), place_of(trial, FIRST_PLAYER));
        /* One that was squeezed against a wall, and is already inside the other, may come out
         * anywhere. */
        if (gap_between(&sketch->figures[1], before, &sketch->figures[FIRST_PLAYER]) < -ROUNDING)
            continue;
        cover(touched_actor(trial, FIRST_PLAYER, 1) && fabs(before.x) > 100, "they meet at speed");
        if (before.x * after.x < 0)
            return trial_fail(trial, 1, "has changed sides with the player");
    }
    return true;
}

static void two_in_a_heap(struct sketch *sketch)
{
    struct figure *player = add_room(sketch, 8, 12, KOMA_WALK);
    vary_body(sketch, player);
    struct figure *other = add_mover(sketch, (koma_model)PICK(sketch, KOMA_WALK, KOMA_CHASE));
    other->at = player->at;
    if (one_in(sketch, 2))
        vary_place(sketch, other);
}

PROPERTY(two_moving_solids_push_each_other_apart, .scene = two_in_a_heap, .gestures = GESTURES_KEYS,
         .ticks = 100)
{
    const struct figure *const figures = sketch->figures;
    int32_t ticks_overlapped = 0;
    while (sketch->figure_count == 2 && trial_step(trial)) {
        const struct point apart = point_sub(place_of(trial, 1), place_of(trial, FIRST_PLAYER));
        const bool in_the_open = gap_to_edges(sketch, &figures[0], place_of(trial, 0)) > 0.01 &&
                                 gap_to_edges(sketch, &figures[1], place_of(trial, 1)) > 0.01;
        cover(vec_equal(trial->before.at[0].at, trial->before.at[1].at), "their centres coincide");
        const bool overlap = gap_between(&figures[1], apart, &figures[0]) < -0.01;
        ticks_overlapped = overlap && in_the_open ? ticks_overlapped + 1 : 0;
        if (ticks_overlapped > 3)
            return trial_fail(trial, 1, "has been inside the player for four ticks");
    }
    return true;
}
