#include "core/script/thread.h"

#include <string.h>

#include "core/script/cache.h"
#include "core/script/conversation.h"
#include "core/script/interpret.h"
#include "core/script/program.h"

enum {
    INDEX_MIN_SLOTS = 16
};

static struct script_state *state_of(koma_world *world)
{
    return &world->state.progress.scripts;
}

static bool is_same(struct subject a, struct subject b)
{
    return a.index == b.index && a.generation == b.generation && a.kind == b.kind &&
           a.scene == b.scene;
}

/* The slot that has the thread of this handler and `self`, or the empty one where it belongs. */
static uint32_t *slot_for(koma_world *world, uint32_t handler, struct subject self)
{
    const struct thread_index *index = &world->script_cache->index;
    const uint32_t mask = index->slots.count - 1;
    const uint64_t key =
        ((uint64_t)(handler * 0x9e3779b1U + self.generation + self.scene) << 32) | self.index;
    const uint64_t mixed = (key ^ key >> 29) * UINT64_C(0x9e3779b97f4a7c15);
    for (uint32_t i = (uint32_t)(mixed >> 40);; i++) {
        uint32_t *slot = &index->slots.at[i & mask];
        if (*slot == NONE)
            return slot;
        const struct thread *thread = &state_of(world)->threads.at[*slot];
        if (thread->handler == handler && is_same(thread->self, self))
            return slot;
    }
}

/* Leaves room for one more thread. */
static bool make_index(koma_world *world)
{
    struct thread_index *index = &world->script_cache->index;
    const struct script_state *state = state_of(world);
    const uint32_t wanted = 2 * (state->threads.count + 1);
    if (index->made && index->slots.count >= wanted)
        return true;
    uint32_t slots = INDEX_MIN_SLOTS;
    while (slots < wanted)
        slots *= 2;
    if (!world_allocated(world, ARRAY_RESIZE(&index->slots, slots)))
        return false;
    memset(index->slots.at, 0xff, slots * sizeof *index->slots.at);
    for (uint32_t i = 0; i < state->threads.count; i++)
        *slot_for(world, state->threads.at[i].handler, state->threads.at[i].self) = i;
    return index->made = true;
}

static bool is_spent(const struct thread *thread)
{
    return thread->state == THREAD_ENDED && thread->cooldown_ticks == 0 &&
           thread->repeat_ticks == 0;
}

void thread_start(koma_world *world, uint32_t handler, const struct occasion *occasion)
{
    struct script_state *state = state_of(world);
    const struct handler *rules = &world->map->program->handlers.at[handler];
    if ((occasion->lasts && rules->repeat_ticks == 0) || scripts_halted(world) ||
        !make_index(world))
        return;
    uint32_t *slot = slot_for(world, handler, occasion->self);
    if (*slot != NONE) {
        struct thread *last = &state->threads.at[*slot];
        if (last->state != THREAD_ENDED || last->cooldown_ticks > 0 ||
            (occasion->lasts && last->repeat_ticks > 0))
            return;
        last->repeat_ticks = 0;
    }

    struct thread thread = {
        .state = THREAD_READY,
        .handler = handler,
        .statement = rules->first,
        .cooldown_ticks = rules->cooldown_ticks,
        .repeat_ticks = rules->repeat_ticks,
        .self = occasion->self,
        .other = occasion->other,
    };
    if (!occasion->deferred)
        interpret(world, &thread);
    if (is_spent(&thread))
        return;
    if (state->threads.count == THREADS_MAX)
        world_fail(world, KOMA_OVER_LIMIT, rules->line,
                   "at most %d handlers may be waiting or cooling down at once", THREADS_MAX);
    else if (world_allocated(world, ARRAY_PUSH(&state->threads, thread)))
        *slot = state->threads.count - 1;
}

/* Moves a thread past the statement that blocks it, if its time has come. */
static bool unblock(koma_world *world, struct thread *thread)
{
    switch (thread->state) {
    case THREAD_ENDED:
        return false;
    case THREAD_READY:
        return true;
    case THREAD_QUEUED:
        thread->ticks++;
        return false;
    case THREAD_WAITING:
        if (--thread->ticks > 0)
            return false;
        break;
    case THREAD_WALKING:
        if (interpret_is_walking(world, thread))
            return false;
        break;
    case THREAD_SPEAKING:
        if (!conversation_take_answer(world, thread))
            return false;
        break;
    }
    thread->statement++;
    thread->state = THREAD_READY;
    return true;
}

void threads_resume(koma_world *world)
{
    const struct script_state *state = state_of(world);
    for (uint32_t i = 0; i < state->threads.count; i++) {
        struct thread *thread = &state->threads.at[i];
        const bool was_speaking = thread->state == THREAD_SPEAKING;
        thread->cooldown_ticks -= thread->cooldown_ticks > 0;
        thread->repeat_ticks -= thread->repeat_ticks > 0;
        if (!unblock(world, thread))
            continue;
        interpret(world, thread);
        if (was_speaking && thread->state == THREAD_QUEUED)
            conversation_put_up(world, thread, true);
    }
}

void threads_settle(koma_world *world)
{
    struct script_state *state = state_of(world);
    const struct handler *handlers = world->map->program->handlers.at;
    struct thread *first_in_queue = NULL;
    uint32_t kept = 0;
    state->in_cutscene = false;
    for (uint32_t i = 0; i < state->threads.count && !world->state.progress.finished; i++) {
        if (is_spent(&state->threads.at[i]))
            continue;
        struct thread *thread = &state->threads.at[kept++];
        if (thread != &state->threads.at[i])
            *thread = state->threads.at[i];
        state->in_cutscene |= thread->state != THREAD_ENDED && handlers[thread->handler].cutscene;
        if (thread->state == THREAD_QUEUED &&
            (!first_in_queue || thread->ticks > first_in_queue->ticks))
            first_in_queue = thread;
    }
    state->threads.count = kept;
    conversation_settle(world, first_in_queue);
}
