#include "core/solve/milestones.h"

#include <string.h>

#include "core/explore/situation.h"
#include "core/state/actor.h"

enum {
    WORD_BITS = 64,
    WORDS_FOR_A_VAR = 4,
    HASHED_WORDS_MAX = 512,
};

static uint32_t statement_words(const koma_map *map)
{
    return map->program->statements.count / WORD_BITS + 1;
}

bool milestones_reset(struct milestones *milestones, const koma_map *map)
{
    const uint32_t wanted =
        WORDS_FOR_A_VAR * (1 + map->vars.count + map->own_vars.count) + map->placements.count / 4;
    milestones->count = 0;
    if (!ARRAY_RESIZE(&milestones->bits,
                      statement_words(map) +
                          (wanted < HASHED_WORDS_MAX ? wanted : HASHED_WORDS_MAX)))
        return false;
    memset(milestones->bits.at, 0, milestones->bits.count * sizeof *milestones->bits.at);
    return true;
}

bool milestones_copy(struct milestones *to, const struct milestones *from)
{
    to->count = from->count;
    return ARRAY_COPY(&to->bits, &from->bits);
}

static void note_bit(struct milestones *milestones, uint32_t bit)
{
    uint64_t *word = &milestones->bits.at[bit / WORD_BITS];
    milestones->count += !(*word >> bit % WORD_BITS & 1);
    *word |= UINT64_C(1) << bit % WORD_BITS;
}

void milestones_note_statement(struct milestones *milestones, uint32_t statement)
{
    note_bit(milestones, statement);
}

static void note_hash(struct milestones *milestones, const koma_map *map, uint64_t hash)
{
    const uint32_t first = statement_words(map) * WORD_BITS;
    note_bit(milestones, first + (uint32_t)hash % (milestones->bits.count * WORD_BITS - first));
}

void milestones_note_state(struct milestones *milestones, const struct sim *sim)
{
    const koma_map *map = sim->map;
    note_hash(milestones, map, mix(NONE, sim->state.restartable.scene));
    for (uint32_t var = 0; var < map->vars.count; var++)
        note_hash(milestones, map, situation_of_var(sim, var));
    for (uint32_t i = 0; i < sim->scene_actors.count; i++)
        for (uint32_t var = 0; var < map->own_vars.count; var++)
            note_hash(milestones, map, situation_of_own_var(sim, sim->scene_actors.at[i], var));
    const struct span placed = sim->scene->placements;
    for (uint32_t id = placed.first; id < placed.first + placed.count; id++)
        if (!(sim_actor(sim, id)->flags & ACTOR_ALIVE))
            note_hash(milestones, map, mix(NONE - 1, id));
}
