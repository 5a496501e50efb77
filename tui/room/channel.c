#include "tui/room/channel.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tui/system/queue.h"

struct room_channel channel_open(int descriptor)
{
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
    return (struct room_channel){.descriptor = descriptor};
}

void channel_close(struct room_channel *channel)
{
    if (channel->descriptor >= 0)
        close(channel->descriptor);
    buffer_free(&channel->in);
    buffer_free(&channel->out);
    *channel = (struct room_channel){.descriptor = -1};
}

int32_t channel_receive(struct room_channel *channel, uint32_t bytes_max)
{
    struct buffer *in = &channel->in;
    queue_drop(in, channel->taken);
    channel->taken = 0;
    if (channel->out.failed || !ARRAY_RESERVE(&in->bytes, (size_t)in->bytes.count + bytes_max))
        return -1;
    const ssize_t size = read(channel->descriptor, in->bytes.at + in->bytes.count, bytes_max);
    if (size <= 0)
        return size < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : -1;
    in->bytes.count += (uint32_t)size;
    return (int32_t)size;
}

bool channel_next_line(struct room_channel *channel, struct word *line)
{
    const uint32_t left = channel->in.bytes.count - channel->taken;
    if (left == 0)
        return false;
    const char *start = channel->in.bytes.at + channel->taken;
    const char *end = memchr(start, '\n', left);
    if (!end)
        return false;
    *line = (struct word){start, (size_t)(end - start)};
    channel->taken += (uint32_t)line->length + 1;
    return true;
}

void channel_send(struct room_channel *channel)
{
    struct buffer *out = &channel->out;
    if (out->bytes.count == 0)
        return;
    const ssize_t size = send(channel->descriptor, out->bytes.at, out->bytes.count, MSG_NOSIGNAL);
    if (size >= 0)
        queue_drop(out, (uint32_t)size);
    else if (errno == EPIPE || errno == ECONNRESET)
        buffer_clear(out);
}
