#include "tui/screen/pairs.h"

#include <curses.h>
#include <limits.h>
#include <string.h>
#include <xxhash.h>

#include "core/base/color.h"
#include "core/base/fixed.h"

static uint32_t hash_of(struct pair_colors colors)
{
    return XXH32(&colors, sizeof colors, 0);
}

/* Both defaults are pair 0, which leaves them to mark a free pair. */
static bool is_free(struct pair_colors colors)
{
    return colors.color == KOMA_COLOR_DEFAULT && colors.background == KOMA_COLOR_DEFAULT;
}

/* The default is -1. The entry that tui/screen/entry.c makes takes RGB as koma holds it. */
static int number_of(koma_color color)
{
    return color_is_rgb(color) ? (int)color : (int)color - KOMA_COLOR_ANSI;
}

static bool define(struct pair_pool *pool, uint32_t index, struct pair_colors colors)
{
    const bool defined = init_extended_pair((int)index + 1, number_of(colors.color),
                                            number_of(colors.background)) == OK &&
                         table_add(&pool->by_colors, hash_of(colors), index);
    pool->by_number.at[index] = defined ? colors : (struct pair_colors){0};
    return defined;
}

int32_t pair_pool_room(const struct pair_pool *pool)
{
    return min32(COLOR_PAIRS, SHRT_MAX) - 1 - (int32_t)pool->by_colors.count;
}

short pair_pool_find(struct pair_pool *pool, koma_color color, koma_color background)
{
    const struct pair_colors colors = {color, background};
    if (is_free(colors))
        return 0;
    struct table_search search = table_search(&pool->by_colors, hash_of(colors));
    for (const uint32_t *index; (index = table_next(&search));)
        if (memcmp(&pool->by_number.at[*index], &colors, sizeof colors) == 0)
            return (short)(*index + 1);

    while (pool->first_free < pool->by_number.count &&
           !is_free(pool->by_number.at[pool->first_free]))
        pool->first_free++;
    /* ncurses has a few pairs beyond COLOR_PAIRS, for the default colours. */
    if (pool->first_free + 1 >= SHRT_MAX ||
        (pool->first_free == pool->by_number.count && !ARRAY_PUSH(&pool->by_number, colors)) ||
        !define(pool, pool->first_free, colors))
        return 0;
    return (short)(pool->first_free + 1);
}

static short pair_at(int row, int column)
{
    cchar_t glyph;
    wchar_t characters[CCHARW_MAX + 1];
    attr_t attributes = 0;
    short pair = 0;
    if (mvwin_wch(newscr, row, column, &glyph) == OK)
        getcchar(&glyph, characters, &attributes, &pair, NULL);
    return pair;
}

/* ncurses searches the whole screen each time that a pair is redefined. So all are dropped at once,
 * and those on show are defined again as they were, which needs no repainting. */
void pair_pool_recycle(struct pair_pool *pool)
{
    bool shown[SHRT_MAX] = {false};
    for (int row = 0; row < getmaxy(newscr); row++)
        for (int column = 0; column < getmaxx(newscr); column++)
            shown[pair_at(row, column)] = true;
    reset_color_pairs();
    use_default_colors();
    clearok(curscr, FALSE);

    table_clear(&pool->by_colors);
    pool->first_free = 0;
    for (uint32_t i = 0; i < pool->by_number.count; i++) {
        if (shown[i + 1])
            define(pool, i, pool->by_number.at[i]);
        else
            pool->by_number.at[i] = (struct pair_colors){0};
    }
}

void pair_pool_free(struct pair_pool *pool)
{
    ARRAY_FREE(&pool->by_number);
    table_free(&pool->by_colors);
}
