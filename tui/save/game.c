#include "tui/save/game.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

#include "tui/files/files.h"
#include "tui/files/program.h"
#include "tui/save/follow.h"
#include "tui/save/game_parts.h"
#include "tui/save/resume.h"
#include "tui/save/start.h"
#include "tui/system/clock.h"

enum {
    DEFAULT_QUOTA_BYTES = 32 << 20,
    /* Another game may move or delete a save between our listing and our reading. */
    RESUME_ATTEMPTS = 3,
};

static void free_origin(struct game_origin *origin)
{
    history_free(&origin->history);
    if (origin->has_lock)
        close(origin->lock);
    *origin = (struct game_origin){0};
}

void game_go_on_alone(struct game *game)
{
    if (game->def.room)
        return;
    koma_world *world = game_world(game);
    const uint32_t own = follow_seat(world, game->def.seat ? game->def.seat : 1);
    for (uint32_t seat = koma_map_describe(koma_world_describe(world).map).seat_count; seat > 0;
         seat--)
        if (seat != own && koma_world_seat(world, seat).taken)
            koma_recorder_quit(game->recorder, seat);
    if (!koma_world_seat(world, own).taken)
        koma_recorder_join(game->recorder, own, koma_world_seat(world, own).name);
}

void game_match_buttons(struct game *game)
{
    const uint32_t down = koma_world_controls(game_world(game)).down;
    for (koma_button button = KOMA_LEFT; button <= KOMA_LAST_OWN_BUTTON; button++) {
        const uint32_t bit = KOMA_BUTTON_BIT(button);
        const koma_input input = {.kind = down & bit ? KOMA_INPUT_RELEASE : KOMA_INPUT_PRESS,
                                  .button = button};
        if ((down ^ game->down) & bit && (down & bit || button != KOMA_POINTER))
            koma_recorder_input(game->recorder, input);
    }
}

void game_begin(struct game *game, koma_recorder *recorder, struct game_origin *origin)
{
    game->recorder = recorder;
    game->down = 0;
    game_go_on_alone(game);
    game_match_buttons(game);
    /* --set has the last word in a new game. */
    const bool is_new =
        history_size(&origin->history) == 0 && koma_world_tick(game_world(game)) == 0;
    char *sets = is_new ? start_facts(game->def.sets, game->def.set_count, NULL, NULL) : NULL;
    game->kept.file.dir = game->def.no_save || !*game->store.dir.folder ? NULL : &game->store.dir;
    kept_begin(&game->kept, recorder, sets);
    free(sets);
    store_begin(&game->store, recorder, origin);
}

koma_recorder *game_start_new(const struct game *game, const koma_map *map, koma_error *error)
{
    const struct game_def *def = &game->def;
    uint32_t fresh = 0; /* short enough to type after --seed */
    if (def->fresh_seeds && getentropy(&fresh, sizeof fresh) != 0) {
        error_set(error, KOMA_UNREADABLE, (struct place){0},
                  "the system gives no random seed (%s); choose one with --seed", strerror(errno));
        return NULL;
    }
    char *facts = start_facts(def->sets, def->set_count, def->scene, error);
    const koma_recorder_def plan = {.seed = def->fresh_seeds ? fresh : def->seed, .start = facts};
    koma_recorder *recorder = facts ? koma_recorder_create(map, &plan, error) : NULL;
    free(facts);
    return recorder;
}

/* ---- Going on from a saved game ---- */

static koma_recorder *continue_file(struct game *game, const char *path, struct game_origin *origin,
                                    koma_error *error)
{
    const int64_t start_ns = clock_now_ns();
    struct resume resume = {.map = game->map,
                            .watcher = game->def.watcher,
                            .notices = &game->notices,
                            .refuses_divergence = path == game->def.from};
    koma_recorder *recorder = resume_file(&resume, path, error);
    origin->history = resume.history;
    origin->has_fresh_state = resume.has_fresh_state;
    origin->work_ns = clock_now_ns() - start_ns;
    game->on_the_brink = resume.will_stop_again;
    if (resume.keeps_file && origin->has_lock) {
        close(origin->lock);
        origin->has_lock = false;
    }
    if (!recorder)
        free_origin(origin);
    return recorder;
}

/* It goes on in the same file, unless another process has that or it may be another map's. */
koma_recorder *game_continue_save(struct game *game, const struct saved_game *save,
                                  struct game_origin *origin, koma_error *error)
{
    const struct save_dir *dir = &game->store.dir;
    origin->save = *save;
    origin->lock = map_key_owns(&dir->key, save->file) ? save_dir_lock(dir, save->file) : -1;
    origin->has_lock = origin->lock >= 0;
    return continue_file(game, save_dir_path(dir, save->file).text, origin, error);
}

static koma_recorder *continue_last(struct game *game, struct game_origin *origin,
                                    koma_error *error)
{
    for (int attempt = 1;; attempt++) {
        struct saved_game save = {0};
        if (!game->def.no_save)
            saved_game_list(&game->store.dir, "", &save, 1);
        if (!*save.file) {
            if (!game->def.room)
                notices_add(&game->notices,
                            "There is no saved game of this map, so this is a new one.");
            return game_start_new(game, game->map, error);
        }
        koma_recorder *recorder = game_continue_save(game, &save, origin, error);
        if (recorder || error->status != KOMA_UNREADABLE || attempt == RESUME_ATTEMPTS)
            return recorder;
    }
}

uint32_t game_list_saves(const struct game *game, struct saved_game saves[SAVES_LISTED_MAX])
{
    const char *own = game->store.saver.journal.file;
    const uint32_t count =
        game->def.no_save ? 0 : saved_game_list(&game->store.dir, own, saves, SAVES_LISTED_MAX);
    for (uint32_t i = 0; i < count; i++)
        if (!*saves[i].scene)
            snprintf(saves[i].scene, sizeof saves[i].scene, "%s", koma_map_scene(game->map, 0));
    return count;
}

/* ---- Opening ---- */

bool game_find_save_dir(const struct game *game, const char *name, const char *path,
                        struct save_dir *dir, koma_error *error)
{
    const struct game_def *def = &game->def;
    /* The members of a room may each have the map at another path. */
    const bool by_name = def->room || files_map_def(name, path).text != NULL;
    if (!files_spare(def->record, path, "map", error) ||
        !save_dir_init(dir, name, by_name ? NULL : path, def->player, error))
        return false;
    if (def->room)
        save_dir_enter_room(dir, def->room);
    if (def->player || def->room)
        dir->quota_bytes = def->quota_bytes ? def->quota_bytes : DEFAULT_QUOTA_BYTES;
    return true;
}

static bool open_named_map(struct game *game, koma_error *error)
{
    const char *name = game_map_name(game);
    if (!name)
        return error_set(error, KOMA_BAD_ARGUMENT, (struct place){0}, "name the map to play");
    if (game->def.reloads && files_map_def(name, name).text)
        return error_set(error, KOMA_BAD_ARGUMENT, (struct place){.file = name},
                         "--reload needs a map file, and this map is built in");
    if (game->def.reloads)
        map_watch_init(&game->watch, name);
    game->map = game->def.loaded_map ? game->def.loaded_map : files_open_map(name, error);
    return game->map && game_find_save_dir(game, name, name, &game->store.dir, error);
}

/* The game is saved with those of the map that the replay names, taken to lie beside it. */
static bool open_replay_map(struct game *game, const koma_replay *replay, koma_error *error)
{
    const koma_replay_info info = koma_replay_describe(replay);
    game->map = files_open_map_of(replay, error);
    return game->map && game_find_save_dir(game, files_map_name_of(replay), info.map_path,
                                           &game->store.dir, error);
}

/* Plays a replay's input on `map`, and carries the outcome over to the game's if that is another.
 * Under older rules, what is played is only the first part of the new recording. */
static koma_recorder *rerun_on(struct game *game, const koma_replay *replay, const koma_map *map,
                               struct game_origin *origin, koma_error *error)
{
    const struct watcher watcher = game->def.watcher;
    const koma_recorder_def def = {.from = replay,
                                   .trusts_states = true,
                                   .progress = watcher.tell,
                                   .context = watcher.context};
    koma_recorder *played = koma_recorder_create(map, &def, error);
    if (!played)
        return NULL;
    const koma_world *world = koma_recorder_world(played);
    const koma_replay_info info = koma_replay_describe(replay);
    const bool is_edited = map != game->map;
    game->on_the_brink = koma_world_error(world)->status != KOMA_OK && !is_edited;
    if (!game->on_the_brink && !is_edited &&
        (info.rules_version == KOMA_RULES_VERSION || info.has_unknown_rules))
        return played;

    const koma_recording text = koma_recorder_text(played);
    buffer_add(&origin->history.text, text.text, text.size);
    struct carry carry = {.map = game->map, .history = &origin->history, .watcher = watcher};
    koma_recorder *recorder = carry_world(&carry, world, error);
    const char *cause =
        carry.had_stopped ? "The replay ends in an error" : "The rules have changed";
    carry_tell(&carry, is_edited ? "The map has changed" : cause, &game->notices);
    koma_recorder_destroy(played);
    return recorder;
}

koma_recorder *game_rerun(struct game *game, const koma_replay *recording,
                          struct game_origin *origin, koma_error *error)
{
    if (koma_replay_embeds(recording, game->map))
        return rerun_on(game, recording, game->map, origin, error);
    koma_map *old = files_open_map_of(recording, error);
    koma_recorder *recorder = old ? rerun_on(game, recording, old, origin, error) : NULL;
    koma_map_destroy(old);
    return recorder;
}

/* Drops what follows a tick. Which input that is depends on the map, if the replay has steps. */
static bool cut_replay(const struct game_def *def, koma_replay *replay, koma_error *error)
{
    if (koma_replay_describe(replay).has_steps) {
        koma_map *map =
            def->map ? files_open_map(def->map, error) : files_open_map_of(replay, error);
        const bool resolved = map && koma_replay_resolve(replay, map, UINT32_MAX, error) == KOMA_OK;
        koma_map_destroy(map);
        if (!resolved)
            return false;
    }
    koma_replay_cut(replay, def->until_tick);
    return true;
}

static koma_recorder *start_from(struct game *game, koma_replay *replay, struct game_origin *origin,
                                 koma_error *error)
{
    const struct game_def *def = &game->def;
    const bool is_recorded =
        koma_replay_describe(replay).is_recording && !koma_replay_describe(replay).has_steps;
    if (def->has_until && !cut_replay(def, replay, error))
        return NULL;
    const koma_replay_info info = koma_replay_describe(replay);
    if (!(def->map ? open_named_map(game, error) : open_replay_map(game, replay, error)))
        return NULL;
    if (info.cut_line)
        notices_add(&game->notices,
                    "The recording ends in the middle of a line, which is skipped.");

    /* To ask for this game is to play it. */
    origin->save = (struct saved_game){.played = true, .played_ns = clock_date_ns()};
    if (!is_recorded)
        return rerun_on(game, replay, game->map, origin, error);
    return def->has_until ? game_rerun(game, replay, origin, error)
                          : continue_file(game, def->from, origin, error);
}

/* Opens the game's map, and starts its world. */
static koma_recorder *start(struct game *game, struct game_origin *origin, koma_error *error)
{
    const struct game_def *def = &game->def;
    if (def->from) {
        koma_replay *replay = files_open_replay(def->from, error);
        koma_recorder *recorder = replay ? start_from(game, replay, origin, error) : NULL;
        koma_replay_destroy(replay);
        return recorder;
    }
    if (!open_named_map(game, error))
        return NULL;
    return def->resume ? continue_last(game, origin, error)
                       : game_start_new(game, game->map, error);
}

static bool open_record(struct game *game, struct history *history, koma_error *error)
{
    const struct game_def *def = &game->def;
    if (!def->record || def->dry_run)
        return true;
    /* The record may be the very file that the history is in. */
    history_recall(history);
    snprintf(game->record, sizeof game->record, "%s", def->record);
    game->store.record = files_create(def->record, def->force, error);
    return game->store.record != NULL;
}

static void free_game(struct game *game)
{
    koma_recorder_destroy(game->recorder);
    if (!game->def.loaded_map)
        koma_map_destroy(game->map);
    kept_free(&game->kept);
    for (uint32_t i = 0; i < game->left_maps.count; i++)
        kept_free(&game->left_maps.at[i].kept);
    ARRAY_FREE(&game->left_maps);
    free(game);
}

struct game *game_open(const struct game_def *def, koma_error *error)
{
    assert(def->map || !def->from || !def->reloads);
    koma_error unwanted;
    error = error ? error : &unwanted;
    if (!files_may_create(def->record, def->force, error))
        return NULL;
    struct game *game = calloc(1, sizeof *game);
    if (!game) {
        error_no_memory(error);
        return NULL;
    }
    game->def = *def;
    game->store = (struct store){.notices = &game->notices,
                                 .saves = !def->no_save,
                                 .keeps_history = def->reloads,
                                 .copy = def->copy};
    struct game_origin origin = {0};
    game->recorder = start(game, &origin, error);
    if (game->recorder && (!def->keymap || keymap_check(def->keymap, game->map, error)) &&
        open_record(game, &origin.history, error)) {
        game_begin(game, game->recorder, &origin);
        return game;
    }
    free_origin(&origin);
    free_game(game);
    return NULL;
}

struct game *game_open_linked(const struct game_def *def, const struct game_link *link,
                              koma_error *error)
{
    struct game *game = calloc(1, sizeof *game);
    if (!game) {
        error_no_memory(error);
        return NULL;
    }
    game->def.no_save = def->no_save;
    game->link = link;
    if (save_dir_init(&game->store.dir, "", NULL, def->player, error))
        return game;
    free_game(game);
    return NULL;
}

void game_end_keeping(struct game *game)
{
    kept_end(&game->kept);
    if (kept_trouble(&game->kept))
        error_set(&game->loss, KOMA_UNREADABLE, (struct place){.file = game->store.dir.folder},
                  "the game's records were not kept: %s", kept_trouble(&game->kept));
}

bool game_close(struct game *game, koma_error *error)
{
    if (!game)
        return true;
    if (!game->link)
        store_end(&game->store);
    game_end_keeping(game);
    const bool whole =
        store_close(&game->store, game->record, error) && game->loss.status == KOMA_OK;
    if (error && game->loss.status != KOMA_OK)
        *error = game->loss;
    free_game(game);
    return whole;
}
