/* Who touches whom: the broad phase, and the touches that a world reports, against brute force. */
#include "core/collide/broad.h"
#include "core/world/world.h"
#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/scenes.h"

/* ---- The broad phase ---- */

static void swarm(struct sketch *sketch)
{
    add_room(sketch, 2, one_in(sketch, 2) ? 4 : 60, KOMA_WALK);
    for (int32_t left = roll(sketch, 1, SKETCH_FIGURES_MAX - 1); left > 0; left--) {
        struct figure *figure = add_mover(sketch, one_in(sketch, 2) ? KOMA_CHASE : KOMA_WANDER);
        figure->solid = false;
        if (one_in(sketch, 10))
            figure->half = point_scale(figure->half, PICK(sketch, 4, 16, 64, 256));
    }
}

static uint32_t layer_of(struct box box)
{
    const double side = fmax(box.max.x - box.min.x, box.max.y - box.min.y) / KOMA_TILE;
    uint32_t layer = 0;
    while (layer + 1 < BROAD_LAYERS && side > 1 << 2 * layer)
        layer++;
    return layer;
}

static bool boxes_overlap(struct box a, struct box b)
{
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

/* For each box, the set of those with higher indices that it is paired with. */
struct pairing {
    uint64_t of[SKETCH_FIGURES_MAX];
};

/* False if they were paired already. */
static bool pair_up(struct pairing *pairing, uint32_t a, uint32_t b)
{
    uint64_t *set = &pairing->of[a < b ? a : b];
    const uint64_t before = *set;
    *set |= UINT64_C(1) << (a < b ? b : a);
    return *set != before;
}

/* Tries every pair, under the cap that broad.h states. */
static struct pairing pair_by_brute_force(const struct box *boxes, uint32_t count)
{
    struct pairing pairing = {0};
    uint32_t layers[SKETCH_FIGURES_MAX];
    for (uint32_t i = 0; i < count; i++)
        layers[i] = layer_of(boxes[i]);
    for (uint32_t i = 1; i < count; i++) {
        uint32_t taken[BROAD_LAYERS] = {0};
        if (boxes_overlap(boxes[0], boxes[i]))
            pair_up(&pairing, 0, i);
        for (uint32_t j = count - 1; j > 0; j--) {
            const bool looks = layers[j] > layers[i] || (layers[j] == layers[i] && j < i);
            if (looks && boxes_overlap(boxes[i], boxes[j]) && taken[layers[j]]++ < BROAD_PILE_MAX)
                pair_up(&pairing, i, j);
        }
        cover(taken[layers[i]] > BROAD_PILE_MAX, "a pile passes the cap");
        cover(layers[i] == 0 && taken[3] > 0, "a small box meets a huge one");
    }
    return pairing;
}

static bool pairs_agree(struct trial *trial, struct broad *broad, koma_fixed width)
{
    const struct pairing want = pair_by_brute_force(broad->boxes.at, broad->boxes.count);
    struct pairing found = {0};
    pair_array pairs = {0};
    bool once = broad_pairs(broad, width, UINT64_MAX, &pairs);
    for (uint32_t i = 0; i < pairs.count; i++)
        once &= pairs.at[i].low < pairs.at[i].high &&
                pair_up(&found, pairs.at[i].low, pairs.at[i].high);
    ARRAY_FREE(&pairs);
    for (uint32_t id = 0; id < broad->boxes.count; id++)
        if (found.of[id] != want.of[id])
            return trial_fail(trial, id, "is not paired as brute force pairs it");
    return once || trial_fail(trial, NONE, "a pair was found twice, or back to front");
}

static bool query_agrees(struct trial *trial, struct broad *broad, koma_fixed width, uint32_t id)
{
    const struct box *boxes = broad->boxes.at;
    const index_array *found = &broad->found;
    uint32_t next = 0;
    bool agrees = broad_index(broad, width) && broad_query(broad, boxes[id]);
    for (uint32_t i = 0; agrees && i < broad->boxes.count; i++)
        if (boxes_overlap(boxes[id], boxes[i]))
            agrees = next < found->count && found->at[next++] == i;
    agrees &= next == found->count;
    return agrees || trial_fail(trial, id, "is not found to overlap what brute force finds");
}

PROPERTY(the_broad_phase_finds_exactly_what_brute_force_finds, .scene = swarm, .runs = 200,
         .ticks = 30)
{
    const koma_fixed width = sketch->columns * KOMA_TILE;
    struct broad broad = {0};
    bool agrees = ARRAY_RESIZE(&broad.boxes, sketch->figure_count);
    while (agrees && trial_step(trial)) {
        for (uint32_t id = 0; id < sketch->figure_count; id++) {
            const koma_vec half = sim_traits(&trial->world->sim, id)->shape.half;
            broad.boxes.at[id] = box_union(box_around(trial->before.at[id].at, half),
                                           box_around(sim_actor(&trial->world->sim, id)->at, half));
        }
        agrees =
            pairs_agree(trial, &broad, width) &&
            query_agrees(trial, &broad, width, koma_world_tick(trial->world) % broad.boxes.count);
    }
    broad_free(&broad);
    return agrees;
}

/* ---- Touches ---- */

/* A touch shallower than this may go either way: curves are chains of edges, and sweeps have
 * strides.
 */
static const double GRAZE = 0.4;

static void shooting_range(struct sketch *sketch)
{
    add_room(sketch, 6, 24, KOMA_WALK);
    add_walls(sketch);
    for (int32_t left = roll(sketch, 0, 4); left > 0; left--) {
        struct figure *target = add_fixture(sketch);
        target->solid = target->oneway || one_in(sketch, 2);
    }
    for (int32_t left = roll(sketch, 1, 5); left > 0; left--)
        add_mover(sketch, (koma_model)PICK(sketch, KOMA_HEADING, KOMA_WANDER, KOMA_CHASE))->solid =
            false;
}

/* The least gap on a straight path, or any that is deeper than a graze. */
static double least_gap(const struct figure *body, struct point from, struct point to,
                        const struct figure *other)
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

static bool touches_actors_it_meets(struct trial *trial, const struct sketch *sketch, uint32_t id)
{
    const struct figure *body = &sketch->figures[id];
    for (uint32_t other = 0; other < sketch->figure_count; other++) {
        const struct figure *figure = &sketch->figures[other];
        if (other == id || !(trial->before.at[other].flags & ACTOR_ALIVE))
            continue;
        const struct point from = point_sub(place_before(trial, id), place_before(trial, other));
        const struct point to = point_sub(place_of(trial, id), place_of(trial, other));
        const double gap = least_gap(body, from, to, figure);
        const bool touched = touched_actor(trial, id, other);
        if (touched != touched_actor(trial, other, id))
            return trial_fail(trial, id, "and actor %u do not both get their touch",
                              (unsigned)other);
        if (touched && gap > GRAZE)
            return trial_fail(trial, id, "touched actor %u from %g away", (unsigned)other, gap);
        if (!touched && gap < -GRAZE)
            return trial_fail(trial, id, "missed actor %u", (unsigned)other);
        if (touched && gap_between(body, from, figure) > 0 && gap_between(body, to, figure) > 0) {
            cover(figure->model != KOMA_STILL, "two cross within a tick");
            cover(figure->point_count > 0, "a shot crosses an outline within a tick");
        }
    }
    return true;
}

static bool touches_walls_it_meets(struct trial *trial, const struct sketch *sketch, uint32_t id)
{
    for (uint32_t i = 0; i < sketch->wall_count && !touched_wall(trial, id); i++) {
        struct figure wall;
        if (figure_of_wall(sketch, i, &wall) &&
            least_gap(&sketch->figures[id], point_sub(place_before(trial, id), wall.at),
                      point_sub(place_of(trial, id), wall.at), &wall) < -GRAZE)
            return trial_fail(trial, id, "missed a wall");
    }
    return true;
}

PROPERTY(a_shot_touches_all_that_it_meets_and_nothing_else, .scene = shooting_range, .ticks = 60,
         .gestures = GESTURES_KEYS)
{
    while (trial_step(trial)) {
        for (uint32_t id = 0; id < sketch->figure_count; id++) {
            const struct figure *figure = &sketch->figures[id];
            const bool flies = !figure->solid && figure->model != KOMA_STILL &&
                               (trial->before.at[id].flags & ACTOR_ALIVE);
            if (flies && !(touches_actors_it_meets(trial, sketch, id) &&
                           touches_walls_it_meets(trial, sketch, id)))
                return false;
        }
    }
    return true;
}
