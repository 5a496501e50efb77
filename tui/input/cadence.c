#include "tui/input/cadence.h"

#include "core/base/fixed.h"

enum {
    JITTER_MS = 50,
    RELEASE_MIN_MS = 120,
    RELEASE_MAX_MS = 250,
};

static int32_t median_gap_ms(const struct cadence *cadence)
{
    const uint32_t count = cadence->gap_count < CADENCE_GAPS ? cadence->gap_count : CADENCE_GAPS;
    int32_t sorted[CADENCE_GAPS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = i;
        for (; place > 0 && sorted[place - 1] > cadence->gaps_ms[i]; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = cadence->gaps_ms[i];
    }
    return sorted[count / 2];
}

int32_t cadence_release_ms(const struct cadence *cadence)
{
    return clamp32(2 * median_gap_ms(cadence) + JITTER_MS, RELEASE_MIN_MS, RELEASE_MAX_MS);
}

bool cadence_hear(struct cadence *cadence, uint32_t code, int64_t now_ms)
{
    const int32_t gap_max_ms = cadence->repeating ? cadence_release_ms(cadence) : REPEAT_GAP_MAX_MS;
    cadence->gap_ms = code == cadence->code ? now_ms - cadence->at_ms : INT64_MAX;
    cadence->code = code;
    cadence->at_ms = now_ms;
    cadence->repeating = cadence->gap_ms <= gap_max_ms;
    if (cadence->repeating)
        cadence->gaps_ms[cadence->gap_count++ % CADENCE_GAPS] = (int32_t)cadence->gap_ms;
    return cadence->repeating;
}
