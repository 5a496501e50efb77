/* Calls of the language's functions, and of a map's scripts. */
#include "core/base/buffer.h"
#include "core/base/nearest.h"
#include "core/compile/parser.h"

uint32_t function_find(struct word name, bool is_bare)
{
    for (uint32_t i = 0; i < FUNCTION_ROWS; i++)
        if (FUNCTIONS[i].name && is_bare == ((FUNCTIONS[i].traits & FUNCTION_IS_BARE) != 0) &&
            word_is(name, FUNCTIONS[i].name))
            return i;
    return NONE;
}

static bool unknown_function(struct parser *parser, struct word name)
{
    struct nearest nearest = nearest_to(name.text, name.length);
    struct buffer all = {0};
    map_offer_names(parser->map, NAME_SCRIPT, NONE, &nearest);
    for (uint32_t i = 0; i < FUNCTION_ROWS; i++) {
        if (FUNCTIONS[i].name && !(FUNCTIONS[i].traits & FUNCTION_IS_BARE)) {
            nearest_offer(&nearest, FUNCTIONS[i].name);
            buffer_format(&all, "%s%s", all.bytes.count ? ", " : "", FUNCTIONS[i].name);
        }
    }
    if (report_allocated(parser->words.report, !all.failed))
        words_fail(&parser->words, name, "unknown function '%.*s'; %s%s%s functions are %.*s",
                   WORD_ARGS(name), nearest.best ? "did you mean '" : "",
                   nearest.best ? nearest.best : "", nearest.best ? "'? The" : "the",
                   (int)all.bytes.count, all.bytes.at);
    buffer_free(&all);
    return false;
}

/* A place may be one argument or two, so the arguments of a function that takes places are matched
 * with what it takes only as far as their types are known. The machine matches the rest. */
struct argument_reader {
    const struct function_info *info;
    struct operands arguments;
    uint32_t taken; /* of those in `takes` */
    bool needs_row;
    bool is_unsure;
};

static bool wrong_arguments(struct parser *parser, const struct function_info *info)
{
    return words_fail(&parser->words, parser_peek(parser), "'%s' is written %s(%s)", info->name,
                      info->name, info->arguments);
}

static bool parse_place_argument(struct parser *parser, struct argument_reader *reader,
                                 uint32_t *node)
{
    if (parser_sees_named_place(parser) ? !parse_named_place(parser, node)
                                        : !parse_typed(parser, TAKES_PLACE, node))
        return false;
    const type_set types = parser_node(parser, *node)->types;
    reader->needs_row = !(types & ANY_PLACE);
    reader->is_unsure = (types & ANY_PLACE) && (types & ANY_NUMBER);
    return true;
}

static bool parse_argument(struct parser *parser, struct argument_reader *reader, uint32_t *node)
{
    const type_set *takes = reader->info->takes;
    uint32_t button;
    if (reader->needs_row) {
        reader->needs_row = false;
        return parse_typed(parser, ANY_NUMBER, node);
    }
    if (reader->is_unsure) {
        reader->taken++;
        return reader->arguments.count < FUNCTION_TAKES_MAX
                   ? parse_typed(parser, TAKES_PLACE | takes[1], node)
                   : wrong_arguments(parser, reader->info);
    }
    const type_set wanted = reader->taken < FUNCTION_TAKES_MAX ? takes[reader->taken++] : 0;
    if (wanted == TAKES_PLACE)
        return parse_place_argument(parser, reader, node);
    if (wanted == ANY_WHO)
        return parse_who_operand(parser, node);
    if (wanted == ONLY(VALUE_INDEX))
        return parse_button(parser, &button) && parser_add_index(parser, button, node);
    return wanted ? parse_typed(parser, wanted, node) : wrong_arguments(parser, reader->info);
}

/* All of them, without their brackets. */
static bool parse_arguments(struct parser *parser, enum function function,
                            struct operands *arguments)
{
    struct argument_reader reader = {.info = &FUNCTIONS[function]};
    if (parser_sees(parser, ")"))
        return wrong_arguments(parser, reader.info);
    do {
        uint32_t node = NONE;
        if (!parse_argument(parser, &reader, &node))
            return false;
        operands_add(parser, &reader.arguments, node);
    } while (parser_accept(parser, ","));
    *arguments = reader.arguments;
    if (reader.needs_row || reader.taken < reader.info->needs)
        return wrong_arguments(parser, reader.info);
    return !(reader.info->traits & FUNCTION_CHANGES) ||
           parser_require_changeable(parser, arguments->first);
}

bool parse_push(struct parser *parser, const char *start, uint32_t *node)
{
    struct operands arguments;
    return parse_arguments(parser, FUNCTION_PUSH, &arguments) &&
           parser_add_application(parser, FUNCTION_PUSH, &arguments, start, node);
}

bool parse_script_call(struct parser *parser, uint32_t *node)
{
    const struct word name = parser_peek(parser);
    struct node call = {.kind = NODE_CALL};
    struct operands arguments = {0};
    if (!parse_declared(parser, NAME_SCRIPT, "script", &call.index))
        return false;
    if (parser_accept(parser, "(") && !parser_accept(parser, ")")) {
        do {
            if (!parse_expression(parser, node))
                return false;
            operands_add(parser, &arguments, *node);
        } while (parser_accept(parser, ","));
        if (!parser_expect(parser, ")"))
            return false;
    }
    const uint32_t count = parser->map->program->scripts.at[call.index].parameters.count;
    if (arguments.count != count)
        return words_fail(&parser->words, name, "the script '%.*s' takes %u value%s, not %u",
                          WORD_ARGS(name), count, count == 1 ? "" : "s", arguments.count);
    return parser_add_node(parser, call, &arguments, name.text, node);
}

/* A script with parameters hides the function of its name. One with none is only for `call`. */
static bool is_script(const struct parser *parser, struct word name)
{
    const uint32_t script = parser_find(parser, NAME_SCRIPT, name);
    return script != NONE && (function_find(name, false) == NONE ||
                              parser->map->program->scripts.at[script].parameters.count > 0);
}

bool parse_application(struct parser *parser, uint32_t *node)
{
    if (is_script(parser, parser_peek(parser)))
        return parse_script_call(parser, node);
    const struct word name = parser_take(parser);
    const uint32_t function = function_find(name, false);
    struct operands arguments;
    if (function == NONE)
        return unknown_function(parser, name);
    if ((FUNCTIONS[function].traits & FUNCTION_DRAWS) && !parser->in_script)
        return words_fail(&parser->words, name, "only a script may draw a random number");
    if ((FUNCTIONS[function].traits & FUNCTION_CHANGES) && !parser->in_script)
        return words_fail(&parser->words, name, "only a script may change a list");
    return parser_expect(parser, "(") &&
           parse_arguments(parser, (enum function)function, &arguments) &&
           parser_expect(parser, ")") &&
           parser_add_application(parser, (enum function)function, &arguments, name.text, node);
}
