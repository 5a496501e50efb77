/* Draws whatever loads as a map, at sizes taken from the input, and checks every cell. */
#include <stdlib.h>

#include "core/base/cell.h"
#include "core/base/random.h"
#include "core/koma_draw.h"

enum {
    ROUNDS = 6,
    ROUND_TICKS = 12,
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool is_printable(const koma_cell *cell, bool ascii)
{
    int32_t codes[CELL_CODES_MAX];
    const size_t count = cell_codes(cell, codes);
    for (size_t i = 0; i < count; i++)
        if (codes[i] < ' ' || (codes[i] >= 0x7f && (ascii || codes[i] < 0xa0)))
            return false;
    return (cell->width == 0) == (count == 0);
}

static void check_cells(const koma_grid *grid, bool ascii)
{
    bool covered = false;
    for (int32_t i = 0; i < grid->columns * grid->rows; i++) {
        const koma_cell *cell = &grid->cells[i];
        if (covered != (cell->width == 0) || !is_printable(cell, ascii) ||
            (cell->style.emphasis & ~(uint32_t)(KOMA_BOLD | KOMA_DIM | KOMA_REVERSE)))
            abort();
        covered = cell->width == 2;
        if (covered && i % grid->columns == grid->columns - 1)
            abort();
    }
}

static void play(koma_world *world, koma_painter *painter, uint32_t random, bool ascii)
{
    koma_grid grid = {0};
    for (int round = 0; round < ROUNDS; round++) {
        const koma_button button = round % 2 ? KOMA_ACTION : KOMA_RIGHT;
        koma_world_input(world, (koma_input){.kind = KOMA_INPUT_PRESS, .button = button});
        koma_world_input(world, (koma_input){.kind = KOMA_INPUT_RELEASE, .button = button});
        for (int tick = 0; tick < ROUND_TICKS; tick++)
            koma_world_step(world);
        const koma_overlay overlay = {.buttons = round % 2, .colliders = round % 3 == 0};
        const int32_t columns = random_between(&random, 1, 90);
        if (koma_grid_resize(&grid, columns, random_between(&random, 1, 30)) &&
            koma_draw(painter, world, &overlay, &grid, NULL))
            check_cells(&grid, ascii);
    }
    koma_grid_free(&grid);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    koma_map *map = koma_map_parse((const char *)data, size, "fuzz.map", NULL);
    if (!map)
        return 0;
    const koma_display_caps caps = {.ascii = size % 4 == 0,
                                    .wide_ambiguous = size % 3 == 0,
                                    .colorless = size % 7 == 0,
                                    .colors = size % 5 == 0 ? 16 : 0,
                                    .effects = (koma_effects)(size / 3 % 3)};
    koma_world *world = koma_world_create(map, NULL);
    koma_painter *painter = koma_painter_create(map, caps);
    if (world && painter)
        play(world, painter, random_stream(size, 0), caps.ascii);
    koma_painter_destroy(painter);
    koma_world_destroy(world);
    koma_map_destroy(map);
    return 0;
}
