#include "core/script/scripts.h"

bool scripts_init(struct scripts *scripts, struct sim *sim)
{
    scripts->sim = sim;
    /* With room for the census, no `count` in a script can fail. */
    return census_reserve(&scripts->census, sim->map);
}

void scripts_free(struct scripts *scripts)
{
    ARRAY_FREE(&scripts->polled);
    ARRAY_FREE(&scripts->touchers);
    table_free(&scripts->taken_away);
    census_free(&scripts->census);
    table_free(&scripts->thread_index);
}
