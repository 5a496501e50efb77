#include "core/compile/warnings.h"

#include "core/base/search.h"

static bool may_have_fraction(const struct node *node)
{
    return node->types == ONLY(VALUE_FRACTION) &&
           (node->kind != NODE_CONSTANT || value_decimal(node->constant) % KOMA_UNIT != 0);
}

/* `set hp += 0.5`, `set hp = hp + 0.5` or `set hp = 0.5`. Other fractions are cut off by design, as
 * in `set near = distance(self, player)`. */
static void warn_of_fraction(const koma_map *map, const struct statement *statement,
                             struct report *warnings)
{
    const struct program *program = map->program;
    const bool is_own = statement->verb == VERB_SET_OWN_VAR;
    const struct var *var = &(is_own ? map->own_vars.at : map->vars.at)[statement->index];
    const struct node *lost = operand_at(program, statement->operands, is_own);
    if (lost->kind == NODE_BINARY && lost->binary <= BINARY_SUBTRACT) {
        const struct node *old = operand_at(program, lost->operands, 0);
        if (old->index != statement->index ||
            !(is_own ? node_is(old, FUNCTION_OWN_VAR) : old->kind == NODE_VAR))
            return;
        lost = operand_at(program, lost->operands, 1);
    } else if (lost->kind != NODE_CONSTANT) {
        return;
    }
    if (var->holds == ONLY(VALUE_WHOLE) && may_have_fraction(lost))
        report_add(warnings, KOMA_MALFORMED, (struct place){map->name, statement->line, 0},
                   "'%s' holds whole numbers, so the fraction of '%.*s' is lost; to keep it, start "
                   "the variable with a point, as in 0.0",
                   map_text(map, var->name), WORD_ARGS(lost->source));
}

/* ---- Velocities ---- */

enum {
    /* Each check looks at all the traits of the map. */
    VELOCITY_CHECKS_MAX_STEPS = 1 << 24
};

static bool sets_field(const struct statement *statement, enum field field)
{
    return statement->verb == VERB_SET_FIELD && statement->index == field;
}

static bool starts_at_or_before(const void *handler, const void *statement)
{
    return ((const struct handler *)handler)->first <= *(const uint32_t *)statement;
}

/* Whether a statement that sets a field may do so for an actor with those traits. True where its
 * own line, its handler's and a `spawn` just above do not tell. */
static bool may_reach(const koma_map *map, uint32_t index, uint32_t traits_index)
{
    const struct program *program = map->program;
    const struct statement *statement = &program->statements.at[index];
    const struct node *actor = &program->nodes.at[statement->operands];
    const struct traits *traits = &map->traits.at[traits_index];
    if (!(actor->types & ONLY(VALUE_ACTOR)))
        return false;
    if (actor->kind == NODE_CONSTANT)
        return value_traits(actor->constant) == traits_index;
    if (node_is(actor, FUNCTION_PLAYER))
        return traits->kind == PLAYER_KIND;
    if (node_is(actor, FUNCTION_SPAWNED) && index > 0 && statement[-1].verb == VERB_SPAWN) {
        const struct node *kind = operand_at(program, statement[-1].operands, SPAWN_KIND);
        return kind->types != ONLY(VALUE_INDEX) ||
               (uint32_t)value_int32(kind->constant) == traits->kind;
    }
    if (statement->script != NONE)
        return true;
    const uint32_t handler = SEARCH_SORTED(&program->handlers, &index, starts_at_or_before) - 1;
    if (node_is(actor, FUNCTION_SELF))
        return span_has(traits->handlers, handler) ||
               (traits->kind != NONE && span_has(map->kinds.at[traits->kind].handlers, handler));
    const enum trigger trigger = program->handlers.at[handler].trigger;
    if (!node_is(actor, FUNCTION_OTHER) || (trigger != TRIGGER_TOUCH && trigger != TRIGGER_ACTION))
        return true;
    const struct who who =
        trigger == TRIGGER_ACTION ? ANY_PLAYER : program->handlers.at[handler].who;
    return who_matches(who, NONE, traits->kind, traits->tags) ||
           (who.actor != NONE && map->placements.at[who.actor].traits == traits_index);
}

static bool may_give_drift(const struct program *program, const struct statement *statement)
{
    if (!sets_field(statement, FIELD_MODEL))
        return false;
    const struct node *model = operand_at(program, statement->operands, 1);
    return model->types != ONLY(VALUE_INDEX) ||
           model_has((uint32_t)value_int32(model->constant), MODEL_DRIFTS);
}

/* A drifter's model keeps the velocity that it is given, or may be changed to one that does. */
static void warn_of_velocities(const koma_map *map, struct report *warnings)
{
    const struct program *program = map->program;
    const uint32_t count = map->traits.count;
    bool *drifters = calloc(count, sizeof *drifters);
    int64_t steps_left = VELOCITY_CHECKS_MAX_STEPS;
    if (!drifters)
        return;
    for (uint32_t i = 0; i < program->statements.count; i++)
        if (may_give_drift(program, &program->statements.at[i]) && (steps_left -= count) >= 0)
            for (uint32_t traits = 0; traits < count; traits++)
                drifters[traits] |= may_reach(map, i, traits);
    for (uint32_t i = 0; i < program->statements.count; i++) {
        const struct statement *statement = &program->statements.at[i];
        if (!(sets_field(statement, FIELD_VX) || sets_field(statement, FIELD_VY)) ||
            (steps_left -= count) < 0)
            continue;
        bool reaches_any = false;
        bool reaches_drifter = false;
        for (uint32_t traits = 0; traits < count; traits++) {
            if (!may_reach(map, i, traits))
                continue;
            reaches_any = true;
            reaches_drifter |=
                drifters[traits] || model_has(map->traits.at[traits].model, MODEL_DRIFTS);
        }
        if (reaches_any && !reaches_drifter)
            report_add(warnings, KOMA_MALFORMED, (struct place){map->name, statement->line, 0},
                       "setting '%s' does nothing, since the model of '%.*s' works out its own "
                       "velocity; move=velocity keeps the one that it is given",
                       FIELDS[statement->index].name,
                       WORD_ARGS(program->nodes.at[statement->operands].source));
    }
    free(drifters);
}

void warnings_find(const koma_map *map, struct report *warnings)
{
    const struct program *program = map->program;
    for (uint32_t i = 0; i < program->statements.count; i++) {
        const struct statement *statement = &program->statements.at[i];
        if (statement->verb == VERB_SET_VAR || statement->verb == VERB_SET_OWN_VAR)
            warn_of_fraction(map, statement, warnings);
    }
    /* Rules in C might give any actor any model. */
    if (warnings->capacity > 0 && !map->rules)
        warn_of_velocities(map, warnings);
}
