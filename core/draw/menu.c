#include "core/draw/menu.h"

#include <string.h>

#include "core/draw/panel.h"
#include "core/draw/wrap.h"

enum {
    GAP_COLUMNS = 2,
    ITEMS_SHOWN_MAX = 12,
    FOOTNOTE_MIN_COLUMNS = 36,
    NOTE_MIN_COLUMNS = 12, /* with less room than this, notes are left out */
};

/* Areas are relative to the inside of the panel. */
struct menu_layout {
    koma_area items, hints, footnote;
    int32_t key_columns; /* 0 where each meaning runs on from its keys */
    int32_t note_column; /* where the notes start, within an item's row */
    int32_t columns, rows;
};

static int32_t columns_of(koma_painter *painter, const char *text)
{
    return text_set(&painter->text, text, STYLE_PLAIN);
}

static const char *note_of(const koma_menu *menu, uint32_t item)
{
    return menu->notes ? menu->notes[item] : NULL;
}

static void measure_items(koma_painter *painter, const koma_menu *menu, struct menu_layout *layout)
{
    int32_t note_columns = 0;
    for (uint32_t i = 0; i < menu->item_count; i++) {
        const int32_t end = CURSOR_COLUMNS + columns_of(painter, menu->items[i]);
        layout->items.columns = max32(layout->items.columns, end + 1);
        if (note_of(menu, i)) {
            layout->note_column = max32(layout->note_column, end + GAP_COLUMNS);
            note_columns = max32(note_columns, columns_of(painter, note_of(menu, i)) + 1);
        }
    }
    if (note_columns > 0)
        layout->items.columns = max32(layout->items.columns,
                                      layout->note_column + max32(note_columns, NOTE_MIN_COLUMNS));
}

static struct menu_layout measure(koma_painter *painter, const koma_menu *menu)
{
    struct menu_layout layout = {.items.rows = min32((int32_t)menu->item_count, ITEMS_SHOWN_MAX),
                                 .hints.rows = (int32_t)menu->hint_count};
    measure_items(painter, menu, &layout);
    int32_t meaning_columns = 0;
    for (uint32_t i = 0; i < menu->hint_count; i++) {
        layout.key_columns = max32(layout.key_columns, columns_of(painter, menu->hints[i].keys));
        meaning_columns = max32(meaning_columns, columns_of(painter, menu->hints[i].meaning));
    }
    if (menu->hint_count > 0)
        layout.hints.columns = layout.key_columns + GAP_COLUMNS + meaning_columns;
    return layout;
}

static void set_hint(struct text *text, koma_key_hint hint, int32_t key_columns)
{
    const int32_t padding = max32(key_columns - text_set(text, hint.keys, STYLE_ACCENT), 0);
    for (int32_t i = 0; i < padding + GAP_COLUMNS; i++)
        text_add_code(text, ' ', STYLE_PLAIN);
    text_add(text, hint.meaning, hint.meaning ? strlen(hint.meaning) : 0, STYLE_PLAIN);
}

/* Runs each meaning on from its keys, since two narrow columns would take many more rows. */
static void wrap_hints(koma_painter *painter, const koma_menu *menu, struct menu_layout *layout,
                       int32_t columns)
{
    layout->key_columns = 0;
    layout->hints.rows = 0;
    for (uint32_t i = 0; i < menu->hint_count; i++) {
        set_hint(&painter->text, menu->hints[i], 0);
        layout->hints.rows += wrap_measure(&painter->text, columns).rows;
    }
}

/* Gives a part as many rows as are left under the others, after a blank one. */
static void stack(struct menu_layout *layout, koma_area *part, int32_t rows)
{
    part->row = layout->rows + (layout->rows > 0);
    part->rows = clamp32(rows - part->row, 0, part->rows);
    if (part->rows > 0)
        layout->rows = part->row + part->rows;
}

static struct menu_layout arrange(koma_painter *painter, const koma_menu *menu, int32_t columns,
                                  int32_t rows)
{
    struct menu_layout layout = measure(painter, menu);
    stack(&layout, &layout.items, rows);
    const int32_t beside = layout.items.columns + 2 * GAP_COLUMNS;
    if (menu->item_count > 0 && menu->hint_count > 0 && beside + layout.hints.columns <= columns) {
        layout.hints.column = beside;
        layout.hints.rows = min32(layout.hints.rows, rows);
        layout.rows = max32(layout.rows, layout.hints.rows);
    } else {
        if (layout.hints.columns > max32(columns, 0))
            wrap_hints(painter, menu, &layout, columns);
        stack(&layout, &layout.hints, rows);
    }
    layout.columns = max32(layout.items.columns, columns_of(painter, menu->title) + 2);
    if (layout.hints.rows > 0)
        layout.columns = max32(layout.columns, layout.hints.column + layout.hints.columns);
    layout.columns =
        max32(layout.columns, min32(columns_of(painter, menu->footnote), FOOTNOTE_MIN_COLUMNS));
    layout.columns = min32(layout.columns, columns);
    if (layout.hints.column == 0)
        layout.items.columns = layout.hints.columns = layout.columns;
    if (menu->footnote) {
        layout.footnote.columns = layout.columns;
        /* The footnote is shown whole or not at all. */
        const int32_t needed = wrap_count_rows(&painter->text, menu->footnote, layout.columns);
        layout.footnote.rows = layout.rows + (layout.rows > 0) + needed <= rows ? needed : 0;
        stack(&layout, &layout.footnote, rows);
    }
    return layout;
}

int32_t menu_rows(koma_painter *painter, const koma_menu *menu, int32_t columns)
{
    return arrange(painter, menu, columns - 2 * PANEL_SIDE_COLUMNS, INT32_MAX).rows +
           2 * PANEL_SIDE_ROWS;
}

static void draw_items(koma_painter *painter, const koma_menu *menu, koma_area area,
                       int32_t note_column)
{
    const struct canvas *canvas = &painter->canvas;
    const int32_t count = (int32_t)menu->item_count;
    const int32_t first = scroll_to((int32_t)menu->selected, area.rows, count);
    for (int32_t i = 0; i < area.rows; i++) {
        const uint32_t item = (uint32_t)(first + i);
        const koma_area line = {area.column, area.row + i, area.columns, 1};
        text_set(&painter->text, menu->items[item], STYLE_PLAIN);
        text_draw_cut(&painter->text, canvas, line.column + CURSOR_COLUMNS, line.row,
                      line.columns - CURSOR_COLUMNS);
        if (note_of(menu, item) && note_column + NOTE_MIN_COLUMNS <= line.columns) {
            text_set(&painter->text, note_of(menu, item),
                     item == menu->selected ? STYLE_PLAIN : STYLE_FAINT);
            text_draw_cut(&painter->text, canvas, line.column + note_column, line.row,
                          line.columns - note_column);
        }
        if (item == menu->selected)
            panel_select(canvas, line);
        else if (i == 0 && first > 0)
            canvas_put_ascii(canvas, line.column, line.row, '^', STYLE_FAINT);
        else if (i == area.rows - 1 && first + area.rows < count)
            canvas_put_ascii(canvas, line.column, line.row, 'v', STYLE_FAINT);
        regions_add(painter->regions, line, KOMA_REGION_MENU_ITEM, item);
    }
}

static void draw_hints(koma_painter *painter, const koma_menu *menu, koma_area area,
                       int32_t key_columns)
{
    for (uint32_t i = 0; i < menu->hint_count; i++) {
        set_hint(&painter->text, menu->hints[i], key_columns);
        area_take_top(&area, wrap_draw(&painter->text, &painter->canvas, area, ALIGN_LEFT));
    }
}

static koma_area placed(koma_area part, koma_area inside)
{
    part.column += inside.column;
    part.row += inside.row;
    return part;
}

void menu_draw(koma_painter *painter, const koma_menu *menu, koma_area room)
{
    const koma_area most = panel_inside(room);
    const struct menu_layout layout = arrange(painter, menu, most.columns, max32(most.rows, 0));
    const koma_area panel = area_centred(room, layout.columns + 2 * PANEL_SIDE_COLUMNS,
                                         layout.rows + 2 * PANEL_SIDE_ROWS);
    const koma_area inside = panel_inside(panel);
    panel_draw(&painter->canvas, panel);
    regions_add(painter->regions, panel, KOMA_REGION_PANEL, 0);
    if (menu->title) {
        text_set(&painter->text, menu->title, STYLE_STRONG);
        panel_heading(&painter->canvas, panel, &painter->text, 0);
    }
    draw_items(painter, menu, placed(layout.items, inside), layout.note_column);
    draw_hints(painter, menu, placed(layout.hints, inside), layout.key_columns);
    if (menu->footnote) {
        text_set(&painter->text, menu->footnote, STYLE_FAINT);
        wrap_draw(&painter->text, &painter->canvas, placed(layout.footnote, inside), ALIGN_LEFT);
    }
}
