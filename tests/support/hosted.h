/* A room and its members in one process, on a clock that the test turns. */
#ifndef KOMA_TESTS_HOSTED_H
#define KOMA_TESTS_HOSTED_H

#include <errno.h>
#include <sys/socket.h>

#include "tests/support/den.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tui/room/host.h"
#include "tui/room/member.h"

enum {
    MEMBERS = 6,
    WIN = KOMA_OWN_BUTTON,
    SLIP,
};

static koma_map *map;
static struct room_host *host;
static struct room_member members[MEMBERS];
static bool is_open[MEMBERS], is_stalled[MEMBERS];
static int64_t now_ms;
static bool is_unsaved; /* the next room to be opened */

static inline koma_map *parse(const char *text, const char *name)
{
    koma_error error;
    koma_map *parsed = koma_map_parse(text, strlen(text), name, &error);
    ck_assert_msg(parsed, "%u: %s", error.line, error.message);
    return parsed;
}

static inline void open_room(const char *text)
{
    scratch_path("");
    map = map ? map : parse(text, "den.map");
    koma_error error;
    host = host_open(&(struct game_def){.room = "a/b",
                                        .map = "den.map",
                                        .loaded_map = map,
                                        .resume = true,
                                        .no_save = is_unsaved},
                     &error);
    ck_assert_msg(host, "%s", error.message);
}

static inline int dial(void *context, const char *saved_as)
{
    (void)context, (void)saved_as;
    int ends[2];
    errno = EWOULDBLOCK;
    if (!host || socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return -1;
    host_admit(host, ends[0]);
    return ends[1];
}

static inline void run(uint32_t ticks)
{
    for (uint32_t tick = 0; tick < ticks; tick++) {
        now_ms += 16;
        if (host) {
            host_receive(host);
            host_tick(host);
            host_send(host);
        }
        for (uint32_t i = 0; i < MEMBERS; i++)
            if (is_open[i] && !is_stalled[i])
                member_update(&members[i], now_ms);
    }
}

static inline struct room_member *enter(uint32_t index, struct member_def def)
{
    def.room = "a/b";
    def.connect = dial;
    member_open(&members[index], &def, now_ms);
    is_open[index] = true;
    run(4);
    return &members[index];
}

static inline struct room_member *join(uint32_t index, const char *name)
{
    return enter(index, (struct member_def){.map = map, .name = name});
}

static inline void leave(uint32_t index)
{
    koma_error error;
    ck_assert_msg(member_close(&members[index], &error), "%s", error.message);
    is_open[index] = is_stalled[index] = false;
    run(2);
}

static inline void close_room(void)
{
    host_close(host);
    host = NULL;
}

static inline void finish(void)
{
    for (uint32_t i = 0; i < MEMBERS; i++)
        if (is_open[i])
            leave(i);
    ck_assert(!host || host_is_empty(host));
    close_room();
    koma_map_destroy(map);
}

static inline void press(struct room_member *member, uint32_t button)
{
    member_input(member, (koma_input){.kind = KOMA_INPUT_PRESS, .button = button});
}

static inline void tap(struct room_member *member, uint32_t button)
{
    press(member, button);
    member_input(member, (koma_input){.kind = KOMA_INPUT_RELEASE, .button = button});
    run(3);
}

static inline koma_world *world_of(const struct room_member *member)
{
    return mirror_world(&member->mirror);
}

static inline int32_t value_of(const struct room_member *member, const char *expression)
{
    int64_t value = 0;
    koma_error error;
    ck_assert_msg(koma_world_evaluate(world_of(member), expression, &value, &error) == KOMA_OK,
                  "%s", error.message);
    return (int32_t)(value / KOMA_UNIT);
}

static inline void assert_in_step(const struct room_member *member)
{
    ck_assert_msg(!member->has_ended, "%s", member->end.message);
    ck_assert_uint_eq(koma_world_tick(world_of(member)), koma_world_tick(host_world(host)));
    ck_assert_uint_eq(koma_world_hash(world_of(member)), koma_world_hash(host_world(host)));
}

static inline void say(int descriptor, const char *text)
{
    ck_assert_int_eq(send(descriptor, text, strlen(text), MSG_NOSIGNAL), strlen(text));
}

static inline uint32_t ticks_of_replay(const char *path)
{
    koma_replay_result result;
    koma_error error;
    ck_assert_msg(koma_replay_verify(path, &result, &error) == KOMA_OK, "%u: %s", error.line,
                  error.message);
    return result.ticks;
}

#endif
