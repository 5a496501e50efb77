/* Piles of actors, many changed tiles and many scenes, each of which has a fast way. */
#include "core/base/buffer.h"
#include "core/base/random.h"
#include "core/state/fog.h"
#include "core/state/scene.h"
#include "core/world/world.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

enum {
    COLUMNS = 70,
    ROWS = 12,
};

/* Of two as near, the one in the inner ring wins, and then the first in reading order. */
static koma_vec nearest_free(bool taken[ROWS][COLUMNS], koma_vec from)
{
    koma_vec best = {0, 0};
    int64_t least = INT64_MAX;
    for (koma_vec tile = {0, 0}; tile.y < ROWS; tile.y++) {
        for (tile.x = 0; tile.x < COLUMNS; tile.x++) {
            const koma_vec way = vec_sub(tile_centre(tile), from);
            const int64_t cost =
                vec_dot(way, way) * COLUMNS + vec_extent(vec_sub(tile, tile_of(from)));
            if (!taken[tile.y][tile.x] && cost < least) {
                least = cost;
                best = tile;
            }
        }
    }
    return best;
}

TEST_EACH(each_of_a_pile_goes_to_the_nearest_tile_that_is_still_free, 8)
{
    koma_world *world = world_in_room(COLUMNS, ROWS,
                                      "kind box solid move=grid\n"
                                      "kind keg circle=9 solid move=grid\n");
    uint32_t random = random_stream(2, (uint32_t)_i);
    bool taken[ROWS][COLUMNS] = {{true}};
    for (int32_t i = 0; i < 150; i++) {
        const koma_vec tile = {random_between(&random, 1, COLUMNS - 1),
                               random_between(&random, 0, ROWS - 1)};
        taken[tile.y][tile.x] = true;
        koma_world_set_tile(world, tile.x, tile.y, '#');
    }
    koma_handle pile[600];
    koma_vec expected[LENGTH(pile)];
    for (size_t i = 0; i < LENGTH(pile); i++) {
        /* On corners and centres, so that many tiles are equally near. */
        const koma_vec at = {(_i * 18 + random_between(&random, 0, 2)) * (KOMA_TILE / 2),
                             (_i * 3 + random_between(&random, 0, 2)) * (KOMA_TILE / 2)};
        koma_actor_spawn(world, random_next(&random) % 2 ? "box" : "keg", at, &pile[i]);
        expected[i] = nearest_free(taken, at);
        taken[expected[i].y][expected[i].x] = true;
    }
    run(world, 1);
    size_t same = 0;
    for (koma_actor actor; same < LENGTH(pile) &&
                           koma_actor_get(world, pile[same], &actor) == KOMA_OK &&
                           vec_equal(actor.at, tile_centre(expected[same]));)
        same++;
    ck_assert_uint_eq(same, LENGTH(pile));
}

TEST(a_tile_that_is_closed_to_one_of_a_pile_may_be_open_to_the_next)
{
    koma_world *world = world_in_room(5, 1,
                                      "kind box solid move=grid tag=wood\n"
                                      "kind worm solid move=grid ignore=wood\n");
    koma_handle worm;
    koma_actor actor;
    koma_actor_spawn(world, "box", tile_centre((koma_vec){3, 0}), NULL);
    koma_actor_spawn(world, "box", tile_centre((koma_vec){3, 0}), NULL);
    koma_actor_spawn(world, "worm", tile_centre((koma_vec){3, 0}), &worm);
    run(world, 1);
    koma_actor_get(world, worm, &actor);
    ck_assert_int_eq(tile_of(actor.at).x, 3);
}

TEST(the_limit_on_changed_tiles_counts_those_that_differ_from_the_map)
{
    koma_world *world = world_in_room(513, 512, "tile x\n");
    koma_status status = KOMA_OK;
    for (int32_t i = TILE_EDITS_MAX - 1; i >= 0 && status == KOMA_OK; i--)
        status = koma_world_set_tile(world, i % 512, i / 512, 'x');
    ck_assert_int_eq(status, KOMA_OK);
    ck_assert_int_eq(koma_world_set_tile(world, 5, 5, '#'), KOMA_OK);
    ck_assert_int_eq(koma_world_set_tile(world, 5, 5, '.'), KOMA_OK);
    ck_assert_int_eq(koma_world_set_tile(world, 512, 0, 'x'), KOMA_OK);

    const uint64_t hash = koma_world_hash(world);
    ck_assert_int_eq(koma_world_set_tile(world, 512, 1, 'x'), KOMA_OVER_LIMIT);
    ck_assert_str_eq(koma_world_error(world)->message, "more than 262144 tiles have been changed");
    ck_assert_int_eq(koma_world_tile(world, 512, 1), '.');
    ck_assert_uint_eq(koma_world_hash(world), hash);
}

/* Each scene has 2^26 tiles, in 24 kB of text. */
TEST(short_rows_cannot_pad_a_map_past_the_limit_on_tiles)
{
    struct buffer text = {0};
    buffer_text(&text, "koma-map 1\ntile .\ntile \" \"\n");
    for (int32_t scene = 0; scene < 4; scene++) {
        buffer_format(&text, "scene s%d\n|%*s\n", scene, SCENE_SIDE_MAX_TILES, ".");
        for (int32_t row = 1; row < SCENE_SIDE_MAX_TILES; row++)
            buffer_text(&text, "|\n");
    }
    buffer_text(&text, "scene last\n|.\n");
    koma_error error;
    ck_assert_ptr_null(koma_map_parse(text.bytes.at, text.bytes.count, "test.map", &error));
    ck_assert_str_eq(error.message, "too many tiles in all scenes: the limit is 268435456");
    ck_assert_uint_eq(error.line, 3 + 4 * (SCENE_SIDE_MAX_TILES + 1) + 2);
    buffer_free(&text);
}

TEST(each_of_very_many_forms_of_one_name_is_found_as_it_is_spelt)
{
    enum {
        ACCENTS = 8
    };
    const char *names[1 << ACCENTS];
    struct buffer text = {0};
    for (int32_t form = 0; form < 1 << ACCENTS; form++) {
        names[form] = "";
        for (int32_t i = 0; i < ACCENTS; i++)
            names[form] = text_format("%s%s", names[form], form >> i & 1 ? "\u00e9" : "e\u0301");
        buffer_format(&text, "var %s %d\n", names[form], form);
    }
    buffer_add(&text, "", 1);
    const koma_world *world = world_in_room(2, 2, text.bytes.at);
    for (int32_t form = 0; form < 1 << ACCENTS; form++)
        ck_assert_int_eq(var_named(world, names[form]), form);
    buffer_free(&text);
}

TEST(revealing_fog_remembers_every_tile_as_it_is_and_none_outside)
{
    koma_world *world = world_from("koma-map 1\ntile .\ntile x\nscene cave fog=32\n"
                                   "|...................\n|...................\n");
    struct sim *sim = &world->sim;
    koma_world_set_tile(world, 17, 0, 'x');
    fog_reveal(sim);
    koma_world_set_tile(world, 17, 0, '.');
    koma_world_set_tile(world, 18, 1, 'x');
    fog_reveal(sim);
    ck_assert_int_eq(scene_symbol_under(sim, &sim->state.looks.seen_edits, (koma_vec){17, 0}), '.');
    ck_assert_int_eq(scene_symbol_under(sim, &sim->state.looks.seen_edits, (koma_vec){18, 1}), 'x');
    ck_assert_uint_eq(fog_square(sim, (koma_vec){0, 0})->rows[1], 0xffff);
    ck_assert_uint_eq(fog_square(sim, (koma_vec){16, 0})->rows[1], 0x7);
    ck_assert_uint_eq(fog_square(sim, (koma_vec){16, 0})->rows[2], 0);
}

/* The scene has no fog, so the loop costs the test nothing. The steps must not depend on that. */
TEST(revealing_fog_takes_steps_for_the_tiles_and_for_those_that_were_changed)
{
    koma_world *world = world_in_room(80, 80,
                                      "var rounds\non start\n"
                                      "while 1\nfog reveal\nset rounds += 1\nend\nend\n");
    for (int32_t column = 0; column < 80; column++)
        koma_world_set_tile(world, column, 9, '#');
    ck_assert_int_eq(koma_world_step(world), KOMA_OVER_LIMIT);
    ck_assert_int_lt(var_named(world, "rounds"), TICK_BUDGET_STEPS / (80 * 80 / 8 + 80 * 64));
}

static const char *const FAR_CHANGES[] = {
    "set far.imp.x = 70",
    "set far.imp.dir = 10",
    "set far.imp.speed = 5",
    "set far.imp.vx = 1",
    "hide far.imp",
    "remove far.imp",
    "set far.imp.move = wander",
    "set far.imp.at = far.spot",
    "set far.imp.sprite = ghost",
    "set draws = 1",
};

/* The imp's handler goes on after its scene has been left, and draws on the imp's own stream. */
TEST_EACH(restart_keeps_what_was_done_to_an_actor_of_another_scene, LENGTH(FAR_CHANGES))
{
    koma_world *world = world_from(text_format(
        "koma-map 1\ntile .\nvar draws 0\nsprite ghost\n|g\n"
        "scene far\n|....\nmarker spot at=3,0\nactor imp at=1,0 move=velocity\n"
        "on start\ngo hall\nwhile draws == 0\nwait 1\nend\nset draws = random(2, 9)\nend\n"
        "scene hall\n|..\non start\n%s\nwait 5\ngo last\nend\nscene last\n|..\n",
        FAR_CHANGES[_i]));
    run(world, 10);
    koma_snapshot *before = koma_snapshot_create(world);
    run(world, 1);
    const uint64_t played_on = koma_world_hash(world);
    koma_snapshot_restore(before, world);
    koma_snapshot_destroy(before);

    ck_assert_str_eq(koma_world_scene(world), "last");
    koma_world_input(world, (koma_input){.kind = KOMA_INPUT_RESTART});
    run(world, 1);
    ck_assert_uint_eq(koma_world_hash(world), played_on);
}
