/* What an actor is told to do in one tick. The player's buttons, the pointer, a walk order and a
 * chase all come down to this, and each movement model reads it in its own way. */
#ifndef KOMA_MOVE_COMMAND_H
#define KOMA_MOVE_COMMAND_H

#include "core/base/fixed.h"
#include "core/input/input.h"

/* Zeroed, it asks for nothing. */
struct move_command {
    struct stick stick;
    bool aims; /* go to `aim`, whatever the stick says */
    koma_vec aim;
    koma_fixed rest_within; /* of the aim */
    bool may_be_click;      /* the aim is that of a pointer which may yet be let go as a click */
    bool strafes, dashes;
    bool jumps, cuts_jump; /* for a model that falls; an aim alone never makes it jump */
};

enum {
    POINTER_REST_DISTANCE = 16 * KOMA_UNIT
};

static inline koma_vec stick_vec(struct stick stick)
{
    return (koma_vec){stick.x, stick.y};
}

/* That many percent of a speed, a gain or a turn. */
static inline koma_fixed at_strength(koma_fixed whole, uint8_t strength)
{
    return (koma_fixed)((int64_t)whole * strength / FULL_STRENGTH);
}

static inline bool stick_is_idle(struct stick stick)
{
    return stick.x == 0 && stick.y == 0;
}

#endif
