#include "tui/room/record.h"

#include <errno.h>
#include <inttypes.h>

#include "tui/files/files.h"
#include "tui/system/queue.h"

static bool open_file(struct room_record *record, bool force, koma_error *error)
{
    record->file = files_create(record->path, force, error);
    record->output = (struct output){.wanted = record->file != NULL};
    record->lines = 0;
    return record->file != NULL;
}

bool record_open(struct room_record *record, const char *path, bool force, koma_error *error)
{
    record->first_path = path;
    snprintf(record->path, sizeof record->path, "%s", path);
    return open_file(record, force, error);
}

void record_open_next(struct room_record *record, struct notices *notices)
{
    if (!record->first_path)
        return;
    files_name_next(record->first_path, record->path, sizeof record->path);
    if (open_file(record, false, &record->loss))
        notices_add(notices, "This game is recorded to %s.", record->path);
    else
        notices_add(notices, "This game is not being recorded: %s.", record->loss.message);
}

void record_add(struct room_record *record, const struct buffer *text)
{
    struct output *output = &record->output;
    struct buffer *unwritten = &record->unwritten;
    if (!output->wanted)
        return;
    buffer_add(unwritten, text->bytes.at, text->bytes.count);
    for (uint32_t i = 0; i < text->bytes.count; i++)
        record->lines += text->bytes.at[i] == '\n';
    if (unwritten->failed || text->failed)
        output_give_up(output, ENOMEM);
    if (output->sent + unwritten->bytes.count > KOMA_REPLAY_MAX_BYTES ||
        record->lines > KOMA_REPLAY_EVENTS_MAX)
        output_give_up(output, EFBIG);
    output->pause -= output->pause > 0;
    if (!output->wanted || output->pause > 0 || unwritten->bytes.count == 0)
        return;

    size_t sent = 0;
    const bool written =
        files_write(fileno(record->file), unwritten->bytes.at, unwritten->bytes.count, &sent);
    output_note(output, written ? 0 : errno);
    output->sent += sent;
    queue_drop(unwritten, (uint32_t)sent);
}

void record_end(struct room_record *record, struct record_ending ending)
{
    if (!record->file)
        return;
    struct buffer end = {0};
    if (ending.has_hash)
        buffer_format(&end, "%" PRIu32 " check %016" PRIx64 "\n", ending.tick, ending.hash);
    buffer_format(&end, "%" PRIu32 " end\n", ending.tick);
    record->output.pause = 0;
    if (record->lines > 0)
        record_add(record, &end);
    if (files_close(record->file, record->path, &record->loss) && record->output.failure)
        files_unwritable(record->path, record->output.failure, &record->loss);
    record->file = NULL;
    record->output = (struct output){0};
    buffer_free(&end);
    buffer_free(&record->unwritten);
}
