#include "tui/input/keymap.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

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

static const struct {
    const char *name;
    uint32_t code;
} NAMED_KEYS[] = {
    {"Left", CODE_LEFT},     {"Right", CODE_RIGHT},    {"Up", CODE_UP},
    {"Down", CODE_DOWN},     {"Space", ' '},           {"Enter", CODE_ENTER},
    {"Tab", CODE_TAB},       {"Esc", CODE_ESCAPE},     {"Backspace", CODE_BACKSPACE},
    {"Shift", CODE_SHIFT},   {"Home", CODE_HOME},      {"End", CODE_END},
    {"PgUp", CODE_PAGE_UP},  {"PgDn", CODE_PAGE_DOWN}, {"Begin", CODE_BEGIN},
    {"Insert", CODE_INSERT}, {"Delete", CODE_DELETE},  {"Comma", ','},
    {"Plus", '+'},
};

static const char DEFAULT_KEYS[] =
    "left=left+a+h+4,right=right+d+l+6,up=up+w+k+8,down=down+s+j+2,"
    "up-left=q+y+7+home,up-right=e+u+9+pgup,down-left=z+b+1+end,down-right=c+n+3+pgdn,"
    "action=space+enter,dash=tab+shift,stop=x+5+begin,strafe=f+0,sticky=m,overlay=o,pause=esc+p";

static const struct {
    const char *name, *keys;
} PRESETS[] = {
    {"default", DEFAULT_KEYS},
    {"diamond",
     "left=left+f+4,right=right+h+6,up=up+t+8,down=down+b+2,up-left=r+7+home,"
     "up-right=y+9+pgup,down-left=v+1+end,down-right=n+3+pgdn,stop=g+5+begin,strafe=s+0"},
    {"azerty", "left=left+q+h+4,up=up+z+k+8,up-left=a+y+7+home,down-left=w+b+1+end"},
    {"dvorak", "left=left+a+4,right=right+e+6,up=up+comma+8,down=down+o+2,up-left='+7+home,"
               "up-right=.+9+pgup,down-left=;+1+end,down-right=j+3+pgdn,stop=q+5+begin,"
               "strafe=u+0,overlay=r"},
};

/* A piece of the list. */
struct list_part {
    const char *at;
    size_t size;
};

/* Takes what comes before the first separator off `rest`, without the spaces round it. */
static struct list_part take(struct list_part *rest, char separator)
{
    const char *found = memchr(rest->at, separator, rest->size);
    struct list_part piece = {rest->at, found ? (size_t)(found - rest->at) : rest->size};
    const size_t taken = piece.size + (found != NULL);
    *rest = (struct list_part){rest->at + taken, rest->size - taken};
    while (piece.size > 0 && piece.at[0] == ' ')
        piece = (struct list_part){piece.at + 1, piece.size - 1};
    while (piece.size > 0 && piece.at[piece.size - 1] == ' ')
        piece.size--;
    return piece;
}

static bool spells(struct list_part piece, const char *word)
{
    return strlen(word) == piece.size && strncasecmp(piece.at, word, piece.size) == 0;
}

static bool refuse(koma_error *error, const char *what, struct list_part piece, const char *advice)
{
    return error_set(error, KOMA_BAD_ARGUMENT, (struct place){0}, "unknown %s \"%.*s\"; %s", what,
                     (int)piece.size, piece.at, advice);
}

/* 0 for none. */
static uint32_t code_named(struct list_part piece)
{
    for (size_t i = 0; i < LENGTH(NAMED_KEYS); i++)
        if (spells(piece, NAMED_KEYS[i].name))
            return NAMED_KEYS[i].code;
    char name[KEY_NAME_BYTES];
    for (uint32_t code = CODE_F1; code <= CODE_F12; code++)
        if (spells(piece, key_name(code, name)))
            return code;

    utf8proc_int32_t character;
    const utf8proc_ssize_t size = (utf8proc_ssize_t)piece.size;
    if (utf8proc_iterate((const uint8_t *)piece.at, size, &character) != size || character <= ' ')
        return 0;
    return (uint32_t)utf8proc_tolower(character);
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

static bool bind_keys(struct keymap *keymap, enum key_role role, struct list_part keys,
                      koma_error *error)
{
    unbind(keymap, 0, role);
    while (keys.size > 0) {
        const struct list_part key = take(&keys, '+');
        const uint32_t code = code_named(key);
        if (!code)
            return refuse(error, "key", key,
                          "give one character, or a name such as space, enter, left or f1");
        unbind(keymap, code, ROLE_NONE);
        if (keymap->count == BINDINGS_MAX)
            return error_set(error, KOMA_OVER_LIMIT, (struct place){0},
                             "at most %d keys can be bound", BINDINGS_MAX);
        if (role != ROLE_NONE)
            keymap->bindings[keymap->count++] = (struct binding){code, role};
    }
    return true;
}

static bool apply(struct keymap *keymap, struct list_part item, koma_error *error)
{
    if (!memchr(item.at, '=', item.size)) {
        for (size_t i = 0; i < LENGTH(PRESETS); i++)
            if (spells(item, PRESETS[i].name))
                return keymap_parse(keymap, PRESETS[i].keys, error);
        return refuse(error, "preset", item,
                      "give default, diamond, azerty, dvorak, or bindings such as up=i,down=k");
    }
    const struct list_part name = take(&item, '=');
    for (enum key_role role = ROLE_NONE; role < ROLE_COUNT; role++)
        if (spells(name, ROLES[role].name))
            return bind_keys(keymap, role, item, error);
    return refuse(error, "control", name,
                  "there are left, right, up, down, up-left, up-right, down-left, down-right, "
                  "action, dash, stop, strafe, sticky, overlay, pause and none");
}

void keymap_init(struct keymap *keymap)
{
    keymap->count = 0;
    keymap_parse(keymap, DEFAULT_KEYS, NULL);
}

bool keymap_parse(struct keymap *keymap, const char *list, koma_error *error)
{
    struct list_part rest = {list, strlen(list)};
    do {
        if (!apply(keymap, take(&rest, ','), error))
            return false;
    } while (rest.size > 0);
    return true;
}

static enum key_role role_of(const struct keymap *keymap, uint32_t code)
{
    for (uint32_t i = 0; i < keymap->count; i++)
        if (keymap->bindings[i].code == code)
            return keymap->bindings[i].role;
    return ROLE_NONE;
}

enum key_role keymap_find(const struct keymap *keymap, struct key key)
{
    const enum key_role role =
        role_of(keymap, key.code == CODE_RIGHT_SHIFT ? CODE_SHIFT : key.code);
    return role != ROLE_NONE ? role : role_of(keymap, key_meaning(key));
}

uint32_t keymap_key(const struct keymap *keymap, enum key_role role, uint32_t index)
{
    for (uint32_t i = 0; i < keymap->count; i++)
        if (keymap->bindings[i].role == role && index-- == 0)
            return keymap->bindings[i].code;
    return 0;
}

const char *role_name(enum key_role role)
{
    return ROLES[role].name;
}

uint8_t role_buttons(enum key_role role)
{
    return ROLES[role].buttons;
}

const char *key_name(uint32_t code, char name[KEY_NAME_BYTES])
{
    const char *word = code == CODE_RIGHT_SHIFT ? "Shift" : "Other";
    for (size_t i = 0; i < LENGTH(NAMED_KEYS); i++)
        if (NAMED_KEYS[i].code == code)
            word = NAMED_KEYS[i].name;

    if (code >= CODE_F1 && code <= CODE_F12)
        snprintf(name, KEY_NAME_BYTES, "F%d", (int)(code - CODE_F1) + 1);
    else if (code > ' ' && code < CODE_LEFT && code != CODE_BACKSPACE)
        name[utf8proc_encode_char((utf8proc_int32_t)code, (uint8_t *)name)] = '\0';
    else
        snprintf(name, KEY_NAME_BYTES, "%s", word);
    return name;
}
