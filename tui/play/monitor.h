/* Shows what the terminal can do, each input, and the buttons that a game would get. */
#ifndef KOMA_PLAY_MONITOR_H
#define KOMA_PLAY_MONITOR_H

#include "tui/input/keymap.h"
#include "tui/play/loop.h"

/* Runs until the loop ends. False when memory runs out. */
bool monitor_run(struct loop *loop, const struct keymap *keymap, koma_error *error);

#endif
