/* The limits on maps and worlds. Those on sizes keep every sum within 32 bits and every product
 * within 64. docs/limits.md lists them for authors. */
#ifndef KOMA_MAP_LIMITS_H
#define KOMA_MAP_LIMITS_H

#include "core/koma.h"

enum {
    MAP_MAX_BYTES = 128 << 20,
    MAP_MAX_LINES = 1 << 22,
    SCENE_SIDE_MAX_TILES = 8192,
    /* In all scenes. Short rows are padded, so a small file could otherwise fill the memory. */
    MAP_MAX_TILES = 1 << 28,
    SCENES_MAX = 4096,
    ACTORS_MAX = 1 << 18,
    SPRITES_MAX = 65000,
    COLORS_MAX = 65000,
    KINDS_MAX = 65000,
    MARKERS_MAX = 65000,
    VARS_MAX = 65000,
    BLOCKS_MAX = 1 << 20,
    TAGS_MAX = 64,
    OWN_VARS_MAX = 64,
    OWN_BUTTONS_MAX = KOMA_LAST_OWN_BUTTON - KOMA_OWN_BUTTON + 1,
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
    /* How far it can get: a grid centres it, and it moves until all of its shape has left. */
    STRAY_MAX = SCENE_MARGIN + SHAPE_HALF_MAX,
};

/* The limits on scripts, which docs/language.md lists. */
enum {
    /* When the map loads. */
    NESTING_MAX = 64,
    LINE_MAX_NODES = 1024,
    LOCALS_MAX = 200,
    OWNER_MAX_HANDLERS = 256,
    SCENE_MAX_STATUSES = 256,
    MAP_MAX_STATEMENTS = 2000000,
    MAP_MAX_NODES = 16000000,
    MAP_MAX_MARKS = 16000000,

    /* While it runs. */
    CALL_DEPTH_MAX = 1000,
    VISIT_DEPTH_MAX = 16,
    THREADS_MAX = 500000,
    THREADS_MAX_VALUES = 1 << 22,
    HEAP_MAX_SIZE = 1 << 22,
    REMAINS_MAX = 1 << 20,
    TEXT_VALUE_MAX = 1 << 16,
    /* A step is an instruction, or about as much other work. */
    TICK_BUDGET_STEPS = 200000000,
    /* For an expression that only reads, as the status line's does for each frame. */
    READING_BUDGET_STEPS = 2000000,
};

#endif
