/* Rough descriptions of a game's state, by which a search tells what is new from what is more of
 * the same. Each is a hash. */
#ifndef KOMA_EXPLORE_SITUATION_H
#define KOMA_EXPLORE_SITUATION_H

#include "core/state/sim.h"

/* Adds a word to a hash, by SplitMix64's finaliser. */
static inline uint64_t mix(uint64_t hash, uint64_t word)
{
    uint64_t mixed = (hash + 1) * UINT64_C(0x9e3779b97f4a7c15) + word;
    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94d049bb133111eb);
    return mixed ^ (mixed >> 31);
}

static inline uint64_t mix_vec(uint64_t hash, koma_vec vec)
{
    return mix(hash, (uint64_t)(uint32_t)vec.x << 32 | (uint32_t)vec.y);
}

/* A global variable, and one of an actor's own. Small numbers count as they are and the rest by
 * their size, so that a clock does not make every moment new. */
uint64_t situation_of_var(const struct sim *sim, uint32_t var);
uint64_t situation_of_own_var(const struct sim *sim, uint32_t id, uint32_t var);

/* The scene, the global variables, and how many tiles have changed. */
uint64_t situation_of_globals(const struct sim *sim);

/* What has happened so far: that, the own variables of the scene's actors, and which of its placed
 * ones are left. It leaves out where anybody is. */
uint64_t situation_of_story(const struct sim *sim);

#endif
