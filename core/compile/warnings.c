#include "core/compile/warnings.h"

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

/* Who has a model that keeps the velocity that it is given. */
struct drifters {
    bool any, player;
    bool *handlers; /* whether one of each handler's owners does */
};

static bool drifts(const koma_map *map, uint32_t traits)
{
    return model_has(map->traits.at[traits].model, MODEL_DRIFTS);
}

static void mark_handlers(const struct drifters *drifters, struct span handlers)
{
    for (uint32_t i = 0; i < handlers.count; i++)
        drifters->handlers[handlers.first + i] = true;
}

static void find_drifters(const koma_map *map, struct drifters *drifters)
{
    for (uint32_t i = 0; i < map->traits.count; i++) {
        const struct traits *traits = &map->traits.at[i];
        if (!drifts(map, i))
            continue;
        drifters->any = true;
        drifters->player |= traits->kind == PLAYER_KIND;
        mark_handlers(drifters, traits->handlers);
        if (traits->kind != NONE)
            mark_handlers(drifters, map->kinds.at[traits->kind].handlers);
    }
}

/* Then any actor might come to drift. */
static bool models_change(const koma_map *map)
{
    const struct program *program = map->program;
    for (uint32_t i = 0; i < program->statements.count; i++) {
        const struct statement *statement = &program->statements.at[i];
        if (statement->verb != VERB_SET_FIELD || statement->index != FIELD_MODEL)
            continue;
        const struct node *model = operand_at(program, statement->operands, 1);
        if (model->types != ONLY(VALUE_INDEX) ||
            model_has((uint32_t)value_int32(model->constant), MODEL_DRIFTS))
            return true;
    }
    return map->rules != NULL;
}

/* `handler` is NONE within a script. */
static bool may_drift(const koma_map *map, const struct drifters *drifters,
                      const struct node *actor, uint32_t handler)
{
    if (node_is(actor, FUNCTION_PLAYER))
        return drifters->player;
    if (node_is(actor, FUNCTION_SELF) && handler != NONE)
        return drifters->handlers[handler];
    if (actor->kind == NODE_CONSTANT && actor->types == ONLY(VALUE_ACTOR))
        return drifts(map, value_traits(actor->constant));
    return drifters->any;
}

static void warn_of_velocities(const koma_map *map, struct report *warnings)
{
    const struct program *program = map->program;
    struct drifters drifters = {.handlers = calloc(program->handlers.count + 1, sizeof(bool))};
    if (!drifters.handlers)
        return;
    find_drifters(map, &drifters);
    for (uint32_t i = 0, handler = 0; i < program->statements.count; i++) {
        const struct statement *statement = &program->statements.at[i];
        while (handler + 1 < program->handlers.count &&
               program->handlers.at[handler + 1].first <= i)
            handler++;
        if (statement->verb != VERB_SET_FIELD ||
            (statement->index != FIELD_VX && statement->index != FIELD_VY))
            continue;
        const struct node *actor = &program->nodes.at[statement->operands];
        if (!may_drift(map, &drifters, actor, statement->script == NONE ? handler : NONE))
            report_add(warnings, KOMA_MALFORMED, (struct place){map->name, statement->line, 0},
                       "setting '%s' does nothing, since the model of '%.*s' works out its own "
                       "velocity; move=velocity keeps the one that it is given",
                       FIELDS[statement->index].name, WORD_ARGS(actor->source));
    }
    free(drifters.handlers);
}

void warnings_find(const koma_map *map, struct report *warnings)
{
    const struct program *program = map->program;
    for (uint32_t i = 0; i < program->statements.count; i++) {
        const struct statement *statement = &program->statements.at[i];
        if (statement->verb == VERB_SET_VAR || statement->verb == VERB_SET_OWN_VAR)
            warn_of_fraction(map, statement, warnings);
    }
    if (!models_change(map))
        warn_of_velocities(map, warnings);
}
