/*
 * The kinds of statement.
 *
 * To add one: give it a row here, a row in the grammar of core/compile/parse_statement.c, and an
 * action in core/script. The machine works out its operands and checks their types first.
 */
#ifndef KOMA_MAP_VERBS_H
#define KOMA_MAP_VERBS_H

#include <stdbool.h>
#include <stdint.h>

enum verb_trait {
    VERB_OPENS = 1 << 0,   /* a construct, which an `end` closes */
    VERB_LOOPS = 1 << 1,   /* and that is a loop */
    VERB_DIVIDES = 1 << 2, /* it ends a branch of one */
    VERB_ACTS = 1 << 3,    /* on the world or its thread, so text that is only shown cannot */
    VERB_EFFECT = 1 << 4,  /* an edit of it matters to a saved game: see core/save/outline.h */

    VERB_CHANGES = VERB_ACTS | VERB_EFFECT,
};

/* The verb, its action in core/script, and its traits. Those with `action_inline` have
 * instructions of their own instead. */
#define VERB_TABLE(X)                                                  \
    X(VERB_IF, action_inline, VERB_OPENS)                              \
    X(VERB_ELSE, action_inline, VERB_DIVIDES) /* or `else if` */       \
    X(VERB_WHILE, action_inline, VERB_OPENS | VERB_LOOPS)              \
    X(VERB_FOR_RANGE, action_inline, VERB_OPENS | VERB_LOOPS)          \
    X(VERB_FOR_EACH, action_inline, VERB_OPENS | VERB_LOOPS)           \
    X(VERB_BREAK, action_inline, VERB_EFFECT)                          \
    X(VERB_CONTINUE, action_inline, VERB_EFFECT)                       \
    X(VERB_OPTION, action_inline, VERB_DIVIDES)                        \
    X(VERB_END, action_inline, VERB_DIVIDES)                           \
    X(VERB_RETURN, action_inline, VERB_DIVIDES) /* a block's `end` */  \
    X(VERB_RETURN_EARLY, action_inline, VERB_EFFECT)                   \
    X(VERB_CALL, action_inline, VERB_EFFECT)                           \
    X(VERB_LET, action_inline, VERB_EFFECT)                            \
    X(VERB_SET_LOCAL, action_inline, VERB_EFFECT)                      \
    X(VERB_SET_ITEM, action_inline, VERB_EFFECT)                       \
    X(VERB_SET_VAR, action_inline, VERB_CHANGES)                       \
                                                                       \
    X(VERB_AMBIENT, action_ambient, VERB_ACTS)                         \
    X(VERB_SKY, action_sky, VERB_ACTS)                                 \
    X(VERB_LIGHT, action_light, VERB_ACTS)                             \
    X(VERB_TINT, action_tint, VERB_ACTS)                               \
    X(VERB_EMIT, action_emit, VERB_ACTS)                               \
    X(VERB_TRAIL, action_emit, VERB_ACTS)                              \
    X(VERB_WEATHER, action_weather, VERB_ACTS)                         \
    X(VERB_BURST, action_burst, VERB_ACTS)                             \
    X(VERB_FREEZE, action_freeze, VERB_ACTS)                           \
    X(VERB_THAW, action_freeze, VERB_ACTS)                             \
    X(VERB_FLASH, action_screen, VERB_ACTS)                            \
    X(VERB_SHAKE, action_screen, VERB_ACTS)                            \
    X(VERB_FADE_OUT, action_screen, VERB_ACTS)                         \
    X(VERB_FADE_IN, action_screen, VERB_ACTS)                          \
    X(VERB_GOAL, action_goal, VERB_ACTS)                               \
    X(VERB_FOG_REVEAL, action_fog, VERB_ACTS)                          \
    X(VERB_FOG_FORGET, action_fog, VERB_ACTS)                          \
                                                                       \
    X(VERB_CHOOSE, action_queue, VERB_OPENS | VERB_ACTS)               \
    X(VERB_SAY, action_queue, VERB_ACTS)                               \
    X(VERB_WAIT, action_wait, VERB_ACTS)                               \
    X(VERB_STOP, action_stop, VERB_CHANGES)                            \
    X(VERB_ASSERT, action_fail_assertion, 0)                           \
    X(VERB_LOG, action_log, 0)                                         \
    X(VERB_SET_OWN_VAR, action_set_own_var, VERB_CHANGES)              \
    X(VERB_SET_FIELD, action_set_field, VERB_CHANGES) /* and `show` */ \
    X(VERB_SET_AT, action_place, VERB_CHANGES)                         \
    X(VERB_SET_TILE, action_set_tile, VERB_CHANGES)                    \
    X(VERB_SPAWN, action_spawn, VERB_CHANGES)                          \
    X(VERB_REMOVE, action_remove, VERB_CHANGES)                        \
    X(VERB_WALK, action_walk, VERB_CHANGES)                            \
    X(VERB_WALK_OFF, action_walk_off, VERB_CHANGES)                    \
    X(VERB_GO, action_go, VERB_CHANGES)                                \
    X(VERB_VISIT, action_visit, VERB_CHANGES)                          \
    X(VERB_LEAVE, action_leave, VERB_CHANGES)                          \
    X(VERB_RESTART, action_restart, VERB_CHANGES)                      \
    X(VERB_FINISH, action_finish, VERB_CHANGES)

enum verb {
#define VERB_ENUM(verb, action, traits) verb,
    VERB_TABLE(VERB_ENUM)
#undef VERB_ENUM
};

static inline bool verb_has(enum verb verb, enum verb_trait trait)
{
    static const uint8_t TRAITS[] = {
#define VERB_TRAITS(verb, action, traits) (traits),
        VERB_TABLE(VERB_TRAITS)
#undef VERB_TRAITS
    };
    return TRAITS[verb] & trait;
}

#endif
