#include "core/script/action.h"

#include "core/base/value.h"
#include "core/script/census.h"
#include "core/script/condition.h"
#include "core/script/subject.h"
#include "core/script/touch.h"
#include "core/state/attention.h"
#include "core/state/fields.h"
#include "core/state/scene.h"
#include "core/state/walk_order.h"

void action_set(const struct scope *scope, const struct statement *statement)
{
    struct sim *sim = scope->running->sim;
    const struct node *target = &scope->program->nodes.at[statement->target];
    const int64_t value = evaluate(scope, statement->value);
    if (target->operation == OP_VAR) {
        sim->state.restartable.vars.at[target->index] = value_whole(value);
        return;
    }
    const uint32_t id = subject_actor(sim, evaluate_subject(scope, target->left));
    if (id != NONE && target->operation == OP_OWN_VAR)
        sim_own_vars(sim, id)[target->index] = value_whole(value);
    else if (id != NONE)
        field_set(sim, id, (enum field)target->index, value);
}

void action_set_tile(const struct scope *scope, const struct statement *statement)
{
    struct sim *sim = scope->running->sim;
    koma_vec at;
    if (++scope->running->tiles_changed > TICK_BUDGET_TILE_CHANGES)
        sim_fail(sim, KOMA_OVER_LIMIT, statement->line,
                 "scripts may set at most %d tiles in a tick; spread the work with 'wait 1'",
                 TICK_BUDGET_TILE_CHANGES);
    else if (evaluate_place(scope, statement->value, &at))
        scene_set_tile(sim, sim->state.restartable.scene, tile_of(at), (uint8_t)statement->index);
}

static bool spawn_origin(const struct scope *scope, const struct statement *statement, koma_vec *at)
{
    if (statement->value != NONE)
        return evaluate_place(scope, statement->value, at);
    const struct subject self = scope->thread->self;
    return subject_place(
        scope->sim, self.kind == SUBJECT_NOBODY ? subject_of_actor(scope->sim, FIRST_PLAYER) : self,
        at);
}

static koma_vec shifted(koma_vec at, int64_t x, int64_t y)
{
    return (koma_vec){coordinate_clamp(at.x + x), coordinate_clamp(at.y + y)};
}

void action_spawn(const struct scope *scope, const struct statement *statement)
{
    struct sim *sim = scope->running->sim;
    const struct spawning *settings = &statement->spawning;
    const struct kind *kind = &sim->map->kinds.at[statement->index];
    koma_vec at;
    if (!spawn_origin(scope, statement, &at)) {
        scope->thread->spawned = (struct subject){.kind = SUBJECT_NOBODY};
        return;
    }
    if (settings->offset != NONE) {
        const struct node *offset = &scope->program->nodes.at[settings->offset];
        const int64_t x = evaluate(scope, offset->left);
        at = shifted(at, x, evaluate(scope, offset->right));
    }
    const koma_fixed dir =
        settings->dir == NONE ? kind->dir : angle_wrap(evaluate(scope, settings->dir));
    if (settings->ahead != NONE) {
        const koma_vec by =
            vec_along(angle_direction(dir), value_fixed(evaluate(scope, settings->ahead)));
        at = shifted(at, by.x, by.y);
    }
    const int64_t speed = settings->speed == NONE ? 0 : evaluate(scope, settings->speed);

    uint32_t random = *scope_random(scope);
    const uint32_t id = actor_spawn(sim, statement->index, at, &random);
    if (id == NONE) {
        sim->error.line = statement->line;
        return;
    }
    *scope_random(scope) = random;
    actor_set_dir(sim, id, dir);
    if (settings->speed != NONE)
        actor_set_speed(sim, id, value_fixed(speed));
    census_adjust(sim, &scope->running->census, id, 1);
    scope->thread->spawned = subject_of_actor(sim, id);
}

static uint32_t target_of(const struct scope *scope, const struct statement *statement)
{
    return subject_actor(scope->sim, evaluate_subject(scope, statement->target));
}

void action_set_field(const struct scope *scope, const struct statement *statement)
{
    const uint32_t id = target_of(scope, statement);
    if (id == NONE)
        return;
    census_adjust(scope->sim, scope->census, id, -1);
    field_set(scope->running->sim, id, statement->field, value_of(statement->index));
    if (statement->field == FIELD_HIDDEN)
        touches_note_taken(scope->running, id);
    census_adjust(scope->sim, scope->census, id, 1);
}

void action_remove(const struct scope *scope, const struct statement *statement)
{
    const uint32_t id = target_of(scope, statement);
    if (id == NONE)
        return;
    census_adjust(scope->sim, scope->census, id, -1);
    actor_remove(scope->running->sim, id);
    touches_note_taken(scope->running, id);
    census_adjust(scope->sim, scope->census, id, 1);
}

void action_place(const struct scope *scope, const struct statement *statement)
{
    const uint32_t id = target_of(scope, statement);
    koma_vec at;
    if (id != NONE && evaluate_place(scope, statement->value, &at))
        actor_place(scope->running->sim, id, at);
}

/* A patrol waits for a talk to end, rather than carry the speaker off. */
static bool is_own_routine(const struct scope *scope, uint32_t id)
{
    const enum trigger trigger = scope->program->handlers.at[scope->thread->handler].trigger;
    return (trigger == TRIGGER_START || trigger == TRIGGER_EVERY) &&
           subject_actor(scope->sim, scope->thread->self) == id;
}

void action_walk(const struct scope *scope, const struct statement *statement)
{
    const uint32_t id = target_of(scope, statement);
    koma_vec at;
    if (id == NONE || !evaluate_place(scope, statement->value, &at))
        return;
    if (!is_own_routine(scope, id))
        attention_note_walk(scope->running->sim, id);
    walk_order_start(scope->running->sim, id, at,
                     subject_actor(scope->sim, evaluate_subject(scope, statement->value)), true);
}

void action_assert(const struct scope *scope, const struct statement *statement)
{
    struct reason reason;
    if (!condition_holds(scope, statement->value, statement->source, &reason))
        sim_fail(scope->running->sim, KOMA_ASSERTION_FAILED, statement->line,
                 "assertion failed: %s", reason.text);
}

void action_finish(const struct scope *scope, const struct statement *statement)
{
    struct restartable_state *now = &scope->running->sim->state.restartable;
    letter_array *ending = &now->scripts.ending;
    bool red = false;
    now->finished = true;
    now->scripts.ending_statement = scope->thread->statement;
    if (statement->index != NONE &&
        sim_allocated(
            scope->running->sim,
            ARRAY_RESERVE(ending, scope->program->texts.at[statement->index].most_letters)))
        ending->count = evaluate_text(scope, statement->index, &red, ending->at);
}
