#include "tui/screen/terminfo.h"

#include <curses.h>
#include <term.h>

static char nothing[] = "";

/* tputs gives its callback no context. */
static struct buffer *collecting;

static void hide_capabilities(void)
{
    /* ncurses would guess at scrolls from hashes of rows, which a shift leaves stale. */
    change_scroll_region = scroll_forward = scroll_reverse = parm_index = parm_rindex = NULL;
    insert_line = delete_line = parm_insert_line = parm_delete_line = NULL;

    /* Many terminals that call themselves xterm lack these. */
    repeat_char = NULL;
    back_color_erase = 0;

    /* A terminal that wraps late can take the bottom right cell like any other. The ways round it
     * cost bytes, and leave the cell stale under GNU screen. */
    if (eat_newline_glitch)
        enter_am_mode = exit_am_mode = nothing;
}

struct terminfo terminfo_take(void)
{
    const struct terminfo terminfo = {
        .move = cursor_address,
        .down = cursor_down,
        .erase_right = clr_eol,
        .erase_all = clear_screen,
        .reset_pen = exit_attribute_mode,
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
    };
    hide_capabilities();
    return terminfo;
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
