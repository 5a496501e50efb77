/* What a map says about light, fog, particles and backdrops. None of it affects play. */
#ifndef KOMA_MAP_LOOKS_H
#define KOMA_MAP_LOOKS_H

#include "core/base/array.h"
#include "core/base/color.h"

enum {
    /* Of a light, and of sight in fog. */
    RADIUS_MAX_TILES = 30,
    RADIUS_MAX = RADIUS_MAX_TILES * KOMA_TILE,
    PARTICLES_MAX_COUNT = 200,
    SCENE_MAX_BACKDROPS = 16,
    SKY_STOPS = 3, /* the colours at the top, the middle and the bottom of the view */
};

/* Bits of a style's emphasis that exempt its colours from darkness. No finished frame has them. */
enum {
    GLOW_COLOR = 1 << 8,
    GLOW_BACKGROUND = 1 << 9,
    GLOW_BITS = GLOW_COLOR | GLOW_BACKGROUND,
};

/* With no radius it is out. */
struct light {
    koma_color color;
    koma_fixed radius;
};

/* What an actor or a tile gives off. Particles are named by their sprite, or are NO_SPRITE. */
struct emissions {
    struct light light;
    uint16_t emit, trail;
};

/* How a sprite's characters fly when they are particles. */
struct particle_motion {
    uint32_t life_ticks, count;
    koma_fixed speed, dir, spread, fall;
    koma_vec from; /* columns and rows from the source's centre */
    bool streak;   /* each `-` turns to lie along its way */
};

enum backdrop_repeat {
    REPEAT_ACROSS,
    REPEAT_BOTH,
    REPEAT_NO,
};

struct backdrop {
    uint16_t sprite;
    koma_vec at;         /* of its top left cell, while the view is centred on the scene */
    koma_fixed parallax; /* the share of the view's movement that it follows */
    koma_fixed drift;    /* to the right, in each tick */
    enum backdrop_repeat repeat;
    int32_t gap; /* columns between repeats */
    bool extend; /* its last row repeats downward */
};

/* The default colour stands for none. */
struct scene_looks {
    koma_color ambient, ground;
    koma_color sky[SKY_STOPS];
    int32_t vary_percent;
    koma_fixed fog_radius; /* or 0 */
    uint32_t fade_ticks;
    struct span backdrops;
    uint16_t weather; /* a sprite, or NO_SPRITE */
    bool frozen, stars;
    bool extend; /* the tiles on its edges repeat outward */
};

/* Fills in the stops of a sky of which only the first `count` are given. */
static inline void sky_complete(koma_color stops[SKY_STOPS], uint32_t count)
{
    if (count == SKY_STOPS)
        return;
    stops[2] = stops[count - 1];
    stops[1] = color_mix(stops[0], stops[2], MIX_WHOLE / 2);
}

#endif
