#include "core/replay/state_reader.h"

#include "core/replay/recorder.h"
#include "core/replay/seal.h"

bool state_read_opening(struct reader *reader, struct words *words, uint32_t tick)
{
    if (!reader->replay->is_recording)
        return words_fail(words, words_next(words),
                          "only a replay that embeds its map may have a saved state");
    reader->state = (struct replay_state){.tick = tick,
                                          .line = words->line.place.line,
                                          .text.first = reader->replay->state_texts.bytes.count};
    return reader_take_hash(words, &reader->state.seal) && words_end(words);
}

bool state_read_row(struct reader *reader, const struct words *words, const char *row)
{
    const struct word text = {row, (size_t)(line_end(&words->line) - row)};
    struct buffer *texts = &reader->replay->state_texts;
    buffer_add(texts, text.text, text.length);
    buffer_text(texts, "\n");
    return report_allocated(words->report, !texts->failed) &&
           (!word_spells(text, "end") || state_close(reader, words));
}

/* A digest is taken over the lines that a recorder writes, so the events are spelt again. False
 * when memory runs out. */
static bool digest_new_events(struct reader *reader)
{
    const struct replay *replay = reader->replay;
    const struct buffer *map = &replay->map_text;
    if (reader->digested_events == 0)
        reader->digest = digest_header(replay, replay->rules, map->bytes.at, map->bytes.count);
    struct recorder speller = {.digest = reader->digest};
    for (; reader->digested_events < replay->events.count; reader->digested_events++) {
        const struct replay_event *event = &replay->events.at[reader->digested_events];
        speller.tick = event->tick;
        recorder_copy(&speller, replay, event);
        buffer_clear(&speller.text);
    }
    reader->digest = speller.digest;
    const bool spelt = !speller.text.failed;
    buffer_free(&speller.text);
    return spelt;
}

bool state_close(struct reader *reader, const struct words *words)
{
    struct replay *replay = reader->replay;
    struct replay_state state = reader->state;
    reader->state.line = reader->open_comments = 0;
    state.text.count = replay->state_texts.bytes.count - state.text.first;
    const struct replay_event event = {.tick = state.tick,
                                       .line = state.line,
                                       .kind = REPLAY_STATE,
                                       .state = replay->states.count};
    if (!report_allocated(words->report,
                          digest_new_events(reader) &&
                              ARRAY_RESERVE(&replay->states, replay->states.count + 1) &&
                              ARRAY_PUSH(&replay->events, event)))
        return false;
    const struct word text = replay_state_text(replay, &state);
    state.is_stale =
        replay->has_steps || digest_lines(reader->digest, text.text, text.length) != state.seal;
    const uint32_t index = replay->states.count++;
    const struct replay_state before =
        index > 0 ? replay->states.at[index - 1] : (struct replay_state){.usable = NONE};
    state.usable = state.is_stale ? before.usable : index;
    state.first_stale_line =
        state.is_stale && !before.first_stale_line ? state.line : before.first_stale_line;
    replay->states.at[index] = state;
    return true;
}
