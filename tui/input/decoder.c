#include "tui/input/decoder.h"

#include <string.h>
#include <utf8proc.h>

#include "tui/input/sequence.h"

enum {
    BEL = 0x07,
    ESC = 0x1b,
    /* With releases the key has a sequence of its own, so an ESC is all but surely a cut one. */
    EXACT_ESCAPE_SILENCE_MS = 500,
    INTRODUCER_SILENCE_MS = 200,
    PASTE_SILENCE_MS = 2000, /* a paste or string that never ends must not take the keyboard */
    PASTE_START = 200,
};

static const char PASTE_END[] = "\033[201~";

enum step {
    STEP_MORE,         /* the byte is used */
    STEP_REPORT,       /* the byte is used, and there is a report */
    STEP_AGAIN,        /* the byte belongs to what follows */
    STEP_REPORT_AGAIN, /* the same, and there is a report of what came before it */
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

static bool starts_string(uint8_t byte)
{
    return byte == 'P' || byte == ']';
}

static bool is_introducer(const struct decoder *decoder, uint8_t byte)
{
    return byte == '[' || byte == 'O' || (decoder->expects_strings && starts_string(byte));
}

static enum step begin_sequence(struct decoder *decoder, uint8_t introducer)
{
    if (starts_string(introducer)) {
        enter(decoder, DECODER_STRING);
        keep(decoder, introducer);
        return STEP_MORE;
    }
    return enter(decoder, introducer == '[' ? DECODER_CSI : DECODER_SS3);
}

/* A slow link joins Escape to the key after it far more often than a player holds Alt. */
static enum step step_escape(struct decoder *decoder, uint8_t byte, struct input_report *report)
{
    if (is_introducer(decoder, byte))
        return begin_sequence(decoder, byte);
    enter(decoder, DECODER_GROUND);
    sequence_character(ESC, report);
    return STEP_REPORT_AGAIN;
}

static enum step step_late_escape(struct decoder *decoder, uint8_t byte)
{
    if (!is_introducer(decoder, byte))
        return abandon(decoder);
    enter(decoder, DECODER_LATE_INTRODUCER);
    keep(decoder, byte);
    return STEP_MORE;
}

static bool report_introducer_as_key(struct decoder *decoder, struct input_report *report)
{
    enter(decoder, DECODER_GROUND);
    return sequence_character(decoder->sequence[0], report);
}

/* However long the link stalled, the rest of a sequence comes together, and typed keys do not. */
static enum step step_late_introducer(struct decoder *decoder, uint8_t byte,
                                      struct input_report *report)
{
    const uint8_t introducer = decoder->sequence[0];
    const bool goes_on = introducer == 'O'
                             ? sequence_ss3(byte, report)
                             : byte >= '0' && byte <= 'z' && byte != '[' && byte != ']';
    if (goes_on) {
        begin_sequence(decoder, introducer);
        sequence_character(ESC, report);
        report->key.stroke = STROKE_RELEASE;
        report->key.exact = report->key.taken_back = true;
    } else {
        report_introducer_as_key(decoder, report);
    }
    return STEP_REPORT_AGAIN;
}

/* A key is exact only if it came as CSI: text from an input method has no release. */
static void note_exactness(struct decoder *decoder, struct input_report *report)
{
    if (report->kind == REPORT_RELEASES_ON || report->kind == REPORT_RELEASES_OFF)
        decoder->exact = report->kind == REPORT_RELEASES_ON;
    if (report->kind == REPORT_KEY) {
        decoder->exact |= report->key.stroke == STROKE_RELEASE;
        report->key.exact = decoder->exact;
    }
}

static enum step end_mouse(struct decoder *decoder, struct mouse_report framed,
                           struct input_report *report)
{
    *report = (struct input_report){.kind = REPORT_MOUSE};
    return finish(decoder, mouse_decode(framed, &decoder->mouse_held, &report->mouse));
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
    if (csi.leader == '<' && (final == 'M' || final == 'm')) {
        const struct mouse_report framed = {csi.numbers[0][0], csi.numbers[1][0], csi.numbers[2][0],
                                            final == 'm'};
        return end_mouse(decoder, framed, report);
    }
    const bool reported = sequence_csi(&csi, report);
    if (reported)
        note_exactness(decoder, report);
    if (reported && report->kind == REPORT_ATTRIBUTES)
        decoder->expects_strings = false;
    return finish(decoder, reported);
}

/* rxvt ends a shifted key with a dollar sign, after one number. Anywhere else more is to come. */
static bool is_final(const struct decoder *decoder, uint8_t byte)
{
    if (byte != '$')
        return byte >= '@';
    for (uint32_t i = 0; i < decoder->length; i++)
        if (decoder->sequence[i] < '0' || decoder->sequence[i] > '9')
            return false;
    return true;
}

/* Nothing times a sequence out, since a link may stall in the middle of one. A control character
 * ends it, so Ctrl-C always gets through. */
static enum step step_sequence(struct decoder *decoder, uint8_t byte, struct input_report *report)
{
    if (byte < ' ' || byte > '~')
        return abandon(decoder);
    if (!is_final(decoder, byte)) {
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
    return end_mouse(decoder, sequence_x10_mouse(decoder->sequence), report);
}

/* Pasted text is never keys, so nothing in it can steer or quit. */
static enum step step_paste(struct decoder *decoder, uint8_t byte, struct input_report *report)
{
    if (byte == (uint8_t)PASTE_END[decoder->length])
        decoder->length++;
    else
        decoder->length = byte == ESC;
    if ((byte & 0xc0) != 0x80 || decoder->pasted_length == sizeof decoder->pasted)
        decoder->pasted_length = 0;
    if (decoder->length > 0)
        return decoder->length == sizeof PASTE_END - 1 ? finish(decoder, false) : STEP_MORE;

    utf8proc_int32_t character = 0;
    decoder->pasted[decoder->pasted_length++] = byte;
    if (utf8proc_iterate(decoder->pasted, decoder->pasted_length, &character) <= 0)
        return STEP_MORE;
    decoder->pasted_length = 0;
    *report = (struct input_report){.kind = REPORT_PASTED, .key.character = (uint32_t)character};
    return STEP_REPORT;
}

/* As in a sequence, a control character ends it. */
static enum step step_string(struct decoder *decoder, uint8_t byte, struct input_report *report)
{
    if (byte >= ' ') {
        keep(decoder, byte);
        return STEP_MORE;
    }
    if (byte != ESC && byte != BEL)
        return abandon(decoder);
    char text[SEQUENCE_MAX_BYTES + 1] = "";
    memcpy(text, decoder->sequence, decoder->length);
    enter(decoder, byte == ESC ? DECODER_STRING_ESCAPE : DECODER_GROUND);
    return sequence_string(text, report) ? STEP_REPORT : STEP_MORE;
}

static enum step step_string_escape(struct decoder *decoder, uint8_t byte)
{
    if (byte == '\\')
        return finish(decoder, false);
    enter(decoder, DECODER_ESCAPE);
    return STEP_AGAIN;
}

static enum step step(struct decoder *decoder, uint8_t byte, struct input_report *report)
{
    switch (decoder->state) {
    case DECODER_GROUND:
        return step_ground(decoder, byte, report);
    case DECODER_UTF8:
        return step_utf8(decoder, byte, report);
    case DECODER_ESCAPE:
        return step_escape(decoder, byte, report);
    case DECODER_LATE_ESCAPE:
        return step_late_escape(decoder, byte);
    case DECODER_LATE_INTRODUCER:
        return step_late_introducer(decoder, byte, report);
    case DECODER_X10_MOUSE:
        return step_x10_mouse(decoder, byte, report);
    case DECODER_PASTE:
        return step_paste(decoder, byte, report);
    case DECODER_STRING:
        return step_string(decoder, byte, report);
    case DECODER_STRING_ESCAPE:
        return step_string_escape(decoder, byte);
    case DECODER_CSI:
    case DECODER_SS3:
    case DECODER_CONSOLE_KEY:
        break;
    }
    return step_sequence(decoder, byte, report);
}

static bool is_unended(const struct decoder *decoder)
{
    return decoder->state == DECODER_PASTE || decoder->state == DECODER_STRING ||
           decoder->state == DECODER_STRING_ESCAPE;
}

bool decoder_awaits_silence(const struct decoder *decoder)
{
    return is_unended(decoder) || decoder->state == DECODER_LATE_INTRODUCER ||
           decoder->state == DECODER_ESCAPE;
}

/* Bytes that are waiting may have waited long, so only a call with none is a sign of silence. */
static bool note_silence(struct decoder *decoder, int64_t now_ms, struct input_report *report)
{
    const int64_t silence_ms = now_ms - decoder->last_byte_ms;
    if (is_unended(decoder) && silence_ms >= PASTE_SILENCE_MS)
        enter(decoder, DECODER_GROUND);
    if (decoder->state == DECODER_LATE_INTRODUCER && silence_ms >= INTRODUCER_SILENCE_MS)
        return report_introducer_as_key(decoder, report);

    const int64_t wait_ms = decoder->exact ? EXACT_ESCAPE_SILENCE_MS : ESCAPE_SILENCE_MS;
    if (decoder->state != DECODER_ESCAPE || silence_ms < wait_ms)
        return false;
    enter(decoder, DECODER_LATE_ESCAPE);
    return sequence_character(ESC, report);
}

bool decoder_next(struct decoder *decoder, struct unread *bytes, int64_t now_ms,
                  struct input_report *report)
{
    if (bytes->size == 0)
        return note_silence(decoder, now_ms, report);

    decoder->last_byte_ms = now_ms;
    while (bytes->size > 0) {
        const enum step result = step(decoder, *bytes->at, report);
        if (result == STEP_MORE || result == STEP_REPORT) {
            bytes->at++;
            bytes->size--;
        }
        if (result == STEP_REPORT || result == STEP_REPORT_AGAIN)
            return true;
    }
    return false;
}
