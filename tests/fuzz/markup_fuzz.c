/* Reads any bytes as a line of markup. What is accepted must make sound letters, and be typed to
 * its end. */
#include "core/map/markup.h"

#include <string.h>

#include "core/message/window.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void check_letters(const struct markup *markup, const letter_array *letters)
{
    uint32_t ruby_end = 0;
    for (uint32_t i = 0; i < letters->count; i++) {
        const struct letter *letter = &letters->at[i];
        if (letter->ruby_over > 0) {
            require(i >= ruby_end && strlen(markup->strings.at + letter->ruby) > 0);
            ruby_end = i + letter->ruby_over;
        }
        if (letter->code == '\n')
            require(i >= ruby_end);
        else
            require(letter->code >= ' ' && (letter->code < 0x7f || letter->code >= 0xa0));
    }
    require(ruby_end <= letters->count);
}

static void type_out(struct window *window, bool held)
{
    const struct input input = {.held = held ? button_bit(KOMA_ACTION) : 0};
    window->page = (struct page){.length = window->letters.count};
    window->phase = WINDOW_TYPING;
    /* No mark takes longer than a full stop. */
    for (uint32_t left = 25 * TEXT_MAX_LETTERS + WINDOW_FADE_TICKS; window->phase == WINDOW_TYPING;
         left--) {
        require(left > 0);
        window_step(window, &input);
    }
    require(window->page.shown == window->letters.count);
}

static void show(const struct markup *markup, const struct parsed_text *parsed, bool held)
{
    /* Its values have three characters and none, in turn. */
    struct value symbols[3 * TEXT_MAX_VALUES];
    struct spelt_values values = {.symbols = symbols};
    uint32_t count = 0;
    for (uint32_t i = 0; i < parsed->value_count; values.ends[i++] = count)
        for (uint32_t j = 0; j < (i % 2 == held ? 3 : 0); j++)
            symbols[count++] = symbol_value('0');
    /* No larger than promised, so that ASan sees a letter too many. */
    const uint32_t most = parsed->marks.count - parsed->value_count + count;
    struct window window = {.letters.at = calloc(most + !most, sizeof(struct letter))};
    bool red = false;
    require(window.letters.at && most <= TEXT_MAX_LETTERS);
    window.letters.count = markup_letters(markup, parsed->marks, &values, &red, window.letters.at);
    check_letters(markup, &window.letters);
    type_out(&window, held);
    free(window.letters.at);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    koma_error error = {0};
    struct report report = report_into(&error, 1);
    const struct line line = {.text = (const char *)data, .length = size, .place.line = 1};
    const struct words words = words_of(&line, &report);
    struct markup markup = {0};
    struct parsed_text parsed;
    if (line_check(&line, &report) &&
        markup_parse(&markup, &words, (struct word){line.text, size}, true, &parsed))
        show(&markup, &parsed, size % 2);
    else
        require(error.status == KOMA_MALFORMED && error.column > 0);
    markup_free(&markup);
    return 0;
}
