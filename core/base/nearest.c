#include "core/base/nearest.h"

#include <string.h>

#include "core/base/word.h"

enum {
    EDITS_MAX = 3,
    /* A few milliseconds. Among very many names, a quick refusal matters more than a hint. */
    EFFORT_MAX = 1 << 21,
};

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return ascii_lower(a) == ascii_lower(b);
}

/* Counts insertions, deletions, changes and swaps of neighbours, but not changes of case. Gives up
 * with a larger number once it must pass `most`. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length,
                            size_t most)
{
    size_t rows[3][NAME_MAX_BYTES + 1];
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i - 1) % 3];
        size_t lowest = row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] = least(least(above[j], row[j - 1]) + 1,
                           above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                row[j] = least(row[j], rows[(i - 2) % 3][j - 2] + 1);
            lowest = least(lowest, row[j]);
        }
        if (lowest > most)
            return lowest;
    }
    return rows[a_length % 3][b_length];
}

struct nearest nearest_to(const char *wrong, size_t length)
{
    return (struct nearest){
        .wrong = wrong, .length = length, .edits = least((length + 1) / 3, EDITS_MAX)};
}

void nearest_offer(struct nearest *nearest, const char *name)
{
    if (nearest->effort > EFFORT_MAX)
        return;
    const size_t length = strlen(name);
    if (length == 0 || length > NAME_MAX_BYTES || length > nearest->length + nearest->edits ||
        nearest->length > length + nearest->edits)
        return;
    nearest->effort += length * nearest->length;
    const size_t edits =
        edit_distance(nearest->wrong, nearest->length, name, length, nearest->edits);
    if (edits < nearest->edits || (edits == nearest->edits && !nearest->best)) {
        nearest->best = name;
        nearest->edits = edits;
    }
}
