/* game.h: a game that is open, from tick to tick. */
#include "tui/files/program.h"
#include "tui/save/carry.h"
#include "tui/save/game_parts.h"
#include "tui/system/clock.h"

void game_set_watcher(struct game *game, struct watcher watcher)
{
    game->def.watcher = watcher;
}

koma_world *game_world(const struct game *game)
{
    return game->link ? game->link->world(game->link->context)
                      : koma_recorder_world(game->recorder);
}

bool game_is_linked(const struct game *game)
{
    return game->link != NULL;
}

const char *game_map_name(const struct game *game)
{
    return game->def.map ? game->def.map : program()->default_map;
}

const struct save_dir *game_save_dir(const struct game *game)
{
    return game->def.no_save ? NULL : &game->store.dir;
}

void game_input(struct game *game, koma_input input)
{
    if (game->link) {
        game->link->input(game->link->context, input);
        return;
    }
    if (input.kind == KOMA_INPUT_PRESS)
        game->down |= KOMA_BUTTON_BIT(input.button);
    if (input.kind == KOMA_INPUT_RELEASE)
        game->down &= ~KOMA_BUTTON_BIT(input.button);
    /* A dropped link can cause a release or a new view, but none of these. */
    const bool is_play = input.kind == KOMA_INPUT_PRESS || input.kind == KOMA_INPUT_CHOOSE ||
                         input.kind == KOMA_INPUT_RESTART || input.kind == KOMA_INPUT_SKIP ||
                         input.kind == KOMA_INPUT_TYPE;
    if (koma_recorder_input(game->recorder, input) == KOMA_OK && is_play)
        store_note_press(&game->store);
}

bool game_join(struct game *game, uint32_t player, const char *name)
{
    if (koma_recorder_join(game->recorder, player, name) != KOMA_OK)
        return false;
    store_note_press(&game->store);
    return true;
}

void game_quit(struct game *game, uint32_t player)
{
    koma_recorder_quit(game->recorder, player);
}

char *game_shortcut(const struct game *game, size_t *size)
{
    return koma_recorder_shortcut(game->recorder, size);
}

void game_flush(struct game *game)
{
    if (!game->link)
        store_flush(&game->store);
}

bool game_step(struct game *game)
{
    if (game->link)
        return true;
    struct state_pace *pace = &game->store.saver.pace;
    const int64_t start_ns = clock_now_ns();
    const koma_status status =
        kept_step(&game->kept, game->recorder, &game->store.saver.needs_mark);
    if (status == KOMA_OK) {
        pace->work_ns += clock_now_ns() - start_ns;
        pace->ticks++;
    }
    /* A room that is started again must not go back on what its members have seen. */
    game->store.saver.needs_mark |= game->def.room != NULL;
    /* A slow link may hold frames back for seconds, and the file must not wait for them. */
    game_flush(game);
    return status == KOMA_OK || game->def.reloads;
}

bool game_is_on_the_brink(const struct game *game)
{
    return game->on_the_brink;
}

bool game_reload(struct game *game, int64_t now_ms)
{
    koma_map *map = game->def.reloads ? map_watch_poll(&game->watch, now_ms) : NULL;
    if (!map)
        return false;
    game_flush(game);
    struct carry carry = {
        .map = map, .history = &game->store.history, .watcher = game->def.watcher};
    koma_error error;
    koma_recorder *recorder = carry_world(&carry, game_world(game), &error);
    if (!recorder) {
        game->watch.mistake = error;
        koma_map_destroy(map);
        return false;
    }
    map_watch_accept(&game->watch);
    notices_clear(&game->notices);
    carry_tell(&carry, "The map is reloaded", &game->notices);

    if (carry_lost_progress(&carry))
        store_keep_save(&game->store);
    koma_recorder *old = game->recorder;
    game->recorder = recorder;
    game->down &= KOMA_BUTTON_BIT(KOMA_OWN_BUTTON) - 1;
    game_go_on_alone(game);
    game_match_buttons(game);
    kept_follow_edit(&game->kept, map);
    kept_begin(&game->kept, recorder, NULL);
    store_switch(&game->store, recorder);
    koma_recorder_destroy(old);
    koma_map_destroy(game->map);
    game->map = map;
    return true;
}

const char *game_next_notice(struct game *game)
{
    return notices_next(game->link ? game->link->notices : &game->notices);
}

void game_tell_trouble(const struct game *game, struct buffer *out)
{
    if (game->link) {
        game->link->tell_trouble(game->link->context, out);
        return;
    }
    const koma_error *stop = koma_world_error(game_world(game));
    store_tell_trouble(&game->store, out);
    if (kept_trouble(&game->kept))
        buffer_format(out, "This game's records are not being kept: %s. ",
                      kept_trouble(&game->kept));
    if (stop->status != KOMA_OK)
        notices_tell_error(game->watch.mistake.status != KOMA_OK ? &game->watch.mistake : stop,
                           "The game waits for an edit.", out);
    else
        notices_tell_error(&game->watch.mistake, "The last good map plays on.", out);
}
