/* koma_replay.h: reading a replay, and asking about it. */
#include "core/replay/replay_api.h"

#include <assert.h>

#include "core/base/file.h"
#include "core/base/search.h"
#include "core/state/rules_changes.h"

static void destroy_part(struct replay *part)
{
    if (part)
        replay_free(part);
    free(part);
}

/* Points the reader at a new part. False when memory runs out. */
static bool begin_part(koma_replay *replay, const char *name, uint32_t number)
{
    struct replay *part = malloc(sizeof *part);
    if (!part || !replay_init(part, name, NULL)) {
        destroy_part(part);
        return false;
    }
    part->number = number;
    destroy_part(replay->coming);
    replay->coming = part;
    replay->reader = (struct reader){.replay = part};
    return true;
}

/* The coming part takes over at its first tick, which undoes whatever was recorded after that. */
static bool admit_part(koma_replay *replay)
{
    struct replay *part = replay->coming;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the array's items are pointers. */
    if (!ARRAY_RESERVE(&replay->parts, replay->parts.count + 1))
        return false;
    while (replay->parts.count > 0 && replay_last_part(replay)->first_tick >= part->first_tick)
        destroy_part(replay->parts.at[--replay->parts.count]);
    if (replay->parts.count > 0)
        replay_end_at(replay_last_part(replay), part->first_tick);
    replay->parts.at[replay->parts.count++] = part;
    replay->coming = NULL;
    return true;
}

koma_replay *koma_replay_create(const char *name)
{
    koma_replay *replay = calloc(1, sizeof *replay);
    if (replay && begin_part(replay, name && *name ? name : "replay", 0) && admit_part(replay))
        return replay;
    koma_replay_destroy(replay);
    return NULL;
}

void koma_replay_destroy(koma_replay *replay)
{
    if (!replay)
        return;
    for (uint32_t i = 0; i < replay->parts.count; i++)
        destroy_part(replay->parts.at[i]);
    destroy_part(replay->coming);
    ARRAY_FREE(&replay->parts);
    free(replay);
}

static bool take_line(koma_replay *replay, const char *text, size_t size, koma_error *error)
{
    const struct line line = line_of(text, size, (struct place){.line = ++replay->line_count});
    const struct replay *last = replay_last_part(replay);
    const struct reader *reader = &replay->reader;
    const bool starts_part = reader_meets_next_part(reader, &line);
    if (starts_part && last->has_steps)
        return error_set(error, KOMA_MALFORMED,
                         (struct place){replay_text(last, last->path), line.place.line, 0},
                         "only the last part of a recording may have steps");
    if (starts_part && !begin_part(replay, replay_text(last, last->path), last->number + 1))
        return error_no_memory(error);
    if (!reader_take_line(&replay->reader, &line, error))
        return false;

    const struct replay *part = replay->coming;
    if (part && reader->stage >= KOMA_REPLAY_IN_EVENTS && !reader->replay->cut_line) {
        if (!part->is_recording || !part->state_line)
            return error_set(error, KOMA_MALFORMED,
                             (struct place){replay_text(part, part->path), line.place.line, 0},
                             "a later part of a recording needs a 'resume' and an 'embed' line");
        if (!admit_part(replay))
            return error_no_memory(error);
    }
    replay->read_size += size;
    if (line.has_newline && !replay->coming && !reader->state.line &&
        reader->stage != KOMA_REPLAY_ENDED)
        replay->open_size = replay->read_size;
    return true;
}

koma_status koma_replay_read(koma_replay *replay, const char *text, size_t size, koma_error *error)
{
    assert(text || size == 0);
    koma_error unwanted;
    error = error ? error : &unwanted;
    if (size == 0)
        return reader_finish(&replay->reader, error) ? KOMA_OK : error->status;
    struct line line;
    for (struct lines lines = lines_of(text, size, NULL); lines_next(&lines, &line);
         text = lines.at)
        if (!take_line(replay, text, (size_t)(lines.at - text), error))
            return error->status;
    return KOMA_OK;
}

koma_replay *koma_replay_parse(const char *text, size_t size, const char *name, koma_error *error)
{
    koma_replay *replay = koma_replay_create(name);
    if (!replay) {
        error_no_memory(error);
        return NULL;
    }
    if (koma_replay_read(replay, text, size, error) == KOMA_OK &&
        reader_finish(&replay->reader, error))
        return replay;
    koma_replay_destroy(replay);
    return NULL;
}

koma_replay *koma_replay_load(const char *path, koma_error *error)
{
    size_t size = 0;
    char *text = file_read(path, KOMA_REPLAY_MAX_BYTES, &size, error);
    koma_replay *replay = text ? koma_replay_parse(text, size, path, error) : NULL;
    free(text);
    return replay;
}

koma_replay_info koma_replay_describe(const koma_replay *replay)
{
    const struct replay *data = replay_last_part(replay);
    uint32_t event_count = 0;
    uint32_t stale_state_line = 0;
    for (uint32_t i = 0; i < replay->parts.count; i++) {
        const struct replay *part = replay->parts.at[i];
        event_count += part->events.count;
        if (!stale_state_line && part->states.count > 0)
            stale_state_line = part->states.at[part->states.count - 1].first_stale_line;
    }
    return (koma_replay_info){
        .name = replay_text(data, data->path),
        .game = replay_text(data, data->game),
        .map_name = replay_text(data, data->map_name),
        .map_path = replay_text(data, data->map_path),
        .is_recording = data->is_recording,
        .has_steps = data->has_steps,
        .seed = data->seed,
        .rules_version = data->rules,
        .has_unknown_rules = !rules_are_known(data->rules),
        .first_tick = replay->parts.at[0]->first_tick,
        .ticks = data->ticks,
        .part_count = replay->parts.count,
        .event_count = event_count,
        .line_count = replay->line_count,
        .cut_line = replay->coming ? replay->line_count : data->cut_line,
        .stale_state_line = stale_state_line,
        .open_size = replay->open_size,
        .stage = replay->coming ? KOMA_REPLAY_IN_EVENTS : replay->reader.stage,
    };
}

koma_status koma_replay_check_game(const koma_replay *replay, const koma_rules *rules,
                                   koma_error *error)
{
    return replay_check_game(replay_last_part(replay), rules, error) ? KOMA_OK : KOMA_BAD_ARGUMENT;
}

koma_map *koma_replay_open_map(const koma_replay *replay, const koma_map_def *def,
                               koma_error *error)
{
    return replay_open_map(replay_last_part(replay), def, error);
}

bool koma_replay_embeds(const koma_replay *replay, const koma_map *map)
{
    return replay_embeds(replay_last_part(replay), map);
}

static bool has_begun_by(const void *part, const void *tick)
{
    return (*(struct replay *const *)part)->first_tick <= *(const uint32_t *)tick;
}

uint32_t replay_part_at(const koma_replay *replay, uint32_t tick)
{
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the array's items are pointers. */
    const uint32_t begun = SEARCH_SORTED(&replay->parts, &tick, has_begun_by);
    return begun > 0 ? begun - 1 : 0;
}

void koma_replay_cut(koma_replay *replay, uint32_t tick)
{
    assert(!replay_last_part(replay)->has_steps);
    if (tick >= replay_last_part(replay)->ticks)
        return;
    for (const uint32_t kept = replay_part_at(replay, tick) + 1; replay->parts.count > kept;)
        destroy_part(replay->parts.at[--replay->parts.count]);
    struct replay *part = replay_last_part(replay);
    replay_end_at(part, tick > part->first_tick ? tick : part->first_tick);

    uint32_t count = 0;
    for (uint32_t i = 0; i < part->events.count; i++) {
        const struct replay_event event = part->events.at[i];
        const bool is_on_show = event.kind == REPLAY_JOIN || event.kind == REPLAY_QUIT ||
                                (event.kind == REPLAY_INPUT && event.input.kind == KOMA_INPUT_VIEW);
        if (event.tick < part->ticks || is_on_show)
            part->events.at[count++] = event;
        else
            part->states.count -= event.kind == REPLAY_STATE;
    }
    part->events.count = count;
}
