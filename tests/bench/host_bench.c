/*
 * What a host pays for each of many guests, beside the floor: a program that only writes the same
 * bytes at the same times, and reads the answers and the keys. Each guest is a `koma play --guest`
 * on a pty of its own.
 *
 * No option sets a frame rate. A guest who walks alone gets about ten frames a second since the
 * picture changes that often, and one among people since a slow link carries no more. An argument
 * picks the trials whose names hold it, and the variable KOMA_PROGRAM names another koma to
 * measure.
 */
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/bench/measure.h"
#include "tests/bench/town.h"
#include "tests/support/pty.h"
#include "tui/system/clock.h"
#include "tui/system/queue.h"

enum {
    GUESTS = 40,
    START_GAP_US = 23 * US_PER_MS, /* so that no two guests are in step */
    FIRST_KEY_US = 500 * US_PER_MS,
    SETTLED_US = 2500 * US_PER_MS, /* from a guest's start, when the measuring begins */
    MEASURED_US = 4 * US_PER_SECOND,
    REPEAT_US = US_PER_SECOND / 30,
    REPEAT_DELAY_US = 300 * US_PER_MS, /* of plain keys */
    ROUND_TRIP_US = 20 * US_PER_MS,
    SLOW_LINK_BYTES = 48000 / 8, /* a second */
    PACKET_HEADER_BYTES = 90,    /* SSH's and TCP's */
};

/* A key, by its letter, and how long it is held. A walk goes round until the zeroed one. */
struct key_hold {
    char key;
    int32_t ms;
};

static const struct key_hold STAND[] = {{0}};
static const struct key_hold DIAMOND[] = {{'c', 2000}, {'z', 2000}, {'q', 2000}, {'e', 2000}, {0}};
static const struct key_hold SQUARE[] = {{'d', 1000}, {'s', 2000}, {'a', 1000}, {'w', 2000}, {0}};
static const struct key_hold ROADS[] = {{'d', 1500}, {'a', 1500}, {'w', 1500}, {'s', 1500}, {0}};
/* Turns come too soon for many frames to be drawn early. */
static const struct key_hold ZIGZAG[] = {{'d', 420}, {'s', 130}, {'d', 260}, {'w', 610}, {'a', 90},
                                         {'s', 340}, {'a', 590}, {'w', 170}, {'s', 310}, {0}};

enum key_manner {
    KEYS_EXACT,     /* presses and releases, in the kitty keyboard protocol */
    KEYS_REPEATING, /* and repeats, as a real keyboard sends them */
    KEYS_PLAIN,     /* only letters, which repeat: most terminals send no more */
};

struct trial {
    const char *name;
    const char *const *arguments;
    const struct key_hold *walk;
    int64_t link_bytes_per_second; /* or 0 for no limit */
    enum key_manner keys;
};

/* Some bytes of a queue, and when they are due, from the guest's start. */
struct parcel {
    int64_t at_us;
    uint32_t size;
};

struct parcels {
    ARRAY(struct parcel) list;
    struct buffer bytes;
};

struct guest_usage {
    double cpu_ms, wakes, frames, bytes;
};

struct guest {
    struct pty *pty;
    int64_t start_us;
    struct parcels output, answers;
    int64_t link_free_us; /* this and the other times are from its start */
    const struct key_hold *hold;
    int64_t hold_end_us, repeat_us;
    struct guest_usage usage; /* less what it was when the measuring began */
    uint32_t readings;
    uint32_t answered; /* parcels */
};

static void add_parcel(struct parcels *parcels, int64_t at_us, const char *bytes, size_t size)
{
    buffer_add(&parcels->bytes, bytes, size);
    require(!parcels->bytes.failed &&
                ARRAY_PUSH(&parcels->list, (struct parcel){at_us, (uint32_t)size}),
            "no memory");
}

static void free_parcels(struct parcels *parcels)
{
    ARRAY_FREE(&parcels->list);
    buffer_free(&parcels->bytes);
}

/* ---- The floor ---- */

/* The child of a pty takes no argument. */
static const struct guest *imitated;

static void imitate(void)
{
    struct termios raw;
    tcgetattr(STDIN_FILENO, &raw);
    cfmakeraw(&raw);
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    const int64_t start_us = clock_now_us();
    const char *bytes = imitated->output.bytes.bytes.at;
    for (uint32_t next = 0;;) {
        const bool has_more = next < imitated->output.list.count;
        const struct parcel parcel = has_more ? imitated->output.list.at[next] : (struct parcel){0};
        const int wait_ms = has_more ? clock_ms_until(start_us + parcel.at_us) : -1;
        char input[256];
        if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, wait_ms) > 0) {
            if (read(STDIN_FILENO, input, sizeof input) <= 0)
                return;
        } else if (write(STDOUT_FILENO, bytes, parcel.size) > 0) {
            bytes += parcel.size;
            next++;
        }
    }
}

/* ---- A guest's terminal, link and fingers ---- */

static void take_output(struct guest *guest, const struct trial *trial, int64_t now_us)
{
    struct pty *pty = guest->pty;
    char bytes[1 << 16];
    const ssize_t size = read(pty->master, bytes, sizeof bytes);
    require(size > 0, "a guest has gone");
    add_parcel(&guest->output, now_us, bytes, (size_t)size);
    pty->bytes_read += (uint64_t)size;
    emulator_write(&pty->emulator, bytes, (size_t)size);

    if (guest->link_free_us < now_us)
        guest->link_free_us = now_us;
    if (trial->link_bytes_per_second)
        guest->link_free_us +=
            (size + PACKET_HEADER_BYTES) * US_PER_SECOND / trial->link_bytes_per_second;
    struct buffer *replies = &pty->emulator.replies;
    if (replies->bytes.count > 0)
        add_parcel(&guest->answers, guest->link_free_us + ROUND_TRIP_US, replies->bytes.at,
                   replies->bytes.count);
    buffer_clear(replies);
}

/* This and the next two return when they have more to do. */
static int64_t send_answers(struct guest *guest, int64_t now_us)
{
    for (; guest->answered < guest->answers.list.count; guest->answered++) {
        const struct parcel parcel = guest->answers.list.at[guest->answered];
        if (parcel.at_us > now_us)
            return parcel.at_us;
        require(write(guest->pty->master, guest->answers.bytes.bytes.at, parcel.size) > 0,
                "answering");
        queue_drop(&guest->answers.bytes, parcel.size);
    }
    return INT64_MAX;
}

/* In the kitty keyboard protocol, where 1 is a press, 2 a repeat and 3 a release. */
static void strike(const struct guest *guest, const struct trial *trial, int key, int stroke)
{
    char bytes[sizeof "\033[-128;1:-2147483648u"];
    snprintf(bytes, sizeof bytes, "\033[%d;1:%du", key, stroke);
    if (trial->keys != KEYS_PLAIN)
        pty_type(guest->pty, bytes);
    else if (stroke != 3)
        pty_type(guest->pty, (const char[]){(char)key, '\0'});
}

static int64_t press_keys(struct guest *guest, const struct trial *trial, int64_t now_us)
{
    if (now_us >= guest->hold_end_us) {
        /* The first key leaves the title screen, if there is one. */
        if (!guest->hold)
            strike(guest, trial, ' ', 1);
        strike(guest, trial, guest->hold ? guest->hold->key : ' ', 3);
        guest->hold = guest->hold && guest->hold[1].key ? guest->hold + 1 : trial->walk;
        guest->hold_end_us = guest->repeat_us = INT64_MAX;
        if (!guest->hold->key)
            return INT64_MAX;
        strike(guest, trial, guest->hold->key, 1);
        guest->hold_end_us = now_us + (int64_t)guest->hold->ms * US_PER_MS;
        if (trial->keys != KEYS_EXACT)
            guest->repeat_us = now_us + (trial->keys == KEYS_PLAIN ? REPEAT_DELAY_US : REPEAT_US);
    }
    for (; now_us >= guest->repeat_us; guest->repeat_us += REPEAT_US)
        strike(guest, trial, guest->hold->key, 2);
    return guest->repeat_us < guest->hold_end_us ? guest->repeat_us : guest->hold_end_us;
}

static double cpu_ms_of(pid_t process)
{
    struct timespec used = {0};
#if _POSIX_CPUTIME >= 0
    clockid_t clock;
    if (clock_getcpuclockid(process, &clock) == 0)
        clock_gettime(clock, &used);
#endif
    require(clock_ns_of(used) > 0, "reading another process's CPU time");
    return (double)clock_ns_of(used) / 1e6;
}

/* A line of /proc/PID/status; or 0, on a system that has none. */
static double count_wakes(pid_t process)
{
    char line[256];
    double wakes = 0;
    snprintf(line, sizeof line, "/proc/%ld/status", (long)process);
    FILE *file = fopen(line, "r");
    while (file && fgets(line, sizeof line, file))
        sscanf(line, "voluntary_ctxt_switches: %lf", &wakes);
    if (file)
        fclose(file);
    return wakes;
}

static int64_t read_usage(struct guest *guest, int64_t now_us)
{
    const int64_t due_us = SETTLED_US + (int64_t)guest->readings * MEASURED_US;
    if (guest->readings == 2)
        return INT64_MAX;
    if (now_us < due_us)
        return due_us;
    const struct pty *pty = guest->pty;
    const struct guest_usage before = guest->usage;
    guest->usage = (struct guest_usage){
        cpu_ms_of(pty->child) - before.cpu_ms, count_wakes(pty->child) - before.wakes,
        pty->emulator.probes - before.frames, (double)pty->bytes_read - before.bytes};
    guest->readings++;
    return now_us;
}

/* ---- Trials ---- */

static int64_t earlier(int64_t a_us, int64_t b_us)
{
    return a_us < b_us ? a_us : b_us;
}

static void start(struct guest *guest, const struct trial *trial, const struct guest *model)
{
    imitated = model;
    guest->hold_end_us = FIRST_KEY_US;
    guest->repeat_us = INT64_MAX;
    guest->pty = pty_start(&(struct pty_def){.program = getenv("KOMA_PROGRAM"),
                                             .function = model ? imitate : NULL,
                                             .arguments = trial->arguments,
                                             .kitty = trial->keys != KEYS_PLAIN});
    guest->start_us = clock_now_us();
}

/* Runs koma, or with `models` the floor. Returns a guest's mean use in a second. */
static struct guest_usage run(struct guest guests[GUESTS], const struct trial *trial,
                              const struct guest *models)
{
    struct pollfd watched[GUESTS];
    uint32_t count = 0;
    for (int64_t next_start_us = 0; guests[GUESTS - 1].readings < 2;) {
        if (count < GUESTS && clock_now_us() >= next_start_us) {
            start(&guests[count], trial, models ? &models[count] : NULL);
            watched[count] = (struct pollfd){.fd = guests[count].pty->master, .events = POLLIN};
            next_start_us = ++count < GUESTS ? clock_now_us() + START_GAP_US : INT64_MAX;
        }
        int64_t due_us = next_start_us;
        for (uint32_t i = 0; i < count; i++) {
            struct guest *guest = &guests[i];
            const int64_t now_us = clock_now_us() - guest->start_us;
            if (watched[i].revents)
                take_output(guest, trial, now_us);
            int64_t next_us = earlier(now_us + US_PER_SECOND, read_usage(guest, now_us));
            next_us = earlier(next_us, send_answers(guest, now_us));
            next_us = earlier(next_us, press_keys(guest, trial, now_us));
            due_us = earlier(due_us, guest->start_us + next_us);
        }
        poll(watched, count, clock_ms_until(due_us));
    }
    const double share = (double)US_PER_SECOND / MEASURED_US / GUESTS;
    struct guest_usage mean = {0};
    for (struct guest *guest = guests; guest < guests + GUESTS; guest++) {
        mean.cpu_ms += share * guest->usage.cpu_ms;
        mean.wakes += share * guest->usage.wakes;
        mean.frames += share * guest->usage.frames;
        mean.bytes += share * guest->usage.bytes;
        pty_close(guest->pty);
    }
    return mean;
}

static void compare(const struct trial *trial)
{
    struct guest ours[GUESTS] = {0};
    struct guest floors[GUESTS] = {0};
    const struct guest_usage koma = run(ours, trial, NULL);
    const struct guest_usage floor = run(floors, trial, ours);
    printf("%-34s %8.1f %7.0f %7.1f %7.1f %8.3f %8.3f", trial->name, koma.frames, koma.bytes,
           koma.wakes, floor.wakes, koma.cpu_ms, floor.cpu_ms);
    if (floor.frames >= 1)
        printf(" %5.1fx", koma.cpu_ms / floor.cpu_ms);
    printf("%*.0f\n", floor.frames >= 1 ? 9 : 16, MS_PER_SECOND / koma.cpu_ms);
    fflush(stdout);
    for (uint32_t i = 0; i < GUESTS; i++) {
        free_parcels(&ours[i].output);
        free_parcels(&ours[i].answers);
        free_parcels(&floors[i].output);
        free_parcels(&floors[i].answers);
    }
}

#define GUEST(...) PTY_LIST("play", "--guest", "--seed", "1", __VA_ARGS__)

int main(int argc, char **argv)
{
    const char *empty = town_write("empty.map", TOWN_SPARSE, 256, 0, "");
    const char *town = town_write("town.map", TOWN_SPARSE, 256, 20, "");
    const char *const *village = GUEST("village", "--scene", "village");
    const struct trial trials[] = {
        /* The view moves by a cell 15 times a second across, and half as often down. */
        {"town, alone", GUEST(empty), SQUARE},
        {"town, alone, saved", GUEST(empty, "--player", "guest"), SQUARE},
        {"town, alone, key repeats", GUEST(empty), SQUARE, .keys = KEYS_REPEATING},
        {"town, alone, plain keys", GUEST(empty), SQUARE, .keys = KEYS_PLAIN},
        {"town, alone, zigzag", GUEST(empty), ZIGZAG},
        {"town, 20 people, slow link", GUEST(town), DIAMOND, SLOW_LINK_BYTES},
        {"town, 20 people", GUEST(town), DIAMOND},
        {"village, slow link", village, ROADS, SLOW_LINK_BYTES},
        {"village, fast link", village, ROADS},
        {"village, key repeats", village, ROADS, .keys = KEYS_REPEATING},
        {"village, plain keys", village, ROADS, .keys = KEYS_PLAIN},
        {"village, standing", village, STAND},
    };
    printf("%d guests at 80 x 24; a guest's second: %s\n%34s %8s %7s %7s %7s %8s %8s %6s %8s\n",
           GUESTS, "CPU is user and system time", "", "frames", "bytes", "wakes", "floor's",
           "CPU, ms", "floor's", "ratio", "a core");
    for (size_t i = 0; i < LENGTH(trials); i++)
        if (argc < 2 || strstr(trials[i].name, argv[1]))
            compare(&trials[i]);
    return EXIT_SUCCESS;
}
