#include "tests/bench/lane.h"

#include <poll.h>
#include <unistd.h>

#include "tests/bench/measure.h"
#include "tui/system/clock.h"

void lane_send(struct lane *lane, const char *bytes, size_t size, int64_t now_us)
{
    const struct lane_def *def = &lane->def;
    int64_t start_us = now_us > lane->free_us ? now_us : lane->free_us;
    if (start_us >= def->stall_from_us && start_us < def->stall_to_us)
        start_us = def->stall_to_us;
    const int64_t sending_us =
        ((int64_t)size + def->header_bytes) * 8 * US_PER_SECOND / def->bits_per_second;
    lane->busy_us += sending_us;
    lane->free_us = start_us + sending_us;
    const struct packet packet = {
        now_us, lane->free_us + def->delay_us, {lane->bytes.bytes.count, (uint32_t)size}};
    buffer_add(&lane->bytes, bytes, size);
    require(ARRAY_PUSH(&lane->packets, packet) && !lane->bytes.failed, "out of memory");
}

void lane_send_from(struct lane *lane, int fd, int64_t now_us)
{
    for (struct pollfd watched = {.fd = fd, .events = POLLIN}; poll(&watched, 1, 0) > 0;) {
        char bytes[LANE_READ_BYTES];
        const ssize_t size = read(fd, bytes, sizeof bytes);
        require(size > 0, "one end of the link has closed");
        lane_send(lane, bytes, (size_t)size, now_us);
    }
}

const struct packet *lane_receive(struct lane *lane, int64_t now_us)
{
    if (lane->delivered == lane->packets.count || lane->packets.at[lane->delivered].due_us > now_us)
        return NULL;
    return &lane->packets.at[lane->delivered++];
}

void lane_receive_into(struct lane *lane, int fd, int64_t now_us)
{
    for (const struct packet *packet; (packet = lane_receive(lane, now_us));)
        require(write(fd, lane->bytes.bytes.at + packet->bytes.first, packet->bytes.count) ==
                    (ssize_t)packet->bytes.count,
                "one end of the link has closed");
}

void lane_free(struct lane *lane)
{
    buffer_free(&lane->bytes);
    ARRAY_FREE(&lane->packets);
}
