/* Scenes, their markers, and where the player starts in each. */
#include "core/base/number.h"
#include "core/load/loader.h"
#include "core/map/tiles.h"

enum {
    UNPLACED = -1
};

void scenes_place(struct loader *loader)
{
    koma_map *map = loader->map;
    const struct scene scene = {
        .name = loader_new_name(loader, NAME_SCENE, words_next(&loader->words)),
        .placements = {map->placements.count, 0},
        .markers = {map->markers.count, 0},
        .player = {.at = {UNPLACED, UNPLACED}},
        .background = NO_SPRITE,
    };
    if (!LOADER_PUSH(loader, &map->scenes, SCENES_MAX, "scenes", scene))
        return;
    loader_declare(loader, NAME_SCENE, loader->scene);
    tiles_read(loader, &map->scenes.at[loader->scene]);
}

static bool read_coordinate(const struct words *words, struct word word, const char *what,
                            int32_t tiles, koma_fixed *coordinate)
{
    int64_t offset = 0;
    struct number_text storage;
    struct word digits;
    if (!words_digits(words, word, &storage, &digits))
        return false;
    const enum number_status status =
        number_parse_scaled(digits.text, digits.length, KOMA_TILE, &offset);
    if (status == NUMBER_MALFORMED)
        return words_fail(words, word, "the %s must be a number, not '%.*s'", what,
                          WORD_ARGS(word));
    /* A scene with no grid has been reported. */
    if (tiles == 0)
        return false;
    if (status != NUMBER_OK || offset < -KOMA_TILE / 2 ||
        offset > (int64_t)tiles * KOMA_TILE - KOMA_TILE / 2)
        return words_fail(words, word, "%s %.*s is outside the scene, whose %ss are 0 to %d", what,
                          WORD_ARGS(word), what, tiles - 1);
    *coordinate = (koma_fixed)offset + KOMA_TILE / 2;
    return true;
}

bool scenes_read_position(struct loader *loader, const struct settings *settings, koma_vec *at)
{
    const struct scene *scene = &loader->map->scenes.at[loader->scene];
    struct word pair[2];
    koma_vec position = {0, 0};
    if (!settings_pair(settings, SETTING_AT, "COLUMN,ROW", pair) ||
        !read_coordinate(settings->words, pair[0], "column", scene->columns, &position.x) ||
        !read_coordinate(settings->words, pair[1], "row", scene->rows, &position.y))
        return false;
    *at = position;
    return true;
}

static bool is_wall(const koma_map *map, const struct scene *scene, koma_vec tile)
{
    return !scene_has_tile(scene, tile) ||
           map->tile_flags[map->grids.at[scene->first_tile + scene_tile_index(scene, tile)]] &
               TILE_SOLID;
}

void scenes_warn_if_buried(struct loader *loader, koma_vec at, const char *what)
{
    const koma_vec tile = tile_of(at);
    if (is_wall(loader->map, &loader->map->scenes.at[loader->scene], tile))
        report_add(loader->warnings, KOMA_MALFORMED, loader->words.line.place,
                   "this %s is inside a wall: the tile at %d,%d is solid", what, tile.x, tile.y);
}

void scenes_place_marker(struct loader *loader)
{
    koma_map *map = loader->map;
    if (loader->scene == NONE) {
        loader_fail(loader, "a marker needs a scene above it");
        return;
    }
    struct marker marker = {
        .name = loader_new_name(loader, NAME_MARKER, words_next(&loader->words)),
        .scene = loader->scene,
        .dir = -1,
    };
    struct settings settings;
    settings_read(&settings, &loader->words, KEY(AT) | KEY(DIR), "a marker");
    if (!settings_has(&settings, SETTING_AT))
        loader_fail(loader, "the marker needs a place: at=COLUMN,ROW");
    if (scenes_read_position(loader, &settings, &marker.at))
        scenes_warn_if_buried(loader, marker.at, "marker");
    settings_dir(&settings, &marker.dir);
    if (!LOADER_PUSH(loader, &map->markers, MARKERS_MAX, "markers", marker))
        return;
    map->scenes.at[loader->scene].markers.count++;
    loader_declare(loader, NAME_MARKER, map->markers.count - 1);
}

/* Gives a kind's traits and heading to the actors of the grid, which were placed before either was
 * known. */
static void finish_grid_actors(struct loader *loader, struct span placements)
{
    const koma_map *map = loader->map;
    loader->placement = placements.first - 1;
    for (uint32_t i = 0; i < placements.count; i++, loader->placement++) {
        struct placement *placement = &map->placements.at[placements.first + i];
        if (placement->traits == NONE)
            return;
        placement->dir = map->kinds.at[map->traits.at[placement->traits].kind].dir;
    }
}

void scenes_read(struct loader *loader)
{
    const koma_map *map = loader->map;
    struct scene *scene = &map->scenes.at[loader->scene];
    owner_open(loader, (struct owner){.kind = OWNER_SCENE, .handlers = &scene->handlers});
    loader->scene_place = loader->words.line.place;
    loader->player_place = (struct place){0};

    words_next(&loader->words);
    struct settings settings;
    looks_read_scene(loader, &settings, KEY(BACKGROUND) | KEY(STICKY), &scene->looks);
    loader_sprite(loader, &settings, SETTING_BACKGROUND, &scene->background);
    settings_flag(&settings, SETTING_STICKY, &scene->sticky);

    const koma_vec at = scene->player.at;
    scene->player = map->placements.at[FIRST_PLAYER];
    scene->player.at = at;
    scene->player.dir = map->kinds.at[PLAYER_KIND].dir;
    scene->camera = loader->defaults.camera;
    finish_grid_actors(loader, scene->placements);
}

static bool find_free_tile(const koma_map *map, const struct scene *scene, koma_vec *at)
{
    for (koma_vec tile = {0, 0}; tile.y < scene->rows; tile.y++) {
        for (tile.x = 0; tile.x < scene->columns; tile.x++) {
            if (!is_wall(map, scene, tile)) {
                *at = tile_centre(tile);
                return true;
            }
        }
    }
    return false;
}

/* The place that a `player` line above all scenes gives. It must suit the first scene, and serves
 * in any other that it suits. */
static void use_default_place(struct loader *loader, struct scene *scene)
{
    struct player_defaults *defaults = &loader->defaults;
    struct report ignored = {0};
    defaults->words.report = loader->scene == 0 ? loader->report : &ignored;
    koma_vec at;
    if (scenes_read_position(loader, &defaults->settings, &at) &&
        (loader->scene == 0 || !is_wall(loader->map, scene, tile_of(at)))) {
        scene->player.at = at;
        loader->player_place = defaults->words.line.place;
    }
    defaults->words.report = loader->report;
}

void scenes_close(struct loader *loader)
{
    owner_open(loader, (struct owner){0});
    if (loader->scene == NONE || loader->map->scenes.at[loader->scene].rows == 0)
        return;
    struct scene *scene = &loader->map->scenes.at[loader->scene];
    koma_vec *at = &scene->player.at;
    if (at->x == UNPLACED)
        use_default_place(loader, scene);
    if (at->x == UNPLACED && !find_free_tile(loader->map, scene, at)) {
        report_add(loader->report, KOMA_MALFORMED, loader->scene_place,
                   "the scene is all solid, which leaves no room for the player");
        return;
    }
    const struct place place =
        loader->player_place.line ? loader->player_place : loader->scene_place;
    scene->player_line = place.line;
    const koma_vec tile = tile_of(*at);
    if (is_wall(loader->map, scene, tile))
        report_add(loader->report, KOMA_MALFORMED, place,
                   "the player starts inside a wall: the tile at %d,%d is solid", tile.x, tile.y);
}
