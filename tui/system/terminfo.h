/* The terminfo strings that are sent beside ncurses' own. Any but `move_to` may be NULL. */
#ifndef KOMA_SYSTEM_TERMINFO_H
#define KOMA_SYSTEM_TERMINFO_H

#include "core/base/buffer.h"

struct terminfo {
    const char *move_to, *move_to_row, *home, *down, *erase_right;
    const char *next_row; /* from the start of one row to that of the next */
    const char *margins, *scroll_up, *scroll_down;
    const char *delete_one, *delete_many, *insert_many, *insert_on, *insert_off;
    const char *alternate_on, *alternate_off, *cursor_off, *cursor_on;
    bool wraps_late;      /* so writing the bottom right cell does not scroll */
    bool erases_in_color; /* an erased cell takes the current background */
};

/* Makes an entry the current one. NULL if there is none, or no name. */
struct term *terminfo_load(const char *name);
void terminfo_free(struct term *entry);

/* Ask before calling newterm, which leaks when it fails. */
bool terminfo_exists(const char *name);

/* Reads the entry that ncurses has just loaded. */
struct terminfo terminfo_read(void);

/* Each adds nothing for a string that is NULL. */
void terminfo_add(struct buffer *out, const char *string);
void terminfo_add_with(struct buffer *out, const char *string, int32_t first, int32_t second);

#endif
