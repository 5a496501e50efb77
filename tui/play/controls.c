#include "tui/play/controls.h"

#include "core/base/fixed.h"
#include "tui/play/learning.h"
#include "tui/play/questions.h"
#include "tui/system/clock.h"

static void pass_on_buttons(struct session *session)
{
    for (koma_input input; keyboard_next_input(&session->keyboard, &input);)
        game_input(session->game, input);
}

void controls_let_go(struct session *session)
{
    keyboard_let_go(&session->keyboard);
    pass_on_buttons(session);
    pointer_release(&session->pointer, session->game);
}

void controls_let_go_of_own(struct session *session)
{
    keyboard_let_go_of_own(&session->keyboard);
    pass_on_buttons(session);
}

static void toggle_pause(struct session *session)
{
    controls_let_go(session);
    session->paused = !session->paused;
    session->pause.menu.selected = 0;
}

static void toggle_calm(struct session *session)
{
    session->habits.calm = session->calm = !session->calm;
    habits_write(game_save_dir(session->game), session->habits);
}

static void toggle_sticky(struct session *session)
{
    if (session->display.facts.releases) {
        session_notify(session, "This terminal reports releases, so it needs no sticky keys.");
        return;
    }
    const bool sticky = !session_situation(session).sticky;
    session->stickiness = sticky ? STICKY_ON : STICKY_OFF;
    session_notify(session, sticky ? "Sticky keys on." : "Sticky keys off.");
}

static void tap(struct session *session, koma_button button)
{
    keyboard_click(&session->keyboard, KOMA_BUTTON_BIT(button));
    keyboard_click(&session->keyboard, 0);
}

static void play_again(struct session *session)
{
    if (!game_play_again(session->game))
        return;
    session_meet_game(session);
    if (koma_world_describe(game_world(session->game)).on_title)
        tap(session, KOMA_ACTION);
}

static void switch_game(struct session *session, const char *map)
{
    if (!game_switch(session->game, map))
        return;
    session_meet_game(session);
    title_menu_make(&session->title, session->game, session->offers);
}

static void pick(struct session *session, uint32_t item)
{
    if (session_menu(session) == &session->ending.menu &&
        ending_menu_blocks(&session->ending, true, session->now_ms))
        return;
    const struct menu_command command = session_menu_command(session, item);
    if (command.verb != MENU_START)
        controls_let_go(session);
    session->paused &= command.verb == MENU_CALM;
    switch (command.verb) {
    case MENU_RESUME:
        break;
    case MENU_RESTART:
        game_input(session->game, (koma_input){.kind = KOMA_INPUT_RESTART});
        break;
    case MENU_QUIT:
        session->quitting = true;
        break;
    case MENU_CALM:
        toggle_calm(session);
        break;
    case MENU_START:
        tap(session, KOMA_ACTION);
        break;
    case MENU_CONTINUE:
        if (game_load(session->game, command.save))
            session_meet_game(session);
        break;
    case MENU_SWITCH:
        switch_game(session, command.map);
        break;
    case MENU_PLAY_AGAIN:
        play_again(session);
        break;
    case MENU_REVIEW:
        session->wants_review = true;
        break;
    }
}

/* The arrows, Enter and Space work in a menu, however the keys are bound. */
static void steer_menu(struct session *session, koma_menu *menu, struct key key, enum key_role role)
{
    /* A direction that was held as the game ended must not move the selection. */
    if (menu == &session->ending.menu &&
        (ending_menu_blocks(&session->ending, key.stroke == STROKE_PRESS, session->now_ms) ||
         key.stroke == STROKE_REPEAT))
        return;
    if (role == ROLE_UP || key.code == CODE_UP)
        menu_move(menu, -1);
    else if (role == ROLE_DOWN || key.code == CODE_DOWN)
        menu_move(menu, 1);
    else if (key.stroke == STROKE_PRESS &&
             (role == ROLE_ACTION || key.code == CODE_ENTER || key.code == ' '))
        pick(session, menu->selected);
}

void controls_watch_page(struct session *session)
{
    const int64_t round_trip_us = session->display.facts.round_trip_us;
    const enum stage stage = session_situation(session).stage;
    /* A key that is being mashed must no more accept a name than pick a choice. */
    const bool asks = stage == STAGE_PAGE && questions_take_text(session);
    page_guard_watch(&session->page_guard, asks ? STAGE_CHOICES : stage, session->now_ms,
                     round_trip_us > 0 ? round_trip_us / US_PER_MS : 0);
}

/* Whether the message window uses up a press, which then must not reach the game. One that
 * `answers` would turn a page or pick a choice. */
static bool page_takes_press(struct session *session, bool answers, int64_t at_ms)
{
    if (answers && session_situation(session).stage == STAGE_TYPING) {
        game_input(session->game, (koma_input){.kind = KOMA_INPUT_SKIP});
        return true;
    }
    return page_guard_blocks(&session->page_guard, answers, at_ms);
}

static void press_key_in_game(struct session *session, const struct keystroke *keystroke)
{
    /* The strafe key presses `action` too. */
    const bool answers = keystroke->role == ROLE_ACTION || keystroke->role == ROLE_STRAFE;
    if (!page_takes_press(session, answers, keystroke->at_ms))
        keyboard_key(&session->keyboard, keystroke, session->now_ms);
}

static void route_key(struct session *session, const struct keystroke *keystroke)
{
    const struct key key = keystroke->key;
    const enum key_role role = keystroke->role;
    const bool pressed = key.stroke == STROKE_PRESS && key_is_typed(key);
    koma_menu *menu = session_menu(session);

    if (questions_steer(session, keystroke))
        return;
    if (pressed && role == ROLE_OVERLAY)
        session->debugging = !session->debugging;
    if (pressed && role == ROLE_STICKY)
        toggle_sticky(session);

    if ((pressed || key.taken_back) && role == ROLE_PAUSE)
        toggle_pause(session);
    else if (menu && key_is_typed(key))
        steer_menu(session, menu, key, role);
    else if (pressed && !session_is_halted(session))
        press_key_in_game(session, keystroke);
    else if (!session_is_halted(session))
        keyboard_key(&session->keyboard, keystroke, session->now_ms);
    pass_on_buttons(session);
}

static void route_due_keys(struct session *session)
{
    struct keystroke keystroke;
    while (!session->quitting && keyboard_next_key(&session->keyboard, session->now_ms, &keystroke))
        route_key(session, &keystroke);
}

static enum key_role role_of(const struct session *session, struct key key)
{
    if (session_situation(session).stage == STAGE_WORLD)
        return keymap_find(&session->keymap, key);
    const enum key_role role = keymap_find_for_window(&session->keymap, key);
    if (key.stroke == STROKE_RELEASE || !questions_take_text(session))
        return role;
    /* Shift must not dash, and Enter ends the answer however the keys are bound. */
    if (key.code == CODE_ENTER)
        return ROLE_ACTION;
    return role == ROLE_PAUSE ? ROLE_PAUSE : ROLE_NONE;
}

void controls_key(struct session *session, struct key key)
{
    if (questions_type(session, key))
        return;
    keyboard_hear(&session->keyboard, key, role_of(session, key), session->now_ms);
    route_due_keys(session);
}

void controls_tick(struct session *session)
{
    keyboard_begin_tick(&session->keyboard, session_situation(session));
    route_due_keys(session);
    keyboard_end_tick(&session->keyboard, session->now_ms);
    pass_on_buttons(session);
    pointer_tick(&session->pointer, session->game);
}

/* Runs a copy of the keyboard for a tick. In the world, route_key gives it every repeat. */
static bool stays_quiet(struct keyboard *copy, struct situation situation, int64_t now_ms)
{
    keyboard_begin_tick(copy, situation);
    for (struct keystroke keystroke; keyboard_next_key(copy, now_ms, &keystroke);) {
        if (situation.stage != STAGE_WORLD || keystroke.key.stroke != STROKE_REPEAT ||
            keystroke.key.taken_back)
            return false;
        keyboard_key(copy, &keystroke, now_ms);
    }
    keyboard_end_tick(copy, now_ms);
    return copy->typeahead.count == 0 && !keyboard_next_input(copy, &(koma_input){0});
}

uint32_t controls_quiet_ticks(const struct session *session, struct tick_clock clock, uint32_t most)
{
    if (pointer_has_news(&session->pointer))
        return 0;
    struct keyboard copy = session->keyboard;
    const struct situation situation = session_situation(session);
    uint32_t ticks = 0;
    while (ticks < most && stays_quiet(&copy, situation, coming_tick_ms(clock, ticks)) &&
           !learning_has_tip(session, &copy))
        ticks++;
    return ticks;
}

static void press_in_game(struct session *session, struct mouse mouse, const koma_regions *seen,
                          koma_region region)
{
    const bool answers = region.kind == KOMA_REGION_ACT || region.kind == KOMA_REGION_CHOICE ||
                         region.kind == KOMA_REGION_WORLD;
    if (answers && page_takes_press(session, true, session->now_ms))
        return;
    if (region.kind == KOMA_REGION_ACT)
        keyboard_click(&session->keyboard, KOMA_BUTTON_BIT(KOMA_ACTION));
    if (region.kind == KOMA_REGION_OWN_BUTTON)
        keyboard_click(&session->keyboard, KOMA_BUTTON_BIT(region.index));
    if (region.kind == KOMA_REGION_DASH)
        tap(session, KOMA_DASH);
    if (region.kind == KOMA_REGION_CHOICE)
        game_input(session->game,
                   (koma_input){.kind = KOMA_INPUT_CHOOSE, .choice = region.index + 1});
    if (region.kind == KOMA_REGION_SCROLL_UP || region.kind == KOMA_REGION_SCROLL_DOWN)
        questions_scroll(session,
                         (region.kind == KOMA_REGION_SCROLL_UP ? -1 : 1) * (int32_t)region.index);
    if (region.kind == KOMA_REGION_WORLD) {
        keyboard_stop(&session->keyboard);
        pass_on_buttons(session);
        pointer_press(&session->pointer, session->game, mouse, seen);
    }
}

static void press_mouse(struct session *session, struct mouse mouse, const koma_regions *seen)
{
    const koma_region region = koma_regions_find(seen, mouse.column, mouse.row);
    const koma_menu *menu = session_menu(session);
    session->mouse_used = true;
    keyboard_click(&session->keyboard, 0);
    if (region.kind == KOMA_REGION_MENU || (region.kind == KOMA_REGION_WORLD && session->paused))
        toggle_pause(session);
    else if (region.kind == KOMA_REGION_MENU_ITEM && menu && region.index < menu->item_count)
        pick(session, region.index);
    else if (!session_is_halted(session))
        press_in_game(session, mouse, seen, region);
}

void controls_mouse(struct session *session, struct mouse mouse, const koma_regions *seen)
{
    koma_menu *menu = session_menu(session);
    if (mouse.gesture == GESTURE_PRESS) {
        press_mouse(session, mouse, seen);
    } else if (mouse.gesture == GESTURE_DRAG) {
        pointer_drag(&session->pointer, mouse);
    } else if (mouse.gesture == GESTURE_RELEASE) {
        keyboard_click(&session->keyboard, 0);
        pointer_release(&session->pointer, session->game);
    } else if (menu) {
        menu_move(menu, mouse.gesture == GESTURE_WHEEL_UP ? -1 : 1);
    } else {
        questions_scroll(session, mouse.gesture == GESTURE_WHEEL_UP ? -1 : 1);
    }
    pass_on_buttons(session);
}
