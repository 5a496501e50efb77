#include "tui/play/menus.h"

#include <stdio.h>

#include "tui/system/clock.h"

static const char *const PAUSE_LABELS[PAUSE_ITEMS] = {
    [PAUSE_RESUME] = "Resume",
    [PAUSE_RESTART] = "Restart scene",
    [PAUSE_QUIT] = "Quit",
};

void pause_menu_make(struct pause_menu *pause, const struct keymap *keymap, const koma_map *map,
                     bool releases, koma_model model)
{
    hints_make(&pause->hints, keymap, map, releases, model);
    pause->menu = (koma_menu){
        .title = "Paused",
        .items = PAUSE_LABELS,
        .item_count = PAUSE_ITEMS,
        .selected = pause->menu.selected,
        .hints = pause->hints.at,
        .hint_count = pause->hints.count,
        .footnote = releases ? "This terminal reports key releases, so held keys are exact."
                             : "This terminal reports no key releases, so a held key starts "
                               "slowly. Sticky keys go on until you turn or stop.",
    };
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

void menu_move(koma_menu *menu, int32_t by)
{
    const int32_t count = (int32_t)menu->item_count;
    menu->selected = (uint32_t)(((int32_t)menu->selected + count + by) % count);
}
