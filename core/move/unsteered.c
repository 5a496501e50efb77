/* The models that take no command: still, heading and wander. */
#include "core/base/random.h"
#include "core/move/models.h"

enum {
    WANDER_MIN_TICKS = 30,
    WANDER_MAX_TICKS = 90,
};

void model_still(const struct mover *mover, const struct surroundings *around)
{
    (void)around;
    mover->actor->velocity = (koma_vec){0, 0};
}

void model_heading(const struct mover *mover, const struct surroundings *around)
{
    (void)around;
    mover->actor->velocity = vec_along(angle_direction(mover->actor->dir), mover->actor->speed);
}

void model_wander(const struct mover *mover, const struct surroundings *around)
{
    (void)around;
    struct actor *actor = mover->actor;
    const struct traits *traits = mover->traits;
    if (actor->timer_ticks == 0 && traits->rest_ticks > 0 && !vec_is_zero(actor->velocity)) {
        actor->velocity = (koma_vec){0, 0};
        actor->timer_ticks = (uint16_t)clamp32(traits->rest_ticks, 1, UINT16_MAX);
    } else if (actor->timer_ticks == 0) {
        actor->dir = random_between(&actor->random, 0, TURN - 1);
        actor->timer_ticks =
            (uint16_t)random_between(&actor->random, WANDER_MIN_TICKS, WANDER_MAX_TICKS);
        actor->velocity = vec_along(angle_direction(actor->dir), actor->speed);
    }
    actor->timer_ticks--;
}
