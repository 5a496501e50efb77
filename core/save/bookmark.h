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

#include "core/save/outline.h"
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

struct bookmark {
    struct handler_mark handler;
    /* The `block` of the owner's other handlers with that trigger, which this is not an edit of. */
    uint32_t peers[2 * OWNER_MAX_HANDLERS];
    uint32_t peer_count;
    struct landmark places[CALL_DEPTH_MAX + 1]; /* the handler's first; none once it has ended */
    uint32_t place_count;
};

enum resumption_kind {
    RESUME_IN_PLACE, /* it waits as it did */
    RESUME_AT_LINE,  /* it is to run `statement` */
    RESUME_ENDED,
    RESUME_LATER, /* the map has no place for it, and it can wait until there is one */
    RESUME_STUCK, /* it has had some of its effects, and cannot soundly have the rest */
};

struct resumption {
    enum resumption_kind kind;
    bool edited;      /* in more than its wording */
    bool line_edited; /* the statement that it waits at */
    uint32_t handler; /* or NONE */
    uint32_t statement;
    uint32_t call_count;
    uint32_t calls[CALL_DEPTH_MAX];
};

/* `scene` counts only where `self` is nobody. */
struct handler_owner owner_of(const koma_map *map, struct subject self, uint32_t scene);

/* Both give nonsense, and set `outlines->failed`, when memory runs out. */
void bookmark_make(struct outlines *outlines, struct handler_owner owner,
                   const struct thread *thread, const struct thread_frame *frames,
                   struct bookmark *bookmark);
struct resumption bookmark_follow(struct outlines *outlines, struct handler_owner owner,
                                  const struct bookmark *bookmark);

#endif
