#include "core/script/conversation.h"

#include "core/script/spelling.h"
#include "core/script/values.h"
#include "core/state/attention.h"

/* Adds a text to the window's letters. */
static struct span add_text(struct machine *machine, uint32_t text, bool *red)
{
    letter_array *letters = &scripts_player(machine->sim)->window.letters;
    const uint32_t first = letters->count;
    machine_add_letters(machine, text, red, letters);
    return (struct span){first, letters->count - first};
}

static void add_choices(struct machine *machine, struct page *page)
{
    const struct statement *statements = machine->program->statements.at;
    for (uint32_t i = statements[page->statement].branch; statements[i].verb == VERB_OPTION;
         i = statements[i].branch) {
        bool red = false;
        if (machine_holds(machine, statements[i].guard))
            page->choices[page->choice_count++] =
                (struct choice){add_text(machine, statements[i].index, &red), i};
    }
}

static void draw_attention(const struct machine *machine, const struct statement *statement)
{
    const struct thread *thread = machine->thread;
    const bool acted_on = machine->program->handlers.at[thread->handler].trigger == TRIGGER_ACTION;
    const uint32_t name = statement->speech.speaker;
    attention_note_page(machine->running->sim,
                        acted_on ? subject_actor(machine->sim, thread->self) : NONE,
                        name != NONE && machine->program->markup.strings.at[name] == '\0');
}

static struct subject speaker_of(struct machine *machine, const struct statement *statement)
{
    const uint32_t node = statement->speech.actor;
    if (node == NONE)
        return machine->thread->self;
    const struct value actor = machine_evaluate(machine, node);
    machine->at = &machine->program->code.at[statement->code];
    if (!value_is(actor, ANY_ACTOR))
        machine_wrong_type(machine, &machine->program->nodes.at[node], actor, ANY_ACTOR);
    return value_subject(machine->sim, actor);
}

void conversation_put_up(struct scripts *scripts, struct thread *thread, bool goes_on)
{
    assert(thread->state == THREAD_QUEUED);
    struct window *window = &scripts_player(scripts->sim)->window;
    struct machine *machine = &scripts->machine;
    const struct statement *statement = &machine->program->statements.at[thread->statement];
    if (!machine_take_thread(machine, thread))
        return;
    const struct subject speaker = speaker_of(machine, statement);
    struct page page = {
        .statement = thread->statement,
        .speaker_traits = speaker.kind == SUBJECT_ACTOR ? speaker.traits : NONE,
        .ends_red = goes_on && window->page.ends_red,
    };
    window->letters.count = 0;
    page.length = add_text(machine, statement->index, &page.ends_red).count;
    if (statement->verb == VERB_CHOOSE)
        add_choices(machine, &page);
    window->page = page;
    window->phase = WINDOW_TYPING;
    input_drop_backlog(&scripts_player(scripts->sim)->input);
    draw_attention(machine, statement);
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
