#include "tui/screen/quality.h"

#include "tui/system/clock.h"

enum {
    HEAVY_FRAMES_TO_FALL = 3,
    /* A link that takes this long over one frame cannot carry a fade, which repaints the view. */
    HUGE_FRAME_MS = 400,
    STEP_WITHOUT_FADES = 2,
    LAST_STEP = QUALITY_STEPS - 1,
    /* A frame is light if the step above could carry so many of it in place of one. */
    LIGHT_SHARE = 3,
    FRAMES_TO_RISE_ON_FASTER_LINK = 30,
    FRAMES_TO_RISE = 600,
    FAILED_RISES_MAX = 6,
};

/* The picture's age is about the link's delay and twice the time that a frame takes to send. Each
 * step looks worse than the last, so each is put off for longer. */
static const struct {
    enum color_depth depth;
    koma_effects effects;
    int64_t heavy_ms;
} STEPS[QUALITY_STEPS] = {
    {DEPTH_TRUE, KOMA_EFFECTS_FULL, 60},      {DEPTH_256, KOMA_EFFECTS_FULL, 100},
    {DEPTH_256, KOMA_EFFECTS_REDUCED, 130},   {DEPTH_256, KOMA_EFFECTS_NONE, 170},
    {DEPTH_16, KOMA_EFFECTS_NONE, INT64_MAX},
};

static void move_to_step(struct quality *quality, uint32_t step)
{
    const bool rises = step < quality->step;
    if (!rises && quality->has_risen && quality->failed_rises < FAILED_RISES_MAX)
        quality->failed_rises++;
    quality->has_risen = rises;
    quality->step = step;
    quality->heavy_frames = quality->light_frames = 0;
}

static uint32_t step_to_fall_to(struct quality *quality, int64_t sending_ms)
{
    const bool huge = sending_ms > HUGE_FRAME_MS;
    if (sending_ms > STEPS[quality->step].heavy_ms)
        quality->heavy_frames++;
    else if (quality->heavy_frames > 0)
        quality->heavy_frames--;
    if (huge && quality->step < STEP_WITHOUT_FADES)
        return STEP_WITHOUT_FADES;
    if (quality->heavy_frames < HEAVY_FRAMES_TO_FALL)
        return quality->step;
    return huge ? LAST_STEP : quality->step + 1;
}

static bool rises(struct quality *quality, int64_t sending_ms, int64_t rate)
{
    if (quality->step == 0)
        return false;
    const bool light = sending_ms * LIGHT_SHARE < STEPS[quality->step - 1].heavy_ms;
    quality->light_frames = light ? quality->light_frames + 1 : 0;
    const bool faster = rate > 2 * quality->fell_at_rate[quality->step];
    const uint32_t needed = faster ? FRAMES_TO_RISE_ON_FASTER_LINK : FRAMES_TO_RISE;
    return quality->light_frames >= needed << quality->failed_rises;
}

bool quality_note_frame(struct quality *quality, int64_t bytes, int64_t rate)
{
    const int64_t sending_ms = bytes * MS_PER_SECOND / (rate + 1);
    const uint32_t before = quality->step;
    const uint32_t lower = step_to_fall_to(quality, sending_ms);
    if (lower > before) {
        move_to_step(quality, lower);
        for (uint32_t step = before + 1; step <= lower; step++)
            quality->fell_at_rate[step] = rate;
    } else if (rises(quality, sending_ms, rate)) {
        move_to_step(quality, before - 1);
    }
    return quality->step != before;
}

enum color_depth quality_depth(const struct quality *quality)
{
    return STEPS[quality->step].depth;
}

koma_effects quality_effects(const struct quality *quality)
{
    return STEPS[quality->step].effects;
}
