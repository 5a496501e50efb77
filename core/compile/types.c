#include "core/compile/types.h"

enum {
    /* Each round follows values one assignment back up the file. After these, it gives up. */
    ROUNDS_MAX = 12
};

static type_set field_types(enum field field)
{
    switch (FIELDS[field].type) {
    case TYPE_FIXED:
        return ONLY(VALUE_FRACTION);
    case TYPE_MODEL:
    case TYPE_SPRITE:
        return ONLY(VALUE_TEXT);
    case TYPE_WHOLE:
    case TYPE_FLAG:
        break;
    }
    return ONLY(VALUE_WHOLE);
}

static type_set item_types(type_set sequence)
{
    return sequence & ANY_LIST ? ANY_VALUE : ONLY(VALUE_SYMBOL);
}

static type_set function_types(const koma_map *map, const struct program *program,
                               const struct node *node)
{
    if (node->function == FUNCTION_OWN_VAR)
        return map->own_vars.at[node->index].holds;
    if (node->function == FUNCTION_FIELD)
        return field_types((enum field)node->index);
    if (node->function == FUNCTION_SLICE || node->function == FUNCTION_REPEAT) {
        const type_set given = operand_at(program, node->operands, 0)->types;
        return (type_set)((given & ANY_LIST) | (given & ANY_TEXT ? ONLY(VALUE_TEXT) : 0));
    }
    return FUNCTIONS[node->function].gives;
}

static type_set arithmetic_types(const struct program *program, const struct node *node)
{
    const type_set left = operand_at(program, node->operands, 0)->types;
    const type_set right = operand_at(program, node->operands, 1)->types;
    const type_set types = binary_types(node->binary, left, right);
    return types && node_joins(node, left | right) ? types | ONLY(VALUE_TEXT) : types;
}

type_set node_types(const koma_map *map, const struct program *program, const struct node *node)
{
    switch (node->kind) {
    case NODE_CONSTANT:
        return (type_set)ONLY(value_type(node->constant));
    case NODE_LOCAL:
        return program->locals.at[node->index].types;
    case NODE_VAR:
        return map->vars.at[node->index].holds;
    case NODE_OPERAND:
        return ANY_VALUE;
    case NODE_FUNCTION:
        return function_types(map, program, node);
    case NODE_CALL:
        return map->program->scripts.at[node->index].results;
    case NODE_ITEM:
        return item_types(operand_at(program, node->operands, 0)->types);
    case NODE_BINARY:
        return binary_compares(node->binary) ? ONLY(VALUE_WHOLE) : arithmetic_types(program, node);
    case NODE_NOT:
    case NODE_AND:
    case NODE_OR:
        break;
    }
    return ONLY(VALUE_WHOLE);
}

uint32_t node_acting_line(const koma_map *map, const struct program *program, uint32_t node)
{
    const struct node *root = &program->nodes.at[node];
    uint32_t line = root->kind == NODE_CALL ? map->program->scripts.at[root->index].acting_line : 0;
    for (uint32_t i = root->operands; !line && root->acts && i != NONE;
         i = program->nodes.at[i].next)
        line = node_acting_line(map, program, i);
    return line;
}

/* ---- Following values ---- */

struct type_flow {
    const koma_map *map;
    struct program *program;
    bool changed;
};

static void widen(struct type_flow *flow, type_set *types, type_set by)
{
    flow->changed |= (by & ~*types) != 0;
    *types |= by;
}

static void follow_node(struct type_flow *flow, struct node *node)
{
    struct program *program = flow->program;
    node->types = node_types(flow->map, program, node);
    if (node->kind != NODE_CALL)
        return;
    uint32_t parameter = program->scripts.at[node->index].parameters.first;
    for (uint32_t i = node->operands; i != NONE; i = program->nodes.at[i].next)
        widen(flow, &program->locals.at[parameter++].types, program->nodes.at[i].types);
}

static uint32_t operands_acting_line(const struct type_flow *flow,
                                     const struct statement *statement)
{
    const struct program *program = flow->program;
    uint32_t line = verb_has(statement->verb, VERB_ACTS) ? statement->line : 0;
    for (uint32_t i = statement->operands; !line && i != NONE; i = program->nodes.at[i].next)
        line =
            program->nodes.at[i].draws ? statement->line : node_acting_line(flow->map, program, i);
    return line;
}

/* Of the items that a `for` goes through. A range has more operands than one. */
static type_set series_types(const struct node *first)
{
    if (first->next != NONE)
        return ONLY(VALUE_WHOLE);
    if (node_is(first, FUNCTION_ACTORS) ||
        (first->kind == NODE_CONSTANT && value_is_group_name(first->constant)))
        return ONLY(VALUE_ACTOR);
    const bool may_be_group = first->kind != NODE_CONSTANT && (first->types & ONLY(VALUE_TEXT));
    return item_types(first->types) | (may_be_group ? ONLY(VALUE_ACTOR) : 0);
}

static void follow_answer(struct type_flow *flow, const struct node *answer)
{
    if (answer->kind == NODE_LOCAL)
        widen(flow, &flow->program->locals.at[answer->index].types, ONLY(VALUE_TEXT));
}

static void follow_statement(struct type_flow *flow, const struct statement *statement)
{
    struct program *program = flow->program;
    const struct node *first =
        statement->operands == NONE ? NULL : operand_at(program, statement->operands, 0);
    const type_set given = first ? first->types : ONLY(VALUE_WHOLE);
    if (statement->verb == VERB_LET || statement->verb == VERB_SET_LOCAL)
        widen(flow, &program->locals.at[statement->index].types, given);
    else if ((statement->verb == VERB_FOR_RANGE || statement->verb == VERB_FOR_EACH) && first)
        widen(flow, &program->locals.at[statement->index].types, series_types(first));
    else if (statement->verb == VERB_OPTION && first)
        widen(flow, &program->locals.at[statement->offer.item].types, series_types(first));
    else if (statement->verb == VERB_SAY && statement->speech.answer != NONE)
        follow_answer(flow, &program->nodes.at[statement->speech.answer]);
    if (statement->script == NONE)
        return;

    struct script *script = &program->scripts.at[statement->script];
    /* The end of a script cannot be reached from a `return` just above it. */
    const bool falls_out =
        statement->verb == VERB_RETURN && (statement == &program->statements.at[script->first] ||
                                           statement[-1].verb != VERB_RETURN_EARLY);
    if (statement->verb == VERB_RETURN_EARLY || falls_out)
        widen(flow, &script->results, given);
    if (script->acting_line == 0) {
        script->acting_line = operands_acting_line(flow, statement);
        flow->changed |= script->acting_line != 0;
    }
}

/* Sets the types of all locals and results, or with `only_empty` of those that have none. */
static void assume(struct type_flow *flow, type_set types, bool only_empty)
{
    struct program *program = flow->program;
    for (uint32_t i = 0; i < program->locals.count; i++)
        if (!only_empty || !program->locals.at[i].types)
            program->locals.at[i].types = types;
    for (uint32_t i = 0; i < program->scripts.count; i++)
        if (!only_empty || !program->scripts.at[i].results)
            program->scripts.at[i].results = types;
}

static void assume_parameters(const struct program *program, uint32_t script, type_set types)
{
    const struct span parameters = program->scripts.at[script].parameters;
    for (uint32_t i = 0; i < parameters.count; i++)
        program->locals.at[parameters.first + i].types = types;
}

/* A script that is never called may be meant for values of any type, whatever it sets them to. */
static void open_uncalled_scripts(const struct program *program)
{
    for (uint32_t i = 0; i < program->scripts.count; i++)
        assume_parameters(program, i, ANY_VALUE);
    for (uint32_t i = 0; i < program->nodes.count; i++)
        if (program->nodes.at[i].kind == NODE_CALL)
            assume_parameters(program, program->nodes.at[i].index, 0);
}

/* False if it has not come to rest. */
static bool settle(struct type_flow *flow, uint32_t rounds)
{
    struct program *program = flow->program;
    do {
        flow->changed = false;
        for (uint32_t i = 0; i < program->nodes.count; i++)
            follow_node(flow, &program->nodes.at[i]);
        for (uint32_t i = 0; i < program->statements.count; i++)
            follow_statement(flow, &program->statements.at[i]);
    } while (flow->changed && --rounds > 0);
    return !flow->changed;
}

/* ---- Reporting ---- */

static void check_node(const koma_map *map, const struct node *node, struct report *report)
{
    const struct program *program = map->program;
    const struct place place = {map->name, node->line, 0};
    if (node->types && !(node->types & node->wanted))
        report_add(report, KOMA_MALFORMED, place, "%s",
                   wrong_type_message(node->source, node->types, node->wanted).text);
    if (node->kind == NODE_CALL && node->wanted != RESULT_UNUSED &&
        !program->scripts.at[node->index].has_result)
        report_add(report, KOMA_MALFORMED, place,
                   "'%.*s' gives no value, since its script has no line such as 'return 1'",
                   WORD_ARGS(node->source));
    /* A script that is given values of one type today may well be written for any. */
    if (node->kind != NODE_BINARY || node->binary == BINARY_EQUAL || node->binary == BINARY_UNEQUAL)
        return;
    const type_set left = operand_at(program, node->operands, 0)->types;
    const type_set right = operand_at(program, node->operands, 1)->types;
    if (left && right && !binary_types(node->binary, left, right))
        report_add(report, KOMA_MALFORMED, place, "%s",
                   wrong_operands_message(node->source, node->binary, left, right).text);
}

/* A deferred node that is no statement's is worked out whenever it is shown. */
static void check_shown(const koma_map *map, struct report *report)
{
    const struct program *program = map->program;
    uint32_t statement = 0;
    for (uint32_t i = 0; i < program->deferred.count; i++) {
        const struct statement *all = program->statements.at;
        while (statement < program->statements.count &&
               all[statement].deferred.first + all[statement].deferred.count <= i)
            statement++;
        const struct node *node = &program->nodes.at[program->deferred.at[i]];
        const bool is_shown =
            statement == program->statements.count || all[statement].deferred.first > i;
        const uint32_t line =
            is_shown ? node_acting_line(map, program, program->deferred.at[i]) : 0;
        if (line)
            report_add(report, KOMA_MALFORMED, (struct place){map->name, node->line, 0},
                       "'%.*s' is only shown, so it cannot do what line %u does",
                       WORD_ARGS(node->source), line);
    }
}

void types_check(const koma_map *map, struct report *report)
{
    struct type_flow flow = {map, map->program, false};
    assume(&flow, 0, false);
    open_uncalled_scripts(map->program);
    bool settled = settle(&flow, ROUNDS_MAX);
    /* Nothing is known of what no value has reached, as in a script that only calls itself. */
    assume(&flow, ANY_VALUE, settled);
    settled = settle(&flow, ROUNDS_MAX);
    if (!settled) {
        assume(&flow, ANY_VALUE, false);
        settle(&flow, 1);
    }
    for (uint32_t i = 0; i < map->program->nodes.count && !report->stopped; i++)
        check_node(map, &map->program->nodes.at[i], report);
    check_shown(map, report);
}
