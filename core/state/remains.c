#include "core/state/remains.h"

#include <string.h>

#include "core/state/actor.h"
#include "core/state/rules_changes.h"

enum {
    /* Small, because every snapshot copies the garbage too. */
    GARBAGE_ALLOWANCE = 16,
    /* A collection looks at so many values for each removal that has led up to it. */
    VALUES_PER_REMOVAL = 32,
};

struct remains_entry {
    uint32_t id, generation; /* as much of it as a value has */
    uint32_t index;
};

static uint64_t key_of_entry(const void *item)
{
    const struct remains_entry *entry = item;
    return (uint64_t)entry->id << 32 | entry->generation;
}

static const struct sorted_type ENTRIES = {sizeof(struct remains_entry), key_of_entry};

static struct actor_view view_at(const struct sim *sim, uint32_t index)
{
    const struct remains *remains = &sim->state.restartable.remains;
    return (struct actor_view){&remains->actors.at[index].actor,
                               remains->own_vars.at + (size_t)index * sim->map->own_vars.count};
}

/* There must be room for it, at or before where it is. */
static bool append(struct sim *sim, uint32_t id, struct actor_view view)
{
    struct remains *remains = &sim->state.restartable.remains;
    const uint32_t width = sim->map->own_vars.count;
    const struct remains_entry entry = {
        id, value_generation(actor_value(id, view.actor->generation, 0)), remains->actors.count};
    remains->actors.at[remains->actors.count++] =
        (struct removed_actor){.id = id, .actor = *view.actor};
    memmove(remains->own_vars.at + remains->own_vars.count, view.own_vars,
            width * sizeof(struct value));
    remains->own_vars.count += width;
    return sorted_put(&remains->index, &ENTRIES, &entry);
}

void remains_add(struct sim *sim, uint32_t from, uint32_t id)
{
    struct remains *remains = &sim->state.restartable.remains;
    const uint32_t count = remains->actors.count + 1;
    sim_allocated(sim, ARRAY_RESERVE(&remains->actors, count) &&
                           ARRAY_RESERVE(&remains->own_vars, own_var_values(sim->map, count)) &&
                           append(sim, id, actor_view_of(sim, from)));
}

static uint32_t index_of(const struct sim *sim, struct value value)
{
    const struct remains_entry wanted = {value_id(value), value_generation(value), 0};
    const struct remains_entry *entry =
        sorted_find(&sim->state.restartable.remains.index, &ENTRIES, key_of_entry(&wanted));
    return entry ? entry->index : NONE;
}

struct actor_view remains_find(const struct sim *sim, struct value value)
{
    const uint32_t id = value_id(value);
    if (value_type(value) != VALUE_ACTOR || actor_is_player(sim, id) ||
        !rules_have(sim, CHANGE_REMOVED_KEEP_VALUES))
        return (struct actor_view){0};
    if (actor_is_placed(sim, id) || value_actor_with(sim, value, ACTOR_DOOMED) != NONE)
        return actor_view_of(sim, id);
    const uint32_t index = index_of(sim, value);
    return index == NONE ? (struct actor_view){0} : view_at(sim, index);
}

/* ---- Finding those that are still named ---- */

static struct removed_actor *removed_at(const struct sim *sim, uint32_t index)
{
    return &sim->state.restartable.remains.actors.at[index];
}

static void meet_actor(struct remains_tour *tour, struct value actor)
{
    const uint32_t index = index_of(tour->sim, actor);
    if (index == NONE || removed_at(tour->sim, index)->is_named)
        return;
    removed_at(tour->sim, index)->is_named = true;
    removed_at(tour->sim, index)->next_unseen = tour->unseen;
    tour->unseen = index + 1;
}

static void meet_subject(struct remains_tour *tour, struct subject subject)
{
    if (subject.kind == SUBJECT_ACTOR)
        meet_actor(tour, actor_value(subject.index, subject.generation, subject.traits));
}

struct remains_tour remains_tour_start(const struct sim *sim)
{
    const struct restartable_state *now = &sim->state.restartable;
    struct remains_tour tour = {
        .sim = sim, .lists.heap = &now->heap, .looked_at = now->scripts.threads.count};
    for (uint32_t i = 0; now->remains.actors.count > 0 && i < now->scripts.threads.count; i++) {
        const struct thread *thread = &now->scripts.threads.at[i];
        if (thread->state == THREAD_ENDED)
            continue;
        meet_subject(&tour, thread->self);
        meet_subject(&tour, thread->other);
        meet_subject(&tour, thread->spawned);
    }
    return tour;
}

void remains_tour_meet(struct remains_tour *tour, struct items values)
{
    tour->looked_at += values.count;
    if (tour->sim->state.restartable.remains.actors.count == 0)
        return;
    for (uint32_t i = 0; i < values.count; i++) {
        const struct value value = values.at[i];
        if (value_type(value) == VALUE_ACTOR)
            meet_actor(tour, value);
        else if (value_type(value) == VALUE_LIST && value_heap(value) == HEAP_WORLD)
            tour_meet(&tour->lists, value);
    }
}

static bool take_unseen(struct remains_tour *tour, struct items *own_vars)
{
    if (!tour->unseen)
        return false;
    const uint32_t index = tour->unseen - 1;
    tour->unseen = removed_at(tour->sim, index)->next_unseen;
    *own_vars = (struct items){view_at(tour->sim, index).own_vars, tour->sim->map->own_vars.count};
    return true;
}

void remains_tour_finish(struct remains_tour *tour)
{
    for (struct items items; take_unseen(tour, &items) || tour_next(&tour->lists, &items);)
        remains_tour_meet(tour, items);
    tour_end(&tour->lists);
}

void remains_unmark(const struct sim *sim)
{
    for (uint32_t i = 0; i < sim->state.restartable.remains.actors.count; i++)
        removed_at(sim, i)->is_named = false;
}

struct sorted_cursor remains_first(const struct sim *sim)
{
    return sorted_from(&sim->state.restartable.remains.index, &ENTRIES, 0);
}

bool remains_next(const struct sim *sim, struct sorted_cursor *cursor, uint32_t *id,
                  struct actor_view *view)
{
    for (const struct remains_entry *entry; (entry = sorted_next(cursor));) {
        if (removed_at(sim, entry->index)->is_named) {
            *id = entry->id;
            *view = view_at(sim, entry->index);
            return true;
        }
    }
    return false;
}

bool remains_collect(struct sim *sim, const struct items *roots, uint32_t root_count)
{
    struct remains *remains = &sim->state.restartable.remains;
    struct remains_tour tour = remains_tour_start(sim);
    for (uint32_t i = 0; i < root_count; i++)
        remains_tour_meet(&tour, roots[i]);
    remains_tour_finish(&tour);

    const uint32_t count = remains->actors.count;
    bool allocated = true;
    remains->actors.count = remains->own_vars.count = 0;
    sorted_remove_range(&remains->index, &ENTRIES, 0, UINT64_MAX);
    for (uint32_t i = 0; i < count; i++)
        if (removed_at(sim, i)->is_named)
            allocated &= append(sim, removed_at(sim, i)->id, view_at(sim, i));
    const size_t due =
        2 * (size_t)remains->actors.count + GARBAGE_ALLOWANCE + tour.looked_at / VALUES_PER_REMOVAL;
    remains->due_count = due < REMAINS_MAX ? (uint32_t)due : REMAINS_MAX;
    return allocated;
}
