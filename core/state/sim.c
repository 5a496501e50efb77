#include "core/state/sim.h"

#include "core/base/random.h"
#include "core/state/actor.h"
#include "core/state/copy.h"
#include "core/state/entry_vars.h"
#include "core/state/scene.h"

bool sim_init(struct sim *sim, const koma_map *map, uint64_t seed, koma_vec view)
{
    struct state *state = &sim->state;
    struct restartable_state *now = &state->restartable;
    sim->map = map;
    sim->requests = NO_REQUESTS;
    sim->free_from = map->placements.count;
    state->seed = seed;
    state->on_title = map->title != 0;
    for (uint32_t id = 0; id < map->seat_count; id++) {
        const bool is_first = id == FIRST_PLAYER;
        const struct player player = {
            .id = id,
            .view = view,
            .present = is_first,
            .joining = is_first && (map->program->triggers & trigger_bit(TRIGGER_JOIN)),
            .acted_on = NONE};
        if (!ARRAY_PUSH(&state->players, player))
            return false;
    }
    if (!ARRAY_RESIZE(&state->actors, map->placements.count) ||
        !ARRAY_RESIZE(&now->vars, map->vars.count) ||
        !ARRAY_RESIZE(&now->own_vars, own_var_values(map, map->placements.count)))
        return false;
    now->random = random_stream(seed, NONE);
    for (uint32_t i = 0; i < map->vars.count; i++)
        now->vars.at[i] = map->vars.at[i].initial;
    sim_adopt(sim, now->vars.at, now->vars.count);
    for (uint32_t id = 0; id < map->placements.count; id++) {
        *sim_actor(sim, id) = actor_as_placed(sim, id);
        actor_start_vars(sim, id);
    }
    entry_vars_init(sim);
    return sim->error.status != KOMA_NO_MEMORY;
}

bool sim_adopt(struct sim *sim, struct value *values, uint32_t count)
{
    const struct heaps heaps = sim_heaps(sim);
    bool adopted = true;
    for (uint32_t i = 0; i < count; i++) {
        if (value_type(values[i]) != VALUE_LIST)
            continue;
        const enum copy_status status = heap_copy(&sim->state.restartable.heap, &heaps, &values[i]);
        if (status != COPY_DONE)
            adopted = sim_allocated(sim, status != COPY_NO_MEMORY) &&
                      sim_fail(sim, KOMA_OVER_LIMIT, 0,
                               "variables may start with at most %d items, nested at most %d deep",
                               HEAP_MAX_SIZE, NESTING_MAX);
    }
    return adopted;
}

void sim_free(struct sim *sim)
{
    state_free(&sim->state);
    ARRAY_FREE(&sim->scene_actors);
    ARRAY_FREE(&sim->changed);
    ARRAY_FREE(&sim->passings);
    ARRAY_FREE(&sim->edited_tiles);
}

void sim_note_unkept(struct sim *sim, uint32_t scene)
{
    struct unkept_scenes *unkept = &sim->unkept;
    for (uint32_t i = 0; i < unkept->count; i++)
        if (unkept->at[i] == scene)
            return;
    if (unkept->count == 0 || unkept->count == UNKEPT_SCENES_MAX)
        unkept->count = 0;
    else
        unkept->at[unkept->count++] = (uint16_t)scene;
}

void sim_refresh(struct sim *sim)
{
    sim->unkept.count = 0;
    actors_refresh(sim);
    sim_enter_scene(sim);
}

void sim_enter_scene(struct sim *sim)
{
    sim_note_unkept(sim, sim->state.restartable.scene);
    scene_refresh(sim);
    actors_enter_scene(sim);
    sim->fog_is_current = false;
    sim->stale.movers = sim->stale.fixtures = sim->stale.walls_grew = true;
}

bool sim_fail_v(struct sim *sim, koma_status status, uint32_t line, const char *format,
                va_list arguments)
{
    if (!sim_stopped(sim))
        error_set_v(&sim->error, status, (struct place){sim->map->name, line, 0}, format,
                    arguments);
    return false;
}

bool sim_fail(struct sim *sim, koma_status status, uint32_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sim_fail_v(sim, status, line, format, arguments);
    va_end(arguments);
    return false;
}
