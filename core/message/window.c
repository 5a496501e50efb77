#include "core/message/window.h"

#include "core/base/fixed.h"

enum {
    SENTENCE_PAUSE_TICKS = 24,
    COMMA_PAUSE_TICKS = 12,
    HURRY_AFTER_LETTERS = 3,
    HURRY_LETTERS = 6,
};

static uint32_t pause_between(int32_t code, int32_t next)
{
    switch (code) {
    case 0x3002: /* 。 */
    case 0xff1f: /* ？ */
    case 0xff01: /* ！ */
    case 0x2026: /* … */
        return SENTENCE_PAUSE_TICKS;
    case 0x3001: /* 、 */
        return COMMA_PAUSE_TICKS;
    case '.':
    case '?':
    case '!':
        return next == ' ' ? SENTENCE_PAUSE_TICKS : 0;
    case ',':
        return next == ' ' ? COMMA_PAUSE_TICKS : 0;
    default:
        return 0;
    }
}

/* A new line is markup and takes no time, so it appears with the character after it. Finds that
 * character, or the page's end, and returns the pause before it. */
static uint32_t find_next_character(const struct window *window, uint32_t *next)
{
    const struct letter *letters = window->letters.at;
    const uint32_t shown = window->page.shown;
    uint32_t pause = 0;
    for (*next = shown; *next < window->page.length; ++*next) {
        pause += letters[*next].pause_ticks;
        if (letters[*next].code != '\n')
            return pause +
                   (shown ? pause_between(letters[shown - 1].code, letters[shown].code) : 0);
    }
    return 0;
}

static bool may_hurry(const struct window *window)
{
    uint32_t characters = 0;
    for (uint32_t i = 0; i < window->page.shown && characters < HURRY_AFTER_LETTERS; i++)
        characters += window->letters.at[i].code != '\n';
    return characters == HURRY_AFTER_LETTERS;
}

static void show_whole_page(struct window *window)
{
    window->fade_ticks = WINDOW_FADE_TICKS;
    window->page.waited_ticks = 0;
    window->page.shown = window->page.length;
    window->phase = WINDOW_WAITING;
}

static void type(struct window *window, bool held)
{
    struct page *page = &window->page;
    const bool hurried = held && may_hurry(window);
    uint32_t next = 0;
    if (page->waited_ticks < find_next_character(window, &next)) {
        page->waited_ticks += hurried ? 2 : 1;
        return;
    }

    page->waited_ticks = 0;
    for (int left = hurried ? HURRY_LETTERS : 1; left > 0 && next < page->length; left--) {
        page->shown = next + 1;
        if (find_next_character(window, &next) > 0)
            break;
    }
    if (next == page->length)
        show_whole_page(window);
}

static bool takes_answer(struct window *window, const struct input *input)
{
    struct page *page = &window->page;
    const uint32_t count = window->choices.count;
    if (count == 0)
        return input_pressed(input, KOMA_ACTION) || input_pressed(input, KOMA_POINTER);
    if (input->choice >= 1 && input->choice <= count) {
        page->selected = input->choice - 1;
        return true;
    }
    if (input_pressed(input, KOMA_UP))
        page->selected = (page->selected + count - 1) % count;
    if (input_pressed(input, KOMA_DOWN))
        page->selected = (page->selected + 1) % count;
    return input_pressed(input, KOMA_ACTION);
}

bool window_take_event(struct window *window, koma_input event)
{
    struct page *page = &window->page;
    if (window->phase != WINDOW_WAITING)
        return true;
    if (event.kind == KOMA_INPUT_SCROLL && window->choices.count > 0)
        page->selected = (uint32_t)clamp32((int32_t)page->selected + event.y, 0,
                                           (int32_t)window->choices.count - 1);
    if (event.kind == KOMA_INPUT_ERASE && page->answer_length > 0) {
        page->answer_length--;
        window->letters.count--;
    }
    if (event.kind != KOMA_INPUT_TYPE || page->answer_length == page->answer_max ||
        (page->answer_length == 0 && letter_is_space(event.x)))
        return true;
    if (!ARRAY_PUSH(&window->letters, (struct letter){.code = event.x}))
        return false;
    page->answer_length++;
    return true;
}

void window_step(struct window *window, const struct input *input)
{
    switch (window->phase) {
    case WINDOW_TYPING:
        if (input->skip)
            show_whole_page(window);
        else if (window->fade_ticks < WINDOW_FADE_TICKS)
            window->fade_ticks++;
        else
            type(window, input_held(input, KOMA_ACTION) || input_held(input, KOMA_POINTER));
        break;
    case WINDOW_WAITING:
        window->page.idle_ticks++;
        if (takes_answer(window, input))
            window->phase = WINDOW_ANSWERED;
        break;
    case WINDOW_CLOSING:
        if (--window->fade_ticks == 0)
            window->phase = WINDOW_CLOSED;
        break;
    case WINDOW_CLOSED:
    case WINDOW_ANSWERED:
        break;
    }
}
