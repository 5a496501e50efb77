#include "tui/save/game_rest.h"

#include "tui/save/game_parts.h"

/* All that changes a world is recorded, so the length of the recording will do. A linked game may
 * have had input in any tick. */
uint64_t game_revision(const struct game *game)
{
    return game->link
               ? koma_world_tick(game_world(game))
               : history_size(&game->store.history) + koma_recorder_text(game->recorder).size;
}

int64_t game_next_reload_ms(const struct game *game)
{
    return game->def.reloads ? game->watch.look_ms : INT64_MAX;
}

uint32_t game_rest(struct game *game, uint32_t ticks)
{
    game_flush(game);
    return game->link || !game->down
               ? UINT32_MAX
               : saver_rest(&game->store.saver, &game->store.history, game_world(game), ticks);
}
