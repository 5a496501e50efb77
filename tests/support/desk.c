#include "tests/support/desk.h"

#include <check.h>

#include "core/base/buffer.h"
#include "core/koma_draw.h"
#include "tests/support/scratch.h"
#include "tests/support/worlds.h"

enum {
    SCENE_TILES = 200,
    TAP_MS = 40,
};

struct desk desk;

static struct {
    char unsent[1024];
    char repeating;
    int64_t repeat_at_ms, ticks;
    koma_vec start;
    int32_t column;
    int64_t column_since_ms;
} state;

static const char *write_map(const char *statements)
{
    static const char *const COUNTERS[][2] = {{"left", "lefts"},     {"right", "rights"},
                                              {"up", "ups"},         {"down", "downs"},
                                              {"action", "actions"}, {"dash", "dashes"}};
    struct buffer map = {0};
    buffer_text(&map, "koma-map 1\ntile .\nvar n 0\n");
    for (size_t i = 0; i < LENGTH(COUNTERS); i++)
        buffer_format(&map, "var %s 0\n", COUNTERS[i][1]);
    buffer_text(&map, "scene field");
    for (int i = 0; i < SCENE_TILES * SCENE_TILES; i++)
        buffer_text(&map, i % SCENE_TILES ? "." : "\n|.");
    for (size_t i = 0; i < LENGTH(COUNTERS); i++)
        buffer_format(&map, "\non press %s\nset %s += 1\nend", COUNTERS[i][0], COUNTERS[i][1]);
    buffer_format(&map, "\nplayer at=100,100 %s\n%c", statements ? statements : "", '\0');
    const char *path = scratch_write("desk.map", map.bytes.at);
    buffer_free(&map);
    return path;
}

static void close_game(void)
{
    if (desk.frontend.game)
        headless_close(&desk.frontend);
    desk.frontend.game = NULL;
}

void desk_start(struct desk_def def)
{
    close_game();
    def.delay_ms = def.delay_ms ? def.delay_ms : 500;
    def.gap_ms = def.gap_ms ? def.gap_ms : 33;
    desk = (struct desk){.def = def};
    memset(&state, 0, sizeof state);
    struct keymap keymap;
    keymap_init(&keymap);
    ck_assert(!def.keys || keymap_parse(&keymap, def.keys, NULL));
    headless_open(&desk.frontend,
                  &(struct game_def){.map = write_map(def.statements),
                                     .no_save = !def.saves,
                                     .record = def.record,
                                     .player = def.player},
                  &(struct play_def){.keymap = &keymap, .sticky = def.sticky});
    desk_send(def.releases ? "\033[?31u" : "");
    desk_wait(100);
    state.start = player_of(desk_world()).at;
}

void desk_warm_up(void)
{
    desk_hold('i', desk.def.delay_ms + 1000);
    desk_wait(2000);
    desk.longest_cell_ms = 0;
}

static void type(const char *bytes)
{
    const size_t length = strlen(state.unsent);
    ck_assert_uint_lt(length + strlen(bytes), sizeof state.unsent);
    memcpy(state.unsent + length, bytes, strlen(bytes) + 1);
}

static void type_key(char key, enum stroke stroke)
{
    if (desk.def.releases)
        type(text_format("\033[%d;1:%du", key, 1 + (int)stroke));
    else if (stroke != STROKE_RELEASE)
        type((const char[]){key, '\0'});
}

static void watch_column(void)
{
    const int64_t now_ms = desk.frontend.now_ms;
    const int32_t column = player_of(desk_world()).at.x / (KOMA_CELL_WIDTH * KOMA_UNIT);
    if (state.repeating && now_ms - state.column_since_ms > desk.longest_cell_ms)
        desk.longest_cell_ms = now_ms - state.column_since_ms;
    if (column != state.column || !state.repeating)
        state.column_since_ms = now_ms;
    state.column = column;
}

static void pass_one_ms(void)
{
    struct headless *frontend = &desk.frontend;
    if (state.repeating && frontend->now_ms >= state.repeat_at_ms) {
        type_key(state.repeating, STROKE_REPEAT);
        state.repeat_at_ms += desk.def.gap_ms;
    }
    if (*state.unsent && (!desk.def.batch_ms || frontend->now_ms % desk.def.batch_ms == 0)) {
        headless_read(frontend, state.unsent, strlen(state.unsent));
        *state.unsent = '\0';
    }
    if (++frontend->now_ms * KOMA_TICKS_PER_SECOND / 1000 > state.ticks) {
        state.ticks++;
        headless_tick(frontend);
        watch_column();
    }
}

void desk_wait(int64_t duration_ms)
{
    while (duration_ms-- > 0)
        pass_one_ms();
}

void desk_send(const char *bytes)
{
    type(bytes);
    for (const int64_t ticks = state.ticks; state.ticks == ticks;)
        pass_one_ms();
}

void desk_down(char key)
{
    type_key(key, STROKE_PRESS);
    state.repeating = key;
    state.repeat_at_ms = desk.frontend.now_ms + desk.def.delay_ms;
}

void desk_up(char key)
{
    type_key(key, STROKE_RELEASE);
    if (state.repeating == key)
        state.repeating = '\0';
}

void desk_hold(char key, int64_t duration_ms)
{
    desk_down(key);
    desk_wait(duration_ms);
    desk_up(key);
}

void desk_tap(char key, int64_t period_ms)
{
    desk_hold(key, TAP_MS);
    desk_wait(period_ms - TAP_MS);
}

koma_world *desk_world(void)
{
    return game_world(desk.frontend.game);
}

int32_t desk_var(const char *name)
{
    return var_named(desk_world(), name);
}

bool desk_is_held(koma_button button)
{
    return desk.frontend.session.keyboard.buttons & 1U << button;
}

double desk_moved_x(void)
{
    return (player_of(desk_world()).at.x - state.start.x) / (double)KOMA_UNIT;
}

double desk_moved_y(void)
{
    return (player_of(desk_world()).at.y - state.start.y) / (double)KOMA_UNIT;
}

/* The index of the first cell of an ASCII text in a new frame, or -1. */
static int32_t find_in_frame(const char *text)
{
    headless_draw(&desk.frontend);
    const koma_grid *grid = &desk.frontend.grid;
    const int32_t length = (int32_t)strlen(text);
    for (int32_t first = 0; first + length <= grid->columns * grid->rows; first++) {
        int32_t same = 0;
        while (same < length && grid->cells[first + same].text[0] == text[same])
            same++;
        if (same == length)
            return first;
    }
    return -1;
}

bool desk_shows(const char *text)
{
    return find_in_frame(text) >= 0;
}

void desk_click_on(const char *text)
{
    const int32_t cell = find_in_frame(text);
    ck_assert_msg(cell >= 0, "\"%s\" is not on show", text);
    const int32_t column = cell % desk.frontend.grid.columns + 1;
    const int32_t row = cell / desk.frontend.grid.columns + 1;
    desk_send(text_format("\033[<0;%d;%dM\033[<0;%d;%dm", column, row, column, row));
}
