#include "core/script/action.h"

#include "core/move/errand.h"
#include "core/script/census.h"
#include "core/script/condition.h"
#include "core/script/subject.h"
#include "core/script/value.h"
#include "core/world/scene.h"

static void set_field(koma_world *world, uint32_t id, enum field field, int64_t value)
{
    const koma_vec at = world_actor(world, id)->at;
    const koma_vec velocity = world_actor(world, id)->velocity;
    if (field == FIELD_X)
        actor_place(world, id, (koma_vec){coordinate_clamp(value), at.y});
    else if (field == FIELD_Y)
        actor_place(world, id, (koma_vec){at.x, coordinate_clamp(value)});
    else if (field == FIELD_COLUMN)
        actor_place(world, id, (koma_vec){coordinate_of_tile(value), at.y});
    else if (field == FIELD_ROW)
        actor_place(world, id, (koma_vec){at.x, coordinate_of_tile(value)});
    else if (field == FIELD_VX)
        actor_set_velocity(world, id, (koma_vec){value_fixed(value), velocity.y});
    else if (field == FIELD_VY)
        actor_set_velocity(world, id, (koma_vec){velocity.x, value_fixed(value)});
    else if (field == FIELD_DIR)
        actor_set_dir(world, id, angle_wrap(value));
    else
        actor_set_speed(world, id, value_fixed(value));
}

static void set(const struct scope *scope, const struct statement *statement)
{
    koma_world *world = scope->running;
    const struct node *target = &scope->program->nodes.at[statement->target];
    const int64_t value = evaluate(scope, statement->value);
    if (target->operation == OP_VAR) {
        world->state.progress.vars.at[target->index] = value_whole(value);
        return;
    }
    const uint32_t id = subject_actor(world, evaluate_subject(scope, target->left));
    if (id != NONE && target->operation == OP_OWN_VAR)
        world_own_vars(world, id)[target->index] = value_whole(value);
    else if (id != NONE)
        set_field(world, id, (enum field)target->index, value);
}

static void set_tile(const struct scope *scope, const struct statement *statement)
{
    koma_world *world = scope->running;
    koma_vec at;
    if (++world->script_cache->tiles_changed > TICK_BUDGET_TILE_CHANGES)
        world_fail(world, KOMA_OVER_LIMIT, statement->line,
                   "scripts may set at most %d tiles in a tick; spread the work with 'wait 1'",
                   TICK_BUDGET_TILE_CHANGES);
    else if (evaluate_place(scope, statement->value, &at))
        scene_set_tile(world, world->state.progress.scene, tile_of(at), (uint8_t)statement->index);
}

static bool spawn_origin(const struct scope *scope, const struct statement *statement, koma_vec *at)
{
    if (statement->value != NONE)
        return evaluate_place(scope, statement->value, at);
    const struct subject self = scope->thread->self;
    return subject_place(
        scope->world,
        self.kind == SUBJECT_NOBODY ? subject_of_actor(scope->world, PLAYER_ID) : self, at);
}

static koma_vec shifted(koma_vec at, int64_t x, int64_t y)
{
    return (koma_vec){coordinate_clamp(at.x + x), coordinate_clamp(at.y + y)};
}

static void spawn(const struct scope *scope, const struct statement *statement)
{
    koma_world *world = scope->running;
    const struct spawning *settings = &statement->spawning;
    const struct kind *kind = &world->map->kinds.at[statement->index];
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
    const uint32_t id = actor_spawn(world, statement->index, at, &random);
    if (id == NONE) {
        world->error.line = statement->line;
        return;
    }
    *scope_random(scope) = random;
    actor_set_dir(world, id, dir);
    if (settings->speed != NONE)
        actor_set_speed(world, id, value_fixed(speed));
    census_adjust(world, &world->script_cache->census, id, 1);
    scope->thread->spawned = subject_of_actor(world, id);
}

static void change_presence(koma_world *world, uint32_t id, enum verb verb)
{
    struct census *census = &world->script_cache->census;
    census_adjust(world, census, id, -1);
    if (verb == VERB_REMOVE)
        actor_remove(world, id);
    else
        actor_set_hidden(world, id, verb == VERB_HIDE);
    census_adjust(world, census, id, 1);
}

static void act_on_actor(const struct scope *scope, const struct statement *statement)
{
    koma_world *world = scope->running;
    const uint32_t id = subject_actor(world, evaluate_subject(scope, statement->target));
    koma_vec at;
    if (id == NONE)
        return;
    switch (statement->verb) {
    case VERB_SET_AT:
        if (evaluate_place(scope, statement->value, &at))
            actor_place(world, id, at);
        break;
    case VERB_WALK:
        if (evaluate_place(scope, statement->value, &at))
            errand_start(world, id, at,
                         subject_actor(world, evaluate_subject(scope, statement->value)), true);
        break;
    case VERB_SET_SPRITE:
        world_actor(world, id)->sprite = (uint16_t)statement->index;
        break;
    case VERB_SET_MODEL:
        actor_set_model(world, id, (koma_model)statement->index);
        break;
    default:
        change_presence(world, id, statement->verb);
    }
}

static void check(const struct scope *scope, const struct statement *statement)
{
    struct reason reason;
    if (!condition_holds(scope, statement->value, statement->source, &reason))
        world_fail(scope->running, KOMA_ASSERTION_FAILED, statement->line, "assertion failed: %s",
                   reason.text);
}

static void finish(const struct scope *scope, const struct statement *statement)
{
    struct progress *progress = &scope->running->state.progress;
    letter_array *ending = &progress->scripts.ending;
    bool red = false;
    progress->finished = true;
    if (statement->index != NONE &&
        world_allocated(
            scope->running,
            ARRAY_RESERVE(ending, scope->program->texts.at[statement->index].most_letters)))
        ending->count = evaluate_text(scope, statement->index, &red, ending->at);
}

void action_perform(const struct scope *scope, const struct statement *statement)
{
    switch (statement->verb) {
    case VERB_SET:
        set(scope, statement);
        break;
    case VERB_SET_TILE:
        set_tile(scope, statement);
        break;
    case VERB_SPAWN:
        spawn(scope, statement);
        break;
    case VERB_ASSERT:
        check(scope, statement);
        break;
    case VERB_GO:
        scope->running->requests.go = statement->index;
        break;
    case VERB_RESTART:
        scope->running->requests.restart = true;
        break;
    case VERB_FINISH:
        finish(scope, statement);
        break;
    default:
        act_on_actor(scope, statement);
    }
}
