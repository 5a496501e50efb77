/* The message window and the status line, as plain UTF-8. */
#include <utf8proc.h>

#include "core/message/view.h"
#include "core/script/status.h"
#include "core/world/world.h"

/* Writes a string at `*to`, and moves that past it. */
static const char *encode(struct letters letters, char **to)
{
    const char *start = *to;
    for (uint32_t i = 0; i < letters.count; i++)
        *to += utf8proc_encode_char(letters.at[i].code, (uint8_t *)*to);
    *(*to)++ = '\0';
    return start;
}

bool koma_world_message(koma_world *world, koma_message *message)
{
    const struct window *window = &world_player(world)->window;
    const size_t bytes = (size_t)window->letters.count * CHARACTER_MAX_BYTES + 1 + KOMA_CHOICE_MAX;
    struct window_view view;
    if (!window_view(world->sim.map, window, &view) ||
        !sim_allocated(&world->sim, ARRAY_RESERVE(&world->message_text, bytes)))
        return false;

    char *to = world->message_text.at;
    *message = (koma_message){
        .speaker = view.speaker,
        .text = encode((struct letters){view.page.at, view.shown}, &to),
        .complete = view.complete,
        .choice_count = view.complete ? view.choice_count : 0,
        .selected = view.selected,
    };
    for (uint32_t i = 0; i < message->choice_count; i++)
        message->choices[i] = encode(view.choices[i], &to);
    return true;
}

const char *koma_world_status(koma_world *world)
{
    struct letter storage[TEXT_MAX_LETTERS];
    const struct letters letters = status_letters(&world->sim, storage);
    if (!ARRAY_RESERVE(&world->status_text, (size_t)letters.count * CHARACTER_MAX_BYTES + 1))
        return NULL;
    char *to = world->status_text.at;
    return encode(letters, &to);
}
