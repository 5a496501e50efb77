/* Turns a tick's contacts into `on leave`, `on touch` and `on wall`, so that for one actor and one
 * thing, touch and leave alternate. */
#ifndef KOMA_SCRIPT_TOUCH_H
#define KOMA_SCRIPT_TOUCH_H

#include "core/map/program.h"
#include "core/script/scripts.h"

enum {
    CONTACT_TRIGGERS = 1 << TRIGGER_TOUCH | 1 << TRIGGER_LEAVE | 1 << TRIGGER_WALL
};

void touches_announce(struct scripts *scripts);

/* The first part of that alone. */
void touches_announce_leaves(struct scripts *scripts);

/* If a `go` or a `leave` is about to take the players out of the scene, they leave all that they
 * touch. */
void touches_announce_departure(struct scripts *scripts);

/* So do those who quit. `players` has a bit for each. */
void touches_announce_quitting(struct scripts *scripts, uint64_t players);

/* A script has removed or hidden an actor. If it did so for a touch, later touches are skipped. */
void touches_note_taken(struct scripts *scripts, uint32_t id);

#endif
