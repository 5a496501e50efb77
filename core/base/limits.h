/* The limits on maps and worlds. Those on sizes keep every sum within 32 bits and every product
 * within 64. docs/limits.md lists them for authors. */
#ifndef KOMA_BASE_LIMITS_H
#define KOMA_BASE_LIMITS_H

#include "core/koma.h"

enum {
    MAP_MAX_BYTES = 128 << 20,
    MAP_MAX_LINES = 1 << 22,
    NAME_MAX_BYTES = 64,
    SCENE_SIDE_MAX_TILES = 8192,
    SCENES_MAX = 4096,
    ACTORS_MAX = 1 << 18,
    SPRITES_MAX = 65000,
    KINDS_MAX = 65000,
    MARKERS_MAX = 65000,
    VARS_MAX = 65000,
    BLOCKS_MAX = 1 << 20,
    TAGS_MAX = 64,
    OWN_VARS_MAX = 64,
    TILE_EDITS_MAX = 1 << 18,

    /* Of a title, a label or a speaker. */
    TEXT_MAX_BYTES = 1024,
    PICTURE_SIDE_MAX = 4096,
    /* Of all pictures together, each counted as its rows times its longest row. */
    ART_MAX_CHARACTERS = 1 << 22,
    /* Of all segments, polygons and curves together, with curves cut into edges. */
    MAP_POINTS_MAX = 1 << 22,
    SETTING_MAX_TICKS = 60000,

    SPEED_MAX = 256 * KOMA_UNIT,
    /* Of a radius, or of half a side. */
    SHAPE_HALF_MIN = KOMA_UNIT / 2,
    /* The same, and of a point's distance from its actor on each axis, and of `reach`. */
    SHAPE_HALF_MAX = 8192 * KOMA_UNIT,
    SHAPE_POINTS_MAX = 256,
    /* How far outside its scene an actor that is not solid may be put. */
    SCENE_MARGIN = 4096 * KOMA_UNIT,

    PLAY_MAX_TICKS = 7 * 24 * 60 * 60 * KOMA_TICKS_PER_SECOND,
};

#endif
