#include "tests/bench/timing.h"

#include <stdio.h>

#include "tui/system/clock.h"

double timing_ms_since(int64_t start_us)
{
    return (double)(clock_now_us() - start_us) / US_PER_MS;
}

void timing_await_frame(struct pty *pty, uint32_t probes)
{
    PTY_UNTIL(pty, pty->emulator.probes > probes);
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void timing_print(const char *name, double times_ms[TIMING_SAMPLES])
{
    qsort(times_ms, TIMING_SAMPLES, sizeof *times_ms, compare_times);
    printf("%-47smedian %5.1f ms, 95%% %5.1f ms\n", name, times_ms[TIMING_SAMPLES / 2],
           times_ms[TIMING_SAMPLES * 95 / 100]);
}

void timing_keys(const char *name, struct pty *pty)
{
    double times_ms[TIMING_SAMPLES];
    timing_await_frame(pty, 1);
    for (int i = 0; i < TIMING_SAMPLES; i++) {
        pty_idle(pty, 50 + i);
        const int64_t start_us = clock_now_us();
        pty_type(pty, "\033[100u\033[100;1:3u");
        timing_await_frame(pty, pty->emulator.probes);
        times_ms[i] = timing_ms_since(start_us);
    }
    pty_close(pty);
    timing_print(name, times_ms);
}
