#include "core/compile/referents.h"

#include "core/base/search.h"

enum {
    /* Of the assignments and calls that it follows back. */
    DEPTH_MAX = 8
};

static void add_node(struct referent_search *search, const struct node *node, uint32_t statement,
                     uint32_t depth);

static bool may_look_at(struct referent_search *search, uint32_t count)
{
    search->steps_left -= count;
    return search->steps_left >= 0;
}

static void add_all(struct referent_search *search)
{
    for (uint32_t i = 0; i < search->map->traits.count && may_look_at(search, 1); i++)
        search->found[i] = true;
}

static void add_who(struct referent_search *search, struct who who)
{
    const koma_map *map = search->map;
    if (who.actor != NONE)
        search->found[map->placements.at[who.actor].traits] = true;
    for (uint32_t i = 0; i < map->traits.count && may_look_at(search, 1); i++)
        search->found[i] |= who_matches(who, NONE, map->traits.at[i].kind, map->traits.at[i].tags);
}

static bool span_has(struct span span, uint32_t index)
{
    return index - span.first < span.count;
}

static void add_owners(struct referent_search *search, uint32_t handler)
{
    const koma_map *map = search->map;
    for (uint32_t i = 0; i < map->traits.count && may_look_at(search, 1); i++) {
        const struct traits *traits = &map->traits.at[i];
        search->found[i] |=
            span_has(traits->handlers, handler) ||
            (traits->kind != NONE && span_has(map->kinds.at[traits->kind].handlers, handler));
    }
}

static bool starts_at_or_before(const void *handler, const void *statement)
{
    return ((const struct handler *)handler)->first <= *(const uint32_t *)statement;
}

static bool is_above_line(const void *statement, const void *line)
{
    return ((const struct statement *)statement)->line < *(const uint32_t *)line;
}

/* What the callers of a script give it: the argument with that index, or with NONE their own
 * `node`, which is `self` or `other`. */
static void add_from_callers(struct referent_search *search, uint32_t script,
                             const struct node *node, uint32_t argument, uint32_t depth)
{
    const struct program *program = search->map->program;
    for (uint32_t i = 0; i < program->nodes.count && may_look_at(search, 1); i++) {
        const struct node *call = &program->nodes.at[i];
        if (call->kind != NODE_CALL || call->index != script)
            continue;
        const uint32_t caller = SEARCH_SORTED(&program->statements, &call->line, is_above_line);
        if (caller < program->statements.count && program->statements.at[caller].line == call->line)
            add_node(search,
                     argument == NONE ? node : operand_at(program, call->operands, argument),
                     caller, depth);
    }
}

static void add_party(struct referent_search *search, const struct node *node, uint32_t statement,
                      uint32_t depth)
{
    const struct program *program = search->map->program;
    const uint32_t script = program->statements.at[statement].script;
    if (script != NONE) {
        add_from_callers(search, script, node, NONE, depth);
        return;
    }
    const uint32_t index = SEARCH_SORTED(&program->handlers, &statement, starts_at_or_before) - 1;
    const struct handler *handler = &program->handlers.at[index];
    if (node->function == FUNCTION_SELF)
        add_owners(search, index);
    else if (handler->trigger == TRIGGER_TOUCH || handler->trigger == TRIGGER_LEAVE)
        add_who(search, handler->who);
    else if (handler->trigger == TRIGGER_ACTION)
        add_who(search, ANY_PLAYER);
}

/* Those that are picked by the last of a run of operands. */
static void add_picked(struct referent_search *search, const struct node *operand)
{
    while (operand->next != NONE)
        operand = &search->map->program->nodes.at[operand->next];
    if (operand->types == ONLY(VALUE_WHO))
        add_who(search, value_who(operand->constant));
    else
        add_all(search);
}

static void add_local(struct referent_search *search, uint32_t local, uint32_t statement,
                      uint32_t depth)
{
    const struct program *program = search->map->program;
    const uint32_t script = program->statements.at[statement].script;
    if (script != NONE && span_has(program->scripts.at[script].parameters, local))
        add_from_callers(search, script, NULL, local - program->scripts.at[script].parameters.first,
                         depth);
    for (uint32_t i = 0; i < program->statements.count && may_look_at(search, 1); i++) {
        const struct statement *setter = &program->statements.at[i];
        const bool loops = (setter->verb == VERB_FOR_EACH && setter->index == local) ||
                           (setter->verb == VERB_OPTION && setter->offer.item == local);
        const bool assigns =
            (setter->verb == VERB_LET || setter->verb == VERB_SET_LOCAL) && setter->index == local;
        if (!loops && !assigns)
            continue;
        const struct node *value = &program->nodes.at[setter->operands];
        if (assigns)
            add_node(search, value, i, depth);
        else if (node_is(value, FUNCTION_ACTORS))
            add_picked(search, &program->nodes.at[value->operands]);
        else
            add_all(search);
    }
}

/* That of the nearest `spawn` above, if no call or branch could have left another. */
static void add_spawned(struct referent_search *search, uint32_t statement)
{
    const koma_map *map = search->map;
    const struct statement *above = &map->program->statements.at[statement];
    while (above > map->program->statements.at && may_look_at(search, 1)) {
        if ((--above)->verb == VERB_CALL || verb_has(above->verb, VERB_DIVIDES | VERB_LOOPS))
            break;
        const struct node *kind = above->verb == VERB_SPAWN
                                      ? operand_at(map->program, above->operands, SPAWN_KIND)
                                      : NULL;
        if (kind && kind->types != ONLY(VALUE_INDEX))
            break;
        if (kind) {
            search->found[map->kinds.at[value_int32(kind->constant)].traits] = true;
            return;
        }
    }
    add_all(search);
}

static void add_node(struct referent_search *search, const struct node *node, uint32_t statement,
                     uint32_t depth)
{
    const bool follows = depth < DEPTH_MAX;
    if (!(node->types & ONLY(VALUE_ACTOR)))
        return;
    if (node->kind == NODE_CONSTANT)
        search->found[value_traits(node->constant)] = true;
    else if (node_is(node, FUNCTION_PLAYER))
        add_who(search, ANY_PLAYER);
    else if (node_is(node, FUNCTION_SPAWNED))
        add_spawned(search, statement);
    else if (node_is(node, FUNCTION_ACTOR_AT))
        add_picked(search, &search->map->program->nodes.at[node->operands]);
    else if (follows && (node_is(node, FUNCTION_SELF) || node_is(node, FUNCTION_OTHER)))
        add_party(search, node, statement, depth + 1);
    else if (follows && node->kind == NODE_LOCAL)
        add_local(search, node->index, statement, depth + 1);
    else
        add_all(search);
}

void referents_add(struct referent_search *search, const struct node *node, uint32_t statement)
{
    add_node(search, node, statement, 0);
}
