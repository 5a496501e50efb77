/* Random programs in the map's language, as text and as trees. Each is free of mistakes, and ends.
 * What it works out goes into the list `trace`. */
#ifndef KOMA_TESTS_PROGRAMS_H
#define KOMA_TESTS_PROGRAMS_H

#include "core/base/buffer.h"

enum phrase_form {
    /* Numbers */
    FORM_WHOLE,
    FORM_FRACTION,
    FORM_NUMBER_VARIABLE,
    FORM_ADD,
    FORM_SUBTRACT,
    FORM_MULTIPLY,
    FORM_DIVIDE,
    FORM_REMAINDER,
    FORM_NEGATE,
    FORM_COMPARE,
    FORM_NOT,
    FORM_AND,
    FORM_OR,
    FORM_ABS,
    FORM_MIN,
    FORM_MAX,
    FORM_FLOOR,
    FORM_ROUND,
    FORM_LENGTH,
    FORM_ITEM,
    FORM_FIND,
    FORM_CALL,
    /* Lists and texts */
    FORM_LIST,
    FORM_TEXT,
    FORM_SEQUENCE_VARIABLE,
    FORM_JOIN,
    FORM_SPELL,
    FORM_REPEAT,
    FORM_COPY,
    /* Of any type: its operand, after a wait or a collection of garbage */
    FORM_SAME,
    /* Statements */
    FORM_BLOCK,
    FORM_TRACE,
    FORM_SET,
    FORM_INCREASE,
    FORM_SET_ITEM,
    FORM_INCREASE_ITEM,
    FORM_PUSH,
    FORM_POP,
    FORM_IF,
    FORM_WHILE,
    FORM_FOR_RANGE,
    FORM_FOR_EACH,
    FORM_BREAK,
    FORM_CONTINUE,
    FORM_RETURN,
};

/* The locals come first. Every script has all of them. */
enum variable {
    LOCAL_A,
    LOCAL_B,
    LOCAL_LIST,
    LOCAL_TEXT,
    GLOBAL_WHOLE,
    GLOBAL_FRACTION,
    GLOBAL_LIST,
    GLOBAL_TEXT,
    VARIABLE_COUNT,
};

/* Which of the left side's orders make a comparison true. */
enum {
    IF_LESS = 1,
    IF_EQUAL = 2,
    IF_GREATER = 4
};

enum {
    /* The last is what `on start` runs. Each may call those before it. */
    SCRIPT_COUNT = 3,
    PARTS_MAX = 5,
};

struct phrase {
    enum phrase_form form;
    /* A literal's value in steps, a variable, a script, a comparison's orders or a loop's step. */
    int64_t detail;
    uint32_t parts[PARTS_MAX], part_count;
};

struct random_program {
    struct buffer text; /* a whole map, terminated */
    ARRAY(struct phrase) phrases;
    uint32_t scripts[SCRIPT_COUNT];
};

struct random_program random_program(uint32_t seed);
void random_program_free(struct random_program *program);

#endif
