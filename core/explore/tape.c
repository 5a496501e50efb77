#include "core/explore/tape.h"

#include "core/input/input.h"
#include "core/replay/checkpoint.h"

void tape_copy(struct tape *to, const struct tape *from)
{
    to->origin = from->origin;
    to->seed = from->seed;
    to->ticks = from->ticks;
    to->failed = !ARRAY_COPY(&to->cues, &from->cues) || from->failed;
}

void tape_free(struct tape *tape)
{
    ARRAY_FREE(&tape->cues);
}

void tape_add(struct tape *tape, uint32_t tick, koma_input input)
{
    uint32_t index = tape->cues.count;
    while (index > 0 && tape->cues.at[index - 1].tick > tick)
        index--;
    if (ARRAY_OPEN(&tape->cues, index))
        tape->cues.at[index] = (struct cue){tick, input};
    else
        tape->failed = true;
}

void tape_press(struct tape *tape, uint32_t tick, koma_button button)
{
    tape_add(tape, tick, (koma_input){.kind = KOMA_INPUT_PRESS, .button = button});
}

void tape_release(struct tape *tape, uint32_t tick, koma_button button)
{
    tape_add(tape, tick, (koma_input){.kind = KOMA_INPUT_RELEASE, .button = button});
}

void tape_switch(struct tape *tape, uint32_t tick, uint8_t from, uint8_t to)
{
    for (koma_button button = KOMA_LEFT; button <= KOMA_POINTER; button++)
        if (from & ~to & button_bit(button))
            tape_release(tape, tick, button);
    for (koma_button button = KOMA_LEFT; button <= KOMA_POINTER; button++)
        if (to & ~from & button_bit(button))
            tape_press(tape, tick, button);
}

uint8_t tape_buttons_down(const struct tape *tape, uint32_t count)
{
    struct input input = {0};
    for (uint32_t i = 0; i < count; i++)
        input_add(&input, tape->cues.at[i].input);
    return input.next.down;
}

void tape_cut(struct tape *tape, uint32_t ticks)
{
    tape->ticks = ticks;
    while (tape->cues.count > 0 && tape->cues.at[tape->cues.count - 1].tick >= ticks)
        tape->cues.count--;
}

koma_world *tape_world(const struct tape *tape, const koma_map *map, koma_error *error)
{
    koma_world *world = koma_world_create(map, &(koma_world_def){.seed = tape->seed});
    if (world ? !tape->origin || checkpoint_apply_start(world, tape->origin, error)
              : error_no_memory(error))
        return world;
    koma_world_destroy(world);
    return NULL;
}

uint32_t tape_feed(const struct tape *tape, uint32_t next, koma_world *world)
{
    const uint32_t tick = koma_world_tick(world);
    for (; next < tape->cues.count && tape->cues.at[next].tick <= tick; next++)
        koma_world_input(world, tape->cues.at[next].input);
    return next;
}
