/* The values that start with a name. Where a name has several meanings, the first of these wins: a
 * local; an actor, if a field or `is` follows; a variable or a constant; a word such as `tick`; an
 * actor; a marker; a word such as `none`; and the name itself as text, if it is that of a kind, a
 * tag, a sprite or a scene. */
#include "core/base/nearest.h"
#include "core/compile/parser.h"

static const char *const LITERALS[] = {"false", "true", "none"};

static struct word peek_plain(const struct parser *parser)
{
    struct parser ahead = *parser;
    return parser_take_plain(&ahead);
}

bool parser_sees_plain_value(const struct parser *parser)
{
    const struct word name = peek_plain(parser);
    return parser_find_local(parser, name) != NONE || parser_find(parser, NAME_VAR, name) != NONE ||
           parser_find(parser, NAME_CONST, name) != NONE || function_find(name, true) != NONE;
}

static bool unknown_variable(struct parser *parser, struct word name)
{
    if (parser_find(parser, NAME_OWN_VAR, name) != NONE)
        return words_fail(&parser->words, name, "'%.*s' is an actor's own; write self.%.*s",
                          WORD_ARGS(name), WORD_ARGS(name));
    if (parser->words.at < line_end(&parser->words.line) && *parser->words.at == '-' &&
        name_index_find(&parser->map->program->name_index, parser->map, NAME_MARKER, name).index !=
            NONE)
        return words_fail(&parser->words, name,
                          "to subtract from the marker '%.*s', put spaces round the minus",
                          WORD_ARGS(name));
    if (parser_find(parser, NAME_SCRIPT, name) != NONE)
        return words_fail(&parser->words, name, "'%.*s' is a script; to call it, write %.*s()",
                          WORD_ARGS(name), WORD_ARGS(name));
    struct nearest nearest = nearest_to(name.text, name.length);
    char locals[LOCALS_MAX][NAME_MAX_BYTES + 1];
    for (uint32_t i = parser->locals; i != NONE; i = parser->program->locals.at[i].outer) {
        const struct local *local = &parser->program->locals.at[i];
        array_copy(locals[local->reg], local->name.text, local->name.length);
        locals[local->reg][local->name.length] = '\0';
        nearest_offer(&nearest, locals[local->reg]);
    }
    map_offer_names(parser->map, NAME_VAR, NONE, &nearest);
    map_offer_names(parser->map, NAME_CONST, NONE, &nearest);
    for (size_t i = 0; i < FUNCTION_ROWS; i++)
        if (FUNCTIONS[i].traits & FUNCTION_IS_BARE)
            nearest_offer(&nearest, FUNCTIONS[i].name);
    return words_unknown(&parser->words, name, "variable", nearest.best);
}

bool parse_plain_value(struct parser *parser, uint32_t *node)
{
    const struct word name = parser_take_plain(parser);
    const uint32_t local = parser_find_local(parser, name);
    const uint32_t var = parser_find(parser, NAME_VAR, name);
    const uint32_t constant = parser_find(parser, NAME_CONST, name);
    const uint32_t function = function_find(name, true);
    struct value value;
    if (local != NONE)
        return parser_add_node(parser, (struct node){.kind = NODE_LOCAL, .index = local}, NULL,
                               name.text, node);
    if (var != NONE)
        return parser_add_node(parser, (struct node){.kind = NODE_VAR, .index = var}, NULL,
                               name.text, node);
    if (constant != NONE)
        return parser_constant_value(parser, constant, name, &value) &&
               parser_add_constant(parser, value, name.text, node);
    if (function != NONE)
        return parser_add_function(parser, (enum function)function, NONE, NONE, name.text, node);
    return unknown_variable(parser, name);
}

bool parser_sees_expression(const struct parser *parser, bool is_name)
{
    struct parser after;
    const struct word name = parser_look_past(parser, &after);
    if (name.length == 0)
        return parser_sees(&after, "(") || parser_sees(&after, "[") || parser_sees_quote(&after);
    if (parser_find_local(parser, name) != NONE || parser_sees(&after, "[") ||
        parser_sees(&after, "("))
        return true;
    return !is_name && (parser_sees_plain_value(parser) ||
                        (parser_sees_dot(&after) && parser_sees_actor(parser)));
}

/* After `scene`. */
static bool parse_about_scene(struct parser *parser, const char *start, uint32_t *node)
{
    static const char *const NAMES[] = {"name", "columns", "rows"};
    static const enum function MEANINGS[] = {FUNCTION_SCENE_NAME, FUNCTION_SCENE_COLUMNS,
                                             FUNCTION_SCENE_ROWS};
    uint32_t index;
    if (parser_accept_keyword(parser, "is"))
        return parse_declared(parser, NAME_SCENE, "scene", &index) &&
               parser_add_function(parser, FUNCTION_SCENE_IS, index, NONE, start, node);
    return parser_expect(parser, ".") &&
           words_keyword(&parser->words, parser_take_plain(parser), "field of a scene", NAMES,
                         LENGTH(NAMES), &index) &&
           parser_add_function(parser, MEANINGS[index], NONE, NONE, start, node);
}

static bool is_named_thing(const struct parser *parser, struct word name)
{
    static const enum name_space SPACES[] = {NAME_KIND, NAME_TAG, NAME_SPRITE, NAME_SCENE};
    for (size_t i = 0; i < LENGTH(SPACES); i++)
        if (parser_find(parser, SPACES[i], name) != NONE)
            return true;
    return false;
}

/* The meanings that come after an actor's. */
static bool parse_other_name(struct parser *parser, bool has_member, uint32_t *node)
{
    const struct word name = parser_peek(parser);
    const uint32_t literal = word_find(name, LITERALS, LENGTH(LITERALS));
    uint32_t marker = NONE;
    if (parser_sees_marker(parser))
        return parse_marker(parser, &marker) && parser_add_marker(parser, marker, name.text, node);
    if (literal != NONE) {
        parser_take(parser);
        return parser_add_constant(
            parser, literal < 2 ? whole_value((int32_t)literal) : value_make(VALUE_NONE, 0),
            name.text, node);
    }
    /* Each of these reports it as unknown. */
    if (has_member)
        return parse_subject(parser, node);
    if (!is_named_thing(parser, name))
        return parse_plain_value(parser, node);
    return parser_add_name_text(parser, parser_take(parser), node);
}

bool parse_named_value(struct parser *parser, uint32_t *node)
{
    struct parser after;
    const struct word name = parser_look_past(parser, &after);
    const bool is_actor = parser_sees_actor(parser);
    const bool is_plain = parser_sees_plain_value(parser);
    const bool is_applied = parser_sees(&after, "(");
    /* `keys-other.x` is a difference, unless an actor is named `keys-other`. */
    const bool has_hyphen = word_name_length(name) < name.length;
    if (has_hyphen && is_plain && !is_actor &&
        !(is_applied && parser_find(parser, NAME_SCRIPT, name) != NONE))
        return parse_plain_value(parser, node);
    if (is_applied)
        return parse_application(parser, node);
    if (parser_find_local(parser, name) != NONE)
        return parse_plain_value(parser, node);

    const bool has_dot = parser_sees_dot(&after);
    const bool has_is = word_is(parser_peek(&after), "is");
    if (word_is(name, "scene") && (has_is || (has_dot && !is_actor && !is_plain))) {
        parser->words = after.words;
        return parse_about_scene(parser, name.text, node);
    }
    if (is_actor && (has_dot || has_is || !is_plain))
        return parse_subject(parser, node);
    return is_plain ? parse_plain_value(parser, node)
                    : parse_other_name(parser, has_dot || has_is, node);
}

bool parse_member(struct parser *parser, const char *start, uint32_t *node)
{
    static const char *const NAMES[] = {"at", "scene", "kind", "name", "seat"};
    static const enum function MEANINGS[] = {FUNCTION_AT, FUNCTION_SCENE, FUNCTION_KIND,
                                             FUNCTION_NAME, FUNCTION_SEAT};
    const struct word name = parser_take_plain(parser);
    const uint32_t own = parser_find(parser, NAME_OWN_VAR, name);
    const uint32_t field = field_find(name, USE_READ | USE_READ_NAME);
    const uint32_t other = word_find(name, NAMES, LENGTH(NAMES));
    if (own != NONE && field != NONE && !(FIELDS[field].uses & USE_YIELDS))
        return words_fail(&parser->words, name,
                          "every actor has a field '%s', so its own variable needs another name",
                          FIELDS[field].name);
    if (own != NONE)
        return parser_add_function(parser, FUNCTION_OWN_VAR, own, *node, start, node);
    if (field != NONE)
        return parser_add_function(parser, FUNCTION_FIELD, field, *node, start, node);
    if (other != NONE)
        return parser_add_function(parser, MEANINGS[other], NONE, *node, start, node);

    struct nearest nearest = nearest_to(name.text, name.length);
    map_offer_names(parser->map, NAME_OWN_VAR, NONE, &nearest);
    for (size_t i = 0; i < FIELD_COUNT; i++)
        if (FIELDS[i].uses & USE_READ)
            nearest_offer(&nearest, FIELDS[i].name);
    for (size_t i = 0; i < LENGTH(NAMES); i++)
        nearest_offer(&nearest, NAMES[i]);
    return words_unknown(&parser->words, name, "field or own variable", nearest.best);
}

bool parse_actor(struct parser *parser, uint32_t *node)
{
    if (!parser_sees_actor(parser) && !parser_sees_expression(parser, false))
        return parse_subject(parser, node);
    /* By itself, the name of both an actor and a variable means the actor. */
    struct parser after;
    parser_look_past(parser, &after);
    if (parser_sees_actor(parser) && !parser_sees_expression(parser, true) &&
        !parser_sees_dot(&after))
        return parse_subject(parser, node);
    return parse_path(parser, node) && parser_require(parser, *node, ANY_ACTOR);
}

bool parse_who_operand(struct parser *parser, uint32_t *node)
{
    const char *start = parser_peek(parser).text;
    const bool is_who = parser_sees_who(parser);
    struct who who;
    if (parser_sees_expression(parser, is_who) || (!is_who && parser_sees_actor(parser)))
        return parse_path(parser, node) && parser_require(parser, *node, ANY_WHO) &&
               parser_require_who(parser, *node);
    return parse_who(parser, &who) && parser_add_constant(parser, who_value(who), start, node);
}

bool parse_name_operand(struct parser *parser, enum name_space space, const char *what,
                        uint32_t *node)
{
    struct parser after;
    const struct word name = parser_look_past(parser, &after);
    uint32_t index = NONE;
    if (parser_sees_expression(parser, parser_find(parser, space, name) != NONE &&
                                           !parser_sees_dot(&after)))
        return parse_typed(parser, ANY_NAME, node) &&
               parser_require_name(parser, *node, space, what);
    return parse_declared(parser, space, what, &index) && parser_add_index(parser, index, node);
}
