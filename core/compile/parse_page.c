/* The statements that show text. */
#include "core/compile/parser.h"

static bool parse_portrait(struct parser *parser, uint32_t *sprite)
{
    *sprite = NO_SPRITE;
    return parser_accept_keyword(parser, "none") ||
           parse_declared(parser, NAME_SPRITE, "sprite", sprite);
}

static bool parse_speaker(struct parser *parser, uint32_t *speaker)
{
    struct word name;
    return words_text(&parser->words, "speaker", &name) &&
           report_allocated(parser->words.report,
                            markup_add_string(&parser->program->markup, name, speaker));
}

bool parse_shown(struct parser *parser, uint32_t *text)
{
    uint32_t node = NONE;
    if (parser_sees_quote(parser) || !parser_sees_expression(parser, false))
        return parse_text(parser, text);
    return parse_expression(parser, &node) && parser_add_text_of(parser, node, text);
}

/* Whether an actor comes next, and a quote right after it. */
static bool sees_speaking_actor(const struct parser *parser)
{
    struct parser ahead = *parser;
    if (parser_peek(&ahead).length == 0)
        return false;
    /* Brackets may hold spaces. */
    for (int32_t depth = 0; !words_done(&ahead.words);) {
        const struct word word = words_next(&ahead.words);
        for (const char *at = word.text; at < word.text + word.length; at++)
            depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        if (depth <= 0)
            break;
    }
    return parser_sees(&ahead, "\"");
}

bool parse_say(struct parser *parser, struct statement *statement, struct operands *operands)
{
    static const char *const KEYS[] = {"speaker", "portrait"};
    struct speech *speech = &statement->speech;
    (void)operands;
    *speech = (struct speech){NONE, NONE, NONE};
    if ((sees_speaking_actor(parser) &&
         !(parse_actor(parser, &speech->actor) && parser_defer(parser, speech->actor))) ||
        !parse_shown(parser, &statement->index))
        return false;
    for (uint32_t seen = 0, key = 0; parser_peek(parser).length > 0;)
        if (!parse_key(parser, KEYS, LENGTH(KEYS), &seen, &key) || !parser_expect(parser, "=") ||
            !(key == 0 ? parse_speaker(parser, &speech->speaker)
                       : parse_portrait(parser, &speech->portrait)))
            return false;
    return true;
}

bool parse_option(struct parser *parser, struct statement *statement, struct operands *operands)
{
    (void)operands;
    return parse_shown(parser, &statement->index) && parse_guard(parser, &statement->guard);
}

bool parse_finish(struct parser *parser, struct statement *statement, struct operands *operands)
{
    (void)operands;
    statement->loses = parser_accept_keyword(parser, "lost");
    return words_done(&parser->words) || parse_shown(parser, &statement->index);
}

bool parse_log(struct parser *parser, struct statement *statement, struct operands *operands)
{
    uint32_t node = NONE;
    (void)statement;
    if (!parse_expression(parser, &node) || !parser_prefer_text(parser, node))
        return false;
    operands_add(parser, operands, node);
    return true;
}
