/* However fast the mouse moves or the window is resized, a recording grows by a line a tick. */
#include "tests/support/headless.h"
#include "tests/unit/games.h"

static struct headless frontend;

static void send(const char *bytes)
{
    headless_read(&frontend, bytes, strlen(bytes));
}

TEST(of_a_flood_of_mouse_motion_each_tick_keeps_the_last)
{
    headless_open(&frontend, &(struct game_def){.map = yard()}, &(struct play_def){0});
    headless_draw(&frontend);
    send("\033[<0;10;10M");
    for (int tick = 0; tick < 30; tick++) {
        for (int column = 1; column <= 41 + tick; column++)
            send(text_format("\033[<32;%d;10M", column));
        headless_tick(&frontend);
    }
    headless_close(&frontend);
    ck_assert_uint_eq(text_count(text_of_file(only_save()), " pointer "), 30);
    ASSERT_HAS(text_of_file(only_save()), "\n29 pointer 556 ");
}

TEST_EACH(of_a_flood_of_resizes_the_last_is_kept_also_while_paused, 2)
{
    headless_open(&frontend, &(struct game_def){.map = yard()}, &(struct play_def){0});
    send(_i ? "p" : "");
    for (int tick = 0; tick < 10; tick++) {
        for (int columns = 20; columns <= 100 + tick; columns++)
            headless_resize(&frontend, columns, 30);
        headless_tick(&frontend);
    }
    frontend.now_ms += 2000;
    send(_i ? "p" : "");
    headless_tick(&frontend);
    const koma_world *world = game_world(frontend.game);
    ck_assert_int_eq(koma_world_describe(world).view_width, 872);
    ck_assert_uint_le(text_count(text_of_file(only_save()), " view "), koma_world_tick(world) + 1);
    headless_close(&frontend);
}
