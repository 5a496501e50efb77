#include "tui/input/sequence.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "core/base/array.h"
#include "core/base/color.h"
#include "core/base/fixed.h"

enum {
    NUMBER_MAX = 0x10ffff,

    /* The kitty protocol numbers the keys that have no character from a private use area. */
    KITTY_FIRST = 57344,
    KITTY_KEYPAD_0 = 57399,
    KITTY_LEFT_SHIFT = 57441,
    KITTY_RIGHT_SHIFT = 57447,
    KITTY_LAST = 63743,
    KITTY_REPORTS_RELEASES = 2,

    X10_OFFSET = 32,
    X10_BUTTON_BITS = 1 | 2 | 32 | 64,
    X10_RELEASE = 3,

    MODE_SYNCHRONIZED = 2026,
};

static const uint32_t KITTY_KEYPAD[] = {
    '0',       '1',        '2',         '3',         '4',          '5',
    '6',       '7',        '8',         '9',         '.',          '/',
    '*',       '-',        '+',         CODE_ENTER,  '=',          ',',
    CODE_LEFT, CODE_RIGHT, CODE_UP,     CODE_DOWN,   CODE_PAGE_UP, CODE_PAGE_DOWN,
    CODE_HOME, CODE_END,   CODE_INSERT, CODE_DELETE, CODE_BEGIN,
};

/* By the final byte of CSI or SS3. */
static const uint32_t LETTER_KEYS[0x80] = {
    ['A'] = CODE_UP,    ['B'] = CODE_DOWN,   ['C'] = CODE_RIGHT,  ['D'] = CODE_LEFT,
    ['E'] = CODE_BEGIN, ['F'] = CODE_END,    ['G'] = CODE_BEGIN,  ['H'] = CODE_HOME,
    ['P'] = CODE_F1,    ['Q'] = CODE_F1 + 1, ['R'] = CODE_F1 + 2, ['S'] = CODE_F1 + 3,
    ['Z'] = CODE_TAB,
};

/* By the number before a tilde. */
static const uint32_t TILDE_KEYS[] = {
    [1] = CODE_HOME,    [2] = CODE_INSERT,    [3] = CODE_DELETE,   [4] = CODE_END,
    [5] = CODE_PAGE_UP, [6] = CODE_PAGE_DOWN, [7] = CODE_HOME,     [8] = CODE_END,
    [11] = CODE_F1,     [12] = CODE_F1 + 1,   [13] = CODE_F1 + 2,  [14] = CODE_F1 + 3,
    [15] = CODE_F1 + 4, [17] = CODE_F1 + 5,   [18] = CODE_F1 + 6,  [19] = CODE_F1 + 7,
    [20] = CODE_F1 + 8, [21] = CODE_F1 + 9,   [23] = CODE_F1 + 10, [24] = CODE_F12,
};

struct csi csi_parse(const uint8_t *bytes, size_t size, uint8_t final)
{
    struct csi csi = {.final = final};
    uint32_t field = 0;
    uint32_t part = 0;
    int32_t sign = 1; /* for a drag past the edge */
    for (size_t i = 0; i < size; i++) {
        const uint8_t byte = bytes[i];
        if (byte >= '<') {
            csi.leader = byte;
        } else if (byte == ';' || byte == ':') {
            field += byte == ';';
            part = byte == ';' ? 0 : part + 1;
            sign = 1;
        } else if (byte == '-') {
            sign = -1;
        } else if (byte < '0') {
            csi.intermediate = byte;
        } else if (field < CSI_FIELDS && part < CSI_PARTS) {
            int32_t *number = &csi.numbers[field][part];
            *number = sign * min32(abs32(*number) * 10 + (byte - '0'), NUMBER_MAX);
        }
    }
    return csi;
}

static uint32_t code_of(uint32_t number)
{
    if (number < KITTY_FIRST || number > KITTY_LAST)
        return (uint32_t)utf8proc_tolower((utf8proc_int32_t)number);
    if (number - KITTY_KEYPAD_0 < LENGTH(KITTY_KEYPAD))
        return KITTY_KEYPAD[number - KITTY_KEYPAD_0];
    if (number == KITTY_LEFT_SHIFT)
        return CODE_SHIFT;
    return number == KITTY_RIGHT_SHIFT ? CODE_RIGHT_SHIFT : CODE_OTHER;
}

static bool report_key(uint32_t code, uint8_t modifiers, struct input_report *report)
{
    *report = (struct input_report){.kind = REPORT_KEY,
                                    .key = {.code = code, .place = code, .modifiers = modifiers}};
    return code != 0;
}

/* rxvt has these final bytes in place of a tilde. */
static uint8_t rxvt_modifiers(uint8_t final)
{
    if (final == '@')
        return MODIFIER_SHIFT | MODIFIER_CTRL;
    if (final == '^')
        return MODIFIER_CTRL;
    return final == '$' ? MODIFIER_SHIFT : 0;
}

static uint32_t csi_key_code(const struct csi *csi)
{
    if (csi->numbers[0][0] < 0)
        return 0;
    const uint32_t number = (uint32_t)csi->numbers[0][0];
    if (csi->final == 'u' || (csi->final == '~' && number >= KITTY_FIRST && number <= KITTY_LAST))
        return code_of(number);
    if (csi->final == '~' || rxvt_modifiers(csi->final))
        return number < LENGTH(TILDE_KEYS) ? TILDE_KEYS[number] : 0;
    /* rxvt sends Shift with an arrow as the arrow's letter in lower case. */
    if (csi->final >= 'a' && csi->final <= 'd')
        return LETTER_KEYS[csi->final - 'a' + 'A'];
    return number <= 1 ? LETTER_KEYS[csi->final] : 0;
}

/* The text says most, since it follows Caps Lock and AltGr too. A release has none. */
static void apply_shift(const struct csi *csi, struct key *key)
{
    const int32_t text = csi->numbers[2][0];
    const int32_t typed = text >= ' ' ? text : csi->numbers[0][1];
    key->unshifted = key->code;
    if (text >= ' ' || (key_is_typed(*key) && csi->numbers[0][0] < KITTY_FIRST))
        key->character = typed >= ' ' ? (uint32_t)typed : key->code;
    if (typed >= ' ' && key->code > ' ' && csi->numbers[0][0] < KITTY_FIRST)
        key->code = code_of((uint32_t)typed);
}

/* CSI code:shifted:base ; modifiers:stroke ; text u, or the same with a legacy final byte. */
static bool csi_key(const struct csi *csi, struct input_report *report)
{
    const int32_t modifiers = csi->numbers[1][0] > 0 ? csi->numbers[1][0] - 1 : 0;
    const int32_t known = MODIFIER_SHIFT | MODIFIER_ALT | MODIFIER_CTRL | MODIFIER_SUPER;
    if (!report_key(csi_key_code(csi), (uint8_t)(modifiers & known), report))
        return false;
    report->key.modifiers |= rxvt_modifiers(csi->final);
    if (csi->final == 'u')
        apply_shift(csi, &report->key);
    if (csi->numbers[0][2] > 0)
        report->key.place = code_of((uint32_t)csi->numbers[0][2]);
    if (csi->numbers[1][1] == 2)
        report->key.stroke = STROKE_REPEAT;
    if (csi->numbers[1][1] == 3)
        report->key.stroke = STROKE_RELEASE;
    return true;
}

static bool report_plain(enum input_report_kind kind, struct input_report *report)
{
    *report = (struct input_report){.kind = kind};
    return true;
}

bool sequence_csi(const struct csi *csi, struct input_report *report)
{
    const int32_t first = csi->numbers[0][0];
    const int32_t second = csi->numbers[1][0];
    if (csi->leader == '?' && csi->final == 'u')
        return report_plain(
            first & KITTY_REPORTS_RELEASES ? REPORT_RELEASES_ON : REPORT_RELEASES_OFF, report);
    if (csi->leader == '?' && csi->final == 'c')
        return report_plain(REPORT_ATTRIBUTES, report);
    if (csi->leader == '?' && csi->final == 'y' && first == MODE_SYNCHRONIZED)
        return (second == 1 || second == 2) && report_plain(REPORT_SYNCHRONIZED, report);
    if (csi->leader || csi->intermediate)
        return false;
    if (csi->final == 'n')
        return report_plain(REPORT_STATUS, report);
    if (csi->final == 'O')
        return report_plain(REPORT_FOCUS_LOST, report);
    if (csi->final == 'I')
        return report_plain(REPORT_FOCUS_GAINED, report);
    /* From the top row, the answer would be the same as F3 with a modifier. */
    if (csi->final == 'R' && first > 1) {
        *report = (struct input_report){.kind = REPORT_CURSOR, .cursor_column = second - 1};
        return true;
    }
    return csi_key(csi, report);
}

bool sequence_ss3(uint8_t final, struct input_report *report)
{
    /* The keypad in application mode sends each character 64 places up. */
    if (final == 'M' || (final >= 'j' && final <= 'y'))
        return report_key(final - 64U, 0, report);
    return final < LENGTH(LETTER_KEYS) && report_key(LETTER_KEYS[final], 0, report);
}

/* Three channels between slashes, each of one to four hexadecimal digits. */
static bool report_background(const char *text, struct input_report *report)
{
    int32_t channels[3];
    for (size_t i = 0; i < LENGTH(channels); i++) {
        const size_t digits = strspn(text, "0123456789abcdefABCDEF");
        if (digits == 0 || digits > 4 || (text[digits] != '/' && text[digits] != '\0'))
            return false;
        channels[i] = (int32_t)strtol(text, NULL, 16) * UINT8_MAX / ((1 << 4 * digits) - 1);
        text += digits + (text[digits] == '/');
    }
    const bool dark = rgb_luma((struct rgb){channels[0], channels[1], channels[2]}) < 128;
    return report_plain(dark ? REPORT_DARK : REPORT_LIGHT, report);
}

static const char *after(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

bool sequence_string(const char *text, struct input_report *report)
{
    const char *background = after(text, "]11;rgb:");
    if (background)
        return report_background(background, report);
    const bool reads_back =
        after(text, "P1$r") && (strstr(text, ":1:2:3") || strstr(text, ";1;2;3"));
    return (reads_back || after(text, "P>|")) && report_plain(REPORT_TRUE_COLOR, report);
}

struct mouse_report sequence_x10_mouse(const uint8_t bytes[3])
{
    /* Past column 223 a byte cannot say where the mouse is, and terminals send 0. */
    const int32_t x = (bytes[1] ? bytes[1] : UINT8_MAX) - X10_OFFSET;
    const int32_t y = (bytes[2] ? bytes[2] : UINT8_MAX) - X10_OFFSET;
    /* This form does not say which button came up, and the SGR form must. */
    const int32_t code = bytes[0] - X10_OFFSET;
    const bool released = (code & X10_BUTTON_BITS) == X10_RELEASE;
    return (struct mouse_report){released ? code - X10_RELEASE : code, x, y, released};
}

bool sequence_character(uint32_t character, struct input_report *report)
{
    if (character == '\n')
        return report_key(CODE_ENTER, 0, report);
    if (character == '\b')
        return report_key(CODE_BACKSPACE, 0, report);
    if (character < ' ' && character != CODE_TAB && character != CODE_ENTER &&
        character != CODE_ESCAPE)
        return report_key(code_of(character + '@'), MODIFIER_CTRL, report);
    const bool reported = report_key(code_of(character), 0, report);
    report->key.character = character;
    return reported;
}
