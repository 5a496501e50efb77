/* What a room adds to a player's wait, and what a full one costs its host. */
#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/bench/measure.h"
#include "tests/bench/timing.h"
#include "tui/room/member.h"
#include "tui/room/server.h"
#include "tui/system/clock.h"

enum {
    CROWD = 64,
    CROWD_MS = 10000,
    TURN_MS = 400,
    HOUR_TICKS = 60 * 60 * KOMA_TICKS_PER_SECOND,
};

static const char *map_path;
static char state_setting[PATH_MAX];

/* A field of 40 x 24 tiles, so that each view scrolls, with a wall round it. */
static void write_map(void)
{
    FILE *file = fopen(map_path = bench_path("field.map"), "w");
    require(file, "cannot write the map");
    fprintf(file, "koma-map 1\nplayers %d\ntile .\ntile # solid\ntile ,\n", CROWD);
    fprintf(file, "status \"{count(player)} here\"\nplayer speed=8 ignore=player\nscene field\n");
    for (int row = 0; row < 24; row++) {
        fputc('|', file);
        for (int column = 0; column < 40; column++)
            fputc(row % 23 == 0 || column % 39 == 0 ? '#' : ".,"[(row * 7 + column * 3) % 11 == 0],
                  file);
        fputc('\n', file);
    }
    fprintf(file, "player at=20,12\n");
    require(fclose(file) == 0, "cannot write the map");
}

/* With no room it plays alone. */
static struct pty *start(const char *room)
{
    return pty_start(
        &(struct pty_def){.arguments = PTY_LIST("play", map_path, room ? "--room" : NULL, room),
                          .environment = PTY_LIST(state_setting),
                          .kitty = true});
}

static void time_joining(const char *name, const char *room)
{
    double times_ms[TIMING_SAMPLES];
    for (int i = 0; i < TIMING_SAMPLES; i++) {
        poll(NULL, 0, 50 + i);
        const int64_t start_us = clock_now_us();
        struct pty *pty = start(room);
        timing_await_frame(pty, 1);
        times_ms[i] = timing_ms_since(start_us);
        pty_close(pty);
    }
    timing_print(name, times_ms);
}

/* Saves an hour of 16 players who each turn twice a second, for the room to go on from. */
static void play_an_hour(const char *room)
{
    koma_map *map = koma_map_load(map_path, NULL);
    struct game *game = game_open(
        &(struct game_def){
            .room = room, .map = "field.map", .loaded_map = map, .quota_bytes = 1 << 30},
        NULL);
    require(game, "cannot open the room's game");
    for (uint32_t seat = 2; seat <= 16; seat++)
        game_join(game, seat, "");
    for (uint32_t tick = 0; tick < HOUR_TICKS; tick++) {
        koma_world_select(game_world(game), 1 + tick % 16);
        game_input(game, (koma_input){.kind = tick / 16 % 2 ? KOMA_INPUT_RELEASE : KOMA_INPUT_PRESS,
                                      .button = tick / 32 % 4});
        game_step(game);
    }
    require(game_close(game, NULL), "cannot save the room's game");
    koma_map_destroy(map);
}

static int dial(void *address, const char *saved_as)
{
    (void)saved_as;
    return address_connect(address);
}

static uint32_t tick_of_room(const char *room)
{
    struct room_address address;
    struct room_member watcher;
    require(address_init(&address, room, NULL), "no folder for rooms");
    member_open(&watcher, &(struct member_def){.room = room, .connect = dial, .context = &address},
                0);
    for (; !watcher.is_settled; poll(NULL, 0, 1)) {
        member_update(&watcher, 0);
        require(!watcher.has_ended, watcher.end.message);
    }
    const uint32_t tick = watcher.mirror.tick;
    member_close(&watcher, &(koma_error){0});
    return tick;
}

static pid_t process_of_room(const char *room)
{
    char line[2048] = "";
    FILE *list = popen(KOMA_PROGRAM " rooms", "r");
    while (list && fgets(line, sizeof line, list) && strncmp(line, room, strlen(room)) != 0)
        continue;
    require(list && strstr(line, "process "), "the room is not listed");
    pclose(list);
    return (pid_t)strtol(strstr(line, "process ") + strlen("process "), NULL, 10);
}

/* Takes a terminal's output and acknowledges its frames, without the cost of emulating it. */
static uint32_t drain(struct pty *pty)
{
    char bytes[1 << 16];
    const ssize_t size = read(pty->master, bytes, sizeof bytes);
    uint32_t frames = 0;
    for (ssize_t i = 1; i < size; i++)
        if (bytes[i - 1] == '5' && bytes[i] == 'n' && write(pty->master, "\033[0n", 4) == 4)
            frames++;
    return frames;
}

/* Each player turns to a new direction every so often. Returns the frames of all. */
static uint32_t run_about(struct pty *players[CROWD], int duration_ms)
{
    static const int KEYS[] = {'w', 'a', 's', 'd', 'q', 'e', 'z', 'c'};
    static int held[CROWD];
    struct pollfd watched[CROWD];
    for (int i = 0; i < CROWD; i++)
        watched[i] = (struct pollfd){.fd = players[i]->master, .events = POLLIN};
    uint32_t frames = 0;
    const int64_t start_ms = clock_now_ms();
    for (int64_t turns = 0, ms = 0; (ms = clock_now_ms() - start_ms) < duration_ms;) {
        for (; turns < ms * CROWD / TURN_MS; turns++) {
            int *key = &held[turns % CROWD];
            if (*key)
                dprintf(watched[turns % CROWD].fd, "\033[%d;1:3u", *key);
            *key = KEYS[lrand48() % (long)LENGTH(KEYS)];
            dprintf(watched[turns % CROWD].fd, "\033[%du", *key);
        }
        poll(watched, CROWD, 5);
        for (int i = 0; i < CROWD; i++)
            frames += watched[i].revents ? drain(players[i]) : 0;
    }
    return frames;
}

static double cpu_seconds_of_all(struct pty *players[CROWD])
{
    double sum = 0;
    for (int i = 0; i < CROWD; i++)
        sum += cpu_seconds_of(players[i]->child);
    return sum;
}

static void time_crowd(void)
{
    struct pty *players[CROWD];
    for (int i = 0; i < CROWD; i++) {
        players[i] = start("crowd");
        PTY_UNTIL(players[i], players[i]->emulator.kitty_flags && pty_shows(players[i], " here"));
    }
    run_about(players, 2000);
    const pid_t room = process_of_room("crowd");
    const uint32_t first_tick = tick_of_room("crowd");
    const int64_t start_us = clock_now_us();
    double room_cpu = -cpu_seconds_of(room);
    double members_cpu = -cpu_seconds_of_all(players);
    const uint32_t frames = run_about(players, CROWD_MS);
    room_cpu += cpu_seconds_of(room);
    members_cpu += cpu_seconds_of_all(players);
    const uint32_t ticks = tick_of_room("crowd") - first_tick;
    const double seconds = timing_ms_since(start_us) / MS_PER_SECOND;
    printf("%d moving players: %.1f ticks and %.1f frames a second; of a core, the room takes "
           "%.1f%% and its members %.1f%% (%.2f%% each)\n",
           CROWD, ticks / seconds, frames / seconds / CROWD, 100 * room_cpu / seconds,
           100 * members_cpu / seconds, 100 * members_cpu / seconds / CROWD);
    for (int i = 0; i < CROWD; i++)
        pty_close(players[i]);
}

static void await_end_of_rooms(void)
{
    for (uint32_t count = 1; count > 0; poll(NULL, 0, 10)) {
        room_address_array rooms = {0};
        address_list(&rooms, NULL);
        count = rooms.count;
        ARRAY_FREE(&rooms);
    }
}

int main(void)
{
    write_map();
    snprintf(state_setting, sizeof state_setting, "XDG_STATE_HOME=%s", bench_path("state"));
    putenv(state_setting);
    require(mkdir(bench_path("run"), 0700) == 0, "cannot make a folder");
    setenv("XDG_RUNTIME_DIR", bench_path("run"), 1);

    timing_keys("key to frame, alone", start(NULL));
    timing_keys("key to frame, in a room", start("keys"));
    time_joining("first frame, starting a room", "new");
    play_an_hour("old");
    struct pty *first = start("old");
    timing_await_frame(first, 1);
    time_joining("first frame, joining after an hour", "old");
    pty_close(first);
    time_crowd();
    await_end_of_rooms();
    return EXIT_SUCCESS;
}
