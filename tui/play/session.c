#include "tui/play/session.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "core/base/cell.h"

enum {
    NOTICE_MS = 1500,
    NOTICE_MS_PER_BYTE = 60,
};

void session_notify(struct session *session, const char *text)
{
    snprintf(session->notice, sizeof session->notice, "%s", text);
    session->notice_until_ms =
        session->now_ms + NOTICE_MS + NOTICE_MS_PER_BYTE * (int64_t)strlen(session->notice);
    session_stir(session);
}

int64_t session_idle_end_ms(const struct session *session)
{
    if (session->idle_seconds == 0)
        return INT64_MAX;
    return session->last_input_ms + (int64_t)session->idle_seconds * MS_PER_SECOND;
}

bool session_view_fits(const struct session *session)
{
    const koma_grid *grid = session->display.grid;
    return session->view.x == grid->columns && session->view.y == grid->rows;
}

void session_fit_view(struct session *session)
{
    const koma_grid *grid = session->display.grid;
    const uint32_t tick = koma_world_tick(game_world(session->game));
    if (session_view_fits(session) || tick == session->view_tick)
        return;
    session->view_tick = tick;
    session->view = (koma_vec){grid->columns, grid->rows};
    game_input(session->game, (koma_input){.kind = KOMA_INPUT_VIEW,
                                           .x = grid->columns * KOMA_CELL_WIDTH,
                                           .y = grid->rows * KOMA_CELL_HEIGHT});
}

static void fit_keymap(struct session *session)
{
    const koma_map *map = koma_world_describe(game_world(session->game)).map;
    session->keymap = session->chosen_keymap;
    if (keymap_fit(&session->keymap, map))
        session_notify(session, "Your keys overlap this game's, so some of its buttons have "
                                "others. The pause menu shows them.");
}

void session_meet_world(struct session *session)
{
    fit_keymap(session);
    session->ending.menu.item_count = 0;
    ending_menu_watch(&session->ending, game_world(session->game), session->offers,
                      session->now_ms);
    koma_painter_destroy(session->painter);
    session->painter = NULL;
    forecast_free(&session->forecast);
    session_stir(session);
    session->view = (koma_vec){0, 0};
    session->view_tick = UINT32_MAX;
    session_fit_view(session);
}

void session_meet_game(struct session *session)
{
    session->title.menu.item_count = 0;
    session->paused = game_is_on_the_brink(session->game);
    session->notice_until_ms = 0;
    session_meet_world(session);
}

bool session_is_halted(const struct session *session)
{
    return session->paused || frame_is_too_small(session->display.grid);
}

koma_menu *session_menu(struct session *session)
{
    if (session->paused)
        return &session->pause.menu;
    if (session->ending.menu.item_count > 0)
        return &session->ending.menu;
    const bool on_title = koma_world_describe(game_world(session->game)).on_title;
    return on_title && session->title.menu.item_count > 0 ? &session->title.menu : NULL;
}

struct menu_command session_menu_command(struct session *session, uint32_t item)
{
    const koma_menu *menu = session_menu(session);
    assert(menu && item < menu->item_count);
    if (menu == &session->pause.menu)
        return session->pause.items.commands[item];
    return (menu == &session->ending.menu ? &session->ending.items : &session->title.items)
        ->commands[item];
}

struct situation situation_of(const koma_world *world)
{
    static const enum stage STAGES[] = {
        [KOMA_WINDOW_CLOSED] = STAGE_WORLD,    [KOMA_WINDOW_TYPING] = STAGE_TYPING,
        [KOMA_WINDOW_PAGE] = STAGE_PAGE,       [KOMA_WINDOW_CHOICES] = STAGE_CHOICES,
        [KOMA_WINDOW_CLOSING] = STAGE_CLOSING,
    };
    const koma_world_info info = koma_world_describe(world);
    const koma_controls controls = koma_world_controls(world);
    koma_actor player;
    koma_actor_get(world, koma_world_player(world), &player);
    return (struct situation){
        .stage = info.on_title || koma_world_finished(world) ? STAGE_MENU : STAGES[controls.window],
        .model = player.model,
        .speed = controls.speed,
        .stepping = controls.stepping,
        .airborne = controls.airborne,
        .rising = controls.airborne && player.velocity.y < 0,
        .sticky = info.sticky};
}

struct situation session_situation(const struct session *session)
{
    struct situation situation = situation_of(game_world(session->game));
    if (session_is_halted(session))
        situation.stage = STAGE_MENU;
    if (session->stickiness != STICKY_AS_THE_SCENE_ASKS)
        situation.sticky = session->stickiness == STICKY_ON;
    situation.sticky &= !session->display.facts.releases;
    return situation;
}
