/*
 * The facts about threads. Many wait at one place, so they share a numbered bookmark:
 *
 *     bookmark 0 handler=... place=...
 *     thread 0 waiting self=yard.smith other=player began=61 ticks=170
 */
#include "core/base/decimal.h"
#include "core/base/random.h"
#include "core/save/reader.h"
#include "core/save/writer.h"
#include "core/state/visit.h"

static const char *const STATE_NAMES[] = {
    [THREAD_ENDED] = "ended",       [THREAD_READY] = "ready",       [THREAD_WAITING] = "waiting",
    [THREAD_WALKING] = "walking",   [THREAD_QUEUED] = "queued",     [THREAD_SPEAKING] = "speaking",
    [THREAD_VISITING] = "visiting", [THREAD_KNOCKING] = "knocking",
};

static const struct member HANDLER_MARK = WORDS_MEMBER("handler", struct handler_mark);
static const struct member LANDMARK = WORDS_MEMBER("place", struct landmark);
static const struct member LINE_MARK = WORDS_MEMBER("within", struct line_mark);

/* ---- Writing ---- */

/* The bookmarks that have been written. */
struct bookmark_numbers {
    ARRAY(uint32_t) threads; /* the index of the first of each */
    struct table index;
    struct bookmark last;
};

/* Those of a thread that has ended are not filled in. */
static uint32_t frames_of(const struct sim *sim, const struct thread *thread,
                          struct thread_frame *frames)
{
    if (thread->state == THREAD_ENDED)
        return 0;
    thread_frames(sim->map->program, &sim->state.restartable.scripts, thread, frames);
    return thread->call_count + 1;
}

static bool is_at(const struct sim *sim, const struct thread *thread,
                  const struct thread_frame *frames, uint32_t count)
{
    struct thread_frame own[CALL_DEPTH_MAX + 1];
    bool same = frames_of(sim, thread, own) == count;
    for (uint32_t i = 0; same && i < count; i++)
        same = own[i].statement == frames[i].statement && own[i].call == frames[i].call;
    return same;
}

/* The scene whose handler a thread with no `self` runs. */
static uint32_t scene_of_handler(const koma_map *map, uint32_t handler)
{
    uint32_t scene = 0;
    while (handler - map->scenes.at[scene].handlers.first >= map->scenes.at[scene].handlers.count)
        scene++;
    return scene;
}

static void write_bookmark(const struct fact_writer *writer, const struct thread *thread,
                           const struct thread_frame *frames, uint32_t number,
                           struct bookmark *bookmark)
{
    const uint32_t scene =
        thread->self.kind == SUBJECT_NOBODY ? scene_of_handler(writer->map, thread->handler) : 0;
    bookmark_make(writer->outlines, owner_of(writer->map, thread->self, scene), thread, frames,
                  bookmark);
    begin_fact(writer, FACT_BOOKMARK);
    put_integer(writer, " ", number);
    members_write((struct members){&HANDLER_MARK, 1}, &bookmark->handler, NULL, writer->out);
    for (uint32_t i = 0; i < bookmark->peer_count; i++)
        put_integer(writer, " peer=", bookmark->peers[i]);
    for (uint32_t i = 0; i < bookmark->places.count; i++) {
        const struct bookmark_place *place = &bookmark->places.at[i];
        members_write((struct members){&LANDMARK, 1}, &place->landmark, NULL, writer->out);
        members_write((struct members){&LINE_MARK, 1}, &place->line, NULL, writer->out);
    }
    end_fact(writer);
}

/* Writes the thread's bookmark if that is new. */
static uint32_t number_bookmark(const struct fact_writer *writer, uint32_t index,
                                struct bookmark_numbers *numbers)
{
    const struct thread *threads = writer->sim->state.restartable.scripts.threads.at;
    const struct thread *thread = &threads[index];
    struct thread_frame frames[CALL_DEPTH_MAX + 1];
    const uint32_t count = frames_of(writer->sim, thread, frames);
    uint32_t hash = thread->handler;
    for (uint32_t i = 0; i < count; i++)
        hash = random_stream(hash, frames[i].statement + frames[i].call);
    struct table_search search = table_search(&numbers->index, hash);
    for (const uint32_t *number; (number = table_next(&search));)
        if (threads[numbers->threads.at[*number]].handler == thread->handler &&
            (threads[numbers->threads.at[*number]].state == THREAD_READY) ==
                (thread->state == THREAD_READY) &&
            is_at(writer->sim, &threads[numbers->threads.at[*number]], frames, count))
            return *number;
    const uint32_t number = numbers->threads.count;
    writer->out->failed |=
        !ARRAY_PUSH(&numbers->threads, index) || !table_add(&numbers->index, search.hash, number);
    write_bookmark(writer, thread, frames, number, &numbers->last);
    return number;
}

static void write_thread(const struct fact_writer *writer, const struct thread *thread,
                         uint32_t bookmark)
{
    const koma_map *map = writer->map;
    begin_fact(writer, FACT_THREAD);
    put_integer(writer, " ", bookmark);
    buffer_text(writer->out, " ");
    buffer_text(writer->out, STATE_NAMES[thread->state]);
    if (thread->self.kind == SUBJECT_NOBODY)
        put_word(writer, " scene=", map->scenes.at[scene_of_handler(map, thread->handler)].name);
    else
        put_subject(writer, " self=", thread->self);
    if (thread->state != THREAD_ENDED && thread->other.kind != SUBJECT_NOBODY)
        put_subject(writer, " other=", thread->other);
    if (thread->state != THREAD_ENDED && thread->spawned.kind != SUBJECT_NOBODY)
        put_subject(writer, " spawned=", thread->spawned);
    if (thread->state == THREAD_WALKING)
        put_ref(writer, " walker=", thread->walker);
    members_write(THREAD_MEMBERS, thread, NULL, writer->out);
    struct thread_frame frames[CALL_DEPTH_MAX + 1];
    put_frames(writer, frames, frames_of(writer->sim, thread, frames));
    end_fact(writer);
}

void threads_write(const struct fact_writer *writer)
{
    const struct script_state *state = &writer->sim->state.restartable.scripts;
    struct bookmark_numbers numbers = {0};
    for (uint32_t i = 0; i < state->threads.count; i++)
        write_thread(writer, &state->threads.at[i], number_bookmark(writer, i, &numbers));
    ARRAY_FREE(&numbers.threads);
    ARRAY_FREE(&numbers.last.places);
    table_free(&numbers.index);
}

/* ---- Reading ---- */

static bool read_bookmark(struct words words, struct bookmark *bookmark)
{
    bookmark->handler = (struct handler_mark){0};
    bookmark->peer_count = bookmark->places.count = 0;
    while (!words_done(&words)) {
        const struct word whole = words_next(&words);
        const uint32_t count = bookmark->places.count;
        struct word setting = whole;
        bool valid = false;
        if (setting_is(&setting, HANDLER_MARK.name))
            valid = member_read(&HANDLER_MARK, &words, setting, &bookmark->handler);
        else if (bookmark->peer_count < LENGTH(bookmark->peers) && setting_is(&setting, "peer"))
            valid =
                read_count(&words, setting, UINT32_MAX, &bookmark->peers[bookmark->peer_count++]);
        else if (count <= CALL_DEPTH_MAX && setting_is(&setting, LANDMARK.name))
            valid = report_allocated(words.report,
                                     ARRAY_PUSH(&bookmark->places, (struct bookmark_place){0})) &&
                    member_read(&LANDMARK, &words, setting, &bookmark->places.at[count].landmark);
        else if (count > 0 && setting_is(&setting, LINE_MARK.name))
            valid = member_read(&LINE_MARK, &words, setting, &bookmark->places.at[count - 1].line);
        else
            words_fail(&words, whole, "a bookmark has no room for '%.*s'", WORD_ARGS(whole));
        if (!valid)
            return false;
    }
    return true;
}

bool bookmark_read(struct fact_reader *reader)
{
    bookmark_array *known = &reader->moment.bookmarks[reader->was_carried];
    const struct word word = words_next(&reader->words);
    uint32_t number;
    if (!read_count(&reader->words, word, THREADS_MAX, &number))
        return false;
    if (number != known->count)
        return words_fail(&reader->words, word, "the next bookmark is number %u", known->count);
    const struct known_bookmark added = {.line = reader->words, .carried_as = NONE};
    words_rest(&reader->words);
    return read_bookmark(added.line, &reader->bookmark) &&
           reader_allocated(reader, ARRAY_PUSH(known, added));
}

/* Takes the rest of the line. An owner that the map lacks has no handlers, and any other actor that
 * it lacks is as good as removed. */
static bool take_thread(struct fact_reader *reader, struct thread *thread,
                        struct handler_owner *owner)
{
    struct words *words = &reader->words;
    uint32_t state;
    if (!words_keyword(words, words_next(words), "state", STATE_NAMES, LENGTH(STATE_NAMES), &state))
        return false;
    thread->state = (enum thread_state)state;
    struct word name = words_next(words);
    uint32_t scene = 0;
    const bool is_scene = setting_is(&name, "scene");
    if (!is_scene && !setting_is(&name, "self"))
        return words_fail(words, name, "a thread needs a 'self' or a 'scene' here");
    if (is_scene ? read_name(reader, name, NAME_SCENE, &scene)
                 : read_subject(reader, name, &thread->self))
        *owner = owner_of(reader->map, thread->self, scene);
    else if (!reader_forgives(reader))
        return false;

    reader->registers.count = 0;
    while (!words_done(words)) {
        struct word setting = words_next(words);
        bool valid = false;
        if (word_is(setting, FRAME_WORD))
            valid = take_frames(reader);
        else if (setting_is(&setting, "other"))
            valid = read_subject(reader, setting, &thread->other);
        else if (setting_is(&setting, "spawned"))
            valid = read_subject(reader, setting, &thread->spawned);
        else if (setting_is(&setting, "walker"))
            valid = read_ref(reader, setting, &thread->walker);
        else
            valid = members_read(THREAD_MEMBERS, words, setting, thread);
        if (!valid && !reader_forgives(reader))
            return false;
    }
    return (thread->first_tick > 0 && thread->first_tick <= reader->sim->state.tick) ||
           words_fail(words, words_rest(words), "the thread began in no tick that has run");
}

/* `handler` is any number that is one handler's own. */
static void count_once(struct fact_reader *reader, uint32_t handler, uint32_t *count)
{
    const uint32_t key = random_stream(handler, count == &reader->report.stuck_handlers);
    struct table_search search = table_search(&reader->counted_handlers, key);
    if (!table_next(&search) &&
        reader_allocated(reader, table_add(&reader->counted_handlers, key, 0)))
        ++*count;
}

/* Threads of one bookmark mostly have one owner, so the last answer is kept. */
static const struct resumption *follow(struct fact_reader *reader, struct known_bookmark *known,
                                       struct handler_owner owner)
{
    struct resumption *resumption = &known->resumption;
    if (known->followed && memcmp(&known->owner, &owner, sizeof owner) == 0)
        return resumption;
    /* It had no mistake when it was first read. */
    known->line.report = reader->words.report;
    reader->outlines.failed |= !read_bookmark(known->line, &reader->bookmark);
    known->followed = true;
    known->owner = owner;
    known->key = fingerprint_join(reader->bookmark.handler.event, reader->bookmark.handler.block);
    bookmark_follow(&reader->outlines, owner, &reader->bookmark, resumption);
    return resumption;
}

static void carry_rest(struct fact_reader *reader, enum fact_kind kind, uint32_t number,
                       struct words line)
{
    struct buffer *carried = reader_carry(reader, kind);
    buffer_text(carried, " ");
    buffer_integer(carried, number);
    buffer_text(carried, " ");
    reader_carry_words(reader, words_rest(&line));
    buffer_text(carried, "\n");
}

static void carry_thread(struct fact_reader *reader, struct known_bookmark *known,
                         struct words line)
{
    if (known->carried_as == NONE) {
        known->carried_as = reader->moment.carried_bookmarks++;
        carry_rest(reader, FACT_BOOKMARK, known->carried_as, known->line);
    }
    carry_rest(reader, FACT_THREAD, known->carried_as, line);
}

static void note_stuck(struct fact_reader *reader, const struct thread *thread, uint32_t key)
{
    const uint32_t handler = thread->handler;
    koma_load_report *report = &reader->report;
    count_once(reader, key, &report->stuck_handlers);
    if (thread->first_tick - 1 >= report->back_tick)
        return;
    report->back_tick = thread->first_tick - 1;
    report->stuck_line = handler == NONE ? 0 : reader->map->program->handlers.at[handler].line;
}

void thread_end_stuck(struct fact_reader *reader, struct thread *thread)
{
    note_stuck(reader, thread, thread->handler);
    thread_end(thread);
}

/* Whether a thread in that state can be blocked by that statement. */
static bool can_block(enum thread_state state, enum verb verb)
{
    switch (state) {
    case THREAD_WAITING:
        return verb == VERB_WAIT;
    case THREAD_WALKING:
        return verb == VERB_WALK;
    case THREAD_QUEUED:
    case THREAD_SPEAKING:
        return verb == VERB_SAY || verb == VERB_CHOOSE;
    case THREAD_VISITING:
    case THREAD_KNOCKING:
        return verb == VERB_VISIT;
    case THREAD_ENDED:
    case THREAD_READY:
        break;
    }
    return false;
}

/* A `wait` that was shortened is over no later than a new one would be. */
static uint32_t ticks_left(const struct program *program, const struct thread *thread, bool edited)
{
    const struct node *length =
        &program->nodes.at[program->statements.at[thread->statement].operands];
    const int32_t most =
        edited && length->kind == NODE_CONSTANT ? value_truncated(length->constant) : INT32_MAX;
    return (uint32_t)max32(min32((int32_t)thread->ticks, most), 1);
}

static void resume(const struct program *program, const struct resumption *resumption,
                   struct thread *thread)
{
    const struct handler *handler = &program->handlers.at[resumption->handler];
    thread->cooldown_ticks =
        (uint32_t)min32((int32_t)thread->cooldown_ticks, (int32_t)handler->cooldown_ticks);
    thread->repeat_ticks =
        (uint32_t)min32((int32_t)thread->repeat_ticks, (int32_t)handler->repeat_ticks);
    if (resumption->kind != RESUME_IN_PLACE && resumption->kind != RESUME_AT_LINE)
        thread->state = THREAD_ENDED;
    if (thread->state == THREAD_ENDED)
        return;

    const uint32_t depth = resumption->frames.count;
    thread->statement = depth > 0 ? resumption->frames.at[depth - 1].statement : handler->first;
    /* A `walk` that was edited sets out again, and a page that offers a list makes its rows anew.
     */
    if (resumption->kind == RESUME_AT_LINE ||
        (resumption->edited && offers_list(program, &program->statements.at[thread->statement])) ||
        !can_block(thread->state, program->statements.at[thread->statement].verb) ||
        (thread->state == THREAD_WALKING && resumption->line_edited)) {
        thread->state = THREAD_READY;
        thread->ticks = 0;
    } else if (thread->state == THREAD_WAITING) {
        thread->ticks = ticks_left(program, thread, resumption->line_edited);
    }
}

/* Puts a thread in its place, with its frames. One that needs a value that was not saved has lost
 * its place after all, which changes `resumption`. */
static bool restore(struct fact_reader *reader, struct resumption *resumption,
                    struct thread *thread)
{
    resume(reader->map->program, resumption, thread);
    if (thread->state == THREAD_ENDED || resumption->frames.count == 0 ||
        frames_restore(reader, resumption, thread))
        return true;
    resumption->kind = resumption_without_place(resumption->debts);
    resumption->frames.count = thread->base = 0;
    resume(reader->map->program, resumption, thread);
    return reader_forgives(reader);
}

/* A handler runs once for each `self`, so of two that an edit has made one, the later stays. */
static bool add_thread(struct fact_reader *reader, const struct thread *thread)
{
    struct script_state *state = &reader->sim->state.restartable.scripts;
    struct table_search search =
        table_search(&reader->moment.threads, thread_key(thread->handler, thread->self));
    for (const uint32_t *index; (index = table_next(&search));) {
        struct thread *known = &state->threads.at[*index];
        if (known->handler == thread->handler && subject_equals(known->self, thread->self) &&
            known->visits == thread->visits && thread_cause(known) == thread_cause(thread) &&
            !known->is_orphan && !thread->is_orphan) {
            *known = *thread;
            return true;
        }
    }
    if (state->threads.count == THREADS_MAX)
        return report_add(reader->words.report, KOMA_OVER_LIMIT, reader->words.line.place,
                          "there are more than %d threads", THREADS_MAX);
    return reader_allocated(reader,
                            table_add(&reader->moment.threads, search.hash, state->threads.count) &&
                                ARRAY_PUSH(&state->threads, *thread));
}

bool thread_read(struct fact_reader *reader)
{
    const bookmark_array *bookmarks = &reader->moment.bookmarks[reader->was_carried];
    const struct word word = words_next(&reader->words);
    const struct words line = reader->words;
    struct thread thread = {0};
    struct handler_owner owner = {0};
    uint32_t number;
    if (!read_count(&line, word, UINT32_MAX, &number) || !take_thread(reader, &thread, &owner))
        return false;
    if (number >= bookmarks->count)
        return words_fail(&line, word, "no bookmark %u stands above this thread", number);

    /* Its seat is gone, and it goes too if it was that player's own. */
    if (!actor_is_player(reader->sim, thread.player) && thread.is_caused)
        return true;
    if (!actor_is_player(reader->sim, thread.player))
        thread.player = FIRST_PLAYER;

    struct known_bookmark *known = &bookmarks->at[number];
    struct resumption resumption = *follow(reader, known, owner);
    if (!reader_allocated(reader, !reader->outlines.failed))
        return false;
    if (resumption.kind == RESUME_LATER) {
        carry_thread(reader, known, line);
        return true;
    }
    /* Its page was not carried along with it. */
    if (reader->was_carried && thread.state == THREAD_SPEAKING)
        thread.state = THREAD_QUEUED;
    const bool was_speaking = thread.state == THREAD_SPEAKING;
    thread.handler = resumption.handler;
    if (thread.handler != NONE && !restore(reader, &resumption, &thread))
        return false;
    if (resumption.kind == RESUME_STUCK && !reader->was_carried)
        note_stuck(reader, &thread, known->key);
    else if (resumption.edited)
        count_once(reader, known->key, &reader->report.edited_handlers);
    if (was_speaking && thread.state == THREAD_READY)
        reader->moment.reoffering[thread.player] =
            reader->sim->state.restartable.scripts.threads.count + 1;
    return thread.handler == NONE || thread_is_spent(&thread) || add_thread(reader, &thread);
}

void threads_mend(struct fact_reader *reader)
{
    struct restartable_state *now = &reader->sim->state.restartable;
    if (now->finished)
        now->scripts.threads.count = 0;
    threads_note_cutscene(reader->sim);
}
