#include "core/script/unread_page.h"

static bool jumps_out(enum verb verb)
{
    return verb == VERB_BREAK || verb == VERB_STOP || verb == VERB_RETURN_EARLY;
}

uint32_t unread_page_exit(const struct program *program, uint32_t page, bool in_loop)
{
    const struct statement *statements = program->statements.at;
    if (statements[page].verb != VERB_CHOOSE)
        return in_loop ? NONE : page;
    uint32_t end = statements[page].branch;
    for (; statements[end].verb == VERB_OPTION; end = statements[end].branch) {
        const struct statement *option = &statements[end];
        if (option->offer.cancels && option->guard == NONE && option->offer.item == NONE)
            return !in_loop || jumps_out(statements[option->branch - 1].verb) ? end : NONE;
    }
    /* What follows the options is due only if each of them leads there. */
    for (uint32_t i = page; i < end; i++)
        if (jumps_out(statements[i].verb) || statements[i].verb == VERB_CONTINUE ||
            statements[i].verb == VERB_FINISH || statements[i].verb == VERB_RESTART)
            return NONE;
    return in_loop ? NONE : end;
}
