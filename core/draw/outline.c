#include "core/draw/outline.h"

#include "core/draw/figure.h"
#include "core/draw/viewpoint.h"

/* The same number of cells wherever the shape is, so that it does not wobble as it moves. */
static koma_area area_of(const koma_grid *grid, koma_vec at, koma_vec half)
{
    const int32_t columns = max32((int32_t)divide_round(2 * (int64_t)half.x, CELL_WIDTH), 1);
    const int32_t rows = max32((int32_t)divide_round(2 * (int64_t)half.y, CELL_HEIGHT), 1);
    const koma_vec corner = viewpoint_cell(
        grid,
        vec_sub(at, (koma_vec){(columns - 1) * CELL_WIDTH / 2, (rows - 1) * CELL_HEIGHT / 2}));
    return (koma_area){corner.x, corner.y, columns, rows};
}

static koma_vec dots_of(const koma_grid *grid, koma_vec at)
{
    const koma_fixed dot = KOMA_UNIT / DOTS_PER_UNIT;
    return (koma_vec){divide_floor(at.x, dot) - grid->origin.x * CELL_WIDTH_DOTS,
                      divide_floor(at.y, dot) - grid->origin.y * CELL_HEIGHT_DOTS};
}

/* Arrowheads along a one-way segment point the way that it can be crossed. */
static void draw_oneway_arrows(const struct canvas *canvas, koma_vec from, koma_vec to,
                               koma_style style)
{
    const koma_vec along = vec_sub(to, from);
    char arrow = along.y > 0 ? '<' : '>';
    if (abs32(along.x) >= abs32(along.y))
        arrow = along.x > 0 ? 'v' : '^';
    const int32_t count = max32(vec_extent(along) / (KOMA_TILE / KOMA_UNIT * DOTS_PER_UNIT), 1);
    for (int32_t i = 0; i < count; i++)
        figure_mark(canvas, vec_add(from, vec_scale(along, 2 * i + 1, 2 * count)), arrow, style);
}

static void draw_through_points(const struct canvas *canvas, const koma_map *map,
                                const struct shape *shape, koma_vec at, koma_style style)
{
    koma_vec points[SHAPE_POINTS_MAX] = {0};
    const uint32_t count = shape->points.count;
    for (uint32_t i = 0; i < count; i++)
        points[i] = dots_of(canvas->grid, vec_add(at, map->points.at[shape->points.first + i]));
    if (shape->kind == KOMA_SHAPE_POLYGON)
        figure_polygon(canvas, points, count, style);
    else if (shape->kind == KOMA_SHAPE_CURVE)
        figure_curve(canvas, points, count, style);
    else
        figure_line(canvas, points, count, style);
    if (shape->kind == KOMA_SHAPE_SEGMENT && shape->oneway)
        draw_oneway_arrows(canvas, points[0], points[1], style);
}

void outline_draw(const struct canvas *canvas, const koma_map *map, const struct shape *shape,
                  koma_vec at, koma_style style)
{
    if (shape->kind == KOMA_SHAPE_RECT)
        figure_rectangle(canvas, area_of(canvas->grid, at, shape->half), style);
    else if (shape->kind == KOMA_SHAPE_CIRCLE)
        figure_ellipse(canvas, area_of(canvas->grid, at, shape->half), style);
    else
        draw_through_points(canvas, map, shape, at, style);
}
