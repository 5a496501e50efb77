#include "tui/input/keymap.h"

#include <stdio.h>
#include <string.h>

#include "core/base/array.h"
#include "core/base/error.h"

static const struct {
    const char *name;
    uint8_t buttons;
} ROLES[ROLE_COUNT] = {
    [ROLE_NONE] = {"none", 0},
    [ROLE_LEFT] = {"left", 1 << KOMA_LEFT},
    [ROLE_RIGHT] = {"right", 1 << KOMA_RIGHT},
    [ROLE_UP] = {"up", 1 << KOMA_UP},
    [ROLE_DOWN] = {"down", 1 << KOMA_DOWN},
    [ROLE_UP_LEFT] = {"up-left", 1 << KOMA_UP | 1 << KOMA_LEFT},
    [ROLE_UP_RIGHT] = {"up-right", 1 << KOMA_UP | 1 << KOMA_RIGHT},
    [ROLE_DOWN_LEFT] = {"down-left", 1 << KOMA_DOWN | 1 << KOMA_LEFT},
    [ROLE_DOWN_RIGHT] = {"down-right", 1 << KOMA_DOWN | 1 << KOMA_RIGHT},
    [ROLE_ACTION] = {"action", 1 << KOMA_ACTION},
    [ROLE_DASH] = {"dash", 1 << KOMA_DASH},
    [ROLE_STOP] = {"stop", 0},
    [ROLE_STRAFE] = {"strafe", 0},
    [ROLE_STICKY] = {"sticky", 0},
    [ROLE_OVERLAY] = {"overlay", 0},
    [ROLE_PAUSE] = {"pause", 0},
};

static const char DEFAULT_KEYS[] =
    "left=left+a+h+4,right=right+d+l+6,up=up+w+k+8,down=down+s+j+2,"
    "up-left=q+y+7+home,up-right=e+u+9+pgup,down-left=z+b+1+end,down-right=c+n+3+pgdn,"
    "action=space+enter,dash=tab+shift,stop=x+5+begin,strafe=f+0,sticky=m,overlay=o,pause=esc+p";

static const struct {
    const char *name, *keys;
} PRESETS[] = {
    {"diamond",
     "left=left+f+4,right=right+h+6,up=up+t+8,down=down+b+2,up-left=r+7+home,"
     "up-right=y+9+pgup,down-left=v+1+end,down-right=n+3+pgdn,stop=g+5+begin,strafe=s+0"},
    {"azerty", "left=left+q+h+4,up=up+z+k+8,up-left=a+y+7+home,down-left=w+b+1+end"},
    {"dvorak", "left=left+a+4,right=right+e+6,up=up+comma+8,down=down+o+2,up-left='+7+home,"
               "up-right=.+9+pgup,down-left=;+1+end,down-right=j+3+pgdn,stop=q+5+begin,"
               "strafe=u+0,overlay=r"},
};

/* Takes what comes before the first separator off `rest`, without the spaces round it. */
static struct word take(struct word *rest, char separator)
{
    struct word piece;
    word_split(rest, separator, &piece);
    while (piece.length > 0 && *piece.text == ' ')
        piece = (struct word){piece.text + 1, piece.length - 1};
    while (piece.length > 0 && piece.text[piece.length - 1] == ' ')
        piece.length--;
    return piece;
}

static bool refuse(koma_error *error, const char *what, struct word piece, const char *advice)
{
    return error_set(error, KOMA_BAD_ARGUMENT, (struct place){0}, "unknown %s \"%.*s\"; %s", what,
                     (int)piece.length, piece.text, advice);
}

/* Drops the bindings of a key, and those of a role. */
static void unbind(struct keymap *keymap, uint32_t code, enum key_role role)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < keymap->count; i++)
        if (keymap->bindings[i].code != code && keymap->bindings[i].role != role)
            keymap->bindings[kept++] = keymap->bindings[i];
    keymap->count = kept;
}

static bool bind_keys(struct keymap *keymap, enum key_role role, struct word keys,
                      koma_error *error)
{
    unbind(keymap, 0, role);
    while (keys.length > 0) {
        const struct word key = take(&keys, '+');
        const uint32_t code = key_named(key.text, key.length);
        if (!code)
            return refuse(error, "key", key,
                          "give one character, or a name such as space, enter, left or f1");
        unbind(keymap, code, ROLE_NONE);
        if (keymap->count == BINDINGS_MAX)
            return error_set(error, KOMA_OVER_LIMIT, (struct place){0},
                             "at most %d keys can be bound", BINDINGS_MAX);
        if (role != ROLE_NONE)
            keymap->bindings[keymap->count++] =
                (struct binding){.code = code, .role = role, .chosen = true};
    }
    return true;
}

static bool refuse_control(koma_error *error, struct word name)
{
    return refuse(error, "control", name,
                  "there are left, right, up, down, up-left, up-right, down-left, down-right, "
                  "action, dash, stop, strafe, sticky, overlay, pause, none and the game's own "
                  "buttons");
}

static bool bind_button(struct keymap *keymap, struct word name, struct word keys,
                        koma_error *error)
{
    uint32_t index = 0;
    while (index < keymap->button_count && !names_equal(word_of(keymap->buttons[index]), name))
        index++;
    if (index == BUTTON_ROLES || name.length > NAME_MAX_BYTES)
        return refuse_control(error, name);
    snprintf(keymap->buttons[index], sizeof *keymap->buttons, "%.*s", (int)name.length, name.text);
    keymap->button_count += index == keymap->button_count;
    return bind_keys(keymap, (enum key_role)(ROLE_BUTTON + index), keys, error);
}

/* Its keys are not the player's choice. */
static void bind_defaults(struct keymap *keymap)
{
    keymap_parse(keymap, DEFAULT_KEYS, NULL);
    for (uint32_t i = 0; i < keymap->count; i++)
        keymap->bindings[i].chosen = keymap->bindings[i].role >= ROLE_BUTTON;
}

static bool apply(struct keymap *keymap, struct word item, koma_error *error)
{
    if (word_is(item, "default")) {
        bind_defaults(keymap);
        return true;
    }
    if (!memchr(item.text, '=', item.length)) {
        for (size_t i = 0; i < LENGTH(PRESETS); i++)
            if (word_is(item, PRESETS[i].name))
                return keymap_parse(keymap, PRESETS[i].keys, error);
        return refuse(error, "preset", item,
                      "give default, diamond, azerty, dvorak, or bindings such as up=i,down=k");
    }
    const struct word name = take(&item, '=');
    for (enum key_role role = ROLE_NONE; role < ROLE_COUNT; role++)
        if (word_is(name, ROLES[role].name))
            return bind_keys(keymap, role, item, error);
    return bind_button(keymap, name, item, error);
}

void keymap_init(struct keymap *keymap)
{
    keymap->count = keymap->button_count = 0;
    bind_defaults(keymap);
}

bool keymap_parse(struct keymap *keymap, const char *list, koma_error *error)
{
    struct word rest = word_of(list);
    do {
        if (!apply(keymap, take(&rest, ','), error))
            return false;
    } while (rest.length > 0);
    return true;
}

static enum key_role role_of(const struct keymap *keymap, uint32_t code, bool lent)
{
    for (uint32_t i = 0; i < keymap->count; i++)
        if (keymap->bindings[i].code == code && keymap->bindings[i].lent == lent)
            return keymap->bindings[i].role;
    return ROLE_NONE;
}

/* The code by which a key is bound. */
static uint32_t bound_code(const struct keymap *keymap, struct key key)
{
    const uint32_t code = key.code == CODE_RIGHT_SHIFT ? CODE_SHIFT : key.code;
    return role_of(keymap, code, false) != ROLE_NONE ? code : key_meaning(key);
}

enum key_role keymap_find(const struct keymap *keymap, struct key key)
{
    return role_of(keymap, bound_code(keymap, key), false);
}

enum key_role keymap_find_for_window(const struct keymap *keymap, struct key key)
{
    const enum key_role lent = role_of(keymap, bound_code(keymap, key), true);
    return lent == ROLE_UP || lent == ROLE_DOWN || lent == ROLE_ACTION ? lent
                                                                       : keymap_find(keymap, key);
}

uint32_t keymap_count_keys(const struct keymap *keymap, enum key_role role)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < keymap->count; i++)
        count += keymap->bindings[i].role == role;
    return count;
}

uint32_t keymap_key(const struct keymap *keymap, enum key_role role, uint32_t index)
{
    for (uint32_t i = 0; i < keymap->count; i++)
        if (keymap->bindings[i].role == role && index-- == 0)
            return keymap->bindings[i].lent ? 0 : keymap->bindings[i].code;
    return 0;
}

const char *keymap_role_name(const struct keymap *keymap, enum key_role role)
{
    return role < ROLE_COUNT ? ROLES[role].name : keymap->buttons[role - ROLE_BUTTON];
}

uint8_t role_buttons(enum key_role role)
{
    return role < ROLE_COUNT ? ROLES[role].buttons : 0;
}

/* ---- A game's own buttons ---- */

/* The role that a map gives the keymap's `index`th button, or ROLE_NONE. */
static enum key_role role_in_map(const struct keymap *keymap, uint32_t index, const koma_map *map)
{
    koma_button button = KOMA_LEFT;
    return map && koma_map_find_button(map, keymap->buttons[index], &button) &&
                   button >= KOMA_OWN_BUTTON
               ? (enum key_role)(ROLE_BUTTON + (uint32_t)(button - KOMA_OWN_BUTTON))
               : ROLE_NONE;
}

bool keymap_check(const struct keymap *keymap, const koma_map *map, koma_error *error)
{
    for (uint32_t i = 0; i < keymap->button_count; i++)
        if (role_in_map(keymap, i, map) == ROLE_NONE)
            return refuse_control(error, word_of(keymap->buttons[i]));
    return true;
}

/* Numbers the buttons as the map does. Returns the set of those that the player has bound. */
static uint32_t renumber_buttons(struct keymap *keymap, const koma_map *map)
{
    uint32_t bound = 0;
    for (uint32_t i = 0; i < keymap->button_count; i++)
        bound |= role_own_buttons(role_in_map(keymap, i, map));
    for (struct binding *at = keymap->bindings; at < keymap->bindings + keymap->count; at++)
        if (at->role >= ROLE_BUTTON)
            at->role = role_in_map(keymap, at->role - ROLE_BUTTON, map);
    unbind(keymap, 0, ROLE_NONE);
    return bound;
}

static bool borrow_key(struct keymap *keymap, uint32_t code, enum key_role role)
{
    for (struct binding *at = keymap->bindings; at < keymap->bindings + keymap->count; at++) {
        if (at->code == code && at->chosen)
            return false;
        at->lent |= at->code == code;
    }
    keymap->bindings[keymap->count++] = (struct binding){.code = code, .role = role};
    return true;
}

/* Shift does not count as one, since most terminals do not report it. */
static bool has_lent_its_keys(const struct keymap *keymap, enum key_role role)
{
    bool any_lent = false;
    for (const struct binding *at = keymap->bindings; at < keymap->bindings + keymap->count; at++) {
        if (at->role == role && !at->lent && at->code != CODE_SHIFT)
            return false;
        any_lent |= at->role == role && at->lent;
    }
    return any_lent;
}

static void give_free_key(struct keymap *keymap, enum key_role role)
{
    for (const char *key = "abcdefghijklmnopqrstuvwxyz,./;'[]-=\\`1234567890!@#$%^&*()"; *key;
         key++) {
        if (role_of(keymap, (uint32_t)*key, false) == ROLE_NONE) {
            borrow_key(keymap, (uint32_t)*key, role);
            return;
        }
    }
}

uint32_t keymap_fit(struct keymap *keymap, const koma_map *map)
{
    const uint32_t bound = renumber_buttons(keymap, map);
    uint32_t displaced = 0;
    for (keymap->button_count = 0;; keymap->button_count++) {
        const uint32_t index = keymap->button_count;
        const koma_button_info info = koma_map_button(map, (koma_button)(KOMA_OWN_BUTTON + index));
        const enum key_role role = (enum key_role)(ROLE_BUTTON + index);
        if (!info.name)
            break;
        snprintf(keymap->buttons[index], sizeof *keymap->buttons, "%s", info.name);
        if (!(bound & role_own_buttons(role)) &&
            !borrow_key(keymap, key_named(info.key, strlen(info.key)), role))
            displaced |= role_own_buttons(role);
    }
    for (enum key_role role = ROLE_LEFT; role <= ROLE_LAST_BUTTON; role++)
        if (displaced & role_own_buttons(role) || has_lent_its_keys(keymap, role))
            give_free_key(keymap, role);
    return displaced;
}
