/*
 * How far a thread has got within one line. In `set hp = bonus() + heal(3) * 2`, a thread that is
 * inside `heal` has worked out the line's head, and holds what that gave; it has made the call; and
 * the tail is still to come. A page that calls a script or offers a list holds all its {values},
 * which are its head.
 */
#ifndef KOMA_SAVE_LINE_MARK_H
#define KOMA_SAVE_LINE_MARK_H

#include "core/save/outline.h"

/* It is saved as a list of its members. All are 0 for a line that has done nothing but block. */
struct line_mark {
    uint32_t head, call; /* fingerprints; that of a call with no arguments is 0 */
    uint32_t tail;       /* the same, with the effects after the line */
    uint32_t ordinal;    /* how many other calls of the line come before this one */
    uint32_t acted;      /* 1 if the line has had an effect of its own */
};

/* `call` is the instruction that the thread is inside, or NONE if the statement blocks it. The
 * statement's block has been outlined. */
struct line_mark line_mark_of(struct outlines *outlines, uint32_t statement, uint32_t call);

/* The instruction of the statement's first call after `previous`, which may be NONE; or NONE. */
uint32_t line_next_call(const struct program *program, uint32_t statement, uint32_t previous);

/* Of the script that an instruction calls. */
const struct script *line_callee(const struct program *program, uint32_t call);

#endif
