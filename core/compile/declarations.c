#include "core/compile/declarations.h"

#include "core/compile/parser.h"

enum constant_state {
    CONSTANT_UNREAD,
    CONSTANT_BEING_READ,
    CONSTANT_READ,
};

struct constant_source {
    const struct block *block;
    enum constant_state state;
};

struct declarations {
    koma_map *map;
    struct report *report;
    struct constant_source *constants;
};

/* Reads what follows the name in a block's line, and leaves any `keep` or `reset`. After a mistake
 * the value is `none`, which suits most uses, and so leads to few more. */
static bool read_value(struct declarations *declarations, const struct block *block, uint32_t depth,
                       struct parser *parser, struct value *value)
{
    struct lines lines = block->lines;
    struct line line;
    while (lines_next(&lines, &line) && !line_has_content(&line))
        continue;
    struct program *program = declarations->map->program;
    *parser = (struct parser){.words = words_of(&line, declarations->report),
                              .map = declarations->map,
                              .program = program,
                              .declarations = declarations,
                              .scene = block->scene,
                              .needs_constant = true,
                              .locals = NONE,
                              .first_node = program->nodes.count,
                              .depth = depth};
    words_next(&parser->words);
    words_next(&parser->words);
    const uint32_t first = program->nodes.count;
    uint32_t node = NONE;
    const bool is_bare = block->kind != BLOCK_CONST &&
                         (words_done(&parser->words) || word_is(parser_peek(parser), "keep") ||
                          (block->kind == BLOCK_OWN_VAR && word_is(parser_peek(parser), "reset")));
    *value = whole_value(0);
    if (is_bare)
        return true;
    parser_accept(parser, "=");
    parser_accept(parser, "+");
    const bool parsed = parse_value_or_pair(parser, &node);
    *value = parsed ? parser_node(parser, node)->constant : value_make(VALUE_NONE, 0);
    program->nodes.count = first;
    return parsed;
}

static void read_constant(struct declarations *declarations, uint32_t index, uint32_t depth)
{
    struct constant_source *source = &declarations->constants[index];
    struct parser parser;
    source->state = CONSTANT_BEING_READ;
    const bool read = read_value(declarations, source->block, depth, &parser,
                                 &declarations->map->constants.at[index].initial) &&
                      words_end(&parser.words);
    if (!read)
        declarations->map->constants.at[index].initial = value_make(VALUE_ABSENT, 0);
    source->state = CONSTANT_READ;
}

bool parser_constant_value(struct parser *parser, uint32_t constant, struct word name,
                           struct value *value)
{
    struct declarations *declarations = parser->declarations;
    const enum constant_state *state = declarations ? &declarations->constants[constant].state
                                                    : &(enum constant_state){CONSTANT_READ};
    if (*state == CONSTANT_BEING_READ)
        return words_fail(&parser->words, name, "'%.*s' is needed to work out its own value",
                          WORD_ARGS(name));
    if (*state == CONSTANT_UNREAD && parser->depth >= NESTING_MAX)
        return words_fail(
            &parser->words, name,
            "too many constants in a row use one below them; declare '%.*s' higher up",
            WORD_ARGS(name));
    if (*state == CONSTANT_UNREAD)
        read_constant(declarations, constant, parser->depth);
    *value = parser->map->constants.at[constant].initial;
    /* A constant with a mistake has no value, and its uses get no message of their own. */
    return value_type(*value) != VALUE_ABSENT;
}

static type_set holds_of(struct value initial)
{
    const type_set type = (type_set)ONLY(value_type(initial));
    return type & (GIVES_NUMBER | GIVES_TEXT | ANY_LIST) ? type : ANY_VALUE;
}

static void read_variable(struct declarations *declarations, const struct block *block)
{
    koma_map *map = declarations->map;
    struct parser parser;
    struct value initial;
    bool read = read_value(declarations, block, 0, &parser, &initial);
    if (block->kind == BLOCK_VAR) {
        struct var *var = &map->vars.at[block->index];
        *var = (struct var){var->name, holds_of(initial), parser_accept_keyword(&parser, "keep"),
                            initial};
    } else if (word_is(parser_peek(&parser), "keep")) {
        read =
            words_fail(&parser.words, parser_peek(&parser), "only a global variable can be kept");
    } else {
        struct own_var_value *own = &map->own_var_values.at[block->index];
        own->value = initial;
        if (parser_accept_keyword(&parser, "reset"))
            map->program->reset_vars |= UINT64_C(1) << own->var;
    }
    if (read)
        words_end(&parser.words);
}

/* An own variable holds what all its declarations start it with. Where they differ, a fraction wins
 * over a whole number, and otherwise it holds any value. */
static void type_own_vars(koma_map *map, struct report *report)
{
    for (uint32_t i = 0; i < map->own_var_values.count; i++)
        map->own_vars.at[map->own_var_values.at[i].var].holds |=
            holds_of(map->own_var_values.at[i].value);
    for (uint32_t i = 0; i < map->own_vars.count; i++) {
        struct var *var = &map->own_vars.at[i];
        if (var->holds == GIVES_NUMBER || var->holds == GIVES_FRACTION) {
            *var = (struct var){var->name, GIVES_FRACTION, false, fraction_value(0)};
        } else if (var->holds == GIVES_TEXT || var->holds == ANY_LIST) {
            const enum value_type type = var->holds == ANY_LIST ? VALUE_LIST : VALUE_TEXT;
            if (report_allocated(report,
                                 heap_add(&map->program->constants, type, 0, &var->initial)))
                text_digest(&map->program->constants, var->initial);
        } else if (var->holds != GIVES_WHOLE) {
            *var = (struct var){var->name, ANY_VALUE, false, value_make(VALUE_NONE, 0)};
        }
    }
    for (uint32_t i = 0; i < map->own_var_values.count; i++) {
        struct own_var_value *own = &map->own_var_values.at[i];
        if (map->own_vars.at[own->var].holds == GIVES_FRACTION)
            own->value = fraction_value(value_decimal(own->value));
    }
}

void declarations_compile(koma_map *map, const struct block *blocks, uint32_t count,
                          struct report *report)
{
    struct declarations declarations = {
        map, report, calloc(map->constants.count + 1, sizeof *declarations.constants)};
    if (!report_allocated(report, declarations.constants != NULL))
        return;
    for (uint32_t i = 0; i < count; i++)
        if (blocks[i].kind == BLOCK_CONST)
            declarations.constants[blocks[i].index].block = &blocks[i];
    for (uint32_t i = 0; i < count && !report->stopped; i++) {
        if (blocks[i].kind == BLOCK_VAR || blocks[i].kind == BLOCK_OWN_VAR)
            read_variable(&declarations, &blocks[i]);
        else if (blocks[i].kind == BLOCK_CONST &&
                 declarations.constants[blocks[i].index].state == CONSTANT_UNREAD)
            read_constant(&declarations, blocks[i].index, 0);
    }
    free(declarations.constants);
    type_own_vars(map, report);
}
