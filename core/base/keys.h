/* The keys of a keyboard, as maps and options name them. */
#ifndef KOMA_BASE_KEYS_H
#define KOMA_BASE_KEYS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A key's code is the character that it types, in lower case, or one of these. The keypad's
 * keys have the codes of their twins on the main keyboard. */
enum key_code {
    CODE_TAB = '\t',
    CODE_ENTER = '\r',
    CODE_ESCAPE = 0x1b,
    CODE_BACKSPACE = 0x7f,

    CODE_LEFT = 0x110000, /* past Unicode */
    CODE_RIGHT,
    CODE_UP,
    CODE_DOWN,
    CODE_HOME,
    CODE_END,
    CODE_PAGE_UP,
    CODE_PAGE_DOWN,
    CODE_BEGIN, /* the middle of the keypad */
    CODE_INSERT,
    CODE_DELETE,
    CODE_SHIFT,
    CODE_RIGHT_SHIFT,
    CODE_OTHER, /* one that has no use here, such as Ctrl or Volume Up */
    CODE_F1,
    CODE_F12 = CODE_F1 + 11,
};

enum {
    KEY_NAME_BYTES = 12
};

/* The code of one character, or of a word such as "space" in any case; or 0. */
uint32_t key_named(const char *name, size_t length);

/* Whether a player's text may have it. Control characters, and those that break a line or reorder
 * one, could garble what stands around them. */
bool character_can_be_typed(int32_t code);

/* Returns `name`, which holds the key's character or a word such as "Space". */
const char *key_spell(uint32_t code, char name[KEY_NAME_BYTES]);

#endif
