/*
 * An hour in a room, where players and the room's own process come, stall, are killed and come back
 * at random. Each is a real process on a real socket, but acts only when the test gives it a turn,
 * so nothing sleeps, and a seed gives the same hour every time.
 */
#include <errno.h>
#include <glob.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/den.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tui/room/address.h"
#include "tui/room/host.h"
#include "tui/room/member.h"

enum {
    PLAYERS = 16,
    HOUR_TICKS = 60 * 60 * KOMA_TICKS_PER_SECOND,
    TURN_MAX_TICKS = 58,
    /* One in so many turns. */
    KILL_ODDS = 200,
    STALL_ODDS = 60,
    LONG_STALL_ODDS = 8,
    RETURN_ODDS = 20,
    ROOM_KILL_ODDS = 500,
};

struct puppet_order {
    uint32_t ticks; /* that the room is to run */
    uint32_t dice;
    bool closes;
};

struct puppet_report {
    uint64_t hash;
    uint32_t tick, seat;
    bool is_well;
};

struct puppet {
    pid_t process; /* or 0 */
    int strings;
    uint32_t wakes_at; /* the tick until which it stalls */
    bool is_steady;    /* it followed the room in the last turn, so it has no need to connect */
    struct puppet_report report;
};

static koma_map *map;
static struct room_address address;
static unsigned short seed[3] = {1, 8, 60};

static uint32_t roll(uint32_t sides)
{
    return (uint32_t)nrand48(seed) % sides;
}

/* ---- In the puppets ---- */

static struct puppet_order take_order(int strings)
{
    struct puppet_order order;
    if (read(strings, &order, sizeof order) != sizeof order)
        _exit(EXIT_FAILURE);
    return order;
}

static void give_report(int strings, const koma_world *world, uint32_t seat, bool is_well)
{
    const struct puppet_report report = {world ? koma_world_hash(world) : 0,
                                         world ? koma_world_tick(world) : 0, seat, is_well};
    (void)!write(strings, &report, sizeof report);
}

static void be_room(int strings, uint32_t number)
{
    (void)number;
    const struct game_def def = {.room = "den", .map = "den", .loaded_map = map, .resume = true};
    const int listener = address_listen(&address);
    struct room_host *host = host_open(&def, NULL);
    for (struct puppet_order order; host && !(order = take_order(strings)).closes;) {
        for (int descriptor; (descriptor = accept(listener, NULL, NULL)) >= 0;)
            host_admit(host, descriptor);
        host_receive(host);
        for (uint32_t i = 0; i < order.ticks; i++)
            host_tick(host);
        host_send(host);
        give_report(strings, host_world(host), 0, host_world(host) != NULL);
    }
    host_close(host);
}

static int dial(void *context, const char *saved_as)
{
    (void)context, (void)saved_as;
    return address_connect(&address);
}

static void act(struct room_member *member, uint32_t dice)
{
    for (koma_button button = KOMA_LEFT; button < KOMA_POINTER; button++)
        member_input(member, (koma_input){.kind = KOMA_INPUT_RELEASE, .button = button});
    koma_input input = {.kind = KOMA_INPUT_PRESS, .button = dice / 3 % KOMA_POINTER};
    if (dice % 3 == 0)
        return;
    if (dice % 101 == 0)
        input = (koma_input){.kind = KOMA_INPUT_RESTART};
    if (dice % 53 == 0)
        input = (koma_input){.kind = KOMA_INPUT_VIEW, .x = 200 + (int32_t)(dice % 900), .y = 300};
    member_input(member, input);
}

/* Every fourth is a stranger, and the first records. */
static void be_player(int strings, uint32_t number)
{
    const struct member_def def = {.room = "den",
                                   .map = map,
                                   .name = number % 4 == 3 ? NULL : text_format("p%u", number),
                                   .record = number == 0 ? scratch_path("own.replay") : NULL,
                                   .force = true,
                                   .connect = dial};
    struct room_member member;
    member_open(&member, &def, 0);
    for (struct puppet_order order; !(order = take_order(strings)).closes;) {
        /* The end of a connection comes after its last lines. */
        member_update(&member, 0);
        member_update(&member, 0);
        act(&member, order.dice);
        /* Until it has the state of a room that was started again, it may lack a tick's input. */
        const koma_world *world = member.awaits_state ? NULL : mirror_world(&member.mirror);
        give_report(strings, world, member.seat, !member.has_ended);
    }
    member_close(&member, &(koma_error){0});
}

/* ---- In the test ---- */

static void start(struct puppet *puppet, void (*part)(int, uint32_t), uint32_t number)
{
    int ends[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    *puppet = (struct puppet){.process = fork(), .strings = ends[0]};
    if (puppet->process == 0) {
        close(ends[0]);
        part(ends[1], number);
        _exit(EXIT_SUCCESS);
    }
    ck_assert_int_gt(puppet->process, 0);
    close(ends[1]);
}

/* ck_assert costs a system call even when it holds. */
#define REQUIRE(condition) ((condition) ? (void)0 : (void)ck_abort_msg(#condition))

static void send_order(const struct puppet *puppet, struct puppet_order order)
{
    REQUIRE(write(puppet->strings, &order, sizeof order) == sizeof order);
}

static void await_report(struct puppet *puppet)
{
    REQUIRE(read(puppet->strings, &puppet->report, sizeof puppet->report) == sizeof puppet->report);
    REQUIRE(puppet->report.is_well);
}

static void stop(struct puppet *puppet, bool kills)
{
    if (kills)
        kill(puppet->process, SIGKILL);
    else
        send_order(puppet, (struct puppet_order){.closes = true});
    waitpid(puppet->process, NULL, 0);
    close(puppet->strings);
    puppet->process = 0;
}

struct hour_counts {
    uint32_t agreements, kills, stalls, room_kills;
};

static struct puppet room, players[PLAYERS];
static struct hour_counts counts;

static bool is_awake(const struct puppet *player)
{
    return player->process && player->wakes_at <= room.report.tick;
}

static void compare_with_room(struct puppet *player)
{
    player->is_steady = player->report.hash != 0;
    if (!player->is_steady)
        return;
    REQUIRE(player->report.tick == room.report.tick);
    REQUIRE(player->report.hash == room.report.hash);
    counts.agreements++;
}

/* Players act side by side, but for those who may connect: the order of that must not be chance. */
static void take_turn(uint32_t ticks)
{
    send_order(&room, (struct puppet_order){.ticks = ticks});
    await_report(&room);
    for (struct puppet *player = players; player < players + PLAYERS; player++) {
        player->is_steady &= is_awake(player);
        if (is_awake(player))
            send_order(player, (struct puppet_order){.dice = roll(INT32_MAX)});
        if (is_awake(player) && !player->is_steady)
            await_report(player);
    }
    for (struct puppet *player = players; player < players + PLAYERS; player++) {
        if (player->is_steady)
            await_report(player);
        if (is_awake(player))
            compare_with_room(player);
    }
}

static void kill_room(void)
{
    const uint32_t tick = room.report.tick;
    stop(&room, true);
    for (uint32_t i = 0; i < PLAYERS; i++)
        players[i].is_steady = false;
    start(&room, be_room, 0);
    take_turn(0);
    ck_assert_uint_eq(room.report.tick, tick);
    counts.room_kills++;
}

static void play_fate(void)
{
    for (uint32_t i = 0; i < PLAYERS; i++) {
        struct puppet *player = &players[i];
        if (!player->process && roll(RETURN_ODDS) == 0) {
            start(player, be_player, i);
        } else if (player->process && roll(KILL_ODDS) == 0) {
            stop(player, true);
            counts.kills++;
        } else if (is_awake(player) && roll(STALL_ODDS) == 0) {
            const uint32_t most = roll(LONG_STALL_ODDS) ? 300 : 2 * HOST_DROP_TICKS;
            player->wakes_at = room.report.tick + roll(most);
            counts.stalls++;
        }
    }
    if (roll(ROOM_KILL_ODDS) == 0)
        kill_room();
}

static void assert_replays_to_the_end(const char *path)
{
    koma_replay_result result;
    koma_error error;
    ck_assert_msg(koma_replay_verify(path, &result, &error) == KOMA_OK, "%s:%u: %s", path,
                  error.line, error.message);
    ck_assert_uint_eq(result.ticks, room.report.tick);
    ck_assert_uint_eq(result.hash, room.report.hash);
}

TEST(an_hour_of_mishaps_ends_with_one_hash_in_every_process_and_in_the_recording)
{
    setenv("XDG_RUNTIME_DIR", scratch_path(""), 1);
    map = koma_map_create(&(koma_map_def){.path = "den", .text = DEN_MAP("16")}, NULL);
    ck_assert(map && address_init(&address, "den", NULL));
    start(&room, be_room, 0);
    while (room.report.tick < HOUR_TICKS) {
        take_turn(1 + roll(TURN_MAX_TICKS));
        play_fate();
    }

    for (uint32_t i = 0; i < PLAYERS; i++) {
        if (!players[i].process)
            start(&players[i], be_player, i);
        players[i].wakes_at = 0;
    }
    for (uint32_t turn = 0; turn < 20; turn++)
        take_turn(TURN_MAX_TICKS);
    stop(&room, false);
    uint32_t seats = 0;
    for (uint32_t i = 0; i < PLAYERS; i++) {
        ck_assert_uint_eq(players[i].report.hash, room.report.hash);
        seats |= 1U << players[i].report.seat;
        stop(&players[i], false);
    }
    ck_assert_uint_eq(seats, ((1U << PLAYERS) - 1) << 1);

    glob_t saves;
    ck_assert_int_eq(glob(scratch_path("state/koma/rooms/den/*.replay"), 0, NULL, &saves), 0);
    ck_assert_uint_eq(saves.gl_pathc, 1);
    assert_replays_to_the_end(saves.gl_pathv[0]);
    assert_replays_to_the_end(scratch_path("own.replay"));
    printf("%u agreements, %u kills, %u stalls, %u kills of the room; hash %016llx\n",
           counts.agreements, counts.kills, counts.stalls, counts.room_kills,
           (unsigned long long)room.report.hash);
    ck_assert(counts.agreements > 50000 && counts.kills > 100 && counts.stalls > 500 &&
              counts.room_kills > 5);
    globfree(&saves);
    koma_map_destroy(map);
}
