/* A word is a run of bytes within some text. These compare words, cut them and measure names. */
#ifndef KOMA_BASE_WORD_H
#define KOMA_BASE_WORD_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    NAME_MAX_BYTES = 64
};

/* Part of a line; not terminated. */
struct word {
    const char *text;
    size_t length;
};

/* The arguments of "%.*s", cut to what a message can show. */
#define WORD_ARGS(word) word_shown_length(word), (word).text

static inline char ascii_lower(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static inline struct word word_of(const char *text)
{
    return (struct word){text, strlen(text)};
}

/* Byte for byte. */
static inline bool word_spells(struct word word, const char *text)
{
    return strlen(text) == word.length && memcmp(text, word.text, word.length) == 0;
}

int word_shown_length(struct word word);

/* Takes the first character of a word that is not empty. A bad byte gives -1. */
int32_t word_take_character(struct word *word);

/* `keyword` is in lower case. Inline, since most calls end at the first letter. */
static inline bool word_is(struct word word, const char *keyword)
{
    for (size_t i = 0; i < word.length; i++)
        if (ascii_lower(word.text[i]) != keyword[i] || !keyword[i])
            return false;
    return !keyword[word.length];
}

/* The index of a keyword among `count`, or NONE. */
uint32_t word_find(struct word word, const char *const *keywords, uint32_t count);

/* Removes from `word`, and puts in `head`, what comes before the first `separator`. With no
 * separator it takes all, and is false. */
bool word_split(struct word *word, char separator, struct word *head);

/* How many bytes at the start of `word` make a name: letters of any script, digits and `_`, but no
 * digit first. */
size_t word_name_length(struct word word);

/* The same, for what is not a variable: it may have hyphens between its parts. */
size_t word_compound_length(struct word word);

/* In characters. */
size_t word_count_characters(struct word word);

/* Without its trailing blanks. */
struct word word_trimmed(struct word word);

/* Whether a backslash at `at` escapes a quote or another backslash. */
static inline bool is_escape(const char *at, const char *end)
{
    return at[0] == '\\' && at + 1 < end && (at[1] == '"' || at[1] == '\\');
}

/* Resolves the escapes of quoted text, into `text.length` bytes at most. Returns how many. */
size_t word_unescape(struct word text, char *to);

/* Whether two names differ at most in their Unicode normal form: é may be one character or two. */
bool names_equal(struct word a, struct word b);

/* The same for all names that are equal. */
uint32_t name_hash(struct word name, uint64_t seed);

static inline bool word_is_ascii(struct word word)
{
    for (size_t i = 0; i < word.length; i++)
        if (word.text[i] & 0x80)
            return false;
    return true;
}

#endif
