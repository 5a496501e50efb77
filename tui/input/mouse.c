#include "tui/input/mouse.h"

#include <curses.h>
#include <unistd.h>

#include "core/base/fixed.h"
#include "tui/system/terminfo.h"

#define ENTRY "xterm"

enum {
    MOTION_BIT = 32,
    FIRST_EXTRA_BUTTON = 128, /* such as Back, which ncurses takes for the main button */
};

static SCREEN *reader;
/* Resizing the drawing screen resizes this one's windows too, and reading from a window would then
 * refresh it past their ends. A pad is never resized, and reading does not refresh it. */
static WINDOW *reader_pad;
static int reader_pipe[2];

static void open_reader(void)
{
    if (!terminfo_exists(ENTRY) || pipe(reader_pipe) != 0)
        return;
    static FILE *input;
    static FILE *output;
    input = fdopen(reader_pipe[0], "r");
    output = fopen("/dev/null", "w");
    reader = input && output ? newterm(ENTRY, output, input) : NULL;
    reader_pad = reader ? newpad(1, 1) : NULL;
    if (!reader_pad)
        return;
    noecho();
    keypad(reader_pad, TRUE);
    nodelay(reader_pad, TRUE);
    mouseinterval(0);
    mousemask(ALL_MOUSE_EVENTS | REPORT_MOUSE_POSITION, NULL);
}

static bool has_reader(void)
{
    static bool tried;
    if (!tried) {
        tried = true;
        SCREEN *const drawing = set_term(NULL);
        open_reader();
        set_term(drawing);
    }
    return reader_pad;
}

/* The event has no bit set if ncurses makes nothing of the report. */
static MEVENT get_event(struct mouse_report report)
{
    /* ncurses blocks on a negative number, which some terminals send for a drag past the edge. */
    dprintf(reader_pipe[1], "\033[<%d;%d;%d%c", (int)report.code, (int)max32(report.x, 1),
            (int)max32(report.y, 1), report.released ? 'm' : 'M');
    SCREEN *const drawing = set_term(reader);
    MEVENT event = {0};
    for (int key; (key = wgetch(reader_pad)) != ERR;)
        if (key == KEY_MOUSE && getmouse(&event) != OK)
            event.bstate = 0;
    set_term(drawing);
    return event;
}

/* ncurses tells a drag from a press only by whether it has the button down. So after a release
 * that was lost, as to Ctrl-Z, it needs one made up. */
static MEVENT get_press(struct mouse_report press)
{
    const MEVENT event = get_event(press);
    if (!(event.bstate & REPORT_MOUSE_POSITION))
        return event;
    struct mouse_report release = press;
    release.released = true;
    get_event(release);
    return get_event(press);
}

bool mouse_decode(struct mouse_report report, bool *held, struct mouse *mouse)
{
    if (report.code < 0 || report.code >= FIRST_EXTRA_BUTTON || !has_reader())
        return false;
    const bool moved = report.code & MOTION_BIT;
    const MEVENT event = moved || report.released ? get_event(report) : get_press(report);

    *mouse = (struct mouse){GESTURE_DRAG, event.x, event.y};
    if (moved)
        return *held && event.bstate & REPORT_MOUSE_POSITION;
    if (event.bstate & (BUTTON1_PRESSED | BUTTON1_RELEASED)) {
        *held = event.bstate & BUTTON1_PRESSED;
        mouse->gesture = *held ? GESTURE_PRESS : GESTURE_RELEASE;
        return true;
    }
    mouse->gesture = event.bstate & BUTTON4_PRESSED ? GESTURE_WHEEL_UP : GESTURE_WHEEL_DOWN;
    return event.bstate & (BUTTON4_PRESSED | BUTTON5_PRESSED);
}
