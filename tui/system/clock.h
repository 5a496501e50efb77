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
    NS_PER_SECOND = 1000000000,
};

static inline int64_t clock_ns_of(struct timespec time)
{
    return (int64_t)time.tv_sec * NS_PER_SECOND + time.tv_nsec;
}

static inline int64_t clock_now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return clock_ns_of(now);
}

/* Since 1970, for comparing with the times of files. This clock alone may step. */
static inline int64_t clock_date_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return clock_ns_of(now);
}

/* That this thread has used. It costs a system call. */
static inline int64_t clock_cpu_ns(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return clock_ns_of(used);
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
