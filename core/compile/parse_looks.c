/* The statements that change only how the game looks. Each gives its operands in the order of
 * `enum look_operand`, with those that it has no use for absent. */
#include <assert.h>
#include <string.h>

#include "core/compile/parser.h"
#include "core/map/colors.h"

struct look_line {
    struct parser *parser;
    enum verb verb;
    uint32_t nodes[LOOK_OPERANDS];
    koma_color colors[SKY_STOPS];
};

static bool sees_end_or_over(struct parser *parser)
{
    return words_done(&parser->words) || word_is(parser_peek(parser), "over");
}

static bool parse_over(struct look_line *line)
{
    return !parser_accept_keyword(line->parser, "over") ||
           parse_typed(line->parser, ANY_NUMBER, &line->nodes[LOOK_TICKS]);
}

static bool parse_color(struct parser *parser, koma_color *color)
{
    struct word rest = words_next(&parser->words);
    struct word name;
    word_split(&rest, ',', &name);
    parser->words.at = name.text + name.length;
    return color_read(parser->map, &parser->words, name, color);
}

static bool parse_any_color(struct look_line *line, koma_color otherwise)
{
    line->colors[0] = otherwise;
    return sees_end_or_over(line->parser) || parse_color(line->parser, &line->colors[0]);
}

static bool parse_particles(struct look_line *line)
{
    return parse_name_operand(line->parser, NAME_SPRITE, "particles", &line->nodes[LOOK_SPRITE]);
}

/* `off`, unless the map has that name in `space`. */
static bool accept_off(struct parser *parser, enum name_space space)
{
    return parser_find(parser, space, parser_peek(parser)) == NONE &&
           parser_accept_keyword(parser, "off");
}

static bool parse_ambient(struct look_line *line)
{
    return parse_color(line->parser, &line->colors[0]) && parse_over(line);
}

static bool parse_sky(struct look_line *line)
{
    uint32_t count = 0;
    do {
        if (!parse_color(line->parser, &line->colors[count++]))
            return false;
    } while (count < SKY_STOPS && parser_accept(line->parser, ","));
    sky_complete(line->colors, count);
    return parse_over(line);
}

static bool parse_light(struct look_line *line)
{
    struct parser *parser = line->parser;
    return parse_actor(parser, &line->nodes[LOOK_SUBJECT]) &&
           (accept_off(parser, NAME_COLOR) ||
            (parse_color(parser, &line->colors[0]) &&
             (!sees_end_or_over(parser) || parser_wants(parser, "the light's radius")) &&
             parse_typed(parser, ANY_NUMBER, &line->nodes[LOOK_SIZE]))) &&
           parse_over(line);
}

static bool parse_tint(struct look_line *line)
{
    struct parser *parser = line->parser;
    if (!parse_actor(parser, &line->nodes[LOOK_SUBJECT]))
        return false;
    struct parser after;
    if (word_is(parser_look_past(parser, &after), "seat") && parser_accept(&after, "=")) {
        parser->words = after.words;
        return parse_typed(parser, ANY_NUMBER, &line->nodes[LOOK_SIZE]);
    }
    return accept_off(parser, NAME_COLOR) || parse_color(parser, &line->colors[0]);
}

static bool parse_weather(struct look_line *line)
{
    return accept_off(line->parser, NAME_SPRITE) || parse_particles(line);
}

static bool parse_emit(struct look_line *line)
{
    return parse_actor(line->parser, &line->nodes[LOOK_SUBJECT]) && parse_weather(line);
}

static bool parse_burst(struct look_line *line)
{
    struct parser *parser = line->parser;
    const char *start = parser_peek(parser).text;
    uint32_t *place = &line->nodes[LOOK_SUBJECT];
    if (!parse_particles(line))
        return false;
    if (!parser_accept_keyword(parser, "at"))
        return parser_add_function(parser, FUNCTION_SPAWNER, NONE, NONE, start, place);
    return parser_expect(parser, "=") && parse_place(parser, place);
}

static bool parse_flash(struct look_line *line)
{
    return parse_any_color(line, RGB_WHITE) && parse_over(line);
}

static bool parse_shake(struct look_line *line)
{
    return (sees_end_or_over(line->parser) ||
            parse_typed(line->parser, ANY_NUMBER, &line->nodes[LOOK_SIZE])) &&
           parse_over(line);
}

static bool parse_fade(struct look_line *line)
{
    if (parser_accept_keyword(line->parser, "out"))
        return parse_any_color(line, RGB_BLACK) && parse_over(line);
    line->verb = VERB_FADE_IN;
    return (parser_accept_keyword(line->parser, "in") ||
            parser_wants(line->parser, "'in' or 'out'")) &&
           parse_over(line);
}

static bool parse_goal(struct look_line *line)
{
    struct parser *parser = line->parser;
    return (!parser_sees_actor(parser) && !parser_sees_marker(parser) &&
            accept_off(parser, NAME_VAR)) ||
           parse_place(parser, &line->nodes[LOOK_SUBJECT]);
}

static bool parse_fog(struct look_line *line)
{
    if (parser_accept_keyword(line->parser, "reveal"))
        return true;
    line->verb = VERB_FOG_FORGET;
    return parser_accept_keyword(line->parser, "forget") ||
           parser_wants(line->parser, "'reveal' or 'forget'");
}

static const struct {
    const char *keyword;
    enum verb verb; /* which `parse` may make more exact */
    bool (*parse)(struct look_line *line);
} LOOKS[] = {
    {"ambient", VERB_AMBIENT, parse_ambient},
    {"sky", VERB_SKY, parse_sky},
    {"light", VERB_LIGHT, parse_light},
    {"tint", VERB_TINT, parse_tint},
    {"emit", VERB_EMIT, parse_emit},
    {"trail", VERB_TRAIL, parse_emit},
    {"weather", VERB_WEATHER, parse_weather},
    {"burst", VERB_BURST, parse_burst},
    {"freeze", VERB_FREEZE, NULL},
    {"thaw", VERB_THAW, NULL},
    {"flash", VERB_FLASH, parse_flash},
    {"shake", VERB_SHAKE, parse_shake},
    {"fade", VERB_FADE_OUT, parse_fade},
    {"goal", VERB_GOAL, parse_goal},
    {"fog", VERB_FOG_REVEAL, parse_fog},
};

static uint32_t find_look(struct word keyword)
{
    for (uint32_t i = 0; i < LENGTH(LOOKS); i++)
        if (word_is(keyword, LOOKS[i].keyword))
            return i;
    return NONE;
}

bool parser_sees_look(const struct parser *parser)
{
    struct parser after;
    const struct word keyword = parser_look_past(parser, &after);
    if (find_look(keyword) == NONE)
        return false;
    /* The map's own `flash()` is a call, and `light = 1` only lacks its `set`. */
    return parser_sees(&after, "(") ? parser_find(parser, NAME_SCRIPT, keyword) == NONE
                                    : !parser_sees(&after, "=") && !parser_sees(&after, "+=");
}

void looks_offer_keywords(struct nearest *nearest)
{
    for (size_t i = 0; i < LENGTH(LOOKS); i++)
        nearest_offer(nearest, LOOKS[i].keyword);
}

bool parse_look(struct parser *parser, struct statement *statement, struct operands *operands)
{
    const uint32_t row = find_look(parser_take(parser));
    assert(row != NONE);
    struct look_line line = {.parser = parser, .verb = LOOKS[row].verb};
    memset(line.nodes, 0xff, sizeof line.nodes);
    const bool parsed = !LOOKS[row].parse || LOOKS[row].parse(&line);
    statement->verb = line.verb;
    for (uint32_t i = 0; parsed && i < LOOK_OPERANDS; i++) {
        const bool is_color = i >= LOOK_COLOR && line.colors[i - LOOK_COLOR];
        if (line.nodes[i] == NONE &&
            !(is_color ? parser_add_index(parser, line.colors[i - LOOK_COLOR], &line.nodes[i])
                       : parser_add_absent(parser, &line.nodes[i])))
            return false;
        operands_add(parser, operands, line.nodes[i]);
    }
    return parsed;
}
