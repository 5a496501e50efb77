/* Whatever rows and columns are put into a scene or taken out, a saved game keeps to its tiles. */
#include <string.h>

#include "core/base/buffer.h"
#include "core/base/fixed.h"
#include "core/base/random.h"
#include "core/koma_save.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

enum {
    SIDE_MAX = 320,
    CASES = 200,
};

/* Which of the larger grid's lines the smaller one has. */
struct kept_lines {
    int32_t all, count;
    int32_t at[SIDE_MAX];
};

static char grid[SIDE_MAX][SIDE_MAX];

static char random_symbol(uint32_t *random)
{
    return "...#~,o"[random_between(random, 0, 6)];
}

static struct kept_lines random_lines(uint32_t *random, int32_t all, int32_t gaps)
{
    bool skipped[SIDE_MAX] = {false};
    struct kept_lines lines = {.all = all};
    for (int32_t i = 0; i < gaps; i++) {
        const int32_t first = max32(random_between(random, -4, all - 2), 0);
        skipped[first] = skipped[first + random_between(random, 0, 1)] = true;
    }
    for (int32_t i = 0; i < all; i++)
        if (!skipped[i])
            lines.at[lines.count++] = i;
    return lines;
}

static koma_world *world_of(const struct kept_lines *columns, const struct kept_lines *rows,
                            bool whole)
{
    struct buffer text = {0};
    buffer_text(&text, "koma-map 1\ntile .\ntile # solid\ntile ~\ntile ,\nkind coin symbol=o\n"
                       "scene a\n");
    for (int32_t y = 0; y < (whole ? rows->all : rows->count); y++) {
        buffer_text(&text, "|");
        for (int32_t x = 0; x < (whole ? columns->all : columns->count); x++)
            buffer_add(&text, whole ? &grid[y][x] : &grid[rows->at[y]][columns->at[x]], 1);
        buffer_text(&text, "\n");
    }
    buffer_add(&text, "player at=0,0\n", sizeof "player at=0,0\n");
    koma_world *world = world_from(text.bytes.at);
    buffer_free(&text);
    return world;
}

/* A player who is put on `from`, where it has taken a coin, is found on `to` with the coin gone. */
static void assert_follows(koma_world *old, const koma_map *map, koma_vec from, koma_vec to)
{
    const koma_map *previous = koma_world_describe(old).map;
    struct buffer text = {0};
    buffer_format(&text,
                  "state 1\nworld 0\nrestart\nscene a\nnow\nscene a at=%d,%d\n"
                  "actor a coin@%d,%d removed\nend\n",
                  from.x * 32 + 16, from.y * 32 + 16, from.x * 32 + 16, from.y * 32 + 16);
    const koma_load_def def = {
        .text = text.bytes.at, .size = text.bytes.count, .previous = previous};
    koma_load_report report;
    koma_world *world = koma_world_load(map, &def, &report, NULL);
    ck_assert_ptr_nonnull(world);
    assert_vec(player_of(world).at, to.x * 32 + 16, to.y * 32 + 16);
    ck_assert_uint_eq(report.carried_facts, 0);
    buffer_free(&text);
    koma_world_destroy(world);
}

TEST_EACH(a_game_keeps_to_its_tiles_through_random_insertions_and_deletions, CASES)
{
    uint32_t random = random_stream(13, (uint32_t)_i);
    const int32_t most = _i % 20 == 0 ? SIDE_MAX : 40;
    const int32_t width = random_between(&random, most / 2, most);
    const int32_t height = random_between(&random, most / 2, most);
    const struct kept_lines columns = random_lines(&random, width, _i % 4);
    const struct kept_lines rows = random_lines(&random, height, _i / 4 % 4);
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            grid[y][x] = random_symbol(&random);
    const int32_t column = random_between(&random, 0, columns.count - 1);
    const koma_vec small = {column, random_between(&random, 0, rows.count - 1)};
    const koma_vec large = {columns.at[small.x], rows.at[small.y]};
    grid[rows.at[0]][columns.at[0]] = '.';
    grid[large.y][large.x] = 'o';
    koma_world *smaller = world_of(&columns, &rows, false);
    for (int32_t i = 0; i < 4; i++) {
        const int32_t y = random_between(&random, 0, height - 1);
        const int32_t x = random_between(&random, 0, width - 1);
        grid[y][x] = random_symbol(&random);
    }
    grid[0][0] = '.';
    grid[large.y][large.x] = 'o';
    koma_world *larger = world_of(&columns, &rows, true);
    assert_follows(smaller, koma_world_describe(larger).map, small, large);
    assert_follows(larger, koma_world_describe(smaller).map, large, small);
}

/* All lines but one run, of up to three, in the first or the last quarter. */
static struct kept_lines lines_but_some(uint32_t *random, int32_t all, bool early)
{
    const int32_t count = random_between(random, 0, 3);
    const int32_t from_edge = random_between(random, 0, all / 4 - count);
    const int32_t first = early ? from_edge : all - count - from_edge;
    struct kept_lines lines = {.all = all};
    for (int32_t i = 0; i < all; i++)
        if (i < first || i >= first + count)
            lines.at[lines.count++] = i;
    return lines;
}

static int32_t index_of(const struct kept_lines *lines, int32_t line)
{
    int32_t index = 0;
    while (lines->at[index] != line)
        index++;
    return index;
}

TEST_EACH(it_does_so_when_one_edit_both_inserts_and_deletes, CASES)
{
    uint32_t random = random_stream(14, (uint32_t)_i);
    const int32_t side = _i % 20 == 0 ? SIDE_MAX : random_between(&random, 24, 40);
    for (int32_t y = 0; y < side; y++)
        for (int32_t x = 0; x < side; x++)
            grid[y][x] = random_symbol(&random);
    const int32_t middle = random_between(&random, side / 4, side - side / 4 - 1);
    grid[middle][middle] = 'o';
    koma_world *worlds[2];
    koma_vec coins[2];
    for (int32_t i = 0; i < 2; i++) {
        const struct kept_lines columns = lines_but_some(&random, side, i == _i % 2);
        const struct kept_lines rows = lines_but_some(&random, side, i == 0);
        grid[rows.at[0]][columns.at[0]] = '.';
        worlds[i] = world_of(&columns, &rows, false);
        coins[i] = (koma_vec){index_of(&columns, middle), index_of(&rows, middle)};
    }
    for (int32_t i = 0; i < 2; i++)
        assert_follows(worlds[i], koma_world_describe(worlds[!i]).map, coins[i], coins[!i]);
}
