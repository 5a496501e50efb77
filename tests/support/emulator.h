/* A terminal in memory: libvterm, and beside it the kitty keyboard protocol, which it lacks. */
#ifndef KOMA_TESTS_EMULATOR_H
#define KOMA_TESTS_EMULATOR_H

#include <vterm.h>

#include "core/base/buffer.h"

/* It must stay where it is while it is open. */
struct emulator {
    VTerm *vterm, *sniffer;
    VTermScreen *screen;
    int32_t columns, rows;

    bool kitty;          /* whether it has the protocol */
    int32_t kitty_depth; /* pushes of keyboard flags, less pops */
    int32_t kitty_flags; /* those in force */
    bool wide_ambiguous; /* it says that a box line took two columns, though it draws it in one */
    bool alternate_screen, cursor_hidden;
    uint32_t reporting;       /* a bit for each mouse, focus or paste mode that is set */
    uint32_t probes;          /* how often its status was asked for, which ends each frame */
    uint32_t long_insertions; /* of more than half a row, which tmux 3.3 gets wrong */

    void (*on_probe)(struct emulator *emulator); /* if set, it is shown each whole frame */

    const char *string_answer; /* what it says when it is asked for its version, or NULL */
    bool was_asked_for_string;

    struct buffer replies; /* what it has to say: answers, and mouse reports */
    struct buffer text;
};

void emulator_open(struct emulator *emulator, int32_t columns, int32_t rows);
void emulator_close(struct emulator *emulator);

/* Has it ignore requests for the alternate screen. Call it before anything is written. */
void emulator_drop_alternate_screen(struct emulator *emulator);

void emulator_resize(struct emulator *emulator, int32_t columns, int32_t rows);
void emulator_write(struct emulator *emulator, const char *bytes, size_t size);

VTermScreenCell emulator_cell(const struct emulator *emulator, int32_t column, int32_t row);

/* The screen as `koma replay --screen` would print it. Lives until the next call. */
const char *emulator_text(struct emulator *emulator);

/* Where some text starts on the screen; a row of -1 if it is nowhere. */
VTermPos emulator_find(struct emulator *emulator, const char *text);

#endif
