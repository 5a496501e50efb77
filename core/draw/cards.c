#include "core/draw/cards.h"

#include "core/draw/menu.h"
#include "core/draw/panel.h"
#include "core/draw/wrap.h"
#include "core/message/view.h"

enum {
    ENDING_MAX_COLUMNS = 56,
    ENDING_MIN_COLUMNS = 24,
    /* The title's art stays only if it leaves a menu this much. */
    MENU_MIN_ROWS = 5,
    /* To show this much of a menu, the art may lose the last quarter of its rows. */
    MENU_GOOD_ROWS = 10,
};

static const char PROMPT[] = "Press Space or click to start";

static void draw_centred(koma_painter *painter, const char *text, koma_style style, koma_area *room)
{
    text_set(&painter->text, text, style);
    area_take_top(room, wrap_draw(&painter->text, &painter->canvas, *room, ALIGN_CENTRE));
}

static koma_style name_style(const koma_map *map)
{
    return (koma_style){.color = map->art->title.style.color, .emphasis = KOMA_BOLD};
}

/* Saves rows for tall art over a long menu: there are no gaps and no subtitle, and the name is the
 * menu's heading unless that has one. False, having drawn nothing, if even that does not fit. */
static bool draw_tight_title(koma_painter *painter, const struct cell_image *art, koma_menu menu,
                             koma_area room)
{
    const char *name = map_text(painter->map, painter->map->title);
    const int32_t name_rows = menu.title ? wrap_count_rows(&painter->text, name, room.columns) : 0;
    menu.title = menu.title ? menu.title : name;
    const int32_t foot_rows = min32(menu_rows(painter, &menu, room.columns), MENU_GOOD_ROWS);
    const int32_t art_rows = min32(cell_image_rows(art), room.rows - name_rows - foot_rows);
    if (4 * art_rows < 3 * cell_image_rows(art))
        return false;

    room = area_centred(room, room.columns, art_rows + name_rows + foot_rows);
    struct canvas top = painter->canvas;
    top.clip = area_take_top(&room, art_rows);
    cell_image_draw(art, &top, room.column + (room.columns - art->columns) / 2, top.clip.row);
    if (name_rows > 0)
        draw_centred(painter, name, name_style(painter->map), &room);
    menu_draw(painter, &menu, room);
    return true;
}

void card_title(koma_painter *painter, const koma_menu *menu, koma_area room)
{
    const koma_map *map = painter->map;
    const struct title_art *title = &map->art->title;
    const char *name = map_text(map, map->title);
    const char *subtitle = map_text(map, title->subtitle);
    const int32_t foot_rows = menu ? menu_rows(painter, menu, room.columns)
                                   : wrap_count_rows(&painter->text, PROMPT, room.columns);
    const int32_t least_foot_rows = min32(foot_rows, MENU_MIN_ROWS);
    const int32_t name_rows = wrap_count_rows(&painter->text, name, room.columns) +
                              wrap_count_rows(&painter->text, subtitle, room.columns) + 1;

    const struct cell_image *art =
        title->picture == NONE ? NULL : &painter->art_cache.images[title->picture];
    int32_t art_rows = art ? cell_image_rows(art) + 1 : 0;
    if (art && menu && art->columns <= room.columns &&
        art_rows + name_rows + min32(foot_rows, MENU_GOOD_ROWS) > room.rows &&
        draw_tight_title(painter, art, *menu, room))
        return;
    if (art && (art->columns > room.columns || art_rows + name_rows + least_foot_rows > room.rows))
        art_rows = 0;

    room = area_centred(room, room.columns, art_rows + name_rows + foot_rows);
    if (art_rows > 0)
        cell_image_draw(art, &painter->canvas, room.column + (room.columns - art->columns) / 2,
                        room.row);
    area_take_top(&room, art_rows);
    if (!menu || name_rows + least_foot_rows <= room.rows) {
        draw_centred(painter, name, name_style(map), &room);
        draw_centred(painter, subtitle, STYLE_PLAIN, &room);
        area_take_top(&room, room.rows > least_foot_rows);
    }
    if (menu)
        menu_draw(painter, menu, room);
    else
        draw_centred(painter, PROMPT, STYLE_ACCENT, &room);
}

void card_ending(koma_painter *painter, const koma_menu *menu, koma_area room)
{
    const int32_t columns = min32(room.columns - 2 * PANEL_SIDE_COLUMNS, ENDING_MAX_COLUMNS);
    const struct passage words =
        text_layout_add(&painter->layout, ending_letters(painter->sim), columns);
    const int32_t heading_rows = words.rows > 0 ? 2 : 1;
    const int32_t rows = heading_rows + words.rows + 4 * PANEL_SIDE_ROWS;
    const int32_t foot_rows = menu && room.rows >= 2 * MENU_MIN_ROWS
                                  ? min32(menu_rows(painter, menu, room.columns), room.rows / 2)
                                  : 0;
    room = area_centred(room, room.columns, rows + foot_rows);
    const koma_area panel =
        area_centred(area_take_top(&room, max32(room.rows - foot_rows, 0)),
                     max32(words.columns, ENDING_MIN_COLUMNS) + 4 * PANEL_SIDE_COLUMNS, rows);
    canvas_emphasize(&painter->canvas, painter->canvas.clip, KOMA_DIM);
    panel_draw(&painter->canvas, panel);

    const koma_area inside = panel_inside(panel);
    koma_area left = area_centred(inside, inside.columns, heading_rows + words.rows);
    if (koma_world_lost(painter->world))
        draw_centred(painter, "Game Over",
                     (koma_style){.color = KOMA_COLOR_RED, .emphasis = KOMA_BOLD}, &left);
    else
        draw_centred(painter, "The End", STYLE_ACCENT, &left);
    area_take_top(&left, left.rows > words.rows);
    text_layout_draw(&painter->layout, words, UINT32_MAX, &painter->canvas,
                     area_centred(left, words.columns, words.rows),
                     scroll_by_itself(painter->sim->state.tick, left.rows, words.rows));
    if (foot_rows > 0)
        menu_draw(painter, menu, room);
}

void card_too_small(koma_painter *painter)
{
    const koma_area whole = painter->canvas.clip;
    const char *words = "Terminal too small";
    if (wrap_count_rows(&painter->text, words, whole.columns) > whole.rows)
        words = "too small";
    if (wrap_count_rows(&painter->text, words, whole.columns) > whole.rows)
        words = "!";
    koma_area room =
        area_centred(whole, whole.columns, wrap_count_rows(&painter->text, words, whole.columns));
    draw_centred(painter, words, STYLE_STRONG, &room);
}
