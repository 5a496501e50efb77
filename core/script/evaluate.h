/* Works out the nodes of a program. Operands go from left to right, since they may draw random
 * numbers. */
#ifndef KOMA_SCRIPT_EVALUATE_H
#define KOMA_SCRIPT_EVALUATE_H

#include "core/script/scripts.h"

enum {
    SEEN_MAX_VALUES = 8
};

/* The first values that a condition looked at. */
struct seen {
    uint32_t count;
    const struct node *nodes[SEEN_MAX_VALUES];
    int64_t values[SEEN_MAX_VALUES];
};

struct scope {
    const struct sim *sim;
    const struct program *program;
    struct census *census;
    /* Both NULL outside a script, where evaluating changes nothing. */
    struct scripts *running;
    struct thread *thread;
    struct seen *seen; /* or NULL */
};

static inline struct scope scope_of_thread(struct scripts *scripts, struct thread *thread)
{
    return (struct scope){
        scripts->sim, scripts->sim->map->program, &scripts->census, scripts, thread, NULL};
}

int64_t evaluate(const struct scope *scope, uint32_t node);

/* A condition that is NONE holds. */
static inline bool evaluate_guard(const struct scope *scope, uint32_t node)
{
    return node == NONE || evaluate(scope, node) != 0;
}

struct subject evaluate_subject(const struct scope *scope, uint32_t node);

/* False for a place that is gone, or in another scene. */
bool evaluate_place(const struct scope *scope, uint32_t node, koma_vec *at);

/* Writes at most the text's `most_letters`, and returns how many. For `red`, see markup_letters. */
uint32_t evaluate_text(const struct scope *scope, uint32_t text, bool *red, struct letter *letters);

/* The stream of the script's actor, or else the world's. Spawning may move it. */
uint32_t *scope_random(const struct scope *scope);

#endif
