/* The actors and tiles that scripts are about. */
#ifndef KOMA_SCRIPT_SUBJECT_H
#define KOMA_SCRIPT_SUBJECT_H

#include "core/map/program.h"
#include "core/state/actor.h"

static inline struct subject subject_of_actor(const struct sim *sim, uint32_t id)
{
    const struct actor *actor = sim_actor(sim, id);
    return (struct subject){.kind = SUBJECT_ACTOR,
                            .index = id,
                            .generation = actor->generation,
                            .traits = actor->traits};
}

/* In the current scene, as it was when it had that symbol. */
static inline struct subject subject_of_tile(const struct sim *sim, uint32_t index, uint8_t symbol)
{
    return (struct subject){.kind = SUBJECT_TILE,
                            .symbol = symbol,
                            .scene = (uint16_t)sim->state.restartable.scene,
                            .index = index};
}

/* The id of a subject that is an actor and still exists, or NONE. */
static inline uint32_t subject_actor(const struct sim *sim, struct subject subject)
{
    if (subject.kind != SUBJECT_ACTOR)
        return NONE;
    return actor_resolve(sim, (struct actor_ref){subject.index, subject.generation});
}

static inline bool has_tag(uint64_t tags, uint32_t tag)
{
    return tag != NONE && (tags >> tag & 1);
}

bool subject_is(const koma_map *map, struct subject subject, struct who who);

#endif
