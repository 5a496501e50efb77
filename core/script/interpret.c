#include "core/script/interpret.h"

#include "core/base/value.h"
#include "core/script/action.h"
#include "core/script/scripts.h"
#include "core/script/subject.h"

static const struct statement *statement_of(const struct scope *scope)
{
    return &scope->program->statements.at[scope->thread->statement];
}

bool interpret_is_walking(struct scripts *scripts, struct thread *thread)
{
    const struct scope scope = scope_of_thread(scripts, thread);
    const uint32_t id =
        subject_actor(scripts->sim, evaluate_subject(&scope, statement_of(&scope)->target));
    return id != NONE && (sim_actor(scripts->sim, id)->flags & ACTOR_HAS_WALK_ORDER);
}

static void charge(const struct scope *scope, const struct statement *statement)
{
    struct scripts *scripts = scope->running;
    scripts->statements_run++;
    scripts->nodes_run += statement->size;
    if (scripts->statement_hits && statement->verb != VERB_END && statement->verb != VERB_RETURN &&
        statement->verb != VERB_OPTION && statement->verb != VERB_ELSE)
        scripts->statement_hits[statement - scope->program->statements.at]++;
}

/* Enters the first branch whose condition holds, or else goes past the `end`. */
static void enter_branch(const struct scope *scope)
{
    while (!evaluate_guard(scope, statement_of(scope)->value)) {
        scope->thread->statement = statement_of(scope)->branch;
        if (statement_of(scope)->verb == VERB_ELSE)
            charge(scope, statement_of(scope));
        if (scope->running->statement_hits && statement_of(scope)->value != NONE)
            scope->running->statement_hits[scope->thread->statement]++;
    }
    scope->thread->statement++;
}

static void call(const struct scope *scope, const struct statement *statement)
{
    struct thread *thread = scope->thread;
    if (thread->call_count == CALL_DEPTH_MAX) {
        sim_fail(scope->running->sim, KOMA_OVER_LIMIT, statement->line,
                 "calls may nest at most %d deep; does a script call itself?", CALL_DEPTH_MAX);
        return;
    }
    thread->calls[thread->call_count++] = thread->statement;
    thread->statement = scope->program->scripts.at[statement->index];
}

static void wait_ticks(struct thread *thread, int32_t ticks)
{
    if (ticks > 0) {
        thread->state = THREAD_WAITING;
        thread->ticks = (uint32_t)ticks;
    } else {
        thread->statement++;
    }
}

static void walk(const struct scope *scope, const struct statement *statement)
{
    action_walk(scope, statement);
    if (interpret_is_walking(scope->running, scope->thread))
        scope->thread->state = THREAD_WALKING;
    else
        scope->thread->statement++;
}

static void leave_script(struct thread *thread)
{
    if (thread->call_count > 0)
        thread->statement = thread->calls[--thread->call_count] + 1;
    else
        thread->state = THREAD_ENDED;
}

/* A case that returns has said where the thread goes. After any other, it goes to the next line. */
static void run_statement(const struct scope *scope, const struct statement *statement)
{
    struct thread *thread = scope->thread;
    switch (statement->verb) {
    case VERB_IF:
    case VERB_WHILE:
        enter_branch(scope);
        return;
    case VERB_ELSE:
    case VERB_OPTION:
    case VERB_END:
        thread->statement = statement->next;
        return;
    case VERB_CALL:
        call(scope, statement);
        return;
    case VERB_RETURN:
        leave_script(thread);
        return;
    case VERB_RESTART:
    case VERB_STOP:
        scope->running->sim->requests.restart |= statement->verb == VERB_RESTART;
        thread->state = THREAD_ENDED;
        return;
    case VERB_WAIT:
        wait_ticks(thread, value_whole(evaluate(scope, statement->value)));
        return;
    case VERB_SAY:
    case VERB_CHOOSE:
        thread->state = THREAD_QUEUED;
        return;
    case VERB_WALK:
        walk(scope, statement);
        return;
    case VERB_ASSERT:
        action_assert(scope, statement);
        break;
    case VERB_SET:
        action_set(scope, statement);
        break;
    case VERB_SET_AT:
        action_place(scope, statement);
        break;
    case VERB_SET_FIELD:
        action_set_field(scope, statement);
        break;
    case VERB_SET_TILE:
        action_set_tile(scope, statement);
        break;
    case VERB_SPAWN:
        action_spawn(scope, statement);
        break;
    case VERB_REMOVE:
        action_remove(scope, statement);
        break;
    case VERB_GO:
        scope->running->sim->requests.go = statement->index;
        break;
    case VERB_FINISH:
        action_finish(scope, statement);
        break;
    }
    thread->statement++;
}

static bool within_budgets(struct scripts *scripts, uint32_t line, uint32_t run_by_thread)
{
    if (run_by_thread > THREAD_BUDGET_STATEMENTS)
        return sim_fail(
            scripts->sim, KOMA_OVER_LIMIT, line,
            "a script may run at most %d statements in a tick; does a loop lack a 'wait'?",
            THREAD_BUDGET_STATEMENTS);
    if (scripts->statements_run > TICK_BUDGET_STATEMENTS || scripts->nodes_run > TICK_BUDGET_NODES)
        return sim_fail(scripts->sim, KOMA_OVER_LIMIT, line,
                        "all scripts together may run at most %d statements in a tick, with %d "
                        "values and operators",
                        TICK_BUDGET_STATEMENTS, TICK_BUDGET_NODES);
    return true;
}

void interpret(struct scripts *scripts, struct thread *thread)
{
    assert(thread->state == THREAD_READY);
    const struct scope scope = scope_of_thread(scripts, thread);
    const uint32_t run_before = scripts->statements_run;
    while (thread->state == THREAD_READY && !scripts_halted(scripts->sim)) {
        const struct statement *statement = statement_of(&scope);
        charge(&scope, statement);
        if (within_budgets(scripts, statement->line, scripts->statements_run - run_before))
            run_statement(&scope, statement);
    }
}
