/* Waits that a player sees, timed by the clock through a pty. They include the emulator's work. */
#ifndef KOMA_BENCH_TIMING_H
#define KOMA_BENCH_TIMING_H

#include "tests/support/pty.h"

enum {
    TIMING_SAMPLES = 41
};

double timing_ms_since(int64_t start_us);

/* Waits until the terminal has had more than that many probes, each of which ends a frame. */
void timing_await_frame(struct pty *pty, uint32_t probes);

void timing_print(const char *name, double times_ms[TIMING_SAMPLES]);

/* Taps `d` in a game that has just been started, prints the times to its frames, and closes it. */
void timing_keys(const char *name, struct pty *pty);

#endif
