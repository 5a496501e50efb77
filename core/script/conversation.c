#include "core/script/conversation.h"

#include "core/script/spelling.h"
#include "core/script/status.h"
#include "core/script/values.h"
#include "core/state/attention.h"

static struct window *window_of(const struct machine *machine)
{
    return &machine_player(machine)->window;
}

/* Adds a text to the window's letters. Without `values`, it works them out. */
static struct span add_text(struct machine *machine, uint32_t text, const struct value *values,
                            bool *red)
{
    letter_array *letters = &window_of(machine)->letters;
    const uint32_t first = letters->count;
    machine_add_letters_of(machine, text, values, red, letters);
    return (struct span){first, letters->count - first};
}

/* A deferred node of a page, which must have the type that it wants. */
static struct value page_value(struct machine *machine, const struct statement *statement,
                               uint32_t node)
{
    const struct node *source = &machine->program->nodes.at[node];
    const struct value value = machine_evaluate(machine, node);
    machine->at = &machine->program->code.at[statement->code];
    if (!value_is(value, source->wanted))
        machine_wrong_type(machine, source, value, source->wanted);
    return value;
}

/* ---- Choices ---- */

/* The item and then the values of a row of an `option for`, or NULL past the last. A saved thread
 * may hold anything there, once its map has been edited. */
static const struct value *find_row(struct machine *machine, const struct statement *option,
                                    uint32_t index)
{
    struct value rows = machine_evaluate(machine, option->offer.rows);
    if (value_type(rows) != VALUE_LIST || index >= machine_items(machine, &rows).count)
        return NULL;
    struct value *row = &machine_items(machine, &rows).at[index];
    const uint32_t count = 1 + machine->program->texts.at[option->index].values.count;
    if (value_type(*row) != VALUE_LIST || machine_items(machine, row).count != count)
        return NULL;
    return machine_items(machine, row).at;
}

static bool add_choice(struct machine *machine, struct choice choice, const struct value *values)
{
    struct window *window = window_of(machine);
    const struct statement *option = &machine->program->statements.at[choice.option];
    if (window->choices.count == KOMA_OFFER_MAX) {
        machine->at = &machine->program->code.at[option->code];
        return machine_fail(machine, KOMA_OVER_LIMIT, "a page may offer at most %d choices",
                            KOMA_OFFER_MAX);
    }
    choice.letters = add_text(machine, option->index, values, &(bool){false});
    return !machine_failed(machine) &&
           machine_allocated(machine, ARRAY_PUSH(&window->choices, choice));
}

static void add_choices(struct machine *machine, const struct statement *page)
{
    const struct statement *statements = machine->program->statements.at;
    for (uint32_t i = page->branch; statements[i].verb == VERB_OPTION; i = statements[i].branch) {
        struct choice choice = {.option = i};
        if (statements[i].offer.item != NONE) {
            const struct value *row = NULL;
            while ((row = find_row(machine, &statements[i], choice.row)) &&
                   add_choice(machine, choice, row + 1))
                choice.row++;
        } else if (machine_holds(machine, statements[i].guard)) {
            add_choice(machine, choice, NULL);
        }
    }
}

/* The choice that the thread had selected before an edit, or else the last before that. */
static uint32_t take_picked(const struct machine *machine, const struct statement *page)
{
    const struct statement *statements = machine->program->statements.at;
    const struct window *window = window_of(machine);
    struct thread *thread = machine->thread;
    uint32_t option = page->branch;
    uint32_t selected = 0;
    for (uint32_t i = 1; i < thread->picked_option && statements[option].verb == VERB_OPTION; i++)
        option = statements[option].branch;
    for (uint32_t i = 0; i < window->choices.count; i++) {
        const struct choice *choice = &window->choices.at[i];
        if (choice->option < option ||
            (choice->option == option && choice->row <= thread->picked_row))
            selected = i;
    }
    thread->picked_option = thread->picked_row = 0;
    return selected;
}

/* ---- The speaker ---- */

static void draw_attention(const struct machine *machine, const struct statement *statement)
{
    const struct thread *thread = machine->thread;
    const bool acted_on = machine->program->handlers.at[thread->handler].trigger == TRIGGER_ACTION;
    const uint32_t name = statement->speech.speaker;
    attention_note_page(machine->running->sim, thread->player,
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

/* An actor's own name plate only reads, with that actor as `self`. */
static struct span add_own_plate(struct machine *machine, struct subject speaker)
{
    const uint32_t setting = machine->sim->map->traits.at[speaker.traits].live_speaker;
    letter_array *letters = &window_of(machine)->letters;
    if (setting == NONE ||
        !machine_allocated(machine, ARRAY_RESERVE(letters, letters->count + TEXT_MAX_LETTERS)))
        return (struct span){0};
    struct evaluator evaluator = {0};
    evaluator_start(&evaluator, machine->sim, machine->program, speaker);
    const struct span plate = {letters->count,
                               live_letters(&evaluator, machine->program->live_settings.at[setting],
                                            letters->at + letters->count)
                                   .count};
    machine_allocated(machine, evaluator.error.status != KOMA_NO_MEMORY);
    evaluator_free(&evaluator);
    letters->count += plate.count;
    return plate;
}

static void name_speaker(struct machine *machine, const struct statement *statement,
                         struct subject speaker, struct page *page)
{
    const struct speech *speech = &statement->speech;
    if (speech->plate != NONE)
        page->plate = add_text(machine, speech->plate, NULL, &(bool){false});
    else if (speech->speaker == NONE && speaker.kind == SUBJECT_ACTOR)
        page->plate = add_own_plate(machine, speaker);
    if (speech->picture == NONE)
        return;
    const struct value name = page_value(machine, statement, speech->picture);
    uint32_t sprite = NO_SPRITE;
    if (value_type(name) == VALUE_ACTOR)
        sprite = machine->sim->map->traits.at[value_subject(machine->sim, name).traits].portrait;
    else if (!machine_failed(machine) && value_is_true(machine, name))
        value_index(machine, name, NAME_SPRITE, "sprite", &sprite);
    page->portrait = (uint16_t)sprite;
}

/* ---- Typed answers ---- */

/* What the variable holds, if that is text. */
static struct span add_suggestion(struct machine *machine, const struct speech *speech)
{
    letter_array *letters = &window_of(machine)->letters;
    struct value text = machine_evaluate(machine, speech->answer);
    struct span span = {letters->count, 0};
    if (!value_is(text, ANY_TEXT))
        return span;
    const struct items symbols = machine_items(machine, &text);
    while (span.count < symbols.count && span.count < KOMA_ANSWER_MAX &&
           machine_allocated(
               machine,
               ARRAY_PUSH(letters, (struct letter){.code = value_int32(symbols.at[span.count])})))
        span.count++;
    return span;
}

/* Of a thread that is kept. */
static struct value *local_of(const struct scripts *scripts, const struct thread *thread,
                              uint32_t local)
{
    const uint32_t reg = thread->base + scripts->machine.program->locals.at[local].reg;
    assert(reg < thread->registers.count);
    return &scripts->sim->state.restartable.scripts.registers.at[thread->registers.first + reg];
}

static void keep_typed(struct scripts *scripts, struct thread *thread, const struct statement *ask)
{
    struct machine *machine = &scripts->machine;
    const struct node *target = &machine->program->nodes.at[ask->speech.answer];
    struct letters typed = window_answer(&sim_player(scripts->sim, thread->player)->window);
    struct value text;
    while (typed.count > 0 && letter_is_space(typed.at[typed.count - 1].code))
        typed.count--;
    const bool is_own = node_is(target, FUNCTION_OWN_VAR);
    const struct value owner = is_own && machine_take_thread(machine, thread)
                                   ? machine_evaluate(machine, target->operands)
                                   : value_make(VALUE_NONE, 0);
    machine->at = &machine->program->code.at[ask->code];
    struct value *own_vars = is_own ? value_own_vars(machine, owner) : NULL;
    if (typed.count == 0 || !machine_make(machine, VALUE_TEXT, typed.count, &text))
        return;
    for (uint32_t i = 0; i < typed.count; i++)
        machine_items(machine, &text).at[i] = symbol_value(typed.at[i].code);
    if (target->kind == NODE_LOCAL)
        *local_of(scripts, thread, target->index) = text;
    else if (!is_own)
        scripts->sim->state.restartable.vars.at[target->index] = text;
    else if (own_vars)
        *machine_own_var(machine, own_vars, target->index) = text;
}

/* ---- Pages ---- */

void conversation_put_up(struct scripts *scripts, struct thread *thread, bool goes_on)
{
    assert(thread->state == THREAD_QUEUED);
    struct window *window = &sim_player(scripts->sim, thread->player)->window;
    struct machine *machine = &scripts->machine;
    const struct statement *statement = &machine->program->statements.at[thread->statement];
    if (!machine_take_thread(machine, thread))
        return;
    const struct subject speaker = speaker_of(machine, statement);
    struct page page = {
        .statement = thread->statement,
        .speaker_traits = speaker.kind == SUBJECT_ACTOR ? speaker.traits : NONE,
        .portrait = NO_SPRITE,
        .ends_red = goes_on && window->page.ends_red,
        .answer_max = statement->speech.answer_max,
    };
    window->letters.count = window->choices.count = 0;
    page.length = add_text(machine, statement->index, NULL, &page.ends_red).count;
    if (statement->verb == VERB_CHOOSE) {
        add_choices(machine, statement);
        page.selected = take_picked(machine, statement);
    }
    name_speaker(machine, statement, speaker, &page);
    if (statement->speech.answer != NONE)
        page.suggestion = add_suggestion(machine, &statement->speech);
    window->page = page;
    window->phase = WINDOW_TYPING;
    input_drop_backlog(&machine_player(machine)->input);
    draw_attention(machine, statement);
    thread->state = THREAD_SPEAKING;
    thread->ticks = 0;
}

static void take_choice(struct scripts *scripts, struct thread *thread, struct choice choice)
{
    const struct statement *option = &scripts->machine.program->statements.at[choice.option];
    if (option->offer.item != NONE && machine_take_thread(&scripts->machine, thread)) {
        const struct value *row = find_row(&scripts->machine, option, choice.row);
        *local_of(scripts, thread, option->offer.item) = row ? *row : whole_value(0);
    }
    thread->statement = choice.option;
    if (scripts->statement_hits)
        scripts->statement_hits[thread->statement]++;
}

bool conversation_take_answer(struct scripts *scripts, struct thread *thread)
{
    const struct window *window = &sim_player(scripts->sim, thread->player)->window;
    const struct statement *statements = scripts->sim->map->program->statements.at;
    if (window->phase != WINDOW_ANSWERED)
        return false;
    attention_turn_back(scripts->sim);
    if (window->page.answer_length > 0)
        keep_typed(scripts, thread, &statements[thread->statement]);
    if (window->choices.count > 0)
        take_choice(scripts, thread, window->choices.at[window->page.selected]);
    else
        while (statements[thread->statement].branch != NONE)
            thread->statement = statements[thread->statement].branch;
    return true;
}

void conversation_settle(struct scripts *scripts, struct player *player, struct thread *next)
{
    struct window *window = &player->window;
    if (scripts->sim->state.restartable.finished) {
        window_shut(window);
    } else if (next && !window_is_busy(window)) {
        conversation_put_up(scripts, next, false);
    } else if (window->phase == WINDOW_ANSWERED) {
        window->phase = WINDOW_CLOSING;
    }
    window->open = window->phase != WINDOW_CLOSED;
}
