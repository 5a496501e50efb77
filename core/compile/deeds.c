#include "core/compile/deeds.h"

#include <string.h>

#include "core/map/limits.h"

enum {
    /* Each round follows calls at least one level deeper. */
    ROUNDS_MAX = 32
};

/* `index` is the first of a run of operands. */
static void add_nodes(const koma_map *map, const struct deeds *scripts, uint32_t index,
                      struct deeds *deeds)
{
    for (const struct node *node; index != NONE; index = node->next) {
        node = &map->program->nodes.at[index];
        if (node->kind == NODE_CALL)
            deeds_add(deeds, scripts[node->index]);
        else if (node->kind == NODE_VAR && (node->types & ANY_LIST))
            deeds->flags |= DEED_NAMES_GLOBAL_LIST;
        else if (node_is(node, FUNCTION_OWN_VAR) && (node->types & ANY_LIST))
            deeds->lists |= UINT64_C(1) << node->index;
        else if (node->kind == NODE_FUNCTION &&
                 (FUNCTIONS[node->function].traits & FUNCTION_CHANGES))
            deeds->flags |= DEED_CHANGES_LIST;
        add_nodes(map, scripts, node->operands, deeds);
    }
}

/* Any actor that is not named outright may be a player. */
static uint32_t change_of(const struct node *actor)
{
    if (node_is(actor, FUNCTION_SELF))
        return DEED_CHANGES_SELF;
    if (node_is(actor, FUNCTION_OTHER))
        return DEED_CHANGES_OTHER;
    return actor->kind == NODE_CONSTANT ? DEED_CHANGES_WORLD : 0;
}

static bool lowers(const struct node *value)
{
    return value->kind == NODE_BINARY
               ? value->binary == BINARY_SUBTRACT
               : value->kind == NODE_CONSTANT && value->constant.bits == whole_value(0).bits;
}

static struct deeds deeds_of_verb(const struct program *program, const struct statement *statement)
{
    const enum verb verb = statement->verb;
    if (verb == VERB_SET_VAR || verb == VERB_SET_TILE || verb == VERB_REMOVE ||
        (verb == VERB_SET_FIELD && statement->index == FIELD_HIDDEN))
        return (struct deeds){.flags = DEED_CHANGES_WORLD};
    if (verb == VERB_SET_ITEM || verb == VERB_RESTART)
        return (struct deeds){.flags = verb == VERB_RESTART ? DEED_RESTARTS : DEED_CHANGES_LIST};
    if (verb == VERB_WAIT || verb == VERB_WALK || verb == VERB_SAY || verb == VERB_CHOOSE)
        return (struct deeds){.flags = DEED_BLOCKS};
    if (verb != VERB_SET_OWN_VAR && verb != VERB_SET_FIELD && verb != VERB_SET_AT)
        return (struct deeds){0};

    struct deeds deeds = {.flags = change_of(operand_at(program, statement->operands, 0))};
    if (verb == VERB_SET_FIELD)
        deeds.fields = 1U << statement->index;
    else if (verb == VERB_SET_OWN_VAR)
        *(lowers(operand_at(program, statement->operands, 1)) ? &deeds.spends : &deeds.raises) =
            UINT64_C(1) << statement->index;
    return deeds;
}

struct deeds deeds_of_statement(const koma_map *map, const struct deeds *scripts,
                                const struct statement *statement)
{
    const struct program *program = map->program;
    struct deeds deeds = deeds_of_verb(program, statement);
    add_nodes(map, scripts, statement->operands, &deeds);
    for (uint32_t i = 0; i < statement->deferred.count; i++) {
        const uint32_t node = program->deferred.at[statement->deferred.first + i];
        if (program->nodes.at[node].acts)
            add_nodes(map, scripts, node, &deeds);
    }
    return deeds;
}

/* Of an open construct, or of the block itself, as it is read from its end. */
struct restarts_below {
    bool in_branch, in_later_branch;
};

struct deeds deeds_of_block(const koma_map *map, const struct deeds *scripts, uint32_t first,
                            bool only_loops)
{
    const struct statement *statements = map->program->statements.at;
    struct restarts_below levels[NESTING_MAX + 1] = {0};
    struct restarts_below *level = levels;
    struct deeds all = {0};
    uint32_t end = first;
    while (statements[end].verb != VERB_RETURN)
        end++;
    while (end-- > first) {
        const struct statement *statement = &statements[end];
        struct deeds deeds = deeds_of_statement(map, scripts, statement);
        if (level->in_branch)
            deeds = (struct deeds){.flags = deeds.flags};
        if (!only_loops || statement->in_while)
            deeds_add(&all, deeds);

        const bool restarts = level->in_branch || level->in_later_branch;
        if (statement->verb == VERB_END)
            *++level = (struct restarts_below){0};
        else if (verb_has(statement->verb, VERB_DIVIDES))
            *level = (struct restarts_below){.in_later_branch = restarts};
        else if (verb_has(statement->verb, VERB_OPENS))
            (--level)->in_branch |= restarts;
        level->in_branch |= (deeds.flags & DEED_RESTARTS) != 0;
    }
    return all;
}

struct deeds *deeds_of_scripts(const koma_map *map)
{
    const struct program *program = map->program;
    struct deeds *scripts = calloc(program->scripts.count + 1, sizeof *scripts);
    bool changed = scripts != NULL;
    for (uint32_t round = 0; changed && round < ROUNDS_MAX; round++) {
        changed = false;
        for (uint32_t i = 0; i < program->scripts.count; i++) {
            const struct deeds deeds =
                deeds_of_block(map, scripts, program->scripts.at[i].first, false);
            changed |= memcmp(&deeds, &scripts[i], sizeof deeds) != 0;
            scripts[i] = deeds;
        }
    }
    return scripts;
}
