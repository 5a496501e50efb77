#include "core/explore/pool.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>

struct pool_worker {
    struct pool *pool;
    pthread_t thread;
};

struct pool {
    struct pool_worker workers[POOL_MAX]; /* the first is the caller, and has no thread */
    uint32_t size;

    pthread_mutex_t lock; /* for all that follows */
    pthread_cond_t has_work, is_done;
    pool_task *task;
    void *context;
    uint32_t count, taken, done;
    bool dismissed;
};

/* The lock is held before and after. */
static void take_tasks(struct pool *pool, uint32_t worker)
{
    while (pool->taken < pool->count) {
        const uint32_t task = pool->taken++;
        pthread_mutex_unlock(&pool->lock);
        pool->task(pool->context, worker, task);
        pthread_mutex_lock(&pool->lock);
        if (++pool->done == pool->count)
            pthread_cond_signal(&pool->is_done);
    }
}

static void *serve(void *context)
{
    const struct pool_worker *worker = context;
    struct pool *pool = worker->pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->dismissed) {
        if (pool->taken < pool->count)
            take_tasks(pool, (uint32_t)(worker - pool->workers));
        else
            pthread_cond_wait(&pool->has_work, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

struct pool *pool_create(uint32_t size)
{
    struct pool *pool = malloc(sizeof *pool);
    if (!pool)
        return NULL;
    *pool = (struct pool){.size = 1,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .has_work = PTHREAD_COND_INITIALIZER,
                          .is_done = PTHREAD_COND_INITIALIZER};
    /* If the system refuses a thread, a smaller pool gives the same results. */
    for (; pool->size < size && pool->size < POOL_MAX; pool->size++) {
        struct pool_worker *worker = &pool->workers[pool->size];
        worker->pool = pool;
        if (pthread_create(&worker->thread, NULL, serve, worker) != 0)
            break;
    }
    return pool;
}

void pool_destroy(struct pool *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->dismissed = true;
    pthread_cond_broadcast(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t i = 1; i < pool->size; i++)
        pthread_join(pool->workers[i].thread, NULL);
    pthread_cond_destroy(&pool->has_work);
    pthread_cond_destroy(&pool->is_done);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

uint32_t pool_size(const struct pool *pool)
{
    return pool->size;
}

void pool_run(struct pool *pool, uint32_t count, pool_task *task, void *context)
{
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->count = count;
    pool->taken = pool->done = 0;
    if (count > 1)
        pthread_cond_broadcast(&pool->has_work);
    take_tasks(pool, 0);
    while (pool->done < count)
        pthread_cond_wait(&pool->is_done, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
