#include "core/state/frames.h"

#include <assert.h>

void thread_frames(const struct program *program, const struct script_state *state,
                   const struct thread *thread, struct thread_frame *frames)
{
    struct value *first =
        thread->registers.count > 0 ? state->registers.at + thread->registers.first : NULL;
    struct frame_cursor frame = {thread->statement, NONE, thread->base, thread->call_count};
    uint32_t end = thread->registers.count;
    for (; frame.depth > 0; frame = frame_caller(program, first, frame)) {
        assert(first); /* a call keeps its link in a register */
        frames[frame.depth] = (struct thread_frame){frame.statement,
                                                    frame.call,
                                                    frame_link(program, frame.statement),
                                                    {first + frame.base, end - frame.base}};
        end = frame.base;
    }
    frames[0] = (struct thread_frame){frame.statement, frame.call, NONE, {first, end}};
}
