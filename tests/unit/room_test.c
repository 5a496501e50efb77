/* A room's seats and input, and whom it refuses. */
#include <glob.h>
#include <unistd.h>

#include "tests/support/hosted.h"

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
