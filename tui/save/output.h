/* How far one of a game's two files has got with its history, and why it gets no further. */
#ifndef KOMA_SAVE_OUTPUT_H
#define KOMA_SAVE_OUTPUT_H

#include "tui/save/history.h"

enum {
    /* About a second: a paused game is flushed too, though its ticks stand still. */
    OUTPUT_RETRY_FLUSHES = 120
};

struct output {
    bool wanted;    /* it is still to be written to */
    uint64_t sent;  /* bytes of the history */
    int failure;    /* the errno of the last write, or 0 */
    uint32_t pause; /* flushes until the next try */
};

static inline bool output_is_behind(const struct output *output, const struct history *history)
{
    return output->wanted && output->sent < history_size(history);
}

/* Call it once in each flush. */
static inline bool output_is_due(struct output *output, const struct history *history)
{
    output->pause -= output->pause > 0;
    return output->pause == 0 && output_is_behind(output, history);
}

static inline void output_note(struct output *output, int failure)
{
    output->failure = failure;
    output->pause = failure ? OUTPUT_RETRY_FLUSHES : 0;
}

static inline void output_give_up(struct output *output, int failure)
{
    if (output->wanted)
        output_note(output, failure);
    output->wanted = false;
}

#endif
