/*
 * A slide goes in substeps shorter than half the body, so that nothing thin is jumped. After each,
 * the body is pushed out of the deepest overlap until none is left. Deepest first is what keeps it
 * from catching on a seam: the wall that it leans on frees it from the next one's corner.
 */
#include "core/collide/walls.h"

#include "core/collide/contacts.h"
#include "core/collide/nearby.h"
#include "core/state/actor.h"
#include "core/state/rules_changes.h"

enum {
    PUSH_OUTS_MAX = 6,
    DEPTH_ROUNDING_STEPS = 2,
    /* A substep whose push-outs do not settle is halved. */
    HALVINGS_MAX = 6,
    /* The most that rounding adds to a substep. */
    ROUNDING_STEPS = 2 * PUSH_OUTS_MAX,
    /* A floor slopes by up to 45 degrees, so its normal points up by at least this much. */
    FLOOR_UPRIGHTNESS = DIRECTION_ONE / 10 * 7,
    /* Feet that are this far into a one-way floor are no longer held up by it. */
    DROP_DEPTH = KOMA_UNIT / 16,
};

struct slide {
    struct physics *physics;
    uint32_t id;
    struct actor *actor;
    const struct traits *traits;
    koma_vec by;   /* the whole motion */
    koma_vec rest; /* of it, after this substep */
    bool met;
};

/* What sort of slide it is. The commonest sorts are compiled with these as constants. */
struct manner {
    bool round, falls;
    bool is_own;   /* its cause is SLIDE_OWN_MOTION */
    bool deflects; /* the actor's velocity, as well as the motion */
};

static koma_vec deflected(koma_vec v, koma_vec normal, koma_fixed bounce)
{
    const koma_fixed into = -vec_component(v, normal);
    if (into <= 0)
        return v;
    return vec_add(v, vec_along(normal, into + (koma_fixed)((int64_t)into * bounce / KOMA_UNIT)));
}

static koma_fixed bounce_of(const struct actor *actor, const struct traits *traits)
{
    return model_has(actor->model, MODEL_BOUNCES) && !(actor->flags & ACTOR_STEPPING)
               ? traits->bounce
               : 0;
}

static bool is_floor(koma_vec normal)
{
    return normal.y <= -FLOOR_UPRIGHTNESS;
}

__attribute__((noinline)) static void deflect_faller(struct actor *actor,
                                                     const struct traits *traits, koma_vec normal)
{
    if (is_floor(normal)) {
        actor_land(actor);
        return;
    }
    const koma_fixed rise = min32(actor->velocity.y, 0);
    actor->velocity = deflected(actor->velocity, normal, 0);
    /* A run at a steep slope is not turned into a climb. */
    actor->velocity.y = max32(actor->velocity.y, rise);
    const bool faces_wall =
        !is_floor(vec_negate(normal)) && angle_axes(actor->dir).x == -sign32(normal.x);
    if (faces_wall && traits->bounce > 0)
        actor->dir = normal.x > 0 ? 0 : TURN / 2;
}

void actor_deflect(struct actor *actor, const struct traits *traits, koma_vec normal)
{
    if (actor_falls(actor)) {
        deflect_faller(actor, traits, normal);
        return;
    }
    const koma_fixed bounce = bounce_of(actor, traits);
    const koma_vec before = actor->velocity;
    actor->velocity = deflected(before, normal, bounce);
    if (!model_has(actor->model, MODEL_FACES_BOUNCE) || bounce == 0 ||
        vec_equal(before, actor->velocity))
        return;
    if (!vec_is_zero(actor->velocity))
        actor->dir = vec_angle(actor->velocity);
    if (bounce < KOMA_UNIT)
        actor->speed = min32(vec_length(actor->velocity), actor->speed);
}

/* A one-way segment is a wall only to a body whose centre is past it. One that is still crossing
 * is kept from going back, and is not pushed on. */
static struct meeting body_meets_oneway(const struct piece *piece, struct body body, koma_vec from,
                                        koma_vec at)
{
    if (edge_side(piece, from) <= 0)
        return (struct meeting){0};
    const struct meeting meeting = piece_meet(piece, body, from, at);
    if (meeting.depth > 0 && piece_meet(piece, body, from, from).depth > 0)
        return (struct meeting){edge_side(piece, from) - edge_side(piece, at), piece->normal,
                                false};
    return meeting;
}

/* To a faller it is a wall only once the whole body is past it, or a jump that fell short would end
 * waist-deep in a ledge. Its ends stop nothing. */
static struct meeting faller_meets_oneway(const struct piece *piece, struct body body,
                                          koma_vec from, koma_vec at)
{
    const struct meeting meeting = piece_meet(piece, body, from, at);
    const bool stops = meeting.depth > 0 && vec_dot(meeting.normal, piece->normal) > 0 &&
                       edge_side(piece, from) > 0 && piece_meet(piece, body, from, from).depth <= 0;
    return stops ? meeting : (struct meeting){0};
}

/* Out of line, and given no copy of the body, so that other walls do not pay for its set-up. */
__attribute__((noinline)) static struct meeting meet_oneway(const struct piece *piece,
                                                            const struct shape *shape, bool falls,
                                                            koma_vec from, koma_vec at)
{
    return falls ? faller_meets_oneway(piece, body_of(shape), from, at)
                 : body_meets_oneway(piece, body_of(shape), from, at);
}

ALWAYS_INLINE struct meeting meet_wall(const struct slide *slide, struct manner manner,
                                       const struct piece *piece, koma_vec at)
{
    const struct body body = {slide->traits->shape.half, manner.round};
    /* Most walls are tiles, which the next two tests would only slow down. */
    if (piece->kind == PIECE_BOX)
        return piece_meet(piece, body, slide->actor->at, at);
    if (piece->oneway)
        return meet_oneway(piece, &slide->traits->shape, manner.falls, slide->actor->at, at);
    return piece->kind == PIECE_INSIDE ? (struct meeting){0}
                                       : piece_meet(piece, body, slide->actor->at, at);
}

/* A slide hits only the tiles that push it back. It also overlaps the next one at each seam. */
ALWAYS_INLINE void touch_piece(const struct slide *slide, const struct piece *piece,
                               koma_vec normal)
{
    if (!rules_have(slide->physics->sim, CHANGE_NEW_WALLS))
        contacts_add_piece(slide->physics, slide->id, piece, normal);
    else if (piece->owner != CONTACT_WALL)
        contacts_add(slide->physics, slide->id, piece->owner, normal);
}

ALWAYS_INLINE struct meeting deepest_overlap(const struct slide *slide, struct manner manner,
                                             koma_vec at, bool touch)
{
    const piece_array near = slide->physics->near;
    struct meeting deepest = {0};
    koma_fixed best_rank = INT32_MIN;
    uint32_t owner = 0;
    for (const struct piece *piece = near.at; piece < near.at + near.count; piece++) {
        const struct meeting meeting = meet_wall(slide, manner, piece, at);
        if (meeting.depth <= 0)
            continue;
        if (touch)
            touch_piece(slide, piece, meeting.normal);
        /* Just past a seam, rounding can make the corner there seem the deeper. */
        const koma_fixed rank = meeting.depth - (meeting.at_corner ? DEPTH_ROUNDING_STEPS : 0);
        if (rank > best_rank) {
            deepest = meeting;
            best_rank = rank;
            owner = piece->owner;
        }
    }
    if (manner.is_own && owner >= CONTACT_WALL && rules_have(slide->physics->sim, CHANGE_NEW_WALLS))
        contacts_add_wall(slide->physics, slide->id, deepest.normal);
    return deepest;
}

/* Rounded outward, or the body could stay a step inside. */
static inline koma_fixed outward(koma_fixed direction, koma_fixed depth)
{
    const int64_t up = direction < 0 ? 0 : DIRECTION_ONE - 1;
    return (koma_fixed)(((int64_t)direction * depth + up) >> DIRECTION_BITS);
}

static inline koma_vec pushed_out(koma_vec at, struct meeting overlap)
{
    return (koma_vec){at.x + outward(overlap.normal.x, overlap.depth),
                      at.y + outward(overlap.normal.y, overlap.depth)};
}

/* A floor lifts a faller straight up, so that it does not creep down slopes. */
static struct meeting lift_from(struct meeting floor)
{
    const int64_t upright = -floor.normal.y;
    const int64_t depth = ((int64_t)floor.depth * DIRECTION_ONE + upright - 1) / upright;
    return (struct meeting){(koma_fixed)depth, {0, -DIRECTION_ONE}, false};
}

/* A faller is left to the rules for floors, and to falling.c. */
ALWAYS_INLINE bool corners_hold(const struct slide *slide, struct manner manner)
{
    return !manner.falls && rules_have(slide->physics->sim, CHANGE_CORNERS_HOLD);
}

/* In a wedge each wall pushes the body into the other, which settles slowly. So the way out is
 * along the last wall, to where the body just fits, if that is within `reach`. */
static struct meeting back_out_of_wedge(struct meeting overlap, koma_vec last, koma_fixed reach)
{
    const int64_t turn = vec_cross(last, overlap.normal);
    const int64_t sine = (turn < 0 ? -turn : turn) >> DIRECTION_BITS;
    const int64_t depth = (int64_t)(overlap.depth + DEPTH_ROUNDING_STEPS) * DIRECTION_ONE;
    if (depth >= sine * reach)
        return overlap;
    const koma_vec clockwise = {-last.y, last.x};
    return (struct meeting){(koma_fixed)(depth / sine) + 1,
                            turn > 0 ? clockwise : vec_negate(clockwise), false};
}

ALWAYS_INLINE koma_fixed slide_bounce(const struct slide *slide, struct manner manner)
{
    return manner.is_own ? bounce_of(slide->actor, slide->traits) : 0;
}

/* Whether `move`, made in the substep `step`, gets the body no further. Walls that meet at an angle
 * would rock a body to and fro with such moves. A bounce changes which way is further. */
ALWAYS_INLINE bool is_futile(const struct slide *slide, struct manner manner, koma_vec move,
                             koma_vec step)
{
    return vec_dot(move, slide_bounce(slide, manner) ? step : slide->by) <= 0;
}

ALWAYS_INLINE void hit_wall(struct slide *slide, struct manner manner, koma_vec normal)
{
    slide->met = true;
    if (!vec_is_zero(slide->rest)) {
        slide->rest = deflected(slide->rest, normal, slide_bounce(slide, manner));
        if (corners_hold(slide, manner) && is_futile(slide, manner, slide->rest, slide->rest))
            slide->rest = (koma_vec){0, 0};
    }
    if (manner.deflects)
        actor_deflect(slide->actor, slide->traits, normal);
}

/* Sliding can turn a substep, but must not lengthen it. */
static inline koma_fixed reach_of(koma_vec step)
{
    return vec_extent(step) * 3 / 2 + ROUNDING_STEPS;
}

/* Whether the overlap is with a side of a box, and nothing else is near. A push along an axis is
 * exact, so it will leave the body clear. */
static inline bool is_only_side(const struct slide *slide, struct meeting overlap)
{
    const piece_array *near = &slide->physics->near;
    return (near->count == 1) & (near->at[0].kind == PIECE_BOX) & !overlap.at_corner;
}

/* Moves the actor by `step` and out of the walls. False if no place within `reach` is clear. */
ALWAYS_INLINE bool try_substep(struct slide *slide, struct manner manner, koma_vec step,
                               koma_fixed reach)
{
    koma_vec to = vec_add(slide->actor->at, step);
    struct meeting overlap = deepest_overlap(slide, manner, to, manner.is_own);
    for (int32_t push_outs = 1; overlap.depth > 0; push_outs++) {
        const bool frees = is_only_side(slide, overlap);
        if (manner.falls && is_floor(overlap.normal))
            overlap = lift_from(overlap);
        const koma_vec last = overlap.normal;
        to = pushed_out(to, overlap);
        hit_wall(slide, manner, last);
        if (push_outs == PUSH_OUTS_MAX || vec_extent(vec_sub(to, slide->actor->at)) > reach)
            return false;
        if (frees)
            break;
        overlap = deepest_overlap(slide, manner, to, false);
        /* What rounding alone can explain is no second wall, or it could close a gap that just
         * fits. */
        if (overlap.depth <= DEPTH_ROUNDING_STEPS || !corners_hold(slide, manner))
            continue;
        if (vec_dot(overlap.normal, last) < 0)
            overlap = back_out_of_wedge(overlap, last, reach);
        if (is_futile(slide, manner, vec_sub(pushed_out(to, overlap), slide->actor->at), step)) {
            if (!slide_bounce(slide, manner))
                slide->rest = (koma_vec){0, 0};
            hit_wall(slide, manner, overlap.normal);
            return true;
        }
    }
    slide->actor->at = to;
    return true;
}

ALWAYS_INLINE void substep(struct slide *slide, struct manner manner, koma_vec step)
{
    const koma_fixed reach = reach_of(step);
    const struct box area =
        box_around(slide->actor->at, vec_add(slide->traits->shape.half, (koma_vec){reach, reach}));
    nearby_mover(slide->physics, slide->id, slide->traits, &area,
                 NEARBY_WALLS | (manner.falls ? NEARBY_LEDGES : 0));
    for (int32_t halvings = 0; !try_substep(slide, manner, step, reach); halvings++) {
        if (halvings == HALVINGS_MAX) {
            slide->rest = (koma_vec){0, 0};
            break;
        }
        step = (koma_vec){step.x / 2, step.y / 2};
    }
}

static inline int32_t substep_count(koma_vec by, koma_vec half)
{
    const koma_fixed length = vec_extent(by) * 3 / 2;
    const koma_fixed longest = min32(min32(half.x, half.y), KOMA_TILE / 2);
    /* Most slides are short, and the rest of the slide would wait for the division. */
    return length < longest ? 1 : length / longest + 1;
}

ALWAYS_INLINE bool slide_in_substeps(struct slide slide, struct manner manner)
{
    for (int32_t left = substep_count(slide.rest, slide.traits->shape.half);
         !vec_is_zero(slide.rest); left--) {
        const koma_vec step = left <= 1 ? slide.rest : vec_scale(slide.rest, 1, left);
        slide.rest = vec_sub(slide.rest, step);
        substep(&slide, manner, step);
    }
    return !slide.met;
}

bool walls_slide(struct physics *physics, uint32_t id, koma_vec by, enum slide_cause cause)
{
    struct actor *actor = sim_actor(physics->sim, id);
    const struct traits *traits = sim_traits(physics->sim, id);
    const struct slide slide = {
        .physics = physics, .id = id, .actor = actor, .traits = traits, .by = by, .rest = by};
    const bool is_own = cause == SLIDE_OWN_MOTION;
    const struct manner manner = {.round = body_of(&traits->shape).round,
                                  .falls = physics->fallers.count > 0 && actor_falls(actor),
                                  .is_own = is_own,
                                  .deflects = is_own && actor_is_deflected(actor)};
    if (manner.round && !manner.falls && !manner.deflects)
        return is_own ? slide_in_substeps(slide, (struct manner){.round = true, .is_own = true})
                      : slide_in_substeps(slide, (struct manner){.round = true});
    return slide_in_substeps(slide, manner);
}

bool walls_admit(struct physics *physics, uint32_t id, koma_vec at)
{
    const struct body body = body_of(&sim_traits(physics->sim, id)->shape);
    const piece_array *near = nearby_pieces(physics, sim_traits(physics->sim, id),
                                            box_around(at, body.half), NEARBY_WALLS);
    struct meeting meeting;
    for (uint32_t i = 0; i < near->count; i++)
        if (!near->at[i].oneway &&
            actor_piece_sweep(physics->sim, &near->at[i], body, at, at, &meeting) >= 0)
            return false;
    return true;
}

bool walls_drop_through(struct physics *physics, uint32_t id)
{
    struct actor *actor = sim_actor(physics->sim, id);
    const struct traits *traits = sim_traits(physics->sim, id);
    const struct body body = body_of(&traits->shape);
    const koma_vec below = {actor->at.x, actor->at.y + DROP_DEPTH};
    const piece_array *near =
        nearby_pieces(physics, traits, box_around(below, body.half), NEARBY_WALLS | NEARBY_LEDGES);
    bool on_ledge = false;
    for (uint32_t i = 0; i < near->count; i++)
        on_ledge |= near->at[i].oneway &&
                    faller_meets_oneway(&near->at[i], body, actor->at, below).depth > 0;
    if (!on_ledge || !walls_admit(physics, id, below))
        return false;
    actor->at = below;
    actor->flags &= (uint8_t)~ACTOR_GROUNDED;
    return true;
}

static bool oneway_lets_by(const struct piece *piece, struct body body, koma_vec from, koma_vec to)
{
    const koma_fixed side = edge_side(piece, from);
    return side <= 0 ||
           (edge_side(piece, to) >= side && piece_meet(piece, body, from, from).depth > 0);
}

bool walls_block(struct physics *physics, uint32_t id, koma_vec from, koma_vec to, bool touch)
{
    const struct body body = body_of(&sim_traits(physics->sim, id)->shape);
    const piece_array *near = nearby_pieces(physics, sim_traits(physics->sim, id),
                                            body_path_bounds(body, from, to), NEARBY_WALLS);
    const struct piece *first = NULL;
    koma_vec normal = {0, 0};
    int32_t first_time = INT32_MAX;
    for (uint32_t i = 0; i < near->count; i++) {
        const struct piece *piece = &near->at[i];
        if (piece->oneway && oneway_lets_by(piece, body, from, to))
            continue;
        struct meeting meeting;
        const int32_t time = actor_piece_sweep(physics->sim, piece, body, from, to, &meeting);
        if (time >= 0 && time < first_time) {
            first = piece;
            first_time = time;
            normal = meeting.normal;
        }
    }
    if (first && touch)
        contacts_add_piece(physics, id, first, normal);
    return first != NULL;
}
