#include "tui/save/store.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "tui/files/files.h"

enum {
    RETRY_TICKS = 2 * KOMA_TICKS_PER_SECOND
};

static uint32_t tick_of(const struct store *store)
{
    return koma_world_tick(koma_recorder_world(store->recorder));
}

/* `failure` is an errno, or 0. The player is told when writing starts or stops failing. */
static void note_write(struct store *store, struct output_file *file, int failure)
{
    const bool homeless = file == &store->saved && !*store->dir.folder;
    if (failure && !file->failure)
        notices_add(store->notices, "This game is not being %s: %s.", file->verb,
                    homeless ? "HOME is not set" : strerror(failure));
    if (!failure && file->failure)
        notices_add(store->notices, "This game is being %s again, with nothing lost.", file->verb);
    file->failure = failure;
    file->retry_tick = failure ? tick_of(store) + RETRY_TICKS : 0;
}

static void give_up(struct store *store, struct output_file *file, int failure)
{
    if (file->wanted)
        note_write(store, file, failure);
    file->wanted = false;
}

static bool is_too_large_to_read(uint64_t bytes, uint64_t events)
{
    return bytes > KOMA_REPLAY_MAX_BYTES || events > KOMA_REPLAY_EVENTS_MAX;
}

static bool is_past_quota(const struct store *store, uint64_t bytes)
{
    return store->dir.quota_bytes && bytes > store->dir.quota_bytes;
}

bool store_is_half_full(const struct store *store, const koma_recorder *recorder)
{
    const koma_recording recording = koma_recorder_text(recorder);
    const uint64_t bytes = 2ULL * recording.size;
    return is_too_large_to_read(bytes, 2ULL * recording.event_count) || is_past_quota(store, bytes);
}

static void keep_within_limits(struct store *store, const koma_recording *text)
{
    const uint64_t bytes = store->cleared_bytes + text->size;
    const bool unreadable = is_too_large_to_read(bytes, text->event_count);
    if (store->saved.wanted && (unreadable || is_past_quota(store, bytes))) {
        store->saved.wanted = false;
        notices_add(store->notices,
                    "This game has outgrown its %s, and is saved no further. Quit and continue it, "
                    "to go on from its last checkpoint.",
                    unreadable ? "file" : "quota");
    }
    if (unreadable)
        give_up(store, &store->recorded, EFBIG);
}

static bool is_behind(const struct output_file *file, const koma_recording *text)
{
    return file->wanted && file->sent_bytes < text->size;
}

static bool is_due(const struct store *store, const struct output_file *file,
                   const koma_recording *text)
{
    return is_behind(file, text) && tick_of(store) >= file->retry_tick;
}

static bool save(struct store *store, const koma_recording *text, const char *replaced)
{
    if (store->journal.dir)
        return journal_append(&store->journal, text, &store->saved.sent_bytes);
    if (!journal_open(&store->journal, &store->dir, text, replaced))
        return false;
    store->saved.sent_bytes = text->size;
    return true;
}

static bool record(struct store *store, const koma_recording *text)
{
    return files_write(fileno(store->record), text->text, text->size, &store->recorded.sent_bytes);
}

static void write_files(struct store *store, const char *replaced)
{
    const koma_recording text = koma_recorder_text(store->recorder);
    struct output_file *saved = &store->saved;
    struct output_file *recorded = &store->recorded;
    keep_within_limits(store, &text);
    if (is_due(store, saved, &text))
        note_write(store, saved, save(store, &text, replaced) ? 0 : errno);
    if (is_due(store, recorded, &text))
        note_write(store, recorded, record(store, &text) ? 0 : errno);
    if (text.failed) {
        give_up(store, saved, ENOMEM);
        give_up(store, recorded, ENOMEM);
    }
    if (!is_behind(saved, &text) && !is_behind(recorded, &text)) {
        store->cleared_bytes += text.size;
        saved->sent_bytes = recorded->sent_bytes = 0;
        koma_recorder_clear(store->recorder);
    }
}

static bool empty_file(int descriptor)
{
    return lseek(descriptor, 0, SEEK_SET) == 0 && ftruncate(descriptor, 0) == 0;
}

void store_begin(struct store *store, koma_recorder *recorder, bool saves, const char *replaced)
{
    const bool again = store->recorder != NULL;
    store->recorder = recorder;
    store->cleared_bytes = 0;
    store->saved = (struct output_file){.verb = "saved", .wanted = saves};
    store->recorded = (struct output_file){.verb = "recorded", .wanted = store->record != NULL};
    if (again && store->record && !empty_file(fileno(store->record)))
        give_up(store, &store->recorded, errno);
    write_files(store, replaced);
}

void store_flush(struct store *store)
{
    write_files(store, NULL);
}

void store_end(struct store *store)
{
    store->saved.retry_tick = store->recorded.retry_tick = 0;
    store_flush(store);
    journal_close(&store->journal);
}

void store_discard(struct store *store)
{
    journal_discard(&store->journal);
    store->saved.wanted = false;
}

bool store_close_record(struct store *store, const char *path, koma_error *error)
{
    const bool closed = !store->record || files_close(store->record, path, error);
    return store->recorded.failure ? files_unwritable(path, store->recorded.failure, error)
                                   : closed;
}
