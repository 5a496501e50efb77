/* Seeded play of maps that log all that their handlers hear, under each version of the rules. */
#include "core/world/world.h"
#include "tests/support/states.h"
#include "tests/support/test.h"
#include "tests/transcript/games.h"
#include "tests/transcript/observe.h"
#include "tests/transcript/transcript.h"

enum {
    SEEDS = 12
};

/* With an odd seed, play goes on from each state that is saved. */
static void note_play(const struct sample_game *game, const koma_map *map, uint32_t rules,
                      uint32_t seed)
{
    koma_world *world = world_create(map, &(koma_world_def){.seed = seed}, rules);
    char *last = state_text(world);
    uint32_t random = random_stream(seed, rules);
    note("> seed %u", seed);
    for (uint32_t tick = 0; tick < game->ticks && note_step(world); tick++) {
        give_random_input(world, &random);
        if (koma_world_error(world)->status != KOMA_OK || rules < KOMA_RULES_VERSION ||
            random_between(&random, 0, 9) > 0)
            continue;
        char *state = state_text(world);
        note("  status: %s", koma_world_status(world));
        note_new_lines(state, last);
        free(last);
        last = state;
        if (seed % 2) {
            koma_world *loaded = saved_and_loaded(world);
            koma_world_destroy(world);
            world = loaded;
        }
    }
    free(last);
    koma_world_destroy(world);
}

TEST(games_play_as_they_did)
{
    transcript_open("play");
    for (const struct sample_game *game = GAMES; game < GAMES + GAME_COUNT; game++) {
        koma_map *map = game_map(game);
        for (uint32_t rules = KOMA_RULES_VERSION; rules > 0; rules--) {
            transcript_section("%s, under rules %u", game->name, rules);
            for (uint32_t seed = 0; seed < (game < GAMES + 2 ? SEEDS : 2); seed++)
                note_play(game, map, rules, seed);
        }
        koma_map_destroy(map);
    }
    transcript_close();
}
