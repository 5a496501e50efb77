/*
 * How old the picture on show is, when koma play runs behind a simulated link. The baseline is the
 * same program with a terminal that never answers, so that every frame is sent. The link buffers
 * without bound, as sshd and TCP do, and charges each write for SSH's and TCP's headers.
 */
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/bench/measure.h"
#include "tests/bench/town.h"
#include "tests/support/pty.h"
#include "tui/screen/clock.h"

/* Each starts with a release, so that even a terminal that never answers is known to report them.
 */
#define WALK "\033[99;1:3u\033[99u"
#define DASH WALK "\033[9u\033[9;1:3u"

enum {
    HEADER_BYTES = 90,
    PACKET_MAX_BYTES = 16384,
    SLOW_BITS = 64000,
    FAST_BITS = 100000000,
    FRESH_US = 500 * US_PER_MS,
    SETTLE_US = 5 * US_PER_SECOND, /* the first frame alone takes seconds */
    MEASURE_US = 10 * US_PER_SECOND,
    STALL_FROM_US = SETTLE_US,
    STALL_TO_US = STALL_FROM_US + 5 * US_PER_SECOND,
};

struct trial {
    const char *name;
    int32_t columns, rows;
    const char *keys;
    int64_t bits_per_second, round_trip_ms;
    bool stalls;
};

struct packet {
    int64_t sent_us, due_us;
    struct span bytes;
};

/* One direction of a link. */
struct lane {
    struct buffer bytes;
    ARRAY(struct packet) packets;
    uint32_t delivered;
    int64_t free_us;
};

struct link {
    struct trial trial;
    bool paced;
    struct pty *pty;
    struct lane down, up;
    int64_t shown_sent_us, recovered_us;
    uint32_t frames;
    ARRAY(int64_t) ages_us;
};

static void lane_send(const struct trial *trial, struct lane *lane, const char *bytes, size_t size,
                      int64_t now_us)
{
    int64_t start_us = now_us > lane->free_us ? now_us : lane->free_us;
    if (trial->stalls && start_us >= STALL_FROM_US && start_us < STALL_TO_US)
        start_us = STALL_TO_US;
    lane->free_us =
        start_us + (int64_t)(size + HEADER_BYTES) * 8 * US_PER_SECOND / trial->bits_per_second;
    const struct packet packet = {now_us,
                                  lane->free_us + trial->round_trip_ms * US_PER_MS / 2,
                                  {lane->bytes.bytes.count, (uint32_t)size}};
    buffer_add(&lane->bytes, bytes, size);
    require(ARRAY_PUSH(&lane->packets, packet) && !lane->bytes.failed, "out of memory");
}

static const struct packet *lane_receive(struct lane *lane, int64_t now_us)
{
    if (lane->delivered == lane->packets.count || lane->packets.at[lane->delivered].due_us > now_us)
        return NULL;
    return &lane->packets.at[lane->delivered++];
}

static void carry(struct link *link, int64_t now_us)
{
    struct pty *pty = link->pty;
    for (struct pollfd watched = {.fd = pty->master, .events = POLLIN}; poll(&watched, 1, 0) > 0;) {
        char bytes[PACKET_MAX_BYTES];
        const ssize_t size = read(pty->master, bytes, sizeof bytes);
        require(size > 0, "the game has ended");
        if (link->down.packets.count == 0)
            pty_type(pty, link->trial.keys);
        lane_send(&link->trial, &link->down, bytes, (size_t)size, now_us);
    }

    struct buffer *replies = &pty->emulator.replies;
    for (const struct packet *packet; (packet = lane_receive(&link->down, now_us));) {
        const uint32_t probes = pty->emulator.probes;
        emulator_write(&pty->emulator, link->down.bytes.bytes.at + packet->bytes.first,
                       packet->bytes.count);
        if (replies->bytes.count > 0 && link->paced)
            lane_send(&link->trial, &link->up, replies->bytes.at, replies->bytes.count, now_us);
        buffer_clear(replies);
        /* A fence carries no picture. */
        const uint32_t frames = link->paced ? pty->emulator.probes - probes : 1;
        link->shown_sent_us = frames > 0 ? packet->sent_us : link->shown_sent_us;
        link->frames += now_us >= SETTLE_US ? frames : 0;
    }
    for (const struct packet *packet; (packet = lane_receive(&link->up, now_us));)
        require(write(pty->master, link->up.bytes.bytes.at + packet->bytes.first,
                      packet->bytes.count) > 0,
                "the game has ended");
}

static void sample(struct link *link, int64_t now_us)
{
    const int64_t age_us = now_us - link->shown_sent_us;
    if (now_us >= SETTLE_US)
        require(ARRAY_PUSH(&link->ages_us, age_us), "out of memory");
    if (age_us > FRESH_US || now_us < STALL_TO_US)
        link->recovered_us = now_us;
}

static int compare_ages(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static void print_result(struct link *link)
{
    const int64_t *ages_us = link->ages_us.at;
    const size_t count = link->ages_us.count;
    if (count == 0)
        return;
    qsort(link->ages_us.at, count, sizeof *ages_us, compare_ages);
    printf("%-44s%-9s", link->paced ? link->trial.name : "", link->paced ? "paced" : "unpaced");
    const double recovery_ms = (double)(link->recovered_us - STALL_TO_US) / US_PER_MS;
    if (!link->trial.stalls)
        printf("median %5d ms, 95%% %5d ms, %4.1f frames a second\n",
               (int)(ages_us[count / 2] / US_PER_MS), (int)(ages_us[count * 95 / 100] / US_PER_MS),
               link->frames * (double)US_PER_SECOND / MEASURE_US);
    else if (link->recovered_us < SETTLE_US + MEASURE_US - FRESH_US)
        printf("under 500 ms again after %.0f ms\n", recovery_ms);
    else
        printf("still behind after %.0f ms\n", recovery_ms);
}

static void link_close(struct link *link)
{
    pty_close(link->pty);
    buffer_free(&link->down.bytes);
    buffer_free(&link->up.bytes);
    ARRAY_FREE(&link->down.packets);
    ARRAY_FREE(&link->up.packets);
    ARRAY_FREE(&link->ages_us);
}

static void run_trial(struct trial trial, const char *map)
{
    struct link links[] = {{.trial = trial, .paced = true}, {.trial = trial}};
    for (size_t i = 0; i < LENGTH(links); i++) {
        links[i].pty = pty_start(&(struct pty_def){.arguments = PTY_LIST("play", map),
                                                   .columns = trial.columns,
                                                   .rows = trial.rows,
                                                   .kitty = true});
    }
    const int64_t start_us = clock_now_us();
    for (int64_t now_us = 0; now_us < SETTLE_US + MEASURE_US; now_us = clock_now_us() - start_us) {
        for (size_t i = 0; i < LENGTH(links); i++) {
            carry(&links[i], now_us);
            sample(&links[i], now_us);
        }
        poll(NULL, 0, 1);
    }
    for (size_t i = 0; i < LENGTH(links); i++) {
        print_result(&links[i]);
        link_close(&links[i]);
    }
    fflush(stdout);
}

int main(void)
{
    static const struct trial SLOW[] = {
        {"64 kbit/s, 100 ms, dashing at 80 x 24", 80, 24, DASH, SLOW_BITS, 100, false},
        {"64 kbit/s, 100 ms, walking at 200 x 50", 200, 50, WALK, SLOW_BITS, 100, false},
        {"the first of these, with a stall of 5 s", 80, 24, DASH, SLOW_BITS, 100, true},
    };
    const char *town = town_write("town.map", 512, 20, "");
    for (size_t i = 0; i < LENGTH(SLOW); i++)
        run_trial(SLOW[i], town);

    /* Fast enough for the picture to change in every tick. */
    run_trial((struct trial){"100 Mbit/s, 300 ms, flying at 80 x 24", 80, 24, WALK, FAST_BITS, 300,
                             false},
              town_write("flight.map", 512, 20, "speed=12"));
    return EXIT_SUCCESS;
}
