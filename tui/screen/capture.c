#include "tui/screen/capture.h"

#include <fcntl.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 4096
};

bool capture_open(struct capture *capture)
{
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    *capture = (struct capture){.writer = fdopen(ends[1], "w"), .reader = ends[0]};
    if (!capture->writer) {
        close(ends[0]);
        close(ends[1]);
        return false;
    }
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    fcntl(ends[1], F_SETFL, O_NONBLOCK);

    /* A pipe's size depends on the system and on its load, so fill it to find out. Writes of odd
     * sizes can waste half of it. */
    static const char FILLING[CHUNK_BYTES];
    for (ssize_t size; (size = write(ends[1], FILLING, sizeof FILLING)) > 0;)
        capture->capacity += (size_t)size / 2;
    capture_take(capture, NULL);
    return true;
}

void capture_close(struct capture *capture)
{
    if (!capture->writer)
        return;
    fclose(capture->writer);
    close(capture->reader);
    capture->writer = NULL;
}

void capture_take(const struct capture *capture, struct buffer *out)
{
    char chunk[CHUNK_BYTES];
    for (ssize_t size = sizeof chunk; size == (ssize_t)sizeof chunk;) {
        size = read(capture->reader, chunk, sizeof chunk);
        if (size > 0 && out)
            buffer_add(out, chunk, (size_t)size);
    }
}
