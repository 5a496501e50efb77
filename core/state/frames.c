#include "core/state/frames.h"

#include <assert.h>

void thread_frames(const struct program *program, const struct script_state *state,
                   const struct thread *thread, struct thread_frame *frames)
{
    struct value *first =
        thread->registers.count > 0 ? state->registers.at + thread->registers.first : NULL;
    struct thread_frame frame = {thread->statement, NONE, NONE, {first, thread->registers.count}};
    uint32_t base = thread->base;
    for (uint32_t depth = thread->call_count; depth > 0; depth--) {
        assert(first); /* a call keeps its link in a register */
        const uint32_t link = frame_link(program, frame.statement);
        const uint32_t call = (uint32_t)value_int32(first[base + link]);
        frames[depth] = (struct thread_frame){
            frame.statement, frame.call, link, {first + base, frame.registers.count - base}};
        frame = (struct thread_frame){program->sites.at[call].statement, call, NONE, {first, base}};
        base -= program->code.at[call].a;
    }
    frames[0] = frame;
}
