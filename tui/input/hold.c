#include "tui/input/hold.h"

#include "core/base/fixed.h"
#include "tui/screen/clock.h"

enum {
    QUICK_TRAVEL = TAP_TRAVEL / 4, /* one cell across, so that a press shows at once */
    SHARE_SLACK = 3,               /* each change of share is a line in the recording */
};

struct hold hold_glide(const struct hold *last, uint8_t buttons, int64_t arrive_ms,
                       int64_t until_ms)
{
    struct hold hold = hold_start(buttons, HOLD_GLIDING, until_ms);
    hold.travel_left = TAP_TRAVEL;
    if (last->buttons == buttons)
        hold.travel_left += min32(last->travel_left, TAP_TRAVEL);
    hold.quick_travel_left = QUICK_TRAVEL;
    hold.arrive_ms = arrive_ms;
    return hold;
}

static int64_t ticks_until(int64_t then_ms, int64_t now_ms)
{
    return then_ms > now_ms ? (then_ms - now_ms) * KOMA_TICKS_PER_SECOND / MS_PER_SECOND + 1 : 1;
}

static uint8_t glide_share(const struct hold *hold, koma_fixed speed, int64_t now_ms)
{
    /* Travel is counted in ticks at a share of 1, which is the least that keeps a button down. */
    const int64_t spare =
        (int64_t)hold->travel_left * SHARE_FULL / speed - ticks_until(hold->until_ms, now_ms);
    const int64_t even = 1 + spare / ticks_until(hold->arrive_ms, now_ms);
    const int64_t quick = (int64_t)hold->quick_travel_left * SHARE_FULL / speed;
    const int64_t wanted = quick > even && quick <= spare ? quick : even;
    if (wanted >= SHARE_FULL)
        return SHARE_FULL;
    if (wanted >= hold->share && wanted <= hold->share + SHARE_SLACK)
        return hold->share;
    return wanted > 1 ? (uint8_t)wanted : 1;
}

void hold_tick(struct hold *hold, koma_fixed speed, int64_t now_ms)
{
    bool over = now_ms >= hold->until_ms;
    if (hold->kind == HOLD_GLIDING && speed > 0) {
        hold->share = glide_share(hold, speed, now_ms);
        const koma_fixed travel = (koma_fixed)((int64_t)speed * hold->share / SHARE_FULL);
        hold->travel_left -= travel;
        hold->quick_travel_left -= travel;
        over |= hold->travel_left < 0;
    }
    if (over && hold->ticked)
        *hold = (struct hold){0};
    else
        hold->ticked = true;
}
