/* Exchanges the game in progress for another: a saved one, a new one, its own past, or a game of
 * another map. Each makes the next game before it ends the present one, so a failure loses nothing.
 */
#include <errno.h>
#include <inttypes.h>

#include "tui/files/files.h"
#include "tui/save/game_parts.h"
#include "tui/system/clock.h"

enum {
    /* A game that is taken over has a copy of its past only if that takes less than this share of
     * the player's quota. A larger copy could push out the game that it came from. */
    PAST_QUOTA_SHARE = 4
};

static void open_next_record(struct game *game)
{
    koma_error error;
    files_name_next(game->def.record, game->record, sizeof game->record);
    game->store.record = files_create(game->record, false, &error);
    game->store.has_ended = false;
    if (game->store.record)
        notices_add(&game->notices, "This game is recorded to %s.", game->record);
    else
        notices_add(&game->notices, "This game is not being recorded: %s.", error.message);
    if (!game->store.record && game->loss.status == KOMA_OK)
        game->loss = error;
}

/* A game that is still on its title screen leaves no save, and the next one takes its record. */
static void end_present_game(struct game *game)
{
    const bool has_begun = !koma_world_describe(game_world(game)).on_title;
    if (!has_begun)
        store_discard(&game->store);
    store_end(&game->store);
    koma_error error;
    if (has_begun && !store_close(&game->store, game->record, &error) &&
        game->loss.status == KOMA_OK)
        game->loss = error;
    if (has_begun && game->def.record && !game->def.dry_run)
        open_next_record(game);
    koma_recorder_destroy(game->recorder);
}

/* `recorder` is NULL if making it failed, for the reason in `error`. */
static bool swap(struct game *game, koma_recorder *recorder, struct game_origin *origin,
                 const char *refusal, const koma_error *error)
{
    if (!recorder) {
        notices_add(&game->notices, "%s: %s.", refusal, error->message);
        history_free(&origin->history);
        return false;
    }
    end_present_game(game);
    game_begin(game, recorder, origin);
    return true;
}

bool game_load(struct game *game, const struct saved_game *save)
{
    struct game_origin origin = {0};
    koma_error error;
    koma_recorder *recorder = game_continue_save(game, save, &origin, &error);
    return swap(game, recorder, &origin, "That game cannot be continued", &error);
}

bool game_play_again(struct game *game)
{
    if (game->link) {
        game->link->play_again(game->link->context);
        return false;
    }
    koma_error error;
    koma_recorder *recorder = game_start_new(game, game->map, &error);
    game->on_the_brink = false;
    return swap(game, recorder, &(struct game_origin){0}, "A new game cannot be started", &error);
}

/* ---- Its own past ---- */

koma_replay *game_replay(struct game *game, koma_error *error)
{
    struct buffer text = {0};
    koma_replay *replay = NULL;
    if (store_read_recording(&game->store, &text)) {
        /* The last event may be well before the present tick. */
        buffer_format(&text, "%" PRIu32 " wait\n", koma_world_tick(game_world(game)));
        replay = koma_replay_parse(text.bytes.at, text.bytes.count, "this game", error);
    } else {
        error_set(error, KOMA_UNREADABLE, (struct place){0}, "its recording cannot be read (%s)",
                  strerror(errno));
    }
    buffer_free(&text);
    return replay;
}

static koma_recorder *fit_quota(const struct game *game, koma_recorder *recorder,
                                struct game_origin *origin, koma_error *error)
{
    const uint64_t quota = game->store.dir.quota_bytes;
    if (!recorder || quota == 0 ||
        history_size(&origin->history) + koma_recorder_text(recorder).size <
            quota / PAST_QUOTA_SHARE)
        return recorder;
    history_free(&origin->history);
    koma_recorder *fresh = koma_recorder_create(
        game->map, &(koma_recorder_def){.world = koma_recorder_world(recorder)}, error);
    koma_recorder_destroy(recorder);
    return fresh;
}

bool game_take_over(struct game *game, uint32_t tick)
{
    struct game_origin origin = {.save = {.played = true, .played_ns = clock_date_ns()}};
    koma_error error;
    koma_recorder *recorder = NULL;
    koma_replay *replay = game_replay(game, &error);
    if (replay) {
        koma_replay_cut(replay, tick);
        recorder = fit_quota(game, game_rerun(game, replay, &origin, &error), &origin, &error);
    }
    koma_replay_destroy(replay);
    return swap(game, recorder, &origin, "The game cannot be taken over there", &error);
}

/* ---- Another map ---- */

/* `left_maps` must have room for one more. */
static void exchange_kept(struct game *game, const char *map)
{
    game_end_keeping(game);
    game->left_maps.at[game->left_maps.count++] =
        (struct left_map){game_map_name(game), game->kept};
    game->kept = (struct kept_vars){0};
    for (uint32_t i = 0; i < game->left_maps.count; i++) {
        if (strcmp(game->left_maps.at[i].map, map) == 0) {
            game->kept = game->left_maps.at[i].kept;
            game->left_maps.at[i] = game->left_maps.at[--game->left_maps.count];
            return;
        }
    }
}

bool game_switch(struct game *game, const char *name)
{
    koma_error error;
    struct save_dir dir;
    koma_map *map = files_open_map(name, &error);
    const bool ready =
        map && game_find_save_dir(game, name, name, &dir, &error) &&
        (ARRAY_RESERVE(&game->left_maps, game->left_maps.count + 1) || error_no_memory(&error));
    koma_recorder *recorder = ready ? game_start_new(game, map, &error) : NULL;
    if (!recorder) {
        notices_add(&game->notices, "That game cannot be started: %s.", error.message);
        koma_map_destroy(map);
        return false;
    }
    notices_clear(&game->notices);
    end_present_game(game);
    exchange_kept(game, name);
    koma_map_destroy(game->map);
    game->map = map;
    game->def.map = name;
    game->store.dir = dir;
    game->on_the_brink = false;
    game_begin(game, recorder, &(struct game_origin){0});
    return true;
}
