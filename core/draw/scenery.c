#include "core/draw/scenery.h"

#include <string.h>

#include "core/base/random.h"
#include "core/draw/backdrop.h"
#include "core/draw/light_map.h"
#include "core/state/scene.h"

/* Bare ground would hide a picture or a sky behind its symbol. */
static bool is_bare_ground(const koma_map *map, uint8_t symbol)
{
    const struct tile_art *art = &map->art->tiles[symbol];
    return map->tile_flags[symbol] == TILE_DEFINED && art->pictures.count == 0;
}

/* How often an animated tile has moved on; 0 for any other. */
static inline uint32_t phase_of(const koma_painter *painter, uint8_t symbol)
{
    const uint32_t period_ticks = painter->map->art->tiles[symbol].period_ticks;
    return period_ticks ? painter->clock / period_ticks : 0;
}

/* Outside a scene that extends, a tile shows the nearest one on its edge. */
static inline koma_vec nearest_tile(const struct scene *scene, koma_vec tile)
{
    return (koma_vec){clamp32(tile.x, 0, scene->columns - 1), clamp32(tile.y, 0, scene->rows - 1)};
}

/* `key` picks among the pictures of a tile that is not animated. */
ALWAYS_INLINE const struct tile_face *face_of(const koma_painter *painter, uint8_t symbol,
                                              uint32_t key, bool blanks_bare_ground)
{
    if (blanks_bare_ground && is_bare_ground(painter->map, symbol))
        return &painter->art_cache.faces.at[BLANK_FACE];
    const struct span faces = painter->art_cache.tile_faces[symbol];
    uint32_t pick = 0;
    if (faces.count > 1) {
        const bool animated = painter->map->art->tiles[symbol].period_ticks > 0;
        /* A hash leaves the world's random numbers alone. */
        pick = (animated ? phase_of(painter, symbol) : random_stream(0, key)) % faces.count;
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

static inline void copy_face(const struct canvas *canvas, const struct tile_face *face,
                             int32_t column, int32_t row)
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

/* What is behind shows through where the face has no background. */
static void lay_face(const struct canvas *canvas, const struct tile_face *face, int32_t column,
                     int32_t row)
{
    if (face->filled == UINT8_MAX) {
        canvas_vacate_edges(canvas, (koma_area){column, row, TILE_COLUMNS, TILE_ROWS});
        copy_face(canvas, face, column, row);
        return;
    }
    for (int32_t i = 0; face->drawn >> i; i++)
        if (face->drawn >> i & 1)
            canvas_put(canvas, column + i % TILE_COLUMNS, row + i / TILE_COLUMNS,
                       &face->cells[i / TILE_COLUMNS][i % TILE_COLUMNS]);
}

static void draw_dressed_tile(koma_painter *painter, koma_vec tile, koma_vec place,
                              bool has_backdrop)
{
    const struct scene *scene = painter->sim->scene;
    const uint8_t symbol = light_map_symbol(painter, nearest_tile(scene, tile));
    const struct tile_face *face = face_of(painter, symbol, scene_tile_index(scene, tile),
                                           has_backdrop || scene->background != NO_SPRITE);

    const struct tile_art *art = &painter->map->art->tiles[symbol];
    const int32_t percent = art->vary_percent < 0 ? scene->looks.vary_percent : art->vary_percent;
    const bool grounded = scene->looks.ground && face->filled != UINT8_MAX;
    const bool varied = percent > 0 && painter->detail.varies;
    struct tile_face dressed;
    if (grounded || varied) {
        dressed = *face;
        face = &dressed;
    }
    if (grounded && painter->caps.colorless)
        dressed.filled = UINT8_MAX;
    else if (grounded)
        ground_lay(&dressed, scene->looks.ground);
    if (varied) {
        /* The patches on a tile that is animated move too, as on water. */
        tile.x += (int32_t)(phase_of(painter, symbol) % MOTTLE_COLUMNS);
        ground_vary(&dressed, &painter->mottle, tile, percent);
    }
    if (has_backdrop)
        lay_face(&painter->canvas, face, place.x, place.y);
    else
        copy_face(&painter->canvas, face, place.x, place.y);
}

/* Within a scene, a tile's look follows from its place, its symbol and its phase. Tiles outside
 * the scene only repeat its edge. */
static void digest_tiles(const koma_painter *painter, koma_vec first, koma_vec last)
{
    const struct sim *sim = painter->sim;
    const bool has_fog = sim->scene->looks.fog_radius > 0;
    first = nearest_tile(sim->scene, first);
    last = nearest_tile(sim->scene, last);
    digest_add_address(painter->canvas.digest, sim->scene);
    for (int32_t y = first.y; y <= last.y; y++) {
        const uint8_t *symbols = sim->tiles + scene_tile_index(sim->scene, (koma_vec){0, y});
        uint64_t row = 0;
        for (int32_t x = first.x; x <= last.x; x++) {
            const uint8_t symbol =
                has_fog ? light_map_symbol(painter, (koma_vec){x, y}) : symbols[x];
            row = row * DIGEST_FACTOR + ((uint64_t)phase_of(painter, symbol) << 8 | symbol);
        }
        digest_add(painter->canvas.digest, row);
    }
}

/* `seen` is in world cells, here and below. */
static void draw_tiles(koma_painter *painter, koma_area seen, bool has_backdrop)
{
    const struct scene *scene = painter->sim->scene;
    const koma_vec origin = painter->canvas.grid->origin;
    const koma_vec first = {divide_floor(seen.column, TILE_COLUMNS),
                            divide_floor(seen.row, TILE_ROWS)};
    const koma_vec last = {divide_floor(seen.column + seen.columns - 1, TILE_COLUMNS),
                           divide_floor(seen.row + seen.rows - 1, TILE_ROWS)};
    if (canvas_digests(&painter->canvas, PAINT_TILES, seen)) {
        digest_tiles(painter, first, last);
        return;
    }
    /* In most scenes each face is only copied. */
    const bool dressed = has_backdrop || scene->looks.ground || scene->looks.extend ||
                         scene->looks.fog_radius || scene->looks.vary_percent > 0 ||
                         painter->map->art->tiles_vary;
    const bool has_picture = scene->background != NO_SPRITE;
    for (koma_vec tile = first; tile.y <= last.y; tile.y++)
        for (tile.x = first.x; tile.x <= last.x; tile.x++) {
            const koma_vec place = {tile.x * TILE_COLUMNS - origin.x,
                                    tile.y * TILE_ROWS - origin.y};
            const uint32_t index = scene_tile_index(scene, tile);
            if (dressed)
                draw_dressed_tile(painter, tile, place, has_backdrop);
            else
                copy_face(&painter->canvas,
                          face_of(painter, painter->sim->tiles[index], index, has_picture), place.x,
                          place.y);
        }
}

/* Behind the tiles, from the scene's top left corner. */
static void draw_background(const koma_painter *painter, koma_area seen, bool on_color)
{
    const struct cell_image *image =
        art_cache_still(&painter->art_cache, painter->map, painter->sim->scene->background);
    const struct canvas *canvas = &painter->canvas;
    const koma_vec origin = canvas->grid->origin;
    if (cell_image_digests(image, canvas, PAINT_BACKGROUND, origin))
        return;
    seen = area_intersect(seen, (koma_area){0, 0, image->columns, cell_image_rows(image)});
    for (int32_t y = seen.row; y < seen.row + seen.rows; y++)
        for (int32_t x = seen.column; x < seen.column + seen.columns; x++) {
            const koma_cell *cell = cell_image_cell(image, x, y);
            const koma_cell *tile = grid_cell(canvas->grid, x - origin.x, y - origin.y);
            if (!cell_is_transparent(cell) &&
                (on_color ? cell_is_blank(tile) : cell_is_transparent(tile)))
                canvas_put(canvas, x - origin.x, y - origin.y, cell);
        }
}

void scenery_draw(koma_painter *painter)
{
    koma_grid *grid = painter->canvas.grid;
    const struct scene *scene = painter->sim->scene;
    koma_area seen = {grid->origin.x, grid->origin.y, grid->columns, grid->rows};
    if (!scene->looks.extend)
        seen = area_intersect(
            seen, (koma_area){0, 0, scene->columns * TILE_COLUMNS, scene->rows * TILE_ROWS});
    const bool has_backdrop = backdrop_draw(painter);
    if (!has_backdrop && (seen.columns < grid->columns || seen.rows < grid->rows))
        canvas_clear(&painter->canvas);
    if (area_is_empty(seen))
        return;
    draw_tiles(painter, seen, has_backdrop);
    if (scene->background != NO_SPRITE)
        draw_background(painter, seen, has_backdrop || scene->looks.ground);
}
