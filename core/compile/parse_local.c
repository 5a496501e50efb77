/* Locals, and the lines that declare them. A local lasts until the end of its branch. A line with a
 * mistake still declares its local, which spares the author a mistake for each use. */
#include "core/compile/parser.h"

uint32_t parser_find_local(const struct parser *parser, struct word name)
{
    const struct local *locals = parser->program->locals.at;
    for (uint32_t i = parser->locals; i != NONE; i = locals[i].outer)
        if (locals[i].role == LOCAL_NAMED && names_equal(locals[i].name, name))
            return i;
    return NONE;
}

bool parser_add_local(struct parser *parser, struct word name, enum local_role role)
{
    struct program *program = parser->program;
    const struct local local = {name, role, parser->locals, locals_count(program, parser->locals),
                                ANY_VALUE};
    if (local.reg == LOCALS_MAX)
        return words_fail(&parser->words, name,
                          "there may be at most %d locals at once, and a 'for' takes up to 4",
                          LOCALS_MAX);
    if (!report_allocated(parser->words.report, ARRAY_PUSH(&program->locals, local)))
        return false;
    parser->locals = program->locals.count - 1;
    return true;
}

static bool take_new_name(struct parser *parser, struct word *name)
{
    const struct words *words = &parser->words;
    *name = parser_take(parser);
    if (!words_name(words, *name, "local"))
        return false;
    if (word_name_length(*name) < name->length)
        return words_fail(words, *name, "the hyphen in '%.*s' would read as a minus; use _",
                          WORD_ARGS(*name));
    if (name_is_reserved(name->text, name->length))
        return words_fail(words, *name, "'%.*s' is a reserved word; choose another name",
                          WORD_ARGS(*name));
    return parser_find_local(parser, *name) == NONE ||
           words_fail(words, *name, "there is already a local '%.*s' here; to change it, use 'set'",
                      WORD_ARGS(*name));
}

static bool declare(struct parser *parser, struct word name, struct statement *statement)
{
    statement->index = parser->program->locals.count;
    return parser_add_local(parser, name, LOCAL_NAMED);
}

bool parse_let(struct parser *parser, struct statement *statement, struct operands *operands)
{
    struct word name;
    uint32_t node = NONE;
    if (!take_new_name(parser, &name))
        return false;
    const bool parsed = parser_expect(parser, "=") && parse_value_or_pair(parser, &node);
    if (parsed)
        operands_add(parser, operands, node);
    return declare(parser, name, statement) && parsed;
}

/* A kind or a tag wins over a variable of its name, unless that could be a list. */
static bool sees_group(const struct parser *parser)
{
    struct parser after;
    const struct word name = parser_look_past(parser, &after);
    const uint32_t var = parser_find(parser, NAME_VAR, name);
    const bool stands_alone =
        words_done(&after.words) || parser_sees_quote(&after) || word_is(parser_peek(&after), "if");
    return stands_alone && parser_sees_who(parser) && parser_find_local(parser, name) == NONE &&
           parser_find(parser, NAME_CONST, name) == NONE &&
           (var == NONE || !(parser->map->vars.at[var].holds & ANY_SEQUENCE));
}

/* After FIRST and its dots. */
static bool parse_range(struct parser *parser, struct operands *operands)
{
    uint32_t last = NONE;
    uint32_t step = NONE;
    if (!parser_require(parser, operands->first, ANY_NUMBER) ||
        !parse_typed(parser, ANY_NUMBER, &last) ||
        !(parser_accept_keyword(parser, "step")
              ? parse_typed(parser, ANY_NUMBER, &step)
              : parser_add_constant(parser, whole_value(1), parser->words.at, &step)))
        return false;
    operands_add(parser, operands, last);
    operands_add(parser, operands, step);
    const struct node *by = parser_node(parser, step);
    return by->kind != NODE_CONSTANT || value_truncated(by->constant) != 0 ||
           words_fail(&parser->words, by->source, "a step must be a whole number other than 0");
}

static bool parse_series(struct parser *parser, struct statement *statement,
                         struct operands *operands)
{
    uint32_t node = NONE;
    if (!parser_accept_keyword(parser, "in"))
        return parser_wants(parser, "'in'");
    const char *start = parser_peek(parser).text;
    if (sees_group(parser)
            ? !parse_who_operand(parser, &node) ||
                  !parser_add_function(parser, FUNCTION_ACTORS, NONE, node, start, &node)
            : !parse_expression(parser, &node))
        return false;
    operands_add(parser, operands, node);
    const bool is_range = parser_accept(parser, "..");
    if (!is_range && !(parser_node(parser, node)->types & ~GIVES_NUMBER))
        return words_fail(&parser->words, parser_node(parser, node)->source,
                          "a number alone is nothing to loop over; a range is written with two "
                          "dots, as in 1..10");
    if (!is_range)
        return parser_require(parser, node, ANY_SEQUENCE);
    statement->verb = VERB_FOR_RANGE;
    return parse_range(parser, operands);
}

bool parse_for(struct parser *parser, struct statement *statement, struct operands *operands)
{
    struct word name;
    if (!take_new_name(parser, &name))
        return false;
    const bool parsed = parse_series(parser, statement, operands);
    const bool is_range = statement->verb == VERB_FOR_RANGE;
    for (uint32_t role = is_range ? LOCAL_COUNTER : LOCAL_SEQUENCE;
         role <= (is_range ? LOCAL_STEP : LOCAL_NEXT_INDEX); role++)
        if (!parser_add_local(parser, name, (enum local_role)role))
            return false;
    return declare(parser, name, statement) && parsed;
}

bool parse_items(struct parser *parser, uint32_t *local, struct operands *operands)
{
    struct word name;
    struct statement loop = {0};
    if (!take_new_name(parser, &name))
        return false;
    const bool parsed = parse_series(parser, &loop, operands);
    *local = parser->program->locals.count;
    return parser_add_local(parser, name, LOCAL_NAMED) && parsed;
}

static bool parse_names(struct parser *parser)
{
    if (!parser_accept(parser, "(") || parser_accept(parser, ")"))
        return true;
    do {
        struct word name;
        if (!take_new_name(parser, &name) || !parser_add_local(parser, name, LOCAL_NAMED))
            return false;
    } while (parser_accept(parser, ","));
    return parser_expect(parser, ")");
}

bool parse_parameters(struct parser *parser, struct script *script)
{
    parser->locals = NONE;
    script->parameters.first = parser->program->locals.count;
    const bool parsed = parse_names(parser) && words_end(&parser->words);
    script->parameters.count = parser->program->locals.count - script->parameters.first;
    return parser_add_local(parser, (struct word){parser->words.at, 0}, LOCAL_LINK) && parsed;
}
