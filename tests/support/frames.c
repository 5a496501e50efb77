#include "tests/support/frames.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

#include "core/world/world.h"

static struct frame last;
static char *last_part;

__attribute__((destructor)) static void free_frames(void)
{
    koma_grid_free(&last.grid);
    free(last.text);
    free(last_part);
}

void view_cells(koma_world *world, int32_t columns, int32_t rows)
{
    const koma_input view = {
        .kind = KOMA_INPUT_VIEW, .x = columns * KOMA_CELL_WIDTH, .y = rows * KOMA_CELL_HEIGHT};
    ck_assert_int_eq(koma_world_input(world, view), KOMA_OK);
}

static void print_into(const koma_grid *grid, char **text)
{
    free(*text);
    *text = koma_grid_text(grid);
    ck_assert_ptr_nonnull(*text);
}

static bool has_half_a_character(const koma_grid *grid)
{
    for (int32_t row = 0; row < grid->rows; row++) {
        bool covered = false;
        for (int32_t column = 0; column < grid->columns; column++) {
            const koma_cell *cell = grid_cell(grid, column, row);
            if (covered != (cell->width == 0))
                return true;
            covered = cell->width == 2;
        }
        if (covered)
            return true;
    }
    return false;
}

const struct frame *frame_in_caps(const koma_world *world, const koma_overlay *overlay,
                                  koma_display_caps caps)
{
    koma_painter *painter = koma_painter_create(world->sim.map, caps);
    const bool composed = painter && koma_grid_fit(&last.grid, world) &&
                          koma_draw(painter, world, overlay, &last.grid, &last.regions);
    koma_painter_destroy(painter);
    if (!composed || has_half_a_character(&last.grid))
        ck_abort_msg("the frame is not whole");
    print_into(&last.grid, &last.text);
    return &last;
}

const struct frame *frame_of(const koma_world *world, const koma_overlay *overlay)
{
    return frame_in_caps(world, overlay, (koma_display_caps){0});
}

static bool stands_at(const koma_grid *grid, int32_t column, int32_t row, const char *text)
{
    for (; *text && column < grid->columns; column++) {
        const koma_cell *cell = grid_cell(grid, column, row);
        char utf8[KOMA_CELL_TEXT_BYTES];
        const size_t size = koma_cell_text(cell, utf8);
        if (strncmp(utf8, text, size) != 0)
            return false;
        text += size;
    }
    return *text == '\0';
}

koma_vec frame_find(const struct frame *frame, const char *text)
{
    for (int32_t row = 0; row < frame->grid.rows; row++)
        for (int32_t column = 0; column < frame->grid.columns; column++)
            if (grid_cell(&frame->grid, column, row)->width > 0 &&
                stands_at(&frame->grid, column, row, text))
                return (koma_vec){column, row};
    return (koma_vec){-1, -1};
}

koma_cell frame_cell_of(const struct frame *frame, const char *text)
{
    const koma_vec at = frame_find(frame, text);
    ck_assert_msg(at.x >= 0, "\"%s\" is not in\n%s", text, frame->text);
    return *grid_cell(&frame->grid, at.x, at.y);
}

const char *frame_part(const struct frame *frame, koma_area area)
{
    koma_grid part = {0};
    ck_assert(area.column >= 0 && area.column + area.columns <= frame->grid.columns &&
              area.row >= 0 && area.row + area.rows <= frame->grid.rows &&
              koma_grid_resize(&part, area.columns, area.rows));
    for (int32_t row = 0; row < area.rows; row++)
        memcpy(grid_cell(&part, 0, row), grid_cell(&frame->grid, area.column, area.row + row),
               (size_t)area.columns * sizeof(koma_cell));
    print_into(&part, &last_part);
    koma_grid_free(&part);
    return last_part;
}
