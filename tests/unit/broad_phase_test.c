/* The broad phase, against brute force. Random rooms give it its boxes. */
#include "core/collide/broad.h"
#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/rooms.h"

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
    uint64_t of[KOMA_ROOM_ACTORS_MAX];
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
static struct pairing pair_by_brute_force(koma_trial *trial, const struct box *boxes,
                                          uint32_t count)
{
    struct pairing pairing = {0};
    uint32_t layers[KOMA_ROOM_ACTORS_MAX];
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
        koma_trial_cover(trial, taken[layers[i]] > BROAD_PILE_MAX, "a pile passes the cap");
        koma_trial_cover(trial, layers[i] == 0 && taken[3] > 0, "a small box meets a huge one");
    }
    return pairing;
}

static bool pairs_agree(koma_trial *trial, struct broad *broad, koma_fixed width)
{
    const struct pairing want = pair_by_brute_force(trial, broad->boxes.at, broad->boxes.count);
    struct pairing found = {0};
    pair_array pairs = {0};
    bool once = broad_pairs(broad, width, UINT64_MAX, &pairs);
    for (uint32_t i = 0; i < pairs.count; i++)
        once &= pairs.at[i].low < pairs.at[i].high &&
                pair_up(&found, pairs.at[i].low, pairs.at[i].high);
    ARRAY_FREE(&pairs);
    for (uint32_t id = 0; id < broad->boxes.count; id++)
        if (found.of[id] != want.of[id])
            return koma_trial_fail(trial, koma_room_handle(id),
                                   "is not paired as brute force pairs it");
    return once || koma_trial_fail(trial, NOBODY, "a pair was found twice, or back to front");
}

static bool query_agrees(koma_trial *trial, struct broad *broad, koma_fixed width, uint32_t id)
{
    const struct box *boxes = broad->boxes.at;
    const index_array *found = &broad->found;
    uint32_t next = 0;
    bool agrees = broad_index(broad, width) && broad_query(broad, boxes[id]);
    for (uint32_t i = 0; agrees && i < broad->boxes.count; i++)
        if (boxes_overlap(boxes[id], boxes[i]))
            agrees = next < found->count && found->at[next++] == i;
    agrees &= next == found->count;
    return agrees || koma_trial_fail(trial, koma_room_handle(id),
                                     "is not found to overlap what brute force finds");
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
        agrees = pairs_agree(trial, &broad, width) &&
                 query_agrees(trial, &broad, width,
                              koma_world_tick(koma_trial_world(trial)) % broad.boxes.count);
    }
    broad_free(&broad);
}
