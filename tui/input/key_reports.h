/*
 * Decides when a terminal with the kitty keyboard protocol should report keys in full. A link that
 * drops while it does leaves a shell in which nothing can be typed, and most links drop while
 * nobody is playing. So the reports are on only during play. Pure: the caller brings the time.
 */
#ifndef KOMA_INPUT_KEY_REPORTS_H
#define KOMA_INPUT_KEY_REPORTS_H

#include "tui/input/report.h"

enum {
    KEY_REPORTS_IDLE_MS = 30000,
    /* A key that is silent for this long is taken to have lost its release. */
    KEY_REPORTS_HELD_MAX_MS = 300000,
    KEY_REPORTS_REPEAT_WAIT_MS = 700, /* longer than the pause before a key repeats */
    KEY_REPORTS_DOWN_MAX = 16,
    KEY_REPORTS_LAYOUT_MAX = 64,
};

/* Zeroed and then restarted, it is ready. */
struct key_reports {
    bool paused, unfocused;
    int64_t active_ms; /* the last key, or the last return to the game */

    struct key down[KEY_REPORTS_DOWN_MAX]; /* as each was pressed */
    uint32_t down_count;
    uint32_t repeating; /* the place of the last key pressed, or 0 once it is released */

    struct key layout[KEY_REPORTS_LAYOUT_MAX]; /* keys seen outside ASCII: a ring */
    uint32_t layout_count;
};

/* The player has come to the game, or back to it. */
void key_reports_restart(struct key_reports *reports, int64_t now_ms);

void key_reports_set_paused(struct key_reports *reports, bool paused, int64_t now_ms);
void key_reports_lose_focus(struct key_reports *reports);

/* Notes a key, and completes it from earlier ones. A repeat or a release gets the code of its
 * press, whatever Shift has done since. A key that came with the reports off gets its place. */
struct key key_reports_hear(struct key_reports *reports, struct key key, int64_t now_ms);

/* For when releases will not come. True if any key was down. */
bool key_reports_forget_down(struct key_reports *reports);

/* Whether a held key may yet repeat, which with the reports off would look like a new press. */
bool key_reports_expect_repeat(const struct key_reports *reports, int64_t now_ms);

bool key_reports_wanted(const struct key_reports *reports, int64_t now_ms);

#endif
