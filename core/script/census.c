#include "core/script/census.h"

#include <string.h>

static bool counts(const struct sim *sim, uint32_t id)
{
    const struct actor *actor = sim_actor(sim, id);
    return (actor->flags & (ACTOR_ALIVE | ACTOR_UNBORN)) &&
           !(actor->flags & (ACTOR_HIDDEN | ACTOR_DOOMED)) &&
           actor->scene == sim->state.restartable.scene;
}

void census_adjust(const struct sim *sim, struct census *census, uint32_t id, int32_t by)
{
    if (!census->taken || !counts(sim, id))
        return;
    const struct traits *traits = sim_traits(sim, id);
    if (traits->kind != NONE)
        census->kinds.at[traits->kind] += by;
    for (uint64_t tags = traits->tags; tags != 0; tags &= tags - 1)
        census->tags[__builtin_ctzll(tags)] += by;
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
    for (uint32_t i = 0; i < sim->scene_actors.count; i++)
        census_adjust(sim, census, sim->scene_actors.at[i], 1);
    for (uint32_t i = 0; i < sim->changed.count; i++)
        if (sim_actor(sim, sim->changed.at[i])->flags & ACTOR_UNBORN)
            census_adjust(sim, census, sim->changed.at[i], 1);
    return true;
}

int32_t census_count(const struct sim *sim, struct census *census, struct who who)
{
    if (who.actor != NONE)
        return counts(sim, who.actor);
    if (!census->taken && !take_census(sim, census))
        return 0;
    return who.kind != NONE ? census->kinds.at[who.kind] : census->tags[who.tag];
}

void census_free(struct census *census)
{
    ARRAY_FREE(&census->kinds);
}
