/* Expressions, by precedence climbing, and the texts and places that hold them. */
#include "core/base/number.h"
#include "core/base/value.h"
#include "core/compile/parser.h"
#include "core/map/limits.h"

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
    enum operation operation;
    enum precedence precedence;
};

/* One that begins another comes after it. */
static const struct infix INFIXES[] = {
    {"or", OP_OR, BINDS_OR},
    {"and", OP_AND, BINDS_AND},
    {"==", OP_EQUAL, BINDS_COMPARISON},
    {"!=", OP_UNEQUAL, BINDS_COMPARISON},
    {"<=", OP_AT_MOST, BINDS_COMPARISON},
    {">=", OP_AT_LEAST, BINDS_COMPARISON},
    {"<", OP_LESS, BINDS_COMPARISON},
    {">", OP_GREATER, BINDS_COMPARISON},
    {"+", OP_ADD, BINDS_SUM},
    {"-", OP_SUBTRACT, BINDS_SUM},
    {"*", OP_MULTIPLY, BINDS_PRODUCT},
    {"/", OP_DIVIDE, BINDS_PRODUCT},
    {"%", OP_REMAINDER, BINDS_PRODUCT},
};

static bool parse_binding(struct parser *parser, enum precedence loosest, uint32_t *node);

static bool is_fractional(const struct parser *parser, uint32_t node)
{
    return node != NONE && parser->program->nodes.at[node].fractional;
}

/* Arithmetic hands a fraction on; tests and `random` are whole. */
static bool hands_fraction_on(enum operation operation)
{
    return operation == OP_NEGATE || operation == OP_ABS ||
           (operation >= OP_MIN && operation <= OP_REMAINDER);
}

bool parser_add_operation(struct parser *parser, enum operation operation, uint32_t left,
                          uint32_t right, uint32_t *added)
{
    const bool fractional = operation == OP_DISTANCE || operation == OP_ANGLE ||
                            (hands_fraction_on(operation) &&
                             (is_fractional(parser, left) || is_fractional(parser, right)));
    const struct node node = {
        .operation = operation, .fractional = fractional, .left = left, .right = right};
    return parser_add_node(parser, node, added);
}

static bool sees_digit(const struct parser *parser, const char *at)
{
    return at < line_end(&parser->words.line) && *at >= '0' && *at <= '9';
}

/* Takes its sign with it, so that the lowest number can be written. */
static bool parse_number(struct parser *parser, uint32_t *node)
{
    struct words *words = &parser->words;
    struct node number = {.operation = OP_NUMBER};
    const char *start = words->at++;
    for (;; words->at++) {
        if (words->at < line_end(&words->line) && *words->at == '.')
            number.fractional = true;
        else if (!sees_digit(parser, words->at))
            break;
    }
    words->at +=
        word_name_length((struct word){words->at, (size_t)(line_end(&words->line) - words->at)});
    const struct word digits = {start, (size_t)(words->at - start)};
    const enum number_status status =
        number_parse_scaled(digits.text, digits.length, KOMA_UNIT, &number.number);
    if (status == NUMBER_MALFORMED)
        return words_fail(words, digits, "'%.*s' is not a number", WORD_ARGS(digits));
    if (status == NUMBER_TOO_LARGE || number.number != value_saturate(number.number))
        return words_fail(words, digits, "a number must be from %d to %d, not %.*s", INT32_MIN,
                          INT32_MAX, WORD_ARGS(digits));
    return parser_add_node(parser, number, node);
}

bool parse_symbol(struct parser *parser, uint32_t *symbol)
{
    struct word text;
    if (!words_text(&parser->words, "tile's symbol", &text))
        return false;
    char plain[2] = "";
    if (text.length > sizeof plain || word_unescape(text, plain) != 1)
        return words_fail(
            &parser->words, text,
            "text here must be one tile's symbol, as in \"#\"; variables hold numbers");
    *symbol = (uint8_t)plain[0];
    return (*symbol < TILE_SYMBOLS && parser->map->tile_flags[*symbol] & TILE_DEFINED) ||
           words_unknown(&parser->words, text, "tile", NULL);
}

static bool parse_arguments(struct parser *parser, enum operation operation, uint32_t *node)
{
    struct node leaf = {.operation = operation};
    if (operation == OP_COUNT)
        return parse_who(parser, &leaf.who) && parser_add_node(parser, leaf, node);
    if (operation == OP_HELD)
        return parse_button(parser, &leaf.index) && parser_add_node(parser, leaf, node);

    const bool of_places =
        operation == OP_TILE || operation == OP_DISTANCE || operation == OP_ANGLE;
    bool (*const parse)(struct parser *, uint32_t *) = of_places ? parse_place : parse_expression;
    uint32_t left = NONE;
    uint32_t right = NONE;
    return parse(parser, &left) &&
           (operation == OP_TILE || operation == OP_ABS ||
            (parser_expect(parser, ",") && parse(parser, &right))) &&
           parser_add_operation(parser, operation, left, right, node);
}

static bool parse_function(struct parser *parser, uint32_t *node)
{
    static const char *const NAMES[] = {"random", "distance", "angle", "count", "tile",
                                        "held",   "abs",      "min",   "max"};
    static const enum operation OPERATIONS[LENGTH(NAMES)] = {
        OP_RANDOM, OP_DISTANCE, OP_ANGLE, OP_COUNT, OP_TILE, OP_HELD, OP_ABS, OP_MIN, OP_MAX};
    const struct word name = parser_take(parser);
    uint32_t function = 0;
    if (!words_keyword(&parser->words, name, "function", NAMES, LENGTH(NAMES), &function))
        return false;
    if (OPERATIONS[function] == OP_RANDOM && !parser->in_script)
        return words_fail(&parser->words, name, "only a script may draw a random number");
    return parser_expect(parser, "(") && parse_arguments(parser, OPERATIONS[function], node) &&
           parser_expect(parser, ")");
}

static bool parse_about_subject(struct parser *parser, uint32_t *node)
{
    struct node about = {.operation = OP_IS};
    if (!parse_subject(parser, &about.left))
        return false;
    if (parser_accept(parser, "."))
        return parse_member(parser, about.left, &about) && parser_add_node(parser, about, node);
    if (parser_accept_keyword(parser, "is"))
        return parse_who(parser, &about.who) && parser_add_node(parser, about, node);
    return words_fail(&parser->words, parser_peek(parser),
                      "an actor is not a number; follow it with a field, as in player.x, or with "
                      "'is'");
}

static bool parse_plain(struct parser *parser, uint32_t *node)
{
    struct node value;
    return parse_plain_value(parser, &value) && parser_add_node(parser, value, node);
}

static bool parse_named_value(struct parser *parser, uint32_t *node)
{
    struct parser ahead = *parser;
    const struct word name = parser_take(&ahead);
    /* `keys-other.x` is a difference, unless an actor is named `keys-other`. */
    const bool has_hyphen = word_name_length(name) < name.length;
    if (has_hyphen && parser_sees_plain_value(parser) && !parser_sees_actor(parser))
        return parse_plain(parser, node);
    if (parser_sees(&ahead, "("))
        return parse_function(parser, node);

    const bool is_follows = parser_accept_keyword(&ahead, "is");
    if (is_follows && word_is(name, "scene")) {
        struct node test = {.operation = OP_SCENE_IS};
        parser->words = ahead.words;
        return parse_declared(parser, NAME_SCENE, "scene", &test.index) &&
               parser_add_node(parser, test, node);
    }
    if (is_follows || parser_sees(&ahead, ".") ||
        (!parser_sees_plain_value(parser) && parser_sees_actor(parser)))
        return parse_about_subject(parser, node);
    return parse_plain(parser, node);
}

static bool parse_prefixed(struct parser *parser, enum operation operation,
                           enum precedence precedence, uint32_t *node)
{
    return parse_binding(parser, precedence, node) &&
           parser_add_operation(parser, operation, *node, NONE, node);
}

static bool parse_operand(struct parser *parser, uint32_t *node)
{
    const struct word name = parser_peek(parser);
    if (sees_digit(parser, name.text + (parser_sees(parser, "-") || parser_sees(parser, "."))))
        return parse_number(parser, node);
    if (parser_accept(parser, "-"))
        return parse_prefixed(parser, OP_NEGATE, BINDS_SIGN, node);
    if (parser_accept_keyword(parser, "not"))
        return parse_prefixed(parser, OP_NOT, BINDS_NOT, node);
    if (parser_accept(parser, "("))
        return parse_expression(parser, node) && parser_expect(parser, ")");
    if (parser_sees(parser, "\"")) {
        uint32_t symbol = 0;
        return parse_symbol(parser, &symbol) &&
               parser_add_node(
                   parser, (struct node){.operation = OP_NUMBER, .number = value_of(symbol)}, node);
    }
    if (parser_sees(parser, "!"))
        return words_fail(&parser->words, name, "write 'not' in place of '!'");
    if (name.length == 0)
        return parser_wants(parser, "a value");
    if (!parse_named_value(parser, node))
        return false;
    parser->program->nodes.at[*node].source =
        word_trimmed((struct word){name.text, (size_t)(parser->words.at - name.text)});
    return true;
}

/* The operator that comes next, or NULL. */
static const struct infix *peek_infix(struct parser *parser)
{
    const struct word name = parser_peek(parser);
    for (size_t i = 0; i < LENGTH(INFIXES) && !parser_sees(parser, "//"); i++)
        if (name.length > 0 ? word_is(name, INFIXES[i].spelling)
                            : parser_sees(parser, INFIXES[i].spelling))
            return &INFIXES[i];
    return NULL;
}

static bool parse_infixes(struct parser *parser, enum precedence loosest, uint32_t *node)
{
    bool compared = false;
    for (const struct infix *infix; (infix = peek_infix(parser)) && infix->precedence >= loosest;) {
        if (compared && infix->precedence == BINDS_COMPARISON)
            return words_fail(&parser->words, parser_peek(parser),
                              "comparisons do not chain; join them with 'and'");
        compared = infix->precedence == BINDS_COMPARISON;
        uint32_t right = NONE;
        if (!parser_accept(parser, infix->spelling))
            parser_take(parser);
        if (!parse_binding(parser, infix->precedence + 1, &right) ||
            !parser_add_operation(parser, infix->operation, *node, right, node))
            return false;
    }
    return true;
}

static bool parse_binding(struct parser *parser, enum precedence loosest, uint32_t *node)
{
    if (parser->depth == NESTING_MAX)
        return words_fail(&parser->words, parser_peek(parser),
                          "an expression may nest at most %d deep", NESTING_MAX);
    parser->depth++;
    const bool parsed = parse_operand(parser, node) && parse_infixes(parser, loosest, node);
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

bool parse_guard(struct parser *parser, uint32_t *node)
{
    return !parser_accept_keyword(parser, "if") || parse_expression(parser, node);
}

bool parse_pair(struct parser *parser, uint32_t *node)
{
    uint32_t left = NONE;
    uint32_t right = NONE;
    return parse_expression(parser, &left) && parser_expect(parser, ",") &&
           parse_expression(parser, &right) &&
           parser_add_operation(parser, OP_PAIR, left, right, node);
}

bool parse_place(struct parser *parser, uint32_t *node)
{
    return parser_sees_named_place(parser) ? parse_named_place(parser, node)
                                           : parse_pair(parser, node);
}

static bool parse_text_value(const struct parser *parser, struct word source)
{
    struct parser inner = *parser;
    inner.words.at = source.text;
    inner.words.line.length = (size_t)(source.text + source.length - inner.words.line.text);
    uint32_t node = NONE;
    return parse_expression(&inner, &node) &&
           (words_done(&inner.words) || parser_wants(&inner, "'}'")) &&
           report_allocated(inner.words.report, ARRAY_PUSH(&inner.program->text_values, node));
}

bool parse_text(struct parser *parser, uint32_t *text)
{
    struct program *program = parser->program;
    struct word quoted;
    struct parsed_text parsed;
    if (!words_text(&parser->words, "text", &quoted) ||
        !markup_parse(&program->markup, &parser->words, quoted, &parsed))
        return false;
    if (program->markup.marks.count > MAP_MAX_MARKS)
        return report_add(parser->words.report, KOMA_OVER_LIMIT, parser->words.line.place,
                          "a map's texts may have at most %d characters in all", MAP_MAX_MARKS);

    const struct text_template made = {
        parsed.marks, {program->text_values.count, parsed.value_count}, parsed.most_letters};
    for (uint32_t i = 0; i < parsed.value_count; i++)
        if (!parse_text_value(parser, parsed.values[i]))
            return false;
    *text = program->texts.count;
    return report_allocated(parser->words.report, ARRAY_PUSH(&program->texts, made));
}
