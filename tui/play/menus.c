#include "tui/play/menus.h"

#include <stdio.h>

#include "tui/system/clock.h"

enum {
    ENDING_GUARD_MS = 600,
    ENDING_REST_MS = 300,
};

void pause_menu_make(struct pause_menu *pause, const struct keymap *keymap, const koma_map *map,
                     bool releases, koma_model model, bool calm)
{
    pause->items[PAUSE_RESUME] = "Resume";
    pause->items[PAUSE_RESTART] = "Restart scene";
    pause->items[PAUSE_QUIT] = "Quit";
    pause->items[PAUSE_CALM] = calm ? "Flashes and shaking: off" : "Flashes and shaking: on";
    hints_make(&pause->hints, keymap, map, releases, model);
    pause->menu = (koma_menu){
        .title = "Paused",
        .items = pause->items,
        .item_count = map && koma_map_flashes(map) ? PAUSE_ITEMS : PAUSE_CALM,
        .selected = pause->menu.selected,
        .hints = pause->hints.at,
        .hint_count = pause->hints.count,
        .footnote = releases ? "This terminal reports key releases, so held keys are exact."
                             : "This terminal reports no key releases, so a held key starts "
                               "slowly. Sticky keys go on until you turn or stop.",
    };
    /* An edit of the map may have taken the last item away. */
    pause->menu.selected %= pause->menu.item_count;
}

static void label_save(char label[SAVE_LABEL_BYTES], const struct saved_game *save)
{
    char date[32] = "";
    struct tm local;
    const time_t played = (time_t)(save->played_ns / NS_PER_SECOND);
    if (localtime_r(&played, &local))
        strftime(date, sizeof date, "%Y-%m-%d %H:%M", &local);
    const unsigned seconds = save->ticks / KOMA_TICKS_PER_SECOND;
    snprintf(label, SAVE_LABEL_BYTES, "Continue  %s  %u:%02u:%02u  %s", date, seconds / 3600,
             seconds / 60 % 60, seconds % 60, save->scene);
}

void title_menu_make(struct title_menu *title, const struct game *game)
{
    const uint32_t count = game_list_saves(game, title->saves);
    title->items[0] = "New game";
    for (uint32_t i = 0; i < count; i++) {
        label_save(title->labels[i], &title->saves[i]);
        title->items[1 + i] = title->labels[i];
    }
    title->menu = (koma_menu){
        .items = title->items, .item_count = count > 0 ? 1 + count : 0, .selected = count > 0};
}

void ending_menu_watch(struct ending_menu *ending, const koma_world *world, int64_t now_ms)
{
    static const char *const WON[] = {"Play again", "Quit"};
    static const char *const LOST[] = {"Play again", "Restart scene", "Quit"};
    const bool lost = koma_world_lost(world);
    if (!koma_world_finished(world))
        *ending = (struct ending_menu){0};
    else if (ending->menu.item_count == 0)
        *ending = (struct ending_menu){
            {.items = lost ? LOST : WON, .item_count = lost ? LENGTH(LOST) : LENGTH(WON)},
            now_ms + ENDING_GUARD_MS};
}

bool ending_menu_blocks(struct ending_menu *ending, bool is_press, int64_t now_ms)
{
    if (now_ms >= ending->ready_ms)
        return false;
    if (is_press && ending->ready_ms < now_ms + ENDING_REST_MS)
        ending->ready_ms = now_ms + ENDING_REST_MS;
    return true;
}

void menu_move(koma_menu *menu, int32_t by)
{
    const int32_t count = (int32_t)menu->item_count;
    menu->selected = (uint32_t)(((int32_t)menu->selected + count + by) % count);
}
