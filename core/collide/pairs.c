/* Every pair is judged from where the movers ended their own motion, and pushes are combined before
 * any is applied, so the order of the pairs does not matter. */
#include "core/collide/pairs.h"

#include <string.h>

#include "core/base/random.h"
#include "core/collide/contacts.h"
#include "core/collide/falling.h"
#include "core/state/scene.h"

enum {
    BATCH_PAIRS = 32
};

/* One of a pair of movers. */
struct pair_side {
    uint32_t mover, id;
    const struct traits *traits;
    struct body body;
    koma_vec at, moved;
    bool yields;
};

static inline struct pair_side side_of(const struct physics *physics, uint32_t mover)
{
    const uint32_t id = physics->movers.at[mover];
    const struct actor *actor = sim_actor(physics->sim, id);
    const struct traits *traits = sim_traits(physics->sim, id);
    const koma_vec moved = path_travel(physics->paths.boxes.at[mover], actor->at);
    const bool rooted = model_has(actor->model, MODEL_ON_GRID) || (actor->flags & ACTOR_STEPPING) ||
                        actor_is_talking(physics->sim, id);
    return (struct pair_side){mover,     id,    traits, body_of(&traits->shape),
                              actor->at, moved, !rooted};
}

/* For each mover, its index in `pushes` plus one, or 0. The broad phase has finished with its
 * links, which have an entry for each, and a crowd's memory is tight. */
static inline uint32_t *push_links(const struct physics *physics)
{
    return physics->paths.next.at;
}

/* Taking the most in each direction, and not the sum, keeps a crowd from flinging anyone. */
static inline void push(struct physics *physics, const struct pair_side *side, koma_vec by)
{
    uint32_t *link = &push_links(physics)[side->mover];
    physics->pushes.at[physics->pushes.count] = (struct push){.mover = side->mover};
    physics->pushes.count += *link == 0;
    *link = *link ? *link : physics->pushes.count;
    struct box *asked = &physics->pushes.at[*link - 1].asked;
    *asked = box_union(*asked, (struct box){by, by});
}

/* Parts the two by `depth`, in proportion to the weights of those that yield. */
ALWAYS_INLINE void part(struct physics *physics, const struct pair_side *a,
                        const struct pair_side *b, struct meeting meeting, int32_t a_weight,
                        int32_t b_weight)
{
    if (!sim_allocated(physics->sim, ARRAY_RESERVE(&physics->pushes, physics->pushes.count + 2)))
        return;
    if (!a->yields || !b->yields) {
        a_weight = a->yields;
        b_weight = b->yields;
    }
    const koma_vec whole = vec_along(meeting.normal, min32(meeting.depth, 2 * SPEED_MAX));
    const koma_vec half = {(whole.x + sign32(whole.x)) / 2, (whole.y + sign32(whole.y)) / 2};
    const bool even = a_weight == b_weight;
    if (a_weight)
        push(physics, a, even ? half : vec_scale(whole, a_weight, a_weight + b_weight));
    if (b_weight)
        push(physics, b, vec_negate(even ? half : vec_scale(whole, b_weight, a_weight + b_weight)));
}

/* Where `a` began, seen from `b`, which then stands still where it ended. */
static inline koma_vec start_of(const struct pair_side *a, const struct pair_side *b)
{
    return vec_sub(a->at, vec_sub(a->moved, b->moved));
}

static int32_t sweep(const struct pair_side *a, const struct pair_side *b, struct meeting *meeting)
{
    const struct piece piece = piece_of_body(b->body, b->at);
    return piece_sweep(&piece, a->body, start_of(a, b), a->at, meeting);
}

/* Two that were fast enough to pass through each other. Each takes back its own approach. */
static bool collide_swept(struct physics *physics, const struct pair_side *a,
                          const struct pair_side *b)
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
    part(physics, a, b, meeting, max32(a_approach, 0), max32(b_approach, 0));
    contacts_add(physics, a->id, b->id, meeting.normal);
    return true;
}

static void collide(struct physics *physics, const struct pair_side *a, const struct pair_side *b)
{
    if (!a->traits->solid || !b->traits->solid) {
        struct meeting touch;
        if (sweep(a, b, &touch) >= 0)
            contacts_add(physics, a->id, b->id, touch.normal);
        return;
    }
    const koma_vec reach = vec_add(a->body.half, b->body.half);
    if (3 * vec_extent(vec_sub(a->moved, b->moved)) > min32(reach.x, reach.y) &&
        collide_swept(physics, a, b))
        return;

    const struct piece piece = piece_of_body(b->body, b->at);
    struct meeting meeting = a->body.round && b->body.round
                                 ? meet_point(vec_sub(a->at, b->at), reach.x, false)
                                 : piece_meet(&piece, a->body, start_of(a, b), a->at);
    if (meeting.depth <= 0)
        return;
    /* No side is nearer, and one fixed way out would string a pile out in a line. */
    if (vec_equal(a->at, b->at)) {
        /* Against another actor, a player goes the same way from any seat. */
        const bool is_any_seat =
            actor_is_player(physics->sim, a->id) && !actor_is_player(physics->sim, b->id);
        const uint32_t random = random_stream(is_any_seat ? FIRST_PLAYER : a->id, b->id);
        meeting.normal = angle_direction((koma_fixed)(random % TURN));
    }
    part(physics, a, b, meeting, 1, 1);
    contacts_add(physics, a->id, b->id, meeting.normal);
}

/* False if one of two solids is above the other and falls, so that falling.c sees to them. */
static bool heed_falling(struct physics *physics, struct pair_side *a, struct pair_side *b)
{
    if (!a->traits->solid || !b->traits->solid)
        return true;
    a->yields &= !actor_is_unmoved_by(physics->sim, a->id, b->id);
    b->yields &= !actor_is_unmoved_by(physics->sim, b->id, a->id);
    const koma_vec a_from = vec_sub(a->at, a->moved);
    const koma_vec b_from = vec_sub(b->at, b->moved);
    return !falling_note_ride(physics, a->id, a_from, b->id, b_from) &&
           !falling_note_ride(physics, b->id, b_from, a->id, a_from);
}

void pairs_collide(struct physics *physics)
{
    physics->pushes.count = 0;
    physics->paths.work = 0;
    if (physics->movers.count < 2 ||
        !sim_allocated(physics->sim, broad_pairs(&physics->paths, scene_size(physics->sim->scene).x,
                                                 PHYSICS_PAIR_WORK_MAX, &physics->pairs)))
        return;
    if (physics->paths.work > PHYSICS_PAIR_WORK_MAX || physics->pairs.count > PHYSICS_PAIRS_MAX) {
        sim_fail(physics->sim, KOMA_OVER_LIMIT, 0,
                 "too many of the scene's %u moving actors are piled up", physics->movers.count);
        return;
    }

    memset(push_links(physics), 0, physics->movers.count * sizeof(uint32_t));
    /* A crowd's pairs name actors from all over memory, and fetching a batch at once hides that. */
    for (uint32_t first = 0; first < physics->pairs.count; first += BATCH_PAIRS) {
        const struct pair *pairs = physics->pairs.at + first;
        const uint32_t left = physics->pairs.count - first;
        const uint32_t count = left < BATCH_PAIRS ? left : BATCH_PAIRS;
        struct pair_side lows[BATCH_PAIRS];
        struct pair_side highs[BATCH_PAIRS];
        for (uint32_t i = 0; i < count; i++) {
            lows[i] = side_of(physics, pairs[i].low);
            highs[i] = side_of(physics, pairs[i].high);
        }
        for (uint32_t i = 0; i < count; i++)
            if (!traits_ignore(lows[i].traits, highs[i].traits) &&
                (physics->fallers.count == 0 || heed_falling(physics, &lows[i], &highs[i])))
                collide(physics, &lows[i], &highs[i]);
    }
}
