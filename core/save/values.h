/*
 * A script's values, as facts spell them.
 *
 *     3   0.5   2.0          a whole number, and fractions
 *     "Pip"   "#"            text; as in a script, one ASCII character is a symbol
 *     text"P"   symbol"é"    where it is the other way round
 *     group"bat"             text that names a kind or a tag
 *     none   yard.mara       an actor or a touched tile, as names.c has them
 *     yard(3,4)              a place, in tiles
 *     [1, "two", [3]]        a list
 *     $list0   $text1        one that `shared` facts fill in, above or below
 *
 * A list gets a number if two values lead to it, and also if it is too long or too deep for one
 * line. So does a long text. Each `shared` fact of a number adds to what it has:
 *
 *     var bag $list0
 *     player self.bag=$list0
 *     shared $list0 [1, 2]
 *     shared $list0 [3, $list0]
 */
#ifndef KOMA_SAVE_VALUES_H
#define KOMA_SAVE_VALUES_H

#include "core/base/buffer.h"
#include "core/base/table.h"
#include "core/base/words.h"
#include "core/map/heap.h"

#define SHARED_LIST "$list"
#define SHARED_TEXT "$text"
#define FRAME_WORD "frame" /* in a thread's fact, all settings after it are values */
#define TEXT_PREFIX "text"
#define GROUP_PREFIX "group"
#define SYMBOL_PREFIX "symbol"

/* ---- Tokens ---- */

/* Takes a bracket, a comma, or a value that is not a list. Empty when none is left. */
struct word value_token(struct word *rest);

/* SCENE(COLUMN,ROW), in parts. False if the token is no such place. */
bool place_parse(struct word token, struct word *scene, koma_vec *at);

/* The part of a place after its scene. */
void place_write(struct buffer *out, koma_vec at);

/* ---- Writing: see writer.h. Zeroed, it is ready for one moment's facts. ---- */

struct object_note {
    uint32_t uses;   /* of a list: how many values lead to it */
    uint32_t number; /* plus one, once it has one */
};

struct shared_writer {
    struct object_note *notes[HEAP_COUNT]; /* by heap and object */
    value_array numbered;
    struct table texts; /* of `numbered`, by digest */
    uint32_t room;      /* how many more items the current value may spell out */
};

void shared_writer_free(struct shared_writer *shared);

/* ---- Reading: see reader.h. Zeroed, it is ready for one moment's facts. ---- */

struct shared_value {
    uint32_t number;
    struct value value;
    bool is_filled;
    uint32_t carried_as; /* its index among the values that are carried along, or NONE */
    struct place place;  /* of its first use */
};

struct shared_reader {
    ARRAY(struct shared_value) values;
    struct table by_number;
    /* Equal texts and points become one object, since they may have been one. */
    value_array fixed;
    struct table by_items;
    value_array pending; /* the items of the lists that are being read */
};

void shared_reader_free(struct shared_reader *shared);

#endif
