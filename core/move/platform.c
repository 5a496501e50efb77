/* The platform model: running, jumping and falling, seen from the side. */
#include "core/move/models.h"

enum {
    /* How long it takes to get from a stand to its speed, or back. */
    GROUND_RAMP_TICKS = 4,
    AIR_RAMP_TICKS = 8,
    /* With no `max-speed`, a fall gains speed for this long. */
    FALL_RAMP_TICKS = 32,
};

static koma_fixed toward(koma_fixed value, koma_fixed wanted, koma_fixed most)
{
    return value + clamp32(wanted - value, -most, most);
}

/* It runs at full speed from the first tick to the last, so that it stops on the spot. */
static void run_to_aim(const struct mover *mover)
{
    struct actor *actor = mover->actor;
    const koma_fixed way = mover->command.aim.x - actor->at.x;
    const bool rests = abs32(way) <= mover->command.rest_within;
    actor->velocity.x = rests ? 0 : clamp32(way, -actor->speed, actor->speed);
    if (!rests)
        actor->dir = vec_angle((koma_vec){way, 0});
}

static void run_by_stick(const struct mover *mover)
{
    struct actor *actor = mover->actor;
    const struct stick stick = mover->command.stick;
    /* One that has been thrown faster than it can run brakes harder, and so does stop. */
    const koma_fixed pace = max32(max32(actor->speed, KOMA_UNIT), abs32(actor->velocity.x));
    const int32_t ramp_ticks = actor->flags & ACTOR_GROUNDED ? GROUND_RAMP_TICKS : AIR_RAMP_TICKS;
    actor->velocity.x =
        toward(actor->velocity.x, stick.x * at_strength(actor->speed, stick.x_strength),
               pace / ramp_ticks);
    if (stick.x != 0)
        actor->dir = vec_angle((koma_vec){stick.x, 0});
}

static koma_fixed top_falling_speed(const struct traits *traits)
{
    return traits->max_speed < SPEED_MAX ? traits->max_speed
                                         : min32(traits->gravity * FALL_RAMP_TICKS, SPEED_MAX);
}

void model_platform(const struct mover *mover, const struct surroundings *around)
{
    (void)around;
    struct actor *actor = mover->actor;
    const struct traits *traits = mover->traits;
    if (actor->timer_ticks > 0)
        actor->timer_ticks--;
    else if (mover->command.aims)
        run_to_aim(mover);
    else
        run_by_stick(mover);

    koma_fixed fall = actor->velocity.y;
    if (mover->command.jumps)
        fall = -traits->jump;
    else if (mover->command.cuts_jump)
        fall /= 2;
    /* A faster fall is one that a script has asked for. */
    actor->velocity.y = max32(fall, min32(fall + traits->gravity, top_falling_speed(traits)));
}
