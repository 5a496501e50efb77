#include "core/script/scripts.h"

bool scripts_init(struct scripts *scripts, struct sim *sim)
{
    scripts->sim = sim;
    scripts->machine = (struct machine){.sim = sim,
                                        .running = scripts,
                                        .program = sim->map->program,
                                        .census = &scripts->census,
                                        .heap = &sim->state.restartable.heap,
                                        .heaps = sim_heaps(sim),
                                        .error = &sim->error};
    /* With room for the census, no `count` in a script can fail. */
    return census_reserve(&scripts->census, sim->map);
}

void scripts_begin(struct scripts *scripts)
{
    table_clear(&scripts->taken_away);
    scripts->indexed_threads = 0;
    census_forget(&scripts->census);
    scripts->registers_kept = scripts->sim->state.restartable.scripts.registers.count;
    scripts->machine.fuel = TICK_BUDGET_STEPS;
    machine_tidy(&scripts->machine);
}

void scripts_free(struct scripts *scripts)
{
    machine_free(&scripts->machine);
    ARRAY_FREE(&scripts->log.lines);
    ARRAY_FREE(&scripts->polled);
    ARRAY_FREE(&scripts->touchers);
    touch_order_free(&scripts->touch_order);
    table_free(&scripts->taken_away);
    census_free(&scripts->census);
    table_free(&scripts->thread_index);
}
