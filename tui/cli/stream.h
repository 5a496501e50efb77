/* Runs a replay that arrives on standard input, as it comes. */
#ifndef KOMA_CLI_STREAM_H
#define KOMA_CLI_STREAM_H

#include "tui/cli/playback.h"

/* Reads into `replay`, which is the playback's own and still empty, until its `end` line, the end
 * of the input or the tick at which to stop. A failure is left in the playback's error. */
void stream_play(struct playback *playback, koma_replay *replay);

#endif
