/* One line of a script. compile.c links the lines that open and close constructs. */
#include "core/base/nearest.h"
#include "core/compile/parser.h"

static bool parse_nothing(struct parser *parser, struct statement *statement)
{
    (void)parser;
    (void)statement;
    return true;
}

static bool parse_value(struct parser *parser, struct statement *statement)
{
    return parse_expression(parser, &statement->value);
}

static bool parse_else(struct parser *parser, struct statement *statement)
{
    return parse_guard(parser, &statement->value);
}

static bool parse_option(struct parser *parser, struct statement *statement)
{
    return parse_text(parser, &statement->index) && parse_guard(parser, &statement->value);
}

static bool parse_assert(struct parser *parser, struct statement *statement)
{
    struct words condition = parser->words;
    statement->source = words_rest(&condition);
    return parse_value(parser, statement);
}

static bool parse_call(struct parser *parser, struct statement *statement)
{
    return parse_declared(parser, NAME_SCRIPT, "script", &statement->index);
}

static bool parse_sprite(struct parser *parser, uint32_t *sprite)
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

/* Whether a name comes next and a quote right after it: anything else is text that lacks quotes. */
static bool sees_speaking_actor(struct parser *parser)
{
    struct parser ahead = *parser;
    if (parser_peek(parser).length == 0)
        return false;
    words_next(&ahead.words);
    return parser_sees(&ahead, "\"");
}

static bool parse_say(struct parser *parser, struct statement *statement)
{
    static const char *const KEYS[] = {"speaker", "portrait"};
    struct speech *speech = &statement->speech;
    *speech = (struct speech){NONE, NONE};
    if ((sees_speaking_actor(parser) && !parse_subject(parser, &statement->target)) ||
        !parse_text(parser, &statement->index))
        return false;
    for (uint32_t seen = 0, key = 0; parser_peek(parser).length > 0;)
        if (!parse_key(parser, KEYS, LENGTH(KEYS), &seen, &key) || !parser_expect(parser, "=") ||
            !(key == 0 ? parse_speaker(parser, &speech->speaker)
                       : parse_sprite(parser, &speech->portrait)))
            return false;
    return true;
}

/* `= X`, `+= X` or `-= X`, for the variable or field that is the statement's target. */
static bool parse_assignment(struct parser *parser, struct statement *statement)
{
    const bool adds = parser_accept(parser, "+=");
    if (!adds && !parser_accept(parser, "-="))
        return parser_expect(parser, "=") && parse_value(parser, statement);
    return parse_value(parser, statement) &&
           parser_add_operation(parser, adds ? OP_ADD : OP_SUBTRACT, statement->target,
                                statement->value, &statement->value);
}

static bool parse_set_member(struct parser *parser, struct statement *statement)
{
    if (parser_accept_keyword(parser, "at")) {
        statement->verb = VERB_SET_AT;
        return parser_expect(parser, "=") && parse_place(parser, &statement->value);
    }
    if (parser_accept_keyword(parser, "sprite")) {
        statement->verb = VERB_SET_FIELD;
        statement->field = FIELD_SPRITE;
        return parser_expect(parser, "=") && parse_sprite(parser, &statement->index);
    }
    if (parser_accept_keyword(parser, "move")) {
        statement->verb = VERB_SET_FIELD;
        statement->field = FIELD_MODEL;
        return parser_expect(parser, "=") &&
               model_read(parser->map, &parser->words, parser_take(parser), &statement->index);
    }
    const struct word name = parser_peek(parser);
    struct node member;
    if (!parse_member(parser, statement->target, &member))
        return false;
    if (member.operation == OP_FIELD && !(FIELDS[member.index].uses & USE_ASSIGN))
        return words_fail(&parser->words, name, "'%.*s' cannot be set; use show, hide or remove",
                          WORD_ARGS(name));
    return parser_add_node(parser, member, &statement->target) &&
           parse_assignment(parser, statement);
}

static bool parse_set(struct parser *parser, struct statement *statement)
{
    struct parser ahead = *parser;
    const struct word name = parser_take(&ahead);
    if (word_is(name, "tile") && parser_accept(&ahead, "(")) {
        statement->verb = VERB_SET_TILE;
        parser->words = ahead.words;
        return parse_place(parser, &statement->value) && parser_expect(parser, ")") &&
               parser_expect(parser, "=") && parse_symbol(parser, &statement->index);
    }
    if (parser_sees(&ahead, "."))
        return parse_subject(parser, &statement->target) && parser_expect(parser, ".") &&
               parse_set_member(parser, statement);
    struct node var;
    if (!parse_plain_value(parser, &var))
        return false;
    if (var.operation != OP_VAR)
        return words_fail(&parser->words, name, "'%.*s' cannot be set", WORD_ARGS(name));
    return parser_add_node(parser, var, &statement->target) && parse_assignment(parser, statement);
}

static bool parse_target(struct parser *parser, struct statement *statement)
{
    return parse_subject(parser, &statement->target);
}

static bool parse_vanishing(struct parser *parser, struct statement *statement)
{
    const struct word name = parser_peek(parser);
    if (word_is(name, "player"))
        return words_fail(&parser->words, name,
                          "the player can be neither removed nor hidden; set its sprite instead");
    return parse_target(parser, statement);
}

static bool parse_show(struct parser *parser, struct statement *statement)
{
    statement->field = FIELD_HIDDEN;
    statement->index = false;
    return parse_target(parser, statement);
}

static bool parse_hide(struct parser *parser, struct statement *statement)
{
    statement->field = FIELD_HIDDEN;
    statement->index = true;
    return parse_vanishing(parser, statement);
}

static bool parse_spawn(struct parser *parser, struct statement *statement)
{
    static const char *const KEYS[] = {"at", "offset", "ahead", "dir", "speed"};
    static bool (*const PARSERS[LENGTH(KEYS)])(struct parser *, uint32_t *) = {
        parse_place, parse_pair, parse_expression, parse_expression, parse_expression};
    struct spawning *spawning = &statement->spawning;
    uint32_t *const nodes[LENGTH(KEYS)] = {&statement->value, &spawning->offset, &spawning->ahead,
                                           &spawning->dir, &spawning->speed};
    *spawning = (struct spawning){NONE, NONE, NONE, NONE};

    const struct word name = parser_peek(parser);
    if (word_is(name, "player"))
        return words_fail(&parser->words, name, "there is only one player");
    if (!parse_declared(parser, NAME_KIND, "kind", &statement->index))
        return false;
    for (uint32_t seen = 0, key = 0; parser_peek(parser).length > 0;)
        if (!parse_key(parser, KEYS, LENGTH(KEYS), &seen, &key) || !parser_expect(parser, "=") ||
            !PARSERS[key](parser, nodes[key]))
            return false;
    return true;
}

static bool parse_walk(struct parser *parser, struct statement *statement)
{
    return parse_target(parser, statement) &&
           (parser_accept_keyword(parser, "to") || parser_wants(parser, "'to'")) &&
           parse_place(parser, &statement->value);
}

static bool parse_go(struct parser *parser, struct statement *statement)
{
    struct parser ahead = *parser;
    const struct word name = parser_take(&ahead);
    const uint32_t scene = map_find(parser->map, NAME_SCENE, NONE, name.text, name.length);
    if (scene == NONE || parser_sees(&ahead, "."))
        return parse_marker(parser, &statement->index);
    parser->words = ahead.words;
    statement->index = parser->program->first_entrance + scene;
    return true;
}

static bool parse_finish(struct parser *parser, struct statement *statement)
{
    return words_done(&parser->words) || parse_text(parser, &statement->index);
}

static const struct {
    const char *keyword;
    enum verb verb;
    bool (*parse)(struct parser *parser, struct statement *statement);
} GRAMMAR[] = {
    {"if", VERB_IF, parse_value},
    {"else", VERB_ELSE, parse_else},
    {"while", VERB_WHILE, parse_value},
    {"choose", VERB_CHOOSE, parse_say},
    {"option", VERB_OPTION, parse_option},
    {"end", VERB_END, parse_nothing},
    {"call", VERB_CALL, parse_call},
    {"stop", VERB_STOP, parse_nothing},
    {"wait", VERB_WAIT, parse_value},
    {"assert", VERB_ASSERT, parse_assert},
    {"say", VERB_SAY, parse_say},
    {"set", VERB_SET, parse_set},
    {"show", VERB_SET_FIELD, parse_show},
    {"hide", VERB_SET_FIELD, parse_hide},
    {"spawn", VERB_SPAWN, parse_spawn},
    {"remove", VERB_REMOVE, parse_vanishing},
    {"walk", VERB_WALK, parse_walk},
    {"go", VERB_GO, parse_go},
    {"restart", VERB_RESTART, parse_nothing},
    {"finish", VERB_FINISH, parse_finish},
};

static bool unknown_statement(struct parser *parser, struct word keyword)
{
    if (parser_sees(parser, "=") || parser_sees(parser, "+=") || parser_sees(parser, "-=") ||
        parser_sees(parser, "."))
        return words_fail(&parser->words, keyword, "a line that changes a value begins with 'set'");
    if (word_is(keyword, "elif") || word_is(keyword, "elseif") || word_is(keyword, "elsif"))
        return words_unknown(&parser->words, keyword, "statement", "else if");
    struct nearest nearest = nearest_to(keyword.text, keyword.length);
    for (size_t i = 0; i < LENGTH(GRAMMAR); i++)
        nearest_offer(&nearest, GRAMMAR[i].keyword);
    return words_unknown(&parser->words, keyword, "statement", nearest.best);
}

bool parse_statement(struct parser *parser, struct statement *statement)
{
    *statement = (struct statement){
        .verb = VERB_STOP,
        .line = parser->words.line.place.line,
        .target = NONE,
        .value = NONE,
        .index = NONE,
        .branch = NONE,
        .next = NONE,
    };
    const struct word keyword = parser_take(parser);
    for (size_t i = 0; i < LENGTH(GRAMMAR); i++) {
        if (word_is(keyword, GRAMMAR[i].keyword)) {
            statement->verb = GRAMMAR[i].verb;
            return GRAMMAR[i].parse(parser, statement) && words_end(&parser->words);
        }
    }
    return unknown_statement(parser, keyword);
}
