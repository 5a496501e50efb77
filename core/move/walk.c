/* The models that go at their speed or not at all: walk and chase. */
#include "core/move/models.h"
#include "core/state/actor.h"

enum {
    DASH_SPEED = 4 * KOMA_UNIT,
    BUMP_SPEED = KOMA_UNIT,
};

koma_fixed speed_with_dash(const struct actor *actor, bool dashes)
{
    return min32(actor->speed + (dashes && !actor_falls(actor) ? DASH_SPEED : 0), SPEED_MAX);
}

koma_fixed mover_speed(const struct mover *mover, uint8_t strength)
{
    const struct actor *actor = mover->actor;
    const koma_fixed speed = at_strength(speed_with_dash(actor, mover->command.dashes), strength);
    return model_has(actor->model, MODEL_BUMPS) && actor->timer_ticks > 0 ? min32(speed, BUMP_SPEED)
                                                                          : speed;
}

static koma_vec swapped_if(bool swap, koma_vec v)
{
    return swap ? (koma_vec){v.y, v.x} : v;
}

/* The sideways speed that takes a walker round the corner of a tile. It is worked out for a walk
 * along x, and a walk along y has its axes swapped. */
static koma_vec corner_ease(const struct mover *mover, struct terrain terrain, koma_vec velocity)
{
    const bool vertical = velocity.x == 0;
    const koma_vec at = swapped_if(vertical, mover->actor->at);
    const koma_vec half = swapped_if(vertical, mover->traits->shape.half);
    const koma_fixed ahead = clamp32(swapped_if(vertical, velocity).x, -KOMA_TILE, KOMA_TILE);
    const struct box body = tiles_under(box_around((koma_vec){at.x + ahead, at.y}, half));
    const int32_t column = ahead > 0 ? body.max.x : body.min.x;

    const koma_vec size = {(int32_t)terrain.columns, (int32_t)terrain.rows};
    int32_t blocked_row = 0;
    int32_t blocked_rows = 0;
    for (int32_t row = body.min.y; row <= body.max.y; row++) {
        const koma_vec tile = swapped_if(vertical, (koma_vec){column, row});
        if (terrain_flags(terrain, vec_wrapped(tile, size, mover->traits->wraps)) & TILE_SOLID) {
            blocked_row = row;
            blocked_rows++;
        }
    }
    /* A centre on the line between a wall and a doorway counts as facing the doorway. */
    const koma_fixed top = blocked_row * KOMA_TILE;
    koma_fixed clearance = 0;
    if (blocked_rows == 1 && blocked_row == body.min.y && at.y >= top + KOMA_TILE)
        clearance = top + KOMA_TILE - (at.y - half.y);
    else if (blocked_rows == 1 && blocked_row == body.max.y && at.y <= top)
        clearance = top - (at.y + half.y);
    return swapped_if(vertical, (koma_vec){0, clamp32(clearance, -abs32(ahead), abs32(ahead))});
}

static void walk_to(const struct mover *mover)
{
    struct actor *actor = mover->actor;
    const struct move_command *command = &mover->command;
    const koma_vec way = vec_sub(command->aim, actor->at);
    const koma_fixed distance = vec_length(way);
    const koma_fixed speed = mover_speed(mover, FULL_STRENGTH);
    if (distance > 0)
        actor->dir = vec_angle(way);
    /* Across the largest scenes the distance saturates, and is then no divisor for the way. */
    if (distance == INT32_MAX)
        actor->velocity = vec_along(vec_direction(way), speed);
    else if (distance > command->rest_within)
        actor->velocity = distance <= speed ? way : vec_scale(way, speed, distance);
}

void model_walk(const struct mover *mover, const struct surroundings *around)
{
    struct actor *actor = mover->actor;
    const struct move_command *command = &mover->command;
    const koma_vec axes = stick_vec(command->stick);
    actor->velocity = (koma_vec){0, 0};
    if (command->aims) {
        walk_to(mover);
    } else if (!vec_is_zero(axes)) {
        if (!command->strafes)
            actor->dir = vec_angle(axes);
        const uint8_t strength =
            (uint8_t)max32(command->stick.x_strength, command->stick.y_strength);
        actor->velocity = vec_along(vec_direction(axes), mover_speed(mover, strength));
        if (axes.x == 0 || axes.y == 0)
            actor->velocity =
                vec_add(actor->velocity, corner_ease(mover, around->terrain, actor->velocity));
    }
}

/* It differs from `walk` only in its properties: whom it goes toward, and that nothing slows it. */
void model_chase(const struct mover *mover, const struct surroundings *around)
{
    model_walk(mover, around);
}
