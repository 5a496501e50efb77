#include "core/compile/warnings.h"

#include <string.h>

#include "core/compile/referents.h"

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
    /* Each check may cost several passes over the whole map. */
    VELOCITY_CHECKS_MAX_STEPS = 1 << 24
};

static bool sets_field(const struct statement *statement, enum field field)
{
    return statement->verb == VERB_SET_FIELD && statement->index == field;
}

/* Those whose model keeps the velocity that it is given, or may be changed to one that does. */
static void find_drifters(struct referent_search *search)
{
    const koma_map *map = search->map;
    const struct program *program = map->program;
    for (uint32_t i = 0; i < map->traits.count; i++)
        search->found[i] = model_has(map->traits.at[i].model, MODEL_DRIFTS);
    for (uint32_t i = 0; i < program->statements.count; i++) {
        const struct statement *statement = &program->statements.at[i];
        if (!sets_field(statement, FIELD_MODEL))
            continue;
        const struct node *model = operand_at(program, statement->operands, 1);
        if (model->types != ONLY(VALUE_INDEX) ||
            model_has((uint32_t)value_int32(model->constant), MODEL_DRIFTS))
            referents_add(search, operand_at(program, statement->operands, 0), i);
    }
}

/* Whether a statement's actor is surely no drifter. One that no actor reaches is left alone. */
static bool misses_drifters(struct referent_search *search, const bool *drifters,
                            uint32_t statement)
{
    const koma_map *map = search->map;
    const uint32_t actor = map->program->statements.at[statement].operands;
    bool any = false;
    memset(search->found, 0, map->traits.count * sizeof *search->found);
    search->steps_left -= map->traits.count;
    referents_add(search, &map->program->nodes.at[actor], statement);
    for (uint32_t i = 0; i < map->traits.count; i++) {
        if (search->found[i] && drifters[i])
            return false;
        any |= search->found[i];
    }
    return any && search->steps_left >= 0;
}

static void warn_of_velocities(const koma_map *map, struct report *warnings)
{
    const struct program *program = map->program;
    bool *drifters = calloc(2 * (size_t)map->traits.count, sizeof *drifters);
    struct referent_search search = {map, drifters, VELOCITY_CHECKS_MAX_STEPS};
    if (!drifters)
        return;
    find_drifters(&search);
    search.found = drifters + map->traits.count;
    for (uint32_t i = 0; i < program->statements.count && search.steps_left >= 0; i++) {
        const struct statement *statement = &program->statements.at[i];
        if ((sets_field(statement, FIELD_VX) || sets_field(statement, FIELD_VY)) &&
            misses_drifters(&search, drifters, i))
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
