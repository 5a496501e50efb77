/* What the parts of a frame share while it is composed. frame.c gives their order. */
#ifndef KOMA_DRAW_PAINTER_H
#define KOMA_DRAW_PAINTER_H

#include "core/draw/art_cache.h"
#include "core/draw/regions.h"
#include "core/draw/text_layout.h"
#include "core/state/sim.h"

/* An actor that is in sight, with what orders it among the others. */
struct sighting {
    int32_t layer;
    koma_fixed y;
    uint32_t id;
};

struct koma_painter {
    const koma_map *map;
    koma_display_caps caps;
    struct art_cache art_cache;
    /* Bounds on what an actor draws: the box of its traits, widened by the reach of its sprite. */
    struct box *extents;
    koma_vec *sprite_reaches;

    /* Scratch space. */
    struct text text;
    ARRAY(struct sighting) sightings;
    struct text_layout layout;
    struct letter status[TEXT_MAX_LETTERS];

    /* The frame that is being composed. */
    const koma_world *world; /* only for handles */
    const struct sim *sim;
    const struct player *player; /* whose view it shows */
    struct canvas canvas;
    koma_regions *regions;
    bool out_of_memory;
};

#endif
