/* The settings and statements of looks: light, fog, particles and backdrops. */
#include "core/base/color.h"
#include "core/load/loader.h"
#include "core/map/colors.h"

enum {
    VARY_MAX_PERCENT = 50,
    PARTICLE_SPEED_MAX = 32 * KOMA_UNIT,
    PARALLAX_MAX = 4 * KOMA_UNIT,
};

static bool read_light(const struct loader *loader, const struct settings *settings,
                       struct light *light)
{
    struct word pair[2];
    if (settings_has(settings, SETTING_LIGHT) && word_is(settings->values[SETTING_LIGHT], "no")) {
        *light = (struct light){0};
        return true;
    }
    return settings_pair(settings, SETTING_LIGHT, "COLOUR,RADIUS", pair) &&
           color_read(loader->map, settings->words, pair[0], &light->color) &&
           words_fixed(settings->words, pair[1], "light's radius", 0, RADIUS_MAX, &light->radius);
}

void looks_read_emissions(struct loader *loader, const struct settings *settings,
                          struct emissions *emissions)
{
    koma_map *map = loader->map;
    map->has_emissions |= read_light(loader, settings, &emissions->light);
    map->has_emissions |= loader_sprite(loader, settings, SETTING_EMIT, &emissions->emit);
    map->has_trails |= loader_sprite(loader, settings, SETTING_TRAIL, &emissions->trail);
}

void looks_read_tile(struct loader *loader, uint8_t symbol)
{
    /* Any mistake in splitting the settings has been reported. */
    struct report ignored = {0};
    struct words words = loader->tile_settings[symbol];
    struct settings settings;
    words.report = &ignored;
    settings_read(&settings, &words, UINT64_MAX, "a tile");
    words.report = loader->report;

    struct art *art = loader->map->art;
    struct tile_art *tile = &art->tiles[symbol];
    tile->emissions = (struct emissions){.emit = NO_SPRITE, .trail = NO_SPRITE};
    looks_read_emissions(loader, &settings, &tile->emissions);
    tile->opaque = loader->map->tile_flags[symbol] & TILE_SOLID;
    settings_flag(&settings, SETTING_OPAQUE, &tile->opaque);
    tile->vary_percent = -1;
    settings_integer(&settings, SETTING_VARY, 0, VARY_MAX_PERCENT, &tile->vary_percent);
    art->tiles_vary |= tile->vary_percent > 0;
    art->tiles_emit |= tile->emissions.emit != NO_SPRITE;
    art->tile_light_radius = max32(art->tile_light_radius, tile->emissions.light.radius);
}

static void read_sky(const struct loader *loader, const struct settings *settings,
                     koma_color stops[SKY_STOPS])
{
    struct word rest = settings->values[SETTING_SKY];
    uint32_t count = 0;
    for (bool more = true; more; count++) {
        struct word name;
        if (count == SKY_STOPS) {
            words_fail(settings->words, rest, "a sky has at most %d colours", SKY_STOPS);
            return;
        }
        more = word_split(&rest, ',', &name);
        if (!color_read(loader->map, settings->words, name, &stops[count]))
            return;
    }
    sky_complete(stops, count);
}

void looks_read_scene(struct loader *loader, struct settings *settings, uint64_t other_keys,
                      struct scene_looks *looks)
{
    static const enum setting KEYS[] = {
        SETTING_AMBIENT, SETTING_GROUND, SETTING_SKY,     SETTING_STARS,  SETTING_VARY,
        SETTING_FOG,     SETTING_FADE,   SETTING_WEATHER, SETTING_FROZEN, SETTING_EXTEND};
    settings_read_listed(settings, &loader->words, other_keys, KEYS, LENGTH(KEYS), "a scene");
    settings_color(settings, SETTING_AMBIENT, loader->map, &looks->ambient);
    settings_color(settings, SETTING_GROUND, loader->map, &looks->ground);
    if (settings_has(settings, SETTING_SKY))
        read_sky(loader, settings, looks->sky);
    settings_integer(settings, SETTING_VARY, 0, VARY_MAX_PERCENT, &looks->vary_percent);
    settings_fixed(settings, SETTING_FOG, KOMA_TILE, RADIUS_MAX, &looks->fog_radius);
    settings_ticks(settings, SETTING_FADE, &looks->fade_ticks);
    looks->weather = NO_SPRITE;
    loader_sprite(loader, settings, SETTING_WEATHER, &looks->weather);
    settings_flag(settings, SETTING_FROZEN, &looks->frozen);
    settings_flag(settings, SETTING_STARS, &looks->stars);
    settings_flag(settings, SETTING_EXTEND, &looks->extend);
}

struct particle_motion looks_read_motion(const struct settings *settings)
{
    struct particle_motion motion = {.speed = KOMA_UNIT, .dir = TURN / 4 * 3, .spread = TURN};
    int32_t life_ticks = KOMA_TICKS_PER_SECOND;
    int32_t count = 12;
    settings_integer(settings, SETTING_LIFE, 1, SETTING_MAX_TICKS, &life_ticks);
    settings_integer(settings, SETTING_HOW_MANY, 1, PARTICLES_MAX_COUNT, &count);
    motion.life_ticks = (uint32_t)life_ticks;
    motion.count = (uint32_t)count;
    settings_fixed(settings, SETTING_SPEED, 0, PARTICLE_SPEED_MAX, &motion.speed);
    /* Particles that are given a direction keep near it, unless they are given a spread too. */
    if (settings_dir(settings, &motion.dir))
        motion.spread = TURN / 12;
    settings_fixed(settings, SETTING_SPREAD, 0, TURN, &motion.spread);
    settings_fixed(settings, SETTING_FALL, -KOMA_UNIT, KOMA_UNIT, &motion.fall);
    settings_cell(settings, SETTING_FROM, &motion.from);
    settings_flag(settings, SETTING_STREAK, &motion.streak);
    return motion;
}

/* In tiles, as any place is, but it may lie outside the scene. */
static void read_backdrop_place(const struct settings *settings, koma_vec *at)
{
    const koma_fixed most = SCENE_SIDE_MAX_TILES * KOMA_UNIT;
    struct word pair[2];
    koma_vec tiles = {0, 0};
    if (settings_pair(settings, SETTING_AT, "COLUMN,ROW", pair) &&
        words_fixed(settings->words, pair[0], "column", -most, most, &tiles.x) &&
        words_fixed(settings->words, pair[1], "row", -most, most, &tiles.y))
        *at = vec_scale(tiles, KOMA_TILE, KOMA_UNIT);
}

void looks_read_backdrop(struct loader *loader)
{
    static const enum setting KEYS[] = {SETTING_AT,  SETTING_PARALLAX, SETTING_DRIFT,
                                        SETTING_GAP, SETTING_REPEAT,   SETTING_EXTEND};
    static const char *const REPEATS[] = {
        [REPEAT_ACROSS] = "across", [REPEAT_BOTH] = "both", [REPEAT_NO] = "no"};
    koma_map *map = loader->map;
    if (loader->scene == NONE) {
        loader_fail(loader, "a backdrop needs a scene above it");
        return;
    }
    const struct word name = words_next(&loader->words);
    const uint32_t sprite = map_find(map, NAME_SPRITE, 0, name.text, name.length);
    if (sprite == NONE)
        words_unknown(&loader->words, name, "picture",
                      map_nearest(map, NAME_SPRITE, 0, name.text, name.length));

    struct backdrop backdrop = {.sprite = (uint16_t)sprite, .parallax = KOMA_UNIT};
    struct settings settings;
    settings_read_listed(&settings, &loader->words, 0, KEYS, LENGTH(KEYS), "a backdrop");
    read_backdrop_place(&settings, &backdrop.at);
    settings_fixed(&settings, SETTING_PARALLAX, 0, PARALLAX_MAX, &backdrop.parallax);
    settings_fixed(&settings, SETTING_DRIFT, -SPEED_MAX, SPEED_MAX, &backdrop.drift);
    settings_flag(&settings, SETTING_EXTEND, &backdrop.extend);
    settings_integer(&settings, SETTING_GAP, 0, PICTURE_SIDE_MAX, &backdrop.gap);
    uint32_t repeat = REPEAT_ACROSS;
    settings_keyword(&settings, SETTING_REPEAT, "way to repeat", REPEATS, LENGTH(REPEATS), &repeat);
    backdrop.repeat = (enum backdrop_repeat)repeat;

    struct span *backdrops = &map->scenes.at[loader->scene].looks.backdrops;
    if (loader_has_room(loader, backdrops->count, SCENE_MAX_BACKDROPS, "backdrops in a scene") &&
        report_allocated(loader->report, ARRAY_PUSH(&map->art->backdrops, backdrop)))
        span_extend(backdrops, map->art->backdrops.count - 1);
}
