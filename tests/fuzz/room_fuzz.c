/* Gives a room whatever two members might send, a line at a time. A zero byte switches between
 * them. A third member, who is honest, must keep its seat and agree with the room throughout. */
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/support/den.h"
#include "tui/room/host.h"
#include "tui/room/member.h"

enum {
    TICKS_MOST = 300
};

static void require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "%s\n", what);
        abort();
    }
}

static int dial(void *host, const char *saved_as)
{
    int ends[2];
    require(!saved_as, "the honest member was dropped");
    require(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0, "no socket");
    host_admit(host, ends[0]);
    return ends[1];
}

static void run_tick(struct room_host *host, struct room_member *honest)
{
    host_receive(host);
    host_tick(host);
    host_send(host);
    member_update(honest, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    koma_map *map = koma_map_create(&(koma_map_def){.path = "den", .text = DEN_MAP("2")}, NULL);
    const struct game_def def = {.room = "r", .map = "den", .loaded_map = map, .no_save = true};
    struct room_host *host = host_open(&def, NULL);
    struct room_member honest;
    member_open(&honest,
                &(struct member_def){.room = "r", .map = map, .connect = dial, .context = host}, 0);
    while (!honest.seat)
        run_tick(host, &honest);

    const int others[] = {dial(host, NULL), dial(host, NULL)};
    uint32_t speaker = 0;
    for (size_t start = 0, at = 0, ticks = 0; at < size && ticks < TICKS_MOST; at++) {
        if (data[at] != '\n' && data[at] != '\0' && at + 1 < size)
            continue;
        send(others[speaker], data + start, at - start + (data[at] != '\0'),
             MSG_NOSIGNAL | MSG_DONTWAIT);
        speaker ^= data[at] == '\0';
        start = at + 1;
        ticks++;
        run_tick(host, &honest);
        require(!honest.has_ended && honest.seat == 1 && honest.setbacks == 0,
                "the honest member was disturbed");
        require(koma_world_hash(mirror_world(&honest.mirror)) == koma_world_hash(host_world(host)),
                "the honest member differs from the room");
    }
    close(others[0]);
    close(others[1]);
    member_close(&honest, &(koma_error){0});
    host_close(host);
    koma_map_destroy(map);
    return 0;
}
