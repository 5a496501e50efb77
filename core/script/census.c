#include "core/script/census.h"

#include <string.h>

#include "core/base/random.h"
#include "core/map/tiles.h"

static bool counts(const struct sim *sim, uint32_t id)
{
    const struct actor *actor = sim_actor(sim, id);
    return (actor->flags & (ACTOR_ALIVE | ACTOR_UNBORN)) &&
           !(actor->flags & (ACTOR_HIDDEN | ACTOR_DOOMED)) &&
           actor->scene == sim->state.restartable.scene;
}

bool census_picks(const struct sim *sim, uint32_t id, struct who who)
{
    const struct traits *traits = sim_traits(sim, id);
    return who_matches(who, id, traits->kind, traits->tags) && counts(sim, id);
}

static void tally(const struct sim *sim, struct census *census, uint32_t id, int32_t by)
{
    const struct traits *traits = sim_traits(sim, id);
    if (traits->kind != NONE)
        census->kinds.at[traits->kind] += by;
    for (uint64_t tags = traits->tags; tags != 0; tags &= tags - 1)
        census->tags[__builtin_ctzll(tags)] += by;
}

static uint32_t chain_of(const struct census *census, koma_vec tile)
{
    return random_stream((uint32_t)tile.x, (uint32_t)tile.y) & (census->chains.count - 1);
}

static void relink(const struct sim *sim, struct census *census, uint32_t id, int32_t by)
{
    /* Spawning has outgrown the chains, so they are made anew when they are next needed. */
    census->located &= id < census->links.count;
    if (!census->located)
        return;
    struct tile_link *links = census->links.at;
    if (by > 0) {
        const uint32_t chain = chain_of(census, tile_of(sim_actor(sim, id)->at));
        links[id] = (struct tile_link){chain, NONE, census->chains.at[chain]};
    }
    const struct tile_link link = links[id];
    *(link.previous == NONE ? &census->chains.at[link.chain] : &links[link.previous].next) =
        by > 0 ? id : link.next;
    if (link.next != NONE)
        links[link.next].previous = by > 0 ? id : link.previous;
}

void census_change(const struct sim *sim, struct census *census, uint32_t id, int32_t by)
{
    if (!counts(sim, id))
        return;
    if (census->taken)
        tally(sim, census, id, by);
    relink(sim, census, id, by);
}

typedef void census_step(const struct sim *sim, struct census *census, uint32_t id, int32_t by);

static void add_all(const struct sim *sim, struct census *census, census_step *add)
{
    for (uint32_t i = 0; i < sim->scene_actors.count; i++)
        if (counts(sim, sim->scene_actors.at[i]))
            add(sim, census, sim->scene_actors.at[i], 1);
    for (uint32_t i = 0; i < sim->changed.count; i++)
        if ((sim_actor(sim, sim->changed.at[i])->flags & ACTOR_UNBORN) &&
            counts(sim, sim->changed.at[i]))
            add(sim, census, sim->changed.at[i], 1);
}

static bool locate(const struct sim *sim, struct census *census)
{
    uint32_t chains = 16;
    while (chains < 2 * (sim->scene_actors.count + sim->changed.count))
        chains *= 2;
    if (!ARRAY_RESIZE(&census->chains, chains) ||
        !ARRAY_RESIZE(&census->links, sim->state.actors.count + chains / 2))
        return false;
    memset(census->chains.at, UINT8_MAX, chains * sizeof *census->chains.at);
    census->located = true;
    add_all(sim, census, relink);
    return true;
}

struct tile_search census_search_tile(const struct sim *sim, struct census *census, koma_vec tile,
                                      const struct who *who)
{
    struct tile_search search = {NONE, 0, !census->located && !locate(sim, census)};
    if (search.failed)
        return search;
    for (uint32_t id = census->chains.at[chain_of(census, tile)]; id != NONE;
         id = census->links.at[id].next, search.looked_at++)
        if (id < search.found && vec_equal(tile_of(sim_actor(sim, id)->at), tile) &&
            (!who || census_picks(sim, id, *who)))
            search.found = id;
    return search;
}

bool census_reserve(struct census *census, const koma_map *map)
{
    return ARRAY_RESIZE(&census->kinds, map->kinds.count);
}

static bool take_census(const struct sim *sim, struct census *census)
{
    if (!census_reserve(census, sim->map))
        return false;
    census->taken = true;
    memset(census->tags, 0, sizeof census->tags);
    for (uint32_t i = 0; i < census->kinds.count; i++)
        census->kinds.at[i] = 0;
    add_all(sim, census, tally);
    return true;
}

int32_t census_count(const struct sim *sim, struct census *census, struct who who)
{
    if (who.kind == NONE && who.tag == NONE)
        return who.actor != NONE && counts(sim, who.actor);
    if (!census->taken && !take_census(sim, census))
        return -1;
    return who.kind != NONE ? census->kinds.at[who.kind] : census->tags[who.tag];
}

void census_free(struct census *census)
{
    ARRAY_FREE(&census->kinds);
    ARRAY_FREE(&census->chains);
    ARRAY_FREE(&census->links);
}
