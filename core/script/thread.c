#include "core/script/thread.h"

#include "core/base/random.h"
#include "core/script/cache.h"
#include "core/script/conversation.h"
#include "core/script/interpret.h"
#include "core/script/program.h"

static struct script_state *state_of(koma_world *world)
{
    return &world->state.progress.scripts;
}

static bool is_same(struct subject a, struct subject b)
{
    return a.index == b.index && a.generation == b.generation && a.kind == b.kind &&
           a.scene == b.scene;
}

static bool is_spent(const struct thread *thread)
{
    return thread->state == THREAD_ENDED && thread->cooldown_ticks == 0 &&
           thread->repeat_ticks == 0;
}

static uint32_t key_of(uint32_t handler, struct subject self)
{
    return random_stream((uint64_t)handler << 32 | (self.generation + self.scene), self.index);
}

/* The thread of this handler and `self` that is not spent, or NULL. Updates the index first. */
static struct thread *find_thread(koma_world *world, uint32_t handler, struct subject self)
{
    struct script_cache *cache = world->script_cache;
    const struct script_state *state = state_of(world);
    if (cache->indexed_threads == 0)
        table_clear(&cache->thread_index);
    while (cache->indexed_threads < state->threads.count) {
        const struct thread *thread = &state->threads.at[cache->indexed_threads];
        const uint32_t key = key_of(thread->handler, thread->self);
        world_allocated(world, table_add(&cache->thread_index, key, cache->indexed_threads++));
    }
    struct table_search search = table_search(&cache->thread_index, key_of(handler, self));
    for (const uint32_t *index; (index = table_next(&search));) {
        struct thread *thread = &state->threads.at[*index];
        if (thread->handler == handler && is_same(thread->self, self) && !is_spent(thread))
            return thread;
    }
    return NULL;
}

void thread_start(koma_world *world, uint32_t handler, const struct occasion *occasion)
{
    struct script_state *state = state_of(world);
    const struct handler *rules = &world->map->program->handlers.at[handler];
    if ((occasion->lasts && rules->repeat_ticks == 0) || scripts_halted(world))
        return;
    struct thread *last = find_thread(world, handler, occasion->self);
    if (last) {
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
    else
        world_allocated(world, ARRAY_PUSH(&state->threads, thread));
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
