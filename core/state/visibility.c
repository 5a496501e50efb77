/* Symmetric shadowcasting. Each quarter of the circle is scanned row by row, going outward, between
 * two slopes that opaque tiles narrow. */
#include "core/state/visibility.h"

#include "core/map/art.h"
#include "core/state/scene.h"

/* Tiles across for each tile outward, as a fraction. */
struct slope {
    int32_t across, outward;
};

struct quarter {
    struct visibility *visibility;
    const struct sim *sim;
    koma_vec from, outward, across;
    int32_t radius;
};

static inline void reveal(const struct quarter *quarter, koma_vec tile)
{
    const koma_vec away = vec_sub(tile, quarter->from);
    /* The half tile more keeps single tiles from sticking out of the circle's four ends. */
    if (vec_dot(away, away) <= (int64_t)quarter->radius * (quarter->radius + 1))
        quarter->visibility->rows[away.y + VISIBILITY_REACH_TILES] |=
            UINT64_C(1) << (away.x + VISIBILITY_REACH_TILES);
}

static void scan(const struct quarter *quarter, int32_t depth, struct slope start, struct slope end)
{
    if (depth > quarter->radius)
        return;
    const struct tile_art *arts = quarter->sim->map->art->tiles;
    const struct terrain terrain = terrain_of(quarter->sim);
    const int32_t first = divide_floor(2 * depth * start.across + start.outward, 2 * start.outward);
    const int32_t last = -divide_floor(end.outward - 2 * depth * end.across, 2 * end.outward);
    bool was_clear = false;
    for (int32_t i = first; i <= last; i++) {
        const koma_vec tile = {quarter->from.x + quarter->outward.x * depth + quarter->across.x * i,
                               quarter->from.y + quarter->outward.y * depth +
                                   quarter->across.y * i};
        const bool inside = (uint32_t)tile.x < terrain.columns && (uint32_t)tile.y < terrain.rows;
        const bool clear =
            inside &&
            !arts[terrain.tiles[(uint32_t)tile.y * terrain.columns + (uint32_t)tile.x]].opaque;
        const struct slope edge = {2 * i - 1, 2 * depth};
        if (clear && !was_clear && i > first)
            start = edge;
        if (!clear && was_clear)
            scan(quarter, depth + 1, start, edge);
        const bool centre_shows =
            i * start.outward >= depth * start.across && i * end.outward <= depth * end.across;
        if (clear ? centre_shows : inside)
            reveal(quarter, tile);
        was_clear = clear;
    }
    if (was_clear)
        scan(quarter, depth + 1, start, end);
}

void visibility_find(struct visibility *visibility, const struct sim *sim, koma_vec from,
                     int32_t radius)
{
    static const koma_vec WAYS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    assert(radius >= 0 && radius <= VISIBILITY_REACH_TILES);
    *visibility = (struct visibility){
        .corner = {from.x - VISIBILITY_REACH_TILES, from.y - VISIBILITY_REACH_TILES}};
    struct quarter quarter = {.visibility = visibility, .sim = sim, .from = from, .radius = radius};
    if (scene_has_tile(sim->scene, from))
        reveal(&quarter, from);
    for (size_t i = 0; i < LENGTH(WAYS); i++) {
        quarter.outward = WAYS[i];
        quarter.across = WAYS[(i + 1) % LENGTH(WAYS)];
        scan(&quarter, 1, (struct slope){-1, 1}, (struct slope){1, 1});
    }
}
