/* Only a VT102's controls and colours are used, since a cast cannot ask what its player has. It may
 * play in a terminal that is larger than it. */
#include "tui/watch/cast.h"

#include <inttypes.h>

#include "core/base/fixed.h"
#include "tui/draw/canvas.h"
#include "tui/screen/scroll_cost.h"

#define CSI "\x1b["

enum {
    SGR_COLOR = 30,
    SGR_BACKGROUND = 40,
    SGR_OWN = 9,     /* added to either, for the terminal's own */
    SGR_BRIGHT = 60, /* added to either */
    /* Writing this many cells again is shorter than moving past them. */
    GAP_MAX_COLUMNS = 6,
    SLIDE_LEFT_BYTES = 8,
    SLIDE_RIGHT_BYTES = 20,
};

static bool write_line(struct cast *cast)
{
    if (cast->line.failed || cast->output.failed)
        return false;
    fwrite(cast->line.bytes.at, 1, cast->line.bytes.count, cast->out);
    buffer_clear(&cast->line);
    return true;
}

static bool write_output(struct cast *cast, uint32_t tick)
{
    if (cast->output.bytes.count == 0)
        return !cast->output.failed;
    buffer_format(&cast->line, "[%" PRIu32 ".%04" PRIu32 ", \"o\", ", tick / KOMA_TICKS_PER_SECOND,
                  tick % KOMA_TICKS_PER_SECOND * 10000 / KOMA_TICKS_PER_SECOND);
    buffer_json(&cast->line, cast->output.bytes.at, cast->output.bytes.count);
    buffer_text(&cast->line, "]\n");
    buffer_clear(&cast->output);
    return write_line(cast);
}

bool cast_begin(struct cast *cast, FILE *out, int32_t columns, int32_t rows, const char *title)
{
    *cast = (struct cast){.out = out};
    buffer_format(&cast->line,
                  "{\"version\": 2, \"width\": %" PRId32 ", \"height\": %" PRId32 ", \"title\": ",
                  columns, rows);
    buffer_json(&cast->line, title, strlen(title));
    buffer_text(&cast->line, ", \"env\": {\"TERM\": \"xterm-256color\"}}\n");
    buffer_text(&cast->output, CSI "?25l" CSI "m" CSI "H" CSI "2J");
    return grid_resize(&cast->screen, columns, rows) && write_line(cast) && write_output(cast, 0);
}

static int color_code(int base, uint8_t color)
{
    if (color == COLOR_DEFAULT)
        return base + SGR_OWN;
    return color >= COLOR_ANSI_BRIGHT ? base + SGR_BRIGHT + color - COLOR_ANSI_BRIGHT
                                      : base + color - COLOR_ANSI;
}

static void set_pen(struct cast *cast, struct style style)
{
    struct style *pen = &cast->pen;
    int codes[6];
    size_t count = 0;
    if (pen->emphasis != style.emphasis) {
        *pen = (struct style){0};
        codes[count++] = 0;
        if (style.emphasis & EMPHASIS_BOLD)
            codes[count++] = 1;
        if (style.emphasis & EMPHASIS_DIM)
            codes[count++] = 2;
        if (style.emphasis & EMPHASIS_REVERSE)
            codes[count++] = 7;
    }
    if (pen->color != style.color)
        codes[count++] = color_code(SGR_COLOR, style.color);
    if (pen->background != style.background)
        codes[count++] = color_code(SGR_BACKGROUND, style.background);
    for (size_t i = 0; i < count; i++) {
        buffer_text(&cast->output, i == 0 ? CSI : ";");
        buffer_integer(&cast->output, codes[i]);
    }
    if (count > 0)
        buffer_text(&cast->output, "m");
    *pen = style;
}

static void set_pen_for(struct cast *cast, const struct cell *cell)
{
    /* A blank shows only its background, so the pen's colour may stay. */
    if (!cell_is_blank(cell) || cell->style.background != cast->pen.background ||
        (cell->style.emphasis | cast->pen.emphasis) & EMPHASIS_REVERSE)
        set_pen(cast, cell->style);
}

static void write_cell(struct cast *cast, const struct cell *cell)
{
    set_pen_for(cast, cell);
    buffer_add(&cast->output, cell->text, strnlen(cell->text, CELL_TEXT_BYTES));
    cast->cursor.x += cell->width;
}

static void write_control(struct cast *cast, int32_t number, const char *final)
{
    buffer_text(&cast->output, CSI);
    if (number != 1)
        buffer_integer(&cast->output, number);
    buffer_text(&cast->output, final);
}

static void jump_to(struct cast *cast, koma_vec to)
{
    if (to.x == 0 && cast->cursor.x == 0 && to.y > 0 && to.y == cast->cursor.y + 1) {
        buffer_text(&cast->output, "\n");
    } else if (to.y == cast->cursor.y && to.x > cast->cursor.x) {
        write_control(cast, to.x - cast->cursor.x, "C");
    } else {
        buffer_text(&cast->output, CSI);
        buffer_integer(&cast->output, to.y + 1);
        buffer_text(&cast->output, ";");
        buffer_integer(&cast->output, to.x + 1);
        buffer_text(&cast->output, "H");
    }
    cast->cursor = to;
}

static void move_to(struct cast *cast, const struct grid *frame, koma_vec to)
{
    if (to.y != cast->cursor.y || to.x < cast->cursor.x || to.x - cast->cursor.x > GAP_MAX_COLUMNS)
        jump_to(cast, to);
    while (cast->cursor.x < to.x)
        write_cell(cast, grid_cell(frame, cast->cursor.x, to.y));
}

/* The cells that a shift uncovers take the pen's background. */
static void lift_pen(struct cast *cast)
{
    set_pen_for(cast, &BLANK_CELL);
}

static void scroll_band(struct cast *cast, struct band band, int32_t by)
{
    lift_pen(cast);
    buffer_format(&cast->output, CSI "%" PRId32 ";%" PRId32 "r", band.top + 1, band.bottom);
    cast->cursor.y = -1;
    jump_to(cast, (koma_vec){0, by > 0 ? band.bottom - 1 : band.top});
    for (int32_t i = 0; i < abs(by); i++)
        buffer_text(&cast->output, by > 0 ? "\n" : "\x1bM");
    buffer_text(&cast->output, CSI "r");
    cast->cursor.y = -1;
    grid_scroll(&cast->screen, band.top, band.bottom - band.top, by);
}

static void slide_row(struct cast *cast, int32_t row, int32_t by)
{
    lift_pen(cast);
    if (by < 0) {
        /* A wider terminal would show what is pushed past the edge. */
        jump_to(cast, (koma_vec){cast->screen.columns + by, row});
        buffer_text(&cast->output, CSI "K\r");
        cast->cursor.x = 0;
    } else {
        jump_to(cast, (koma_vec){0, row});
    }
    write_control(cast, abs(by), by > 0 ? "P" : "@");
    grid_slide(&cast->screen, row, by);
}

/* Moves the picture as the camera moved, so that only its edges need painting. */
static void shift_toward(struct cast *cast, const struct grid *frame)
{
    const koma_vec by = vec_sub(frame->origin, cast->screen.origin);
    cast->screen.origin = frame->origin;
    if (abs(by.x) >= frame->columns || abs(by.y) >= frame->rows)
        return;
    const struct band band =
        by.y ? scroll_cost_best_band(&cast->screen, frame, by) : (struct band){0};
    if (band.bottom > band.top)
        scroll_band(cast, band, by.y);
    const int32_t cost_bytes = by.x > 0 ? SLIDE_LEFT_BYTES : SLIDE_RIGHT_BYTES;
    for (int32_t row = 0; by.x != 0 && row < frame->rows; row++)
        if (scroll_cost_favors_slide(&cast->screen, frame, row, by.x, cost_bytes))
            slide_row(cast, row, by.x);
}

bool cast_frame(struct cast *cast, const struct grid *frame, uint32_t tick)
{
    shift_toward(cast, frame);
    const size_t row_bytes = (size_t)frame->columns * sizeof(struct cell);
    for (int32_t row = 0; row < frame->rows; row++) {
        const struct cell *wanted = grid_cell(frame, 0, row);
        struct cell *shown = grid_cell(&cast->screen, 0, row);
        if (memcmp(wanted, shown, row_bytes) == 0)
            continue;
        /* A cursor left on this row by the last frame may stand inside a new wide character. */
        cast->cursor.y = -1;
        for (int32_t column = 0; column < frame->columns; column += wanted[column].width) {
            if (memcmp(&wanted[column], &shown[column], sizeof(struct cell)) != 0) {
                move_to(cast, frame, (koma_vec){column, row});
                write_cell(cast, &wanted[column]);
            }
        }
        memcpy(shown, wanted, row_bytes);
    }
    return write_output(cast, tick);
}

bool cast_end(struct cast *cast, uint32_t tick)
{
    buffer_format(&cast->output, CSI "m" CSI "%" PRId32 "H" CSI "?25h", cast->screen.rows);
    return write_output(cast, tick);
}

void cast_free(struct cast *cast)
{
    grid_free(&cast->screen);
    buffer_free(&cast->output);
    buffer_free(&cast->line);
}
