/* Random streams: O'Neill's PCG, in its RXS-M-XS 32/32 form, whose whole state is one word. */
#ifndef KOMA_BASE_RANDOM_H
#define KOMA_BASE_RANDOM_H

#include <stdint.h>

/* The state of the stream that `key` names under `seed`, by SplitMix64's finaliser. */
static inline uint32_t random_stream(uint64_t seed, uint32_t key)
{
    uint64_t mixed = seed + ((uint64_t)key + 1) * UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94d049bb133111eb);
    return (uint32_t)(mixed ^ (mixed >> 31));
}

static inline uint32_t random_next(uint32_t *stream)
{
    const uint32_t state = *stream;
    *stream = state * 747796405U + 2891336453U;
    const uint32_t word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737U;
    return (word >> 22) ^ word;
}

/* From `low` to `high`, both included. */
static inline int32_t random_between(uint32_t *stream, int32_t low, int32_t high)
{
    const uint64_t choices = (uint64_t)((int64_t)high - low) + 1;
    return (int32_t)(low + (int64_t)((random_next(stream) * choices) >> 32));
}

#endif
