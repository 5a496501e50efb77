#include "core/replay/checkpoint.h"

#include "core/base/names.h"
#include "core/map/art.h"
#include "core/replay/roster.h"
#include "core/world/actor.h"
#include "core/world/scene.h"

enum {
    POSITION_MAX = SCENE_SIDE_MAX_TILES * KOMA_TILE + SCENE_MARGIN
};

enum setting {
    SETTING_AT,
    SETTING_DIR,
    SETTING_HIDDEN,
    SETTING_SHOWN,
    SETTING_REMOVED,
    SETTING_MOVE,
    SETTING_SPEED,
    SETTING_SPRITE,
};

static const char *const SETTINGS[] = {"at",      "dir",  "hidden", "shown",
                                       "removed", "move", "speed",  "sprite"};

struct applier {
    koma_world *world;
    const koma_map *map;
    struct roster roster;
    struct words words; /* the fact in hand */

    /* The scene is entered last, so that `restart` comes back to all of the facts. */
    bool has_scene;
    uint32_t scene;
    koma_vec at;
    koma_fixed dir;
};

static bool find(const struct applier *applier, struct word name, enum name_space space,
                 uint32_t scene, const char *what, uint32_t *index)
{
    *index = map_find(applier->map, space, scene, name.text, name.length);
    return *index != NONE || words_unknown(&applier->words, name, what, NULL);
}

static bool take_name(struct applier *applier, enum name_space space, const char *what,
                      uint32_t *index)
{
    return find(applier, words_next(&applier->words), space, 0, what, index);
}

static bool read_value(const struct words *words, struct word word, int32_t *value)
{
    return words_integer(words, word, "value", INT32_MIN, INT32_MAX, value);
}

static bool read_position(const struct words *words, struct word word, koma_vec *at)
{
    struct word x;
    koma_vec read;
    word_split(&word, ',', &x);
    if (!words_fixed(words, x, "x", -POSITION_MAX, POSITION_MAX, &read.x) ||
        !words_fixed(words, word, "y", -POSITION_MAX, POSITION_MAX, &read.y))
        return false;
    *at = read;
    return true;
}

static bool read_dir(const struct words *words, struct word word, koma_fixed *dir)
{
    return words_fixed(words, word, "direction", 0, TURN - 1, dir);
}

static bool apply_var(struct applier *applier)
{
    uint32_t var = 0;
    return take_name(applier, NAME_VAR, "variable", &var) &&
           read_value(&applier->words, words_next(&applier->words),
                      &applier->world->state.progress.vars.at[var]);
}

static bool apply_tile(struct applier *applier)
{
    struct words *words = &applier->words;
    uint32_t index = 0;
    if (!take_name(applier, NAME_SCENE, "scene", &index))
        return false;
    const struct scene *scene = &applier->map->scenes.at[index];
    struct word row_word = words_next(words);
    struct word column_word;
    koma_vec tile = {0, 0};
    word_split(&row_word, ',', &column_word);
    if (!words_integer(words, column_word, "column", 0, scene->columns - 1, &tile.x) ||
        !words_integer(words, row_word, "row", 0, scene->rows - 1, &tile.y))
        return false;

    const struct word bars = words_rest(words);
    if (bars.length != strlen("|.|") || bars.text[0] != '|' || bars.text[2] != '|')
        return words_fail(words, bars, "a tile's symbol stands between bars, as in |.|");
    const uint8_t symbol = (uint8_t)bars.text[1];
    if (symbol >= TILE_SYMBOLS || !(applier->map->tile_flags[symbol] & TILE_DEFINED))
        return words_unknown(words, (struct word){bars.text + 1, 1}, "tile", NULL);
    scene_set_tile(applier->world, index, tile, symbol);
    return true;
}

static bool apply_value(struct applier *applier, uint32_t id, enum setting setting,
                        struct word value)
{
    koma_world *world = applier->world;
    const struct words *words = &applier->words;
    struct actor read = *world_actor(world, id);
    uint32_t index = NO_SPRITE;
    bool valid = false;
    if (setting == SETTING_AT && (valid = read_position(words, value, &read.at)))
        actor_place(world, id, read.at);
    if (setting == SETTING_DIR && (valid = read_dir(words, value, &read.dir)))
        actor_set_dir(world, id, read.dir);
    if (setting == SETTING_SPEED &&
        (valid = words_fixed(words, value, "speed", 0, SPEED_MAX, &read.speed)))
        actor_set_speed(world, id, read.speed);
    if (setting == SETTING_MOVE &&
        (valid = words_keyword(words, value, "model", MODEL_NAMES, MODEL_COUNT, &index)))
        actor_set_model(world, id, (koma_model)index);
    if (setting == SETTING_SPRITE &&
        (valid = value.length == 0 || find(applier, value, NAME_SPRITE, 0, "sprite", &index)))
        world_actor(world, id)->sprite = (uint16_t)index;
    return valid;
}

static bool apply_setting(struct applier *applier, uint32_t id, struct word value)
{
    const struct words *words = &applier->words;
    struct word key;
    struct word owner;
    uint32_t index = 0;
    const bool has_value = word_split(&value, '=', &key);
    struct word var = key;
    if (word_split(&var, '.', &owner) && word_is(owner, "self"))
        return find(applier, var, NAME_OWN_VAR, 0, "variable", &index) &&
               read_value(words, value, &world_own_vars(applier->world, id)[index]);

    if (id == PLAYER_ID)
        return words_fail(words, key, "the player takes only its own variables, as in self.life=3");
    if (!words_keyword(words, key, "setting", SETTINGS, LENGTH(SETTINGS), &index))
        return false;
    if (index != SETTING_HIDDEN && index != SETTING_SHOWN && index != SETTING_REMOVED)
        return apply_value(applier, id, (enum setting)index, value);
    if (has_value)
        return words_fail(words, key, "'%s' takes no value", SETTINGS[index]);
    if (index == SETTING_REMOVED)
        actor_remove(applier->world, id);
    else
        actor_set_hidden(applier->world, id, index == SETTING_HIDDEN);
    return true;
}

/* One setting that no longer fits does not cost the others. */
static bool apply_settings(struct applier *applier, uint32_t id)
{
    bool all = true;
    while (!words_done(&applier->words))
        all &= apply_setting(applier, id, words_next(&applier->words));
    return all;
}

static bool take_placed(struct applier *applier, uint32_t scene, uint32_t *id)
{
    const struct word whole = words_next(&applier->words);
    struct word place = whole;
    struct word name;
    if (!word_split(&place, '@', &name))
        return find(applier, name, NAME_ACTOR, scene, "actor", id);
    uint32_t kind = NONE;
    koma_vec at;
    if ((name.length > 0 && !find(applier, name, NAME_KIND, 0, "kind", &kind)) ||
        !read_position(&applier->words, place, &at))
        return false;
    *id = roster_claim(&applier->roster, scene, kind, at);
    return *id != NONE || words_unknown(&applier->words, whole, "actor", NULL);
}

static bool apply_actor(struct applier *applier)
{
    uint32_t scene = 0;
    uint32_t id = 0;
    return take_name(applier, NAME_SCENE, "scene", &scene) && take_placed(applier, scene, &id) &&
           apply_settings(applier, id);
}

static bool apply_spawn(struct applier *applier)
{
    koma_world *world = applier->world;
    uint32_t scene = 0;
    uint32_t kind = 0;
    if (!take_name(applier, NAME_SCENE, "scene", &scene) ||
        !take_name(applier, NAME_KIND, "kind", &kind))
        return false;
    if (kind == PLAYER_KIND)
        return words_fail(&applier->words, words_rest(&applier->words),
                          "the player cannot be spawned");
    const uint32_t id = actor_spawn(world, kind, (koma_vec){0}, &world->state.progress.random);
    if (id == NONE)
        return report_add(applier->words.report, world->error.status, applier->words.line.place,
                          "%s", world->error.message);
    world_actor(world, id)->scene = (uint16_t)scene;
    return apply_settings(applier, id);
}

static bool apply_scene(struct applier *applier)
{
    struct words *words = &applier->words;
    uint32_t scene = 0;
    if (!take_name(applier, NAME_SCENE, "scene", &scene))
        return false;
    applier->has_scene = true;
    applier->scene = scene;
    applier->at = applier->map->scenes.at[scene].player.at;
    applier->dir = applier->map->scenes.at[scene].player.dir;
    while (!words_done(words)) {
        struct word value = words_next(words);
        struct word key;
        uint32_t setting = 0;
        word_split(&value, '=', &key);
        if (!words_keyword(words, key, "setting", SETTINGS, SETTING_DIR + 1, &setting) ||
            !(setting == SETTING_AT ? read_position(words, value, &applier->at)
                                    : read_dir(words, value, &applier->dir)))
            return false;
    }
    return true;
}

static bool apply_player(struct applier *applier)
{
    return apply_settings(applier, PLAYER_ID);
}

static bool apply_fact(struct applier *applier)
{
    static bool (*const APPLY[FACT_KINDS])(struct applier *) = {
        [FACT_VAR] = apply_var,     [FACT_TILE] = apply_tile,     [FACT_ACTOR] = apply_actor,
        [FACT_SPAWN] = apply_spawn, [FACT_PLAYER] = apply_player, [FACT_SCENE] = apply_scene,
    };
    struct words *words = &applier->words;
    uint32_t kind = 0;
    return words_keyword(words, words_next(words), "fact", FACT_NAMES, FACT_KINDS, &kind) &&
           APPLY[kind](applier) && words_end(words);
}

static void enter(const struct applier *applier)
{
    koma_world *world = applier->world;
    const struct actor player = *world_actor(world, PLAYER_ID);
    actors_settle(world);
    scene_refresh(world);
    if (applier->has_scene) {
        world->state.on_title = false;
        scene_enter(world, applier->scene, applier->at, applier->dir);
    } else {
        scene_enter(world, world->state.progress.scene, player.at, player.dir);
    }
}

/* With `dropped`, facts that do not fit are counted there, and are no error. */
static bool apply_facts(koma_world *world, const struct replay *replay, struct span facts,
                        uint32_t *dropped, koma_error *error)
{
    struct applier applier = {.world = world, .map = world->map};
    bool applied = roster_init(&applier.roster, world->map) || error_no_memory(error);
    for (uint32_t i = 0; applied && i < facts.count && !world_stopped(world); i++) {
        struct report report = report_into(error, 1);
        applier.words = replay_words(replay, replay->facts.at[facts.first + i], &report);
        const bool fits = apply_fact(&applier);
        if (dropped)
            *dropped += !fits;
        else
            applied = fits;
    }
    roster_free(&applier.roster);
    if (applied && !world_stopped(world))
        enter(&applier);
    if (applied && world_stopped(world) && error)
        *error = world->error;
    return applied && !world_stopped(world);
}

bool checkpoint_apply_start(koma_world *world, const struct replay *replay, koma_error *error)
{
    return replay->start.count == 0 || apply_facts(world, replay, replay->start, NULL, error);
}

bool checkpoint_carry_over(const struct replay *from, const koma_map *map, struct replay *to,
                           uint32_t *dropped)
{
    *dropped = 0;
    if (from->checkpoint.count == 0)
        return true;
    koma_world *world = koma_world_create(map, &(koma_world_def){.seed = to->seed});
    const bool carried = world && apply_facts(world, from, from->checkpoint, dropped, NULL) &&
                         checkpoint_as_start(world, to);
    koma_world_destroy(world);
    return carried;
}
