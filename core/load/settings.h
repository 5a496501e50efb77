/* The flags and key=value settings that end a statement. They are split up at once, in any order,
 * and then asked for by key. */
#ifndef KOMA_LOAD_SETTINGS_H
#define KOMA_LOAD_SETTINGS_H

#include "core/base/words.h"
#include "core/koma_draw.h"

/* The key, its keyword, and whether it is a flag, or takes a word, quoted text, or either that or
 * an expression. */
#define SETTING_TABLE(X)              \
    X(AT, "at", WORD)                 \
    X(KIND, "kind", WORD)             \
    X(SOLID, "solid", FLAG)           \
    X(MOVE, "move", WORD)             \
    X(CIRCLE, "circle", WORD)         \
    X(RECT, "rect", WORD)             \
    X(SEGMENT, "segment", WORD)       \
    X(POLYGON, "polygon", WORD)       \
    X(CURVE, "curve", WORD)           \
    X(SPEED, "speed", WORD)           \
    X(DIR, "dir", WORD)               \
    X(DRAG, "drag", WORD)             \
    X(MAX_SPEED, "max-speed", WORD)   \
    X(BOUNCE, "bounce", WORD)         \
    X(GRAVITY, "gravity", WORD)       \
    X(JUMP, "jump", WORD)             \
    X(WRAP, "wrap", FLAG)             \
    X(ONEWAY, "oneway", FLAG)         \
    X(PUSHABLE, "pushable", FLAG)     \
    X(HIDDEN, "hidden", FLAG)         \
    X(TARGET, "target", WORD)         \
    X(SIGHT, "sight", WORD)           \
    X(REST, "rest", WORD)             \
    X(REACH, "reach", WORD)           \
    X(TAG, "tag", WORD)               \
    X(IGNORE, "ignore", WORD)         \
    X(SPRITE, "sprite", WORD)         \
    X(LAYER, "layer", WORD)           \
    X(LABEL, "label", TEXT)           \
    X(TEXT, "text", LIVE)             \
    X(SPEAKER, "speaker", LIVE)       \
    X(PORTRAIT, "portrait", WORD)     \
    X(LIGHT, "light", WORD)           \
    X(EMIT, "emit", WORD)             \
    X(TRAIL, "trail", WORD)           \
    X(GLOW, "glow", FLAG)             \
    X(COLOR, "color", WORD)           \
    X(BACKGROUND, "background", WORD) \
    X(BOLD, "bold", FLAG)             \
    X(DIM, "dim", FLAG)               \
    X(REVERSE, "reverse", FLAG)       \
    X(CAMERA, "camera", WORD)         \
    X(SYMBOL, "symbol", WORD)         \
    X(FLOOR, "floor", WORD)           \
    X(ANCHOR, "anchor", WORD)         \
    X(SHADOW, "shadow", FLAG)         \
    X(MIRROR, "mirror", WORD)         \
    X(PERIOD, "period", WORD)         \
    X(KEY, "key", WORD)               \
    X(OPAQUE, "opaque", FLAG)         \
    X(VARY, "vary", WORD)             \
    X(STICKY, "sticky", FLAG)

/* A set of keys has only 64 bits, so a statement asks for these in a list. */
#define LISTED_SETTING_TABLE(X)   \
    X(AMBIENT, "ambient", WORD)   \
    X(GROUND, "ground", WORD)     \
    X(SKY, "sky", WORD)           \
    X(STARS, "stars", FLAG)       \
    X(FOG, "fog", WORD)           \
    X(FADE, "fade", WORD)         \
    X(WEATHER, "weather", WORD)   \
    X(FROZEN, "frozen", FLAG)     \
    X(EXTEND, "extend", FLAG)     \
    X(PARALLAX, "parallax", WORD) \
    X(DRIFT, "drift", WORD)       \
    X(GAP, "gap", WORD)           \
    X(REPEAT, "repeat", WORD)     \
    X(LIFE, "life", WORD)         \
    X(HOW_MANY, "count", WORD)    \
    X(SPREAD, "spread", WORD)     \
    X(FALL, "fall", WORD)         \
    X(FROM, "from", WORD)         \
    X(STREAK, "streak", FLAG)

#define ALL_SETTINGS(X) SETTING_TABLE(X) LISTED_SETTING_TABLE(X)

enum setting {
#define SETTING_ENUM(key, keyword, form) SETTING_##key,
    ALL_SETTINGS(SETTING_ENUM)
#undef SETTING_ENUM
    SETTING_COUNT
};

/* Sets of keys. A range goes by the order of the table. */
#define KEY(key) (UINT64_C(1) << SETTING_##key)
#define KEYS(first, last) ((KEY(last) << 1) - KEY(first))
#define STYLE_KEYS KEYS(GLOW, REVERSE)
#define TRAIT_KEYS KEYS(SOLID, COLOR)

enum {
    KIND_SYMBOLS_MAX = 16
};

struct settings {
    const struct words *words;
    bool given[SETTING_COUNT];
    struct word values[SETTING_COUNT]; /* a bare flag's is the flag itself */

    /* symbol= and floor= may come again, in pairs. */
    struct symbol_setting {
        struct word symbol, floor; /* the floor is empty if none is given */
    } symbols[KIND_SYMBOLS_MAX];
    uint32_t symbol_count;
};

/* Takes the rest of the line, and keeps what it can read despite a mistake. `owner` completes
 * "... takes no speed". */
void settings_read(struct settings *settings, struct words *words, uint64_t allowed,
                   const char *owner);

/* The same, with `count` more keys allowed. */
void settings_read_listed(struct settings *settings, struct words *words, uint64_t allowed,
                          const enum setting *listed, size_t count, const char *owner);

/* Of a setting that was given as quoted text or as an expression. */
static inline bool settings_is_quoted(const struct settings *settings, enum setting key)
{
    return settings->values[key].text[-1] == '"';
}

static inline bool settings_has(const struct settings *settings, enum setting key)
{
    return settings->given[key];
}

/* Each of these is true if the setting was given and is right. Otherwise it leaves the result
 * alone, and reports any mistake. */
bool settings_flag(const struct settings *settings, enum setting key, bool *value);
bool settings_integer(const struct settings *settings, enum setting key, int32_t low, int32_t high,
                      int32_t *value);
bool settings_ticks(const struct settings *settings, enum setting key, uint32_t *ticks);
bool settings_fixed(const struct settings *settings, enum setting key, koma_fixed low,
                    koma_fixed high, koma_fixed *value);
bool settings_dir(const struct settings *settings, koma_fixed *dir);
bool settings_keyword(const struct settings *settings, enum setting key, const char *what,
                      const char *const *keywords, uint32_t count, uint32_t *index);
bool settings_color(const struct settings *settings, enum setting key, const koma_map *map,
                    koma_color *color);

/* A value with one comma. `form` shows what is wanted: "WIDTH,HEIGHT". */
bool settings_pair(const struct settings *settings, enum setting key, const char *form,
                   struct word pair[2]);

/* COLUMN,ROW, in the cells of a picture. */
bool settings_cell(const struct settings *settings, enum setting key, koma_vec *cell);

koma_style settings_style(const struct settings *settings, const koma_map *map);

#endif
