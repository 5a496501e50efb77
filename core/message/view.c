#include "core/message/view.h"

#include <utf8proc.h>

#include "core/script/cache.h"
#include "core/script/evaluate.h"

enum {
    CHARACTER_MAX_BYTES = 4
};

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

bool window_view(const koma_world *world, struct window_view *view)
{
    const struct window *window = &world->state.progress.scripts.window;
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
    view_speaker(world->map, page, view);
    return true;
}

/* The text of the first that holds, or NONE. */
static uint32_t pick_status(const struct scope *scope, struct span statuses)
{
    for (uint32_t i = 0; i < statuses.count; i++) {
        const struct status *status = &scope->program->statuses.at[statuses.first + i];
        if (evaluate_guard(scope, status->condition))
            return status->text;
    }
    return NONE;
}

struct letters status_letters(const koma_world *world, struct letter storage[TEXT_MAX_LETTERS])
{
    const struct program *program = world->map->program;
    struct census census = {0};
    const struct scope scope = {.world = world, .program = program, .census = &census};
    uint32_t text = pick_status(&scope, program->scene_statuses.at[world->state.progress.scene]);
    if (text == NONE)
        text = pick_status(&scope, program->shared_statuses);
    bool red = false;
    const uint32_t count = text == NONE ? 0 : evaluate_text(&scope, text, &red, storage);
    census_free(&census);
    return (struct letters){storage, count};
}

struct letters ending_letters(const koma_world *world)
{
    const letter_array *ending = &world->state.progress.scripts.ending;
    return (struct letters){ending->at, ending->count};
}

const char *ruby_text(const koma_map *map, const struct letter *letter)
{
    return map->program->markup.strings.at + letter->ruby;
}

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
    struct window_view view;
    if (!window_view(world, &view))
        return false;
    const size_t letters = world->state.progress.scripts.window.letters.count;
    const size_t bytes = letters * CHARACTER_MAX_BYTES + 1 + KOMA_CHOICE_MAX;
    struct script_cache *cache = script_cache_of(world);
    if (!cache || !world_allocated(world, ARRAY_RESERVE(&cache->message, bytes)))
        return false;

    char *to = cache->message.at;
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
