/*
 * A program on a pseudo-terminal, seen through an emulator. Tests wait on conditions:
 *
 *     struct pty *pty = pty_start(&(struct pty_def){.arguments = PTY_LIST("play", "walk")});
 *     pty_wait_for(pty, "@");
 *     pty_type(pty, "\033");
 *     PTY_UNTIL(pty, pty_shows(pty, "Resume"));
 *     ck_assert_int_eq(pty_quit(pty), 0);
 *     pty_close(pty);
 *
 * A wait that does not end fails the test, and shows the screen.
 */
#ifndef KOMA_TESTS_PTY_H
#define KOMA_TESTS_PTY_H

#include <sys/types.h>
#include <termios.h>

#include "tests/support/emulator.h"

#define PTY_LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Zero means default. The child has TERM=xterm-256color, a UTF-8 locale, and a new, empty
 * XDG_STATE_HOME that goes with the pty. */
struct pty_def {
    const char *program;            /* KOMA_PROGRAM */
    void (*function)(void);         /* runs in the child, in place of a program */
    const char *const *arguments;   /* after the program's name */
    const char *const *environment; /* "NAME=VALUE" sets, and "NAME" unsets */
    int32_t columns, rows;          /* 80 x 24 */
    bool kitty;                     /* the terminal reports key releases */
    bool wide_ambiguous;
    bool one_screen; /* it has no alternate screen, as under mosh */
    bool ignore_hangup;
};

struct pty {
    struct emulator emulator;
    pid_t child; /* or 0, once it has ended */
    int master, slave;
    int status;         /* its exit status, or 128 and the signal that ended it */
    double cpu_seconds; /* that it used, once it has ended */
    bool mute;          /* while this is set, the terminal's answers are held back */
    struct termios modes_at_start;
    uint64_t bytes_read;
    int64_t deadline_us;
    char state_home[64];
};

struct pty *pty_start(const struct pty_def *def);

/* Kills the child if it still runs. */
void pty_close(struct pty *pty);

/* Takes what the child has written, waiting up to that long for some, and sends the answers. */
void pty_pump(struct pty *pty, int wait_ms);

#define PTY_UNTIL(pty, condition)            \
    for (pty_begin_wait(pty); !(condition);) \
    pty_keep_waiting(pty, #condition, __FILE__, __LINE__)
void pty_begin_wait(struct pty *pty);
void pty_keep_waiting(struct pty *pty, const char *condition, const char *file, int line);

bool pty_shows(struct pty *pty, const char *text);
#define pty_wait_for(pty, text) PTY_UNTIL(pty, pty_shows(pty, text))

/* Lets time pass, for a test of what does not happen, or of a key held that long. */
void pty_idle(struct pty *pty, int duration_ms);

void pty_type(struct pty *pty, const char *bytes);

/* As the emulator reports the main button in the modes that are set; with none, it is silent. */
void pty_mouse(struct pty *pty, int32_t column, int32_t row, bool held);
void pty_click(struct pty *pty, int32_t column, int32_t row);
void pty_click_on(struct pty *pty, const char *text);
void pty_lose_focus(struct pty *pty);

void pty_resize(struct pty *pty, int32_t columns, int32_t rows);

/* Closes the terminal's end, as a dropped link does. */
void pty_hang_up(struct pty *pty);

/* Both wait for the child to end, and return its status. The second types Ctrl-C first. */
int pty_wait_exit(struct pty *pty);
int pty_quit(struct pty *pty);

/* Whether the screen, the modes and the line discipline are as they were at the start. */
bool pty_is_restored(const struct pty *pty);

/* How many bytes a shell would now read from the terminal. Takes them. */
size_t pty_leftovers(struct pty *pty);

#endif
