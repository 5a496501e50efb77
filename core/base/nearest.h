/* Finds what a misspelt name was meant to be. Start with nearest_to, and offer each known name. */
#ifndef KOMA_BASE_NEAREST_H
#define KOMA_BASE_NEAREST_H

#include <stddef.h>

struct nearest {
    const char *wrong;
    size_t length;
    const char *best; /* NULL while nothing is near enough; the first among equals */
    size_t edits;     /* the most that a better name may be away */
    size_t effort;    /* the pairs of letters compared so far */
};

struct nearest nearest_to(const char *wrong, size_t length);

/* `name` must outlive the search. */
void nearest_offer(struct nearest *nearest, const char *name);

#endif
