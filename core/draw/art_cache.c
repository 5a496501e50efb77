#include "core/draw/art_cache.h"

#include <string.h>

#include "core/base/color.h"

/* A sprite's pictures stand together among the map's. */
static struct span pictures_of(const struct art *art, const struct sprite *sprite)
{
    uint32_t first = NONE;
    uint32_t last = 0;
    for (int n = 0; n < FACING_COUNT * (int)POSE_COUNT; n++) {
        const uint32_t picture = sprite->frames[n / POSE_COUNT][n % POSE_COUNT];
        first = picture < first ? picture : first;
        last = picture > last ? picture : last;
    }
    return (struct span){first, last + art->pictures.at[last].followers + 1 - first};
}

static bool add_sprite(struct art_cache *art_cache, const koma_map *map, uint32_t index,
                       koma_display_caps caps)
{
    const struct sprite *sprite = &map->art->sprites.at[index];
    const struct span pictures = pictures_of(map->art, sprite);
    koma_vec size = {0};
    for (uint32_t i = pictures.first; i < pictures.first + pictures.count; i++) {
        struct cell_image *image = &art_cache->images[i];
        if (!cell_image_make(image, map, i, sprite->style, caps))
            return false;
        size = (koma_vec){max32(size.x, image->columns), max32(size.y, cell_image_rows(image))};
    }
    for (uint32_t i = pictures.first; i < pictures.first + pictures.count; i++)
        if (map->art->pictures.at[i].mirrored)
            cell_image_mirror(&art_cache->images[i], size.x);

    art_cache->sprite_sizes[index] = size;
    return true;
}

/* With no image, the face is filled with the symbol. */
static bool add_face(struct art_cache *art_cache, char symbol, koma_style style,
                     const struct cell_image *image, koma_display_caps caps)
{
    koma_cell cells[TILE_ROWS * TILE_COLUMNS];
    koma_grid grid = {.columns = TILE_COLUMNS, .rows = TILE_ROWS, .cells = cells};
    struct canvas canvas = canvas_of(&grid, caps);
    canvas.keeps_glow = true;
    grid_clear(&grid);
    canvas_erase(&canvas, canvas.clip, style);
    if (image)
        cell_image_draw(image, &canvas, 0, 0);
    for (int32_t i = 0; !image && i < TILE_ROWS * TILE_COLUMNS; i++)
        canvas_put_ascii(&canvas, i % TILE_COLUMNS, i / TILE_COLUMNS, symbol, style);

    struct tile_face face = {0};
    memcpy(face.cells, cells, sizeof cells);
    for (int32_t i = 0; i < TILE_ROWS * TILE_COLUMNS; i++) {
        face.drawn |= (uint8_t)(!cell_is_transparent(&cells[i]) << i);
        face.filled |= (uint8_t)((cells[i].style.background != KOMA_COLOR_DEFAULT) << i);
    }
    /* Its ground hides a backdrop even where no colour shows that ground. */
    if (caps.colorless && style.background != KOMA_COLOR_DEFAULT)
        face.filled = UINT8_MAX;
    return ARRAY_PUSH(&art_cache->faces, face);
}

/* A wall that is only a coloured ground would vanish with the colours. */
static bool needs_symbol(const koma_map *map, uint8_t symbol, const struct cell_image *image,
                         koma_display_caps caps)
{
    bool blank = caps.colorless && map->tile_flags[symbol] & TILE_SOLID &&
                 color_is_rgb(map->art->tiles[symbol].style.background);
    for (uint32_t i = 0; blank && i < image->cells.count; i++)
        blank = cell_is_blank(&image->cells.at[i]);
    return blank;
}

static bool add_tile(struct art_cache *art_cache, const koma_map *map, uint8_t symbol,
                     koma_display_caps caps)
{
    const struct tile_art *art = &map->art->tiles[symbol];
    art_cache->tile_faces[symbol] =
        (struct span){art_cache->faces.count, art->pictures.count ? art->pictures.count : 1};
    if (art->pictures.count == 0)
        return add_face(art_cache, (char)symbol, art->style, NULL, caps);
    for (uint32_t i = art->pictures.first; i < art->pictures.first + art->pictures.count; i++) {
        struct cell_image *image = &art_cache->images[i];
        if (!cell_image_make(image, map, i, art->style, caps))
            return false;
        if (map->art->pictures.at[i].mirrored)
            cell_image_mirror(image, TILE_COLUMNS);
        if (!add_face(art_cache, (char)symbol, art->style,
                      needs_symbol(map, symbol, image, caps) ? NULL : image, caps))
            return false;
    }
    return true;
}

bool art_cache_make(struct art_cache *art_cache, const koma_map *map, koma_display_caps caps)
{
    const struct art *art = map->art;
    /* One to spare, because calloc may refuse a size of zero. */
    art_cache->images = calloc((size_t)art->pictures.count + 1, sizeof *art_cache->images);
    art_cache->sprite_sizes =
        calloc((size_t)art->sprites.count + 1, sizeof *art_cache->sprite_sizes);
    if (!art_cache->images || !art_cache->sprite_sizes ||
        !add_face(art_cache, ' ', (koma_style){0}, NULL, caps))
        return false;
    art_cache->image_count = art->pictures.count;

    for (uint32_t i = 0; i < art->sprites.count; i++)
        if (!add_sprite(art_cache, map, i, caps))
            return false;
    for (int symbol = 0; symbol < TILE_SYMBOLS; symbol++)
        if (map->tile_flags[symbol] && !add_tile(art_cache, map, (uint8_t)symbol, caps))
            return false;
    return !map->title || art->title.picture == NONE ||
           cell_image_make(&art_cache->images[art->title.picture], map, art->title.picture,
                           art->title.style, caps);
}

void art_cache_free(struct art_cache *art_cache)
{
    for (uint32_t i = 0; i < art_cache->image_count; i++)
        cell_image_free(&art_cache->images[i]);
    free(art_cache->images);
    free(art_cache->sprite_sizes);
    ARRAY_FREE(&art_cache->faces);
}

const struct cell_image *art_cache_still(const struct art_cache *art_cache, const koma_map *map,
                                         uint32_t sprite)
{
    return &art_cache->images[map->art->sprites.at[sprite].frames[FACING_DOWN][POSE_STAND]];
}
