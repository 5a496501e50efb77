/* One line of a script. compile.c links the lines that open and close constructs. */
#include "core/base/nearest.h"
#include "core/compile/parser.h"
#include "core/compile/types.h"

/* Adds the node that has just been parsed, if it has. */
static bool take(const struct parser *parser, struct operands *operands, bool parsed,
                 const uint32_t *node)
{
    if (parsed)
        operands_add(parser, operands, *node);
    return parsed;
}

static bool parse_condition(struct parser *parser, struct statement *statement,
                            struct operands *operands)
{
    struct words condition = parser->words;
    uint32_t node = NONE;
    statement->source = words_rest(&condition);
    return take(parser, operands,
                parse_expression(parser, &node) && parser_refuse_group(parser, node), &node);
}

static bool parse_else(struct parser *parser, struct statement *statement,
                       struct operands *operands)
{
    return !parser_accept_keyword(parser, "if") || parse_condition(parser, statement, operands);
}

static bool parse_wait(struct parser *parser, struct statement *statement,
                       struct operands *operands)
{
    return parse_condition(parser, statement, operands) &&
           parser_require(parser, operands->first, ANY_NUMBER);
}

static bool parse_return(struct parser *parser, struct statement *statement,
                         struct operands *operands)
{
    uint32_t node = NONE;
    if (words_done(&parser->words))
        return true;
    if (statement->script == NONE)
        return words_fail(&parser->words, parser_peek(parser),
                          "only a script returns a value; in a handler, 'return' stands alone");
    parser->program->scripts.at[statement->script].has_result = true;
    return take(parser, operands, parse_value_or_pair(parser, &node), &node);
}

/* ---- Calls ---- */

static bool keep_call(struct parser *parser, struct statement *statement, struct operands *operands,
                      uint32_t node)
{
    struct node *call = parser_node(parser, node);
    call->wanted = RESULT_UNUSED;
    operands_add(parser, operands, node);
    if (call->kind == NODE_CALL)
        statement->index = call->index;
    return call->acts || words_fail(&parser->words, call->source,
                                    "'%.*s' only gives a value, and nothing here uses it",
                                    WORD_ARGS(call->source));
}

static bool parse_call(struct parser *parser, struct statement *statement,
                       struct operands *operands)
{
    struct parser after;
    const struct word name = parser_look_past(parser, &after);
    const bool is_function =
        parser_sees(&after, "(") && parser_find(parser, NAME_SCRIPT, name) == NONE;
    uint32_t node = NONE;
    return (is_function ? parse_application : parse_script_call)(parser, &node) &&
           keep_call(parser, statement, operands, node);
}

static bool parse_push_line(struct parser *parser, struct statement *statement,
                            struct operands *operands)
{
    uint32_t node = NONE;
    return parse_push(parser, parser_peek(parser).text, &node) &&
           keep_call(parser, statement, operands, node);
}

/* ---- Actors ---- */

static bool parse_vanishing(struct parser *parser, struct statement *statement,
                            struct operands *operands)
{
    const struct word name = parser_peek(parser);
    uint32_t node = NONE;
    (void)statement;
    if (!take(parser, operands, parse_actor(parser, &node), &node))
        return false;
    return !node_is(parser_node(parser, node), FUNCTION_PLAYER) ||
           words_fail(&parser->words, name,
                      "the player can be neither removed nor hidden; set its sprite instead");
}

static bool set_hidden(struct parser *parser, struct statement *statement,
                       struct operands *operands, bool hidden)
{
    uint32_t node = NONE;
    statement->index = FIELD_HIDDEN;
    return take(parser, operands,
                parser_add_constant(parser, whole_value(hidden), parser->words.at, &node), &node);
}

static bool parse_show(struct parser *parser, struct statement *statement,
                       struct operands *operands)
{
    uint32_t node = NONE;
    return take(parser, operands, parse_actor(parser, &node), &node) &&
           set_hidden(parser, statement, operands, false);
}

static bool parse_hide(struct parser *parser, struct statement *statement,
                       struct operands *operands)
{
    return parse_vanishing(parser, statement, operands) &&
           set_hidden(parser, statement, operands, true);
}

static bool parse_spawn_setting(struct parser *parser, uint32_t *seen, uint32_t *nodes)
{
    static const char *const KEYS[] = {"at", "offset", "ahead", "dir", "speed"};
    static const enum spawn_operand OPERANDS[] = {SPAWN_AT, SPAWN_OFFSET_X, SPAWN_AHEAD, SPAWN_DIR,
                                                  SPAWN_SPEED};
    uint32_t key;
    if (!parse_key(parser, KEYS, LENGTH(KEYS), seen, &key) || !parser_expect(parser, "="))
        return false;
    if (OPERANDS[key] == SPAWN_AT)
        return parse_place(parser, &nodes[SPAWN_AT]);
    return parse_typed(parser, ANY_NUMBER, &nodes[OPERANDS[key]]) &&
           (OPERANDS[key] != SPAWN_OFFSET_X ||
            (parser_expect(parser, ",") &&
             parse_typed(parser, ANY_NUMBER, &nodes[SPAWN_OFFSET_Y])));
}

static bool parse_spawn(struct parser *parser, struct statement *statement,
                        struct operands *operands)
{
    const struct word name = parser_peek(parser);
    uint32_t nodes[SPAWN_KIND + 1];
    (void)statement;
    for (size_t i = 0; i < LENGTH(nodes); i++)
        nodes[i] = NONE;
    if (word_is(name, "player"))
        return words_fail(&parser->words, name, "there is only one player");
    if (!parse_name_operand(parser, NAME_KIND, "kind", &nodes[SPAWN_KIND]))
        return false;
    for (uint32_t seen = 0; parser_peek(parser).length > 0;)
        if (!parse_spawn_setting(parser, &seen, nodes))
            return false;
    if (nodes[SPAWN_AT] == NONE &&
        !parser_add_function(parser, FUNCTION_SPAWNER, NONE, NONE, name.text, &nodes[SPAWN_AT]))
        return false;
    for (size_t i = 0; i < LENGTH(nodes); i++)
        if (!take(parser, operands, nodes[i] != NONE || parser_add_absent(parser, &nodes[i]),
                  &nodes[i]))
            return false;
    return true;
}

static bool parse_walk(struct parser *parser, struct statement *statement,
                       struct operands *operands)
{
    uint32_t node = NONE;
    if (!take(parser, operands, parse_actor(parser, &node), &node))
        return false;
    if (parser_accept_keyword(parser, "off")) {
        statement->verb = VERB_WALK_OFF;
        return true;
    }
    return (parser_accept_keyword(parser, "to") || parser_wants(parser, "'to'")) &&
           take(parser, operands, parse_place(parser, &node), &node);
}

/* Its operand is a marker's index, a scene's name or a place. */
static bool parse_go(struct parser *parser, struct statement *statement, struct operands *operands)
{
    struct parser after;
    const struct word name = parser_look_past(parser, &after);
    const uint32_t scene = parser_find(parser, NAME_SCENE, name);
    uint32_t marker = parser->program->first_entrance + scene;
    uint32_t node = NONE;
    (void)statement;
    if (parser_sees_expression(parser, scene != NONE || parser_sees_marker(parser)))
        return take(parser, operands,
                    parse_typed(parser, ANY_PLACE | ANY_TEXT, &node) &&
                        parser_require_name(parser, node, NAME_SCENE, "scene"),
                    &node);
    if (scene != NONE && !parser_sees(&after, "."))
        parser->words = after.words;
    else if (!parse_marker(parser, &marker))
        return false;
    return take(parser, operands, parser_add_index(parser, marker, &node), &node);
}

static bool parse_visit(struct parser *parser, struct statement *statement,
                        struct operands *operands)
{
    return (parser->map->seat_count == 1 ||
            words_fail(&parser->words, parser_peek(parser),
                       "a visit would hold up the other players; with 'players', use 'go'")) &&
           parse_go(parser, statement, operands);
}

/* ---- The grammar ---- */

static const struct {
    const char *keyword;
    enum verb verb; /* which `parse` may make more exact */
    bool (*parse)(struct parser *parser, struct statement *statement, struct operands *operands);
} GRAMMAR[] = {
    {"if", VERB_IF, parse_condition},
    {"else", VERB_ELSE, parse_else},
    {"while", VERB_WHILE, parse_condition},
    {"for", VERB_FOR_EACH, parse_for},
    {"break", VERB_BREAK, NULL},
    {"continue", VERB_CONTINUE, NULL},
    {"choose", VERB_CHOOSE, parse_say},
    {"option", VERB_OPTION, parse_option},
    {"end", VERB_END, NULL},
    {"call", VERB_CALL, parse_call},
    {"return", VERB_RETURN_EARLY, parse_return},
    {"stop", VERB_STOP, NULL},
    {"wait", VERB_WAIT, parse_wait},
    {"assert", VERB_ASSERT, parse_condition},
    {"log", VERB_LOG, parse_log},
    {"say", VERB_SAY, parse_say},
    {"ask", VERB_SAY, parse_ask},
    {"let", VERB_LET, parse_let},
    {"set", VERB_SET_VAR, parse_set},
    {"push", VERB_CALL, parse_push_line},
    {"show", VERB_SET_FIELD, parse_show},
    {"hide", VERB_SET_FIELD, parse_hide},
    {"spawn", VERB_SPAWN, parse_spawn},
    {"remove", VERB_REMOVE, parse_vanishing},
    {"walk", VERB_WALK, parse_walk},
    {"go", VERB_GO, parse_go},
    {"visit", VERB_VISIT, parse_visit},
    {"leave", VERB_LEAVE, NULL},
    {"restart", VERB_RESTART, NULL},
    {"finish", VERB_FINISH, parse_finish},
};

static bool unknown_statement(struct parser *parser, struct word keyword)
{
    if (parser_sees(parser, "=") || parser_sees(parser, "+=") || parser_sees(parser, "-=") ||
        parser_sees(parser, ".") || parser_sees(parser, "["))
        return words_fail(&parser->words, keyword, "a line that changes a value begins with 'set'");
    if (word_is(keyword, "elif") || word_is(keyword, "elseif") || word_is(keyword, "elsif"))
        return words_unknown(&parser->words, keyword, "statement", "else if");
    struct nearest nearest = nearest_to(keyword.text, keyword.length);
    for (size_t i = 0; i < LENGTH(GRAMMAR); i++)
        nearest_offer(&nearest, GRAMMAR[i].keyword);
    looks_offer_keywords(&nearest);
    return words_unknown(&parser->words, keyword, "statement", nearest.best);
}

static bool parse_line(struct parser *parser, struct statement *statement,
                       struct operands *operands)
{
    struct parser after = *parser;
    const struct word keyword = parser_take(&after);
    const bool is_applied = parser_sees(&after, "(");
    for (size_t i = 0; i < LENGTH(GRAMMAR); i++) {
        if (word_is(keyword, GRAMMAR[i].keyword) &&
            !(is_applied && GRAMMAR[i].parse == parse_push_line)) {
            parser->words = after.words;
            statement->verb = GRAMMAR[i].verb;
            return !GRAMMAR[i].parse || GRAMMAR[i].parse(parser, statement, operands);
        }
    }
    if (parser_sees_look(parser))
        return parse_look(parser, statement, operands);
    /* With brackets, a call needs no `call`. */
    statement->verb = VERB_CALL;
    return is_applied ? parse_call(parser, statement, operands)
                      : unknown_statement(&after, keyword);
}

bool parse_statement(struct parser *parser, struct statement *statement)
{
    struct operands operands = {0};
    statement->line = parser->words.line.place.line;
    statement->index = statement->guard = statement->branch = NONE;
    statement->locals = parser->locals;
    statement->deferred.first = parser->program->deferred.count;
    const bool parsed = parse_line(parser, statement, &operands) && words_end(&parser->words);
    statement->operands = operands.count > 0 ? operands.first : NONE;
    statement->deferred.count = parser->program->deferred.count - statement->deferred.first;
    return parsed;
}
