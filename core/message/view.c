#include "core/message/view.h"

#include <utf8proc.h>

#include "core/map/program.h"

static void view_speaker(const koma_map *map, const struct page *page, struct window_view *view)
{
    const struct speech *speech = &map->program->statements.at[page->statement].speech;
    if (speech->speaker != NONE) {
        view->speaker = map->program->markup.strings.at + speech->speaker;
    } else if (speech->plate == NONE && page->speaker_traits != NONE) {
        view->speaker = map_text(map, map->traits.at[page->speaker_traits].speaker);
        view->portrait = map->traits.at[page->speaker_traits].portrait;
    }
    if (speech->portrait != NONE)
        view->portrait = (uint16_t)speech->portrait;
    if (speech->picture != NONE)
        view->portrait = page->portrait;
}

bool window_view(const koma_map *map, const struct window *window, struct window_view *view)
{
    const struct page *page = &window->page;
    if (window->phase == WINDOW_CLOSED)
        return false;
    *view = (struct window_view){
        .page = window_letters(window, (struct span){0, page->length}),
        .shown = page->shown,
        .fade_ticks = window->fade_ticks,
        .complete = window->phase == WINDOW_WAITING,
        .idle_ticks = page->idle_ticks,
        .speaker = "",
        .plate = window_letters(window, page->plate),
        .portrait = NO_SPRITE,
        .choice_count = window->choices.count,
        .selected = page->selected,
    };
    if (page->statement != NONE)
        view_speaker(map, page, view);
    return true;
}

uint32_t window_cancel(const koma_map *map, const struct window *window)
{
    for (uint32_t i = 0; i < window->choices.count; i++)
        if (map->program->statements.at[window->choices.at[i].option].offer.cancels)
            return i;
    return NONE;
}

const char *letters_encode(struct letters letters, char **to)
{
    const char *start = *to;
    for (uint32_t i = 0; i < letters.count; i++)
        *to += utf8proc_encode_char(letters.at[i].code, (uint8_t *)*to);
    *(*to)++ = '\0';
    return start;
}

struct letters ending_letters(const struct sim *sim)
{
    const letter_array *ending = &sim->state.restartable.scripts.ending;
    return (struct letters){ending->at, ending->count};
}

const char *ruby_text(const koma_map *map, const struct letter *letter)
{
    return map->program->markup.strings.at + letter->ruby;
}
