#include "core/move/grid.h"

#include "core/collide/contacts.h"
#include "core/collide/walls.h"
#include "core/move/models.h"
#include "core/move/occupancy.h"
#include "core/world/scene.h"

struct box grid_step_tiles(const struct actor *actor)
{
    const koma_vec tile = tile_of(actor->at);
    const koma_vec past = vec_sub(actor->at, tile_centre(tile));
    if (!(actor->flags & ACTOR_STEPPING) || vec_is_zero(past))
        return (struct box){tile, tile};
    const koma_vec axes = {sign32(actor->velocity.x), sign32(actor->velocity.y)};
    /* Each axis by itself, since the middle of a diagonal step is the corner of four tiles. */
    const koma_vec to = {tile.x + (past.x * axes.x > 0 ? axes.x : 0),
                         tile.y + (past.y * axes.y > 0 ? axes.y : 0)};
    return (struct box){vec_sub(to, axes), to};
}

bool grid_continue_step(struct actor *actor)
{
    const koma_vec left = vec_sub(tile_centre(grid_step_tiles(actor).max), actor->at);
    if (vec_is_zero(left)) {
        actor->flags &= (uint8_t)~ACTOR_STEPPING;
        actor->velocity = left;
        return false;
    }
    if (vec_extent(left) < vec_extent(actor->velocity))
        actor->velocity = left;
    return true;
}

void grid_begin_tick(koma_world *world)
{
    occupancy_forget(world);
    world->occupancy->shoves.count = 0;
}

/* Pushables start once all have steered, so that it does not matter whose id is lower. */
void grid_start_pushes(koma_world *world)
{
    for (uint32_t i = 0; i < world->occupancy->shoves.count; i++) {
        const struct shove shove = world->occupancy->shoves.at[i];
        struct actor *actor = world_actor(world, shove.actor);
        actor->at = tile_centre(tile_of(actor->at));
        actor->velocity = shove.velocity;
        actor->flags |= ACTOR_STEPPING;
    }
}

static bool is_free(koma_world *world, uint32_t id, koma_vec from, koma_vec to)
{
    return !walls_block(world, id, tile_centre(from), tile_centre(to), false) &&
           occupancy_holder(world, to, id) == NONE;
}

static bool can_step(koma_world *world, uint32_t id, koma_vec axes)
{
    const koma_vec from = tile_of(world_actor(world, id)->at);
    if (!world_traits(world, id)->solid)
        return true;
    if (axes.x != 0 && axes.y != 0 &&
        !(is_free(world, id, from, (koma_vec){from.x + axes.x, from.y}) &&
          is_free(world, id, from, (koma_vec){from.x, from.y + axes.y})))
        return false;
    return is_free(world, id, from, vec_add(from, axes));
}

static bool is_shoved(const struct occupancy *occupancy, uint32_t id)
{
    for (uint32_t i = 0; i < occupancy->shoves.count; i++)
        if (occupancy->shoves.at[i].actor == id)
            return true;
    return false;
}

/* Touches what blocks a straight step. True if that is a pushable, and makes way. */
static bool bump_into(koma_world *world, uint32_t id, koma_vec axes, koma_vec velocity)
{
    const koma_vec at = world_actor(world, id)->at;
    const koma_vec tile = vec_add(tile_of(at), axes);
    if (walls_block(world, id, at, tile_centre(tile), true))
        return false;
    const uint32_t other = occupancy_holder(world, tile, id);
    if (other == NONE)
        return false;
    contacts_add(world, id, other, vec_direction(vec_negate(axes)));

    const struct actor *crate = world_actor(world, other);
    const bool between =
        (crate->flags & ACTOR_STEPPING) && !vec_equal(crate->at, tile_centre(tile));
    if (!world_traits(world, other)->pushable || between ||
        occupancy_next_holder(world, tile, id, other + 1) != NONE ||
        is_shoved(world->occupancy, other) || !can_step(world, other, axes) ||
        walls_block(world, other, crate->at, tile_centre(tile), false))
        return false;
    occupancy_hold(world, other, vec_add(tile, axes), vec_add(tile, axes));
    return world_allocated(world,
                           ARRAY_PUSH(&world->occupancy->shoves, (struct shove){other, velocity}));
}

static bool try_step(koma_world *world, uint32_t id, koma_vec axes, koma_fixed speed)
{
    const koma_vec velocity = {axes.x * speed, axes.y * speed};
    const bool straight = axes.x == 0 || axes.y == 0;
    if (!can_step(world, id, axes) && !(straight && bump_into(world, id, axes, velocity)))
        return false;

    struct actor *actor = world_actor(world, id);
    occupancy_hold(world, id, tile_of(actor->at), vec_add(tile_of(actor->at), axes));
    actor->dir = vec_angle(axes);
    actor->velocity = velocity;
    actor->flags |= ACTOR_STEPPING;
    return true;
}

/* The nearest of the eight directions, with the longer axis first. */
static struct stick stick_toward(koma_vec from, koma_vec to)
{
    const koma_vec way = vec_sub(tile_of(to), tile_of(from));
    const int32_t across = abs32(way.x);
    const int32_t down = abs32(way.y);
    return (struct stick){.x = (int8_t)(2 * across > down ? sign32(way.x) : 0),
                          .y = (int8_t)(2 * down > across ? sign32(way.y) : 0),
                          .y_first = down > across};
}

void grid_steer(koma_world *world, uint32_t id, const struct command *command)
{
    struct actor *actor = world_actor(world, id);
    const struct stick stick =
        command->aims ? stick_toward(actor->at, command->aim) : command->stick;
    const koma_fixed speed = min32(model_speed(actor, command, FULL_SHARE), KOMA_TILE);
    actor->velocity = (koma_vec){0, 0};
    if (stick_is_idle(stick))
        return;

    const koma_vec across = {stick.x, 0};
    const koma_vec down = {0, stick.y};
    const bool diagonal = stick.x != 0 && stick.y != 0;
    actor->dir = vec_angle(stick_vec(stick));
    if (speed == 0 || try_step(world, id, stick_vec(stick), speed) || !diagonal)
        return;
    if (!try_step(world, id, stick.y_first ? down : across, speed))
        try_step(world, id, stick.y_first ? across : down, speed);
}
