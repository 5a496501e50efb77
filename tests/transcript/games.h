/* The maps that transcripts play, and seeded input for them. */
#ifndef KOMA_TESTS_TRANSCRIPT_GAMES_H
#define KOMA_TESTS_TRANSCRIPT_GAMES_H

#include "core/koma.h"
#include "tests/transcript/cases.h"

struct sample_game {
    const char *name, *path;
    uint32_t ticks; /* that one play lasts */
};

enum {
    GAME_COUNT = 4
};

extern const struct sample_game GAMES[GAME_COUNT];

/* Each fails the test if the map has a mistake. */
koma_map *map_of_text(const char *text);
koma_map *game_map(const struct sample_game *game);

/* One tick's events, for every seat. Players join and quit too. */
void give_random_input(koma_world *world, uint32_t *random);

/* Plays with such input. Gives `visit` the saved state after each `period` ticks. */
void visit_states(const struct sample_game *game, uint32_t seed, uint32_t period,
                  void (*visit)(const koma_map *map, const char *state, void *context),
                  void *context);

/* Loads a state and notes the outcome: an error, or the report and the lines that it then saves
 * differently. A world that loads also runs for `ticks`. Returns what it saved first, for the
 * caller to free, or NULL. */
char *note_load(const koma_map *map, const koma_map *previous, const char *state, uint32_t ticks);

#endif
