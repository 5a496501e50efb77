/* The models that keep their velocity: accel, thrust and velocity. Aimed at a place, the first two
 * work their own buttons so as to come to rest there. */
#include "core/move/models.h"

enum {
    ACCEL_GAIN = KOMA_UNIT / 5,
    THRUST_GAIN = KOMA_UNIT / 20,
    THRUST_TURN = 17189, /* 0.05 radians */
    /* An aimed ship fires only when it faces within this of the way it needs. */
    THRUST_AIM_TOLERANCE = 30 * KOMA_DEGREE,
    /* Half a turn takes 63 ticks, during which a ship cannot brake. */
    THRUST_FLIP_TICKS = 63,
    /* Buttons alone are too coarse to keep to a way between two crates. So a walk also takes this
     * much off the sideways speed each tick, and glides the last few units to each turn. */
    TRIM_GAIN = KOMA_UNIT / 10,
    GLIDE_DISTANCE = 8 * KOMA_UNIT,
    GLIDE_SPEED = KOMA_UNIT * 3 / 4,
    /* KOMA_UNIT over the golden ratio, which spreads the values most evenly. */
    DITHER_STRIDE = 3709,
};

/* Rounding the same way each tick would add up, so the fraction lost is dithered by the tick. */
static koma_fixed after_drag(koma_fixed velocity, koma_fixed drag, uint32_t tick)
{
    const int64_t dither = (int64_t)(tick % KOMA_UNIT) * DITHER_STRIDE % KOMA_UNIT;
    const int64_t loss = ((int64_t)abs32(velocity) * drag + dither) / KOMA_UNIT;
    return velocity - with_sign_of(velocity, (koma_fixed)loss);
}

void mover_limit_velocity(const struct mover *mover, uint32_t tick)
{
    const struct traits *traits = mover->traits;
    koma_vec *velocity = &mover->actor->velocity;
    *velocity = (koma_vec){after_drag(velocity->x, traits->drag, tick),
                           after_drag(velocity->y, traits->drag, tick)};
    if (vec_dot(*velocity, *velocity) > (int64_t)traits->max_speed * traits->max_speed)
        *velocity = vec_along(vec_direction(*velocity), traits->max_speed);
}

/* What the velocity lacks of one that heads for the aim and can still stop there, braking by half
 * of `gain` after `delay_ticks`. */
static koma_vec shortfall(const struct actor *actor, const struct move_command *command,
                          koma_fixed gain, int32_t delay_ticks)
{
    const koma_vec way = vec_sub(command->aim, actor->at);
    const int64_t distance = max32(vec_length(way) - command->rest_within / 2, 0);
    const int64_t lag = (int64_t)gain * delay_ticks / 2;
    const koma_fixed speed =
        (koma_fixed)(square_root((uint64_t)(lag * lag + gain * distance)) - lag);
    return vec_sub(vec_along(vec_direction(way), speed), actor->velocity);
}

static int32_t sign_beyond(koma_fixed value, koma_fixed slack)
{
    return (value > slack) - (value < -slack);
}

void model_accel(const struct mover *mover, const struct surroundings *around)
{
    struct actor *actor = mover->actor;
    const struct move_command *command = &mover->command;
    koma_vec axes = stick_vec(command->stick);
    koma_vec facing = command->strafes ? (koma_vec){0, 0} : axes;
    koma_vec gain = {at_strength(ACCEL_GAIN, command->stick.x_strength),
                     at_strength(ACCEL_GAIN, command->stick.y_strength)};
    if (command->aims) {
        const koma_vec lack = shortfall(actor, command, ACCEL_GAIN, 0);
        axes = (koma_vec){sign_beyond(lack.x, ACCEL_GAIN / 2), sign_beyond(lack.y, ACCEL_GAIN / 2)};
        gain = (koma_vec){ACCEL_GAIN, ACCEL_GAIN};
        facing = vec_sub(command->aim, actor->at);
        if (vec_is_zero(axes))
            actor->velocity = vec_add(actor->velocity, lack);
    }
    if (!vec_is_zero(facing))
        actor->dir = vec_angle(facing);
    actor->velocity = vec_add(actor->velocity, (koma_vec){axes.x * gain.x, axes.y * gain.y});
    mover_limit_velocity(mover, around->tick);
}

void model_thrust(const struct mover *mover, const struct surroundings *around)
{
    struct actor *actor = mover->actor;
    const struct move_command *command = &mover->command;
    koma_fixed turn = command->stick.x * at_strength(THRUST_TURN, command->stick.x_strength);
    koma_fixed gain =
        command->stick.y < 0 ? at_strength(THRUST_GAIN, command->stick.y_strength) : 0;
    if (command->aims) {
        const koma_vec lack = shortfall(actor, command, THRUST_GAIN, THRUST_FLIP_TICKS);
        const bool wanting = vec_length(lack) > 2 * THRUST_GAIN;
        const koma_fixed off = angle_wrap(vec_angle(lack) - actor->dir + TURN / 2) - TURN / 2;
        turn = wanting ? clamp32(off, -THRUST_TURN, THRUST_TURN) : 0;
        gain = wanting && abs32(off) <= THRUST_AIM_TOLERANCE ? THRUST_GAIN : 0;
    }
    actor->dir = angle_wrap(actor->dir + turn);
    actor->velocity = vec_add(actor->velocity, vec_along(angle_direction(actor->dir), gain));
    mover_limit_velocity(mover, around->tick);
}

void model_velocity(const struct mover *mover, const struct surroundings *around)
{
    mover_limit_velocity(mover, around->tick);
}

void drift_keep_to_way(const struct mover *mover, bool stops_on_aim)
{
    struct actor *actor = mover->actor;
    const koma_vec way = vec_sub(mover->command.aim, actor->at);
    const koma_fixed distance = vec_length(way);
    if (distance == 0)
        return;
    if (stops_on_aim && distance <= GLIDE_DISTANCE &&
        vec_length(actor->velocity) <= 2 * GLIDE_SPEED) {
        const koma_fixed speed = min32(GLIDE_SPEED, mover->traits->max_speed);
        actor->velocity = distance <= speed ? way : vec_scale(way, speed, distance);
        return;
    }
    const koma_vec ahead = vec_direction(way);
    const koma_vec aside = {-ahead.y, ahead.x};
    const koma_fixed slip = clamp32(vec_component(actor->velocity, aside), -TRIM_GAIN, TRIM_GAIN);
    actor->velocity = vec_sub(actor->velocity, vec_along(aside, slip));
}
