/* A small game with rules in C: a movement model, and a function that counts the ticks. */
#ifndef KOMA_TESTS_FALLER_H
#define KOMA_TESTS_FALLER_H

#include "core/koma_rules.h"

/* The player falls down a shaft. With a small `reach`, going right fails the assertion. */
#define FALLER_MAP                                                        \
    "koma-map 1\ntile .\nvar age\nvar reach 1000\nstatus \"age {age}\"\n" \
    "scene shaft\n|....\n|....\n|....\nplayer at=0,0 move=fall\n"         \
    "on every 1\nassert player.x < reach\nend\n"

static inline void faller_fall(koma_world *world, koma_mover *mover, void *context)
{
    (void)world, (void)context;
    mover->velocity = (koma_vec){mover->stick.x, KOMA_UNIT};
}

static inline void faller_tick(koma_world *world, void *context)
{
    (void)context;
    int32_t age = 0;
    if (koma_world_get_var(world, "age", &age) && age < INT32_MAX)
        koma_world_set_var(world, "age", age + 1);
}

static const koma_model_def FALLER_MODELS[] = {{"fall", faller_fall}};

static const koma_rules FALLER_RULES = {
    .name = "faller", .tick = faller_tick, .models = FALLER_MODELS, .model_count = 1};

#endif
