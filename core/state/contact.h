/* Questions about one contact. */
#ifndef KOMA_STATE_CONTACT_H
#define KOMA_STATE_CONTACT_H

#include "core/state/sim.h"

/* Whether it has begun and has not ended. */
static inline bool contact_stands(const struct contact *contact)
{
    return contact->phase != KOMA_ENDED && !contact->waiting && contact->start != CONTACT_SKIPPED;
}

/* The tags that its tile had when touched, or none if it is not with a tile. */
static inline uint64_t contact_tile_tags(const struct sim *sim, const struct contact *contact)
{
    return contact->other >= CONTACT_TILE ? sim->map->tiles[contact->surface].tags : 0;
}

/* The tags of all the tiles that an actor is touching, from the contact at `first` on. */
static inline uint64_t contacts_tile_tags(const struct sim *sim, uint32_t id, uint32_t first)
{
    const contact_array *contacts = &sim->state.restartable.contacts;
    uint64_t tags = 0;
    for (uint32_t i = first; i < contacts->count && contacts->at[i].self <= id; i++)
        if (contacts->at[i].self == id && contact_stands(&contacts->at[i]))
            tags |= contact_tile_tags(sim, &contacts->at[i]);
    return tags;
}

#endif
