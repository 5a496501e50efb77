#include "core/draw/cell_image.h"

#include <string.h>

#include "core/base/color.h"
#include "core/base/unicode.h"

static koma_style style_painted(koma_style style, koma_style ink)
{
    /* In a picture that glows, an ink's background does too. */
    if (ink.background && style.emphasis & GLOW_COLOR)
        ink.emphasis |= GLOW_BACKGROUND;
    return (koma_style){ink.color ? ink.color : style.color,
                        ink.background ? ink.background : style.background,
                        ink.emphasis | (style.emphasis & GLOW_BITS)};
}

/* Art must keep its shape, so a character that would be too wide gives way to an ASCII likeness. */
static koma_cell narrowed(const struct glyph *glyph, koma_display_caps caps)
{
    if (!caps.wide_ambiguous || glyph->cell.width != 1 || cell_is_ascii(&glyph->cell))
        return glyph->cell;
    int32_t codes[CELL_CODES_MAX];
    cell_codes(&glyph->cell, codes);
    return unicode_is_ambiguous(codes[0])
               ? cell_of(unicode_ascii_likeness(codes[0]), glyph->cell.style)
               : glyph->cell;
}

static bool add_glyphs(struct cell_image *image, const struct text *text, koma_display_caps caps)
{
    for (uint32_t i = 0; i < text->glyphs.count; i++) {
        koma_cell cell = narrowed(&text->glyphs.at[i], caps);
        if (cell_is_blank(&cell))
            cell.style = (koma_style){0};
        if (!ARRAY_PUSH(&image->cells, cell) ||
            (cell.width == 2 && !ARRAY_PUSH(&image->cells, (koma_cell){.style = cell.style})))
            return false;
    }
    return !text->out_of_memory;
}

/* `text` is scratch space. */
static bool add_row(struct cell_image *image, const koma_map *map, struct picture_row row,
                    koma_style style, koma_display_caps caps, struct text *text)
{
    const uint32_t first = image->cells.count;
    text_set(text, map_text(map, row.text), style);
    if (!add_glyphs(image, text, caps))
        return false;
    const char *paint = map_text(map, row.paint);
    for (uint32_t i = 0; paint[i]; i++) {
        if (first + i == image->cells.count &&
            !ARRAY_PUSH(&image->cells, cell_of(' ', (koma_style){0})))
            return false;
        if (paint[i] != ' ')
            image->cells.at[first + i].style =
                style_painted(style, map->art->inks[(uint8_t)paint[i]]);
    }
    const struct span cells = {first, image->cells.count - first};
    image->columns = max32(image->columns, (int32_t)cells.count);
    return ARRAY_PUSH(&image->rows, (struct cell_image_row){.cells = cells});
}

/* With no colour, bold stands in for RGB that is far from its ground. Art with no ground of its own
 * may stand on any, so there it must be very light or vivid. */
static void embolden_what_stands_out(struct cell_image *image)
{
    enum {
        FAR_LUMA = 100,
        LIGHT_LUMA = 200,
        VIVID_RANGE = 160,
    };
    for (uint32_t i = 0; i < image->cells.count; i++) {
        koma_style *style = &image->cells.at[i].style;
        const struct rgb rgb = color_to_rgb(style->color, false);
        const int32_t luma = rgb_luma(rgb);
        const int32_t range =
            max32(rgb.red, max32(rgb.green, rgb.blue)) - min32(rgb.red, min32(rgb.green, rgb.blue));
        const bool stands_out =
            style->background
                ? abs32(luma - rgb_luma(color_to_rgb(style->background, true))) > FAR_LUMA
                : luma > LIGHT_LUMA || range > VIVID_RANGE;
        if (color_is_rgb(style->color) && stands_out && !(style->emphasis & KOMA_DIM))
            style->emphasis |= KOMA_BOLD;
    }
}

bool cell_image_make(struct cell_image *image, const koma_map *map, uint32_t picture,
                     koma_style style, koma_display_caps caps)
{
    const struct span rows = map->art->pictures.at[picture].rows;
    struct text text = {.ascii = caps.ascii};
    bool made = true;
    for (uint32_t i = 0; made && i < rows.count; i++)
        made = add_row(image, map, map->art->rows.at[rows.first + i], style, caps, &text);
    text_free(&text);
    if (caps.colorless)
        embolden_what_stands_out(image);
    return made;
}

void cell_image_free(struct cell_image *image)
{
    ARRAY_FREE(&image->rows);
    ARRAY_FREE(&image->cells);
}

static void cell_mirror(koma_cell *cell)
{
    static const char PAIRS[][2][KOMA_CELL_STORED_BYTES] = {
        {"/", "\\"}, {"(", ")"}, {"[", "]"}, {"{", "}"}, {"<", ">"}, {"`", "'"}, {"b", "d"},
        {"p", "q"},  {"┌", "┐"}, {"└", "┘"}, {"├", "┤"}, {"╭", "╮"}, {"╰", "╯"}, {"╔", "╗"},
        {"╚", "╝"},  {"╱", "╲"}, {"▌", "▐"}, {"▖", "▗"}, {"▘", "▝"}, {"▙", "▟"}, {"▛", "▜"},
        {"▚", "▞"},  {"◀", "▶"}, {"◢", "◣"}, {"◤", "◥"}, {"←", "→"}, {"«", "»"},
    };
    for (size_t pair = 0; pair < LENGTH(PAIRS); pair++)
        for (size_t side = 0; side < 2; side++)
            if (memcmp(cell->text, PAIRS[pair][side], KOMA_CELL_STORED_BYTES) == 0) {
                memcpy(cell->text, PAIRS[pair][!side], KOMA_CELL_STORED_BYTES);
                return;
            }
}

static void cells_swap(koma_cell *a, koma_cell *b)
{
    const koma_cell kept = *a;
    *a = *b;
    *b = kept;
}

static void cells_mirror(koma_cell *cells, uint32_t count)
{
    for (uint32_t i = 0; i < count / 2; i++)
        cells_swap(&cells[i], &cells[count - 1 - i]);
    for (uint32_t i = 0; i < count; i++) {
        cell_mirror(&cells[i]);
        /* A wide character goes back in front of the cell that it covers. */
        if (cells[i].width == 2)
            cells_swap(&cells[i], &cells[i - 1]);
    }
}

void cell_image_mirror(struct cell_image *image, int32_t columns)
{
    image->columns = columns;
    for (uint32_t i = 0; i < image->rows.count; i++) {
        struct cell_image_row *row = &image->rows.at[i];
        row->indent = columns - (int32_t)row->cells.count;
        if (row->cells.count > 0)
            cells_mirror(&image->cells.at[row->cells.first], row->cells.count);
    }
}

koma_area cell_image_row_extent(const struct cell_image *image, int32_t row)
{
    koma_area extent = {.row = row, .rows = 1};
    for (int32_t column = 0; column < image->columns; column++) {
        const koma_cell *cell = cell_image_cell(image, column, row);
        if (cell_is_transparent(cell))
            continue;
        if (extent.columns == 0)
            extent.column = column;
        extent.columns = column + cell->width - extent.column;
    }
    return extent;
}

bool cell_image_digests(const struct cell_image *image, const struct canvas *canvas,
                        enum paint paint, koma_vec corner)
{
    if (!canvas_digests(canvas, paint, canvas->clip))
        return false;
    digest_add_address(canvas->digest, image);
    digest_add_pair(canvas->digest, (uint32_t)corner.x, (uint32_t)corner.y);
    digest_add_pair(canvas->digest, canvas->tint, canvas->tint ? canvas->untinted : 0);
    return true;
}

void cell_image_draw(const struct cell_image *image, const struct canvas *canvas, int32_t column,
                     int32_t row)
{
    if (cell_image_digests(image, canvas, PAINT_IMAGE, (koma_vec){column, row}))
        return;
    const koma_area seen = area_intersect(
        canvas->clip, (koma_area){column, row, image->columns, cell_image_rows(image)});
    for (int32_t y = seen.row; y < seen.row + seen.rows; y++)
        for (int32_t x = seen.column; x < seen.column + seen.columns; x++) {
            const koma_cell *cell = cell_image_cell(image, x - column, y - row);
            if (cell_is_transparent(cell))
                continue;
            if (canvas->tint && cell->style.color == canvas->untinted) {
                koma_cell tinted = *cell;
                tinted.style.color = canvas->tint;
                canvas_put(canvas, x, y, &tinted);
            } else {
                canvas_put(canvas, x, y, cell);
            }
        }
}
