#include "core/explore/crew.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>

struct crew_member {
    struct crew *crew;
    pthread_t thread;
};

struct crew {
    struct crew_member members[CREW_MAX]; /* the first is the caller, and has no thread */
    uint32_t size;

    pthread_mutex_t lock; /* for all that follows */
    pthread_cond_t has_work, is_done;
    crew_task *task;
    void *context;
    uint32_t count, taken, done;
    bool dismissed;
};

/* The lock is held before and after. */
static void take_tasks(struct crew *crew, uint32_t member)
{
    while (crew->taken < crew->count) {
        const uint32_t task = crew->taken++;
        pthread_mutex_unlock(&crew->lock);
        crew->task(crew->context, member, task);
        pthread_mutex_lock(&crew->lock);
        if (++crew->done == crew->count)
            pthread_cond_signal(&crew->is_done);
    }
}

static void *serve(void *context)
{
    const struct crew_member *member = context;
    struct crew *crew = member->crew;
    pthread_mutex_lock(&crew->lock);
    while (!crew->dismissed) {
        if (crew->taken < crew->count)
            take_tasks(crew, (uint32_t)(member - crew->members));
        else
            pthread_cond_wait(&crew->has_work, &crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

struct crew *crew_create(uint32_t size)
{
    struct crew *crew = malloc(sizeof *crew);
    if (!crew)
        return NULL;
    *crew = (struct crew){.size = 1,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .has_work = PTHREAD_COND_INITIALIZER,
                          .is_done = PTHREAD_COND_INITIALIZER};
    /* If the system refuses a thread, a smaller crew gives the same results. */
    for (; crew->size < size && crew->size < CREW_MAX; crew->size++) {
        struct crew_member *member = &crew->members[crew->size];
        member->crew = crew;
        if (pthread_create(&member->thread, NULL, serve, member) != 0)
            break;
    }
    return crew;
}

void crew_destroy(struct crew *crew)
{
    if (!crew)
        return;
    pthread_mutex_lock(&crew->lock);
    crew->dismissed = true;
    pthread_cond_broadcast(&crew->has_work);
    pthread_mutex_unlock(&crew->lock);
    for (uint32_t i = 1; i < crew->size; i++)
        pthread_join(crew->members[i].thread, NULL);
    pthread_cond_destroy(&crew->has_work);
    pthread_cond_destroy(&crew->is_done);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
}

uint32_t crew_size(const struct crew *crew)
{
    return crew->size;
}

void crew_run(struct crew *crew, uint32_t count, crew_task *task, void *context)
{
    pthread_mutex_lock(&crew->lock);
    crew->task = task;
    crew->context = context;
    crew->count = count;
    crew->taken = crew->done = 0;
    if (count > 1)
        pthread_cond_broadcast(&crew->has_work);
    take_tasks(crew, 0);
    while (crew->done < count)
        pthread_cond_wait(&crew->is_done, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
}
