#include "core/world/rules.h"

#include "core/base/random.h"

void rules_run_tick(koma_world *world)
{
    const koma_rules *rules = world->sim.map->rules;
    if (!rules || !rules->tick || sim_stopped(&world->sim))
        return;
    query_index_forget(world->queries);
    world->caller = CALLER_TICK_RULE;
    rules->tick(world, rules->context);
    world->caller = CALLER_OUTSIDE;
}

static koma_mover describe_mover(const koma_world *world, const struct mover *mover)
{
    const struct move_command *command = &mover->command;
    const struct stick stick = command->stick;
    koma_mover described = {
        .self = world_handle(world, mover->id),
        .at = mover->actor->at,
        .speed = mover->actor->speed,
        .stick = {stick.x * at_strength(KOMA_UNIT, stick.x_strength),
                  stick.y * at_strength(KOMA_UNIT, stick.y_strength)},
        .dashing = command->dashes,
        .aims = command->aims,
        .aim = command->aim,
        .velocity = mover->actor->velocity,
        .dir = mover->actor->dir,
    };
    if (actor_is_player(&world->sim, mover->id)) {
        described.held = sim_player(&world->sim, mover->id)->input.held;
        described.pressed = sim_player(&world->sim, mover->id)->input.pressed;
    }
    return described;
}

void rules_run_model(void *context, const struct mover *mover, koma_model model)
{
    koma_world *world = context;
    const koma_rules *rules = world->sim.map->rules;
    assert(model_name(world->sim.map, model));
    if (sim_stopped(&world->sim))
        return;
    koma_mover described = describe_mover(world, mover);
    world->caller = CALLER_MODEL;
    rules->models[model - KOMA_OWN_MODEL].move(world, &described, rules->context);
    world->caller = CALLER_OUTSIDE;
    actor_set_velocity(&world->sim, mover->id, described.velocity);
    actor_set_dir(&world->sim, mover->id, described.dir);
    mover_limit_velocity(mover, world->sim.state.tick);
}

void koma_world_fail(koma_world *world, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sim_fail_v(&world->sim, KOMA_ASSERTION_FAILED, 0, format, arguments);
    va_end(arguments);
}

int32_t koma_world_random(koma_world *world, int32_t low, int32_t high)
{
    return random_between(&world->sim.state.restartable.random, min32(low, high), max32(low, high));
}

/* The core's arithmetic negates coordinates, which INT32_MIN does not allow. */
static koma_vec negatable(koma_vec v)
{
    return (koma_vec){max32(v.x, -INT32_MAX), max32(v.y, -INT32_MAX)};
}

koma_fixed koma_length(koma_vec v)
{
    return vec_length(negatable(v));
}

koma_fixed koma_angle(koma_vec v)
{
    return vec_angle(negatable(v));
}

koma_vec koma_polar(koma_fixed angle, koma_fixed length)
{
    return vec_along(angle_direction(angle_wrap(angle)), max32(length, -INT32_MAX));
}

koma_fixed koma_along(koma_vec v, koma_vec way)
{
    const int64_t along = divide_round(vec_dot(v, vec_direction(negatable(way))), DIRECTION_ONE);
    return clamp32(along, INT32_MIN, INT32_MAX);
}
