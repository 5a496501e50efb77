/* The statements that show text. */
#include "core/compile/parser.h"

enum {
    USUAL_ANSWER_MAX = 16
};

static bool parse_portrait(struct parser *parser, struct speech *speech)
{
    struct parser after;
    const struct word name = parser_look_past(parser, &after);
    const bool is_sprite = parser_find(parser, NAME_SPRITE, name) != NONE;
    speech->portrait = NO_SPRITE;
    if (parser_accept_keyword(parser, "none"))
        return true;
    if (!parser_sees_expression(parser, is_sprite && !parser_sees_dot(&after)))
        return parse_declared(parser, NAME_SPRITE, "sprite", &speech->portrait);
    return parse_typed(parser, ANY_TEXT | ANY_ACTOR, &speech->picture) &&
           parser_defer(parser, speech->picture);
}

/* A name in quotes is literal, braces and all. */
static bool parse_speaker(struct parser *parser, struct speech *speech)
{
    struct word name;
    if (!parser_sees_quote(parser) && parser_sees_expression(parser, false))
        return parse_shown(parser, &speech->plate);
    return words_text(&parser->words, "speaker", &name) &&
           report_allocated(parser->words.report,
                            markup_add_string(&parser->program->markup, name, &speech->speaker));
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

static bool parse_length(struct parser *parser, struct speech *speech)
{
    int32_t length = 0;
    const bool valid = words_next_integer(&parser->words, "length", 1, KOMA_ANSWER_MAX, &length);
    speech->answer_max = (uint32_t)length;
    return valid;
}

/* `answer` is NONE but for an `ask`. */
static bool parse_speech(struct parser *parser, struct statement *statement, uint32_t answer)
{
    static const char *const KEYS[] = {"speaker", "portrait", "length"};
    static bool (*const PARSERS[])(struct parser *,
                                   struct speech *) = {parse_speaker, parse_portrait, parse_length};
    const bool asks = answer != NONE;
    struct speech *speech = &statement->speech;
    *speech = (struct speech){NONE, NONE, NONE, NONE, NONE, answer, asks ? USUAL_ANSWER_MAX : 0};
    if ((sees_speaking_actor(parser) &&
         !(parse_actor(parser, &speech->actor) && parser_defer(parser, speech->actor))) ||
        !parse_shown(parser, &statement->index))
        return false;
    for (uint32_t seen = 0, key = 0; parser_peek(parser).length > 0;)
        if (!parse_key(parser, KEYS, LENGTH(KEYS) - !asks, &seen, &key) ||
            !parser_expect(parser, "=") || !PARSERS[key](parser, speech))
            return false;
    return true;
}

bool parse_say(struct parser *parser, struct statement *statement, struct operands *operands)
{
    (void)operands;
    return parse_speech(parser, statement, NONE);
}

static bool needs_variable(struct parser *parser, struct word found)
{
    return words_fail(
        &parser->words, found,
        "'ask' needs a variable or a local for the answer, as in 'ask name \"TEXT\"'");
}

/* Its actor is worked out once for the suggestion, and again for the answer. */
static bool parse_own_answer(struct parser *parser, uint32_t *node)
{
    if (!parse_path(parser, node))
        return false;
    const struct node *answer = parser_node(parser, *node);
    if (!node_is(answer, FUNCTION_OWN_VAR))
        return needs_variable(parser, answer->source);
    if (answer->acts || answer->draws)
        return words_fail(&parser->words, answer->source,
                          "'%.*s' may give another actor each time; put the actor in a local first",
                          WORD_ARGS(answer->source));
    return parser_defer(parser, answer->operands);
}

static bool parse_answer(struct parser *parser, uint32_t *node)
{
    struct parser after;
    const struct word name = parser_look_past(parser, &after);
    /* After a space, a bracket begins the page. */
    const char *end = after.words.at;
    const bool is_applied =
        (parser_sees(&after, "[") || parser_sees(&after, "(")) && after.words.at == end;
    if (is_applied || parser_sees_dot(&after))
        return parse_own_answer(parser, node);
    if (parser_find_local(parser, name) == NONE && parser_find(parser, NAME_VAR, name) == NONE)
        return needs_variable(parser, name);
    return parse_plain_value(parser, node);
}

bool parse_ask(struct parser *parser, struct statement *statement, struct operands *operands)
{
    uint32_t node = NONE;
    (void)operands;
    return parse_answer(parser, &node) && parser_require(parser, node, ANY_TEXT) &&
           parser_defer(parser, node) && parse_speech(parser, statement, node);
}

/* With no text, each item shows as itself. */
static bool parse_listed_option(struct parser *parser, struct statement *statement,
                                struct operands *operands)
{
    struct offer *offer = &statement->offer;
    const char *start = parser_peek(parser).text;
    uint32_t node = NONE;
    if (!parse_items(parser, &offer->item, operands) ||
        !parser_add_function(parser, FUNCTION_LIST_OF, NONE, NONE, start, &offer->rows) ||
        !parser_defer(parser, offer->rows))
        return false;
    if (parser_sees_quote(parser))
        return parse_text(parser, &statement->index);
    return parser_add_node(parser, (struct node){.kind = NODE_LOCAL, .index = offer->item}, NULL,
                           start, &node) &&
           parser_add_text_of(parser, node, &statement->index);
}

bool parse_option(struct parser *parser, struct statement *statement, struct operands *operands)
{
    struct offer *offer = &statement->offer;
    *offer = (struct offer){.item = NONE, .rows = NONE};
    if (parser_accept_keyword(parser, "for"))
        return parse_listed_option(parser, statement, operands) &&
               parse_guard(parser, &statement->guard);
    if (!parse_shown(parser, &statement->index))
        return false;
    offer->cancels = parser_accept_keyword(parser, "cancel");
    return parse_guard(parser, &statement->guard);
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
