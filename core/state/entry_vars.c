#include "core/state/entry_vars.h"

#include "core/state/actor.h"

/* The copy shares no list with the original. It goes by way of another heap, since lists may hold
 * each other. */
static void copy_values(struct sim *sim, struct value *to, const struct value *from, uint32_t count)
{
    struct heap *heap = &sim->state.restartable.heap;
    struct heap between = {.id = heap->id};
    struct value row[OWN_VARS_MAX];
    array_copy(row, from, count * sizeof *row);
    if (sim_allocated(sim, heap_transfer(&between, heap, (struct items){row, count}) &&
                               heap_transfer(heap, &between, (struct items){row, count})))
        array_copy(to, row, count * sizeof *row);
    heap_free(&between);
}

void entry_vars_init(struct sim *sim)
{
    const uint32_t seats = sim->state.players.count;
    const uint32_t count = seats * sim->map->own_vars.count;
    value_array *vars = &sim->state.restartable.entry_vars;
    if (seats == 1 || !sim_allocated(sim, ARRAY_RESIZE(vars, count)))
        return;
    for (uint32_t i = 0; i < count; i++)
        vars->at[i] = whole_value(0);
    entry_vars_note(sim, true);
}

void entry_vars_note_seat(struct sim *sim, uint32_t player)
{
    sim_player(sim, player)->entry_outfit = outfit_of(sim_actor(sim, player));
    if (has_entry_vars(sim))
        copy_values(sim, entry_vars_of(sim, player), sim_own_vars(sim, player),
                    sim->map->own_vars.count);
}

void entry_vars_note_some(struct sim *sim, uint32_t player, uint64_t vars, uint32_t fields)
{
    const struct outfit after = outfit_of(sim_actor(sim, player));
    struct outfit *entry = &sim_player(sim, player)->entry_outfit;
    entry->speed = fields >> FIELD_SPEED & 1 ? after.speed : entry->speed;
    entry->sprite = fields >> FIELD_SPRITE & 1 ? after.sprite : entry->sprite;
    entry->model = fields >> FIELD_MODEL & 1 ? after.model : entry->model;
    const struct value *now = sim_own_vars(sim, player);
    for (uint32_t i = 0; i < sim->map->own_vars.count; i++)
        if (vars >> i & 1)
            copy_values(sim, &entry_vars_of(sim, player)[i], &now[i], 1);
}

void entry_vars_note(struct sim *sim, bool of_all)
{
    for (uint32_t id = 0; id < sim->state.players.count; id++) {
        struct player *player = sim_player(sim, id);
        if (of_all || player->is_new)
            entry_vars_note_seat(sim, id);
        player->is_new = false;
    }
}

void entry_outfit_take_back(struct sim *sim, uint32_t player, struct outfit last)
{
    const uint32_t kept = sim->map->program->possessions.fields;
    const struct outfit entry = sim_player(sim, player)->entry_outfit;
    actor_set_speed(sim, player,
                    kept >> FIELD_SPEED & 1 ? max32(last.speed, entry.speed) : entry.speed);
    sim_actor(sim, player)->sprite = kept >> FIELD_SPRITE & 1 ? last.sprite : entry.sprite;
    actor_set_model(sim, player, kept >> FIELD_MODEL & 1 ? last.model : entry.model);
}

static bool has_fallen(struct value now, struct value entry)
{
    return value_is(now, GIVES_NUMBER) && value_is(entry, GIVES_NUMBER) &&
           value_decimal(now) < value_decimal(entry);
}

void entry_vars_take_back(struct sim *sim, uint32_t player)
{
    entry_outfit_take_back(sim, player, outfit_of(sim_actor(sim, player)));
    if (!has_entry_vars(sim))
        return;
    struct value *now = sim_own_vars(sim, player);
    struct value entry[OWN_VARS_MAX] = {0};
    copy_values(sim, entry, entry_vars_of(sim, player), sim->map->own_vars.count);
    for (uint32_t i = 0; i < sim->map->own_vars.count; i++)
        if (!(sim->map->program->possessions.vars >> i & 1) || has_fallen(now[i], entry[i]))
            now[i] = entry[i];
}
