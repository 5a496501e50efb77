/* A simulated player at the headless frontend: a keyboard that repeats, a link that may batch what
 * it sends, and a clock that runs only when asked. No frame is drawn unless a test draws one. */
#ifndef KOMA_TESTS_DESK_H
#define KOMA_TESTS_DESK_H

#include "tests/support/headless.h"

/* Zero means default. */
struct desk_def {
    const char *statements; /* follow the player's `at`, in an open scene */
    int32_t delay_ms;       /* before a held key repeats; 500 */
    int32_t gap_ms;         /* between its repeats; 33 */
    int32_t batch_ms;       /* the link sends only this often, as mosh does */
    bool releases;          /* the terminal reports them */
    bool saves;             /* in the scratch folder */
    const char *player;
    bool sticky;
    const char *record;
    const char *keys; /* as --keys takes them */
};

extern struct desk {
    struct headless frontend;
    struct desk_def def;
    int64_t longest_cell_ms; /* that the player has stayed in one column while a key was down */
} desk;

/* Ends any game before it. The map counts each `on press` in the variables `lefts`, `rights`,
 * `ups`, `downs`, `actions` and `dashes`, and declares `n` for a test's own use. */
void desk_start(struct desk_def def);

/* Holds a key and lets all come to rest, so that the frontend knows the keyboard. The key does
 * nothing in the game. */
void desk_warm_up(void);

void desk_wait(int64_t duration_ms);

/* Sends bytes in one piece, and waits for the next tick. */
void desk_send(const char *bytes);

/* A key that goes down repeats until it comes up or another goes down. */
void desk_down(char key);
void desk_up(char key);
void desk_hold(char key, int64_t duration_ms);

/* Holds a key for 40 ms, and waits for the rest of the period. */
void desk_tap(char key, int64_t period_ms);

koma_world *desk_world(void);
int32_t desk_var(const char *name);
bool desk_is_held(koma_button button);

/* Since the start, in units. */
double desk_moved_x(void);
double desk_moved_y(void);

/* Draws a frame, and tells whether it holds the text. */
bool desk_shows(const char *text);

/* Draws a frame, and clicks the first cell of the text. */
void desk_click_on(const char *text);

#endif
