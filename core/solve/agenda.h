/*
 * The order in which the hunt follows its leads.
 *
 * Each lead waits in one queue for each lens, and costs more there the more often its situation has
 * come up. Two lenses keep their queues by stage, which is a scene and a number of deeds. The
 * stages with most deeds get most turns, but every stage gets some, because the way that has done
 * most may be stuck.
 */
#ifndef KOMA_SOLVE_AGENDA_H
#define KOMA_SOLVE_AGENDA_H

#include "core/base/heap.h"
#include "core/solve/key_set.h"
#include "core/solve/leads.h"

enum {
    STAGE_LENSES = LENS_STAGE_STORY + 1
};

struct hunt_stage {
    uint32_t deeds, turns;
    key_heap queues[STAGE_LENSES];
};

struct errand {
    struct lead lead;
    uint32_t node; /* that it starts from; NONE once it has been taken */
};

struct agenda {
    ARRAY(struct errand) errands;
    ARRAY(struct hunt_stage) stages;
    struct key_set stage_keys;
    key_heap queues[LENS_COUNT - STAGE_LENSES], last_resorts;
    uint16_t *counts; /* by situation */
    uint32_t most_deeds, turns;
    size_t queued; /* in all queues together */
};

/* False when memory runs out. Free it either way. */
bool agenda_init(struct agenda *agenda);

/* The least visited of some situations, to be one of a node's bearings. It counts a visit to the
 * others, as agenda_add will to that one. */
uint32_t agenda_pick_rarest(struct agenda *agenda, const uint32_t *situations, uint32_t count);

/* Adds leads that start from a node. False when memory runs out. */
bool agenda_add(struct agenda *agenda, uint32_t node, const struct bearings *bearings,
                const struct lead *leads, uint32_t count);

/* False if none is left but last resorts. */
bool agenda_take(struct agenda *agenda, struct errand *errand);
bool agenda_take_last_resort(struct agenda *agenda, struct errand *errand);

size_t agenda_bytes(const struct agenda *agenda);
void agenda_free(struct agenda *agenda);

#endif
