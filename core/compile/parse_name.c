/* What names mean. Actors and markers belong to scenes: a bare name is looked up in the parser's
 * scene and then in the whole map, and SCENE.NAME says which is meant. */
#include "core/base/nearest.h"
#include "core/compile/parser.h"

enum {
    PRONOUN_PLAYER,
    PRONOUN_SELF,
    PRONOUN_OTHER,
    PRONOUN_SPAWNED,
};

static const char *const PRONOUNS[] = {"player", "self", "other", "spawned"};
static const char *const OPERATOR_WORDS[] = {"and", "or", "not", "is"};

struct lookup {
    struct word name;
    uint32_t index;        /* or NONE */
    uint32_t scene;        /* where it was found, or where it was said to be */
    uint32_t second_scene; /* NONE unless it is ambiguous */
};

bool name_is_reserved(const char *name, size_t length)
{
    const struct word word = {name, length};
    return word_find(word, PRONOUNS, LENGTH(PRONOUNS)) != NONE ||
           word_find(word, OPERATOR_WORDS, LENGTH(OPERATOR_WORDS)) != NONE;
}

static uint32_t find(const struct parser *parser, enum name_space space, uint32_t scene,
                     struct word name)
{
    return map_find(parser->map, space, scene, name.text, name.length);
}

bool parse_declared(struct parser *parser, enum name_space space, const char *what, uint32_t *index)
{
    const struct word name = parser_take(parser);
    *index = find(parser, space, NONE, name);
    return *index != NONE ||
           words_unknown(&parser->words, name, what,
                         map_nearest(parser->map, space, NONE, name.text, name.length));
}

uint32_t parser_find(const struct parser *parser, enum name_space space, struct word name)
{
    return find(parser, space, NONE, name);
}

static struct lookup find_anywhere(const struct parser *parser, enum name_space space,
                                   struct word name)
{
    struct lookup found = {name, NONE, parser->scene, NONE};
    if (parser->scene != NONE)
        found.index = find(parser, space, parser->scene, name);
    if (found.index != NONE)
        return found;
    const struct named listing =
        name_index_find(&parser->map->program->name_index, parser->map, space, name);
    if (listing.index == NONE)
        return found;
    return (struct lookup){name, listing.index, listing.scene, listing.second_scene};
}

/* Takes NAME or SCENE.NAME, and reports nothing. */
static struct lookup take_scoped(struct parser *parser, enum name_space space)
{
    const struct word first = parser_take(parser);
    const char *after_first = parser->words.at;
    const struct lookup bare = find_anywhere(parser, space, first);
    const uint32_t scene = find(parser, NAME_SCENE, NONE, first);
    if (scene == NONE || !parser_sees_dot(parser) || !parser_accept(parser, "."))
        return bare;

    const struct word name = parser_take(parser);
    const uint32_t index = find(parser, space, scene, name);
    if (index != NONE || bare.index == NONE)
        return (struct lookup){name, index, scene, NONE};
    /* An actor that has a scene's name, before one of its fields. */
    parser->words.at = after_first;
    return bare;
}

static bool is_unambiguous(const struct parser *parser, struct lookup found)
{
    if (found.second_scene == NONE)
        return true;
    const koma_map *map = parser->map;
    const char *first = map_text(map, map->scenes.at[found.scene].name);
    return words_fail(&parser->words, found.name,
                      "scenes '%s' and '%s' both have a '%.*s'; say which, as in %s.%.*s", first,
                      map_text(map, map->scenes.at[found.second_scene].name), WORD_ARGS(found.name),
                      first, WORD_ARGS(found.name));
}

static struct nearest nearest_scoped(const struct parser *parser, enum name_space space,
                                     struct lookup missed)
{
    struct nearest nearest = nearest_to(missed.name.text, missed.name.length);
    if (missed.scene != NONE)
        map_offer_names(parser->map, space, missed.scene, &nearest);
    else
        for (uint32_t scene = 0; scene < parser->map->scenes.count; scene++)
            map_offer_names(parser->map, space, scene, &nearest);
    if (space == NAME_ACTOR)
        for (size_t i = 0; i < LENGTH(PRONOUNS); i++)
            nearest_offer(&nearest, PRONOUNS[i]);
    return nearest;
}

static const char *nearest_who(const struct parser *parser, struct lookup missed)
{
    struct nearest nearest = nearest_scoped(parser, NAME_ACTOR, missed);
    map_offer_names(parser->map, NAME_KIND, NONE, &nearest);
    map_offer_names(parser->map, NAME_TAG, NONE, &nearest);
    /* A word such as `self` names nobody here, so it is no help to offer it for itself. */
    return nearest.best && word_spells(missed.name, nearest.best) ? NULL : nearest.best;
}

bool parser_require_who(struct parser *parser, uint32_t node)
{
    struct name_text storage;
    const struct word name = parser_constant_name(parser, node, &storage);
    const struct lookup actor = find_anywhere(parser, NAME_ACTOR, name);
    return name.length == 0 || word_is(name, PRONOUNS[PRONOUN_PLAYER]) || actor.index != NONE ||
           find(parser, NAME_KIND, NONE, name) != NONE ||
           find(parser, NAME_TAG, NONE, name) != NONE ||
           parser_unknown_name(parser, node, name, "kind, tag or actor",
                               nearest_who(parser, actor));
}

bool parse_who(struct parser *parser, struct who *who)
{
    if (parser_accept_keyword(parser, PRONOUNS[PRONOUN_PLAYER])) {
        *who = ANY_PLAYER;
        return true;
    }
    const struct word name = parser_peek(parser);
    const struct lookup actor = take_scoped(parser, NAME_ACTOR);
    *who = (struct who){NONE, NONE, NONE};
    if (actor.name.text == name.text)
        *who = (struct who){NONE, find(parser, NAME_KIND, NONE, name),
                            find(parser, NAME_TAG, NONE, name)};
    if (who->kind != NONE || who->tag != NONE)
        return true;
    who->actor = actor.index;
    if (actor.index != NONE)
        return is_unambiguous(parser, actor);

    return words_unknown(&parser->words, actor.name, "kind, tag or actor",
                         nearest_who(parser, actor));
}

/* A placed actor keeps its id and its first generation for good. */
static bool add_placed(struct parser *parser, uint32_t id, const char *start, uint32_t *node)
{
    return parser_add_constant(parser, actor_value(id, 1, parser->map->placements.at[id].traits),
                               start, node);
}

bool parser_add_marker(struct parser *parser, uint32_t marker, const char *start, uint32_t *node)
{
    const struct marker *found = &parser->map->markers.at[marker];
    struct value place;
    return report_allocated(
               parser->words.report,
               heap_add_place(&parser->program->constants, found->scene, found->at, &place)) &&
           parser_add_constant(parser, place, start, node);
}

static bool parse_pronoun(struct parser *parser, uint32_t pronoun, uint32_t *node)
{
    static const enum function MEANINGS[] = {FUNCTION_PLAYER, FUNCTION_SELF, FUNCTION_OTHER,
                                             FUNCTION_SPAWNED};
    const struct words *words = &parser->words;
    const struct word name = parser_take(parser);
    const bool has_it = pronoun == PRONOUN_PLAYER || (pronoun == PRONOUN_SELF && parser->has_self);
    if (!has_it && !parser->in_script)
        return words_fail(words, name, "only a script has '%s'", PRONOUNS[pronoun]);
    if (pronoun == PRONOUN_SELF && !parser->has_self)
        return words_fail(words, name, "this handler belongs to a scene, so it has no 'self'");
    if (pronoun == PRONOUN_OTHER && !parser->has_other)
        return words_fail(words, name, "only 'on touch', 'on leave' and 'on action' have 'other'");
    if (pronoun == PRONOUN_PLAYER && parser->needs_constant)
        return add_placed(parser, FIRST_PLAYER, name.text, node);
    return parser_add_function(parser, MEANINGS[pronoun], NONE, NONE, name.text, node);
}

bool parser_sees_marker(const struct parser *parser)
{
    struct parser ahead = *parser;
    return take_scoped(&ahead, NAME_MARKER).index != NONE;
}

bool parser_sees_who(const struct parser *parser)
{
    struct parser ahead = *parser;
    const struct word name = parser_peek(&ahead);
    return find(parser, NAME_KIND, NONE, name) != NONE ||
           find(parser, NAME_TAG, NONE, name) != NONE ||
           take_scoped(&ahead, NAME_ACTOR).index != NONE;
}

bool parser_sees_actor(const struct parser *parser)
{
    struct parser ahead = *parser;
    return word_find(parser_peek(&ahead), PRONOUNS, LENGTH(PRONOUNS)) != NONE ||
           take_scoped(&ahead, NAME_ACTOR).index != NONE;
}

bool parse_subject(struct parser *parser, uint32_t *node)
{
    const struct word name = parser_peek(parser);
    const uint32_t pronoun = word_find(name, PRONOUNS, LENGTH(PRONOUNS));
    if (pronoun != NONE)
        return parse_pronoun(parser, pronoun, node);
    const struct lookup actor = take_scoped(parser, NAME_ACTOR);
    if (actor.index == NONE)
        return words_unknown(&parser->words, actor.name, "actor",
                             nearest_scoped(parser, NAME_ACTOR, actor).best);
    return is_unambiguous(parser, actor) && add_placed(parser, actor.index, name.text, node);
}

bool parse_marker(struct parser *parser, uint32_t *marker)
{
    const struct word first = parser_peek(parser);
    const struct lookup found = take_scoped(parser, NAME_MARKER);
    *marker = found.index;
    if (found.name.text == first.text && found.index == NONE && parser_sees(parser, "."))
        return words_unknown(&parser->words, first, "scene",
                             map_nearest(parser->map, NAME_SCENE, NONE, first.text, first.length));
    if (found.index != NONE)
        return is_unambiguous(parser, found);

    struct nearest nearest = nearest_scoped(parser, NAME_MARKER, found);
    if (found.name.text != first.text)
        return words_unknown(&parser->words, found.name, "marker", nearest.best);
    map_offer_names(parser->map, NAME_SCENE, NONE, &nearest);
    return words_unknown(&parser->words, first, "scene or marker", nearest.best);
}

/* Takes an actor or else a marker, and reports nothing. */
static struct lookup take_named_place(struct parser *parser, bool *is_marker)
{
    const char *start = parser->words.at;
    const struct lookup actor = take_scoped(parser, NAME_ACTOR);
    const char *after_actor = parser->words.at;
    parser->words.at = start;
    const struct lookup marker = take_scoped(parser, NAME_MARKER);

    /* A marker in this scene comes before an actor in another. */
    const bool marker_is_nearer = marker.scene == parser->scene && actor.scene != parser->scene;
    *is_marker = marker.index != NONE && (actor.index == NONE || marker_is_nearer);
    if (*is_marker)
        return marker;
    parser->words.at = after_actor;
    return actor;
}

bool parser_sees_named_place(struct parser *parser)
{
    static const char *const VALUE_GOES_ON[] = {".", "(", "[", "+", "-", "*", "/", "%"};
    const struct word name = parser_peek(parser);
    if (name.length == 0 || parser_find_local(parser, name) != NONE)
        return false;
    struct parser ahead = *parser;
    bool is_marker;
    const struct lookup found = take_named_place(&ahead, &is_marker);
    for (size_t i = 0; i < LENGTH(VALUE_GOES_ON); i++)
        if (parser_sees(&ahead, VALUE_GOES_ON[i]))
            return false;
    return found.index != NONE || !parser_sees_plain_value(parser);
}

bool parse_named_place(struct parser *parser, uint32_t *node)
{
    const struct word name = parser_peek(parser);
    if (word_find(name, PRONOUNS, LENGTH(PRONOUNS)) != NONE)
        return parse_subject(parser, node);
    bool is_marker;
    const struct lookup found = take_named_place(parser, &is_marker);
    if (found.index != NONE)
        return is_unambiguous(parser, found) &&
               (is_marker ? parser_add_marker : add_placed)(parser, found.index, name.text, node);

    struct nearest nearest = nearest_scoped(parser, NAME_ACTOR, found);
    const char *marker = nearest_scoped(parser, NAME_MARKER, found).best;
    if (marker)
        nearest_offer(&nearest, marker);
    map_offer_names(parser->map, NAME_VAR, NONE, &nearest);
    return words_unknown(&parser->words, found.name, "actor or marker", nearest.best);
}
