#include "tui/play/controls.h"

#include "core/base/fixed.h"
#include "core/message/view.h"
#include "tui/draw/viewpoint.h"

enum {
    INERTIA_TAP_TICKS = 8,
    TAP_MAX_TICKS = 60,
};

static void pass_on_buttons(struct session *session)
{
    for (koma_input input; keyboard_next(&session->keyboard, &input);)
        game_input(session->game, input);
}

void controls_let_go(struct session *session)
{
    keyboard_let_go(&session->keyboard);
    pass_on_buttons(session);
    pointer_release(&session->pointer, session->game);
}

static bool is_sticky(const struct session *session)
{
    if (session->stickiness == STICKY_AS_THE_SCENE_ASKS)
        return game_world(session->game)->scene->sticky;
    return session->stickiness == STICKY_ON;
}

static enum stage stage_of(const koma_world *world)
{
    struct window_view window;
    if (window_view(world, &window))
        return window.shown < window.page.count ? STAGE_TYPING : STAGE_WAITING;
    return world->state.on_title ? STAGE_WAITING : STAGE_WORLD;
}

/* A walker's tap covers the height of a cell, whichever way it goes. */
static uint32_t tap_ticks_of(const struct actor *player)
{
    if (player->model == KOMA_GRID)
        return 1;
    if (player->model != KOMA_WALK || player->speed <= 0)
        return INERTIA_TAP_TICKS;
    return (uint32_t)min32((CELL_HEIGHT + player->speed - 1) / player->speed, TAP_MAX_TICKS);
}

void controls_tick(struct session *session)
{
    const koma_world *world = game_world(session->game);
    const enum stage stage = stage_of(world);
    const uint32_t tap_ticks =
        stage == STAGE_WORLD ? tap_ticks_of(world_actor(world, PLAYER_ID)) : 1;
    keyboard_tick(&session->keyboard, (struct situation){stage, tap_ticks, is_sticky(session)},
                  session->now_ms);
    pass_on_buttons(session);
    pointer_tick(&session->pointer, session->game);
}

static void toggle_pause(struct session *session)
{
    controls_let_go(session);
    session->paused = !session->paused;
    session->pause.menu.selected = PAUSE_RESUME;
}

static void toggle_sticky(struct session *session)
{
    if (loop_facts(session->loop).releases) {
        session_notify(session, "This terminal reports releases, so it needs no sticky keys.");
        return;
    }
    session->stickiness = is_sticky(session) ? STICKY_OFF : STICKY_ON;
    session_notify(session, is_sticky(session) ? "Sticky keys on." : "Sticky keys off.");
}

static void tap(struct session *session, koma_button button)
{
    keyboard_click(&session->keyboard, button_bit(button));
    keyboard_click(&session->keyboard, 0);
}

static void load_save(struct session *session, const struct saved_game *save)
{
    controls_let_go(session);
    /* The map goes with the old game, and the painter must go first. */
    painter_destroy(session->painter);
    session->painter = NULL;
    if (game_load(session->game, save))
        session->title.menu.item_count = 0;
    session->view = (koma_vec){0, 0};
    session_fit_view(session);
}

static void pick(struct session *session, uint32_t item)
{
    if (session->paused) {
        toggle_pause(session);
        session->quitting = item == PAUSE_QUIT;
        if (item == PAUSE_RESTART)
            game_input(session->game, (koma_input){.kind = KOMA_INPUT_RESTART});
    } else if (item == 0) {
        tap(session, KOMA_ACTION);
    } else {
        load_save(session, &session->title.saves[item - 1]);
    }
}

/* The arrows, Enter and Space work in a menu, however the keys are bound. */
static void steer_menu(struct session *session, struct menu *menu, struct key key, enum verb verb)
{
    if (verb == VERB_UP || key.code == CODE_UP)
        menu_move(menu, -1);
    else if (verb == VERB_DOWN || key.code == CODE_DOWN)
        menu_move(menu, 1);
    else if (key.stroke == STROKE_PRESS &&
             (verb == VERB_ACTION || key.code == CODE_ENTER || key.code == ' '))
        pick(session, menu->selected);
}

void controls_key(struct session *session, struct key key)
{
    key = keyboard_hear(&session->keyboard, key, session->now_ms);
    const enum verb verb = keymap_find(&session->keymap, key);
    const bool pressed = key.stroke == STROKE_PRESS && key_is_typed(key);
    struct menu *menu = session_menu(session);

    if (pressed && verb == VERB_OVERLAY)
        session->debugging = !session->debugging;
    if (pressed && verb == VERB_STICKY)
        toggle_sticky(session);

    if (pressed && verb == VERB_PAUSE)
        toggle_pause(session);
    else if (menu && key_is_typed(key))
        steer_menu(session, menu, key, verb);
    else if (!session_is_halted(session))
        keyboard_key(&session->keyboard, key, verb);
    pass_on_buttons(session);
}

static koma_vec lag_of(const struct session *session, const struct sight *seen, struct mouse mouse)
{
    const koma_world *world = game_world(session->game);
    const bool same_scene =
        world->state.entries == session->entries && seen->frame > session->entry_frame;
    if (!same_scene || world->state.on_title)
        return (koma_vec){0, 0};
    const koma_vec scrolled =
        vec_sub(seen->origin, viewpoint_origin(world, loop_grid(session->loop)));
    return vec_add(scrolled,
                   pointer_stray(world, &seen->regions,
                                 vec_add(seen->origin, (koma_vec){mouse.column, mouse.row})));
}

static void press_in_game(struct session *session, struct mouse mouse, const struct sight *seen,
                          struct region region)
{
    if (region.control == CONTROL_ACT)
        keyboard_click(&session->keyboard, button_bit(KOMA_ACTION));
    if (region.control == CONTROL_DASH)
        tap(session, KOMA_DASH);
    if (region.control == CONTROL_CHOICE)
        game_input(session->game,
                   (koma_input){.kind = KOMA_INPUT_CHOOSE, .choice = region.index + 1});
    if (region.control == CONTROL_NONE) {
        keyboard_stop(&session->keyboard);
        pass_on_buttons(session);
        pointer_press(&session->pointer, session->game, mouse, lag_of(session, seen, mouse));
    }
}

static void press_mouse(struct session *session, struct mouse mouse, const struct sight *seen)
{
    const struct region region = regions_find(&seen->regions, mouse.column, mouse.row);
    const struct menu *menu = session_menu(session);
    session->mouse_used = true;
    keyboard_click(&session->keyboard, 0);
    if (region.control == CONTROL_MENU || (region.control == CONTROL_NONE && session->paused))
        toggle_pause(session);
    else if (region.control == CONTROL_MENU_ITEM && menu && region.index < menu->item_count)
        pick(session, region.index);
    else if (!session_is_halted(session))
        press_in_game(session, mouse, seen, region);
}

void controls_mouse(struct session *session, struct mouse mouse, const struct sight *seen)
{
    struct menu *menu = session_menu(session);
    if (mouse.gesture == GESTURE_PRESS) {
        press_mouse(session, mouse, seen);
    } else if (mouse.gesture == GESTURE_DRAG) {
        pointer_drag(&session->pointer, session->game, mouse);
    } else if (mouse.gesture == GESTURE_RELEASE) {
        keyboard_click(&session->keyboard, 0);
        pointer_release(&session->pointer, session->game);
    } else if (menu) {
        menu_move(menu, mouse.gesture == GESTURE_WHEEL_UP ? -1 : 1);
    }
    pass_on_buttons(session);
}
