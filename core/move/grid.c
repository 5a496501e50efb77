#include "core/move/grid.h"

#include "core/collide/contacts.h"
#include "core/collide/occupancy.h"
#include "core/collide/walls.h"
#include "core/state/scene.h"

bool grid_continue_step(struct actor *actor)
{
    const koma_vec left = vec_sub(tile_centre(actor_step_tiles(actor).max), actor->at);
    if (vec_is_zero(left)) {
        actor->flags &= (uint8_t)~ACTOR_STEPPING;
        actor->velocity = left;
        return false;
    }
    if (vec_extent(left) < vec_extent(actor->velocity))
        actor->velocity = left;
    return true;
}

void grid_begin_tick(struct grid_steps *grid, struct physics *physics)
{
    grid->physics = physics;
    occupancy_forget(physics);
    grid->shoves.count = 0;
}

/* Pushed actors start once all have steered, so that it does not matter whose id is lower. */
void grid_start_pushes(const struct grid_steps *grid)
{
    for (uint32_t i = 0; i < grid->shoves.count; i++) {
        const struct shove shove = grid->shoves.at[i];
        struct actor *actor = sim_actor(grid->physics->sim, shove.actor);
        actor->at = tile_centre(tile_of(actor->at));
        actor->velocity = shove.velocity;
        actor->flags |= ACTOR_STEPPING;
    }
}

static bool is_free(struct physics *physics, uint32_t id, koma_vec from, koma_vec to)
{
    return !walls_block(physics, id, tile_centre(from), tile_centre(to), false) &&
           occupancy_holder(physics, to, id) == NONE;
}

static bool can_step(struct physics *physics, uint32_t id, koma_vec axes)
{
    const koma_vec from = tile_of(sim_actor(physics->sim, id)->at);
    if (!sim_traits(physics->sim, id)->solid)
        return true;
    if (axes.x != 0 && axes.y != 0 &&
        !(is_free(physics, id, from, (koma_vec){from.x + axes.x, from.y}) &&
          is_free(physics, id, from, (koma_vec){from.x, from.y + axes.y})))
        return false;
    return is_free(physics, id, from, vec_add(from, axes));
}

static bool is_shoved(const struct grid_steps *grid, uint32_t id)
{
    for (uint32_t i = 0; i < grid->shoves.count; i++)
        if (grid->shoves.at[i].actor == id)
            return true;
    return false;
}

/* Touches what blocks a straight step. True if that can be pushed out of the way, as it then is. */
static bool bump_into(struct grid_steps *grid, uint32_t id, koma_vec axes, koma_vec velocity)
{
    struct physics *physics = grid->physics;
    const koma_vec at = sim_actor(physics->sim, id)->at;
    const koma_vec ahead = vec_add(tile_of(at), axes);
    if (walls_block(physics, id, at, tile_centre(ahead), true))
        return false;
    const koma_vec tile =
        scene_tile_wrapped(physics->sim->scene, ahead, sim_traits(physics->sim, id)->wraps);
    const uint32_t other = occupancy_holder(physics, tile, id);
    if (other == NONE)
        return false;
    contacts_add(physics, id, other, vec_direction(vec_negate(axes)));

    const struct actor *crate = sim_actor(physics->sim, other);
    const bool between =
        (crate->flags & ACTOR_STEPPING) && !vec_equal(crate->at, tile_centre(tile));
    if (!sim_traits(physics->sim, other)->pushable || between ||
        occupancy_next_holder(physics, tile, id, other + 1) != NONE || is_shoved(grid, other) ||
        !can_step(physics, other, axes) ||
        walls_block(physics, other, crate->at, tile_centre(tile), false))
        return false;
    occupancy_hold(physics, other, vec_add(tile, axes), vec_add(tile, axes));
    return sim_allocated(physics->sim, ARRAY_PUSH(&grid->shoves, (struct shove){other, velocity}));
}

static bool try_step(struct grid_steps *grid, uint32_t id, koma_vec axes, koma_fixed speed)
{
    struct physics *physics = grid->physics;
    const koma_vec velocity = {axes.x * speed, axes.y * speed};
    const bool straight = axes.x == 0 || axes.y == 0;
    if (!can_step(physics, id, axes) && !(straight && bump_into(grid, id, axes, velocity)))
        return false;

    struct actor *actor = sim_actor(physics->sim, id);
    occupancy_hold(physics, id, tile_of(actor->at), vec_add(tile_of(actor->at), axes));
    actor->dir = vec_angle(axes);
    actor->velocity = velocity;
    actor->flags |= ACTOR_STEPPING;
    return true;
}

struct stick grid_stick_toward(koma_vec from, koma_vec to)
{
    const koma_vec way = vec_sub(tile_of(to), tile_of(from));
    const int32_t across = abs32(way.x);
    const int32_t down = abs32(way.y);
    return (struct stick){.x = (int8_t)(2 * across > down ? sign32(way.x) : 0),
                          .y = (int8_t)(2 * down > across ? sign32(way.y) : 0),
                          .y_first = down > across};
}

void model_grid(const struct mover *mover, const struct surroundings *around)
{
    struct actor *actor = mover->actor;
    const struct move_command *command = &mover->command;
    const struct stick stick =
        command->aims ? grid_stick_toward(actor->at, command->aim) : command->stick;
    const koma_fixed speed = min32(mover_speed(mover, FULL_STRENGTH), KOMA_TILE);
    actor->velocity = (koma_vec){0, 0};
    if (stick_is_idle(stick))
        return;

    const koma_vec across = {stick.x, 0};
    const koma_vec down = {0, stick.y};
    const bool diagonal = stick.x != 0 && stick.y != 0;
    actor->dir = vec_angle(stick_vec(stick));
    if (speed == 0 || try_step(around->grid, mover->id, stick_vec(stick), speed) || !diagonal)
        return;
    if (!try_step(around->grid, mover->id, stick.y_first ? down : across, speed))
        try_step(around->grid, mover->id, stick.y_first ? across : down, speed);
}
