#include "core/collide/closed_tiles.h"

#include <string.h>

/* Whether the same walls and the same actors are in the way of both. */
static bool are_alike(const struct traits *a, const struct traits *b)
{
    return a == b || (a->shape.kind == b->shape.kind && vec_equal(a->shape.half, b->shape.half) &&
                      a->tags == b->tags && a->ignores == b->ignores && a->wraps == b->wraps &&
                      a->pushable == b->pushable);
}

static uint32_t sorts_in_use(const struct closed_sorts *sorts)
{
    return sorts->count < CLOSED_SORTS_MAX ? sorts->count : CLOSED_SORTS_MAX;
}

static void closed_tiles_free(struct closed_tiles *closed)
{
    ARRAY_FREE(&closed->row_starts);
    ARRAY_FREE(&closed->bits);
}

struct closed_tiles *closed_tiles_for(struct closed_sorts *sorts, const struct traits *traits,
                                      bool on_grid)
{
    for (uint32_t i = 0; i < sorts_in_use(sorts); i++)
        if (sorts->at[i].on_grid == on_grid && are_alike(sorts->at[i].traits, traits))
            return &sorts->at[i];
    struct closed_tiles *closed = &sorts->at[sorts->count % CLOSED_SORTS_MAX];
    if (sorts->count++ >= CLOSED_SORTS_MAX)
        closed_tiles_free(closed);
    *closed = (struct closed_tiles){.traits = traits, .on_grid = on_grid};
    return closed;
}

void closed_sorts_free(struct closed_sorts *sorts)
{
    for (uint32_t i = 0; i < sorts_in_use(sorts); i++)
        closed_tiles_free(&sorts->at[i]);
}

bool closed_tiles_add(struct closed_tiles *closed, const struct scene *scene, koma_vec tile)
{
    if (closed->row_starts.count == 0) {
        if (!ARRAY_RESIZE(&closed->row_starts, (uint32_t)scene->rows))
            return false;
        for (int32_t row = 0; row < scene->rows; row++)
            closed->row_starts.at[row] = NONE;
    }
    uint32_t *start = &closed->row_starts.at[tile.y];
    if (*start == NONE) {
        const uint32_t first = closed->bits.count;
        const uint32_t words = ((uint32_t)scene->columns + 63) / 64;
        if (!ARRAY_RESIZE(&closed->bits, first + words))
            return false;
        memset(closed->bits.at + first, 0, words * sizeof *closed->bits.at);
        *start = first;
    }
    closed->bits.at[*start + (uint32_t)tile.x / 64] |= UINT64_C(1) << tile.x % 64;
    return true;
}

int32_t closed_tiles_skip(const struct closed_tiles *closed, koma_vec tile, int32_t step,
                          int32_t last)
{
    if (closed->row_starts.count == 0 || closed->row_starts.at[tile.y] == NONE)
        return tile.x;
    const uint64_t *row = closed->bits.at + closed->row_starts.at[tile.y];
    int32_t column = tile.x;
    while ((last - column) * step >= 0) {
        const int32_t bit = column % 64;
        const uint64_t open = step > 0 ? ~row[column / 64] >> bit : ~row[column / 64] << (63 - bit);
        if (open)
            return step > 0 ? column + __builtin_ctzll(open) : column - __builtin_clzll(open);
        column += step > 0 ? 64 - bit : -(bit + 1);
    }
    return column;
}
