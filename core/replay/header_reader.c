#include "core/replay/header_reader.h"

#include "core/save/facts.h"

enum header {
    HEADER_MAP,
    HEADER_EMBED,
    HEADER_SEED,
    HEADER_RULES,
    HEADER_START,
    HEADER_GAME,
    HEADER_RESUME,
    HEADER_PAST,
};

const char *const HEADER_WORDS[HEADER_WORD_COUNT] = {"map",   "embed", "seed",   "rules",
                                                     "start", "game",  "resume", "past"};

bool header_check_fact(struct words words)
{
    return words_keyword(&words, words_next(&words), "fact", FACT_NAMES, FACT_KINDS,
                         &(uint32_t){0});
}

/* A map's name is relative to the replay's folder. */
static bool find_map_path(struct replay *replay)
{
    const char *own = replay_text(replay, replay->path);
    const char *name = replay_text(replay, replay->map_name);
    const char *slash = strrchr(own, '/');
    struct buffer path = {0};
    buffer_add(&path, own, slash && *name != '/' ? (size_t)(slash - own) + 1 : 0);
    buffer_add(&path, name, strlen(name) + 1);
    if (!path.failed)
        replay->map_path = replay_add_text(replay, path.bytes.at, path.bytes.count - 1);
    buffer_free(&path);
    return replay->map_path != 0;
}

/* A name is the rest of the line, or stands in quotes. */
static bool read_map_name(struct replay *replay, struct words *words)
{
    struct word name = {0};
    const bool quoted = !words_done(words) && *words->at == '"';
    if (quoted && !words_text(words, "map's name", &name))
        return false;
    if (!quoted)
        name = words_rest(words);
    if (name.length == 0)
        return words_fail(words, name, "the map's name is missing");

    replay->map_line = words->line.place.line;
    replay->map_name = replay_add_text(replay, name.text, name.length);
    if (replay->map_name && quoted) {
        char *copy = replay->strings.at + replay->map_name;
        copy[word_unescape(name, copy)] = '\0';
    }
    return report_allocated(words->report, replay->map_name && find_map_path(replay));
}

static bool read_game_name(struct replay *replay, struct words *words)
{
    const struct word name = words_next(words);
    if (name.length == 0)
        return words_fail(words, name, "the game's name is missing");
    replay->game_line = words->line.place.line;
    replay->game = replay_add_text(replay, name.text, name.length);
    return report_allocated(words->report, replay->game);
}

static bool read_start(struct replay *replay, struct words *words)
{
    struct excerpt fact;
    if (!header_check_fact(*words) || !replay_take_excerpt(replay, words, &fact) ||
        !report_allocated(words->report, ARRAY_PUSH(&replay->facts, fact)))
        return false;
    replay->start.count++;
    return true;
}

static bool read_resume(struct replay *replay, struct words *words)
{
    int32_t tick = 0;
    if (!words_next_integer(words, "tick", 0, KOMA_TICKS_MAX, &tick))
        return false;
    replay->state_line = words->line.place.line;
    replay->first_tick = replay->ticks = (uint32_t)tick;
    return true;
}

static bool read_past(struct replay *replay, struct words *words)
{
    int32_t tick = 0;
    const bool read = reader_take_hash(words, &replay->past.digest) &&
                      words_next_integer(words, "tick", 0, (int32_t)replay->first_tick, &tick);
    replay->past.state_tick = (uint32_t)tick;
    replay->past.is_given = true;
    return read;
}

static bool read_header_value(struct reader *reader, struct words *words, enum header header)
{
    struct replay *replay = reader->replay;
    int32_t rules = 0;
    switch (header) {
    case HEADER_MAP:
        return read_map_name(replay, words);
    case HEADER_EMBED:
        replay->is_recording = true;
        reader->stage = KOMA_REPLAY_IN_MAP;
        reader->rows = &replay->map_text;
        return read_map_name(replay, words);
    case HEADER_RESUME:
        reader->stage = KOMA_REPLAY_IN_MAP;
        reader->rows = &replay->state;
        return read_resume(replay, words);
    case HEADER_PAST:
        return read_past(replay, words);
    case HEADER_GAME:
        return read_game_name(replay, words);
    case HEADER_SEED:
        return words_unsigned(words, words_next(words), "seed", &replay->seed);
    case HEADER_RULES:
        if (!words_next_integer(words, "rules version", 0, INT32_MAX, &rules))
            return false;
        replay->rules = (uint32_t)rules;
        return true;
    case HEADER_START:
        return read_start(replay, words);
    }
    return false;
}

bool header_read_line(struct reader *reader, struct words *words)
{
    const struct word keyword = words_next(words);
    uint32_t header = 0;
    if (!words_keyword(words, keyword, "keyword", HEADER_WORDS, HEADER_WORD_COUNT, &header))
        return false;
    if (reader->stage != KOMA_REPLAY_IN_HEADER)
        return words_fail(words, keyword, "'%s' must come before the first event",
                          HEADER_WORDS[header]);

    const uint32_t group = header == HEADER_EMBED ? HEADER_MAP : header;
    if (header != HEADER_START && reader->headers_seen & 1U << group)
        return words_fail(words, keyword, "the replay has a '%s' line already",
                          HEADER_WORDS[group]);
    reader->headers_seen |= 1U << group;
    if (reader->headers_seen & 1U << HEADER_START && reader->headers_seen & 1U << HEADER_RESUME)
        return words_fail(words, keyword, "'start' and 'resume' cannot go together");
    return read_header_value(reader, words, (enum header)header) && words_end(words);
}

bool header_read_row(struct reader *reader, const struct words *words, const char *row)
{
    if (reader->stage != KOMA_REPLAY_IN_MAP)
        return words_fail(words, (struct word){row - 1, 1}, "a row must follow an 'embed' line");
    buffer_add(reader->rows, row, (size_t)(line_end(&words->line) - row));
    buffer_text(reader->rows, "\n");
    return report_allocated(words->report, !reader->rows->failed);
}
