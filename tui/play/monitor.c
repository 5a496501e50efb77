#include "tui/play/monitor.h"

#include <stdio.h>
#include <string.h>

#include "core/base/cell.h"
#include "core/base/error.h"
#include "tui/input/keyboard.h"
#include "tui/system/clock.h"

enum {
    LOG_LINES = 128,
    LINE_BYTES = 160,
    LABEL_COLUMNS = 15,
    WALK_SPEED = 2 * KOMA_UNIT,
    GAP_SHOWN_MAX_MS = 9999,
};

struct monitor {
    struct loop *loop;
    const struct keymap *keymap;
    struct keyboard keyboard;
    bool mouse_seen;

    char log[LOG_LINES][LINE_BYTES]; /* a ring */
    uint32_t logged;
    int64_t logged_ms;

    int32_t row;
    bool out_of_memory;
};

static const char *const STROKE_NAMES[] = {"press", "repeat", "release"};
static const char *const GESTURE_NAMES[] = {"press", "drag", "release", "wheel up", "wheel down"};

PRINTF_LIKE(3, 4)
static void log_line(struct monitor *monitor, int64_t now_ms, const char *format, ...)
{
    const int64_t gap_ms = monitor->logged > 0 ? now_ms - monitor->logged_ms : 0;
    char *line = monitor->log[monitor->logged++ % LOG_LINES];
    const int length = snprintf(line, LINE_BYTES, "%4d ms  ",
                                (int)(gap_ms < GAP_SHOWN_MAX_MS ? gap_ms : GAP_SHOWN_MAX_MS));
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + length, LINE_BYTES - (size_t)length, format, arguments);
    va_end(arguments);
    monitor->logged_ms = now_ms;
}

static void take_key(struct monitor *monitor, struct key key, int64_t now_ms)
{
    const enum key_role role = keymap_find(monitor->keymap, key);
    if (keyboard_hear(&monitor->keyboard, key, role, now_ms) == BEAT_REPEAT)
        key.stroke = STROKE_REPEAT;

    const bool bound = role != ROLE_NONE && !(key.modifiers & ~MODIFIER_SHIFT);
    char name[KEY_NAME_BYTES];
    char place[KEY_NAME_BYTES];
    log_line(monitor, now_ms, "%-8s %s%s%s%s%s%s%s%s", STROKE_NAMES[key.stroke],
             key.modifiers & MODIFIER_CTRL ? "Ctrl-" : "",
             key.modifiers & MODIFIER_ALT ? "Alt-" : "",
             key.modifiers & MODIFIER_SUPER ? "Super-" : "", key_spell(key.code, name),
             key.place != key.code ? ", on the key of " : "",
             key.place != key.code ? key_spell(key.place, place) : "", bound ? " -> " : "",
             bound ? keymap_role_name(monitor->keymap, role) : "");
}

PRINTF_LIKE(3, 4)
static void draw_line(struct monitor *monitor, const char *label, const char *format, ...)
{
    char line[LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    koma_grid *grid = loop_grid(monitor->loop);
    const koma_display_caps caps = loop_caps(monitor->loop);
    const int32_t row = monitor->row++;
    monitor->out_of_memory |=
        !koma_grid_write(grid, caps, 0, row, label, (koma_style){.emphasis = KOMA_BOLD}) ||
        !koma_grid_write(grid, caps, *label ? LABEL_COLUMNS : 0, row, line, (koma_style){0});
}

static void draw_facts(struct monitor *monitor)
{
    static const char *const DEPTHS[] = {[DEPTH_NONE] = "no colours",
                                         [DEPTH_8] = "8 colours",
                                         [DEPTH_16] = "16 colours",
                                         [DEPTH_256] = "256 colours",
                                         [DEPTH_TRUE] = "24-bit colour"};
    static const char *const THEMES[] = {
        [THEME_UNKNOWN] = "", [THEME_DARK] = " on dark", [THEME_LIGHT] = " on light"};
    const struct terminal_facts facts = loop_facts(monitor->loop);
    draw_line(monitor, "koma keys", "Press keys and use the mouse. Ctrl-C quits.");
    draw_line(monitor, "Terminal", "%s, %d x %d, %s%s, %s", facts.entry, (int)facts.columns,
              (int)facts.rows, DEPTHS[facts.depth], THEMES[facts.theme],
              loop_caps(monitor->loop).ascii ? "ASCII" : "UTF-8");
    const struct cadence *cadence = &monitor->keyboard.cadence;
    if (facts.releases)
        draw_line(monitor, "Key releases", "yes, by the kitty keyboard protocol");
    else if (!cadence_known_delay_ms(cadence))
        draw_line(monitor, "Key releases", "no; hold a key to measure its repeat delay");
    else
        draw_line(monitor, "Key releases",
                  "no; a hold repeats after %d ms, and ends after %d ms of silence",
                  (int)cadence_known_delay_ms(cadence), (int)cadence_release_ms(cadence));
    draw_line(monitor, "Mouse", monitor->mouse_seen ? "yes" : "not seen yet");
    draw_line(monitor, "Scrolling", "vertical %s, horizontal %s, synchronized output %s",
              facts.scrolls ? "yes" : "no", facts.slides ? "yes" : "no",
              facts.synchronized ? "yes" : "no");
    if (facts.round_trip_us >= 0)
        draw_line(monitor, "Round trip", "%d ms", (int)(facts.round_trip_us / US_PER_MS));
    else
        draw_line(monitor, "Round trip", "no answer, so frames are not paced");
}

static void draw_buttons(struct monitor *monitor)
{
    char held[LINE_BYTES] = "";
    for (koma_button button = KOMA_LEFT; monitor->keyboard.buttons >> button; button++)
        if (monitor->keyboard.buttons & KOMA_BUTTON_BIT(button))
            snprintf(held + strlen(held), sizeof held - strlen(held), "%s ",
                     button < KOMA_OWN_BUTTON ? koma_button_name(button)
                                              : monitor->keymap->buttons[button - KOMA_OWN_BUTTON]);
    draw_line(monitor, "Buttons held", "%s", *held ? held : "none");
}

static void draw(struct monitor *monitor)
{
    koma_grid *grid = loop_grid(monitor->loop);
    grid_clear(grid);
    monitor->row = 0;
    draw_facts(monitor);
    draw_buttons(monitor);
    monitor->row++;

    const int32_t room = grid->rows - monitor->row;
    uint32_t first = monitor->logged;
    while (first > 0 && monitor->logged - first < LOG_LINES &&
           (int32_t)(monitor->logged - first) < room)
        first--;
    for (uint32_t i = first; i < monitor->logged; i++)
        draw_line(monitor, "", "%s", monitor->log[i % LOG_LINES]);

    /* The log scrolls as a world does, and as cheaply. */
    grid->origin = (koma_vec){0, (int32_t)(first % INT16_MAX)};
    loop_present(monitor->loop, NULL);
}

static void tick(struct keyboard *keyboard, int64_t now_ms)
{
    keyboard_begin_tick(keyboard, (struct situation){.model = KOMA_WALK, .speed = WALK_SPEED});
    for (struct keystroke keystroke; keyboard_next_key(keyboard, now_ms, &keystroke);)
        keyboard_key(keyboard, &keystroke, now_ms);
    keyboard_end_tick(keyboard, now_ms);
}

static void take_turn(struct monitor *monitor, struct turn turn)
{
    if (turn.kind == TURN_KEY) {
        take_key(monitor, turn.key, turn.now_ms);
    } else if (turn.kind == TURN_MOUSE) {
        monitor->mouse_seen = true;
        log_line(monitor, turn.now_ms, "%-8s mouse at column %d, row %d",
                 GESTURE_NAMES[turn.mouse.gesture], (int)turn.mouse.column + 1,
                 (int)turn.mouse.row + 1);
    } else if (turn.kind == TURN_BLUR) {
        keyboard_forget_keys(&monitor->keyboard);
        keyboard_let_go(&monitor->keyboard);
        log_line(monitor, turn.now_ms, "focus lost");
    } else if (turn.kind == TURN_TICK) {
        tick(&monitor->keyboard, turn.now_ms);
    } else if (turn.kind == TURN_DRAW) {
        draw(monitor);
    }
    for (koma_input unused; keyboard_next_input(&monitor->keyboard, &unused);)
        continue;
}

bool monitor_run(struct loop *loop, const struct keymap *keymap, koma_error *error)
{
    struct monitor monitor = {.loop = loop, .keymap = keymap};
    for (struct turn turn; !monitor.out_of_memory && (turn = loop_next(loop)).kind != TURN_QUIT;)
        take_turn(&monitor, turn);
    return !monitor.out_of_memory || error_no_memory(error);
}
