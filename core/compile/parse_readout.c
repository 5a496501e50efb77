/* The lines `text`, `bar` and `icons`. */
#include "core/compile/parser.h"
#include "core/map/colors.h"

enum {
    SCREEN_BAR_COLUMNS = 20,
    ACTOR_BAR_COLUMNS = 6,
};

enum readout_key {
    READOUT_AT,
    READOUT_COLOR,
    READOUT_BACKGROUND,
    READOUT_BOLD,
    READOUT_DIM,
    READOUT_REVERSE,
    READOUT_WIDTH,
    READOUT_EMPTY,
};

static const char *const FORMS[] = {"text", "bar", "icons"};
static const char *const KEYS[] = {"at",  "color",   "background", "bold",
                                   "dim", "reverse", "width",      "empty"};
static const char *const PLACES[] = {"top-left",     "top",   "top-right",   "left",
                                     "center",       "right", "bottom-left", "bottom",
                                     "bottom-right", "self"};

static bool parse_amount(struct parser *parser, uint32_t *node)
{
    return parse_typed(parser, ANY_NUMBER, node) && parser_defer(parser, *node);
}

static bool parse_contents(struct parser *parser, struct readout *readout)
{
    if (readout->form == READOUT_TEXT)
        return parse_shown(parser, &readout->text);
    if ((readout->form == READOUT_ICONS || parser_sees_quote(parser)) &&
        !parse_text(parser, &readout->text))
        return false;
    if (!parse_amount(parser, &readout->value))
        return false;
    if (parser_accept_keyword(parser, "of"))
        return parse_amount(parser, &readout->most);
    return readout->form == READOUT_ICONS ||
           parser_wants(parser, "'of' and the value of a full bar");
}

static bool parse_setting(struct parser *parser, enum readout_key key, struct readout *readout)
{
    struct words *words = &parser->words;
    uint32_t place;
    switch (key) {
    case READOUT_AT:
        if (!parser_expect(parser, "=") ||
            !words_keyword(words, words_next(words), "place", PLACES, LENGTH(PLACES), &place))
            return false;
        readout->place = (enum readout_place)place;
        return true;
    case READOUT_COLOR:
    case READOUT_BACKGROUND:
        return parser_expect(parser, "=") &&
               color_read(parser->map, words, words_next(words),
                          key == READOUT_COLOR ? &readout->style.color
                                               : &readout->style.background);
    case READOUT_WIDTH:
        return parser_expect(parser, "=") &&
               words_next_integer(words, "width", 1, BAR_MAX_COLUMNS, &readout->columns);
    case READOUT_EMPTY:
        return parser_expect(parser, "=") && parse_text(parser, &readout->empty);
    case READOUT_BOLD:
        readout->style.emphasis |= KOMA_BOLD;
        break;
    case READOUT_DIM:
        readout->style.emphasis |= KOMA_DIM;
        break;
    case READOUT_REVERSE:
        readout->style.emphasis |= KOMA_REVERSE;
        break;
    }
    return true;
}

static bool parse_settings(struct parser *parser, struct readout *readout)
{
    for (uint32_t seen = 0, key = 0;;) {
        const struct word name = parser_peek(parser);
        if (name.length == 0 || word_is(name, "if"))
            return true;
        if (!parse_key(parser, KEYS, LENGTH(KEYS), &seen, &key))
            return false;
        if ((key == READOUT_WIDTH && readout->form != READOUT_BAR) ||
            (key == READOUT_EMPTY && readout->form != READOUT_ICONS))
            return words_fail(&parser->words, name, "'%s' takes no '%s'", FORMS[readout->form],
                              KEYS[key]);
        if (!parse_setting(parser, (enum readout_key)key, readout))
            return false;
    }
}

/* The place comes after the values, but decides whether they may speak of `self`. */
static bool is_over_self(struct words words)
{
    while (!words_done(&words))
        if (word_is(words_next_value(&words), "at=self"))
            return true;
    return false;
}

bool parse_readout(struct parser *parser, bool has_owner, struct readout *readout)
{
    parser->words.at = parser->words.line.text;
    const struct word keyword = parser_take(parser);
    const uint32_t form = word_find(keyword, FORMS, LENGTH(FORMS));
    /* The loader has reported a misspelt keyword. */
    if (form == NONE)
        return false;
    parser->has_self = is_over_self(parser->words);
    *readout = (struct readout){
        .form = (enum readout_form)form,
        .scene = parser->scene,
        .text = NONE,
        .empty = NONE,
        .value = NONE,
        .most = NONE,
        .condition = NONE,
        .columns = parser->has_self ? ACTOR_BAR_COLUMNS : SCREEN_BAR_COLUMNS,
    };
    if (!parse_contents(parser, readout) || !parse_settings(parser, readout) ||
        !parse_guard(parser, &readout->condition) || !words_end(&parser->words))
        return false;
    return readout->place != AT_SELF || has_owner ||
           words_fail(&parser->words, keyword,
                      "'at=self' needs an actor, a kind or the player above it");
}
