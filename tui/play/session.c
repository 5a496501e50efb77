#include "tui/play/session.h"

#include <stdio.h>
#include <string.h>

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
    const struct grid *grid = loop_grid(session->loop);
    if (session->view.x == grid->columns && session->view.y == grid->rows)
        return;
    session->view = (koma_vec){grid->columns, grid->rows};
    game_input(session->game, (koma_input){.kind = KOMA_INPUT_VIEW,
                                           .x = grid->columns * CELL_WIDTH_UNITS,
                                           .y = grid->rows * CELL_HEIGHT_UNITS});
}

bool session_is_halted(const struct session *session)
{
    return session->paused || frame_is_too_small(loop_grid(session->loop));
}

struct menu *session_menu(struct session *session)
{
    if (session->paused)
        return &session->pause.menu;
    const bool on_title = game_world(session->game)->state.on_title;
    return on_title && session->title.menu.item_count > 0 ? &session->title.menu : NULL;
}
