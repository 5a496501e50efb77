/* A player whose movement model is a game's own, through the whole frontend on a simulated clock.
 * Each test runs on a terminal with no key releases, and on one with them. */
#include "core/koma_rules.h"
#include "tests/support/desk.h"
#include "tests/support/test.h"
#include "tui/files/program.h"

enum {
    DIRECTIONS_AND_ACTION = KOMA_BUTTON_BIT(KOMA_DASH) - 1
};

/* Goes where the stick points, and counts the presses that it sees in `n`. */
static void slide(koma_world *world, koma_mover *mover, void *context)
{
    (void)context;
    const int32_t speed = mover->speed / KOMA_UNIT;
    mover->velocity = (koma_vec){mover->stick.x * speed, mover->stick.y * speed};
    if (mover->velocity.x || mover->velocity.y)
        mover->dir = koma_angle(mover->velocity);
    int32_t presses = 0;
    koma_world_get_var(world, "n", &presses);
    koma_world_set_var(world, "n", presses + !!(mover->pressed & DIRECTIONS_AND_ACTION));
}

static void start(bool releases, const char *statements)
{
    static const koma_model_def MODELS[] = {{"slide", slide}};
    static const koma_rules RULES = {.name = "slider", .models = MODELS, .model_count = 1};
    program_set(&(koma_game){.rules = &RULES}, NULL);
    desk_start((struct desk_def){.statements = statements, .releases = releases});
    desk_warm_up();
}

#define SLIDER "move=slide speed=3"

TEST_EACH(a_tap_is_one_press_and_a_short_move_that_ends, 2)
{
    start(_i, SLIDER);
    desk_tap('d', 1000);
    const double moved = desk_moved_x();
    ck_assert_double_ge(moved, 6);
    ck_assert_double_le(moved, 8 * 3);
    desk_wait(1000);
    ck_assert_double_eq(desk_moved_x(), moved);
    ck_assert_int_eq(desk_var("n"), 1);
}

TEST_EACH(a_hold_is_one_press_and_goes_at_full_speed_until_it_is_let_go, 2)
{
    start(_i, SLIDER);
    desk_down('d');
    desk_wait(1000);
    const double after_a_second = desk_moved_x();
    desk_wait(1000);
    ck_assert_double_eq_tol(desk_moved_x() - after_a_second, 60 * 3, 0.01);
    desk_up('d');
    desk_wait(200);
    ck_assert(!desk_is_held(KOMA_RIGHT));
    ck_assert_int_eq(desk_var("n"), 1);
}

TEST_EACH(quick_taps_each_reach_the_model, 2)
{
    start(_i, SLIDER);
    for (int i = 0; i < 6; i++)
        desk_tap(i < 3 ? 'w' : ' ', 200);
    desk_wait(1000);
    ck_assert_int_eq(desk_var("n"), 6);
}

TEST_EACH(the_player_keeps_going_through_a_press_of_action, 2)
{
    start(_i, SLIDER);
    desk_down('d');
    desk_wait(1000);
    const double before = desk_moved_x();
    desk_tap(' ', 500);
    ck_assert_double_eq_tol(desk_moved_x() - before, 30 * 3, 0.01);
    ck_assert_int_eq(desk_var("n"), 2);
}

TEST_EACH(a_sprite_shows_the_diagonal_that_the_model_faces, 2)
{
    start(_i, SLIDER " sprite=dart\nsprite dart\nframe right\n|EAST\nframe up-right\n|CLIMB");
    desk_tap('d', 1000);
    ck_assert(desk_shows("EAST"));
    desk_tap('e', 1000);
    ck_assert(desk_shows("CLIMB"));
}

TEST_EACH(the_hints_offer_strafing_and_clicking_to_go_only_to_a_built_in_model, 4)
{
    const bool own = _i / 2;
    start(_i % 2, own ? SLIDER : "move=walk");
    desk_tap('p', 100);
    ck_assert(desk_shows("strafe") == !own);
    ck_assert(desk_shows("click to go") == !own);
    ck_assert(desk_shows("hold to aim") == own);
}
