#include "core/collide/contacts.h"

#include <string.h>

#include "core/state/actor.h"

enum {
    INSERTION_SORT_MAX = 128
};

/* Ends a sorted list, and saves checking for its end. */
static const struct contact LAST_CONTACT = {.self = NONE, .other = NONE};

bool contacts_make_room(struct physics *physics)
{
    contact_array *touches = &physics->touches;
    if (touches->count >= PHYSICS_CONTACTS_MAX)
        return sim_fail(physics->sim, KOMA_OVER_LIMIT, 0, "more than %d touches in one tick",
                        PHYSICS_CONTACTS_MAX);
    return sim_allocated(physics->sim, ARRAY_RESERVE(touches, touches->count + 1));
}

static inline uint64_t key_of(const struct contact *contact)
{
    return (uint64_t)contact->self << 32 | contact->other;
}

static int compare_contacts(const void *a, const void *b)
{
    return (key_of(a) > key_of(b)) - (key_of(a) < key_of(b));
}

static void insertion_sort(struct contact *contacts, uint32_t count)
{
    for (struct contact *next = contacts + 1; next < contacts + count; next++) {
        if (key_of(next - 1) <= key_of(next))
            continue;
        const struct contact moved = *next;
        struct contact *to = next;
        for (; to > contacts && key_of(to - 1) > key_of(&moved); to--)
            *to = to[-1];
        *to = moved;
    }
}

/* A counting sort by `self` leaves so little disorder that an insertion sort ends it. */
static bool sort_touches(struct physics *physics, uint32_t actor_count)
{
    const struct contact *touches = physics->touches.at;
    const uint32_t count = physics->touches.count;
    uint32_t shift = 0;
    while (actor_count >> shift > 2 * count)
        shift++;
    const uint32_t bucket_count = (actor_count >> shift) + 1;
    if (!ARRAY_RESIZE(&physics->buckets, bucket_count + 1) ||
        !ARRAY_RESERVE(&physics->sorted, count + 1))
        return false;

    uint32_t *starts = memset(physics->buckets.at, 0, (bucket_count + 1) * sizeof *starts);
    struct contact *sorted = physics->sorted.at;
    uint32_t fullest = 0;
    for (uint32_t i = 0; i < count; i++)
        fullest |= ++starts[touches[i].self >> shift];
    for (uint32_t i = 0, total = 0; i <= bucket_count; i++)
        starts[i] = total += starts[i];
    for (uint32_t i = count; i-- > 0;)
        sorted[--starts[touches[i].self >> shift]] = touches[i];

    for (uint32_t i = 0; fullest >= INSERTION_SORT_MAX && i < bucket_count; i++)
        if (starts[i + 1] - starts[i] >= INSERTION_SORT_MAX)
            qsort(sorted + starts[i], starts[i + 1] - starts[i], sizeof *sorted, compare_contacts);
    insertion_sort(sorted, count);
    sorted[count] = LAST_CONTACT;
    physics->sorted.count = count;
    return true;
}

/* Takes the touches with the key of the first, and returns the one after them. Their normals add
 * up, as in a corner. */
static inline const struct contact *take_touch(const struct contact *first, struct contact *taken)
{
    const struct contact *next = first + 1;
    *taken = *first;
    if (key_of(next) != key_of(first))
        return next;
    int64_t x = first->normal.x;
    int64_t y = first->normal.y;
    for (; key_of(next) == key_of(first); next++) {
        x += next->normal.x;
        y += next->normal.y;
    }
    taken->normal = vec_direction(
        (koma_vec){(koma_fixed)(x / (next - first)), (koma_fixed)(y / (next - first))});
    return next;
}

/* While a player's window is open, its contacts neither begin nor end. Those that would have begun
 * wait, and begin when it closes. False if the contact is to be dropped. */
static bool hold_back(const struct physics *physics, struct contact *contact, bool was_waiting)
{
    const bool open = actor_is_talking(physics->sim, contact->self);
    const bool gone =
        contact->other < CONTACT_WALL && !actor_is_present(physics->sim, contact->other);
    contact->waiting = open && (was_waiting || contact->phase == KOMA_BEGAN);
    if (gone)
        return !was_waiting;
    if (open)
        contact->phase = KOMA_LASTS;
    else if (was_waiting)
        contact->phase = KOMA_BEGAN;
    return true;
}

/* Both lists end in a contact whose key is higher than any other. */
static uint32_t merge(const struct physics *physics, const struct contact *old,
                      const struct contact *fresh, struct contact *merged)
{
    const uint32_t players = physics->sim->state.players.count;
    struct contact *to = merged;
    for (;;) {
        while (old->phase == KOMA_ENDED)
            old++;
        const uint64_t old_key = key_of(old);
        const uint64_t fresh_key = key_of(fresh);
        bool was_waiting = false;
        if (fresh_key > old_key) {
            was_waiting = old->waiting;
            *to = *old++;
            to->phase = KOMA_ENDED;
        } else if (fresh->self != NONE) {
            const bool lasts = old_key == fresh_key;
            was_waiting = lasts & old->waiting;
            old += lasts;
            fresh = take_touch(fresh, to);
            to->phase = lasts ? KOMA_LASTS : KOMA_BEGAN;
        } else {
            return (uint32_t)(to - merged);
        }
        to += to->self >= players || hold_back(physics, to, was_waiting);
    }
}

void contacts_commit(struct physics *physics)
{
    contact_array *contacts = &physics->sim->state.restartable.contacts;
    const uint32_t most = physics->touches.count + contacts->count;
    physics->sorted.count = 0;
    if (most == 0 ||
        !sim_allocated(physics->sim, sort_touches(physics, physics->sim->state.actors.count) &&
                                         ARRAY_RESERVE(&physics->touches, most) &&
                                         ARRAY_PUSH(contacts, LAST_CONTACT)))
        return;

    const contact_array before = *contacts;
    *contacts = physics->touches;
    contacts->count = merge(physics, before.at, physics->sorted.at, contacts->at);
    physics->touches = before;
    physics->touches.count = 0;
}

void contacts_assume(struct physics *physics)
{
    contact_array *contacts = &physics->sim->state.restartable.contacts;
    if (!sim_allocated(physics->sim, sort_touches(physics, 1)))
        return;
    uint32_t i = 0;
    for (const struct contact *next = physics->sorted.at; next->self != NONE;) {
        struct contact contact;
        next = take_touch(next, &contact);
        contact.phase = KOMA_LASTS;
        while (i < contacts->count && key_of(&contacts->at[i]) < key_of(&contact))
            i++;
        const bool known = i < contacts->count && key_of(&contacts->at[i]) == key_of(&contact);
        if (!known && !sim_allocated(physics->sim, ARRAY_OPEN(contacts, i)))
            break;
        if (!known || contacts->at[i].phase == KOMA_ENDED)
            contacts->at[i] = contact;
    }
    physics->touches.count = 0;
}
