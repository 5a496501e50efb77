/* What the solver types when a page asks for text. */
#ifndef KOMA_SOLVE_ANSWERS_H
#define KOMA_SOLVE_ANSWERS_H

#include "core/map/program.h"

/* Zeroed, it has none. */
struct answers {
    bool matter;              /* some answer is used for more than showing it */
    ARRAY(struct span) texts; /* worth trying: the constants that an answer is compared with */
    value_array symbols;      /* of those texts */
};

/* Notes what a program does with the answers to the map's questions. The program is the map's own,
 * or a condition that was compiled for the map. False when memory runs out. */
bool answers_note(struct answers *answers, const koma_map *map, const struct program *program);

void answers_free(struct answers *answers);

static inline struct items answers_text(const struct answers *answers, uint32_t index)
{
    const struct span text = answers->texts.at[index];
    return (struct items){answers->symbols.at + text.first, text.count};
}

#endif
