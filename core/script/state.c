/* Copies and hashes the scripts' state. docs/events.md defines what is hashed. */
#include "core/script/state.h"

#include "core/script/program.h"
#include "core/script/run.h"

bool script_state_copy(struct script_state *to, const struct script_state *from)
{
    to->window_open = from->window_open;
    to->in_cutscene = from->in_cutscene;
    to->scene_ticks = from->scene_ticks;
    to->window.phase = from->window.phase;
    to->window.fade_ticks = from->window.fade_ticks;
    to->window.page = from->window.page;
    return ARRAY_COPY(&to->window.letters, &from->window.letters) &&
           ARRAY_COPY(&to->threads, &from->threads) && ARRAY_COPY(&to->ending, &from->ending);
}

void script_state_free(struct script_state *state)
{
    ARRAY_FREE(&state->threads);
    ARRAY_FREE(&state->window.letters);
    ARRAY_FREE(&state->ending);
}

/* Each part begins with a word of its own, so that no two states give the same words. */
enum part {
    PART_SCENE_TICKS = 0x5c01,
    PART_THREADS,
    PART_WINDOW,
};

static void digest_subject(struct digest *digest, struct subject subject)
{
    digest_word(digest, subject.kind);
    if (subject.kind != SUBJECT_NOBODY) {
        digest_word(digest, subject.index);
        digest_word(digest, subject.kind == SUBJECT_TILE ? subject.scene : subject.generation);
    }
}

static void digest_thread(struct digest *digest, const struct thread *thread)
{
    digest_word(digest, thread->handler);
    digest_word(digest, thread->state);
    digest_word(digest, thread->cooldown_ticks);
    digest_word(digest, thread->repeat_ticks);
    digest_subject(digest, thread->self);
    if (thread->state == THREAD_ENDED)
        return;
    digest_subject(digest, thread->other);
    digest_subject(digest, thread->spawned);
    digest_word(digest, thread->statement);
    digest_word(digest, thread->ticks);
    digest_word(digest, thread->call_count);
    for (uint32_t i = 0; i < thread->call_count; i++)
        digest_word(digest, thread->calls[i]);
}

static void digest_window(struct digest *digest, const struct window *window)
{
    const struct page *page = &window->page;
    digest_word(digest, PART_WINDOW);
    digest_word(digest, window->phase);
    digest_word(digest, window->fade_ticks);
    digest_word(digest, page->length);
    for (uint32_t i = 0; i < page->length; i++)
        digest_int(digest, window->letters.at[i].code);
    digest_word(digest, page->shown);
    digest_word(digest, page->waited_ticks);
    digest_word(digest, page->choice_count);
    for (uint32_t i = 0; i < page->choice_count; i++)
        digest_word(digest, page->choices[i].option);
    digest_word(digest, page->selected);
}

void scripts_digest(const koma_world *world, struct digest *digest)
{
    const struct script_state *state = &world->state.progress.scripts;
    if (world->map->program->triggers & trigger_bit(TRIGGER_EVERY)) {
        digest_word(digest, PART_SCENE_TICKS);
        digest_word(digest, state->scene_ticks);
    }
    if (state->threads.count > 0) {
        digest_word(digest, PART_THREADS);
        digest_word(digest, state->threads.count);
        for (uint32_t i = 0; i < state->threads.count; i++)
            digest_thread(digest, &state->threads.at[i]);
    }
    if (state->window.phase != WINDOW_CLOSED)
        digest_window(digest, &state->window);
}
