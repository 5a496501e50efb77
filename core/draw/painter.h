/* What the parts of a frame share while it is composed. frame.c gives their order. */
#ifndef KOMA_DRAW_PAINTER_H
#define KOMA_DRAW_PAINTER_H

#include "core/draw/art_cache.h"
#include "core/draw/effects.h"
#include "core/draw/ground.h"
#include "core/draw/regions.h"
#include "core/draw/status_line.h"
#include "core/draw/text_layout.h"
#include "core/map/tiles.h"
#include "core/script/evaluator.h"
#include "core/state/visibility.h"

/* An actor that is in sight, with what orders it among the others. */
struct sighting {
    int32_t layer;
    koma_fixed y;
    uint32_t id;
};

struct lamp {
    koma_vec at;
    struct light light;
    bool moves;
};

/* A source of a steady stream of particles. */
struct emitter {
    koma_vec at, velocity;
    uint32_t key; /* gives it a pattern of its own */
    uint16_t sprite;
};

enum fog {
    FOG_CLEAR,
    FOG_REMEMBERED,
    FOG_UNSEEN,
};

struct cell_light {
    uint8_t red, green, blue;
    uint8_t fog; /* an enum fog; unless it is clear, the light means nothing */
};

struct koma_painter {
    const koma_map *map;
    koma_display_caps caps;
    struct art_cache art_cache;
    /* Bounds on what an actor draws: the box of its traits, widened by the reach of its sprite. */
    struct box *extents;
    koma_vec *sprite_reaches;
    bool is_source[TILE_SYMBOLS]; /* the tile gives off light or particles */
    struct status_line status_line;

    /* Scratch space. */
    struct text text;
    ARRAY(struct sighting) sightings;
    struct text_layout layout;
    struct letter status[TEXT_MAX_LETTERS]; /* or any other live text */
    struct evaluator evaluator;
    ARRAY(struct lamp) lamps;
    ARRAY(struct emitter) emitters;
    ARRAY(struct cell_light) light_map; /* by cell of the grid */
    struct mottle mottle;

    /* The frame that is being composed. */
    const koma_world *world; /* only for handles */
    const struct sim *sim;
    const struct player *player; /* whose view it shows */
    struct canvas canvas;
    koma_regions *regions;
    struct effect_detail detail;
    uint32_t clock;         /* the scene's, which stands while it is frozen */
    uint32_t stepped_clock; /* the same, in the steps in which particles move */
    koma_color ambient;
    struct veil veil;
    struct visibility view; /* what the player sees, in a scene with fog */
    bool out_of_memory;
};

#endif
