/* Reads one line of the event language. Each function is false when it has reported a mistake, but
 * for those that "accept", which are false when they have taken nothing. */
#ifndef KOMA_COMPILE_PARSER_H
#define KOMA_COMPILE_PARSER_H

#include "core/compile/compile.h"
#include "core/map/letter.h"
#include "core/map/map.h"
#include "core/map/program.h"

struct declarations;

struct parser {
    struct words words;
    const koma_map *map;
    struct program *program;           /* the map's, or one for an expression from outside it */
    struct declarations *declarations; /* NULL for such an expression */
    uint32_t scene;                    /* whose names come first, or NONE */
    bool in_script;                    /* and so may change the world, and use `random` */
    bool has_self, has_other;
    bool needs_constant; /* as `const` and `var` do */
    uint32_t locals;     /* the last that is in scope, or NONE */
    uint32_t first_node; /* of this line */
    uint32_t depth;
};

/* The operands of a node or a statement, as they are gathered. Zeroed, it is empty. */
struct operands {
    uint32_t first, last, count;
};

/* ---- Tokens: parser.c ---- */

/* The name that comes next, or an empty word. */
struct word parser_peek(struct parser *parser);

/* The name that comes next, or else whatever does, for a message to quote. */
struct word parser_take(struct parser *parser);

/* The same, but a hyphen ends the name: after a variable or a field, it is a minus. */
struct word parser_take_plain(struct parser *parser);

bool parser_sees(struct parser *parser, const char *symbol);
bool parser_accept(struct parser *parser, const char *symbol);
bool parser_accept_keyword(struct parser *parser, const char *keyword);
bool parser_expect(struct parser *parser, const char *symbol);

/* Reports that `what` should have come next. */
bool parser_wants(struct parser *parser, const char *what);

/* Takes one of `count` flags or keys of settings, unless it is in the set `seen`, and adds it
 * there. */
bool parse_key(struct parser *parser, const char *const *keys, uint32_t count, uint32_t *seen,
               uint32_t *key);

/* The name that comes next, and in `after` a parser that is past it. */
struct word parser_look_past(const struct parser *parser, struct parser *after);

/* A dot that is not the start of `..`. */
bool parser_sees_dot(struct parser *parser);

/* ---- Nodes: nodes.c. `start` is where a node's source begins, and it ends at the parser. ---- */

static inline struct node *parser_node(const struct parser *parser, uint32_t node)
{
    return &parser->program->nodes.at[node];
}

void operands_add(const struct parser *parser, struct operands *operands, uint32_t node);

/* Those two. `second` may be NONE. */
struct operands operands_of(const struct parser *parser, uint32_t first, uint32_t second);

/* Works out its types. `operands` may be NULL. */
bool parser_add_node(struct parser *parser, struct node node, const struct operands *operands,
                     const char *start, uint32_t *added);
bool parser_add_constant(struct parser *parser, struct value constant, const char *start,
                         uint32_t *added);
bool parser_add_index(struct parser *parser, uint32_t index, uint32_t *added);
bool parser_add_absent(struct parser *parser, uint32_t *added);

/* Of one operand, or with NONE of none. */
bool parser_add_function(struct parser *parser, enum function function, uint32_t index,
                         uint32_t operand, const char *start, uint32_t *added);

/* These give a constant, in place of their operands, where they can. */
bool parser_add_binary(struct parser *parser, enum binary binary, uint32_t left, uint32_t right,
                       const char *start, uint32_t *added);
bool parser_add_application(struct parser *parser, enum function function,
                            const struct operands *arguments, const char *start, uint32_t *added);
bool parser_add_item(struct parser *parser, uint32_t sequence, uint32_t index, const char *start,
                     uint32_t *added);

/* Notes the types that suit the place where a node stands, and reports one that has none. */
bool parser_require(struct parser *parser, uint32_t node, type_set wanted);

/* Room for a name, and for one character more than any name has. */
struct name_text {
    char bytes[NAME_MAX_BYTES + CHARACTER_MAX_BYTES];
};

/* The text of a node that is a constant text. It is empty for any other node. */
struct word parser_constant_name(const struct parser *parser, uint32_t node,
                                 struct name_text *storage);

/* Reports that text as the name of nothing. `nearest` may be NULL. */
bool parser_unknown_name(struct parser *parser, uint32_t node, struct word name, const char *what,
                         const char *nearest);

/* Reports a constant text that is not empty, and is not the name of any such thing. */
bool parser_require_name(struct parser *parser, uint32_t node, enum name_space space,
                         const char *what);

/* Reports a character that stands for a tile's symbol, if the map has no such tile. */
bool parser_require_tile(struct parser *parser, uint32_t node);

/* Makes a character, alone or as a term of a sum, into text, as in `"$" + gold`. */
bool parser_prefer_text(struct parser *parser, uint32_t node);

enum characters {
    CHARACTERS_WRITTEN, /* the constants. One from a variable is then a mistake, and not its code */
    CHARACTERS_ALL,
};

/* Has a sum take those characters as numbers, since only a number will do where it stands. */
void parser_prefer_number(struct parser *parser, uint32_t node, enum characters which);

/* For a condition or a length. A kind or a tag would be its name there, and not its actors. */
bool parser_refuse_group(struct parser *parser, uint32_t node);

/* Reports a change to a list that is a constant, or part of one. */
bool parser_require_changeable(struct parser *parser, uint32_t list);

/* Leaves a node to be worked out on demand. */
bool parser_defer(struct parser *parser, uint32_t node);

/* ---- Locals: parse_local.c ---- */

/* The one in scope with that name, or NONE. */
uint32_t parser_find_local(const struct parser *parser, struct word name);
bool parser_add_local(struct parser *parser, struct word name, enum local_role role);
bool parse_let(struct parser *parser, struct statement *statement, struct operands *operands);
bool parse_for(struct parser *parser, struct statement *statement, struct operands *operands);

/* The same for `option for`, whose item is its only local. */
bool parse_items(struct parser *parser, uint32_t *local, struct operands *operands);

/* What follows the name in a script's first line. */
bool parse_parameters(struct parser *parser, struct script *script);

/* ---- Names: parse_name.c ---- */

/* A name that the map declares outside any scene. `what` is a noun for the message. */
bool parse_declared(struct parser *parser, enum name_space space, const char *what,
                    uint32_t *index);

/* The index of a name that the map declares outside any scene, or NONE. */
uint32_t parser_find(const struct parser *parser, enum name_space space, struct word name);

/* Whether an actor or a marker comes next. */
bool parser_sees_actor(const struct parser *parser);
bool parser_sees_marker(const struct parser *parser);

/* Whether a kind, a tag or an actor does. */
bool parser_sees_who(const struct parser *parser);

bool parse_who(struct parser *parser, struct who *who);

/* Reports a constant text that is not empty, and names no kind, tag or actor of any scene. */
bool parser_require_who(struct parser *parser, uint32_t node);

bool parse_subject(struct parser *parser, uint32_t *node);
bool parse_marker(struct parser *parser, uint32_t *marker);
bool parser_add_marker(struct parser *parser, uint32_t marker, const char *start, uint32_t *node);

/* Whether an actor or a marker comes next as a whole, and not as the start of a value. */
bool parser_sees_named_place(struct parser *parser);
bool parse_named_place(struct parser *parser, uint32_t *node);

/* ---- Values that start with a name: parse_value.c ---- */

/* Whether a local, a variable, a constant or a word such as `tick` comes next. */
bool parser_sees_plain_value(const struct parser *parser);
bool parse_plain_value(struct parser *parser, uint32_t *node);

/* Whether an expression comes next, where a declared name could. `is_name` says whether one does.
 * The name wins over all but a local, unless the expression plainly goes on after it. */
bool parser_sees_expression(const struct parser *parser, bool is_name);

bool parse_named_value(struct parser *parser, uint32_t *node);

/* What follows an actor or a place, and its dot. Replaces `*node`. */
bool parse_member(struct parser *parser, const char *start, uint32_t *node);

/* Each takes a name, or else an expression that gives one. */
bool parse_actor(struct parser *parser, uint32_t *node);
bool parse_who_operand(struct parser *parser, uint32_t *node);
bool parse_name_operand(struct parser *parser, enum name_space space, const char *what,
                        uint32_t *node);

/* ---- Functions and scripts: parse_call.c ---- */

/* The function of that name that has those traits, or NONE. */
uint32_t function_find(struct word name, bool is_bare);
bool parse_application(struct parser *parser, uint32_t *node);
bool parse_script_call(struct parser *parser, uint32_t *node);

/* What follows `push`. */
bool parse_push(struct parser *parser, const char *start, uint32_t *node);

/* ---- Texts: parse_text.c ---- */

bool parser_sees_quote(struct parser *parser);

/* A text to show, with its markup. Its values are deferred. */
bool parse_text(struct parser *parser, uint32_t *text);

/* The same for a text that is all one node's value. */
bool parser_add_text_of(struct parser *parser, uint32_t node, uint32_t *text);

/* A text as a value. */
bool parse_text_value(struct parser *parser, uint32_t *node);
bool parser_add_name_text(struct parser *parser, struct word name, uint32_t *node);

/* ---- Expressions: parse_expression.c ---- */

bool parse_expression(struct parser *parser, uint32_t *node);
bool parse_typed(struct parser *parser, type_set wanted, uint32_t *node);

/* One with no operator outside its brackets; and the same, stopping before any `is`. */
bool parse_operand(struct parser *parser, uint32_t *node);
bool parse_path(struct parser *parser, uint32_t *node);

/* `if X`, where that comes next. It is deferred. */
bool parse_guard(struct parser *parser, uint32_t *node);

/* An expression, or COLUMN,ROW. */
bool parse_value_or_pair(struct parser *parser, uint32_t *node);
bool parse_place(struct parser *parser, uint32_t *node);

/* ---- Constants and starting values: declarations.c ---- */

/* Compiles a constant if that has not been done, so that one may be used above its line.
 * One that has a mistake of its own makes it false, with no second report. */
bool parser_constant_value(struct parser *parser, uint32_t constant, struct word name,
                           struct value *value);

/* ---- Statements that show text: parse_page.c ---- */

/* Quoted text, or an expression. A name that is no value is text that lacks its quotes. */
bool parse_shown(struct parser *parser, uint32_t *text);

bool parse_say(struct parser *parser, struct statement *statement, struct operands *operands);
bool parse_ask(struct parser *parser, struct statement *statement, struct operands *operands);
bool parse_option(struct parser *parser, struct statement *statement, struct operands *operands);
bool parse_log(struct parser *parser, struct statement *statement, struct operands *operands);
bool parse_finish(struct parser *parser, struct statement *statement, struct operands *operands);

/* ---- Statements that change the looks: parse_looks.c ---- */

bool parser_sees_look(const struct parser *parser);
bool parse_look(struct parser *parser, struct statement *statement, struct operands *operands);
void looks_offer_keywords(struct nearest *nearest);

/* ---- parse_readout.c ---- */

/* Reads its line from the start. */
bool parse_readout(struct parser *parser, bool has_owner, struct readout *readout);

/* ---- Whole lines: parse_statement.c, parse_set.c and parse_trigger.c ---- */

/* Sets the verb even when the rest is wrong, so the line still opens or closes its construct. */
bool parse_statement(struct parser *parser, struct statement *statement);
bool parse_set(struct parser *parser, struct statement *statement, struct operands *operands);
bool parse_button(struct parser *parser, uint32_t *button);

/* What follows `on`. */
bool parse_trigger(struct parser *parser, enum block_owner owner, struct handler *handler);

#endif
