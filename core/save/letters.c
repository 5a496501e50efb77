#include "core/save/letters.h"

#include <utf8proc.h>

static void put_letter(const struct fact_writer *writer, int32_t code)
{
    if (code >= '-' && code <= '9')
        buffer_add(writer->out, (char[]){(char)code}, 1);
    else
        buffer_format(writer->out, "%%%d;", code);
}

void put_letters(const struct fact_writer *writer, const char *before, struct letters letters)
{
    buffer_text(writer->out, letters.count > 0 ? before : "");
    for (uint32_t i = 0; i < letters.count; i++)
        put_letter(writer, letters.at[i].code);
}

void put_values(const struct fact_writer *writer, const char *before, struct letters letters)
{
    uint8_t last = 0;
    for (uint32_t i = 0; i < letters.count; i++) {
        for (; letters.at[i].value > last; last++)
            buffer_text(writer->out, last ? "," : before);
        if (letters.at[i].value)
            put_letter(writer, letters.at[i].code);
    }
}

static bool take_symbol(const struct fact_reader *reader, struct word *value, struct value *symbol)
{
    uint32_t code = (uint8_t)*value->text;
    struct word digits = {value->text, 1};
    *value = (struct word){value->text + 1, value->length - 1};
    if (code == '%') {
        word_split(value, ';', &digits);
        if (!read_count(&reader->words, digits, INT32_MAX, &code))
            return false;
    }
    *symbol = symbol_value((int32_t)code);
    return (utf8proc_codepoint_valid((int32_t)code) &&
            utf8proc_category((int32_t)code) != UTF8PROC_CATEGORY_CC) ||
           words_fail(&reader->words, digits, "a page cannot show the character %u", code);
}

bool read_letters(const struct fact_reader *reader, struct word saved, uint32_t most,
                  letter_array *letters, struct span *added)
{
    *added = (struct span){letters->count, 0};
    for (struct value symbol; saved.length > 0 && added->count < most; added->count++)
        if (!take_symbol(reader, &saved, &symbol) ||
            !reader_allocated(reader,
                              ARRAY_PUSH(letters, (struct letter){.code = value_int32(symbol)})))
            return false;
    return true;
}

bool read_text(const struct fact_reader *reader, uint32_t statement, struct word values, bool *red,
               letter_array *letters, struct span *added)
{
    const struct program *program = reader->map->program;
    const struct text_template *text = &program->texts.at[program->statements.at[statement].index];
    const uint32_t room = TEXT_MAX_LETTERS - text->marks.count + text->values.count;
    struct value symbols[TEXT_MAX_LETTERS];
    struct spelt_values spelt = {.symbols = symbols};
    uint32_t count = 0;
    for (uint32_t i = 0; i < text->values.count; spelt.ends[i++] = count) {
        struct word value;
        word_split(&values, ',', &value);
        while (value.length > 0)
            if (count == room ? !words_fail(&reader->words, value, "the text's values are too long")
                              : !take_symbol(reader, &value, &symbols[count++]))
                return false;
    }
    if (!reader_allocated(reader,
                          ARRAY_RESERVE(letters, letters->count + text->marks.count + count + 1)))
        return false;
    *added = (struct span){letters->count, markup_letters(&program->markup, text->marks, &spelt,
                                                          red, letters->at + letters->count)};
    letters->count += added->count;
    return true;
}
