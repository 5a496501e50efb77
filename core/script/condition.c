#include "core/script/condition.h"

#include <stdio.h>
#include <string.h>

#include "core/script/spelling.h"

PRINTF_LIKE(2, 3) static void append(struct reason *reason, const char *format, ...)
{
    const size_t used = strlen(reason->text);
    va_list arguments;
    va_start(arguments, format);
    if ((size_t)vsnprintf(reason->text + used, sizeof reason->text - used, format, arguments) >=
        sizeof reason->text - used)
        reason->text[used] = '\0'; /* rather than cut a character in two */
    va_end(arguments);
}

static bool was_said(const struct seen *seen, uint32_t index)
{
    const struct word source = seen->nodes[index]->source;
    for (uint32_t i = 0; i < index; i++)
        if (seen->values[i].bits == seen->values[index].bits &&
            seen->nodes[i]->source.length == source.length &&
            memcmp(seen->nodes[i]->source.text, source.text, source.length) == 0)
            return true;
    return false;
}

static void append_value(struct reason *reason, const struct machine *machine, const char *joint,
                         const struct node *node, struct value value)
{
    const struct sim *sim = machine->sim;
    const struct word source = node->source;
    if (node_is(node, FUNCTION_TILE) && value.bits != 0)
        value = symbol_value(value_int32(value));
    struct brief brief;
    const struct word spelt = value_brief(sim, &machine->heaps, value, true, &brief);
    if (node_is(node, FUNCTION_SCENE_IS))
        append(reason, "%s the scene is %s", joint, map_text(sim->map, sim->scene->name));
    else if (node_is(node, FUNCTION_IS))
        append(reason, "%s '%.*s' is %s", joint, WORD_ARGS(source), value.bits ? "true" : "false");
    else
        append(reason, "%s %.*s is %.*s", joint, WORD_ARGS(source), (int)spelt.length, spelt.text);
}

struct reason condition_reason(const struct machine *machine, struct word source)
{
    const struct seen *seen = &machine->seen;
    struct reason reason = {""};
    append(&reason, "%.*s%s", WORD_ARGS(source),
           (size_t)word_shown_length(source) < source.length ? "..." : "");
    for (uint32_t i = 0; i < seen->count; i++)
        if (!was_said(seen, i))
            append_value(&reason, machine, i == 0 ? ", but" : ",", seen->nodes[i], seen->values[i]);
    return reason;
}
