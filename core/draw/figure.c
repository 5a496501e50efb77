/* A stroke of up to about 45 degrees gets one character in each column whose middle it
 * crosses, and a steeper one in each row. That keeps every outline one character thick. */
#include "core/draw/figure.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/fixed.h"

enum {
    CURVE_POINTS_MAX = 4,
    CURVE_STROKES = 32,
};

/* The cells from `first` to `last` along one axis. */
struct run {
    int32_t first, last;
};

static int32_t middle_of(int32_t cell, int32_t cell_dots)
{
    return cell * cell_dots + cell_dots / 2;
}

/* The cells whose middles lie between `a` and `b`. */
static struct run middles_between(int32_t a, int32_t b, int32_t cell_dots)
{
    return (struct run){divide_floor(min32(a, b) + cell_dots / 2 - 1, cell_dots),
                        divide_floor(max32(a, b) - cell_dots / 2, cell_dots)};
}

static struct run run_clipped(struct run run, int32_t first, int32_t count)
{
    return (struct run){max32(run.first, first), min32(run.last, first + count - 1)};
}

static bool is_flat(koma_vec slope)
{
    return 4 * (int64_t)abs32(slope.y) <= 5 * (int64_t)abs32(slope.x);
}

static char flat_glyph(koma_vec slope, int32_t depth_dots)
{
    const bool falls = (slope.x > 0) == (slope.y > 0);
    const char *by_depth = falls ? "```--.._" : "'''--.._";
    if (slope.y == 0)
        by_depth = "-----__";
    else if (4 * (int64_t)abs32(slope.y) > 3 * (int64_t)abs32(slope.x))
        by_depth = falls ? "`." : "'.";
    else if (2 * (int64_t)abs32(slope.y) > abs32(slope.x))
        by_depth = falls ? "```-..." : "'''-...";
    return by_depth[depth_dots * (int32_t)strlen(by_depth) / CELL_HEIGHT_DOTS];
}

static char steep_glyph(koma_vec slope)
{
    if (5 * (int64_t)abs32(slope.x) < abs32(slope.y))
        return '|';
    return (slope.x > 0) == (slope.y > 0) ? '\\' : '/';
}

static void plot(const struct canvas *canvas, koma_vec at, koma_vec slope, koma_style style)
{
    const int32_t row = divide_floor(at.y, CELL_HEIGHT_DOTS);
    char glyph = steep_glyph(slope);
    if (is_flat(slope))
        glyph = flat_glyph(slope, at.y - row * CELL_HEIGHT_DOTS);
    canvas_put_ascii(canvas, divide_floor(at.x, CELL_WIDTH_DOTS), row, glyph, style);
}

/* False if it crosses the middle of no cell of the clip. */
static bool stroke(const struct canvas *canvas, koma_vec from, koma_vec to, koma_style style)
{
    const koma_area clip = canvas->clip;
    const koma_vec slope = vec_sub(to, from);
    if (vec_is_zero(slope))
        return false;
    const bool flat = is_flat(slope);
    const struct run run =
        flat
            ? run_clipped(middles_between(from.x, to.x, CELL_WIDTH_DOTS), clip.column, clip.columns)
            : run_clipped(middles_between(from.y, to.y, CELL_HEIGHT_DOTS), clip.row, clip.rows);
    const int32_t length = abs32(flat ? slope.x : slope.y);
    for (int32_t i = run.first; i <= run.last; i++) {
        const int32_t gone =
            flat ? middle_of(i, CELL_WIDTH_DOTS) - from.x : middle_of(i, CELL_HEIGHT_DOTS) - from.y;
        plot(canvas, vec_add(from, vec_scale(slope, abs32(gone), length)), slope, style);
    }
    return run.first <= run.last;
}

void figure_mark(const struct canvas *canvas, koma_vec at, char glyph, koma_style style)
{
    canvas_put_ascii(canvas, divide_floor(at.x, CELL_WIDTH_DOTS),
                     divide_floor(at.y, CELL_HEIGHT_DOTS), glyph, style);
}

void figure_line(const struct canvas *canvas, const koma_vec *points, uint32_t count,
                 koma_style style)
{
    bool drawn = false;
    for (uint32_t i = 1; i < count; i++)
        drawn |= stroke(canvas, points[i - 1], points[i], style);
    if (!drawn)
        figure_mark(canvas, points[0], '.', style);
}

void figure_polygon(const struct canvas *canvas, const koma_vec *points, uint32_t count,
                    koma_style style)
{
    figure_line(canvas, points, count, style);
    stroke(canvas, points[count - 1], points[0], style);
    for (uint32_t i = 0; i < count; i++) {
        const koma_vec in = vec_sub(points[i], points[(i + count - 1) % count]);
        const koma_vec out = vec_sub(points[(i + 1) % count], points[i]);
        /* A turn of 45 degrees or more is a corner. */
        if (vec_dot(in, out) <= llabs(vec_cross(in, out)))
            figure_mark(canvas, points[i], '+', style);
    }
}

void figure_curve(const struct canvas *canvas, const koma_vec *points, uint32_t count,
                  koma_style style)
{
    koma_vec path[CURVE_STROKES + 1];
    for (int32_t step = 0; step <= CURVE_STROKES; step++) {
        /* De Casteljau's construction. */
        koma_vec between[CURVE_POINTS_MAX];
        memcpy(between, points, count * sizeof *points);
        for (uint32_t left = count - 1; left > 0; left--)
            for (uint32_t i = 0; i < left; i++)
                between[i] = vec_add(between[i], vec_scale(vec_sub(between[i + 1], between[i]),
                                                           step, CURVE_STROKES));
        path[step] = between[0];
    }
    figure_line(canvas, path, CURVE_STROKES + 1, style);
}

/* One row of an area, as a left end, a filling and a right end. A blank is left out. */
static void band(const struct canvas *canvas, koma_area area, int32_t row, const char glyphs[3],
                 koma_style style)
{
    const koma_area seen =
        area_intersect(canvas->clip, (koma_area){area.column, row, area.columns, 1});
    if (glyphs[1] != ' ' && !area_is_empty(seen))
        for (int32_t i = 0; i < seen.columns; i++)
            canvas_put_ascii(canvas, seen.column + i, row, glyphs[1], style);
    if (area.columns > 1) {
        canvas_put_ascii(canvas, area.column, row, glyphs[0], style);
        canvas_put_ascii(canvas, area.column + area.columns - 1, row, glyphs[2], style);
    }
}

void figure_rectangle(const struct canvas *canvas, koma_area area, koma_style style)
{
    const koma_area seen = area_intersect(canvas->clip, area);
    for (int32_t row = seen.row; row < seen.row + seen.rows; row++) {
        const char *glyphs = row == area.row || row == area.row + area.rows - 1 ? "+-+" : "| |";
        if (area.rows == 1)
            glyphs = area.columns == 1 ? "###" : "[=]";
        else if (area.columns == 1)
            glyphs = "|||";
        band(canvas, area, row, glyphs, style);
    }
}

/* Half the chord at `offset` along the axis whose half length is `along`. */
static int32_t half_chord(int32_t offset, int32_t along, int32_t across)
{
    const int64_t root = square_root((uint64_t)((int64_t)along * along - (int64_t)offset * offset));
    return (int32_t)(root * across / along);
}

/* Half an ellipse's width at the two edges of a row. */
struct row_chords {
    int32_t wide, narrow;
};

/* One side of one row of an ellipse. `side` is -1 or 1. */
static void draw_arc(const struct canvas *canvas, koma_vec centre, koma_vec half, int32_t row,
                     struct row_chords chords, int32_t side, koma_style style)
{
    const int32_t y = middle_of(row, CELL_HEIGHT_DOTS) - centre.y;
    const int32_t wide = chords.wide;
    const int32_t narrow = chords.narrow;
    /* The top and the bottom are level, however narrow they are. */
    const koma_vec slope = {-side * sign32(y) * (narrow > 0 ? wide - narrow : 2 * CELL_HEIGHT_DOTS),
                            CELL_HEIGHT_DOTS};
    const struct run whole =
        middles_between(centre.x + side * narrow, centre.x + side * wide, CELL_WIDTH_DOTS);
    if (narrow > 0 && whole.last <= whole.first) {
        const koma_vec at = {side * half_chord(y, half.y, half.x), y};
        figure_mark(canvas, vec_add(centre, at), steep_glyph(slope), style);
        return;
    }
    const struct run run = run_clipped(whole, canvas->clip.column, canvas->clip.columns);
    for (int32_t column = run.first; column <= run.last; column++) {
        const int32_t x = middle_of(column, CELL_WIDTH_DOTS) - centre.x;
        int32_t depth_dots =
            clamp32(sign32(y) * half_chord(x, half.x, half.y) - y + CELL_HEIGHT_DOTS / 2, 0,
                    CELL_HEIGHT_DOTS - 1);
        /* A shoulder of two cells reads best as one low mark and one high. */
        if (narrow > 0 && whole.last == whole.first + 1)
            depth_dots = CELL_HEIGHT_DOTS * ((column == whole.first) == (slope.x < 0) ? 3 : 1) / 4;
        canvas_put_ascii(canvas, column, row, flat_glyph(slope, depth_dots), style);
    }
}

static void large_ellipse(const struct canvas *canvas, koma_area area, koma_style style)
{
    const koma_vec reach = {area.columns * CELL_WIDTH_DOTS / 2, area.rows * CELL_HEIGHT_DOTS / 2};
    const koma_vec centre = {area.column * CELL_WIDTH_DOTS + reach.x,
                             area.row * CELL_HEIGHT_DOTS + reach.y};
    /* The outline runs through the outer cells, not round them. */
    const koma_vec half = {reach.x - CELL_WIDTH_DOTS / 4, reach.y - CELL_HEIGHT_DOTS * 7 / 16};
    const koma_area seen = area_intersect(canvas->clip, area);
    for (int32_t row = seen.row; row < seen.row + seen.rows; row++) {
        const int32_t y = abs32(middle_of(row, CELL_HEIGHT_DOTS) - centre.y);
        const struct row_chords chords = {
            half_chord(max32(y - CELL_HEIGHT_DOTS / 2, 0), half.y, half.x),
            half_chord(min32(y + CELL_HEIGHT_DOTS / 2, half.y), half.y, half.x)};
        draw_arc(canvas, centre, half, row, chords, -1, style);
        draw_arc(canvas, centre, half, row, chords, 1, style);
    }
}

void figure_ellipse(const struct canvas *canvas, koma_area area, koma_style style)
{
    /* A small ellipse has too few cells to follow its curve, so it gets a fixed pattern. */
    if (area.rows == 1) {
        band(canvas, area, area.row, area.columns == 1 ? "ooo" : "(_)", style);
    } else if (area.rows == 2) {
        band(canvas, area, area.row, "/^\\", style);
        band(canvas, area, area.row + 1, "\\_/", style);
    } else if (area.rows == 3) {
        band(canvas, area_inset(area, 1, 0), area.row, ".-.", style);
        band(canvas, area, area.row + 1, "( )", style);
        band(canvas, area_inset(area, 1, 0), area.row + 2, "`-'", style);
    } else {
        large_ellipse(canvas, area, style);
    }
}
