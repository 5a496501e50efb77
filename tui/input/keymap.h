/* Which key does what. */
#ifndef KOMA_INPUT_KEYMAP_H
#define KOMA_INPUT_KEYMAP_H

#include <stddef.h>

#include "core/koma.h"
#include "tui/input/report.h"

/* What a key is bound to. The manual and --keys call it a control. */
enum key_role {
    ROLE_NONE,
    ROLE_LEFT,
    ROLE_RIGHT,
    ROLE_UP,
    ROLE_DOWN,
    ROLE_UP_LEFT,
    ROLE_UP_RIGHT,
    ROLE_DOWN_LEFT,
    ROLE_DOWN_RIGHT,
    ROLE_ACTION,
    ROLE_DASH,
    ROLE_STOP,
    ROLE_STRAFE,
    ROLE_STICKY,
    ROLE_OVERLAY,
    ROLE_PAUSE,
    ROLE_COUNT,
};

enum {
    BINDINGS_MAX = 128,
    KEY_NAME_BYTES = 12,
};

struct binding {
    uint32_t code;
    enum key_role role;
};

/* In the order in which hints name the keys. A key has at most one binding. */
struct keymap {
    struct binding bindings[BINDINGS_MAX];
    uint32_t count;
};

void keymap_init(struct keymap *keymap);

/* Applies a list such as "diamond,action=j+enter": presets, and roles with all their keys. A key
 * that is named loses its old role. On failure the keymap is not to be used. */
bool keymap_parse(struct keymap *keymap, const char *list, koma_error *error);

enum key_role keymap_find(const struct keymap *keymap, struct key key);

/* A role's `index`th key, or 0. */
uint32_t keymap_key(const struct keymap *keymap, enum key_role role, uint32_t index);

/* As --keys spells it. */
const char *role_name(enum key_role role);

/* The set of buttons that a role holds down, with one bit for each koma_button. */
uint8_t role_buttons(enum key_role role);

static inline bool role_is_direction(enum key_role role)
{
    return role >= ROLE_LEFT && role <= ROLE_DOWN_RIGHT;
}

/* Returns `name`, which holds the key's character or a word such as "Space". */
const char *key_name(uint32_t code, char name[KEY_NAME_BYTES]);

#endif
