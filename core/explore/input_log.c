#include "core/explore/input_log.h"

#include "core/input/input.h"
#include "core/replay/checkpoint.h"

void input_log_copy(struct input_log *to, const struct input_log *from)
{
    to->origin = from->origin;
    to->seed = from->seed;
    to->ticks = from->ticks;
    to->failed = !ARRAY_COPY(&to->events, &from->events) || from->failed;
}

void input_log_free(struct input_log *log)
{
    ARRAY_FREE(&log->events);
}

void input_log_put(struct input_log *log, struct timed_input event)
{
    uint32_t index = log->events.count;
    while (index > 0 && log->events.at[index - 1].tick > event.tick)
        index--;
    if (ARRAY_OPEN(&log->events, index))
        log->events.at[index] = event;
    else
        log->failed = true;
}

void input_log_add(struct input_log *log, uint32_t tick, koma_input input)
{
    input_log_put(log, (struct timed_input){.tick = tick, .input = input});
}

void input_log_press(struct input_log *log, uint32_t tick, koma_button button)
{
    input_log_add(log, tick, (koma_input){.kind = KOMA_INPUT_PRESS, .button = button});
}

void input_log_release(struct input_log *log, uint32_t tick, koma_button button)
{
    input_log_add(log, tick, (koma_input){.kind = KOMA_INPUT_RELEASE, .button = button});
}

void input_log_switch(struct input_log *log, uint32_t tick, uint32_t from, uint32_t to)
{
    for (koma_button button = KOMA_LEFT; button <= KOMA_LAST_OWN_BUTTON; button++)
        if (from & ~to & button_bit(button))
            input_log_release(log, tick, button);
    for (koma_button button = KOMA_LEFT; button <= KOMA_LAST_OWN_BUTTON; button++)
        if (to & ~from & button_bit(button))
            input_log_press(log, tick, button);
}

uint32_t input_log_buttons_down(const struct input_log *log, uint32_t count)
{
    struct input input = {0};
    for (uint32_t i = 0; i < count; i++)
        if (log->events.at[i].kind == LOG_INPUT && log->events.at[i].seat == FIRST_PLAYER)
            input_add(&input, log->events.at[i].input);
    return input.next.down;
}

void input_log_cut(struct input_log *log, uint32_t ticks)
{
    log->ticks = ticks;
    while (log->events.count > 0 && log->events.at[log->events.count - 1].tick >= ticks)
        log->events.count--;
}

bool input_log_origin(struct replay *origin, const koma_map *map, const char *facts,
                      koma_error *error)
{
    return replay_init(origin, koma_map_describe(map).name, error) &&
           (!facts || replay_add_starts(origin, facts, strlen(facts)) || error_no_memory(error));
}

koma_world *input_log_world(const struct input_log *log, const koma_map *map, koma_error *error)
{
    koma_world *world = koma_world_create(map, &(koma_world_def){.seed = log->seed});
    if (world ? !log->origin || checkpoint_apply_start(world, log->origin, error)
              : error_no_memory(error))
        return world;
    koma_world_destroy(world);
    return NULL;
}

bool event_give(const struct timed_input *event, koma_world *world)
{
    const uint32_t player = event->seat + 1U;
    if (event->kind == LOG_QUIT)
        return koma_world_quit(world, player) != KOMA_BAD_ARGUMENT;
    if (event->kind != LOG_INPUT)
        return koma_world_join(world, player, event->kind == LOG_JOIN ? "" : LOG_NAME) !=
               KOMA_BAD_ARGUMENT;
    const uint32_t selected = koma_world_selected(world);
    const bool taken = koma_world_select(world, player) == KOMA_OK &&
                       koma_world_input(world, event->input) != KOMA_BAD_ARGUMENT;
    koma_world_select(world, selected);
    return taken;
}

uint32_t input_log_feed(const struct input_log *log, uint32_t next, koma_world *world)
{
    const uint32_t tick = koma_world_tick(world);
    for (; next < log->events.count && log->events.at[next].tick <= tick; next++)
        event_give(&log->events.at[next], world);
    return next;
}
