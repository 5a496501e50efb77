/* Sleeping never skips a frame that has changed. Two frontends get the same input. One draws after
 * every tick. The other draws only when it would wake, or early. They must always show the same. */
#include "core/base/random.h"
#include "tests/support/headless.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tui/play/resting.h"

enum {
    CELLS = 80 * 24,
    EARLY_MAX = 4
};

struct early_picture {
    int64_t tick;
    koma_cell cells[CELLS];
    koma_regions regions;
};

struct twins {
    struct headless awake, sleeper;
    struct tick_clock clock;
    uint32_t still_ticks; /* as the sleeper last planned */
    uint32_t slept, random;
    struct early_picture early[EARLY_MAX];
    uint32_t early_count, early_next, early_shown;
};

static struct twins twins;

static int32_t roll(size_t count)
{
    return random_between(&twins.random, 0, (int32_t)count - 1);
}

static void open_twins(struct game_def game, koma_display_caps caps)
{
    const struct play_def play = {.idle_seconds = 12};
    game.no_save = true;
    twins.clock = (struct tick_clock){0};
    twins.still_ticks = twins.slept = twins.early_count = twins.early_next = twins.early_shown = 0;
    headless_open(&twins.awake, &game, &play);
    headless_open(&twins.sleeper, &game, &play);
    twins.awake.display.caps = twins.sleeper.display.caps = caps;
}

static void close_twins(void)
{
    headless_close(&twins.awake);
    headless_close(&twins.sleeper);
}

/* Now and then it refuses one, as a terminal may. */
static bool take_frame(void *context, uint32_t ticks, const koma_grid *grid,
                       const koma_regions *regions)
{
    (void)context;
    if ((twins.clock.ticks + ticks) % 23 == 0)
        return false;
    ck_assert_uint_lt(twins.early_count, EARLY_MAX);
    struct early_picture *picture = &twins.early[twins.early_count++];
    picture->tick = twins.clock.ticks + ticks;
    picture->regions = *regions;
    memcpy(picture->cells, grid->cells, sizeof picture->cells);
    return true;
}

static void show_early_picture(void)
{
    const struct early_picture *picture = &twins.early[twins.early_next++];
    const koma_regions *wanted = &twins.awake.session.regions;
    memcpy(twins.sleeper.grid.cells, picture->cells, sizeof picture->cells);
    ck_assert_mem_eq(&picture->regions.origin, &wanted->origin, sizeof wanted->origin);
    ck_assert_uint_eq(picture->regions.actor_count, wanted->actor_count);
    ck_assert_mem_eq(picture->regions.actors, wanted->actors,
                     wanted->actor_count * sizeof *wanted->actors);
    twins.early_shown++;
}

static void plan_rest(void)
{
    const struct turn turn = {.kind = TURN_REST,
                              .clock = twins.clock,
                              .taker = {EARLY_MAX - twins.early_count, take_frame}};
    twins.still_ticks = resting_plan(&twins.sleeper.session, &turn).still_ticks;
}

static void send(const char *bytes)
{
    headless_read(&twins.awake, bytes, strlen(bytes));
    headless_read(&twins.sleeper, bytes, strlen(bytes));
    plan_rest();
    /* The loop keeps awake for that. */
    if (decoder_awaits_silence(&twins.sleeper.decoder))
        twins.still_ticks = 0;
}

static void draw_sleeper(void)
{
    static koma_cell before[CELLS];
    twins.early_count = twins.early_next = 0;
    memcpy(before, twins.sleeper.grid.cells, sizeof before);
    headless_draw(&twins.sleeper);
    twins.sleeper.session.stillness.was_needless =
        memcmp(before, twins.sleeper.grid.cells, sizeof before) == 0;
    send("");
}

static void run_tick(void)
{
    twins.awake.now_ms = twins.sleeper.now_ms = coming_tick_ms(twins.clock, 0);
    twins.clock.ticks++;
    headless_tick(&twins.awake);
    headless_tick(&twins.sleeper);
    headless_draw(&twins.awake);
    if (twins.still_ticks > 0) {
        twins.still_ticks--;
        twins.slept++;
        if (twins.early_next < twins.early_count &&
            twins.early[twins.early_next].tick == twins.clock.ticks)
            show_early_picture();
    } else {
        draw_sleeper();
    }
    const koma_grid *grid = &twins.awake.grid;
    for (int32_t i = 0; i < grid->columns * grid->rows; i++)
        if (memcmp(&grid->cells[i], &twins.sleeper.grid.cells[i], sizeof *grid->cells) != 0)
            ck_abort_msg("it slept through a change at tick %d, in cell %d,%d of:\n%s",
                         (int)twins.clock.ticks, i % grid->columns, i / grid->columns,
                         koma_grid_text(grid));
}

static void run_ticks(int32_t count)
{
    while (count-- > 0)
        run_tick();
}

static const koma_display_caps CAPS[] = {
    {0}, {.colors = 16}, {.effects = KOMA_EFFECTS_REDUCED}, {.ascii = true, .colorless = true}};

/* ---- One thing at a time, in a scene that is otherwise still ---- */

static const char STAGE[] = "koma-map 1\n"
                            "var n 0\n"
                            "var name \"\"\n"
                            "tile . background=#405030\n|\n| .\n"
                            "tile # solid background=#a89880\n|_|__\n|___|\n"
                            "tile ~ period=23 background=#204080\n|~\nframe\n| ~\n"
                            "tile , period=17 vary=9 background=#204080\n|\n"
                            "sprite torch color=#ffb45a glow period=19\nframe\n|(\nframe\n|)\n"
                            "particles sparks count=3 life=30 speed=0.3 color=#ffb45a\n|*.\n"
                            "scene stage %s\n"
                            "|############\n|#..........#\n|#..........#\n|#....#.....#\n"
                            "|#..........#\n|#..........#\n|############\n"
                            "player at=2,2\n"
                            "actor ann at=4,3 label=\"{n}\" color=#ffffff light=#ffe0b0,90\n"
                            "actor bob at=7,3 sprite=torch hidden\n"
                            "actor cat at=9,1 label=\"c\" move=heading speed=0 dir=90\n"
                            "status \"Time {n / 3}\"\n"
                            "on start\n%s"
                            "end\n";

static const char *const SCENES[] = {"", "ambient=#404870", "fog=130", "sky=#102040,#506090 stars"};

/* Each with what undoes it. */
static const char *const DEEDS[][2] = {
    {"set n += 1", "set n += 2"},
    {"set tile(ann) = \"~\"", "set tile(ann) = \".\""},
    {"set tile(bob) = \",\"", "set tile(bob) = \"#\""},
    {"show bob", "hide bob"},
    {"set cat.speed = 0.4", "set cat.speed = 0"},
    {"ambient #806040 over 40", "ambient #303050"},
    {"sky #6090d0, #c0a080 over 40", "sky #000010"},
    {"light ann #ff8040 200 over 30", "light ann #40ff80 200"},
    {"tint ann #ff0000", "tint ann off"},
    {"burst sparks at=ann", "burst sparks at=cat"},
    {"emit ann sparks", "emit ann off"},
    {"weather sparks", "weather off"},
    {"fade out #300000 over 25", "fade in over 25"},
    {"flash", "shake"},
    {"goal cat", "goal off"},
    {"say \"A page.\"", "say \"Another, with {n}.\""},
    {"ask name \"Who?\"", "set n += 3"},
};

TEST_EACH(whatever_a_script_does_after_a_wait_shows_on_its_tick, 2 * LENGTH(DEEDS))
{
    twins.random = random_stream((uint64_t)_i, 0);
    const char *const *deed = DEEDS[_i / 2];
    const char *script =
        text_format("wait %d\n%s\nwait %d\n%s\n", 5 + roll(45), deed[0], 30 + roll(40), deed[1]);
    const char *scene = SCENES[_i % 2 ? 1 + roll(LENGTH(SCENES) - 1) : 1];
    const char *map = scratch_write("stage.map", text_format(STAGE, scene, script));
    open_twins((struct game_def){.map = map}, CAPS[_i % 2 ? roll(LENGTH(CAPS)) : 0]);
    run_ticks(130);
    send("\r");
    run_ticks(50);
    ck_assert_uint_gt(twins.slept, 20);
    close_twins();
}

TEST(frames_are_drawn_early_only_once_input_has_been_steady)
{
    open_twins((struct game_def){.map = "walk"}, CAPS[0]);
    send("\033[?31u");
    run_ticks(60);
    send("\033[100u");
    run_ticks(1);
    ck_assert_uint_eq(twins.early_count, 0);
    run_ticks(40);
    ck_assert_uint_gt(twins.early_shown, 4);
    close_twins();
}

TEST(notices_and_the_idle_warning_come_and_go_on_their_ticks)
{
    const char *map = scratch_write("stage.map", text_format(STAGE, "", "wait 1\n"));
    open_twins((struct game_def){.map = map}, CAPS[0]);
    send("m");
    run_ticks(10);
    ck_assert_ptr_nonnull(twins.sleeper.session.overlay.notice);
    run_ticks(7 * KOMA_TICKS_PER_SECOND);
    ASSERT_HAS(twins.sleeper.session.overlay.notice, "Still there?");
    send("g");
    run_ticks(10);
    ck_assert_uint_gt(twins.slept, 300);
    close_twins();
}

/* ---- Saving ---- */

static struct rest open_saved_and_plan(const char *map_text, const char *keys)
{
    twins.clock = (struct tick_clock){0};
    headless_open(&twins.sleeper, &(struct game_def){.map = scratch_write("a.map", map_text)},
                  &(struct play_def){0});
    headless_read(&twins.sleeper, keys, strlen(keys));
    for (; twins.clock.ticks < 70; twins.clock.ticks++)
        headless_tick(&twins.sleeper);
    headless_draw(&twins.sleeper);
    return resting_plan(&twins.sleeper.session, &(struct turn){.clock = twins.clock});
}

TEST(a_held_button_is_saved_within_six_ticks_though_the_picture_is_still)
{
    const struct rest rest =
        open_saved_and_plan(text_format(STAGE, "", "wait 1\n"), "\033[?31u\033[97u");
    const long saved_tick = atol(shell("tail -n 1 state/koma/*.replay").out);
    ck_assert_int_le(twins.clock.ticks + rest.free_ticks + 1, saved_tick + 6);
    headless_close(&twins.sleeper);
}

TEST(a_tick_that_changes_a_kept_variable_is_not_put_off)
{
    const char *map = text_format(STAGE, "", "wait 75\nset best = 1\n");
    const struct rest rest =
        open_saved_and_plan(text_replace(map, "var n", "var best 0 keep\nvar n"), "");
    ck_assert_uint_le(rest.free_ticks, 5);
    headless_close(&twins.sleeper);
}

/* ---- Random play of the bundled maps ---- */

static void hold_key(char key, bool releases)
{
    send(releases ? text_format("\033[%d;1:1u", key) : text_format("%c", key));
    run_ticks(1 + roll(35));
    for (int32_t repeats = roll(2) * roll(20); repeats > 0; repeats--) {
        send(releases ? text_format("\033[%d;1:2u", key) : text_format("%c", key));
        run_ticks(2);
    }
    if (releases)
        send(text_format("\033[%d;1:3u", key));
}

/* Not as bytes, since a process can decode only one mouse. */
static void hold_mouse(void)
{
    static const enum gesture GESTURES[] = {GESTURE_PRESS, GESTURE_DRAG, GESTURE_RELEASE};
    for (size_t i = 0; i < LENGTH(GESTURES); i++) {
        const int32_t cell = random_between(&twins.random, 0, 80 * 20 - 1);
        const struct turn turn = {.kind = TURN_MOUSE,
                                  .mouse = {GESTURES[i], cell % 80, cell / 80},
                                  .seen = &twins.awake.seen};
        headless_turn(&twins.awake, turn);
        headless_turn(&twins.sleeper, turn);
        plan_rest();
        run_ticks(roll(20));
    }
}

static const char *const GAMES[][2] = {
    {"village", NULL}, {"village", "cellar"}, {"village", "lake"}, {"cave", NULL}, {"town", NULL},
    {"crates", NULL},  {"ledges", NULL},      {"walk", NULL},      {"grid", NULL}, {"shapes", NULL},
};

TEST_EACH(random_play_shows_every_frame, LENGTH(GAMES))
{
    static const char KEYS[] = "wasdwasdc  \t";
    twins.random = random_stream((uint64_t)_i, 1);
    const bool releases = _i % 3 == 2;
    open_twins((struct game_def){.map = GAMES[_i][0], .scene = GAMES[_i][1]}, CAPS[0]);
    send(releases ? "\033[?31u" : "");
    hold_key(' ', releases);
    while (twins.clock.ticks < 600) {
        const int32_t choice = roll(10);
        for (int32_t i = 0; choice == 0 && i < 2; i++) {
            send(releases ? "\033[27u\033[27;1:3u" : "\033");
            run_ticks(20);
        }
        if (choice == 1)
            hold_mouse();
        else
            hold_key(KEYS[roll(sizeof KEYS - 1)], releases);
        run_ticks(roll(40));
    }
    ck_assert_uint_gt(twins.slept, 20);
    ck_assert_uint_gt(twins.early_shown, 0);
    close_twins();
}
