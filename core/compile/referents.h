/* Works out which actors an expression may give, as a set of their traits. It is for warnings, so
 * where it cannot tell, it gives them all. */
#ifndef KOMA_COMPILE_REFERENTS_H
#define KOMA_COMPILE_REFERENTS_H

#include "core/map/program.h"

struct referent_search {
    const koma_map *map;
    bool *found;        /* by traits */
    int64_t steps_left; /* once they are used up, `found` means nothing */
};

/* Adds those of `node`, which is in that statement. */
void referents_add(struct referent_search *search, const struct node *node, uint32_t statement);

#endif
