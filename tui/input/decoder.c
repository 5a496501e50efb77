#include "tui/input/decoder.h"

#include <utf8proc.h>

#include "tui/input/sequence.h"

enum {
    ESC = 0x1b,
    LATE_SEQUENCE_MS = 1000,
    PASTE_SILENCE_MS = 2000, /* a paste that never ends must not take the keyboard with it */
    PASTE_START = 200,
    KITTY_REPORTS_RELEASES = 2,
};

static const char PASTE_END[] = "\033[201~";

enum step {
    STEP_MORE,   /* the byte is used */
    STEP_REPORT, /* the byte is used, and there is a report */
    STEP_AGAIN,  /* the byte belongs to what follows */
    STEP_ESCAPE, /* the same, and the ESC before it was the key */
};

static enum step enter(struct decoder *decoder, enum decoder_state state)
{
    decoder->state = state;
    decoder->length = 0;
    return STEP_MORE;
}

static enum step finish(struct decoder *decoder, bool reported)
{
    enter(decoder, DECODER_GROUND);
    return reported ? STEP_REPORT : STEP_MORE;
}

static enum step abandon(struct decoder *decoder)
{
    enter(decoder, DECODER_GROUND);
    return STEP_AGAIN;
}

static void keep(struct decoder *decoder, uint8_t byte)
{
    if (decoder->length < SEQUENCE_MAX_BYTES)
        decoder->sequence[decoder->length++] = byte;
}

static enum step step_ground(struct decoder *decoder, uint8_t byte, struct input_report *report)
{
    if (byte == ESC)
        return enter(decoder, DECODER_ESCAPE);
    if (byte < 0x80)
        return finish(decoder, sequence_character(byte, report));
    if (utf8proc_utf8class[byte] > 1) {
        enter(decoder, DECODER_UTF8);
        keep(decoder, byte);
    }
    return STEP_MORE;
}

static enum step step_utf8(struct decoder *decoder, uint8_t byte, struct input_report *report)
{
    if ((byte & 0xc0) != 0x80)
        return abandon(decoder);
    keep(decoder, byte);
    if ((int32_t)decoder->length < utf8proc_utf8class[decoder->sequence[0]])
        return STEP_MORE;
    utf8proc_int32_t character;
    const bool valid =
        utf8proc_iterate(decoder->sequence, (utf8proc_ssize_t)decoder->length, &character) > 0;
    return finish(decoder, valid && sequence_character((uint32_t)character, report));
}

/* A slow link joins Escape to the key after it far more often than a player holds Alt. */
static enum step step_escape(struct decoder *decoder, uint8_t byte)
{
    const bool late = decoder->state == DECODER_LATE_ESCAPE;
    if (byte == '[')
        return enter(decoder, DECODER_CSI);
    if (byte == 'O' && !late)
        return enter(decoder, DECODER_SS3);
    abandon(decoder);
    return late ? STEP_AGAIN : STEP_ESCAPE;
}

static enum step end_csi(struct decoder *decoder, uint8_t final, struct input_report *report)
{
    if (decoder->length == 0 && final == 'M')
        return enter(decoder, DECODER_X10_MOUSE);
    if (decoder->length == 0 && final == '[')
        return enter(decoder, DECODER_CONSOLE_KEY);
    if (decoder->length == SEQUENCE_MAX_BYTES)
        return finish(decoder, false);

    const struct csi csi = csi_parse(decoder->sequence, decoder->length, final);
    if (final == '~' && csi.numbers[0][0] == PASTE_START)
        return enter(decoder, DECODER_PASTE);
    if (final == 'u' && csi.leader == '?')
        decoder->exact = csi.numbers[0][0] & KITTY_REPORTS_RELEASES;
    return finish(decoder, sequence_csi(&csi, report));
}

/* Nothing times a sequence out, since a link may stall in the middle of one. A control character
 * ends it, so Ctrl-C always gets through. */
static enum step step_sequence(struct decoder *decoder, uint8_t byte, struct input_report *report)
{
    if (byte < ' ' || byte > '~')
        return abandon(decoder);
    if (byte < '@') {
        keep(decoder, byte);
        return STEP_MORE;
    }
    if (decoder->state == DECODER_CSI)
        return end_csi(decoder, byte, report);
    if (decoder->state == DECODER_SS3)
        return finish(decoder, sequence_ss3(byte, report));
    const struct csi function_key = {.final = '~', .numbers = {{11 + byte - 'A'}}};
    return finish(decoder, byte >= 'A' && byte <= 'E' && sequence_csi(&function_key, report));
}

static enum step step_x10_mouse(struct decoder *decoder, uint8_t byte, struct input_report *report)
{
    if (byte != 0 && byte < ' ')
        return abandon(decoder);
    keep(decoder, byte);
    if (decoder->length < 3)
        return STEP_MORE;
    return finish(decoder, sequence_x10_mouse(decoder->sequence, report));
}

static enum step step_paste(struct decoder *decoder, uint8_t byte)
{
    if (byte == (uint8_t)PASTE_END[decoder->length])
        decoder->length++;
    else
        decoder->length = byte == ESC;
    return decoder->length == sizeof PASTE_END - 1 ? finish(decoder, false) : STEP_MORE;
}

static enum step step(struct decoder *decoder, uint8_t byte, struct input_report *report)
{
    switch (decoder->state) {
    case DECODER_GROUND:
        return step_ground(decoder, byte, report);
    case DECODER_UTF8:
        return step_utf8(decoder, byte, report);
    case DECODER_ESCAPE:
    case DECODER_LATE_ESCAPE:
        return step_escape(decoder, byte);
    case DECODER_X10_MOUSE:
        return step_x10_mouse(decoder, byte, report);
    case DECODER_PASTE:
        return step_paste(decoder, byte);
    default:
        return step_sequence(decoder, byte, report);
    }
}

/* Bytes that are waiting may have waited long, so only a call with none is a sign of silence. */
static bool hear_silence(struct decoder *decoder, int64_t now_ms, struct input_report *report)
{
    const int64_t silence_ms = now_ms - decoder->last_byte_ms;
    if ((decoder->state == DECODER_LATE_ESCAPE && silence_ms >= LATE_SEQUENCE_MS) ||
        (decoder->state == DECODER_PASTE && silence_ms >= PASTE_SILENCE_MS))
        enter(decoder, DECODER_GROUND);

    /* With releases the key has a sequence of its own, so an ESC is all but surely a cut one. */
    const int64_t wait_ms = decoder->exact ? LATE_SEQUENCE_MS / 2 : ESCAPE_SILENCE_MS;
    if (decoder->state != DECODER_ESCAPE || silence_ms < wait_ms)
        return false;
    enter(decoder, DECODER_LATE_ESCAPE);
    return sequence_character(ESC, report);
}

bool decoder_next(struct decoder *decoder, struct unread *bytes, int64_t now_ms,
                  struct input_report *report)
{
    if (bytes->size == 0)
        return hear_silence(decoder, now_ms, report);

    decoder->last_byte_ms = now_ms;
    while (bytes->size > 0) {
        /* Even a terminal that reports releases has none for text from an input method. */
        const bool in_csi = decoder->state == DECODER_CSI;
        const enum step result = step(decoder, *bytes->at, report);
        if (result == STEP_ESCAPE)
            return sequence_character(ESC, report);
        if (result == STEP_AGAIN)
            continue;
        bytes->at++;
        bytes->size--;
        if (result != STEP_REPORT)
            continue;
        if (report->kind == REPORT_KEY && in_csi) {
            decoder->exact |= report->key.stroke == STROKE_RELEASE;
            report->key.exact = decoder->exact;
        }
        return true;
    }
    return false;
}
