/*
 * Outlines of scripts, by which a place in one is found again after an edit.
 *
 * A block is a handler or a named script. An effect is a statement that changes the game: any but
 * `say`, `wait`, `assert`, the `let` of a fixed local, and those that only pick the next line. Even
 * these are effects if they call a script or change a list. A fingerprint of no effects is 0.
 */
#ifndef KOMA_SAVE_OUTLINE_H
#define KOMA_SAVE_OUTLINE_H

#include "core/save/fingerprint.h"

/* What marks the place just before a statement. It is saved as a list of its members. */
struct landmark {
    uint32_t offset;  /* from the block's first statement */
    uint32_t endless; /* 1 within a loop that is meant to go on for as long as its owner does */

    /* Fingerprints. */
    uint32_t block;         /* of all its lines */
    uint32_t block_code;    /* the same, without what is said and the names of locals */
    uint32_t keyword;       /* of the statement's first word */
    uint32_t line;          /* of the whole statement */
    uint32_t before, after; /* of the lines above and below */
    uint32_t branch;        /* of the `if`, `else`, `while` and `option` lines that it is under */
    /* Of the effects on the way here from the block's start, and from here to its end. In a loop,
     * only those of one round count. */
    uint32_t past, future;
};

/* Of what a statement works out: for a page, its {values} and those of its options. */
uint32_t work_print(struct outlines *outlines, uint32_t statement);

/* The statements of the block that starts at `first`, its last `end` included. */
uint32_t block_length(const struct program *program, uint32_t first);

/* The landmarks of that block, in order. NULL when memory runs out. */
const struct landmark *outline_block(struct outlines *outlines, uint32_t first);

#endif
