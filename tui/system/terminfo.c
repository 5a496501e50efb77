#include "tui/system/terminfo.h"

#include <curses.h>
#include <string.h>
#include <term.h>

/* tputs gives its callback no context. */
static struct buffer *collecting;

struct term *terminfo_load(const char *name)
{
    int found;
    return name && *name && setupterm(name, -1, &found) == OK ? cur_term : NULL;
}

void terminfo_free(struct term *entry)
{
    if (entry)
        del_curterm(entry);
}

bool terminfo_exists(const char *name)
{
    struct term *entry = terminfo_load(name);
    const bool exists = entry != NULL;
    terminfo_free(entry);
    return exists;
}

static const char *shorter(const char *a, const char *b)
{
    return !a || (b && strlen(b) < strlen(a)) ? b : a;
}

struct terminfo terminfo_read(void)
{
    return (struct terminfo){
        .move_to = cursor_address,
        .move_to_row = row_address,
        .home = cursor_home,
        .down = cursor_down,
        .next_row = shorter(cursor_down, newline),
        .erase_right = clr_eol,
        .margins = change_scroll_region,
        .scroll_up = scroll_forward,
        .scroll_down = scroll_reverse,
        .delete_one = delete_character,
        .delete_many = parm_dch,
        .insert_many = parm_ich,
        .insert_on = enter_insert_mode,
        .insert_off = exit_insert_mode,
        .alternate_on = enter_ca_mode,
        .alternate_off = exit_ca_mode,
        .cursor_off = cursor_invisible,
        .cursor_on = cursor_normal,
        .wraps_late = eat_newline_glitch,
        .erases_in_color = back_color_erase,
    };
}

static int collect(int byte)
{
    buffer_add(collecting, &(char){(char)byte}, 1);
    return byte;
}

void terminfo_add(struct buffer *out, const char *string)
{
    collecting = out;
    if (string)
        tputs(string, 1, collect);
    collecting = NULL;
}

void terminfo_add_with(struct buffer *out, const char *string, int32_t first, int32_t second)
{
    if (string)
        terminfo_add(out, tiparm(string, (int)first, (int)second));
}
