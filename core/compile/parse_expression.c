/* Expressions, by precedence climbing. */
#include "core/base/number.h"
#include "core/compile/parser.h"

enum precedence {
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT,
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_SIGN,
};

struct infix {
    const char *spelling;
    enum precedence precedence;
    enum binary binary; /* of all but `or` and `and` */
};

/* One that begins another comes after it. */
static const struct infix INFIXES[] = {
    {"or", BINDS_OR, 0},
    {"and", BINDS_AND, 0},
    {"==", BINDS_COMPARISON, BINARY_EQUAL},
    {"!=", BINDS_COMPARISON, BINARY_UNEQUAL},
    {"<=", BINDS_COMPARISON, BINARY_AT_MOST},
    {">=", BINDS_COMPARISON, BINARY_AT_LEAST},
    {"<", BINDS_COMPARISON, BINARY_LESS},
    {">", BINDS_COMPARISON, BINARY_GREATER},
    {"+", BINDS_SUM, BINARY_ADD},
    {"-", BINDS_SUM, BINARY_SUBTRACT},
    {"*", BINDS_PRODUCT, BINARY_MULTIPLY},
    {"/", BINDS_PRODUCT, BINARY_DIVIDE},
    {"%", BINDS_PRODUCT, BINARY_REMAINDER},
};

static bool parse_binding(struct parser *parser, enum precedence loosest, uint32_t *node);

static bool sees_digit(const struct parser *parser, const char *at)
{
    return at < line_end(&parser->words.line) && *at >= '0' && *at <= '9';
}

/* A point, but not the `..` of a range. */
static bool sees_point(const struct parser *parser, const char *at)
{
    const char *end = line_end(&parser->words.line);
    return at < end && *at == '.' && (at + 1 == end || at[1] != '.');
}

/* Takes its sign with it, so that the lowest number can be written. */
static bool parse_number(struct parser *parser, uint32_t *node)
{
    struct words *words = &parser->words;
    const char *start = words->at++;
    bool has_point = *start == '.';
    for (; sees_digit(parser, words->at) || sees_point(parser, words->at); words->at++)
        has_point |= *words->at == '.';
    words->at +=
        word_name_length((struct word){words->at, (size_t)(line_end(&words->line) - words->at)});
    const struct word digits = {start, (size_t)(words->at - start)};
    int64_t number;
    const enum number_status status =
        number_parse_scaled(digits.text, digits.length, KOMA_UNIT, &number);
    if (status == NUMBER_MALFORMED)
        return words_fail(words, digits, "'%.*s' is not a number", WORD_ARGS(digits));
    if (status == NUMBER_TOO_LARGE || number != decimal_saturate(number))
        return words_fail(words, digits, "a number must be from %d to %d, not %.*s", INT32_MIN,
                          INT32_MAX, WORD_ARGS(digits));
    return parser_add_constant(
        parser, has_point ? fraction_value(number) : whole_value(decimal_whole(number)), start,
        node);
}

/* After its `[`. Constants do not count toward a line's limit, since they come down to one. */
static bool parse_list(struct parser *parser, const char *start, uint32_t *node)
{
    const uint32_t first_node = parser->first_node;
    struct operands items = {0};
    while (!parser_accept(parser, "]")) {
        uint32_t item = NONE;
        if (!parse_expression(parser, &item))
            return false;
        operands_add(parser, &items, item);
        parser->first_node += parser_node(parser, item)->kind == NODE_CONSTANT;
        if (!parser_accept(parser, ",") && !parser_sees(parser, "]"))
            return parser_wants(parser, "',' or ']'");
    }
    parser->first_node = first_node;
    return parser_add_application(parser, FUNCTION_LIST_OF, &items, start, node);
}

static bool parse_primary(struct parser *parser, uint32_t *node)
{
    const struct word name = parser_peek(parser);
    if (parser_accept(parser, "("))
        return parse_value_or_pair(parser, node) && parser_expect(parser, ")");
    if (parser_accept(parser, "["))
        return parse_list(parser, name.text, node);
    if (parser_sees_quote(parser))
        return parse_text_value(parser, node);
    if (parser_sees(parser, "!"))
        return words_fail(&parser->words, name, "write 'not' in place of '!'");
    return name.length > 0 ? parse_named_value(parser, node) : parser_wants(parser, "a value");
}

bool parse_path(struct parser *parser, uint32_t *node)
{
    const char *start = parser_peek(parser).text;
    bool parsed = parse_primary(parser, node);
    while (parsed) {
        uint32_t index = NONE;
        if (parser_accept(parser, "["))
            parsed = parse_expression(parser, &index) && parser_expect(parser, "]") &&
                     parser_add_item(parser, *node, index, start, node);
        else if (parser_sees_dot(parser) && parser_accept(parser, "."))
            parsed = parse_member(parser, start, node);
        else
            break;
    }
    return parsed;
}

static bool parse_is(struct parser *parser, const char *start, uint32_t *node)
{
    uint32_t who = NONE;
    if (!parser_require(parser, *node, FUNCTIONS[FUNCTION_IS].takes[0]) ||
        !parse_who_operand(parser, &who))
        return false;
    const struct operands operands = operands_of(parser, *node, who);
    return parser_add_application(parser, FUNCTION_IS, &operands, start, node);
}

static bool add_logic(struct parser *parser, enum node_kind kind, uint32_t right, const char *start,
                      uint32_t *node)
{
    const struct operands operands = operands_of(parser, *node, right);
    return parser_add_node(parser, (struct node){.kind = kind}, &operands, start, node);
}

bool parse_operand(struct parser *parser, uint32_t *node)
{
    const struct word name = parser_peek(parser);
    uint32_t zero = NONE;
    if (sees_digit(parser, name.text + (parser_sees(parser, "-") || parser_sees(parser, "."))))
        return parse_number(parser, node);
    if (parser_accept(parser, "-"))
        return parser_add_constant(parser, whole_value(0), name.text, &zero) &&
               parse_binding(parser, BINDS_SIGN, node) &&
               parser_require(parser, *node, ANY_NUMBER) &&
               parser_add_binary(parser, BINARY_SUBTRACT, zero, *node, name.text, node);
    if (parser_accept_keyword(parser, "not"))
        return parse_binding(parser, BINDS_NOT, node) &&
               add_logic(parser, NODE_NOT, NONE, name.text, node);
    if (!parse_path(parser, node) ||
        (parser_accept_keyword(parser, "is") && !parse_is(parser, name.text, node)))
        return false;
    struct node *parsed = parser_node(parser, *node);
    parsed->reported |= name.length > 0 && parsed->kind != NODE_CONSTANT;
    return true;
}

/* The operator that comes next, or NULL. */
static const struct infix *peek_infix(struct parser *parser)
{
    const struct word name = parser_peek(parser);
    for (size_t i = 0; i < LENGTH(INFIXES); i++)
        if (name.length > 0 ? word_is(name, INFIXES[i].spelling)
                            : parser_sees(parser, INFIXES[i].spelling))
            return &INFIXES[i];
    return NULL;
}

static bool parse_infixes(struct parser *parser, enum precedence loosest, const char *start,
                          uint32_t *node)
{
    bool compared = false;
    for (const struct infix *infix; (infix = peek_infix(parser)) && infix->precedence >= loosest;) {
        if (compared && infix->precedence == BINDS_COMPARISON)
            return words_fail(&parser->words, parser_peek(parser),
                              "comparisons do not chain; join them with 'and'");
        compared = infix->precedence == BINDS_COMPARISON;
        uint32_t right = NONE;
        parser->words.at += strlen(infix->spelling);
        if (!parse_binding(parser, infix->precedence + 1, &right))
            return false;
        const enum node_kind logic = infix->precedence == BINDS_OR ? NODE_OR : NODE_AND;
        if (infix->precedence <= BINDS_AND
                ? !add_logic(parser, logic, right, start, node)
                : !parser_add_binary(parser, infix->binary, *node, right, start, node))
            return false;
    }
    return true;
}

static bool parse_binding(struct parser *parser, enum precedence loosest, uint32_t *node)
{
    const struct word first = parser_peek(parser);
    if (parser->depth >= NESTING_MAX)
        return words_fail(&parser->words, first, "an expression may nest at most %d deep",
                          NESTING_MAX);
    parser->depth++;
    const bool parsed =
        parse_operand(parser, node) && parse_infixes(parser, loosest, first.text, node);
    parser->depth--;
    return parsed;
}

bool parse_expression(struct parser *parser, uint32_t *node)
{
    static const char *const FOREIGN[][2] = {{"=", "=="}, {"&&", "and"}, {"||", "or"}};
    if (!parse_binding(parser, BINDS_OR, node))
        return false;
    for (size_t i = 0; i < LENGTH(FOREIGN); i++)
        if (parser_sees(parser, FOREIGN[i][0]))
            return words_fail(&parser->words, parser_peek(parser), "write '%s' in place of '%s'",
                              FOREIGN[i][1], FOREIGN[i][0]);
    return true;
}

bool parse_typed(struct parser *parser, type_set wanted, uint32_t *node)
{
    return parse_expression(parser, node) && parser_require(parser, *node, wanted);
}

bool parse_guard(struct parser *parser, uint32_t *node)
{
    return !parser_accept_keyword(parser, "if") ||
           (parse_expression(parser, node) && parser_defer(parser, *node));
}

bool parse_value_or_pair(struct parser *parser, uint32_t *node)
{
    const char *start = parser_peek(parser).text;
    uint32_t row = NONE;
    if (!parse_expression(parser, node))
        return false;
    if (!parser_accept(parser, ","))
        return true;
    if (!parser_require(parser, *node, ANY_NUMBER) || !parse_typed(parser, ANY_NUMBER, &row))
        return false;
    const struct operands pair = operands_of(parser, *node, row);
    return parser_add_application(parser, FUNCTION_PLACE, &pair, start, node);
}

bool parse_place(struct parser *parser, uint32_t *node)
{
    if (parser_sees_named_place(parser))
        return parse_named_place(parser, node);
    return parse_value_or_pair(parser, node) && (!(parser_node(parser, *node)->types & ~ANY_NUMBER)
                                                     ? parser_expect(parser, ",")
                                                     : parser_require(parser, *node, ANY_PLACE));
}
