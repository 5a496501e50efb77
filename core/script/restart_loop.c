#include "core/script/restart_loop.h"

#include "core/state/frames.h"

enum {
    /* It gives up on a longer way, or on a script that calls itself. */
    LOOK_MAX_STATEMENTS = 1024
};

/* What comes of running the rest of a block. */
enum fate {
    FATE_RETURNS,
    FATE_RESTARTS,
    FATE_UNSURE,
};

struct look_ahead {
    const struct program *program;
    uint32_t statements_left;
};

static enum fate fate_from(struct look_ahead *look, uint32_t first, bool is_under_way);

static enum fate fate_of(struct look_ahead *look, const struct statement *statement)
{
    const struct program *program = look->program;
    const enum verb verb = statement->verb;
    if (verb == VERB_RESTART)
        return FATE_RESTARTS;
    if (verb == VERB_WHILE || verb == VERB_STOP || verb == VERB_LEAVE || verb == VERB_FINISH ||
        verb == VERB_RETURN_EARLY || verb == VERB_BREAK || verb == VERB_CONTINUE)
        return FATE_UNSURE;
    const struct node *call = verb == VERB_CALL ? &program->nodes.at[statement->operands] : NULL;
    return call && call->kind == NODE_CALL
               ? fate_from(look, program->scripts.at[call->index].first, false)
               : FATE_RETURNS;
}

/* With `is_under_way`, the first statement has already done what it does. */
static enum fate fate_from(struct look_ahead *look, uint32_t first, bool is_under_way)
{
    const struct statement *statements = look->program->statements.at;
    uint32_t depth = 0; /* of the constructs that it has yet to enter */
    for (uint32_t i = first; statements[i].verb != VERB_RETURN; i++) {
        if (statements[i].in_while || look->statements_left == 0)
            return FATE_UNSURE;
        look->statements_left--;
        while (depth == 0 && (statements[i].verb == VERB_ELSE || statements[i].verb == VERB_OPTION))
            i = statements[i].branch;
        const enum fate fate =
            i == first && is_under_way ? FATE_RETURNS : fate_of(look, &statements[i]);
        if (fate == FATE_UNSURE || (fate == FATE_RESTARTS && depth == 0))
            return fate;
        depth += verb_has(statements[i].verb, VERB_OPENS);
        depth -= statements[i].verb == VERB_END && depth > 0;
    }
    return FATE_RETURNS;
}

static bool is_bound_to_restart(const struct program *program, const struct script_state *state,
                                const struct thread *thread)
{
    struct look_ahead look = {program, LOOK_MAX_STATEMENTS};
    struct thread_frame frames[CALL_DEPTH_MAX + 1];
    enum fate fate = FATE_RETURNS;
    thread_frames(program, state, thread, frames);
    for (uint32_t i = thread->call_count + 1; fate == FATE_RETURNS && i-- > 0;)
        fate = fate_from(&look, frames[i].statement, i < thread->call_count);
    return fate == FATE_RESTARTS;
}

static bool is_same_run(const struct thread *a, const struct thread *b)
{
    return a->handler == b->handler && subject_equals(a->self, b->self) &&
           a->first_tick == b->first_tick && thread_cause(a) == thread_cause(b);
}

void restart_loop_break(struct sim *sim, const struct thread *thread)
{
    struct restart_point *point = &sim->state.restart_point;
    struct script_state *state = &point->restartable.scripts;
    /* Nobody can have done anything about what happens in a scene's first tick. */
    const bool is_at_once = sim->state.restartable.scripts.scene_ticks <= 1;
    for (uint32_t i = 0; i < state->threads.count; i++) {
        struct thread *earlier = &state->threads.at[i];
        if (earlier->state == THREAD_ENDED || !is_same_run(earlier, thread) ||
            !(is_at_once || is_bound_to_restart(sim->map->program, state, earlier)))
            continue;
        if (earlier->state == THREAD_SPEAKING)
            window_shut(&point->players.at[earlier->player].window);
        thread_end(earlier);
        if (thread_is_spent(earlier))
            ARRAY_ERASE(&state->threads, i);
        return;
    }
}

/* The main loop that a statement is in, or else the first that it has come out of, since any later
 * one may be a part of dying; or NONE. `first` starts its block. */
static uint32_t find_main_loop(const struct statement *statements, uint32_t first, uint32_t place)
{
    uint32_t loop = NONE;
    for (uint32_t i = first; i <= place && !statements[i].in_while;) {
        const struct statement *statement = &statements[i];
        const bool is_behind = statement->branch != NONE && statement->branch <= place;
        if (statement->is_main_loop && (loop == NONE || !is_behind))
            loop = i;
        /* A branch that is behind it has taken its locals with it. */
        i = is_behind ? statement->branch + (statements[statement->branch].verb == VERB_END)
                      : i + 1;
    }
    return loop;
}

static uint32_t block_start(const struct machine *machine, uint32_t statement)
{
    const struct program *program = machine->program;
    const uint32_t script = program->statements.at[statement].script;
    return script == NONE ? program->handlers.at[machine->thread->handler].first
                          : program->scripts.at[script].first;
}

/* A count that has run out would restart the player in every tick. So a local from further up that
 * the loop sets goes back to its `let`, if that gave it a constant. */
static void reset_counts(struct machine *machine, uint32_t loop)
{
    const struct program *program = machine->program;
    const struct statement *statements = program->statements.at;
    const struct frame_cursor frame = machine->renew_at;
    for (uint32_t i = block_start(machine, loop); i < frame.statement; i++) {
        const struct statement *let = &statements[i];
        const struct node *value = let->verb == VERB_LET ? &program->nodes.at[let->operands] : NULL;
        if (!value || value->kind != NODE_CONSTANT || value_is(value->constant, ANY_LIST))
            continue;
        machine->fuel -= statements[loop].branch - loop;
        for (uint32_t k = loop; k < statements[loop].branch && machine->fuel >= 0; k++)
            if (statements[k].verb == VERB_SET_LOCAL && statements[k].index == let->index)
                machine->stack.at[frame.base + program->locals.at[let->index].reg] =
                    value->constant;
    }
}

void restart_loop_renew(struct machine *machine)
{
    const struct statement *statements = machine->program->statements.at;
    struct frame_cursor *start = &machine->renew_at;
    if (!handler_begins_on_entry(&machine->program->handlers.at[machine->thread->handler]))
        return;
    FOR_EACH_FRAME (machine, frame) {
        const uint32_t loop =
            find_main_loop(statements, block_start(machine, frame.statement), frame.statement);
        if (loop != NONE)
            *start = (struct frame_cursor){loop, NONE, frame.base, frame.depth};
    }
    const uint32_t loop = start->statement;
    if (loop == NONE) {
        /* With no loop to tell them apart, what it has only just set is a part of dying. */
        machine->set_up = (struct set_up){0};
        return;
    }
    while (start->statement > 0 && statements[start->statement - 1].verb == VERB_LET)
        start->statement--;
    reset_counts(machine, loop);
}
