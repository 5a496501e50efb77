#include "tui/screen/pen.h"

enum {
    ESC = 0x1b,
    SHIFT_IN = 0x0f,
    SGR_BOLD = 1,
    SGR_DIM = 2,
    SGR_REVERSE = 7,
    SGR_PRIMARY_FONT = 10,
    SGR_DEFAULT_COLOR = 39,
    SGR_DEFAULT_BACKGROUND = 49,
};

static bool is_hue(uint32_t number, uint32_t first)
{
    return number - first < 8 || number - (first + 60) < 8;
}

static bool ink_apply(struct ink *ink, uint32_t number)
{
    if (number == 0)
        *ink = (struct ink){0};
    else if (number == SGR_BOLD)
        ink->bold = SGR_BOLD;
    else if (number == SGR_DIM)
        ink->dim = SGR_DIM;
    else if (number == SGR_REVERSE)
        ink->reverse = SGR_REVERSE;
    else if (is_hue(number, 30) || number == SGR_DEFAULT_COLOR)
        ink->color = number == SGR_DEFAULT_COLOR ? 0 : (uint8_t)number;
    else if (is_hue(number, 40) || number == SGR_DEFAULT_BACKGROUND)
        ink->background = number == SGR_DEFAULT_BACKGROUND ? 0 : (uint8_t)number;
    else
        return number == SGR_PRIMARY_FONT;
    return true;
}

/* Notes the numbers of an SGR sequence, from after CSI through the m. False if one is unknown. */
static bool note_codes(struct pen *pen, const char *at, const char *end)
{
    struct ink ink = pen->wanted;
    for (uint32_t number = 0; at < end; at++) {
        if (*at >= '0' && *at <= '9') {
            number = number * 10 + (uint32_t)(*at - '0');
            continue;
        }
        if ((*at != ';' && *at != 'm') || !ink_apply(&ink, number))
            return false;
        number = 0;
    }
    pen->wanted = ink;
    return true;
}

/* Sends the wanted style. To turn an attribute off it resets them all, since not every terminal
 * can turn off just one. */
static void load(struct pen *pen, struct buffer *out)
{
    if (memcmp(&pen->wanted, &pen->loaded, sizeof pen->wanted) == 0)
        return;
    const uint8_t *wanted = (const uint8_t *)&pen->wanted;
    const uint8_t *loaded = (const uint8_t *)&pen->loaded;
    bool reset = false;
    for (size_t i = 0; i < sizeof pen->wanted; i++)
        reset |= loaded[i] && !wanted[i];

    buffer_text(out, "\033[");
    bool separate = reset;
    for (size_t i = 0; i < sizeof pen->wanted; i++) {
        if (!wanted[i] || (!reset && wanted[i] == loaded[i]))
            continue;
        buffer_add(out, ";", separate);
        buffer_integer(out, wanted[i]);
        separate = true;
    }
    buffer_text(out, "m");
    pen->loaded = pen->wanted;
}

/* A blank shows only its background, so other changes can wait, unless it is in reverse. */
static void load_for_blanks(struct pen *pen, struct buffer *out)
{
    if (pen->wanted.background != pen->loaded.background || pen->wanted.reverse ||
        pen->loaded.reverse)
        load(pen, out);
}

static const char *copy_csi(struct pen *pen, const char *start, const char *end, struct buffer *out)
{
    const char *final = start + 2;
    while (final + 1 < end && *final < '@')
        final++;
    const char *next = final + 1;

    if (*final == 'm' && !pen->lost && note_codes(pen, start + 2, next))
        return next;
    /* Many terminals that call themselves xterm cannot repeat a character. */
    if (*final == 'b' && out->bytes.count > 0) {
        const char last = out->bytes.at[out->bytes.count - 1];
        for (long count = strtol(start + 2, NULL, 10); count > 0; count--)
            buffer_add(out, &last, 1);
        return next;
    }
    if (*final == 'm') {
        load(pen, out);
        pen->lost = true;
    } else if (!strchr("ABCDGHd", *final)) {
        load_for_blanks(pen, out);
    }
    /* Terminfo spells out the count of 1 here, which is sent for every row of a shift. */
    if (next - start == 4 && memcmp(start, "\033[1@", 4) == 0)
        buffer_text(out, "\033[@");
    else
        buffer_add(out, start, (size_t)(next - start));
    return next;
}

/* Copies one byte or one sequence, and returns where the next starts. */
static const char *copy_next(struct pen *pen, const char *at, const char *end, struct buffer *out)
{
    if (*at == ESC && end - at >= 3 && at[1] == '[')
        return copy_csi(pen, at, end, out);
    /* Both leave the line-drawing set, which is never entered. */
    if (*at == ESC && end - at >= 3 && at[1] == '(' && at[2] == 'B')
        return at + 3;
    if (*at == SHIFT_IN)
        return at + 1;

    const size_t size = *at == ESC && end - at >= 2 ? 2 : 1;
    if ((unsigned char)*at > ' ')
        load(pen, out);
    else if (*at != '\r' && *at != '\b')
        load_for_blanks(pen, out);
    buffer_add(out, at, size);
    return at + size;
}

void pen_copy(struct pen *pen, const char *bytes, size_t size, struct buffer *out)
{
    const char *end = bytes + size;
    while (bytes < end)
        bytes = copy_next(pen, bytes, end, out);
}
