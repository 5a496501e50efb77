/* Which key does what. */
#ifndef KOMA_INPUT_KEYMAP_H
#define KOMA_INPUT_KEYMAP_H

#include <stddef.h>

#include "core/koma.h"
#include "tui/input/report.h"

enum verb {
    VERB_NONE,
    VERB_LEFT,
    VERB_RIGHT,
    VERB_UP,
    VERB_DOWN,
    VERB_UP_LEFT,
    VERB_UP_RIGHT,
    VERB_DOWN_LEFT,
    VERB_DOWN_RIGHT,
    VERB_ACTION,
    VERB_DASH,
    VERB_STOP,
    VERB_STRAFE,
    VERB_STICKY,
    VERB_OVERLAY,
    VERB_PAUSE,
    VERB_COUNT,
};

enum {
    BINDINGS_MAX = 128,
    KEY_NAME_BYTES = 12,
};

struct binding {
    uint32_t code;
    enum verb verb;
};

/* In the order in which hints name the keys. A key has at most one binding. */
struct keymap {
    struct binding bindings[BINDINGS_MAX];
    uint32_t count;
};

void keymap_init(struct keymap *keymap);

/* Applies a list such as "diamond,action=j+enter": presets, and verbs with all their keys. A key
 * that is named loses its old verb. On failure the keymap is not to be used. */
bool keymap_parse(struct keymap *keymap, const char *list, koma_error *error);

enum verb keymap_find(const struct keymap *keymap, struct key key);

/* A verb's `index`th key, or 0. */
uint32_t keymap_key(const struct keymap *keymap, enum verb verb, uint32_t index);

/* As --keys spells it. */
const char *verb_name(enum verb verb);

/* The set of buttons that a verb holds down, with one bit for each koma_button. */
uint8_t verb_buttons(enum verb verb);

static inline bool verb_is_direction(enum verb verb)
{
    return verb >= VERB_LEFT && verb <= VERB_DOWN_RIGHT;
}

/* Returns `name`, which holds the key's character or a word such as "Space". */
const char *key_name(uint32_t code, char name[KEY_NAME_BYTES]);

#endif
