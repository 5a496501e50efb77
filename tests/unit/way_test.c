/* Scripts' walks among other walkers, and what finding a way may cost. */
#include "core/base/array.h"
#include "core/base/buffer.h"
#include "core/move/way.h"
#include "core/world/world.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static const char *const MODELS[] = {"grid", "still", "accel", "wander rest=60000"};

static const char TILES[] = "koma-map 1\ntile .\ntile # solid\nvar done 0\n";

/* When its walk is over, it stays where it is. */
static const char *errand(const char *name, const char *settings, const char *to)
{
    return text_format(
        "actor %s solid %s\non start\nwalk self to %s\nset self.speed = 0\nset done += 1\nend\n",
        name, settings, to);
}

static const char *const MEETING_PLACES[] = {
    "|.........\n|.........\n|.........", /* in the open */
    "|....#....\n|.........\n|....#....", /* in a doorway */
    "|..#####..\n|.........\n|..#####..", /* in a corridor */
    "|.###.###.\n|.........\n|.#######.", /* beside a niche */
};

TEST_EACH(two_walkers_pass_each_other, LENGTH(MEETING_PLACES) * 3)
{
    koma_world *world = world_from(
        text_format("%sscene s\n%s\nplayer at=0,0\n%s%s", TILES, MEETING_PLACES[_i / 3],
                    errand("a", text_format("at=0,1 move=%s", MODELS[_i % 3 / 2]), "8,1"),
                    errand("b", text_format("at=8,1 move=%s", MODELS[_i % 3 > 0]), "0,1")));
    run(world, 700);
    assert_vec(actor_named(world, "a").at, 272, 48);
    assert_vec(actor_named(world, "b").at, 16, 48);
    assert_vec(player_of(world).at, 16, 16);
}

TEST_EACH(two_groups_take_turns_at_a_doorway, 4)
{
    const int32_t count = _i < 2 ? 6 : 12;
    const char *text = text_format("%sscene s\n", TILES);
    for (int32_t row = 0; row < 7; row++)
        text = text_format("%s|.......%c.......\n", text, row == 3 ? '.' : '#');
    text = text_format("%splayer at=0,0\n", text);
    koma_vec goals[12];
    for (int32_t i = 0; i < count; i++) {
        const koma_vec from = {i % 2 ? 11 + i / 6 * 2 : 3 - i / 6 * 2, 1 + i / 2 % 3 * 2};
        goals[i] = (koma_vec){i % 2 ? i / 6 * 2 : 14 - i / 6 * 2, from.y + 1};
        text = text_format("%s%s", text,
                           errand(text_format("a%d", i),
                                  text_format("at=%d,%d move=%s", from.x, from.y, MODELS[_i % 2]),
                                  text_format("%d,%d", goals[i].x, goals[i].y)));
    }
    koma_world *world = world_from(text);
    run(world, 3000);
    for (int32_t i = 0; i < count; i++)
        assert_vec(actor_named(world, text_format("a%d", i)).at, 32 * goals[i].x + 16,
                   32 * goals[i].y + 16);
}

TEST(a_walker_does_not_wait_at_a_doorway_for_one_who_waits_for_it)
{
    koma_world *world = world_from(text_format(
        "%sscene s\n|.#.\n|...\n|...\nplayer at=1.1,1.05\n%s%s", TILES,
        errand("a", "at=2,2 circle=16 move=grid", "2,0"), errand("b", "at=2,0 speed=7", "2,2")));
    run(world, 1100);
    ck_assert_int_eq(var_named(world, "done"), 2);
}

TEST_EACH(two_with_no_room_to_pass_give_up, 2)
{
    koma_world *world =
        world_from(text_format("%sscene s\n|......#.\nplayer at=7,0\n%s%s", TILES,
                               errand("a", text_format("at=0,0 move=%s", MODELS[_i]), "5,0"),
                               errand("b", text_format("at=5,0 move=%s", MODELS[_i]), "0,0")));
    run(world, 1200);
    ck_assert_int_eq(var_named(world, "done"), 2);
}

TEST_EACH(a_scripts_walk_goes_round_the_player_and_stops_short_of_it, LENGTH(MODELS))
{
    koma_world *world = world_in_room(
        9, 3,
        text_format("player at=4,1\nactor a at=0,1 solid move=%s\non start\nwalk self to "
                    "8,1\nassert self.column == 8\nwalk self to 4,1\nset self.speed = 0\nend",
                    MODELS[_i]));
    run(world, 600);
    ck_assert_int_eq(actor_named(world, "a").at.x / KOMA_TILE, 5);
    assert_vec(player_of(world).at, 144, 48);
}

TEST_EACH(a_walker_follows_a_slow_one_through_a_corridor, 2)
{
    koma_world *world = world_from(
        text_format("%sscene s\n|......#.\nplayer at=7,0\n%s%s", TILES,
                    errand("a", text_format("at=0,0 move=%s", MODELS[_i]), "4,0"),
                    errand("b", text_format("at=1,0 speed=0.1 move=%s", MODELS[_i]), "5,0")));
    run(world, 1500);
    assert_vec(actor_named(world, "a").at, 144, 16);
}

TEST_EACH(a_walker_waits_behind_one_who_has_stopped_to_talk, 2)
{
    koma_world *world = world_from(text_format(
        "%sscene s\n|###.####\n|........\nplayer at=3,0 dir=90\n%s%son action\nsay \"a\"\nend",
        TILES, errand("a", text_format("at=0,1 move=%s", MODELS[_i]), "6,1"),
        errand("b", text_format("at=3,1 speed=1 move=%s", MODELS[_i]), "7,1")));
    for (int32_t i = 0; i < 2; i++) {
        tap(world, KOMA_ACTION);
        run(world, 600);
        ck_assert_int_eq(var_named(world, "done"), i ? 2 : 0);
    }
    assert_vec(actor_named(world, "a").at, 208, 48);
}

TEST(being_put_elsewhere_ends_a_scripts_walk)
{
    koma_world *world = world_from(text_format(
        "%sscene s\n|......\n|......\nplayer at=0,1\n%son start\nwait 9\nset self.at = 2,1\nend",
        TILES, errand("a", "at=0,0", "5,0")));
    run(world, 10 + 2);
    ck_assert_int_eq(var_named(world, "done"), 1);
    assert_vec(actor_named(world, "a").at, 80, 48);
}

/* ---- Long ways, and many walkers ---- */

/* Every other row is a wall with a gap at one end, so the only way crosses the scene on each. */
static void write_switchbacks(struct buffer *text, int32_t columns, int32_t rows)
{
    buffer_format(text, "%sscene s\n", TILES);
    for (int32_t y = 0; y < rows; y++) {
        buffer_text(text, "|");
        for (int32_t x = 0; x < columns; x++)
            buffer_text(text, y % 2 && x != (y % 4 == 1 ? columns - 1 : 0) ? "#" : ".");
        buffer_text(text, "\n");
    }
}

static koma_world *world_of_buffer(struct buffer *text)
{
    koma_world *world = world_from(text_format("%.*s", (int)text->bytes.count, text->bytes.at));
    buffer_free(text);
    return world;
}

TEST_EACH(a_click_arrives_however_long_the_way_round, 2)
{
    struct buffer text = {0};
    write_switchbacks(&text, 401, 131);
    buffer_format(&text, "player at=0,0 speed=32 move=%s\n", _i ? "grid" : "walk");
    koma_world *world = world_of_buffer(&text);
    koma_world_input(world, (koma_input){.kind = KOMA_INPUT_VIEW, .x = 16000, .y = 9600});
    run(world, 1);
    press_pointer(world, 16, 130 * 32 + 16);
    release(world, KOMA_POINTER);
    run(world, 66 * 403);
    assert_vec(player_of(world).at, 16, 130 * 32 + 16);
}

enum {
    WALKERS = 60
};

/* Each has a long search to make, so a tick has time for few of them. */
static koma_world *world_with_a_queue(void)
{
    struct buffer text = {0};
    write_switchbacks(&text, 201, 61);
    buffer_text(&text, "player at=0,60\n");
    for (int32_t i = 0; i < WALKERS; i++)
        buffer_text(&text, errand(text_format("a%d", i), text_format("at=%d,0", 3 * i), "100,58"));
    return world_of_buffer(&text);
}

static int32_t walkers_under_way(const koma_world *world)
{
    int32_t count = 0;
    for (int32_t i = 0; i < WALKERS; i++)
        count += actor_named(world, text_format("a%d", i)).at.x > UNITS(96 * i + 16);
    return count;
}

TEST(searches_wait_their_turn_and_each_gets_one)
{
    koma_world *world = world_with_a_queue();
    run(world, 2);
    ck_assert_int_gt(walkers_under_way(world), 0);
    ck_assert_int_lt(walkers_under_way(world), 4);
    run(world, WALKERS);
    ck_assert_int_eq(walkers_under_way(world), WALKERS);
}

TEST(a_click_does_not_wait_behind_other_searches)
{
    koma_world *world = world_with_a_queue();
    run(world, 2);
    press_pointer(world, 48, 58 * 32 + 16);
    release(world, KOMA_POINTER);
    run(world, 1);
    const koma_vec pressed_at = player_of(world).at;
    run(world, 1);
    ck_assert_int_lt(player_of(world).at.y, pressed_at.y - KOMA_UNIT);
}

TEST(a_snapshot_taken_during_the_wait_has_the_same_future)
{
    koma_world *world = world_with_a_queue();
    run(world, 10);
    koma_snapshot *snapshot = koma_snapshot_create(world);
    run(world, 200);
    const uint64_t hash = koma_world_hash(world);
    ck_assert_int_eq(koma_snapshot_restore(snapshot, world), KOMA_OK);
    koma_snapshot_destroy(snapshot);
    run(world, 200);
    ck_assert_uint_eq(koma_world_hash(world), hash);
}

/* Searching all the field for each would take a tick apiece. */
TEST(a_goal_that_is_shut_off_is_soon_known_to_be)
{
    struct buffer text = {0};
    buffer_text(
        &text,
        "var done 0\nplayer at=0,0\nactor at=99,99 polygon=-64,-64,64,-64,64,64,-64,64 solid\n");
    for (int32_t i = 0; i < WALKERS; i++)
        buffer_text(&text, errand(text_format("a%d", i),
                                  text_format("at=%d,80 ignore=crowd tag=crowd", 3 * i), "99,99"));
    koma_world *world =
        world_in_room(200, 200, text_format("%.*s", (int)text.bytes.count, text.bytes.at));
    buffer_free(&text);
    run(world, WALKERS / 2);
    for (int32_t i = 0; i < WALKERS; i++)
        ck_assert_int_gt(koma_length(actor_named(world, text_format("a%d", i)).velocity), 0);
}

/* Making the first page of tiles ready is most of this search's work, and each open tile is 1. */
TEST(a_search_stops_as_soon_as_it_has_done_4_units_of_work_for_each_tile_allowed)
{
    koma_world *world = world_in_room(200, 200, "player at=0,199\nactor a at=2,8\n");
    struct walk_order order = {.actor = koma_world_find(world, "a").id};
    struct walks *walks = &world->steering.walks;
    const struct walker walker = walker_with(&world->physics, walks, &order);
    const struct way_request request = {.goal = {190, 8}, .tiles_max = 5};
    ck_assert(!way_find(&walker, &request).arrives);
    ck_assert_uint_eq(walks->search_work, 4 * (uint64_t)request.tiles_max);
}

/* A search that went on would count each of the room's 10,000 tiles against the limit of work. */
TEST_EACH(under_rules_1_a_search_ends_at_its_goal_or_beside_a_goal_in_a_wall, 2)
{
    const koma_world *fresh = world_in_room(
        100, 100,
        text_format("var done\nplayer at=0,0\n%s", errand("a", "at=50,50 move=grid", "53,50")));
    koma_world *world = world_create(koma_world_describe(fresh).map, NULL, 1);
    ck_assert_int_eq(koma_world_set_tile(world, _i ? 53 : 52, 50, '#'), KOMA_OK);
    for (int32_t tick = 0; tick < 200; tick++) {
        run(world, 1);
        ck_assert(tick == 0 || world->physics.work < 5000);
    }
    assert_vec(actor_named(world, "a").at, (53 - _i) * 32 + 16, 50 * 32 + 16);
    koma_world_destroy(world);
}
