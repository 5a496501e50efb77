#include "tui/watch/highlights.h"

enum {
    STRETCH_TICKS = KOMA_TICKS_PER_SECOND / 4
};

/* A page counts as it is turned, so that a game which is all talk has something to show. */
static bool is_lively(const struct highlights *highlights, koma_controls controls, koma_vec at)
{
    const bool was_answered =
        highlights->window != controls.window &&
        (highlights->window == KOMA_WINDOW_PAGE || highlights->window == KOMA_WINDOW_CHOICES);
    /* With no window open, it is a cutscene that has `taken` the input. */
    return was_answered || at.x != highlights->player_at.x || at.y != highlights->player_at.y ||
           (controls.window == KOMA_WINDOW_CLOSED && (controls.pressed || controls.captured));
}

bool highlights_note(struct highlights *highlights, const koma_world *world)
{
    const uint32_t tick = koma_world_tick(world);
    if (highlights->is_lively.count == 0)
        highlights->first_tick = tick;
    const uint32_t stretch = (tick - highlights->first_tick) / STRETCH_TICKS;
    while (highlights->is_lively.count <= stretch)
        if (!ARRAY_PUSH(&highlights->is_lively, false))
            return false;

    const koma_controls controls = koma_world_controls(world);
    koma_actor player;
    koma_actor_get(world, koma_world_player(world), &player);
    if (!koma_world_finished(world)) {
        highlights->end_tick = tick + 1;
        if (!highlights->is_lively.at[stretch] && !koma_world_describe(world).on_title &&
            is_lively(highlights, controls, player.at)) {
            highlights->is_lively.at[stretch] = true;
            highlights->lively_ticks += STRETCH_TICKS;
        }
    }
    highlights->player_at = player.at;
    highlights->window = controls.window;
    return true;
}

uint32_t highlights_advance(const struct highlights *highlights, uint32_t tick, uint32_t ticks)
{
    for (tick = tick > highlights->first_tick ? tick : highlights->first_tick;;) {
        const uint32_t stretch = (tick - highlights->first_tick) / STRETCH_TICKS;
        if (stretch >= highlights->is_lively.count)
            return tick;
        const uint32_t left = STRETCH_TICKS - (tick - highlights->first_tick) % STRETCH_TICKS;
        if (highlights->is_lively.at[stretch]) {
            if (ticks < left)
                return tick + ticks;
            ticks -= left;
        }
        tick += left;
    }
}

void highlights_free(struct highlights *highlights)
{
    ARRAY_FREE(&highlights->is_lively);
}
