/* Terminals measure emoji sequences and ambiguous characters differently. In each kind, every cell
 * must stand where the frame has it, and nothing may be left behind. */
#include <locale.h>
#include <utf8proc.h>

#include "core/base/random.h"
#include "core/base/unicode.h"
#include "tests/support/emulator.h"
#include "tests/support/frames.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"
#include "tui/screen/screen.h"
#include "tui/watch/cast_terminal.h"

/* libvterm is of the first kind. The others are made by changing the text on its way there. */
enum width_rule {
    SHOWS_PARTS, /* as xterm: each code point has its own width */
    JOINS_EMOJI, /* as kitty: a sequence is one wide character, and a spacing mark has no width */
    WIDENS_AMBIGUOUS, /* as xterm -cjk_width, which also gives a joiner a column */
};

enum {
    WIDE_STAND_IN = 0x3013,
    FRAMES = 300,
};

static const struct width_case {
    enum width_rule rule;
    const char *term;   /* or NULL for that of an asciicast, which has no `sgr` */
    int32_t spare;      /* columns and rows that the terminal has beyond the view */
    bool size_unknown;  /* as for an asciicast */
    bool ncurses_ascii; /* the machine has no UTF-8 locale */
    bool rgb;           /* the map has RGB grounds, which are painted one after another */
} CASES[] = {
    {SHOWS_PARTS, "xterm-256color"},
    {SHOWS_PARTS, "xterm-256color", 9},
    {SHOWS_PARTS, "xterm-256color", 0, true},
    {SHOWS_PARTS, "tmux-256color"},
    {SHOWS_PARTS, "putty-256color"},
    {SHOWS_PARTS, "vt100"},
    {SHOWS_PARTS, "xterm-256color", .ncurses_ascii = true},
    {SHOWS_PARTS, "xterm-256color", .rgb = true},
    {JOINS_EMOJI, "xterm-256color", .rgb = true},
    {JOINS_EMOJI, "xterm-256color"},
    {JOINS_EMOJI, "tmux-256color", 9},
    {WIDENS_AMBIGUOUS, "xterm-256color"},
    {WIDENS_AMBIGUOUS, "xterm-256color", 9},
    {SHOWS_PARTS, NULL, 0, true},
    {JOINS_EMOJI, NULL, 0, true, .rgb = true},
};

#define FAMILY "👨\u200d👩\u200d👧\u200d👦"
#define SAMPLES "❤\ufe0f 👍🏽" FAMILY "🇯🇵 1\ufe0f\u20e3 कि ䷀ Да─é"

static const char MAP[] =
    "koma-map 1\ntile _ background=bare\n|\ntile . background=sand\n| ,\ntile a color=red "
    "background=blue\n"
    "|❤\ufe0f👍🏽\n|─█🇯🇵\ntile b color=green\n| " FAMILY "x\n|#\ufe0f\u20e3木\n"
    "kind folk symbol=f floor=. circle=10 move=wander label=\"☝🏽é👩\u200d🚀\"\n"
    "status \"{tick} " SAMPLES "\"\nplayer speed=5\non every 170\n"
    "say \"" SAMPLES " and " SAMPLES "\" speaker=\"👍🏽Я\"\nend\nscene town\n";

static koma_world *make_world(uint32_t *random, bool rgb)
{
    /* ncurses paints sparse rows in other ways than full ones. */
    static const char *const MIXES[] = {".............aaabbbf", "________________.abf"};
    const char *mix = MIXES[random_between(random, 0, 1)];
    struct buffer map = {0};
    buffer_text(&map, MAP);
    for (int row = 0; row < 30; row++) {
        buffer_text(&map, "|");
        for (int column = 0; column < 50; column++)
            buffer_add(&map, &mix[random_between(random, 0, 19)], 1);
        buffer_text(&map, "\n");
    }
    buffer_text(&map, rgb ? "color bare #204020\ncolor sand #c0b080\ncolor blue #2040c0\n"
                          : "color bare default\ncolor sand default\n");
    buffer_add(&map, "player at=25,15\n", sizeof "player at=25,15\n");
    koma_world *world = world_from(map.bytes.at);
    buffer_free(&map);
    return world;
}

/* What a terminal that joins emoji shows for `code`, or 0 if that has no place of its own. */
static int32_t joined_form(int32_t before, int32_t code, int32_t after)
{
    if (before == ZERO_WIDTH_JOINER || code == ZERO_WIDTH_JOINER || code == EMOJI_SELECTOR ||
        code == KEYCAP || unicode_is_skin_tone(code) || unicode_is_spacing_mark(code) ||
        (unicode_is_flag_letter(before) && unicode_is_flag_letter(code)))
        return 0;
    return after == EMOJI_SELECTOR || unicode_is_skin_tone(after) || unicode_is_flag_letter(code)
               ? WIDE_STAND_IN
               : code;
}

static void deliver(struct emulator *emulator, enum width_rule rule, struct buffer *bytes)
{
    buffer_add(bytes, "", 1);
    struct buffer changed = {0};
    int32_t before = 0;
    for (const uint8_t *at = (const uint8_t *)bytes->bytes.at; *at;) {
        int32_t code = 0;
        int32_t after = 0;
        const utf8proc_ssize_t size = utf8proc_iterate(at, -1, &code);
        if (size <= 0)
            ck_abort_msg("the bytes are not UTF-8");
        at += size;
        utf8proc_iterate(at, -1, &after);
        int32_t shown = rule == JOINS_EMOJI ? joined_form(before, code, after) : code;
        if (rule == WIDENS_AMBIGUOUS && unicode_is_ambiguous(code))
            shown = WIDE_STAND_IN;
        if (rule == WIDENS_AMBIGUOUS && code == ZERO_WIDTH_JOINER)
            shown = '+';
        uint8_t utf8[4];
        if (shown)
            buffer_add(&changed, (char *)utf8, (size_t)utf8proc_encode_char(shown, utf8));
        before = code;
    }
    emulator_write(emulator, changed.bytes.at, changed.bytes.count);
    buffer_free(&changed);
    buffer_clear(bytes);
}

static bool shows(const koma_cell *wanted, const koma_cell *owner, VTermScreenCell got)
{
    const uint32_t code = got.chars[0] ? got.chars[0] : ' ';
    int32_t codes[CELL_CODES_MAX];
    const size_t count = cell_codes(owner, codes);
    if (wanted != owner) {
        /* The second column of a wide cell holds nothing, or a part of that cell's own text. */
        bool own = code == ' ' || code == UINT32_MAX;
        for (size_t i = 1; i < count; i++)
            own |= code == (uint32_t)codes[i];
        return own;
    }
    return code == (uint32_t)codes[0] || (code == WIDE_STAND_IN && wanted->width == 2);
}

static void check_screen(struct emulator *emulator, const koma_grid *grid, int frame, bool colors)
{
    for (int32_t row = 0; row < emulator->rows; row++) {
        for (int32_t column = 0; column < emulator->columns; column++) {
            const bool inside = column < grid->columns && row < grid->rows;
            const koma_cell *wanted = inside ? grid_cell(grid, column, row) : &BLANK_CELL;
            const VTermScreenCell got = emulator_cell(emulator, column, row);
            const bool tinted = colors && wanted->style.background != KOMA_COLOR_DEFAULT;
            if (!shows(wanted, wanted - (wanted->width == 0), got) ||
                (wanted->width > 0 && tinted == VTERM_COLOR_IS_DEFAULT_BG(&got.bg)))
                ck_abort_msg("frame %d: column %d, row %d should be \"%.12s\", not U+%X\n%.3000s",
                             frame, column, row, wanted->text, got.chars[0],
                             emulator_text(emulator));
        }
    }
}

static void wander(koma_world *world, uint32_t *random)
{
    const koma_button button = (koma_button)random_between(random, 0, 12);
    if (button <= KOMA_DOWN)
        (random_between(random, 0, 1) ? press : release)(world, button);
    koma_message message;
    if (koma_world_message(world, &message) && message.complete)
        tap(world, KOMA_ACTION);
    run(world, random_between(random, 1, 4));
}

/* The terminal never gets this frame. */
static void make_frame_and_go_back(struct screen *screen, const koma_grid *grid)
{
    struct screen_state state = {0};
    struct buffer dropped = {0};
    ck_assert(screen_note_state(screen, &state));
    screen_present(screen, grid, &dropped);
    screen_go_back(screen, &state);
    buffer_free(&dropped);
    koma_grid_free(&state.shown);
}

TEST_EACH(a_walk_among_emoji_leaves_no_ghost_and_no_sheared_row, LENGTH(CASES))
{
    const struct width_case kind = CASES[_i];
    const koma_vec view = {61, 17};
    const koma_vec size = {view.x + kind.spare, view.y + kind.spare};
    const char *seed = getenv("KOMA_SEED");
    uint32_t random = random_stream(seed ? strtoul(seed, NULL, 10) : 1, (uint32_t)_i);
    koma_world *world = make_world(&random, kind.rgb);
    view_cells(world, view.x, view.y);
    struct screen *screen = kind.term ? screen_open(kind.term, DEPTH_DETECT, NULL)
                                      : cast_terminal_open(DEPTH_256, NULL);
    ck_assert(screen &&
              (kind.size_unknown ? screen_fit_any(screen, view) : screen_fit(screen, view, size)));
    if (kind.ncurses_ascii)
        ck_assert_ptr_nonnull(setlocale(LC_CTYPE, "C"));
    struct emulator emulator;
    emulator_open(&emulator, size.x, size.y);
    struct buffer bytes = {0};
    screen_enter(screen, &bytes);

    int windows = 0;
    for (int i = 0; i < FRAMES; i++) {
        wander(world, &random);
        /* The terminal's answer comes late, and until then the screen is wrong. */
        const koma_display_caps caps = {.wide_ambiguous = kind.rule == WIDENS_AMBIGUOUS && i >= 3};
        const struct frame *frame = frame_in_caps(world, NULL, caps);
        windows += frame_find(frame, "and").x >= 0;
        if (i % 10 == 9) {
            make_frame_and_go_back(screen, &frame->grid);
            continue;
        }
        screen_present(screen, &frame->grid, &bytes);
        deliver(&emulator, kind.rule, &bytes);
        if (caps.wide_ambiguous || kind.rule != WIDENS_AMBIGUOUS)
            check_screen(&emulator, &frame->grid, i, screen_facts(screen).depth > DEPTH_NONE);
    }
    ck_assert_int_gt(windows, 0);
    screen_close(screen);
    emulator_close(&emulator);
    buffer_free(&bytes);
}

/* Presents a row of letters with a family at `column`. Returns whether the family was sent whole.
 */
static bool sends_family(struct screen *screen, koma_grid *grid, int32_t column)
{
    for (int32_t i = 0; i < grid->columns; i++)
        *grid_cell(grid, i, 0) = cell_of((char)('a' + (grid->origin.x + i) % 26), (koma_style){0});
    koma_cell family = {.width = 2};
    for (const int32_t *code = (const int32_t *)U"" FAMILY; *code; code++)
        ck_assert(cell_append(&family, *code));
    *grid_cell(grid, column, 0) = family;
    *grid_cell(grid, column + 1, 0) = (koma_cell){0};
    struct buffer bytes = {0};
    screen_present(screen, grid, &bytes);
    buffer_add(&bytes, "", 1);
    const bool whole = strstr(bytes.bytes.at, FAMILY);
    buffer_free(&bytes);
    return whole;
}

TEST(a_sequence_that_was_shortened_at_the_edge_is_sent_whole_when_it_slides_away_from_there)
{
    struct screen *screen = screen_open("xterm-256color", DEPTH_DETECT, NULL);
    koma_grid grid = {0};
    const koma_vec size = {60, 5};
    ck_assert(screen && screen_fit(screen, size, size) && koma_grid_resize(&grid, size.x, size.y));
    ck_assert(!sends_family(screen, &grid, 50));
    grid.origin.x++;
    ck_assert(sends_family(screen, &grid, 49));
    screen_close(screen);
    koma_grid_free(&grid);
}
