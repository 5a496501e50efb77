/*
 * What collision adds for fallers, which are the solid movers whose model falls: finding the floor,
 * and riding on other movers. Each step is called once in a tick, in this order.
 *
 * Two movers that overlap are usually both pushed. A rider is instead set down on its carrier once
 * that has finished moving, so the carrier keeps its course and the rider neither sinks nor shakes.
 */
#ifndef KOMA_COLLIDE_FALLING_H
#define KOMA_COLLIDE_FALLING_H

#include "core/collide/physics.h"

/* Before anything moves. No faller is grounded until it meets a floor again. */
void falling_begin(struct physics *physics);

/* After each mover's own motion. Keeps runners on the slopes that they go down. */
void falling_find_floors(struct physics *physics);

/* For two solid movers whose paths are near, with where they began. True if `rider` is a faller
 * that began above `carrier`; the two then need no other collision. */
bool falling_note_ride(struct physics *physics, uint32_t rider, koma_vec rider_from,
                       uint32_t carrier, koma_vec carrier_from);

/* After the pushes. Carries the riders, and sets each faller's pose. */
void falling_end(struct physics *physics);

#endif
