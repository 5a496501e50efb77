#include "tui/draw/gallery.h"

#include <string.h>

enum {
    SPRITE_FRAMES = FACING_COUNT * POSE_COUNT
};

static uint32_t nth_frame(const struct sprite *sprite, int n)
{
    return sprite->frames[n / POSE_COUNT][n % POSE_COUNT];
}

/* A sprite names one picture for many frames. */
static bool is_first_use(const struct sprite *sprite, int n)
{
    for (int earlier = 0; earlier < n; earlier++)
        if (nth_frame(sprite, earlier) == nth_frame(sprite, n))
            return false;
    return true;
}

static bool add_sprite(struct gallery *gallery, const koma_map *map, uint32_t index,
                       struct text *scratch)
{
    const struct sprite *sprite = &map->art->sprites.at[index];
    uint32_t pictures[SPRITE_FRAMES];
    size_t count = 0;
    for (int n = 0; n < SPRITE_FRAMES; n++)
        if (is_first_use(sprite, n))
            pictures[count++] = nth_frame(sprite, n);

    koma_vec size = {0};
    for (size_t i = 0; i < count; i++) {
        struct stamp *stamp = &gallery->stamps[pictures[i]];
        if (!stamp_make(stamp, map, pictures[i], sprite->style, scratch))
            return false;
        size = (koma_vec){max32(size.x, stamp->columns), max32(size.y, stamp_rows(stamp))};
    }
    for (size_t i = 0; i < count; i++)
        if (map->art->pictures.at[pictures[i]].mirrored)
            stamp_mirror(&gallery->stamps[pictures[i]], size.x);

    gallery->sprite_sizes[index] = size;
    return true;
}

/* With no stamp, the face is filled with the symbol. */
static bool add_face(struct gallery *gallery, char symbol, struct style style,
                     const struct stamp *stamp, struct look look)
{
    struct cell cells[TILE_ROWS * TILE_COLUMNS];
    struct grid grid = {.columns = TILE_COLUMNS, .rows = TILE_ROWS, .cells = cells};
    const struct canvas canvas = canvas_of(&grid, look);
    grid_clear(&grid);
    canvas_erase(&canvas, canvas.clip, style);
    if (stamp)
        stamp_draw(stamp, &canvas, 0, 0);
    for (int32_t i = 0; !stamp && i < TILE_ROWS * TILE_COLUMNS; i++)
        canvas_put(&canvas, i % TILE_COLUMNS, i / TILE_COLUMNS, cell_of(symbol, style));

    struct tile_face face;
    memcpy(face.cells, cells, sizeof cells);
    return ARRAY_PUSH(&gallery->faces, face);
}

static bool add_tile(struct gallery *gallery, const koma_map *map, uint8_t symbol, struct look look,
                     struct text *scratch)
{
    const struct tile_art *art = &map->art->tiles[symbol];
    gallery->tile_faces[symbol] =
        (struct span){gallery->faces.count, art->pictures.count ? art->pictures.count : 1};
    if (art->pictures.count == 0)
        return add_face(gallery, (char)symbol, art->style, NULL, look);
    for (uint32_t i = art->pictures.first; i < art->pictures.first + art->pictures.count; i++) {
        struct stamp *stamp = &gallery->stamps[i];
        if (!stamp_make(stamp, map, i, art->style, scratch))
            return false;
        if (map->art->pictures.at[i].mirrored)
            stamp_mirror(stamp, TILE_COLUMNS);
        if (!add_face(gallery, (char)symbol, art->style, stamp, look))
            return false;
    }
    return true;
}

bool gallery_make(struct gallery *gallery, const koma_map *map, struct look look,
                  struct text *scratch)
{
    const struct art *art = map->art;
    /* One to spare, because calloc may refuse a size of zero. */
    gallery->stamps = calloc((size_t)art->pictures.count + 1, sizeof *gallery->stamps);
    gallery->sprite_sizes = calloc((size_t)art->sprites.count + 1, sizeof *gallery->sprite_sizes);
    if (!gallery->stamps || !gallery->sprite_sizes ||
        !add_face(gallery, ' ', (struct style){0}, NULL, look))
        return false;
    gallery->stamp_count = art->pictures.count;

    for (uint32_t i = 0; i < art->sprites.count; i++)
        if (!add_sprite(gallery, map, i, scratch))
            return false;
    for (int symbol = 0; symbol < TILE_SYMBOLS; symbol++)
        if (map->tile_flags[symbol] && !add_tile(gallery, map, (uint8_t)symbol, look, scratch))
            return false;
    return !map->title || art->title.picture == NONE ||
           stamp_make(&gallery->stamps[art->title.picture], map, art->title.picture,
                      art->title.style, scratch);
}

void gallery_free(struct gallery *gallery)
{
    for (uint32_t i = 0; i < gallery->stamp_count; i++)
        stamp_free(&gallery->stamps[i]);
    free(gallery->stamps);
    free(gallery->sprite_sizes);
    ARRAY_FREE(&gallery->faces);
}

const struct stamp *gallery_still(const struct gallery *gallery, const koma_map *map,
                                  uint32_t sprite)
{
    return &gallery->stamps[map->art->sprites.at[sprite].frames[FACING_DOWN][POSE_STAND]];
}
