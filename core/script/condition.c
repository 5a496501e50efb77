#include "core/script/condition.h"

#include <stdio.h>
#include <string.h>

#include "core/base/number.h"
#include "core/base/value.h"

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
        if (seen->values[i] == seen->values[index] &&
            seen->nodes[i]->source.length == source.length &&
            memcmp(seen->nodes[i]->source.text, source.text, source.length) == 0)
            return true;
    return false;
}

static void append_value(struct reason *reason, const struct sim *sim, const char *joint,
                         const struct node *node, int64_t value)
{
    const struct word source = node->source;
    if (node->operation == OP_SCENE_IS)
        append(reason, "%s the scene is %s", joint, map_text(sim->map, sim->scene->name));
    else if (node->operation == OP_IS)
        append(reason, "%s '%.*s' is %s", joint, WORD_ARGS(source), value ? "true" : "false");
    else if (node->operation == OP_TILE && value != 0)
        append(reason, "%s %.*s is \"%c\"", joint, WORD_ARGS(source), (char)value_whole(value));
    else
        append(reason, "%s %.*s is %s", joint, WORD_ARGS(source), number_format(value).text);
}

bool condition_holds(const struct scope *scope, uint32_t node, struct word source,
                     struct reason *reason)
{
    struct seen seen;
    seen.count = 0;
    struct scope watched = *scope;
    watched.seen = &seen;
    if (evaluate(&watched, node) != 0)
        return true;

    reason->text[0] = '\0';
    append(reason, "%.*s%s", WORD_ARGS(source),
           (size_t)word_shown_length(source) < source.length ? "..." : "");
    for (uint32_t i = 0; i < seen.count; i++)
        if (!was_said(&seen, i))
            append_value(reason, scope->sim, i == 0 ? ", but" : ",", seen.nodes[i], seen.values[i]);
    return false;
}
