/*
 * To an actor, the tiles that share a tag are one thing, a patch: it touches the first and leaves
 * the last. To a tile's own handlers, each contact counts.
 */
#include "core/script/touch.h"

#include "core/base/search.h"
#include "core/script/event.h"
#include "core/script/subject.h"
#include "core/state/contact.h"
#include "core/state/rules_changes.h"
#include "core/state/seats.h"

static struct contact *contact_at(const struct sim *sim, uint32_t index)
{
    assert(index < sim->state.restartable.contacts.count);
    return &sim->state.restartable.contacts.at[index];
}

static uint8_t symbol_now(const struct sim *sim, const struct contact *contact)
{
    return sim->tiles[contact->other - CONTACT_TILE];
}

/* The tags that a contact's tile has at this moment, which a script may have changed. */
static uint64_t tags_now(const struct sim *sim, const struct contact *contact)
{
    return contact->other >= CONTACT_TILE ? sim->map->tiles[symbol_now(sim, contact)].tags : 0;
}

static uint64_t arrival_tags(const struct sim *sim, uint32_t id)
{
    return actor_is_player(sim, id) ? sim_player(sim, id)->control.arrival_tags : 0;
}

static void keep_arrival_tags(const struct sim *sim, uint32_t id, uint64_t tags)
{
    if (actor_is_player(sim, id))
        sim_player(sim, id)->control.arrival_tags &= tags;
}

static struct subject other_of(const struct sim *sim, const struct contact *contact)
{
    if (contact->other >= CONTACT_TILE)
        return subject_of_tile(sim, contact->other - CONTACT_TILE, contact->surface);
    return subject_of_actor(sim, contact->other);
}

/* A removed actor is not told of a leave. It has its touches in the tick of its removal. */
static void tell(struct scripts *scripts, struct event event)
{
    const struct sim *sim = scripts->sim;
    const struct subject self = event.occasion.self;
    if (self.kind == SUBJECT_ACTOR &&
        (subject_actor(sim, self) == NONE || (event.triggers == trigger_bit(TRIGGER_LEAVE) &&
                                              (sim_actor(sim, self.index)->flags & ACTOR_DOOMED) &&
                                              rules_have(sim, CHANGE_REMOVED_ARE_IDLE))))
        return;
    event_announce(scripts, event);
}

/* The event of a contact in its phase, as its `self` has it. */
static struct event event_of(const struct sim *sim, const struct contact *contact)
{
    const bool ended = contact->phase == KOMA_ENDED;
    struct event event = {
        .triggers = trigger_bit(ended ? TRIGGER_LEAVE : TRIGGER_TOUCH),
        .occasion = {.self = subject_of_actor(sim, contact->self),
                     .lasts = contact->phase == KOMA_LASTS},
    };
    if (contact->other == CONTACT_WALL)
        event.triggers = ended ? 0 : trigger_bit(TRIGGER_WALL);
    else
        event.occasion.other = other_of(sim, contact);
    return event;
}

static void tell_both(struct scripts *scripts, const struct contact *contact, uint64_t tags_muted,
                      uint64_t tags_lasting)
{
    struct event event = event_of(scripts->sim, contact);
    const struct occasion occasion = event.occasion;
    event.tags_muted = tags_muted | arrival_tags(scripts->sim, contact->self);
    event.tags_lasting = tags_lasting;
    if (occasion.other.kind != SUBJECT_TILE)
        event.tags_muted = event.tags_lasting = 0;
    /* An arrival on a tile may carry on a patch that was touched before. */
    if (contact->start == CONTACT_MET || occasion.other.kind == SUBJECT_TILE)
        tell(scripts, event);
    if (contact->start == CONTACT_MET && contact->other != CONTACT_WALL)
        tell(scripts, (struct event){.triggers = event.triggers,
                                     .occasion = {.self = occasion.other,
                                                  .other = occasion.self,
                                                  .lasts = occasion.lasts}});
}

static inline bool may_trigger(const struct sim *sim, const struct contact *contact)
{
    uint32_t wanted = CONTACT_TRIGGERS;
    if (contact->phase == KOMA_LASTS) {
        /* The player cannot step away from a touch while a window holds it. */
        wanted &= actor_is_talking(sim, contact->self) ? 0 : sim->map->program->repeating_triggers;
    }
    return wanted && !contact->waiting && contact->start != CONTACT_SKIPPED &&
           (contact->other >= CONTACT_TILE || (actor_triggers(sim, contact->self) & wanted) ||
            (contact->other < CONTACT_WALL && (actor_triggers(sim, contact->other) & wanted)));
}

/* The contacts of the actor that has the one at `index`. */
static struct toucher toucher_at(const struct sim *sim, uint32_t index)
{
    struct toucher toucher = {.id = contact_at(sim, index)->self, .first = index, .end = index};
    while (toucher.first > 0 && contact_at(sim, toucher.first - 1)->self == toucher.id)
        toucher.first--;
    while (toucher.end < sim->state.restartable.contacts.count &&
           contact_at(sim, toucher.end)->self == toucher.id)
        toucher.end++;
    return toucher;
}

/* A patch goes on from a tile that is left to one that is met in the same tick, unless the first
 * has lost the tag: coins in a row are taken one by one. */
static uint64_t tags_kept(const struct sim *sim, const struct toucher *toucher)
{
    uint64_t by_phase[KOMA_ENDED + 1] = {0};
    for (uint32_t i = toucher->first; i < toucher->end; i++) {
        const struct contact *contact = contact_at(sim, i);
        if (!contact->waiting && contact->start != CONTACT_SKIPPED)
            by_phase[contact->phase] |=
                contact_tile_tags(sim, contact) &
                (contact->phase == KOMA_ENDED ? tags_now(sim, contact) : UINT64_MAX);
    }
    return by_phase[KOMA_LASTS] | (by_phase[KOMA_ENDED] & by_phase[KOMA_BEGAN]);
}

static void list_touchers(struct scripts *scripts)
{
    struct sim *sim = scripts->sim;
    scripts->touchers.count = 0;
    for (uint32_t i = 0; i < sim->state.restartable.contacts.count; i++) {
        if (!may_trigger(sim, contact_at(sim, i)))
            continue;
        struct toucher toucher = toucher_at(sim, i);
        toucher.tags_kept = tags_kept(sim, &toucher);
        sim_allocated(sim, ARRAY_PUSH(&scripts->touchers, toucher));
        i = toucher.end - 1;
    }
}

static void announce_leaves(struct scripts *scripts, struct toucher *toucher)
{
    const struct sim *sim = scripts->sim;
    uint64_t muted = toucher->tags_kept;
    for (uint32_t i = toucher->first; i < toucher->end; i++) {
        const struct contact *contact = contact_at(sim, i);
        if (contact->phase != KOMA_ENDED || !may_trigger(sim, contact))
            continue;
        tell_both(scripts, contact, muted, 0);
        muted |= contact_tile_tags(sim, contact);
    }
    /* A removed actor has not been told that it left those patches, so it cannot touch them. */
    if (sim_actor(sim, toucher->id)->flags & ACTOR_DOOMED)
        toucher->tags_kept = muted;
    keep_arrival_tags(sim, toucher->id, toucher->tags_kept);
}

void touches_note_taken(struct scripts *scripts, uint32_t id)
{
    sim_allocated(scripts->sim, table_add_number(&scripts->taken_away, id));
}

static bool is_taken(struct scripts *scripts, uint32_t id)
{
    return (sim_actor(scripts->sim, id)->flags & (ACTOR_DOOMED | ACTOR_HIDDEN)) &&
           table_has_number(&scripts->taken_away, id);
}

/* Whether a script has taken away one side of a contact since it was found. */
static bool has_lost_a_side(struct scripts *scripts, const struct contact *contact)
{
    if (is_taken(scripts, contact->self))
        return true;
    if (contact->other >= CONTACT_TILE)
        return symbol_now(scripts->sim, contact) != contact->surface;
    return contact->other < CONTACT_WALL && is_taken(scripts, contact->other);
}

/* Skips a touch that was about to begin. A patch that only it carried on is left after all. */
static void skip_touch(struct scripts *scripts, struct toucher *toucher, struct contact *contact)
{
    const struct sim *sim = scripts->sim;
    contact->start = CONTACT_SKIPPED;
    uint64_t lost = contact_tile_tags(sim, contact) & toucher->tags_kept;
    if (!lost)
        return;
    lost &= ~contacts_tile_tags(sim, toucher->id, toucher->first);
    struct event event = event_of(sim, contact);
    event.triggers = trigger_bit(TRIGGER_LEAVE);
    event.tags_muted = ~lost | arrival_tags(sim, toucher->id);
    tell(scripts, event);
    toucher->tags_kept &= ~lost;
    keep_arrival_tags(sim, toucher->id, ~lost);
}

static void announce_touch(struct scripts *scripts, struct toucher *toucher,
                           struct contact *contact)
{
    const struct sim *sim = scripts->sim;
    const uint64_t tags = contact_tile_tags(sim, contact);
    const bool begins = contact->phase == KOMA_BEGAN;
    if (has_lost_a_side(scripts, contact) || (begins && (tags & toucher->tags_used_up))) {
        if (begins)
            skip_touch(scripts, toucher, contact);
        return;
    }
    const uint64_t fresh = tags & ~toucher->tags_kept & ~toucher->tags_begun;
    tell_both(scripts, contact, toucher->tags_begun, toucher->tags_kept);
    toucher->tags_begun |= fresh;
    toucher->tags_used_up |= fresh & ~tags_now(sim, contact);
}

static void announce_touches(struct scripts *scripts, struct toucher *toucher)
{
    for (uint32_t i = toucher->first; i < toucher->end; i++) {
        struct contact *contact = contact_at(scripts->sim, i);
        if (contact->phase != KOMA_ENDED && may_trigger(scripts->sim, contact) &&
            !touch_is_late(&scripts->touch_order, i))
            announce_touch(scripts, toucher, contact);
    }
}

static bool toucher_is_before(const void *toucher, const void *index)
{
    return ((const struct toucher *)toucher)->end <= *(const uint32_t *)index;
}

static void announce_late_touch(struct scripts *scripts, uint32_t index)
{
    struct contact *contact = contact_at(scripts->sim, index);
    const uint32_t at = SEARCH_SORTED(&scripts->touchers, &index, toucher_is_before);
    if (at < scripts->touchers.count && scripts->touchers.at[at].id == contact->self &&
        may_trigger(scripts->sim, contact))
        announce_touch(scripts, &scripts->touchers.at[at], contact);
}

/* Before CHANGE_PAIRED_TOUCHES: one pass, with each tile as it is at that moment. */
static void announce_unpaired(struct scripts *scripts)
{
    const struct sim *sim = scripts->sim;
    uint32_t leaver = NONE;
    uint64_t kept = 0;
    for (uint32_t i = 0; i < sim->state.restartable.contacts.count; i++) {
        struct contact contact = *contact_at(sim, i);
        if (!may_trigger(sim, &contact))
            continue;
        if (contact.other >= CONTACT_TILE)
            contact.surface = symbol_now(sim, &contact);
        const bool leaves_tile = contact.other >= CONTACT_TILE && contact.phase == KOMA_ENDED;
        if (leaves_tile && leaver != contact.self) {
            const struct toucher toucher = toucher_at(sim, i);
            leaver = toucher.id;
            kept = 0;
            for (uint32_t k = toucher.first; k < toucher.end; k++)
                if (contact_at(sim, k)->phase != KOMA_ENDED)
                    kept |= tags_now(sim, contact_at(sim, k));
        }
        tell_both(scripts, &contact, leaves_tile ? kept : 0, 0);
        kept |= leaves_tile ? contact_tile_tags(sim, &contact) : 0;
    }
}

void touches_announce_leaves(struct scripts *scripts)
{
    table_clear(&scripts->taken_away);
    list_touchers(scripts);
    for (uint32_t i = 0; i < scripts->touchers.count; i++)
        announce_leaves(scripts, &scripts->touchers.at[i]);
}

void touches_announce(struct scripts *scripts)
{
    if (!rules_have(scripts->sim, CHANGE_PAIRED_TOUCHES)) {
        announce_unpaired(scripts);
        return;
    }
    touches_announce_leaves(scripts);
    if (scripts->touchers.count == 0)
        return;
    touch_order_find(&scripts->touch_order, scripts->sim);
    for (uint32_t i = 0; i < scripts->touchers.count; i++)
        announce_touches(scripts, &scripts->touchers.at[i]);
    for (uint32_t i = 0; i < scripts->touch_order.late.count; i++)
        announce_late_touch(scripts, scripts->touch_order.late.at[i]);
}

/* Those players leave all that they touch. With `for_good`, no more is heard of those touches. */
static void announce_leaving(struct scripts *scripts, uint64_t players, bool for_good)
{
    const struct sim *sim = scripts->sim;
    const contact_array *contacts = &sim->state.restartable.contacts;
    uint64_t muted = 0;
    for (uint32_t i = 0; i < contacts->count && actor_is_player(sim, contacts->at[i].self); i++) {
        struct contact contact = contacts->at[i];
        const uint64_t other = actor_is_player(sim, contact.other) ? player_bit(contact.other) : 0;
        if (i > 0 && contacts->at[i - 1].self != contact.self)
            muted = 0;
        if (!(players & (player_bit(contact.self) | other)) || !contact_stands(&contact))
            continue;
        contact.phase = KOMA_ENDED;
        tell_both(scripts, &contact, muted, 0);
        muted |= contact_tile_tags(sim, &contact);
        if (for_good)
            contacts->at[i].start = CONTACT_SKIPPED;
    }
}

void touches_announce_quitting(struct scripts *scripts, uint64_t players)
{
    announce_leaving(scripts, players, true);
}

void touches_announce_departure(struct scripts *scripts)
{
    struct sim *sim = scripts->sim;
    const struct requests requests = sim->requests;
    if ((!scene_is_being_left(sim) && !requests.leave) || !rules_have(sim, CHANGE_PARKED_TOUCHES))
        return;
    scripts->is_departing = true;
    announce_leaving(scripts, UINT64_MAX, false);
    scripts->is_departing = false;
    /* These leaves are only true if the player does go. */
    sim->requests.go = requests.go;
    sim->requests.leave = requests.leave;
}
