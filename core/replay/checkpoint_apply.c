#include "core/replay/checkpoint.h"

#include <string.h>

#include "core/replay/placement_index.h"
#include "core/state/fields.h"
#include "core/world/travel.h"

enum {
    POSITION_MAX = SCENE_SIDE_MAX_TILES * KOMA_TILE + SCENE_MARGIN
};

/* What a fact can say of an actor besides its fields. */
enum actor_setting {
    ACTOR_SETTING_AT,
    ACTOR_SETTING_SHOWN,
    ACTOR_SETTING_REMOVED,
    ACTOR_SETTINGS,
};

static const char *const SETTING_NAMES[ACTOR_SETTINGS] = {"at", "shown", "removed"};

struct applier {
    koma_world *world;
    const koma_map *map;
    struct placement_index placements;
    struct words words; /* of the fact being applied */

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
                      &applier->world->sim.state.restartable.vars.at[var]);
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
    if (!map_has_tile(applier->map, symbol))
        return words_unknown(words, (struct word){bars.text + 1, 1}, "tile", NULL);
    scene_set_tile(&applier->world->sim, index, tile, symbol);
    return true;
}

static bool read_field(const struct applier *applier, enum field field, struct word word,
                       int32_t *value)
{
    const struct words *words = &applier->words;
    uint32_t index = NO_SPRITE;
    bool valid = false;
    switch (FIELDS[field].type) {
    case TYPE_FIXED:
        return field == FIELD_DIR
                   ? read_dir(words, word, value)
                   : words_fixed(words, word, FIELDS[field].name,
                                 field == FIELD_SPEED ? 0 : -SPEED_MAX, SPEED_MAX, value);
    case TYPE_WHOLE:
    case TYPE_FLAG:
        return read_value(words, word, value);
    case TYPE_MODEL:
        valid = model_read(applier->map, words, word, &index);
        break;
    case TYPE_SPRITE:
        valid = word.length == 0 || find(applier, word, NAME_SPRITE, 0, "sprite", &index);
        break;
    }
    *value = (int32_t)index;
    return valid;
}

/* Gives an enum actor_setting, or ACTOR_SETTINGS plus a field. */
static bool read_key(const struct words *words, struct word key, uint32_t *index)
{
    const char *names[ACTOR_SETTINGS + FIELD_COUNT];
    memcpy(names, SETTING_NAMES, sizeof SETTING_NAMES);
    uint32_t count = ACTOR_SETTINGS;
    for (uint32_t field = 0; field < FIELD_COUNT; field++)
        if (FIELDS[field].uses & USE_SAVE)
            names[count++] = FIELDS[field].name;
    if (!words_keyword(words, key, "setting", names, count, index))
        return false;
    if (*index >= ACTOR_SETTINGS)
        *index = ACTOR_SETTINGS + field_find(key, USE_SAVE);
    return true;
}

static bool apply_value(struct applier *applier, uint32_t id, uint32_t key, struct word word)
{
    struct sim *sim = &applier->world->sim;
    const enum field field = (enum field)(key - ACTOR_SETTINGS);
    koma_vec at;
    int32_t value = 0;
    if (key == ACTOR_SETTING_AT ? !read_position(&applier->words, word, &at)
                                : !read_field(applier, field, word, &value))
        return false;
    if (key == ACTOR_SETTING_AT)
        actor_place(sim, id, at);
    else
        field_set(sim, id, field, field_value(field, value));
    return true;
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
               read_value(words, value, &sim_own_vars(&applier->world->sim, id)[index]);

    if (id == FIRST_PLAYER)
        return words_fail(words, key, "the player takes only its own variables, as in self.life=3");
    if (!read_key(words, key, &index))
        return false;
    const bool hides = index == ACTOR_SETTINGS + FIELD_HIDDEN;
    if (!hides && index != ACTOR_SETTING_SHOWN && index != ACTOR_SETTING_REMOVED)
        return apply_value(applier, id, index, value);
    if (has_value)
        return words_fail(words, key, "'%.*s' takes no value", WORD_ARGS(key));
    if (index == ACTOR_SETTING_REMOVED)
        actor_remove(&applier->world->sim, id);
    else
        actor_set_hidden(&applier->world->sim, id, hides);
    return true;
}

/* Goes on after a setting that does not fit the map, so that the others still apply. */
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
    *id = placement_index_claim(&applier->placements, scene, kind, at);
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
    const uint32_t id =
        actor_spawn(&world->sim, kind, (koma_vec){0}, &world->sim.state.restartable.random);
    if (id == NONE)
        return report_add(applier->words.report, world->sim.error.status, applier->words.line.place,
                          "%s", world->sim.error.message);
    sim_actor(&world->sim, id)->scene = (uint16_t)scene;
    return apply_settings(applier, id);
}

static bool apply_scene(struct applier *applier)
{
    static const char *const KEYS[] = {"at", "dir"};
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
        if (!words_keyword(words, key, "setting", KEYS, LENGTH(KEYS), &setting) ||
            !(setting == 0 ? read_position(words, value, &applier->at)
                           : read_dir(words, value, &applier->dir)))
            return false;
    }
    return true;
}

static bool apply_player(struct applier *applier)
{
    return apply_settings(applier, FIRST_PLAYER);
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
    const struct actor player = *sim_actor(&world->sim, FIRST_PLAYER);
    actors_settle(&world->sim);
    world_refresh(world);
    if (applier->has_scene) {
        world->sim.state.on_title = false;
        travel_enter(world, applier->scene, applier->at, applier->dir);
    } else {
        travel_enter(world, world->sim.state.restartable.scene, player.at, player.dir);
    }
}

/* With `dropped`, facts that do not fit are counted there, and are no error. */
static bool apply_facts(koma_world *world, const struct replay *replay, struct span facts,
                        uint32_t *dropped, koma_error *error)
{
    struct applier applier = {.world = world, .map = world->sim.map};
    bool applied =
        placement_index_init(&applier.placements, world->sim.map) || error_no_memory(error);
    for (uint32_t i = 0; applied && i < facts.count && !sim_stopped(&world->sim); i++) {
        struct report report = report_into(error, 1);
        applier.words = replay_words(replay, replay->facts.at[facts.first + i], &report);
        const bool fits = apply_fact(&applier);
        if (dropped)
            *dropped += !fits;
        else
            applied = fits;
    }
    placement_index_free(&applier.placements);
    if (applied && !sim_stopped(&world->sim))
        enter(&applier);
    if (applied && sim_stopped(&world->sim) && error)
        *error = world->sim.error;
    return applied && !sim_stopped(&world->sim);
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
