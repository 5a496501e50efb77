/*
 * Decodes mouse reports through ncurses' getmouse. ncurses blocks on a report that is cut short,
 * and the terminal's own terminfo entry may not know the SGR form. So the reports are framed first,
 * and go whole through a pipe to a second ncurses screen, which is an xterm and draws nothing. That
 * screen opens at the first report, and lasts as long as the process.
 */
#ifndef KOMA_INPUT_MOUSE_H
#define KOMA_INPUT_MOUSE_H

#include "tui/input/report.h"

/* The numbers of a whole report, in the SGR form. */
struct mouse_report {
    int32_t code, x, y;
    bool released;
};

/* `held` follows the main button from call to call. False for a report that is no gesture, such as
 * one of the right button; and for all, on a machine with no terminfo entry for xterm. */
bool mouse_decode(struct mouse_report report, bool *held, struct mouse *mouse);

#endif
