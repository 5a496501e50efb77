#include "core/load/settings.h"

#include <stdio.h>
#include <string.h>

#include "core/base/array.h"
#include "core/base/fixed.h"
#include "core/base/nearest.h"
#include "core/map/colors.h"
#include "core/map/limits.h"
#include "core/map/looks.h"

/* Reading on past one keeps the settings that other lines rely on. Past a few, it is all noise. */
enum {
    LINE_MISTAKES_MAX = 3
};

enum form {
    FORM_FLAG,
    FORM_WORD,
    FORM_TEXT,
    FORM_LIVE,
};

#define SETTING_KEYWORD(key, keyword, form) keyword,
static const char *const KEYWORDS[] = {ALL_SETTINGS(SETTING_KEYWORD)};

#define SETTING_FORM(key, keyword, form) FORM_##form,
static const enum form FORMS[] = {ALL_SETTINGS(SETTING_FORM)};

struct allowed_keys {
    uint64_t set;
    const enum setting *listed;
    size_t count;
};

static bool is_allowed(const struct allowed_keys *allowed, uint32_t key)
{
    for (size_t i = 0; i < allowed->count; i++)
        if (allowed->listed[i] == key)
            return true;
    return key < 64 && (allowed->set >> key & 1);
}

static bool unknown_key(const struct words *words, struct word whole, struct word name,
                        const struct allowed_keys *allowed)
{
    if (name.length == 0 || word_name_length(name) == 0)
        return words_fail(words, whole, "expected a setting, not '%.*s'", WORD_ARGS(whole));
    struct nearest nearest = nearest_to(name.text, name.length);
    for (uint32_t key = 0; key < SETTING_COUNT; key++)
        if (is_allowed(allowed, key))
            nearest_offer(&nearest, KEYWORDS[key]);
    return words_unknown(words, name, "setting", nearest.best);
}

/* A floor= goes with the symbol= before it, or else with the first. */
static bool add_to_symbols(struct settings *settings, enum setting key, struct word name,
                           struct word value)
{
    const uint32_t count = settings->symbol_count;
    if (key == SETTING_FLOOR) {
        struct word *floor = &settings->symbols[count > 0 ? count - 1 : 0].floor;
        if (floor->length > 0)
            return words_fail(settings->words, name, "'floor' is given twice for one symbol");
        *floor = value;
        return true;
    }
    if (count == KIND_SYMBOLS_MAX)
        return words_fail(settings->words, name, "a kind may have at most %d symbols",
                          KIND_SYMBOLS_MAX);
    settings->symbols[settings->symbol_count++].symbol = value;
    if (count + 1 < KIND_SYMBOLS_MAX)
        settings->symbols[count + 1].floor.length = 0;
    return true;
}

static bool read_setting(struct settings *settings, struct words *words,
                         const struct allowed_keys *allowed, const char *owner)
{
    const struct word whole = words_next(words);
    struct word name;
    struct word value = whole;
    const bool has_value = word_split(&value, '=', &name);
    const uint32_t key = word_find(name, KEYWORDS, SETTING_COUNT);
    if (key == NONE)
        return unknown_key(words, whole, name, allowed);
    if (!is_allowed(allowed, key))
        return words_fail(words, name, "%s takes no '%s'", owner, KEYWORDS[key]);
    const bool pairs = key == SETTING_SYMBOL || key == SETTING_FLOOR;
    if (settings_has(settings, key) && !pairs)
        return words_fail(words, name, "'%s' is given twice", KEYWORDS[key]);
    if (value.length == 0 && (has_value || FORMS[key] != FORM_FLAG))
        return words_fail(words, name, "write %s=VALUE, with no space around the =", KEYWORDS[key]);

    if (FORMS[key] == FORM_LIVE && *value.text != '"') {
        words->at = value.text;
        value = words_next_value(words);
    } else if (FORMS[key] == FORM_TEXT || FORMS[key] == FORM_LIVE) {
        words->at = value.text;
        if (!words_text(words, KEYWORDS[key], &value))
            return false;
    } else if (value.length > 1 && value.text[value.length - 1] == ',') {
        return words_fail(words, value, "the list of %s= ends at a comma; put no spaces in it",
                          KEYWORDS[key]);
    }
    settings->values[key] = has_value ? value : name;
    settings->given[key] = true;
    return !pairs || add_to_symbols(settings, (enum setting)key, name, value);
}

void settings_read(struct settings *settings, struct words *words, uint64_t allowed,
                   const char *owner)
{
    settings_read_listed(settings, words, allowed, NULL, 0, owner);
}

void settings_read_listed(struct settings *settings, struct words *words, uint64_t allowed,
                          const enum setting *listed, size_t count, const char *owner)
{
    const struct allowed_keys keys = {allowed, listed, count};
    settings->words = words;
    memset(settings->given, 0, sizeof settings->given);
    settings->symbol_count = 0;
    settings->symbols[0].floor.length = 0;
    for (uint32_t mistakes = 0; mistakes < LINE_MISTAKES_MAX && !words_done(words);)
        mistakes += !read_setting(settings, words, &keys, owner);
}

bool settings_flag(const struct settings *settings, enum setting key, bool *value)
{
    if (!settings_has(settings, key))
        return false;
    const struct word word = settings->values[key];
    const bool yes = word_is(word, KEYWORDS[key]) || word_is(word, "yes");
    if (!yes && !word_is(word, "no"))
        return words_fail(settings->words, word, "write %s alone, or %s=no", KEYWORDS[key],
                          KEYWORDS[key]);
    *value = yes;
    return true;
}

bool settings_integer(const struct settings *settings, enum setting key, int32_t low, int32_t high,
                      int32_t *value)
{
    return settings_has(settings, key) &&
           words_integer(settings->words, settings->values[key], KEYWORDS[key], low, high, value);
}

bool settings_ticks(const struct settings *settings, enum setting key, uint32_t *ticks)
{
    int32_t number = 0;
    if (!settings_integer(settings, key, 0, SETTING_MAX_TICKS, &number))
        return false;
    *ticks = (uint32_t)number;
    return true;
}

bool settings_fixed(const struct settings *settings, enum setting key, koma_fixed low,
                    koma_fixed high, koma_fixed *value)
{
    return settings_has(settings, key) &&
           words_fixed(settings->words, settings->values[key], KEYWORDS[key], low, high, value);
}

bool settings_dir(const struct settings *settings, koma_fixed *dir)
{
    if (!settings_fixed(settings, SETTING_DIR, -100 * TURN, 100 * TURN, dir))
        return false;
    *dir = angle_wrap(*dir);
    return true;
}

bool settings_keyword(const struct settings *settings, enum setting key, const char *what,
                      const char *const *keywords, uint32_t count, uint32_t *index)
{
    uint32_t found = 0;
    if (!settings_has(settings, key) ||
        !words_keyword(settings->words, settings->values[key], what, keywords, count, &found))
        return false;
    *index = found;
    return true;
}

bool settings_color(const struct settings *settings, enum setting key, const koma_map *map,
                    koma_color *color)
{
    return settings_has(settings, key) &&
           color_read(map, settings->words, settings->values[key], color);
}

bool settings_pair(const struct settings *settings, enum setting key, const char *form,
                   struct word pair[2])
{
    if (!settings_has(settings, key))
        return false;
    const struct word value = settings->values[key];
    pair[1] = value;
    if (word_split(&pair[1], ',', &pair[0]) && !memchr(pair[1].text, ',', pair[1].length))
        return true;
    return words_fail(settings->words, value, "write %s=%s, not '%.*s'", KEYWORDS[key], form,
                      WORD_ARGS(value));
}

bool settings_cell(const struct settings *settings, enum setting key, koma_vec *cell)
{
    char what[2][NAME_MAX_BYTES];
    struct word pair[2];
    koma_vec read = {0, 0};
    if (!settings_pair(settings, key, "COLUMN,ROW", pair))
        return false;
    snprintf(what[0], sizeof what[0], "%s's column", KEYWORDS[key]);
    snprintf(what[1], sizeof what[1], "%s's row", KEYWORDS[key]);
    if (!words_integer(settings->words, pair[0], what[0], -PICTURE_SIDE_MAX, PICTURE_SIDE_MAX,
                       &read.x) ||
        !words_integer(settings->words, pair[1], what[1], -PICTURE_SIDE_MAX, PICTURE_SIDE_MAX,
                       &read.y))
        return false;
    *cell = read;
    return true;
}

static uint32_t emphasis_if(const struct settings *settings, enum setting key, uint32_t emphasis)
{
    bool on = false;
    settings_flag(settings, key, &on);
    return on ? emphasis : 0;
}

koma_style settings_style(const struct settings *settings, const koma_map *map)
{
    koma_style style = {.emphasis = emphasis_if(settings, SETTING_BOLD, KOMA_BOLD) |
                                    emphasis_if(settings, SETTING_DIM, KOMA_DIM) |
                                    emphasis_if(settings, SETTING_REVERSE, KOMA_REVERSE)};
    settings_color(settings, SETTING_COLOR, map, &style.color);
    settings_color(settings, SETTING_BACKGROUND, map, &style.background);
    style.emphasis |=
        emphasis_if(settings, SETTING_GLOW, style.background ? GLOW_BITS : GLOW_COLOR);
    return style;
}
