/*
 * How old the picture on show is, when koma play runs behind a simulated link. The baseline is the
 * same program with a terminal that never answers, so that every frame is sent.
 *
 * Given the port of an sshd, it puts the link between a real ssh and that server instead, and
 * measures what the client's ObscureKeystrokeTiming costs. tests/ssh/lag.sh runs it so.
 */
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/bench/lane.h"
#include "tests/bench/loopback.h"
#include "tests/bench/measure.h"
#include "tests/bench/town.h"
#include "tests/support/pty.h"
#include "tui/system/clock.h"

/* Each starts with a release, so that even a terminal that never answers is known to report them.
 */
#define WALK "\033[99;1:3u\033[99u"
#define DASH WALK "\033[9u\033[9;1:3u"

enum {
    TCP_HEADER_BYTES = 52, /* with IP's, and timestamps */
    SSH_HEADER_BYTES = 38,
    SLOW_BITS = 64000,
    FAST_BITS = 100000000,
    FRESH_US = 500 * US_PER_MS,
    LOG_IN_US = 3 * US_PER_SECOND,
    SETTLE_US = 5 * US_PER_SECOND, /* the first frame alone takes seconds */
    MEASURE_US = 10 * US_PER_SECOND,
    STALL_US = 5 * US_PER_SECOND,
};

struct lag_trial {
    const char *name;
    int32_t columns, rows;
    const char *keys;
    int64_t bits_per_second, round_trip_ms;
    bool stalls;
};

static const struct lag_trial SLOW[] = {
    {"64 kbit/s, 100 ms, dashing at 80 x 24", 80, 24, DASH, SLOW_BITS, 100, false},
    {"64 kbit/s, 100 ms, walking at 200 x 50", 200, 50, WALK, SLOW_BITS, 100, false},
    {"the first of these, with a stall of 5 s", 80, 24, DASH, SLOW_BITS, 100, true},
};

struct throttled_link {
    struct lag_trial trial;
    const char *label;
    struct pty *pty;
    struct lane down, up;
    int client, server; /* the sockets that the lanes join, over ssh */
    bool over_ssh;      /* the pty holds ssh, and not the game */
    bool mute;          /* the terminal's answers are thrown away */
    bool typed;

    uint32_t frames;
    int64_t measure_from_us; /* a stall also starts then */
    int64_t shown_sent_us, recovered_us, busy_before_us;
    ARRAY(int64_t) ages_us;
};

static void link_open(struct throttled_link *link, const char *program,
                      const char *const *arguments)
{
    const struct lag_trial *trial = &link->trial;
    link->measure_from_us = SETTLE_US + (link->over_ssh ? LOG_IN_US : 0);
    link->down.def = link->up.def = (struct lane_def){
        .bits_per_second = trial->bits_per_second,
        .delay_us = trial->round_trip_ms * US_PER_MS / 2,
        .header_bytes = TCP_HEADER_BYTES + (link->over_ssh ? 0 : SSH_HEADER_BYTES),
        .stall_from_us = link->measure_from_us,
        .stall_to_us = link->measure_from_us + (trial->stalls ? STALL_US : 0),
    };
    link->pty = pty_start(&(struct pty_def){.program = program,
                                            .arguments = arguments,
                                            .columns = trial->columns,
                                            .rows = trial->rows,
                                            .kitty = true});
}

/* The current folder must hold an ssh_config for the host `game`, and its key. `obscure` is the
 * value of ObscureKeystrokeTiming. */
static void link_open_ssh(struct throttled_link *link, uint16_t sshd_port, const char *obscure,
                          const char *command)
{
    uint16_t port;
    const int listener = loopback_listen(&port);
    char port_option[16];
    snprintf(port_option, sizeof port_option, "-p%d", port);
    char option[64];
    snprintf(option, sizeof option, "-oObscureKeystrokeTiming=%s", obscure);
    link->over_ssh = true;
    link_open(link, "ssh",
              PTY_LIST("-Fssh_config", "-ifirst", "-t", port_option, option, "game", command));
    link->client = loopback_accept(listener);
    link->server = loopback_connect(sshd_port);
}

static void link_close(struct throttled_link *link)
{
    pty_close(link->pty);
    if (link->over_ssh) {
        close(link->client);
        close(link->server);
    }
    lane_free(&link->down);
    lane_free(&link->up);
    ARRAY_FREE(&link->ages_us);
}

/* Output has come, so the terminal is raw and the game is listening. */
static void type_keys_once(struct throttled_link *link)
{
    if (!link->typed)
        pty_type(link->pty, link->trial.keys);
    link->typed = true;
}

static void count_frames(struct throttled_link *link, uint32_t frames, int64_t now_us)
{
    if (frames > 0)
        link->shown_sent_us = link->down.packets.at[link->down.delivered - 1].sent_us;
    if (now_us >= link->measure_from_us)
        link->frames += frames;
}

static void carry_direct(struct throttled_link *link, int64_t now_us)
{
    struct emulator *emulator = &link->pty->emulator;
    lane_send_from(&link->down, link->pty->master, now_us);
    if (link->down.packets.count > 0)
        type_keys_once(link);

    for (const struct packet *packet; (packet = lane_receive(&link->down, now_us));) {
        const uint32_t probes = emulator->probes;
        emulator_write(emulator, link->down.bytes.bytes.at + packet->bytes.first,
                       packet->bytes.count);
        if (emulator->replies.bytes.count > 0 && !link->mute)
            lane_send(&link->up, emulator->replies.bytes.at, emulator->replies.bytes.count, now_us);
        buffer_clear(&emulator->replies);
        /* Where probes are answered, one ends each frame. Elsewhere each write is a frame. */
        count_frames(link, link->mute ? 1 : emulator->probes - probes, now_us);
    }
    lane_receive_into(&link->up, link->pty->master, now_us);
}

/* The packets are encrypted, so a frame is dated by the last one that ssh was given before it. */
static void carry_ssh(struct throttled_link *link, int64_t now_us)
{
    const uint32_t probes = link->pty->emulator.probes;
    pty_pump(link->pty, 0);
    if (link->pty->emulator.probes > 0)
        type_keys_once(link);
    count_frames(link, link->pty->emulator.probes - probes, now_us);

    lane_send_from(&link->down, link->server, now_us);
    lane_receive_into(&link->down, link->client, now_us);
    lane_send_from(&link->up, link->client, now_us);
    lane_receive_into(&link->up, link->server, now_us);
}

static void sample(struct throttled_link *link, int64_t now_us)
{
    const int64_t age_us = now_us - link->shown_sent_us;
    if (now_us >= link->measure_from_us)
        require(ARRAY_PUSH(&link->ages_us, age_us), "out of memory");
    else
        link->busy_before_us = link->down.busy_us;
    if (age_us > FRESH_US || now_us < link->down.def.stall_to_us)
        link->recovered_us = now_us;
}

/* Runs links of one kind side by side, so that they meet the same load. */
static void run_links(struct throttled_link *links, size_t count)
{
    const int64_t start_us = clock_now_us();
    const int64_t duration_us = links[0].measure_from_us + MEASURE_US;
    for (int64_t now_us = 0; now_us < duration_us; now_us = clock_now_us() - start_us) {
        for (size_t i = 0; i < count; i++) {
            (links[i].over_ssh ? carry_ssh : carry_direct)(&links[i], now_us);
            sample(&links[i], now_us);
        }
        poll(NULL, 0, 1);
    }
}

static int compare_ages(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static void print_load(struct throttled_link *link)
{
    printf("%.0f%% of the link\n",
           100.0 * (double)(link->down.busy_us - link->busy_before_us) / MEASURE_US);
}

static void print_lag(struct throttled_link *link)
{
    const int64_t *ages_us = link->ages_us.at;
    const size_t count = link->ages_us.count;
    if (count == 0)
        return;
    qsort(link->ages_us.at, count, sizeof *ages_us, compare_ages);
    const double recovery_ms =
        (double)(link->recovered_us - link->down.def.stall_to_us) / US_PER_MS;
    if (!link->trial.stalls)
        printf("median %5d ms, 95%% %5d ms, %4.1f frames a second, ",
               (int)(ages_us[count / 2] / US_PER_MS), (int)(ages_us[count * 95 / 100] / US_PER_MS),
               link->frames * (double)US_PER_SECOND / MEASURE_US);
    else if (link->recovered_us < link->measure_from_us + MEASURE_US - FRESH_US)
        printf("under 500 ms again after %.0f ms, ", recovery_ms);
    else
        printf("still behind after %.0f ms, ", recovery_ms);
    print_load(link);
}

/* Runs the links, prints a line for each, and closes them. */
static void compare(struct throttled_link *links, size_t count,
                    void (*print)(struct throttled_link *))
{
    run_links(links, count);
    for (size_t i = 0; i < count; i++) {
        printf("%-44s%-13s", i == 0 ? links[i].trial.name : "", links[i].label);
        print(&links[i]);
        link_close(&links[i]);
    }
    fflush(stdout);
}

static void compare_pacing(struct lag_trial trial, const char *map)
{
    struct throttled_link links[] = {{.trial = trial, .label = "paced"},
                                     {.trial = trial, .label = "unpaced", .mute = true}};
    for (size_t i = 0; i < LENGTH(links); i++)
        link_open(&links[i], KOMA_PROGRAM, PTY_LIST("play", map));
    compare(links, LENGTH(links), print_lag);
}

/* What giving way gains. A depth that is given as an option never does. */
static void compare_colors(struct lag_trial trial, const char *filled, const char *lit)
{
    struct throttled_link links[] = {{.trial = trial, .label = "filled"},
                                     {.trial = trial, .label = "filled, true"},
                                     {.trial = trial, .label = "lit"}};
    link_open(&links[0], KOMA_PROGRAM, PTY_LIST("play", filled));
    link_open(&links[1], KOMA_PROGRAM, PTY_LIST("play", filled, "--colors=true"));
    link_open(&links[2], KOMA_PROGRAM, PTY_LIST("play", lit));
    compare(links, LENGTH(links), print_lag);
}

static void compare_obscuring(struct lag_trial trial, uint16_t sshd_port)
{
    struct throttled_link links[] = {{.trial = trial, .label = "yes"},
                                     {.trial = trial, .label = "interval:80"},
                                     {.trial = trial, .label = "no"}};
    for (size_t i = 0; i < LENGTH(links); i++)
        link_open_ssh(&links[i], sshd_port, links[i].label, "./koma play town.map");
    compare(links, LENGTH(links), print_lag);
}

/* Would fewer probes leave more of the link to frames? Here nothing else is sent, or typed. */
static void compare_probe_intervals(uint16_t sshd_port)
{
    static const char *const SECONDS[] = {"0.1", "0.5", "1", "2", "5"};
    struct lag_trial trial = SLOW[0];
    trial.name = "yes, with only a probe every (seconds)";
    trial.keys = "";
    struct throttled_link links[LENGTH(SECONDS)];
    for (size_t i = 0; i < LENGTH(links); i++) {
        char command[80];
        snprintf(command, sizeof command,
                 "stty raw -echo; while printf '\\033[5n'; do sleep %s; done", SECONDS[i]);
        links[i] = (struct throttled_link){.trial = trial, .label = SECONDS[i]};
        link_open_ssh(&links[i], sshd_port, "yes", command);
    }
    compare(links, LENGTH(links), print_load);
}

int main(int argc, char **argv)
{
    char *town = town_write("town.map", TOWN_SPARSE, 512, 20, "");
    if (argc > 1) {
        const uint16_t sshd_port = (uint16_t)strtoul(argv[1], NULL, 10);
        command_cost(ARGUMENTS("cp", town, "home/koma")); /* where the guest can read it */
        for (size_t i = 0; i < LENGTH(SLOW); i++)
            compare_obscuring(SLOW[i], sshd_port);
        compare_probe_intervals(sshd_port);
        return EXIT_SUCCESS;
    }

    for (size_t i = 0; i < LENGTH(SLOW); i++)
        compare_pacing(SLOW[i], town);
    char *filled = town_write("filled.map", TOWN_FILLED, 512, 20, "");
    char *lit = town_write("lit.map", TOWN_LIT, 512, 20, "");
    compare_colors(SLOW[0], filled, lit);
    compare_colors(SLOW[1], filled, lit);
    /* Fast enough for the picture to change in every tick. */
    compare_pacing((struct lag_trial){"100 Mbit/s, 300 ms, flying at 80 x 24", 80, 24, WALK,
                                      FAST_BITS, 300, false},
                   town_write("flight.map", TOWN_SPARSE, 512, 20, "speed=12"));
    return EXIT_SUCCESS;
}
