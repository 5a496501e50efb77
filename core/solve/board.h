/*
 * A scene as a player on a grid sees it: which tiles it can cross with nothing happening, what it
 * can push, and where a push would make a script run.
 *
 * A board is a guess. It decides which moves are tried and in what order, and the game itself then
 * decides what they do.
 */
#ifndef KOMA_SOLVE_BOARD_H
#define KOMA_SOLVE_BOARD_H

#include "core/input/input.h"
#include "core/state/sim.h"

enum {
    BOARD_SQUARES_MAX = 1 << 13,
    BOARD_PUSHABLES_MAX = 32,
    BOARD_MARKS_MAX = 32,
    UNREACHED = UINT16_MAX,
};

enum square_flag {
    SQUARE_WALL = 1 << 0, /* a solid tile, or a solid actor that cannot be pushed */
    SQUARE_PUSHABLE = 1 << 1,
    SQUARE_LOUD = 1 << 2, /* a script runs when the player steps on it, or against it */
    SQUARE_MARK = 1 << 3, /* a script runs when a pushable comes onto it */
};

/* Squares are the scene's tiles with a border of walls, counted row by row. Zero it at first. */
struct board {
    int32_t offsets[DIRECTION_COUNT]; /* from a square to its neighbour, by button */
    uint32_t width, count;
    uint32_t player;
    uint8_t squares[BOARD_SQUARES_MAX];
    uint16_t pushables[BOARD_PUSHABLES_MAX]; /* their squares; the first few, if there are more */
    uint32_t pushable_count;

    /* From board_flood: the squares that the player can walk to, nearest first, and how far. */
    uint16_t region[BOARD_SQUARES_MAX], steps[BOARD_SQUARES_MAX];
    uint32_t region_size;

    /* How many pushes it is from each square to each mark, for walls and marks of that hash. */
    uint16_t pushes[BOARD_MARKS_MAX][BOARD_SQUARES_MAX];
    uint32_t mark_count;
    uint64_t pushes_hash;
};

/* False if the scene is too large for a board, or the player is outside it. */
bool board_read(struct board *board, const struct sim *sim);

koma_vec board_tile(const struct board *board, uint32_t square);
uint32_t board_square(const struct board *board, koma_vec tile);

static inline uint32_t board_beside(const struct board *board, uint32_t square, koma_button way)
{
    return (uint32_t)((int32_t)square + board->offsets[way]);
}

/* Finds the region round `from`. Returns the square that stands for all of it. */
uint32_t board_flood(struct board *board, uint32_t from);

/* Moves the pushable on one square to another. */
void board_shift(struct board *board, uint32_t from, uint32_t to);

/* Gets ready for board_distance, after board_read. */
void board_measure(struct board *board);

/* Roughly how many pushes would bring pushables to all the marks; NONE if none could. */
uint32_t board_distance(const struct board *board);

#endif
