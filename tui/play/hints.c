#include "tui/play/hints.h"

#include <stdio.h>
#include <string.h>

#include "core/base/array.h"

enum {
    GROUP_KEYS = 4
};

/* A row is shown when all that it needs is so. */
enum need {
    NEEDS_NOTHING,
    NEEDS_RELEASES = 1 << 0,
    NEEDS_NO_RELEASES = 1 << 1,
    /* Only the built-in movement models are known to strafe, and to go where the player clicks. */
    NEEDS_BUILT_IN_MODEL = 1 << 2,
    NEEDS_OWN_MODEL = 1 << 3,
    NEEDS_TOP_VIEW = 1 << 4,
    NEEDS_SIDE_VIEW = 1 << 5,
};

/* Four roles make a group, which is named by their first keys, their second keys, and so on. */
static const struct {
    enum key_role roles[GROUP_KEYS];
    const char *meaning;
    uint32_t needs;
} ROWS[] = {
    {{ROLE_UP, ROLE_LEFT, ROLE_DOWN, ROLE_RIGHT},
     "move; two at once",
     NEEDS_RELEASES | NEEDS_TOP_VIEW},
    {{ROLE_UP, ROLE_LEFT, ROLE_DOWN, ROLE_RIGHT}, "move", NEEDS_NO_RELEASES | NEEDS_TOP_VIEW},
    {{ROLE_UP, ROLE_LEFT, ROLE_DOWN, ROLE_RIGHT}, "run, jump, drop", NEEDS_SIDE_VIEW},
    {{ROLE_UP_LEFT, ROLE_UP_RIGHT, ROLE_DOWN_LEFT, ROLE_DOWN_RIGHT}, "diagonals", NEEDS_NOTHING},
    {{ROLE_ACTION}, "act; hold to strafe", NEEDS_RELEASES | NEEDS_BUILT_IN_MODEL},
    {{ROLE_ACTION}, "act", NEEDS_RELEASES | NEEDS_OWN_MODEL},
    {{ROLE_ACTION}, "act, talk, fire", NEEDS_NO_RELEASES | NEEDS_TOP_VIEW},
    {{ROLE_ACTION}, "jump, talk", NEEDS_SIDE_VIEW},
    {{ROLE_DASH}, "dash on, off", NEEDS_TOP_VIEW},
    {{ROLE_STRAFE}, "strafe, autofire on, off", NEEDS_BUILT_IN_MODEL},
    {{ROLE_STRAFE}, "hold act on, off", NEEDS_OWN_MODEL},
    {{ROLE_STICKY}, "sticky keys on, off", NEEDS_NO_RELEASES},
    {{ROLE_STOP}, "stop", NEEDS_NO_RELEASES},
    {{ROLE_OVERLAY}, "overlay", NEEDS_NOTHING},
    {{ROLE_PAUSE}, "pause", NEEDS_NOTHING},
};

static const struct {
    uint32_t codes[GROUP_KEYS];
    const char *name; /* "" for one that is not worth the room */
} KNOWN_GROUPS[] = {
    {{CODE_UP, CODE_LEFT, CODE_DOWN, CODE_RIGHT}, "Arrows"},
    {{'k', 'h', 'j', 'l'}, "hjkl"},
    {{'8', '4', '2', '6'}, "keypad"},
    {{'7', '9', '1', '3'}, "keypad"},
    {{CODE_HOME, CODE_PAGE_UP, CODE_END, CODE_PAGE_DOWN}, ""},
    {{CODE_BEGIN}, ""},
};

static void append(char text[HINT_BYTES], const char *separator, const char *more)
{
    const size_t length = strlen(text);
    if (*more)
        snprintf(text + length, HINT_BYTES - length, "%s%s", length > 0 ? separator : "", more);
}

static void append_group(char text[HINT_BYTES], const uint32_t codes[GROUP_KEYS])
{
    for (size_t i = 0; i < LENGTH(KNOWN_GROUPS); i++) {
        if (memcmp(codes, KNOWN_GROUPS[i].codes, sizeof KNOWN_GROUPS[i].codes) == 0) {
            append(text, ", ", KNOWN_GROUPS[i].name);
            return;
        }
    }
    bool letters = true;
    for (size_t i = 0; i < GROUP_KEYS; i++)
        letters &= codes[i] < CODE_LEFT && (codes[i] == 0 || codes[i] > ' ');
    char group[HINT_BYTES] = "";
    char name[KEY_NAME_BYTES];
    for (size_t i = 0; i < GROUP_KEYS; i++)
        if (codes[i])
            append(group, letters ? "" : " ", key_spell(codes[i], name));
    append(text, ", ", group);
}

static void name_keys(char text[HINT_BYTES], const struct keymap *keymap,
                      const enum key_role roles[GROUP_KEYS], bool releases)
{
    text[0] = '\0';
    uint32_t groups = 0;
    for (size_t i = 0; i < GROUP_KEYS; i++) {
        const uint32_t keys = keymap_count_keys(keymap, roles[i]);
        groups = keys > groups ? keys : groups;
    }
    for (uint32_t index = 0; index < groups; index++) {
        uint32_t codes[GROUP_KEYS];
        for (size_t i = 0; i < GROUP_KEYS; i++) {
            codes[i] = keymap_key(keymap, roles[i], index);
            if (codes[i] == CODE_SHIFT && !releases)
                codes[i] = 0;
        }
        append_group(text, codes);
    }
}

void hints_make(struct hints *hints, const struct keymap *keymap, const koma_map *map,
                bool releases, koma_model model)
{
    const bool own = model >= KOMA_OWN_MODEL || model == KOMA_VELOCITY;
    const uint32_t view = NEEDS_TOP_VIEW | (own ? NEEDS_OWN_MODEL : NEEDS_BUILT_IN_MODEL);
    const uint32_t met = (releases ? NEEDS_RELEASES : NEEDS_NO_RELEASES) |
                         (model == KOMA_PLATFORM ? NEEDS_SIDE_VIEW : view);
    for (hints->count = 0; hints->count < keymap->button_count; hints->count++) {
        const uint32_t i = hints->count;
        name_keys(hints->keys[i], keymap, (enum key_role[GROUP_KEYS]){ROLE_BUTTON + i}, releases);
        hints->at[i] =
            (koma_key_hint){hints->keys[i], koma_map_button(map, KOMA_OWN_BUTTON + i).label};
    }
    for (size_t i = 0; i < LENGTH(ROWS); i++) {
        char *keys = hints->keys[hints->count];
        name_keys(keys, keymap, ROWS[i].roles, releases);
        if (keys[0] && !(ROWS[i].needs & ~met))
            hints->at[hints->count++] = (koma_key_hint){keys, ROWS[i].meaning};
    }
    hints->at[hints->count++] =
        (koma_key_hint){"Mouse", own ? "hold to aim" : "click to go, hold to steer"};
    hints->at[hints->count++] = (koma_key_hint){"Ctrl-C", "quit"};
}
