#include "core/save/outline.h"

/* An `if`, a loop or a `choose` that the walk through a block is inside. */
struct nesting {
    uint32_t opener;
    struct landmark outside; /* at its opener */
    uint32_t future;         /* after its `end` */
};

/* Of a statement, or of a whole construct at its opener. */
struct effects {
    uint32_t own;
    uint32_t onward; /* its own, and those after it in its branch */
    bool stops;      /* a `stop` is among those onward */
};

uint32_t block_length(const struct program *program, uint32_t first)
{
    uint32_t last = first;
    while (program->statements.at[last].verb != VERB_RETURN)
        last++;
    return last - first + 1;
}

static uint32_t end_of_construct(const struct program *program, uint32_t opener)
{
    uint32_t end = opener;
    while (program->statements.at[end].branch != NONE)
        end = program->statements.at[end].branch;
    return end;
}

/* Whether it calls a script or changes a list as it works out its values. */
static bool acts(const struct program *program, uint32_t index)
{
    const struct statement *statement = &program->statements.at[index];
    bool found = false;
    for (uint32_t i = statement->operands; i != NONE; i = program->nodes.at[i].next)
        found |= program->nodes.at[i].acts;
    for (uint32_t i = 0; i < statement->deferred.count; i++)
        found |= program->nodes.at[program->deferred.at[statement->deferred.first + i]].acts;
    return found;
}

static bool is_effect(struct outlines *outlines, uint32_t index)
{
    const struct statement *statement = &outlines->program->statements.at[index];
    if (statement->verb == VERB_LET)
        return !local_is_fixed(local_use(outlines, statement->index));
    return verb_has(statement->verb, VERB_EFFECT) || answer_of(outlines->program, statement) ||
           acts(outlines->program, index);
}

static uint32_t values_print(struct outlines *outlines, uint32_t index, uint32_t options)
{
    const struct program *program = outlines->program;
    const struct span deferred = program->statements.at[index].deferred;
    uint32_t print = 0;
    for (uint32_t i = deferred.first; i < deferred.first + deferred.count; i++)
        print = fingerprint_join(
            print, fingerprint_code(outlines, index,
                                    program->nodes.at[program->deferred.at[i]].source, options));
    return print;
}

/* Of a line, less its wording. */
static uint32_t code_of(struct outlines *outlines, uint32_t index, uint32_t options)
{
    const struct statement *statement = &outlines->program->statements.at[index];
    const enum verb verb = statement->verb;
    const struct word source = outlines->program->sources.at[index];
    const struct node *answer = answer_of(outlines->program, statement);
    uint32_t print = 0;
    if (answer)
        print = fingerprint_code(outlines, index, answer->source, options);
    else if (verb == VERB_FINISH && statement->loses)
        print = fingerprint(outlines, word_of("finish lost"));
    else if (verb == VERB_SAY || verb == VERB_CHOOSE || verb == VERB_FINISH)
        print = fingerprint_keyword(outlines, source);
    else
        print = fingerprint_code(outlines, index, source,
                                 options | (verb == VERB_OPTION ? PRINT_UNQUOTED : 0));
    return acts(outlines->program, index)
               ? fingerprint_join(print, values_print(outlines, index, options))
               : print;
}

uint32_t work_print(struct outlines *outlines, uint32_t statement)
{
    const struct statement *statements = outlines->program->statements.at;
    const bool has_options = statements[statement].verb == VERB_CHOOSE;
    uint32_t print = 0;
    for (uint32_t i = statement; i != NONE; i = has_options ? statements[i].branch : NONE)
        print = fingerprint_join(fingerprint_join(print, code_of(outlines, i, PRINT_PLAIN)),
                                 values_print(outlines, i, PRINT_PLAIN));
    return print;
}

/* `effects` is by offset from `first`. The order of options does not matter. */
static struct effects effects_of_construct(struct outlines *outlines, uint32_t opener,
                                           uint32_t first, const struct effects *effects)
{
    const struct statement *statements = outlines->program->statements.at;
    struct effects all = {0};
    uint32_t conditions = 0;
    for (uint32_t i = opener; statements[i].branch != NONE; i = statements[i].branch) {
        const struct effects *body = &effects[i + 1 - first];
        all.stops |= body->stops;
        conditions = fingerprint_join(conditions, code_of(outlines, i, PRINT_PLAIN));
        if (acts(outlines->program, i))
            all.own = fingerprint_join(all.own, conditions);
        if (statements[opener].verb == VERB_CHOOSE)
            all.own += body->onward;
        else if (body->onward)
            all.own = fingerprint_join(all.own, fingerprint_join(conditions, body->onward));
    }
    return all;
}

static void find_effects(struct outlines *outlines, struct span block, struct effects *effects)
{
    const struct program *program = outlines->program;
    for (uint32_t offset = block.count; offset-- > 0;) {
        const uint32_t index = block.first + offset;
        const enum verb verb = program->statements.at[index].verb;
        struct effects found = {.stops = verb == VERB_STOP || verb == VERB_BREAK ||
                                         verb == VERB_RETURN_EARLY};
        if (verb_has(verb, VERB_OPENS))
            found = effects_of_construct(outlines, index, block.first, effects);
        else if (is_effect(outlines, index))
            found.own = code_of(outlines, index, PRINT_PLAIN);
        if (!verb_has(verb, VERB_DIVIDES)) {
            const struct effects *next =
                &effects[end_of_construct(program, index) + 1 - block.first];
            found.onward = fingerprint_join(found.own, next->onward);
            found.stops |= next->stops;
        }
        effects[offset] = found;
    }
}

/* Such as `1`, `self.alive` or `scene is cave`. */
static bool holds_for_life(const struct program *program, uint32_t condition)
{
    const struct node *node = &program->nodes.at[condition];
    if (node->kind == NODE_AND)
        return holds_for_life(program, node->operands) ||
               holds_for_life(program, program->nodes.at[node->operands].next);
    return node->kind == NODE_CONSTANT || node_is(node, FUNCTION_SCENE_IS) ||
           (node_is(node, FUNCTION_FIELD) && node->index == FIELD_ALIVE);
}

/* Moves `here` from the line that opens a branch to the first line within it. `tested` is the
 * effect that the line has by itself. */
static void enter_branch(struct landmark *here, struct nesting *nesting, uint32_t line,
                         uint32_t tested, enum verb verb)
{
    here->past = nesting->outside.past = fingerprint_join(nesting->outside.past, tested);
    /* A plain `else` is known only by the conditions above it. */
    here->branch =
        fingerprint_join(verb == VERB_ELSE ? here->branch : nesting->outside.branch, line);
}

static void find_paths(struct outlines *outlines, struct span block, const struct effects *effects,
                       struct landmark *landmarks)
{
    const struct program *program = outlines->program;
    struct nesting open[NESTING_MAX + 1] = {{0}};
    struct nesting *inner = open;
    struct landmark here = {0};
    for (uint32_t offset = 0; offset < block.count; offset++) {
        const struct statement *statement = &program->statements.at[block.first + offset];
        struct landmark *mark = &landmarks[offset];
        const uint32_t tested = acts(program, block.first + offset)
                                    ? code_of(outlines, block.first + offset, PRINT_PLAIN)
                                    : 0;
        mark->endless = here.endless;
        mark->branch = here.branch;
        mark->past = here.past;
        mark->future = fingerprint_join(effects[offset].onward, inner->future);
        if (verb_has(statement->verb, VERB_OPENS)) {
            const uint32_t after =
                end_of_construct(program, block.first + offset) + 1 - block.first;
            inner[1] = (struct nesting){offset, here,
                                        fingerprint_join(effects[after].onward, inner->future)};
            enter_branch(&here, ++inner, mark->line, tested, statement->verb);
            here.endless |= statement->verb == VERB_WHILE && !effects[offset + 1].stops &&
                            holds_for_life(program, statement->operands);
        } else if (statement->verb == VERB_END) {
            here = inner->outside;
            here.past = fingerprint_join(here.past, effects[inner->opener].own);
            inner--;
        } else if (verb_has(statement->verb, VERB_DIVIDES)) {
            enter_branch(&here, inner, mark->line, tested, statement->verb);
        } else {
            here.past = fingerprint_join(here.past, effects[offset].own);
        }
    }
}

static void find_lines(struct outlines *outlines, struct span block, struct landmark *landmarks)
{
    uint32_t lines = 0;
    uint32_t code = 0;
    for (uint32_t offset = 0; offset < block.count; offset++) {
        const struct word source = outlines->program->sources.at[block.first + offset];
        landmarks[offset] = (struct landmark){
            .offset = offset,
            .keyword = fingerprint_keyword(outlines, source),
            .line = fingerprint_code(outlines, block.first + offset, source, PRINT_PLAIN)};
        lines = fingerprint_join(lines, landmarks[offset].line);
        code = fingerprint_join(code, code_of(outlines, block.first + offset, PRINT_ANONYMOUS));
    }
    for (uint32_t offset = 0; offset < block.count; offset++) {
        landmarks[offset].block = lines;
        landmarks[offset].block_code = code;
        landmarks[offset].before = offset > 0 ? landmarks[offset - 1].line : 0;
        landmarks[offset].after = offset + 1 < block.count ? landmarks[offset + 1].line : 0;
    }
}

const struct landmark *outline_block(struct outlines *outlines, uint32_t first)
{
    const struct program *program = outlines->program;
    if (!outlines->landmarks)
        outlines->landmarks = calloc(program->statements.count, sizeof *outlines->landmarks);
    if (outlines->landmarks && outlines->landmarks[first].block)
        return &outlines->landmarks[first];

    const struct span block = {first, block_length(program, first)};
    struct effects *effects = outlines->landmarks ? calloc(block.count, sizeof *effects) : NULL;
    if (!effects) {
        outlines->failed = true;
        return NULL;
    }
    struct landmark *landmarks = &outlines->landmarks[first];
    find_lines(outlines, block, landmarks);
    find_effects(outlines, block, effects);
    find_paths(outlines, block, effects, landmarks);
    free(effects);
    return landmarks;
}
