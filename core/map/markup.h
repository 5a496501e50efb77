/* Text with `#` codes and `{values}`. It is parsed into marks when the map loads, and the marks
 * become letters each time it is shown. */
#ifndef KOMA_MAP_MARKUP_H
#define KOMA_MAP_MARKUP_H

#include "core/base/words.h"
#include "core/map/heap.h"
#include "core/map/letter.h"

enum {
    TEXT_MAX_VALUES = 32,
    MARKUP_PAUSE_TICKS = 12,
};

enum mark_kind {
    MARK_CHARACTER,
    MARK_VALUE,
    MARK_RUBY,
    MARK_RED,
    MARK_BASE_COLOR,
    MARK_LARGER,
    MARK_SMALLER,
    MARK_NORMAL_SIZE,
    MARK_RAISE,
    MARK_LOWER,
    MARK_PAUSE,
};

struct mark {
    uint8_t kind;
    uint16_t ruby_over;
    uint32_t content; /* a code point, or a ruby's offset in `strings` */
};

/* Holds every text of a map. */
struct markup {
    ARRAY(struct mark) marks;
    ARRAY(char) strings;
};

struct parsed_text {
    struct span marks;
    uint32_t value_count;
    struct word values[TEXT_MAX_VALUES]; /* what stood between braces, for the caller to compile */
};

/* `text` is what stands between its quotes. Without `has_codes`, a `#` is a character like any
 * other. False when it has reported a mistake. */
bool markup_parse(struct markup *markup, const struct words *words, struct word text,
                  bool has_codes, struct parsed_text *parsed);

/* Adds quoted text to `strings` as it is, with its escapes resolved. */
bool markup_add_string(struct markup *markup, struct word text, uint32_t *offset);

/* A text's values, spelt out. */
struct spelt_values {
    const struct value *symbols;    /* of all, in order */
    uint32_t ends[TEXT_MAX_VALUES]; /* of each */
};

/* Writes at most one letter for each mark and each symbol, and returns how many. `red` is the
 * colour before the text, and becomes the colour after it. */
uint32_t markup_letters(const struct markup *markup, struct span marks,
                        const struct spelt_values *values, bool *red, struct letter *letters);

void markup_free(struct markup *markup);

#endif
