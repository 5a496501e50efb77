#include "core/save/line_mark.h"

/* The test of a `while` stands at its `end`. */
static struct span code_span(const struct program *program, uint32_t index)
{
    const struct statement *statement = &program->statements.at[index];
    if (statement->verb == VERB_RETURN || statement->verb == VERB_END)
        return (struct span){0};
    if (statement->verb == VERB_WHILE)
        statement = &program->statements.at[statement->branch];
    return (struct span){statement->code, statement[1].code - statement->code};
}

uint32_t line_next_call(const struct program *program, uint32_t statement, uint32_t previous)
{
    const struct span code = code_span(program, statement);
    for (uint32_t i = previous == NONE ? code.first : previous + 1; i < code.first + code.count;
         i++)
        if (program->code.at[i].opcode == OP_CALL)
            return i;
    return NONE;
}

const struct script *line_callee(const struct program *program, uint32_t call)
{
    return &program->scripts.at[program->nodes.at[program->sites.at[call].node].index];
}

/* Fills in what the instructions before the call have done. */
static void note_work(const struct program *program, uint32_t statement, uint32_t call,
                      struct line_mark *mark)
{
    const struct span code = code_span(program, statement);
    for (uint32_t i = code.first; i < code.first + code.count && i != call; i++) {
        const uint32_t node = program->sites.at[i].node;
        mark->ordinal += call != NONE && program->code.at[i].opcode == OP_CALL;
        mark->acted |= node != NONE && program->nodes.at[node].acts;
    }
}

static bool is_within(struct word part, struct word whole)
{
    return (uintptr_t)part.text - (uintptr_t)whole.text <= whole.length;
}

/* Whether the line is worked out in the order in which it is written, as settings need not be. */
static bool runs_in_order(const struct program *program, uint32_t index, const struct node *call)
{
    const struct statement *statement = &program->statements.at[index];
    struct word rest = program->sources.at[index];
    if (!is_within(call->source, rest) || statement->deferred.count > 0)
        return false;
    for (uint32_t i = statement->operands; i != NONE; i = program->nodes.at[i].next) {
        const struct word operand = program->nodes.at[i].source;
        if (operand.length == 0)
            continue;
        if (!is_within(operand, rest))
            return false;
        rest = (struct word){operand.text, rest.length - (size_t)(operand.text - rest.text)};
    }
    return true;
}

/* With the names of the parameters, since they say what the arguments mean. */
static uint32_t call_print(struct outlines *outlines, uint32_t statement, uint32_t call,
                           struct word source)
{
    const struct span parameters = line_callee(outlines->program, call)->parameters;
    uint32_t print =
        parameters.count > 0 ? fingerprint_code(outlines, statement, source, PRINT_PLAIN) : 0;
    for (uint32_t i = parameters.first; i < parameters.first + parameters.count; i++)
        print =
            fingerprint_join(print, fingerprint(outlines, outlines->program->locals.at[i].name));
    return print;
}

struct line_mark line_mark_of(struct outlines *outlines, uint32_t statement, uint32_t call)
{
    const struct program *program = outlines->program;
    const struct landmark *here = &outlines->landmarks[statement];
    struct line_mark mark = {0};
    note_work(program, statement, call, &mark);
    if (call == NONE) {
        const struct statement *blocker = &program->statements.at[statement];
        const bool holds = blocker->held > locals_count(program, blocker->locals);
        mark.head = mark.acted || holds ? work_print(outlines, statement) : 0;
        return mark;
    }
    const struct node *node = &program->nodes.at[program->sites.at[call].node];
    const struct word line = program->sources.at[statement];
    mark.call = call_print(outlines, statement, call, node->source);
    mark.tail = here->future;
    if (!runs_in_order(program, statement, node)) {
        mark.head = fingerprint_join(work_print(outlines, statement), mark.ordinal + 1);
        return mark;
    }
    const size_t head = (size_t)(node->source.text - line.text);
    const size_t tail = head + node->source.length;
    mark.head = fingerprint_code(outlines, statement, (struct word){line.text, head}, PRINT_PLAIN);
    if (!verb_has(program->statements.at[statement].verb, VERB_OPENS | VERB_DIVIDES))
        mark.tail = fingerprint_join(
            fingerprint_code(outlines, statement,
                             (struct word){line.text + tail, line.length - tail}, PRINT_PLAIN),
            here[1].future);
    return mark;
}
