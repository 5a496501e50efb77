#include "tests/transcript/observe.h"

#include <inttypes.h>
#include <string.h>

#include "core/message/view.h"
#include "core/save/line_mark.h"
#include "core/save/load.h"
#include "core/save/outline.h"
#include "core/world/world.h"
#include "tests/support/scratch.h"
#include "tests/support/states.h"
#include "tests/support/test.h"
#include "tests/transcript/cases.h"
#include "tests/transcript/transcript.h"

void note_error(const koma_error *error)
{
    note("  error %d at %u:%u: %s", error->status, error->line, error->column, error->message);
}

/* ---- Programs. An index that is NONE shows as -1. ---- */

static void note_node(const struct node *node)
{
    note("  node '%.*s': kind %d, types %x of %x%s%s%s", WORD_ARGS(node->source), node->kind,
         node->types, node->wanted, node->draws ? ", draws" : "", node->acts ? ", acts" : "",
         node->reported ? ", reported" : "");
}

static void note_instruction(const struct instruction *code, const struct site *site)
{
    note("  op %u: %u %u %u %d %d; line %u, statement %d, node %d, %u live%s", code->opcode,
         code->a, code->b, code->c, code->k, code->jump, site->line, (int)site->statement,
         (int)site->node, site->live, site->starts_statement ? ", starts" : "");
}

static void note_statement(struct outlines *outlines, uint32_t index)
{
    const struct program *program = outlines->program;
    const struct statement *statement = &program->statements.at[index];
    uint32_t first = index;
    while (first > 0 && program->statements.at[first - 1].verb != VERB_RETURN)
        first--;
    const struct landmark *mark = &outline_block(outlines, first)[index - first];
    note("  line %u: verb %d, holds %u; mark %u %x %x %x %x %x %x %x %x %x", statement->line,
         statement->verb, statement->held, mark->endless, mark->block, mark->block_code,
         mark->keyword, mark->line, mark->before, mark->after, mark->branch, mark->past,
         mark->future);
    uint32_t call = NONE;
    do {
        const struct line_mark line = line_mark_of(outlines, index, call);
        if (line.head || line.acted || call != NONE)
            note("  within: %x %x %x %u %u", line.head, line.call, line.tail, line.ordinal,
                 line.acted);
    } while ((call = line_next_call(program, index, call)) != NONE);
}

static void note_handler(const struct handler *handler)
{
    note("  on '%.*s': who %d %d %d, button %d, ticks %u %u %u%s", WORD_ARGS(handler->event),
         (int)handler->who.actor, (int)handler->who.kind, (int)handler->who.tag, handler->button,
         handler->period_ticks, handler->cooldown_ticks, handler->repeat_ticks,
         handler->cutscene ? ", cutscene" : "");
}

static void note_readout(const struct readout *readout)
{
    note("  readout %d at %d in %d: %d columns, style %x %x %x, parts %d %d %d %d %d",
         readout->form, readout->place, (int)readout->scene, readout->columns, readout->style.color,
         readout->style.background, readout->style.emphasis, (int)readout->text,
         (int)readout->empty, (int)readout->value, (int)readout->most, (int)readout->condition);
}

static bool is_between(uint32_t line, uint32_t first, uint32_t last)
{
    return line >= first && line <= last;
}

void note_program(const koma_map *map, uint32_t first, uint32_t last)
{
    const struct program *program = map->program;
    struct outlines outlines = {.map = map, .program = program};
    note("  %u instructions, frames of %u, triggers %x %x", program->code.count,
         program->largest_frame, program->triggers, program->repeating_triggers);
    for (uint32_t i = 0; i < program->handlers.count; i++)
        if (is_between(program->handlers.at[i].line, first, last))
            note_handler(&program->handlers.at[i]);
    for (uint32_t i = 0; i < program->readouts.count; i++)
        note_readout(&program->readouts.at[i]);
    for (uint32_t i = 0; i < program->nodes.count; i++)
        if (is_between(program->nodes.at[i].line, first, last))
            note_node(&program->nodes.at[i]);
    for (uint32_t i = 0; i < program->code.count; i++)
        if (is_between(program->sites.at[i].line, first, last))
            note_instruction(&program->code.at[i], &program->sites.at[i]);
    for (uint32_t i = 0; i < program->statements.count; i++)
        if (is_between(program->statements.at[i].line, first, last))
            note_statement(&outlines, i);
    outlines_free(&outlines);
}

/* ---- Worlds ---- */

static void note_window(koma_world *world)
{
    koma_message message;
    struct window_view view;
    if (!koma_world_message(world, &message) ||
        !window_view(world->sim.map, &world_player(world)->window, &view))
        return;
    const koma_question question = koma_world_question(world);
    note("  page of '%s', portrait %u, fade %u%s: %.200s", message.speaker, view.portrait,
         view.fade_ticks, message.complete ? ", complete" : "", message.text);
    for (uint32_t i = 0; i < message.choice_count; i++)
        note("  choice %u of %u%s%s: %.80s", i + 1, question.choice_count,
             i + 1 == question.selected ? ", selected" : "",
             i + 1 == question.cancel ? ", cancels" : "", message.choices[i]);
    if (question.answer_max > 0)
        note("  answer of up to %u: %s", question.answer_max, koma_world_answer(world));
}

bool note_step(koma_world *world)
{
    struct script_log *log = &world->scripts.log;
    const struct heap *heap = &world->sim.state.restartable.heap;
    const bool runs = koma_world_step(world) == KOMA_OK;
    for (uint32_t i = 0; i < log->lines.count; i++)
        note("  log at %u: %s", log_line_at(log, i)->tick, log_line_at(log, i)->text);
    log_clear(log);
    if (!runs) {
        note_error(koma_world_error(world));
        return false;
    }
    note("  hash %016" PRIx64 ", %" PRId64 " steps, heap %u of %u in %u objects and %u items",
         koma_world_hash(world), TICK_BUDGET_STEPS - world->scripts.machine.fuel, heap->size,
         heap->due_size, heap->objects.count, heap->items.count);
    for (uint32_t seat = world->sim.state.players.count; seat > 0; seat--)
        if (koma_world_select(world, seat) == KOMA_OK)
            note_window(world);
    return true;
}

static bool has_line(const char *text, struct word line)
{
    for (const char *at = text; at; at = strchr(at, '\n')) {
        at += *at == '\n';
        if (*at == *line.text && strncmp(at, line.text, line.length) == 0 &&
            strcspn(at, "\n") == line.length)
            return true;
    }
    return false;
}

void note_new_lines(const char *text, const char *usual)
{
    for (const char *at = text; *at; at += *at == '\n') {
        const struct word line = {at, strcspn(at, "\n")};
        if (!has_line(usual, line))
            note("  | %.*s", (int)(line.length < 400 ? line.length : 400), line.text);
        at += line.length;
    }
    note("  text %08x", stream_of(word_of(text)));
}

void note_state(const koma_world *world, const char *usual)
{
    char *text = state_text(world);
    note_new_lines(text, usual);
    free(text);
}

koma_world *saved_and_loaded(const koma_world *world)
{
    koma_error error;
    koma_load_report report;
    char *text = state_text(world);
    koma_world *loaded = world_load(world->sim.map, &(koma_load_def){.text = text},
                                    world->sim.state.rules_version, &report, &error);
    if (!loaded)
        ck_abort_msg("line %u: %s\n%.1500s", error.line, error.message, text);
    char *again = state_text(loaded);
    const char *changed = strcmp(text, again) == 0 ? "" : again;
    /* Loading sorts parked touches, and clears the unused part of the input's backlog. */
    while (*changed && (has_line(text, (struct word){changed, strcspn(changed, "\n")}) ||
                        strncmp(changed, "input ", 6) == 0))
        changed += strcspn(changed, "\n") + 1;
    if (*changed || text_count(text, "\n") != text_count(again, "\n") ||
        report.edited_handlers > 0 || koma_world_hash(loaded) != koma_world_hash(world))
        ck_abort_msg("loading changes the world at tick %u:\n%.300s", koma_world_tick(world),
                     changed);
    free(text);
    free(again);
    return loaded;
}
