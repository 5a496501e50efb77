/* Reads a saved state among a recording's events: a line `TICK state SEAL`, and then its rows. */
#ifndef KOMA_REPLAY_STATE_READER_H
#define KOMA_REPLAY_STATE_READER_H

#include "core/replay/reader.h"

/* Takes the rest of its first line. */
bool state_read_opening(struct reader *reader, struct words *words, uint32_t tick);

/* `row` is what follows the bar. The row `end` closes the state. */
bool state_read_row(struct reader *reader, const struct words *words, const char *row);

/* Adds the open state to the events. Until then it is not there, so one that a crash has cut short
 * is as if it had never been. */
bool state_close(struct reader *reader, const struct words *words);

#endif
