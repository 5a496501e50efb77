/* Reading and changing a world through koma.h. */
#include <string.h>

#include "core/base/array.h"
#include "core/base/fixed.h"
#include "core/base/random.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static const char SHOP[] = "koma-map 1\n"
                           "title \"Shop\"\n"
                           "tile .\ntile # solid\ntile ~\n"
                           "var gold 7\n"
                           "kind coin circle=6 tag=shiny\n"
                           "var self.worth 3\n"
                           "status \"#r{gold}#b gold, 金\" if gold > 0\n"
                           "scene hall sticky\n"
                           "|####\n|#.~#\n|#..#\n"
                           "player at=1,1\n"
                           "actor penny kind=coin at=2,2\n"
                           "actor ghost at=2,1 hidden\n"
                           "actor rail at=1,2 segment=0,0,16,0 oneway\n"
                           "scene yard\n|..\nplayer at=0,0\n";

static int64_t decimal_of(const koma_world *world, const char *expression)
{
    int64_t value = 0;
    koma_error error = {0};
    ck_assert_msg(koma_world_evaluate(world, expression, &value, &error) == KOMA_OK, "%s",
                  error.message);
    return value;
}

TEST(a_map_and_a_world_describe_themselves)
{
    koma_world *world = world_from(SHOP);
    const koma_world_info info = koma_world_describe(world);
    ck_assert(info.on_title && info.sticky && info.columns == 4 && info.rows == 3);
    ck_assert(info.scene == 0 && info.scene_entries == 1 && info.view_width == 640);
    const koma_map_info map = koma_map_describe(info.map);
    ck_assert_str_eq(map.title, "Shop");
    ck_assert(map.scene_count == 2 && map.actor_count == 4);
    ck_assert_str_eq(koma_map_scene(info.map, 1), "yard");
    ck_assert_ptr_null(koma_map_scene(info.map, 2));
}

TEST(an_expression_is_worked_out_and_changes_nothing)
{
    koma_world *world = world_from(SHOP);
    const uint64_t hash = koma_world_hash(world);
    ck_assert_int_eq(decimal_of(world, "gold * 2 + count(coin) + penny.worth"), UNITS(18));
    ck_assert_int_eq(decimal_of(world, "player.x / 32"), UNITS(1.5));
    ck_assert_int_eq(decimal_of(world, "scene is hall"), KOMA_UNIT);
    ck_assert_uint_eq(koma_world_hash(world), hash);
}

static const char *const BAD_EXPRESSIONS[] = {"",       "gould", "1 +", "random(1, 2)",
                                              "self.x", "1\n2",  "\xff"};

TEST_EACH(a_bad_expression_is_refused_with_its_cause, LENGTH(BAD_EXPRESSIONS))
{
    int64_t value = 0;
    koma_error error = {0};
    ck_assert_int_eq(koma_world_evaluate(world_from(SHOP), BAD_EXPRESSIONS[_i], &value, &error),
                     KOMA_MALFORMED);
    ck_assert_str_ne(error.message, "");
}

TEST(tiles_are_read_in_bulk_and_set)
{
    koma_world *world = world_from(SHOP);
    char symbols[8];
    ck_assert_int_eq(koma_world_set_tile(world, 2, 2, '#'), KOMA_OK);
    koma_world_tiles(world, 1, 2, 4, 2, symbols);
    ck_assert_mem_eq(symbols, ".##\0\0\0\0\0", 8);
    koma_world_tiles(world, -1, 0, 4, 2, symbols);
    ck_assert_mem_eq(symbols, "\0###\0#.~", 8);
    koma_world_tiles(world, INT32_MAX, INT32_MIN, 4, 2, symbols);
    ck_assert_mem_eq(symbols, (char[8]){0}, 8);
    ck_assert(koma_world_solid(world, 2, 2) && koma_world_solid(world, -1, 0) &&
              !koma_world_solid(world, 2, 1));
    ck_assert_int_eq(koma_world_set_tile(world, 4, 0, '.'), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_world_set_tile(world, 1, 1, '?'), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_world_set_tile(world, 1, 1, '\xe9'), KOMA_BAD_ARGUMENT);
}

TEST(a_wall_that_is_set_on_the_player_moves_it_and_a_still_solid_stays)
{
    koma_world *world = world_in_room(3, 1, "player at=0,0\nactor post at=2,0 solid");
    koma_world_set_tile(world, 0, 0, '#');
    koma_world_set_tile(world, 2, 0, '#');
    run(world, 1);
    assert_vec(player_of(world).at, 42, 16);
    assert_vec(actor_named(world, "post").at, 80, 16);
}

TEST(actors_are_listed_with_their_shapes_tags_and_variables)
{
    koma_world *world = world_from(SHOP);
    koma_handle all[3];
    ck_assert_uint_eq(koma_world_actors(world, all, 3), 4);
    ck_assert(koma_actor_is(world, all[2], "ghost") && koma_actor_is(world, all[0], "player"));
    ck_assert(koma_actor_is(world, all[1], "coin") && koma_actor_is(world, all[1], "shiny"));
    ck_assert(!koma_actor_is(world, all[2], "coin") && !koma_actor_is(world, all[2], "nothing"));

    koma_shape shape;
    koma_actor_shape(world, all[1], &shape);
    ck_assert(shape.kind == KOMA_SHAPE_CIRCLE && shape.max.x == UNITS(6) && !shape.points);
    koma_actor_shape(world, koma_world_find(world, "rail"), &shape);
    ck_assert(shape.kind == KOMA_SHAPE_SEGMENT && shape.oneway && shape.point_count == 2);
    assert_vec(shape.points[1], 16, 0);

    int32_t value = 0;
    ck_assert(koma_actor_set_var(world, all[1], "worth", 9) &&
              koma_actor_set_var(world, all[1], "column", 1));
    ck_assert_int_eq(decimal_of(world, "penny.worth + penny.x"), UNITS(9 + 48));
    ck_assert(koma_actor_get_var(world, all[1], "y", &value) && value == UNITS(80));
    ck_assert(koma_actor_get_var(world, all[2], "hidden", &value) && value == 1);
    ck_assert(!koma_actor_set_var(world, all[1], "alive", 0) &&
              !koma_actor_get_var(world, all[1], "luck", &value));
    ck_assert(!koma_actor_get_var(world, (koma_handle){0}, "worth", &value));
}

TEST(the_status_line_is_plain_text)
{
    koma_world *world = world_from(SHOP);
    ck_assert_str_eq(koma_world_status(world), "7 gold, 金");
    koma_world_set_var(world, "gold", 0);
    ck_assert_str_eq(koma_world_status(world), "");
}

TEST(the_controls_tell_a_tick_from_the_events_since)
{
    koma_world *world = world_in_room(30, 30, "player at=1,1\non press action\nsay \"Hm\"\nend");
    tap(world, KOMA_ACTION);
    run(world, 1);
    press(world, KOMA_LEFT);
    koma_controls controls = koma_world_controls(world);
    ck_assert(controls.held == KOMA_BUTTON_BIT(KOMA_ACTION) && controls.pressed == controls.held);
    ck_assert(controls.down == KOMA_BUTTON_BIT(KOMA_LEFT) && !controls.captured);
    press_pointer(world, 100, 70);
    run(world, 1);
    controls = koma_world_controls(world);
    ck_assert(controls.released == KOMA_BUTTON_BIT(KOMA_ACTION) && controls.captured);
    ck_assert(controls.window == KOMA_WINDOW_TYPING && controls.speed == UNITS(2));
    assert_vec(controls.pointer, 100, 70);
}

TEST(a_handle_from_before_a_restart_never_names_another_actor)
{
    koma_world *world =
        world_in_room(9, 9, "kind coin circle=4\nkind bomb circle=4\nactor post at=5,5");
    const koma_handle post = koma_world_find(world, "post");
    koma_handle coin;
    koma_handle bomb;
    koma_actor actor;
    koma_actor_spawn(world, "coin", (koma_vec){UNITS(200), UNITS(200)}, &coin);
    koma_actor_remove(world, post);
    run(world, 1);
    koma_world_input(world, (koma_input){.kind = KOMA_INPUT_RESTART});
    run(world, 1);
    koma_actor_spawn(world, "bomb", (koma_vec){UNITS(200), UNITS(200)}, &bomb);
    run(world, 1);
    ck_assert_uint_eq(bomb.id, coin.id);
    ck_assert_int_eq(koma_actor_get(world, coin, &actor), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_actor_get(world, bomb, &actor), KOMA_OK);
    ck_assert_int_eq(koma_actor_get(world, post, &actor), KOMA_OK);
}

static koma_vec any_place(uint32_t *random)
{
    const koma_fixed x = random_between(random, UNITS(-100), UNITS(1400));
    return (koma_vec){x, random_between(random, UNITS(-100), UNITS(1400))};
}

/* A restored world has no index, so its first query looks at every actor. */
TEST(an_indexed_query_finds_what_a_scan_does_while_actors_are_moved_and_hidden)
{
    koma_world *world =
        world_in_room(40, 40, "kind gnat circle=9 move=wander\nkind cloud rect=300,90");
    koma_world *plain = koma_world_create(koma_world_describe(world).map, NULL);
    uint32_t random = 12;
    koma_handle handles[400];
    for (size_t i = 0; i < LENGTH(handles); i++)
        koma_actor_spawn(world, i % 50 ? "gnat" : "cloud", any_place(&random), &handles[i]);

    uint32_t total = 0;
    for (int round = 0; round < 3000; round++) {
        if (round % 500 == 0)
            run(world, 1);
        koma_actor actor;
        const koma_handle moved = handles[random_next(&random) % LENGTH(handles)];
        if (koma_actor_get(world, moved, &actor) == KOMA_OK) {
            const koma_vec nudge = {UNITS(round % 41 - 20), UNITS(round % 61 - 30)};
            actor.at = round % 8 ? vec_add(actor.at, nudge) : any_place(&random);
            actor.hidden = round % 7 == 0;
            koma_actor_set(world, moved, &actor);
        }
        koma_snapshot *snapshot = koma_snapshot_create(world);
        koma_snapshot_restore(snapshot, plain);
        koma_snapshot_destroy(snapshot);

        const bool all = round % 100 == 9;
        const koma_vec min = all ? (koma_vec){INT32_MIN, INT32_MIN} : any_place(&random);
        const koma_vec max = all ? (koma_vec){INT32_MAX, INT32_MAX}
                                 : (koma_vec){min.x + UNITS(round % 200), min.y + UNITS(150)};
        koma_handle found[2][LENGTH(handles) + 1];
        const uint32_t count = koma_world_query(world, min, max, found[0], LENGTH(found[0]));
        ck_assert_uint_eq(koma_world_query(plain, min, max, found[1], LENGTH(found[1])), count);
        ck_assert(memcmp(found[0], found[1], count * sizeof(koma_handle)) == 0);
        total += count;
    }
    ck_assert_uint_gt(total, 3000);
    koma_world_destroy(plain);
}
