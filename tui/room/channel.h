/* One end of a connection that carries lines. Nothing here blocks. */
#ifndef KOMA_ROOM_CHANNEL_H
#define KOMA_ROOM_CHANNEL_H

#include "core/base/buffer.h"
#include "core/base/words.h"

struct room_channel {
    int descriptor; /* -1 once it is closed */
    struct buffer in, out;
    uint32_t taken; /* bytes of `in` that have been handed out as lines */
};

/* Takes over a connected socket. */
struct room_channel channel_open(int descriptor);
void channel_close(struct room_channel *channel);

/* Reads up to that many of the bytes that have arrived. Returns how many, or -1 once the other end
 * has gone and all that it sent has been read. */
int32_t channel_receive(struct room_channel *channel, uint32_t bytes_max);

/* The next whole line, without its newline. It lives until the next channel_receive. */
bool channel_next_line(struct room_channel *channel, struct word *line);

/* Sends as much of `out` as the socket will take. If the other end has gone, it is dropped. */
void channel_send(struct room_channel *channel);

#endif
