/*
 * Fingerprints of source text, by which a line is known again after an edit.
 *
 * A fingerprint is a hash of the text, less its blanks and the case of its letters outside quotes.
 * In a line of a script, a constant counts with its value, and so does a fixed local: one that a
 * `let` gives a constant number, text or place, and that nothing sets again. Saved states hold
 * fingerprints, so the way to work them out is part of the format.
 */
#ifndef KOMA_SAVE_FINGERPRINT_H
#define KOMA_SAVE_FINGERPRINT_H

#include "core/base/buffer.h"
#include "core/map/program.h"

/* What the lines of a script do with a local. */
struct local_use {
    uint32_t declared;        /* the statement of its `let`, plus one; or 0 */
    uint32_t last_read;       /* a line, or 0 */
    bool is_set;              /* again */
    const struct node *start; /* the constant that its `let` gives it, or NULL */
};

/* Zeroed but for `map` and `program`, it is empty. Each part is made when it is first asked for. */
struct outlines {
    const koma_map *map;
    const struct program *program;
    struct landmark *landmarks; /* by statement: see outline.h */
    struct local_use *uses;     /* by local */
    uint32_t *object_prints;    /* by object among the constants */
    struct buffer scratch;
    bool failed; /* memory has run out, so its answers mean nothing */
};

enum print_option {
    PRINT_PLAIN = 0,
    PRINT_UNQUOTED = 1 << 0,  /* without what stands in quotes */
    PRINT_ANONYMOUS = 1 << 1, /* each local counts by its register, and not by its name */
};

void outlines_free(struct outlines *outlines);

uint32_t fingerprint(struct outlines *outlines, struct word source);

/* Of a part of a statement. `options` is a set of print_option. */
uint32_t fingerprint_code(struct outlines *outlines, uint32_t statement, struct word source,
                          uint32_t options);

/* Of the first word of `source`. */
uint32_t fingerprint_keyword(struct outlines *outlines, struct word source);

/* Of one thing and then another. */
uint32_t fingerprint_join(uint32_t first, uint32_t second);

/* The variable or local that an `ask` sets; NULL for any other statement. */
const struct node *answer_of(const struct program *program, const struct statement *statement);

struct local_use local_use(struct outlines *outlines, uint32_t local);

static inline bool local_is_fixed(struct local_use use)
{
    return use.start && !use.is_set && value_type(use.start->constant) != VALUE_LIST;
}

#endif
