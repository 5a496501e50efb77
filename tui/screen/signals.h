/*
 * Signals, while the terminal is ours. Most are only noted, for the loop to act on. One that a
 * crash raises gives the terminal back from inside its handler. A signal that was being ignored
 * stays ignored.
 */
#ifndef KOMA_SCREEN_SIGNALS_H
#define KOMA_SCREEN_SIGNALS_H

#include <stdbool.h>

enum signal_news {
    NEWS_RESIZED = 1 << 0,
    NEWS_SUSPEND = 1 << 1,
    NEWS_CONTINUED = 1 << 2,
    NEWS_END = 1 << 3,
};

/* `rescue` runs inside a handler. False, with errno set, on failure. */
bool signals_catch(void (*rescue)(void));
void signals_release(void);

/* Readable when there is news. */
int signals_fd(void);

/* The set of what has happened since the last call. */
unsigned signals_take(void);

/* Stops this process, or its whole job as Ctrl-Z would, and returns when it goes on. */
void signals_stop(bool whole_job);

/* If a signal asked for the end, dies of it. Call it after signals_release. */
void signals_die(void);

#endif
