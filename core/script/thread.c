#include "core/script/thread.h"

#include "core/map/program.h"
#include "core/script/conversation.h"
#include "core/script/scripts.h"
#include "core/state/actor.h"

static struct script_state *state_of(const struct scripts *scripts)
{
    return &scripts->sim->state.restartable.scripts;
}

static uint32_t visits_of(const struct scripts *scripts)
{
    return scripts->sim->state.restartable.visits.count;
}

/* The thread of this handler and `self` that is not spent, or NULL. Of those that stand still for a
 * visit, only the one that began it counts. Updates the index first. */
static struct thread *find_thread(struct scripts *scripts, uint32_t handler, struct subject self)
{
    const struct script_state *state = state_of(scripts);
    if (scripts->indexed_threads == 0)
        table_clear(&scripts->thread_index);
    while (scripts->indexed_threads < state->threads.count) {
        const struct thread *thread = &state->threads.at[scripts->indexed_threads];
        const uint32_t key = thread_key(thread->handler, thread->self);
        sim_allocated(scripts->sim,
                      table_add(&scripts->thread_index, key, scripts->indexed_threads++));
    }
    struct table_search search = table_search(&scripts->thread_index, thread_key(handler, self));
    for (const uint32_t *index; (index = table_next(&search));) {
        struct thread *thread = &state->threads.at[*index];
        if (thread->handler == handler && subject_equals(thread->self, self) &&
            !thread_is_spent(thread) &&
            (thread->visits == visits_of(scripts) || thread->state == THREAD_VISITING))
            return thread;
    }
    return NULL;
}

void thread_start(struct scripts *scripts, uint32_t handler, const struct occasion *occasion)
{
    struct script_state *state = state_of(scripts);
    const struct handler *rules = &scripts->sim->map->program->handlers.at[handler];
    if ((occasion->lasts && rules->repeat_ticks == 0) || scripts_halted(scripts->sim))
        return;
    struct thread *last = find_thread(scripts, handler, occasion->self);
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
        .visits = visits_of(scripts),
        .first_tick = scripts->sim->state.tick,
        .self = occasion->self,
        .other = occasion->other,
    };
    if (!occasion->deferred)
        machine_run_thread(&scripts->machine, &thread);
    if (thread_is_spent(&thread))
        return;
    if (state->threads.count == THREADS_MAX)
        sim_fail(scripts->sim, KOMA_OVER_LIMIT, rules->line,
                 "at most %d handlers may be waiting or cooling down at once", THREADS_MAX);
    else
        sim_allocated(scripts->sim, ARRAY_PUSH(&state->threads, thread));
}

bool thread_is_walking(const struct sim *sim, const struct thread *thread)
{
    const uint32_t id = actor_resolve(sim, thread->walker);
    return id != NONE && (sim_actor(sim, id)->flags & ACTOR_HAS_WALK_ORDER) &&
           sim_actor(sim, id)->scene == sim->state.restartable.scene;
}

/* Moves a thread past the statement that blocks it, if its time has come. */
static bool unblock(struct scripts *scripts, struct thread *thread)
{
    switch (thread->state) {
    case THREAD_ENDED:
        return false;
    case THREAD_READY:
        return true;
    case THREAD_KNOCKING:
        thread->state = THREAD_READY;
        return true;
    case THREAD_VISITING:
        break;
    case THREAD_QUEUED:
        thread->ticks++;
        return false;
    case THREAD_WAITING:
        if (--thread->ticks > 0)
            return false;
        break;
    case THREAD_WALKING:
        if (thread_is_walking(scripts->sim, thread))
            return false;
        break;
    case THREAD_SPEAKING:
        if (!conversation_take_answer(scripts, thread))
            return false;
        break;
    }
    thread->statement++;
    thread->state = THREAD_READY;
    return true;
}

void threads_resume(struct scripts *scripts)
{
    const struct script_state *state = state_of(scripts);
    for (uint32_t i = 0; i < state->threads.count; i++) {
        struct thread *thread = &state->threads.at[i];
        if (thread->visits != visits_of(scripts))
            continue;
        const bool was_speaking = thread->state == THREAD_SPEAKING;
        thread->cooldown_ticks -= thread->cooldown_ticks > 0;
        thread->repeat_ticks -= thread->repeat_ticks > 0;
        if (!unblock(scripts, thread))
            continue;
        machine_run_thread(&scripts->machine, thread);
        if (was_speaking && thread->state == THREAD_QUEUED)
            conversation_put_up(scripts, thread, true);
    }
}

/* Drops the registers that threads have left behind. */
static void pack_registers(struct scripts *scripts)
{
    struct script_state *state = state_of(scripts);
    value_array packed = scripts->machine.spare;
    if (!sim_allocated(scripts->sim, ARRAY_RESERVE(&packed, state->registers.count)))
        return;
    packed.count = 0;
    for (uint32_t i = 0; i < state->threads.count; i++) {
        struct span *registers = &state->threads.at[i].registers;
        array_copy(packed.at + packed.count, state->registers.at + registers->first,
                   registers->count * sizeof *packed.at);
        registers->first = packed.count;
        packed.count += registers->count;
    }
    scripts->machine.spare = state->registers;
    state->registers = packed;
}

void threads_settle(struct scripts *scripts)
{
    struct script_state *state = state_of(scripts);
    const struct handler *handlers = scripts->sim->map->program->handlers.at;
    struct thread *first_in_queue = NULL;
    uint32_t kept = 0;
    uint32_t registers = 0;
    state->in_cutscene = false;
    for (uint32_t i = 0; i < state->threads.count && !scripts->sim->state.restartable.finished;
         i++) {
        if (thread_is_spent(&state->threads.at[i]))
            continue;
        struct thread *thread = &state->threads.at[kept++];
        if (thread != &state->threads.at[i])
            *thread = state->threads.at[i];
        registers += thread->registers.count;
        if (thread->visits != visits_of(scripts))
            continue;
        state->in_cutscene |= thread->state != THREAD_ENDED && handlers[thread->handler].cutscene;
        if (thread->state == THREAD_QUEUED &&
            (!first_in_queue || thread->ticks > first_in_queue->ticks))
            first_in_queue = thread;
    }
    state->threads.count = kept;
    if (state->registers.count > registers)
        pack_registers(scripts);
    conversation_settle(scripts, first_in_queue);
}
