/* koma play on a pty, with a recording that tells the test what the game has been given. */
#ifndef KOMA_TESTS_PLAYING_H
#define KOMA_TESTS_PLAYING_H

#include "tests/support/pty.h"
#include "tests/support/scratch.h"

/* An open scene of 200 x 60 tiles, where the player is an `@` at 100,30. Its status line is
 * "at X,Y.", in units. `statements` follow the player's. Returns
 * the file's path. */
const char *field_map(const char *statements);

/* Starts `koma play MAP --record ...`, followed by the definition's arguments, and waits for the
 * first frame. */
struct pty *playing_start(const char *map, struct pty_def def);

/* The input lines of the recording so far, without their ticks. Lives until the next call. */
const char *playing_inputs(void);

/* Whether they hold that text, which may span lines. */
bool playing_got(const char *lines);

/* The player's place on a field's status line, or {-1, -1}. */
koma_vec playing_place(struct pty *pty);

/* Waits until the game reaches its next whole second. */
void playing_wait_for_second(struct pty *pty);

/* Fails the test unless the recording is whole, and `koma replay` verifies it. */
void playing_verify(void);

#endif
