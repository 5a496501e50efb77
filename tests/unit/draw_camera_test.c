/* How the camera's place in the world becomes cells. */
#include <stdio.h>
#include <string.h>

#include "core/world/world.h"
#include "tests/support/frames.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static koma_vec player_cell(const koma_world *world)
{
    return frame_find(frame_of(world, NULL), "@");
}

static const koma_vec SIZES[] = {{80, 24}, {79, 23}, {33, 10}};

TEST_EACH(the_player_s_cell_does_not_move_on_a_diagonal_walk_at_a_fractional_speed, LENGTH(SIZES))
{
    koma_world *world = world_in_room(80, 80, "player at=30.3,30.7 speed=1.37");
    view_cells(world, SIZES[_i].x, SIZES[_i].y);
    const koma_vec start = player_cell(world);
    ck_assert(vec_equal(start, (koma_vec){SIZES[_i].x / 2, SIZES[_i].y / 2}));
    press(world, KOMA_RIGHT);
    press(world, KOMA_UP);
    for (int tick = 0; tick < 200; tick++) {
        run(world, 1);
        ck_assert_msg(vec_equal(player_cell(world), start), "it moved at tick %d", tick);
    }
}

TEST_EACH(the_player_s_cell_never_goes_back_on_a_walk_from_edge_to_edge, 2 * LENGTH(SIZES))
{
    koma_world *world = world_in_room(30, 30,
                                      _i % 2 ? "player at=0,0 dir=45 speed=2.3 camera=ahead"
                                             : "player at=0,0 dir=45 speed=2.3");
    view_cells(world, SIZES[_i / 2].x, SIZES[_i / 2].y);
    koma_vec cell = player_cell(world);
    koma_vec origin = {0};
    press(world, KOMA_RIGHT);
    press(world, KOMA_DOWN);
    for (int tick = 0; tick < 600; tick++) {
        run(world, 1);
        const struct frame *frame = frame_of(world, NULL);
        const koma_vec now = frame_find(frame, "@");
        if (now.x < cell.x || now.y < cell.y || frame->grid.origin.x < origin.x ||
            frame->grid.origin.y < origin.y)
            ck_abort_msg("the player or the scene went back at tick %d", tick);
        cell = now;
        origin = frame->grid.origin;
    }
    ck_assert(vec_equal(vec_add(origin, SIZES[_i / 2]), (koma_vec){120, 60}));
}

TEST(a_narrow_scene_stays_centred_while_it_scrolls_down)
{
    koma_world *world = world_in_room(10, 60, "player at=2,20");
    view_cells(world, 80, 24);
    const koma_vec before = frame_of(world, NULL)->grid.origin;
    press(world, KOMA_RIGHT);
    press(world, KOMA_DOWN);
    run(world, 100);
    const struct frame *frame = frame_of(world, NULL);
    ck_assert_int_eq(frame_find(frame, ".").x, 20);
    ck_assert_int_eq(frame->grid.origin.x, before.x);
    ck_assert_int_gt(frame->grid.origin.y, before.y);
}

TEST(rows_pass_at_half_the_rate_of_columns)
{
    koma_world *world = world_in_room(80, 80, "player at=30,30");
    const koma_vec before = frame_of(world, NULL)->grid.origin;
    press(world, KOMA_RIGHT);
    run(world, 64);
    release(world, KOMA_RIGHT);
    press(world, KOMA_DOWN);
    run(world, 64);
    const koma_vec passed = vec_sub(frame_of(world, NULL)->grid.origin, before);
    ck_assert_int_eq(passed.x, 16);
    ck_assert_int_eq(passed.y, 8);
}

/* The view scrolls by whole cells and the camera does not, so they differ by less than one. */
TEST_EACH(the_pointer_lands_on_what_its_cell_shows, LENGTH(SIZES))
{
    koma_world *world = world_in_room(60, 60, "player at=3,3 speed=5.3");
    view_cells(world, SIZES[_i].x, SIZES[_i].y);
    for (int32_t round = 0; round < 60; round++) {
        const koma_vec cell = {SIZES[_i].x - 1 - round % 7, SIZES[_i].y - 1 - round % 3};
        const koma_vec shown = vec_add(frame_of(world, NULL)->grid.origin, cell);
        koma_world_input(world,
                         (koma_input){.kind = KOMA_INPUT_PRESS,
                                      .button = KOMA_POINTER,
                                      .x = cell.x * KOMA_CELL_WIDTH + KOMA_CELL_WIDTH / 2,
                                      .y = cell.y * KOMA_CELL_HEIGHT + KOMA_CELL_HEIGHT / 2});
        run(world, 1);
        const koma_vec hit = world_player(world)->control.ripple_at;
        ck_assert_int_le(abs32(hit.x - UNITS((shown.x + 0.5) * KOMA_CELL_WIDTH)),
                         UNITS(KOMA_CELL_WIDTH));
        ck_assert_int_le(abs32(hit.y - UNITS((shown.y + 0.5) * KOMA_CELL_HEIGHT)),
                         UNITS(KOMA_CELL_HEIGHT));
        release(world, KOMA_POINTER);
        run(world, 3);
    }
}

TEST(a_grid_of_another_size_than_the_view_is_drawn_as_a_view_of_its_size_would_be)
{
    koma_world *recorded = world_in_room(60, 30, "player at=1,1 speed=7");
    koma_world *small = world_in_room(60, 30, "player at=1,1 speed=7");
    view_cells(recorded, 200, 50);
    view_cells(small, 41, 13);
    koma_painter *painter =
        koma_painter_create(koma_world_describe(recorded).map, (koma_display_caps){0});
    koma_grid grid = {0};
    ck_assert(painter && koma_grid_resize(&grid, 41, 13));
    press(recorded, KOMA_RIGHT);
    press(recorded, KOMA_DOWN);
    press(small, KOMA_RIGHT);
    press(small, KOMA_DOWN);
    for (int round = 0; round < 40; round++) {
        run(recorded, 9);
        run(small, 9);
        ck_assert(koma_draw(painter, recorded, NULL, &grid, NULL));
        ck_assert_mem_eq(grid.cells, frame_of(small, NULL)->grid.cells,
                         sizeof(koma_cell) * 41 * 13);
    }
    koma_grid_free(&grid);
    koma_painter_destroy(painter);
}

TEST(drawing_0_1_or_5_times_a_tick_gives_the_same_hashes)
{
    static const char CAST[] = "player at=5,5\nstatus \"{tick}\"\n"
                               "actor at=7,5 solid move=wander\nactor at=30,30 solid move=wander\n"
                               "on every 20\nsay \"At {tick}.\"\nend";
    static const int DRAWS[] = {0, 1, 5};
    uint64_t hashes[LENGTH(DRAWS)] = {0};
    for (size_t i = 0; i < LENGTH(DRAWS); i++) {
        koma_world *world = world_in_room(40, 40, CAST);
        press(world, KOMA_RIGHT);
        for (int tick = 0; tick < 60; tick++) {
            run(world, 1);
            for (int draw = 0; draw < DRAWS[i]; draw++)
                frame_of(world, &(koma_overlay){.debug = &(koma_debug_figures){0}});
            hashes[i] = hashes[i] * 31 + koma_world_hash(world);
        }
    }
    ck_assert(hashes[0] == hashes[1] && hashes[0] == hashes[2]);
}
