#include "core/move/obstacles.h"

#include "core/collide/sweep.h"
#include "core/collide/walls.h"
#include "core/map/tiles.h"
#include "core/move/hazards.h"
#include "core/move/models.h"

enum {
    /* One who is moving is an obstacle only within this distance, and one who is slower than this
     * speed counts as resting. */
    NEAR_DISTANCE = 3 * KOMA_TILE,
    RESTING_SPEED = KOMA_UNIT / 4,
    /* A long path is tested in parts, so that its bounds hold little but the path. */
    PART_LENGTH = 2 * KOMA_TILE,
    PART_WORK = 2,
    /* See body_to_plan_with. */
    CLEARANCE = KOMA_UNIT / 8,
};

static bool index_movers(struct physics *physics, struct broad *index)
{
    if (!ARRAY_RESIZE(&index->boxes, physics->movers.count))
        return false;
    for (uint32_t i = 0; i < physics->movers.count; i++) {
        const uint32_t id = physics->movers.at[i];
        const struct actor *actor = sim_actor(physics->sim, id);
        const bool steps =
            model_has(actor->model, MODEL_ON_GRID) || (actor->flags & ACTOR_STEPPING);
        const koma_fixed speed = max32(speed_with_dash(actor, actor_is_player(physics->sim, id)),
                                       vec_extent(actor->velocity));
        const koma_fixed range = (steps ? KOMA_TILE : speed) + KOMA_UNIT;
        index->boxes.at[i] =
            box_widened(box_around(actor->at, sim_traits(physics->sim, id)->shape.half),
                        (koma_vec){range, range});
    }
    return broad_index(index, scene_size(physics->sim->scene).x);
}

const index_array *movers_near(const struct walker *walker, struct box box)
{
    struct physics *physics = walker->physics;
    struct walks *walks = walker->walks;
    index_array *found = &walks->movers.found;
    walks->movers_indexed = walks->movers_indexed || index_movers(physics, &walks->movers);
    if (!sim_allocated(physics->sim, walks->movers_indexed && broad_query(&walks->movers, box)))
        found->count = 0;
    for (uint32_t i = 0; i < found->count; i++)
        found->at[i] = physics->movers.at[found->at[i]];
    *walker->work += found->count;
    return found;
}

bool walker_collides_with(const struct walker *walker, uint32_t mover)
{
    const struct traits *traits = sim_traits(walker->physics->sim, mover);
    return mover != walker->id && walker->traits->solid && traits->solid &&
           !traits_ignore(walker->traits, traits) &&
           !actor_is_unmoved_by(walker->physics->sim, walker->id, mover);
}

static bool is_moving(const struct actor *actor)
{
    return (actor->flags & (ACTOR_HAS_WALK_ORDER | ACTOR_STEPPING)) ||
           vec_extent(actor->velocity) >= RESTING_SPEED;
}

enum obstacle obstacle_of(const struct walker *walker, uint32_t mover)
{
    const struct sim *sim = walker->physics->sim;
    const struct actor *actor = sim_actor(sim, mover);
    if (!walker_collides_with(walker, mover))
        return OBSTACLE_NONE;
    if (!is_moving(actor))
        return OBSTACLE_RESTING;
    const koma_fixed gap =
        vec_extent(vec_sub(actor->at, walker->actor->at)) -
        vec_extent(vec_add(walker->body.half, sim_traits(sim, mover)->shape.half));
    return gap <= NEAR_DISTANCE ? OBSTACLE_MOVING : OBSTACLE_NONE;
}

/* Whether a body would push a piece. Going away from one that it already overlaps does not. */
static bool runs_into(struct piece piece, struct body body, koma_vec from, koma_vec to)
{
    struct meeting meeting;
    const int32_t time = piece_sweep(&piece, body, from, to, &meeting);
    return time > 0 ||
           (time == 0 && (vec_equal(from, to) || vec_dot(vec_sub(to, from), meeting.normal) < 0));
}

/* A grid step needs every tile of its rectangle, but for the one that it leaves. */
static bool step_needs(koma_vec from, koma_vec to, struct box held)
{
    const struct box step = box_between(tile_of(from), tile_of(to));
    const koma_vec first = {max32(step.min.x, held.min.x), max32(step.min.y, held.min.y)};
    const koma_vec last = {min32(step.max.x, held.max.x), min32(step.max.y, held.max.y)};
    return first.x <= last.x && first.y <= last.y &&
           !(vec_equal(first, last) && vec_equal(first, tile_of(from)));
}

/* Where a mover is sure to go: to the end of its grid step, or of this tick's part of its walk.
 * `steered` says that its velocity is already this tick's. */
static koma_vec next_place(const struct actor *actor, bool steered)
{
    if (!(actor->flags & ACTOR_STEPPING))
        return steered && (actor->flags & ACTOR_HAS_WALK_ORDER)
                   ? vec_add(actor->at, actor->velocity)
                   : actor->at;
    const koma_vec tile = actor_step_tiles(actor).max;
    const koma_vec axes = {sign32(actor->velocity.x), sign32(actor->velocity.y)};
    const bool sets_out = steered && vec_equal(actor->at, tile_centre(tile));
    return tile_centre(sets_out ? vec_add(tile, axes) : tile);
}

static bool is_in_way(const struct walker *walker, uint32_t mover, bool steered, struct body body,
                      koma_vec from, koma_vec to)
{
    const struct actor *actor = sim_actor(walker->physics->sim, mover);
    const struct body its_body = body_of(&sim_traits(walker->physics->sim, mover)->shape);
    const koma_vec end = next_place(actor, steered);
    if (walker->on_grid) {
        const koma_vec last = tile_of(actor->flags & ACTOR_STEPPING ? end : actor->at);
        if (step_needs(from, to, box_between(actor_step_tiles(actor).min, last)))
            return true;
    }
    const struct piece standing = piece_of_body(its_body, actor->at);
    if (runs_into(standing, body, from, to))
        return true;
    /* It is in the way where it will be, and on its way there, and if the two paths cross. */
    return !vec_equal(end, actor->at) &&
           (runs_into(piece_of_body(its_body, end), body, from, to) ||
            runs_into(piece_of_body(body, to), its_body, actor->at, end) ||
            runs_into(standing, body, from, vec_sub(to, actor->velocity)));
}

/* A sweep can miss a graze, so a slanting path is planned with room to spare, unless one of its
 * ends has none. */
static struct body body_to_plan_with(const struct walker *walker, uint32_t mover, koma_vec from,
                                     koma_vec to)
{
    const struct sim *sim = walker->physics->sim;
    const struct body wider = {vec_add(walker->body.half, (koma_vec){CLEARANCE, CLEARANCE}),
                               walker->body.round};
    const bool spares = from.x != to.x && from.y != to.y &&
                        actor_sweep(sim, mover, wider, from, from) < 0 &&
                        actor_sweep(sim, mover, wider, to, to) < 0;
    return spares ? wider : walker->body;
}

static const index_array *movers_along(const struct walker *walker, koma_vec from, koma_vec to)
{
    const koma_fixed least = walker->on_grid ? KOMA_TILE / 2 : 0;
    const koma_vec half = {max32(walker->body.half.x, least), max32(walker->body.half.y, least)};
    return movers_near(walker, box_widened(box_between(from, to), half));
}

static void add_part(const struct walker *walker, struct path_check *check, koma_vec from,
                     koma_vec to)
{
    *walker->work += PART_WORK;
    check->walled = walls_block(walker->physics, walker->id, from, to, false);
    if (check->walled)
        return;
    const index_array *near = movers_along(walker, from, to);
    for (uint32_t i = 0; i < near->count && !path_is_shut(*check); i++) {
        const enum obstacle obstacle = obstacle_of(walker, near->at[i]);
        /* A way through one who is moving meets it going in, and not again coming out. */
        if (obstacle == OBSTACLE_MOVING && !vec_equal(from, walker->actor->at) &&
            actor_sweep(walker->physics->sim, near->at[i], walker->body, from, from) >= 0)
            continue;
        if (obstacle > check->obstacle &&
            is_in_way(walker, near->at[i], false, body_to_plan_with(walker, near->at[i], from, to),
                      from, to)) {
            check->obstacle = obstacle;
            check->mover = near->at[i];
        }
    }
    check->toll += hazards_toll(walker, from, to);
}

struct path_check path_check_line(const struct walker *walker, koma_vec from, koma_vec to)
{
    /* Walks have a budget of their own, so a long search must not use up collision's. */
    const uint64_t collision_work = walker->physics->work;
    const koma_vec way = vec_sub(to, from);
    const int32_t parts = vec_extent(way) / PART_LENGTH + 1;
    struct path_check check = {0};
    koma_vec at = from;
    for (int32_t i = 1; i <= parts && !path_is_shut(check); i++) {
        const koma_vec next = vec_add(from, vec_scale(way, i, parts));
        add_part(walker, &check, at, next);
        at = next;
    }
    walker->physics->work = collision_work;
    return check;
}

struct path_check path_check_move(const struct walker *walker, koma_vec to, uint32_t except)
{
    const koma_vec from = walker->actor->at;
    struct path_check check = {0};
    const index_array *near = movers_along(walker, from, to);
    for (uint32_t i = 0; i < near->count && !path_is_shut(check); i++) {
        const uint32_t mover = near->at[i];
        /* Movers are steered in order of id. */
        if (mover != except && walker_collides_with(walker, mover) &&
            is_in_way(walker, mover, mover < walker->id, walker->body, from, to)) {
            const bool moves = is_moving(sim_actor(walker->physics->sim, mover));
            check.obstacle = moves ? OBSTACLE_MOVING : OBSTACLE_RESTING;
            check.mover = mover;
        }
    }
    return check;
}
