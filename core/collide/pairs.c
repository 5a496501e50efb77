/* Every pair is judged from where the movers ended their own motion, and pushes are combined before
 * any is applied, so the order of the pairs does not matter. */
#include "core/collide/pairs.h"

#include <string.h>

#include "core/base/random.h"
#include "core/collide/contacts.h"
#include "core/collide/falling.h"
#include "core/collide/step_off.h"
#include "core/state/rules_changes.h"
#include "core/state/scene.h"

enum {
    BATCH_PAIRS = 128,
    WORD_BITS = 64,
};

/* ---- Who is paired ---- */

/* Whether a body of that size could pass through a point. Two that are each slow by this test are
 * slow together. */
static inline bool is_fast(koma_vec moved, koma_vec half)
{
    return 3 * vec_extent(moved) > min32(half.x, half.y);
}

static inline bool yields(const struct sim *sim, uint32_t id)
{
    const struct actor *actor = sim_actor(sim, id);
    return !model_has(actor->model, MODEL_ON_GRID) && !(actor->flags & ACTOR_STEPPING) &&
           !actor_is_talking(sim, id);
}

static inline void describe(const struct physics *physics, uint32_t mover,
                            struct paired_mover *paired)
{
    const uint32_t id = physics->movers.at[mover];
    const struct traits *traits = sim_traits(physics->sim, id);
    const struct body body = body_of(&traits->shape);
    const koma_vec at = sim_actor(physics->sim, id)->at;
    const koma_vec moved = path_travel(physics->paths.boxes.at[mover], at);
    const bool plain = traits->solid && !traits->ignores && physics->fallers.count == 0 &&
                       yields(physics->sim, id);
    const uint32_t flags = (body.round ? PAIRED_ROUND : 0) | (plain ? PAIRED_PLAIN : 0) |
                           (is_fast(moved, body.half) ? 0 : PAIRED_SLOW);
    *paired = (struct paired_mover){id, at, moved, body.half, flags, {{0}}};
}

/* Packs 64 bytes that are each 0 or 1, the first lowest. One product gathers eight of them. */
static inline uint64_t bits_of(const uint8_t *bytes)
{
    uint64_t bits = 0;
#pragma GCC unroll 8
    for (uint32_t first = 0; first < WORD_BITS; first += 8) {
        uint64_t eight = 0;
#pragma GCC unroll 8
        for (uint32_t i = 0; i < 8; i++)
            eight |= (uint64_t)bytes[first + i] << 8 * i;
        bits |= eight * UINT64_C(0x0102040810204080) >> 56 << first;
    }
    return bits;
}

/* Gathers what the narrow phase needs to know, once for each mover however many pairs it is in. */
static bool list_paired(struct physics *physics)
{
    const uint32_t movers = physics->movers.count;
    const pair_array pairs = physics->pairs;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the array's items are pointers. */
    if (!ARRAY_RESIZE(&physics->paired_of, movers) || !ARRAY_RESERVE(&physics->paired, movers) ||
        !ARRAY_RESIZE(&physics->is_paired, movers + WORD_BITS))
        return false;
    uint8_t *is_paired = memset(physics->is_paired.at, 0, physics->is_paired.count);
    for (const struct pair *pair = pairs.at; pair < pairs.at + pairs.count; pair++)
        is_paired[pair->low] = is_paired[pair->high] = 1;

    struct paired_mover *next = physics->paired.at;
    for (uint32_t first = 0; first < movers; first += WORD_BITS) {
        for (uint64_t bits = bits_of(is_paired + first); bits; bits &= bits - 1) {
            const uint32_t mover = first + (uint32_t)__builtin_ctzll(bits);
            physics->paired_of.at[mover] = next;
            describe(physics, mover, next++);
        }
    }
    physics->paired.count = (uint32_t)(next - physics->paired.at);
    return true;
}

/* ---- One pair. `a` has the lower id, and normals are toward it. ---- */

/* Taking the most in each direction, and not the sum, keeps a crowd from flinging anyone. */
static inline void push(struct paired_mover *paired, size_t axis, bool lowers, koma_fixed length)
{
    paired->pushes[axis][lowers] = max32(paired->pushes[axis][lowers], length);
}

/* Parts the two by the depth of their meeting, in proportion to weights that are not both 0. */
ALWAYS_INLINE void part(struct paired_mover *a, struct paired_mover *b, struct meeting meeting,
                        int32_t a_weight, int32_t b_weight)
{
    const koma_vec normal = meeting.normal;
    const koma_vec whole = vec_along((koma_vec){abs32(normal.x), abs32(normal.y)},
                                     min32(meeting.depth, 2 * SPEED_MAX));
    const koma_vec a_share = vec_scale(whole, a_weight, a_weight + b_weight);
    const koma_vec b_share = vec_scale(whole, b_weight, a_weight + b_weight);
    push(a, 0, normal.x < 0, a_share.x);
    push(a, 1, normal.y < 0, a_share.y);
    push(b, 0, normal.x >= 0, b_share.x);
    push(b, 1, normal.y >= 0, b_share.y);
}

static inline struct body body_of_paired(const struct paired_mover *paired)
{
    return (struct body){paired->half, paired->flags & PAIRED_ROUND};
}

/* Where `a` began, seen from `b`, which then stands still where it ended. */
static inline koma_vec start_of(const struct paired_mover *a, const struct paired_mover *b)
{
    return vec_sub(a->at, vec_sub(a->moved, b->moved));
}

static int32_t sweep(const struct paired_mover *a, const struct paired_mover *b,
                     struct meeting *meeting)
{
    const struct piece piece = piece_of_body(body_of_paired(b), b->at);
    return piece_sweep(&piece, body_of_paired(a), start_of(a, b), a->at, meeting);
}

/* For two at the very same place. No side is nearer, and one fixed way out would string a pile out
 * in a line. */
static koma_vec random_normal(const struct sim *sim, uint32_t a, uint32_t b)
{
    /* Against another actor, a player goes the same way from any seat. */
    const bool is_any_seat = actor_is_player(sim, a) && !actor_is_player(sim, b);
    return angle_direction((koma_fixed)(random_stream(is_any_seat ? FIRST_PLAYER : a, b) % TURN));
}

/* How the two overlap where they ended. `round` is whether both are. */
ALWAYS_INLINE struct meeting meeting_of(const struct sim *sim, const struct paired_mover *a,
                                        const struct paired_mover *b, bool round)
{
    const koma_vec offset = vec_sub(a->at, b->at);
    struct meeting meeting;
    if (round) {
        meeting = meet_point(offset, a->half.x + b->half.x, true);
    } else {
        const struct piece piece = piece_of_body(body_of_paired(b), b->at);
        meeting = piece_meet(&piece, body_of_paired(a), start_of(a, b), a->at);
    }
    if (vec_is_zero(offset))
        meeting.normal = random_normal(sim, a->id, b->id);
    return meeting;
}

static inline bool may_have_passed(const struct paired_mover *a, const struct paired_mover *b)
{
    return !(a->flags & b->flags & PAIRED_SLOW) &&
           is_fast(vec_sub(a->moved, b->moved), vec_add(a->half, b->half));
}

/* Where two that may have passed through each other first met, deepened by how far they went on.
 * Each is to take back its own approach, which is left in `weights`. False if they did not meet. */
static bool meet_on_the_way(const struct paired_mover *a, const struct paired_mover *b,
                            struct meeting *meeting, int32_t weights[2])
{
    if (!may_have_passed(a, b))
        return false;
    const int32_t time = sweep(a, b, meeting);
    if (time < 0)
        return false;
    const koma_fixed a_approach = -vec_component(a->moved, meeting->normal);
    const koma_fixed b_approach = vec_component(b->moved, meeting->normal);
    if (a_approach + b_approach <= 0)
        return false;
    meeting->depth +=
        (koma_fixed)((int64_t)(a_approach + b_approach) * (SWEEP_END - time) / SWEEP_END);
    weights[0] = max32(a_approach, 0);
    weights[1] = max32(b_approach, 0);
    return true;
}

/* True if one of two solids is above the other and falls, so that falling.c sees to them. */
static bool note_ride(struct physics *physics, const struct paired_mover *a,
                      const struct paired_mover *b)
{
    const koma_vec a_from = vec_sub(a->at, a->moved);
    const koma_vec b_from = vec_sub(b->at, b->moved);
    return falling_note_ride(physics, a->id, a_from, b->id, b_from) ||
           falling_note_ride(physics, b->id, b_from, a->id, a_from);
}

static bool steps_on_plate(const struct sim *sim, const struct paired_mover *stepper,
                           const struct paired_mover *plate)
{
    return step_leaves_things(sim, stepper->id) && vec_is_zero(plate->moved) &&
           !sim_traits(sim, plate->id)->solid;
}

/* For two of which one or both are not solid. */
static void pass_through(struct physics *physics, const struct paired_mover *a,
                         const struct paired_mover *b)
{
    const struct sim *sim = physics->sim;
    struct meeting meeting;
    const int32_t time = sweep(a, b, &meeting);
    if (time < 0)
        return;
    if (steps_on_plate(sim, a, b))
        step_meet_plate(physics, a->id, vec_sub(a->at, a->moved), b->id, meeting.normal);
    else if (steps_on_plate(sim, b, a))
        step_meet_plate(physics, b->id, vec_sub(b->at, b->moved), a->id,
                        vec_negate(meeting.normal));
    else
        contacts_add_pair(physics, a->id, b->id, meeting.normal);
    if ((!sim_traits(sim, a->id)->solid && !vec_is_zero(a->moved)) ||
        (!sim_traits(sim, b->id)->solid && !vec_is_zero(b->moved)))
        contacts_note_passing(physics, a->id, b->id, time);
}

/* Serves any pair. */
__attribute__((noinline)) static void collide(struct physics *physics, struct paired_mover *a,
                                              struct paired_mover *b)
{
    const struct sim *sim = physics->sim;
    const struct traits *a_traits = sim_traits(sim, a->id);
    const struct traits *b_traits = sim_traits(sim, b->id);
    if (traits_ignore(a_traits, b_traits))
        return;
    if (!a_traits->solid || !b_traits->solid) {
        pass_through(physics, a, b);
        return;
    }
    if (physics->fallers.count > 0 && note_ride(physics, a, b))
        return;

    struct meeting meeting;
    int32_t weights[2] = {1, 1};
    if (!meet_on_the_way(a, b, &meeting, weights))
        meeting = meeting_of(sim, a, b, a->flags & b->flags & PAIRED_ROUND);
    if (meeting.depth <= 0)
        return;
    const bool a_yields = yields(sim, a->id) && !actor_is_unmoved_by(sim, a->id, b->id);
    const bool b_yields = yields(sim, b->id) && !actor_is_unmoved_by(sim, b->id, a->id);
    contacts_add_pair(physics, a->id, b->id, meeting.normal);
    if (a_yields && b_yields)
        part(a, b, meeting, weights[0], weights[1]);
    else if (a_yields || b_yields)
        part(a, b, meeting, a_yields, b_yields);
}

/* ---- All pairs ---- */

/* Two plain movers that cannot have passed each other, and so are judged just by where they ended.
 * They are most of a crowd's pairs. */
struct couple {
    struct paired_mover *a, *b;
};

static inline bool circles_overlap(const struct paired_mover *a, const struct paired_mover *b)
{
    const koma_vec offset = vec_sub(a->at, b->at);
    const int64_t reach = a->half.x + b->half.x;
    return vec_dot(offset, offset) < reach * reach;
}

static inline bool bounds_overlap(const struct paired_mover *a, const struct paired_mover *b)
{
    const koma_vec offset = vec_sub(a->at, b->at);
    const koma_vec reach = vec_add(a->half, b->half);
    return max32(abs32(offset.x) - reach.x, abs32(offset.y) - reach.y) < 0;
}

ALWAYS_INLINE void part_couples(struct physics *physics, const struct couple *couples, size_t count,
                                bool round)
{
    const struct sim *sim = physics->sim;
    if (count == 0 || !contacts_make_room(physics, (uint32_t)count))
        return;
    struct meeting meetings[BATCH_PAIRS];
    for (size_t i = 0; i < count; i++)
        meetings[i] = meeting_of(sim, couples[i].a, couples[i].b, round);
    struct contact *touch = physics->touches.at + physics->touches.count;
    for (size_t i = 0; i < count; i++) {
        if (meetings[i].depth <= 0)
            continue;
        *touch++ = (struct contact){
            .self = couples[i].a->id, .other = couples[i].b->id, .normal = meetings[i].normal};
        part(couples[i].a, couples[i].b, meetings[i], 1, 1);
    }
    physics->touches.count = (uint32_t)(touch - physics->touches.at);
}

/* Couples take each stage in a loop of its own, with no branch that is hard to foresee, so that the
 * processor works on several at once. */
static void collide_batch(struct physics *physics, const struct pair *pairs, size_t count)
{
    struct paired_mover *const *paired_of = physics->paired_of.at;
    struct couple circles[BATCH_PAIRS];
    struct couple others[BATCH_PAIRS];
    size_t circle_count = 0;
    size_t other_count = 0;
    for (const struct pair *pair = pairs; pair < pairs + count; pair++) {
        struct paired_mover *a = paired_of[pair->low];
        struct paired_mover *b = paired_of[pair->high];
        const uint32_t both = a->flags & b->flags;
        if (both != PAIRED_ALL && (!(both & PAIRED_PLAIN) || may_have_passed(a, b))) {
            collide(physics, a, b);
        } else if (both & PAIRED_ROUND) {
            circles[circle_count] = (struct couple){a, b};
            circle_count += circles_overlap(a, b);
        } else {
            others[other_count] = (struct couple){a, b};
            other_count += bounds_overlap(a, b);
        }
    }
    part_couples(physics, circles, circle_count, true);
    part_couples(physics, others, other_count, false);
}

void pairs_collide(struct physics *physics)
{
    struct sim *sim = physics->sim;
    physics->paired.count = 0;
    physics->paths.work = 0;
    const koma_fixed small = rules_have(sim, CHANGE_SMALL_CLASS) ? BROAD_SMALL_SIDE : KOMA_TILE;
    if (!sim_allocated(sim, broad_pairs(&physics->paths, scene_size(sim->scene).x, small,
                                        PHYSICS_PAIR_WORK_MAX, &physics->pairs)))
        return;
    const pair_array pairs = physics->pairs;
    if (physics->paths.work > PHYSICS_PAIR_WORK_MAX || pairs.count > PHYSICS_PAIRS_MAX) {
        sim_fail(sim, KOMA_OVER_LIMIT, 0, "too many of the scene's %u moving actors are piled up",
                 physics->movers.count);
        return;
    }
    if (pairs.count == 0 || !sim_allocated(sim, list_paired(physics)))
        return;
    for (uint32_t first = 0; first < pairs.count; first += BATCH_PAIRS)
        collide_batch(physics, pairs.at + first, batch_size(pairs.count - first, BATCH_PAIRS));
}
