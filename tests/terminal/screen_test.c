/* No wrong cell: what an emulator shows after the screen's bytes is the frame, colours included. */
#include <utf8proc.h>

#include "core/base/random.h"
#include "tests/support/emulator.h"
#include "tests/support/frames.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"
#include "tui/screen/screen.h"

static const struct {
    const char *name;
    int colors;
    bool swaps; /* its entry forbids reverse with colour, so the colours are swapped */
} TERMS[] = {
    {"xterm-256color", 16}, {"tmux-256color", 16}, {"screen", 8}, {"putty-256color", 16, true},
    {"linux", 8},           {"vt100", 0},          {"xterm", 8},  {"rxvt-unicode-256color", 16},
};

struct screen_rig {
    struct screen *screen;
    struct emulator emulator;
    struct buffer bytes;
    koma_grid grid;
    struct reducer reducer; /* says what the screen should send for RGB */
    bool rgb;               /* noise is in RGB */
    int colors;
    bool swaps;
    uint32_t random;
    uint32_t frames, slides, scrolls, clears;
};

static int32_t pick(struct screen_rig *rig, int32_t count)
{
    return random_between(&rig->random, 0, count - 1);
}

static void deliver(struct screen_rig *rig)
{
    emulator_write(&rig->emulator, rig->bytes.bytes.at, rig->bytes.bytes.count);
    buffer_clear(&rig->bytes);
}

static void fit(struct screen_rig *rig, int32_t columns, int32_t rows, int32_t spare)
{
    emulator_resize(&rig->emulator, columns + spare, rows + spare);
    ck_assert(screen_fit(rig->screen, (koma_vec){columns, rows},
                         (koma_vec){columns + spare, rows + spare}));
    ck_assert(koma_grid_resize(&rig->grid, columns, rows));
}

static void rig_open(struct screen_rig *rig, int term)
{
    const char *seed = getenv("KOMA_SEED");
    *rig =
        (struct screen_rig){.colors = TERMS[term].colors,
                            .swaps = TERMS[term].swaps,
                            .random = (uint32_t)(term + 100 * (seed ? strtol(seed, NULL, 10) : 1))};
    rig->screen = screen_open(TERMS[term].name, DEPTH_DETECT, NULL);
    ck_assert_ptr_nonnull(rig->screen);
    ck_assert_str_eq(screen_facts(rig->screen).entry, TERMS[term].name);
    reducer_set(&rig->reducer, screen_facts(rig->screen).depth, THEME_UNKNOWN);
    emulator_open(&rig->emulator, 80, 24);
    screen_enter(rig->screen, &rig->bytes);
    deliver(rig);
    fit(rig, 80, 24, 0);
}

static void rig_close(struct screen_rig *rig)
{
    screen_close(rig->screen);
    emulator_close(&rig->emulator);
    buffer_free(&rig->bytes);
    koma_grid_free(&rig->grid);
}

static bool same_color(const struct screen_rig *rig, koma_color wanted, const VTermColor *got)
{
    const bool is_default = VTERM_COLOR_IS_DEFAULT_FG(got) || VTERM_COLOR_IS_DEFAULT_BG(got);
    if (wanted == KOMA_COLOR_DEFAULT || rig->colors == 0)
        return is_default;
    if (color_is_rgb(wanted))
        return !is_default && VTERM_COLOR_IS_RGB(got) &&
               wanted == color_from_rgb((struct rgb){got->rgb.red, got->rgb.green, got->rgb.blue});
    return !is_default && VTERM_COLOR_IS_INDEXED(got) &&
           got->indexed.idx == (wanted - KOMA_COLOR_ANSI) % (rig->colors == 8 ? 8 : 256);
}

static bool same_text(const koma_cell *wanted, const VTermScreenCell *got)
{
    char text[VTERM_MAX_CHARS_PER_CELL * 4 + 1] = " ";
    utf8proc_ssize_t size = 0;
    for (int i = 0; i < VTERM_MAX_CHARS_PER_CELL && got->chars[i]; i++)
        size += utf8proc_encode_char((int32_t)got->chars[i], (uint8_t *)text + size);
    return strncmp(text, wanted->text, KOMA_CELL_STORED_BYTES) == 0;
}

/* libvterm has no dim, which tests/unit/pen_test.c covers. */
static bool same_cell(struct screen_rig *rig, const koma_cell *wanted, const VTermScreenCell *got)
{
    if (wanted->width == 0 || got->chars[0] == UINT32_MAX)
        return wanted->width == 0 && got->chars[0] == UINT32_MAX;
    koma_style style = reduce_style(&rig->reducer, wanted->style);
    const bool unseen = style.emphasis & REDUCED_UNSEEN;
    bool reverse = style.emphasis & KOMA_REVERSE;
    if (reverse && rig->swaps && (style.color || style.background)) {
        style = (koma_style){style.background, style.color, style.emphasis};
        reverse = false;
    }
    if (!(unseen || same_text(wanted, got)) || reverse != got->attrs.reverse ||
        !same_color(rig, style.background, &got->bg))
        return false;
    if ((unseen || strcmp(wanted->text, " ") == 0) && !reverse)
        return true;
    const bool bold =
        style.emphasis & KOMA_BOLD || (rig->colors == 8 && style.color >= KOMA_COLOR_BRIGHT_BLACK);
    return bold == got->attrs.bold && same_color(rig, style.color, &got->fg);
}

static bool sends(const struct screen_rig *rig, const char *part)
{
    const size_t size = strlen(part);
    for (size_t at = 0; at + size <= rig->bytes.bytes.count; at++)
        if (memcmp(rig->bytes.bytes.at + at, part, size) == 0)
            return true;
    return false;
}

/* Beyond a cropped view the terminal must stay blank. */
static void show(struct screen_rig *rig, const koma_grid *grid)
{
    static const koma_cell OUTSIDE = {.text = " ", .width = 1};
    screen_present(rig->screen, grid, &rig->bytes);
    rig->frames++;
    rig->clears += sends(rig, "\033[2J");
    rig->slides += sends(rig, "\033[P");
    rig->scrolls += sends(rig, "\033M");
    deliver(rig);
    ck_assert_uint_eq(rig->emulator.long_insertions, 0);

    for (int32_t row = 0; row < rig->emulator.rows; row++) {
        for (int32_t column = 0; column < rig->emulator.columns; column++) {
            const bool inside = column < grid->columns && row < grid->rows;
            const koma_cell *wanted = inside ? grid_cell(grid, column, row) : &OUTSIDE;
            const VTermScreenCell got = emulator_cell(&rig->emulator, column, row);
            if (!same_cell(rig, wanted, &got))
                ck_abort_msg("frame %u, %d x %d: column %d, row %d should be \"%.12s\"\n%.3000s",
                             rig->frames, grid->columns, grid->rows, column, row, wanted->text,
                             emulator_text(&rig->emulator));
        }
    }
}

/* Now and then the window is resized, or the game is suspended while a shell uses the screen. */
static void disturb(struct screen_rig *rig)
{
    const int32_t luck = pick(rig, 60);
    if (luck == 0) {
        screen_leave(rig->screen, &rig->bytes);
        buffer_text(&rig->bytes, "\033[5;5H\033[31;42m[1]+ Stopped\r\n$ fg\r\n");
        screen_enter(rig->screen, &rig->bytes);
        deliver(rig);
        fit(rig, rig->grid.columns, rig->grid.rows, rig->emulator.columns - rig->grid.columns);
    } else if (luck == 1) {
        fit(rig, 2 + pick(rig, 90), 2 + pick(rig, 30), pick(rig, 3) == 0 ? 3 : 0);
    }
}

static uint32_t frame_count(void)
{
    const char *runs = getenv("KOMA_RUNS");
    return runs ? (uint32_t)strtoul(runs, NULL, 10) : 400;
}

static void assert_shifts_were_tried(const struct screen_rig *rig)
{
    ck_assert_uint_gt(rig->scrolls, 0);
    ck_assert_int_eq(rig->slides > 0, screen_facts(rig->screen).slides);
}

static const char TOWN[] =
    "koma-map 1\nink r color=bright-red background=blue\n"
    "tile . color=green\n| ,\nframe\n|\n|  '\nframe\n|e\u0301 \u0e17\u0e35\u0e48\n"
    "tile ~ color=bright-cyan background=blue period=20\n|~ ~\n| ~\nframe\n| ~ ~\n|~\n"
    "tile K color=yellow\n|\u6728\u6728\n| \u6797\npaint\n|rr\n"
    "sprite folk color=bright-magenta shadow\n|\u732b>\n|/A\\\n"
    "kind folk symbol=f floor=. circle=10 move=wander sprite=folk\n"
    "status \"\u4f53\u529b {tick}\"\n"
    "player speed=5\non every 170\n"
    "say \"#r\u6f22\u5b57#[2,\u304b\u3093\u3058]#b and #<large#= text, in a window\"\nend\n"
    "scene town\n";

static koma_world *make_town(struct screen_rig *rig)
{
    struct buffer map = {0};
    buffer_text(&map, TOWN);
    for (int row = 0; row < 50; row++) {
        buffer_text(&map, "|");
        for (int column = 0; column < 70; column++)
            buffer_add(&map, &"..............~~~~Kf"[pick(rig, 20)], 1);
        buffer_text(&map, "\n");
    }
    buffer_add(&map, "player at=35,25\n", sizeof "player at=35,25\n");
    koma_world *world = world_from(map.bytes.at);
    buffer_free(&map);
    return world;
}

TEST_EACH(a_random_walk_shows_no_wrong_cell, LENGTH(TERMS))
{
    struct screen_rig rig;
    rig_open(&rig, _i);
    koma_world *world = make_town(&rig);
    const koma_display_caps caps = {.colorless = rig.colors == 0};
    const koma_menu menu = {.title = "Paused", .items = &TERMS[0].name, .item_count = 1};
    uint32_t windows = 0;
    for (uint32_t i = 0; i < frame_count(); i++) {
        const koma_button button = (koma_button)pick(&rig, 24);
        if (button <= KOMA_DASH)
            (pick(&rig, 2) ? press : release)(world, button);
        koma_message message;
        if (koma_world_message(world, &message) && message.complete) {
            tap(world, KOMA_ACTION);
            windows++;
        }
        disturb(&rig);
        view_cells(world, rig.grid.columns, rig.grid.rows);
        run(world, 1 + pick(&rig, 4));
        const koma_overlay overlay = {.menu = i % 50 > 45 ? &menu : NULL, .buttons = i % 90 > 60};
        show(&rig, &frame_in_caps(world, &overlay, caps)->grid);
    }
    ck_assert_uint_gt(windows, 0);
    assert_shifts_were_tried(&rig);
    rig_close(&rig);
}

/* A cell that depends only on its place in the world and on `salt`, in any style at all. */
static koma_cell noise_at(int32_t x, int32_t y, uint32_t salt)
{
    static const char *const TEXTS[] = {" ", " ", "a", "#", "\u00e9", "o\u0308\u0301", "\u5b57"};
    uint32_t random = (uint32_t)x * 7919U + (uint32_t)y * 104729U + salt;
    const uint32_t text = random_next(&random) % LENGTH(TEXTS);
    koma_cell cell = {.width = text + 1 == LENGTH(TEXTS) ? 2 : 1};
    memcpy(cell.text, TEXTS[text], strlen(TEXTS[text]));
    if (text > 0)
        cell.style = (koma_style){(uint8_t)(random_next(&random) % KOMA_COLOR_COUNT),
                                  (uint8_t)(random_next(&random) % KOMA_COLOR_COUNT),
                                  (uint8_t)(random_next(&random) % 8)};
    return cell;
}

/* Patches of a few grounds, as art has, or a colour of its own in every cell. */
static void color_in_rgb(koma_cell *cell, int32_t x, int32_t y, uint32_t salt)
{
    uint32_t patch = (uint32_t)(x / 5) * 7919U + (uint32_t)(y / 2) * 104729U;
    uint32_t own = (uint32_t)x * 7919U + (uint32_t)y * 104729U + salt;
    if (cell->style.color % 4 != 0)
        cell->style.color = KOMA_RGB(random_next(&own) >> 8);
    if (salt % 2 == 1)
        cell->style.background = KOMA_RGB(random_next(&own) >> 8);
    else if (random_next(&own) % 20 != 0)
        cell->style.background = KOMA_RGB(random_next(&patch) % 5 * 0x2b3319);
}

static void fill_with_noise(struct screen_rig *rig, uint32_t salt)
{
    koma_grid *grid = &rig->grid;
    const int32_t still_rows = pick(rig, 3);
    for (int32_t row = 0; row < grid->rows; row++) {
        const koma_vec origin = row < still_rows ? (koma_vec){0, 0} : grid->origin;
        for (int32_t column = 0; column < grid->columns; column++) {
            koma_cell cell =
                noise_at(origin.x + column, origin.y + row, pick(rig, 40) ? salt : rig->random);
            if (cell.width == 2 && column + 1 == grid->columns)
                cell = (koma_cell){.text = " ", .width = 1};
            if (rig->rgb)
                color_in_rgb(&cell, origin.x + column, origin.y + row, salt);
            *grid_cell(grid, column, row) = cell;
            if (cell.width == 2)
                *grid_cell(grid, ++column, row) = (koma_cell){.style = cell.style};
        }
    }
}

static void set_depth(struct screen_rig *rig, enum color_depth depth)
{
    screen_set_colors(rig->screen, depth, THEME_DARK);
    reducer_set(&rig->reducer, depth_min(depth, screen_facts(rig->screen).depth_max), THEME_DARK);
}

static void move_noise(struct screen_rig *rig, uint32_t salt)
{
    const int32_t reach = pick(rig, 10) == 0 ? 40 : 1;
    rig->grid.origin.x += pick(rig, 2 * reach + 1) - reach;
    rig->grid.origin.y += pick(rig, 2 * reach + 1) - reach;
    fill_with_noise(rig, salt);
}

/* Makes frames that the terminal never gets. Some are cut short by a ration. */
static void make_frames_and_go_back(struct screen_rig *rig, uint32_t salt)
{
    struct screen_state state = {0};
    ck_assert(screen_note_state(rig->screen, &state));
    screen_ration(rig->screen, pick(rig, 2) ? 300 : 0);
    for (int32_t frames = 1 + pick(rig, 3); frames > 0; frames--) {
        move_noise(rig, salt);
        screen_present(rig->screen, &rig->grid, &rig->bytes);
    }
    buffer_clear(&rig->bytes);
    screen_go_back(rig->screen, &state);
    ck_assert(screen_is_whole(rig->screen));
    screen_ration(rig->screen, 0);
    koma_grid_free(&state.shown);
}

/* For each terminal: in ANSI colours, and then in RGB at three depths. */
TEST_EACH(noise_in_every_style_shows_no_wrong_cell, 4 * LENGTH(TERMS))
{
    struct screen_rig rig;
    rig_open(&rig, _i / 4);
    rig.rgb = _i % 4 > 0;
    if (rig.rgb)
        set_depth(&rig, DEPTH_8 + _i % 4);
    for (uint32_t i = 0; i < frame_count() / (rig.rgb ? 10 : 4); i++) {
        disturb(&rig);
        move_noise(&rig, i / 30);
        show(&rig, &rig.grid);
        if (i % 8 == 3)
            make_frames_and_go_back(&rig, i / 30);
    }
    assert_shifts_were_tried(&rig);
    rig_close(&rig);
}

TEST(a_jump_of_any_length_to_either_side_shows_no_wrong_cell)
{
    struct screen_rig rig;
    rig_open(&rig, 1);
    fit(&rig, 41, 4, 0);
    for (int32_t by = 0; by <= 2 * 41; by++) {
        rig.grid.origin.x += by % 2 ? -by / 2 : by / 2;
        for (int32_t i = 0; i < 41 * 4; i++)
            rig.grid.cells[i] =
                cell_of((char)('0' + (rig.grid.origin.x + i + 75) % 75), (koma_style){0});
        show(&rig, &rig.grid);
    }
    ck_assert_uint_gt(rig.slides, 0);
    rig_close(&rig);
}

TEST_EACH(a_frame_far_larger_than_a_pipe_arrives_whole, 2)
{
    struct screen_rig rig;
    rig_open(&rig, _i ? LENGTH(TERMS) - 1 : 0);
    fit(&rig, 1500, 20, 0);
    for (uint32_t salt = 0; salt < 2; salt++) {
        fill_with_noise(&rig, salt);
        show(&rig, &rig.grid);
    }
    rig_close(&rig);
}

/* Every third row stays as it is, and must keep its pairs. */
TEST(more_colours_than_ncurses_has_pairs_come_and_go_with_no_repaint)
{
    struct screen_rig rig;
    rig_open(&rig, 0);
    set_depth(&rig, DEPTH_TRUE);
    for (uint32_t frame = 0; frame < 60; frame++) {
        for (uint32_t i = 0; i < 80 * 24; i++) {
            const uint32_t age = i / 80 % 3 == 0 ? 0 : frame;
            rig.grid.cells[i] =
                cell_of('x', (koma_style){KOMA_RGB(0xff0000 + i), KOMA_RGB(age), 0});
        }
        rig.clears = 0;
        show(&rig, &rig.grid);
        ck_assert_uint_eq(rig.clears, frame == 0);
    }
    rig_close(&rig);
}

TEST(a_screen_with_more_colours_than_pairs_settles_for_256)
{
    struct screen_rig rig;
    rig_open(&rig, 0);
    set_depth(&rig, DEPTH_TRUE);
    fit(&rig, 400, 90, 0);
    for (uint32_t i = 0; i < 400 * 90; i++)
        rig.grid.cells[i] = cell_of(' ', (koma_style){.background = KOMA_RGB(i)});
    screen_present(rig.screen, &rig.grid, &rig.bytes);
    reducer_set(&rig.reducer, DEPTH_256, THEME_DARK);
    show(&rig, &rig.grid);
    rig_close(&rig);
}

TEST(a_new_depth_costs_nothing_until_rows_are_renewed_even_as_they_scroll)
{
    struct screen_rig rig;
    rig_open(&rig, 0);
    rig.rgb = true;
    set_depth(&rig, DEPTH_TRUE);
    fill_with_noise(&rig, 0);
    show(&rig, &rig.grid);
    set_depth(&rig, DEPTH_256);
    screen_present(rig.screen, &rig.grid, &rig.bytes);
    ck_assert_uint_eq(rig.bytes.bytes.count, 0);
    for (int frame = 0; screen_renew(rig.screen, 2); frame++) {
        rig.grid.origin.y += frame < 4 ? 3 : 0;
        fill_with_noise(&rig, 0);
        screen_present(rig.screen, &rig.grid, &rig.bytes);
    }
    show(&rig, &rig.grid);
    rig_close(&rig);
}

static bool row_shows(struct screen_rig *rig, int32_t row)
{
    for (int32_t column = 0; column < rig->grid.columns; column++) {
        const VTermScreenCell got = emulator_cell(&rig->emulator, column, row);
        if (!same_cell(rig, grid_cell(&rig->grid, column, row), &got))
            return false;
    }
    return true;
}

/* The view scrolls at first, and the rows in its middle change in every frame. */
TEST(a_rationed_picture_fills_in_from_the_middle_and_leaves_no_row_out)
{
    enum {
        RATION_BYTES = 4000
    };
    struct screen_rig rig;
    rig_open(&rig, 0);
    rig.rgb = true;
    set_depth(&rig, DEPTH_256);
    screen_ration(rig.screen, RATION_BYTES);
    for (int32_t frame = 0; frame < 32; frame++) {
        if (frame < 4) {
            rig.grid.origin = (koma_vec){frame, frame};
            fill_with_noise(&rig, 0);
        }
        for (int32_t i = 0; i < 80 * 8; i++)
            *grid_cell(&rig.grid, i % 80, 8 + i / 80) =
                cell_of((char)('0' + frame), (koma_style){KOMA_RGB(i % 2 ? 0xff0000 : 0x00ff00)});
        screen_present(rig.screen, &rig.grid, &rig.bytes);
        ck_assert_uint_lt(rig.bytes.bytes.count, RATION_BYTES * 3 / 2);
        deliver(&rig);
        ck_assert(row_shows(&rig, 12));
    }
    for (int32_t row = 0; row < 8; row++)
        ck_assert(row_shows(&rig, row) && row_shows(&rig, 23 - row));
    while (screen_portion(rig.screen).left > 0)
        screen_present(rig.screen, &rig.grid, &rig.bytes);
    show(&rig, &rig.grid);
    rig_close(&rig);
}

TEST(an_unchanged_frame_costs_no_bytes)
{
    struct screen_rig rig;
    rig_open(&rig, 0);
    fill_with_noise(&rig, 0);
    show(&rig, &rig.grid);
    screen_present(rig.screen, &rig.grid, &rig.bytes);
    ck_assert_uint_eq(rig.bytes.bytes.count, 0);
    rig_close(&rig);
}
