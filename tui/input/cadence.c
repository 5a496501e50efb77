#include "tui/input/cadence.h"

#include "core/base/fixed.h"

enum {
    BATCH_GAP_MAX_MS = 5,
    TAP_GAP_MIN_MS = 65, /* nobody taps one key faster */
    REPEAT_GAP_MAX_MS = 105,
    BATCH_PERIOD_MAX_MS = 250, /* mosh's longest */
    USUAL_DELAY_MS = 500,
    USUAL_DELAY_MIN_MS = 220,
    USUAL_DELAY_MAX_MS = 660,
    DELAY_JITTER_MS = 100,
    GAP_JITTER_MS = 50,
    MISSED_GAP_MAX_MS = 70,
    INHUMAN_EVENTS_IN_A_HOLD = 3,
};

static void add_timing(struct timings *timings, int64_t ms)
{
    timings->ms[timings->count++ % TIMINGS_KEPT] = (int32_t)ms;
}

/* 0 if there are none. */
static int32_t median_ms(const struct timings *timings)
{
    const uint32_t count = timings->count < TIMINGS_KEPT ? timings->count : TIMINGS_KEPT;
    int32_t sorted[TIMINGS_KEPT] = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = i;
        for (; place > 0 && sorted[place - 1] > timings->ms[i]; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = timings->ms[i];
    }
    return sorted[count / 2];
}

/* How long the link keeps events back to send them together, or 0. */
static int32_t batch_period_ms(const struct cadence *cadence)
{
    const int32_t gap_ms = median_ms(&cadence->gaps);
    return gap_ms > REPEAT_GAP_MAX_MS ? gap_ms : 0;
}

/* A remembered delay may be another keyboard's, and batches blur a measured one. */
static bool delay_is_certain(const struct cadence *cadence)
{
    return cadence->delays.count > 0 && cadence->gaps.count > 0 && batch_period_ms(cadence) == 0;
}

int32_t cadence_known_delay_ms(const struct cadence *cadence)
{
    return cadence->delays.count > 0 ? median_ms(&cadence->delays) : cadence->remembered_delay_ms;
}

int32_t cadence_first_repeat_ms(const struct cadence *cadence)
{
    const int32_t known_ms = cadence_known_delay_ms(cadence);
    return (known_ms ? known_ms : USUAL_DELAY_MS) + batch_period_ms(cadence);
}

int32_t cadence_first_repeat_limit_ms(const struct cadence *cadence)
{
    const int32_t least_ms = delay_is_certain(cadence) ? 0 : USUAL_DELAY_MAX_MS;
    return max32(cadence_known_delay_ms(cadence), least_ms) + batch_period_ms(cadence) +
           DELAY_JITTER_MS;
}

int32_t cadence_release_ms(const struct cadence *cadence)
{
    const int32_t gap_ms = cadence->gaps.count > 0
                               ? min32(median_ms(&cadence->gaps), BATCH_PERIOD_MAX_MS)
                               : BATCH_PERIOD_MAX_MS;
    return max32(gap_ms + min32(gap_ms, MISSED_GAP_MAX_MS) + GAP_JITTER_MS, RELEASE_MIN_MS);
}

static bool may_be_first_repeat(const struct cadence *cadence, int64_t pause_ms)
{
    if (pause_ms > REPEAT_DELAY_MAX_MS)
        return false;
    return !delay_is_certain(cadence) ||
           abs32((int32_t)pause_ms - cadence_known_delay_ms(cadence)) <= DELAY_JITTER_MS;
}

/* Whether an event that comes quickly after the same key shows that the key is held. */
static bool shows_a_hold(const struct cadence *cadence, int64_t gap_ms)
{
    if (cadence->pause_ms > REPEAT_DELAY_MAX_MS)
        return cadence->inhuman_events >= INHUMAN_EVENTS_IN_A_HOLD;
    if (gap_ms < TAP_GAP_MIN_MS)
        return true;
    /* Quick taps are as far apart as slow repeats, so all else must fit a hold. */
    const bool repeats_may_be_slow =
        cadence->gaps.count == 0 || median_ms(&cadence->gaps) >= TAP_GAP_MIN_MS;
    return repeats_may_be_slow && cadence->beat == BEAT_UNSURE &&
           cadence->pause_ms >= USUAL_DELAY_MIN_MS;
}

/* A hold has begun. The pause before it was the repeat delay, unless it was the link's doing. */
static void learn_from_pause(struct cadence *cadence)
{
    const int64_t pause_ms = cadence->pause_ms;
    if (cadence->before_pause == BEAT_REPEAT) {
        if (cadence->batched && pause_ms <= BATCH_PERIOD_MAX_MS + GAP_JITTER_MS)
            add_timing(&cadence->gaps, pause_ms);
    } else if (cadence->quick_events == 1 && pause_ms >= REPEAT_DELAY_MIN_MS &&
               pause_ms <= REPEAT_DELAY_MAX_MS &&
               (cadence->before_pause == BEAT_PRESS || !cadence->batched)) {
        add_timing(&cadence->delays, pause_ms);
    }
}

static enum beat classify(struct cadence *cadence, int64_t gap_ms)
{
    if (cadence->beat == BEAT_REPEAT && gap_ms <= cadence_release_ms(cadence))
        return BEAT_REPEAT;
    if (gap_ms > REPEAT_GAP_MAX_MS) {
        cadence->pause_ms = gap_ms;
        cadence->before_pause = cadence->beat;
        cadence->quick_events = cadence->inhuman_events = 0;
        return may_be_first_repeat(cadence, gap_ms) ? BEAT_UNSURE : BEAT_PRESS;
    }
    cadence->quick_events++;
    if (gap_ms >= TAP_GAP_MIN_MS)
        cadence->inhuman_events = 0;
    else if (!cadence->batched)
        cadence->inhuman_events++;
    if (!shows_a_hold(cadence, gap_ms))
        return BEAT_PRESS;
    learn_from_pause(cadence);
    return BEAT_REPEAT;
}

enum beat cadence_hear(struct cadence *cadence, uint32_t code, int64_t now_ms)
{
    const int64_t gap_ms = code == cadence->code ? now_ms - cadence->at_ms : INT64_MAX;
    cadence->batched = cadence->code && now_ms - cadence->at_ms <= BATCH_GAP_MAX_MS;
    cadence->again = gap_ms <= REPEAT_DELAY_MAX_MS;
    cadence->beat = classify(cadence, gap_ms);
    cadence->code = code;
    cadence->at_ms = now_ms;
    if (cadence->beat == BEAT_REPEAT && !cadence->batched)
        add_timing(&cadence->gaps, gap_ms);
    return cadence->beat;
}

void cadence_hear_exact(struct cadence *cadence, uint32_t code, bool down, int64_t now_ms)
{
    if (!down && code != cadence->code)
        return;
    cadence->code = down ? code : 0;
    cadence->at_ms = now_ms;
    cadence->beat = BEAT_PRESS;
    cadence->batched = cadence->again = false;
    cadence->pause_ms = INT64_MAX;
}
