#include "tui/play/play.h"

#include "core/world/world.h"
#include "tui/play/controls.h"
#include "tui/screen/clock.h"

enum {
    IDLE_WARNING_MS = 30 * MS_PER_SECOND
};

static bool tick(struct session *session, koma_error *error)
{
    int64_t busy_ns = 0;
    if (!session_is_halted(session)) {
        controls_tick(session);
        const int64_t start_ns = clock_now_ns();
        if (!game_step(session->game)) {
            *error = *koma_world_error(game_world(session->game));
            return false;
        }
        busy_ns = clock_now_ns() - start_ns;
    }
    meter_tick(&session->meter, busy_ns, loop_facts(session->loop).bytes_sent);
    /* A slow link may hold back the next frame for long. */
    game_flush(session->game);
    return true;
}

static int64_t idle_ms_left(const struct session *session, const struct play_def *def)
{
    if (def->idle_seconds == 0)
        return INT64_MAX;
    return session->last_input_ms + (int64_t)def->idle_seconds * MS_PER_SECOND - session->now_ms;
}

static const char *notice_to_show(struct session *session, const struct play_def *def)
{
    const int64_t left_ms = idle_ms_left(session, def);
    if (left_ms < IDLE_WARNING_MS && left_ms < session->now_ms - session->last_input_ms)
        return "Still there? Press a key, or the game will end.";
    if (session->now_ms >= session->notice_until_ms) {
        const char *next = game_next_notice(session->game);
        if (!next)
            return koma_world_finished(game_world(session->game)) ? "Ctrl-C quits." : NULL;
        session_notify(session, next);
    }
    return session->notice;
}

static bool draw(struct session *session, const struct play_def *def, koma_error *error)
{
    const koma_world *world = game_world(session->game);
    const struct terminal_facts facts = loop_facts(session->loop);
    if (!session->painter)
        session->painter = painter_create(world->map, loop_look(session->loop));
    if (session->paused)
        pause_menu_make(&session->pause, &session->keymap, facts.releases);
    if (session->entries != world->state.entries)
        session->entry_frame = facts.frame_sent;
    session->entries = world->state.entries;

    const struct overlay overlay = {
        .title_menu = session->title.menu.item_count > 0 ? &session->title.menu : NULL,
        .menu = session->paused ? &session->pause.menu : NULL,
        .notice = notice_to_show(session, def),
        .buttons = session->mouse_used,
        .debug = session->debugging ? &session->meter.figures : NULL,
    };
    struct regions regions;
    if (!session->painter ||
        !frame_compose(session->painter, world, &overlay, loop_grid(session->loop), &regions))
        return error_no_memory(error);
    game_flush(session->game);
    loop_present(session->loop, &regions);
    return true;
}

/* False on failure. */
static bool take_turn(struct session *session, const struct play_def *def, koma_error *error)
{
    const struct turn turn = loop_next(session->loop);
    session->now_ms = turn.now_ms;
    if (turn.kind == TURN_KEY || turn.kind == TURN_MOUSE)
        session->last_input_ms = turn.now_ms;

    switch (turn.kind) {
    case TURN_RESIZE:
        session_fit_view(session);
        if (session_is_halted(session))
            controls_let_go(session);
        break;
    case TURN_KEY:
        controls_key(session, turn.key);
        break;
    case TURN_MOUSE:
        controls_mouse(session, turn.mouse, turn.seen);
        break;
    case TURN_BLUR:
        controls_let_go(session);
        game_flush(session->game);
        break;
    case TURN_TICK:
        return tick(session, error);
    case TURN_DRAW:
        return draw(session, def, error);
    case TURN_QUIT:
        session->quitting = true;
        break;
    }
    return true;
}

enum play_end play_run(struct loop *loop, struct game *game, const struct play_def *def,
                       koma_error *error)
{
    struct session session = {
        .loop = loop,
        .game = game,
        .last_input_ms = clock_now_us() / US_PER_MS,
        .stickiness = def->sticky ? STICKY_ON : STICKY_AS_THE_SCENE_ASKS,
        .meter.bytes_before = loop_facts(loop).bytes_sent,
    };
    session.now_ms = session.last_input_ms;
    if (def->keymap)
        session.keymap = *def->keymap;
    else
        keymap_init(&session.keymap);
    if (def->offer_saves && game_world(game)->state.on_title)
        title_menu_make(&session.title, game);
    session_fit_view(&session);

    enum play_end end = PLAY_QUIT;
    while (!session.quitting && end == PLAY_QUIT) {
        if (!take_turn(&session, def, error))
            end = PLAY_FAILED;
        else if (idle_ms_left(&session, def) <= 0)
            end = PLAY_IDLE;
    }
    painter_destroy(session.painter);
    return end;
}
