/* What the user's environment says that the terminal can show. */
#ifndef KOMA_SCREEN_USER_LOOK_H
#define KOMA_SCREEN_USER_LOOK_H

#include "tui/draw/look.h"

/* Follows the user's locale and NO_COLOR. It sets the process's LC_CTYPE. */
struct look look_for_terminal(void);

/* Gives the process a UTF-8 LC_CTYPE unless it has one, since ncurses encodes by the locale. */
void locale_use_utf8(void);

#endif
