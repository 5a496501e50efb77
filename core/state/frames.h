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

/* A frame by its place among a thread's registers, for going through them from the innermost. */
struct frame_cursor {
    uint32_t statement; /* that it is at; NONE past the outermost, and outside the map's code */
    uint32_t call;      /* as in a thread_frame */
    uint32_t base, depth;
};

/* For a statement of a script: which register of its frame holds the instruction that called it. */
static inline uint32_t frame_link(const struct program *program, uint32_t statement)
{
    return program->scripts.at[program->statements.at[statement].script].parameters.count;
}

static inline struct frame_cursor frame_caller(const struct program *program,
                                               const struct value *registers,
                                               struct frame_cursor frame)
{
    if (frame.depth == 0)
        return (struct frame_cursor){.statement = NONE};
    const uint32_t call =
        (uint32_t)value_int32(registers[frame.base + frame_link(program, frame.statement)]);
    return (struct frame_cursor){program->sites.at[call].statement, call,
                                 frame.base - program->code.at[call].a, frame.depth - 1};
}

#endif
