/*
 * A pool of threads that share out the tasks of one round.
 *
 * A search stays the same with any number of threads by working in rounds: it plans a round's tasks
 * alone, lets the pool do them while nothing that they read changes, and takes in their results in
 * the order of the plan.
 */
#ifndef KOMA_EXPLORE_POOL_H
#define KOMA_EXPLORE_POOL_H

#include <stdint.h>

enum {
    POOL_MAX = 64
};

struct pool;

/* `worker` is below the pool's size, and no two tasks that run at once have the same. */
typedef void pool_task(void *context, uint32_t worker, uint32_t task);

/* Of up to `size` workers, and at least one: the caller. NULL when memory runs out. */
struct pool *pool_create(uint32_t size);
void pool_destroy(struct pool *pool);
uint32_t pool_size(const struct pool *pool);

/* Returns when the tasks from 0 to `count` - 1 are all done. */
void pool_run(struct pool *pool, uint32_t count, pool_task *task, void *context);

#endif
