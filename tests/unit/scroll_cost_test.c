#include "core/base/array.h"
#include "tests/support/test.h"
#include "tui/screen/scroll_cost.h"

enum {
    COLUMNS = 40,
    ROWS = 20,
    WINDOW_ROWS = 6,
};

/* A world in which no two neighbours are alike, between a status line and a window that stay. */
static koma_grid view_at(koma_vec origin, bool framed)
{
    koma_grid grid = {0};
    ck_assert(koma_grid_resize(&grid, COLUMNS, ROWS));
    for (int32_t row = 0; row < ROWS; row++) {
        const bool stays = framed && (row == 0 || row >= ROWS - WINDOW_ROWS);
        const koma_vec from = stays ? (koma_vec){0, 0} : origin;
        for (int32_t column = 0; column < COLUMNS; column++)
            grid_cell(&grid, column, row)->text[0] =
                (char)((stays ? 'A' : 'a') + (from.x + column + 5 * (from.y + row) + 230) % 23);
    }
    return grid;
}

static const koma_vec STEPS[] = {{0, 1}, {0, -1}, {1, 1}, {-2, 3}, {2, -3}};

TEST_EACH(a_scroll_takes_the_world_and_leaves_what_lies_over_it, LENGTH(STEPS))
{
    for (int framed = 0; framed < 2; framed++) {
        koma_grid shown = view_at((koma_vec){0, 0}, framed);
        koma_grid next = view_at(STEPS[_i], framed);
        const struct band band = scroll_cost_best_band(&shown, &next, STEPS[_i]);
        ck_assert_int_eq(band.top, framed);
        ck_assert_int_eq(band.bottom, framed ? ROWS - WINDOW_ROWS : ROWS);
        koma_grid_free(&shown);
        koma_grid_free(&next);
    }
}

TEST_EACH(a_row_slides_only_if_it_moved_and_no_wide_character_leaves_it, 2)
{
    const int32_t by = _i ? 1 : -1;
    koma_grid shown = view_at((koma_vec){0, 0}, true);
    koma_grid next = view_at((koma_vec){by, 0}, true);
    ck_assert(!scroll_cost_favors_slide(&shown, &next, 0, by, 4));
    ck_assert(scroll_cost_favors_slide(&shown, &next, 1, by, 4));

    koma_cell *edge = grid_cell(&shown, by > 0 ? 0 : COLUMNS - 2, 1);
    edge[0] = (koma_cell){.text = "\u5b57", .width = 2};
    edge[1] = (koma_cell){0};
    ck_assert(!scroll_cost_favors_slide(&shown, &next, 1, by, 4));
    koma_grid_free(&shown);
    koma_grid_free(&next);
}
