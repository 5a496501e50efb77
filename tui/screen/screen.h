/*
 * Turns frames into a terminal's bytes, through ncurses. It touches no terminal: ncurses writes to
 * a pipe, so that each frame can be shortened, counted and sent in one write. Only one may be open.
 *
 * Cells go straight into `newscr`, ncurses' picture of what is to be shown. With `stdscr` there
 * would be a third picture to copy from and to shift.
 */
#ifndef KOMA_SCREEN_SCREEN_H
#define KOMA_SCREEN_SCREEN_H

#include "core/base/buffer.h"
#include "core/base/cell.h"
#include "tui/screen/pen.h"
#include "tui/screen/ration.h"
#include "tui/screen/reduce.h"
#include "tui/screen/user_caps.h"

struct screen_facts {
    const char *entry;
    enum color_depth depth;     /* as it was chosen, or as the terminal's entry says */
    enum color_depth depth_max; /* that it can be set to */
    bool takes_questions;       /* of its colours: an older terminal might misread them */
    bool scrolls, slides;
};

struct screen;

/* What the terminal shows between two frames. Zeroed, it is ready to be filled. */
struct screen_state {
    koma_grid shown;
    struct pen pen;
};

/* For a terminal of that terminfo name; an unknown one, or NULL, is taken for an xterm. It gives
 * the process a UTF-8 locale. NULL on failure. */
struct screen *screen_open(const char *name, enum color_depth depth, koma_error *error);
void screen_close(struct screen *screen);

struct screen_facts screen_facts(const struct screen *screen);

/* The bytes that take a terminal over, and those that give it back. Neither depends on what was
 * drawn. After entering, fit the screen. */
void screen_enter(const struct screen *screen, struct buffer *out);
void screen_leave(const struct screen *screen, struct buffer *out);

/* Gives the terminal back with the last frame still on show, and the cursor on that frame's last
 * row. */
void screen_leave_picture(const struct screen *screen, struct buffer *out);

/* Sets the size of frames, and has the next painted whole. The terminal may be larger. False when
 * memory runs out. */
bool screen_fit(struct screen *screen, koma_vec view, koma_vec terminal);

/* The same for a terminal of unknown size, which is at least as large as the view. No
 * frame leaves a scrolling region set, so the bytes may be cut off after any of them. */
bool screen_fit_any(struct screen *screen, koma_vec view);

/* Holds for whatever is painted from here on. The rest keeps its colours until it is renewed. The
 * screen must have been opened with some colours, and this may not take them all away. */
void screen_set_colors(struct screen *screen, enum color_depth depth, enum theme theme);

/* Has the next frame renew that many rows. False if none has colours from before a change. */
bool screen_renew(struct screen *screen, int32_t rows);

/* From here on, a frame in RGB paints about that many bytes, and leaves the rest to those after it.
 * With 0, as at first, there is no limit. */
void screen_ration(struct screen *screen, int64_t bytes);

/* Of the last frame, if it was rationed. */
struct portion screen_portion(const struct screen *screen);

/* False if the last frame left anything for the next to paint or renew. */
bool screen_is_whole(const struct screen *screen);

/* Adds the bytes that change the last frame into this one; none, if they are alike. The terminal
 * must not turn a line feed into a new line. */
void screen_present(struct screen *screen, const koma_grid *grid, struct buffer *out);

/* For frames that are made before they are sent, and may never be. Note the state before such a
 * frame, while the screen is whole; false when memory runs out. Going back to it undoes that frame
 * and all after it, and must come before any change of colours. */
bool screen_note_state(const struct screen *screen, struct screen_state *state);
void screen_go_back(struct screen *screen, const struct screen_state *state);

#endif
