#include "tui/watch/cast_terminal.h"

#include <signal.h>

#include "tui/system/terminfo_entry.h"

#define CSI "\033["

static const char NAME[] = "koma-cast";

/* A VT102's controls, since a cast cannot ask what its player has. It may play in a
 * terminal that is larger than it, so there is no `bce`: an erasure in colour would show past the
 * cast's edge. With `am` and `xenl`, ncurses assumes nothing of the cursor after the last column.
 */
static const struct capability CAPABILITIES[] = {
    {"am", .number = 1},
    {"xenl", .number = 1},
    {"msgr", .number = 1},
    {"cols", .number = 80},
    {"lines", .number = 24},
    {"cr", .string = "\r"},
    {"cub1", .string = "\b"},
    /* A player may turn a line feed into a new line, so one is sent only at the start of a row. */
    {"nel", .string = "\n"},
    {"cuf", .string = CSI "%p1%dC"},
    {"cup", .string = CSI "%i%p1%d;%p2%dH"},
    {"home", .string = CSI "H"},
    {"clear", .string = CSI "H" CSI "2J"},
    {"el", .string = CSI "K"},
    {"csr", .string = CSI "%i%p1%d;%p2%dr"},
    {"ind", .string = "\n"},
    {"ri", .string = "\033M"},
    {"dch1", .string = CSI "P"},
    {"dch", .string = CSI "%p1%dP"},
    {"ich", .string = CSI "%p1%d@"},
    {"civis", .string = CSI "?25l"},
    {"cnorm", .string = CSI "?25h"},
    {"sgr0", .string = CSI "m"},
    {"bold", .string = CSI "1m"},
    {"dim", .string = CSI "2m"},
    {"rev", .string = CSI "7m"},
};

/* ncurses catches these signals. It would repaint the cast after a suspension, and turn an
 * interruption into exit status 1. It leaves SIGTSTP alone for good if that is ignored at first. */
static struct screen *open_without_signal_handlers(enum color_depth depth, koma_error *error)
{
    static const int SIGNALS[] = {SIGTSTP, SIGWINCH, SIGINT, SIGTERM};
    struct sigaction before[LENGTH(SIGNALS)];
    for (size_t i = 0; i < LENGTH(SIGNALS); i++)
        sigaction(SIGNALS[i], NULL, &before[i]);
    signal(SIGTSTP, SIG_IGN);
    struct screen *screen = screen_open(NAME, depth, error);
    for (size_t i = 0; i < LENGTH(SIGNALS); i++)
        sigaction(SIGNALS[i], &before[i], NULL);
    return screen;
}

struct screen *cast_terminal_open(enum color_depth depth, koma_error *error)
{
    if (!terminfo_entry_offer(
            &(struct entry_def){NAME, CAPABILITIES, LENGTH(CAPABILITIES), false})) {
        error_no_memory(error);
        return NULL;
    }
    /* These describe the user's window, and ncurses would start with a screen of that size. */
    unsetenv("LINES");
    unsetenv("COLUMNS");
    return open_without_signal_handlers(depth, error);
}
