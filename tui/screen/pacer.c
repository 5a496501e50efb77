#include "tui/screen/pacer.h"

#include <string.h>

#include "tui/screen/clock.h"

enum {
    FIRST_ANSWER_US = US_PER_SECOND,
    OVERDUE_US = US_PER_SECOND,
    STALL_US = 100 * US_PER_MS,
    JITTER_US = 20 * US_PER_MS,
    SLACK_US = 2 * JITTER_US,
    DOUBTFUL_TRIP_US = 50 * US_PER_MS,
    QUIET_US = 20 * US_PER_MS,
    CLOCK_NOISE_US = 2 * US_PER_MS,
    MARKS_KEPT_FOR_FENCES = 16,
    PACKET_HEADER_BYTES = 90, /* SSH's and TCP's */
};

static const struct mark *mark_at(const struct pacer *pacer, uint32_t index)
{
    return &pacer->marks[(pacer->first + index) % PACER_MARKS_MAX];
}

void pacer_ask(struct pacer *pacer, enum mark_kind kind, uint32_t size, int64_t now_us)
{
    /* Left out, headers make a link seem too slow for a large frame. Some links have none, so they
     * never count for more than an eighth. */
    size += size / 8 < PACKET_HEADER_BYTES ? size / 8 : PACKET_HEADER_BYTES;
    pacer->sent += size;
    if (pacer->count == PACER_MARKS_MAX)
        return;
    if (pacer->count == 0)
        pacer->arrived_us = now_us; /* an idle link is not a slow one */
    pacer->marks[(pacer->first + pacer->count++) % PACER_MARKS_MAX] = (struct mark){
        .kind = kind,
        .frame = pacer->frame_sent,
        .sent = pacer->sent,
        .had = pacer->arrived,
        .size = size,
        .sent_us = now_us,
        .had_us = pacer->arrived_us,
    };
}

static int64_t bandwidth(const struct pacer *pacer)
{
    int64_t best = 0;
    for (uint32_t i = 0; i < PACER_RATES; i++)
        best = pacer->rates[i] > best ? pacer->rates[i] : best;
    return best;
}

static int64_t rate_of(uint64_t bytes, int64_t duration_us)
{
    return (int64_t)bytes * US_PER_SECOND / (duration_us + CLOCK_NOISE_US);
}

/* The link carries at least what it has delivered. It also carried this one frame in the time by
 * which the answer was late, which reveals a fast link while there is little to send. */
static void measure(struct pacer *pacer, const struct mark *mark, int64_t now_us)
{
    const int64_t trip_us = now_us - mark->sent_us;
    if (trip_us + JITTER_US < pacer->round_trip_us)
        memset(pacer->rates, 0, sizeof pacer->rates); /* they were reckoned from a wrong one */
    if (!pacer->answers || trip_us < pacer->round_trip_us)
        pacer->round_trip_us = trip_us;
    pacer->answers = true;

    const int64_t delivered = rate_of(mark->sent - mark->had, now_us - mark->had_us);
    const int64_t late_us = trip_us - pacer->round_trip_us;
    const int64_t alone = rate_of(mark->size, late_us);
    const int64_t rate = delivered > alone ? delivered : alone;
    /* A small frame that came on time is no sign that the link has slowed. */
    if (late_us > JITTER_US || rate > bandwidth(pacer))
        pacer->rates[pacer->rate_count++ % PACER_RATES] = rate;
}

void pacer_hear(struct pacer *pacer, enum mark_kind kind, int64_t now_us)
{
    uint32_t index = 0;
    while (index < pacer->count && mark_at(pacer, index)->kind != kind)
        index++;
    if (index == pacer->count)
        return;

    const struct mark *mark = mark_at(pacer, index);
    if (kind == MARK_PROBE)
        measure(pacer, mark, now_us);
    else if (!pacer->answers && mark_at(pacer, 0)->kind == MARK_PROBE)
        pacer->ignores_probes = true;
    pacer->arrived = mark->sent;
    pacer->arrived_us = pacer->answered_us = now_us;
    pacer->frame_arrived = mark->frame;
    pacer->first = (pacer->first + index + 1) % PACER_MARKS_MAX;
    pacer->count -= index + 1;
}

bool pacer_begin_frame(struct pacer *pacer)
{
    return (++pacer->frame_sent == 1 && !pacer->ignores_probes) || pacer->answers;
}

bool pacer_expects_answer(const struct pacer *pacer, int64_t now_us)
{
    return pacer->count > 0 && (pacer->answers || pacer->ignores_probes ||
                                now_us - mark_at(pacer, 0)->sent_us < FIRST_ANSWER_US);
}

/* The first probe may have shared a packet with the first frame, and so have measured that. */
static bool doubts_round_trip(const struct pacer *pacer)
{
    return pacer->round_trip_us > DOUBTFUL_TRIP_US && pacer->frame_sent > 0 &&
           !pacer->quiet_until_us;
}

bool pacer_has_room(const struct pacer *pacer, int64_t now_us)
{
    if (doubts_round_trip(pacer) || now_us < pacer->quiet_until_us)
        return false;
    if (pacer->count == 0 || pacer->frame_sent == 0)
        return true;
    if (!pacer->answers)
        return pacer->ignores_probes || !pacer_expects_answer(pacer, now_us);

    /* Works out when the link's narrowest part will have passed each frame. */
    const int64_t rate = bandwidth(pacer) + 1;
    int64_t passing_us = 0;
    int64_t passed_us = pacer->answered_us - pacer->round_trip_us;
    for (uint32_t i = 0; i < pacer->count; i++) {
        const struct mark *mark = mark_at(pacer, i);
        passing_us = (int64_t)mark->size * US_PER_SECOND / rate;
        passed_us = (passed_us > mark->sent_us ? passed_us : mark->sent_us) + passing_us;
        const int64_t grace_us = passing_us < STALL_US / 2 ? STALL_US - passing_us : STALL_US / 2;
        if (i == 0 && now_us > passed_us + pacer->round_trip_us + grace_us)
            return false;
    }
    /* Small frames may queue a little, which rides out jitter and lets a low estimate rise. */
    const int64_t slack_us = SLACK_US + pacer->round_trip_us / 8 - passing_us;
    return passed_us < now_us + (slack_us > 0 ? slack_us : 0) &&
           pacer->count < PACER_MARKS_MAX - MARKS_KEPT_FOR_FENCES;
}

/* Answers are so late that one may have been lost. */
static bool is_overdue(const struct pacer *pacer, int64_t now_us)
{
    if (!pacer->answers || pacer->count == 0 || pacer->count == PACER_MARKS_MAX)
        return false;
    /* Each fence waits as long again, so a link that is down costs few bytes. */
    const int64_t last_asked_us = mark_at(pacer, pacer->count - 1)->sent_us;
    const int64_t waited_us = last_asked_us - mark_at(pacer, 0)->sent_us;
    return now_us - last_asked_us > waited_us + pacer->round_trip_us + OVERDUE_US;
}

bool pacer_wants_question(struct pacer *pacer, int64_t now_us, enum mark_kind *kind)
{
    if (pacer->count == 0 && doubts_round_trip(pacer)) {
        /* Frames that went out with no probe may still be on the link; then this only waits for
         * them. */
        if (pacer->frame_arrived == pacer->frame_sent)
            pacer->quiet_until_us = now_us + QUIET_US;
        *kind = MARK_PROBE;
        return true;
    }
    *kind = MARK_FENCE;
    return is_overdue(pacer, now_us);
}

void pacer_forget(struct pacer *pacer)
{
    pacer->count = 0;
    pacer->arrived = pacer->sent;
    pacer->frame_arrived = pacer->frame_sent;
}

uint32_t pacer_frame_seen(const struct pacer *pacer)
{
    return pacer->answers && pacer->frame_arrived > 0 ? pacer->frame_arrived : pacer->frame_sent;
}
