#include "core/script/status.h"

#include "core/script/evaluate.h"

/* The text of the first that holds, or NONE. */
static uint32_t pick_status(const struct scope *scope, struct span statuses)
{
    for (uint32_t i = 0; i < statuses.count; i++) {
        const struct status *status = &scope->program->statuses.at[statuses.first + i];
        if (evaluate_guard(scope, status->condition))
            return status->text;
    }
    return NONE;
}

struct letters status_letters(const struct sim *sim, struct letter storage[TEXT_MAX_LETTERS])
{
    const struct program *program = sim->map->program;
    struct census census = {0};
    const struct scope scope = {.sim = sim, .program = program, .census = &census};
    uint32_t text = pick_status(&scope, program->scene_statuses.at[sim->state.restartable.scene]);
    if (text == NONE)
        text = pick_status(&scope, program->shared_statuses);
    bool red = false;
    const uint32_t count = text == NONE ? 0 : evaluate_text(&scope, text, &red, storage);
    census_free(&census);
    return (struct letters){storage, count};
}
