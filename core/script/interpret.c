#include "core/script/interpret.h"

#include "core/script/action.h"
#include "core/script/cache.h"
#include "core/script/subject.h"
#include "core/script/value.h"

static const struct statement *statement_of(const struct scope *scope)
{
    return &scope->program->statements.at[scope->thread->statement];
}

bool interpret_is_walking(koma_world *world, struct thread *thread)
{
    const struct scope scope = scope_of_thread(world, thread);
    const uint32_t id =
        subject_actor(world, evaluate_subject(&scope, statement_of(&scope)->target));
    return id != NONE && (world_actor(world, id)->flags & ACTOR_ON_ERRAND);
}

static void charge(const struct scope *scope, const struct statement *statement)
{
    struct script_cache *cache = scope->world->script_cache;
    cache->statements_run++;
    cache->nodes_run += statement->size;
}

/* Enters the first branch whose condition holds, or else goes past the `end`. */
static void enter_branch(const struct scope *scope)
{
    while (!evaluate_guard(scope, statement_of(scope)->value)) {
        scope->thread->statement = statement_of(scope)->branch;
        if (statement_of(scope)->verb == VERB_ELSE)
            charge(scope, statement_of(scope));
    }
    scope->thread->statement++;
}

static void call(const struct scope *scope, const struct statement *statement)
{
    struct thread *thread = scope->thread;
    if (thread->call_count == CALL_DEPTH_MAX) {
        world_fail(scope->running, KOMA_OVER_LIMIT, statement->line,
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

static void act(const struct scope *scope, const struct statement *statement)
{
    struct thread *thread = scope->thread;
    action_perform(scope, statement);
    if (statement->verb == VERB_RESTART)
        thread->state = THREAD_ENDED;
    else if (statement->verb == VERB_WALK && interpret_is_walking(scope->running, thread))
        thread->state = THREAD_WALKING;
    else
        thread->statement++;
}

static void run_statement(const struct scope *scope, const struct statement *statement)
{
    struct thread *thread = scope->thread;
    switch (statement->verb) {
    case VERB_IF:
    case VERB_WHILE:
        enter_branch(scope);
        break;
    case VERB_ELSE:
    case VERB_OPTION:
    case VERB_END:
        thread->statement = statement->next;
        break;
    case VERB_CALL:
        call(scope, statement);
        break;
    case VERB_RETURN:
    case VERB_STOP:
        if (statement->verb == VERB_RETURN && thread->call_count > 0)
            thread->statement = thread->calls[--thread->call_count] + 1;
        else
            thread->state = THREAD_ENDED;
        break;
    case VERB_WAIT:
        wait_ticks(thread, value_whole(evaluate(scope, statement->value)));
        break;
    case VERB_SAY:
    case VERB_CHOOSE:
        thread->state = THREAD_QUEUED;
        break;
    default:
        act(scope, statement);
    }
}

static bool within_budgets(koma_world *world, uint32_t line, uint32_t run_by_thread)
{
    const struct script_cache *cache = world->script_cache;
    if (run_by_thread > THREAD_BUDGET_STATEMENTS)
        return world_fail(
            world, KOMA_OVER_LIMIT, line,
            "a script may run at most %d statements in a tick; does a loop lack a 'wait'?",
            THREAD_BUDGET_STATEMENTS);
    if (cache->statements_run > TICK_BUDGET_STATEMENTS || cache->nodes_run > TICK_BUDGET_NODES)
        return world_fail(world, KOMA_OVER_LIMIT, line,
                          "all scripts together may run at most %d statements in a tick, with %d "
                          "values and operators",
                          TICK_BUDGET_STATEMENTS, TICK_BUDGET_NODES);
    return true;
}

void interpret(koma_world *world, struct thread *thread)
{
    const struct scope scope = scope_of_thread(world, thread);
    const uint32_t run_before = world->script_cache->statements_run;
    while (thread->state == THREAD_READY && !scripts_halted(world)) {
        const struct statement *statement = statement_of(&scope);
        charge(&scope, statement);
        if (within_budgets(world, statement->line,
                           world->script_cache->statements_run - run_before))
            run_statement(&scope, statement);
    }
}
