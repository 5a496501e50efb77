/* A saved state follows the rows and columns that an edit adds to a scene, or deletes. */
#include <string.h>

#include "core/base/array.h"
#include "tests/support/states.h"
#include "tests/support/worlds.h"
#include "tests/unit/games.h"

#define HEAD                                                                         \
    "koma-map 1\ntile .\ntile # solid\ntile ~\nvar coins\nvar splashes\nvar dried\n" \
    "tile w\non touch\n  set splashes += 1\n  wait 100\n  set dried += 1\nend\n"     \
    "player symbol=@\nkind dog move=walk\n"                                          \
    "kind coin symbol=o\non touch\n  set coins += 1\n  remove self\nend\nscene yard\n"

static const char YARD[] = "|########\n|#@oo.w##\n|#.#...o#\n|########\n";
static const char GROWN[] = "|~~~~~~~~~~\n|~#########\n|~#@o.o.w##\n|~#.#....o#\n|~#########\n";

static koma_load_report report;

static koma_world *begin(const char *scene)
{
    return world_from(text_format(HEAD "%s", scene));
}

static koma_world *edited(const koma_world *world, const char *scene)
{
    koma_error error;
    koma_world *fresh = begin(scene);
    char *state = state_text(world);
    const koma_load_def def = {.text = state, .previous = koma_world_describe(world).map};
    koma_world *loaded = koma_world_load(koma_world_describe(fresh).map, &def, &report, &error);
    free(state);
    ck_assert_msg(loaded, "line %u: %s", error.line, error.message);
    /* Into the world that is freed when the test ends. */
    koma_snapshot *snapshot = koma_snapshot_create(loaded);
    koma_snapshot_restore(snapshot, fresh);
    koma_snapshot_destroy(snapshot);
    koma_world_destroy(loaded);
    return fresh;
}

static const char *state_of(const koma_world *world)
{
    char *text = state_text(world);
    const char *kept = text_format("%s", text);
    free(text);
    return kept;
}

static koma_world *walked(const char *scene, int32_t ticks)
{
    koma_world *world = begin(scene);
    press(world, KOMA_RIGHT);
    run(world, ticks);
    release(world, KOMA_RIGHT);
    return world;
}

static int64_t coins_left(const koma_world *world)
{
    int64_t value = 0;
    ck_assert_int_eq(koma_world_evaluate(world, "count(coin)", &value, NULL), KOMA_OK);
    return value / KOMA_UNIT;
}

static const struct {
    const char *scene;
    koma_vec shift; /* of the player, who is on the `w` */
    int64_t coins;
} EDITS[] = {
    {"|........\n|########\n|#@oo.w##\n|#.#...o#\n|########\n", {0, 1}, 1},
    {"|.########\n|.#@oo.w##\n|.#.#...o#\n|.########\n", {1, 0}, 1},
    {"|########\n|#.oo..o#\n|#@oo.w##\n|#.#...o#\n|########\n", {0, 1}, 4},
    {"|########\n|#@oo.w##\n|#......#\n|#.#...o#\n|########\n", {0, 0}, 1},
    {GROWN, {2, 1}, 1},
    {"|~~~~~~~~~~\n|~###~#####\n|~#@o.o.w##\n|~#.~....o#\n|~#########\n", {2, 1}, 1},
    {"|#@oo.w##\n|#.#...o#\n|########\n", {0, -1}, 1},
    {"|#######\n|#@o.w##\n|#....o#\n|#######\n", {-1, 0}, 1},
    {"|.......\n|#######\n|@oo.w##\n|.#...o#\n|#######\n", {-1, 1}, 1},
    {"|########.\n|#@oo.w##.\n|#.#...o#.\n|########.\n|.........\n", {0, 0}, 1},
    /* Lines both come and go. */
    {"|########\n|........\n|#@oo.w##\n|#.#...o#\n", {0, 1}, 1},
    {"|#@oo.w##\n|#.#...o#\n|########\n|~~~~~~~~\n", {0, -1}, 1},
    {"|~#######\n|~#@oo.w#\n|~#.#...o\n|~#######\n", {1, 0}, 1},
    {"|~~~~~~~~\n|~~~~~~~~\n|########\n|#@oo.w##\n|#.#...o#\n", {0, 2}, 1},
};

TEST_EACH(the_player_taken_coins_a_touch_and_a_tiles_handler_follow, LENGTH(EDITS))
{
    const koma_world *old = walked(YARD, 64);
    assert_vec(player_of(old).at, 176, 48);
    koma_world *world = edited(old, EDITS[_i].scene);
    assert_vec(player_of(world).at, 176 + 32 * EDITS[_i].shift.x, 48 + 32 * EDITS[_i].shift.y);
    ck_assert_uint_eq(report.carried_facts, 0);
    ck_assert_int_eq(coins_left(world), EDITS[_i].coins);
    ASSERT_HAS(state_of(world),
               text_format("self=yard.%d,%d:", 5 + EDITS[_i].shift.x, 1 + EDITS[_i].shift.y));
    run(world, 300);
    ck_assert(var_named(world, "splashes") == 1 && var_named(world, "dried") == 1);
}

TEST_EACH(when_tiles_are_drawn_over_things_stay_where_they_are, 2)
{
    const char *scene = _i ? "|########\n|#@oo.w##\n|#~~~~~~#\n|~~~~~~~~\n"
                           : "|~.~~.~~~~\n|~~.~~.~.~\n|~.~#~~.~.\n|.~~.~~~.~\n|~~@~.~#~~\n";
    assert_vec(player_of(edited(walked(YARD, 20), scene)).at, 88, 48);
}

/* It might be a row that was added, and one of the bare rows deleted. */
TEST(a_wall_that_is_drawn_across_a_bare_room_moves_nothing)
{
    const char *room = "|........\n|........\n|........\n|........\n|########\nplayer at=1,2\n";
    const koma_world *world = edited(walked(room, 0), text_replace(room, "........", "~~~~~~~~"));
    assert_vec(player_of(world).at, 48, 80);
}

TEST(tiles_spawned_actors_walks_and_the_restart_point_follow)
{
    const char *script = "on start\n  if not dried\n    set dried = 1\n    set tile(4,2) = \"~\"\n"
                         "    spawn dog at=3,2\n    go hall\n  end\n  walk rex to 5,2\nend\n"
                         "marker gate at=4,1\nactor rex kind=dog at=1,2\n"
                         "scene hall\n|@.\non start\n  go gate\nend\n";
    koma_world *old = begin(text_format("%s%s", text_replace(YARD, "#.#.", "#..."), script));
    run(old, 20);
    koma_world *world =
        edited(old, text_format("%s%s", text_replace(GROWN, "#.#.", "#..."), script));
    const char *state = state_of(world);
    ASSERT_HAS(state, "restart\nscene yard at=208,80 ");
    ASSERT_HAS(strstr(state, "\nnow\n"), "\ntile yard 6,3 |~|\n");
    ASSERT_HAS(strstr(state, "\nnow\n"), " 1 at=176,112 ");
    run(world, 200);
    assert_vec(actor_named(world, "rex").at, 240, 112);
}

static const struct {
    const char *lines, *taken;
} LINES[] = {
    {"actor kind=coin at=2,0\nactor kind=coin at=3,0\nactor kind=coin at=4,0\n", "coin@80,16 "},
    {"actor kind=coin at=3,0\nactor kind=coin at=4,0\nactor kind=coin at=5,0\n", "coin@112,16 "},
};

TEST_EACH(an_actor_line_is_found_whether_or_not_the_author_shifted_it, LENGTH(LINES))
{
    const koma_world *old = walked(text_format("|#@....#\n|#######\n%s", LINES[0].lines), 12);
    ck_assert_int_eq(coins_left(old), 2);
    const koma_world *world = edited(old, text_format("|~#@....#\n|~#######\n%s", LINES[_i].lines));
    ck_assert_int_eq(coins_left(world), 2);
    ASSERT_HAS(state_of(world), text_format("actor yard %sremoved", LINES[_i].taken));
}

TEST(a_fact_that_is_carried_along_moves_too)
{
    koma_world *world = edited(walked(YARD, 64), text_replace(YARD, "@oo", "@.o"));
    world = edited(world, text_replace(GROWN, "@o.o", "@..o"));
    ck_assert_uint_eq(report.carried_facts, 1);
    ck_assert_int_eq(coins_left(edited(world, GROWN)), 1);
}

TEST(a_coin_that_was_deleted_with_its_column_takes_no_other_with_it)
{
    const koma_world *old = walked("|#@oo.#\n|##~###\n", 12);
    ck_assert_int_eq(coins_left(old), 1);
    ck_assert_int_eq(coins_left(edited(old, "|#@o.#\n|#####\n")), 1);
}

TEST(continuing_shifts_once_for_each_edit_and_the_recording_replays_by_itself)
{
    const char *map = scratch_write("a.map", text_format(HEAD "%s", YARD));
    play((struct game_def){.map = map}, KOMA_RIGHT, 200);
    const char *const scenes[] = {GROWN, GROWN, text_format("%s// A note.\n", GROWN), YARD};
    for (size_t i = 0; i < LENGTH(scenes); i++) {
        /* Without its state file, the game is run from its recording. */
        if (i == 2)
            shell("rm state/koma/*.state");
        struct game *game = resume(scratch_write("a.map", text_format(HEAD "%s", scenes[i])));
        hold(game, KOMA_RIGHT, 70);
        const koma_world *world = game_world(game);
        const koma_vec at = player_of(world).at;
        ck_assert_int_eq(at.x / KOMA_TILE, scenes[i] == YARD ? 5 : 7);
        ck_assert_int_eq(at.y / KOMA_TILE, scenes[i] == YARD ? 1 : 2);
        ck_assert(coins_left(world) == 1 && var_named(world, "coins") == 2);
        const uint64_t hash = koma_world_hash(world);
        close_game(game);
        ck_assert_uint_eq(verified(only_save()).hash, hash);
    }
}

TEST(a_touch_of_a_tile_that_was_deleted_passes_to_no_other)
{
    koma_world *old = walked("|#~@ww.#\n|####~##\n", 14);
    run(old, 120);
    ASSERT_HAS(state_of(old), "\ntouch player 3,0");
    ck_assert_ptr_null(strstr(state_of(edited(old, "|#~@w.#\n|###~##\n")), "\ntouch player 3,0"));
}

#define TWINS(at) "actor kind=dog at=" at "\nactor kind=dog at=" at "\non start\nremove self\nend\n"

TEST(the_second_of_two_actors_in_one_place_is_told_from_the_first)
{
    const koma_world *old = walked("|#@..#\n|#####\n" TWINS("3,0"), 5);
    const koma_world *world = edited(old, "|~#@..#\n|~#####\n" TWINS("4,0"));
    ASSERT_HAS(state_of(world), "actor yard dog@144,16~1 removed");
}
