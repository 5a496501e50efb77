#include "core/compile/parser.h"

#include <string.h>

static struct word rest_of(struct parser *parser)
{
    struct words *words = &parser->words;
    words_done(words);
    return (struct word){words->at, (size_t)(line_end(&words->line) - words->at)};
}

struct word parser_peek(struct parser *parser)
{
    const struct word rest = rest_of(parser);
    return (struct word){rest.text, word_compound_length(rest)};
}

struct word parser_take(struct parser *parser)
{
    const struct word name = parser_peek(parser);
    parser->words.at += name.length;
    return name.length > 0 ? name : words_next(&parser->words);
}

struct word parser_take_plain(struct parser *parser)
{
    struct word name = parser_peek(parser);
    name.length = word_name_length(name);
    parser->words.at += name.length;
    return name.length > 0 ? name : words_next(&parser->words);
}

bool parser_sees(struct parser *parser, const char *symbol)
{
    const struct word rest = rest_of(parser);
    return rest.length >= strlen(symbol) && memcmp(rest.text, symbol, strlen(symbol)) == 0;
}

bool parser_accept(struct parser *parser, const char *symbol)
{
    if (!parser_sees(parser, symbol))
        return false;
    parser->words.at += strlen(symbol);
    return true;
}

bool parser_accept_keyword(struct parser *parser, const char *keyword)
{
    const struct word name = parser_peek(parser);
    if (!word_is(name, keyword))
        return false;
    parser->words.at += name.length;
    return true;
}

static bool wants(struct parser *parser, const char *quote, const char *what)
{
    const struct word found = parser_take(parser);
    if (found.length == 0)
        return words_fail(&parser->words, found, "%s%s%s is missing here", quote, what, quote);
    return words_fail(&parser->words, found, "expected %s%s%s, not '%.*s'", quote, what, quote,
                      WORD_ARGS(found));
}

bool parser_wants(struct parser *parser, const char *what)
{
    return wants(parser, "", what);
}

bool parser_expect(struct parser *parser, const char *symbol)
{
    return parser_accept(parser, symbol) || wants(parser, "'", symbol);
}

bool parse_key(struct parser *parser, const char *const *keys, uint32_t count, uint32_t *seen,
               uint32_t *key)
{
    const struct word name = parser_take(parser);
    if (!words_keyword(&parser->words, name, "setting", keys, count, key))
        return false;
    if (*seen & 1U << *key)
        return words_fail(&parser->words, name, "'%s' is given twice", keys[*key]);
    *seen |= 1U << *key;
    return true;
}

struct word parser_look_past(const struct parser *parser, struct parser *after)
{
    *after = *parser;
    const struct word name = parser_peek(after);
    after->words.at += name.length;
    return name;
}

bool parser_sees_dot(struct parser *parser)
{
    return parser_sees(parser, ".") && !parser_sees(parser, "..");
}
