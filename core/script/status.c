#include "core/script/status.h"

#include <stdio.h>

#include "core/script/spelling.h"

/* The text of the first that holds, or NONE. */
static uint32_t pick_status(struct machine *machine, struct span statuses)
{
    for (uint32_t i = 0; i < statuses.count; i++) {
        const struct status *status = &machine->program->statuses.at[statuses.first + i];
        if (machine_holds(machine, status->condition))
            return status->text;
    }
    return NONE;
}

static uint32_t show_mistake(const koma_error *error, struct letter *letters)
{
    char text[sizeof error->message + sizeof "Line 4294967295: "];
    uint32_t count = 0;
    snprintf(text, sizeof text, "Line %u: %s", error->line, error->message);
    for (const char *at = text; *at;)
        letters[count++] = (struct letter){.code = take_code_point(&at), .red = true};
    return count;
}

struct letters live_letters(struct evaluator *evaluator, uint32_t text,
                            struct letter storage[TEXT_MAX_LETTERS])
{
    struct machine *machine = &evaluator->machine;
    /* It has room for any text, and so never grows. */
    letter_array letters = {storage, 0, UINT32_MAX};
    if (text != NONE)
        machine_add_letters(machine, text, &(bool){false}, &letters);
    if (machine_failed(machine) && evaluator->error.status != KOMA_NO_MEMORY)
        letters.count = show_mistake(&evaluator->error, storage);
    return (struct letters){storage, letters.count};
}

struct letters status_letters(const struct sim *sim, struct letter storage[TEXT_MAX_LETTERS])
{
    const struct program *program = sim->map->program;
    if (program->statuses.count == 0)
        return (struct letters){storage, 0};
    struct evaluator evaluator = {0};
    struct machine *machine = evaluator_start(&evaluator, sim, program, (struct subject){0});
    uint32_t text = pick_status(machine, program->scene_statuses.at[sim->state.restartable.scene]);
    if (text == NONE)
        text = pick_status(machine, program->shared_statuses);
    const struct letters letters = live_letters(&evaluator, text, storage);
    evaluator_free(&evaluator);
    return letters;
}
