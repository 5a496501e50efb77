#include "core/compile/perils.h"

#include "core/map/limits.h"

static struct leaning both(struct leaning a, struct leaning b)
{
    return (struct leaning){a.rise | b.rise, a.fall | b.fall};
}

static struct leaning reversed(struct leaning leaning)
{
    return (struct leaning){leaning.fall, leaning.rise};
}

static struct leaning leaning_of(const struct program *program, uint32_t index);

static struct leaning leaning_of_binary(const struct program *program, const struct node *node)
{
    const struct node *second = operand_at(program, node->operands, 1);
    const struct leaning left = leaning_of(program, node->operands);
    const struct leaning right = leaning_of(program, program->nodes.at[node->operands].next);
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
static struct leaning leaning_of(const struct program *program, uint32_t index)
{
    if (index == NONE)
        return (struct leaning){0};
    const struct node *node = &program->nodes.at[index];
    if (node_is(node, FUNCTION_OWN_VAR))
        return (struct leaning){.rise = UINT64_C(1) << node->index};
    if (node->kind == NODE_BINARY)
        return leaning_of_binary(program, node);
    struct leaning all = {0};
    for (uint32_t i = node->operands; i != NONE; i = program->nodes.at[i].next)
        all = both(all, leaning_of(program, i));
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

static void follow(const struct program *program, const struct statement *statement,
                   struct way_in *way)
{
    const enum verb verb = statement->verb;
    struct branch *branch = &way->branches[way->depth];
    if (verb_has(verb, VERB_OPENS)) {
        const bool tests = verb == VERB_IF || verb == VERB_WHILE;
        way->branches[++way->depth] =
            (struct branch){.own = leaning_of(program, tests ? statement->operands : NONE),
                            .is_while = verb == VERB_WHILE};
    } else if (verb == VERB_ELSE) {
        branch->earlier = both(branch->earlier, reversed(branch->own));
        branch->own = leaning_of(program, statement->operands);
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

struct leaning perils_find(const koma_map *map, const struct deeds *scripts)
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
        follow(program, statement, &way);
    }
    return perils;
}
