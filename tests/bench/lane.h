/* One direction of a simulated link. It buffers without bound, as sshd and TCP do. */
#ifndef KOMA_BENCH_LANE_H
#define KOMA_BENCH_LANE_H

#include "core/base/array.h"
#include "core/base/buffer.h"

enum {
    LANE_READ_BYTES = 16384
};

struct lane_def {
    int64_t bits_per_second, delay_us;
    int64_t header_bytes;               /* charged for each packet */
    int64_t stall_from_us, stall_to_us; /* no packet sets out between these */
};

struct packet {
    int64_t sent_us, due_us;
    struct span bytes; /* in the lane's buffer */
};

/* Zeroed but for `def`, it is ready. Its clock starts at 0. */
struct lane {
    struct lane_def def;
    struct buffer bytes;
    ARRAY(struct packet) packets;
    uint32_t delivered;
    int64_t free_us; /* when the last packet will have set out, whole */
    int64_t busy_us; /* spent sending, in all */
};

void lane_send(struct lane *lane, const char *bytes, size_t size, int64_t now_us);

/* Sends what can be read from a descriptor without waiting, one packet for each read. */
void lane_send_from(struct lane *lane, int fd, int64_t now_us);

/* The next packet that has arrived, or NULL. */
const struct packet *lane_receive(struct lane *lane, int64_t now_us);

/* Writes all that has arrived to a descriptor. */
void lane_receive_into(struct lane *lane, int fd, int64_t now_us);

void lane_free(struct lane *lane);

#endif
