/* Random input, made of gestures that may overlap. It favours what breaks movement code: taps of
 * one tick or none, opposite keys, events that share a tick, and holds long enough for top speed.
 */
#ifndef KOMA_EXPLORE_GESTURES_H
#define KOMA_EXPLORE_GESTURES_H

#include "core/explore/input_log.h"
#include "core/koma_test.h"

/* Lengthens a log by `ticks`. Each call leaves some of `gestures` out altogether and picks its own
 * pace, since an even mix never does any one thing for long. */
void gestures_append(struct input_log *log, const koma_map *map, uint32_t gestures, uint32_t ticks,
                     uint32_t *random);

#endif
