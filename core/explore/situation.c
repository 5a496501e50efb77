#include "core/explore/situation.h"

#include "core/state/actor.h"

enum {
    EXACT_BELOW = 16
};

/* Keeps the four highest bits. */
static uint64_t roughly(int64_t number)
{
    uint64_t size = (uint64_t)(number < 0 ? -number : number);
    uint64_t dropped = 0;
    for (; size >= EXACT_BELOW; size /= 2)
        dropped++;
    return (dropped * EXACT_BELOW + size) * 2 + (number < 0);
}

/* A list counts by its length. */
static uint64_t rough_value(const struct heaps *heaps, struct value value)
{
    if (value_is(value, ANY_NUMBER))
        return roughly(value_truncated(value));
    if (value_type(value) == VALUE_TEXT)
        return text_digest(heaps->of[value_heap(value)], value);
    return value_is(value, ANY_OBJECT) ? roughly(value_items(heaps, &value).count) : value.bits;
}

uint64_t situation_of_var(const struct sim *sim, uint32_t var)
{
    const struct heaps heaps = sim_heaps(sim);
    return mix(var, rough_value(&heaps, sim->state.restartable.vars.at[var]));
}

uint64_t situation_of_own_var(const struct sim *sim, uint32_t id, uint32_t var)
{
    const struct heaps heaps = sim_heaps(sim);
    const uint64_t rough = rough_value(&heaps, sim_own_vars(sim, id)[var]);
    return rough ? mix(mix(sim_actor(sim, id)->traits, var), rough) : 0;
}

/* What a short list holds, such as a bag, in any order. */
static uint64_t contents_of(const struct sim *sim, struct value value)
{
    const struct heaps heaps = sim_heaps(sim);
    const struct items items =
        value_is(value, ANY_LIST) ? value_items(&heaps, &value) : (struct items){0};
    uint64_t contents = 0;
    for (uint32_t i = 0; i < items.count && items.count < EXACT_BELOW; i++)
        contents += mix(0, rough_value(&heaps, items.at[i]));
    return contents;
}

uint64_t situation_of_globals(const struct sim *sim)
{
    const struct restartable_state *now = &sim->state.restartable;
    uint64_t story = mix(now->scene, roughly(now->tile_edits.count));
    for (uint32_t var = 0; var < now->vars.count; var++)
        story += mix(situation_of_var(sim, var), contents_of(sim, now->vars.at[var]));
    return story;
}

uint64_t situation_of_story(const struct sim *sim)
{
    uint64_t story = situation_of_globals(sim);
    for (uint32_t i = 0; i < sim->scene_actors.count; i++) {
        const uint32_t id = sim->scene_actors.at[i];
        if (actor_is_placed(sim, id))
            story += mix(~(uint64_t)id, actor_is_present(sim, id));
        for (uint32_t var = 0; var < sim->map->own_vars.count; var++)
            story += situation_of_own_var(sim, id, var);
    }
    return story;
}
