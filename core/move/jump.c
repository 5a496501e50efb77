#include "core/move/jump.h"

#include "core/collide/walls.h"

enum {
    /* It jumps this long before it would run into a wall. */
    WALL_NOTICE_TICKS = 6,
    /* A floor this near is a slope or a step down, and no gap. */
    STEP_DOWN_MAX = KOMA_TILE / 2,
};

void jump_by_buttons(struct physics *physics, struct player *player, struct mover *mover)
{
    struct jump_control *jump = &player->control.jump;
    const struct input *input = &player->input;
    const struct actor *actor = mover->actor;
    if (player->input_taken || mover->command.aims) {
        *jump = (struct jump_control){0};
        return;
    }
    /* A press of `action` that has found someone to act on is used up. */
    const bool pressed = input_pressed(input, KOMA_UP) ||
                         (input_pressed(input, KOMA_ACTION) && player->acted_on == NONE);
    const bool held = input_held(input, KOMA_UP) || input_held(input, KOMA_ACTION);
    const bool drops = input_pressed(input, KOMA_DOWN);
    if (drops && (actor->flags & ACTOR_GROUNDED) && walls_drop_through(physics, mover->id))
        jump->grace_ticks = 0;

    const bool grounded = actor->flags & ACTOR_GROUNDED;
    if ((pressed || jump->kept_ticks > 0) && (grounded || jump->grace_ticks > 0) &&
        mover->traits->jump > 0) {
        mover->command.jumps = true;
        *jump = (struct jump_control){.rising = true};
        return;
    }
    const bool rising = jump->rising && actor->velocity.y < 0;
    mover->command.cuts_jump = rising && (!held || drops);
    *jump = (struct jump_control){
        .grace_ticks = (uint8_t)(grounded ? JUMP_GRACE_TICKS : max32(jump->grace_ticks - 1, 0)),
        .kept_ticks = (uint8_t)(pressed ? JUMP_KEPT_TICKS : max32(jump->kept_ticks - 1, 0)),
        .rising = rising && !mover->command.cuts_jump,
    };
}

/* How far the aim is above the actor's feet. The tile that they are in goes up to KOMA_TILE. */
static koma_fixed height_of_aim(const struct mover *mover)
{
    return mover->actor->at.y + mover->traits->shape.half.y - mover->command.aim.y;
}

static bool aim_is_above(const struct mover *mover)
{
    return height_of_aim(mover) > max32(KOMA_TILE, 2 * mover->traits->shape.half.y);
}

/* A click on the floor itself means to stand there. */
static bool aim_is_below(const struct mover *mover)
{
    return height_of_aim(mover) < -KOMA_TILE;
}

bool jump_aim_is_level(const struct mover *mover)
{
    return !aim_is_above(mover) && !aim_is_below(mover);
}

/* Where the actor's walls would let it get to, from `from`. */
static koma_vec try_move(struct physics *physics, const struct mover *mover, koma_vec from,
                         koma_vec by)
{
    const koma_vec at = mover->actor->at;
    mover->actor->at = from;
    walls_slide(physics, mover->id, by, SLIDE_PUSHED);
    const koma_vec end = mover->actor->at;
    mover->actor->at = at;
    return end;
}

static bool has_floor(struct physics *physics, const struct mover *mover, koma_vec at)
{
    return try_move(physics, mover, at, (koma_vec){0, STEP_DOWN_MAX}).y < at.y + STEP_DOWN_MAX;
}

/* Whether it is about to meet a wall short of its aim, or the edge of its floor. */
static bool must_clear_something(struct physics *physics, const struct mover *mover)
{
    const struct actor *actor = mover->actor;
    const koma_fixed way = mover->command.aim.x - actor->at.x;
    const koma_fixed room = abs32(way) - mover->traits->shape.half.x - mover->command.rest_within;
    if (room <= 0)
        return false;
    const koma_vec ahead = {with_sign_of(way, min32(room, actor->speed * WALL_NOTICE_TICKS)), 0};
    if (try_move(physics, mover, actor->at, ahead).x != actor->at.x + ahead.x)
        return true;
    const koma_vec stride = {with_sign_of(way, actor->speed), 0};
    return !aim_is_below(mover) && has_floor(physics, mover, actor->at) &&
           !has_floor(physics, mover, try_move(physics, mover, actor->at, stride));
}

void jump_toward_aim(struct physics *physics, struct mover *mover)
{
    const struct actor *actor = mover->actor;
    const struct traits *traits = mover->traits;
    if (!(actor->flags & ACTOR_GROUNDED))
        return;
    /* What it runs from the start of a jump until a little after the top. */
    const int64_t span = (int64_t)actor->speed * traits->jump / max32(traits->gravity, 1) * 5 / 4;
    const bool near = abs32(mover->command.aim.x - actor->at.x) <= span + traits->shape.half.x;
    if (near && aim_is_below(mover) && walls_drop_through(physics, mover->id))
        return;
    mover->command.jumps = (near && aim_is_above(mover)) || must_clear_something(physics, mover);
}
