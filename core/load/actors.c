/* Kinds, actors and the player. Kind i has traits i, which the actors of a grid can therefore take
 * before the kind's settings have been read. */
#include <string.h>
#include <xxhash.h>

#include "core/base/random.h"
#include "core/load/loader.h"

#define SYMBOL_KEYS KEYS(SYMBOL, FLOOR)
#define KIND_KEYS (TRAIT_KEYS | SYMBOL_KEYS)
#define ACTOR_KEYS (TRAIT_KEYS | KEY(AT) | KEY(KIND))
#define PLAYER_KEYS (TRAIT_KEYS | KEY(AT) | KEY(CAMERA))

enum {
    DEFAULT_DIR = 90 * KOMA_DEGREE
};

static const char *const CAMERA_NAMES[] = {[CAMERA_CENTER] = "center", [CAMERA_AHEAD] = "ahead"};

/* ---- The keys of random streams ---- */

static uint32_t key_with_name(uint32_t key, const char *name)
{
    return (uint32_t)XXH3_64bits_withSeed(name, strlen(name), key);
}

static uint32_t scene_key(const struct loader *loader)
{
    return key_with_name(0, map_name(loader->map, NAME_SCENE, loader->scene));
}

static uint32_t unnamed_key(const struct loader *loader, uint32_t kind, koma_vec at)
{
    const char *name = kind == NONE ? "" : map_name(loader->map, NAME_KIND, kind);
    const uint64_t place = (uint64_t)(uint32_t)at.x << 32 | (uint32_t)at.y;
    return random_stream(place, key_with_name(~scene_key(loader), name));
}

/* Unnamed statements that say the same are told apart by how many came before. */
static uint32_t next_unnamed_key(struct loader *loader, uint32_t key)
{
    /* A bijection, so that equal hashes mean equal keys. */
    const uint32_t hash = key * ((uint32_t)loader->map->table_seed | 1);
    struct table_search search = table_search(&loader->unnamed, hash << 16 | hash >> 16);
    uint32_t *count = table_next(&search);
    if (!count)
        report_allocated(loader->report, table_add(&loader->unnamed, search.hash, 0));
    return random_stream(key, count ? ++*count : 0);
}

/* ---- Kinds ---- */

static bool add_kind(struct loader *loader, map_string name)
{
    koma_map *map = loader->map;
    const struct kind kind = {.name = name, .traits = map->kinds.count, .dir = DEFAULT_DIR};
    struct traits traits = traits_default();
    traits.kind = map->kinds.count;
    return LOADER_PUSH(loader, &map->kinds, KINDS_MAX, "kinds", kind) &&
           report_allocated(loader->report, ARRAY_PUSH(&map->traits, traits));
}

void actors_start(struct loader *loader)
{
    koma_map *map = loader->map;
    for (uint32_t symbol = 0; symbol < TILE_SYMBOLS; symbol++)
        loader->symbols[symbol].kind = NONE;
    if (loader->report->stopped || !add_kind(loader, 0))
        return;
    struct traits *traits = &map->traits.at[PLAYER_KIND];
    traits->model = KOMA_WALK;
    traits->solid = true;
    traits->tags = UINT64_C(1) << PLAYER_TAG;
    const struct placement player = {.name = map->tags.at[PLAYER_TAG], .traits = PLAYER_KIND};
    map->seat_count = 1;
    report_allocated(loader->report, ARRAY_PUSH(&map->placements, player));
}

void actors_declare_seats(struct loader *loader)
{
    koma_map *map = loader->map;
    int32_t count = 1;
    if (loader->has_seats && !loader_fail(loader, "'players' is given twice"))
        return;
    loader->has_seats = true;
    if (!words_integer(&loader->words, words_next(&loader->words), "number of players", 1,
                       KOMA_PLAYERS_MAX, &count) ||
        !words_end(&loader->words))
        return;
    const struct placement player = map->placements.at[FIRST_PLAYER];
    while (map->seat_count < (uint32_t)count &&
           report_allocated(loader->report, ARRAY_PUSH(&map->placements, player)))
        map->seat_count++;
}

static void declare_symbols(struct loader *loader, const struct settings *settings, uint32_t kind)
{
    if (settings->symbol_count == 0 && settings_has(settings, SETTING_FLOOR))
        loader_fail(loader, "floor= is the tile under a symbol=, and there is none");
    for (uint32_t i = 0; i < settings->symbol_count; i++) {
        const struct symbol_setting *given = &settings->symbols[i];
        uint8_t symbol = 0;
        uint8_t floor = 0;
        if (given->floor.length > 0)
            loader_symbol(loader, given->floor, "floor", &floor);
        if (!loader_symbol(loader, given->symbol, "symbol", &symbol))
            continue;
        if (symbol == ' ')
            loader_fail(loader, "only a tile can have the space as its symbol");
        else if (loader->symbols[symbol].kind == kind)
            loader_fail(loader, "the symbol '%c' is given twice", symbol);
        else if (loader->symbols[symbol].kind != NONE)
            loader_fail(loader, "another kind has the symbol '%c' already", symbol);
        loader->symbols[symbol] = (struct actor_symbol){kind, floor, loader->words.line.place.line};
    }
}

void actors_check_symbols(struct loader *loader)
{
    const koma_map *map = loader->map;
    const uint8_t usual_floor = map_has_tile(map, ' ') && !map_has_tile(map, '.') ? ' ' : '.';
    for (int symbol = 0; symbol < TILE_SYMBOLS; symbol++) {
        struct actor_symbol *given = &loader->symbols[symbol];
        if (given->kind == NONE)
            continue;
        const struct place place = {map->name, given->line, 0};
        given->floor = given->floor ? given->floor : usual_floor;
        if (map->tile_flags[symbol])
            report_add(loader->report, KOMA_MALFORMED, place, "the symbol '%c' is a tile's already",
                       symbol);
        else if (!map->tile_flags[given->floor])
            report_add(loader->report, KOMA_MALFORMED, place,
                       "the floor '%c' is not a tile; give floor= a declared one", given->floor);
    }
}

void actors_declare_kind(struct loader *loader)
{
    if (!add_kind(loader, loader_new_name(loader, NAME_KIND, words_next(&loader->words))))
        return;
    loader_declare(loader, NAME_KIND, loader->kind);
    struct settings settings;
    settings_read(&settings, &loader->words, KIND_KEYS, "a kind");
    declare_symbols(loader, &settings, loader->kind);
}

static void fill_kind(struct loader *loader, const struct settings *settings, uint32_t kind)
{
    traits_read(loader, settings, &loader->map->traits.at[kind]);
    settings_dir(settings, &loader->map->kinds.at[kind].dir);
}

void actors_read_kind(struct loader *loader)
{
    words_next(&loader->words);
    struct settings settings;
    settings_read(&settings, &loader->words, KIND_KEYS, "a kind");
    fill_kind(loader, &settings, loader->kind);
}

/* ---- The player ---- */

static void read_camera(const struct settings *settings, enum camera_mode *camera)
{
    uint32_t mode = 0;
    if (settings_keyword(settings, SETTING_CAMERA, "camera", CAMERA_NAMES, LENGTH(CAMERA_NAMES),
                         &mode))
        *camera = (enum camera_mode)mode;
}

void actors_declare_player(struct loader *loader)
{
    struct player_defaults *defaults = &loader->defaults;
    if (loader->scene != NONE)
        return;
    if (defaults->words.line.place.line) {
        loader_fail(loader, "line %u gives the player's defaults already",
                    defaults->words.line.place.line);
        return;
    }
    defaults->words = loader->words;
    settings_read(&defaults->settings, &defaults->words, PLAYER_KEYS | SYMBOL_KEYS, "the player");
    declare_symbols(loader, &defaults->settings, PLAYER_KIND);
}

void actors_read_default_player(struct loader *loader)
{
    struct player_defaults *defaults = &loader->defaults;
    if (loader->words.line.place.line != defaults->words.line.place.line)
        return;
    fill_kind(loader, &defaults->settings, PLAYER_KIND);
    read_camera(&defaults->settings, &defaults->camera);
}

void actors_read_player(struct loader *loader)
{
    const koma_map *map = loader->map;
    if (loader->scene == NONE) {
        struct kind *kind = &map->kinds.at[PLAYER_KIND];
        owner_open(loader, (struct owner){.kind = OWNER_PLAYER,
                                          .handlers = &kind->handlers,
                                          .own_vars = &kind->own_vars,
                                          .readouts = &kind->readouts});
        return;
    }
    if (loader->player_place.line)
        loader_fail(loader, "this scene has a player already, on line %u",
                    loader->player_place.line);
    loader->player_place = loader->words.line.place;

    struct scene *scene = &map->scenes.at[loader->scene];
    struct settings settings;
    settings_read(&settings, &loader->words, PLAYER_KEYS, "the player of a scene");
    struct traits traits = map->traits.at[PLAYER_KIND];
    traits_read(loader, &settings, &traits);
    scenes_read_position(loader, &settings, &scene->player.at);
    settings_dir(&settings, &scene->player.dir);
    read_camera(&settings, &scene->camera);
    owner_open_actor(loader, OWNER_PLAYER, &scene->player, &traits);
}

/* ---- Actors ---- */

static bool add_placement(struct loader *loader, struct placement placement)
{
    koma_map *map = loader->map;
    if (!LOADER_PUSH(loader, &map->placements, ACTORS_MAX, "actors", placement))
        return false;
    map->scenes.at[loader->scene].placements.count++;
    return true;
}

void actors_place_symbol(struct loader *loader, uint32_t kind, koma_vec at)
{
    koma_vec *player_at = &loader->map->scenes.at[loader->scene].player.at;
    if (kind != PLAYER_KIND)
        add_placement(loader, (struct placement){
                                  .traits = kind, .at = at, .key = unnamed_key(loader, kind, at)});
    else if (player_at->x < 0)
        *player_at = at;
    else
        report_add(loader->report, KOMA_MALFORMED, loader->lines.place,
                   "the player's symbol stands twice in this grid");
}

/* Empty, with nothing taken, if the settings come at once. */
static struct word take_actor_name(struct words *words)
{
    const struct word name = words_next(words);
    if (!memchr(name.text, '=', name.length))
        return name;
    words->at = name.text;
    return (struct word){name.text, 0};
}

void actors_place(struct loader *loader)
{
    if (loader->scene == NONE) {
        loader_fail(loader, "an actor needs a scene above it");
        return;
    }
    const struct word name = take_actor_name(&loader->words);
    const struct placement placement = {
        .name = name.length ? loader_new_name(loader, NAME_ACTOR, name) : 0,
        .traits = NONE,
    };
    if (add_placement(loader, placement))
        loader_declare(loader, NAME_ACTOR, loader->map->placements.count - 1);
}

void actors_read(struct loader *loader)
{
    const koma_map *map = loader->map;
    if (loader->scene == NONE)
        return;
    struct placement *placement = &map->placements.at[++loader->placement];
    take_actor_name(&loader->words);
    struct settings settings;
    settings_read(&settings, &loader->words, ACTOR_KEYS, "an actor");

    uint32_t kind = NONE;
    loader_find(loader, &settings, SETTING_KIND, NAME_KIND, &kind);
    struct traits traits = kind == NONE ? traits_default() : map->traits.at[kind];
    traits_read(loader, &settings, &traits);
    placement->dir = kind == NONE ? DEFAULT_DIR : map->kinds.at[kind].dir;
    settings_dir(&settings, &placement->dir);
    if (!settings_has(&settings, SETTING_AT))
        loader_fail(loader, "the actor needs a place: at=COLUMN,ROW");
    if (scenes_read_position(loader, &settings, &placement->at) && traits.solid &&
        model_has(traits.model, MODEL_MOVES))
        scenes_warn_if_buried(loader, placement->at, "actor");

    placement->key = placement->name
                         ? key_with_name(scene_key(loader), map_text(map, placement->name))
                         : next_unnamed_key(loader, unnamed_key(loader, kind, placement->at));
    owner_open_actor(loader, OWNER_ACTOR, placement, &traits);
}
