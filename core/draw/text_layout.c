#include "core/draw/text_layout.h"

#include "core/draw/wrap.h"
#include "core/message/view.h"

enum {
    RISE_MAX_ROWS = 4,
    SIZE_SPACED_OUT = 2,
    RUBY_PADDING_MAX_COLUMNS = 8,
};

/* While a line is set, its cells' rows count from its baseline. */
struct layout_line {
    struct letters letters;
    struct span glyphs;
    uint32_t first_cell;
    int32_t columns;  /* that it may take */
    int32_t ruby_end; /* the column after the last ruby */
};

void text_layout_begin(struct text_layout *layout, const koma_map *map, koma_display_caps caps)
{
    layout->cells.count = 0;
    layout->map = map;
    layout->caps = caps;
    text_set_caps(&layout->text, caps);
    text_set_caps(&layout->ruby, caps);
}

void text_layout_free(struct text_layout *layout)
{
    ARRAY_FREE(&layout->cells);
    text_free(&layout->text);
    text_free(&layout->ruby);
}

static koma_style style_of(const struct letter *letter, koma_display_caps caps)
{
    koma_style style = {.color = letter->red ? KOMA_COLOR_BRIGHT_RED : KOMA_COLOR_DEFAULT};
    if (letter->size > 0 || (letter->red && caps.colorless))
        style.emphasis = KOMA_BOLD;
    else if (letter->size < 0)
        style.emphasis = KOMA_DIM;
    return style;
}

static void read_letters(struct text_layout *layout, struct letters letters)
{
    struct text *text = &layout->text;
    text_clear(text);
    uint32_t ruby_end = 0;
    for (uint32_t i = 0; i < letters.count; i++) {
        const struct letter *letter = &letters.at[i];
        const uint32_t first = text->glyphs.count;
        text_add_code(text, letter->code, style_of(letter, layout->caps));
        for (uint32_t added = first; added < text->glyphs.count; added++) {
            struct glyph *glyph = &text->glyphs.at[added];
            glyph->bound = i < ruby_end;
            glyph->padding = letter->size >= SIZE_SPACED_OUT;
            if (glyph->joined && added > 0)
                glyph[-1].padding = 0;
        }
        if (letter->ruby_over)
            ruby_end = i + letter->ruby_over;
    }
}

/* Ruby is a reading that is set over some text, its base.
 * Returns the glyphs from `first` that stand for the letters before `end`. */
static struct span base_of(const struct text *text, uint32_t first, uint32_t end)
{
    struct span base = {first, 1};
    while (first + base.count < text->glyphs.count &&
           text->glyphs.at[first + base.count].source < end)
        base.count++;
    return base;
}

/* A terminal's ruby is as large as its text, so neighbours often collide. Parting their bases keeps
 * each one centred. */
static void make_room_for_ruby(struct text_layout *layout, struct letters letters)
{
    struct text *text = &layout->text;
    int32_t column = 0;
    int32_t ruby_end = 0;
    for (uint32_t i = 0; i < text->glyphs.count; i++) {
        struct glyph *glyph = &text->glyphs.at[i];
        const struct letter *letter = &letters.at[glyph->source];
        if (letter->ruby_over && !glyph->joined) {
            const int32_t ruby =
                text_set(&layout->ruby, ruby_text(layout->map, letter), (koma_style){0});
            const int32_t base =
                text_columns(text, base_of(text, i, glyph->source + letter->ruby_over));
            int32_t left = (2 * column + base - ruby) / 2;
            if (ruby_end > 0 && left < ruby_end) {
                const int32_t padding = min32(ruby_end + 1 - left, RUBY_PADDING_MAX_COLUMNS);
                glyph[-1].padding += (uint8_t)padding;
                column += padding;
                left += padding;
            }
            ruby_end = max32(left, 0) + ruby;
        }
        column += glyph_columns(glyph);
        if (glyph->code == '\n')
            column = ruby_end = 0;
    }
}

static void place_cell(struct text_layout *layout, koma_cell cell, koma_vec at, uint32_t due)
{
    layout->out_of_memory |=
        !ARRAY_PUSH(&layout->cells,
                    (struct placed_cell){.cell = cell, .column = at.x, .row = at.y, .due = due});
}

/* The letter after the grapheme that glyph `i` is part of. */
static uint32_t grapheme_end(const struct text *text, uint32_t i)
{
    do
        i++;
    while (i < text->glyphs.count && text->glyphs.at[i].joined);
    return i < text->glyphs.count ? text->glyphs.at[i].source : text->code_count;
}

static void set_glyphs(struct text_layout *layout, const struct layout_line *line)
{
    koma_vec at = {0};
    uint32_t due = 0;
    for (uint32_t i = line->glyphs.first; i < line->glyphs.first + line->glyphs.count; i++) {
        const struct glyph *glyph = &layout->text.glyphs.at[i];
        if (glyph->source >= due) {
            due = grapheme_end(&layout->text, i);
            at.y = -clamp32(line->letters.at[glyph->source].rise, -RISE_MAX_ROWS, RISE_MAX_ROWS);
        }
        place_cell(layout, glyph->cell, at, due);
        at.x += glyph_columns(glyph);
    }
}

/* The row just above all that the line has in those columns. */
static int32_t row_above(const struct text_layout *layout, const struct layout_line *line,
                         int32_t column, int32_t columns)
{
    int32_t top = RISE_MAX_ROWS;
    for (uint32_t i = line->first_cell; i < layout->cells.count; i++) {
        const struct placed_cell *placed = &layout->cells.at[i];
        if (placed->column < column + columns && column < placed->column + placed->cell.width)
            top = min32(top, placed->row);
    }
    return top - 1;
}

/* Centres `layout->ruby` over the cells from `first` to `last`. It steps aside for the ruby before
 * it if it can stay over its own base, and otherwise goes a row higher. */
static void set_ruby(struct text_layout *layout, struct layout_line *line, struct placed_cell first,
                     struct placed_cell last)
{
    const struct text *ruby = &layout->ruby;
    const struct wrapped_size size = wrap_measure(ruby, line->columns);
    const int32_t base_end = last.column + last.cell.width;
    int32_t column =
        clamp32((first.column + base_end - size.columns) / 2, 0, line->columns - size.columns);
    if (column < line->ruby_end && line->ruby_end < base_end &&
        line->ruby_end + size.columns <= line->columns)
        column = line->ruby_end;
    line->ruby_end = column + size.columns;

    int32_t row = row_above(layout, line, column, size.columns) - (size.rows - 1);
    for (uint32_t next = 0; next < ruby->glyphs.count; row++) {
        const struct span part = wrap_line(ruby, &next, line->columns);
        koma_vec at = {column, row};
        for (uint32_t i = part.first; i < part.first + part.count; i++) {
            place_cell(layout, ruby->glyphs.at[i].cell, at, last.due);
            at.x += glyph_columns(&ruby->glyphs.at[i]);
        }
    }
}

/* The line's first cells stand for its glyphs, one for one. */
static void set_rubies(struct text_layout *layout, struct layout_line *line)
{
    const struct glyph *glyphs = layout->text.glyphs.at + line->glyphs.first;
    for (uint32_t i = 0; i < line->glyphs.count && !layout->out_of_memory; i++) {
        const bool is_last = line->glyphs.first + i + 1 == layout->text.glyphs.count;
        const uint32_t end = is_last ? line->letters.count : glyphs[i + 1].source;
        for (uint32_t source = glyphs[i].source; source < end; source++) {
            const struct letter *letter = &line->letters.at[source];
            if (!letter->ruby_over)
                continue;
            uint32_t first = i;
            uint32_t last = i;
            while (first > 0 && glyphs[first].joined)
                first--;
            while (last + 1 < line->glyphs.count &&
                   glyphs[last + 1].source < source + letter->ruby_over)
                last++;
            const struct placed_cell *cells = layout->cells.at + line->first_cell;
            text_set(&layout->ruby, ruby_text(layout->map, letter),
                     (koma_style){.color = glyphs[i].cell.style.color, .emphasis = KOMA_DIM});
            set_ruby(layout, line, cells[first], cells[last]);
        }
    }
}

/* Moves a line's cells down, to follow the passage so far. */
static void finish_line(struct text_layout *layout, const struct layout_line *line,
                        struct passage *passage)
{
    int32_t top = 0;
    int32_t bottom = 0;
    for (uint32_t i = line->first_cell; i < layout->cells.count; i++) {
        const struct placed_cell *placed = &layout->cells.at[i];
        top = min32(top, placed->row);
        bottom = max32(bottom, placed->row);
        passage->columns = max32(passage->columns, placed->column + placed->cell.width);
    }
    const int32_t baseline = passage->rows - top;
    passage->rows = baseline + bottom + 1;
    for (uint32_t i = line->first_cell; i < layout->cells.count; i++) {
        layout->cells.at[i].row += baseline;
        layout->cells.at[i].line_end = passage->rows;
    }
}

struct passage text_layout_add(struct text_layout *layout, struct letters letters, int32_t columns)
{
    struct passage passage = {.cells.first = layout->cells.count};
    read_letters(layout, letters);
    make_room_for_ruby(layout, letters);
    for (uint32_t next = 0; next < layout->text.glyphs.count;) {
        struct layout_line line = {.letters = letters,
                                   .glyphs = wrap_line(&layout->text, &next, columns),
                                   .first_cell = layout->cells.count,
                                   .columns = columns};
        set_glyphs(layout, &line);
        set_rubies(layout, &line);
        finish_line(layout, &line, &passage);
    }
    passage.cells.count = layout->cells.count - passage.cells.first;
    layout->out_of_memory |= layout->text.out_of_memory || layout->ruby.out_of_memory;
    return passage;
}

void text_layout_style(const struct text_layout *layout, struct passage passage, koma_style style)
{
    for (uint32_t i = 0; i < passage.cells.count; i++) {
        koma_style *own = &layout->cells.at[passage.cells.first + i].cell.style;
        own->color = own->color == KOMA_COLOR_DEFAULT ? style.color : own->color;
        own->background = style.background;
        own->emphasis |= style.emphasis;
    }
}

void text_layout_align(const struct text_layout *layout, struct passage passage, int32_t halves)
{
    struct placed_cell *cells = layout->cells.at;
    const uint32_t last = passage.cells.first + passage.cells.count;
    for (uint32_t first = passage.cells.first, end = first; first < last;) {
        int32_t columns = 0;
        for (; end < last && cells[end].line_end == cells[first].line_end; end++)
            columns = max32(columns, cells[end].column + cells[end].cell.width);
        for (; first < end; first++)
            cells[first].column += (passage.columns - columns) * halves / 2;
    }
}

void text_layout_draw(const struct text_layout *layout, struct passage passage, uint32_t shown,
                      const struct canvas *canvas, koma_area area, int32_t first_row)
{
    const struct canvas within = canvas_within(canvas, area);
    for (uint32_t i = 0; i < passage.cells.count; i++) {
        const struct placed_cell *placed = &layout->cells.at[passage.cells.first + i];
        if (placed->due <= shown)
            canvas_put(&within, area.column + placed->column, area.row + placed->row - first_row,
                       &placed->cell);
    }
}

int32_t text_layout_follow(const struct text_layout *layout, struct passage passage, uint32_t shown,
                           int32_t rows)
{
    struct placed_cell newest = {0};
    for (uint32_t i = 0; i < passage.cells.count; i++) {
        const struct placed_cell *placed = &layout->cells.at[passage.cells.first + i];
        if (placed->due <= shown && placed->due > newest.due)
            newest = *placed;
    }
    return clamp32(newest.line_end - rows, 0, newest.row);
}
