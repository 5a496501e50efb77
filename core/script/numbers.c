/* The functions of numbers. */
#include "core/base/random.h"
#include "core/script/builtins.h"
#include "core/script/scripts.h"
#include "core/script/subject.h"

static int64_t operand(const struct application *call, uint32_t index)
{
    return value_decimal(call->operands[index]);
}

struct value number_abs(const struct application *call)
{
    return number_without_sign(call->operands[0]);
}

struct value number_min(const struct application *call)
{
    return numbers_choose(call->operands[0], call->operands[1], false);
}

struct value number_max(const struct application *call)
{
    return numbers_choose(call->operands[0], call->operands[1], true);
}

struct value number_floor(const struct application *call)
{
    return whole_value(decimal_whole(operand(call, 0)) - (operand(call, 0) % KOMA_UNIT < 0));
}

struct value number_round(const struct application *call)
{
    return whole_value((int32_t)divide_round(operand(call, 0), KOMA_UNIT));
}

struct value number_sqrt(const struct application *call)
{
    return fraction_value(operand(call, 0) > 0 ? square_root((uint64_t)operand(call, 0) * KOMA_UNIT)
                                               : 0);
}

static koma_vec unit_vector(const struct application *call)
{
    return vec_along(angle_direction(angle_wrap(operand(call, 0))), KOMA_UNIT);
}

struct value number_sin(const struct application *call)
{
    return fraction_value(unit_vector(call).y);
}

struct value number_cos(const struct application *call)
{
    return fraction_value(unit_vector(call).x);
}

uint32_t *machine_random(const struct machine *machine)
{
    struct sim *sim = machine->running->sim;
    const uint32_t id = subject_actor(sim, machine->thread->self);
    return id == NONE ? &sim->state.restartable.random : &sim_actor_to_change(sim, id)->random;
}

struct value number_random(const struct application *call)
{
    const int32_t a = value_truncated(call->operands[0]);
    const int32_t b = value_truncated(call->operands[1]);
    if (!machine_may_change_world(call->machine))
        return whole_value(0);
    return whole_value(random_between(machine_random(call->machine), min32(a, b), max32(a, b)));
}
