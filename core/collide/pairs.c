/* Every pair is judged from where the movers ended their own motion, and pushes are combined before
 * any is applied, so the order of the pairs does not matter. */
#include "core/collide/pairs.h"

#include <string.h>

#include "core/base/random.h"
#include "core/collide/contacts.h"
#include "core/world/scene.h"

enum {
    BATCH_PAIRS = 32
};

struct party {
    uint32_t mover, id;
    const struct traits *traits;
    struct body body;
    koma_vec at, moved;
    bool yields;
};

static inline struct party party_of(const koma_world *world, uint32_t mover)
{
    const uint32_t id = world->physics->movers.at[mover];
    const struct actor *actor = world_actor(world, id);
    const struct traits *traits = world_traits(world, id);
    const koma_vec moved = path_travel(world->physics->paths.boxes.at[mover], actor->at);
    const bool rooted = actor->model == KOMA_GRID || (actor->flags & ACTOR_STEPPING) ||
                        (id == PLAYER_ID && world->state.progress.scripts.window_open);
    return (struct party){mover, id, traits, body_of(&traits->shape), actor->at, moved, !rooted};
}

/* For each mover, its index in `pushes` plus one, or 0. The broad phase has finished with its
 * links, which have an entry for each, and a crowd's memory is tight. */
static inline uint32_t *push_links(const struct physics *physics)
{
    return physics->paths.next.at;
}

/* Taking the most in each direction, and not the sum, keeps a crowd from flinging anyone. */
static inline void push(struct physics *physics, const struct party *party, koma_vec by)
{
    uint32_t *link = &push_links(physics)[party->mover];
    physics->pushes.at[physics->pushes.count] = (struct push){.mover = party->mover};
    physics->pushes.count += *link == 0;
    *link = *link ? *link : physics->pushes.count;
    struct box *asked = &physics->pushes.at[*link - 1].asked;
    *asked = box_union(*asked, (struct box){by, by});
}

/* Parts the two by `depth`, in proportion to the weights of those that yield. */
MEET_INLINE void part(koma_world *world, const struct party *a, const struct party *b,
                      struct meeting meeting, int32_t a_weight, int32_t b_weight)
{
    if (!world_allocated(world,
                         ARRAY_RESERVE(&world->physics->pushes, world->physics->pushes.count + 2)))
        return;
    if (!a->yields || !b->yields) {
        a_weight = a->yields;
        b_weight = b->yields;
    }
    const koma_vec whole = vec_along(meeting.normal, min32(meeting.depth, 2 * SPEED_MAX));
    const koma_vec half = {(whole.x + sign32(whole.x)) / 2, (whole.y + sign32(whole.y)) / 2};
    const bool even = a_weight == b_weight;
    if (a_weight)
        push(world->physics, a, even ? half : vec_scale(whole, a_weight, a_weight + b_weight));
    if (b_weight)
        push(world->physics, b,
             vec_negate(even ? half : vec_scale(whole, b_weight, a_weight + b_weight)));
}

/* Where `a` began, seen from `b`, which then stands still where it ended. */
static inline koma_vec start_of(const struct party *a, const struct party *b)
{
    return vec_sub(a->at, vec_sub(a->moved, b->moved));
}

static int32_t sweep(const struct party *a, const struct party *b, struct meeting *meeting)
{
    const struct piece piece = piece_of_body(b->body, b->at);
    return piece_sweep(&piece, a->body, start_of(a, b), a->at, meeting);
}

/* Two that were fast enough to pass through each other. Each takes back its own approach. */
static bool collide_swept(koma_world *world, const struct party *a, const struct party *b)
{
    struct meeting meeting;
    const int32_t time = sweep(a, b, &meeting);
    if (time < 0)
        return false;
    const koma_fixed a_approach = -vec_component(a->moved, meeting.normal);
    const koma_fixed b_approach = vec_component(b->moved, meeting.normal);
    if (a_approach + b_approach <= 0)
        return false;

    meeting.depth +=
        (koma_fixed)((int64_t)(a_approach + b_approach) * (SWEEP_END - time) / SWEEP_END);
    part(world, a, b, meeting, max32(a_approach, 0), max32(b_approach, 0));
    contacts_add(world, a->id, b->id, meeting.normal);
    return true;
}

static void collide(koma_world *world, const struct party *a, const struct party *b)
{
    if (!a->traits->solid || !b->traits->solid) {
        struct meeting touch;
        if (sweep(a, b, &touch) >= 0)
            contacts_add(world, a->id, b->id, touch.normal);
        return;
    }
    const koma_vec reach = vec_add(a->body.half, b->body.half);
    if (3 * vec_extent(vec_sub(a->moved, b->moved)) > min32(reach.x, reach.y) &&
        collide_swept(world, a, b))
        return;

    const struct piece piece = piece_of_body(b->body, b->at);
    struct meeting meeting = a->body.round && b->body.round
                                 ? meet_point(vec_sub(a->at, b->at), reach.x, false)
                                 : piece_meet(&piece, a->body, start_of(a, b), a->at);
    if (meeting.depth <= 0)
        return;
    /* No side is nearer, and one fixed way out would string a pile out in a line. */
    if (vec_equal(a->at, b->at))
        meeting.normal = angle_direction((koma_fixed)(random_stream(a->id, b->id) % TURN));
    part(world, a, b, meeting, 1, 1);
    contacts_add(world, a->id, b->id, meeting.normal);
}

void pairs_collide(koma_world *world)
{
    struct physics *physics = world->physics;
    physics->pushes.count = 0;
    physics->paths.work = 0;
    if (physics->movers.count < 2 ||
        !world_allocated(world, broad_pairs(&physics->paths, scene_size(world->scene).x,
                                            PHYSICS_PAIR_WORK_MAX, &physics->pairs)))
        return;
    if (physics->paths.work > PHYSICS_PAIR_WORK_MAX || physics->pairs.count > PHYSICS_PAIRS_MAX) {
        world_fail(world, KOMA_OVER_LIMIT, 0,
                   "too many of the scene's %u moving actors are piled up", physics->movers.count);
        return;
    }

    memset(push_links(physics), 0, physics->movers.count * sizeof(uint32_t));
    /* A crowd's pairs name actors from all over memory, and fetching a batch at once hides that. */
    for (uint32_t first = 0; first < physics->pairs.count; first += BATCH_PAIRS) {
        const struct pair *pairs = physics->pairs.at + first;
        const uint32_t left = physics->pairs.count - first;
        const uint32_t count = left < BATCH_PAIRS ? left : BATCH_PAIRS;
        struct party lows[BATCH_PAIRS];
        struct party highs[BATCH_PAIRS];
        for (uint32_t i = 0; i < count; i++) {
            lows[i] = party_of(world, pairs[i].low);
            highs[i] = party_of(world, pairs[i].high);
        }
        for (uint32_t i = 0; i < count; i++)
            if (!traits_ignore(lows[i].traits, highs[i].traits))
                collide(world, &lows[i], &highs[i]);
    }
}
