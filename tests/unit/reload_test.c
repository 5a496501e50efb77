/* koma play --reload, on a clock of the test's. */
#include <unistd.h>

#include "core/base/array.h"
#include "tests/support/headless.h"
#include "tests/support/worlds.h"
#include "tests/unit/games.h"

#define RIGHT_DOWN "\033[?31u\033[1;1:1C"

static const char LANE[] =
    "koma-map 1\ntile .\nvar n\nstatus \"first {n}\"\nscene a\n"
    "|............................................................\n"
    "player at=0,0\non start\nset n += 1\nend\n"
    "actor toll at=3,0\non touch\nset n += 10\nwait 900\nset n += 100\nend\n";

static struct headless frontend;

static void wait_ms(int64_t duration_ms)
{
    for (int64_t ticks = duration_ms * 60 / 1000; ticks > 0; ticks--) {
        frontend.now_ms += 17;
        headless_tick(&frontend);
    }
}

static void send(const char *bytes)
{
    headless_read(&frontend, bytes, strlen(bytes));
    wait_ms(100);
}

static bool shows(const char *part)
{
    headless_draw(&frontend);
    char *text = koma_grid_text(&frontend.grid);
    const bool shown = strstr(text, part);
    free(text);
    return shown;
}

static void start(const char *text, bool saves)
{
    scratch_write("real.map", text);
    scratch_write("new.map", text_replace(text, "first", "second"));
    shell("ln -s real.map a.map");
    const struct game_def def = {.map = scratch_path("a.map"),
                                 .reloads = true,
                                 .no_save = !saves,
                                 .record = scratch_path("a.replay")};
    headless_open(&frontend, &def, &(struct play_def){0});
    wait_ms(100);
}

static void edit(const char *text)
{
    scratch_write("real.map", text);
    wait_ms(900);
}

static const koma_world *world(void)
{
    return game_world(frontend.game);
}

static void finish(void)
{
    const uint64_t hash = koma_world_hash(world());
    headless_close(&frontend);
    ck_assert_uint_eq(verified(scratch_path("a.replay")).hash, hash);
}

static const char *const WAYS_TO_SAVE[] = {
    "cat new.map > a.map",
    "mv new.map real.map",
    "mv new.map a.map",
    "ln -sf new.map a.map",
    "mv real.map real.map~ && cp new.map real.map",
    "sed s/first/secon/ real.map > new.map && touch -r real.map new.map && cp -p new.map real.map",
};

TEST_EACH(an_edit_is_taken_up_within_a_second_with_the_keys_still_held, LENGTH(WAYS_TO_SAVE))
{
    start(LANE, true);
    send(RIGHT_DOWN);
    wait_ms(1000);
    ck_assert_int_eq(shell("%s", WAYS_TO_SAVE[_i]).status, 0);
    wait_ms(900);
    ck_assert(shows("The map is reloaded"));
    ck_assert_int_eq(var_named(world(), "n"), 11);
    ck_assert_uint_eq(koma_world_controls(world()).held, KOMA_BUTTON_BIT(KOMA_RIGHT));
    wait_ms(6000);
    ck_assert(shows("secon"));
    finish();
    ck_assert_str_eq(text_of_file(only_save()), text_of_file(scratch_path("a.replay")));
}

TEST(a_file_that_is_briefly_empty_or_half_written_or_only_touched_is_not_taken_up)
{
    start(LANE, true);
    for (size_t size = 0; size < sizeof LANE; size += 10) {
        scratch_write("real.map", text_format("%.*s", (int)size, LANE));
        wait_ms(150);
        ck_assert(!shows("a.map") && !shows("reloaded"));
    }
    edit(LANE);
    ck_assert(!shows("reloaded"));
    finish();
}

TEST(a_mistake_shows_with_its_line_for_as_long_as_it_lasts)
{
    start(LANE, true);
    edit(text_replace(LANE, "first", "second"));
    ck_assert(shows("reloaded"));
    edit(text_replace(LANE, "var n", "vra n"));
    ck_assert(!shows("reloaded") && shows("'var'? The last good"));
    const uint32_t tick = koma_world_tick(world());
    wait_ms(60000);
    ck_assert(shows("a.map:3: ") && koma_world_tick(world()) == tick + 3600);
    shell("rm real.map");
    wait_ms(900);
    ck_assert(shows("a.map: "));
    edit(LANE);
    ck_assert(!shows("a.map"));
    finish();
}

TEST_EACH(an_edit_is_taken_up_while_paused_and_on_the_title, 2)
{
    const char *map = _i ? text_replace(LANE, "tile .", "title \"Lane\"\ntile .") : LANE;
    start(map, true);
    if (!_i)
        send("p");
    edit(text_replace(map, "var n", "var n\nvar added 7"));
    ck_assert(_i ? koma_world_describe(world()).on_title : frontend.session.paused);
    ck_assert_int_eq(var_named(world(), "added"), 7);
    finish();
}

TEST_EACH(an_edited_handler_is_undone_with_or_without_a_saved_game, 2)
{
    start(LANE, _i);
    send(RIGHT_DOWN);
    wait_ms(2000);
    edit(text_replace(LANE, "first", "second"));
    edit(text_replace(LANE, "10\nwait 900\nset n += 100", "20\nwait 900\nset n += 200"));
    ck_assert(shows("goes back"));
    ck_assert_int_eq(var_named(world(), "n"), 21);
    finish();
    ck_assert_uint_eq(find_saves("*.replay", NULL), _i ? 2 : 0);
}

TEST(the_game_as_it_was_before_going_back_stays_in_the_list)
{
    start(LANE, true);
    send(RIGHT_DOWN);
    wait_ms(10000);
    const uint32_t before = koma_world_tick(world());
    edit(text_replace(LANE, "10\nwait 900\nset n += 100", "20\nwait 900\nset n += 200"));
    const uint32_t after = koma_world_tick(world());
    struct saved_game saves[SAVES_LISTED_MAX];
    ck_assert_uint_eq(game_list_saves(frontend.game, saves), 1);
    ck_assert(after < before && saves[0].ticks > after);
    finish();

    struct game *game = resume(scratch_path("a.map"));
    ck_assert_uint_eq(koma_world_tick(game_world(game)), after);
    close_game(game);
    scratch_write("real.map", LANE);
    game = open_game((struct game_def){.map = scratch_path("a.map")});
    ck_assert(game_load(game, &saves[0]));
    ck_assert_uint_gt(koma_world_tick(game_world(game)), before);
    ck_assert_int_eq(var_named(game_world(game), "n"), 11);
    close_game(game);
}

TEST(a_game_that_an_assertion_stopped_waits_for_the_edit_that_mends_it)
{
    start(text_replace(LANE, "wait 900", "assert n == 0"), true);
    send(RIGHT_DOWN);
    wait_ms(20000);
    ck_assert(shows("a.map:14: ") && shows("waits for an edit"));
    send("\033[1;1:3C");
    edit(LANE);
    ck_assert(!shows("waits for an edit"));
    ck_assert_uint_eq(koma_world_controls(world()).held, 0);
    send(RIGHT_DOWN);
    ck_assert_int_eq(var_named(world(), "n"), 11);
    finish();
}
