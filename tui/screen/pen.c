#include "tui/screen/pen.h"

enum {
    ESC = 0x1b,
    SHIFT_IN = 0x0f,
    SGR_BOLD = 1,
    SGR_DIM = 2,
    SGR_REVERSE = 7,
    SGR_PRIMARY_FONT = 10,
    SGR_NORMAL_WEIGHT = 22,
    SGR_NO_REVERSE = 27,
    SGR_LONG_COLOR = 38,
    SGR_DEFAULT_COLOR = 39,
    SGR_LONG_BACKGROUND = 48,
    SGR_DEFAULT_BACKGROUND = 49,
    SGR_MAX_NUMBERS = 16,

    /* A long colour is 38 or 48, its form, and then one byte or three. An ink holds the form above
     * those bytes. */
    FORM_RGB = 2,
    FORM_PALETTE = 5,
    FORM_SHIFT = 24,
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
        ink->color = number == SGR_DEFAULT_COLOR ? 0 : number;
    else if (is_hue(number, 40) || number == SGR_DEFAULT_BACKGROUND)
        ink->background = number == SGR_DEFAULT_BACKGROUND ? 0 : number;
    else
        return number == SGR_PRIMARY_FONT;
    return true;
}

struct sgr {
    uint32_t numbers[SGR_MAX_NUMBERS];
    size_t count;
};

static size_t form_bytes(uint32_t form)
{
    return form == FORM_RGB ? 3 : form == FORM_PALETTE;
}

/* Returns how many of the numbers it took: none if they are unknown. */
static size_t ink_take(struct ink *ink, const uint32_t *numbers, size_t count)
{
    if (numbers[0] != SGR_LONG_COLOR && numbers[0] != SGR_LONG_BACKGROUND)
        return ink_apply(ink, numbers[0]);
    const size_t size = count > 1 ? form_bytes(numbers[1]) : 0;
    if (size == 0 || count < 2 + size)
        return 0;
    uint32_t bytes = 0;
    for (size_t i = 0; i < size; i++)
        bytes = bytes << 8 | (numbers[2 + i] & 0xff);
    *(numbers[0] == SGR_LONG_COLOR ? &ink->color : &ink->background) =
        numbers[1] << FORM_SHIFT | bytes;
    return 2 + size;
}

/* Notes the numbers of an SGR sequence, from after CSI to before the m. False if one is unknown. */
static bool note_codes(struct pen *pen, const char *at, const char *end)
{
    struct sgr sgr = {.count = 1};
    for (; at < end; at++) {
        if (*at >= '0' && *at <= '9')
            sgr.numbers[sgr.count - 1] = sgr.numbers[sgr.count - 1] * 10 + (uint32_t)(*at - '0');
        else if (*at != ';' || sgr.count++ == SGR_MAX_NUMBERS)
            return false;
    }
    struct ink ink = pen->wanted;
    for (size_t i = 0, taken = 0; i < sgr.count; i += taken) {
        taken = ink_take(&ink, &sgr.numbers[i], sgr.count - i);
        if (taken == 0)
            return false;
    }
    pen->wanted = ink;
    return true;
}

static bool is_long(uint32_t color)
{
    return color >> FORM_SHIFT != 0;
}

static void add_change(struct sgr *sgr, uint32_t from, uint32_t to, uint32_t off)
{
    if (from == to)
        return;
    if (!is_long(to)) {
        sgr->numbers[sgr->count++] = to ? to : off;
        return;
    }
    sgr->numbers[sgr->count++] = off == SGR_DEFAULT_COLOR ? SGR_LONG_COLOR : SGR_LONG_BACKGROUND;
    sgr->numbers[sgr->count++] = to >> FORM_SHIFT;
    for (size_t i = form_bytes(to >> FORM_SHIFT); i-- > 0;)
        sgr->numbers[sgr->count++] = to >> 8 * i & 0xff;
}

static void send_sgr(const struct sgr *sgr, struct buffer *out)
{
    buffer_text(out, "\033[");
    for (size_t i = 0; i < sgr->count; i++) {
        buffer_add(out, ";", i > 0);
        if (i > 0 || sgr->numbers[i] != 0)
            buffer_integer(out, sgr->numbers[i]);
    }
    buffer_text(out, "m");
}

/* Takes the number of PEN_SET_COLOR or PEN_SET_BACKGROUND. */
static void note_color(struct pen *pen, uint32_t number, bool is_ground, struct buffer *out)
{
    const uint32_t first_hue = is_ground ? 40 : 30;
    const uint32_t form = number < 256 ? FORM_PALETTE : FORM_RGB;
    uint32_t *color = is_ground ? &pen->wanted.background : &pen->wanted.color;
    if (number < 16)
        *color = first_hue + number / 8 * 60 + number % 8;
    else
        *color = form << FORM_SHIFT | (number & 0xffffff);
    if (!pen->lost)
        return;
    struct sgr sgr = {0};
    add_change(&sgr, 0, *color, is_ground ? SGR_DEFAULT_BACKGROUND : SGR_DEFAULT_COLOR);
    send_sgr(&sgr, out);
    pen->loaded = pen->wanted;
}

/* To turn something off it resets all, since not every terminal can turn off just one thing. But
 * those with long colours can, and a long colour is worth keeping. */
static void load(struct pen *pen, struct ink to, struct buffer *out)
{
    struct ink from = pen->loaded;
    if (memcmp(&from, &to, sizeof to) == 0)
        return;
    const bool lightens = from.bold > to.bold || from.dim > to.dim;
    const bool turns_off = lightens || from.reverse > to.reverse || (from.color && !to.color) ||
                           (from.background && !to.background);
    const bool keeps_long = (is_long(to.color) && to.color == from.color) ||
                            (is_long(to.background) && to.background == from.background);
    struct sgr sgr = {0};
    if (turns_off && !keeps_long) {
        sgr.numbers[sgr.count++] = 0;
        from = (struct ink){0};
    } else if (lightens) {
        sgr.numbers[sgr.count++] = SGR_NORMAL_WEIGHT;
        from.bold = from.dim = 0;
    }
    add_change(&sgr, from.color, to.color, SGR_DEFAULT_COLOR);
    add_change(&sgr, from.background, to.background, SGR_DEFAULT_BACKGROUND);
    add_change(&sgr, from.bold, to.bold, SGR_NORMAL_WEIGHT);
    add_change(&sgr, from.dim, to.dim, SGR_NORMAL_WEIGHT);
    add_change(&sgr, from.reverse, to.reverse, SGR_NO_REVERSE);
    send_sgr(&sgr, out);
    pen->loaded = to;
}

/* A blank shows only its background, so other changes can wait, unless it is in reverse. A long
 * colour is left loaded, since the next glyph may well want it. */
static void load_for_blanks(struct pen *pen, struct buffer *out)
{
    struct ink ink = pen->wanted;
    if (!ink.reverse && (is_long(ink.background) || is_long(pen->loaded.color)))
        ink = (struct ink){pen->loaded.color, ink.background, pen->loaded.bold, pen->loaded.dim, 0};
    if (ink.background != pen->loaded.background || ink.reverse || pen->loaded.reverse)
        load(pen, ink, out);
}

/* Where a sequence's numbers end, without each last 1, which it takes for granted. */
static const char *without_defaults(const char *start, const char *final)
{
    const char *end = final;
    if (strchr("@ABCDGHPd", *final))
        while (end - start > 2 && end[-1] == '1' && (end[-2] == ';' || end[-2] == '['))
            end -= end[-2] == ';' ? 2 : 1;
    return end;
}

static const char *copy_csi(struct pen *pen, const char *start, const char *end, struct buffer *out)
{
    const char *final = start + 2;
    while (final + 1 < end && *final < '@')
        final++;
    const char *next = final + 1;

    if (*final == 'm' && !pen->lost && note_codes(pen, start + 2, final))
        return next;
    if (*final == '{' || *final == '}') {
        note_color(pen, (uint32_t)strtoul(start + 2, NULL, 10), *final == '}', out);
        return next;
    }
    /* Many terminals that call themselves xterm cannot repeat a character. */
    if (*final == 'b' && out->bytes.count > 0) {
        const char last = out->bytes.at[out->bytes.count - 1];
        for (long count = strtol(start + 2, NULL, 10); count > 0; count--)
            buffer_add(out, &last, 1);
        return next;
    }
    if (*final == 'm') {
        load(pen, pen->wanted, out);
        pen->lost = true;
    } else if (!strchr("ABCDGHd", *final)) {
        load_for_blanks(pen, out);
    }
    buffer_add(out, start, (size_t)(without_defaults(start, final) - start));
    buffer_add(out, final, 1);
    return next;
}

static const char *copy_glyphs(struct pen *pen, const char *start, const char *end,
                               struct buffer *out)
{
    const char *next = start;
    while (next < end && (unsigned char)*next > ' ')
        next++;
    load(pen, pen->wanted, out);
    buffer_add(out, start, (size_t)(next - start));
    return next;
}

/* Copies one word, control or sequence, and returns where the next starts. */
static const char *copy_next(struct pen *pen, const char *at, const char *end, struct buffer *out)
{
    if ((unsigned char)*at > ' ')
        return copy_glyphs(pen, at, end, out);
    if (*at == ESC && end - at >= 3 && at[1] == '[')
        return copy_csi(pen, at, end, out);
    /* Both leave the line-drawing set, which is never entered. */
    if (*at == ESC && end - at >= 3 && at[1] == '(' && at[2] == 'B')
        return at + 3;
    if (*at == SHIFT_IN)
        return at + 1;
    if (*at == *PEN_DOWN) {
        buffer_text(out, "\n");
        return at + 1;
    }

    const size_t size = *at == ESC && end - at >= 2 ? 2 : 1;
    if (*at != '\r' && *at != '\b')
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
