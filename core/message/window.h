/* The message window: a typewriter that shows one page at a time. It knows nothing of scripts,
 * which put pages up and take the answers. */
#ifndef KOMA_MESSAGE_WINDOW_H
#define KOMA_MESSAGE_WINDOW_H

#include "core/input/input.h"
#include "core/state/window.h"

/* Obeys an event that scrolls or types, and ignores any other. False when memory runs out. */
bool window_take_event(struct window *window, koma_input event);

void window_step(struct window *window, const struct input *input);

#endif
