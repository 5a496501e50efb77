#include "tui/save/game.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/base/file.h"
#include "tui/files/files.h"
#include "tui/files/program.h"
#include "tui/save/recorded_world.h"
#include "tui/save/store.h"

enum {
    DEFAULT_QUOTA_BYTES = 32 << 20,
    /* Another game may continue a save, and so rename it, between our listing and our reading. */
    RESUME_ATTEMPTS = 3,
};

struct game {
    struct game_def def;
    koma_map *map;
    koma_recorder *recorder;
    struct store store;
    struct notices notices;
};

/* A saved game that is being continued. */
struct previous_save {
    struct saved_game save;
    int lock; /* held only if the new file is to take its place; else -1 */
};

const char *game_next_notice(struct game *game)
{
    return notices_next(&game->notices);
}

static void begin_files(struct game *game, const struct previous_save *old)
{
    store_begin(&game->store, game->recorder, !game->def.no_save,
                old->lock >= 0 ? old->save.file : NULL);
}

static void end_recording(struct game *game)
{
    koma_recorder_end(game->recorder);
    store_end(&game->store);
}

/* ---- Going on from a saved game ---- */

/* Why a recording cannot go on from its very last tick, or NULL. */
static const char *find_obstacle(const struct game *game, const koma_replay *replay)
{
    if (koma_replay_describe(replay).rules_version != KOMA_RULES_VERSION ||
        koma_replay_check_game(replay, program()->rules, NULL) != KOMA_OK)
        return "The rules have changed";
    if (!koma_replay_embeds(replay, game->map))
        return "The map has changed";
    return NULL;
}

static koma_recorder *start_at_checkpoint(struct game *game, const koma_replay *replay,
                                          const char *obstacle, koma_error *error)
{
    uint32_t dropped = 0;
    koma_recorder *recorder = recorded_world_from_checkpoint(game->map, replay, &dropped, error);
    if (recorder)
        notices_add(&game->notices, "%s, so the game goes on from its last checkpoint.%s", obstacle,
                    dropped ? " Some of that no longer fits the map." : "");
    return recorder;
}

/* `exact` says whether it went on from the replay's very end, and not from a checkpoint. */
static koma_recorder *continue_replay(struct game *game, const koma_replay *replay, bool *exact,
                                      koma_error *error)
{
    const char *obstacle = find_obstacle(game, replay);
    if (obstacle)
        return start_at_checkpoint(game, replay, obstacle, error);
    koma_error cause;
    koma_recorder *recorder =
        recorded_world_from_replay(game->map, &(koma_recorder_def){.from = replay}, &cause);
    *exact = recorder && !store_is_half_full(&game->store, recorder);
    if (*exact)
        return recorder;
    if (recorder)
        obstacle = "The saved game has outgrown its file";
    else if (cause.status == KOMA_DIVERGED)
        obstacle = "The saved game does not replay as it was played";
    else
        obstacle = "The saved game ended in an error";
    koma_recorder_destroy(recorder);
    return start_at_checkpoint(game, replay, obstacle, error);
}

/* Reads as much of a file as it can. `damage` says what stopped it, or is KOMA_OK. NULL if that
 * came before the first event. */
static koma_replay *read_save(const char *path, koma_error *damage)
{
    *damage = (koma_error){.status = KOMA_OK};
    size_t size = 0;
    char *text = file_read(path, KOMA_REPLAY_MAX_BYTES, &size, damage);
    koma_replay *replay = text ? koma_replay_create(path) : NULL;
    if (text && !replay)
        error_no_memory(damage);
    if (replay && koma_replay_read(replay, text, size, damage) == KOMA_OK)
        koma_replay_read(replay, NULL, 0, damage);
    free(text);
    if (replay && (damage->status == KOMA_OK || koma_replay_describe(replay).event_count > 0))
        return replay;
    koma_replay_destroy(replay);
    return NULL;
}

/* A saved game is replaced only by one that holds all of it, and never while it is being played. */
static koma_recorder *continue_save(struct game *game, struct previous_save *old, koma_error *error)
{
    old->lock = save_dir_lock(&game->store.dir, old->save.file);
    koma_error damage;
    koma_replay *replay = read_save(save_dir_path(&game->store.dir, old->save.file).text, &damage);
    const bool whole = damage.status == KOMA_OK;
    bool exact = false;
    if (!replay && error)
        *error = damage;
    koma_recorder *recorder = replay ? continue_replay(game, replay, &exact, error) : NULL;
    if (recorder && !whole)
        notices_add(&game->notices,
                    "The saved game is damaged from line %" PRIu32 "; what came before is kept.",
                    damage.line);
    if (!(whole && exact) && old->lock >= 0) {
        close(old->lock);
        old->lock = -1;
    }
    koma_replay_destroy(replay);
    return recorder;
}

static koma_recorder *resume(struct game *game, struct previous_save *old, koma_error *error)
{
    koma_recorder *recorder = NULL;
    for (int attempt = 0; !recorder && attempt < RESUME_ATTEMPTS; attempt++) {
        if (!game->def.no_save)
            save_dir_list(&game->store.dir, "", &old->save, 1);
        if (!*old->save.file) {
            notices_add(&game->notices,
                        "There is no saved game of this map, so this is a new one.");
            return recorded_world_new(game->map, &game->def, error);
        }
        recorder = continue_save(game, old, error);
    }
    return recorder;
}

uint32_t game_list_saves(const struct game *game, struct saved_game saves[SAVES_LISTED_MAX])
{
    const uint32_t count =
        game->def.no_save
            ? 0
            : save_dir_list(&game->store.dir, game->store.journal.file, saves, SAVES_LISTED_MAX);
    for (uint32_t i = 0; i < count; i++)
        if (!*saves[i].scene)
            snprintf(saves[i].scene, sizeof saves[i].scene, "%s", koma_map_scene(game->map, 0));
    return count;
}

bool game_load(struct game *game, const struct saved_game *save)
{
    struct previous_save old = {.save = *save};
    koma_error error;
    koma_recorder *recorder = continue_save(game, &old, &error);
    if (!recorder) {
        notices_add(&game->notices, "That game cannot be continued: %s.", error.message);
        return false;
    }
    if (koma_world_describe(game_world(game)).on_title)
        store_discard(&game->store);
    end_recording(game);
    koma_recorder_destroy(game->recorder);
    game->recorder = recorder;
    begin_files(game, &old);
    if (old.lock >= 0)
        close(old.lock);
    return true;
}

/* ---- Opening ---- */

static bool open_save_dir(struct game *game, const char *name, const char *path, koma_error *error)
{
    const struct game_def *def = &game->def;
    const bool bundled = files_map_def(name, path).text != NULL;
    if (!files_spare(def->record, path, "map", error) ||
        !save_dir_init(&game->store.dir, name, bundled ? NULL : path, def->player, error))
        return false;
    if (def->player)
        game->store.dir.quota_bytes = def->quota_bytes ? def->quota_bytes : DEFAULT_QUOTA_BYTES;
    return true;
}

static bool open_named_map(struct game *game, koma_error *error)
{
    const char *name = game->def.map ? game->def.map : program()->default_map;
    if (!name)
        return error_set(error, KOMA_BAD_ARGUMENT, (struct place){0}, "name the map to play");
    game->map = files_open_map(name, error);
    return game->map && open_save_dir(game, name, name, error);
}

/* The game is saved with those of the map that the replay names, taken to lie beside it. */
static bool open_replay_map(struct game *game, const koma_replay *replay, koma_error *error)
{
    const koma_replay_info info = koma_replay_describe(replay);
    game->map = files_open_map_of(replay, error);
    return game->map && open_save_dir(game, files_map_name_of(replay), info.map_path, error);
}

static koma_recorder *start_from(struct game *game, const koma_replay *replay, koma_error *error)
{
    const struct game_def *def = &game->def;
    const koma_replay_info info = koma_replay_describe(replay);
    if (!(def->map ? open_named_map(game, error) : open_replay_map(game, replay, error)))
        return NULL;
    if (info.cut_line)
        notices_add(&game->notices,
                    "The recording ends in the middle of a line, which is skipped.");

    const char *obstacle = info.is_recording ? find_obstacle(game, replay) : NULL;
    if (obstacle && !def->has_until)
        return start_at_checkpoint(game, replay, obstacle, error);
    const koma_recorder_def plan = {
        .from = replay, .has_until = def->has_until, .until_tick = def->until_tick};
    return recorded_world_from_replay(game->map, &plan, error);
}

/* Opens the game's map, and starts its world. */
static koma_recorder *start(struct game *game, struct previous_save *old, koma_error *error)
{
    const struct game_def *def = &game->def;
    if (def->from) {
        koma_replay *replay = files_open_replay(def->from, error);
        koma_recorder *recorder = replay ? start_from(game, replay, error) : NULL;
        koma_replay_destroy(replay);
        return recorder;
    }
    if (!open_named_map(game, error))
        return NULL;
    return def->resume ? resume(game, old, error) : recorded_world_new(game->map, def, error);
}

static void free_game(struct game *game)
{
    koma_recorder_destroy(game->recorder);
    koma_map_destroy(game->map);
    free(game);
}

struct game *game_open(const struct game_def *def, koma_error *error)
{
    if (!files_may_create(def->record, def->force, error))
        return NULL;
    struct game *game = calloc(1, sizeof *game);
    if (!game) {
        error_no_memory(error);
        return NULL;
    }
    game->def = *def;
    game->store.notices = &game->notices;
    struct previous_save old = {.lock = -1};
    game->recorder = start(game, &old, error);
    bool opened = game->recorder != NULL;
    if (opened && def->record && !def->dry_run) {
        game->store.record = files_create(def->record, def->force, error);
        opened = game->store.record != NULL;
    }
    if (opened)
        begin_files(game, &old);
    else
        free_game(game);
    if (old.lock >= 0)
        close(old.lock);
    return opened ? game : NULL;
}

bool game_close(struct game *game, koma_error *error)
{
    if (!game)
        return true;
    end_recording(game);
    const bool whole = store_close_record(&game->store, game->def.record, error);
    free_game(game);
    return whole;
}

/* ---- Playing ---- */

koma_world *game_world(const struct game *game)
{
    return koma_recorder_world(game->recorder);
}

const struct save_dir *game_save_dir(const struct game *game)
{
    return game->def.no_save ? NULL : &game->store.dir;
}

void game_input(struct game *game, koma_input input)
{
    koma_recorder_input(game->recorder, input);
}

void game_flush(struct game *game)
{
    store_flush(&game->store);
}

bool game_step(struct game *game)
{
    const koma_status status = koma_recorder_step(game->recorder);
    /* A slow link may hold frames back for seconds, and the file must not wait for them. */
    game_flush(game);
    return status == KOMA_OK;
}
