#include "core/script/evaluator.h"

struct machine *evaluator_start(struct evaluator *evaluator, const struct sim *sim,
                                const struct program *program, struct subject self)
{
    struct machine *machine = &evaluator->machine;
    struct heap *scratch = &evaluator->scratch;
    *scratch =
        (struct heap){.id = HEAP_SCRATCH, .objects = scratch->objects, .items = scratch->items};
    scratch->objects.count = scratch->items.count = 0;
    census_forget(&evaluator->census);
    *machine = (struct machine){
        .sim = sim,
        .program = program,
        .census = &evaluator->census,
        .heap = scratch,
        .heaps = sim_heaps(sim),
        .error = &evaluator->error,
        .fuel = READING_BUDGET_STEPS,
        .stack = machine->stack,
        .spare = machine->spare,
    };
    machine->heaps.of[HEAP_SCRATCH] = scratch;
    machine->heaps.of[HEAP_OUTSIDE] = &program->constants;
    return evaluator_turn_to(evaluator, self);
}

struct machine *evaluator_turn_to(struct evaluator *evaluator, struct subject self)
{
    struct machine *machine = &evaluator->machine;
    evaluator->thread = (struct thread){
        .state = THREAD_READY, .player = (uint8_t)evaluator->machine.sim->selected, .self = self};
    evaluator->error.status = KOMA_OK;
    machine->at = NULL;
    machine_take_thread(machine, &evaluator->thread);
    return machine;
}

void evaluator_free(struct evaluator *evaluator)
{
    machine_free(&evaluator->machine);
    census_free(&evaluator->census);
    heap_free(&evaluator->scratch);
}
