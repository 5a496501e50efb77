#include "tui/play/turns.h"

#include "tui/play/controls.h"
#include "tui/play/learning.h"
#include "tui/play/questions.h"
#include "tui/system/clock.h"

enum {
    IDLE_WARNING_MS = 30 * MS_PER_SECOND
};

static bool tick(struct session *session, koma_error *error)
{
    int64_t busy_ns = 0;
    if (game_reload(session->game, session->now_ms)) {
        session->notice_until_ms = 0;
        controls_let_go_of_own(session);
        session_meet_world(session);
    }
    controls_tick(session);
    learning_tick(session);
    if (!session_is_halted(session)) {
        const int64_t start_ns = clock_now_ns();
        if (!game_step(session->game)) {
            *error = *koma_world_error(game_world(session->game));
            return false;
        }
        busy_ns = clock_now_ns() - start_ns;
        controls_watch_page(session);
        ending_menu_watch(&session->ending, game_world(session->game), session->offers,
                          session->now_ms);
        session_fit_view(session);
    }
    meter_tick(&session->meter, busy_ns, session->display.facts.bytes_sent);
    /* A slow link may hold back the next frame for long. */
    game_flush(session->game);
    return true;
}

static int64_t idle_ms_left(const struct session *session)
{
    if (session->idle_seconds == 0)
        return INT64_MAX;
    return session->last_input_ms + (int64_t)session->idle_seconds * MS_PER_SECOND -
           session->now_ms;
}

static const char *notice_to_show(struct session *session)
{
    const int64_t left_ms = idle_ms_left(session);
    if (left_ms < IDLE_WARNING_MS && left_ms < session->now_ms - session->last_input_ms)
        return "Still there? Press a key, or the game will end.";
    if (session->now_ms >= session->notice_until_ms) {
        const char *next = game_next_notice(session->game);
        if (!next)
            return NULL;
        session_notify(session, next);
    }
    return session->notice;
}

/* Trouble stays on show for as long as it lasts, ahead of any notice. */
static const char *banner_to_show(struct session *session)
{
    struct buffer *banner = &session->banner;
    const bool was_troubled = banner->bytes.count > 0;
    buffer_clear(banner);
    game_tell_trouble(session->game, banner);
    /* News that all is well would contradict it. */
    if (banner->bytes.count > 0 && !was_troubled)
        session->notice_until_ms = 0;
    const char *notice = notice_to_show(session);
    if (banner->bytes.count == 0)
        return notice;
    if (notice)
        buffer_text(banner, notice);
    else
        banner->bytes.count--;
    buffer_add(banner, "", 1);
    return banner->failed ? notice : banner->bytes.at;
}

/* Its hints follow the player's model, and what the terminal can do, which it may tell late. */
static void renew_pause_menu(struct session *session)
{
    pause_menu_make(&session->pause, &session->keymap,
                    koma_world_describe(game_world(session->game)).map,
                    session->display.facts.releases, session_situation(session).model,
                    session->calm, session->offers.other_games && !menus_show_list(session->game));
    if (game_is_linked(session->game))
        session->pause.menu.title = "Paused (the room plays on)";
}

static bool draw(struct session *session, koma_error *error)
{
    const koma_world *world = game_world(session->game);
    if (!session->painter)
        session->painter =
            koma_painter_create(koma_world_describe(world).map, session->display.caps);
    if (!session->painter)
        return error_no_memory(error);
    koma_display_caps caps = session->display.caps;
    caps.calm = session->calm;
    koma_painter_set_caps(session->painter, caps);
    if (session->paused)
        renew_pause_menu(session);

    const koma_overlay overlay = {
        .title_menu = session->title.menu.item_count > 0 ? &session->title.menu : NULL,
        .ending_menu = session->ending.menu.item_count > 0 ? &session->ending.menu : NULL,
        .menu = session->paused ? &session->pause.menu : NULL,
        .notice = banner_to_show(session),
        .buttons = session->mouse_used,
        .debug = session->debugging ? &session->meter.figures : NULL,
    };
    if (!koma_draw(session->painter, world, &overlay, session->display.grid, &session->regions))
        return error_no_memory(error);
    game_flush(session->game);
    return true;
}

bool turns_take(struct session *session, const struct turn *turn, struct display display,
                koma_error *error)
{
    session->display = display;
    session->now_ms = turn->now_ms;
    if (turn->kind == TURN_KEY || turn->kind == TURN_MOUSE)
        session->last_input_ms = turn->now_ms;

    switch (turn->kind) {
    case TURN_RESIZE:
        session_fit_view(session);
        if (session_is_halted(session))
            controls_let_go(session);
        break;
    case TURN_KEY:
        controls_key(session, turn->key);
        break;
    case TURN_PASTED:
        questions_paste(session, turn->key.character);
        break;
    case TURN_MOUSE:
        controls_mouse(session, turn->mouse, turn->seen);
        break;
    case TURN_BLUR:
        keyboard_forget_keys(&session->keyboard);
        controls_let_go(session);
        game_flush(session->game);
        break;
    case TURN_TICK:
        return tick(session, error);
    case TURN_DRAW:
        return draw(session, error);
    case TURN_QUIT:
        session->quitting = true;
        break;
    }
    return true;
}

void turns_begin(struct session *session, struct game *game, const struct play_def *def,
                 struct display display, int64_t now_ms)
{
    *session = (struct session){
        .game = game,
        .display = display,
        .now_ms = now_ms,
        .last_input_ms = now_ms,
        .idle_seconds = def->idle_seconds,
        .stickiness = def->sticky ? STICKY_ON : STICKY_AS_THE_SCENE_ASKS,
        .paused = game_is_on_the_brink(game),
        .offers = {.saves = def->offer_saves,
                   .other_games = def->offer_games && menus_have_other_games(game),
                   .review = def->review != NULL},
        .meter.bytes_before = display.facts.bytes_sent,
    };
    if (def->keymap)
        session->chosen_keymap = *def->keymap;
    else
        keymap_init(&session->chosen_keymap);
    title_menu_make(&session->title, game, session->offers);
    learning_recall(session);
    session_meet_world(session);
    renew_pause_menu(session);
}

void turns_return(struct session *session, struct display display, int64_t now_ms)
{
    session->display = display;
    session->now_ms = session->last_input_ms = now_ms;
    session->wants_review = false;
    keyboard_forget_keys(&session->keyboard);
    controls_let_go(session);
    session_meet_game(session);
}

bool turns_idled_out(const struct session *session)
{
    return idle_ms_left(session) <= 0;
}

void turns_end(struct session *session)
{
    koma_painter_destroy(session->painter);
    session->painter = NULL;
    buffer_free(&session->banner);
}
