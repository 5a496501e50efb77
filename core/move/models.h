/* The movement models that are built in. Each sets an actor's velocity and facing; collision then
 * moves it. core/map/models.h has the table of them. */
#ifndef KOMA_MOVE_MODELS_H
#define KOMA_MOVE_MODELS_H

#include "core/move/command.h"
#include "core/state/scene.h"

/* The actor being steered. A model changes nothing else of the state. */
struct mover {
    uint32_t id;
    struct actor *actor;
    const struct traits *traits;
    struct move_command command;
};

/* What a model may know of the rest of the world. */
struct surroundings {
    uint32_t tick;
    struct terrain terrain;
    struct grid_steps *grid; /* who holds which tile */
};

typedef void model_function(const struct mover *mover, const struct surroundings *around);

#define MODEL_FUNCTION(model, name, function, properties) model_function function;
MODEL_TABLE(MODEL_FUNCTION)
#undef MODEL_FUNCTION

koma_fixed speed_with_dash(const struct actor *actor, bool dashes);

/* Its speed with any dash, at `strength` percent, and slowed if it has just bumped into someone. */
koma_fixed mover_speed(const struct mover *mover, uint8_t strength);

/* Applies its `drag`, and then its `max-speed`. */
void mover_limit_velocity(const struct mover *mover, uint32_t tick);

/* For `accel` and `thrust` on a walk, after the model: keeps them on the line to their aim. */
void drift_keep_to_way(const struct mover *mover, bool stops_on_aim);

#endif
