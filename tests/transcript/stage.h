/* The map that cases of the language and of saved facts are put into. */
#ifndef KOMA_TESTS_TRANSCRIPT_STAGE_H
#define KOMA_TESTS_TRANSCRIPT_STAGE_H

#include "tests/transcript/cases.h"

/* Expressions of each type, whose types the compiler knows; and then the items of the list `v`,
 * whose types it does not. */
extern const struct word_list STAGE_VALUES;

/* A case that adds the actors and variables that state.cases names. */
extern const char STAGE_PROPS[];

struct staged_case {
    struct buffer map;
    uint32_t first_line, last_line; /* of the case */
};

/* The case goes at the end of the first scene, unless it is a whole map. Free `map`. */
struct staged_case stage_case(const char *text);

/* Runs the first ticks, which complete `v`. A press of `action` then acts on the actor `me`. */
koma_world *stage_world(const koma_map *map);

/* Presses `action`, or turns the page, picks a choice or types an answer. False if memory runs
 * out. */
bool stage_give_input(koma_world *world, uint32_t tick);

#endif
