#include "core/replay/replay.h"

#include <string.h>

#include "core/base/search.h"
#include "core/koma_rules.h"
#include "core/koma_save.h"
#include "core/map/map.h"

const char *const STEP_VERBS[] = {
    [STEP_UNTIL] = "until",   [STEP_CLICK] = "click",   [STEP_DISMISS] = "dismiss",
    [STEP_ANSWER] = "answer", [STEP_CHOOSE] = "choose", [STEP_DISMISS_UNTIL] = "dismiss until"};

bool replay_init(struct replay *replay, const char *path, koma_error *error)
{
    *replay = (struct replay){.rules = KOMA_RULES_VERSION};
    if (ARRAY_PUSH(&replay->strings, '\0'))
        replay->path = replay_add_text(replay, path, strlen(path));
    return replay->path || error_no_memory(error);
}

void replay_free(struct replay *replay)
{
    ARRAY_FREE(&replay->strings);
    buffer_free(&replay->map_text);
    buffer_free(&replay->state);
    ARRAY_FREE(&replay->events);
    ARRAY_FREE(&replay->states);
    buffer_free(&replay->state_texts);
    ARRAY_FREE(&replay->facts);
}

replay_string replay_add_text(struct replay *replay, const char *text, size_t length)
{
    const replay_string start = replay->strings.count;
    if (!ARRAY_RESIZE(&replay->strings, start + length + 1))
        return 0;
    memcpy(replay->strings.at + start, text, length);
    replay->strings.at[start + length] = '\0';
    return start;
}

bool replay_take_excerpt(struct replay *replay, struct words *words, struct excerpt *excerpt)
{
    const struct word rest = words_rest(words);
    const uint32_t offset = (uint32_t)(rest.text - words->line.text);
    const replay_string line = replay_add_text(replay, words->line.text, offset + rest.length);
    *excerpt = (struct excerpt){line + offset, words->line.place.line, offset};
    return report_allocated(words->report, line);
}

struct words replay_words(const struct replay *replay, struct excerpt excerpt,
                          struct report *report)
{
    const char *text = replay_text(replay, excerpt.text);
    const struct line line = {.text = text - excerpt.offset,
                              .length = excerpt.offset + strlen(text),
                              .place = {replay_text(replay, replay->path), excerpt.line, 0}};
    return (struct words){.line = line, .at = text, .report = report};
}

bool replay_start_at(struct replay *replay, const koma_world *world)
{
    char *text = NULL;
    const size_t size = koma_world_save(world, &text, &(size_t){0});
    buffer_add(&replay->state, text, size);
    free(text);
    replay->seed = koma_world_describe(world).seed;
    replay->first_tick = replay->ticks = koma_world_tick(world);
    return size > 0 && !replay->state.failed;
}

static bool happens_by(const void *event, const void *tick)
{
    return ((const struct replay_event *)event)->tick <= *(const uint32_t *)tick;
}

uint32_t replay_events_by(const struct replay *replay, uint32_t tick)
{
    return SEARCH_SORTED(&replay->events, &tick, happens_by);
}

void replay_end_at(struct replay *replay, uint32_t tick)
{
    while (replay->events.count > 0 && replay->events.at[replay->events.count - 1].tick > tick)
        replay->states.count -= replay->events.at[--replay->events.count].kind == REPLAY_STATE;
    replay->ticks = tick;
}

bool replay_adopt_buttons(struct replay *replay, const koma_map *map)
{
    for (uint32_t i = 0; i < map->buttons.count; i++) {
        const char *name = map_name(map, NAME_BUTTON, i);
        replay->buttons[i] = (struct excerpt){.text = replay_add_text(replay, name, strlen(name))};
        if (!replay->buttons[i].text)
            return false;
    }
    replay->button_count = map->buttons.count;
    return true;
}

bool replay_add_start(struct replay *replay, const char *fact, size_t length)
{
    const struct excerpt excerpt = {.text = replay_add_text(replay, fact, length)};
    if (!excerpt.text || !ARRAY_PUSH(&replay->facts, excerpt))
        return false;
    replay->start.count++;
    return true;
}

bool replay_add_starts(struct replay *replay, const char *facts, size_t size)
{
    struct lines lines = lines_of(size > 0 ? facts : "", size, NULL);
    for (struct line line; lines_next(&lines, &line);)
        if (line_has_content(&line) && !replay_add_start(replay, line.text, line.length))
            return false;
    return true;
}

static struct place map_place(const struct replay *replay)
{
    return (struct place){.file = replay_text(replay, replay->path), .line = replay->map_line};
}

bool replay_check_game(const struct replay *replay, const koma_rules *rules, koma_error *error)
{
    const char *game = replay_text(replay, replay->game);
    const char *own = rules && rules->name ? rules->name : "";
    if (strcmp(game, own) == 0 || (!*game && !replay->is_recording))
        return true;
    if (!*game)
        return error_set(error, KOMA_BAD_ARGUMENT, map_place(replay),
                         "this was recorded with no rules in C, so it is not a game of \"%s\"; "
                         "run it with koma",
                         own);
    return error_set(error, KOMA_BAD_ARGUMENT,
                     (struct place){replay_text(replay, replay->path), replay->game_line, 0},
                     "this is a replay of the game \"%s\", which has rules in C; it needs that "
                     "game's own program",
                     game);
}

static koma_map *open_embedded_map(const struct replay *replay, const koma_rules *rules,
                                   koma_error *error)
{
    const koma_map_def def = {.path = replay_text(replay, replay->map_name),
                              .text = replay->map_text.bytes.count ? replay->map_text.bytes.at : "",
                              .size = replay->map_text.bytes.count,
                              .rules = rules};
    koma_error cause;
    koma_map *map = koma_map_create(&def, &cause);
    if (!map) {
        struct place place = map_place(replay);
        place.line += cause.line;
        error_set(error, cause.status, place, "in the embedded map: %s", cause.message);
    }
    return map;
}

static koma_map *open_named_map(const struct replay *replay, const koma_rules *rules,
                                koma_error *error)
{
    const char *path = replay_text(replay, replay->map_path);
    koma_error cause;
    koma_map *map = koma_map_create(&(koma_map_def){.path = path, .rules = rules}, &cause);
    if (!map && cause.line == 0)
        error_set(error, cause.status, map_place(replay), "map %s: %s", path, cause.message);
    else if (!map && error)
        *error = cause;
    return map;
}

koma_map *replay_open_map(const struct replay *replay, const koma_map_def *def, koma_error *error)
{
    const koma_rules *rules = def ? def->rules : NULL;
    if (!replay_check_game(replay, rules, error))
        return NULL;
    if (replay->is_recording)
        return open_embedded_map(replay, rules, error);
    if (def && (def->text || def->path))
        return koma_map_create(def, error);
    if (replay->map_name)
        return open_named_map(replay, rules, error);
    error_set(error, KOMA_MALFORMED, (struct place){replay_text(replay, replay->path), 1, 0},
              "the replay names no map; add a line such as 'map yard.map' after this one");
    return NULL;
}

bool replay_embeds(const struct replay *replay, const koma_map *map)
{
    const struct buffer *text = &replay->map_text;
    return text->bytes.count > 0 && map->source &&
           lines_equal(text->bytes.at, text->bytes.count, map->source, map->source_size);
}
