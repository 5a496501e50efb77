/* The device on standard input and output: its line discipline, its size, and its bytes. */
#ifndef KOMA_SCREEN_TTY_H
#define KOMA_SCREEN_TTY_H

#include <poll.h>

#include "core/base/buffer.h"

bool tty_is_present(void);

/* Raw: every byte passes as it is, and Ctrl-C and Ctrl-Z are only keys. `farewell` holds the bytes
 * that give the terminal back, and must last until it is restored. */
void tty_make_raw(const struct buffer *farewell);

/* Also throws away unread input. */
void tty_restore(void);

/* Sends the farewell and restores, if the terminal is raw. Output that blocks the farewell is
 * thrown away. Safe in a signal handler. */
void tty_rescue(void);

/* In cells; 80 x 24 if the terminal does not say. */
koma_vec tty_size(void);

/* Sends what the terminal will take at once, and leaves the rest. False if it has gone. */
bool tty_send(struct buffer *bytes);

/* Waits for input, room for output if `sending`, the two `others`, or the deadline, and reads what
 * input there is. Returns how much, or -1 if the terminal has gone. */
int32_t tty_wait(int64_t deadline_us, bool sending, struct pollfd others[2], uint8_t *input,
                 size_t capacity);

#endif
