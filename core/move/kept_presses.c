#include "core/move/kept_presses.h"

#include <string.h>

#include "core/move/command.h"

enum {
    /* Fingers that mean a diagonal land at most this far apart. Quick taps in turn overlap too, but
     * begin further apart. */
    DIAGONAL_TICKS = 3
};

static bool stick_includes(struct stick whole, struct stick part)
{
    return (!part.x || part.x == whole.x) && (!part.y || part.y == whole.y);
}

static bool is_action(struct kept_press press)
{
    return stick_is_idle(press.stick);
}

static void push(struct kept_presses *kept, struct stick stick)
{
    const bool has_room = kept->count < KEPT_PRESSES_MAX;
    if (has_room)
        kept->at[kept->count++] = (struct kept_press){stick, .held = !stick_is_idle(stick)};
    kept->diagonal_ticks = has_room ? DIAGONAL_TICKS + 1 : 0;
}

static void drop_first(struct kept_presses *kept, uint8_t count)
{
    kept->count -= count;
    memmove(kept->at, kept->at + count, kept->count * sizeof *kept->at);
    memset(kept->at + kept->count, 0, count * sizeof *kept->at);
}

/* Makes a diagonal of the last press, if that has only just been made and is still held. */
static bool join_last(struct kept_presses *kept, const struct input *input, struct stick fresh)
{
    if (kept->count == 0 || kept->diagonal_ticks == 0 || (fresh.x && fresh.y))
        return false;
    struct kept_press *last = &kept->at[kept->count - 1];
    if (!last->held || (last->stick.x && last->stick.y))
        return false;
    /* Both are held, so they are not on one axis. */
    last->stick = input_stick(input, input->held);
    return true;
}

void kept_presses_add(struct kept_presses *kept, const struct input *input, bool actions_only)
{
    const struct stick lasting = input_stick(input, input->held & ~input->began);
    for (uint8_t i = 0; i < kept->count; i++)
        kept->at[i].held &= stick_includes(lasting, kept->at[i].stick);
    if (kept->diagonal_ticks > 0)
        kept->diagonal_ticks--;

    const struct stick fresh = input_stick(input, actions_only ? 0 : input->began);
    if (!stick_is_idle(fresh) && !join_last(kept, input, fresh))
        push(kept, fresh);
    if (input_pressed(input, KOMA_ACTION))
        push(kept, (struct stick){0});
}

static struct stick take_step(struct kept_presses *kept, const struct input *input)
{
    /* If the last directions are still held they were no taps, but the start of a hold. */
    uint8_t holds = 0;
    while (holds < kept->count && kept->at[holds].held)
        holds++;
    bool steps_follow = false;
    for (uint8_t i = holds; i < kept->count; i++)
        steps_follow |= !is_action(kept->at[i]);

    if (kept->count > 0 && is_action(kept->at[0]))
        return (struct stick){0};
    if (!steps_follow) {
        drop_first(kept, holds);
        return input_stick(input, input->held);
    }
    const struct stick first = kept->at[0].stick;
    drop_first(kept, 1);
    return first;
}

struct stick kept_presses_take_step(struct kept_presses *kept, const struct input *input)
{
    const struct stick next = kept->at[0].stick;
    const uint8_t count = kept->count;
    /* Without a tick between them, two taps against a foe would be one long touch. */
    const bool bumps_again =
        count > 0 && !stick_is_idle(next) && next.x == kept->bump_x && next.y == kept->bump_y;
    const struct stick stick = bumps_again ? (struct stick){0} : take_step(kept, input);
    const struct stick obeyed = kept->count < count ? stick : (struct stick){0};
    kept->bump_x = obeyed.x;
    kept->bump_y = obeyed.y;
    return stick;
}

bool kept_presses_take_action(struct kept_presses *kept)
{
    const bool is_due = kept->count > 0 && is_action(kept->at[0]);
    if (is_due)
        drop_first(kept, 1);
    return is_due;
}

struct stick kept_presses_one_tap(struct kept_presses *kept, const struct input *input,
                                  bool stepping)
{
    const struct stick held = input_stick(input, input->held);
    const struct stick fresh = input_stick(input, input->pressed);
    const bool had_tap = kept->count > 0;
    const struct stick tap = kept->at[0].stick;
    if (stepping != had_tap)
        *kept = (struct kept_presses){.at = {{.stick = fresh}}, .count = !stick_is_idle(fresh)};
    return !had_tap || (stick_is_idle(fresh) && stick_includes(held, tap)) ? held : tap;
}
