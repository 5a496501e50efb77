#include "core/script/state.h"

bool script_state_copy(struct script_state *to, const struct script_state *from)
{
    to->window_open = from->window_open;
    to->in_cutscene = from->in_cutscene;
    to->scene_ticks = from->scene_ticks;
    to->window.phase = from->window.phase;
    to->window.fade_ticks = from->window.fade_ticks;
    to->window.page = from->window.page;
    return ARRAY_COPY(&to->window.letters, &from->window.letters) &&
           ARRAY_COPY(&to->threads, &from->threads) && ARRAY_COPY(&to->ending, &from->ending);
}

void script_state_free(struct script_state *state)
{
    ARRAY_FREE(&state->threads);
    ARRAY_FREE(&state->window.letters);
    ARRAY_FREE(&state->ending);
}
