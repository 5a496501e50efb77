#include "core/solve/deeds.h"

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

bool deeds_reset(struct deeds *deeds, const koma_map *map)
{
    const uint32_t wanted =
        WORDS_FOR_A_VAR * (1 + map->vars.count + map->own_vars.count) + map->placements.count / 4;
    deeds->count = 0;
    if (!ARRAY_RESIZE(&deeds->bits, statement_words(map) +
                                        (wanted < HASHED_WORDS_MAX ? wanted : HASHED_WORDS_MAX)))
        return false;
    memset(deeds->bits.at, 0, deeds->bits.count * sizeof *deeds->bits.at);
    return true;
}

bool deeds_copy(struct deeds *to, const struct deeds *from)
{
    to->count = from->count;
    return ARRAY_COPY(&to->bits, &from->bits);
}

static void note_bit(struct deeds *deeds, uint32_t bit)
{
    uint64_t *word = &deeds->bits.at[bit / WORD_BITS];
    deeds->count += !(*word >> bit % WORD_BITS & 1);
    *word |= UINT64_C(1) << bit % WORD_BITS;
}

void deeds_note_statement(struct deeds *deeds, uint32_t statement)
{
    note_bit(deeds, statement);
}

static void note_hash(struct deeds *deeds, const koma_map *map, uint64_t hash)
{
    const uint32_t first = statement_words(map) * WORD_BITS;
    note_bit(deeds, first + (uint32_t)hash % (deeds->bits.count * WORD_BITS - first));
}

void deeds_note_state(struct deeds *deeds, const struct sim *sim)
{
    const koma_map *map = sim->map;
    note_hash(deeds, map, mix(NONE, sim->state.restartable.scene));
    for (uint32_t var = 0; var < map->vars.count; var++)
        note_hash(deeds, map, situation_of_var(sim, var));
    for (uint32_t i = 0; i < sim->scene_actors.count; i++)
        for (uint32_t var = 0; var < map->own_vars.count; var++)
            note_hash(deeds, map, situation_of_own_var(sim, sim->scene_actors.at[i], var));
    const struct span placed = sim->scene->placements;
    for (uint32_t id = placed.first; id < placed.first + placed.count; id++)
        if (!(sim_actor(sim, id)->flags & ACTOR_ALIVE))
            note_hash(deeds, map, mix(NONE - 1, id));
}
