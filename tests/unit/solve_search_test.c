/* How soon koma_solve gets somewhere, counted in the ticks that it plays. */
#include "core/koma_test.h"
#include "tests/support/test.h"

enum {
    BUDGET_TICKS = 1000 * 1000
};

static bool is_within_budget(const koma_solution *so_far, void *context)
{
    (void)context;
    return so_far->outcome == KOMA_GAVE_UP && so_far->ticks < BUDGET_TICKS;
}

/* Every skater has timers, so nearly every state is new, and only the score tells of progress. */
TEST(timers_do_not_draw_the_search_away_from_a_score)
{
    koma_map *map = koma_map_load("maps/arena.map", NULL);
    koma_solution solution;
    koma_solve(&(koma_solve_def){.map = map, .seed = 1, .progress = is_within_budget}, &solution);
    ck_assert_int_eq(solution.outcome, KOMA_SOLVED);
    koma_solution_free(&solution);
    koma_map_destroy(map);
}
