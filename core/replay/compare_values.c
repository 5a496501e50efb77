#include "core/replay/compare_values.h"

#include "core/script/value_json.h"
#include "core/script/values.h"

enum {
    SHOWN_MAX_INDICES = 8,
    SHOWN_MAX_ITEMS = 80,
};

void value_comparison_free(struct value_comparison *comparison)
{
    ARRAY_FREE(&comparison->path);
    ARRAY_FREE(&comparison->seen);
    table_free(&comparison->by_objects);
}

static struct items items_in(const struct sim *sim, struct value *value)
{
    const struct heaps heaps = sim_heaps(sim);
    return value_items(&heaps, value);
}

/* Notes the pair if it is new. */
static bool was_seen(struct value_comparison *comparison, struct value_pair pair)
{
    struct table_search search = table_search(
        &comparison->by_objects, random_stream(pair.was.bits, (uint32_t)pair.now.bits));
    for (const uint32_t *index; (index = table_next(&search));)
        if (comparison->seen.at[*index].was.bits == pair.was.bits &&
            comparison->seen.at[*index].now.bits == pair.now.bits)
            return true;
    comparison->failed |=
        !ARRAY_PUSH(&comparison->seen, pair) ||
        !table_add(&comparison->by_objects, search.hash, comparison->seen.count - 1);
    return comparison->failed;
}

/* Worlds that have agreed so far have spawned in the same order. */
static bool places_agree(const struct value_comparison *comparison, struct value_pair pair)
{
    const struct sim *before = comparison->before;
    const struct sim *after = comparison->after;
    const uint32_t id = value_actor(before, pair.was);
    const uint32_t twin = value_actor(after, pair.now);
    if (id != NONE && twin != NONE)
        return twin == (actor_is_placed(before, id)
                            ? comparison->actors[id]
                            : id - before->map->placements.count + after->map->placements.count);
    const struct heaps heaps[] = {sim_heaps(before), sim_heaps(after)};
    struct location a;
    struct location b;
    const bool has_a = value_location(before, &heaps[0], pair.was, &a);
    const bool has_b = value_location(after, &heaps[1], pair.now, &b);
    if (!has_a || !has_b)
        return has_a == has_b;
    return id == twin && vec_equal(a.at, b.at) && a.is_pair == b.is_pair &&
           (a.is_pair || names_equal(word_of(map_name(before->map, NAME_SCENE, a.scene)),
                                     word_of(map_name(after->map, NAME_SCENE, b.scene))));
}

static bool both_are(struct value_pair pair, type_set types)
{
    return value_is(pair.was, types) && value_is(pair.now, types);
}

/* For all but two lists. */
static bool plainly_agree(struct value_comparison *comparison, struct value_pair pair)
{
    if (both_are(pair, ONLY(VALUE_WHOLE) | ONLY(VALUE_FRACTION)))
        return value_decimal(pair.was) == value_decimal(pair.now);
    if (!both_are(pair, ANY_TEXT))
        return both_are(pair, ANY_PLACE) && places_agree(comparison, pair);
    const struct items a = items_in(comparison->before, &pair.was);
    const struct items b = items_in(comparison->after, &pair.now);
    return a.count == b.count &&
           (was_seen(comparison, pair) || memcmp(a.at, b.at, a.count * sizeof *a.at) == 0);
}

/* False at a difference, which is then the end of the path. Two new lists stay on the path. */
static bool visit(struct value_comparison *comparison, struct value was, struct value now)
{
    const struct value_pair pair = {was, now, 0};
    const bool are_lists = both_are(pair, ANY_LIST);
    if (are_lists ? was_seen(comparison, pair) : plainly_agree(comparison, pair))
        return !comparison->failed;
    comparison->failed |= !ARRAY_PUSH(&comparison->path, pair);
    return are_lists && !comparison->failed;
}

bool values_agree(struct value_comparison *comparison, struct value was, struct value now)
{
    comparison->path.count = 0;
    bool agree = visit(comparison, was, now);
    while (agree && comparison->path.count > 0) {
        struct value_pair *lists = &comparison->path.at[comparison->path.count - 1];
        const struct items a = items_in(comparison->before, &lists->was);
        const struct items b = items_in(comparison->after, &lists->now);
        const uint32_t index = lists->next++;
        if (index < a.count && index < b.count)
            agree = visit(comparison, a.at[index], b.at[index]);
        else if ((agree = a.count == b.count))
            comparison->path.count--;
    }
    return agree;
}

void values_write_difference(const struct value_comparison *comparison, struct buffer *out)
{
    if (comparison->failed) {
        buffer_text(out, " is too large to compare in the memory that is left");
        return;
    }
    const uint32_t depth = comparison->path.count - 1;
    struct value_pair last = comparison->path.at[depth];
    for (uint32_t i = 0; i < depth && i < SHOWN_MAX_INDICES; i++)
        buffer_format(out, "[%u]", comparison->path.at[i].next - 1);
    buffer_text(out, depth > SHOWN_MAX_INDICES ? "..." : "");
    if (both_are(last, ANY_LIST)) {
        buffer_format(out, " had a length of %u, and now has %u",
                      items_in(comparison->before, &last.was).count,
                      items_in(comparison->after, &last.now).count);
        return;
    }
    buffer_text(out, " was ");
    value_json(out, comparison->before, last.was, &(uint32_t){SHOWN_MAX_ITEMS});
    buffer_text(out, ", and is now ");
    value_json(out, comparison->after, last.now, &(uint32_t){SHOWN_MAX_ITEMS});
}
