#include "core/draw/scenery.h"

#include <string.h>

#include "core/base/random.h"
#include "core/state/scene.h"

/* Bare ground would hide a background picture behind its symbol. */
static bool is_bare_ground(const koma_map *map, uint8_t symbol)
{
    const struct tile_art *art = &map->art->tiles[symbol];
    return map->tile_flags[symbol] == TILE_DEFINED && art->pictures.count == 0;
}

static const struct tile_face *face_of(const koma_painter *painter, koma_vec tile)
{
    const struct sim *sim = painter->sim;
    const uint32_t index = scene_tile_index(sim->scene, tile);
    const uint8_t symbol = sim->tiles[index];
    if (sim->scene->background != NO_SPRITE && is_bare_ground(painter->map, symbol))
        return &painter->art_cache.faces.at[BLANK_FACE];
    const struct span faces = painter->art_cache.tile_faces[symbol];
    uint32_t pick = 0;
    if (faces.count > 1) {
        const uint32_t period_ticks = painter->map->art->tiles[symbol].period_ticks;
        /* A still tile picks by a hash of its place, which leaves the world's random numbers alone.
         */
        pick =
            (period_ticks ? sim->state.tick / period_ticks : random_stream(0, index)) % faces.count;
    }
    return &painter->art_cache.faces.at[faces.first + pick];
}

/* The part of a tile that is in the grid. Half of a wide character is left blank. */
static void copy_cut_face(const struct canvas *canvas, const struct tile_face *face,
                          koma_area place)
{
    const koma_area seen = area_intersect(canvas->clip, place);
    for (int32_t row = seen.row; row < seen.row + seen.rows; row++) {
        koma_cell *first = grid_cell(canvas->grid, seen.column, row);
        koma_cell *last = first + seen.columns - 1;
        memcpy(first, &face->cells[row - place.row][seen.column - place.column],
               (size_t)seen.columns * sizeof *first);
        if (first->width == 0)
            *first = cell_left_blank(first);
        if (last->width == 2)
            *last = cell_left_blank(last);
    }
}

static void copy_face(const struct canvas *canvas, const struct tile_face *face, int32_t column,
                      int32_t row)
{
    const koma_grid *grid = canvas->grid;
    if (column < 0 || row < 0 || column + TILE_COLUMNS > grid->columns ||
        row + TILE_ROWS > grid->rows) {
        copy_cut_face(canvas, face, (koma_area){column, row, TILE_COLUMNS, TILE_ROWS});
        return;
    }
    for (int32_t i = 0; i < TILE_ROWS; i++)
        memcpy(grid_cell(grid, column, row + i), face->cells[i], sizeof face->cells[i]);
}

/* `seen` is in world cells, here and below. */
static void draw_tiles(const koma_painter *painter, koma_area seen)
{
    const struct canvas *canvas = &painter->canvas;
    const koma_vec origin = canvas->grid->origin;
    const koma_vec last = {(seen.column + seen.columns - 1) / TILE_COLUMNS,
                           (seen.row + seen.rows - 1) / TILE_ROWS};
    for (int32_t y = seen.row / TILE_ROWS; y <= last.y; y++)
        for (int32_t x = seen.column / TILE_COLUMNS; x <= last.x; x++)
            copy_face(canvas, face_of(painter, (koma_vec){x, y}), x * TILE_COLUMNS - origin.x,
                      y * TILE_ROWS - origin.y);
}

/* Behind the tiles, from the scene's top left corner. */
static void draw_background(const koma_painter *painter, koma_area seen)
{
    const struct cell_image *image =
        art_cache_still(&painter->art_cache, painter->map, painter->sim->scene->background);
    const struct canvas *canvas = &painter->canvas;
    const koma_vec origin = canvas->grid->origin;
    seen = area_intersect(seen, (koma_area){0, 0, image->columns, cell_image_rows(image)});
    for (int32_t y = seen.row; y < seen.row + seen.rows; y++)
        for (int32_t x = seen.column; x < seen.column + seen.columns; x++) {
            const koma_cell *cell = cell_image_cell(image, x, y);
            if (!cell_is_transparent(cell) &&
                cell_is_transparent(grid_cell(canvas->grid, x - origin.x, y - origin.y)))
                canvas_put(canvas, x - origin.x, y - origin.y, cell);
        }
}

void scenery_draw(koma_painter *painter)
{
    koma_grid *grid = painter->canvas.grid;
    const struct scene *scene = painter->sim->scene;
    const koma_area seen =
        area_intersect((koma_area){grid->origin.x, grid->origin.y, grid->columns, grid->rows},
                       (koma_area){0, 0, scene->columns * TILE_COLUMNS, scene->rows * TILE_ROWS});
    if (seen.columns < grid->columns || seen.rows < grid->rows)
        grid_clear(grid);
    if (area_is_empty(seen))
        return;
    draw_tiles(painter, seen);
    if (scene->background != NO_SPRITE)
        draw_background(painter, seen);
}
