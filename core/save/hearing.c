#include "core/save/hearing.h"

#include "core/save/bookmark.h"
#include "core/script/subject.h"

/* Prints are added up, since an edit may reorder both the handlers and the two sides. */
static void add_side(struct outlines *outlines, struct subject hearer, struct subject heard,
                     uint64_t tags_muted, struct hearing *hearing)
{
    const struct handler_owner owner = owner_of(outlines->map, hearer, NONE);
    for (const struct span *span = owner.handlers; span < owner.handlers + 2; span++) {
        for (uint32_t i = span->first; i < span->first + span->count; i++) {
            const struct handler *handler = &outlines->program->handlers.at[i];
            const bool leaves = handler->trigger == TRIGGER_LEAVE;
            if ((!leaves && handler->trigger != TRIGGER_TOUCH) ||
                !subject_is(outlines->map, heard, handler->who) ||
                has_tag(tags_muted, handler->who.tag))
                continue;
            const struct landmark *start = outline_block(outlines, handler->first);
            if (start)
                *(leaves ? &hearing->leaves : &hearing->touches) +=
                    fingerprint_join(fingerprint(outlines, handler->event), start->future);
        }
    }
}

struct hearing hearing_of(struct outlines *outlines, const struct sim *sim,
                          const struct contact *contact)
{
    struct hearing hearing = {0};
    const bool is_tile = contact->other >= CONTACT_TILE;
    /* Nobody hears of an arrival on an actor, whatever its handlers. */
    if (is_tile ? contact->surface >= TILE_SYMBOLS
                : contact->other == CONTACT_WALL || contact->start != CONTACT_MET)
        return hearing;
    const struct subject self = subject_of_actor(sim, contact->self);
    const struct subject other =
        is_tile ? subject_of_tile(sim, contact->other - CONTACT_TILE, contact->surface)
                : subject_of_actor(sim, contact->other);
    const bool may_have_arrived = is_tile && actor_is_player(sim, contact->self);
    add_side(outlines, self, other,
             may_have_arrived ? sim_player(sim, contact->self)->control.arrival_tags : 0, &hearing);
    if (contact->start == CONTACT_MET)
        add_side(outlines, other, self, 0, &hearing);
    return hearing;
}
