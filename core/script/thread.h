/* Starts, resumes and drops threads, and hands them the window in turn. */
#ifndef KOMA_SCRIPT_THREAD_H
#define KOMA_SCRIPT_THREAD_H

#include "core/script/scripts.h"

/* What has happened, for a handler to answer. */
struct occasion {
    struct subject self, other;
    const struct player *player; /* who has caused it, where that is neither of those; or NULL */
    bool lasts;                  /* it began earlier, so only a handler with a `repeat` answers */
    bool deferred;               /* the handler starts in the next tick */
};

/* Counts a tick off every wait, and runs the threads that can go on, oldest first. */
void threads_resume(struct scripts *scripts);

/* Runs a handler until it blocks or ends, unless it is running for that `self`, or held back. */
void thread_start(struct scripts *scripts, uint32_t handler, const struct occasion *occasion);

/* Whether the `walk` that a thread is at is still under way. */
bool thread_is_walking(const struct sim *sim, const struct thread *thread);

/* Ends the scripts' part of a tick. */
void threads_settle(struct scripts *scripts);

/* What a walk of the actor `id` is, by the thread that the machine is running. A patrol waits for a
 * talk to end, and for the walks of other handlers. */
enum patrol thread_patrol(const struct machine *machine, uint32_t id);

/* A player is taking a seat. What still runs of the seat's last `on join` becomes an orphan, and
 * for a newcomer so does all that the last player caused. An orphan runs on unless it has a `while`
 * to come, but its player is `none`, and it holds back neither its handler nor anyone's controls.
 */
void threads_make_way(struct sim *sim, uint32_t player, bool is_newcomer);

/* A player is restarting alone, and so walks out on its pages and cutscenes, but for those that
 * began with the scene. They run on, so that they give what they were going to. But they show that
 * player nothing more, and neither hold nor move it. */
void threads_abandon(struct sim *sim, uint32_t player);

#endif
