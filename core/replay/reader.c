#include "core/replay/reader.h"

#include <inttypes.h>
#include <string.h>

#include "core/base/nearest.h"
#include "core/base/words.h"
#include "core/input/input.h"
#include "core/map/limits.h"
#include "core/replay/header_reader.h"
#include "core/replay/state_reader.h"
#include "core/replay/step_reader.h"
#include "core/state/seats.h"

#define FORMAT_NAME "koma-replay"

enum event_word {
    EVENT_CHECK,
    EVENT_POINTER,
    EVENT_VIEW,
    EVENT_CHOOSE,
    EVENT_RESTART,
    EVENT_STRENGTH,
    EVENT_SKIP,
    EVENT_EXPECT,
    EVENT_KEEP,
    EVENT_CHECKPOINT,
    EVENT_WAIT,
    EVENT_END,
    EVENT_TAP,
    EVENT_HOLD,
    EVENT_UNTIL,
    EVENT_CLICK,
    EVENT_DISMISS,
    EVENT_ANSWER,
    EVENT_SCROLL,
    EVENT_TYPE,
    EVENT_ERASE,
    EVENT_JOIN,
    EVENT_QUIT,
    EVENT_STATE,
};

static const char *const EVENT_WORDS[] = {
    "check",   "pointer",    "view",   "choose", "restart", "strength", "skip",  "expect",
    "keep",    "checkpoint", "wait",   "end",    "tap",     "hold",     "until", "click",
    "dismiss", "answer",     "scroll", "type",   "erase",   "join",     "quit",  "state"};

enum {
    HASH_DIGITS = 16
};

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static struct word first_word(const struct words *words)
{
    struct words line = words_of(&words->line, NULL);
    return words_next(&line);
}

/* An unknown word counts as a header's if it is nearer to one of those than to an event's. */
static bool starts_header(const struct words *words)
{
    if (is_digit(*words->at) || *words->at == '+' || *words->at == '-' || *words->at == '@')
        return false;
    const struct word word = first_word(words);
    if (word_find(word, EVENT_WORDS, LENGTH(EVENT_WORDS)) != NONE)
        return false;
    struct nearest nearest = nearest_to(word.text, word.length);
    for (size_t i = 0; i < HEADER_WORD_COUNT; i++)
        nearest_offer(&nearest, HEADER_WORDS[i]);
    const char *header = nearest.best;
    for (size_t i = 0; i < LENGTH(EVENT_WORDS); i++)
        nearest_offer(&nearest, EVENT_WORDS[i]);
    return word_find(word, HEADER_WORDS, HEADER_WORD_COUNT) != NONE ||
           (header && nearest.best == header);
}

/* ---- Events ---- */

static bool add_event(struct replay *replay, struct words *words, struct replay_event event)
{
    event.line = words->line.place.line;
    if (replay->events.count >= KOMA_REPLAY_EVENTS_MAX)
        return report_add(words->report, KOMA_OVER_LIMIT, words->line.place,
                          "a replay may have at most %d events", KOMA_REPLAY_EVENTS_MAX);
    return words_end(words) && report_allocated(words->report, ARRAY_PUSH(&replay->events, event));
}

static bool take_pointer(struct words *words, koma_input *input)
{
    return words_next_integer(words, "pointer's x", -KOMA_VIEW_MAX, KOMA_VIEW_MAX, &input->x) &&
           words_next_integer(words, "pointer's y", -KOMA_VIEW_MAX, KOMA_VIEW_MAX, &input->y);
}

/* Whether a map has a button of this name is found when the replay runs on one. */
static bool read_own_button(struct replay *replay, struct words *words, struct word name,
                            uint32_t *button)
{
    uint32_t index = 0;
    if (name.length == 0 || word_compound_length(name) != name.length)
        return words_unknown(words, name, "button", NULL);
    while (index < replay->button_count &&
           !word_spells(name, replay_text(replay, replay->buttons[index].text)))
        index++;
    *button = KOMA_OWN_BUTTON + index;
    if (index < replay->button_count)
        return true;
    if (index == OWN_BUTTONS_MAX)
        return words_fail(words, name, "a game has at most %d buttons of its own", OWN_BUTTONS_MAX);
    struct words alone = {.line = words->line, .at = name.text, .report = words->report};
    alone.line.length = (size_t)(name.text + name.length - alone.line.text);
    return replay_take_excerpt(replay, &alone, &replay->buttons[replay->button_count++]);
}

static bool read_button(struct replay *replay, struct words *words, struct word name,
                        koma_input_kind kind, koma_input *input)
{
    uint32_t button = word_find(name, BUTTON_NAMES, BUTTON_COUNT);
    if (button == NONE && !read_own_button(replay, words, name, &button))
        return false;
    input->kind = kind;
    input->button = (koma_button)button;
    return input->kind != KOMA_INPUT_PRESS || button != KOMA_POINTER || take_pointer(words, input);
}

static bool take_strength(struct words *words, koma_input *input)
{
    uint32_t button = 0;
    if (!words_keyword(words, words_next(words), "direction", BUTTON_NAMES, KOMA_DOWN + 1, &button))
        return false;
    *input = (koma_input){.kind = KOMA_INPUT_STRENGTH, .button = (koma_button)button};
    return words_next_integer(words, "strength", 1, FULL_STRENGTH, &input->x);
}

bool reader_take_hash(struct words *words, uint64_t *hash)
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

static bool read_seat(const struct words *words, struct word word, uint32_t *seat)
{
    int32_t number = 1;
    const bool valid = words_integer(words, word, "player", 1, KOMA_PLAYERS_MAX, &number);
    *seat = (uint32_t)number - 1;
    return valid;
}

/* With no name, a stranger joins. */
static bool take_player_name(struct replay *replay, struct words *words, struct excerpt *name)
{
    char plain[KOMA_NAME_MAX + 1] = "";
    if (!words_done(words) && !player_name_read(words, plain))
        return false;
    name->text = replay_add_text(replay, plain, strlen(plain));
    return !*plain || report_allocated(words->report, name->text != 0);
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
        return reader_take_hash(words, &event->hash);
    case EVENT_EXPECT:
        event->kind = REPLAY_EXPECT;
        if (words_done(words))
            return words_fail(words, words_next(words), "the condition is missing");
        return replay_take_excerpt(replay, words, &event->source);
    case EVENT_KEEP:
        event->kind = REPLAY_KEEP;
        return words_name(words, words_next(&(struct words){.line = words->line, .at = words->at}),
                          "variable") &&
               replay_take_excerpt(replay, words, &event->source);
    case EVENT_JOIN:
    case EVENT_QUIT:
        event->kind = verb == EVENT_JOIN ? REPLAY_JOIN : REPLAY_QUIT;
        return read_seat(words, words_next(words), &event->seat) &&
               (verb == EVENT_QUIT || take_player_name(replay, words, &event->source));
    case EVENT_POINTER:
        input->kind = KOMA_INPUT_POINT;
        return take_pointer(words, input);
    case EVENT_VIEW:
        input->kind = KOMA_INPUT_VIEW;
        return words_next_integer(words, "view's width", 1, KOMA_VIEW_MAX, &input->x) &&
               words_next_integer(words, "view's height", 1, KOMA_VIEW_MAX, &input->y);
    case EVENT_CHOOSE:
        if (!words_next_integer(words, "choice", 1, KOMA_OFFER_MAX, &choice))
            return false;
        *input = (koma_input){.kind = KOMA_INPUT_CHOOSE, .choice = (uint32_t)choice};
        return true;
    case EVENT_RESTART:
        input->kind = KOMA_INPUT_RESTART;
        return true;
    case EVENT_STRENGTH:
        return take_strength(words, input);
    case EVENT_SKIP:
        input->kind = KOMA_INPUT_SKIP;
        return true;
    case EVENT_SCROLL:
        input->kind = KOMA_INPUT_SCROLL;
        return words_next_integer(words, "number of choices", -KOMA_OFFER_MAX, KOMA_OFFER_MAX,
                                  &input->y);
    case EVENT_ERASE:
        input->kind = KOMA_INPUT_ERASE;
        return true;
    case EVENT_TYPE:
    case EVENT_ANSWER:
    case EVENT_CHECKPOINT:
    case EVENT_STATE:
    case EVENT_WAIT:
    case EVENT_END:
    case EVENT_TAP:
    case EVENT_HOLD:
    case EVENT_UNTIL:
    case EVENT_CLICK:
    case EVENT_DISMISS:
        break;
    }
    return false;
}

static bool read_tap(struct replay *replay, struct words *words, struct replay_event event)
{
    if (!read_button(replay, words, words_next(words), KOMA_INPUT_PRESS, &event.input) ||
        !add_event(replay, words, event))
        return false;
    event.input = (koma_input){.kind = KOMA_INPUT_RELEASE, .button = event.input.button};
    return add_event(replay, words, event);
}

/* Stands for an event for each code point. */
static bool read_typing(struct replay *replay, struct words *words, struct replay_event event)
{
    struct typed_text text;
    if (!typed_text_read(words, &text))
        return false;
    for (uint32_t i = 0; i < text.count; i++) {
        event.input = (koma_input){.kind = KOMA_INPUT_TYPE, .x = text.codes[i]};
        if (!add_event(replay, words, event))
            return false;
    }
    return true;
}

static bool read_step(struct reader *reader, struct words *words, enum step_verb verb,
                      uint32_t tick)
{
    struct replay_event event = {.tick = tick, .kind = REPLAY_STEP, .seat = reader->seat};
    if (!step_read(reader->replay, words, verb, &event.step) ||
        !add_event(reader->replay, words, event))
        return false;
    reader->replay->has_steps = reader->follows_step = true;
    return true;
}

/* Stands for three lines: a press, an `until`, and a release. */
static bool read_hold(struct reader *reader, struct words *words, struct replay_event event)
{
    struct replay *replay = reader->replay;
    if (!read_button(replay, words, words_next(words), KOMA_INPUT_PRESS, &event.input))
        return false;
    if (!words_accept(words, "until"))
        return words_fail(words, words_next(words), "write 'hold BUTTON until CONDITION'");
    struct words done = *words;
    words_rest(&done);
    if (!add_event(replay, &done, event) || !read_step(reader, words, STEP_UNTIL, event.tick))
        return false;
    event.input = (koma_input){.kind = KOMA_INPUT_RELEASE, .button = event.input.button};
    return add_event(replay, &done, event);
}

/* Moves `*finish` on from the line's tick, if the line takes a known time. */
static bool read_verb(struct reader *reader, struct words *words, uint32_t *finish)
{
    const uint32_t tick = *finish;
    struct replay_event event = {.tick = tick, .kind = REPLAY_INPUT, .seat = reader->seat};
    if (words_done(words))
        return words_fail(words, words_next(words),
                          "the event is missing; to let time pass, write '%.*s wait'",
                          WORD_ARGS(first_word(words)));
    const struct word word = words_next(words);
    if (*word.text == '+' || *word.text == '-')
        return read_button(reader->replay, words, (struct word){word.text + 1, word.length - 1},
                           *word.text == '+' ? KOMA_INPUT_PRESS : KOMA_INPUT_RELEASE,
                           &event.input) &&
               add_event(reader->replay, words, event);

    uint32_t verb = word_find(word, EVENT_WORDS, LENGTH(EVENT_WORDS));
    if (verb == NONE && word_find(word, BUTTON_NAMES, BUTTON_COUNT) != NONE)
        return words_fail(words, word,
                          "write +%.*s for a press, -%.*s for a release, or 'tap %.*s' for both",
                          WORD_ARGS(word), WORD_ARGS(word), WORD_ARGS(word));
    if (verb == NONE)
        return words_keyword(words, word, "event", EVENT_WORDS, LENGTH(EVENT_WORDS), &verb);
    const uint32_t step = word_find(word, STEP_VERBS, STEP_CHOOSE + 1);
    const bool has_text = !words_done(words) && *words->at == '"';
    if (step != NONE && (step != STEP_CHOOSE || has_text))
        return read_step(reader, words, (enum step_verb)step, tick);
    *finish += verb == EVENT_TAP;
    if (verb == EVENT_TAP)
        return read_tap(reader->replay, words, event);
    if (verb == EVENT_TYPE)
        return read_typing(reader->replay, words, event);
    if (verb == EVENT_HOLD)
        return read_hold(reader, words, event);
    if (verb == EVENT_CHECKPOINT)
        return header_check_fact(*words);
    if (verb == EVENT_STATE)
        return state_read_opening(reader, words, tick);
    if (verb == EVENT_END)
        reader->stage = KOMA_REPLAY_ENDED;
    if (verb == EVENT_END || verb == EVENT_WAIT)
        return words_end(words);
    return read_arguments(reader->replay, words, (enum event_word)verb, &event) &&
           add_event(reader->replay, words, event);
}

/* Takes a line's first word if that is a tick, or `+N`. With neither it is `+0`. */
static bool read_time(const struct replay *replay, struct words *words, uint32_t *tick,
                      bool *is_numbered)
{
    struct word number = words_next(words);
    const size_t sign = number.length > 1 && (*number.text == '+' || *number.text == '-');
    *tick = replay->ticks;
    *is_numbered = is_digit(number.text[sign]) && *number.text != '+';
    if (!is_digit(number.text[sign])) {
        words->at = number.text;
        return true;
    }
    int32_t given = 0;
    if (!*is_numbered) {
        number = (struct word){number.text + 1, number.length - 1};
        const int32_t most = (int32_t)KOMA_TICKS_MAX - (int32_t)replay->ticks;
        const bool valid = words_integer(words, number, "number of ticks", 0, most, &given);
        *tick += (uint32_t)given;
        return valid;
    }
    if (!words_integer(words, number, "tick", 0, KOMA_TICKS_MAX, &given))
        return false;
    *tick = (uint32_t)given;
    return *tick >= replay->ticks ||
           words_fail(words, number,
                      "tick %" PRIu32 " comes after tick %" PRIu32 "; ticks must not decrease",
                      *tick, replay->ticks);
}

static bool read_event(struct reader *reader, struct words *words)
{
    struct replay *replay = reader->replay;
    uint32_t tick = 0;
    bool is_numbered = false;
    if (!read_time(replay, words, &tick, &is_numbered))
        return false;
    reader->seat = 0;
    if (!words_done(words) && *words->at == '@') {
        words->at++;
        if (!read_seat(words, words_next(words), &reader->seat))
            return false;
    }
    reader->stage = KOMA_REPLAY_IN_EVENTS;

    if (is_numbered && reader->follows_step) {
        const struct replay_event event = {.tick = replay->ticks,
                                           .line = words->line.place.line,
                                           .kind = REPLAY_NUMBERED,
                                           .numbered_tick = tick};
        if (!report_allocated(words->report, ARRAY_PUSH(&replay->events, event)))
            return false;
        reader->follows_step = false;
        reader->open_comments = 0;
    }
    /* Comments belong to the line below them. */
    for (; reader->open_comments > 0; reader->open_comments--)
        replay->events.at[replay->events.count - reader->open_comments].tick = tick;
    if (!read_verb(reader, words, &tick))
        return false;
    replay->ticks = tick;
    return true;
}

static bool read_comment(struct reader *reader, struct words *words)
{
    struct replay *replay = reader->replay;
    struct replay_event event = {.tick = replay->ticks, .kind = REPLAY_COMMENT};
    reader->open_comments++;
    return replay_take_excerpt(replay, words, &event.source) && add_event(replay, words, event);
}

/* ---- Lines ---- */

/* A kept list may be as long as one in a saved state. */
static bool is_keep(struct words words)
{
    words_next(&words);
    return words_accept(&words, "keep");
}

static bool read_line(struct reader *reader, const struct line *line, struct words *words)
{
    if (reader->stage == KOMA_REPLAY_EMPTY && line_has_content(line)) {
        reader->stage = KOMA_REPLAY_IN_HEADER;
        return words_header(words, FORMAT_NAME, REPLAY_FORMAT_VERSION);
    }
    /* Its rows are most of a long file, and are checked if it is ever loaded. */
    if (reader->state.line && line->has_newline && line_row(line))
        return state_read_row(reader, words, line_row(line));
    if (line->length > KOMA_REPLAY_LINE_MAX_BYTES && !is_keep(*words) &&
        !((reader->stage == KOMA_REPLAY_IN_MAP || reader->state.line) && line_row(line)))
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

    if (reader->state.line && !state_close(reader, words))
        return false;

    const char *row = line_row(line);
    if (row)
        return header_read_row(reader, words, row);
    if (reader->stage == KOMA_REPLAY_IN_MAP)
        reader->stage = KOMA_REPLAY_IN_HEADER;
    struct words comment = {.line = *line, .at = line_end(&words->line), .report = words->report};
    if (!words_done(&comment) && !read_comment(reader, &comment))
        return false;
    return starts_header(words) ? header_read_line(reader, words) : read_event(reader, words);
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
