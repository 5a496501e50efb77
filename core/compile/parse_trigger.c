/* The first line of a handler. */
#include "core/compile/parser.h"
#include "core/map/buttons.h"

enum trigger_option {
    TRIGGER_OPTION_COOLDOWN,
    TRIGGER_OPTION_REPEAT,
    TRIGGER_OPTION_CUTSCENE,
};

static const char *const MODIFIERS[] = {"cooldown", "repeat", "cutscene"};
static const char *const TRIGGER_NAMES[TRIGGER_COUNT] = {
    "start", "action",  "touch", "leave", "wall", "every",
    "press", "release", "step",  "join",  "quit",
};

bool parse_button(struct parser *parser, uint32_t *button)
{
    return map_read_button(parser->map, &parser->words, parser_take(parser), button);
}

static bool parse_ticks(struct parser *parser, const char *what, int32_t least, uint32_t *ticks)
{
    int32_t value;
    if (!words_integer(&parser->words, words_next(&parser->words), what, least, KOMA_TICKS_MAX,
                       &value))
        return false;
    *ticks = (uint32_t)value;
    return true;
}

static bool suits_owner(struct parser *parser, struct word name, enum trigger trigger,
                        enum block_owner owner)
{
    const bool touches = trigger == TRIGGER_TOUCH || trigger == TRIGGER_LEAVE;
    if (owner == OWNER_TILE && !touches)
        return words_fail(&parser->words, name,
                          "this handler belongs to the tile above it, which can have only "
                          "'on touch' and 'on leave'");
    if (owner == OWNER_SCENE && (touches || trigger == TRIGGER_WALL || trigger == TRIGGER_ACTION ||
                                 trigger == TRIGGER_STEP))
        return words_fail(&parser->words, name,
                          "this handler belongs to the scene above it; put 'on %s' below an actor",
                          TRIGGER_NAMES[trigger]);
    if (owner == OWNER_PLAYER && trigger == TRIGGER_ACTION)
        return words_fail(
            &parser->words, name,
            "the player cannot act on itself; for the button, write 'on press action'");
    return true;
}

static bool parse_touched(struct parser *parser, enum block_owner owner, struct handler *handler)
{
    const struct word name = parser_peek(parser);
    handler->who = ANY_PLAYER;
    if (name.length > 0 && word_find(name, MODIFIERS, LENGTH(MODIFIERS)) == NONE &&
        !parse_who(parser, &handler->who))
        return false;
    return owner != OWNER_PLAYER || handler->who.kind != PLAYER_KIND ||
           parser->map->seat_count > 1 ||
           words_fail(&parser->words, name,
                      "this handler belongs to the player, so it needs a kind, a tag or an actor "
                      "to touch");
}

static bool parse_argument(struct parser *parser, enum block_owner owner, struct handler *handler)
{
    uint32_t button;
    switch (handler->trigger) {
    case TRIGGER_TOUCH:
    case TRIGGER_LEAVE:
        return parse_touched(parser, owner, handler);
    case TRIGGER_EVERY:
        return parse_ticks(parser, "number of ticks", 1, &handler->period_ticks);
    case TRIGGER_PRESS:
    case TRIGGER_RELEASE:
        if (!parse_button(parser, &button))
            return false;
        handler->button = (koma_button)button;
        return true;
    case TRIGGER_START:
    case TRIGGER_ACTION:
    case TRIGGER_WALL:
    case TRIGGER_STEP:
    case TRIGGER_JOIN:
    case TRIGGER_QUIT:
        break;
    }
    return true;
}

static bool parse_modifier(struct parser *parser, uint32_t *seen, struct handler *handler)
{
    const struct word name = parser_peek(parser);
    uint32_t modifier;
    if (!parse_key(parser, MODIFIERS, LENGTH(MODIFIERS), seen, &modifier))
        return false;
    if (modifier == TRIGGER_OPTION_CUTSCENE)
        return handler->cutscene = true;
    if (!parser_expect(parser, "="))
        return false;
    if (modifier == TRIGGER_OPTION_COOLDOWN)
        return parse_ticks(parser, "cooldown", 0, &handler->cooldown_ticks);
    if (handler->trigger != TRIGGER_PRESS && handler->trigger != TRIGGER_TOUCH &&
        handler->trigger != TRIGGER_WALL)
        return words_fail(&parser->words, name,
                          "only 'on press', 'on touch' and 'on wall' can repeat");
    return parse_ticks(parser, "repeat", 1, &handler->repeat_ticks);
}

bool parse_trigger(struct parser *parser, enum block_owner owner, struct handler *handler)
{
    const struct word name = parser_take(parser);
    uint32_t trigger;
    if (!words_keyword(&parser->words, name, "trigger", TRIGGER_NAMES, TRIGGER_COUNT, &trigger))
        return false;
    handler->trigger = (enum trigger)trigger;
    if (!suits_owner(parser, name, handler->trigger, owner) ||
        !parse_argument(parser, owner, handler))
        return false;
    handler->event = (struct word){name.text, (size_t)(parser->words.at - name.text)};
    for (uint32_t seen = 0; parser_peek(parser).length > 0;)
        if (!parse_modifier(parser, &seen, handler))
            return false;
    return words_end(&parser->words);
}
