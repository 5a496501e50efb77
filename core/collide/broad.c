#include "core/collide/broad.h"

#include <string.h>

enum {
    LAYER_CELLS_MIN = 16,
    NEIGHBOUR_CELLS = 4,
    FEW_BOXES = 24,
    INSERTION_SORT_MAX = 64,
    BATCH_BOXES = 128,
    BATCH_CURSORS = BATCH_BOXES * NEIGHBOUR_CELLS,
};

static koma_fixed box_side(struct box box)
{
    return max32(box.max.x - box.min.x, box.max.y - box.min.y);
}

static uint32_t layer_of(struct box box)
{
    uint32_t layer = 0;
    for (koma_fixed side = KOMA_TILE; box_side(box) > side && layer + 1 < BROAD_LAYERS; side *= 4)
        layer++;
    return layer;
}

/* A coordinate in 2^32nds of a cell. Any multiple of the table's size may be added to a column or
 * a row, so negative ones need no care. */
static inline uint64_t in_cells(const struct broad_layer *layer, koma_fixed coordinate)
{
    return (uint64_t)((int64_t)coordinate * layer->per_step);
}

static inline uint32_t line_of(const struct broad_layer *layer, koma_fixed coordinate)
{
    return (uint32_t)(in_cells(layer, coordinate) >> 32);
}

/* Before it is wrapped round the table. */
static uint32_t cell_of(const struct broad_layer *layer, koma_vec point)
{
    return line_of(layer, point.y) * layer->row_cells + line_of(layer, point.x);
}

static void size_layer(struct broad_layer *layer, koma_fixed width)
{
    uint32_t cells = LAYER_CELLS_MIN;
    while (cells < 2 * layer->count)
        cells *= 2;
    const uint32_t cell_side = 2 * (uint32_t)max32(layer->side, KOMA_UNIT);
    layer->per_step = UINT32_MAX / cell_side;
    layer->cell_mask = cells - 1;
    /* 3 modulo 8: a column then uses the whole table, and neighbours never share a cell. */
    layer->row_cells = ((uint32_t)width / cell_side + 7) / 8 * 8 + 3;
}

/* Sizes the layers for the boxes from `first` on, and leaves their cells empty. */
static bool lay_out(struct broad *broad, uint32_t first, koma_fixed width)
{
    memset(broad->layers, 0, sizeof broad->layers);
    broad->first = first;
    koma_fixed longest = 0;
    for (uint32_t i = first; i < broad->boxes.count; i++)
        longest = max32(longest, box_side(broad->boxes.at[i]));
    if (longest <= KOMA_TILE)
        broad->layers[0] =
            (struct broad_layer){.count = broad->boxes.count - first, .side = longest};
    for (uint32_t i = first; i < broad->boxes.count && longest > KOMA_TILE; i++) {
        struct broad_layer *layer = &broad->layers[layer_of(broad->boxes.at[i])];
        layer->count++;
        layer->side = max32(layer->side, box_side(broad->boxes.at[i]));
    }

    uint32_t cells = 0;
    for (struct broad_layer *layer = broad->layers; layer < broad->layers + BROAD_LAYERS; layer++) {
        if (layer->count == 0)
            continue;
        size_layer(layer, width);
        layer->first_cell = cells;
        cells += layer->cell_mask + 1;
    }
    if (!ARRAY_RESIZE(&broad->cells, cells + 1) || !ARRAY_RESIZE(&broad->next, broad->boxes.count))
        return false;
    memset(broad->cells.at, 0, cells * sizeof *broad->cells.at);
    return true;
}

static void link_box(uint32_t *cell, uint32_t *next, uint32_t index)
{
    next[index] = *cell;
    *cell = index + 1;
}

bool broad_index(struct broad *broad, koma_fixed width)
{
    if (!lay_out(broad, 0, width))
        return false;
    for (uint32_t i = 0; i < broad->boxes.count; i++) {
        const struct broad_layer *layer = &broad->layers[layer_of(broad->boxes.at[i])];
        const uint32_t cell = cell_of(layer, broad->boxes.at[i].min) & layer->cell_mask;
        link_box(&broad->cells.at[layer->first_cell + cell], broad->next.at, i);
    }
    return true;
}

static int compare_indices(const void *a, const void *b)
{
    return sign32((int64_t)(*(const uint32_t *)a) - *(const uint32_t *)b);
}

static void sort_indices(uint32_t *indices, uint32_t count)
{
    if (count > INSERTION_SORT_MAX) {
        qsort(indices, count, sizeof *indices, compare_indices);
        return;
    }
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t moved = indices[i];
        uint32_t to = i;
        for (; to > 0 && indices[to - 1] > moved; to--)
            indices[to] = indices[to - 1];
        indices[to] = moved;
    }
}

/* Looks in every cell that could hold the corner of a box that overlaps `box`. */
static bool search_layer(struct broad *broad, const struct broad_layer *layer, struct box box,
                         index_array *found)
{
    const uint32_t left = line_of(layer, box.min.x - layer->side);
    const uint32_t top = line_of(layer, box.min.y - layer->side);
    uint32_t columns = line_of(layer, box.max.x) - left + 1;
    uint32_t rows = line_of(layer, box.max.y) - top + 1;
    if ((uint64_t)columns * rows > layer->cell_mask) {
        columns = layer->cell_mask + 1;
        rows = 1;
    }
    const uint32_t *cells = broad->cells.at + layer->first_cell;
    uint64_t work = (uint64_t)columns * rows;
    for (uint32_t row = top; row != top + rows; row++) {
        for (uint32_t column = left; column != left + columns; column++) {
            for (uint32_t link = cells[(row * layer->row_cells + column) & layer->cell_mask]; link;
                 link = broad->next.at[link - 1]) {
                work++;
                if (box_overlaps(box, broad->boxes.at[link - 1]) && !ARRAY_PUSH(found, link - 1))
                    return false;
            }
        }
    }
    broad->work += work;
    return true;
}

/* Looking at each of a few boxes is quicker than finding their cells. */
static bool search_all(struct broad *broad, struct box box, index_array *found)
{
    const struct box *boxes = broad->boxes.at;
    const uint32_t end = broad->boxes.count;
    if (!ARRAY_RESERVE(found, end))
        return false;
    uint32_t count = 0;
    for (uint32_t i = broad->first; i < end; i++)
        if (boxes[i].min.x < box.max.x && box_overlaps(box, boxes[i]))
            found->at[count++] = i;
    found->count = count;
    broad->work += count;
    return true;
}

bool broad_query(struct broad *broad, struct box box)
{
    index_array *found = &broad->found;
    found->count = 0;
    if (broad->boxes.count <= FEW_BOXES)
        return search_all(broad, box, found);
    for (uint32_t i = 0; i < BROAD_LAYERS; i++)
        if (broad->layers[i].count && !search_layer(broad, &broad->layers[i], box, found))
            return false;
    sort_indices(found->at, found->count);
    /* A wide search can wrap round to a cell that it has seen. */
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->count; i++)
        if (i == 0 || found->at[i] != found->at[i - 1])
            found->at[kept++] = found->at[i];
    found->count = kept;
    return true;
}

/* ---- Pairs ----
 *
 * Whether a cell is empty or a box overlaps is a coin toss, and a processor that guesses wrong
 * loses more time than the test takes. So boxes are paired in batches, by loops that always write
 * their result and keep it by adding 0 or 1 to a count. */

/* A box's walk down the list of one cell, packed into one word: from the low bits up, its link, the
 * box's place in the batch, and the hits that it has left. */
typedef uint64_t cursor;

enum {
    CURSOR_MEMBER_SHIFT = 32,
    CURSOR_HITS_SHIFT = 48,
};

struct batch {
    uint32_t members[BATCH_BOXES];
    uint32_t count;
    cursor cursors[BATCH_CURSORS];
    uint32_t cursor_count;
};

/* No box of the batch is larger than the layer's, so two cells by two hold all that it can overlap.
 * With `join`, each is then linked in, for those after it to find. */
static void start_cursors(struct broad *broad, struct broad_layer layer, bool join,
                          struct batch *batch)
{
    const struct box *boxes = broad->boxes.at;
    uint32_t *cells = broad->cells.at + layer.first_cell;
    uint32_t *next = broad->next.at;
    const uint32_t members = batch->count;
    const uint64_t side = in_cells(&layer, layer.side);
    cursor blank = (cursor)BROAD_PILE_MAX << CURSOR_HITS_SHIFT;
    uint32_t firsts[BATCH_BOXES];
    uint32_t homes[BATCH_BOXES];
    for (size_t i = 0; i < members; i++) {
        const uint64_t x = in_cells(&layer, boxes[batch->members[i]].min.x);
        const uint64_t y = in_cells(&layer, boxes[batch->members[i]].min.y);
        firsts[i] = (uint32_t)((y - side) >> 32) * layer.row_cells + (uint32_t)((x - side) >> 32);
        homes[i] = (uint32_t)(y >> 32) * layer.row_cells + (uint32_t)(x >> 32);
    }

    size_t count = 0;
    for (size_t i = 0; i < members; i++, blank += (cursor)1 << CURSOR_MEMBER_SHIFT) {
        const uint32_t first = firsts[i];
        const uint32_t links[NEIGHBOUR_CELLS] = {
            cells[first & layer.cell_mask], cells[(first + 1) & layer.cell_mask],
            cells[(first + layer.row_cells) & layer.cell_mask],
            cells[(first + layer.row_cells + 1) & layer.cell_mask]};
        if (join)
            link_box(&cells[homes[i] & layer.cell_mask], next, batch->members[i]);
#pragma GCC unroll 4
        for (uint32_t k = 0; k < NEIGHBOUR_CELLS; k++) {
            batch->cursors[count] = blank + links[k];
            count += links[k] != 0;
        }
    }
    batch->cursor_count = (uint32_t)count;
}

/* Moves every cursor on by one box. The pairs that it adds are (other box, member). */
static void advance_cursors(const struct broad *broad, struct batch *batch, pair_array *pairs)
{
    const struct box *boxes = broad->boxes.at;
    const uint32_t *next = broad->next.at;
    const size_t end = batch->cursor_count;
    cursor moved[BATCH_CURSORS];
    for (size_t i = 0; i < end; i++) {
        const cursor old = batch->cursors[i];
        const uint32_t other = (uint32_t)old - 1;
        const cursor hit = box_overlaps(
            boxes[batch->members[(uint16_t)(old >> CURSOR_MEMBER_SHIFT)]], boxes[other]);
        moved[i] = old - (uint32_t)old + next[other] - (hit << CURSOR_HITS_SHIFT);
    }

    struct pair *found = pairs->at;
    size_t count = pairs->count;
    size_t kept = 0;
    for (size_t i = 0; i < end; i++) {
        const cursor old = batch->cursors[i];
        const cursor now = moved[i];
        found[count] = (struct pair){(uint32_t)old - 1, (uint16_t)(old >> CURSOR_MEMBER_SHIFT)};
        count += (old ^ now) >> CURSOR_HITS_SHIFT & 1;
        batch->cursors[kept] = now;
        kept += ((uint32_t)now != 0) & (now >> CURSOR_HITS_SHIFT != 0);
    }
    pairs->count = (uint32_t)count;
    batch->cursor_count = (uint32_t)kept;
}

/* Each of a member's cursors has kept to the cap, but together they may have passed it. */
static void cap_piles(const struct batch *batch, pair_array *pairs, uint32_t first)
{
    uint32_t others[BATCH_BOXES][NEIGHBOUR_CELLS * BROAD_PILE_MAX] = {{0}};
    uint8_t counts[BATCH_BOXES] = {0};
    for (uint32_t i = pairs->count; i-- > first;)
        others[pairs->at[i].high][counts[pairs->at[i].high]++] = pairs->at[i].low;
    pairs->count = first;
    for (uint32_t member = 0; member < batch->count; member++) {
        const uint32_t excess = (uint32_t)max32(counts[member] - BROAD_PILE_MAX, 0);
        if (excess)
            sort_indices(others[member], counts[member]);
        for (uint32_t i = excess; i < counts[member]; i++)
            pairs->at[pairs->count++] = (struct pair){others[member][i], member};
    }
}

static bool pair_batch(struct broad *broad, uint32_t layer, bool join, struct batch *batch,
                       pair_array *pairs)
{
    const uint32_t first = pairs->count;
    uint32_t rounds = 0;
    start_cursors(broad, broad->layers[layer], join, batch);
    for (; batch->cursor_count > 0; rounds++) {
        if (!ARRAY_RESERVE(pairs, pairs->count + batch->cursor_count))
            return false;
        broad->work += batch->cursor_count;
        advance_cursors(broad, batch, pairs);
    }
    if (rounds * NEIGHBOUR_CELLS > BROAD_PILE_MAX && pairs->count - first > BROAD_PILE_MAX)
        cap_piles(batch, pairs, first);
    for (uint32_t i = first; i < pairs->count; i++) {
        const uint32_t a = pairs->at[i].low;
        const uint32_t b = batch->members[pairs->at[i].high];
        pairs->at[i] = a < b ? (struct pair){a, b} : (struct pair){b, a};
    }
    return true;
}

/* Takes the layer's next boxes from `index` on. Returns where to go on from. */
static uint32_t fill_batch(const struct broad *broad, uint32_t layer, uint32_t index,
                           struct batch *batch)
{
    const uint32_t end = broad->boxes.count;
    uint32_t count = 0;
    if (broad->layers[layer].count + 1 == end) {
        for (uint32_t i = 0; i < BATCH_BOXES; i++)
            batch->members[i] = index + i;
        count = end - index < BATCH_BOXES ? end - index : BATCH_BOXES;
        index += count;
    }
    for (; index < end && count < BATCH_BOXES; index++) {
        batch->members[count] = index;
        count += layer_of(broad->boxes.at[index]) == layer;
    }
    batch->count = count;
    return index;
}

/* Among a few boxes, trying every pair is quicker than making a grid. False if there are enough
 * pairs for a pile to pass the cap, which is left to the grid. */
static bool pair_all(const struct broad *broad, pair_array *pairs)
{
    const struct box *boxes = broad->boxes.at;
    struct pair *found = pairs->at;
    uint32_t count = 0;
    for (uint32_t high = 1; high < broad->boxes.count; high++) {
        const struct box box = boxes[high];
        for (uint32_t low = 0; low < high; low++)
            if (((boxes[low].min.x < box.max.x) & (box.min.x < boxes[low].max.x)) &&
                box_overlaps(boxes[low], box))
                found[count++] = (struct pair){low, high};
    }
    pairs->count = count;
    return count <= BROAD_PILE_MAX;
}

bool broad_pairs(struct broad *broad, koma_fixed width, uint64_t work_max, pair_array *pairs)
{
    if (!ARRAY_RESERVE(pairs, FEW_BOXES * FEW_BOXES / 2) ||
        !ARRAY_RESIZE(&broad->next, broad->boxes.count))
        return false;
    if (broad->boxes.count <= FEW_BOXES && pair_all(broad, pairs))
        return true;
    pairs->count = 0;
    if (!lay_out(broad, 1, width))
        return false;
    struct batch batch;
    for (uint32_t own = BROAD_LAYERS; own-- > 0;) {
        uint32_t index = broad->layers[own].count ? 1 : broad->boxes.count;
        while (index < broad->boxes.count && broad->work <= work_max) {
            index = fill_batch(broad, own, index, &batch);
            for (uint32_t layer = own; layer < BROAD_LAYERS; layer++)
                if (broad->layers[layer].count &&
                    !pair_batch(broad, layer, layer == own, &batch, pairs))
                    return false;
        }
    }

    if (!broad_query(broad, broad->boxes.at[0]) ||
        !ARRAY_RESERVE(pairs, pairs->count + broad->found.count))
        return false;
    for (uint32_t i = 0; i < broad->found.count; i++)
        pairs->at[pairs->count++] = (struct pair){0, broad->found.at[i]};
    return true;
}

void broad_free(struct broad *broad)
{
    ARRAY_FREE(&broad->boxes);
    ARRAY_FREE(&broad->next);
    ARRAY_FREE(&broad->cells);
    ARRAY_FREE(&broad->found);
}
