/*
 * Coverage: which scenes, handlers and lines of a map's scripts have run.
 *
 *     koma_coverage *coverage = koma_coverage_create();
 *     koma_coverage_watch(coverage, world);
 *     for (int tick = 0; tick < 600; tick++)
 *         koma_world_step(world);
 *
 *     koma_covered_map map;
 *     for (uint32_t index = 0; koma_coverage_read(coverage, index, &map); index++)
 *         for (uint32_t i = 0; i < map.item_count; i++)
 *             if (map.items[i].hits == 0)
 *                 printf("%s:%u: %s never ran\n", map.name, map.items[i].line, map.items[i].text);
 *     koma_world_destroy(world);
 *     koma_coverage_destroy(coverage);
 *
 * It holds counts for any number of maps, and outlives them. Maps with the same text count as one,
 * whatever their names and line endings. A runner and the fuzzer take one in their definitions.
 *
 * A coverage and its worlds belong to one thread at a time. Give each thread its own, and merge.
 */
#ifndef KOMA_COVERAGE_H
#define KOMA_COVERAGE_H

#include "koma.h"

KOMA_BEGIN_DECLARATIONS

typedef struct koma_coverage koma_coverage;

/* Creating returns NULL when memory runs out, and destroying accepts NULL. */
koma_coverage *koma_coverage_create(void);
void koma_coverage_destroy(koma_coverage *coverage);

/* Counts all that a world runs from here on, in place of any other coverage. The world must not be
 * stepped once the coverage is gone. Refuses a map that has dropped its source. */
koma_status koma_coverage_watch(koma_coverage *coverage, koma_world *world);

/* Adds the counts of `other`, which is left as it is. */
koma_status koma_coverage_merge(koma_coverage *coverage, const koma_coverage *other);

typedef enum koma_covered_kind {
    KOMA_COVERED_SCENE, /* has 1 hit once the player has been there, and no `line` */
    KOMA_COVERED_HANDLER,
    KOMA_COVERED_SCRIPT,
    KOMA_COVERED_LINE,   /* of a handler or a script; `end` and a plain `else` are left out */
    KOMA_COVERED_CHOICE, /* the line of a `choose` */
    KOMA_COVERED_OPTION, /* the line of an `option`, which is hit when it is picked */
} koma_covered_kind;

/* A handler or a script has the hits of its first line, and an empty one is left out. So is a
 * script that only a status line, a readout or a live label calls, since it runs in no tick. */
typedef struct koma_covered_item {
    koma_covered_kind kind;
    uint32_t line;
    uint32_t hits;
    uint32_t choice;  /* of an option: the index of its `choose` among the items */
    const char *text; /* such as "scene vault", "on touch coin" or "set keys += 1" */
} koma_covered_item;

/* It lives until the coverage is next read, or gains a map. */
typedef struct koma_covered_map {
    const char *name; /* of the first map with this text */
    const char *source;
    size_t source_size;
    const koma_covered_item *items; /* scenes, handlers, scripts, and then lines in their order */
    uint32_t item_count;
} koma_covered_map;

/* The counts so far, of each map in the order in which they came. False past the last. */
bool koma_coverage_read(koma_coverage *coverage, uint32_t index, koma_covered_map *map);

KOMA_END_DECLARATIONS

#endif
