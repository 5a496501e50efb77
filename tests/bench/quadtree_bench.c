/* Times the broad phase beside a linear quadtree, the usual choice for such games: the cells of all
 * levels in one array in Morton order, filled afresh each tick. Both must find the same pairs. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/collide/physics.h"
#include "core/state/scene.h"
#include "core/world/world.h"
#include "tests/bench/crowd.h"
#include "tests/bench/measure.h"

enum {
    DEPTHS = 3,
    ACTOR_TICKS = 3 * 1000 * 1000,
    SETTLING_TICKS = 60,
};

struct quadtree {
    const struct box *boxes;
    uint32_t depth, cells;
    uint32_t *heads; /* of each cell's list; links are an index plus one */
    bool *used;      /* the cell or one below it holds a box */
    uint32_t *next, *ancestors;
    pair_array pairs;
};

static uint32_t spread_bits(uint32_t bits)
{
    bits = (bits | bits << 8) & 0x00ff00ffU;
    bits = (bits | bits << 4) & 0x0f0f0f0fU;
    bits = (bits | bits << 2) & 0x33333333U;
    return (bits | bits << 1) & 0x55555555U;
}

static uint32_t morton(koma_vec point, uint64_t per_step)
{
    return spread_bits((uint32_t)(point.x * per_step >> 32)) |
           spread_bits((uint32_t)(point.y * per_step >> 32)) << 1;
}

static uint32_t cells_above(uint32_t level)
{
    return ((1U << 2 * level) - 1) / 3;
}

static struct quadtree quadtree_create(uint32_t depth, uint32_t boxes)
{
    const uint32_t cells = cells_above(depth + 1);
    struct quadtree tree = {.depth = depth,
                            .cells = cells,
                            .heads = calloc(cells, sizeof(uint32_t)),
                            .used = calloc(cells, sizeof(bool)),
                            .next = calloc(boxes, sizeof(uint32_t)),
                            .ancestors = calloc(boxes, sizeof(uint32_t))};
    require(tree.heads && tree.used && tree.next && tree.ancestors, "allocating");
    return tree;
}

static void quadtree_destroy(struct quadtree *tree)
{
    free(tree->heads);
    free(tree->used);
    free(tree->next);
    free(tree->ancestors);
    ARRAY_FREE(&tree->pairs);
}

/* The smallest cell that holds a box is where the codes of its corners first differ. */
static void fill(struct quadtree *tree, uint32_t count, koma_fixed side)
{
    const uint64_t per_step = ((uint64_t)1 << (32 + tree->depth)) / ((uint64_t)side + 1);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t code = morton(tree->boxes[i].min, per_step);
        const uint32_t differ = code ^ morton(tree->boxes[i].max, per_step);
        const uint32_t up = differ ? (33 - __builtin_clz(differ)) / 2 : 0;
        uint32_t cell = cells_above(tree->depth - up) + (code >> 2 * up);
        tree->next[i] = tree->heads[cell];
        tree->heads[cell] = i + 1;
        for (; !tree->used[cell]; cell = cell ? (cell - 1) / 4 : 0)
            tree->used[cell] = true;
    }
}

/* Pairs a cell's boxes with the `held` of its ancestors, and empties it for the next tick. */
static void visit(struct quadtree *tree, uint32_t cell, uint32_t held)
{
    for (uint32_t link = tree->heads[cell]; link; link = tree->next[link - 1]) {
        const uint32_t a = link - 1;
        for (uint32_t i = 0; i < held; i++) {
            const uint32_t b = tree->ancestors[i];
            if (box_overlaps(tree->boxes[a], tree->boxes[b]))
                require(ARRAY_PUSH(&tree->pairs, a < b ? (struct pair){a, b} : (struct pair){b, a}),
                        "allocating");
        }
        tree->ancestors[held++] = a;
    }
    tree->heads[cell] = 0;
    tree->used[cell] = false;
    for (uint32_t child = 4 * cell + 1; child <= 4 * cell + 4 && child < tree->cells; child++)
        if (tree->used[child])
            visit(tree, child, held);
}

static int compare_pairs(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct pair));
}

static bool same_pairs(pair_array *a, pair_array *b)
{
    if (a->count == 0 || a->count != b->count)
        return a->count == b->count;
    qsort(a->at, a->count, sizeof *a->at, compare_pairs);
    qsort(b->at, b->count, sizeof *b->at, compare_pairs);
    return memcmp(a->at, b->at, a->count * sizeof *a->at) == 0;
}

/* On the boxes of the last tick, less what reading the clock costs. */
static void race(koma_world *world, struct quadtree *trees, double *grid_seconds,
                 double *tree_seconds)
{
    struct physics *physics = &world->physics;
    const uint32_t count = physics->paths.boxes.count;
    const koma_fixed side = scene_size(world->sim.scene).x;
    double start = cpu_seconds();
    const double clock_seconds = cpu_seconds() - start;

    start = cpu_seconds();
    require(broad_pairs(&physics->paths, side, BROAD_SMALL_SIDE, UINT64_MAX, &physics->pairs),
            "allocating");
    *grid_seconds += cpu_seconds() - start - clock_seconds;
    for (uint32_t i = 0; i < DEPTHS; i++) {
        start = cpu_seconds();
        trees[i].boxes = physics->paths.boxes.at;
        trees[i].pairs.count = 0;
        fill(&trees[i], count, side);
        visit(&trees[i], 0, 0);
        tree_seconds[i] += cpu_seconds() - start - clock_seconds;
        require(same_pairs(&trees[i].pairs, &physics->pairs), "finding the same pairs");
    }
}

static void compare(int32_t actors)
{
    struct crowd crowd = crowd_create(actors);
    koma_map *map = NULL;
    koma_world *world = open_world(crowd_write_map(&crowd), &map);

    /* The tree is tried at three depths, about one actor to a leaf, and the best counts. */
    struct quadtree trees[DEPTHS];
    for (uint32_t i = 0; i < DEPTHS; i++)
        trees[i] = quadtree_create((32 - __builtin_clz(actors)) / 2 + i, actors);
    const int32_t ticks = ACTOR_TICKS / actors;
    double grid = 0;
    double tree[DEPTHS] = {0};
    for (int32_t tick = -SETTLING_TICKS; tick < ticks; tick++) {
        koma_world_step(world);
        if (tick >= 0)
            race(world, trees, &grid, tree);
    }
    const double best = fmin(tree[0], fmin(tree[1], tree[2]));
    printf("%8d %8.1f %9.1f %6.1fx\n", actors, grid * 1e9 / actors / ticks,
           best * 1e9 / actors / ticks, best / grid);

    for (uint32_t i = 0; i < DEPTHS; i++)
        quadtree_destroy(&trees[i]);
    koma_world_destroy(world);
    koma_map_destroy(map);
    crowd_destroy(&crowd);
}

int main(void)
{
    printf("The broad phase alone; ns of CPU an actor-tick\n%8s %8s %9s %7s\n", "actors", "koma",
           "quadtree", "ratio");
    for (size_t i = 0; i < LENGTH(CROWD_SIZES); i++)
        compare(CROWD_SIZES[i]);
    return 0;
}
