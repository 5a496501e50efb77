/* Turns statements and nodes into the instructions of core/map/code.h. */
#ifndef KOMA_COMPILE_GENERATE_H
#define KOMA_COMPILE_GENERATE_H

#include "core/map/program.h"

enum {
    /* A map's code starts with a call that leads to OP_RESULT, for scripts that are called from
     * outside it to return to. */
    OUTSIDE_CALL = 0
};

/* Each is false when memory runs out. */
bool generate_map(const koma_map *map);

/* For an expression from outside the map. With `explains`, it notes what it looks at. */
bool generate_outside(const koma_map *map, struct program *program, uint32_t node, bool explains);

/* ---- What generate.c and generate_expression.c share ---- */

enum {
    SET_PARTS_MAX = 2
};

struct generator {
    const koma_map *map;
    struct program *program;
    uint32_t statement; /* or NONE */
    uint32_t line;
    uint16_t live; /* how many registers are in use; they are taken and given back as a stack */
    uint16_t parts[SET_PARTS_MAX]; /* the registers of the statement's first operands */
    bool starts_statement;         /* the next instruction does */
    bool explains;
    bool failed; /* memory has run out */
};

/* Jumps that are yet to be aimed, each of which has the one before it as its `jump`. The list is
 * the index of the last, or NONE. */
typedef uint32_t jump_list;

/* `node` is what the instruction works out, or NONE. */
void emit(struct generator *generator, struct instruction instruction, uint32_t node);
void emit_jump(struct generator *generator, struct instruction instruction, uint32_t node,
               jump_list *jumps);
void jumps_aim(const struct generator *generator, jump_list jumps, uint32_t target);

/* Aims them at the next instruction. */
void jumps_land(const struct generator *generator, jump_list jumps);

/* Into a local's register, or the first free one, which it does not take. */
void generate_into(struct generator *generator, uint32_t node, uint16_t reg);

/* Into a new register. */
uint16_t generate_pushed(struct generator *generator, uint32_t node);
void push_constant(struct generator *generator, struct value constant);

/* The same, unless it is in one already. */
uint16_t generate_anywhere(struct generator *generator, uint32_t node);

/* What lets the later operands of a statement or a function go unasked. */
enum operand_guard {
    GUARD_NOTHING,
    GUARD_ACTOR, /* the first is an actor that has been removed */
    GUARD_PLACE, /* or that is in another scene */
};

/* Puts a run of operands in a run of registers, and gives it as the `b` and `c` of `instruction`.
 */
void generate_operands(struct generator *generator, uint32_t first, enum operand_guard guard,
                       struct instruction *instruction);

/* Jumps if the node's truth is `when`, and otherwise goes on. */
void generate_test(struct generator *generator, uint32_t node, bool when, jump_list *jumps);

/* A node whose value nothing uses. */
void generate_effect(struct generator *generator, uint32_t node);

#endif
