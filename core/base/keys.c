#include "core/base/keys.h"

#include <stdio.h>
#include <utf8proc.h>

#include "core/base/array.h"
#include "core/base/word.h"

static const struct {
    const char *name;
    uint32_t code;
} NAMED_KEYS[] = {
    {"Left", CODE_LEFT},     {"Right", CODE_RIGHT},    {"Up", CODE_UP},
    {"Down", CODE_DOWN},     {"Space", ' '},           {"Enter", CODE_ENTER},
    {"Tab", CODE_TAB},       {"Esc", CODE_ESCAPE},     {"Backspace", CODE_BACKSPACE},
    {"Shift", CODE_SHIFT},   {"Home", CODE_HOME},      {"End", CODE_END},
    {"PgUp", CODE_PAGE_UP},  {"PgDn", CODE_PAGE_DOWN}, {"Begin", CODE_BEGIN},
    {"Insert", CODE_INSERT}, {"Delete", CODE_DELETE},  {"Comma", ','},
    {"Plus", '+'},
};

static bool spells(const char *name, size_t length, const char *word)
{
    for (size_t i = 0; i < length; i++)
        if (!word[i] || ascii_lower(name[i]) != ascii_lower(word[i]))
            return false;
    return !word[length];
}

uint32_t key_named(const char *name, size_t length)
{
    for (size_t i = 0; i < LENGTH(NAMED_KEYS); i++)
        if (spells(name, length, NAMED_KEYS[i].name))
            return NAMED_KEYS[i].code;
    char known[KEY_NAME_BYTES];
    for (uint32_t code = CODE_F1; code <= CODE_F12; code++)
        if (spells(name, length, key_spell(code, known)))
            return code;

    /* A letter and its accent are one key. */
    utf8proc_int32_t codes[KEY_NAME_BYTES];
    utf8proc_ssize_t count = utf8proc_decompose((const uint8_t *)name, (utf8proc_ssize_t)length,
                                                codes, KEY_NAME_BYTES, 0);
    if (count > 1 && count <= KEY_NAME_BYTES)
        count = utf8proc_normalize_utf32(codes, count, UTF8PROC_COMPOSE | UTF8PROC_STABLE);
    return count == 1 && codes[0] > ' ' ? (uint32_t)utf8proc_tolower(codes[0]) : 0;
}

const char *key_spell(uint32_t code, char name[KEY_NAME_BYTES])
{
    const char *word = code == CODE_RIGHT_SHIFT ? "Shift" : "Other";
    for (size_t i = 0; i < LENGTH(NAMED_KEYS); i++)
        if (NAMED_KEYS[i].code == code)
            word = NAMED_KEYS[i].name;

    if (code >= CODE_F1 && code <= CODE_F12)
        snprintf(name, KEY_NAME_BYTES, "F%d", (int)(code - CODE_F1) + 1);
    else if (code > ' ' && code < CODE_LEFT && code != CODE_BACKSPACE)
        name[utf8proc_encode_char((utf8proc_int32_t)code, (uint8_t *)name)] = '\0';
    else
        snprintf(name, KEY_NAME_BYTES, "%s", word);
    return name;
}

/* These are listed, so that a recording means the same under any version of Unicode. */
bool character_can_be_typed(int32_t code)
{
    return code >= ' ' && utf8proc_codepoint_valid(code) && !(code >= 0x7f && code <= 0x9f) &&
           !(code >= 0x2028 && code <= 0x202e) && !(code >= 0x2066 && code <= 0x2069);
}
