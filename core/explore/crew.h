/*
 * A crew of threads that share out the tasks of one round.
 *
 * A search stays the same with any number of threads by working in rounds: it plans a round's tasks
 * alone, lets the crew do them while nothing that they read changes, and takes in their results in
 * the order of the plan.
 */
#ifndef KOMA_EXPLORE_CREW_H
#define KOMA_EXPLORE_CREW_H

#include <stdint.h>

enum {
    CREW_MAX = 64
};

struct crew;

/* `member` is below the crew's size, and no two tasks that run at once have the same. */
typedef void crew_task(void *context, uint32_t member, uint32_t task);

/* Of up to `size` members, and at least one: the caller. NULL when memory runs out. */
struct crew *crew_create(uint32_t size);
void crew_destroy(struct crew *crew);
uint32_t crew_size(const struct crew *crew);

/* Returns when the tasks from 0 to `count` - 1 are all done. */
void crew_run(struct crew *crew, uint32_t count, crew_task *task, void *context);

#endif
