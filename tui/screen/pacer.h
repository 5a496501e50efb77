/*
 * Keeps frames from queueing on a slow link, where a write never blocks but the picture falls
 * behind. Each frame ends with a question that the terminal answers, and the answers give the
 * link's round trip and bandwidth. The next frame goes when the link is about to fall idle, unless
 * an answer is late. The pacer does no input or output, and the caller brings the time.
 *
 * OpenSSH's client takes the answers for typing, and pads the link. Asking less often would not
 * stop that: see docs/performance.md.
 */
#ifndef KOMA_SCREEN_PACER_H
#define KOMA_SCREEN_PACER_H

#include <stdbool.h>
#include <stdint.h>

enum {
    PACER_QUESTIONS_MAX = 128, /* unanswered at once */
    PACER_RATES = 16,          /* the bandwidth is the best of this many recent samples */
};

/* An answer does not say which question it is for, so it is matched to the oldest of its kind. */
enum question_kind {
    /* A status request. It ends a frame, and its answer is timed. */
    QUESTION_PROBE,
    /* A request for the device's attributes. Answers come in order, so this one's shows that any
     * earlier probe which is still unanswered was lost or ignored. */
    QUESTION_FENCE,
};

struct question {
    enum question_kind kind;
    uint32_t frame; /* the last one sent before it */
    uint32_t size;  /* bytes since the question before */
    uint64_t sent;  /* bytes in all, up to its end */
    int64_t sent_us;
    /* The pacer's `arrived` and `arrived_us` when it was asked. */
    uint64_t known_arrived;
    int64_t known_arrived_us;
};

/* Zeroed, it is ready. */
struct pacer {
    struct question questions[PACER_QUESTIONS_MAX]; /* unanswered: a ring */
    uint32_t first, count;
    uint64_t sent, arrived; /* bytes in all; an answer shows what has arrived */
    int64_t arrived_us;     /* the last answer, or the end of an idle spell if that is later */
    int64_t answered_us;    /* the last answer */
    uint32_t arrived_size;  /* of what ended in the last question answered */
    uint32_t frame_sent, frame_arrived;

    bool answers;               /* the terminal has answered a probe */
    bool ignores_probes;        /* it has skipped one, and answered a fence */
    int64_t round_trip_us;      /* the shortest */
    int64_t rates[PACER_RATES]; /* bytes a second: a ring */
    uint32_t rate_count;
    /* Frames wait until then, while the round trip is measured again. 0 before that. */
    int64_t resume_us;
};

/* Notes that `size` bytes went out, ending in a question. */
void pacer_ask(struct pacer *pacer, enum question_kind kind, uint32_t size, int64_t now_us);

/* Notes an answer. One that matches no question is ignored. */
void pacer_hear(struct pacer *pacer, enum question_kind kind, int64_t now_us);

/* In bytes a second, as far as is known. */
int64_t pacer_bandwidth(const struct pacer *pacer);

/* Counts a new frame. True if it should end in a probe. */
bool pacer_begin_frame(struct pacer *pacer);

/* Whether a frame may go now. */
bool pacer_has_room(const struct pacer *pacer, int64_t now_us);

/* Whether a question should go now, with no frame before it; and if so, which. */
bool pacer_wants_question(struct pacer *pacer, int64_t now_us, enum question_kind *kind);

/* False when no answer is due, or the terminal has been asked for a second and never answered. */
bool pacer_expects_answer(const struct pacer *pacer, int64_t now_us);

/* Stops waiting for the answers that are due, but keeps what is known of the link. */
void pacer_forget(struct pacer *pacer);

/* The frame on show when the terminal sent what is being read now. */
uint32_t pacer_frame_seen(const struct pacer *pacer);

#endif
