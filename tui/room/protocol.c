#include "tui/room/protocol.h"

#include <stdio.h>

#include "core/base/number.h"
#include "tui/files/program.h"

enum {
    PROTOCOL_VERSION = 1
};

static const struct {
    const char *word;
    uint32_t number_count;
} VERBS[] = {
#define ROOM_VERB_ROW(name, text, count) {"!" text, count},
    ROOM_VERB_TABLE(ROOM_VERB_ROW)
#undef ROOM_VERB_ROW
};

void protocol_write(struct buffer *out, enum room_verb verb, const int32_t *numbers,
                    const char *text)
{
    buffer_text(out, VERBS[verb].word);
    for (uint32_t i = 0; numbers && i < VERBS[verb].number_count; i++) {
        buffer_text(out, " ");
        buffer_integer(out, numbers[i]);
    }
    if (text && *text) {
        char printable[ROOM_TEXT_BYTES];
        printable_copy(printable, sizeof printable, text);
        buffer_format(out, " %s", printable);
    }
    buffer_text(out, "\n");
}

void protocol_write_input(struct buffer *out, koma_input input)
{
    const int32_t numbers[] = {(int32_t)input.kind, (int32_t)input.button, input.x, input.y,
                               (int32_t)input.choice};
    protocol_write(out, ROOM_INPUT, numbers, NULL);
}

static bool read_number(struct word *line, int32_t *number)
{
    struct word word;
    int64_t value = 0;
    word_split(line, ' ', &word);
    if (number_parse_scaled(word.text, word.length, 1, &value) != NUMBER_OK || value < INT32_MIN ||
        value > INT32_MAX)
        return false;
    *number = (int32_t)value;
    return true;
}

bool protocol_read(struct word line, struct room_message *message)
{
    struct word head;
    word_split(&line, ' ', &head);
    uint32_t verb = 0;
    while (verb < LENGTH(VERBS) && !word_spells(head, VERBS[verb].word))
        verb++;
    if (verb == LENGTH(VERBS))
        return false;
    message->verb = (enum room_verb)verb;
    for (uint32_t i = 0; i < VERBS[verb].number_count; i++)
        if (!read_number(&line, &message->numbers[i]))
            return false;

    char text[ROOM_TEXT_BYTES];
    if (line.length >= sizeof text)
        return false;
    array_copy(text, line.text, line.length);
    text[line.length] = '\0';
    printable_copy(message->text, sizeof message->text, text);
    return true;
}

bool protocol_read_input(const struct room_message *message, koma_input *input)
{
    const int32_t *numbers = message->numbers;
    if ((uint32_t)numbers[0] > KOMA_INPUT_ERASE || (uint32_t)numbers[1] > KOMA_LAST_OWN_BUTTON)
        return false;
    *input = (koma_input){.kind = (koma_input_kind)numbers[0],
                          .button = (koma_button)numbers[1],
                          .x = numbers[2],
                          .y = numbers[3],
                          .choice = (uint32_t)numbers[4]};
    return true;
}

void protocol_version(char text[ROOM_TEXT_BYTES])
{
    char version[ROOM_TEXT_BYTES];
    const char *game = program_is_koma() ? NULL : program()->version;
    snprintf(version, sizeof version, "%.200s%skoma %s (rules %d, rooms %d)", game ? game : "",
             game ? ", on " : "", KOMA_VERSION, KOMA_RULES_VERSION, PROTOCOL_VERSION);
    printable_copy(text, ROOM_TEXT_BYTES, version);
}
