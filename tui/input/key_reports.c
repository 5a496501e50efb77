#include "tui/input/key_reports.h"

#include <stddef.h>

void key_reports_restart(struct key_reports *reports, int64_t now_ms)
{
    reports->unfocused = false;
    reports->active_ms = now_ms;
}

void key_reports_set_paused(struct key_reports *reports, bool paused, int64_t now_ms)
{
    if (reports->paused && !paused)
        reports->active_ms = now_ms;
    reports->paused = paused;
}

void key_reports_lose_focus(struct key_reports *reports)
{
    reports->unfocused = true;
    key_reports_forget_down(reports);
}

bool key_reports_forget_down(struct key_reports *reports)
{
    const bool any = reports->down_count > 0;
    reports->down_count = 0;
    reports->repeating = 0;
    return any;
}

/* Removes the key at that place from those that are down. False if it was not among them. */
static bool take_down(struct key_reports *reports, uint32_t place, struct key *press)
{
    for (uint32_t i = 0; i < reports->down_count; i++)
        if (reports->down[i].place == place) {
            *press = reports->down[i];
            reports->down[i] = reports->down[--reports->down_count];
            return true;
        }
    return false;
}

static struct key follow_stroke(struct key_reports *reports, struct key key)
{
    struct key press;
    if (take_down(reports, key.place, &press) && key.stroke != STROKE_PRESS)
        key.code = press.code;
    if (key.stroke != STROKE_RELEASE) {
        reports->repeating = key.place;
        if (reports->down_count < KEY_REPORTS_DOWN_MAX)
            reports->down[reports->down_count++] = key;
    } else if (key.place == reports->repeating) {
        reports->repeating = 0;
    }
    return key;
}

static const struct key *find_in_layout(const struct key_reports *reports, uint32_t code)
{
    for (uint32_t i = 0; i < KEY_REPORTS_LAYOUT_MAX; i++)
        if (reports->layout[i].code == code)
            return &reports->layout[i];
    return NULL;
}

struct key key_reports_hear(struct key_reports *reports, struct key key, int64_t now_ms)
{
    reports->active_ms = now_ms;
    /* Some terminals release every key as they lose the focus. */
    if (key.stroke != STROKE_RELEASE)
        reports->unfocused = false;

    const struct key *known = find_in_layout(reports, key.code);
    if (!key.exact) {
        key.place = known ? known->place : key.place;
        return key;
    }
    if (!known && key.code >= ASCII_END && key.code != key.place)
        reports->layout[reports->layout_count++ % KEY_REPORTS_LAYOUT_MAX] = key;
    return follow_stroke(reports, key);
}

bool key_reports_expect_repeat(const struct key_reports *reports, int64_t now_ms)
{
    return reports->repeating && now_ms - reports->active_ms < KEY_REPORTS_REPEAT_WAIT_MS;
}

bool key_reports_wanted(const struct key_reports *reports, int64_t now_ms)
{
    if (reports->unfocused)
        return false;
    if (reports->paused)
        return key_reports_expect_repeat(reports, now_ms);
    return now_ms - reports->active_ms <
           (reports->down_count > 0 ? KEY_REPORTS_HELD_MAX_MS : KEY_REPORTS_IDLE_MS);
}
