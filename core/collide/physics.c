#include "core/collide/physics.h"

#include <string.h>

#include "core/collide/contacts.h"
#include "core/collide/nearby.h"
#include "core/collide/pairs.h"
#include "core/collide/walls.h"
#include "core/world/actor.h"
#include "core/world/scene.h"

enum {
    BUMP_TICKS = 12
};

struct physics *physics_create(void)
{
    return calloc(1, sizeof(struct physics));
}

void physics_destroy(struct physics *physics)
{
    if (!physics)
        return;
    broad_free(&physics->paths);
    broad_free(&physics->fixtures);
    void *const arrays[] = {physics->movers.at,  physics->pairs.at,  physics->pushes.at,
                            physics->push_of.at, physics->pieces.at, physics->piece_of.at,
                            physics->found.at,   physics->near.at,   physics->touches.at,
                            physics->sorted.at,  physics->buckets.at};
    for (size_t i = 0; i < LENGTH(arrays); i++)
        free(arrays[i]);
    free(physics);
}

bool physics_afford(koma_world *world, uint64_t work)
{
    world->physics->work += work;
    if (world->physics->work > PHYSICS_WORK_MAX)
        world_fail(world, KOMA_OVER_LIMIT, 0,
                   "too many actors are piled up, too large, or buried in walls");
    return world->error.status == KOMA_OK;
}

void physics_notice(koma_world *world, uint32_t id)
{
    struct physics *physics = world->physics;
    physics->movers_stale = true;
    if (actor_is_present(world, id) && !actor_is_mover(world, id)) {
        physics->fixtures_stale = true;
        physics->walls_grew |= world_traits(world, id)->solid;
    }
}

static bool list_movers(koma_world *world)
{
    struct physics *physics = world->physics;
    physics->movers.count = 0;
    if (!ARRAY_RESERVE(&physics->movers, world->cast.count))
        return false;
    for (uint32_t i = 0; i < world->cast.count; i++) {
        const uint32_t id = world->cast.at[i];
        if (actor_is_present(world, id) && actor_is_mover(world, id))
            physics->movers.at[physics->movers.count++] = id;
    }
    const uint32_t count = physics->movers.count;
    if (!ARRAY_RESIZE(&physics->paths.boxes, count) || !ARRAY_RESIZE(&physics->push_of, count))
        return false;
    memset(physics->push_of.at, 0, count * sizeof *physics->push_of.at);
    return true;
}

void physics_prepare(koma_world *world)
{
    struct physics *physics = world->physics;
    if (physics->movers_stale && !world_allocated(world, list_movers(world)))
        physics->movers.count = 0;
    if (physics->fixtures_stale)
        nearby_index_fixtures(world);
    physics->movers_stale = physics->fixtures_stale = false;
}

/* What a path may meet, as the flags of tiles. Most paths meet nothing, and this is the quick way
 * to know it: it looks at four corners, and assumes the worst of a box that they do not cover. */
static uint8_t flags_near(const koma_world *world, struct box path)
{
    const uint8_t anything = TILE_SOLID | TILE_TOUCHABLE;
    const uint32_t left = (uint32_t)path.min.x / KOMA_TILE;
    const uint32_t right = (uint32_t)(path.max.x - 1) / KOMA_TILE;
    const uint32_t top = (uint32_t)path.min.y / KOMA_TILE;
    const uint32_t bottom = (uint32_t)(path.max.y - 1) / KOMA_TILE;
    const uint32_t columns = (uint32_t)world->scene->columns;
    if ((right >= columns) | (bottom >= (uint32_t)world->scene->rows) | (right - left > 1) |
        (bottom - top > 1))
        return anything;

    const uint8_t *flags = world->map->tile_flags;
    const uint8_t *upper = world->tiles + (size_t)top * columns;
    const uint8_t *lower = world->tiles + (size_t)bottom * columns;
    return (flags[upper[left]] | flags[upper[right]] | flags[lower[left]] | flags[lower[right]]) &
           anything;
}

static uint8_t fixture_flags_near(koma_world *world, struct box path)
{
    struct physics *physics = world->physics;
    uint8_t flags = 0;
    world_allocated(world, broad_query(&physics->fixtures, path, &physics->found));
    for (uint32_t i = 0; i < physics->found.count; i++)
        flags |= physics->pieces.at[physics->piece_of.at[physics->found.at[i]]].solid
                     ? TILE_SOLID
                     : TILE_TOUCHABLE;
    return flags;
}

static uint8_t may_meet(koma_world *world, struct box path)
{
    const uint8_t flags = flags_near(world, path);
    return world->physics->pieces.count ? flags | fixture_flags_near(world, path) : flags;
}

/* Touches what the actor passed over on its way from `from`. */
static void sense(koma_world *world, uint32_t id, koma_vec from)
{
    const struct traits *traits = world_traits(world, id);
    const struct body body = body_of(&traits->shape);
    const koma_vec to = world_actor(world, id)->at;
    const piece_array *near = nearby_pieces(world, id, body_path_bounds(body, from, to),
                                            NEARBY_SENSORS | (traits->solid ? 0 : NEARBY_WALLS));
    for (uint32_t i = 0; i < near->count; i++) {
        const struct piece *piece = &near->at[i];
        struct meeting meeting;
        if (piece->owner != CONTACT_WALL &&
            nearby_sweep(world, piece, body, from, to, &meeting) >= 0)
            contacts_add_piece(world, id, piece, meeting.normal);
    }
}

/* The slow way to move, for an actor that may meet something. */
static void move_with_care(koma_world *world, uint32_t id, uint8_t flags)
{
    struct actor *actor = world_actor(world, id);
    const struct traits *traits = world_traits(world, id);
    const koma_vec from = actor->at;
    if (!traits->solid || !(flags & TILE_SOLID)) {
        actor->at = vec_add(from, actor->velocity);
    } else if (!walls_slide(world, id, actor->velocity, SLIDE_OWN_MOTION)) {
        /* A wall has appeared in the middle of a step, so the actor is set back on a tile. */
        if (actor->flags & ACTOR_STEPPING)
            actor_place(world, id, from);
        flags = may_meet(world, body_path_bounds(body_of(&traits->shape), from, actor->at));
    }
    if (!traits->solid || (flags & TILE_TOUCHABLE))
        sense(world, id, from);

    const struct box scene = {{0, 0}, scene_size(world->scene)};
    if (!traits->solid && !vec_equal(from, actor->at) &&
        !box_overlaps(scene, box_around(actor->at, traits->shape.half)))
        actor_remove(world, id);
}

/* The distance is exact along the eight directions, and near enough for a walk cycle between. */
static void count_stride(struct actor *actor, koma_vec moved)
{
    const koma_fixed length = vec_extent(moved) + min32(abs32(moved.x), abs32(moved.y)) * 53 / 128;
    const uint32_t walked =
        (uint32_t)(actor->walked + length) % (WALK_CYCLE_FRAMES * WALK_FRAME_LENGTH);
    actor->walked = length ? (koma_fixed)walked : 0;
}

static void move_all(koma_world *world)
{
    const struct physics *physics = world->physics;
    for (uint32_t i = 0; i < physics->movers.count; i++) {
        const uint32_t id = physics->movers.at[i];
        struct actor *actor = world_actor(world, id);
        const struct body body = body_of(&world_traits(world, id)->shape);
        const koma_vec from = actor->at;
        struct box path = body_path_bounds(body, from, vec_add(from, actor->velocity));
        const uint8_t flags = may_meet(world, path);
        if (flags) {
            move_with_care(world, id, flags);
            path = body_path_bounds(body, from, actor->at);
        } else {
            actor->at = vec_add(from, actor->velocity);
        }
        physics->paths.boxes.at[i] = path;
        count_stride(actor, vec_sub(actor->at, from));
    }
}

static void apply_pushes(koma_world *world)
{
    const struct physics *physics = world->physics;
    for (uint32_t i = 0; i < physics->pushes.count; i++) {
        const struct push *push = &physics->pushes.at[i];
        const uint32_t id = physics->movers.at[push->mover];
        struct actor *actor = world_actor(world, id);
        const koma_vec by = vec_add(push->asked.min, push->asked.max);
        const koma_vec to = vec_add(actor->at, by);
        const struct body body = body_of(&world_traits(world, id)->shape);
        if (may_meet(world, body_path_bounds(body, actor->at, to)) & TILE_SOLID)
            walls_slide(world, id, by, SLIDE_PUSHED);
        else
            actor->at = to;
    }
}

/* What touching a solid actor does to the one called `id`. */
static void feel(koma_world *world, uint32_t id, uint32_t other, koma_vec normal)
{
    struct actor *actor = world_actor(world, id);
    if (actor->model == KOMA_WANDER || !world_traits(world, id)->solid ||
        !world_traits(world, other)->solid)
        return;
    if (actor->model == KOMA_WALK)
        actor->timer_ticks = BUMP_TICKS;
    if (actor_is_mover(world, other))
        actor_deflect(actor, world_traits(world, id), vec_direction(normal));
}

void physics_step(koma_world *world)
{
    struct physics *physics = world->physics;
    physics_prepare(world);
    move_all(world);
    pairs_collide(world);
    apply_pushes(world);
    contacts_commit(world);

    /* In sorted order, because two deflections need not commute. */
    for (uint32_t i = 0; i < physics->sorted.count; i++) {
        const struct contact *touch = &physics->sorted.at[i];
        if (touch->other >= CONTACT_WALL)
            continue;
        const koma_vec normal = {touch->normal_x, touch->normal_y};
        feel(world, touch->self, touch->other, normal);
        feel(world, touch->other, touch->self, vec_negate(normal));
    }
    physics->sorted.count = 0;
}

void physics_arrive(koma_world *world)
{
    const koma_vec at = world_actor(world, PLAYER_ID)->at;
    const struct traits *traits = world_traits(world, PLAYER_ID);
    physics_prepare(world);
    sense(world, PLAYER_ID, at);
    for (uint32_t i = 1; i < world->physics->movers.count; i++) {
        const uint32_t id = world->physics->movers.at[i];
        if (actor_sweep(world, id, body_of(&traits->shape), at, at) >= 0 &&
            !traits_ignore(traits, world_traits(world, id)))
            contacts_add(world, PLAYER_ID, id,
                         vec_direction(vec_sub(at, world_actor(world, id)->at)));
    }
    contacts_assume(world);
}
