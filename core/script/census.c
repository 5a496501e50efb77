#include "core/script/census.h"

#include <string.h>

static bool counts(const koma_world *world, uint32_t id)
{
    const struct actor *actor = world_actor(world, id);
    return (actor->flags & (ACTOR_ALIVE | ACTOR_UNBORN)) &&
           !(actor->flags & (ACTOR_HIDDEN | ACTOR_DOOMED)) &&
           actor->scene == world->state.progress.scene;
}

void census_adjust(const koma_world *world, struct census *census, uint32_t id, int32_t by)
{
    if (!census->taken || !counts(world, id))
        return;
    const struct traits *traits = world_traits(world, id);
    if (traits->kind != NONE)
        census->kinds.at[traits->kind] += by;
    for (uint64_t tags = traits->tags; tags != 0; tags &= tags - 1)
        census->tags[__builtin_ctzll(tags)] += by;
}

static bool take_census(const koma_world *world, struct census *census)
{
    if (!ARRAY_RESIZE(&census->kinds, world->map->kinds.count))
        return false;
    census->taken = true;
    memset(census->tags, 0, sizeof census->tags);
    for (uint32_t i = 0; i < census->kinds.count; i++)
        census->kinds.at[i] = 0;
    for (uint32_t i = 0; i < world->cast.count; i++)
        census_adjust(world, census, world->cast.at[i], 1);
    for (uint32_t i = 0; i < world->changed.count; i++)
        if (world_actor(world, world->changed.at[i])->flags & ACTOR_UNBORN)
            census_adjust(world, census, world->changed.at[i], 1);
    return true;
}

int32_t census_count(const koma_world *world, struct census *census, struct who who)
{
    if (who.actor != NONE)
        return counts(world, who.actor);
    if (!census->taken && !take_census(world, census))
        return 0;
    return who.kind != NONE ? census->kinds.at[who.kind] : census->tags[who.tag];
}

void census_free(struct census *census)
{
    ARRAY_FREE(&census->kinds);
}
