/* Sprites and their frames, with a near frame put in for each that is missing. */
#include <string.h>

#include "core/load/loader.h"

static const char *const FACING_NAMES[FACING_COUNT] = {
    "right", "down-right", "down", "down-left", "left", "up-left", "up", "up-right",
};

static const char *const POSE_NAMES[POSE_COUNT] = {"stand", "step", "other-step"};

static void add_sprite(struct loader *loader, map_string name, const struct settings *settings)
{
    struct art *art = loader->map->art;
    struct sprite sprite = {.name = name,
                            .style = settings_style(settings, loader->map),
                            .motion = looks_read_motion(settings)};
    settings_flag(settings, SETTING_SHADOW, &sprite.shadow);
    settings_flag(settings, SETTING_OPAQUE, &sprite.opaque);
    settings_ticks(settings, SETTING_PERIOD, &sprite.period_ticks);
    sprite.anchored = settings_cell(settings, SETTING_ANCHOR, &sprite.anchor);
    memset(sprite.frames, 0xff, sizeof sprite.frames);
    if (!LOADER_PUSH(loader, &art->sprites, SPRITES_MAX, "sprites", sprite))
        return;
    loader_declare(loader, NAME_SPRITE, art->sprites.count - 1);
    loader->art_owner = (struct art_owner){.sprite = &art->sprites.at[art->sprites.count - 1],
                                           .place = loader->words.line.place,
                                           .mistakes_before = loader->report->found};
    loader->art_owner.sprite->frames[FACING_DOWN][POSE_STAND] = art_read_picture(loader);
}

void sprites_read(struct loader *loader)
{
    const map_string name = loader_new_name(loader, NAME_SPRITE, words_next(&loader->words));
    struct settings settings;
    settings_read(&settings, &loader->words,
                  STYLE_KEYS | KEY(ANCHOR) | KEY(SHADOW) | KEY(OPAQUE) | KEY(PERIOD), "a sprite");
    add_sprite(loader, name, &settings);
}

void sprites_read_particles(struct loader *loader)
{
    static const enum setting MOTION_KEYS[] = {SETTING_LIFE, SETTING_HOW_MANY, SETTING_SPEED,
                                               SETTING_DIR,  SETTING_SPREAD,   SETTING_FALL,
                                               SETTING_FROM, SETTING_STREAK};
    const map_string name = loader_new_name(loader, NAME_SPRITE, words_next(&loader->words));
    struct settings settings;
    settings_read_listed(&settings, &loader->words, STYLE_KEYS, MOTION_KEYS, LENGTH(MOTION_KEYS),
                         "a 'particles' line");
    add_sprite(loader, name, &settings);
}

/* A frame that is given again takes turns with those before it. */
static void add_frame(struct loader *loader, uint32_t facing, uint32_t pose, uint32_t picture)
{
    struct sprite *sprite = loader->art_owner.sprite;
    const uint32_t first = sprite->frames[facing][pose];
    if (first == NONE) {
        sprite->frames[facing][pose] = picture;
        return;
    }
    uint32_t *followers = &loader->map->art->pictures.at[first].followers;
    if (sprite->period_ticks == 0)
        loader_fail(loader,
                    "the sprite has a frame '%s %s' already; with period=TICKS they take turns",
                    FACING_NAMES[facing], POSE_NAMES[pose]);
    else if (picture != first + *followers + 1)
        loader_fail(loader, "the frames '%s %s' take turns, so they must stand together",
                    FACING_NAMES[facing], POSE_NAMES[pose]);
    else
        ++*followers;
}

/* Reads the words before the settings. Either stays NONE if it is not given. */
static void read_facing_and_pose(struct words *words, uint32_t *facing, uint32_t *pose)
{
    for (struct words ahead = *words; !words_done(&ahead); *words = ahead) {
        const struct word word = words_next(&ahead);
        if (memchr(word.text, '=', word.length))
            return;
        if (*pose == NONE && (*pose = word_find(word, POSE_NAMES, POSE_COUNT)) != NONE)
            continue;
        if (*facing == NONE)
            words_keyword(words, word, "facing", FACING_NAMES, FACING_COUNT, facing);
        else if (*pose == NONE)
            words_keyword(words, word, "pose", POSE_NAMES, POSE_COUNT, pose);
        else
            return;
    }
}

void sprites_read_frame(struct loader *loader)
{
    struct art_owner *art_owner = &loader->art_owner;
    uint32_t facing = NONE;
    uint32_t pose = NONE;
    read_facing_and_pose(&loader->words, &facing, &pose);
    facing = facing == NONE ? FACING_DOWN : facing;
    struct settings settings;
    settings_read(&settings, &loader->words, KEY(MIRROR), "a frame");
    const uint32_t picture = art_read_picture(loader);

    uint32_t of = 0;
    if (settings_keyword(&settings, SETTING_MIRROR, "facing", FACING_NAMES, FACING_COUNT, &of)) {
        if (picture != NONE)
            loader_fail(loader, "a frame with mirror= takes no rows");
        for (uint32_t each = 0; each < POSE_COUNT; each++)
            if (pose == NONE || pose == each)
                art_owner->mirrors[facing][each] =
                    (struct mirrored_frame){loader->words.line.place.line, (enum facing)of};
        return;
    }
    pose = pose == NONE ? POSE_STAND : pose;
    if (picture == NONE)
        loader_fail(loader, "the frame needs rows that start with |, or mirror=FACING");
    else
        add_frame(loader, facing, pose, picture);
}

/* The picture for a pose, or else for the nearest pose; NONE for a facing with no frames. */
static uint32_t nearest_pose(const uint32_t poses[POSE_COUNT], uint32_t wanted)
{
    for (uint32_t back = 0; back < POSE_COUNT; back++) {
        const uint32_t picture = poses[(wanted + POSE_COUNT - back) % POSE_COUNT];
        if (picture != NONE)
            return picture;
    }
    return NONE;
}

/* The fewest eighths of a turn away. Among equals, side views come first, then the front. */
static uint32_t nearest_facing(const struct sprite *sprite, uint32_t wanted)
{
    static const uint8_t PREFERRED[FACING_COUNT] = {
        FACING_RIGHT,     FACING_LEFT,     FACING_DOWN,    FACING_DOWN_RIGHT,
        FACING_DOWN_LEFT, FACING_UP_RIGHT, FACING_UP_LEFT, FACING_UP};
    for (uint32_t turn = 0; turn <= FACING_COUNT / 2; turn++) {
        for (uint32_t i = 0; i < FACING_COUNT; i++) {
            const uint32_t facing = PREFERRED[i];
            const uint32_t clockwise = (facing + FACING_COUNT - wanted) % FACING_COUNT;
            if ((clockwise == turn || clockwise == FACING_COUNT - turn) &&
                nearest_pose(sprite->frames[facing], POSE_STAND) != NONE)
                return facing;
        }
    }
    return NONE;
}

static void add_mirror(struct loader *loader, const struct sprite *drawn, uint32_t facing,
                       uint32_t pose)
{
    const struct mirrored_frame mirror = loader->art_owner.mirrors[facing][pose];
    if (!mirror.line || drawn->frames[facing][pose] != NONE)
        return;
    const uint32_t source = nearest_pose(drawn->frames[mirror.of], pose);
    if (source == NONE) {
        report_add(loader->report, KOMA_MALFORMED,
                   (struct place){loader->map->name, mirror.line, 0},
                   "the sprite has no frame drawn facing %s to mirror", FACING_NAMES[mirror.of]);
        return;
    }
    const struct art *art = loader->map->art;
    for (uint32_t i = 0; i <= art->pictures.at[source].followers; i++) {
        struct picture picture = art->pictures.at[source + i];
        picture.mirrored = true;
        const uint32_t added = art_add_picture(loader, picture);
        if (i == 0)
            loader->art_owner.sprite->frames[facing][pose] = added;
    }
}

void sprites_complete(struct loader *loader, struct sprite *sprite)
{
    /* A frame that could not be read would seem to be missing. */
    if (loader->report->found > loader->art_owner.mistakes_before)
        return;
    const struct sprite drawn = *sprite;
    for (uint32_t facing = 0; facing < FACING_COUNT; facing++)
        for (uint32_t pose = 0; pose < POSE_COUNT; pose++)
            add_mirror(loader, &drawn, facing, pose);

    const struct sprite given = *sprite;
    for (uint32_t facing = 0; facing < FACING_COUNT; facing++) {
        const uint32_t near = nearest_facing(&given, facing);
        if (near == NONE) {
            report_add(loader->report, KOMA_MALFORMED, loader->art_owner.place,
                       "the sprite has no art: add rows that start with |");
            return;
        }
        for (uint32_t pose = 0; pose < POSE_COUNT; pose++)
            sprite->frames[facing][pose] = nearest_pose(given.frames[near], pose);
    }
}
