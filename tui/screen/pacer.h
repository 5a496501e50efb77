/*
 * Keeps frames from queueing on a slow link, where a write never blocks but the picture falls
 * behind. Each frame ends with a probe that the terminal answers, and the answers give the link's
 * round trip and bandwidth. The next frame goes when the link is about to fall idle, unless an
 * answer is late. Pure: the caller brings the time.
 */
#ifndef KOMA_SCREEN_PACER_H
#define KOMA_SCREEN_PACER_H

#include <stdbool.h>
#include <stdint.h>

enum {
    PACER_MARKS_MAX = 128,
    PACER_RATES = 16,
};

/* Answers say nothing of which question they are for, so they are counted off. A fence is a
 * question with another answer, which sets the count right if one was lost. */
enum mark_kind {
    MARK_PROBE,
    MARK_FENCE,
};

struct mark {
    enum mark_kind kind;
    uint32_t frame;     /* the last one sent before it */
    uint64_t sent, had; /* bytes sent up to it; and bytes known to have arrived by then */
    uint32_t size;      /* bytes since the mark before */
    int64_t sent_us, had_us;
};

/* Zeroed, it is ready. */
struct pacer {
    struct mark marks[PACER_MARKS_MAX]; /* unanswered: a ring */
    uint32_t first, count;
    uint64_t sent, arrived; /* bytes */
    int64_t arrived_us, answered_us;
    uint32_t frame_sent, frame_arrived;

    bool answers;               /* the terminal has answered a probe */
    bool ignores_probes;        /* it has passed one over, and answered a fence */
    int64_t round_trip_us;      /* the shortest */
    int64_t rates[PACER_RATES]; /* bytes a second */
    uint32_t rate_count;
    int64_t quiet_until_us; /* after the round trip was measured anew; 0 before */
};

/* Notes that `size` bytes went out, ending in a question. */
void pacer_ask(struct pacer *pacer, enum mark_kind kind, uint32_t size, int64_t now_us);
void pacer_hear(struct pacer *pacer, enum mark_kind kind, int64_t now_us);

/* Counts a new frame. True if it should end in a probe. */
bool pacer_begin_frame(struct pacer *pacer);

bool pacer_has_room(const struct pacer *pacer, int64_t now_us);

/* Whether a question should go now, with no frame before it; and if so, which. */
bool pacer_wants_question(struct pacer *pacer, int64_t now_us, enum mark_kind *kind);

/* False when no answer is due, or the terminal has been asked for a second and never answered. */
bool pacer_expects_answer(const struct pacer *pacer, int64_t now_us);

/* Stops waiting for the answers that are due, but keeps what is known of the link. */
void pacer_forget(struct pacer *pacer);

/* The frame on show when the terminal sent what is being read now. */
uint32_t pacer_frame_seen(const struct pacer *pacer);

#endif
