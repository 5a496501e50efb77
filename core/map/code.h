/*
 * The instructions of the machine that runs scripts.
 *
 * Each run of a handler or a script has a frame of registers. They hold, in order: its parameters;
 * for a script, a link to the instruction that called it; its locals; and what the current line has
 * worked out so far. A call's arguments become the start of the next frame, and its result replaces
 * the first of them.
 *
 * Below, `a`, `b` and `c` are the registers that those members name.
 */
#ifndef KOMA_MAP_CODE_H
#define KOMA_MAP_CODE_H

#include "core/map/operators.h"

enum opcode {
    OP_LOAD,    /* a = constant */
    OP_MOVE,    /* a = b */
    OP_GET_VAR, /* a = the variable k */
    OP_SET_VAR, /* the variable k = a; the member `c` is 1 if it holds whole numbers */

    /* Four runs in the order of enum binary. These work out a = b + c, and so on. */
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    /* These jump if b == c, and so on. */
    OP_EQUAL,
    OP_UNEQUAL,
    OP_LESS,
    OP_AT_LEAST,
    OP_GREATER,
    OP_AT_MOST,
    /* The same, with the whole number k for c. To divide by k, which is positive, they multiply by
     * the member `jump` and shift right by the member `c`. */
    OP_ADD_K,
    OP_SUBTRACT_K,
    OP_MULTIPLY_K,
    OP_DIVIDE_K,
    OP_REMAINDER_K,
    OP_EQUAL_K,
    OP_UNEQUAL_K,
    OP_LESS_K,
    OP_AT_LEAST_K,
    OP_GREATER_K,
    OP_AT_MOST_K,

    OP_JUMP,
    OP_JUMP_IF,      /* a is true */
    OP_JUMP_UNLESS,  /* a is true */
    OP_JUMP_IF_GONE, /* a is a removed actor; or, if k is 1, is not in the current scene */

    /* A loop's registers start at a. */
    OP_RANGE_START, /* jumps if the range is empty */
    OP_RANGE_NEXT,  /* jumps if it goes on */
    OP_EACH_NEXT,   /* the same; if k is 1, it skips actors that have been removed */

    OP_GET_ITEM, /* a = b[c]; if k is 1, a list within a constant is not copied */
    OP_SET_ITEM, /* b[c] = a */
    OP_PUSH,     /* adds c to the list b */
    OP_LENGTH,   /* a = len(b) */
    OP_FUNCTION, /* a = the function k, of as many registers from b on as the member `c` says */
    OP_ACT,      /* the action of the statement k, on operands that are given likewise */

    OP_CALL,     /* jumps, with a new frame from a; its link is b, and is set to k */
    OP_CALL_MAP, /* the same from outside the map, to the script k */
    OP_RETURN,   /* with the result a, by the link b */
    OP_END,      /* of a handler */
    OP_RESULT,   /* a is the value of an expression that was run by itself */

    OP_FORGET, /* what a condition has looked at */
    OP_NOTE,   /* that it has looked at a */
};

enum {
    OPCODE_COUNT = OP_NOTE + 1
};

enum range_register {
    RANGE_COUNTER,
    RANGE_LAST,
    RANGE_STEP,
    RANGE_LOCAL,
};

enum each_register {
    EACH_SEQUENCE,
    EACH_INDEX, /* of the next item */
    EACH_LOCAL,
};

struct instruction {
    uint16_t opcode; /* an enum opcode */
    uint16_t a, b, c;
    union {
        struct {
            int32_t k;
            int32_t jump; /* from this instruction */
        };
        struct value constant;
    };
};

/* Where an instruction came from. */
struct site {
    uint32_t line;
    uint32_t statement, node; /* each may be NONE */
    uint16_t live;            /* how many registers hold a value as it starts */
    bool starts_statement;
};

#endif
