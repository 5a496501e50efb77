#include "core/compile/perils.h"

#include "core/map/limits.h"

enum {
    /* Each pass follows results one script further up the map. */
    PASSES = 4
};

/* What is known so far to make each local, and each script's result, true or greater. */
struct sources {
    const struct program *program;
    struct leaning *locals, *results;
};

static struct leaning both(struct leaning a, struct leaning b)
{
    return (struct leaning){a.rise | b.rise, a.fall | b.fall};
}

static struct leaning reversed(struct leaning leaning)
{
    return (struct leaning){leaning.fall, leaning.rise};
}

static struct leaning leaning_of(const struct sources *sources, uint32_t index);

static struct leaning leaning_of_binary(const struct sources *sources, const struct node *node)
{
    const struct program *program = sources->program;
    const struct node *second = operand_at(program, node->operands, 1);
    const struct leaning left = leaning_of(sources, node->operands);
    const struct leaning right = leaning_of(sources, program->nodes.at[node->operands].next);
    const enum binary binary = node->binary;
    if (binary == BINARY_LESS || binary == BINARY_AT_MOST)
        return both(reversed(left), right);
    if (binary == BINARY_GREATER || binary == BINARY_AT_LEAST || binary == BINARY_SUBTRACT)
        return both(left, reversed(right));
    if (binary != BINARY_EQUAL && binary != BINARY_UNEQUAL)
        return both(left, right);
    /* A count falls to 0, and rises to any other value. */
    const bool is_zero = second->kind == NODE_CONSTANT && second->constant.bits == 0;
    return is_zero == (binary == BINARY_EQUAL) ? reversed(both(left, right)) : both(left, right);
}

/* What makes a node true, or greater. */
static struct leaning leaning_of(const struct sources *sources, uint32_t index)
{
    if (index == NONE)
        return (struct leaning){0};
    const struct program *program = sources->program;
    const struct node *node = &program->nodes.at[index];
    if (node_is(node, FUNCTION_OWN_VAR))
        return (struct leaning){.rise = UINT64_C(1) << node->index};
    if (node->kind == NODE_LOCAL)
        return sources->locals[node->index];
    if (node->kind == NODE_BINARY)
        return leaning_of_binary(sources, node);
    struct leaning all =
        node->kind == NODE_CALL ? sources->results[node->index] : (struct leaning){0};
    for (uint32_t i = node->operands; i != NONE; i = program->nodes.at[i].next)
        all = both(all, leaning_of(sources, i));
    return node->kind == NODE_NOT ? reversed(all) : all;
}

/* A branch of an open construct, or the block itself. */
struct branch {
    struct leaning own;     /* of its condition */
    struct leaning earlier; /* of the failing of those before it */
    bool is_while;
};

/* What has led to the place that a scan of a block has got to. */
struct way_in {
    struct branch branches[NESTING_MAX + 1];
    uint32_t depth;
    struct leaning passed; /* of the loops and the exits that are behind it */
};

/* A constant says nothing itself, but the condition of its branch does. */
static void note_value(const struct sources *sources, uint32_t index, const struct branch *branch,
                       struct leaning *into)
{
    const struct node *node = &sources->program->nodes.at[index];
    *into = both(*into, node->kind != NODE_CONSTANT ? leaning_of(sources, index)
                        : node->constant.bits       ? branch->own
                                                    : reversed(branch->own));
}

static void follow(const struct sources *sources, const struct statement *statement,
                   struct way_in *way)
{
    const enum verb verb = statement->verb;
    struct branch *branch = &way->branches[way->depth];
    /* The branch that a `let` is in is true wherever its local is read. */
    if (verb == VERB_LET || verb == VERB_SET_LOCAL)
        note_value(sources, statement->operands, verb == VERB_LET ? &(struct branch){0} : branch,
                   &sources->locals[statement->index]);
    if (verb == VERB_RETURN_EARLY && statement->operands != NONE && statement->script != NONE)
        note_value(sources, statement->operands, branch, &sources->results[statement->script]);
    if (verb_has(verb, VERB_OPENS)) {
        const bool tests = verb == VERB_IF || verb == VERB_WHILE;
        way->branches[++way->depth] =
            (struct branch){.own = leaning_of(sources, tests ? statement->operands : NONE),
                            .is_while = verb == VERB_WHILE};
    } else if (verb == VERB_ELSE) {
        branch->earlier = both(branch->earlier, reversed(branch->own));
        branch->own = leaning_of(sources, statement->operands);
    } else if (verb == VERB_STOP || verb == VERB_RETURN_EARLY) {
        way->passed = both(way->passed, reversed(branch->own));
    } else if (verb == VERB_BREAK) {
        way->passed = both(way->passed, branch->own);
    } else if (verb == VERB_END) {
        if (branch->is_while)
            way->passed = both(way->passed, reversed(branch->own));
        way->depth--;
    } else if (verb == VERB_RETURN) {
        way->passed = (struct leaning){0};
    }
}

static struct leaning scan(const koma_map *map, const struct deeds *scripts,
                           const struct sources *sources)
{
    const struct program *program = map->program;
    struct leaning perils = {0};
    struct way_in way = {0};
    for (uint32_t i = 0; i < program->statements.count; i++) {
        const struct statement *statement = &program->statements.at[i];
        if (deeds_of_statement(map, scripts, statement).flags & DEED_RESTARTS) {
            perils = both(perils, way.passed);
            for (uint32_t depth = 1; depth <= way.depth; depth++)
                perils = both(perils, both(way.branches[depth].own, way.branches[depth].earlier));
        }
        follow(sources, statement, &way);
    }
    return perils;
}

bool perils_find(const koma_map *map, const struct deeds *scripts, struct leaning *perils)
{
    const struct program *program = map->program;
    struct leaning *known =
        calloc(program->locals.count + program->scripts.count + 1, sizeof *known);
    if (!known)
        return false;
    const struct sources sources = {program, known, known + program->locals.count};
    for (uint32_t pass = 0; pass < PASSES; pass++)
        *perils = scan(map, scripts, &sources);
    free(known);
    return true;
}
