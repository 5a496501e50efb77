/* Starting and stopping the machine, its mistakes, and its memory. */
#include "core/script/machine.h"

#include "core/script/scripts.h"
#include "core/script/values.h"

void machine_free(struct machine *machine)
{
    ARRAY_FREE(&machine->stack);
    ARRAY_FREE(&machine->spare);
}

/* ---- Mistakes ---- */

bool machine_fail(struct machine *machine, koma_status status, const char *format, ...)
{
    const struct place place = {machine->sim->map->name,
                                machine->at ? machine_site(machine)->line : 0, 0};
    va_list arguments;
    va_start(arguments, format);
    if (!machine_failed(machine))
        error_set_v(machine->error, status, place, format, arguments);
    va_end(arguments);
    return false;
}

bool machine_allocated(struct machine *machine, bool allocated)
{
    if (!allocated && !machine_failed(machine))
        error_no_memory(machine->error);
    return allocated;
}

bool machine_wrong_type(struct machine *machine, const struct node *node, struct value value,
                        type_set wanted)
{
    return machine_fail(
        machine, KOMA_MALFORMED, "%s",
        wrong_type_message(node->source, (type_set)ONLY(value_type(value)), wanted).text);
}

bool machine_charge(struct machine *machine, uint64_t steps)
{
    machine->fuel -= (int64_t)steps;
    if (machine->fuel >= 0)
        return true;
    return machine->running
               ? machine_fail(
                     machine, KOMA_OVER_LIMIT,
                     "scripts may take at most %d steps in a tick; does a loop lack a 'wait'?",
                     TICK_BUDGET_STEPS)
               : machine_fail(machine, KOMA_OVER_LIMIT,
                              "an expression outside a handler may take at most %d steps",
                              READING_BUDGET_STEPS);
}

bool machine_may_change_world(struct machine *machine)
{
    return machine->running ||
           machine_fail(machine, KOMA_MALFORMED,
                        "this line changes the game, so only a handler may call its script");
}

bool machine_may_change_list(struct machine *machine, struct value list)
{
    assert(!machine->running || value_heap(list) == HEAP_WORLD);
    return value_heap(list) == machine->heap->id || machine_may_change_world(machine);
}

/* ---- Memory ---- */

static bool too_many_values(struct machine *machine)
{
    return machine_fail(machine, KOMA_OVER_LIMIT,
                        "lists and texts may hold at most %d items and characters in all",
                        HEAP_MAX_SIZE);
}

bool machine_make(struct machine *machine, enum value_type type, uint64_t count, struct value *made)
{
    if (type == VALUE_TEXT && count > TEXT_VALUE_MAX)
        return machine_fail(machine, KOMA_OVER_LIMIT, "a text may have at most %d characters",
                            TEXT_VALUE_MAX);
    if (count > HEAP_MAX_SIZE)
        return too_many_values(machine);
    return machine_charge(machine, MAKING_STEPS + count) &&
           machine_allocated(machine, heap_add(machine->heap, type, (uint32_t)count, made));
}

bool machine_make_place(struct machine *machine, uint32_t scene, koma_vec at, struct value *made)
{
    return machine_allocated(machine, heap_add_place(machine->heap, scene, at, made));
}

bool machine_copy(struct machine *machine, struct value *value)
{
    const uint32_t size = machine->heap->size;
    switch (heap_copy(machine->heap, &machine->heaps, value)) {
    case COPY_NO_MEMORY:
        return machine_allocated(machine, false);
    case COPY_TOO_LARGE:
        return too_many_values(machine);
    case COPY_TOO_DEEP:
        return lists_too_deep(machine);
    case COPY_DONE:
        break;
    }
    return machine_charge(machine, 4 * (uint64_t)(machine->heap->size - size));
}

bool machine_collect(struct machine *machine, size_t live)
{
    const struct restartable_state *now = &machine->sim->state.restartable;
    struct items roots[] = {
        {machine->stack.at, (uint32_t)live},
        {&machine->result, 1},
        {machine->seen.values, machine->seen.count},
        /* These cannot lead into a scratch heap. */
        {now->vars.at, now->vars.count},
        {now->carried_values.at, now->carried_values.count},
        {now->own_vars.at, machine->sim->state.actors.count * machine->sim->map->own_vars.count},
        {now->entry_vars.at, now->entry_vars.count},
        {now->scripts.registers.at, now->scripts.registers.count},
        {0}, /* the variables of the remains that all those lead to */
    };
    if (machine->running &&
        !machine_allocated(machine, remains_collect(machine->running->sim, roots, LENGTH(roots))))
        return false;
    roots[LENGTH(roots) - 1] =
        (struct items){now->remains.own_vars.at, now->remains.own_vars.count};
    /* Near the limit, collections come too often for what is made to pay for them. */
    const bool is_forced = machine->heap->due_size == HEAP_MAX_SIZE;
    return machine_allocated(machine,
                             heap_collect(machine->heap, roots,
                                          machine->running ? LENGTH(roots) : 3, &machine->spare)) &&
           (machine->heap->size <= HEAP_MAX_SIZE || too_many_values(machine)) &&
           machine_charge(machine, is_forced ? machine->heap->size : 0);
}

void machine_tidy(struct machine *machine)
{
    machine->at = NULL;
    machine->result = whole_value(0);
    machine->seen.count = 0;
    if (heap_is_due(machine->heap) || remains_are_due(machine->sim))
        machine_collect(machine, 0);
    if (machine->sim->state.restartable.remains.actors.count > REMAINS_MAX)
        machine_fail(machine, KOMA_OVER_LIMIT,
                     "variables and handlers may hold at most %d removed actors", REMAINS_MAX);
}

/* ---- Threads ---- */

bool machine_set_frame(struct machine *machine, size_t base)
{
    if (!machine_allocated(machine,
                           ARRAY_RESERVE(&machine->stack, base + machine->program->largest_frame)))
        return false;
    machine->base = machine->stack.at + base;
    machine->last_base =
        machine->stack.at + machine->stack.capacity - machine->program->largest_frame;
    return true;
}

bool machine_take_thread(struct machine *machine, struct thread *thread)
{
    machine->thread = thread;
    machine->depth = thread->call_count;
    machine->result = whole_value(0);
    machine->seen.count = 0;
    if (!machine_set_frame(machine, thread->base))
        return false;
    if (thread->registers.count > 0)
        array_copy(machine->stack.at,
                   machine->sim->state.restartable.scripts.registers.at + thread->registers.first,
                   thread->registers.count * sizeof(struct value));
    return true;
}

void machine_keep_thread(struct machine *machine, uint32_t held)
{
    value_array *kept = &machine->running->sim->state.restartable.scripts.registers;
    struct thread *thread = machine->thread;
    const uint32_t base = (uint32_t)(machine->base - machine->stack.at);
    const uint32_t count = base + held;
    if (count == 0)
        return;
    machine->running->registers_kept += count;
    const bool has_room =
        machine->running->registers_kept <= THREADS_MAX_VALUES ||
        machine_fail(machine, KOMA_OVER_LIMIT,
                     "handlers that wait may have at most %d locals in all", THREADS_MAX_VALUES);
    if (!has_room || !machine_allocated(machine, ARRAY_RESERVE(kept, kept->count + count))) {
        thread->state = THREAD_ENDED;
        return;
    }
    thread->base = base;
    thread->call_count = machine->depth;
    thread->registers = (struct span){kept->count, count};
    array_copy(kept->at + kept->count, machine->stack.at, count * sizeof(struct value));
    kept->count += count;
    /* They are copied again when the thread goes on, and at the end of each tick. */
    machine->fuel -= count;
}

bool machine_is_in_while(const struct machine *machine)
{
    FOR_EACH_FRAME (machine, frame) {
        const struct statement *statement = &machine->program->statements.at[frame.statement];
        if (statement->in_while || statement->verb == VERB_WHILE)
            return true;
    }
    return false;
}

bool machine_sets_up(const struct machine *machine)
{
    FOR_EACH_FRAME (machine, frame)
        if (machine->program->statements.at[frame.statement].is_past_set_up)
            return false;
    return true;
}

/* The locals of that statement are among those that its frame still has. */
static void renew_thread(struct machine *machine, struct thread *thread)
{
    const struct program *program = machine->program;
    thread->state = THREAD_READY;
    thread->statement = machine->renew_at.statement;
    machine->base = machine->stack.at + machine->renew_at.base;
    machine->depth = machine->renew_at.depth;
    machine_keep_thread(machine,
                        locals_count(program, program->statements.at[thread->statement].locals));
}

void machine_run_thread(struct machine *machine, struct thread *thread)
{
    assert(thread->state == THREAD_READY);
    if (scripts_halted(machine->sim) || !machine_take_thread(machine, thread))
        return;
    machine->running->registers_kept -= thread->registers.count;
    thread->registers = (struct span){0};
    thread->base = thread->call_count = 0;
    machine->renew_at.statement = NONE;
    machine_execute(machine, machine->program->statements.at[thread->statement].code);
    /* It has run to its end, or the game has. */
    if (thread->state == THREAD_READY)
        thread->state = THREAD_ENDED;
    if (machine->renew_at.statement != NONE)
        renew_thread(machine, thread);
}

struct value machine_evaluate(struct machine *machine, uint32_t node)
{
    const struct instruction *at = machine->at;
    const struct instruction *next = machine->next;
    const ptrdiff_t base = machine->base - machine->stack.at;
    if (machine_failed(machine))
        return whole_value(0);
    machine_execute(machine, machine->program->nodes.at[node].code);
    machine->at = at ? at : machine->at;
    machine->next = next;
    machine->base = machine->stack.at + base;
    return machine_failed(machine) ? whole_value(0) : machine->result;
}

bool machine_holds(struct machine *machine, uint32_t node)
{
    return node == NONE || value_is_true(machine, machine_evaluate(machine, node));
}
