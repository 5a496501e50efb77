#include "core/replay/reader.h"

#include <inttypes.h>
#include <string.h>

#include "core/base/words.h"
#include "core/input/input.h"
#include "core/map/limits.h"
#include "core/save/facts.h"

#define FORMAT_NAME "koma-replay"

enum header {
    HEADER_MAP,
    HEADER_EMBED,
    HEADER_SEED,
    HEADER_RULES,
    HEADER_START,
    HEADER_GAME,
    HEADER_RESUME,
};

static const char *const HEADERS[] = {"map", "embed", "seed", "rules", "start", "game", "resume"};

enum event_word {
    EVENT_CHECK,
    EVENT_POINTER,
    EVENT_VIEW,
    EVENT_CHOOSE,
    EVENT_RESTART,
    EVENT_SHARE,
    EVENT_SKIP,
    EVENT_EXPECT,
    EVENT_CHECKPOINT,
    EVENT_WAIT,
    EVENT_END,
};

static const char *const EVENT_WORDS[] = {"check",      "pointer", "view", "choose",
                                          "restart",    "share",   "skip", "expect",
                                          "checkpoint", "wait",    "end"};

enum {
    HASH_DIGITS = 16
};

static bool take_integer(struct words *words, const char *what, int32_t low, int32_t high,
                         int32_t *value)
{
    return words_integer(words, words_next(words), what, low, high, value);
}

static bool take_excerpt(struct replay *replay, struct words *words, struct excerpt *excerpt)
{
    const struct word rest = words_rest(words);
    const uint32_t offset = (uint32_t)(rest.text - words->line.text);
    const replay_string line = replay_add_text(replay, words->line.text, offset + rest.length);
    *excerpt = (struct excerpt){line + offset, words->line.place.line, offset};
    return report_allocated(words->report, line);
}

/* Only a fact's first word can be checked without a map. */
static bool check_fact(struct words words)
{
    return words_keyword(&words, words_next(&words), "fact", FACT_NAMES, FACT_KINDS,
                         &(uint32_t){0});
}

/* ---- The header ---- */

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
    if (!check_fact(*words) || !take_excerpt(replay, words, &fact) ||
        !report_allocated(words->report, ARRAY_PUSH(&replay->facts, fact)))
        return false;
    replay->start.count++;
    return true;
}

static bool read_resume(struct replay *replay, struct words *words)
{
    int32_t tick = 0;
    if (!take_integer(words, "tick", 0, KOMA_TICKS_MAX, &tick))
        return false;
    replay->state_line = words->line.place.line;
    replay->first_tick = replay->ticks = (uint32_t)tick;
    return true;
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
    case HEADER_GAME:
        return read_game_name(replay, words);
    case HEADER_SEED:
        return words_unsigned(words, words_next(words), "seed", &replay->seed);
    case HEADER_RULES:
        if (!take_integer(words, "rules version", 0, INT32_MAX, &rules))
            return false;
        replay->rules = (uint32_t)rules;
        return true;
    case HEADER_START:
        return read_start(replay, words);
    }
    return false;
}

static bool is_event(struct word word)
{
    return *word.text == '+' || *word.text == '-' ||
           word_find(word, EVENT_WORDS, LENGTH(EVENT_WORDS)) != NONE;
}

static bool read_header(struct reader *reader, struct words *words)
{
    const struct word keyword = words_next(words);
    if (is_event(keyword))
        return words_fail(words, keyword, "an event starts with its tick, as in '%" PRIu32 " %.*s'",
                          reader->replay->ticks, WORD_ARGS(keyword));
    uint32_t header = 0;
    if (!words_keyword(words, keyword, "keyword", HEADERS, LENGTH(HEADERS), &header))
        return false;
    if (reader->stage != KOMA_REPLAY_IN_HEADER)
        return words_fail(words, keyword, "'%s' must come before the first event", HEADERS[header]);

    const uint32_t group = header == HEADER_EMBED ? HEADER_MAP : header;
    if (header != HEADER_START && reader->headers_seen & 1U << group)
        return words_fail(words, keyword, "the replay has a '%s' line already", HEADERS[group]);
    reader->headers_seen |= 1U << group;
    if (reader->headers_seen & 1U << HEADER_START && reader->headers_seen & 1U << HEADER_RESUME)
        return words_fail(words, keyword, "'start' and 'resume' cannot go together");
    return read_header_value(reader, words, (enum header)header) && words_end(words);
}

static bool read_row(struct reader *reader, const struct words *words, const char *row)
{
    if (reader->stage != KOMA_REPLAY_IN_MAP)
        return words_fail(words, (struct word){row - 1, 1}, "a row must follow an 'embed' line");
    buffer_add(reader->rows, row, (size_t)(line_end(&words->line) - row));
    buffer_text(reader->rows, "\n");
    return report_allocated(words->report, !reader->rows->failed);
}

/* ---- Events ---- */

static bool add_event(struct replay *replay, struct words *words, struct replay_event event)
{
    event.line = words->line.place.line;
    if (replay->events.count == KOMA_REPLAY_EVENTS_MAX)
        return report_add(words->report, KOMA_OVER_LIMIT, words->line.place,
                          "a replay may have at most %d events", KOMA_REPLAY_EVENTS_MAX);
    return words_end(words) && report_allocated(words->report, ARRAY_PUSH(&replay->events, event));
}

static bool take_pointer(struct words *words, koma_input *input)
{
    return take_integer(words, "pointer's x", -KOMA_VIEW_MAX, KOMA_VIEW_MAX, &input->x) &&
           take_integer(words, "pointer's y", -KOMA_VIEW_MAX, KOMA_VIEW_MAX, &input->y);
}

static bool read_button(struct words *words, struct word word, koma_input *input)
{
    const struct word name = {word.text + 1, word.length - 1};
    uint32_t button = 0;
    if (!words_keyword(words, name, "button", BUTTON_NAMES, BUTTON_COUNT, &button))
        return false;
    input->kind = *word.text == '+' ? KOMA_INPUT_PRESS : KOMA_INPUT_RELEASE;
    input->button = (koma_button)button;
    return input->kind != KOMA_INPUT_PRESS || button != KOMA_POINTER || take_pointer(words, input);
}

static bool take_share(struct words *words, koma_input *input)
{
    uint32_t button = 0;
    if (!words_keyword(words, words_next(words), "direction", BUTTON_NAMES, KOMA_DOWN + 1, &button))
        return false;
    *input = (koma_input){.kind = KOMA_INPUT_SHARE, .button = (koma_button)button};
    return take_integer(words, "share", 1, FULL_SHARE, &input->x);
}

static bool take_hash(struct words *words, uint64_t *hash)
{
    static const char DIGITS[HASH_DIGITS + 1] = "0123456789abcdef";
    const struct word word = words_next(words);
    bool valid = word.length == HASH_DIGITS;
    *hash = 0;
    for (size_t i = 0; valid && i < word.length; i++) {
        const char *digit = memchr(DIGITS, ascii_lower(word.text[i]), HASH_DIGITS);
        valid = digit != NULL;
        *hash = *hash << 4 | (uint64_t)(valid ? digit - DIGITS : 0);
    }
    return valid || words_fail(words, word, "a hash is %d hexadecimal digits", HASH_DIGITS);
}

/* Fills in the event of a verb that makes one. */
static bool read_arguments(struct replay *replay, struct words *words, enum event_word verb,
                           struct replay_event *event)
{
    koma_input *input = &event->input;
    int32_t choice = 0;
    switch (verb) {
    case EVENT_CHECK:
        event->kind = REPLAY_CHECK;
        return take_hash(words, &event->hash);
    case EVENT_EXPECT:
        event->kind = REPLAY_EXPECT;
        if (words_done(words))
            return words_fail(words, words_next(words), "the condition is missing");
        return take_excerpt(replay, words, &event->source);
    case EVENT_POINTER:
        input->kind = KOMA_INPUT_POINT;
        return take_pointer(words, input);
    case EVENT_VIEW:
        input->kind = KOMA_INPUT_VIEW;
        return take_integer(words, "view's width", 1, KOMA_VIEW_MAX, &input->x) &&
               take_integer(words, "view's height", 1, KOMA_VIEW_MAX, &input->y);
    case EVENT_CHOOSE:
        if (!take_integer(words, "choice", 1, KOMA_CHOICE_MAX, &choice))
            return false;
        *input = (koma_input){.kind = KOMA_INPUT_CHOOSE, .choice = (uint32_t)choice};
        return true;
    case EVENT_RESTART:
        input->kind = KOMA_INPUT_RESTART;
        return true;
    case EVENT_SHARE:
        return take_share(words, input);
    case EVENT_SKIP:
        input->kind = KOMA_INPUT_SKIP;
        return true;
    case EVENT_CHECKPOINT:
    case EVENT_WAIT:
    case EVENT_END:
        break;
    }
    return false;
}

static bool read_verb(struct reader *reader, struct words *words, uint32_t tick)
{
    struct replay_event event = {.tick = tick, .kind = REPLAY_INPUT};
    if (words_done(words))
        return words_fail(words, words_next(words),
                          "the event is missing; to let time pass, write '%" PRIu32 " wait'", tick);
    const struct word word = words_next(words);
    if (*word.text == '+' || *word.text == '-')
        return read_button(words, word, &event.input) && add_event(reader->replay, words, event);

    uint32_t verb = word_find(word, EVENT_WORDS, LENGTH(EVENT_WORDS));
    if (verb == NONE && word_find(word, BUTTON_NAMES, BUTTON_COUNT) != NONE)
        return words_fail(words, word, "write +%.*s for a press, or -%.*s for a release",
                          WORD_ARGS(word), WORD_ARGS(word));
    if (verb == NONE)
        return words_keyword(words, word, "event", EVENT_WORDS, LENGTH(EVENT_WORDS), &verb);
    if (verb == EVENT_CHECKPOINT)
        return check_fact(*words);
    if (verb == EVENT_END)
        reader->stage = KOMA_REPLAY_ENDED;
    if (verb == EVENT_END || verb == EVENT_WAIT)
        return words_end(words);
    return read_arguments(reader->replay, words, (enum event_word)verb, &event) &&
           add_event(reader->replay, words, event);
}

static bool read_event(struct reader *reader, struct words *words)
{
    struct replay *replay = reader->replay;
    const struct word number = words_next(words);
    int32_t given = 0;
    if (!words_integer(words, number, "tick", 0, KOMA_TICKS_MAX, &given))
        return false;
    const uint32_t tick = (uint32_t)given;
    if (tick < replay->ticks)
        return words_fail(words, number,
                          "tick %" PRIu32 " comes after tick %" PRIu32 "; ticks must not decrease",
                          tick, replay->ticks);
    reader->stage = KOMA_REPLAY_IN_EVENTS;

    /* Comments belong to the line below them. */
    for (; reader->open_comments > 0; reader->open_comments--)
        replay->events.at[replay->events.count - reader->open_comments].tick = tick;
    if (!read_verb(reader, words, tick))
        return false;
    replay->ticks = tick;
    return true;
}

static bool read_comment(struct reader *reader, struct words *words)
{
    struct replay *replay = reader->replay;
    struct replay_event event = {.tick = replay->ticks, .kind = REPLAY_COMMENT};
    reader->open_comments++;
    return take_excerpt(replay, words, &event.source) && add_event(replay, words, event);
}

/* ---- Lines ---- */

static bool starts_with_number(const struct words *words)
{
    const char *digit = words->at + (*words->at == '-' && words->at + 1 < line_end(&words->line));
    return *digit >= '0' && *digit <= '9';
}

static bool read_line(struct reader *reader, const struct line *line, struct words *words)
{
    if (reader->stage == KOMA_REPLAY_EMPTY && line_has_content(line)) {
        reader->stage = KOMA_REPLAY_IN_HEADER;
        return words_header(words, FORMAT_NAME, REPLAY_FORMAT_VERSION);
    }
    if (line->length > KOMA_REPLAY_LINE_MAX_BYTES &&
        !(reader->stage == KOMA_REPLAY_IN_MAP && line_row(line)))
        return report_add(words->report, KOMA_OVER_LIMIT, line->place,
                          "a line may have at most %d bytes", KOMA_REPLAY_LINE_MAX_BYTES);
    if (reader->stage == KOMA_REPLAY_EMPTY || words_done(words))
        return true;
    if ((reader->replay->is_recording || reader->replay->number > 0) && !line->has_newline) {
        reader->replay->cut_line = line->place.line;
        return true;
    }
    if (!line_check(line, words->report))
        return false;
    if (!line_has_content(line))
        return read_comment(reader, words);
    if (reader->stage == KOMA_REPLAY_ENDED)
        return words_fail(words, words_rest(words), "nothing may follow the 'end' line");

    const char *row = line_row(line);
    if (row)
        return read_row(reader, words, row);
    if (reader->stage == KOMA_REPLAY_IN_MAP)
        reader->stage = KOMA_REPLAY_IN_HEADER;
    struct words comment = {*line, line_end(&words->line), words->report};
    if (!words_done(&comment) && !read_comment(reader, &comment))
        return false;
    return starts_with_number(words) ? read_event(reader, words) : read_header(reader, words);
}

bool reader_meets_next_part(const struct reader *reader, const struct line *line)
{
    if (!reader->replay->is_recording || !line->has_newline || line->length < strlen(FORMAT_NAME) ||
        ascii_lower(*line->text) != *FORMAT_NAME)
        return false;
    struct words words = words_of(line, NULL);
    return words_accept(&words, FORMAT_NAME);
}

bool reader_take_line(struct reader *reader, const struct line *line, koma_error *error)
{
    /* The path is filled in after a mistake: a pointer to it would dangle as the strings grow. */
    struct report report = report_into(error, 1);
    struct words words = words_of(line, &report);
    if (read_line(reader, line, &words))
        return true;
    if (error)
        printable_copy(error->file, sizeof error->file,
                       replay_text(reader->replay, reader->replay->path));
    return false;
}

bool reader_finish(const struct reader *reader, koma_error *error)
{
    const struct place place = {replay_text(reader->replay, reader->replay->path), 1, 0};
    return reader->stage != KOMA_REPLAY_EMPTY ||
           error_set(error, KOMA_MALFORMED, place,
                     "the file is empty; a replay begins with '%s %d'", FORMAT_NAME,
                     REPLAY_FORMAT_VERSION);
}
