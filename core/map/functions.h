/*
 * The functions of the language, and what else an expression asks of the world.
 *
 * To add one: give it a row here, and write its function in core/script. The machine checks the
 * types of its arguments first.
 */
#ifndef KOMA_MAP_FUNCTIONS_H
#define KOMA_MAP_FUNCTIONS_H

#include "core/map/value.h"

enum function_trait {
    FUNCTION_DRAWS = 1 << 0,   /* from a random stream */
    FUNCTION_CHANGES = 1 << 1, /* a list, so it may stand as a statement */
    FUNCTION_IS_BARE = 1 << 2, /* it is written without brackets */
};

enum {
    FUNCTION_TAKES_MAX = 4,
    GIVES_WHOLE = ONLY(VALUE_WHOLE),
    GIVES_FRACTION = ONLY(VALUE_FRACTION),
    GIVES_NUMBER = GIVES_WHOLE | GIVES_FRACTION,
    GIVES_TEXT = ONLY(VALUE_TEXT),
    GIVES_PLACE = ONLY(VALUE_TILE) | ONLY(VALUE_POINT),
    GIVES_ACTOR = ONLY(VALUE_ACTOR) | ONLY(VALUE_NONE),
    /* One value that is a place, or two numbers: a column and a row. */
    TAKES_PLACE = ANY_PLACE | ANY_NUMBER,
};

/* The function; its name, or NULL if it has syntax of its own; its arguments, for messages; its
 * code in core/script; its traits; what it gives; how many arguments it needs; what each may be. */
#define FUNCTION_TABLE(X)                                                                          \
    X(FUNCTION_ABS, "abs", "X", number_abs, 0, GIVES_NUMBER, 1, ANY_NUMBER)                        \
    X(FUNCTION_MIN, "min", "X, Y", number_min, 0, GIVES_NUMBER, 2, ANY_NUMBER, ANY_NUMBER)         \
    X(FUNCTION_MAX, "max", "X, Y", number_max, 0, GIVES_NUMBER, 2, ANY_NUMBER, ANY_NUMBER)         \
    X(FUNCTION_FLOOR, "floor", "X", number_floor, 0, GIVES_WHOLE, 1, ANY_NUMBER)                   \
    X(FUNCTION_ROUND, "round", "X", number_round, 0, GIVES_WHOLE, 1, ANY_NUMBER)                   \
    X(FUNCTION_SQRT, "sqrt", "X", number_sqrt, 0, GIVES_FRACTION, 1, ANY_NUMBER)                   \
    X(FUNCTION_SIN, "sin", "DEGREES", number_sin, 0, GIVES_FRACTION, 1, ANY_NUMBER)                \
    X(FUNCTION_COS, "cos", "DEGREES", number_cos, 0, GIVES_FRACTION, 1, ANY_NUMBER)                \
    X(FUNCTION_RANDOM, "random", "LOW, HIGH", number_random, FUNCTION_DRAWS, GIVES_WHOLE, 2,       \
      ANY_NUMBER, ANY_NUMBER)                                                                      \
                                                                                                   \
    X(FUNCTION_LEN, "len", "LIST", sequence_length, 0, GIVES_WHOLE, 1, ANY_SEQUENCE)               \
    X(FUNCTION_FIND, "find", "LIST, X", sequence_find, 0, GIVES_WHOLE, 2, ANY_SEQUENCE, ANY_VALUE) \
    X(FUNCTION_SLICE, "slice", "LIST, FIRST [, COUNT]", sequence_slice, 0, GIVES_TEXT | ANY_LIST,  \
      2, ANY_SEQUENCE, ANY_NUMBER, ANY_NUMBER)                                                     \
    X(FUNCTION_REPEAT, "repeat", "LIST, TIMES", sequence_repeat, 0, GIVES_TEXT | ANY_LIST, 2,      \
      ANY_SEQUENCE, ANY_NUMBER)                                                                    \
    X(FUNCTION_COPY, "copy", "LIST", list_copy, 0, ANY_LIST, 1, ANY_LIST)                          \
    X(FUNCTION_PUSH, "push", "LIST, X [, INDEX]", list_push, FUNCTION_CHANGES, GIVES_WHOLE, 2,     \
      ANY_LIST, ANY_VALUE, ANY_NUMBER)                                                             \
    X(FUNCTION_POP, "pop", "LIST [, INDEX]", list_pop, FUNCTION_CHANGES, ANY_VALUE, 1, ANY_LIST,   \
      ANY_NUMBER)                                                                                  \
    X(FUNCTION_LIST_OF, NULL, "", list_of, 0, ANY_LIST, 0, ANY_VALUE)                              \
    X(FUNCTION_TEXT_OF, NULL, "", text_of, 0, GIVES_TEXT, 0, ANY_VALUE)                            \
                                                                                                   \
    X(FUNCTION_TILE, "tile", "PLACE", query_tile, 0, GIVES_WHOLE, 1, TAKES_PLACE)                  \
    X(FUNCTION_SOLID, "solid", "PLACE", query_solid, 0, GIVES_WHOLE, 1, TAKES_PLACE)               \
    X(FUNCTION_SEES, "sees", "PLACE, PLACE", query_sees, 0, GIVES_WHOLE, 2, TAKES_PLACE,           \
      TAKES_PLACE)                                                                                 \
    X(FUNCTION_DISTANCE, "distance", "PLACE, PLACE", query_distance, 0, GIVES_FRACTION, 2,         \
      TAKES_PLACE, TAKES_PLACE)                                                                    \
    X(FUNCTION_ANGLE, "angle", "PLACE, PLACE", query_angle, 0, GIVES_FRACTION, 2, TAKES_PLACE,     \
      TAKES_PLACE)                                                                                 \
    X(FUNCTION_ACTOR_AT, "actor_at", "PLACE [, WHO]", query_actor_at, 0, GIVES_ACTOR, 1,           \
      TAKES_PLACE, ANY_WHO)                                                                        \
    X(FUNCTION_ACTORS, "actors", "WHO", query_actors, 0, ANY_LIST, 1, ANY_WHO)                     \
    X(FUNCTION_COUNT, "count", "WHO", query_count, 0, GIVES_WHOLE, 1, ANY_WHO)                     \
    X(FUNCTION_HELD, "held", "BUTTON", query_held, 0, GIVES_WHOLE, 1, ONLY(VALUE_INDEX))           \
    X(FUNCTION_SAYS, "says", "TEXT", query_says, 0, GIVES_WHOLE, 1, ANY_TEXT)                      \
    X(FUNCTION_TICK, "tick", "", query_tick, FUNCTION_IS_BARE, GIVES_WHOLE, 0, 0)                  \
    X(FUNCTION_TALKING, "talking", "", query_talking, FUNCTION_IS_BARE, GIVES_WHOLE, 0, 0)         \
    X(FUNCTION_FINISHED, "finished", "", query_finished, FUNCTION_IS_BARE, GIVES_WHOLE, 0, 0)      \
    X(FUNCTION_WON, "won", "", query_won, FUNCTION_IS_BARE, GIVES_WHOLE, 0, 0)                     \
    X(FUNCTION_LOST, "lost", "", query_lost, FUNCTION_IS_BARE, GIVES_WHOLE, 0, 0)                  \
    X(FUNCTION_SCENE_IS, NULL, "", query_scene_is, 0, GIVES_WHOLE, 0, 0)                           \
    X(FUNCTION_SCENE_NAME, NULL, "", query_scene_name, 0, GIVES_TEXT, 0, 0)                        \
    X(FUNCTION_SCENE_COLUMNS, NULL, "", query_scene_columns, 0, GIVES_WHOLE, 0, 0)                 \
    X(FUNCTION_SCENE_ROWS, NULL, "", query_scene_rows, 0, GIVES_WHOLE, 0, 0)                       \
    X(FUNCTION_PLACE, NULL, "", query_place, 0, GIVES_PLACE, 2, ANY_NUMBER, ANY_NUMBER)            \
                                                                                                   \
    X(FUNCTION_PLAYER, NULL, "", member_player, 0, ONLY(VALUE_ACTOR), 0, 0)                        \
    X(FUNCTION_SELF, NULL, "", member_self, 0, ANY_ACTOR, 0, 0)                                    \
    X(FUNCTION_OTHER, NULL, "", member_other, 0, ANY_ACTOR, 0, 0)                                  \
    X(FUNCTION_SPAWNED, NULL, "", member_spawned, 0, GIVES_ACTOR, 0, 0)                            \
    X(FUNCTION_SPAWNER, NULL, "", member_spawner, 0, ANY_ACTOR, 0, 0)                              \
    X(FUNCTION_IS, NULL, "", member_is, 0, GIVES_WHOLE, 2, TAKES_PLACE, ANY_WHO)                   \
    X(FUNCTION_OWN_VAR, NULL, "", member_own_var, 0, ANY_VALUE, 1, ANY_ACTOR)                      \
    X(FUNCTION_FIELD, NULL, "", member_field, 0, ANY_VALUE, 1, ANY_PLACE)                          \
    X(FUNCTION_AT, NULL, "", member_at, 0, GIVES_PLACE | ONLY(VALUE_NONE), 1, ANY_PLACE)           \
    X(FUNCTION_SCENE, NULL, "", member_scene, 0, GIVES_TEXT, 1, ANY_PLACE)                         \
    X(FUNCTION_SEAT, NULL, "", member_seat, 0, GIVES_WHOLE, 1, ANY_ACTOR)                          \
    X(FUNCTION_KIND, NULL, "", member_kind, 0, GIVES_TEXT, 1, ANY_ACTOR)                           \
    X(FUNCTION_NAME, NULL, "", member_name, 0, GIVES_TEXT, 1, ANY_ACTOR)

enum function {
#define FUNCTION_ENUM(function, ...) function,
    FUNCTION_TABLE(FUNCTION_ENUM)
#undef FUNCTION_ENUM
};

enum {
#define FUNCTION_ROW(function, ...) ROW_OF_##function,
    FUNCTION_TABLE(FUNCTION_ROW)
#undef FUNCTION_ROW
    FUNCTION_ROWS
};

struct function_info {
    const char *name, *arguments;
    uint8_t traits;
    type_set gives;
    uint8_t needs;
    type_set takes[FUNCTION_TAKES_MAX]; /* ends with 0 */
};

extern const struct function_info FUNCTIONS[FUNCTION_ROWS];

#endif
