#include "tui/play/menus.h"

#include <assert.h>
#include <stdio.h>

#include "tui/files/program.h"
#include "tui/system/clock.h"

enum {
    ENDING_GUARD_MS = 600,
    ENDING_REST_MS = 300,
};

static void add_item(koma_menu *menu, struct menu_items *items, const char *label, const char *note,
                     struct menu_command command)
{
    assert(menu->item_count < MENU_ITEMS_MAX);
    menu->items = items->labels;
    menu->notes = items->notes;
    items->labels[menu->item_count] = label;
    items->notes[menu->item_count] = note;
    items->commands[menu->item_count++] = command;
}

static void add_verb(koma_menu *menu, struct menu_items *items, const char *label,
                     enum menu_verb verb)
{
    add_item(menu, items, label, NULL, (struct menu_command){.verb = verb});
}

/* The games are listed on the title screen of the program's own. */
static void add_way_to_list(koma_menu *menu, struct menu_items *items)
{
    add_item(menu, items, "Other games", NULL,
             (struct menu_command){.verb = MENU_SWITCH, .map = program()->default_map});
}

bool menus_show_list(const struct game *game)
{
    return koma_world_describe(game_world(game)).on_title &&
           strcmp(game_map_name(game), program()->default_map) == 0;
}

static uint32_t find_other_games(struct titled_map *games, uint32_t capacity)
{
    uint32_t count = 0;
    for (const koma_bundled_map *map = program()->maps; map->name && count < capacity; map++)
        count += strcmp(map->name, program()->default_map) != 0 && titles_read(map, &games[count]);
    return count;
}

bool menus_have_other_games(const struct game *game)
{
    return *koma_map_describe(koma_world_describe(game_world(game)).map).title &&
           find_other_games(&(struct titled_map){0}, 1) > 0;
}

void pause_menu_make(struct pause_menu *pause, const struct keymap *keymap, const koma_map *map,
                     bool releases, koma_model model, bool calm, bool other_games)
{
    hints_make(&pause->hints, keymap, map, releases, model);
    pause->menu = (koma_menu){
        .title = "Paused",
        .selected = pause->menu.selected,
        .hints = pause->hints.at,
        .hint_count = pause->hints.count,
        .footnote = releases ? "This terminal reports key releases, so held keys are exact."
                             : "This terminal reports no key releases, so a held key starts "
                               "slowly. Sticky keys go on until you turn or stop.",
    };
    add_verb(&pause->menu, &pause->items, "Resume", MENU_RESUME);
    add_verb(&pause->menu, &pause->items, "Restart scene", MENU_RESTART);
    if (other_games)
        add_way_to_list(&pause->menu, &pause->items);
    add_verb(&pause->menu, &pause->items, "Quit", MENU_QUIT);
    if (map && koma_map_flashes(map))
        add_verb(&pause->menu, &pause->items,
                 calm ? "Flashes and shaking: off" : "Flashes and shaking: on", MENU_CALM);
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

static void add_saves(struct title_menu *title, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        label_save(title->labels[i], &title->saves[i]);
        add_item(&title->menu, &title->items, title->labels[i], NULL,
                 (struct menu_command){.verb = MENU_CONTINUE, .save = &title->saves[i]});
    }
}

static void add_games(struct title_menu *title)
{
    const uint32_t count = find_other_games(title->games, GAMES_LISTED_MAX);
    for (const struct titled_map *game = title->games; game < title->games + count; game++)
        add_item(&title->menu, &title->items, game->title, game->subtitle,
                 (struct menu_command){.verb = MENU_SWITCH, .map = game->name});
}

void title_menu_make(struct title_menu *title, const struct game *game, struct menu_offers offers)
{
    const koma_world_info info = koma_world_describe(game_world(game));
    const uint32_t saves = offers.saves && info.on_title ? game_list_saves(game, title->saves) : 0;
    title->menu = (koma_menu){.selected = saves > 0};
    if (!info.on_title || (saves == 0 && !offers.other_games))
        return;
    const bool lists = offers.other_games && menus_show_list(game);
    if (lists && saves == 0)
        title->menu.title = "Press Space or click to start";
    add_item(&title->menu, &title->items, "New game",
             lists ? koma_map_describe(info.map).title : NULL,
             (struct menu_command){.verb = MENU_START});

    /* Older saves come after the games, which they would push out of sight. */
    const uint32_t first_saves = lists && saves > 1 ? 1 : saves;
    add_saves(title, 0, first_saves);
    if (lists)
        add_games(title);
    else if (offers.other_games)
        add_way_to_list(&title->menu, &title->items);
    add_saves(title, first_saves, saves);
}

static void make_ending(struct ending_menu *ending, const koma_world *world,
                        struct menu_offers offers)
{
    const unsigned seconds = koma_world_describe(world).played_ticks / KOMA_TICKS_PER_SECOND;
    if (seconds < 3600)
        snprintf(ending->heading, sizeof ending->heading, "Time played %u:%02u", seconds / 60,
                 seconds % 60);
    else
        snprintf(ending->heading, sizeof ending->heading, "Time played %u:%02u:%02u",
                 seconds / 3600, seconds / 60 % 60, seconds % 60);
    ending->menu = (koma_menu){.title = ending->heading};
    add_verb(&ending->menu, &ending->items, "Play again", MENU_PLAY_AGAIN);
    if (koma_world_lost(world))
        add_verb(&ending->menu, &ending->items, "Restart scene", MENU_RESTART);
    if (offers.review)
        add_verb(&ending->menu, &ending->items, "Watch a fast replay", MENU_REVIEW);
    if (offers.other_games)
        add_way_to_list(&ending->menu, &ending->items);
    add_verb(&ending->menu, &ending->items, "Quit", MENU_QUIT);
}

void ending_menu_watch(struct ending_menu *ending, const koma_world *world,
                       struct menu_offers offers, int64_t now_ms)
{
    if (!koma_world_finished(world)) {
        ending->menu.item_count = 0;
    } else if (ending->menu.item_count == 0) {
        make_ending(ending, world, offers);
        ending->ready_ms = now_ms + ENDING_GUARD_MS;
    }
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
