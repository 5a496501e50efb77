#include "tests/support/emulator.h"

#include <string.h>
#include <utf8proc.h>

static const long REPORTING_MODES[] = {1000, 1002, 1003, 1004, 1006, 2004};

static void set_mode(struct emulator *emulator, long mode, bool on)
{
    if (mode == 25)
        emulator->cursor_hidden = !on;
    if (mode == 47 || mode == 1047 || mode == 1049)
        emulator->alternate_screen = on;
    for (uint32_t i = 0; i < LENGTH(REPORTING_MODES); i++)
        if (mode == REPORTING_MODES[i])
            emulator->reporting = (emulator->reporting & ~(1U << i)) | (uint32_t)on << i;
}

static void follow_kitty(struct emulator *emulator, int lead, int32_t flags)
{
    emulator->kitty_depth += (lead == '>') - (lead == '<' && emulator->kitty_depth > 0);
    if (lead == '>' || lead == '=' || lead == '<')
        emulator->kitty_flags = lead == '<' ? 0 : flags;
    if (lead == '?')
        buffer_format(&emulator->replies, "\033[?%du", emulator->kitty_flags);
}

static int sniff_csi(const char *leader, const long numbers[], int count, const char *intermediate,
                     char final, void *user)
{
    (void)intermediate;
    struct emulator *emulator = user;
    const int lead = leader ? leader[0] : 0;
    if (lead == '?' && (final == 'h' || final == 'l'))
        for (int i = 0; i < count; i++)
            set_mode(emulator, CSI_ARG(numbers[i]), final == 'h');
    if (!lead && final == 'n' && CSI_ARG(numbers[0]) == 5)
        emulator->probes++;
    if (!lead && final == '@' && CSI_ARG_COUNT(numbers[0]) > emulator->columns / 2)
        emulator->long_insertions++;
    if (lead == '>' && final == 'q') {
        emulator->was_asked_for_string = true;
        buffer_text(&emulator->replies, emulator->string_answer ? emulator->string_answer : "");
    }
    if (emulator->kitty && final == 'u')
        follow_kitty(emulator, lead, (int32_t)CSI_ARG_OR(numbers[0], 0));
    return 1;
}

static int skip_text(const char *bytes, size_t size, void *user)
{
    (void)user;
    size_t plain = 1;
    while (plain < size && (unsigned char)bytes[plain] >= ' ')
        plain++;
    return (int)plain;
}

static void keep_reply(const char *bytes, size_t size, void *user)
{
    struct emulator *emulator = user;
    /* The test says which strings it answers with. */
    if (size > 1 && bytes[1] == 'P')
        return;
    if (emulator->wide_ambiguous && size > 3 && memcmp(bytes + size - 3, ";2R", 3) == 0)
        buffer_format(&emulator->replies, "%.*s3R", (int)size - 2, bytes);
    else
        buffer_add(&emulator->replies, bytes, size);
}

static void start_vterm(struct emulator *emulator, bool has_alternate_screen)
{
    emulator->vterm = vterm_new(emulator->rows, emulator->columns);
    vterm_set_utf8(emulator->vterm, 1);
    vterm_output_set_callback(emulator->vterm, keep_reply, emulator);
    emulator->screen = vterm_obtain_screen(emulator->vterm);
    vterm_screen_enable_altscreen(emulator->screen, has_alternate_screen);
    vterm_screen_reset(emulator->screen, 1);
}

void emulator_open(struct emulator *emulator, int32_t columns, int32_t rows)
{
    static const VTermParserCallbacks SNIFFER = {.text = skip_text, .csi = sniff_csi};
    *emulator = (struct emulator){.sniffer = vterm_new(1, 1), .columns = columns, .rows = rows};
    vterm_set_utf8(emulator->sniffer, 1);
    vterm_parser_set_callbacks(emulator->sniffer, &SNIFFER, emulator);
    start_vterm(emulator, true);
}

/* libvterm cannot take an alternate screen away, so this starts again without one. */
void emulator_drop_alternate_screen(struct emulator *emulator)
{
    vterm_free(emulator->vterm);
    start_vterm(emulator, false);
}

void emulator_close(struct emulator *emulator)
{
    vterm_free(emulator->vterm);
    vterm_free(emulator->sniffer);
    buffer_free(&emulator->replies);
    buffer_free(&emulator->text);
}

void emulator_resize(struct emulator *emulator, int32_t columns, int32_t rows)
{
    /* Real terminals drop their margins here, and libvterm does not. */
    static const char NO_MARGINS[] = "\033[r";
    vterm_input_write(emulator->vterm, NO_MARGINS, sizeof NO_MARGINS - 1);
    vterm_set_size(emulator->vterm, rows, columns);
    emulator->columns = columns;
    emulator->rows = rows;
}

void emulator_write(struct emulator *emulator, const char *bytes, size_t size)
{
    if (size == 0)
        return;
    /* A probe ends in an `n`. */
    for (const char *end = bytes + size, *next; bytes < end; bytes = next) {
        const char *last = emulator->on_probe ? memchr(bytes, 'n', (size_t)(end - bytes)) : NULL;
        const uint32_t probes = emulator->probes;
        next = last ? last + 1 : end;
        vterm_input_write(emulator->sniffer, bytes, (size_t)(next - bytes));
        vterm_input_write(emulator->vterm, bytes, (size_t)(next - bytes));
        if (emulator->on_probe && emulator->probes > probes)
            emulator->on_probe(emulator);
    }
}

VTermScreenCell emulator_cell(const struct emulator *emulator, int32_t column, int32_t row)
{
    VTermScreenCell cell = {0};
    vterm_screen_get_cell(emulator->screen, (VTermPos){row, column}, &cell);
    return cell;
}

/* Adds a row from `column` on, without its trailing blanks. */
static void add_row(struct emulator *emulator, int32_t column, int32_t row)
{
    struct buffer *text = &emulator->text;
    uint32_t end = text->bytes.count;
    for (; column < emulator->columns; column++) {
        const VTermScreenCell cell = emulator_cell(emulator, column, row);
        if (cell.chars[0] == UINT32_MAX)
            continue;
        if (cell.chars[0] == 0)
            buffer_text(text, " ");
        for (int i = 0; i < VTERM_MAX_CHARS_PER_CELL && cell.chars[i]; i++) {
            uint8_t bytes[4];
            const utf8proc_ssize_t size = utf8proc_encode_char((int32_t)cell.chars[i], bytes);
            buffer_add(text, (const char *)bytes, (size_t)size);
            end = cell.chars[i] == ' ' ? end : text->bytes.count;
        }
    }
    text->bytes.count = end;
}

static const char *end_text(struct emulator *emulator)
{
    buffer_add(&emulator->text, "", 1);
    return emulator->text.bytes.at;
}

const char *emulator_text(struct emulator *emulator)
{
    buffer_clear(&emulator->text);
    for (int32_t row = 0; row < emulator->rows; row++) {
        add_row(emulator, 0, row);
        buffer_text(&emulator->text, "\n");
    }
    return end_text(emulator);
}

static bool row_holds(struct emulator *emulator, int32_t column, int32_t row, const char *text)
{
    buffer_clear(&emulator->text);
    add_row(emulator, column, row);
    return strstr(end_text(emulator), text);
}

VTermPos emulator_find(struct emulator *emulator, const char *text)
{
    for (int32_t row = 0; row < emulator->rows; row++) {
        if (!row_holds(emulator, 0, row, text))
            continue;
        const char *line = emulator->text.bytes.at;
        const size_t rest = strlen(strstr(line, text));
        int32_t column = 0;
        while (row_holds(emulator, column + 1, row, text) &&
               strlen(emulator->text.bytes.at) >= rest)
            column++;
        return (VTermPos){row, column};
    }
    return (VTermPos){-1, -1};
}
