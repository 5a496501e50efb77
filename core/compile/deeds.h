/* What a run of a handler may do, with all the scripts that it calls, as far as restarting alone
 * needs to know. It goes by the code, so it counts every branch. */
#ifndef KOMA_COMPILE_DEEDS_H
#define KOMA_COMPILE_DEEDS_H

#include "core/map/program.h"

enum deed_flag {
    DEED_CHANGES_WORLD = 1 << 0, /* a global, a tile, or an actor that is no player */
    DEED_CHANGES_SELF = 1 << 1,
    DEED_CHANGES_OTHER = 1 << 2,
    DEED_CHANGES_LIST = 1 << 3,
    DEED_NAMES_GLOBAL_LIST = 1 << 4,
    DEED_RESTARTS = 1 << 5,
    DEED_BLOCKS = 1 << 6,
};

/* Each mask has a bit for each own variable. */
struct deeds {
    uint64_t raises, spends;
    uint64_t lists;  /* that it names, and so may change */
    uint32_t fields; /* a bit for each that it sets */
    uint32_t flags;
};

static inline void deeds_add(struct deeds *deeds, struct deeds more)
{
    deeds->raises |= more.raises;
    deeds->spends |= more.spends;
    deeds->lists |= more.lists;
    deeds->fields |= more.fields;
    deeds->flags |= more.flags;
}

/* Those of each script. The caller frees them. NULL when memory runs out. */
struct deeds *deeds_of_scripts(const koma_map *map);

struct deeds deeds_of_statement(const koma_map *map, const struct deeds *scripts,
                                const struct statement *statement);

/* Of the handler or script that starts at `first`, or with `only_loops` of its `while` loops. What
 * is set on the way to a `restart` in the same branch is a part of dying, so it is left out. */
struct deeds deeds_of_block(const koma_map *map, const struct deeds *scripts, uint32_t first,
                            bool only_loops);

#endif
