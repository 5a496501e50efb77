#include "tui/input/hold.h"

#include "core/base/fixed.h"
#include "tui/system/clock.h"

enum {
    QUICK_TRAVEL = TAP_TRAVEL / 4, /* one cell across, so that a press shows at once */
    STRENGTH_SLACK = 3,            /* each change of strength is a line in the recording */
};

static int32_t ticks_in(int64_t duration_ms)
{
    return (int32_t)(duration_ms * KOMA_TICKS_PER_SECOND / MS_PER_SECOND) + 1;
}

struct hold hold_glide(const struct hold *last, uint8_t buttons, int32_t travel_ms,
                       int64_t until_ms, int64_t now_ms)
{
    struct hold hold = hold_start(buttons, HOLD_GLIDING, until_ms);
    hold.travel_left = TAP_TRAVEL;
    if (last->buttons == buttons)
        hold.travel_left += min32(last->travel_left, TAP_TRAVEL);
    hold.quick_travel_left = QUICK_TRAVEL;
    hold.travel_ticks = ticks_in(travel_ms);
    hold.waiting_ticks = ticks_in(until_ms - now_ms - travel_ms);
    return hold;
}

bool hold_hurry(struct hold *hold)
{
    hold->travel_ticks = 0;
    return hold->kind == HOLD_GLIDING && hold->strength > 1;
}

static uint8_t glide_strength(const struct hold *hold, koma_fixed speed)
{
    /* Travel is counted in ticks at a strength of 1, the least that keeps a button down. */
    const int64_t spare = (int64_t)hold->travel_left * STRENGTH_FULL / speed - hold->waiting_ticks;
    const int64_t even = spare / max32(hold->travel_ticks, 1);
    const int64_t quick = (int64_t)hold->quick_travel_left * STRENGTH_FULL / speed;
    const int64_t wanted = quick > even && quick <= spare ? quick : even;
    if (wanted >= STRENGTH_FULL)
        return STRENGTH_FULL;
    if (wanted >= hold->strength && hold->travel_ticks > 0 &&
        wanted <= hold->strength + STRENGTH_SLACK)
        return hold->strength;
    return wanted > 1 ? (uint8_t)wanted : 1;
}

void hold_tick(struct hold *hold, koma_fixed speed, int64_t now_ms)
{
    bool over = now_ms >= hold->until_ms || hold->ticks == hold->ticks_max;
    if (hold->kind == HOLD_GLIDING && speed > 0) {
        hold->strength = glide_strength(hold, speed);
        const koma_fixed travel = (koma_fixed)((int64_t)speed * hold->strength / STRENGTH_FULL);
        hold->travel_left -= travel;
        hold->quick_travel_left -= travel;
        hold->travel_ticks -= hold->travel_ticks > 0;
        over |= hold->travel_left < 0;
    }
    if (over && hold->ticks > 0)
        *hold = (struct hold){0};
    else
        hold->ticks++;
}
