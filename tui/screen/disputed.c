#include "tui/screen/disputed.h"

#include <utf8proc.h>
#include <wchar.h>

#include "core/base/fixed.h"
#include "core/base/unicode.h"

enum {
    /* A figure space. Unlike a plain one, ncurses never erases with it or moves by writing it. */
    PLACEHOLDER = 0x2007,
};

/* Joiners and tags should take no room, but xterm -cjk_width gives each a column. */
static bool may_take_a_column(int32_t code)
{
    return code == ZERO_WIDTH_JOINER || code == ZERO_WIDTH_NON_JOINER ||
           (code >= FIRST_TAG && code <= LAST_TAG);
}

/* Terminals differ on whether these change the width of their neighbours. */
static bool is_sequence_part(int32_t code)
{
    return may_take_a_column(code) || code == TEXT_SELECTOR || code == EMOJI_SELECTOR ||
           code == KEYCAP || unicode_is_skin_tone(code) || unicode_is_flag_letter(code);
}

bool disputed_cell(const koma_cell *cell)
{
    int32_t codes[CELL_CODES_MAX];
    const size_t count = cell_codes(cell, codes);
    if (count >= CCHARW_MAX || codes[0] == PLACEHOLDER ||
        utf8proc_charwidth(codes[0]) != cell->width)
        return true;
    for (size_t i = 0; i < count; i++)
        if (wcwidth((wchar_t)codes[i]) != (i == 0 ? cell->width : 0) ||
            is_sequence_part(codes[i]) || unicode_is_spacing_mark(codes[i]))
            return true;
    return false;
}

koma_cell disputed_placeholder(koma_style style)
{
    koma_cell cell = {.style = style, .width = 1};
    cell_append(&cell, PLACEHOLDER);
    return cell;
}

/* The most columns that a terminal may take for the cell: it may show each code point apart. */
static int32_t widest(const koma_cell *cell)
{
    int32_t codes[CELL_CODES_MAX];
    const size_t count = cell_codes(cell, codes);
    int32_t columns = 0;
    for (size_t i = 0; i < count; i++) {
        if (unicode_is_flag_letter(codes[i]) || may_take_a_column(codes[i]))
            columns += 1;
        else if (count > 1 && unicode_is_pictograph(codes[i]))
            columns += 2;
        else
            columns += max32(wcwidth((wchar_t)codes[i]), max32(unicode_width(codes[i]), 0));
    }
    return max32(columns, cell->width);
}

/* The cell's first character, or a blank if even that could be wider than the cell. */
static koma_cell shortened(const koma_cell *cell)
{
    int32_t codes[CELL_CODES_MAX];
    cell_codes(cell, codes);
    koma_cell first = {.style = cell->style, .width = cell->width};
    cell_append(&first, wcwidth((wchar_t)codes[0]) <= cell->width ? codes[0] : ' ');
    return first;
}

/* A multiplexer repaints rows by its own widths, so no move of ours can keep them straight. Only a
 * flag is measured alike, as a whole, by those that join emoji and those that do not. */
static bool confuses_multiplexer(const koma_cell *cell)
{
    int32_t codes[CELL_CODES_MAX];
    cell_codes(cell, codes);
    return unicode_is_pictograph(codes[0]) || (codes[0] < 0x80 && cell->width == 2);
}

static void write_text(const struct overwriter *writer, const koma_cell *cell)
{
    char utf8[KOMA_CELL_TEXT_BYTES];
    buffer_add(writer->out, utf8, koma_cell_text(cell, utf8));
}

/* Returns the column after the last that the text may have touched. */
static int32_t write_disputed(const struct overwriter *writer, const koma_grid *grid,
                              int32_t column, int32_t row)
{
    koma_cell cell = *grid_cell(grid, column, row);
    if (column + widest(&cell) > grid->columns ||
        (writer->multiplexed && confuses_multiplexer(&cell)))
        cell = shortened(&cell);

    /* The blanks clear whichever columns the terminal does not give to the text. */
    terminfo_add_with(writer->out, writer->terminfo->move_to, row, column);
    glyph_add_style(writer->palette, cell.style, writer->out);
    buffer_add(writer->out, "  ", (size_t)cell.width);
    if (column + cell.width < grid->columns)
        buffer_add(writer->out, "\b\b", (size_t)cell.width);
    else /* Terminals differ on where the cursor is after the last column. */
        terminfo_add_with(writer->out, writer->terminfo->move_to, row, column);
    write_text(writer, &cell);
    return column + widest(&cell);
}

bool disputed_overwrite(const struct overwriter *writer, const koma_grid *grid, koma_area run)
{
    const int32_t end = grid->columns - (writer->last_cell_scrolls && run.row == grid->rows - 1);
    int32_t spilled_to = 0;
    bool cursor_known = false;
    for (int32_t column = run.column; column < max32(run.column + run.columns, spilled_to);
         column++) {
        const koma_cell *cell = grid_cell(grid, column, run.row);
        if (cell->width == 0 || column + cell->width > end)
            continue;
        if (!cell_is_ascii(cell) && disputed_cell(cell)) {
            const int32_t touched_to = write_disputed(writer, grid, column, run.row);
            spilled_to = min32(max32(spilled_to, touched_to), grid->columns);
            cursor_known = false;
        } else if (column < spilled_to) {
            if (!cursor_known)
                terminfo_add_with(writer->out, writer->terminfo->move_to, run.row, column);
            cursor_known = true;
            glyph_add_style(writer->palette, cell->style, writer->out);
            write_text(writer, cell);
        }
    }
    return spilled_to > 0;
}
