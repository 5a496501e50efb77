/* The compiled form is that with 32-bit numbers, which term(5) describes. */
#include "tui/system/terminfo_entry.h"

#include <curses.h>
#include <term.h>

enum {
    ENTRY_MAGIC = 01036,
    ABSENT = -1,
    /* How many capabilities of each kind are written: those that every ncurses has. */
    FLAG_COUNT = 36,
    NUMBER_COUNT = 33,
    STRING_COUNT = 394,
};

enum capability_kind {
    CAPABILITY_FLAG,
    CAPABILITY_NUMBER,
    CAPABILITY_STRING,
};

static struct capability find(const struct entry_def *def, const char *name,
                              enum capability_kind kind)
{
    for (size_t i = 0; i < def->count; i++)
        if (strcmp(def->capabilities[i].name, name) == 0)
            return def->capabilities[i];
    if (!def->inherits)
        return (struct capability){0};
    if (kind == CAPABILITY_STRING)
        return (struct capability){.string = tigetstr(name)};
    return (struct capability){.number =
                                   kind == CAPABILITY_FLAG ? tigetflag(name) : tigetnum(name)};
}

/* With the low byte first. */
static void add_number(struct buffer *out, int32_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        buffer_add(out, &(char){(char)((uint32_t)value >> 8 * i & 0xff)}, 1);
}

static void add_shorts(struct buffer *out, const int32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_number(out, values[i], sizeof(int16_t));
}

static void align(struct buffer *out)
{
    buffer_add(out, "", out->bytes.count % 2);
}

static void add_standard_part(const struct entry_def *def, struct buffer *out)
{
    struct buffer strings = {0};
    int32_t offsets[STRING_COUNT];
    for (size_t i = 0; i < STRING_COUNT; i++) {
        const char *string = find(def, strnames[i], CAPABILITY_STRING).string;
        offsets[i] = string ? (int32_t)strings.bytes.count : ABSENT;
        buffer_add(&strings, string, string ? strlen(string) + 1 : 0);
    }
    const size_t name_size = strlen(def->name) + 1;
    const int32_t header[] = {ENTRY_MAGIC,  (int32_t)name_size, FLAG_COUNT,
                              NUMBER_COUNT, STRING_COUNT,       (int32_t)strings.bytes.count};
    add_shorts(out, header, LENGTH(header));
    buffer_add(out, def->name, name_size);
    for (size_t i = 0; i < FLAG_COUNT; i++)
        add_number(out, find(def, boolnames[i], CAPABILITY_FLAG).number > 0, 1);
    align(out);
    for (size_t i = 0; i < NUMBER_COUNT; i++) {
        const int32_t number = find(def, numnames[i], CAPABILITY_NUMBER).number;
        add_number(out, number > 0 ? number : ABSENT, sizeof number);
    }
    add_shorts(out, offsets, STRING_COUNT);
    buffer_add(out, strings.bytes.at, strings.bytes.count);
    out->failed |= strings.failed;
    buffer_free(&strings);
}

/* It holds one flag, RGB, which user_caps(5) describes. */
static void add_extended_part(struct buffer *out)
{
    static const int32_t HEADER[] = {1, 0, 0, 1, sizeof "RGB"};
    align(out);
    add_shorts(out, HEADER, LENGTH(HEADER));
    add_number(out, true, 1);
    align(out);
    add_number(out, 0, sizeof(int16_t)); /* the offset of its name */
    buffer_add(out, "RGB", sizeof "RGB");
}

bool terminfo_entry_offer(const struct entry_def *def)
{
    static const char DIGITS[] = "0123456789abcdef";
    struct buffer entry = {0};
    add_standard_part(def, &entry);
    add_extended_part(&entry);

    struct buffer hex = {0};
    buffer_text(&hex, "hex:");
    for (uint32_t i = 0; i < entry.bytes.count; i++) {
        const uint8_t byte = (uint8_t)entry.bytes.at[i];
        buffer_add(&hex, (const char[]){DIGITS[byte >> 4], DIGITS[byte & 0xf]}, 2);
    }
    buffer_add(&hex, "", 1);
    const bool set = !entry.failed && !hex.failed && setenv("TERMINFO", hex.bytes.at, 1) == 0;
    buffer_free(&entry);
    buffer_free(&hex);
    return set;
}
