#include "core/save/outline.h"

#include <xxhash.h>

#include "core/base/random.h"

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

void outlines_free(struct outlines *outlines)
{
    free(outlines->landmarks);
    buffer_free(&outlines->scratch);
}

static uint32_t hash_source(struct outlines *outlines, struct word source, bool with_text)
{
    struct buffer *plain = &outlines->scratch;
    bool quoted = false;
    buffer_clear(plain);
    for (const char *at = source.text, *end = at + source.length; at < end; at++) {
        const size_t size = quoted && *at == '\\' && at + 1 < end ? 2 : 1;
        quoted ^= *at == '"';
        if (quoted && with_text)
            buffer_add(plain, at, size);
        else if (!quoted && !is_blank(*at))
            buffer_add(plain, (char[]){ascii_lower(*at)}, 1);
        at += size - 1;
    }
    outlines->failed |= plain->failed;
    return (uint32_t)XXH3_64bits(plain->bytes.at, plain->bytes.count) | 1;
}

uint32_t fingerprint(struct outlines *outlines, struct word source)
{
    return hash_source(outlines, source, true);
}

uint32_t fingerprint_keyword(struct outlines *outlines, struct word source)
{
    return fingerprint(outlines, (struct word){source.text, word_name_length(source)});
}

uint32_t fingerprint_join(uint32_t first, uint32_t second)
{
    if (first == 0 || second == 0)
        return first | second;
    return random_stream(first, second) | 1;
}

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

/* Of a line, less its wording. */
static uint32_t code_of(struct outlines *outlines, uint32_t index)
{
    const enum verb verb = outlines->program->statements.at[index].verb;
    const struct word source = outlines->program->sources.at[index];
    if (verb == VERB_FINISH && outlines->program->statements.at[index].loses)
        return fingerprint(outlines, word_of("finish lost"));
    if (verb == VERB_SAY || verb == VERB_CHOOSE || verb == VERB_FINISH)
        return fingerprint_keyword(outlines, source);
    return hash_source(outlines, source, verb != VERB_OPTION);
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
        conditions = fingerprint_join(conditions, code_of(outlines, i));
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
        else if (verb_has(verb, VERB_EFFECT))
            found.own = code_of(outlines, index);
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

/* Moves `here` from the line that opens a branch to the first line within it. */
static void enter_branch(struct landmark *here, const struct nesting *nesting, uint32_t line,
                         enum verb verb)
{
    here->past = nesting->outside.past;
    /* A plain `else` is known only by the conditions above it. */
    here->branch =
        fingerprint_join(verb == VERB_ELSE ? here->branch : nesting->outside.branch, line);
}

static void find_paths(const struct program *program, struct span block,
                       const struct effects *effects, struct landmark *landmarks)
{
    struct nesting open[NESTING_MAX + 1] = {{0}};
    struct nesting *inner = open;
    struct landmark here = {0};
    for (uint32_t offset = 0; offset < block.count; offset++) {
        const struct statement *statement = &program->statements.at[block.first + offset];
        struct landmark *mark = &landmarks[offset];
        mark->endless = here.endless;
        mark->branch = here.branch;
        mark->past = here.past;
        mark->future = fingerprint_join(effects[offset].onward, inner->future);
        if (verb_has(statement->verb, VERB_OPENS)) {
            const uint32_t after =
                end_of_construct(program, block.first + offset) + 1 - block.first;
            inner[1] = (struct nesting){offset, here,
                                        fingerprint_join(effects[after].onward, inner->future)};
            enter_branch(&here, ++inner, mark->line, statement->verb);
            here.endless |= statement->verb == VERB_WHILE && !effects[offset + 1].stops &&
                            holds_for_life(program, statement->operands);
        } else if (statement->verb == VERB_END) {
            here = inner->outside;
            here.past = fingerprint_join(here.past, effects[inner->opener].own);
            inner--;
        } else if (verb_has(statement->verb, VERB_DIVIDES)) {
            enter_branch(&here, inner, mark->line, statement->verb);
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
        landmarks[offset] = (struct landmark){.offset = offset,
                                              .keyword = fingerprint_keyword(outlines, source),
                                              .line = fingerprint(outlines, source)};
        lines = fingerprint_join(lines, landmarks[offset].line);
        code = fingerprint_join(code, code_of(outlines, block.first + offset));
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
    find_paths(program, block, effects, landmarks);
    free(effects);
    return landmarks;
}
