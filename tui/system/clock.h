/* Time, by a clock that never steps. */
#ifndef KOMA_SYSTEM_CLOCK_H
#define KOMA_SYSTEM_CLOCK_H

#include <stdint.h>
#include <time.h>

enum {
    NS_PER_US = 1000,
    US_PER_MS = 1000,
    MS_PER_SECOND = 1000,
    US_PER_SECOND = 1000000,
};

static inline int64_t clock_now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * US_PER_SECOND * NS_PER_US + now.tv_nsec;
}

static inline int64_t clock_now_us(void)
{
    return clock_now_ns() / NS_PER_US;
}

static inline int64_t clock_now_ms(void)
{
    return clock_now_us() / US_PER_MS;
}

/* A timeout for poll that does not end early. */
static inline int clock_ms_until(int64_t deadline_us)
{
    const int64_t left_us = deadline_us - clock_now_us();
    return left_us > 0 ? (int)((left_us + US_PER_MS - 1) / US_PER_MS) : 0;
}

#endif
