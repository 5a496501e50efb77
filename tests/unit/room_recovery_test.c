/* A room goes on after its process is lost, its game ends, or its map runs into a mistake. */
#include "tests/support/hosted.h"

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

TEST(those_who_wait_keep_their_order_in_the_next_process)
{
    open_room(DEN_MAP("1"));
    for (uint32_t i = 0; i < 4; i++)
        join(3 - i, NULL);
    close_room();
    open_room(DEN_MAP("1"));
    run(10);
    for (uint32_t i = 4; i-- > 0;) {
        ck_assert_uint_eq(members[i].seat, 1);
        leave(i);
        run(2);
    }
    finish();
}

TEST_EACH(a_game_that_replaces_a_lost_one_is_recorded_to_another_file, 2)
{
    is_unsaved = true;
    open_room(DEN_MAP("2"));
    enter(0, (struct member_def){.map = map, .record = scratch_path("r")});
    run(_i ? 30 : 300);
    const uint32_t tick = koma_world_tick(host_world(host));
    close_room();
    open_room(DEN_MAP("2"));
    run(20);
    finish();
    ck_assert_uint_eq(ticks_of_replay(scratch_path("r")), tick);
    ck_assert_uint_gt(ticks_of_replay(scratch_path("r-2")), 10);
}

TEST(a_record_has_no_stretch_that_its_member_missed)
{
    open_room(DEN_MAP("2"));
    struct room_member *ann = join(0, NULL);
    enter(1, (struct member_def){.map = map, .record = scratch_path("r")});
    is_stalled[1] = true;
    run(HOST_DROP_TICKS + 300);
    const uint32_t missed = koma_world_tick(host_world(host));
    tap(ann, KOMA_ACTION);
    is_stalled[1] = false;
    run(20);
    finish();
    ck_assert_uint_lt(ticks_of_replay(scratch_path("r")), missed);
    ck_assert_uint_gt(ticks_of_replay(scratch_path("r-2")), missed);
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
    for (const char *notice; (notice = notices_next(&ann->notices)) != NULL;)
        ASSERT_HAS(notice, "The game stopped at line ");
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

TEST(while_a_room_cannot_save_its_members_know_and_a_player_leaves_with_an_error)
{
    scratch_write("state", "a file in the folder's way");
    open_room(DEN_MAP("3"));
    join(0, NULL);
    ASSERT_HAS(members[0].trouble, "not being saved");
    ASSERT_HAS(join(1, NULL)->trouble, "not being saved");
    ASSERT_HAS(enter(2, (struct member_def){0})->trouble, "not being saved");
    leave(2); /* a watcher has nothing to lose */

    koma_error error;
    is_open[1] = false;
    ck_assert(!member_close(&members[1], &error));
    ASSERT_HAS(error.message, "not being saved");

    shell("rm state");
    run(5 * KOMA_TICKS_PER_SECOND);
    ck_assert_str_eq(members[0].trouble, "");
    finish();
}
