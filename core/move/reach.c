/* A reach is a line from the player's centre to the nearest point of the actor. */
#include "core/move/reach.h"

#include "core/collide/nearby.h"
#include "core/state/rules_changes.h"

enum {
    /* The line is drawn twice, a little to each side, and one clear line is enough. So it passes
     * the corner of one wall, but not between two that meet at their corners. */
    LINE_OFFSET = KOMA_UNIT / 4,
    LINE_RADIUS = KOMA_UNIT / 8,
    /* It ends just inside the actor, to tell a wall that the actor is in from one that it abuts. */
    END_DEPTH = KOMA_UNIT,
    END_RADIUS = KOMA_UNIT / 2,
};

static struct body disc(koma_fixed radius)
{
    return (struct body){{radius, radius}, true};
}

koma_fixed actor_reach(const struct sim *sim, uint32_t id)
{
    return max32(sim_traits(sim, id)->reach, PROBE_LENGTH);
}

/* A sign or a door stands in a wall, which must not hide it. */
static bool wall_holds(const struct sim *sim, const struct piece *wall, koma_vec point)
{
    struct meeting meeting;
    return wall->owner < CONTACT_WALL
               ? actor_sweep(sim, wall->owner, disc(END_RADIUS), point, point) >= 0
               : piece_sweep(wall, disc(END_RADIUS), point, point, &meeting) >= 0;
}

static bool line_is_clear(struct physics *physics, uint32_t player, uint32_t target, koma_vec at,
                          koma_vec end, koma_vec offset)
{
    const struct sim *sim = physics->sim;
    const koma_vec from = vec_add(at, offset);
    const koma_vec to = vec_add(end, offset);
    const struct body line = disc(LINE_RADIUS);
    const piece_array *walls = nearby_pieces(physics, sim_traits(sim, player),
                                             body_path_bounds(line, from, to), NEARBY_WALLS);
    for (uint32_t i = 0; i < walls->count; i++) {
        const struct piece *wall = &walls->at[i];
        struct meeting meeting;
        if (wall->owner != target && !(wall->oneway && edge_side(wall, from) <= 0) &&
            actor_piece_sweep(sim, wall, line, from, to, &meeting) >= 0 &&
            !wall_holds(sim, wall, end))
            return false;
    }
    return true;
}

static bool reaches_piece(struct physics *physics, uint32_t player, koma_vec at,
                          const struct piece *piece, koma_fixed range)
{
    struct meeting meeting;
    if (actor_piece_sweep(physics->sim, piece, disc(range), at, at, &meeting) < 0)
        return false;
    if (piece->kind == PIECE_INSIDE || meeting.depth >= range)
        return true;

    const struct shape *shape = &sim_traits(physics->sim, piece->owner)->shape;
    const bool has_inside = shape_is_simple(shape) || shape->kind == KOMA_SHAPE_POLYGON;
    const koma_fixed length = range - meeting.depth + (has_inside ? END_DEPTH : 0);
    const koma_vec end = vec_sub(at, vec_along(meeting.normal, length));
    const koma_vec aside = vec_along((koma_vec){-meeting.normal.y, meeting.normal.x}, LINE_OFFSET);
    return line_is_clear(physics, player, piece->owner, at, end, aside) ||
           line_is_clear(physics, player, piece->owner, at, end, vec_negate(aside));
}

static bool is_blocked_at(struct physics *physics, uint32_t player, koma_vec at, uint32_t target,
                          koma_fixed range)
{
    const struct sim *sim = physics->sim;
    const struct traits *traits = sim_traits(sim, target);
    assert(!sim->stale.fixtures);
    if (traits->reach > 0 || !rules_have(sim, CHANGE_WALLS_STOP_REACH))
        return false;
    for (uint32_t i = 0; i < shape_piece_count(&traits->shape); i++) {
        struct piece piece =
            shape_piece(&traits->shape, sim->map->points.at, sim_actor(sim, target)->at, i);
        piece.owner = target;
        /* A unit more, so that rounding cannot lose what the caller found at the very end. */
        if (reaches_piece(physics, player, at, &piece, range + KOMA_UNIT))
            return false;
    }
    return true;
}

bool reach_is_blocked(struct physics *physics, uint32_t player, uint32_t target, koma_fixed range)
{
    return is_blocked_at(physics, player, sim_actor(physics->sim, player)->at, target, range);
}

bool reach_finds(struct physics *physics, uint32_t player, koma_vec at, uint32_t target)
{
    /* One step more, to find a shape that is exactly at the reach. */
    const koma_fixed reach = actor_reach(physics->sim, target) + 1;
    return actor_sweep(physics->sim, target, disc(reach), at, at) >= 0 &&
           !is_blocked_at(physics, player, at, target, reach);
}
