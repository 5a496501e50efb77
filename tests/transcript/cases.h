/* The inputs of transcripts: files of cases, and the ways in which one case becomes many.
 *
 * In a file of cases, a line that starts with `==` begins a section, and each other line is a case.
 *
 *     == damaged loops: on start ; ... ; end
 *     for i in 1..3 ; log i ; end
 *
 * - What follows the section's name is put round each of its cases, in place of the dots.
 * - ` ; ` stands for a line break.
 * - `<<3:a$,>>` stands for `a0,a1,a2,`.
 * - Each `@@` stands for each of some values in turn.
 * - In a section whose name starts with "damaged", each case is also tried with its words damaged.
 */
#ifndef KOMA_TESTS_CASES_H
#define KOMA_TESTS_CASES_H

#include "core/base/buffer.h"
#include "core/base/random.h"
#include "core/base/words.h"

struct word_list {
    const char *const *at;
    uint32_t count;
};

#define WORD_LIST(array) ((struct word_list){array, LENGTH(array)})

static inline const char *any_of(struct word_list words, uint32_t *random)
{
    return words.at[random_next(random) % words.count];
}

/* Terminates a buffer, which must not have failed. The terminator is not counted. */
const char *text_in(struct buffer *buffer);

/* `text` with `part` of it replaced. It lives in `storage`. */
const char *text_spliced(struct buffer *storage, const char *text, struct word part,
                         const char *replacement);

/* A random stream that follows from a text, so that adding a case does not change the others. */
uint32_t stream_of(struct word text);

/* Notes an input, on one line. */
void note_case(struct word text);

/* The next name, number or sign of `*rest`. Empty when none is left. */
struct word next_token(struct word *rest);

struct variant {
    const char *text;
    bool is_damaged;
};

struct case_runner {
    void (*run)(struct variant variant, void *context);
    void *context;
    struct word_list values;    /* for `@@` */
    uint32_t most_combinations; /* of values in one case; past that, it takes a sample */
    struct word_list wrong_words;
    uint32_t replacements; /* how many of those damage puts in the place of each token; 0 for no
                              damage */
};

/* Runs `text` with one token, which is within `part`, left out, changed or replaced, and with its
 * line cut short there. Notes `part` each time, as it then is. */
void damage_token(const struct case_runner *runner, const char *text, struct word part,
                  struct word token);

/* Runs all the cases of a file, and notes each before it runs. */
void run_cases(const char *path, const struct case_runner *runner);

#endif
