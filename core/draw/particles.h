/* Particles. None is stored: where each one is follows from its source, its number and the time. */
#ifndef KOMA_DRAW_PARTICLES_H
#define KOMA_DRAW_PARTICLES_H

#include "core/draw/painter.h"

/* What lies on the ground, under the actors. */
void particles_draw_trails(const koma_painter *painter);

/* What is in the air: the emitters' particles, bursts and the weather. */
void particles_draw(const koma_painter *painter);

#endif
