/* Quoted text. Text that is shown has markup. Text that is a value has none, so that a `#` in it
 * can be a wall. Both may have {values}. */
#include <string.h>

#include "core/compile/parser.h"

bool parser_sees_quote(struct parser *parser)
{
    return parser_sees(parser, "\"") || parser_sees(parser, "\\\"");
}

static bool ends_within_braces(struct word text)
{
    bool within = false;
    for (size_t i = 0; i < text.length; i++) {
        if (!within && i + 1 < text.length && memcmp(text.text + i, "{{", 2) == 0)
            i++;
        else if (text.text[i] == '{' || text.text[i] == '}')
            within = text.text[i] == '{';
    }
    return within;
}

/* Text within another's braces, with its quotes written \". */
static bool take_escaped(struct parser *parser, struct word *text)
{
    const char *end = line_end(&parser->words.line);
    *text = (struct word){parser->words.at, 0};
    while (text->text + text->length + 1 < end && memcmp(text->text + text->length, "\\\"", 2) != 0)
        text->length++;
    parser->words.at += text->length;
    return parser_expect(parser, "\\\"");
}

/* A quote within braces starts an inner text, as in "{find(bag, "key")}". */
static bool take_quoted(struct parser *parser, struct word *text)
{
    const char *end = line_end(&parser->words.line);
    if (parser_accept(parser, "\\\""))
        return take_escaped(parser, text);
    if (!words_text(&parser->words, "text", text))
        return false;
    while (text->length > 1 && ends_within_braces(*text)) {
        const char *inner_end = memchr(parser->words.at, '"', (size_t)(end - parser->words.at));
        struct report unheard = {0};
        struct words rest = {.line = parser->words.line, .at = inner_end, .report = &unheard};
        struct word more;
        if (!inner_end || !words_text(&rest, "text", &more))
            break;
        text->length = (size_t)(more.text + more.length - text->text);
        parser->words.at = rest.at;
    }
    return true;
}

static bool parse_braced(struct parser *parser, struct word source, uint32_t *node)
{
    struct parser inner = *parser;
    inner.words.at = source.text;
    inner.words.line.length = (size_t)(source.text + source.length - inner.words.line.text);
    return parse_expression(&inner, node) &&
           (words_done(&inner.words) || parser_wants(&inner, "'}'"));
}

static bool texts_have_room(const struct parser *parser)
{
    const struct program *program = parser->program;
    return program->markup.marks.count + program->constants.items.count <= MAP_MAX_MARKS ||
           report_add(parser->words.report, KOMA_OVER_LIMIT, parser->words.line.place,
                      "a map's texts may have at most %d characters in all", MAP_MAX_MARKS);
}

static bool add_template(struct parser *parser, struct span marks, uint32_t values, uint32_t *text)
{
    struct program *program = parser->program;
    const struct text_template made = {marks, {program->deferred.count - values, values}};
    *text = program->texts.count;
    return report_allocated(parser->words.report, ARRAY_PUSH(&program->texts, made));
}

bool parse_text(struct parser *parser, uint32_t *text)
{
    struct word quoted;
    struct parsed_text parsed;
    if (!take_quoted(parser, &quoted) ||
        !markup_parse(&parser->program->markup, &parser->words, quoted, true, &parsed) ||
        !texts_have_room(parser))
        return false;
    for (uint32_t i = 0, node = NONE; i < parsed.value_count; i++)
        if (!parse_braced(parser, parsed.values[i], &node) || !parser_defer(parser, node))
            return false;
    if (parser_sees(parser, "+"))
        return words_fail(&parser->words, parser_peek(parser),
                          "put values inside the text, as in \"Hello, {name}\"");
    return add_template(parser, parsed.marks, parsed.value_count, text);
}

bool parser_add_text_of(struct parser *parser, uint32_t node, uint32_t *text)
{
    struct markup *markup = &parser->program->markup;
    return parser_prefer_text(parser, node) && parser_defer(parser, node) &&
           report_allocated(parser->words.report,
                            ARRAY_PUSH(&markup->marks, (struct mark){.kind = MARK_VALUE})) &&
           add_template(parser, (struct span){markup->marks.count - 1, 1}, 1, text);
}

/* ---- As values ---- */

static bool add_characters(struct parser *parser, const struct mark *marks, uint32_t count,
                           const char *start, uint32_t *node)
{
    struct heap *constants = &parser->program->constants;
    struct value text;
    if (!report_allocated(parser->words.report, heap_add(constants, VALUE_TEXT, count, &text)))
        return false;
    for (uint32_t i = 0; i < count; i++)
        heap_items(constants, text).at[i] = symbol_value((int32_t)marks[i].content);
    text_digest(constants, text);
    return texts_have_room(parser) && parser_add_constant(parser, text, start, node);
}

/* The runs of characters, and the values between them. */
static bool add_parts(struct parser *parser, const struct mark *marks,
                      const struct parsed_text *parsed, const char *start, uint32_t *node)
{
    struct operands parts = {0};
    uint32_t values = 0;
    if (parsed->value_count == 0)
        return add_characters(parser, marks, parsed->marks.count, start, node);
    for (uint32_t first = 0, end = 0; first < parsed->marks.count; first = end) {
        while (end < parsed->marks.count && marks[end].kind == MARK_CHARACTER)
            end++;
        if (end > first ? !add_characters(parser, marks + first, end - first, start, node)
                        : !parse_braced(parser, parsed->values[values++], node))
            return false;
        end += end == first;
        operands_add(parser, &parts, *node);
    }
    return parser_add_application(parser, FUNCTION_TEXT_OF, &parts, start, node);
}

static bool add_unmarked(struct parser *parser, struct word text, const char *start, uint32_t *node)
{
    struct markup markup = {0};
    struct parsed_text parsed;
    const bool added = markup_parse(&markup, &parser->words, text, false, &parsed) &&
                       add_parts(parser, markup.marks.at, &parsed, start, node);
    markup_free(&markup);
    return added;
}

bool parse_text_value(struct parser *parser, uint32_t *node)
{
    const char *start = parser_peek(parser).text;
    struct word quoted;
    char plain[2] = "";
    if (!take_quoted(parser, &quoted))
        return false;
    if (quoted.length <= sizeof plain && word_unescape(quoted, plain) == 1 && plain[0] != '\t')
        return parser_add_constant(parser, symbol_value(plain[0]), start, node);
    return add_unmarked(parser, quoted, start, node);
}

bool parser_add_name_text(struct parser *parser, struct word name, uint32_t *node)
{
    if (!add_unmarked(parser, name, name.text, node))
        return false;
    struct value *text = &parser_node(parser, *node)->constant;
    if (parser_find(parser, NAME_KIND, name) != NONE || parser_find(parser, NAME_TAG, name) != NONE)
        *text = as_group_name(*text);
    return true;
}
