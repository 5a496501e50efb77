/*
 * Each player's own variables and outfit as they were after its first tick in the scene, with
 * whatever its `on start` and `on join` went on to set after blocking. A player who restarts alone
 * gets these back, but keeps its possessions. A map with one seat has none.
 */
#ifndef KOMA_STATE_ENTRY_VARS_H
#define KOMA_STATE_ENTRY_VARS_H

#include "core/state/sim.h"

static inline bool has_entry_vars(const struct sim *sim)
{
    return sim->state.restartable.entry_vars.count > 0;
}

static inline struct value *entry_vars_of(const struct sim *sim, uint32_t player)
{
    assert(has_entry_vars(sim));
    return sim->state.restartable.entry_vars.at + (size_t)player * sim->map->own_vars.count;
}

static inline struct outfit outfit_of(const struct actor *actor)
{
    return (struct outfit){actor->speed, actor->sprite, actor->model};
}

/* For a new sim, whose players have their variables. */
void entry_vars_init(struct sim *sim);

void entry_vars_note_seat(struct sim *sim, uint32_t player);

/* After a tick's scripts. Notes those of newcomers, or with `of_all` those of every seat. */
void entry_vars_note(struct sim *sim, bool of_all);

/* After a set-up has gone on. The masks have a bit for each that it has changed. */
void entry_vars_note_some(struct sim *sim, uint32_t player, uint64_t vars, uint32_t fields);

/* Gives a player's actor its outfit as on entry, but for the possessions of its `last`. */
void entry_outfit_take_back(struct sim *sim, uint32_t player, struct outfit last);

/* The same, and its variables too. */
void entry_vars_take_back(struct sim *sim, uint32_t player);

#endif
