#include "core/world/query.h"

#include "core/base/search.h"
#include "core/collide/sweep.h"
#include "core/world/world.h"

enum {
    /* Indexing costs about as much as this many scans. */
    SCANS_BEFORE_INDEXING = 4,
    DRIFT_MAX = KOMA_TILE,
    /* No part of any actor lies this far outside its scene. */
    OUTSIDE_MAX = 2 * STRAY_MAX,
};

struct query {
    const koma_world *world;
    struct box area;
    koma_handle *found;
    uint32_t capacity, count;
};

struct query_index *query_index_create(void)
{
    return calloc(1, sizeof(struct query_index));
}

void query_index_destroy(struct query_index *index)
{
    if (!index)
        return;
    broad_free(&index->broad);
    ARRAY_FREE(&index->moved);
    free(index);
}

static bool id_is_before(const void *id, const void *other)
{
    return *(const uint32_t *)id < *(const uint32_t *)other;
}

static struct box bounds_of(const struct sim *sim, uint32_t id)
{
    return box_moved(sim_traits(sim, id)->shape.bounds, sim_actor(sim, id)->at);
}

void query_index_note_move(struct query_index *index, const struct sim *sim, uint32_t id)
{
    const uint32_t box = SEARCH_SORTED(&sim->scene_actors, &id, id_is_before);
    if (!index->built || box == sim->scene_actors.count || sim->scene_actors.at[box] != id)
        return;
    const koma_fixed drift =
        vec_extent(vec_sub(bounds_of(sim, id).min, index->broad.boxes.at[box].min));
    if (drift <= DRIFT_MAX) {
        index->drift = max32(index->drift, drift);
        return;
    }
    const uint32_t at = SEARCH_SORTED(&index->moved, &id, id_is_before);
    if (at < index->moved.count && index->moved.at[at] == id)
        return;
    /* Each query looks at all of the list, and a full one costs a new index. This evens the two. */
    const uint32_t most = square_root((uint64_t)SCANS_BEFORE_INDEXING * sim->scene_actors.count);
    index->built = index->moved.count < most && ARRAY_OPEN(&index->moved, at);
    if (index->built)
        index->moved.at[at] = id;
}

/* False if a scan is the better way, or memory has run out. */
static bool look_up(struct query_index *index, const struct sim *sim, struct box area)
{
    if (!index->built && index->scans < SCANS_BEFORE_INDEXING) {
        index->scans++;
        return false;
    }
    if (!index->built && ARRAY_RESIZE(&index->broad.boxes, sim->scene_actors.count)) {
        for (uint32_t i = 0; i < sim->scene_actors.count; i++)
            index->broad.boxes.at[i] = bounds_of(sim, sim->scene_actors.at[i]);
        index->moved.count = 0;
        index->drift = 0;
        index->built = broad_index(&index->broad, scene_size(sim->scene).x);
    }
    return index->built &&
           broad_query(&index->broad, box_widened(area, (koma_vec){index->drift, index->drift}));
}

static bool overlaps(const struct sim *sim, uint32_t id, struct box area)
{
    const struct box bounds = bounds_of(sim, id);
    if (!box_overlaps(area, bounds) || !actor_is_present(sim, id))
        return false;
    /* Only the part about the actor matters, and that is small enough for the narrow phase. */
    const koma_vec min = {max32(area.min.x, bounds.min.x - KOMA_UNIT),
                          max32(area.min.y, bounds.min.y - KOMA_UNIT)};
    const koma_vec max = {min32(area.max.x, bounds.max.x + KOMA_UNIT),
                          min32(area.max.y, bounds.max.y + KOMA_UNIT)};
    const struct body part = {{(max.x - min.x) / 2, (max.y - min.y) / 2}, false};
    const koma_vec centre = vec_add(min, part.half);
    return actor_sweep(sim, id, part, centre, centre) >= 0;
}

static void consider(struct query *query, uint32_t id)
{
    if (overlaps(&query->world->sim, id, query->area) && query->count++ < query->capacity)
        query->found[query->count - 1] = world_handle(query->world, id);
}

/* Goes through what the index found and what has moved since, in order of id and each once. */
static void consider_indexed(struct query *query, const struct query_index *index)
{
    const uint32_t *ids = query->world->sim.scene_actors.at;
    const index_array *found = &index->broad.found;
    for (uint32_t i = 0, k = 0; i < found->count || k < index->moved.count;) {
        const uint32_t indexed = i < found->count ? ids[found->at[i]] : NONE;
        const uint32_t moved = k < index->moved.count ? index->moved.at[k] : NONE;
        consider(query, indexed < moved ? indexed : moved);
        i += indexed <= moved;
        k += moved <= indexed;
    }
}

static koma_vec near_scene(const struct sim *sim, koma_vec at)
{
    const koma_vec size = scene_size(sim->scene);
    return (koma_vec){clamp32(at.x, -OUTSIDE_MAX, size.x + OUTSIDE_MAX),
                      clamp32(at.y, -OUTSIDE_MAX, size.y + OUTSIDE_MAX)};
}

uint32_t koma_world_query(const koma_world *world, koma_vec min, koma_vec max, koma_handle *found,
                          uint32_t capacity)
{
    const struct sim *sim = &world->sim;
    struct query query = {world, {near_scene(sim, min), near_scene(sim, max)}, found, capacity, 0};
    if (min.x > max.x || min.y > max.y)
        return 0;
    if (look_up(world->queries, sim, query.area))
        consider_indexed(&query, world->queries);
    else
        for (uint32_t i = 0; i < sim->scene_actors.count; i++)
            consider(&query, sim->scene_actors.at[i]);
    return query.count;
}
