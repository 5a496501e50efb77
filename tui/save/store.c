#include "tui/save/store.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "tui/files/files.h"

enum {
    RETRY_TICKS = 2 * KOMA_TICKS_PER_SECOND
};

/* `failure` is an errno, or 0. The player hears only of a change. */
static void note_write(struct store *store, struct outlet *outlet, int failure)
{
    const bool homeless = outlet == &store->saved && !*store->shelf.folder;
    if (failure && !outlet->failure)
        notices_add(store->notices, "This game is not being %s: %s.", outlet->verb,
                    homeless ? "HOME is not set" : strerror(failure));
    if (!failure && outlet->failure)
        notices_add(store->notices, "This game is being %s again, with nothing lost.",
                    outlet->verb);
    outlet->failure = failure;
    outlet->retry_tick = failure ? store->recorder->tick + RETRY_TICKS : 0;
}

static void give_up(struct store *store, struct outlet *outlet, int failure)
{
    if (outlet->wanted)
        note_write(store, outlet, failure);
    outlet->wanted = false;
}

static bool is_past_reading(uint64_t bytes, uint64_t events)
{
    return bytes > REPLAY_MAX_BYTES || events > REPLAY_EVENTS_MAX;
}

static bool is_past_quota(const struct store *store, uint64_t bytes)
{
    return store->shelf.quota_bytes && bytes > store->shelf.quota_bytes;
}

bool store_is_half_full(const struct store *store, const struct recorder *recorder)
{
    const uint64_t bytes = 2ULL * recorder->text.bytes.count;
    return is_past_reading(bytes, 2ULL * recorder->events) || is_past_quota(store, bytes);
}

static void keep_within_limits(struct store *store)
{
    const uint64_t bytes = store->cleared_bytes + store->recorder->text.bytes.count;
    const bool unreadable = is_past_reading(bytes, store->recorder->events);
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

static bool is_behind(const struct store *store, const struct outlet *outlet)
{
    return outlet->wanted && outlet->sent_bytes < store->recorder->text.bytes.count;
}

static bool is_due(const struct store *store, const struct outlet *outlet)
{
    return is_behind(store, outlet) && store->recorder->tick >= outlet->retry_tick;
}

static bool save(struct store *store, const char *replaced)
{
    const struct buffer *text = &store->recorder->text;
    if (store->journal.shelf)
        return journal_append(&store->journal, text, &store->saved.sent_bytes);
    if (!journal_open(&store->journal, &store->shelf, text, replaced))
        return false;
    store->saved.sent_bytes = text->bytes.count;
    return true;
}

static void write_files(struct store *store, const char *replaced)
{
    struct buffer *text = &store->recorder->text;
    struct outlet *saved = &store->saved;
    struct outlet *recorded = &store->recorded;
    keep_within_limits(store);
    if (is_due(store, saved))
        note_write(store, saved, save(store, replaced) ? 0 : errno);
    if (is_due(store, recorded))
        note_write(store, recorded,
                   files_write(fileno(store->record), text, &recorded->sent_bytes) ? 0 : errno);
    if (text->failed) {
        give_up(store, saved, ENOMEM);
        give_up(store, recorded, ENOMEM);
    }
    if (!is_behind(store, saved) && !is_behind(store, recorded)) {
        store->cleared_bytes += text->bytes.count;
        saved->sent_bytes = recorded->sent_bytes = 0;
        buffer_clear(text);
    }
}

static bool empty_file(int descriptor)
{
    return lseek(descriptor, 0, SEEK_SET) == 0 && ftruncate(descriptor, 0) == 0;
}

void store_begin(struct store *store, struct recorder *recorder, bool saves, const char *replaced)
{
    const bool again = store->recorder != NULL;
    store->recorder = recorder;
    store->cleared_bytes = 0;
    store->saved = (struct outlet){.verb = "saved", .wanted = saves};
    store->recorded = (struct outlet){.verb = "recorded", .wanted = store->record != NULL};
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
