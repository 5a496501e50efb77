/* Questions about contacts. */
#ifndef KOMA_STATE_CONTACT_H
#define KOMA_STATE_CONTACT_H

#include "core/base/search.h"
#include "core/state/sim.h"

/* Contacts are sorted by this. */
static inline uint64_t contact_key(const struct contact *contact)
{
    return (uint64_t)contact->self << 32 | contact->other;
}

static inline uint64_t contact_key_between(uint32_t a, uint32_t b)
{
    return contact_key(&(struct contact){.self = a < b ? a : b, .other = a < b ? b : a});
}

/* One that has ended may be followed by a new one with the same key, so it counts as before it. */
static inline bool contact_is_before(const void *item, const void *key)
{
    const struct contact *contact = item;
    const uint64_t wanted = *(const uint64_t *)key;
    return contact_key(contact) < wanted ||
           (contact_key(contact) == wanted && contact->phase == KOMA_ENDED);
}

/* The index of the contact with that key that has not ended, or NONE. */
static inline uint32_t contacts_find(const contact_array *contacts, uint64_t key)
{
    const uint32_t index = SEARCH_SORTED(contacts, &key, contact_is_before);
    return index < contacts->count && contact_key(&contacts->at[index]) == key ? index : NONE;
}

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
