/* Which key does what. */
#ifndef KOMA_INPUT_KEYMAP_H
#define KOMA_INPUT_KEYMAP_H

#include <stddef.h>

#include "core/base/words.h"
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
    ROLE_COUNT,               /* of those that are built in */
    ROLE_BUTTON = ROLE_COUNT, /* the first of a game's own buttons; the others follow */
    ROLE_LAST_BUTTON = ROLE_BUTTON + KOMA_LAST_OWN_BUTTON - KOMA_OWN_BUTTON,
};

enum {
    BINDINGS_MAX = 128,
    BUTTON_ROLES = ROLE_LAST_BUTTON - ROLE_BUTTON + 1,
};

struct binding {
    uint32_t code;
    enum key_role role;
    bool chosen; /* by the player, so no game takes it */
    bool lent;   /* a game's button has the key, and this serves only in windows and menus */
};

/* In the order in which hints name the keys. A key has at most one binding that is not lent. */
struct keymap {
    struct binding bindings[BINDINGS_MAX + ROLE_LAST_BUTTON + 1];
    uint32_t count;
    char buttons[BUTTON_ROLES][NAME_MAX_BYTES + 1]; /* the names of the roles from ROLE_BUTTON on */
    uint32_t button_count;
};

void keymap_init(struct keymap *keymap);

/* Applies a list such as "diamond,action=j+enter": presets, and roles with all their keys. A key
 * that is named loses its old role. A name that is no built-in role is taken for a game's button.
 * On failure the keymap is not to be used. */
bool keymap_parse(struct keymap *keymap, const char *list, koma_error *error);

/* Refuses a keymap that names a button which the map lacks. `map` may be NULL. */
bool keymap_check(const struct keymap *keymap, const koma_map *map, koma_error *error);

/* Adds a map's buttons to the player's keymap, which gives the one to play it with. A button takes
 * its key unless the player has chosen that for something else. Whatever is left with no key gets
 * one that is free. Returns the set of buttons that had to give way. */
uint32_t keymap_fit(struct keymap *keymap, const koma_map *map);

enum key_role keymap_find(const struct keymap *keymap, struct key key);

/* The same while a window or a menu is open, where lent keys still steer and answer. */
enum key_role keymap_find_for_window(const struct keymap *keymap, struct key key);

/* A role's `index`th key; or 0, as for one that is lent. */
uint32_t keymap_key(const struct keymap *keymap, enum key_role role, uint32_t index);
uint32_t keymap_count_keys(const struct keymap *keymap, enum key_role role);

/* As --keys spells it. */
const char *keymap_role_name(const struct keymap *keymap, enum key_role role);

/* The set of built-in buttons that a role holds down, with one bit for each koma_button. */
uint8_t role_buttons(enum key_role role);

static inline bool role_is_direction(enum key_role role)
{
    return role >= ROLE_LEFT && role <= ROLE_DOWN_RIGHT;
}

/* The set of the game's own buttons that a role of a fitted keymap holds down. */
static inline uint32_t role_own_buttons(enum key_role role)
{
    return role >= ROLE_BUTTON ? KOMA_BUTTON_BIT(KOMA_OWN_BUTTON) << (role - ROLE_BUTTON) : 0;
}

#endif
