/*
 * The facts about text on show: the open window, and the ending.
 *
 * The words themselves are the map's, and are not saved. A fact names the statement, and gives the
 * {values} that its text had when it came up. A page that has been reworded comes up again, with
 * the values of today.
 */
#include "core/save/letters.h"
#include "core/script/builtins.h"
#include "core/script/conversation.h"
#include "core/script/spelling.h"
#include "core/script/subject.h"
#include "core/state/seats.h"

static const char *const PHASE_NAMES[] = {
    [WINDOW_CLOSED] = "closed",
    [WINDOW_TYPING] = "typing",
    [WINDOW_WAITING] = "waiting",
    [WINDOW_CLOSING] = "closing",
};

/* What finds a statement that no thread is at. It is saved as a list of its members. */
struct text_mark {
    uint32_t statement; /* where it was */
    uint32_t words;     /* the fingerprint of its line, and of its options' */
    uint32_t before;    /* that of the line above it */
};

static const struct member TEXT_MARK = WORDS_MEMBER("line", struct text_mark);

static uint32_t line_print(struct outlines *outlines, uint32_t statement)
{
    return fingerprint(outlines, outlines->program->sources.at[statement]);
}

/* The `option` after a `choose` or another option, or NONE. */
static uint32_t next_option(const struct program *program, uint32_t statement)
{
    const uint32_t next = program->statements.at[statement].branch;
    return next != NONE && program->statements.at[next].verb == VERB_OPTION ? next : NONE;
}

static struct text_mark mark_of(struct outlines *outlines, uint32_t statement)
{
    struct text_mark mark = {statement, 0, statement ? line_print(outlines, statement - 1) : 0};
    for (uint32_t i = statement; i != NONE; i = next_option(outlines->program, i))
        mark.words = fingerprint_join(mark.words, line_print(outlines, i));
    return mark;
}

static struct thread *speaking_thread(const struct sim *sim, uint32_t player)
{
    const struct script_state *state = &sim->state.restartable.scripts;
    for (uint32_t i = 0; i < state->threads.count; i++)
        if (state->threads.at[i].state == THREAD_SPEAKING && state->threads.at[i].player == player)
            return &state->threads.at[i];
    return NULL;
}

/* ---- Writing ---- */

static void put_mark(const struct fact_writer *writer, uint32_t statement)
{
    const struct text_mark mark = mark_of(writer->outlines, statement);
    members_write((struct members){&TEXT_MARK, 1}, &mark, NULL, writer->out);
}

/* Whether the page took over the colour red from the one before it. */
static bool starts_red(const struct program *program, const struct window *window)
{
    const struct statement *statement = &program->statements.at[window->page.statement];
    const struct span marks = program->texts.at[statement->index].marks;
    for (uint32_t i = marks.first; i < marks.first + marks.count; i++) {
        const uint8_t kind = program->markup.marks.at[i].kind;
        if (kind == MARK_RED || kind == MARK_BASE_COLOR)
            return false;
        if (kind == MARK_CHARACTER || (kind == MARK_VALUE && window->page.length > 0))
            return window->letters.at[0].red;
    }
    return window->page.ends_red;
}

/* Names any actor that has these traits, and if it can, the one whose handler speaks. */
static void put_speaker(const struct fact_writer *writer, uint32_t traits)
{
    const koma_map *map = writer->map;
    const struct thread *thread = speaking_thread(writer->sim, writer->player);
    struct subject speaker = {.kind = SUBJECT_ACTOR, .index = FIRST_PLAYER, .traits = traits};
    if (thread && thread->self.kind == SUBJECT_ACTOR && thread->self.traits == traits) {
        speaker = thread->self;
    } else if (map->traits.at[traits].kind != PLAYER_KIND) {
        /* If none is placed, they are a kind's, and the id after the placed ones stands for that.
         */
        for (speaker.index = writer->sim->state.players.count;
             speaker.index < map->placements.count &&
             map->placements.at[speaker.index].traits != traits;)
            speaker.index++;
    }
    put_subject(writer, " speaker=", speaker);
}

static void put_page(const struct fact_writer *writer, const struct window *window)
{
    const struct program *program = writer->map->program;
    const struct page *page = &window->page;
    put_mark(writer, page->statement);
    if (page->speaker_traits != NONE)
        put_speaker(writer, page->speaker_traits);
    if (starts_red(program, window))
        buffer_text(writer->out, " red");
    put_values(writer, " values=", window_letters(window, (struct span){0, page->length}));
    uint32_t number = 0;
    uint32_t option = next_option(program, page->statement);
    for (uint32_t i = 0; i < window->choices.count; i++) {
        for (; option != window->choices.at[i].option; number++)
            option = next_option(program, option);
        put_integer(writer, " option=", number);
        put_values(writer, ":", window_choice(window, i));
    }
    if (window->choices.count > 0)
        put_integer(writer, " pick=",
                    line_print(writer->outlines, window->choices.at[page->selected].option));
    if (page->portrait != NO_SPRITE)
        buffer_format(writer->out, " portrait=%s",
                      map_name(writer->map, NAME_SPRITE, page->portrait));
    put_letters(writer, " plate=", window_letters(window, page->plate));
    put_letters(writer, " suggestion=", window_letters(window, page->suggestion));
    put_letters(writer, " answer=", window_answer(window));
}

void window_write(const struct fact_writer *writer)
{
    const struct window *window = &sim_player(writer->sim, writer->player)->window;
    if (window->phase == WINDOW_CLOSED)
        return;
    assert(window->phase != WINDOW_ANSWERED);
    begin_fact(writer, FACT_WINDOW);
    buffer_text(writer->out, " ");
    buffer_text(writer->out, PHASE_NAMES[window->phase]);
    members_write(WINDOW_MEMBERS, window, NULL, writer->out);
    if (window->page.statement != NONE)
        put_page(writer, window);
    end_fact(writer);
}

void ending_write(const struct fact_writer *writer)
{
    const struct script_state *state = &writer->sim->state.restartable.scripts;
    if (state->ending.count == 0)
        return;
    begin_fact(writer, FACT_ENDING);
    put_mark(writer, state->ending_statement);
    put_values(writer, " values=", (struct letters){state->ending.at, state->ending.count});
    end_fact(writer);
}

/* ---- Reading ---- */

struct saved_page {
    struct window window; /* its plain members */
    struct text_mark mark;
    struct subject speaker;
    bool red;
    struct word values, portrait, plate, suggestion, answer;
    struct words settings; /* all of them, for the options to be read from */
    uint32_t pick;         /* the fingerprint of the selected option */
};

static bool take_page(struct fact_reader *reader, struct saved_page *saved)
{
    struct words *words = &reader->words;
    saved->values.text = saved->portrait.text = "";
    saved->settings = *words;
    while (!words_done(words)) {
        struct word setting = words_next(words);
        bool valid = true;
        if (word_is(setting, "red"))
            saved->red = true;
        else if (setting_is(&setting, TEXT_MARK.name))
            valid = member_read(&TEXT_MARK, words, setting, &saved->mark);
        else if (setting_is(&setting, "speaker"))
            valid = read_subject(reader, setting, &saved->speaker) || reader_forgives(reader);
        else if (setting_is(&setting, "values"))
            saved->values = setting;
        else if (setting_is(&setting, "pick"))
            valid = read_count(words, setting, UINT32_MAX, &saved->pick);
        else if (setting_is(&setting, "portrait"))
            saved->portrait = setting;
        else if (setting_is(&setting, "plate"))
            saved->plate = setting;
        else if (setting_is(&setting, "suggestion"))
            saved->suggestion = setting;
        else if (setting_is(&setting, "answer"))
            saved->answer = setting;
        else if (!setting_is(&setting, "option"))
            valid = members_read(WINDOW_MEMBERS, words, setting, &saved->window);
        if (!valid)
            return false;
    }
    return true;
}

/* Those of one `option for` follow each other, in the order of its rows. */
static bool add_choice(const struct fact_reader *reader, struct word saved, struct window *window)
{
    struct word word;
    uint32_t number;
    word_split(&saved, ':', &word);
    if (!read_count(&reader->words, word, KOMA_OFFER_MAX - 1, &number))
        return false;
    struct choice choice = {.option = window->page.statement};
    for (uint32_t i = 0; i <= number && choice.option != NONE; i++)
        choice.option = next_option(reader->map->program, choice.option);
    if (choice.option == NONE || window->choices.count == KOMA_OFFER_MAX)
        return words_fail(&reader->words, word, "the page has no option %u", number);
    const uint32_t count = window->choices.count;
    if (count > 0 && window->choices.at[count - 1].option > choice.option)
        return words_fail(&reader->words, word, "option %u is out of order", number);
    if (count > 0 && window->choices.at[count - 1].option == choice.option)
        choice.row = window->choices.at[count - 1].row + 1;
    return read_text(reader, choice.option, saved, &(bool){false}, &window->letters,
                     &choice.letters) &&
           reader_allocated(reader, ARRAY_PUSH(&window->choices, choice));
}

static bool put_up_as_saved(const struct fact_reader *reader, const struct saved_page *saved,
                            uint32_t statement, struct window *window)
{
    struct page *page = &window->page;
    struct span letters;
    page->statement = statement;
    page->speaker_traits = saved->speaker.kind == SUBJECT_ACTOR ? saved->speaker.traits : NONE;
    page->ends_red = saved->red;
    if (!read_text(reader, statement, saved->values, &page->ends_red, &window->letters, &letters))
        return false;
    page->length = letters.count;
    for (struct words rest = saved->settings; !words_done(&rest);) {
        struct word setting = words_next(&rest);
        if (setting_is(&setting, "option") && !add_choice(reader, setting, window))
            return false;
    }
    const uint32_t sprite =
        map_find(reader->map, NAME_SPRITE, NONE, saved->portrait.text, saved->portrait.length);
    page->portrait = sprite == NONE ? NO_SPRITE : (uint16_t)sprite;
    page->answer_max = reader->map->program->statements.at[statement].speech.answer_max;
    return read_letters(reader, saved->plate, TEXT_MAX_LETTERS, &window->letters, &page->plate) &&
           read_letters(reader, saved->suggestion, KOMA_ANSWER_MAX, &window->letters,
                        &page->suggestion);
}

/* A text's value may fail, as by a bad index, where it did not when the text came up. That must not
 * stop the world that is being loaded. */
static bool forget_failure(struct sim *sim)
{
    const bool failed = sim_stopped(sim) && sim->error.status != KOMA_NO_MEMORY;
    if (failed)
        sim->error = (koma_error){0};
    return failed;
}

/* Unlike a new page, it leaves the random streams and the waiting presses as they are. */
static void put_up_anew(struct fact_reader *reader, struct thread *thread, bool red)
{
    struct scripts *scripts = &reader->world->scripts;
    scripts_begin(scripts);
    scripts->machine.thread = thread;
    const uint32_t random = *machine_random(&scripts->machine);
    struct player *player = world_player(reader->world);
    const struct input input = player->input;
    player->window.page.ends_red = red;
    thread->state = THREAD_QUEUED;
    conversation_put_up(scripts, thread, true);
    *machine_random(&scripts->machine) = random;
    player->input = input;
}

/* The statement with a text of either verb that is most like the one that was saved, or NONE.
 * `same` says whether it has the very same words. */
static uint32_t find_text(struct fact_reader *reader, struct text_mark saved, enum verb one,
                          enum verb other, bool *same)
{
    const struct program *program = reader->map->program;
    uint32_t best = NONE;
    int64_t most = INT64_MIN;
    for (uint32_t i = 0; i < program->statements.count; i++) {
        const struct statement *statement = &program->statements.at[i];
        if ((statement->verb != one && statement->verb != other) || statement->index == NONE)
            continue;
        const struct text_mark mark = mark_of(&reader->outlines, i);
        const int64_t likeness = 2 * (mark.words == saved.words) + (mark.before == saved.before);
        const int64_t score = (likeness << 32) - llabs((int64_t)i - saved.statement);
        if (likeness > 0 && score > most) {
            best = i;
            most = score;
            *same = mark.words == saved.words;
        }
    }
    return best;
}

/* With no thread to go on, a page only fades out. It is blank if the map has lost its words. */
static bool put_up_closing(struct fact_reader *reader, const struct saved_page *saved,
                           struct window *window)
{
    bool same = false;
    const uint32_t statement = find_text(reader, saved->mark, VERB_SAY, VERB_CHOOSE, &same);
    window->page.statement = window->page.speaker_traits = NONE;
    window->phase = saved->window.fade_ticks > 0 ? WINDOW_CLOSING : WINDOW_CLOSED;
    return !same || put_up_as_saved(reader, saved, statement, window);
}

static bool keep_progress(struct fact_reader *reader, const struct saved_page *saved,
                          struct window *window)
{
    struct page *page = &window->page;
    members_copy(WINDOW_MEMBERS, window, &saved->window);
    if (page->shown > page->length || window->phase == WINDOW_WAITING)
        page->shown = page->length;
    if (page->selected >= window->choices.count)
        page->selected = 0;
    const struct choice *choices = window->choices.at;
    for (uint32_t i = 0; i < window->choices.count; i++)
        if (line_print(&reader->outlines, choices[page->selected].option) != saved->pick &&
            line_print(&reader->outlines, choices[i].option) == saved->pick)
            page->selected = i;
    struct span answer;
    const bool valid =
        read_letters(reader, saved->answer, page->answer_max, &window->letters, &answer);
    page->answer_length = answer.count;
    return valid;
}

/* The rows that a thread holds for a list fit only the options that they were made for. So if those
 * have changed, it runs its line again. */
static bool must_offer_anew(struct fact_reader *reader, struct text_mark saved,
                            struct thread *thread)
{
    const struct program *program = reader->map->program;
    const struct statement *page = &program->statements.at[thread->statement];
    if (!offers_list(program, page) ||
        mark_of(&reader->outlines, thread->statement).words == saved.words)
        return false;
    thread->state = THREAD_READY;
    thread->registers.count = thread->base + locals_count(program, page->locals);
    return true;
}

/* The number of the option that a saved page had selected, and the row of that. */
static struct choice saved_selection(const struct saved_page *saved)
{
    struct words rest = saved->settings;
    struct report unheard = {0};
    struct choice choice = {.option = NONE};
    rest.report = &unheard;
    for (uint32_t count = 0; count <= saved->window.page.selected && !words_done(&rest);) {
        struct word setting = words_next(&rest);
        struct word word;
        uint32_t number;
        if (!setting_is(&setting, "option"))
            continue;
        word_split(&setting, ':', &word);
        if (!read_count(&rest, word, KOMA_OFFER_MAX - 1, &number))
            break;
        choice =
            (struct choice){.option = number, .row = number == choice.option ? choice.row + 1 : 0};
        count++;
    }
    return choice;
}

/* For a thread that is to run its `choose` again. An option is known by its words, or else by its
 * number. */
static void keep_selection(struct fact_reader *reader, const struct saved_page *saved,
                           struct thread *thread)
{
    const struct program *program = reader->map->program;
    const struct choice selection = saved_selection(saved);
    if (selection.option == NONE || program->statements.at[thread->statement].verb != VERB_CHOOSE)
        return;
    uint32_t picked = selection.option;
    bool found = false;
    for (uint32_t number = 0, i = thread->statement; (i = next_option(program, i)) != NONE;
         number++) {
        if (line_print(&reader->outlines, i) == saved->pick &&
            (!found || number == selection.option)) {
            picked = number;
            found = true;
        }
    }
    thread->picked_option = (uint16_t)(picked + 1);
    thread->picked_row = (uint16_t)selection.row;
}

/* The thread whose page was up, and is to be offered anew; or NULL. */
static struct thread *reoffering_thread(const struct fact_reader *reader)
{
    const struct script_state *state = &reader->sim->state.restartable.scripts;
    const uint32_t index = reader->moment.reoffering[reader->sim->selected] - 1;
    return index < state->threads.count ? &state->threads.at[index] : NULL;
}

/* `speaker` is NULL for none. */
static bool open_window(struct fact_reader *reader, struct thread *speaker)
{
    struct window *window = &world_player(reader->world)->window;
    struct saved_page saved = {0};
    uint32_t phase;
    reader->words = reader->moment.windows[reader->sim->selected];
    window->page = (struct page){0};
    window->letters.count = window->choices.count = 0;
    if (!words_keyword(&reader->words, words_next(&reader->words), "phase", PHASE_NAMES,
                       LENGTH(PHASE_NAMES), &phase) ||
        !take_page(reader, &saved))
        return false;
    if (!speaker || (phase != WINDOW_TYPING && phase != WINDOW_WAITING) ||
        must_offer_anew(reader, saved.mark, speaker)) {
        struct thread *waiting = speaker ? speaker : reoffering_thread(reader);
        if (waiting && waiting->state == THREAD_READY)
            keep_selection(reader, &saved, waiting);
        if (!put_up_closing(reader, &saved, window))
            return false;
    } else {
        if (mark_of(&reader->outlines, speaker->statement).words != saved.mark.words)
            put_up_anew(reader, speaker, saved.red);
        else if (!put_up_as_saved(reader, &saved, speaker->statement, window))
            return false;
        window->phase = (enum window_phase)phase;
        if (forget_failure(reader->sim)) {
            thread_end_stuck(reader, speaker);
            window->phase = WINDOW_CLOSED;
            return true;
        }
    }
    window->open = window->phase != WINDOW_CLOSED;
    return keep_progress(reader, &saved, window);
}

bool window_read(struct fact_reader *reader)
{
    reader->moment.windows[reader->sim->selected] = reader->words;
    words_rest(&reader->words);
    return true;
}

bool window_mend(struct fact_reader *reader)
{
    const struct restartable_state *now = &reader->sim->state.restartable;
    const struct window *window = &world_player(reader->world)->window;
    struct thread *speaker = speaking_thread(reader->sim, reader->sim->selected);
    if (reader->moment.windows[reader->sim->selected].line.text && !now->finished &&
        player_is_in(reader->sim, reader->sim->selected) && !open_window(reader, speaker))
        return false;
    /* One thread speaks at a time, and only while its page is up. */
    const bool is_up = window_is_busy(window);
    for (uint32_t i = 0; i < now->scripts.threads.count; i++) {
        struct thread *thread = &now->scripts.threads.at[i];
        if (thread->state == THREAD_SPEAKING && thread->player == reader->sim->selected &&
            (thread != speaker || !is_up))
            thread->state = THREAD_QUEUED;
    }
    return true;
}

bool ending_read(struct fact_reader *reader)
{
    reader->moment.ending = reader->words;
    words_rest(&reader->words);
    return true;
}

bool ending_mend(struct fact_reader *reader)
{
    struct restartable_state *now = &reader->sim->state.restartable;
    struct saved_page saved = {0};
    bool same = false;
    if (!reader->moment.ending.line.text || !now->finished)
        return true;
    reader->words = reader->moment.ending;
    if (!take_page(reader, &saved))
        return false;
    struct thread thread = {.statement =
                                find_text(reader, saved.mark, VERB_FINISH, VERB_FINISH, &same)};
    if (thread.statement == NONE)
        return true;
    now->scripts.ending_statement = thread.statement;
    if (same)
        return read_text(reader, thread.statement, saved.values, &(bool){false},
                         &now->scripts.ending, &(struct span){0});
    /* Its locals are gone, so such a text is too. */
    struct machine *machine = &reader->world->scripts.machine;
    const struct statement *finish = &reader->map->program->statements.at[thread.statement];
    scripts_begin(&reader->world->scripts);
    if (finish->held == 0 && machine_take_thread(machine, &thread))
        machine_add_letters(machine, finish->index, &(bool){false}, &now->scripts.ending);
    if (forget_failure(reader->sim))
        now->scripts.ending.count = 0;
    return true;
}
