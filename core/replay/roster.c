#include "core/replay/roster.h"

#include "core/base/fixed.h"
#include "core/base/search.h"
#include "core/world/actor.h"

struct roster_entry {
    uint32_t scene, kind;
    koma_vec at;
    uint32_t id;
    uint32_t claimed; /* in the first of a run of entries that are alike: how many of them */
};

static int compare_places(const struct roster_entry *a, const struct roster_entry *b)
{
    if (a->scene != b->scene)
        return a->scene < b->scene ? -1 : 1;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return sign32(a->at.y != b->at.y ? (int64_t)a->at.y - b->at.y : (int64_t)a->at.x - b->at.x);
}

static int compare_entries(const void *left, const void *right)
{
    const struct roster_entry *a = left;
    const struct roster_entry *b = right;
    const int order = compare_places(a, b);
    return order ? order : sign32((int64_t)a->id - b->id);
}

static bool place_is_before(const void *entry, const void *other)
{
    return compare_places(entry, other) < 0;
}

bool roster_init(struct roster *roster, const koma_map *map)
{
    *roster = (struct roster){0};
    for (uint32_t scene = 0; scene < map->scenes.count; scene++) {
        const struct span placed = map->scenes.at[scene].placements;
        for (uint32_t id = placed.first; id < placed.first + placed.count; id++) {
            const struct placement *placement = &map->placements.at[id];
            const struct roster_entry entry = {scene, map->traits.at[placement->traits].kind,
                                               placement->at, id, 0};
            if (!placement->name && !ARRAY_PUSH(&roster->entries, entry))
                return false;
        }
    }
    if (roster->entries.count > 0)
        qsort(roster->entries.at, roster->entries.count, sizeof *roster->entries.at,
              compare_entries);
    return true;
}

void roster_free(struct roster *roster)
{
    ARRAY_FREE(&roster->entries);
}

uint32_t roster_claim(struct roster *roster, uint32_t scene, uint32_t kind, koma_vec at)
{
    const struct roster_entry wanted = {.scene = scene, .kind = kind, .at = at};
    struct roster_entry *entries = roster->entries.at;
    const uint32_t count = roster->entries.count;
    const uint32_t first = SEARCH_SORTED(&roster->entries, &wanted, place_is_before);
    const uint32_t next = first < count ? first + entries[first].claimed : count;
    if (next == count || compare_places(&entries[next], &wanted) != 0)
        return NONE;
    entries[first].claimed++;
    return entries[next].id;
}

void roster_write_name(const koma_world *world, uint32_t id, struct buffer *out)
{
    const char *name = actor_name(world, id);
    buffer_text(out, *name ? name : actor_kind_name(world, id));
    if (*name)
        return;
    if (roster_is_placed(world, id)) {
        const koma_vec at = world->map->placements.at[id].at;
        buffer_text(out, "@");
        buffer_fixed(out, at.x);
        buffer_text(out, ",");
        buffer_fixed(out, at.y);
    } else {
        buffer_text(out, "#");
        buffer_integer(out, id);
    }
}
