/* What the user's environment says that the terminal can show. */
#ifndef KOMA_SCREEN_USER_CAPS_H
#define KOMA_SCREEN_USER_CAPS_H

#include "core/koma_draw.h"

/* Follows the user's locale. It sets the process's LC_CTYPE. */
koma_display_caps caps_for_terminal(void);

/* Gives the process a UTF-8 LC_CTYPE unless it has one, since ncurses encodes by the locale. */
void locale_use_utf8(void);

#endif
