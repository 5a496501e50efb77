/* Short ways to compose a frame and read it. Each fails the test when it cannot do its job. */
#ifndef KOMA_TESTS_FRAMES_H
#define KOMA_TESTS_FRAMES_H

#include "core/base/cell.h"
#include "core/koma_draw.h"

struct frame {
    koma_grid grid;
    koma_regions regions;
    char *text; /* as --screen prints it */
};

/* Gives the world a view of that many cells. */
void view_cells(koma_world *world, int32_t columns, int32_t rows);

/* At the size of the world's view, and checked for halves of wide characters. A frame lives until
 * the next is composed. `overlay` may be NULL. */
const struct frame *frame_of(const koma_world *world, const koma_overlay *overlay);
const struct frame *frame_in_caps(const koma_world *world, const koma_overlay *overlay,
                                  koma_display_caps caps);

/* The cell at which some text first stands, or {-1, -1}. */
koma_vec frame_find(const struct frame *frame, const char *text);

/* The same cell's contents. The text must be there. */
koma_cell frame_cell_of(const struct frame *frame, const char *text);

/* Part of a frame as plain text, which lives until the next call. */
const char *frame_part(const struct frame *frame, koma_area area);

#endif
