/* Reads one line of the event language. Each function is false when it has reported a mistake, but
 * for those that "accept", which are false when they have taken nothing. */
#ifndef KOMA_COMPILE_PARSER_H
#define KOMA_COMPILE_PARSER_H

#include "core/compile/compile.h"
#include "core/map/map.h"
#include "core/map/program.h"

struct parser {
    struct words words;
    const koma_map *map;
    struct program *program;
    uint32_t scene; /* whose names come first, or NONE */
    bool in_script; /* and so may use `spawned` and `random` */
    bool has_self, has_other;
    uint32_t first_node; /* of this line */
    uint32_t depth;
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

bool parser_add_node(struct parser *parser, struct node node, uint32_t *added);

/* ---- Names: parse_name.c ---- */

/* A name that the map declares outside any scene. `what` is a noun for the message. */
bool parse_declared(struct parser *parser, enum name_space space, const char *what,
                    uint32_t *index);

/* Whether a variable, or a word such as `tick`, comes next. */
bool parser_sees_plain_value(struct parser *parser);
bool parse_plain_value(struct parser *parser, struct node *value);

/* Whether an actor comes next. */
bool parser_sees_actor(const struct parser *parser);

bool parse_who(struct parser *parser, struct who *who);
bool parse_subject(struct parser *parser, uint32_t *node);
bool parse_marker(struct parser *parser, uint32_t *marker);

/* Whether an actor or a marker comes next as a whole, and not as the start of a value. */
bool parser_sees_named_place(struct parser *parser);
bool parse_named_place(struct parser *parser, uint32_t *node);

/* What follows a subject and its dot. */
bool parse_member(struct parser *parser, uint32_t subject, struct node *member);

/* ---- Expressions: parse_expression.c ---- */

bool parse_expression(struct parser *parser, uint32_t *node);

/* `if X`, where that comes next. */
bool parse_guard(struct parser *parser, uint32_t *node);

bool parse_pair(struct parser *parser, uint32_t *node);
bool parse_place(struct parser *parser, uint32_t *node);
bool parse_symbol(struct parser *parser, uint32_t *symbol);
bool parse_button(struct parser *parser, uint32_t *button);
bool parse_text(struct parser *parser, uint32_t *text);
bool parser_add_operation(struct parser *parser, enum operation operation, uint32_t left,
                          uint32_t right, uint32_t *added);

/* ---- Whole lines: parse_statement.c and parse_trigger.c ---- */

/* Sets the verb even when the rest is wrong, so the line still opens or closes its construct. */
bool parse_statement(struct parser *parser, struct statement *statement);

/* What follows `on`. */
bool parse_trigger(struct parser *parser, enum block_owner owner, struct handler *handler);

#endif
