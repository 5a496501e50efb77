#include "tui/screen/entry.h"

#include <limits.h>

#include "core/base/error.h"
#include "core/koma_draw.h"
#include "tui/screen/pen.h"
#include "tui/system/terminfo_entry.h"

#define COPY_NAME "koma-colors"

static const struct capability CHANGES[] = {
    {"colors", .number = 2 * KOMA_COLOR_RGB},
    {"pairs", .number = SHRT_MAX},
    {"setaf", .string = PEN_SET_COLOR},
    {"setab", .string = PEN_SET_BACKGROUND},
    {"op", .string = "\033[39;49m"},
    /* With no way to scroll back, ncurses does not look for scrolls. shift.c finds them. */
    {.name = "ri"},
    {.name = "rin"},
    {.name = "il"},
    {.name = "il1"},
    /* ncurses spells out every way to make a move before it picks one, and these seldom win. */
    {.name = "home"},
    {.name = "hpa"},
    {.name = "vpa"},
    {.name = "cud"},
    {.name = "cuu"},
    {.name = "cuu1"},
    {.name = "cuf1"},
    /* Last, since it is left out where a line feed is not the way down. */
    {"cud1", .string = PEN_DOWN},
};

static enum color_depth own_depth(void)
{
    const int colors = tigetnum("colors");
    if (colors >= 256)
        return tigetflag("RGB") > 0 || tigetflag("Tc") > 0 ? DEPTH_TRUE : DEPTH_256;
    if (colors >= 8)
        return colors >= 16 ? DEPTH_16 : DEPTH_8;
    return DEPTH_NONE;
}

/* NULL if memory runs out, or if ncurses ignores TERMINFO, as some builds do for root. */
static SCREEN *start_with_copy(const struct terminfo *own, FILE *out)
{
    const char *before = getenv("TERMINFO");
    char *kept = before ? strdup(before) : NULL;
    const bool feeds = own->down && strcmp(own->down, "\n") == 0;
    const struct entry_def copy = {COPY_NAME, CHANGES, LENGTH(CHANGES) - !feeds, .inherits = true};
    if ((before && !kept) || !terminfo_entry_offer(&copy)) {
        free(kept);
        return NULL;
    }
    SCREEN *curses = terminfo_exists(COPY_NAME) ? newterm(COPY_NAME, out, stdin) : NULL;
    kept ? setenv("TERMINFO", kept, 1) : unsetenv("TERMINFO");
    free(kept);
    return curses;
}

bool entry_open(struct entry *entry, const char *name, enum color_depth depth, FILE *out,
                koma_error *error)
{
    /* Servers often lack the entries of new terminals, all of which can do what an xterm does. */
    const char *const names[] = {name, "xterm-256color", "xterm", "vt100"};
    for (size_t i = 0; i < LENGTH(names) && !entry->own; i++) {
        entry->name = names[i];
        entry->own = terminfo_load(names[i]);
    }
    if (!entry->own)
        return error_set(error, KOMA_UNREADABLE, (struct place){0},
                         "there is no terminfo entry for this terminal, nor for xterm or vt100");
    entry->terminfo = terminfo_read();
    if (!entry->terminfo.move_to)
        return error_set(error, KOMA_BAD_ARGUMENT, (struct place){0},
                         "a terminal of TERM=%s cannot move its cursor", entry->name);

    const enum color_depth own = entry->own_depth = own_depth();
    entry->depth = depth == DEPTH_DETECT ? own : depth;
    if (entry->depth > own || (own >= DEPTH_256 && entry->depth > DEPTH_NONE))
        entry->curses = start_with_copy(&entry->terminfo, out);
    entry->is_copied = entry->curses != NULL;
    if (!entry->is_copied) {
        /* An entry for direct colour reads the numbers from 8 up as shades of blue. */
        entry->depth = depth_min(entry->depth, own);
        entry->curses = newterm(entry->name, out, stdin);
        if (entry->curses && tigetnum("colors") > 256)
            entry->depth = depth_min(entry->depth, DEPTH_8);
        entry->depth = depth_min(entry->depth, DEPTH_256);
    }
    return entry->curses || error_no_memory(error);
}

void entry_close(struct entry *entry)
{
    if (entry->curses) {
        endwin();
        delscreen(entry->curses);
    }
    terminfo_free(entry->own);
}
