/* The terminfo strings that are sent beside ncurses' own. Any but `move` may be NULL. */
#ifndef KOMA_SCREEN_TERMINFO_H
#define KOMA_SCREEN_TERMINFO_H

#include "core/base/buffer.h"

struct terminfo {
    const char *move, *down, *erase_right, *erase_all, *reset_pen;
    const char *margins, *scroll_up, *scroll_down;
    const char *delete_one, *delete_many, *insert_many, *insert_on, *insert_off;
    const char *alternate_on, *alternate_off, *cursor_off, *cursor_on;
};

/* Reads the entry that ncurses has just loaded, and hides from ncurses what it must not use. */
struct terminfo terminfo_take(void);

/* Each adds nothing for a string that is NULL. */
void terminfo_add(struct buffer *out, const char *string);
void terminfo_add_with(struct buffer *out, const char *string, int32_t first, int32_t second);

#endif
