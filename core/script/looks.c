/* The actions of the statements that change only how the game looks. */
#include "core/state/looks.h"
#include "core/map/tiles.h"
#include "core/script/builtins.h"
#include "core/script/scripts.h"
#include "core/script/values.h"
#include "core/state/fog.h"
#include "core/state/seats.h"

enum {
    FLASH_TICKS = 12,
    SHAKE_TICKS = 18,
    SHAKE_COLUMNS = 2,
    FADE_TICKS = 30,
    /* For a change that may move a list. It is fixed, since the looks must not decide whether a
     * script runs out of steps. */
    LIST_STEPS = 64,
};

static struct sim *changed_sim(const struct application *call)
{
    return call->machine->running->sim;
}

static bool is_given(const struct application *call, enum look_operand operand)
{
    return value_type(call->operands[operand]) != VALUE_ABSENT;
}

static uint32_t ticks_or(const struct application *call, uint32_t otherwise)
{
    return is_given(call, LOOK_TICKS)
               ? (uint32_t)max32(value_truncated(call->operands[LOOK_TICKS]), 0)
               : otherwise;
}

static koma_color color_given(const struct application *call, uint32_t index)
{
    const struct value color = call->operands[LOOK_COLOR + index];
    return value_type(color) == VALUE_INDEX ? (koma_color)value_int32(color) : KOMA_COLOR_DEFAULT;
}

/* With none given, it is NO_SPRITE. */
static bool particles_given(const struct application *call, uint16_t *sprite)
{
    uint32_t index = NO_SPRITE;
    if (is_given(call, LOOK_SPRITE) &&
        !value_index(call->machine, call->operands[LOOK_SPRITE], NAME_SPRITE, "particles", &index))
        return false;
    *sprite = (uint16_t)index;
    return true;
}

void action_ambient(const struct application *call)
{
    looks_set_ambient(changed_sim(call), color_given(call, 0), ticks_or(call, 0));
}

void action_sky(const struct application *call)
{
    koma_color stops[SKY_STOPS];
    for (uint32_t i = 0; i < SKY_STOPS; i++)
        stops[i] = color_given(call, i);
    looks_set_sky(changed_sim(call), stops, ticks_or(call, 0));
}

void action_light(const struct application *call)
{
    const uint32_t id = value_actor(call->sim, call->operands[LOOK_SUBJECT]);
    struct light light = {color_given(call, 0), 0};
    if (is_given(call, LOOK_SIZE))
        light.radius = decimal_fixed(value_decimal(call->operands[LOOK_SIZE]));
    if (id != NONE)
        looks_set_light(changed_sim(call), id, light, ticks_or(call, 0));
    machine_charge(call->machine, LIST_STEPS);
}

void action_tint(const struct application *call)
{
    const uint32_t id = value_actor(call->sim, call->operands[LOOK_SUBJECT]);
    const koma_color color =
        is_given(call, LOOK_SIZE)
            ? seat_color((uint32_t)value_truncated(call->operands[LOOK_SIZE]) - 1)
            : color_given(call, 0);
    if (id != NONE)
        looks_set_tint(changed_sim(call), id, color);
    machine_charge(call->machine, LIST_STEPS);
}

void action_emit(const struct application *call)
{
    const uint32_t id = value_actor(call->sim, call->operands[LOOK_SUBJECT]);
    uint16_t sprite = NO_SPRITE;
    if (id != NONE && particles_given(call, &sprite))
        looks_set_particles(changed_sim(call),
                            call->statement->verb == VERB_TRAIL ? CUE_TRAIL : CUE_EMIT, id, sprite);
    machine_charge(call->machine, LIST_STEPS);
}

void action_weather(const struct application *call)
{
    uint16_t sprite = NO_SPRITE;
    if (particles_given(call, &sprite))
        looks_set_weather(changed_sim(call), sprite);
}

void action_burst(const struct application *call)
{
    struct burst burst = {.tick = call->sim->state.tick};
    if (particles_given(call, &burst.sprite) &&
        value_position(call->machine, call->operands[LOOK_SUBJECT], &burst.at))
        looks_burst(changed_sim(call), burst);
    machine_charge(call->machine, LIST_STEPS);
}

void action_freeze(const struct application *call)
{
    looks_set_frozen(changed_sim(call), call->statement->verb == VERB_FREEZE);
}

static void change_screen(const struct application *call, struct screen_looks *screen)
{
    const uint32_t tick = call->sim->state.tick;
    const enum verb verb = call->statement->verb;
    if (verb == VERB_FLASH)
        screen_flash(screen, tick, color_given(call, 0), ticks_or(call, FLASH_TICKS));
    else if (verb == VERB_FADE_OUT)
        screen_fade_out(screen, tick, color_given(call, 0), ticks_or(call, FADE_TICKS));
    else if (verb == VERB_FADE_IN)
        screen_fade_in(screen, tick, ticks_or(call, FADE_TICKS));
    else
        screen_shake(screen, tick,
                     is_given(call, LOOK_SIZE) ? value_truncated(call->operands[LOOK_SIZE])
                                               : SHAKE_COLUMNS,
                     ticks_or(call, SHAKE_TICKS));
}

/* For the player who caused the handler, or else for all. */
void action_screen(const struct application *call)
{
    const struct thread *thread = call->machine->thread;
    FOR_EACH_PLAYER (changed_sim(call), player) {
        const bool is_own = thread->player == player->id;
        if (is_own ? !thread->is_orphan && !thread->is_abandoned : !thread->is_caused)
            change_screen(call, &player->screen);
    }
}

void action_goal(const struct application *call)
{
    const struct value goal = call->operands[LOOK_SUBJECT];
    struct location place;
    if (value_place(call->machine, goal, &place))
        looks_set_goal(changed_sim(call), place.scene, value_actor(call->sim, goal),
                       position_clamp(place.at));
    else
        looks_clear_goals(changed_sim(call));
    machine_charge(call->machine, LIST_STEPS);
}

void action_fog(const struct application *call)
{
    const struct scene *scene = call->sim->scene;
    const uint64_t edits = call->sim->state.restartable.tile_edits.count;
    machine_charge(call->machine,
                   (uint64_t)(scene->columns * scene->rows / 8) + (edits + 1) * LIST_STEPS);
    if (call->statement->verb == VERB_FOG_REVEAL)
        fog_reveal(changed_sim(call));
    else
        fog_forget(changed_sim(call));
}
