/* Places in saved states follow random edits that add or delete rows and columns. */
#include "core/save/alignment.h"
#include "core/save/shift.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/transcript/games.h"
#include "tests/transcript/observe.h"
#include "tests/transcript/transcript.h"

enum {
    SIDE_MAX = 270,
    LINE_ACTORS = 4,
};

/* In its grid, `o` and `p` place actors. */
struct layout {
    char tiles[SIDE_MAX][SIDE_MAX];
    koma_vec size;
    koma_vec actors[LINE_ACTORS + 1]; /* the tiles of the `actor` lines, and then the player's */
    bool swaps_kinds;
};

static char random_tile(uint32_t *random, uint32_t variety)
{
    return "..#.o#w.p"[random_next(random) % variety];
}

static void fill_layout(struct layout *layout, koma_vec size, uint32_t *random)
{
    const uint32_t variety = (uint32_t)random_between(random, 2, 9);
    layout->size = size;
    layout->swaps_kinds = false;
    for (int32_t y = 0; y < size.y; y++)
        for (int32_t x = 0; x < size.x; x++)
            layout->tiles[y][x] = random_tile(random, variety);
    for (uint32_t i = 0; i <= LINE_ACTORS; i++) {
        layout->actors[i].x = random_between(random, 0, min32(size.x - 1, 3));
        layout->actors[i].y = random_between(random, 0, min32(size.y - 1, 1));
    }
}

static void transpose(struct layout *layout)
{
    for (int32_t y = 0; y < max32(layout->size.x, layout->size.y); y++) {
        for (int32_t x = 0; x < y; x++) {
            const char tile = layout->tiles[y][x];
            layout->tiles[y][x] = layout->tiles[x][y];
            layout->tiles[x][y] = tile;
        }
    }
    layout->size = (koma_vec){layout->size.y, layout->size.x};
    for (uint32_t i = 0; i <= LINE_ACTORS; i++)
        layout->actors[i] = (koma_vec){layout->actors[i].y, layout->actors[i].x};
}

/* Adds or deletes up to three rows. The author shifts some of the `actor` lines, and not others. */
static void edit_rows(struct layout *layout, uint32_t *random)
{
    const bool adds = random_between(random, 0, 2) > 0;
    const uint32_t shifted = random_between(random, 0, 1) ? UINT32_MAX : random_next(random);
    for (int32_t rows = random_between(random, 0, 3); rows > 0 && layout->size.y > !adds; rows--) {
        const int32_t at = random_between(random, 0, layout->size.y - !adds);
        memmove(layout->tiles[at + adds], layout->tiles[at + !adds],
                (size_t)(layout->size.y - at - !adds) * SIDE_MAX);
        layout->size.y += adds ? 1 : -1;
        for (int32_t x = 0; adds && x < layout->size.x; x++)
            layout->tiles[at][x] = random_tile(random, 5);
        for (uint32_t i = 0; i <= LINE_ACTORS; i++) {
            int32_t *row = &layout->actors[i].y;
            *row += (shifted >> i & 1) && *row >= at ? (adds ? 1 : -1) : 0;
            *row = clamp32(*row, 0, layout->size.y - 1);
        }
    }
}

static void edit_layout(struct layout *layout, uint32_t *random)
{
    for (int axis = 0; axis < 2; axis++) {
        edit_rows(layout, random);
        transpose(layout);
    }
    for (int32_t changes = random_between(random, -2, 3); changes > 0; changes--) {
        char *row = layout->tiles[random_between(random, 0, layout->size.y - 1)];
        const int32_t column = random_between(random, 0, layout->size.x - 1);
        row[column] = random_tile(random, 9);
    }
    layout->swaps_kinds = random_between(random, 0, 3) == 0;
}

static koma_map *map_of_layout(const struct layout *layout)
{
    static const char *const ACTORS[] = {"actor kind=coin", "actor kind=coin", "actor",
                                         "actor mara kind=coin", "player"};
    struct buffer text = {0};
    buffer_text(&text, "koma-map 1\ntile .\ntile #\ntile w\n");
    buffer_text(&text, layout->swaps_kinds
                           ? "kind gem symbol=p\nkind coin symbol=o\nscene new\n|.\n"
                           : "kind coin symbol=o\nkind pot symbol=p\nscene old\n|.\n");
    buffer_text(&text, "scene still\n|.o\nscene a\n");
    const uint32_t start = text.bytes.count;
    for (int32_t y = 0; y < layout->size.y; y++)
        buffer_format(&text, "|%.*s\n", layout->size.x, layout->tiles[y]);
    for (uint32_t i = 0; i <= LINE_ACTORS; i++)
        buffer_format(&text, "%s at=%d,%d\n", ACTORS[i], layout->actors[i].x, layout->actors[i].y);
    note_case(word_of(text_in(&text) + start));
    koma_map *map = map_of_text(text.bytes.at);
    buffer_free(&text);
    return map;
}

static void note_alignment(const koma_map *before, const koma_map *after)
{
    struct grid_alignment alignment;
    struct buffer text = {0};
    if (!alignment_find(&alignment, (struct scene_version){before, &before->scenes.at[2]},
                        (struct scene_version){after, &after->scenes.at[2]}))
        abort();
    for (enum axis axis = AXIS_COLUMNS; axis <= AXIS_ROWS; axis++) {
        buffer_text(&text, axis == AXIS_COLUMNS ? "columns" : "; rows");
        for (uint32_t i = 0; i < alignment.shifts[axis].count; i++)
            buffer_format(&text, " %d", alignment.shifts[axis].at[i]);
    }
    note("  %s", text_in(&text));
    buffer_free(&text);
    alignment_free(&alignment);
}

static void note_shifted(const char *facts, const koma_map *before, const koma_map *after)
{
    struct buffer shifted = {0};
    if (!state_shift(facts, strlen(facts), before, after, &shifted))
        abort();
    note_new_lines(text_in(&shifted), facts);
    buffer_free(&shifted);
}

/* A fact about each actor that the first tiles may have. */
static const char *facts_about_actors(void)
{
    static const char *const KINDS[] = {"coin", "pot", "", "gem"};
    struct buffer facts = {0};
    for (int i = 0; i < 4 * 2 * 6; i++)
        buffer_format(&facts, "actor a %s@%d,%d%s\n", KINDS[i / 8 < 4 ? i / 8 : 0], 16 + i % 4 * 32,
                      16 + i / 4 % 2 * 32,
                      i / 8 < 4    ? ""
                      : i / 8 == 4 ? "~1"
                                   : "~2");
    const char *text = text_format("%s", text_in(&facts));
    buffer_free(&facts);
    return text;
}

static void note_edit(koma_vec size, const char *facts, uint32_t *random)
{
    static struct layout layout;
    fill_layout(&layout, size, random);
    koma_map *before = map_of_layout(&layout);
    edit_layout(&layout, random);
    koma_map *after = map_of_layout(&layout);
    note_alignment(before, after);
    note_shifted(facts, before, after);
    koma_map_destroy(before);
    koma_map_destroy(after);
}

TEST(edited_grids_line_up_as_they_did)
{
    const char *facts = facts_about_actors();
    uint32_t random = 1;
    transcript_open("edited-grids");
    for (int32_t side = 3; side <= 9; side += 3) {
        transcript_section("sides up to %d", side);
        for (int round = 0; round < 500; round++) {
            const int32_t columns = random_between(&random, 1, side);
            note_edit((koma_vec){columns, random_between(&random, 1, side)}, facts, &random);
        }
    }
    /* Past 64 tiles, a line's profile folds. Past 256, there is only one attempt. */
    transcript_section("long scenes");
    for (int round = 0; round < 120; round++) {
        const int32_t side = round < 40 ? 60 + 4 * round : 253 + round % 5;
        note_edit(round % 2 ? (koma_vec){side, 3} : (koma_vec){2, side}, facts, &random);
    }
    transcript_close();
}

static void shift_case(struct variant variant, void *context)
{
    koma_map *const *maps = context;
    note_shifted(variant.text, maps[0], maps[1]);
}

TEST(facts_shift_as_they_did)
{
    static const char *const WRONG_WORDS[] = {"0", "1", "-1", "a", "b", ".", ",", "\"", "@", " "};
    /* In `a`, two columns come in at the left and the second row goes. In `c`, a row comes in. */
    koma_map *maps[] = {
        map_of_text("koma-map 1\ntile .\ntile #\nkind coin symbol=o\nscene b\n|.o\n"
                    "scene a\n|#o.#.\n|.##o#\n|o.#..\n|..o##\nscene c\n|#.#\n|.#o\n"),
        map_of_text("koma-map 1\ntile .\ntile #\nkind coin symbol=o\nscene c\n|...\n|#.#\n|.#o\n"
                    "scene b\n|.o\nscene a\n|..#o.#.\n|..o.#..\n|....o##\n"),
    };
    transcript_open("shifted-facts");
    run_cases("tests/transcript/shift.cases",
              &(struct case_runner){.run = shift_case,
                                    .context = maps,
                                    .wrong_words = WORD_LIST(WRONG_WORDS),
                                    .replacements = 2});
    transcript_close();
    koma_map_destroy(maps[0]);
    koma_map_destroy(maps[1]);
}
