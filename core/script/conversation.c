#include "core/script/conversation.h"

#include "core/script/evaluate.h"
#include "core/script/subject.h"
#include "core/state/attention.h"

/* Adds a text to the window's letters. */
static struct span add_text(const struct scope *scope, uint32_t text, bool *red)
{
    letter_array *letters = &scripts_player(scope->sim)->window.letters;
    struct span added = {letters->count, 0};
    const uint32_t most = scope->program->texts.at[text].most_letters;
    /* One spare, so that even an empty page has an address. */
    if (sim_allocated(scope->running->sim, ARRAY_RESERVE(letters, letters->count + most + 1)))
        added.count = evaluate_text(scope, text, red, letters->at + added.first);
    letters->count += added.count;
    return added;
}

static void add_choices(const struct scope *scope, struct page *page)
{
    const struct statement *statements = scope->program->statements.at;
    for (uint32_t i = statements[page->statement].branch; statements[i].verb == VERB_OPTION;
         i = statements[i].branch) {
        bool red = false;
        if (evaluate_guard(scope, statements[i].value))
            page->choices[page->choice_count++] =
                (struct choice){add_text(scope, statements[i].index, &red), i};
    }
}

static void draw_attention(const struct scope *scope, const struct statement *statement)
{
    const struct thread *thread = scope->thread;
    const bool acted_on = scope->program->handlers.at[thread->handler].trigger == TRIGGER_ACTION;
    const uint32_t name = statement->speech.speaker;
    attention_note_page(scope->running->sim,
                        acted_on ? subject_actor(scope->sim, thread->self) : NONE,
                        name != NONE && scope->program->markup.strings.at[name] == '\0');
}

void conversation_put_up(struct scripts *scripts, struct thread *thread, bool goes_on)
{
    assert(thread->state == THREAD_QUEUED);
    struct window *window = &scripts_player(scripts->sim)->window;
    const struct scope scope = scope_of_thread(scripts, thread);
    const struct statement *statement = &scope.program->statements.at[thread->statement];
    const struct subject speaker =
        statement->target == NONE ? thread->self : evaluate_subject(&scope, statement->target);
    struct page page = {
        .statement = thread->statement,
        .speaker_traits = speaker.kind == SUBJECT_ACTOR ? speaker.traits : NONE,
        .ends_red = goes_on && window->page.ends_red,
    };
    window->letters.count = 0;
    page.length = add_text(&scope, statement->index, &page.ends_red).count;
    if (statement->verb == VERB_CHOOSE)
        add_choices(&scope, &page);
    window->page = page;
    window->phase = WINDOW_TYPING;
    input_drop_backlog(&scripts_player(scripts->sim)->input);
    draw_attention(&scope, statement);
    thread->state = THREAD_SPEAKING;
    thread->ticks = 0;
}

bool conversation_take_answer(const struct scripts *scripts, struct thread *thread)
{
    const struct window *window = &scripts_player(scripts->sim)->window;
    const struct statement *statements = scripts->sim->map->program->statements.at;
    if (window->phase != WINDOW_ANSWERED)
        return false;
    attention_turn_back(scripts->sim);
    if (window->page.choice_count > 0)
        thread->statement = window->page.choices[window->page.selected].option;
    else
        while (statements[thread->statement].branch != NONE)
            thread->statement = statements[thread->statement].branch;
    if (scripts->statement_hits && window->page.choice_count > 0)
        scripts->statement_hits[thread->statement]++;
    return true;
}

void conversation_settle(struct scripts *scripts, struct thread *next)
{
    struct window *window = &scripts_player(scripts->sim)->window;
    if (scripts->sim->state.restartable.finished) {
        window->phase = WINDOW_CLOSED;
        window->fade_ticks = 0;
    } else if (next && window->phase != WINDOW_TYPING && window->phase != WINDOW_WAITING) {
        conversation_put_up(scripts, next, false);
    } else if (window->phase == WINDOW_ANSWERED) {
        window->phase = WINDOW_CLOSING;
    }
    window->open = window->phase != WINDOW_CLOSED;
    attention_update(scripts->sim, scripts_player(scripts->sim));
}
