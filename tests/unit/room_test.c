/* A room and its members in one process, on a clock that the test turns. */
#include <errno.h>
#include <glob.h>
#include <sys/socket.h>
#include <unistd.h>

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

static koma_map *parse(const char *text, const char *name)
{
    koma_error error;
    koma_map *parsed = koma_map_parse(text, strlen(text), name, &error);
    ck_assert_msg(parsed, "%u: %s", error.line, error.message);
    return parsed;
}

static void open_room(const char *text)
{
    scratch_path("");
    map = map ? map : parse(text, "den.map");
    koma_error error;
    host = host_open(
        &(struct game_def){.room = "a/b", .map = "den.map", .loaded_map = map, .resume = true},
        &error);
    ck_assert_msg(host, "%s", error.message);
}

static int dial(void *context, const char *saved_as)
{
    (void)context, (void)saved_as;
    int ends[2];
    errno = EWOULDBLOCK;
    if (!host || socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return -1;
    host_admit(host, ends[0]);
    return ends[1];
}

static void run(uint32_t ticks)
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

static struct room_member *enter(uint32_t index, struct member_def def)
{
    def.room = "a/b";
    def.connect = dial;
    member_open(&members[index], &def, now_ms);
    is_open[index] = true;
    run(4);
    return &members[index];
}

static struct room_member *join(uint32_t index, const char *name)
{
    return enter(index, (struct member_def){.map = map, .name = name});
}

static void leave(uint32_t index)
{
    koma_error error;
    ck_assert_msg(member_close(&members[index], &error), "%s", error.message);
    is_open[index] = is_stalled[index] = false;
    run(2);
}

static void close_room(void)
{
    host_close(host);
    host = NULL;
}

static void finish(void)
{
    for (uint32_t i = 0; i < MEMBERS; i++)
        if (is_open[i])
            leave(i);
    ck_assert(!host || host_is_empty(host));
    close_room();
    koma_map_destroy(map);
}

static void press(struct room_member *member, uint32_t button)
{
    member_input(member, (koma_input){.kind = KOMA_INPUT_PRESS, .button = button});
}

static void tap(struct room_member *member, uint32_t button)
{
    press(member, button);
    member_input(member, (koma_input){.kind = KOMA_INPUT_RELEASE, .button = button});
    run(3);
}

static koma_world *world_of(const struct room_member *member)
{
    return mirror_world(&member->mirror);
}

static int32_t value_of(const struct room_member *member, const char *expression)
{
    int64_t value = 0;
    koma_error error;
    ck_assert_msg(koma_world_evaluate(world_of(member), expression, &value, &error) == KOMA_OK,
                  "%s", error.message);
    return (int32_t)(value / KOMA_UNIT);
}

static void assert_in_step(const struct room_member *member)
{
    ck_assert_msg(!member->has_ended, "%s", member->end.message);
    ck_assert_uint_eq(koma_world_tick(world_of(member)), koma_world_tick(host_world(host)));
    ck_assert_uint_eq(koma_world_hash(world_of(member)), koma_world_hash(host_world(host)));
}

static void say(int descriptor, const char *text)
{
    ck_assert_int_eq(send(descriptor, text, strlen(text), MSG_NOSIGNAL), strlen(text));
}

static uint32_t ticks_of_replay(const char *path)
{
    koma_replay_result result;
    koma_error error;
    ck_assert_msg(koma_replay_verify(path, &result, &error) == KOMA_OK, "%u: %s", error.line,
                  error.message);
    return result.ticks;
}

TEST(input_counts_in_the_very_next_tick_and_for_its_own_player_alone)
{
    open_room(DEN_MAP("4"));
    struct room_member *ann = join(0, "ann");
    struct room_member *stranger = join(1, NULL);
    press(stranger, KOMA_ACTION);
    run(1);
    ck_assert_int_eq(value_of(stranger, "player.score"), 1);
    ck_assert_int_eq(value_of(ann, "player.score"), 0);
    ck_assert_str_eq(koma_world_status(world_of(ann)), "ann has 0 at 0; 2 here.");
    assert_in_step(ann);
    assert_in_step(stranger);
    finish();
}

TEST(a_full_room_is_watched_and_seats_go_in_order_of_coming)
{
    open_room(DEN_MAP("2"));
    join(0, NULL);
    join(1, NULL);
    struct room_member *watcher = enter(2, (struct member_def){0});
    struct room_member *third = join(3, NULL);
    struct room_member *fourth = join(4, NULL);
    ck_assert(third->is_settled && third->seat == 0);
    tap(third, KOMA_ACTION);
    ck_assert_int_eq(value_of(third, "best"), 0);
    member_follow(watcher, -1);
    ck_assert_uint_eq(koma_world_selected(world_of(watcher)), 2);

    leave(1);
    run(2);
    ck_assert_uint_eq(third->seat, 2);
    ck_assert_uint_eq(fourth->seat + watcher->seat, 0);
    assert_in_step(watcher);
    finish();
}

TEST(the_world_waits_while_there_are_only_watchers)
{
    open_room(DEN_MAP("2"));
    join(0, NULL);
    struct room_member *watcher = enter(1, (struct member_def){0});
    leave(0);
    const uint32_t tick = koma_world_tick(host_world(host));
    run(2 * HOST_DROP_TICKS);
    ck_assert_uint_eq(koma_world_tick(host_world(host)), tick);
    ck_assert_uint_eq(watcher->setbacks, 0);
    assert_in_step(watcher);
    finish();
}

TEST(a_name_keeps_its_seat_until_no_other_is_free)
{
    open_room(DEN_MAP("3"));
    tap(join(0, "ann"), KOMA_ACTION);
    tap(join(1, "bob"), KOMA_ACTION);
    leave(1);
    leave(0);
    ck_assert_uint_eq(join(2, NULL)->seat, 3);
    ck_assert_uint_eq(join(3, "cy")->seat, 2);
    ck_assert_int_eq(value_of(&members[3], "player.score"), 0);
    ck_assert_int_eq(value_of(join(0, "ann"), "player.score"), 1);
    finish();
}

TEST(a_player_takes_over_from_its_lingering_process)
{
    open_room(DEN_MAP("2"));
    struct room_member *old = join(0, "ann");
    tap(old, KOMA_ACTION);
    press(old, KOMA_RIGHT);
    struct room_member *fresh = join(1, "ann");
    ck_assert_str_eq(old->end.message, "room 'a/b': you have joined it from somewhere else");
    ck_assert_int_eq(old->end.status, KOMA_OK);
    ck_assert_int_eq(value_of(fresh, "player.score"), 1);
    ck_assert_int_eq(value_of(fresh, "joins"), 1);
    ck_assert_uint_eq(koma_world_controls(world_of(fresh)).down, 0);
    finish();
}

TEST(an_old_process_that_wakes_does_not_take_the_seat_back)
{
    open_room(DEN_MAP("2"));
    struct room_member *old = join(0, "ann");
    enter(2, (struct member_def){0});
    is_stalled[0] = true;
    run(HOST_DROP_TICKS + 1);
    struct room_member *fresh = join(1, "ann");
    is_stalled[0] = false;
    run(10);
    ck_assert(old->has_ended && !fresh->has_ended);
    ck_assert_uint_eq(fresh->seat, 1);
    finish();
}

TEST(a_silent_member_loses_its_keys_and_later_its_seat_and_holds_up_nobody)
{
    open_room(DEN_MAP("2"));
    struct room_member *ann = join(0, "ann");
    struct room_member *bob = join(1, "bob");
    tap(ann, KOMA_ACTION);
    press(ann, KOMA_DOWN);
    press(bob, KOMA_DOWN);
    is_stalled[0] = true;
    run(HOST_RELEASE_TICKS + 1);
    ck_assert_uint_eq(koma_world_controls(world_of(bob)).down, KOMA_BUTTON_BIT(KOMA_DOWN));
    is_stalled[0] = false;
    ck_assert(member_update(ann, now_ms) & NEWS_OF_SEAT);
    ck_assert_uint_eq(koma_world_controls(world_of(ann)).down, 0);

    is_stalled[0] = true;
    run(HOST_DROP_TICKS + 2);
    ck_assert_int_eq(value_of(bob, "count(player)"), 1);
    is_stalled[0] = false;
    run(10);
    ck_assert_int_eq(value_of(ann, "player.score"), 1);
    assert_in_step(ann);
    finish();
}

TEST(a_flood_is_cut_to_the_rate_and_leaves_no_key_down)
{
    open_room(DEN_MAP("2"));
    struct room_member *ann =
        enter(0, (struct member_def){.map = map, .record = scratch_path("r")});
    const int flooder = dial(NULL, NULL);
    say(flooder, "!watch\n");
    run(1);
    say(flooder, "!sit 0\n");
    for (int tick = 0; tick < 100; tick++) {
        run(1);
        for (int i = 0; i < 50; i++)
            say(flooder, "!input 0 1 0 0 0\n!input 1 1 0 0 0\n!input 3 0 99 99 0\n!watch\n");
    }
    run(2);
    assert_in_step(ann);
    const char *text = text_of_file(scratch_path("r"));
    ck_assert_uint_gt(text_count(text, "+right"), GATE_BURST_EVENTS);
    ck_assert_uint_le(text_count(text, "+right"), GATE_BURST_EVENTS + 102 * GATE_EVENTS_PER_TICK);
    ck_assert_uint_eq(text_count(text, "+right"), text_count(text, "-right"));
    ck_assert_uint_le(text_count(text, " view "), 102);
    close(flooder);
    run(1);
    finish();
}

TEST(a_member_that_talks_and_never_listens_is_dropped_before_it_costs_much_memory)
{
    open_room(DEN_MAP("2"));
    const int descriptor = dial(NULL, NULL);
    for (int round = 0; round < 5000 && !host_is_empty(host); round++) {
        say(descriptor, "!watch\n");
        run(KOMA_TICKS_PER_SECOND / 2);
    }
    ck_assert(host_is_empty(host));
    close(descriptor);
    finish();
}

TEST(a_member_forgets_old_events_without_disturbing_its_player)
{
    open_room(DEN_MAP("2"));
    struct room_member *ann = join(0, NULL);
    is_stalled[0] = true;
    uint32_t news = 0;
    for (int tick = 0; tick < 10000; tick++) {
        for (int i = 0; i < GATE_EVENTS_PER_TICK; i++)
            member_input(ann, (koma_input){.kind = KOMA_INPUT_SKIP});
        run(1);
        news |= member_update(ann, now_ms);
    }
    ck_assert_uint_eq(news, 0);
    ck_assert_uint_lt(koma_replay_describe(ann->mirror.replay).event_count, 20000);
    assert_in_step(ann);
    finish();
}

static const char *const NONSENSE[] = {
    "hello\n",    "!tick 5\n",          "!input 0 31 0 0 0\n",          "!input 99 0 0 0 0\n",
    "!input 0\n", "!sit 0 too early\n", "!input 0 0 99999999999 0 0\n",
};

TEST_EACH(a_member_that_talks_nonsense_is_dropped, LENGTH(NONSENSE) + 1)
{
    open_room(DEN_MAP("2"));
    const int descriptor = dial(NULL, NULL);
    say(descriptor, (size_t)_i < LENGTH(NONSENSE) ? NONSENSE[_i] : text_format("%300s", ""));
    run(1);
    ck_assert(host_is_empty(host));
    close(descriptor);
    finish();
}

TEST(a_member_that_differs_takes_the_state_again_and_its_record_stays_whole)
{
    open_room(DEN_MAP("2"));
    join(0, NULL);
    run(100);
    struct room_member *bob =
        enter(1, (struct member_def){.map = map, .record = scratch_path("r")});
    ck_assert(koma_world_set_var(world_of(bob), "joins", 77));
    run(KOMA_TICKS_PER_SECOND + 40);
    ck_assert_int_eq(value_of(bob, "joins"), 2);
    assert_in_step(bob);
    const uint32_t tick = koma_world_tick(host_world(host));
    leave(1);
    ck_assert_uint_eq(ticks_of_replay(scratch_path("r")), tick);
    ck_assert_uint_eq(text_count(text_of_file(scratch_path("r")), "koma-replay"), 1);
    finish();
}

TEST(a_member_that_always_differs_gives_up)
{
    open_room(DEN_MAP("2"));
    struct room_member *ann = join(0, NULL);
    for (int tick = 0; tick < 3000 && !ann->has_ended; tick++) {
        koma_world_set_var(world_of(ann), "joins", 77);
        run(1);
    }
    ck_assert_int_eq(ann->end.status, KOMA_DIVERGED);
    finish();
}

TEST_EACH(another_map_is_refused_before_it_gets_a_seat, 2)
{
    open_room(DEN_MAP("2"));
    struct room_member *ann = join(0, "ann");
    koma_map *other = parse(DEN_MAP("3"), _i ? "maps/den.map" : "other.map");
    ck_assert_str_eq(enter(1, (struct member_def){.map = other, .name = "ann"})->end.message,
                     _i ? "room 'a/b': it plays another version of the map den.map"
                        : "room 'a/b': it plays another map, den.map");
    assert_in_step(ann);
    ck_assert_int_eq(value_of(ann, "joins"), 1);
    finish();
    koma_map_destroy(other);
}

static int dial_another_version(void *context, const char *saved_as)
{
    (void)context, (void)saved_as;
    int ends[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    say(ends[0], "!hello koma 9 \033[2J\n");
    close(ends[0]);
    return ends[1];
}

TEST(another_version_is_refused_by_name)
{
    struct room_member member;
    member_open(&member, &(struct member_def){.room = "r", .connect = dial_another_version}, 0);
    member_update(&member, 0);
    member_update(&member, 0);
    ASSERT_HAS(member.end.message,
               "another version, koma 9 \\x1b[2J, and this is koma " KOMA_VERSION);
    ck_assert(member_close(&member, &(koma_error){0}));
}

TEST(members_carry_on_in_the_next_process_and_the_absent_are_let_go)
{
    open_room(DEN_MAP("3"));
    join(0, "ann");
    struct room_member *stranger =
        enter(1, (struct member_def){.map = map, .record = scratch_path("r")});
    tap(stranger, KOMA_ACTION);
    press(stranger, KOMA_RIGHT);
    run(1);
    close_room();
    leave(0);
    open_room(DEN_MAP("3"));
    struct room_member *newcomer = join(2, NULL);
    ck_assert_uint_eq(stranger->seat, 2);
    ck_assert_uint_eq(newcomer->seat, 3);
    ck_assert_int_eq(value_of(stranger, "player.score"), 1);
    ck_assert_uint_eq(koma_world_controls(world_of(stranger)).down, 0);
    ck_assert_int_eq(value_of(stranger, "count(player)"), 3);
    run(HOST_GRACE_TICKS);
    ck_assert_int_eq(value_of(stranger, "count(player)"), 2);
    const uint32_t tick = koma_world_tick(host_world(host));
    leave(1);
    ck_assert_uint_eq(ticks_of_replay(scratch_path("r")), tick);
    finish();
    ck_assert_int_eq(shell("koma replay state/koma/rooms/a%%2Fb/den.*.replay").status, 0);
}

TEST(only_a_player_of_an_ended_game_can_start_the_next)
{
    open_room(DEN_MAP("3"));
    join(0, "ann");
    struct room_member *bob =
        enter(1, (struct member_def){.map = map, .record = scratch_path("r")});
    struct room_member *watcher = enter(2, (struct member_def){0});
    leave(0);
    tap(bob, KOMA_ACTION);
    member_play_again(bob);
    tap(bob, WIN);
    say(watcher->channel.descriptor, "!again\n");
    run(3);
    ck_assert(koma_world_finished(world_of(bob)));

    member_play_again(bob);
    run(3);
    ck_assert(!koma_world_finished(world_of(watcher)));
    ck_assert_uint_eq(bob->seat, 2);
    ck_assert_int_eq(value_of(bob, "player.score"), 0);
    ck_assert_int_eq(value_of(bob, "count(player)"), 1);
    ck_assert_int_eq(value_of(bob, "best"), 1);
    assert_in_step(bob);
    finish();
    ck_assert_uint_gt(ticks_of_replay(scratch_path("r")), ticks_of_replay(scratch_path("r-2")));
}

TEST(a_player_who_runs_into_a_mistake_cannot_end_or_reset_the_game)
{
    open_room(DEN_MAP("2"));
    struct room_member *ann = join(0, NULL);
    struct room_member *bob = join(1, NULL);
    tap(ann, KOMA_ACTION);
    for (int i = 0; i < 10; i++) {
        tap(bob, SLIP);
        run(3);
        assert_in_step(ann);
        ck_assert_int_eq(value_of(ann, "player.score"), 1);
    }
    ASSERT_HAS(notices_next(&ann->notices), "The game stopped at line ");
    finish();
}

TEST(a_game_that_stops_whatever_is_pressed_makes_way_for_a_new_one)
{
    open_room(DEN_MAP("2") "on every 100\nassert joins < 0\nend\n");
    struct room_member *ann = join(0, NULL);
    tap(ann, KOMA_ACTION);
    run(130);
    assert_in_step(ann);
    ck_assert_uint_eq(ann->seat, 1);
    ck_assert_int_eq(value_of(ann, "player.score"), 0);
    finish();
}

TEST(a_game_that_cannot_start_closes_the_room_with_the_cause)
{
    open_room(DEN_MAP("2") "on start\nassert joins < 0\nend\n");
    struct room_member *ann = join(0, NULL);
    run(30);
    ASSERT_HAS(ann->end.message, "its game stopped at line ");
    ck_assert_int_eq(ann->end.status, KOMA_ASSERTION_FAILED);
    finish();
}
