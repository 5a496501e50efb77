#include "core/collide/broad.h"

#include <string.h>

#include "core/base/sort.h"
#include "core/collide/axes.h"

enum {
    LAYER_CELLS_MIN = 16,
    LINKS_PER_BOX = 4,
    FEW_BOXES = 24,
    INSERTION_SORT_MAX = 64,
    BATCH_BOXES = 256,
};

/* ---- The grids ---- */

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

/* In 2^32nds of a cell. Any multiple of the table's size may be added to a column or a row, so
 * negative ones need no care. */
static inline uint64_t in_cells(const struct broad_layer *layer, int64_t coordinate)
{
    return (uint64_t)(coordinate * layer->per_step);
}

/* A column or a row. */
static inline uint32_t line_of(uint64_t cells)
{
    return (uint32_t)(cells >> 32);
}

/* Of the point that is `back` to the left of `point` and above it. It is not yet wrapped round the
 * table. */
static inline uint32_t cell_of(const struct broad_layer *layer, koma_vec point, koma_fixed back)
{
    return line_of(in_cells(layer, point.y) - in_cells(layer, back)) * layer->row_cells +
           line_of(in_cells(layer, point.x) - in_cells(layer, back));
}

/* The table grows with all the boxes, since those of the layers below look in it too. */
static void size_layer(struct broad_layer *layer, uint32_t members, uint32_t boxes,
                       koma_fixed width)
{
    uint32_t cells = LAYER_CELLS_MIN;
    while (cells < members + boxes)
        cells *= 2;
    const uint32_t cell_side = 2 * (uint32_t)layer->side;
    layer->per_step = UINT32_MAX / cell_side;
    layer->cell_mask = cells - 1;
    /* 3 modulo 8: a column then uses the whole table, and neighbours never share a cell. */
    layer->row_cells = ((uint32_t)width / cell_side + 7) / 8 * 8 + 3;
}

/* Sorts the boxes from `first` on into layers, and notes the longest side in each. The lowest takes
 * sides of up to `small`. */
static bool sort_by_size(struct broad *broad, uint32_t first, koma_fixed small)
{
    const struct box *boxes = broad->boxes.at;
    const uint32_t end = broad->boxes.count;
    memset(broad->layers, 0, sizeof broad->layers);
    for (uint32_t i = 0; i < BROAD_LAYERS; i++)
        broad->members[i].count = 0;
    if (!ARRAY_RESERVE(&broad->members[0], end + 1))
        return false;
    /* Most boxes are of the lowest layer, whose figures are kept in registers. */
    uint32_t *lowest = broad->members[0].at;
    koma_fixed lowest_side = 0;
    for (size_t i = first; i < end; i++) {
        const koma_fixed side = box_side(boxes[i]);
        if (side <= small) {
            lowest_side = max32(lowest_side, side);
            *lowest++ = (uint32_t)i;
            continue;
        }
        const uint32_t layer = layer_of(boxes[i]);
        broad->layers[layer].side = max32(broad->layers[layer].side, side);
        if (!ARRAY_PUSH(&broad->members[layer], (uint32_t)i))
            return false;
    }
    broad->members[0].count = (uint32_t)(lowest - broad->members[0].at);
    broad->layers[0].side = lowest_side;
    return true;
}

/* Sizes the layers for the boxes in them, and leaves their cells empty. The lowest is sized for
 * boxes of at least `least_side`. */
static bool lay_out(struct broad *broad, koma_fixed least_side, koma_fixed width)
{
    const uint32_t end = broad->boxes.count;
    broad->layers[0].side = max32(broad->layers[0].side, least_side);

    uint32_t cells = 0;
    for (uint32_t i = 0; i < BROAD_LAYERS; i++) {
        struct broad_layer *layer = &broad->layers[i];
        if (broad->members[i].count == 0)
            continue;
        size_layer(layer, broad->members[i].count, end, width);
        layer->first_cell = cells;
        cells += layer->cell_mask + 1;
    }
    if (!ARRAY_RESIZE(&broad->cells, cells + 1) ||
        !ARRAY_RESIZE(&broad->next, (size_t)end * LINKS_PER_BOX))
        return false;
    memset(broad->cells.at, UINT8_MAX, cells * sizeof *broad->cells.at);
    return true;
}

/* Puts a box at the head of its four lists. */
static inline void link_box(const struct broad_layer *layer, uint32_t *cells, uint32_t *next,
                            uint32_t index, koma_vec corner)
{
    const uint32_t first = cell_of(layer, corner, layer->side);
    uint32_t *links = &next[(size_t)index * LINKS_PER_BOX];
#pragma GCC unroll 4
    for (uint32_t i = 0; i < LINKS_PER_BOX; i++) {
        uint32_t *cell = &cells[(first + i / 2 * layer->row_cells + i % 2) & layer->cell_mask];
        links[i] = *cell;
        *cell = index * LINKS_PER_BOX + i;
    }
}

bool broad_index(struct broad *broad, koma_fixed width)
{
    /* However small the boxes, a query of a tile's size then searches just one list. */
    if (!sort_by_size(broad, 0, KOMA_TILE) || !lay_out(broad, KOMA_TILE, width))
        return false;
    /* From the last, so that each list is in order. */
    for (uint32_t i = broad->boxes.count; i-- > 0;) {
        const struct broad_layer *layer = &broad->layers[layer_of(broad->boxes.at[i])];
        link_box(layer, broad->cells.at + layer->first_cell, broad->next.at, i,
                 broad->boxes.at[i].min);
    }
    return true;
}

/* ---- Queries ---- */

static int compare_indices(const void *a, const void *b)
{
    return sign32((int64_t)(*(const uint32_t *)a) - *(const uint32_t *)b);
}

static void sort_indices(uint32_t *indices, uint32_t count)
{
    if (count > INSERTION_SORT_MAX) {
        sort_stably(indices, count, sizeof *indices, compare_indices);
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

/* A list has all that a box of the layer's size overlaps, if that box has its corner in the cell. A
 * larger box is covered by several such, and needs only every second line that their corners are
 * in, since a box is listed in two. */
static inline uint32_t lines_to_search(const struct broad_layer *layer, koma_fixed low,
                                       koma_fixed high)
{
    const int64_t last = (int64_t)high - layer->side;
    return last <= low
               ? 1
               : (line_of(in_cells(layer, last)) - line_of(in_cells(layer, low)) + 1) / 2 + 1;
}

/* Adds to `found` those of a list that overlap `box`. Each is written, and kept by adding 0 or 1.
 */
static inline void search_list(struct broad *broad, uint32_t link, struct box box)
{
    const struct box *boxes = broad->boxes.at;
    const uint32_t *next = broad->next.at;
    uint32_t *to = broad->found.at + broad->found.count;
    uint64_t work = 1;
    for (; link != NONE; link = next[link], work++) {
        *to = link / LINKS_PER_BOX;
        to += box_overlaps(box, boxes[link / LINKS_PER_BOX]);
    }
    broad->found.count = (uint32_t)(to - broad->found.at);
    broad->work += work;
}

/* Adds the number of lists that it searched to `lists`. */
static bool search_layer(struct broad *broad, uint32_t index, struct box box, uint32_t *lists)
{
    const struct broad_layer *layer = &broad->layers[index];
    const size_t members = broad->members[index].count;
    uint32_t columns = lines_to_search(layer, box.min.x, box.max.x);
    uint32_t rows = lines_to_search(layer, box.min.y, box.max.y);
    if ((uint64_t)columns * rows > layer->cell_mask / 2) {
        columns = layer->cell_mask / 2 + 1;
        rows = 1;
    }
    const uint32_t first = cell_of(layer, box.min, 0);
    const uint32_t *cells = broad->cells.at + layer->first_cell;
    *lists += columns * rows;
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            if (!ARRAY_RESERVE(&broad->found, broad->found.count + members))
                return false;
            const uint32_t cell = first + 2 * (row * layer->row_cells + column);
            search_list(broad, cells[cell & layer->cell_mask], box);
        }
    }
    return true;
}

bool broad_query(struct broad *broad, struct box box)
{
    index_array *found = &broad->found;
    found->count = 0;
    uint32_t lists = 0;
    for (uint32_t i = 0; i < BROAD_LAYERS; i++)
        if (broad->members[i].count && !search_layer(broad, i, box, &lists))
            return false;
    if (lists == 1)
        return true;
    sort_indices(found->at, found->count);
    /* A wide search can wrap round to a box that it has seen. */
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->count; i++)
        if (i == 0 || found->at[i] != found->at[i - 1])
            found->at[kept++] = found->at[i];
    found->count = kept;
    return true;
}

/* ---- Pairs ---- */

/* A box on its way down a list, looking for those that it overlaps. */
struct list_search {
    uint32_t box;
    uint32_t room; /* for more pairs, under the cap */
    size_t link;
};

/* Whether a box overlaps is a coin toss, so the pair is written, and kept by returning 0 or 1. */
ALWAYS_INLINE size_t try_pair(const struct box *boxes, struct box box, uint32_t index, size_t link,
                              bool own_layer, struct pair *pair)
{
    const size_t other = link / LINKS_PER_BOX;
    const size_t overlaps = axes_overlap(box, boxes[other]);
    const bool is_lower = own_layer || other < index;
    pair->low = is_lower ? (uint32_t)other : index;
    pair->high = is_lower ? index : (uint32_t)other;
    return overlaps;
}

/* Takes each search one link further. Returns how many are left. */
ALWAYS_INLINE size_t advance_searches(struct broad *broad, struct list_search *searches,
                                      size_t count, bool own_layer, pair_array *pairs)
{
    const struct box *boxes = broad->boxes.at;
    const uint32_t *next = broad->next.at;
    struct pair *found = pairs->at + pairs->count;
    struct list_search *left = searches;
    for (const struct list_search *from = searches; from < searches + count; from++) {
        const struct list_search search = *from;
        const size_t link = next[search.link];
        const size_t kept =
            try_pair(boxes, boxes[search.box], search.box, search.link, own_layer, found);
        found += kept;
        *left = (struct list_search){search.box, search.room - (uint32_t)kept, link};
        left += link != NONE;
    }
    pairs->count = (uint32_t)(found - pairs->at);
    broad->work += count;
    return (size_t)(left - searches);
}

/* Takes one search to the end of its list, or to the cap. */
ALWAYS_INLINE void finish_search(struct broad *broad, struct list_search search, bool own_layer,
                                 pair_array *pairs)
{
    const struct box *boxes = broad->boxes.at;
    const uint32_t *next = broad->next.at;
    const struct box box = boxes[search.box];
    struct pair *found = pairs->at + pairs->count;
    const struct pair *full = found + search.room;
    uint64_t work = 0;
    for (size_t link = search.link; link != NONE && found < full; link = next[link], work++)
        found += try_pair(boxes, box, search.box, link, own_layer, found);
    pairs->count = (uint32_t)(found - pairs->at);
    broad->work += work;
}

/* Pairs a batch with the boxes that a layer lists, which are no smaller. In its own layer each is
 * then listed, for those after it to find. */
ALWAYS_INLINE bool pair_batch(struct broad *broad, struct broad_layer layer, bool own_layer,
                              const uint32_t *batch, size_t size, pair_array *pairs)
{
    const struct box *boxes = broad->boxes.at;
    uint32_t *cells = broad->cells.at + layer.first_cell;
    uint32_t *next = broad->next.at;
    struct list_search searches[BATCH_BOXES];
    struct list_search *end = searches;
    for (const uint32_t *at = batch; at < batch + size; at++) {
        const uint32_t index = *at;
        const koma_vec corner = boxes[index].min;
        const size_t link = cells[cell_of(&layer, corner, 0) & layer.cell_mask];
        *end = (struct list_search){index, BROAD_PILE_MAX, link};
        end += link != NONE;
        if (own_layer)
            link_box(&layer, cells, next, index, corner);
    }
    size_t count = (size_t)(end - searches);
    if (!ARRAY_RESERVE(pairs, pairs->count + count * BROAD_PILE_MAX))
        return false;

    /* The end of a short list is hard to foresee, so all go on side by side for as long as each
     * round ends an eighth of them, and none can pass the cap. */
    for (size_t round = 0, before = SIZE_MAX; round < BROAD_PILE_MAX && count < before - before / 8;
         round++) {
        before = count;
        count = advance_searches(broad, searches, count, own_layer, pairs);
    }
    for (size_t i = 0; i < count; i++)
        finish_search(broad, searches[i], own_layer, pairs);
    return true;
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

bool broad_pairs(struct broad *broad, koma_fixed width, koma_fixed small, uint64_t work_max,
                 pair_array *pairs)
{
    if (!ARRAY_RESERVE(pairs, FEW_BOXES * FEW_BOXES / 2))
        return false;
    if (broad->boxes.count <= FEW_BOXES && pair_all(broad, pairs))
        return true;
    pairs->count = 0;
    if (!sort_by_size(broad, 1, small) || !lay_out(broad, KOMA_UNIT, width))
        return false;
    for (uint32_t own = BROAD_LAYERS; own-- > 0;) {
        const index_array members = broad->members[own];
        for (uint32_t first = 0; first < members.count && broad->work <= work_max;
             first += BATCH_BOXES) {
            const uint32_t *batch = members.at + first;
            const size_t size = batch_size(members.count - first, BATCH_BOXES);
            if (!pair_batch(broad, broad->layers[own], true, batch, size, pairs))
                return false;
            for (uint32_t layer = own + 1; layer < BROAD_LAYERS; layer++)
                if (broad->members[layer].count &&
                    !pair_batch(broad, broad->layers[layer], false, batch, size, pairs))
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
    for (uint32_t i = 0; i < BROAD_LAYERS; i++)
        ARRAY_FREE(&broad->members[i]);
}
