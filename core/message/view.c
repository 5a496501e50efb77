#include "core/message/view.h"

#include "core/map/program.h"

static struct letters letters_in(const letter_array *array, struct span span)
{
    /* A restored window with no letters has no storage to point into. */
    static const struct letter NO_LETTERS[1];
    return (struct letters){span.count ? array->at + span.first : NO_LETTERS, span.count};
}

static void view_speaker(const koma_map *map, const struct page *page, struct window_view *view)
{
    const struct speech *speech = &map->program->statements.at[page->statement].speech;
    if (speech->speaker != NONE) {
        view->speaker = map->program->markup.strings.at + speech->speaker;
    } else if (page->speaker_traits != NONE) {
        view->speaker = map_text(map, map->traits.at[page->speaker_traits].speaker);
        view->portrait = map->traits.at[page->speaker_traits].portrait;
    }
    if (speech->portrait != NONE)
        view->portrait = (uint16_t)speech->portrait;
}

bool window_view(const koma_map *map, const struct window *window, struct window_view *view)
{
    const struct page *page = &window->page;
    if (window->phase == WINDOW_CLOSED)
        return false;
    *view = (struct window_view){
        .page = letters_in(&window->letters, (struct span){0, page->length}),
        .shown = page->shown,
        .fade_ticks = window->fade_ticks,
        .complete = window->phase == WINDOW_WAITING,
        .idle_ticks = page->idle_ticks,
        .speaker = "",
        .portrait = NO_SPRITE,
        .choice_count = page->choice_count,
        .selected = page->selected,
    };
    for (uint32_t i = 0; i < page->choice_count; i++)
        view->choices[i] = letters_in(&window->letters, page->choices[i].letters);
    if (page->statement != NONE)
        view_speaker(map, page, view);
    return true;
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
