#include "core/solve/board.h"

#include <string.h>
#include <xxhash.h>

#include "core/map/tiles.h"
#include "core/solve/play_style.h"

enum {
    BLOCKS = SQUARE_WALL | SQUARE_PUSHABLE,
    /* What a mark that no pushable can get to adds to the distance. */
    FAR_PUSHES = 50,
};

koma_vec board_tile(const struct board *board, uint32_t square)
{
    return (koma_vec){(int32_t)(square % board->width) - 1, (int32_t)(square / board->width) - 1};
}

uint32_t board_square(const struct board *board, koma_vec tile)
{
    return (uint32_t)(tile.y + 1) * board->width + (uint32_t)(tile.x + 1);
}

/* ---- Reading a scene ---- */

/* The player, and one pushable of each sort. */
struct visitors {
    struct subject player, pushables[BOARD_PUSHABLES_MAX];
    uint32_t sorts;
};

static uint8_t reactions_to(const koma_map *map, const struct visitors *visitors,
                            struct subject subject)
{
    uint8_t flags = subjects_react(map, visitors->player, subject) ? SQUARE_LOUD : 0;
    for (uint32_t i = 0; i < visitors->sorts; i++)
        flags |= subjects_react(map, visitors->pushables[i], subject) ? SQUARE_MARK : 0;
    return flags;
}

static bool is_on_board(const struct sim *sim, uint32_t id)
{
    return actor_is_present(sim, id) && !actor_is_player(sim, id) &&
           !actor_moves_by_itself(sim, id) &&
           scene_has_tile(sim->scene, tile_of(sim_actor(sim, id)->at));
}

static void list_pushables(struct board *board, const struct sim *sim, struct visitors *visitors)
{
    board->pushable_count = 0;
    for (uint32_t i = 0; i < sim->scene_actors.count; i++) {
        const uint32_t id = sim->scene_actors.at[i];
        if (!sim_traits(sim, id)->pushable || !is_on_board(sim, id) ||
            board->pushable_count == BOARD_PUSHABLES_MAX)
            continue;
        const struct actor *actor = sim_actor(sim, id);
        board->pushables[board->pushable_count++] =
            (uint16_t)board_square(board, tile_of(actor->at));
        if (visitors->sorts == 0 ||
            visitors->pushables[visitors->sorts - 1].traits != actor->traits)
            visitors->pushables[visitors->sorts++] = subject_of_actor(sim, id);
    }
}

static void read_tiles(struct board *board, const struct sim *sim, const struct visitors *visitors)
{
    memset(board->squares, SQUARE_WALL, board->count);
    const uint8_t *symbol = sim->tiles;
    for (int32_t row = 0; row < sim->scene->rows; row++) {
        uint8_t *square = &board->squares[board_square(board, (koma_vec){0, row})];
        for (int32_t column = 0; column < sim->scene->columns; column++, symbol++, square++) {
            const uint8_t flags = sim->map->tile_flags[*symbol];
            *square = flags & TILE_SOLID ? SQUARE_WALL : 0;
            if (flags & TILE_TOUCHABLE)
                *square |= reactions_to(sim->map, visitors, subject_of_tile(sim, 0, *symbol));
        }
    }
}

static void read_actor(struct board *board, const struct sim *sim, const struct visitors *visitors,
                       uint32_t id)
{
    const struct traits *traits = sim_traits(sim, id);
    const koma_vec at = sim_actor(sim, id)->at;
    if (traits->pushable) {
        board->squares[board_square(board, tile_of(at))] |= SQUARE_PUSHABLE;
        return;
    }
    const uint8_t flags = reactions_to(sim->map, visitors, subject_of_actor(sim, id)) |
                          (traits->solid ? SQUARE_WALL : 0);
    /* One that barely overlaps a tile is not met at that tile's centre. */
    const koma_vec half = {max32(traits->shape.half.x - KOMA_TILE / 4, 1),
                           max32(traits->shape.half.y - KOMA_TILE / 4, 1)};
    const struct box under = tiles_under(box_around(at, half));
    for (int32_t y = max32(under.min.y, 0); y <= min32(under.max.y, sim->scene->rows - 1); y++)
        for (int32_t x = max32(under.min.x, 0); x <= min32(under.max.x, sim->scene->columns - 1);
             x++)
            board->squares[board_square(board, (koma_vec){x, y})] |= flags;
}

bool board_read(struct board *board, const struct sim *sim)
{
    const int32_t width = sim->scene->columns + 2;
    const koma_vec tile = tile_of(sim_actor(sim, FIRST_PLAYER)->at);
    if ((int64_t)width * (sim->scene->rows + 2) > BOARD_SQUARES_MAX ||
        !scene_has_tile(sim->scene, tile))
        return false;
    board->offsets[KOMA_LEFT] = -1;
    board->offsets[KOMA_RIGHT] = 1;
    board->offsets[KOMA_UP] = -width;
    board->offsets[KOMA_DOWN] = width;
    board->width = (uint32_t)width;
    board->count = (uint32_t)(width * (sim->scene->rows + 2));
    board->player = board_square(board, tile);

    struct visitors visitors;
    visitors.player = subject_of_actor(sim, FIRST_PLAYER);
    visitors.sorts = 0;
    list_pushables(board, sim, &visitors);
    read_tiles(board, sim, &visitors);
    for (uint32_t i = 0; i < sim->scene_actors.count; i++)
        if (is_on_board(sim, sim->scene_actors.at[i]))
            read_actor(board, sim, &visitors, sim->scene_actors.at[i]);
    return true;
}

/* ---- Walking and pushing ---- */

uint32_t board_flood(struct board *board, uint32_t from)
{
    memset(board->steps, UINT8_MAX, board->count * sizeof *board->steps);
    board->steps[from] = 0;
    board->region[0] = (uint16_t)from;
    uint32_t size = 1;
    uint32_t lowest = from;
    for (uint32_t i = 0; i < size; i++) {
        const uint32_t square = board->region[i];
        for (koma_button way = KOMA_LEFT; way <= KOMA_DOWN; way++) {
            const uint32_t next = board_beside(board, square, way);
            if ((board->squares[next] & (BLOCKS | SQUARE_LOUD)) || board->steps[next] != UNREACHED)
                continue;
            board->steps[next] = (uint16_t)(board->steps[square] + 1);
            board->region[size++] = (uint16_t)next;
            lowest = next < lowest ? next : lowest;
        }
    }
    board->region_size = size;
    return board->squares[from] & SQUARE_LOUD ? from : lowest;
}

void board_shift(struct board *board, uint32_t from, uint32_t to)
{
    board->squares[from] &= (uint8_t)~SQUARE_PUSHABLE;
    board->squares[to] |= SQUARE_PUSHABLE;
    for (uint32_t i = 0; i < board->pushable_count; i++)
        if (board->pushables[i] == from)
            board->pushables[i] = (uint16_t)to;
}

/* Pulls a lone pushable away from the mark in every way, which is pushing it there in reverse. */
static void measure_mark(const struct board *board, uint32_t mark, uint16_t *pushes)
{
    uint16_t queue[BOARD_SQUARES_MAX];
    memset(pushes, UINT8_MAX, board->count * sizeof *pushes);
    pushes[mark] = 0;
    queue[0] = (uint16_t)mark;
    for (uint32_t i = 0, size = 1; i < size; i++) {
        for (koma_button way = KOMA_LEFT; way <= KOMA_DOWN; way++) {
            const uint32_t next = board_beside(board, queue[i], way);
            if (pushes[next] != UNREACHED || (board->squares[next] & SQUARE_WALL) ||
                (board->squares[board_beside(board, next, way)] & SQUARE_WALL))
                continue;
            pushes[next] = (uint16_t)(pushes[queue[i]] + 1);
            queue[size++] = (uint16_t)next;
        }
    }
}

void board_measure(struct board *board)
{
    uint8_t lasting[BOARD_SQUARES_MAX];
    for (uint32_t i = 0; i < board->count; i++)
        lasting[i] = board->squares[i] & (SQUARE_WALL | SQUARE_MARK);
    const uint64_t hash = XXH3_64bits_withSeed(lasting, board->count, board->width);
    if (hash == board->pushes_hash)
        return;
    board->pushes_hash = hash;
    board->mark_count = 0;
    for (uint32_t i = 0; i < board->count && board->mark_count < BOARD_MARKS_MAX; i++)
        if (lasting[i] == SQUARE_MARK)
            measure_mark(board, i, board->pushes[board->mark_count++]);
}

/* Nothing in a full block of two by two squares can ever be pushed. */
static bool is_jammed(const struct board *board, uint32_t square)
{
    for (koma_button across = KOMA_LEFT; across <= KOMA_RIGHT; across++) {
        const uint32_t beside = board_beside(board, square, across);
        for (koma_button down = KOMA_UP; down <= KOMA_DOWN; down++)
            if ((board->squares[beside] & BLOCKS) &&
                (board->squares[board_beside(board, square, down)] & BLOCKS) &&
                (board->squares[board_beside(board, beside, down)] & BLOCKS))
                return true;
    }
    return false;
}

/* Adds up each pushable's way to its nearest mark, and each mark's from its nearest pushable. */
uint32_t board_distance(const struct board *board)
{
    uint16_t to_mark[BOARD_MARKS_MAX];
    memset(to_mark, UINT8_MAX, sizeof to_mark);
    uint32_t distance = 0;
    uint32_t useful = 0;
    for (uint32_t i = 0; i < board->pushable_count; i++) {
        const uint32_t square = board->pushables[i];
        const bool jammed = is_jammed(board, square);
        uint16_t nearest = UNREACHED;
        for (uint32_t mark = 0; mark < board->mark_count; mark++) {
            const uint16_t pushes = board->pushes[mark][square];
            if (jammed && pushes > 0)
                continue;
            nearest = pushes < nearest ? pushes : nearest;
            to_mark[mark] = pushes < to_mark[mark] ? pushes : to_mark[mark];
        }
        useful += nearest != UNREACHED;
        distance += nearest != UNREACHED ? nearest : 0;
    }
    if (useful < board->pushable_count && useful < board->mark_count)
        return NONE;
    for (uint32_t mark = 0; board->pushable_count > 0 && mark < board->mark_count; mark++)
        distance += to_mark[mark] < FAR_PUSHES ? to_mark[mark] : FAR_PUSHES;
    return distance;
}
