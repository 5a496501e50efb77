/* The frames of a thread that is kept: its handler's, and one for each script that it is within. */
#ifndef KOMA_STATE_FRAMES_H
#define KOMA_STATE_FRAMES_H

#include "core/map/program.h"
#include "core/state/threads.h"

struct thread_frame {
    uint32_t statement; /* that it is at */
    uint32_t call;      /* the instruction that called the next frame's script, or NONE */
    uint32_t link;      /* which of its registers is the link, or NONE for the handler's */
    struct items registers;
};

/* For a thread that has not ended. Writes `call_count` frames and one more, outermost first. */
void thread_frames(const struct program *program, const struct script_state *state,
                   const struct thread *thread, struct thread_frame *frames);

/* For a statement of a script: which register of its frame holds the instruction that called it. */
static inline uint32_t frame_link(const struct program *program, uint32_t statement)
{
    return program->scripts.at[program->statements.at[statement].script].parameters.count;
}

#endif
