#include "core/collide/contacts.h"

#include <string.h>

#include "core/world/actor.h"

enum {
    INSERTION_SORT_MAX = 24
};

static struct contact with_normal(struct contact contact, koma_vec direction)
{
    const koma_vec normal = vec_along(direction, KOMA_UNIT);
    contact.normal_x = (int16_t)normal.x;
    contact.normal_y = (int16_t)normal.y;
    return contact;
}

void contacts_add(koma_world *world, uint32_t id, uint32_t other, koma_vec normal)
{
    contact_array *touches = &world->physics->touches;
    const struct contact contact =
        id < other ? with_normal((struct contact){.self = id, .other = other}, normal)
                   : with_normal((struct contact){.self = other, .other = id}, vec_negate(normal));
    if (touches->count == PHYSICS_CONTACTS_MAX)
        world_fail(world, KOMA_OVER_LIMIT, 0, "more than %d touches in one tick",
                   PHYSICS_CONTACTS_MAX);
    else
        world_allocated(world, ARRAY_PUSH(touches, contact));
}

void contacts_add_piece(koma_world *world, uint32_t id, const struct piece *piece, koma_vec normal)
{
    const bool tile = piece->owner >= CONTACT_TILE;
    if (tile && piece->solid)
        contacts_add(world, id, CONTACT_WALL, normal);
    if (!tile ||
        (world->map->tile_flags[world->tiles[piece->owner - CONTACT_TILE]] & TILE_TOUCHABLE))
        contacts_add(world, id, piece->owner, normal);
}

static uint64_t key_of(const struct contact *contact)
{
    return (uint64_t)contact->self << 32 | contact->other;
}

static int compare_contacts(const void *a, const void *b)
{
    return (key_of(a) > key_of(b)) - (key_of(a) < key_of(b));
}

static void insertion_sort(struct contact *contacts, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        const struct contact moved = contacts[i];
        uint32_t to = i;
        for (; to > 0 && key_of(&contacts[to - 1]) > key_of(&moved); to--)
            contacts[to] = contacts[to - 1];
        contacts[to] = moved;
    }
}

/* A counting sort by `self` leaves so little disorder that an insertion sort ends it. */
static bool sort_touches(struct physics *physics, uint32_t actor_count)
{
    const contact_array *touches = &physics->touches;
    uint32_t shift = 0;
    while (actor_count >> shift > 4 * touches->count)
        shift++;
    const uint32_t bucket_count = (actor_count >> shift) + 1;
    if (!ARRAY_RESIZE(&physics->buckets, bucket_count) ||
        !ARRAY_RESIZE(&physics->sorted, touches->count))
        return false;

    uint32_t *starts = memset(physics->buckets.at, 0, bucket_count * sizeof *starts);
    struct contact *sorted = physics->sorted.at;
    bool crowded = false;
    for (uint32_t i = 0; i < touches->count; i++)
        crowded |= ++starts[touches->at[i].self >> shift] > INSERTION_SORT_MAX;
    for (uint32_t i = 0, total = 0; i < bucket_count; i++)
        starts[i] = total += starts[i];
    for (uint32_t i = touches->count; i-- > 0;)
        sorted[--starts[touches->at[i].self >> shift]] = touches->at[i];

    for (uint32_t i = 0; crowded && i < bucket_count; i++) {
        const uint32_t size = (i + 1 < bucket_count ? starts[i + 1] : touches->count) - starts[i];
        if (size > INSERTION_SORT_MAX)
            qsort(sorted + starts[i], size, sizeof *sorted, compare_contacts);
    }
    insertion_sort(sorted, touches->count);
    return true;
}

/* Takes the touches at `*next` that have one key. Their normals add up, as in a corner. */
static struct contact take_touch(const contact_array *sorted, uint32_t *next)
{
    const struct contact first = sorted->at[(*next)++];
    int64_t x = first.normal_x;
    int64_t y = first.normal_y;
    bool differ = false;
    for (; *next < sorted->count && key_of(&sorted->at[*next]) == key_of(&first); ++*next) {
        const struct contact *again = &sorted->at[*next];
        differ |= again->normal_x != first.normal_x || again->normal_y != first.normal_y;
        x += again->normal_x;
        y += again->normal_y;
    }
    if (!differ)
        return first;
    return with_normal(first, vec_direction((koma_vec){clamp32(x, -DIRECTION_ONE, DIRECTION_ONE),
                                                       clamp32(y, -DIRECTION_ONE, DIRECTION_ONE)}));
}

/* While a window is open, the player's contacts neither begin nor end. Those that would have begun
 * wait, and begin when it closes. False if the contact is to be dropped. */
static bool hold_back(const koma_world *world, struct contact *contact, bool was_waiting)
{
    const bool open = world->state.progress.scripts.window_open;
    const bool gone = contact->other < CONTACT_WALL && !actor_is_present(world, contact->other);
    contact->waiting = open && (was_waiting || contact->phase == KOMA_BEGAN);
    if (gone)
        return !was_waiting;
    if (open)
        contact->phase = KOMA_LASTS;
    else if (was_waiting)
        contact->phase = KOMA_BEGAN;
    return true;
}

static void merge(const koma_world *world, const contact_array *before, const contact_array *now,
                  contact_array *merged)
{
    uint32_t old = 0;
    uint32_t fresh = 0;
    merged->count = 0;
    while (old < before->count || fresh < now->count) {
        if (old < before->count && before->at[old].phase == KOMA_ENDED) {
            old++;
            continue;
        }
        const uint64_t old_key = old < before->count ? key_of(&before->at[old]) : UINT64_MAX;
        const uint64_t fresh_key = fresh < now->count ? key_of(&now->at[fresh]) : UINT64_MAX;
        struct contact contact = fresh_key <= old_key ? take_touch(now, &fresh) : before->at[old];
        bool was_waiting = false;
        contact.phase = KOMA_BEGAN;
        if (old_key <= fresh_key) {
            contact.phase = old_key == fresh_key ? KOMA_LASTS : KOMA_ENDED;
            was_waiting = before->at[old++].waiting;
        }
        if (contact.self != PLAYER_ID || hold_back(world, &contact, was_waiting))
            merged->at[merged->count++] = contact;
    }
}

void contacts_commit(koma_world *world)
{
    struct physics *physics = world->physics;
    contact_array *contacts = &world->state.progress.contacts;
    if (physics->touches.count + contacts->count == 0 ||
        !world_allocated(
            world, sort_touches(physics, world->state.actors.count) &&
                       ARRAY_RESERVE(&physics->touches, physics->sorted.count + contacts->count)))
        return;

    const contact_array before = *contacts;
    *contacts = physics->touches;
    merge(world, &before, &physics->sorted, contacts);
    physics->touches = before;
    physics->touches.count = 0;
}

void contacts_assume(koma_world *world)
{
    struct physics *physics = world->physics;
    contact_array *contacts = &world->state.progress.contacts;
    if (!world_allocated(world, sort_touches(physics, 1)))
        return;
    for (uint32_t next = 0, i = 0; next < physics->sorted.count;) {
        struct contact contact = take_touch(&physics->sorted, &next);
        contact.phase = KOMA_LASTS;
        while (i < contacts->count && key_of(&contacts->at[i]) < key_of(&contact))
            i++;
        const bool known = i < contacts->count && key_of(&contacts->at[i]) == key_of(&contact);
        if (!known && !world_allocated(world, ARRAY_OPEN(contacts, i)))
            break;
        if (!known || contacts->at[i].phase == KOMA_ENDED)
            contacts->at[i] = contact;
    }
    physics->touches.count = physics->sorted.count = 0;
}
