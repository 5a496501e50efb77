/* Where the view is. */
#ifndef KOMA_WORLD_CAMERA_H
#define KOMA_WORLD_CAMERA_H

#include "core/world/world.h"

/* One tick's move toward its aim. */
void camera_follow(koma_world *world);

/* Goes to its aim at once. */
void camera_snap(koma_world *world);

#endif
