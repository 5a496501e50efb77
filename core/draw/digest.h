/*
 * A frame can be digested in place of being painted. The same code runs, but whatever would write
 * to cells adds its operands to a hash, and the grid has no cells. So equal digests mean equal
 * frames, and nothing but drawing itself has to know what a frame depends on.
 */
#ifndef KOMA_DRAW_DIGEST_H
#define KOMA_DRAW_DIGEST_H

#include "core/koma_draw.h"

/* What is done to the cells. */
enum paint {
    PAINT_CLEAR = 1,
    PAINT_CELL,
    PAINT_ERASE,
    PAINT_EMPHASIS,
    PAINT_IMAGE,
    PAINT_SPRITE,
    PAINT_TILES,
    PAINT_BACKGROUND,
    PAINT_STREAM,
    PAINT_LIGHT,
    PAINT_LAMP,
    PAINT_SHADE,
};

#define DIGEST_FACTOR UINT64_C(0x9e3779b97f4a7c15)

/* There are hundreds of these to a frame, so a call of xxHash for each would cost more than all
 * the rest. */
static inline void digest_add(uint64_t *digest, uint64_t word)
{
    const uint64_t mixed = (*digest ^ word) * DIGEST_FACTOR;
    *digest = mixed ^ mixed >> 29;
}

static inline void digest_add_pair(uint64_t *digest, uint32_t first, uint32_t second)
{
    digest_add(digest, (uint64_t)first << 32 | second);
}

/* For what the painter has prepared, and does not change. */
static inline void digest_add_address(uint64_t *digest, const void *art)
{
    digest_add(digest, (uintptr_t)art);
}

static inline void digest_add_area(uint64_t *digest, koma_area area)
{
    digest_add_pair(digest, (uint32_t)area.column, (uint32_t)area.row);
    digest_add_pair(digest, (uint32_t)area.columns, (uint32_t)area.rows);
}

static inline void digest_add_style(uint64_t *digest, koma_style style)
{
    digest_add_pair(digest, style.color, style.background);
    digest_add(digest, style.emphasis);
}

#endif
