/*
 * The one poll loop. It owns the terminal, and hands its caller one turn at a time:
 *
 *     for (struct turn turn; (turn = loop_next(loop)).kind != TURN_QUIT;) {
 *         if (turn.kind == TURN_TICK)
 *             step();
 *         if (turn.kind == TURN_DRAW && compose(loop_grid(loop), &regions))
 *             loop_present(loop, &regions);
 *     }
 *
 * Ticks follow the clock, 60 a second, and come after the input that arrived before them. A draw
 * follows a tick only when the link has room, so frames are dropped and ticks are not. The loop
 * itself deals with Ctrl-C, Ctrl-Z, Ctrl-L, signals and hangups.
 *
 * A tick that cannot be seen needs no waking for. Before the loop sleeps it gives TURN_REST, and
 * the caller may answer with loop_rest. The ticks that are slept through come together on waking,
 * each with the time that it was due, and ahead of any input that came later. So the caller gets
 * the same turns in the same order as if it had been woken for each, but for some draws.
 *
 * A caller that foresees a frame may hand it over on TURN_REST. The loop then sends it at its tick
 * and gives no turn for it, unless input has come or the link is full.
 */
#ifndef KOMA_PLAY_LOOP_H
#define KOMA_PLAY_LOOP_H

#include "core/koma_draw.h"
#include "tui/input/report.h"
#include "tui/play/rest.h"
#include "tui/screen/terminal.h"

enum turn_kind {
    TURN_RESIZE, /* the grid has a new size; this is the first turn */
    TURN_KEY,
    TURN_PASTED, /* a `character`, in `key` */
    TURN_MOUSE,
    TURN_BLUR, /* releases may go unseen from here: let go of everything */
    TURN_TICK,
    TURN_DRAW,
    TURN_REST,
    TURN_QUIT, /* and every turn after it */
};

struct turn {
    enum turn_kind kind;
    int64_t now_ms;
    struct key key;
    struct mouse mouse; /* within the grid */
    /* for the mouse: those of the frame that was on show, until the next turn */
    const koma_regions *seen;
    /* for a rest: when the coming ticks are due, and whether the next could have a frame */
    struct tick_clock clock;
    bool link_is_full;
    struct frame_taker taker; /* for a rest too */
};

/* Zero means default. */
struct loop_def {
    bool guest; /* cannot suspend, has a view of bounded size, and cannot hold up the exit */
    enum color_depth depth;
    bool calm; /* as in koma_display_caps */
};

struct loop;

/* Takes over the terminal on standard input and output. NULL on failure. */
struct loop *loop_open(const struct loop_def *def, koma_error *error);

/* Leaves the terminal as it was found. Print errors after this, and then call loop_exit. A
 * guest's process is killed if it has not ended a few seconds later. */
void loop_close(struct loop *loop);

/* If a signal ended the loop, ends the process by that signal, as its parent expects. */
void loop_exit(void);

struct turn loop_next(struct loop *loop);

/* The answer to TURN_REST. With none, the loop wakes for the next tick. */
void loop_rest(struct loop *loop, struct rest rest);

/* Has the ticks follow another process: there is one whenever `descriptor` is readable, and another
 * if a tenth of a second passes after one was expected. With -1 they follow the clock again. */
void loop_follow(struct loop *loop, int descriptor);

/* Has no frame follow the tick that is being taken. */
void loop_skip_frame(struct loop *loop);

/* For a long run between two turns, as a `watcher` of it: call it often, and after a while it shows
 * how far the run has got. False once the player wants to quit. Other input is dropped. */
bool loop_show_progress(void *context, uint32_t tick, uint32_t last_tick);

/* Says whether the game is paused or takes text, which is when no key needs its release. Call it at
 * any time. */
void loop_set_paused(struct loop *loop, bool paused);

/* The size of the view, and the caller's to fill on TURN_DRAW. */
koma_grid *loop_grid(struct loop *loop);

/* Shows the grid. False if it has not changed, and nothing was sent. `regions` may be NULL. */
bool loop_present(struct loop *loop, const koma_regions *regions);

koma_display_caps loop_caps(const struct loop *loop);
struct terminal_facts loop_facts(const struct loop *loop);

#endif
