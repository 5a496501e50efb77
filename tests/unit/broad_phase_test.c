/* The broad phase, against brute force: on the boxes of random rooms, and on boxes that are made to
 * share edges. */
#include <string.h>

#include "core/base/random.h"
#include "core/collide/broad.h"
#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/rooms.h"
#include "tests/support/test.h"

static void swarm(koma_room *room, void *context)
{
    (void)context;
    koma_room_open(room, 2, one_in(room, 2) ? 4 : 60, KOMA_WALK);
    for (int32_t left = koma_room_random(room, 1, KOMA_ROOM_ACTORS_MAX - 1); left > 0; left--) {
        koma_room_actor *actor =
            koma_room_add_mover(room, one_in(room, 2) ? KOMA_CHASE : KOMA_WANDER);
        actor->solid = false;
        if (one_in(room, 10))
            actor->half = vec_scale(actor->half, PICK(room, 4, 16, 64, 256), 1);
    }
}

static uint32_t layer_of(struct box box)
{
    const double side = fmax(box.max.x - box.min.x, box.max.y - box.min.y) / KOMA_TILE;
    uint32_t layer = 0;
    while (layer + 1 < BROAD_LAYERS && side > (layer ? 1 << 2 * layer : 1.25))
        layer++;
    return layer;
}

static bool boxes_overlap(struct box a, struct box b)
{
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

enum {
    BOXES_MAX = 600
};

/* For each box, the set of those with higher indices that it is paired with. */
struct pairing {
    uint64_t of[BOXES_MAX][BOXES_MAX / 64 + 1];
};

/* False if they were paired already. */
static bool pair_up(struct pairing *pairing, uint32_t a, uint32_t b)
{
    uint64_t *set = &pairing->of[a < b ? a : b][(a < b ? b : a) / 64];
    const uint64_t before = *set;
    *set |= UINT64_C(1) << (a < b ? b : a) % 64;
    return *set != before;
}

/* What a comparison with brute force came across. */
struct findings {
    bool capped_pile, small_with_huge;
};

/* Tries every pair, under the cap that broad.h states. */
static void pair_by_brute_force(const struct box *boxes, uint32_t count, struct pairing *pairing,
                                struct findings *seen)
{
    uint32_t layers[BOXES_MAX];
    for (uint32_t i = 0; i < count; i++)
        layers[i] = layer_of(boxes[i]);
    for (uint32_t i = 1; i < count; i++) {
        uint32_t taken[BROAD_LAYERS] = {0};
        if (boxes_overlap(boxes[0], boxes[i]))
            pair_up(pairing, 0, i);
        for (uint32_t j = count - 1; j > 0; j--) {
            const bool looks = layers[j] > layers[i] || (layers[j] == layers[i] && j < i);
            if (looks && boxes_overlap(boxes[i], boxes[j]) && taken[layers[j]]++ < BROAD_PILE_MAX)
                pair_up(pairing, i, j);
        }
        seen->capped_pile |= taken[layers[i]] > BROAD_PILE_MAX;
        seen->small_with_huge |= layers[i] == 0 && taken[3] > 0;
    }
}

/* Each pair must be found once, with its lower index first. */
static bool pairs_agree(struct broad *broad, koma_fixed width, struct findings *seen)
{
    struct pairing want;
    struct pairing found;
    const size_t size = broad->boxes.count * sizeof want.of[0];
    memset(&want, 0, size);
    memset(&found, 0, size);
    pair_by_brute_force(broad->boxes.at, broad->boxes.count, &want, seen);
    pair_array pairs = {0};
    bool once = broad_pairs(broad, width, BROAD_SMALL_SIDE, UINT64_MAX, &pairs);
    for (uint32_t i = 0; i < pairs.count; i++)
        once &= pairs.at[i].low < pairs.at[i].high &&
                pair_up(&found, pairs.at[i].low, pairs.at[i].high);
    ARRAY_FREE(&pairs);
    return once && memcmp(&found, &want, size) == 0;
}

static bool query_agrees(struct broad *broad, struct box box)
{
    const index_array *found = &broad->found;
    uint32_t next = 0;
    bool agrees = broad_query(broad, box);
    for (uint32_t i = 0; agrees && i < broad->boxes.count; i++)
        if (boxes_overlap(box, broad->boxes.at[i]))
            agrees = next < found->count && found->at[next++] == i;
    return agrees && next == found->count;
}

PROPERTY(the_broad_phase_finds_exactly_what_brute_force_finds, .generate = swarm, .runs = 200,
         .ticks = 30)
{
    const koma_fixed width = room->columns * KOMA_TILE;
    struct broad broad = {0};
    bool agrees = ARRAY_RESIZE(&broad.boxes, room->actor_count);
    while (agrees && koma_trial_step(trial)) {
        for (uint32_t id = 0; id < room->actor_count; id++) {
            const koma_vec half = room->actors[id].half;
            broad.boxes.at[id] = box_union(box_around(change_of(trial, id).before.at, half),
                                           box_around(actor_now(trial, id).at, half));
        }
        const uint32_t id = koma_world_tick(koma_trial_world(trial)) % broad.boxes.count;
        struct findings seen = {0};
        if (!pairs_agree(&broad, width, &seen))
            agrees = koma_trial_fail(trial, NOBODY, "the pairs are not those of brute force");
        else if (!broad_index(&broad, width) || !query_agrees(&broad, broad.boxes.at[id]))
            agrees = koma_trial_fail(trial, koma_room_handle(id),
                                     "is not found to overlap what brute force finds");
        koma_trial_cover(trial, seen.capped_pile, "a pile passes the cap");
        koma_trial_cover(trial, seen.small_with_huge, "a small box meets a huge one");
    }
    broad_free(&broad);
}

/* Within a step of a multiple of half a tile, where the edges of cells and of other boxes are. */
static koma_fixed near_a_line(uint32_t *random, int32_t lines)
{
    const koma_fixed line = random_between(random, -2, lines) * (KOMA_TILE / 2);
    return line + random_between(random, -1, 1);
}

/* Its sides are within a step of the most that a layer holds. */
static struct box box_on_lines(uint32_t *random, int32_t lines, int32_t top_layer)
{
    struct box box;
    box.min.x = near_a_line(random, lines);
    box.min.y = near_a_line(random, lines);
    const int32_t layer = random_next(random) % 4 ? 0 : random_between(random, 0, top_layer);
    const koma_fixed side =
        layer == 0 && random_next(random) % 2 ? BROAD_SMALL_SIDE : KOMA_TILE << 2 * layer;
    box.max.x = box.min.x + side + random_between(random, -1, top_layer > 0);
    box.max.y = box.min.y + (random_next(random) % 2 ? side : 1);
    return box;
}

/* The counts are on both sides of those at which the method changes, or a batch ends. */
TEST_EACH(boxes_that_share_an_edge_are_told_from_those_that_overlap_by_a_step, 9)
{
    static const uint32_t COUNTS[] = {1, 2, 18, 24, 25, 256, 257, 258, BOXES_MAX};
    uint32_t random = random_stream(1, (uint32_t)_i);
    struct broad broad = {0};
    struct findings seen = {0};
    ck_assert(ARRAY_RESIZE(&broad.boxes, COUNTS[_i]) && broad.boxes.at);
    for (int32_t round = 0; round < 4 * BROAD_LAYERS; round++) {
        const int32_t lines = round % 4 ? 2 << 2 * (round % 4) : -2;
        const koma_fixed width = (lines + 3) * KOMA_TILE / 2;
        for (uint32_t i = 0; i < broad.boxes.count; i++)
            broad.boxes.at[i] = box_on_lines(&random, lines, round / 4);
        ck_assert(pairs_agree(&broad, width, &seen));
        bool agrees = broad_index(&broad, width);
        for (int32_t i = 0; i < 200; i++)
            agrees &= query_agrees(&broad, box_on_lines(&random, lines, 3));
        ck_assert(agrees);
    }
    broad_free(&broad);
}
