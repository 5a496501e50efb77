#include "tui/screen/pacer.h"

#include <string.h>

#include "tui/system/clock.h"

enum {
    FIRST_ANSWER_US = US_PER_SECOND,     /* the wait for a terminal that may never answer */
    OVERDUE_US = US_PER_SECOND,          /* an answer this late may be lost */
    STALL_US = 100 * US_PER_MS,          /* an answer this late stops the frames */
    JITTER_US = 20 * US_PER_MS,          /* an answer this late is still on time */
    SLACK_US = 2 * JITTER_US,            /* how long a small frame may queue */
    REMEASURE_ABOVE_US = 50 * US_PER_MS, /* a longer first round trip is measured again */
    REMEASURE_PAUSE_US = 20 * US_PER_MS, /* keeps that probe out of the next frame's packet */
    CLOCK_NOISE_US = 2 * US_PER_MS,
    SLOTS_KEPT_FOR_FENCES = 16,
    PACKET_HEADER_BYTES = 90, /* SSH's and TCP's */
};

static const struct question *question_at(const struct pacer *pacer, uint32_t index)
{
    return &pacer->questions[(pacer->first + index) % PACER_QUESTIONS_MAX];
}

void pacer_ask(struct pacer *pacer, enum question_kind kind, uint32_t size, int64_t now_us)
{
    /* If headers were not counted, small frames would make the link seem slower than it is for a
     * large one. Some links have no headers, so they add at most an eighth. */
    size += size / 8 < PACKET_HEADER_BYTES ? size / 8 : PACKET_HEADER_BYTES;
    pacer->sent += size;
    if (pacer->count == PACER_QUESTIONS_MAX)
        return;
    if (pacer->count == 0)
        pacer->arrived_us = now_us; /* idle time must not lower the measured rate */
    pacer->questions[(pacer->first + pacer->count++) % PACER_QUESTIONS_MAX] = (struct question){
        .kind = kind,
        .frame = pacer->frame_sent,
        .sent = pacer->sent,
        .known_arrived = pacer->arrived,
        .size = size,
        .sent_us = now_us,
        .known_arrived_us = pacer->arrived_us,
    };
}

int64_t pacer_bandwidth(const struct pacer *pacer)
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

/* Samples the round trip and the bandwidth. The bandwidth is the higher of two estimates. One is
 * all the bytes that arrived while this question was out, over that time. The other is this frame's
 * size over the time that it added to the round trip, which finds a fast link that is mostly idle.
 */
static void measure(struct pacer *pacer, const struct question *question, int64_t now_us)
{
    const int64_t trip_us = now_us - question->sent_us;
    if (trip_us + JITTER_US < pacer->round_trip_us)
        memset(pacer->rates, 0, sizeof pacer->rates); /* they assumed a longer round trip */
    if (!pacer->answers || trip_us < pacer->round_trip_us)
        pacer->round_trip_us = trip_us;
    pacer->answers = true;

    const int64_t delivered =
        rate_of(question->sent - question->known_arrived, now_us - question->known_arrived_us);
    const int64_t late_us = trip_us - pacer->round_trip_us;
    const int64_t alone = rate_of(question->size, late_us);
    const int64_t rate = delivered > alone ? delivered : alone;
    /* A small frame that came on time is no sign that the link has slowed. */
    if (late_us > JITTER_US || rate > pacer_bandwidth(pacer))
        pacer->rates[pacer->rate_count++ % PACER_RATES] = rate;
}

void pacer_hear(struct pacer *pacer, enum question_kind kind, int64_t now_us)
{
    uint32_t index = 0;
    while (index < pacer->count && question_at(pacer, index)->kind != kind)
        index++;
    if (index == pacer->count)
        return;

    const struct question *question = question_at(pacer, index);
    if (kind == QUESTION_PROBE)
        measure(pacer, question, now_us);
    else if (!pacer->answers && question_at(pacer, 0)->kind == QUESTION_PROBE)
        pacer->ignores_probes = true;
    pacer->arrived = question->sent;
    pacer->arrived_size = question->size;
    pacer->arrived_us = pacer->answered_us = now_us;
    pacer->frame_arrived = question->frame;
    pacer->first = (pacer->first + index + 1) % PACER_QUESTIONS_MAX;
    pacer->count -= index + 1;
}

bool pacer_begin_frame(struct pacer *pacer)
{
    return (++pacer->frame_sent == 1 && !pacer->ignores_probes) || pacer->answers;
}

bool pacer_expects_answer(const struct pacer *pacer, int64_t now_us)
{
    return pacer->count > 0 && (pacer->answers || pacer->ignores_probes ||
                                now_us - question_at(pacer, 0)->sent_us < FIRST_ANSWER_US);
}

/* The first probe may have shared a packet with the large first frame, which would make the round
 * trip seem long. It is then measured once more, on an empty link. */
static bool must_remeasure(const struct pacer *pacer)
{
    return pacer->round_trip_us > REMEASURE_ABOVE_US && pacer->frame_sent > 0 && !pacer->resume_us;
}

bool pacer_has_room(const struct pacer *pacer, int64_t now_us)
{
    if (must_remeasure(pacer) || now_us < pacer->resume_us)
        return false;
    if (pacer->count == 0 || pacer->frame_sent == 0)
        return true;
    if (!pacer->answers)
        return pacer->ignores_probes || !pacer_expects_answer(pacer, now_us);

    /* Works out when the link will have sent each unanswered frame. If the oldest one's answer is
     * well past due, the link has stalled. */
    const int64_t rate = pacer_bandwidth(pacer) + 1;
    int64_t sending_us = 0;
    int64_t link_free_us = pacer->answered_us - pacer->round_trip_us;
    for (uint32_t i = 0; i < pacer->count; i++) {
        const struct question *question = question_at(pacer, i);
        sending_us = (int64_t)question->size * US_PER_SECOND / rate;
        link_free_us =
            (link_free_us > question->sent_us ? link_free_us : question->sent_us) + sending_us;
        const int64_t grace_us = sending_us < STALL_US / 2 ? STALL_US - sending_us : STALL_US / 2;
        if (i == 0 && now_us > link_free_us + pacer->round_trip_us + grace_us)
            return false;
    }
    /* Small frames may queue a little, which rides out jitter and lets a low estimate rise. */
    const int64_t slack_us = SLACK_US + pacer->round_trip_us / 8 - sending_us;
    return link_free_us < now_us + (slack_us > 0 ? slack_us : 0) &&
           pacer->count < PACER_QUESTIONS_MAX - SLOTS_KEPT_FOR_FENCES;
}

/* Answers are so late that one may have been lost. */
static bool is_overdue(const struct pacer *pacer, int64_t now_us)
{
    if (!pacer->answers || pacer->count == 0 || pacer->count == PACER_QUESTIONS_MAX)
        return false;
    /* The wait doubles with each fence, so a link that is down costs few bytes. */
    const int64_t last_asked_us = question_at(pacer, pacer->count - 1)->sent_us;
    const int64_t waited_us = last_asked_us - question_at(pacer, 0)->sent_us;
    return now_us - last_asked_us > waited_us + pacer->round_trip_us + OVERDUE_US;
}

bool pacer_wants_question(struct pacer *pacer, int64_t now_us, enum question_kind *kind)
{
    if (pacer->count == 0 && must_remeasure(pacer)) {
        /* Frames that went out with no probe may still be on the link. Then this probe only
         * finds when they have arrived, and the next one measures. */
        if (pacer->frame_arrived == pacer->frame_sent)
            pacer->resume_us = now_us + REMEASURE_PAUSE_US;
        *kind = QUESTION_PROBE;
        return true;
    }
    *kind = QUESTION_FENCE;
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
