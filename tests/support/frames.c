#include "tests/support/frames.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

#include "core/world/world.h"

static struct frame last;
static char *last_part;

__attribute__((destructor)) static void free_frames(void)
{
    grid_free(&last.grid);
    free(last.text);
    free(last_part);
}

void view_cells(koma_world *world, int32_t columns, int32_t rows)
{
    const koma_input view = {
        .kind = KOMA_INPUT_VIEW, .x = columns * CELL_WIDTH_UNITS, .y = rows * CELL_HEIGHT_UNITS};
    ck_assert_int_eq(koma_world_input(world, view), KOMA_OK);
}

static void print_into(const struct grid *grid, char **text)
{
    size_t size = 0;
    free(*text);
    FILE *out = open_memstream(text, &size);
    grid_print(grid, out);
    fclose(out);
}

static bool has_half_a_character(const struct grid *grid)
{
    for (int32_t row = 0; row < grid->rows; row++) {
        bool covered = false;
        for (int32_t column = 0; column < grid->columns; column++) {
            const struct cell *cell = grid_cell(grid, column, row);
            if (covered != (cell->width == 0))
                return true;
            covered = cell->width == 2;
        }
        if (covered)
            return true;
    }
    return false;
}

const struct frame *frame_in_look(const koma_world *world, const struct overlay *overlay,
                                  struct look look)
{
    struct painter *painter = painter_create(world->sim.map, look);
    const bool composed = painter && grid_fit_view(&last.grid, world) &&
                          frame_compose(painter, world, overlay, &last.grid, &last.regions);
    painter_destroy(painter);
    if (!composed || has_half_a_character(&last.grid))
        ck_abort_msg("the frame is not whole");
    print_into(&last.grid, &last.text);
    return &last;
}

const struct frame *frame_of(const koma_world *world, const struct overlay *overlay)
{
    return frame_in_look(world, overlay, look_for_file());
}

static bool stands_at(const struct grid *grid, int32_t column, int32_t row, const char *text)
{
    for (; *text && column < grid->columns; column++) {
        const struct cell *cell = grid_cell(grid, column, row);
        char utf8[CELL_UTF8_BYTES];
        const size_t size = cell_utf8(cell, utf8);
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

struct cell frame_cell_of(const struct frame *frame, const char *text)
{
    const koma_vec at = frame_find(frame, text);
    ck_assert_msg(at.x >= 0, "\"%s\" is not in\n%s", text, frame->text);
    return *grid_cell(&frame->grid, at.x, at.y);
}

const char *frame_part(const struct frame *frame, struct area area)
{
    struct grid part = {0};
    ck_assert(area.column >= 0 && area.column + area.columns <= frame->grid.columns &&
              area.row >= 0 && area.row + area.rows <= frame->grid.rows &&
              grid_resize(&part, area.columns, area.rows));
    for (int32_t row = 0; row < area.rows; row++)
        memcpy(grid_cell(&part, 0, row), grid_cell(&frame->grid, area.column, area.row + row),
               (size_t)area.columns * sizeof(struct cell));
    print_into(&part, &last_part);
    grid_free(&part);
    return last_part;
}
