/* The `set` statement. Its operands are what it needs to find its target, and then the value. */
#include "core/compile/parser.h"

/* It is read before the statement checks its operands, so it must want the same types. */
static bool add_operand_again(struct parser *parser, uint32_t first, uint32_t index, uint32_t *node)
{
    const struct node original = *operand_at(parser->program, first, index);
    if (!parser_add_node(parser, (struct node){.kind = NODE_OPERAND, .index = index}, NULL,
                         original.source.text, node))
        return false;
    parser_node(parser, *node)->source = original.source;
    parser_node(parser, *node)->wanted = original.wanted;
    return true;
}

/* A node that reads the target, for `+=` and `-=`, without working out its parts a second time. */
static bool add_reading(struct parser *parser, struct node target, uint32_t parts, uint32_t *node)
{
    struct operands operands = {0};
    for (uint32_t i = 0; i < parts; i++) {
        if (!add_operand_again(parser, target.operands, i, node))
            return false;
        operands_add(parser, &operands, *node);
    }
    if (!parser_add_node(parser, target, &operands, target.source.text, node))
        return false;
    parser_node(parser, *node)->source = target.source;
    return true;
}

/* What a variable holds follows from how it starts, so that is where the cure is. */
static bool require_fit(struct parser *parser, const struct node *target, uint32_t node)
{
    const type_set wanted = types_stored_in(target->types);
    const bool is_variable = target->kind == NODE_VAR || node_is(target, FUNCTION_OWN_VAR);
    if (wanted == ANY_TEXT && !parser_prefer_text(parser, node))
        return false;
    const struct node *given = parser_node(parser, node);
    if (is_variable && !(given->types & wanted))
        return words_fail(&parser->words, given->source,
                          "%s; to hold any value, '%.*s' must start as none",
                          wrong_type_message(given->source, given->types, wanted).text,
                          WORD_ARGS(target->source));
    return parser_require(parser, node, wanted) &&
           (wanted != ANY_NUMBER || parser_require_tile(parser, node));
}

/* `set line += " " + n` joins text, as `set line = line + " " + n` does. */
static bool settle_addend(struct parser *parser, const struct node *target, uint32_t node)
{
    return !(target->types & ONLY(VALUE_TEXT)) || parser_node(parser, node)->kind != NODE_BINARY ||
           parser_prefer_text(parser, node);
}

/* After `+=` or `-=`: gives the target's new value. */
static bool parse_update(struct parser *parser, struct node target, uint32_t parts,
                         enum binary binary, uint32_t *node)
{
    uint32_t old = NONE;
    if (!add_reading(parser, target, parts, &old) || !parse_value_or_pair(parser, node) ||
        (binary == BINARY_ADD && !settle_addend(parser, &target, *node)) ||
        !parser_add_binary(parser, binary, old, *node, target.source.text, node))
        return false;
    parser_node(parser, *node)->updates = true;
    return true;
}

/* `= X`, `+= X` or `-= X`. */
static bool parse_assignment(struct parser *parser, struct node target, struct operands *operands)
{
    uint32_t node = NONE;
    const bool adds = parser_accept(parser, "+=");
    const bool parsed = adds || parser_accept(parser, "-=")
                            ? parse_update(parser, target, operands->count,
                                           adds ? BINARY_ADD : BINARY_SUBTRACT, &node)
                            : parser_expect(parser, "=") && parse_value_or_pair(parser, &node);
    if (!parsed)
        return false;
    operands_add(parser, operands, node);
    return require_fit(parser, &target, node);
}

static bool parse_sprite_value(struct parser *parser, uint32_t *node)
{
    if (parser_accept_keyword(parser, "none"))
        return parser_add_index(parser, NO_SPRITE, node);
    if (!parse_name_operand(parser, NAME_SPRITE, "sprite", node))
        return false;
    parser_node(parser, *node)->wanted |= ONLY(VALUE_NONE);
    return true;
}

static bool is_model(const struct parser *parser, struct word name)
{
    struct report unheard = {0};
    const struct line line = line_of(name.text, name.length, parser->words.line.place);
    const struct words quiet = words_of(&line, &unheard);
    uint32_t model;
    return model_read(parser->map, &quiet, name, &model);
}

static bool require_model(struct parser *parser, uint32_t node)
{
    struct name_text storage;
    const struct word name = parser_constant_name(parser, node, &storage);
    return name.length == 0 || is_model(parser, name) ||
           parser_unknown_name(parser, node, name, "movement model", NULL);
}

static bool parse_model_value(struct parser *parser, uint32_t *node)
{
    uint32_t model;
    if (parser_sees_expression(parser, is_model(parser, parser_peek(parser))))
        return parse_typed(parser, ANY_NAME, node) && require_model(parser, *node);
    return model_read(parser->map, &parser->words, parser_take(parser), &model) &&
           parser_add_index(parser, model, node);
}

/* `at`, `sprite` and `move` mean the actor's, even beside an own variable of that name. */
static bool parse_set_member(struct parser *parser, struct statement *statement, struct node target,
                             struct operands *operands)
{
    static const char *const NAMES[] = {"at", "sprite", "move"};
    static const uint32_t NAMED_FIELDS[] = {NONE, FIELD_SPRITE, FIELD_MODEL};
    static bool (*const PARSERS[])(struct parser *, uint32_t *) = {parse_place, parse_sprite_value,
                                                                   parse_model_value};
    struct word name = {target.source.text + target.source.length, 0};
    for (; name.text[-1] != '.' && !is_blank(name.text[-1]); name.length++)
        name.text--;
    const uint32_t named = word_find(name, NAMES, LENGTH(NAMES));
    uint32_t node = NONE;
    if (!parser_require(parser, operands->first, ANY_ACTOR))
        return false;
    if (named != NONE) {
        statement->verb = named == 0 ? VERB_SET_AT : VERB_SET_FIELD;
        statement->index = NAMED_FIELDS[named];
        if (named == 0 && node_is(&target, FUNCTION_AT) && !parser_sees(parser, "="))
            return parse_assignment(parser, target, operands);
        if (!parser_expect(parser, "=") || !PARSERS[named](parser, &node))
            return false;
        operands_add(parser, operands, node);
        return true;
    }
    const bool is_own = target.function == FUNCTION_OWN_VAR;
    statement->verb = is_own ? VERB_SET_OWN_VAR : VERB_SET_FIELD;
    if (!is_own && (target.function != FUNCTION_FIELD || !(FIELDS[target.index].uses & USE_ASSIGN)))
        return words_fail(
            &parser->words, name, "'%.*s' cannot be set%s", WORD_ARGS(name),
            word_is(name, "hidden") || word_is(name, "alive") ? "; use show, hide or remove" : "");
    return parse_assignment(parser, target, operands);
}

/* After `tile(`. */
static bool parse_set_tile(struct parser *parser, struct operands *operands)
{
    uint32_t place = NONE;
    uint32_t symbol = NONE;
    if (!parse_place(parser, &place) || !parser_expect(parser, ")") ||
        !parser_expect(parser, "=") || !parse_typed(parser, ANY_NUMBER | ANY_TEXT, &symbol) ||
        !parser_require_tile(parser, symbol))
        return false;
    parser_prefer_number(parser, symbol, CHARACTERS_ALL);
    operands_add(parser, operands, place);
    operands_add(parser, operands, symbol);
    return true;
}

bool parse_set(struct parser *parser, struct statement *statement, struct operands *operands)
{
    struct parser after;
    const struct word name = parser_look_past(parser, &after);
    uint32_t node = NONE;
    if (word_is(name, "tile") && parser_accept(&after, "(")) {
        statement->verb = VERB_SET_TILE;
        parser->words = after.words;
        return parse_set_tile(parser, operands);
    }
    const bool is_path =
        parser_sees_dot(&after) || parser_sees(&after, "[") || parser_sees(&after, "(");
    if (!(is_path ? parse_path : parse_plain_value)(parser, &node))
        return false;

    /* The target is not read, so its node goes, and its operands become the statement's. */
    const struct node target = *parser_node(parser, node);
    parser->program->nodes.count--;
    for (uint32_t i = target.operands; i != NONE; i = parser_node(parser, i)->next)
        operands_add(parser, operands, i);
    statement->index = target.index;
    if (target.kind == NODE_FUNCTION && !FUNCTIONS[target.function].name && operands->count == 1)
        return parse_set_member(parser, statement, target, operands);
    if (target.kind == NODE_ITEM) {
        statement->verb = VERB_SET_ITEM;
        return parser_require_changeable(parser, operands->first) &&
               parse_assignment(parser, target, operands);
    }
    if (target.kind != NODE_LOCAL && target.kind != NODE_VAR)
        return words_fail(&parser->words, target.source, "'%.*s' %s", WORD_ARGS(target.source),
                          target.kind == NODE_CONSTANT ? "is a constant, so it cannot be changed"
                                                       : "cannot be set");
    statement->verb = target.kind == NODE_LOCAL ? VERB_SET_LOCAL : VERB_SET_VAR;
    return parse_assignment(parser, target, operands);
}
