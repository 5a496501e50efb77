#include "core/replay/recorder.h"

#include <inttypes.h>
#include <utf8proc.h>

#include "core/base/lines.h"
#include "core/input/input.h"
#include "core/koma_rules.h"
#include "core/koma_save.h"
#include "core/replay/runner.h"
#include "core/replay/seal.h"
#include "core/world/world.h"

enum {
    MAP_NAME_BYTES = 256
};

/* Leaves out the folder, which may be private: recordings get shared. */
static void write_map_name(struct buffer *text, const koma_map *map)
{
    const char *slash = strrchr(map->name, '/');
    char name[MAP_NAME_BYTES];
    printable_copy(name, sizeof name, slash ? slash + 1 : map->name);
    buffer_text(text, "embed \"");
    for (const char *at = *name ? name : "map"; *at; at++) {
        if (*at == '"' || *at == '\\')
            buffer_text(text, "\\");
        buffer_add(text, at, 1);
    }
    buffer_text(text, "\"\n");
}

static void write_first_lines(struct buffer *out, const koma_map *map)
{
    const koma_rules *rules = koma_map_describe(map).rules;
    buffer_format(out, "koma-replay %d\n", REPLAY_FORMAT_VERSION);
    if (rules)
        buffer_format(out, "game %s\n", rules->name);
}

static void write_start(struct buffer *out, const struct replay *origin)
{
    for (uint32_t i = 0; i < origin->start.count; i++)
        buffer_format(out, "start %s\n",
                      replay_text(origin, origin->facts.at[origin->start.first + i].text));
}

void replay_write_header(struct buffer *out, const struct replay *origin, const koma_map *map,
                         const char *map_name)
{
    char name[sizeof((koma_error *)NULL)->file];
    printable_copy(name, sizeof name, map_name);
    write_first_lines(out, map);
    if (*name)
        buffer_format(out, "map %s\n", name);
    if (origin->seed != 0)
        buffer_format(out, "seed %" PRIu64 "\n", origin->seed);
    write_start(out, origin);
}

static void write_rows(struct buffer *out, const char *text, size_t size)
{
    struct lines lines = lines_of(text, size, NULL);
    for (struct line line; lines_next(&lines, &line);) {
        buffer_text(out, "|");
        buffer_add(out, line.text, line.length);
        buffer_text(out, "\n");
    }
}

static void begin_line(struct recorder *recorder, const char *words)
{
    buffer_integer(&recorder->text, recorder->tick);
    buffer_text(&recorder->text, words);
    recorder->checked = false;
}

/* The same for a line of the player in a seat. */
static void begin_own_line(struct recorder *recorder, uint32_t seat, const char *words)
{
    begin_line(recorder, seat == FIRST_PLAYER ? "" : " @");
    if (seat != FIRST_PLAYER)
        buffer_integer(&recorder->text, seat + 1);
    buffer_text(&recorder->text, words);
}

/* Ends the line that began at `start`, of an event that changes the world. */
static void end_change(struct recorder *recorder, uint32_t start)
{
    struct buffer *text = &recorder->text;
    buffer_text(text, "\n");
    recorder->spacing.event_bytes += text->bytes.count - start;
    if (!text->failed)
        recorder->digest =
            digest_lines(recorder->digest, text->bytes.at + start, text->bytes.count - start);
}

static void write_number(struct buffer *text, int64_t number)
{
    buffer_text(text, " ");
    buffer_integer(text, number);
}

static void write_character(struct buffer *text, int32_t code)
{
    uint8_t bytes[CHARACTER_MAX_BYTES];
    buffer_text(text, code == '"' || code == '\\' ? "\"\\" : "\"");
    buffer_add(text, (const char *)bytes, (size_t)utf8proc_encode_char(code, bytes));
    buffer_text(text, "\"");
}

void recorder_input(struct recorder *recorder, uint32_t seat, koma_input input,
                    const char *own_button)
{
    static const char *const OPENINGS[] = {
        [KOMA_INPUT_PRESS] = " +",
        [KOMA_INPUT_RELEASE] = " -",
        [KOMA_INPUT_POINT] = " pointer",
        [KOMA_INPUT_VIEW] = " view",
        [KOMA_INPUT_CHOOSE] = " choose",
        [KOMA_INPUT_RESTART] = " restart",
        [KOMA_INPUT_STRENGTH] = " strength ",
        [KOMA_INPUT_SKIP] = " skip",
        [KOMA_INPUT_SCROLL] = " scroll",
        [KOMA_INPUT_TYPE] = " type ",
        [KOMA_INPUT_ERASE] = " erase",
    };
    struct buffer *text = &recorder->text;
    const uint32_t start = text->bytes.count;
    begin_own_line(recorder, seat, OPENINGS[input.kind]);
    if (input.kind == KOMA_INPUT_PRESS || input.kind == KOMA_INPUT_RELEASE ||
        input.kind == KOMA_INPUT_STRENGTH)
        buffer_text(text, input.button < KOMA_OWN_BUTTON ? BUTTON_NAMES[input.button] : own_button);
    if (input.kind == KOMA_INPUT_POINT || input.kind == KOMA_INPUT_VIEW ||
        (input.kind == KOMA_INPUT_PRESS && input.button == KOMA_POINTER)) {
        write_number(text, input.x);
        write_number(text, input.y);
    }
    if (input.kind == KOMA_INPUT_STRENGTH)
        write_number(text, input.x);
    if (input.kind == KOMA_INPUT_CHOOSE)
        write_number(text, input.choice);
    if (input.kind == KOMA_INPUT_SCROLL)
        write_number(text, input.y);
    if (input.kind == KOMA_INPUT_TYPE)
        write_character(text, input.x);
    end_change(recorder, start);
}

void recorder_name_step(struct recorder *recorder, const struct replay *replay,
                        const struct replay_step *step)
{
    const char *argument = replay_text(replay, step->argument.text);
    buffer_format(&recorder->text, "// %s%s%s\n", STEP_VERBS[step->verb], *argument ? " " : "",
                  argument);
}

void recorder_seat(struct recorder *recorder, uint32_t seat, const char *name)
{
    const uint32_t start = recorder->text.bytes.count;
    begin_line(recorder, name ? " join" : " quit");
    write_number(&recorder->text, seat + 1);
    if (name) {
        buffer_text(&recorder->text, " ");
        buffer_json(&recorder->text, name, strlen(name));
    }
    end_change(recorder, start);
}

void recorder_keep(struct recorder *recorder, struct word setting)
{
    const uint32_t start = recorder->text.bytes.count;
    begin_line(recorder, " keep ");
    buffer_add(&recorder->text, setting.text, setting.length);
    end_change(recorder, start);
}

static void write_hash(struct recorder *recorder, uint64_t hash)
{
    const uint32_t start = recorder->text.bytes.count;
    begin_line(recorder, " check ");
    buffer_format(&recorder->text, "%016" PRIx64 "\n", hash);
    recorder->spacing.event_bytes += recorder->text.bytes.count - start;
    recorder->checked = true;
}

void recorder_begin(struct recorder *recorder, const struct replay *origin, const koma_world *world)
{
    struct buffer *text = &recorder->text;
    recorder->tick = origin->first_tick;
    recorder->checked = false;
    recorder->digest = digest_header(origin, world->sim.state.rules_version, world->sim.map->source,
                                     world->sim.map->source_size);
    recorder->spacing = (struct state_spacing){
        .last_tick = origin->past.is_given ? origin->past.state_tick : origin->first_tick};

    write_first_lines(text, world->sim.map);
    buffer_format(text, "rules %" PRIu32 "\nseed %" PRIu64 "\n", world->sim.state.rules_version,
                  origin->seed);
    write_start(text, origin);
    if (origin->state.bytes.count > 0) {
        buffer_format(text, "resume %" PRIu32 "\n", origin->first_tick);
        write_rows(text, origin->state.bytes.at, origin->state.bytes.count);
    }
    if (origin->past.is_given)
        buffer_format(text, "past %016" PRIx64 " %" PRIu32 "\n", origin->past.digest,
                      origin->past.state_tick);
    write_map_name(text, world->sim.map);
    write_rows(text, world->sim.map->source, world->sim.map->source_size);
    /* A part counts from its first event. */
    if (origin->state.bytes.count > 0)
        write_hash(recorder, koma_world_hash(world));
}

static void write_state(struct recorder *recorder, struct word state)
{
    buffer_format(&recorder->text, "%" PRIu32 " state %016" PRIx64 "\n", recorder->tick,
                  digest_lines(recorder->digest, state.text, state.length));
    write_rows(&recorder->text, state.text, state.length);
    recorder->spacing = (struct state_spacing){.last_tick = recorder->tick, .size = state.length};
}

/* Without the memory for it, seeking is only slower. */
static void write_state_if_due(struct recorder *recorder, const koma_world *world)
{
    struct state_spacing *spacing = &recorder->spacing;
    if (!state_spacing_is_due(spacing, recorder->tick, recorder->state_share))
        return;
    char *text = NULL;
    spacing->size = koma_world_save(world, &text, &(size_t){0});
    if (spacing->size > 0 && state_spacing_is_due(spacing, recorder->tick, recorder->state_share))
        write_state(recorder, (struct word){text, spacing->size});
    free(text);
}

void recorder_copy(struct recorder *recorder, const struct replay *replay,
                   const struct replay_event *event)
{
    if (event->kind == REPLAY_INPUT) {
        const uint32_t own = (uint32_t)event->input.button - KOMA_OWN_BUTTON;
        recorder_input(recorder, event->seat, event->input,
                       own < replay->button_count ? replay_text(replay, replay->buttons[own].text)
                                                  : "");
    }
    if (event->kind == REPLAY_JOIN || event->kind == REPLAY_QUIT)
        recorder_seat(recorder, event->seat,
                      event->kind == REPLAY_JOIN ? replay_text(replay, event->source.text) : NULL);
    if (event->kind == REPLAY_KEEP)
        recorder_keep(recorder, word_of(replay_text(replay, event->source.text)));
    if (event->kind == REPLAY_STATE && recorder->copies_states &&
        !replay->states.at[event->state].is_stale)
        write_state(recorder, replay_state_text(replay, &replay->states.at[event->state]));
    const bool is_until = event->kind == REPLAY_STEP && step_has_condition(event->step.verb);
    if (event->kind == REPLAY_EXPECT || is_until)
        begin_own_line(recorder, event->seat, " expect ");
    if (event->kind == REPLAY_EXPECT || event->kind == REPLAY_COMMENT || is_until)
        buffer_format(&recorder->text, "%s\n",
                      replay_text(replay, (is_until ? event->step.argument : event->source).text));
}

void recorder_copy_unrun(struct recorder *recorder, const struct replay *replay,
                         const struct replay_event *event)
{
    recorder->tick = event->tick;
    if (event->kind == REPLAY_CHECK)
        write_hash(recorder, event->hash);
    else
        recorder_copy(recorder, replay, event);
}

void recorder_stepped(struct recorder *recorder, const koma_world *world)
{
    recorder->tick = world->sim.state.tick;
    recorder->checked = false;
    if (sim_stopped(&world->sim))
        return;
    state_spacing_count(&recorder->spacing, world);
    if (recorder->tick % REPLAY_CHECK_TICKS == 0) {
        write_hash(recorder, koma_world_hash(world));
        write_state_if_due(recorder, world);
    }
}

void recorder_end(struct recorder *recorder, const koma_world *world)
{
    /* A world that stopped did so in the middle of a tick, where no hash is promised. */
    if (!sim_stopped(&world->sim)) {
        if (!recorder->checked)
            write_hash(recorder, koma_world_hash(world));
        write_state_if_due(recorder, world);
    }
    begin_line(recorder, " end\n");
}

bool replay_record(const struct replay *replay, const koma_map *map, struct buffer *out,
                   koma_error *error)
{
    struct recorder recorder = {.text = *out};
    struct runner runner;
    bool recorded = runner_init(&runner, replay, map);
    if (recorded) {
        runner.checks_hashes = false;
        runner_record_to(&runner, &recorder);
        recorded = runner_run_to(&runner, UINT32_MAX) || sim_stopped(&runner.world->sim);
        recorder_end(&recorder, runner.world);
    }
    if (!recorded)
        runner_report(&runner, error);
    runner_free(&runner);
    *out = recorder.text;
    return recorded && (!out->failed || error_no_memory(error));
}
