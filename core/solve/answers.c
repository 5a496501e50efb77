#include "core/solve/answers.h"

#include <string.h>

enum {
    /* Each is a move at every question. */
    ANSWERS_MAX = 64
};

struct answer_uses {
    struct answers *answers;
    const struct program *program;
    struct heaps heaps;
    bool *asked_vars, *asked_locals;
    bool *asked_own_vars;
    bool *only_shown; /* by node */
    bool failed;
};

static bool *asked_flag(const struct answer_uses *uses, const struct node *node)
{
    if (node_is(node, FUNCTION_OWN_VAR))
        return &uses->asked_own_vars[node->index];
    return node->kind == NODE_VAR     ? &uses->asked_vars[node->index]
           : node->kind == NODE_LOCAL ? &uses->asked_locals[node->index]
                                      : NULL;
}

static bool holds_answer(const struct answer_uses *uses, const struct node *node)
{
    const bool *asked = asked_flag(uses, node);
    return asked && *asked;
}

static bool is_known(const struct answers *answers, struct items text)
{
    for (uint32_t i = 0; i < answers->texts.count; i++)
        if (answers->texts.at[i].count == text.count &&
            memcmp(answers_text(answers, i).at, text.at, text.count * sizeof *text.at) == 0)
            return true;
    return false;
}

static void add_text(struct answer_uses *uses, struct value value)
{
    struct answers *answers = uses->answers;
    if (!value_is(value, ANY_TEXT) || answers->texts.count == ANSWERS_MAX)
        return;
    const struct items text = value_items(&uses->heaps, &value);
    if (text.count == 0 || text.count > KOMA_ANSWER_MAX || is_known(answers, text))
        return;
    const struct span span = {answers->symbols.count, text.count};
    for (uint32_t i = 0; i < text.count; i++)
        uses->failed |= !ARRAY_PUSH(&answers->symbols, text.at[i]);
    uses->failed = uses->failed || !ARRAY_PUSH(&answers->texts, span);
}

/* Where one operand is an answer, as in `word == "moon"` or `find(WORDS, word)`, adds the others.
 */
static void add_comparands(struct answer_uses *uses, const struct node *node)
{
    const struct node *nodes = uses->program->nodes.at;
    bool has_answer = false;
    for (uint32_t i = node->operands; i != NONE; i = nodes[i].next)
        has_answer |= holds_answer(uses, &nodes[i]);
    for (uint32_t i = node->operands; has_answer && i != NONE; i = nodes[i].next) {
        if (nodes[i].kind != NODE_CONSTANT)
            continue;
        struct value constant = nodes[i].constant;
        const struct items items = value_type(constant) == VALUE_LIST
                                       ? value_items(&uses->heaps, &constant)
                                       : (struct items){&constant, 1};
        for (uint32_t k = 0; k < items.count; k++)
            add_text(uses, items.at[k]);
    }
}

static void find_uses(struct answer_uses *uses, const struct program *own)
{
    const struct program *program = uses->program;
    for (uint32_t i = 0; i < own->statements.count; i++) {
        const struct statement *statement = &own->statements.at[i];
        if (statement->verb == VERB_SAY && statement->speech.answer != NONE)
            *asked_flag(uses, &own->nodes.at[statement->speech.answer]) = true;
    }
    /* Of the nodes that a page works out, only an option's guard has a say in the game. */
    for (uint32_t i = 0; program == own && i < own->deferred.count; i++)
        uses->only_shown[own->deferred.at[i]] = true;
    for (uint32_t i = 0; program == own && i < own->statements.count; i++)
        if (own->statements.at[i].guard != NONE)
            uses->only_shown[own->statements.at[i].guard] = false;

    for (uint32_t i = 0; i < program->nodes.count; i++) {
        const struct node *node = &program->nodes.at[i];
        uses->answers->matter |= holds_answer(uses, node) && !uses->only_shown[i];
        add_comparands(uses, node);
    }
}

bool answers_note(struct answers *answers, const koma_map *map, const struct program *program)
{
    struct answer_uses uses = {
        .answers = answers,
        .program = program,
        .heaps.of = {[HEAP_MAP] = &map->program->constants, [HEAP_OUTSIDE] = &program->constants},
        .asked_vars = calloc(map->vars.count + 1, sizeof(bool)),
        .asked_locals = calloc(map->program->locals.count + 1, sizeof(bool)),
        .asked_own_vars = (bool[OWN_VARS_MAX]){0},
        .only_shown = calloc(program->nodes.count + 1, sizeof(bool)),
    };
    uses.failed = !uses.asked_vars || !uses.asked_locals || !uses.only_shown;
    if (!uses.failed)
        find_uses(&uses, map->program);
    free(uses.asked_vars);
    free(uses.asked_locals);
    free(uses.only_shown);
    return !uses.failed;
}

void answers_free(struct answers *answers)
{
    ARRAY_FREE(&answers->texts);
    ARRAY_FREE(&answers->symbols);
}
