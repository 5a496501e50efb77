#include "core/script/census.h"

#include <string.h>

#include "core/script/subject.h"

static bool counts(const koma_world *world, uint32_t id)
{
    const struct actor *actor = world_actor(world, id);
    return (actor->flags & (ACTOR_ALIVE | ACTOR_UNBORN)) &&
           !(actor->flags & (ACTOR_HIDDEN | ACTOR_DOOMED)) &&
           actor->scene == world->state.progress.scene;
}

/* The cast, and then the unborn. Start with `*cursor` at 0, and stop at NONE. */
static uint32_t next_candidate(const koma_world *world, uint32_t *cursor)
{
    if (*cursor < world->cast.count)
        return world->cast.at[(*cursor)++];
    while (*cursor - world->cast.count < world->changed.count) {
        const uint32_t id = world->changed.at[(*cursor)++ - world->cast.count];
        if (world_actor(world, id)->flags & ACTOR_UNBORN)
            return id;
    }
    return NONE;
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

static void take_census(const koma_world *world, struct census *census)
{
    census->taken = true;
    memset(census->tags, 0, sizeof census->tags);
    for (uint32_t i = 0; i < census->kinds.count; i++)
        census->kinds.at[i] = 0;
    for (uint32_t cursor = 0, id; (id = next_candidate(world, &cursor)) != NONE;)
        census_adjust(world, census, id, 1);
}

int32_t census_count(const koma_world *world, struct census *census, struct who who)
{
    if (who.actor != NONE)
        return counts(world, who.actor);
    if (who.kind != NONE)
        who.tag = NONE;
    if (census) {
        if (!census->taken)
            take_census(world, census);
        return who.kind != NONE ? census->kinds.at[who.kind] : census->tags[who.tag];
    }
    int32_t count = 0;
    for (uint32_t cursor = 0, id; (id = next_candidate(world, &cursor)) != NONE;)
        count += counts(world, id) && subject_is(world->map, subject_of_actor(world, id), who);
    return count;
}
