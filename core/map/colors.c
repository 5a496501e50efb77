#include "core/map/colors.h"

#include <stdlib.h>
#include <string.h>

#include "core/map/art.h"

enum {
    HEX_DIGITS = 6
};

static const char *const TERMINAL_COLORS[KOMA_COLOR_COUNT] = {
    "default",     "black",        "red",           "green",       "yellow",
    "blue",        "magenta",      "cyan",          "white",       "bright-black",
    "bright-red",  "bright-green", "bright-yellow", "bright-blue", "bright-magenta",
    "bright-cyan", "bright-white",
};

static bool read_hex(const struct words *words, struct word word, koma_color *color)
{
    char digits[HEX_DIGITS + 1] = "";
    if (word.length == 1 + HEX_DIGITS)
        memcpy(digits, word.text + 1, HEX_DIGITS);
    if (strspn(digits, "0123456789abcdefABCDEF") != HEX_DIGITS)
        return words_fail(words, word,
                          "a colour has six hexadecimal digits, as in #ffa040, not '%.*s'",
                          WORD_ARGS(word));
    *color = KOMA_RGB(strtoul(digits, NULL, 16));
    return true;
}

bool color_read(const koma_map *map, const struct words *words, struct word word, koma_color *color)
{
    if (word.length > 0 && *word.text == '#')
        return read_hex(words, word, color);
    const uint32_t declared = map_find(map, NAME_COLOR, NONE, word.text, word.length);
    const uint32_t own = word_find(word, TERMINAL_COLORS, KOMA_COLOR_COUNT);
    if (declared != NONE || own != NONE) {
        *color = declared != NONE ? map->art->colors.at[declared].color : own;
        return true;
    }
    struct nearest nearest = nearest_to(word.text, word.length);
    map_offer_names(map, NAME_COLOR, NONE, &nearest);
    for (size_t i = 0; i < KOMA_COLOR_COUNT; i++)
        nearest_offer(&nearest, TERMINAL_COLORS[i]);
    return words_unknown(words, word, "colour", nearest.best);
}
