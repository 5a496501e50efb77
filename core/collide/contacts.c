#include "core/collide/contacts.h"

#include <string.h>

#include "core/base/sort.h"
#include "core/map/tiles.h"
#include "core/state/actor.h"
#include "core/state/contact.h"
#include "core/state/rules_changes.h"

enum {
    INSERTION_SORT_MAX = 128,
    FACINGS = 8,
};

/* Ends a sorted list, and saves checking for its end. */
static const struct contact LAST_CONTACT = {.self = NONE, .other = NONE};

bool contacts_make_room(struct physics *physics, uint32_t more)
{
    contact_array *touches = &physics->touches;
    if (touches->count + more > PHYSICS_CONTACTS_MAX)
        return sim_fail(physics->sim, KOMA_OVER_LIMIT, 0, "more than %d touches in one tick",
                        PHYSICS_CONTACTS_MAX);
    return sim_allocated(physics->sim, ARRAY_RESERVE(touches, touches->count + more));
}

void contacts_note_passing(struct physics *physics, uint32_t id, uint32_t other, int32_t time)
{
    struct sim *sim = physics->sim;
    if (time > 0 && !sim_stopped(sim))
        sim_allocated(sim, ARRAY_PUSH(&sim->passings,
                                      (struct passing){contact_key_between(id, other), time}));
}

static int compare_contacts(const void *a, const void *b)
{
    return (contact_key(a) > contact_key(b)) - (contact_key(a) < contact_key(b));
}

static void insertion_sort(struct contact *contacts, uint32_t count)
{
    for (struct contact *next = contacts + 1; next < contacts + count; next++) {
        if (contact_key(next - 1) <= contact_key(next))
            continue;
        const struct contact moved = *next;
        struct contact *to = next;
        for (; to > contacts && contact_key(to - 1) > contact_key(&moved); to--)
            *to = to[-1];
        *to = moved;
    }
}

/* A counting sort by `self` leaves so little disorder that an insertion sort ends it. It leaves
 * less by putting those of `last` after the others. */
static bool sort_touches(struct physics *physics, uint32_t actor_count, struct span last)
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
    const uint32_t after = last.first + last.count;
    const struct span runs[] = {last, {after, count - after}, {0, last.first}};
    /* With no touches, their array may have no address to add to. */
    for (const struct span *run = runs; count > 0 && run < runs + LENGTH(runs); run++)
        for (const struct contact *first = touches + run->first, *touch = first + run->count;
             touch > first; touch--)
            sorted[--starts[touch[-1].self >> shift]] = touch[-1];

    for (uint32_t i = 0; fullest >= INSERTION_SORT_MAX && i < bucket_count; i++)
        if (starts[i + 1] - starts[i] >= INSERTION_SORT_MAX)
            sort_stably(sorted + starts[i], starts[i + 1] - starts[i], sizeof *sorted,
                        compare_contacts);
    insertion_sort(sorted, count);
    sorted[count] = LAST_CONTACT;
    physics->sorted.count = count;
    return true;
}

struct normal_sum {
    int64_t x, y, count;
};

static void add_normal(struct normal_sum *sum, koma_vec normal)
{
    *sum = (struct normal_sum){sum->x + normal.x, sum->y + normal.y, sum->count + 1};
}

static koma_vec mean_normal(struct normal_sum sum)
{
    return vec_direction(
        (koma_vec){(koma_fixed)(sum.x / sum.count), (koma_fixed)(sum.y / sum.count)});
}

/* The one normal of several touches, as in a corner. A faster actor meets a side more often in a
 * tick, so the touches of each side are averaged first. */
static koma_vec combine_normals(const struct sim *sim, const struct contact *first,
                                const struct contact *end)
{
    struct normal_sum all = {0};
    if (!rules_have(sim, CHANGE_NEW_WALLS)) {
        for (const struct contact *touch = first; touch < end; touch++)
            add_normal(&all, touch->normal);
        return mean_normal(all);
    }
    struct normal_sum sides[FACINGS];
    uint32_t facings = 0;
    for (const struct contact *touch = first; touch < end; touch++) {
        const uint32_t facing = facing_of(touch->normal);
        if (!(facings >> facing & 1))
            sides[facing] = (struct normal_sum){0};
        add_normal(&sides[facing], touch->normal);
        facings |= 1U << facing;
    }
    for (; facings; facings &= facings - 1)
        add_normal(&all, mean_normal(sides[__builtin_ctz(facings)]));
    return mean_normal(all);
}

/* Makes one contact of the touches with the key of the first, and returns the one after them. */
ALWAYS_INLINE const struct contact *take_touch(const struct sim *sim, const struct contact *first,
                                               struct contact *taken)
{
    const struct contact *end = first + 1;
    *taken = *first;
    if (contact_key(end) == contact_key(first)) {
        for (; contact_key(end) == contact_key(first); end++)
            taken->surface |= end->surface;
        taken->normal = combine_normals(sim, first, end);
    }
    return end;
}

/* Whether a touch between the same two as `old` is that contact going on, and not a new one. */
static bool goes_on(const struct sim *sim, const struct contact *old, const struct contact *fresh)
{
    if (old->start == CONTACT_SKIPPED)
        return false;
    if (old->surface == fresh->surface || actor_is_talking(sim, old->self))
        return true;
    if (old->other >= CONTACT_TILE)
        return !rules_have(sim, CHANGE_CHANGED_TILES);
    /* Rolling round a wall's corner turns the normal to the next facing, and is no new hit. */
    const uint32_t twice = (uint32_t)old->surface << FACINGS | old->surface;
    const uint32_t known = twice | twice >> 1 | twice >> (FACINGS - 1);
    return !(fresh->surface & ~known) || !rules_have(sim, CHANGE_NEW_WALLS);
}

/* Gives the contact at `to` the history of `old`, or else puts the end of `old` before it. Returns
 * where the contact then is. */
static struct contact *follow(const struct sim *sim, const struct contact *old, struct contact *to)
{
    if (goes_on(sim, old, to)) {
        to->start = old->start;
        if (actor_is_talking(sim, old->self))
            to->surface = old->surface;
        return to;
    }
    to->phase = KOMA_BEGAN;
    if (old->waiting)
        return to;
    to[1] = *to;
    *to = *old;
    to->phase = KOMA_ENDED;
    return to + 1;
}

/* A grid step presses on a wall only as it starts, and slides along it for the rest. */
static bool steps_along_wall(const struct sim *sim, const struct contact *contact)
{
    const struct actor *actor = sim_actor(sim, contact->self);
    /* The rarest condition comes first, so that a crowd's branch is predictable. */
    if (!(actor->flags & ACTOR_STEPPING) || contact->other != CONTACT_WALL ||
        !sim_traits(sim, contact->self)->solid)
        return false;
    const koma_vec from = vec_sub(actor->at, actor->velocity);
    return !is_tile_centre(from) && rules_have(sim, CHANGE_NEW_WALLS);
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
    const struct sim *sim = physics->sim;
    const uint32_t players = sim->state.players.count;
    struct contact *to = merged;
    for (;;) {
        while (old->phase == KOMA_ENDED)
            old++;
        const uint64_t old_key = contact_key(old);
        const uint64_t fresh_key = contact_key(fresh);
        bool was_waiting = false;
        if (fresh_key > old_key) {
            was_waiting = old->waiting;
            *to = *old++;
            to->phase = steps_along_wall(sim, to) ? KOMA_LASTS : KOMA_ENDED;
        } else if (fresh_key < old_key) {
            fresh = take_touch(sim, fresh, to);
            to->phase = KOMA_BEGAN;
        } else if (fresh->self != NONE) {
            was_waiting = old->waiting;
            fresh = take_touch(sim, fresh, to);
            to->phase = KOMA_LASTS;
            if ((old->start != CONTACT_MET) | (old->surface != to->surface))
                to = follow(sim, old, to);
            old++;
        } else {
            return (uint32_t)(to - merged);
        }
        to += to->self >= players || hold_back(physics, to, was_waiting);
    }
}

void contacts_commit(struct physics *physics, struct span with_fixed)
{
    contact_array *contacts = &physics->sim->state.restartable.contacts;
    const uint32_t most = physics->touches.count + contacts->count;
    physics->sorted.count = 0;
    if (most == 0 ||
        !sim_allocated(physics->sim,
                       sort_touches(physics, physics->sim->state.actors.count, with_fixed) &&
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
    if (!sim_allocated(physics->sim,
                       sort_touches(physics, physics->sim->state.players.count, (struct span){0})))
        return;
    const bool paired = rules_have(physics->sim, CHANGE_PAIRED_TOUCHES);
    uint32_t i = 0;
    for (const struct contact *next = physics->sorted.at; next->self != NONE;) {
        struct contact contact;
        next = take_touch(physics->sim, next, &contact);
        contact.phase = KOMA_LASTS;
        contact.start = paired ? CONTACT_ARRIVED : CONTACT_MET;
        const uint64_t key = contact_key(&contact);
        while (i < contacts->count && contact_is_before(&contacts->at[i], &key))
            i++;
        const bool known = i < contacts->count && contact_key(&contacts->at[i]) == key;
        if (!known && !sim_allocated(physics->sim, ARRAY_OPEN(contacts, i)))
            break;
        if (!known || (paired && contacts->at[i].waiting))
            contacts->at[i] = contact;
    }
    physics->touches.count = 0;
}

static bool is_removed(const struct sim *sim, uint32_t id)
{
    return id < CONTACT_WALL &&
           (sim_actor(sim, id)->flags & (ACTOR_ALIVE | ACTOR_DOOMED)) != ACTOR_ALIVE;
}

void contacts_drop_removed(const struct sim *sim, contact_array *contacts)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < contacts->count; i++)
        if (!is_removed(sim, contacts->at[i].self) && !is_removed(sim, contacts->at[i].other))
            contacts->at[kept++] = contacts->at[i];
    contacts->count = kept;
}
