#include "tui/save/game.h"

#include <inttypes.h>
#include <unistd.h>

#include "core/world/world.h"
#include "tui/files/files.h"
#include "tui/files/program.h"
#include "tui/save/store.h"
#include "tui/save/take.h"

enum {
    DEFAULT_QUOTA_BYTES = 32 << 20,
    /* Another game may continue a save, and so rename it, between our listing and our reading. */
    RESUME_ATTEMPTS = 3,
};

struct game {
    struct game_def def;
    koma_map *map;
    struct take take;
    struct store store;
    struct notices notices;
};

/* A saved game that is being continued. */
struct forerunner {
    struct saved_game save;
    int lock; /* held only if the new file is to take its place; else -1 */
};

const char *game_next_notice(struct game *game)
{
    return notices_next(&game->notices);
}

static void begin_files(struct game *game, const struct forerunner *old)
{
    store_begin(&game->store, &game->take.recorder, !game->def.no_save,
                old->lock >= 0 ? old->save.file : NULL);
}

static void end_take(struct game *game)
{
    recorder_end(&game->take.recorder, game->take.world);
    store_end(&game->store);
    take_free(&game->take);
}

/* ---- Going on from a saved game ---- */

/* Why a recording cannot go on from its very last tick, or NULL. */
static const char *find_obstacle(const struct game *game, const struct replay *replay)
{
    if (replay->rules != KOMA_RULES_VERSION)
        return "The rules have changed";
    if (!replay_embeds(replay, game->map))
        return "The map has changed";
    return NULL;
}

static bool take_last_checkpoint(struct game *game, struct take *take, const struct replay *replay,
                                 const char *obstacle, koma_error *error)
{
    uint32_t dropped = 0;
    if (!take_checkpoint(take, replay, game->map, &dropped, error))
        return false;
    notices_add(&game->notices, "%s, so the game goes on from its last checkpoint.%s", obstacle,
                dropped ? " Some of that no longer fits the map." : "");
    return true;
}

/* `exact` says whether the take holds all that the replay does. */
static bool take_saved(struct game *game, struct take *take, const struct replay *replay,
                       bool *exact, koma_error *error)
{
    const char *obstacle = find_obstacle(game, replay);
    if (!obstacle && !take_replay(take, replay, game->map, error)) {
        obstacle = error->status == KOMA_DIVERGED
                       ? "The saved game does not replay as it was played"
                       : "The saved game ended in an error";
    } else if (!obstacle && store_is_half_full(&game->store, &take->recorder)) {
        take_free(take);
        obstacle = "The saved game has outgrown its file";
    }
    *exact = !obstacle;
    return !obstacle || take_last_checkpoint(game, take, replay, obstacle, error);
}

/* A saved game is replaced only by one that holds all of it, and never while it is being played. */
static bool take_save(struct game *game, struct take *take, struct forerunner *old,
                      koma_error *error)
{
    old->lock = shelf_lock(&game->store.shelf, old->save.file);
    struct replay replay;
    koma_error damage;
    const bool whole =
        replay_load(&replay, shelf_path(&game->store.shelf, old->save.file).text, &damage);
    const bool usable = whole || replay.events.count > 0;
    bool exact = false;
    if (!usable)
        *error = damage;
    const bool taken = usable && take_saved(game, take, &replay, &exact, error);
    if (taken && !whole)
        notices_add(&game->notices,
                    "The saved game is damaged from line %" PRIu32 "; what came before is kept.",
                    damage.line);
    if (!(taken && whole && exact) && old->lock >= 0) {
        close(old->lock);
        old->lock = -1;
    }
    replay_free(&replay);
    return taken;
}

static bool resume(struct game *game, struct forerunner *old, koma_error *error)
{
    for (int attempt = 0; attempt < RESUME_ATTEMPTS; attempt++) {
        if (!game->def.no_save)
            shelf_list(&game->store.shelf, "", &old->save, 1);
        if (!*old->save.file) {
            notices_add(&game->notices,
                        "There is no saved game of this map, so this is a new one.");
            return take_new(&game->take, &game->def, game->map, error);
        }
        if (take_save(game, &game->take, old, error))
            return true;
    }
    return false;
}

uint32_t game_list_saves(const struct game *game, struct saved_game saves[SAVES_LISTED_MAX])
{
    const uint32_t count =
        game->def.no_save
            ? 0
            : shelf_list(&game->store.shelf, game->store.journal.file, saves, SAVES_LISTED_MAX);
    for (uint32_t i = 0; i < count; i++)
        if (!*saves[i].scene)
            snprintf(saves[i].scene, sizeof saves[i].scene, "%s",
                     map_text(game->map, game->map->scenes.at[0].name));
    return count;
}

bool game_load(struct game *game, const struct saved_game *save)
{
    struct forerunner old = {.save = *save};
    struct take take;
    koma_error error;
    if (!take_save(game, &take, &old, &error)) {
        notices_add(&game->notices, "That game cannot be continued: %s.", error.message);
        return false;
    }
    if (game->take.world->sim.state.on_title)
        store_discard(&game->store);
    end_take(game);
    game->take = take;
    begin_files(game, &old);
    if (old.lock >= 0)
        close(old.lock);
    return true;
}

/* ---- Opening ---- */

static bool open_shelf(struct game *game, const char *name, const char *path, koma_error *error)
{
    const struct game_def *def = &game->def;
    const bool bundled = files_map_def(name, path).text != NULL;
    if (!files_spare(def->record, path, "map", error) ||
        !shelf_init(&game->store.shelf, name, bundled ? NULL : path, def->player, error))
        return false;
    if (def->player)
        game->store.shelf.quota_bytes = def->quota_bytes ? def->quota_bytes : DEFAULT_QUOTA_BYTES;
    return true;
}

static bool open_named_map(struct game *game, koma_error *error)
{
    const char *name = game->def.map ? game->def.map : program()->default_map;
    if (!name)
        return error_set(error, KOMA_BAD_ARGUMENT, (struct place){0}, "name the map to play");
    game->map = files_open_map(name, error);
    return game->map && open_shelf(game, name, name, error);
}

/* The game is shelved with those of the map that the replay names, taken to lie beside it. */
static bool open_replay_map(struct game *game, const struct replay *replay, koma_error *error)
{
    game->map = files_open_map_of(replay, error);
    if (!game->map)
        return false;
    char *path = replay_map_path(replay);
    const bool opened = path ? open_shelf(game, replay_text(replay, replay->map_name), path, error)
                             : error_no_memory(error);
    free(path);
    return opened;
}

/* Presses at the last tick belong to the future that is being cut off. */
static void cut_short(struct replay *replay, uint32_t tick)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < replay->events.count; i++) {
        const struct replay_event *event = &replay->events.at[i];
        const bool is_view = event->kind == REPLAY_INPUT && event->input.kind == KOMA_INPUT_VIEW;
        if (event->tick < tick || (event->tick == tick && is_view))
            replay->events.at[kept++] = *event;
    }
    replay->events.count = kept;
    replay->ticks = tick;
}

static bool take_from(struct game *game, struct replay *replay, koma_error *error)
{
    const struct game_def *def = &game->def;
    if (!(def->map ? open_named_map(game, error) : open_replay_map(game, replay, error)))
        return false;
    if (replay->cut_line)
        notices_add(&game->notices,
                    "The recording ends in the middle of a line, which is skipped.");

    const char *obstacle = replay->is_recording ? find_obstacle(game, replay) : NULL;
    if (def->has_until && def->until_tick < replay->ticks)
        cut_short(replay, def->until_tick);
    else if (obstacle && !def->has_until)
        return take_last_checkpoint(game, &game->take, replay, obstacle, error);
    return take_replay(&game->take, replay, game->map, error);
}

static bool open_take(struct game *game, struct forerunner *old, koma_error *error)
{
    const struct game_def *def = &game->def;
    if (def->from) {
        struct replay replay;
        const bool taken =
            replay_load(&replay, def->from, error) && take_from(game, &replay, error);
        replay_free(&replay);
        return taken;
    }
    return open_named_map(game, error) &&
           (def->resume ? resume(game, old, error) : take_new(&game->take, def, game->map, error));
}

static void free_game(struct game *game)
{
    take_free(&game->take);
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
    struct forerunner old = {.lock = -1};
    bool opened = open_take(game, &old, error);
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
    end_take(game);
    const bool whole = store_close_record(&game->store, game->def.record, error);
    free_game(game);
    return whole;
}

/* ---- Playing ---- */

koma_world *game_world(const struct game *game)
{
    return game->take.world;
}

const struct shelf *game_shelf(const struct game *game)
{
    return game->def.no_save ? NULL : &game->store.shelf;
}

void game_input(struct game *game, koma_input input)
{
    take_input(&game->take, input);
}

void game_flush(struct game *game)
{
    store_flush(&game->store);
}

bool game_step(struct game *game)
{
    struct take *take = &game->take;
    if (take->world->sim.error.status != KOMA_OK)
        return false;
    const koma_status status = koma_world_step(take->world);
    recorder_stepped(&take->recorder, take->world);
    /* A slow link may hold frames back for seconds, and the file must not wait for them. */
    game_flush(game);
    return status == KOMA_OK;
}
