#include "tui/play/turns.h"

#include "tui/play/banner.h"
#include "tui/play/controls.h"
#include "tui/play/learning.h"
#include "tui/play/questions.h"
#include "tui/save/game_rest.h"
#include "tui/system/clock.h"

static bool tick(struct session *session, koma_error *error)
{
    struct stillness *stillness = &session->stillness;
    stillness->is_fresh = false;
    stillness->ticks -= stillness->ticks > 0;
    stillness->steady_ticks += stillness->steady_ticks < REST_MAX_TICKS;
    stillness->step_ns = 0;
    if (game_reload(session->game, session->now_ms)) {
        session->notice_until_ms = 0;
        controls_let_go_of_own(session);
        session_meet_world(session);
    }
    const uint64_t revision = game_revision(session->game);
    controls_tick(session);
    /* A linked game may have run any number of ticks. */
    if (game_revision(session->game) != revision || game_is_linked(session->game))
        session_stir(session);
    learning_tick(session);
    if (!session_is_halted(session)) {
        const int64_t start_ns = clock_now_ns();
        if (!game_step(session->game)) {
            *error = *koma_world_error(game_world(session->game));
            return false;
        }
        stillness->step_ns = clock_now_ns() - start_ns;
        controls_watch_page(session);
        ending_menu_watch(&session->ending, game_world(session->game), session->offers,
                          session->now_ms);
        session_fit_view(session);
    }
    meter_tick(&session->meter, stillness->step_ns, session->display.facts.bytes_sent);
    /* A slow link may hold back the next frame for long. */
    game_flush(session->game);
    return true;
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

    session->overlay = (koma_overlay){
        .title_menu = session->title.menu.item_count > 0 ? &session->title.menu : NULL,
        .ending_menu = session->ending.menu.item_count > 0 ? &session->ending.menu : NULL,
        .menu = session->paused ? &session->pause.menu : NULL,
        .notice = banner_text(session),
        .buttons = session->mouse_used,
        .debug = session->debugging ? &session->meter.figures : NULL,
    };
    const int64_t start_ns = clock_now_ns();
    if (!koma_draw(session->painter, world, &session->overlay, session->display.grid,
                   &session->regions))
        return error_no_memory(error);
    session->stillness.draw_ns = clock_now_ns() - start_ns;
    session->stillness.is_fresh = true;
    session->stillness.ticks = 0;
    game_flush(session->game);
    return true;
}

/* A held key repeats thirty times a second, and that seldom changes anything. A key with no release
 * does nothing until the next tick, and controls_quiet_ticks looks into that. */
static void take_key(struct session *session, struct key key)
{
    const uint64_t revision = game_revision(session->game);
    const bool may_be_idle = (!key.exact || key.stroke == STROKE_REPEAT) &&
                             session_situation(session).stage == STAGE_WORLD &&
                             !session->overlay.notice;
    controls_key(session, key);
    if (!may_be_idle || game_revision(session->game) != revision)
        session_stir(session);
}

bool turns_take(struct session *session, const struct turn *turn, struct display display,
                koma_error *error)
{
    session->display = display;
    session->now_ms = turn->now_ms;
    if (turn->kind == TURN_KEY || turn->kind == TURN_MOUSE)
        session->last_input_ms = turn->now_ms;
    if (turn->kind != TURN_KEY && turn->kind != TURN_TICK && turn->kind != TURN_DRAW &&
        turn->kind != TURN_REST)
        session_stir(session);

    switch (turn->kind) {
    case TURN_RESIZE:
        session_fit_view(session);
        if (session_is_halted(session))
            controls_let_go(session);
        break;
    case TURN_KEY:
        take_key(session, turn->key);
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
    case TURN_REST:
        break;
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
    return session->now_ms >= session_idle_end_ms(session);
}

void turns_end(struct session *session)
{
    koma_painter_destroy(session->painter);
    session->painter = NULL;
    forecast_free(&session->forecast);
    buffer_free(&session->banner);
}
