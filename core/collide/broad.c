#include "core/collide/broad.h"

#include <string.h>

enum {
    LAYER_CELLS_MIN = 16,
    NEIGHBOUR_CELLS = 4,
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

/* The column or row of a coordinate, counted from the lowest that there can be. */
static uint32_t line_of(const struct broad_layer *layer, koma_fixed coordinate)
{
    return (uint32_t)((uint64_t)((int64_t)coordinate - INT32_MIN) * layer->per_step >> 32);
}

static uint32_t *cell_at(const struct broad *broad, const struct broad_layer *layer,
                         uint32_t column, uint32_t row)
{
    return &broad->cells
                .at[layer->first_cell + ((row * layer->row_cells + column) & layer->cell_mask)];
}

static void size_layer(struct broad_layer *layer, koma_fixed width)
{
    uint32_t cells = LAYER_CELLS_MIN;
    while (cells < 2 * layer->count)
        cells *= 2;
    const uint32_t cell_side = 2 * (uint32_t)max32(layer->side, KOMA_UNIT);
    layer->per_step = UINT32_MAX / cell_side;
    layer->cell_mask = cells - 1;
    /* 3 or 5 modulo 8: a column then uses the whole table, and neighbours never share a cell. */
    layer->row_cells = ((uint32_t)width / cell_side + 7) / 8 * 8 + 3;
}

/* Sizes the layers for the boxes from `first` on, and leaves their cells empty. */
static bool lay_out(struct broad *broad, uint32_t first, koma_fixed width)
{
    struct broad_layer small = {0};
    memset(broad->layers, 0, sizeof broad->layers);
    for (uint32_t i = first; i < broad->boxes.count; i++) {
        const koma_fixed side = box_side(broad->boxes.at[i]);
        /* Most boxes are small, and counting those in a local is twice as quick. */
        if (side <= KOMA_TILE) {
            small.count++;
            small.side = max32(small.side, side);
            continue;
        }
        struct broad_layer *layer = &broad->layers[layer_of(broad->boxes.at[i])];
        layer->count++;
        layer->side = max32(layer->side, side);
    }
    broad->layers[0] = small;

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

static void link_box(struct broad *broad, const struct broad_layer *layer, uint32_t index)
{
    const koma_vec corner = broad->boxes.at[index].min;
    uint32_t *cell = cell_at(broad, layer, line_of(layer, corner.x), line_of(layer, corner.y));
    broad->next.at[index] = *cell;
    *cell = index + 1;
}

bool broad_index(struct broad *broad, koma_fixed width)
{
    if (!lay_out(broad, 0, width))
        return false;
    for (uint32_t i = 0; i < broad->boxes.count; i++)
        link_box(broad, &broad->layers[layer_of(broad->boxes.at[i])], i);
    return true;
}

/* Adds up to `most` of a cell's boxes that overlap `box`, highest first. */
static bool search_cell(struct broad *broad, uint32_t link, struct box box, uint32_t most,
                        index_array *found)
{
    for (; link && most > 0; link = broad->next.at[link - 1]) {
        broad->work++;
        if (!box_overlaps(box, broad->boxes.at[link - 1]))
            continue;
        if (!ARRAY_PUSH(found, link - 1))
            return false;
        most--;
    }
    return true;
}

/* Looks in every cell that could hold the corner of a box that overlaps `box`. */
static bool search_layer(struct broad *broad, const struct broad_layer *layer, struct box box,
                         uint32_t most, index_array *found)
{
    const uint32_t left = line_of(layer, box.min.x - layer->side);
    const uint32_t top = line_of(layer, box.min.y - layer->side);
    uint32_t columns = line_of(layer, box.max.x) - left + 1;
    uint32_t rows = line_of(layer, box.max.y) - top + 1;
    if ((uint64_t)columns * rows > layer->cell_mask) {
        columns = layer->cell_mask + 1;
        rows = 1;
    }
    broad->work += (uint64_t)columns * rows;
    for (uint32_t row = top; row < top + rows; row++)
        for (uint32_t column = left; column < left + columns; column++)
            if (!search_cell(broad, *cell_at(broad, layer, column, row), box, most, found))
                return false;
    return true;
}

static int compare_indices(const void *a, const void *b)
{
    return sign32((int64_t)(*(const uint32_t *)a) - *(const uint32_t *)b);
}

/* A wide search can wrap round to a cell that it has seen. */
static void sort_and_drop_repeats(index_array *found)
{
    if (found->count < 2)
        return;
    qsort(found->at, found->count, sizeof *found->at, compare_indices);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < found->count; i++)
        if (found->at[i] != found->at[kept - 1])
            found->at[kept++] = found->at[i];
    found->count = kept;
}

bool broad_query(struct broad *broad, struct box box, index_array *found)
{
    found->count = 0;
    for (uint32_t i = 0; i < BROAD_LAYERS; i++)
        if (broad->layers[i].count && !search_layer(broad, &broad->layers[i], box, NONE, found))
            return false;
    sort_and_drop_repeats(found);
    return true;
}

static bool pair_up(struct broad *broad, const struct broad_layer *layer, uint32_t index,
                    pair_array *pairs)
{
    uint32_t storage[NEIGHBOUR_CELLS * BROAD_PILE_MAX];
    index_array found = {storage, 0, LENGTH(storage)};
    search_layer(broad, layer, broad->boxes.at[index], BROAD_PILE_MAX, &found);
    if (found.count > BROAD_PILE_MAX)
        sort_and_drop_repeats(&found);
    for (uint32_t i = found.count > BROAD_PILE_MAX ? found.count - BROAD_PILE_MAX : 0;
         i < found.count; i++) {
        const uint32_t other = found.at[i];
        if (!ARRAY_PUSH(pairs,
                        other < index ? (struct pair){other, index} : (struct pair){index, other}))
            return false;
    }
    return true;
}

bool broad_pairs(struct broad *broad, koma_fixed width, uint64_t work_max, pair_array *pairs)
{
    pairs->count = 0;
    if (!lay_out(broad, 1, width))
        return false;
    const struct box *boxes = broad->boxes.at;
    for (uint32_t own = BROAD_LAYERS; own-- > 0;) {
        for (uint32_t i = 1;
             i < broad->boxes.count && broad->layers[own].count && broad->work <= work_max; i++) {
            if (layer_of(boxes[i]) != own)
                continue;
            if (box_overlaps(boxes[0], boxes[i]) && !ARRAY_PUSH(pairs, (struct pair){0, i}))
                return false;
            for (uint32_t layer = own; layer < BROAD_LAYERS; layer++)
                if (broad->layers[layer].count && !pair_up(broad, &broad->layers[layer], i, pairs))
                    return false;
            link_box(broad, &broad->layers[own], i);
        }
    }
    return true;
}

void broad_free(struct broad *broad)
{
    ARRAY_FREE(&broad->boxes);
    ARRAY_FREE(&broad->next);
    ARRAY_FREE(&broad->cells);
}
