#include "core/draw/light_map.h"

#include "core/base/color.h"
#include "core/draw/viewpoint.h"
#include "core/state/fog.h"

enum {
    /* A lamp's light is looked up by the square of the distance, in this many steps to its rim. */
    FALLOFF_STEPS = 64,
    /* A lamp that adds less than this to the ambient light would cost bytes and show nothing. */
    LEAST_GAIN = 24,
    CELL_ASPECT = KOMA_CELL_HEIGHT / KOMA_CELL_WIDTH,
};

/* What is in sight in fog never goes quite dark. */
static const struct cell_light FOG_LEAST_LIGHT = {32, 32, 32, FOG_CLEAR};

static inline uint8_t greater(uint8_t a, uint8_t b)
{
    return a > b ? a : b;
}

/* Lights do not add up: each of red, green and blue is that of the strongest. So a row of torches
 * keeps its colour, and neighbouring cells share theirs. */
static inline struct cell_light brightest(struct cell_light a, struct cell_light b)
{
    return (struct cell_light){greater(a.red, b.red), greater(a.green, b.green),
                               greater(a.blue, b.blue), greater(a.fog, b.fog)};
}

static koma_color color_of(struct cell_light light)
{
    return color_from_rgb((struct rgb){light.red, light.green, light.blue});
}

static struct cell_light *row_of(const koma_painter *painter, int32_t row)
{
    return painter->light_map.at + (size_t)row * (size_t)painter->canvas.grid->columns;
}

/* The cells of the view that a tile takes. */
static koma_area area_of_tile(const koma_painter *painter, koma_vec tile)
{
    const koma_vec origin = painter->canvas.grid->origin;
    return area_intersect(painter->canvas.clip,
                          (koma_area){tile.x * TILE_COLUMNS - origin.x,
                                      tile.y * TILE_ROWS - origin.y, TILE_COLUMNS, TILE_ROWS});
}

static void fill(const koma_painter *painter, koma_area area, struct cell_light light)
{
    if (canvas_digests(&painter->canvas, PAINT_LIGHT, area)) {
        digest_add_pair(painter->canvas.digest, color_of(light), light.fog);
        return;
    }
    for (int32_t row = area.row; row < area.row + area.rows; row++) {
        struct cell_light *cells = row_of(painter, row) + area.column;
        for (int32_t i = 0; i < area.columns; i++)
            cells[i] = light;
    }
}

/* ---- Fog ---- */

void light_map_look(koma_painter *painter)
{
    if (painter->sim->scene->looks.fog_radius)
        fog_find_view(&painter->view, painter->sim, painter->player->id);
}

static void fill_with_fog(const koma_painter *painter, struct cell_light ambient)
{
    const struct sim *sim = painter->sim;
    fill(painter, painter->canvas.clip, (struct cell_light){.fog = FOG_UNSEEN});
    const struct box tiles = tiles_under(viewpoint_box(painter->canvas.grid));
    const koma_vec first = {max32(tiles.min.x, 0), max32(tiles.min.y, 0)};
    const koma_vec last = {min32(tiles.max.x, sim->scene->columns - 1),
                           min32(tiles.max.y, sim->scene->rows - 1)};
    for (koma_vec tile = first; tile.y <= last.y; tile.y++) {
        const struct seen_square *square = NULL;
        for (tile.x = first.x; tile.x <= last.x; tile.x++) {
            if (tile.x == first.x || tile.x % SEEN_SIDE_TILES == 0)
                square = fog_square(sim, tile);
            if (visibility_has(&painter->view, tile))
                fill(painter, area_of_tile(painter, tile), ambient);
            else if (square &&
                     square->rows[tile.y % SEEN_SIDE_TILES] >> tile.x % SEEN_SIDE_TILES & 1)
                fill(painter, area_of_tile(painter, tile),
                     (struct cell_light){.fog = FOG_REMEMBERED});
        }
    }
}

/* ---- Lamps ---- */

/* From the lamp's own colour to the ambient light, in a few rings. */
static void find_falloff(struct cell_light falloff[FALLOFF_STEPS], koma_color color,
                         struct cell_light ambient, int32_t rings)
{
    const koma_color full = color_of(brightest(light_of(color), ambient));
    struct cell_light light = ambient;
    int32_t last_ring = 0;
    for (int32_t left = 1; left <= FALLOFF_STEPS; left++) {
        /* Halfway between a straight fall and a squared one, which has too faint a rim. */
        const int32_t whole = 2 * FALLOFF_STEPS * FALLOFF_STEPS;
        const int32_t ring = (left * (left + FALLOFF_STEPS) * rings + whole - 1) / whole;
        if (ring != last_ring)
            light = light_of(color_mix(color_of(ambient), full, ring * MIX_WHOLE / rings));
        last_ring = ring;
        falloff[FALLOFF_STEPS - left] = light;
    }
}

/* It shines from the centre of its tile, so that it moves as seldom as its shadows do. */
static void shine(const koma_painter *painter, const struct lamp *lamp, struct cell_light ambient)
{
    struct visibility lit;
    visibility_find(&lit, painter->sim, tile_of(lamp->at),
                    (lamp->light.radius + KOMA_TILE - 1) / KOMA_TILE + 1);

    const koma_vec origin = painter->canvas.grid->origin;
    const koma_vec centre = viewpoint_cell(painter->canvas.grid, tile_centre(tile_of(lamp->at)));
    const int32_t radius = (lamp->light.radius + CELL_WIDTH - 1) / CELL_WIDTH;
    const int32_t rings =
        lamp->moves ? painter->detail.moving_light_rings : painter->detail.light_rings;
    if (canvas_digests(&painter->canvas, PAINT_LAMP,
                       (koma_area){centre.x, centre.y, radius, rings})) {
        digest_add_pair(painter->canvas.digest, lamp->light.color, color_of(ambient));
        for (size_t i = 0; i < LENGTH(lit.rows); i++)
            digest_add(painter->canvas.digest, lit.rows[i]);
        return;
    }

    struct cell_light falloff[FALLOFF_STEPS];
    find_falloff(falloff, lamp->light.color, ambient, rings);
    const int32_t steps_per_square = (FALLOFF_STEPS << 16) / (radius * radius);
    /* Counted from the first of the tiles in `lit`. */
    const koma_vec offset = {origin.x - lit.corner.x * TILE_COLUMNS,
                             origin.y - lit.corner.y * TILE_ROWS};
    for (int32_t y = -(radius - 1) / CELL_ASPECT; y * CELL_ASPECT < radius; y++) {
        const int32_t square = y * y * CELL_ASPECT * CELL_ASPECT;
        const int32_t half = (int32_t)square_root((uint64_t)(radius * radius - square - 1));
        const koma_area chord = area_intersect(
            painter->canvas.clip, (koma_area){centre.x - half, centre.y + y, 2 * half + 1, 1});
        if (area_is_empty(chord))
            continue;
        const uint64_t lit_tiles = lit.rows[(chord.row + offset.y) / TILE_ROWS];
        struct cell_light *cells = row_of(painter, chord.row);
        for (int32_t column = chord.column; column < chord.column + chord.columns; column++) {
            const int32_t x = column - centre.x;
            if (lit_tiles >> (uint32_t)(column + offset.x) / TILE_COLUMNS & 1)
                cells[column] =
                    brightest(cells[column], falloff[(x * x + square) * steps_per_square >> 16]);
        }
    }
}

static bool outshines(struct cell_light lamp, struct cell_light ambient)
{
    return max32(lamp.red - ambient.red,
                 max32(lamp.green - ambient.green, lamp.blue - ambient.blue)) >= LEAST_GAIN;
}

bool light_map_fill(koma_painter *painter, koma_color ambient)
{
    const koma_grid *grid = painter->canvas.grid;
    if (!ARRAY_RESIZE(&painter->light_map, (size_t)grid->columns * (size_t)grid->rows))
        return false;
    struct cell_light light = light_of(ambient);
    if (painter->sim->scene->looks.fog_radius) {
        light = brightest(light, FOG_LEAST_LIGHT);
        fill_with_fog(painter, light);
    } else {
        fill(painter, painter->canvas.clip, light);
    }
    for (uint32_t i = 0; i < painter->lamps.count; i++)
        if (outshines(light_of(painter->lamps.at[i].light.color), light))
            shine(painter, &painter->lamps.at[i], light);
    return true;
}
