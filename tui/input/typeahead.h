/*
 * Keys that have arrived and wait for their turn. The game can take only one tap at a time, so
 * those that come together, or faster than it moves, wait here and none is lost.
 */
#ifndef KOMA_INPUT_TYPEAHEAD_H
#define KOMA_INPUT_TYPEAHEAD_H

#include "tui/input/cadence.h"
#include "tui/input/keymap.h"

enum {
    TYPEAHEAD_MAX = 32
};

/* A key, with what its binding and its timing say of it. */
struct keystroke {
    struct key key;
    enum key_role role;
    enum beat beat;
    bool batched, again; /* as in struct cadence */
    int64_t at_ms;
};

/* Oldest first. Zeroed, it is empty. */
struct typeahead {
    struct keystroke at[TYPEAHEAD_MAX];
    uint32_t count;
};

/* When it is full the oldest goes, so that a release or a stop always gets in. */
void typeahead_add(struct typeahead *typeahead, struct keystroke keystroke);

/* It must not be empty. */
struct keystroke typeahead_take(struct typeahead *typeahead);

/* Forgets the moves that have not been made. */
void typeahead_drop_taps(struct typeahead *typeahead);

#endif
