/*
 * A map's art, which affects how it looks and never how it plays.
 *
 * A picture is rows of UTF-8 text with no control characters. The core knows no character widths,
 * so rows are as the author wrote them, less their trailing spaces: whoever draws one measures it,
 * pads it, mirrors it, and cuts a tile's to 4 x 2 cells.
 */
#ifndef KOMA_MAP_ART_H
#define KOMA_MAP_ART_H

#include "core/koma_draw.h"
#include "core/map/map.h"

/* Clockwise from east, so that a facing times 45 is its angle. */
enum facing {
    FACING_RIGHT,
    FACING_DOWN_RIGHT,
    FACING_DOWN,
    FACING_DOWN_LEFT,
    FACING_LEFT,
    FACING_UP_LEFT,
    FACING_UP,
    FACING_UP_RIGHT,
    FACING_COUNT,
};

enum pose {
    POSE_STAND,
    POSE_STEP,
    POSE_OTHER_STEP,
    POSE_COUNT,
};

struct picture_row {
    map_string text;
    /* One ASCII letter for each cell of the row, indexing `inks`. Under a space, and past the end,
     * a cell has the style of the picture's owner. */
    map_string paint;
};

struct picture {
    struct span rows;
    bool mirrored;      /* drawn right to left, with / for \ and the like */
    uint32_t followers; /* how many of the next pictures take turns with it */
};

/* A `sprite`, `picture` or `particles` statement. */
struct sprite {
    map_string name;
    koma_style style;
    bool shadow;
    bool opaque;     /* it hides what is behind it, between the ends of each row */
    bool anchored;   /* otherwise the art is centred on the shape */
    koma_vec anchor; /* the column and row of the art that stand on the shape's centre */
    /* Pictures. Each that the map leaves out is filled in with a near one. */
    uint32_t frames[FACING_COUNT][POSE_COUNT];
    uint32_t period_ticks; /* of each picture of a frame that has several */
    struct particle_motion motion;
};

struct tile_art {
    koma_style style;
    struct span pictures;  /* with none, the tile is drawn as its symbol */
    uint32_t period_ticks; /* of each picture; with 0, a tile's position picks one */
    struct emissions emissions;
    int32_t vary_percent; /* or -1 for the scene's */
    bool opaque;          /* to light, and to sight in fog */
};

struct title_art {
    map_string subtitle;
    koma_style style;
    uint32_t picture; /* or NONE */
};

/* A `color` statement. */
struct named_color {
    map_string name;
    koma_color color;
};

struct art {
    ARRAY(struct named_color) colors;
    /* An ink with no colour or background of its own keeps that of the picture's owner. */
    koma_style inks[TILE_SYMBOLS];
    struct tile_art tiles[TILE_SYMBOLS];
    struct title_art title;
    ARRAY(struct sprite) sprites;
    ARRAY(struct picture) pictures;
    ARRAY(struct picture_row) rows;
    ARRAY(struct backdrop) backdrops;
    koma_fixed tile_light_radius; /* the greatest */
    bool glows;                   /* some tile or ink does */
    bool tiles_vary, tiles_emit;  /* some tile has vary=; has emit= */
};

#endif
