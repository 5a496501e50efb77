#include "tui/play/session.h"

#include <stdio.h>
#include <string.h>

#include "core/message/view.h"
#include "core/move/models.h"
#include "core/world/world.h"

enum {
    NOTICE_MS = 1500,
    NOTICE_MS_PER_BYTE = 60,
};

void session_notify(struct session *session, const char *text)
{
    snprintf(session->notice, sizeof session->notice, "%s", text);
    session->notice_until_ms =
        session->now_ms + NOTICE_MS + NOTICE_MS_PER_BYTE * (int64_t)strlen(session->notice);
}

void session_fit_view(struct session *session)
{
    const struct grid *grid = session->display.grid;
    if (session->view.x == grid->columns && session->view.y == grid->rows)
        return;
    session->view = (koma_vec){grid->columns, grid->rows};
    game_input(session->game, (koma_input){.kind = KOMA_INPUT_VIEW,
                                           .x = grid->columns * CELL_WIDTH_UNITS,
                                           .y = grid->rows * CELL_HEIGHT_UNITS});
}

bool session_is_halted(const struct session *session)
{
    return session->paused || frame_is_too_small(session->display.grid);
}

struct menu *session_menu(struct session *session)
{
    if (session->paused)
        return &session->pause.menu;
    const bool on_title = game_world(session->game)->state.on_title;
    return on_title && session->title.menu.item_count > 0 ? &session->title.menu : NULL;
}

static enum stage stage_of(const koma_world *world)
{
    struct window_view window;
    if (!window_view(world, &window))
        return world->state.on_title ? STAGE_MENU : STAGE_WORLD;
    if (window.complete)
        return window.choice_count > 0 ? STAGE_CHOICES : STAGE_PAGE;
    return window.shown < window.page.count || window.page.count == 0 ? STAGE_TYPING
                                                                      : STAGE_CLOSING;
}

static struct situation situation_of(const koma_world *world)
{
    const struct actor *player = world_actor(world, PLAYER_ID);
    struct actor unbumped = *player;
    unbumped.timer_ticks = 0;
    const struct command command = {.dashes = world->state.progress.pilot.dashing};
    return (struct situation){.stage = stage_of(world),
                              .model = player->model,
                              .speed = model_speed(&unbumped, &command, FULL_SHARE),
                              .stepping = player->flags & ACTOR_STEPPING,
                              .sticky = world->scene->sticky};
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
