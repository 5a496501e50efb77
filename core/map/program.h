/*
 * A map's compiled scripts: flat, immutable arrays that refer to each other by index.
 *
 * There is one statement for each line of a block below its first, `else` and `end` included, in
 * the file's order. So a statement's index is a fact about the source, which the hash can rely on.
 * An expression is a tree of nodes. What runs is the code that both are compiled to (code.h).
 */
#ifndef KOMA_MAP_PROGRAM_H
#define KOMA_MAP_PROGRAM_H

#include "core/map/code.h"
#include "core/map/fields.h"
#include "core/map/functions.h"
#include "core/map/markup.h"
#include "core/map/name_index.h"
#include "core/map/readout.h"
#include "core/map/verbs.h"

/* A name that picks actors or tiles. Each meaning that it lacks is NONE. */
struct who {
    uint32_t actor, kind, tag;
};

#define ANY_PLAYER ((struct who){NONE, PLAYER_KIND, NONE})

/* Whether it picks a thing with that id, kind and tags. A tile has NONE for the first two. */
static inline bool who_matches(struct who who, uint32_t actor, uint32_t kind, uint64_t tags)
{
    return (who.actor != NONE && who.actor == actor) || (who.kind != NONE && who.kind == kind) ||
           (who.tag != NONE && (tags >> who.tag & 1));
}

/* As a VALUE_WHO, and back. Each part is kept plus one, which makes NONE 0. */
static inline struct value who_value(struct who who)
{
    return value_make(VALUE_WHO, (uint64_t)(who.tag + 1) << 40 | (uint64_t)(who.kind + 1) << 20 |
                                     (who.actor + 1));
}

static inline struct who value_who(struct value who)
{
    return (struct who){value_part(who, 0, 20) - 1, value_part(who, 20, 20) - 1,
                        value_part(who, 40, 8) - 1};
}

enum node_kind {
    NODE_CONSTANT,
    NODE_LOCAL,    /* `index` */
    NODE_VAR,      /* `index` */
    NODE_OPERAND,  /* its statement's operand `index` once more, as `+=` needs it */
    NODE_FUNCTION, /* `function`; `index` is the field, own variable or scene that it is about */
    NODE_CALL,     /* of the script `index` */
    NODE_ITEM,     /* of its first operand, by its second */
    NODE_BINARY,   /* `binary` */
    NODE_NOT,      /* from here on, each operand is a condition */
    NODE_AND,
    NODE_OR,
};

/* A node comes after its operands. */
struct node {
    enum node_kind kind;
    union {
        enum function function;
        enum binary binary;
    };
    type_set types;  /* that it may give */
    type_set wanted; /* of it, where it stands */
    bool draws;      /* it or an operand draws a random number */
    bool acts;       /* it or an operand calls a script or changes a list */
    bool updates;    /* it is the sum of a `+=` or a `-=` */
    bool adds_code;  /* it is a sum in which a character is a number, as in `"0" + n` */
    bool reported;   /* a condition that fails says what this was */
    uint32_t line;
    uint32_t operands, next; /* its first operand, and the operand after it; or NONE */
    uint32_t code;           /* of one that is deferred */
    union {
        struct value constant;
        uint32_t index;
    };
    struct word source;
};

/* Whether a character among a binary node's operands, which have those types, counts as text. */
static inline bool node_joins(const struct node *node, type_set operands)
{
    return node->binary == BINARY_ADD && !node->adds_code && (operands & ONLY(VALUE_SYMBOL));
}

/* A text with its markup and its {values}. */
struct text_template {
    struct span marks;
    struct span values; /* in `deferred` */
};

enum local_role {
    LOCAL_NAMED, /* by `let`, `for` or a script's first line */
    LOCAL_LINK,

    /* These come before a loop's own local, and have its name. A range has the first three. */
    LOCAL_COUNTER,
    LOCAL_LAST,
    LOCAL_STEP,
    LOCAL_SEQUENCE,
    LOCAL_NEXT_INDEX,
};

struct local {
    struct word name;
    enum local_role role;
    uint32_t outer; /* the local in the register before it, or NONE */
    uint16_t reg;
    type_set types; /* that are ever put in it */
};

struct script {
    uint32_t first;         /* statement */
    struct span parameters; /* in `locals`; the link follows them */
    type_set results;       /* of its `return` lines */
    bool has_result;        /* one of them has a value */
    uint32_t acting_line;   /* of something that it does to the world, itself or by a call; or 0 */
};

/* Each is NONE where the statement leaves it to the actor that speaks, or has no use for it. */
struct speech {
    uint32_t actor;    /* a deferred node, for one other than `self` */
    uint32_t speaker;  /* in the markup's strings */
    uint32_t plate;    /* a text, for a speaker that an expression gives */
    uint32_t portrait; /* a sprite, or NO_SPRITE */
    uint32_t picture;  /* a deferred node, for a portrait that an expression gives */
    uint32_t answer;   /* a deferred node: the variable, own variable or local that an `ask` sets */
    uint32_t answer_max;
};

/* An `option for` has the operands of a `for`. Before its page comes up, the thread makes a row for
 * each item on offer: a list of the item, and then the values of its text. */
struct offer {
    uint32_t item; /* its local; NONE for an ordinary option */
    uint32_t rows; /* a deferred node, which gives the list of those rows */
    bool cancels;
};

/* In the order in which they are worked out. */
enum spawn_operand {
    SPAWN_AT,
    SPAWN_OFFSET_X,
    SPAWN_OFFSET_Y,
    SPAWN_DIR,
    SPAWN_AHEAD,
    SPAWN_SPEED,
    SPAWN_KIND,
};

/* The operands of each statement that changes the looks. */
enum look_operand {
    LOOK_SUBJECT, /* an actor or a place */
    LOOK_SIZE,
    LOOK_TICKS,
    LOOK_SPRITE,
    LOOK_COLOR, /* and one more for each further stop of a sky */
    LOOK_OPERANDS = LOOK_COLOR + SKY_STOPS,
};

/* What a statement has no use for is NONE. */
struct statement {
    enum verb verb;
    uint32_t line;
    uint32_t script;         /* that it is in */
    uint32_t operands;       /* the first: a node */
    uint32_t index;          /* a text, script, local, variable or field */
    uint32_t guard;          /* a deferred node: whether an option is on offer */
    uint32_t branch;         /* the next `else`, `option` or `end` of its construct */
    uint32_t locals;         /* the last that is in scope as it starts */
    struct span deferred;    /* in the program's */
    uint32_t code;           /* where the line above leads */
    bool in_while : 1;       /* it is inside such a loop of its own block */
    bool is_main_loop : 1;   /* see core/compile/main_loops.h */
    bool is_past_set_up : 1; /* it is in a main loop, or between one and a `restart` */
    uint16_t held;           /* how many registers its thread keeps while this blocks it */
    union {
        struct speech speech;
        struct offer offer;
        struct word source; /* of an assertion */
        bool loses;         /* a `finish` does */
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
    TRIGGER_RELEASE,
    TRIGGER_STEP,
    TRIGGER_JOIN,
    TRIGGER_QUIT,
};

enum {
    TRIGGER_COUNT = TRIGGER_QUIT + 1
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

static inline bool handler_begins_on_entry(const struct handler *handler)
{
    return handler->trigger == TRIGGER_START || handler->trigger == TRIGGER_JOIN;
}

struct status {
    uint32_t text;
    uint32_t condition; /* a deferred node, or NONE */
};

/* What a player who restarts alone keeps: see core/compile/possessions.h. */
struct possessions {
    uint64_t vars;   /* a bit for each own variable */
    uint32_t fields; /* and for each field */
};

struct program {
    ARRAY(struct handler) handlers;
    ARRAY(struct script) scripts;
    ARRAY(struct statement) statements;
    ARRAY(struct word) sources; /* of each statement, by which a saved state finds it again */
    ARRAY(struct node) nodes;
    ARRAY(struct text_template) texts;
    /* The nodes that are worked out on demand, as a text's values are when its page comes up. */
    ARRAY(uint32_t) deferred;
    ARRAY(struct local) locals;
    struct heap constants;
    ARRAY(struct instruction) code;
    ARRAY(struct site) sites; /* one for each instruction */
    uint32_t largest_frame;
    struct markup markup;
    struct name_index name_index;
    ARRAY(struct status) statuses;
    struct span shared_statuses;
    ARRAY(struct span) scene_statuses;
    ARRAY(struct readout) readouts;
    ARRAY(uint32_t) live_settings; /* the text of each setting of an actor that shows values */
    uint32_t first_entrance;       /* the marker for `go` to scene 0; the other scenes' follow it */
    struct possessions possessions;
    uint64_t reset_vars; /* a bit for each own variable that is declared with `reset` */

    /* Sets of `trigger_bit`, with which a tick skips what no handler waits for. */
    uint32_t triggers;
    uint32_t repeating_triggers;
    ARRAY(uint16_t) traits_triggers;
};

/* Frees what it holds, but not the struct. */
void program_free(struct program *program);

/* How many registers hold locals, where `last` is the last in scope. */
static inline uint16_t locals_count(const struct program *program, uint32_t last)
{
    return last == NONE ? 0 : (uint16_t)(program->locals.at[last].reg + 1);
}

/* The operand with that index, of a run that starts at the node `first`. */
static inline const struct node *operand_at(const struct program *program, uint32_t first,
                                            uint32_t index)
{
    assert(program->nodes.at);
    const struct node *node = &program->nodes.at[first];
    for (; index > 0; index--)
        node = &program->nodes.at[node->next];
    return node;
}

/* Whether it is a `choose` with an `option for`. */
static inline bool offers_list(const struct program *program, const struct statement *statement)
{
    if (statement->verb != VERB_CHOOSE)
        return false;
    while ((statement = &program->statements.at[statement->branch])->verb == VERB_OPTION)
        if (statement->offer.item != NONE)
            return true;
    return false;
}

static inline bool node_is(const struct node *node, enum function function)
{
    return node->kind == NODE_FUNCTION && node->function == function;
}

static inline uint32_t trigger_bit(enum trigger trigger)
{
    return 1U << trigger;
}

#endif
