/*
 * A map's compiled scripts: flat, immutable arrays that refer to each other by index.
 *
 * There is one statement for each line of a block below its first, `else` and `end` included, in
 * the file's order. So a statement's index is a fact about the source, which the budgets and the
 * hash can rely on. An expression is a tree of nodes.
 */
#ifndef KOMA_MAP_PROGRAM_H
#define KOMA_MAP_PROGRAM_H

#include "core/map/fields.h"
#include "core/map/markup.h"
#include "core/map/name_index.h"

/* A name that picks actors or tiles. Each meaning that it lacks is NONE. */
struct who {
    uint32_t actor, kind, tag;
};

/* Whether it picks a thing with that id, kind and tags. A tile has NONE for the first two. */
static inline bool who_matches(struct who who, uint32_t actor, uint32_t kind, uint64_t tags)
{
    return (who.actor != NONE && who.actor == actor) || (who.kind != NONE && who.kind == kind) ||
           (who.tag != NONE && (tags >> who.tag & 1));
}

enum operation {
    /* Values. `left` and `right` are their operands, where they have any. */
    OP_NUMBER,
    OP_VAR,     /* `index` */
    OP_OWN_VAR, /* `index`, of the subject `left` */
    OP_FIELD,   /* the same */
    OP_IS,      /* whether the subject `left` is `who` */
    OP_COUNT,   /* `who` */
    OP_HELD,    /* the button `index` */
    OP_SCENE_IS,
    OP_TICK,
    OP_TALKING,
    OP_FINISHED,
    OP_TILE,
    OP_DISTANCE,
    OP_ANGLE,
    OP_NEGATE,
    OP_ABS,
    OP_NOT,
    OP_AND,
    OP_OR,
    OP_RANDOM,
    OP_MIN,
    OP_MAX,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,

    /* Subjects, which are places too. */
    OP_SELF,
    OP_OTHER,
    OP_SPAWNED,
    OP_ACTOR, /* the id `index` */

    /* Other places. */
    OP_MARKER, /* `index` */
    OP_PAIR,   /* `left`,`right` */
};

struct node {
    enum operation operation;
    bool fractional; /* its value may have a fraction */
    uint32_t left, right;
    union {
        int64_t number; /* in steps of 1/KOMA_UNIT */
        uint32_t index;
        struct who who;
    };
    struct word source; /* of a value that a failed condition reports; else empty */
};

/* A text with its markup and its {values}. */
struct text_template {
    struct span marks;
    struct span values; /* in `text_values` */
    uint32_t most_letters;
};

enum verb {
    VERB_IF,
    VERB_ELSE, /* or `else if` */
    VERB_WHILE,
    VERB_CHOOSE,
    VERB_OPTION,
    VERB_END,
    VERB_RETURN, /* the `end` of a handler or a named script */
    VERB_CALL,
    VERB_STOP,
    VERB_WAIT,
    VERB_ASSERT,
    VERB_SAY,
    VERB_SET,
    VERB_SET_AT,
    VERB_SET_FIELD, /* to the constant `index`: `show`, `hide`, and setting a sprite or a model */
    VERB_SET_TILE,
    VERB_SPAWN,
    VERB_REMOVE,
    VERB_WALK,
    VERB_GO,
    VERB_RESTART,
    VERB_FINISH,
};

/* Each is NONE where the statement leaves it to the actor that speaks. */
struct speech {
    uint32_t speaker;  /* in the markup's strings */
    uint32_t portrait; /* a sprite, or NO_SPRITE */
};

/* Nodes, or NONE. */
struct spawning {
    uint32_t offset, ahead, dir, speed;
};

/* What a statement has no use for is NONE. */
struct statement {
    enum verb verb;
    uint32_t line;
    uint32_t size;          /* in nodes */
    uint32_t target, value; /* nodes: what it acts on, and its condition, amount or place */
    uint32_t index;         /* a text, script, kind, marker, symbol or field's value */
    uint32_t branch;        /* the next `else`, `option` or `end` of its construct */
    uint32_t next;          /* where an `else`, an `option` or an `end` that is run into leads */
    union {
        struct speech speech;
        struct spawning spawning;
        enum field field;
        struct word source; /* of an assertion */
    };
};

enum trigger {
    TRIGGER_START,
    TRIGGER_ACTION,
    TRIGGER_TOUCH,
    TRIGGER_LEAVE,
    TRIGGER_WALL,
    TRIGGER_EVERY,
    TRIGGER_PRESS,
};

enum {
    TRIGGER_COUNT = TRIGGER_PRESS + 1
};

struct handler {
    enum trigger trigger;
    struct who who;
    koma_button button;
    uint32_t period_ticks, cooldown_ticks, repeat_ticks;
    bool cutscene;
    uint32_t line;
    uint32_t first;    /* statement */
    struct word event; /* its source between `on` and the options, such as "touch coin" */
};

struct status {
    uint32_t text;
    uint32_t condition; /* a node, or NONE */
};

struct program {
    ARRAY(struct handler) handlers;
    ARRAY(uint32_t) scripts; /* each one's first statement */
    ARRAY(struct statement) statements;
    ARRAY(struct word) sources; /* of each statement, by which a saved state finds it again */
    ARRAY(struct node) nodes;
    ARRAY(struct text_template) texts;
    ARRAY(uint32_t) text_values; /* nodes */
    struct markup markup;
    struct name_index name_index;
    ARRAY(struct status) statuses;
    struct span shared_statuses;
    ARRAY(struct span) scene_statuses;
    uint32_t first_entrance; /* the marker for `go` to scene 0; the other scenes' follow it */

    /* Sets of `trigger_bit`, with which a tick skips what no handler waits for. */
    uint32_t triggers;
    uint32_t repeating_triggers;
    ARRAY(uint8_t) traits_triggers;
};

void program_destroy(struct program *program);

static inline uint32_t trigger_bit(enum trigger trigger)
{
    return 1U << trigger;
}

#endif
