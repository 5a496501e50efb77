/*
 * The terminal at the other end of standard input and output: frames go out at the pace that it
 * acknowledges them, and keys and the mouse come in. Nothing here blocks but terminal_wait and
 * leaving. A process has one.
 */
#ifndef KOMA_SCREEN_TERMINAL_H
#define KOMA_SCREEN_TERMINAL_H

#include <poll.h>

#include "core/base/cell.h"
#include "core/koma_draw.h"
#include "tui/input/report.h"
#include "tui/screen/screen.h"

/* What is known of the terminal so far. */
struct terminal_facts {
    const char *entry;      /* the terminfo entry in use */
    int32_t columns, rows;  /* of the view */
    enum color_depth depth; /* that it can show; a slow link may get less */
    enum theme theme;
    bool scrolls, slides;  /* its content can be shifted up and down; left and right */
    bool releases;         /* it reports them during play */
    bool synchronized;     /* it can hold back a frame until it is whole */
    int64_t round_trip_us; /* the shortest, or -1 if it has never answered */
    uint64_t bytes_sent;
    uint32_t frame_sent, frame_seen; /* frames are numbered from 1 */
};

enum terminal_event_kind {
    TERMINAL_KEY,
    TERMINAL_PASTED, /* a `character`, in `key` */
    TERMINAL_MOUSE,
    TERMINAL_BLUR, /* the keys that are down will have no release */
};

struct terminal_event {
    enum terminal_event_kind kind;
    struct key key;
    struct mouse mouse; /* a drag may leave the view */
};

struct terminal;

/* The view is the terminal, up to the given size. NULL on failure. */
struct terminal *terminal_open(koma_vec size_max, enum color_depth depth, koma_error *error);
void terminal_close(struct terminal *terminal);

/* They change as the terminal answers, and with the speed of the link. */
koma_display_caps terminal_caps(const struct terminal *terminal);
struct terminal_facts terminal_facts(const struct terminal *terminal);

/* Takes the terminal's size anew, and has the next frame painted whole. False without memory. */
bool terminal_refit(struct terminal *terminal);

/* Gives the terminal back as it was found, with nothing of ours left for the shell to read; and
 * takes it again, after which it needs a refit. */
void terminal_leave(struct terminal *terminal);
void terminal_enter(struct terminal *terminal);

/* Sleeps until there is input, a signal, an event of `also`, or the deadline. `also` may be NULL.
 * False once the terminal has gone. */
bool terminal_wait(struct terminal *terminal, int64_t deadline_us, struct pollfd *also);

/* The next event among what has arrived. */
bool terminal_next(struct terminal *terminal, struct terminal_event *event);

/* While paused, keys come without their releases. */
void terminal_set_paused(struct terminal *terminal, bool paused);

/* Whether the link will have room for a frame at that time, if nothing more is heard from it. */
bool terminal_ready(const struct terminal *terminal, int64_t at_us);

/* Whether the next frame may differ though the game does not: the last was painted only in part, or
 * something has been learnt of the terminal since. */
bool terminal_wants_frame(const struct terminal *terminal);

/* Whether terminal_next may soon have an event though no more input comes, as after Escape. */
bool terminal_awaits_silence(const struct terminal *terminal);

/* The grid must be of the view's size. False if it was on show already, and nothing was sent. */
bool terminal_present(struct terminal *terminal, const koma_grid *grid);

/* A frame that is encoded before its time. Zeroed, it is ready for that. */
struct encoded_frame {
    struct buffer bytes; /* none, if it changes nothing */
    struct screen_state before;
};

/* Encodes a grid to follow the last frame that was presented or encoded. False, with nothing
 * changed, if it cannot go whole. Before the next terminal_present, send such frames in their
 * order, and take back the first that is left, which takes back the rest too. */
bool terminal_encode(struct terminal *terminal, const koma_grid *grid, struct encoded_frame *frame);
void terminal_send(struct terminal *terminal, const struct encoded_frame *frame);
void terminal_take_back(struct terminal *terminal, const struct encoded_frame *frame);

#endif
