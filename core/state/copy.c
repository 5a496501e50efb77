#include "core/state/copy.h"

#include <string.h>

#include "core/base/search.h"
#include "core/state/actor.h"

/* Each struct is copied by assignment, and then gets its own arrays back, filled. */
#define RESERVE(array) &&ARRAY_RESERVE(&to->array, from->array.count)
#define FILL(array) to->array = own.array, ARRAY_FILL(&to->array, &from->array);
#define FREE(array) ARRAY_FREE(&freed->array);
#define BYTES(array) bytes += from->array.capacity * sizeof *from->array.at;

#define RESTARTABLE_ARRAYS(X) \
    X(heap.objects)           \
    X(heap.items)             \
    X(scripts.registers)      \
    X(visits)                 \
    X(visit_touches)          \
    X(vars)                   \
    X(carried)                \
    X(carried_values)         \
    X(own_vars)               \
    X(entry_vars)             \
    X(remains.actors)         \
    X(remains.own_vars)       \
    X(remains.index.pages)    \
    X(remains.index.bytes)    \
    X(serials)                \
    X(walk_orders)            \
    X(contacts)               \
    X(parked)                 \
    X(scripts.threads)        \
    X(scripts.ending)         \
    X(cues.pages) X(cues.bytes) X(tile_edits.pages) X(tile_edits.bytes)

/* Those that `restart` leaves, and the actors. */
#define OTHER_ARRAYS(X) \
    X(actors)           \
    X(looks.bursts)     \
    X(looks.seen.pages) X(looks.seen.bytes) X(looks.seen_edits.pages) X(looks.seen_edits.bytes)

static bool restartable_reserve(struct restartable_state *to, const struct restartable_state *from)
{
    /* Even the items of empty lists need an address. */
    return ARRAY_RESERVE(&to->heap.items, from->heap.objects.count > 0) RESTARTABLE_ARRAYS(RESERVE);
}

static void restartable_fill(struct restartable_state *to, const struct restartable_state *from)
{
    const struct restartable_state own = *to;
    *to = *from;
    RESTARTABLE_ARRAYS(FILL)
}

static void restartable_free(struct restartable_state *freed)
{
    RESTARTABLE_ARRAYS(FREE)
}

static void window_fill(struct window *to, const struct window *from)
{
    const struct window own = *to;
    *to = *from;
    FILL(letters)
    FILL(choices)
}

static bool players_reserve(player_array *to, const player_array *from)
{
    assert(to->count <= from->count);
    if (!ARRAY_RESERVE(to, from->count))
        return false;
    for (uint32_t i = 0; i < from->count; i++)
        if ((i == to->count && !ARRAY_PUSH(to, (struct player){0})) ||
            !ARRAY_RESERVE(&to->at[i].window.letters, from->at[i].window.letters.count) ||
            !ARRAY_RESERVE(&to->at[i].window.choices, from->at[i].window.choices.count))
            return false;
    return true;
}

static void players_fill(const player_array *to, const player_array *from)
{
    for (uint32_t i = 0; i < from->count; i++) {
        const struct window own = to->at[i].window;
        to->at[i] = from->at[i];
        to->at[i].window = own;
        window_fill(&to->at[i].window, &from->at[i].window);
    }
}

static void players_free(player_array *players)
{
    for (uint32_t i = 0; i < players->count; i++) {
        ARRAY_FREE(&players->at[i].window.letters);
        ARRAY_FREE(&players->at[i].window.choices);
    }
    ARRAY_FREE(players);
}

static void point_fill(struct restart_point *to, const struct restart_point *from)
{
    restartable_fill(&to->restartable, &from->restartable);
    players_fill(&to->players, &from->players);
    to->actor_count = from->actor_count;
    ARRAY_FILL(&to->actors, &from->actors);
}

bool state_copy(struct state *to, const struct state *from)
{
    if (!players_reserve(&to->players, &from->players) ||
        !players_reserve(&to->restart_point.players, &from->restart_point.players) ||
        !restartable_reserve(&to->restartable, &from->restartable) ||
        !restartable_reserve(&to->restart_point.restartable, &from->restart_point.restartable) ||
        !(true OTHER_ARRAYS(RESERVE)) ||
        !ARRAY_RESERVE(&to->restart_point.actors, from->restart_point.actors.count))
        return false;

    const struct state own = *to;
    *to = *from;
    to->players = own.players;
    to->restartable = own.restartable;
    to->restart_point = own.restart_point;
    OTHER_ARRAYS(FILL)
    players_fill(&to->players, &from->players);
    restartable_fill(&to->restartable, &from->restartable);
    point_fill(&to->restart_point, &from->restart_point);
    return true;
}

void state_free(struct state *freed)
{
    OTHER_ARRAYS(FREE)
    ARRAY_FREE(&freed->restart_point.actors);
    players_free(&freed->players);
    players_free(&freed->restart_point.players);
    restartable_free(&freed->restartable);
    restartable_free(&freed->restart_point.restartable);
}

static size_t part_bytes(const struct restartable_state *from, const player_array *players)
{
    size_t bytes = players->capacity * sizeof *players->at;
    RESTARTABLE_ARRAYS(BYTES)
    for (uint32_t i = 0; i < players->count; i++)
        bytes += players->at[i].window.letters.capacity * sizeof(struct letter) +
                 players->at[i].window.choices.capacity * sizeof(struct choice);
    return bytes;
}

size_t state_bytes(const struct state *from)
{
    const struct restart_point *point = &from->restart_point;
    size_t bytes = part_bytes(&from->restartable, &from->players) +
                   part_bytes(&point->restartable, &point->players);
    OTHER_ARRAYS(BYTES)
    BYTES(restart_point.actors)
    return bytes;
}

static bool is_as_placed(const struct sim *sim, uint32_t id)
{
    if (!actor_is_placed(sim, id))
        return false;
    const struct actor placed = actor_as_placed(sim, id);
    return memcmp(&placed, sim_actor(sim, id), sizeof placed) == 0;
}

static bool id_is_before(const void *changed, const void *id)
{
    return ((const struct changed_actor *)changed)->id < *(const uint32_t *)id;
}

/* Brings the restart point up to date with the actors that have these ids. */
static bool keep_actors(struct sim *sim, struct span ids)
{
    struct restart_point *point = &sim->state.restart_point;
    const uint32_t end_id = ids.first + ids.count;
    const uint32_t first = SEARCH_SORTED(&point->actors, &ids.first, id_is_before);
    const uint32_t old_end = SEARCH_SORTED(&point->actors, &end_id, id_is_before);
    uint32_t end = first;
    for (uint32_t id = ids.first; id < end_id; id++)
        end += !is_as_placed(sim, id);
    const uint32_t count = point->actors.count - old_end + end;
    if (!ARRAY_RESERVE(&point->actors, count))
        return false;
    if (end != old_end)
        array_shift(point->actors.at, point->actors.count, old_end, end, sizeof *point->actors.at);
    point->actors.count = count;
    for (uint32_t id = ids.first, next = first; next < end; id++)
        if (!is_as_placed(sim, id))
            point->actors.at[next++] = (struct changed_actor){id, *sim_actor(sim, id)};
    return true;
}

static bool keep_unkept_actors(struct sim *sim)
{
    const koma_map *map = sim->map;
    const uint32_t count = sim->state.actors.count;
    if (sim->unkept.count == 0) {
        sim->state.restart_point.actors.count = 0;
        return keep_actors(sim, (struct span){0, count});
    }
    for (uint32_t i = 0; i < sim->unkept.count; i++)
        if (!keep_actors(sim, map->scenes.at[sim->unkept.at[i]].placements))
            return false;
    return keep_actors(sim, (struct span){0, map->seat_count}) &&
           keep_actors(sim, (struct span){map->placements.count, count - map->placements.count});
}

#ifndef NDEBUG
/* False if an actor of another scene has been changed other than by sim_actor_to_change. */
static bool all_actors_are_kept(const struct sim *sim)
{
    const struct restart_point *point = &sim->state.restart_point;
    uint32_t next = 0;
    for (uint32_t id = 0; id < sim->state.actors.count; id++) {
        const bool listed = next < point->actors.count && point->actors.at[next].id == id;
        if (listed ? memcmp(&point->actors.at[next++].actor, sim_actor(sim, id),
                            sizeof(struct actor)) != 0
                   : !is_as_placed(sim, id))
            return false;
    }
    return next == point->actors.count;
}
#endif

void restart_point_keep(struct sim *sim)
{
    const struct state *state = &sim->state;
    struct restart_point *point = &sim->state.restart_point;
    if (!sim_allocated(sim, restartable_reserve(&point->restartable, &state->restartable) &&
                                players_reserve(&point->players, &state->players)))
        return;
    restartable_fill(&point->restartable, &state->restartable);
    players_fill(&point->players, &state->players);
    point->actor_count = state->actors.count;
    if (!sim_allocated(sim, keep_unkept_actors(sim)))
        return;
    assert(all_actors_are_kept(sim));
    sim->unkept = (struct unkept_scenes){1, {(uint16_t)state->restartable.scene}};
}

/* Takes back the restartable state, but for the kept variables. */
static bool restartable_go_back(struct sim *sim)
{
    const koma_map *map = sim->map;
    struct restartable_state *now = &sim->state.restartable;
    value_array kept = {0};
    bool allocated = true;
    for (uint32_t i = 0; i < map->vars.count; i++)
        if (map->vars.at[i].kept)
            allocated &= ARRAY_PUSH(&kept, now->vars.at[i]);
    /* Their texts and lists are in the heap that is about to be replaced. */
    struct heap old = {0};
    if (kept.count > 0) {
        old = now->heap;
        now->heap = (struct heap){0};
    }
    allocated = allocated && restartable_reserve(now, &sim->state.restart_point.restartable);
    if (allocated) {
        restartable_fill(now, &sim->state.restart_point.restartable);
        allocated = heap_transfer(&now->heap, &old, (struct items){kept.at, kept.count});
    } else if (kept.count > 0) {
        const struct heap empty = now->heap;
        now->heap = old;
        old = empty;
    }
    for (uint32_t i = 0, next = 0; allocated && next < kept.count; i++)
        if (map->vars.at[i].kept)
            now->vars.at[i] = kept.at[next++];
    heap_free(&old);
    ARRAY_FREE(&kept);
    return allocated;
}

static void forget_undone_in(struct sim *sim, struct tour *tour, struct items values)
{
    for (struct value *value = values.at; value < values.at + values.count; value++)
        if (value_is_spawned(sim, *value) && value_actor(sim, *value) == NONE)
            *value = value_make(VALUE_NONE, 0);
        else if (value_type(*value) == VALUE_LIST && value_heap(*value) == HEAP_WORLD)
            tour_meet(tour, *value);
}

/* A kept variable may hold an actor whose spawning has been undone. The next to be spawned gets the
 * same id and generation, and must not be taken for it. */
static void forget_undone_spawns(struct sim *sim)
{
    struct restartable_state *now = &sim->state.restartable;
    struct tour tour = {.heap = &now->heap};
    for (uint32_t i = 0; i < sim->map->vars.count; i++)
        if (sim->map->vars.at[i].kept)
            forget_undone_in(sim, &tour, (struct items){&now->vars.at[i], 1});
    for (struct items items; tour_next(&tour, &items);)
        forget_undone_in(sim, &tour, items);
    tour_end(&tour);
}

void restart_point_go_back(struct sim *sim)
{
    struct state *state = &sim->state;
    const struct restart_point *point = &state->restart_point;
    if (!sim_allocated(sim, players_reserve(&state->players, &point->players) &&
                                restartable_go_back(sim)))
        return;
    for (uint32_t i = 0; i < state->players.count; i++) {
        struct player *player = sim_player(sim, i);
        /* The frontend may be holding Shift for it, and would not know of a change. */
        const bool dashing = player->control.dashing;
        player->control = point->players.at[i].control;
        player->control.dashing = dashing;
        player->joining = point->players.at[i].joining;
        player->is_new = point->players.at[i].is_new;
        player->entry_outfit = point->players.at[i].entry_outfit;
        player->attention = point->players.at[i].attention;
        player->vacated = point->players.at[i].vacated;
        window_fill(&player->window, &point->players.at[i].window);
    }

    state->actors.count = point->actor_count;
    for (uint32_t id = 0; id < sim->map->placements.count; id++)
        state->actors.at[id] = actor_as_placed(sim, id);
    for (uint32_t i = 0; i < point->actors.count; i++)
        state->actors.at[point->actors.at[i].id] = point->actors.at[i].actor;
    forget_undone_spawns(sim);
}
