/*
 * The registers of a thread, which end its fact. Each frame has its locals by name, and then the
 * values that its line has worked out so far:
 *
 *     thread 0 waiting ... frame i.counter=2 i.last=9 i.step=1 i=2 .held=100 frame amount=3
 *
 * A setting with no value stands for one that the code supplies, or that nothing will read.
 */
#include "core/save/reader.h"
#include "core/save/writer.h"

#define HELD ".held"

static const char *const ROLE_SUFFIXES[] = {
    [LOCAL_NAMED] = "",           [LOCAL_LINK] = "",      [LOCAL_COUNTER] = ".counter",
    [LOCAL_LAST] = ".last",       [LOCAL_STEP] = ".step", [LOCAL_SEQUENCE] = ".in",
    [LOCAL_NEXT_INDEX] = ".next",
};

/* Those in scope at a statement, by register. Gives how many. */
static uint32_t list_locals(const struct program *program, uint32_t statement,
                            uint32_t locals[LOCALS_MAX])
{
    const uint32_t last = program->statements.at[statement].locals;
    for (uint32_t i = last; i != NONE; i = program->locals.at[i].outer)
        locals[program->locals.at[i].reg] = i;
    return locals_count(program, last);
}

void put_frames(const struct fact_writer *writer, const struct thread_frame *frames, uint32_t count)
{
    const struct program *program = writer->map->program;
    uint32_t locals[LOCALS_MAX];
    while (count > 0 && frames[count - 1].registers.count == (frames[count - 1].link != NONE))
        count--;
    for (const struct thread_frame *frame = frames; frame < frames + count; frame++) {
        const uint32_t named = list_locals(program, frame->statement, locals);
        buffer_text(writer->out, " " FRAME_WORD);
        for (uint32_t i = 0; i < frame->registers.count; i++) {
            const struct local *local = i < named ? &program->locals.at[locals[i]] : NULL;
            if (i == frame->link)
                continue;
            buffer_text(writer->out, " ");
            if (local)
                buffer_add(writer->out, local->name.text, local->name.length);
            buffer_text(writer->out, local ? ROLE_SUFFIXES[local->role] : HELD);
            buffer_text(writer->out, "=");
            if (value_is(frame->registers.at[i], ANY_VALUE))
                put_value(writer, "", frame->registers.at[i]);
        }
    }
}

/* ---- Reading ---- */

bool take_frames(struct fact_reader *reader)
{
    saved_register_array *saved = &reader->registers;
    for (uint32_t depth = 0; !words_done(&reader->words);) {
        const struct word setting = words_next_value(&reader->words);
        struct word value = setting;
        struct saved_register added = {.depth = depth, .value = value_make(VALUE_ABSENT, 0)};
        if (word_is(setting, FRAME_WORD)) {
            depth++;
            continue;
        }
        if (!word_split(&value, '=', &added.name))
            return words_fail(&reader->words, setting, "a frame has settings such as n=3");
        if (value.length > 0 && !read_value(reader, value, &added.value)) {
            if (!reader_forgives(reader))
                return false;
            added.value = value_make(VALUE_NONE, 0);
        }
        if (!reader_allocated(reader, ARRAY_PUSH(saved, added)))
            return false;
    }
    return true;
}

/* The saved registers of one frame. */
struct saved_frame {
    const struct saved_register *locals, *held;
    uint32_t local_count, held_count;
};

/* Takes those that start at `*next`. */
static struct saved_frame next_saved_frame(const saved_register_array *saved, uint32_t depth,
                                           uint32_t *next)
{
    struct saved_frame frame = {0};
    for (; *next < saved->count && saved->at[*next].depth == depth; ++*next) {
        const struct saved_register *one = &saved->at[*next];
        if (frame.held || word_spells(one->name, HELD))
            frame.held = frame.held_count++ ? frame.held : one;
        else
            frame.locals = frame.local_count++ ? frame.locals : one;
    }
    return frame;
}

static bool is_named(const struct saved_register *saved, const struct local *local)
{
    struct word name;
    struct word rest = saved->name;
    word_split(&rest, '.', &name);
    return names_equal(name, local->name) &&
           word_spells((struct word){name.text + name.length, saved->name.length - name.length},
                       ROLE_SUFFIXES[local->role]);
}

/* Whether the thread may yet read a local: below its place, or in the next round of a loop. */
static bool may_be_read(const struct program *program, struct local_use use, uint32_t statement)
{
    const struct statement *statements = program->statements.at;
    /* One with no `let` is a parameter or a loop's own, so any loop of its block may read it. */
    uint32_t from = use.declared ? use.declared : statement;
    while (!use.declared && from > 0 && statements[from - 1].verb != VERB_RETURN)
        from--;
    while (from < statement &&
           !(verb_has(statements[from].verb, VERB_LOOPS) && statements[from].branch >= statement))
        from++;
    return use.last_read >= statements[from].line;
}

/* Gives a local its saved value, which may be VALUE_ABSENT. False if the thread needs another. */
static bool fit_local(struct fact_reader *reader, uint32_t index, uint32_t statement, bool endless,
                      struct value *value)
{
    const struct program *program = reader->map->program;
    const enum local_role role = program->locals.at[index].role;
    const struct local_use use = local_use(&reader->outlines, index);
    if (role != LOCAL_NAMED)
        return value_is(*value, role == LOCAL_SEQUENCE ? ANY_SEQUENCE : ONLY(VALUE_WHOLE));
    /* An endless loop has no beginning to go back to, so a new count of it starts now. */
    if (local_is_fixed(use) || (use.start && endless && value_type(*value) == VALUE_ABSENT)) {
        *value = use.start->constant;
        return sim_adopt(reader->sim, value, 1);
    }
    return value_type(*value) != VALUE_ABSENT || !may_be_read(program, use, statement);
}

static bool fit_locals(struct fact_reader *reader, const struct resumed_frame *frame,
                       struct saved_frame saved, bool endless, struct items registers)
{
    const struct program *program = reader->map->program;
    const bool has_link = program->statements.at[frame->statement].script != NONE;
    uint32_t locals[LOCALS_MAX];
    const uint32_t count = list_locals(program, frame->statement, locals);
    const bool in_order = frame->same_code && saved.local_count + has_link == count;
    for (uint32_t i = 0, next = 0; i < count; i++) {
        const struct local *local = &program->locals.at[locals[i]];
        if (local->role == LOCAL_LINK)
            continue;
        uint32_t found = in_order ? next++ : 0;
        while (!in_order && found < saved.local_count && !is_named(&saved.locals[found], local))
            found++;
        registers.at[i] =
            found < saved.local_count ? saved.locals[found].value : value_make(VALUE_ABSENT, 0);
        if (!fit_local(reader, locals[i], frame->statement, endless, &registers.at[i]))
            return false;
    }
    return true;
}

/* What the compiler has looked up, such as a kind, has no value in the text. It is put in its
 * register by the last instruction that finds that register free. `end` is the call, or 0 for none.
 */
static bool fit_held(const struct program *program, uint32_t end, struct saved_frame saved,
                     uint32_t first, struct items registers)
{
    if (!saved.held || saved.held_count != registers.count - first)
        return false;
    for (uint32_t reg = registers.count; reg-- > first;) {
        registers.at[reg] = saved.held[reg - first].value;
        if (value_type(registers.at[reg]) != VALUE_ABSENT)
            continue;
        while (end > 0 && program->sites.at[end].live > reg)
            end--;
        const struct instruction *load = &program->code.at[end];
        if (load->opcode != OP_LOAD || load->a != reg || value_is(load->constant, ANY_VALUE))
            return false;
        registers.at[reg] = load->constant;
    }
    return true;
}

static uint32_t frame_size(const struct program *program, const struct resumed_frame *frame,
                           const struct thread *thread)
{
    const struct statement *statement = &program->statements.at[frame->statement];
    if (frame->call != NONE)
        return program->code.at[frame->call].a;
    return thread->state == THREAD_READY ? locals_count(program, statement->locals)
                                         : statement->held;
}

static bool add_registers(struct fact_reader *reader, uint32_t count, struct items *added)
{
    value_array *all = &reader->sim->state.restartable.scripts.registers;
    if (all->count + count > THREADS_MAX_VALUES)
        return report_add(reader->words.report, KOMA_OVER_LIMIT, reader->words.line.place,
                          "handlers that wait may have at most %d locals in all",
                          THREADS_MAX_VALUES);
    /* One to spare, so that even no registers have an address. */
    if (!reader_allocated(reader, ARRAY_RESERVE(all, all->count + count + 1)))
        return false;
    *added = (struct items){all->at + all->count, count};
    all->count += count;
    return true;
}

bool frames_restore(struct fact_reader *reader, const struct resumption *resumption,
                    struct thread *thread)
{
    const struct program *program = reader->map->program;
    value_array *all = &reader->sim->state.restartable.scripts.registers;
    const uint32_t first = all->count;
    for (uint32_t depth = 0, next = 0; depth < resumption->frames.count; depth++) {
        const struct resumed_frame *frame = &resumption->frames.at[depth];
        const struct saved_frame saved = next_saved_frame(&reader->registers, depth, &next);
        const uint32_t named =
            locals_count(program, program->statements.at[frame->statement].locals);
        struct items registers = {0};
        thread->base = all->count - first;
        if (!add_registers(reader, frame_size(program, frame, thread), &registers))
            return false;
        assert(registers.at);
        if (depth > 0)
            registers.at[program->code.at[frame[-1].call].b] = whole_value((int32_t)frame[-1].call);
        if (!fit_locals(reader, frame, saved, resumption->debts.endless, registers) ||
            (registers.count > named &&
             !fit_held(program, frame->call == NONE ? 0 : frame->call, saved, named, registers))) {
            all->count = first;
            reader->misfit = true;
            return false;
        }
    }
    thread->call_count = resumption->frames.count - 1;
    thread->registers = (struct span){first, all->count - first};
    return true;
}
