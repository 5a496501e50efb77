/*
 * Turns a terminal's bytes into reports. It is a state machine over bytes and time: it never
 * waits, and a sequence may be cut anywhere. It reads legacy keys and the kitty keyboard protocol,
 * and frames SGR and X10 mouse reports for ncurses to decode. A paste comes as characters, and
 * never as keys. Unknown sequences are dropped.
 */
#ifndef KOMA_INPUT_DECODER_H
#define KOMA_INPUT_DECODER_H

#include <stddef.h>

#include "tui/input/report.h"

enum {
    ESCAPE_SILENCE_MS = 50,
    SEQUENCE_MAX_BYTES = 64,
};

enum decoder_state {
    DECODER_GROUND,
    DECODER_ESCAPE,
    DECODER_LATE_ESCAPE,     /* ESC went out as a key, but the rest of a sequence may yet come */
    DECODER_LATE_INTRODUCER, /* and then came [ or O, which may be that rest or a key */
    DECODER_CSI,
    DECODER_SS3,
    DECODER_CONSOLE_KEY, /* the Linux console's ESC [ [ */
    DECODER_X10_MOUSE,
    DECODER_UTF8,
    DECODER_PASTE,
    DECODER_STRING,        /* DCS or OSC */
    DECODER_STRING_ESCAPE, /* which should be the start of its terminator */
};

/* Zeroed, it is ready. */
struct decoder {
    enum decoder_state state;
    uint8_t sequence[SEQUENCE_MAX_BYTES];
    uint32_t length;
    uint8_t pasted[4]; /* the bytes so far of a character of a paste */
    uint8_t pasted_length;
    int64_t last_byte_ms;
    bool mouse_held;
    /* Set it on asking what a string answers; the next answer to CSI c clears it. At other times,
     * what starts a string is two keys. */
    bool expects_strings;
    bool exact; /* the terminal is reporting releases, at this point in its bytes */
};

/* Bytes that have yet to be decoded. */
struct unread {
    const uint8_t *at;
    size_t size;
};

/* Takes bytes until it has a report; false once they are used up. Call it with no bytes too, as
 * time passes, since only silence tells the Escape key from the start of a sequence. */
bool decoder_next(struct decoder *decoder, struct unread *bytes, int64_t now_ms,
                  struct input_report *report);

/* Whether silence would tell it anything now. */
bool decoder_awaits_silence(const struct decoder *decoder);

#endif
