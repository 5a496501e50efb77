#include "tui/play/play.h"

#include <stdio.h>

#include "tui/play/questions.h"
#include "tui/play/resting.h"
#include "tui/play/turns.h"
#include "tui/system/clock.h"

static struct display display_of(struct loop *loop)
{
    return (struct display){loop_grid(loop), loop_caps(loop), loop_facts(loop)};
}

static enum play_end review(struct loop *loop, struct session *session, const struct play_def *def)
{
    koma_error error;
    const enum review_end end = def->review(loop, session->game, def->idle_seconds, &error);
    turns_return(session, display_of(loop), clock_now_ms());
    if (end == REVIEW_FAILED) {
        char notice[NOTICE_BYTES];
        snprintf(notice, sizeof notice, "This game cannot be replayed: %s.", error.message);
        session_notify(session, notice);
    }
    return end == REVIEW_IDLE ? PLAY_IDLE : PLAY_QUIT;
}

static struct rest agreed(const struct play_def *def, struct rest rest)
{
    if (def->agree_rest)
        rest.still_ticks = rest.free_ticks = def->agree_rest(def->context, rest.still_ticks);
    return rest;
}

enum play_end play_run(struct loop *loop, struct game *game, const struct play_def *def,
                       koma_error *error)
{
    struct session session;
    turns_begin(&session, game, def, display_of(loop), clock_now_ms());
    game_set_watcher(game, (struct watcher){loop_show_progress, loop});
    enum play_end end = PLAY_QUIT;
    while (!session.quitting && end == PLAY_QUIT) {
        const struct turn turn = loop_next(loop);
        if (def->before_turn)
            def->before_turn(def->context, &session, &turn);
        if (!turns_take(&session, &turn, display_of(loop), error))
            end = PLAY_FAILED;
        else if (turns_idled_out(&session))
            end = PLAY_IDLE;
        else if (session.wants_review)
            end = review(loop, &session, def);
        else if (turn.kind == TURN_DRAW)
            session.stillness.was_needless = !loop_present(loop, &session.regions);
        else if (turn.kind == TURN_REST)
            loop_rest(loop, agreed(def, resting_plan(&session, &turn)));
        /* Input methods work best while the terminal sends plain text. */
        loop_set_paused(loop, session.paused || questions_take_text(&session));
    }
    turns_end(&session);
    /* A game that reloads can be left while it waits for an edit. */
    const koma_error *stop = koma_world_error(game_world(game));
    if (stop->status == KOMA_OK)
        return end;
    *error = *stop;
    return PLAY_FAILED;
}
