#include "core/draw/ground.h"

#include "core/base/color.h"
#include "core/base/random.h"

/* Of the lattice that the patches are smoothed from. Long patches cost few changes of colour. */
enum {
    PATCH_COLUMNS = 16,
    PATCH_ROWS = 4,
};

void ground_lay(struct tile_face *face, koma_color ground)
{
    for (int32_t row = 0; row < TILE_ROWS; row++)
        for (int32_t column = 0; column < TILE_COLUMNS; column++) {
            koma_cell *cell = &face->cells[row][column];
            if (cell->style.background)
                continue;
            cell->style.background = ground;
            if (!cell->style.color && !cell_is_blank(cell))
                cell->style.color = color_against(ground);
        }
    face->drawn = face->filled = UINT8_MAX;
}

/* From 0 to 255. */
static int32_t lattice_height(int32_t x, int32_t y)
{
    return (int32_t)(random_stream((uint64_t)(y % (MOTTLE_ROWS / PATCH_ROWS)),
                                   (uint32_t)(x % (MOTTLE_COLUMNS / PATCH_COLUMNS))) >>
                     24);
}

static int32_t height_along(int32_t column, int32_t y)
{
    /* Each row of the lattice is shifted, so that patches do not line up. */
    column += y % (MOTTLE_ROWS / PATCH_ROWS) * 7;
    const int32_t x = column / PATCH_COLUMNS;
    const int32_t past = column % PATCH_COLUMNS;
    return lattice_height(x, y) * (PATCH_COLUMNS - past) + lattice_height(x + 1, y) * past;
}

static void make_mottle(struct mottle *mottle)
{
    for (int32_t row = 0; row < MOTTLE_ROWS; row++)
        for (int32_t column = 0; column < MOTTLE_COLUMNS; column++) {
            const int32_t y = row / PATCH_ROWS;
            const int32_t past = row % PATCH_ROWS;
            const int32_t height = (height_along(column, y) * (PATCH_ROWS - past) +
                                    height_along(column, y + 1) * past) /
                                   (PATCH_COLUMNS * PATCH_ROWS);
            mottle->shades[row][column] = (uint8_t)((height > 96) + (height > 160));
        }
    mottle->is_made = true;
}

static void find_shades(struct mottle *mottle, koma_color color, int32_t percent)
{
    const struct rgb rgb = color_to_rgb(color, true);
    for (int32_t i = 0; i < MOTTLE_SHADES; i++) {
        const int32_t scale = 100 + (i - 1) * percent;
        mottle->colors[i] = color_from_rgb((struct rgb){min32(rgb.red * scale / 100, UINT8_MAX),
                                                        min32(rgb.green * scale / 100, UINT8_MAX),
                                                        min32(rgb.blue * scale / 100, UINT8_MAX)});
    }
    mottle->color = color;
    mottle->percent = percent;
}

void ground_vary(struct tile_face *face, struct mottle *mottle, koma_vec tile, int32_t percent)
{
    if (!mottle->is_made)
        make_mottle(mottle);
    for (uint32_t row = 0; row < TILE_ROWS; row++) {
        const uint8_t *shades = &mottle->shades[((uint32_t)tile.y * TILE_ROWS + row) % MOTTLE_ROWS]
                                               [(uint32_t)tile.x * TILE_COLUMNS % MOTTLE_COLUMNS];
        for (int32_t column = 0; column < TILE_COLUMNS; column++) {
            koma_cell *cell = &face->cells[row][column];
            if (!color_is_rgb(cell->style.background))
                continue;
            if (cell->style.background != mottle->color || percent != mottle->percent)
                find_shades(mottle, cell->style.background, percent);
            /* A wide character shares its style with the cell that it covers. */
            cell->style.background = mottle->colors[shades[column - (cell->width == 0)]];
        }
    }
}
