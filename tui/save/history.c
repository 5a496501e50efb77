#include "tui/save/history.h"

#include <errno.h>

#include "tui/files/files.h"

static void close_file(struct history *history)
{
    if (history->file)
        fclose(history->file);
    history->file = NULL;
}

bool history_recall(struct history *history)
{
    if (history->start == 0)
        return true;
    struct buffer whole = {0};
    errno = EIO;
    if (history->file && files_read(fileno(history->file), 0, history->start, &whole))
        buffer_add(&whole, history->text.bytes.at, history->text.bytes.count);
    if (whole.bytes.count != history_size(history)) {
        buffer_free(&whole);
        return false;
    }
    history_free(history);
    history->text = whole;
    return true;
}

void history_forget(struct history *history)
{
    if (history->text.bytes.count == 0)
        return;
    close_file(history);
    history->start = history_size(history);
    buffer_free(&history->text);
}

void history_free(struct history *history)
{
    close_file(history);
    buffer_free(&history->text);
    *history = (struct history){0};
}
