#include "tui/save/store.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "tui/files/files.h"
#include "tui/system/clock.h"

enum {
    /* Of a game that is not saved, at most this much of the recording is kept in memory. */
    UNSAVED_MAX_BYTES = 4 << 20,
    LEFT_ALONE_TICKS = 5 * 60 * KOMA_TICKS_PER_SECOND,
    CROWDED_STATES_PERCENT = 20,
};

static uint32_t present_tick(const struct store *store)
{
    return koma_world_tick(koma_recorder_world(store->recorder));
}

/* Saved states in the recording only make seeking quick. So they must not swell the file of a game
 * that is left running, nor push many older games out of a quota. */
static void limit_states(const struct store *store)
{
    const bool is_read = store->saves || store->record || store->copy;
    const bool is_left_alone = present_tick(store) - store->active_tick > LEFT_ALONE_TICKS;
    const uint32_t percent = store->saver.journal.is_crowded ? CROWDED_STATES_PERCENT : 100;
    koma_recorder_limit_states(store->recorder, is_read && !is_left_alone ? percent : 0);
}

void store_note_press(struct store *store)
{
    store->active_tick = present_tick(store);
    saver_note_press(&store->saver);
}

static void take_text(struct store *store)
{
    const koma_recording text = koma_recorder_text(store->recorder);
    buffer_add(&store->history.text, text.text, text.size);
    if (store->copy)
        buffer_add(store->copy, text.text, text.size);
    koma_recorder_clear(store->recorder);
    if (text.failed || store->history.text.failed) {
        output_give_up(&store->saver.output, ENOMEM);
        output_give_up(&store->recorded, ENOMEM);
    }
}

static uint64_t count_lines(const char *text, size_t size)
{
    uint64_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += text[i] == '\n';
    return count;
}

static void write_record(struct store *store)
{
    const struct history *history = &store->history;
    struct output *output = &store->recorded;
    const size_t size = (size_t)(history_size(history) - output->sent);
    const char *text = history->text.bytes.at + history->text.bytes.count - size;
    if (history_size(history) > KOMA_REPLAY_MAX_BYTES ||
        store->recorded_lines + count_lines(text, size) > KOMA_REPLAY_EVENTS_MAX) {
        output_give_up(output, EFBIG);
        return;
    }
    size_t sent = 0;
    output_note(output, files_write(fileno(store->record), text, size, &sent) ? 0 : errno);
    output->sent += sent;
    store->recorded_lines += count_lines(text, sent);
}

/* A game that is not saved can only be replayed from memory. So it forgets late, and keeps the
 * state from which the rest goes on. */
static void forget_history(struct store *store)
{
    if (!store->saves) {
        if (store->history.text.bytes.count < UNSAVED_MAX_BYTES)
            return;
        size_t size = 0;
        char *shortcut = koma_recorder_shortcut(store->recorder, &size);
        buffer_clear(&store->shortcut);
        if (shortcut)
            buffer_add(&store->shortcut, shortcut, size);
        free(shortcut);
    }
    history_forget(&store->history);
}

void store_flush(struct store *store)
{
    const bool was_unsaved = saver_trouble(&store->saver) != NULL;
    const bool was_unrecorded = store->recorded.failure != 0;
    take_text(store);
    saver_flush(&store->saver, &store->history, store->recorder);
    if (output_is_due(&store->recorded, &store->history))
        write_record(store);
    limit_states(store);

    if (was_unsaved && !saver_trouble(&store->saver))
        notices_add(store->notices, "This game is being saved again, with nothing lost.");
    if (was_unrecorded && !store->recorded.failure)
        notices_add(store->notices, "This game is being recorded again, with nothing lost.");
    if (!store->keeps_history && !output_is_behind(&store->saver.output, &store->history) &&
        !output_is_behind(&store->recorded, &store->history))
        forget_history(store);
}

bool store_read_recording(struct store *store, struct buffer *out)
{
    store_flush(store);
    const struct journal *journal = &store->saver.journal;
    const struct history *history = &store->history;
    size_t skipped = 0;
    if (journal->is_open && store->saver.output.wanted) {
        if (!files_read(journal->descriptor, 0, journal->bytes, out))
            return false;
        skipped = (size_t)(store->saver.output.sent - history->start);
    } else if (store->shortcut.bytes.count > 0) {
        buffer_add(out, store->shortcut.bytes.at, store->shortcut.bytes.count);
    } else if (!history_recall(&store->history)) {
        return false;
    }
    if (skipped < history->text.bytes.count)
        buffer_add(out, history->text.bytes.at + skipped, history->text.bytes.count - skipped);
    errno = ENOMEM;
    return !out->failed && !history->text.failed;
}

/* A game goes on in its own file if it can. One whose name would not outlast a repointed link moves
 * to a new name. */
static void reopen_save(struct store *store, const struct game_origin *origin)
{
    struct saver *saver = &store->saver;
    struct history *history = &store->history;
    const uint64_t size = history_size(history);
    if (!journal_reopen(&saver->journal, origin->save.file, origin->lock, size))
        return;
    saver->output.sent = size;
    const bool moved = !map_key_keeps(&store->dir.key, origin->save.file) &&
                       history_recall(history) &&
                       journal_create(&saver->journal, history->text.bytes.at, (size_t)size, true);
    saver->needs_state = moved || !origin->has_fresh_state;
}

static bool empty_file(int descriptor)
{
    return lseek(descriptor, 0, SEEK_SET) == 0 && ftruncate(descriptor, 0) == 0;
}

void store_begin(struct store *store, koma_recorder *recorder, struct game_origin *origin)
{
    const bool played = origin->save.played;
    store->recorder = recorder;
    store->active_tick = present_tick(store);
    store->history = origin->history;
    store->saver = (struct saver){
        .notices = store->notices,
        .journal.dir = &store->dir,
        .output.wanted = store->saves,
        .pace = {.work_ns = origin->work_ns},
        .played = played,
        .played_ns = played ? origin->save.played_ns : clock_date_ns(),
        .needs_state = history_size(&origin->history) > 0 || played,
        .entries = koma_world_describe(koma_recorder_world(recorder)).scene_entries,
    };
    store->recorded = (struct output){.wanted = store->record != NULL};
    store->recorded_lines = 0;

    if (origin->has_lock)
        reopen_save(store, origin);
    *origin = (struct game_origin){0};
    if (store->saves && !store->saver.journal.is_open && !history_recall(&store->history))
        output_give_up(&store->saver.output, errno);
    if (store->record && (!history_recall(&store->history) ||
                          (store->has_ended && !empty_file(fileno(store->record)))))
        output_give_up(&store->recorded, errno);
    store_flush(store);
}

void store_switch(struct store *store, koma_recorder *recorder)
{
    take_text(store);
    store->recorder = recorder;
    store->active_tick = present_tick(store);
    store->saver.needs_state = true;
    store_flush(store);
}

static void flush_at_once(struct store *store)
{
    store->saver.output.pause = store->recorded.pause = 0;
    store_flush(store);
}

void store_keep_save(struct store *store)
{
    assert(store->keeps_history);
    store->saver.needs_state = true;
    flush_at_once(store);
    if (history_recall(&store->history))
        journal_close(&store->saver.journal);
}

void store_end(struct store *store)
{
    /* The state comes before the `end` line, which continuing takes off again. */
    struct saver *saver = &store->saver;
    saver->needs_state |= saver->pace.had_press || saver->pace.work_ns >= PACE_WORK_MIN_NS ||
                          (saver->played && saver->pace.ticks > 0);
    store->active_tick = present_tick(store);
    flush_at_once(store);
    koma_recorder_end(store->recorder);
    saver->has_ended = true;
    flush_at_once(store);
    journal_close(&saver->journal);
    history_free(&store->history);
    buffer_free(&store->shortcut);
    store->has_ended = true;
}

void store_discard(struct store *store)
{
    journal_discard(&store->saver.journal);
    store->saver.output = (struct output){0};
}

void store_tell_trouble(const struct store *store, struct buffer *out)
{
    const char *unsaved = saver_trouble(&store->saver);
    if (unsaved)
        buffer_format(out, "This game is not being saved: %s. ", unsaved);
    if (store->recorded.failure)
        buffer_format(out, "This game is not being recorded: %s. ",
                      strerror(store->recorded.failure));
}

bool store_close(struct store *store, const char *path, koma_error *error)
{
    const bool closed = !store->record || files_close(store->record, path, error);
    const char *unsaved = saver_trouble(&store->saver);
    const struct place folder = {.file = *store->dir.folder ? store->dir.folder : NULL};
    const bool recorded = closed && !store->recorded.failure;
    if (unsaved)
        return error_set(error, KOMA_UNREADABLE, folder, "the game was not saved%s: %s",
                         recorded ? "" : ", nor recorded", unsaved);
    return store->recorded.failure ? files_unwritable(path, store->recorded.failure, error)
                                   : closed;
}
