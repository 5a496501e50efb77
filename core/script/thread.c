#include "core/script/thread.h"

#include "core/map/program.h"
#include "core/script/conversation.h"
#include "core/script/scripts.h"
#include "core/script/subject.h"
#include "core/script/unread_page.h"
#include "core/state/attention.h"
#include "core/state/entry_vars.h"
#include "core/state/frames.h"
#include "core/state/rules_changes.h"
#include "core/state/seats.h"
#include "core/state/visit.h"
#include "core/state/walk_order.h"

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
static struct thread *find_thread(struct scripts *scripts, uint32_t handler, struct subject self,
                                  uint8_t cause)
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
            thread_cause(thread) == cause && !thread->is_orphan && !thread_is_spent(thread) &&
            (thread->visits == visits_of(scripts) || thread->state == THREAD_VISITING))
            return thread;
    }
    return NULL;
}

/* A player's id, or NONE. */
static uint32_t cause_of(const struct sim *sim, const struct occasion *occasion)
{
    if (occasion->player)
        return occasion->player->id;
    if (occasion->self.kind == SUBJECT_ACTOR && actor_is_player(sim, occasion->self.index))
        return occasion->self.index;
    const bool is_other =
        occasion->other.kind == SUBJECT_ACTOR && actor_is_player(sim, occasion->other.index);
    return is_other ? occasion->other.index : NONE;
}

/* Who `player` is where nobody has caused the handler. */
static uint32_t nearest_player(const struct sim *sim, struct subject self)
{
    if (sim->state.players.count == 1)
        return FIRST_PLAYER;
    const uint32_t id = subject_actor(sim, self);
    return player_nearest(sim, id == NONE ? NULL : &sim_actor(sim, id)->at);
}

void thread_start(struct scripts *scripts, uint32_t handler, const struct occasion *occasion)
{
    struct script_state *state = state_of(scripts);
    const struct handler *rules = &scripts->sim->map->program->handlers.at[handler];
    if ((occasion->lasts && rules->repeat_ticks == 0) || scripts_halted(scripts->sim))
        return;
    const uint32_t cause = cause_of(scripts->sim, occasion);
    struct thread *last =
        find_thread(scripts, handler, occasion->self, cause == NONE ? 0 : (uint8_t)cause);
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
        .player = (uint8_t)(cause == NONE ? nearest_player(scripts->sim, occasion->self) : cause),
        .is_caused = cause != NONE,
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

/* Whether a `while` comes at or after a statement, in its handler or script. */
static bool while_follows(const struct statement *statement)
{
    while (statement->verb != VERB_WHILE && statement->verb != VERB_RETURN)
        statement++;
    return statement->verb == VERB_WHILE;
}

/* Whether any frame is inside a `while` loop, or with `or_before` has one ahead of it. */
static bool frames_in_while(const struct program *program, const struct thread_frame *frames,
                            uint32_t call_count, bool or_before)
{
    for (uint32_t i = 0; i <= call_count; i++) {
        const struct statement *statement = &program->statements.at[frames[i].statement];
        if (statement->in_while || (or_before && while_follows(statement)))
            return true;
    }
    return false;
}

/* For a thread that is blocked. */
static bool is_in_while(const struct sim *sim, const struct thread *thread, bool or_before)
{
    struct thread_frame frames[CALL_DEPTH_MAX + 1];
    thread_frames(sim->map->program, &sim->state.restartable.scripts, thread, frames);
    return frames_in_while(sim->map->program, frames, thread->call_count, or_before);
}

enum patrol thread_patrol(const struct machine *machine, uint32_t id)
{
    const struct handler *handler = &machine->program->handlers.at[machine->thread->handler];
    if (handler->trigger != TRIGGER_START && handler->trigger != TRIGGER_EVERY)
        return PATROL_NONE;
    if (subject_actor(machine->sim, machine->thread->self) == id)
        return PATROL_OWN;
    return !handler->cutscene && (handler->trigger == TRIGGER_EVERY || machine_is_in_while(machine))
               ? PATROL_LED
               : PATROL_NONE;
}

/* Whether the player is no longer there for a thread's pages. */
static bool has_lost_reader(const struct sim *sim, const struct thread *thread)
{
    return thread->is_abandoned || thread->is_orphan ||
           !player_stays(sim_player(sim, thread->player));
}

/* Whether a blocked thread is in a `while`, or in a script that has called itself. */
static bool is_in_loop(const struct sim *sim, const struct thread *thread)
{
    const struct program *program = sim->map->program;
    const struct statement *statements = program->statements.at;
    struct thread_frame frames[CALL_DEPTH_MAX + 1];
    thread_frames(program, &sim->state.restartable.scripts, thread, frames);
    for (uint32_t inner = 2; inner <= thread->call_count; inner++)
        for (uint32_t outer = 1; outer < inner; outer++)
            if (statements[frames[inner].statement].script ==
                statements[frames[outer].statement].script)
                return true;
    return frames_in_while(program, frames, thread->call_count, false);
}

/* False if that ends the thread. */
static bool pass_page(const struct sim *sim, struct thread *thread)
{
    const uint32_t last =
        unread_page_exit(sim->map->program, thread->statement, is_in_loop(sim, thread));
    thread->ticks = 0;
    if (last == NONE)
        thread_end(thread);
    else
        thread->statement = last;
    return last != NONE;
}

/* Moves a thread past the statement that blocks it, if its time has come. */
ALWAYS_INLINE bool unblock(struct scripts *scripts, struct thread *thread)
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
        if (!thread_is_bound(thread) || !has_lost_reader(scripts->sim, thread) ||
            !pass_page(scripts->sim, thread))
            return false;
        break;
    case THREAD_WAITING:
        if (--thread->ticks > 0)
            return false;
        break;
    case THREAD_WALKING:
        if (thread_is_walking(scripts->sim, thread))
            return false;
        thread->patrol = PATROL_NONE;
        if (!thread->gave_way)
            break;
        thread->state = THREAD_READY;
        return true;
    case THREAD_SPEAKING:
        if (!conversation_take_answer(scripts, thread))
            return false;
        break;
    }
    thread->statement++;
    thread->state = THREAD_READY;
    return true;
}

/* Before any thread goes on, since an older one may send the same actor on another walk. */
static void note_walks_ended(const struct scripts *scripts)
{
    const struct script_state *state = state_of(scripts);
    for (uint32_t i = 0; i < state->threads.count; i++) {
        struct thread *thread = &state->threads.at[i];
        if (thread->state != THREAD_WALKING || thread->visits != visits_of(scripts))
            continue;
        if (!thread_is_walking(scripts->sim, thread))
            thread->walker = (struct actor_ref){0};
        else if (thread->patrol != PATROL_NONE)
            thread->gave_way |= walk_order_outranks(
                walk_order_find(scripts->sim, thread->walker.id), thread->patrol);
    }
}

ALWAYS_INLINE void resume(struct scripts *scripts, struct thread *thread)
{
    const bool was_speaking = thread->state == THREAD_SPEAKING;
    if (!unblock(scripts, thread))
        return;
    /* A conversation or a cutscene stays with its player. */
    if (!thread_is_bound(thread) && !was_speaking && !thread_cutscene(scripts->sim, thread))
        thread->player = (uint8_t)nearest_player(scripts->sim, thread->self);
    machine_run_thread(&scripts->machine, thread);
    if (was_speaking && thread->state == THREAD_QUEUED)
        conversation_put_up(scripts, thread, true);
}

static bool began_on_entry(const struct sim *sim, const struct thread *thread)
{
    return handler_begins_on_entry(&sim->map->program->handlers.at[thread->handler]);
}

/* For one that a player caused. What its `on start` and `on join` set up counts
 * among its entry variables. An orphan could never change what a `while` waits for, so it ends. */
__attribute__((noinline)) static void resume_caused(struct scripts *scripts, struct thread *thread)
{
    struct sim *sim = scripts->sim;
    if (thread->state != THREAD_ENDED && thread->is_orphan && is_in_while(sim, thread, true))
        thread_end(thread);
    struct set_up *set_up = &scripts->machine.set_up;
    set_up->is_running =
        sim->state.players.count > 1 && !thread->is_orphan && began_on_entry(sim, thread);
    resume(scripts, thread);
    if (set_up->vars || set_up->fields)
        entry_vars_note_some(sim, thread->player, set_up->vars, set_up->fields);
    *set_up = (struct set_up){0};
}

void threads_resume(struct scripts *scripts)
{
    const struct script_state *state = state_of(scripts);
    if (rules_have(scripts->sim, CHANGE_PATROLS_GIVE_WAY))
        note_walks_ended(scripts);
    for (uint32_t i = 0; i < state->threads.count; i++) {
        struct thread *thread = &state->threads.at[i];
        if (thread->visits != visits_of(scripts))
            continue;
        thread->cooldown_ticks -= thread->cooldown_ticks > 0;
        thread->repeat_ticks -= thread->repeat_ticks > 0;
        if (thread->is_caused)
            resume_caused(scripts, thread);
        else
            resume(scripts, thread);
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

void threads_make_way(struct sim *sim, uint32_t player, bool is_newcomer)
{
    const struct script_state *state = &sim->state.restartable.scripts;
    for (uint32_t i = 0; i < state->threads.count; i++) {
        struct thread *thread = &state->threads.at[i];
        const enum trigger trigger = sim->map->program->handlers.at[thread->handler].trigger;
        thread->is_orphan |= thread->is_caused && thread->player == player &&
                             (is_newcomer || trigger == TRIGGER_JOIN);
    }
    threads_note_cutscene(sim);
}

static bool has_page(const struct thread *thread)
{
    return thread->state == THREAD_QUEUED || thread->state == THREAD_SPEAKING;
}

/* A bound thread passes its page in the next tick. Any other finds a new reader. */
static void drop_reader(const struct sim *sim, struct thread *thread)
{
    thread->state = THREAD_QUEUED;
    if (!thread_is_bound(thread))
        thread->player = (uint8_t)nearest_player(sim, thread->self);
}

void threads_abandon(struct sim *sim, uint32_t player)
{
    const struct script_state *state = &sim->state.restartable.scripts;
    for (uint32_t i = 0; i < state->threads.count; i++) {
        struct thread *thread = &state->threads.at[i];
        if (thread->player != player || began_on_entry(sim, thread) ||
            !(has_page(thread) || thread_cutscene(sim, thread)))
            continue;
        thread->is_abandoned = true;
        if (thread->state == THREAD_SPEAKING) {
            window_shut(&sim_player(sim, player)->window);
            drop_reader(sim, thread);
        }
    }
    threads_note_cutscene(sim);
    attention_update(sim);
}

/* A `while` might run for ever, unseen, if it could go on using an actor that its own thread has
 * removed. One that waits at pages cannot. */
static void forget_removals_in_while(const struct sim *sim, struct thread *thread)
{
    if (thread->state != THREAD_ENDED && !has_page(thread) && is_in_while(sim, thread, false))
        thread->removed_self = thread->removed_other = false;
}

void threads_settle(struct scripts *scripts)
{
    struct sim *sim = scripts->sim;
    struct script_state *state = state_of(scripts);
    struct thread *first_in_queue[KOMA_PLAYERS_MAX];
    uint32_t kept = 0;
    uint32_t registers = 0;
    const uint32_t seats = sim->state.players.count;
    for (uint32_t id = 0; id < seats; id++)
        first_in_queue[id] = NULL;
    state->in_cutscene = 0;
    for (uint32_t i = 0; i < state->threads.count && !sim->state.restartable.finished; i++) {
        struct thread *thread = &state->threads.at[i];
        if (has_page(thread) && has_lost_reader(sim, thread))
            drop_reader(sim, thread);
        if (thread_is_spent(thread))
            continue;
        if (thread->removed_self || thread->removed_other)
            forget_removals_in_while(sim, thread);
        if (kept != i)
            state->threads.at[kept] = *thread;
        thread = &state->threads.at[kept++];
        registers += thread->registers.count;
        state->in_cutscene |= thread_cutscene(sim, thread);
        struct thread **first = &first_in_queue[thread->player];
        if (thread->state == THREAD_QUEUED && thread->visits == visits_of(scripts) &&
            !has_lost_reader(sim, thread) && (!*first || thread->ticks > (*first)->ticks))
            *first = thread;
    }
    state->threads.count = kept;
    if (state->registers.count > registers)
        pack_registers(scripts);
    for (uint32_t id = 0; id < seats; id++)
        if (player_stays(sim_player(sim, id)))
            conversation_settle(scripts, sim_player(sim, id), first_in_queue[id]);
    attention_update(sim);
}
