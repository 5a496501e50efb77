/* A scene of 10 x 5 tiles that fills its view, so that a cell of a frame is a cell of the world. */
#ifndef KOMA_TESTS_STAGE_H
#define KOMA_TESTS_STAGE_H

#include <stdio.h>

#include "tests/support/frames.h"
#include "tests/support/worlds.h"

#define OPEN_STAGE "|..........\n|..........\n|..........\n|..........\n|..........\n"

/* The tile `.` is declared, and is blank. */
static inline koma_world *stage_with(const char *declarations, const char *scene_settings,
                                     const char *rows, const char *cast)
{
    char text[4096];
    snprintf(text, sizeof text, "koma-map 1\ntile .\n|\n%s\nscene stage %s\n%s%s\n", declarations,
             scene_settings, rows, cast);
    koma_world *world = world_from(text);
    view_cells(world, 40, 10);
    return world;
}

static inline koma_world *stage(const char *declarations, const char *scene_settings,
                                const char *cast)
{
    return stage_with(declarations, scene_settings, OPEN_STAGE, cast);
}

static inline const char *part(const koma_world *world, koma_area area)
{
    return frame_part(frame_of(world, NULL), area);
}

static inline koma_color ground_at(const koma_world *world, int32_t column, int32_t row)
{
    return grid_cell(&frame_of(world, NULL)->grid, column, row)->style.background;
}

static inline bool shows(const koma_world *world, const char *text)
{
    return frame_find(frame_of(world, NULL), text).x >= 0;
}

#endif
