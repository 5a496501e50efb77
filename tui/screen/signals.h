/*
 * Signals, while the terminal is ours. Every one that would end the process is caught. Most are
 * only noted, for the loop to act on. One that a crash raises gives the terminal back from inside
 * its handler. A signal that was being ignored stays ignored.
 */
#ifndef KOMA_SCREEN_SIGNALS_H
#define KOMA_SCREEN_SIGNALS_H

#include <stdbool.h>
#include <stdint.h>

enum signal_event {
    SIGNALLED_RESIZED = 1 << 0,
    SIGNALLED_SUSPEND = 1 << 1,
    SIGNALLED_CONTINUED = 1 << 2,
    SIGNALLED_END = 1 << 3,
};

/* `rescue` runs inside a handler. False, with errno set, on failure. */
bool signals_catch(void (*rescue)(void));
void signals_release(void);

/* Readable while signals_take has something to return. */
int signals_fd(void);

/* The set of events since the last call. */
unsigned signals_take(void);

/* Stops this process, or its whole job as Ctrl-Z would, and returns when it goes on. */
void signals_stop(bool whole_job);

/* Has the process killed if it still runs after that long. Call it after signals_release. */
void signals_limit_life(uint32_t seconds);

/* If a signal asked for the end, dies of it. Call it after signals_release. */
void signals_die(void);

#endif
