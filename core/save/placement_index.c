#include "core/save/placement_index.h"

#include "core/base/fixed.h"
#include "core/base/search.h"
#include "core/base/sort.h"
#include "core/state/actor.h"

struct placement_entry {
    uint32_t scene, kind;
    koma_vec at;
    uint32_t id;
    uint32_t claimed; /* in the first of a run of entries that are alike: how many of them */
};

static int compare_places(const struct placement_entry *a, const struct placement_entry *b)
{
    if (a->scene != b->scene)
        return sign32((int64_t)a->scene - b->scene);
    if (a->kind != b->kind)
        return sign32((int64_t)a->kind - b->kind);
    return sign32(a->at.y != b->at.y ? (int64_t)a->at.y - b->at.y : (int64_t)a->at.x - b->at.x);
}

static int compare_entries(const void *left, const void *right)
{
    const struct placement_entry *a = left;
    const struct placement_entry *b = right;
    const int order = compare_places(a, b);
    return order ? order : sign32((int64_t)a->id - b->id);
}

static bool place_is_before(const void *entry, const void *other)
{
    return compare_places(entry, other) < 0;
}

bool placement_index_init(struct placement_index *placements, const koma_map *map)
{
    *placements = (struct placement_index){0};
    for (uint32_t scene = 0; scene < map->scenes.count; scene++) {
        const struct span placed = map->scenes.at[scene].placements;
        for (uint32_t id = placed.first; id < placed.first + placed.count; id++) {
            const struct placement *placement = &map->placements.at[id];
            const struct placement_entry entry = {scene, map->traits.at[placement->traits].kind,
                                                  placement->at, id, 0};
            if (!placement->name && !ARRAY_PUSH(&placements->entries, entry))
                return false;
        }
    }
    sort_stably(placements->entries.at, placements->entries.count, sizeof *placements->entries.at,
                compare_entries);
    return true;
}

void placement_index_free(struct placement_index *placements)
{
    ARRAY_FREE(&placements->entries);
}

uint32_t placement_index_claim(struct placement_index *placements, uint32_t scene, uint32_t kind,
                               koma_vec at)
{
    const struct placement_entry wanted = {.scene = scene, .kind = kind, .at = at};
    struct placement_entry *entries = placements->entries.at;
    const uint32_t count = placements->entries.count;
    const uint32_t first = SEARCH_SORTED(&placements->entries, &wanted, place_is_before);
    const uint32_t next = first < count ? first + entries[first].claimed : count;
    if (next == count || compare_places(&entries[next], &wanted) != 0)
        return NONE;
    entries[first].claimed++;
    return entries[next].id;
}

uint32_t placement_index_find(const struct placement_index *placements, uint32_t scene,
                              uint32_t kind, koma_vec at, uint32_t twin)
{
    const struct placement_entry wanted = {.scene = scene, .kind = kind, .at = at};
    const uint32_t first = SEARCH_SORTED(&placements->entries, &wanted, place_is_before);
    if (twin >= placements->entries.count - first)
        return NONE;
    const struct placement_entry *entry = &placements->entries.at[first + twin];
    return compare_places(entry, &wanted) == 0 ? entry->id : NONE;
}

void placement_index_twins(const struct placement_index *placements, uint32_t *twins)
{
    const struct placement_entry *entries = placements->entries.at;
    for (uint32_t i = 0, twin = 0; i < placements->entries.count; i++) {
        twin = i > 0 && compare_places(&entries[i - 1], &entries[i]) == 0 ? twin + 1 : 0;
        twins[entries[i].id] = twin;
    }
}

void actor_write_name(const struct sim *sim, uint32_t id, struct buffer *out)
{
    const char *name = actor_name(sim, id);
    buffer_text(out, *name ? name : actor_kind_name(sim, id));
    if (*name)
        return;
    if (actor_is_placed(sim, id)) {
        const koma_vec at = sim->map->placements.at[id].at;
        buffer_text(out, "@");
        buffer_fixed(out, at.x);
        buffer_text(out, ",");
        buffer_fixed(out, at.y);
    } else {
        buffer_text(out, "#");
        buffer_integer(out, id);
    }
}
