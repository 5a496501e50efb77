/* The message window and the status line, as plain UTF-8. */
#include "core/message/view.h"
#include "core/script/status.h"
#include "core/world/world.h"

struct window_texts world_set_texts_aside(koma_world *world)
{
    const struct window_texts texts = world->window_texts;
    world->window_texts = (struct window_texts){0};
    return texts;
}

void world_put_texts_back(koma_world *world, struct window_texts texts)
{
    ARRAY_FREE(&world->window_texts.message);
    ARRAY_FREE(&world->window_texts.question);
    world->window_texts = texts;
}

bool koma_world_message(koma_world *world, koma_message *message)
{
    const struct window *window = &world_player(world)->window;
    const size_t bytes = (size_t)window->letters.count * CHARACTER_MAX_BYTES + 2 + KOMA_CHOICE_MAX;
    struct window_view view;
    if (!window_view(world->sim.map, window, &view) ||
        !sim_allocated(&world->sim, ARRAY_RESERVE(&world->window_texts.message, bytes)))
        return false;

    char *to = world->window_texts.message.at;
    const uint32_t count =
        view.choice_count < KOMA_CHOICE_MAX ? view.choice_count : KOMA_CHOICE_MAX;
    *message = (koma_message){
        .speaker = view.speaker,
        .text = letters_encode((struct letters){view.page.at, view.shown}, &to),
        .complete = view.complete,
        .choice_count = view.complete ? count : 0,
        .selected = view.selected < KOMA_CHOICE_MAX ? view.selected : KOMA_CHOICE_MAX - 1,
    };
    if (view.plate.count > 0)
        message->speaker = letters_encode(view.plate, &to);
    for (uint32_t i = 0; i < message->choice_count; i++)
        message->choices[i] = letters_encode(window_choice(window, i), &to);
    return true;
}

koma_question koma_world_question(const koma_world *world)
{
    const struct window *window = &world_player(world)->window;
    if (!window_is_busy(window))
        return (koma_question){0};
    return (koma_question){
        .choice_count = window->choices.count,
        .selected = window->choices.count > 0 ? window->page.selected + 1 : 0,
        .cancel = window_cancel(world->sim.map, window) + 1,
        .answer_max = window->page.answer_max,
        .answer_length = window->page.answer_length,
    };
}

static const char *question_text(koma_world *world, struct letters letters)
{
    if (!ARRAY_RESERVE(&world->window_texts.question,
                       (size_t)letters.count * CHARACTER_MAX_BYTES + 1))
        return NULL;
    return letters_encode(letters, &(char *){world->window_texts.question.at});
}

const char *koma_world_choice(koma_world *world, uint32_t choice)
{
    const struct window *window = &world_player(world)->window;
    if (window->phase == WINDOW_CLOSED || choice == 0 || choice > window->choices.count)
        return NULL;
    return question_text(world, window_choice(window, choice - 1));
}

const char *koma_world_answer(koma_world *world)
{
    const struct window *window = &world_player(world)->window;
    if (window->phase == WINDOW_CLOSED || window->page.answer_max == 0)
        return NULL;
    return question_text(world, window_answer(window));
}

const char *koma_world_status(koma_world *world)
{
    struct letter storage[TEXT_MAX_LETTERS];
    const struct letters letters = status_letters(&world->sim, storage);
    if (!ARRAY_RESERVE(&world->status_text, (size_t)letters.count * CHARACTER_MAX_BYTES + 1))
        return NULL;
    return letters_encode(letters, &(char *){world->status_text.at});
}
