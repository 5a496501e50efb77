/*
 * Reads a line word by word, and reports its mistakes at their columns.
 *
 * Words are separated by spaces and tabs. Keywords match in any case; names keep theirs. Text
 * stands in double quotes, within which \" is a quote and \\ a backslash. Outside them, // starts a
 * comment, which the readers of words never see.
 */
#ifndef KOMA_BASE_WORDS_H
#define KOMA_BASE_WORDS_H

#include "core/base/lines.h"
#include "core/base/number.h"
#include "core/base/word.h"

/* Names that may stand where a number is written. Zeroed, there are none. */
struct number_names {
    /* False for a name that it does not know. One that it knows, but not as a number, gets no
     * digits. */
    bool (*find)(const void *owner, struct word name, struct number_text *digits);
    const void *owner;
};

struct words {
    struct line line;
    const char *at; /* a parser with tokens of its own may move this */
    struct report *report;
    struct number_names numbers; /* for words_integer and words_fixed */
};

/* Its line ends before any comment that follows a statement. A row, and a line that is all comment,
 * stay whole. */
struct words words_of(const struct line *line, struct report *report);

/* Skips blanks. True when no word is left. */
bool words_done(struct words *words);

/* Empty when none is left. Quotes mean nothing to it, but that " " is a word or a setting's value.
 */
struct word words_next(struct words *words);

/* The same, but blanks within quotes or brackets do not end it. */
struct word words_next_value(struct words *words);

/* All that is left, without the blanks around it. */
struct word words_rest(struct words *words);

/* Takes the next word only if it is this keyword. */
bool words_accept(struct words *words, const char *keyword);

/* ---- Each of these reports a mistake when it is false. `what` is a noun, such as "speed". ---- */

/* Reports a mistake at `word`. If that holds a curly quote, an invisible space or the like, the
 * report names that cause instead. */
bool words_fail(const struct words *words, struct word word, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* `suggestion` may be NULL. */
bool words_unknown(const struct words *words, struct word word, const char *what,
                   const char *suggestion);

/* Nothing is left. */
bool words_end(struct words *words);

/* Takes quoted text. `text` is what stands between the quotes, escapes and all. */
bool words_text(struct words *words, const char *what, struct word *text);

/* These read a word of the line that has been taken already. */
bool words_keyword(const struct words *words, struct word word, const char *what,
                   const char *const *keywords, uint32_t count, uint32_t *index);
bool words_name(const struct words *words, struct word word, const char *what); /* a compound */
bool words_integer(const struct words *words, struct word word, const char *what, int32_t low,
                   int32_t high, int32_t *value);
bool words_unsigned(const struct words *words, struct word word, const char *what, uint64_t *value);

/* Takes the next word, as words_integer reads it. */
static inline bool words_next_integer(struct words *words, const char *what, int32_t low,
                                      int32_t high, int32_t *value)
{
    return words_integer(words, words_next(words), what, low, high, value);
}

/* A decimal number times KOMA_UNIT: exact where it can be, and otherwise the nearest. */
bool words_fixed(const struct words *words, struct word word, const char *what, koma_fixed low,
                 koma_fixed high, koma_fixed *value);

/* The digits that a word stands for: its own, or those of a named number, in `storage`. */
bool words_digits(const struct words *words, struct word word, struct number_text *storage,
                  struct word *digits);

/* Reads the first line of a file, such as `koma-map 1`. `format` is its first word. Never quotes a
 * file of another format. */
bool words_header(struct words *words, const char *format, uint32_t version);

#endif
