/*
 * A bookmark says where a thread is, in a way that outlives an edit: which handler it runs, and a
 * landmark in that and in each script that it has called.
 *
 * A thread may carry on in an edited handler if its run is then a whole run of one version:
 *
 *   - of the new one, because the effects before its place are as they were, or
 *   - of the old one, because the effects after its place are.
 *
 * So a price that has been paid is never parted from its reward. A thread in an endless loop always
 * carries on, from the loop's top if need be: it has no end to be half way to.
 */
#ifndef KOMA_SAVE_BOOKMARK_H
#define KOMA_SAVE_BOOKMARK_H

#include "core/save/line_mark.h"
#include "core/state/frames.h"

/* The handlers that can run for one `self`: those of its kind, and then its own. */
struct handler_owner {
    struct span handlers[2];
};

/* It is saved as a list of its members. */
struct handler_mark {
    /* Fingerprints. */
    uint32_t trigger, event; /* of "touch", and of "touch coin" */
    uint32_t block, block_code;

    uint32_t twin; /* how many of its owner's handlers above it are just the same */
};

struct bookmark_place {
    struct landmark landmark;
    struct line_mark line;
};

/* Start with it zeroed, and free `places`. It can be filled again and again. */
struct bookmark {
    struct handler_mark handler;
    /* The `block` of the owner's other handlers with that trigger, which this is not an edit of. */
    uint32_t peers[2 * OWNER_MAX_HANDLERS];
    uint32_t peer_count;
    ARRAY(struct bookmark_place) places; /* the handler's first; none once it has ended */
};

enum resumption_kind {
    RESUME_IN_PLACE, /* it waits as it did */
    RESUME_AT_LINE,  /* it is to run its last frame's statement */
    RESUME_ENDED,
    RESUME_LATER, /* the map has no place for it, and it can wait until there is one */
    RESUME_STUCK, /* it has had some of its effects, and cannot soundly have the rest */
};

/* What a thread has done, and has still to do, in all the blocks that it is in. */
struct debts {
    bool endless, has_past, has_future;
};

struct resumed_frame {
    uint32_t statement;
    uint32_t call;  /* the instruction that leads to the next frame, or NONE */
    bool same_code; /* its block has changed at most in its wording and the names of its locals */
};

/* Start with it zeroed, and free `frames`. It can be filled again and again. */
struct resumption {
    enum resumption_kind kind;
    bool edited;      /* in more than its wording */
    bool line_edited; /* the statement that it waits at */
    uint32_t handler; /* or NONE */
    struct debts debts;
    ARRAY(struct resumed_frame) frames; /* none for one that begins again */
};

/* `scene` counts only where `self` is nobody. */
struct handler_owner owner_of(const koma_map *map, struct subject self, uint32_t scene);

/* Both give nonsense, and set `outlines->failed`, when memory runs out. */
void bookmark_make(struct outlines *outlines, struct handler_owner owner,
                   const struct thread *thread, const struct thread_frame *frames,
                   struct bookmark *bookmark);
void bookmark_follow(struct outlines *outlines, struct handler_owner owner,
                     const struct bookmark *bookmark, struct resumption *resumption);

/* For a thread that cannot go on from its place. With nothing done yet it can begin again, and with
 * nothing left to do it can end. */
enum resumption_kind resumption_without_place(struct debts debts);

#endif
