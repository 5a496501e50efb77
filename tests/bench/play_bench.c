/* What a player waits for, and what a host pays, through koma play on a pty. */
#include <stdio.h>

#include "tests/bench/measure.h"
#include "tests/bench/timing.h"
#include "tests/bench/town.h"
#include "tui/system/clock.h"

enum {
    RUN_MS = 5000
};

struct size {
    int32_t columns, rows;
};

static struct pty *start(const char *map, struct size size)
{
    return pty_start(&(struct pty_def){.arguments = PTY_LIST("play", map),
                                       .columns = size.columns,
                                       .rows = size.rows,
                                       .kitty = true});
}

static const char *label(const char *name, struct size size)
{
    static char text[80];
    snprintf(text, sizeof text, "%-36s%3d x %d", name, size.columns, size.rows);
    return text;
}

static void time_start(const char *name, const char *map, struct size size)
{
    double times_ms[TIMING_SAMPLES];
    for (int i = 0; i < TIMING_SAMPLES; i++) {
        struct pty *pty = start(map, size);
        const int64_t start_us = clock_now_us();
        timing_await_frame(pty, 1);
        times_ms[i] = timing_ms_since(start_us);
        pty_close(pty);
    }
    timing_print(label(name, size), times_ms);
}

struct usage {
    double cpu_seconds, frames, bytes;
};

static struct usage use_for(const char *map, struct size size, const char *keys, int duration_ms)
{
    struct pty *pty = start(map, size);
    timing_await_frame(pty, 1);
    const uint64_t bytes_before = pty->bytes_read;
    pty_type(pty, keys);
    pty_idle(pty, duration_ms);
    struct usage usage = {0, pty->emulator.probes - 2, (double)(pty->bytes_read - bytes_before)};
    require(pty_quit(pty) == 0, "the game failed");
    usage.cpu_seconds = pty->cpu_seconds;
    pty_close(pty);
    return usage;
}

/* The whole process, system calls and recording included, less its start and its end. */
static void time_cpu(const char *name, const char *map, struct size size, const char *keys)
{
    const struct usage usage = use_for(map, size, keys, RUN_MS);
    const double cpu_ms = 1e3 * (usage.cpu_seconds - use_for(map, size, "", 0).cpu_seconds);
    printf("%-36s%3d x %-4d %.2f%% of a core, %.0f bytes a second", name, size.columns, size.rows,
           100 * cpu_ms / RUN_MS, usage.bytes * MS_PER_SECOND / RUN_MS);
    if (usage.frames > 0)
        printf(", %.3f ms a tick", cpu_ms / RUN_MS * MS_PER_SECOND / KOMA_TICKS_PER_SECOND);
    printf("\n");
}

int main(void)
{
    const struct size small = {80, 24};
    const struct size large = {200, 50};
    const char *town = town_write("town.map", TOWN_SPARSE, 256, 20, "");
    const char *empty = town_write("empty.map", TOWN_SPARSE, 256, 0, "speed=8");

    time_start("first frame, the bundled game", "village", small);
    time_start("first frame, 256 x 256 tiles", town, large);
    time_start("first frame, 1024 x 1024 tiles",
               town_write("county.map", TOWN_SPARSE, 1024, 20, ""), large);
    time_start("first frame, 256 x 256 tiles", town, (struct size){632, 158});
    timing_keys(label("key to frame", small), start(empty, small));
    timing_keys(label("key to frame", large), start(empty, large));
    time_cpu("idle", empty, small, "");
    time_cpu("idle", empty, large, "");
    time_cpu("idle in the bundled game", "village", large, "\033[32u\033[32;1:3u");
    time_cpu("walking diagonally", town, large, "\033[99u");
    time_cpu("scrolling in every tick", empty, large, "\033[100u");
    return EXIT_SUCCESS;
}
