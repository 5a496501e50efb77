#include "core/world/script_use.h"

/* The calls that each script makes, as linked lists of nodes. Two more lists follow the scripts':
 * the calls of all handlers, and the calls of all that is displayed. */
struct call_graph {
    const struct program *program;
    ARRAY(uint32_t) first;   /* by list */
    ARRAY(uint32_t) next;    /* by node */
    ARRAY(uint32_t) pending; /* lists that are yet to be followed */
};

static uint32_t list_for(const struct program *program, enum script_use use)
{
    return program->scripts.count + (use == SCRIPT_DISPLAYED);
}

/* The list for the calls on a line of the map. A line that has no statement is displayed. */
static uint32_t list_at(const struct program *program, uint32_t line)
{
    for (uint32_t low = 0, high = program->statements.count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        const struct statement *statement = &program->statements.at[middle];
        if (statement->line == line)
            return statement->script != NONE ? statement->script
                                             : list_for(program, SCRIPT_IN_HANDLER);
        if (statement->line < line)
            low = middle + 1;
        else
            high = middle;
    }
    return list_for(program, SCRIPT_DISPLAYED);
}

static void link_calls(struct call_graph *graph)
{
    const struct program *program = graph->program;
    for (uint32_t i = 0; i < graph->first.count; i++)
        graph->first.at[i] = NONE;
    for (uint32_t i = 0; i < program->nodes.count; i++) {
        if (program->nodes.at[i].kind != NODE_CALL)
            continue;
        uint32_t *first = &graph->first.at[list_at(program, program->nodes.at[i].line)];
        graph->next.at[i] = *first;
        *first = i;
    }
}

/* Marks each script that is reached by this use, unless it has one already. */
static void follow_calls(struct call_graph *graph, enum script_use use, script_use_array *uses)
{
    uint32_t count = 0;
    graph->pending.at[count++] = list_for(graph->program, use);
    while (count > 0) {
        const uint32_t list = graph->pending.at[--count];
        for (uint32_t call = graph->first.at[list]; call != NONE; call = graph->next.at[call]) {
            const uint32_t script = graph->program->nodes.at[call].index;
            if (uses->at[script] == SCRIPT_UNUSED) {
                uses->at[script] = use;
                graph->pending.at[count++] = script;
            }
        }
    }
}

bool script_uses_find(const struct program *program, script_use_array *uses)
{
    struct call_graph graph = {.program = program};
    const uint32_t lists = list_for(program, SCRIPT_DISPLAYED) + 1;
    const bool has_memory =
        ARRAY_RESIZE(uses, program->scripts.count) && ARRAY_RESIZE(&graph.first, lists) &&
        ARRAY_RESIZE(&graph.pending, lists) && ARRAY_RESIZE(&graph.next, program->nodes.count);
    if (has_memory) {
        for (uint32_t i = 0; i < uses->count; i++)
            uses->at[i] = SCRIPT_UNUSED;
        link_calls(&graph);
        follow_calls(&graph, SCRIPT_IN_HANDLER, uses);
        follow_calls(&graph, SCRIPT_DISPLAYED, uses);
    }
    ARRAY_FREE(&graph.first);
    ARRAY_FREE(&graph.next);
    ARRAY_FREE(&graph.pending);
    return has_memory;
}
