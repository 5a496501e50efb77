/* The statements that hold art: title, ink, tile, sprite, picture, frame and paint. */
#include <string.h>

#include "core/map/loader.h"

enum {
    TILE_ART_COLUMNS = 4,
    TILE_ART_ROWS = 2,
};

static const char *const FACING_NAMES[FACING_COUNT] = {
    "right", "down-right", "down", "down-left", "left", "up-left", "up", "up-right",
};

static const char *const POSE_NAMES[POSE_COUNT] = {"stand", "step", "other-step"};

/* ---- Pictures ---- */

/* Measures a row, and refuses what cannot be drawn as it looks in an editor. */
static size_t check_row(struct loader *loader, const struct words *row, struct word text)
{
    const char *tab = memchr(text.text, '\t', text.length);
    if (tab)
        words_fail(row, (struct word){tab, 1}, "a tab in a row has no fixed width; use spaces");
    const size_t length = word_count_characters(text);
    if (length > PICTURE_SIDE_MAX)
        loader_has_room(loader, length, PICTURE_SIDE_MAX, "characters in a row");
    return length;
}

static void check_tile_row(const struct words *row, struct word text, uint32_t index)
{
    /* Only the frontend can measure other text, and it cuts what is too wide. */
    const bool is_ascii = word_count_characters(text) == text.length;
    if ((index >= TILE_ART_ROWS && text.length > 0) || (is_ascii && text.length > TILE_ART_COLUMNS))
        words_fail(row, (struct word){text.text, 0},
                   "a tile's art is %d characters wide and %d rows tall, and this row does not fit",
                   TILE_ART_COLUMNS, TILE_ART_ROWS);
}

static uint32_t add_picture(struct loader *loader, struct picture picture)
{
    struct art *art = loader->map->art;
    size_t longest = 1;
    for (uint32_t i = 0; i < picture.rows.count; i++) {
        const char *text = map_text(loader->map, art->rows.at[picture.rows.first + i].text);
        const size_t length = word_count_characters((struct word){text, strlen(text)});
        longest = length > longest ? length : longest;
    }
    loader->art_characters += longest * picture.rows.count;
    if (!loader_has_room(loader, loader->art_characters - 1, ART_MAX_CHARACTERS,
                         "characters in pictures") ||
        !report_allocated(loader->report, ARRAY_PUSH(&art->pictures, picture)))
        return NONE;
    return art->pictures.count - 1;
}

/* NONE if no rows follow. */
static uint32_t read_picture(struct loader *loader)
{
    struct art *art = loader->map->art;
    struct span rows = {art->rows.count, 0};
    struct words row;
    struct word text;
    for (; loader_next_row(loader, &row, &text); rows.count++) {
        check_row(loader, &row, text);
        if (loader->canvas.tile)
            check_tile_row(&row, text, rows.count);
        const struct picture_row stored = {.text = loader_store(loader, text)};
        if (!loader_has_room(loader, rows.count, PICTURE_SIDE_MAX, "rows in a picture") ||
            !report_allocated(loader->report, ARRAY_PUSH(&art->rows, stored)))
            break;
    }
    loader->canvas.paintable =
        rows.count ? add_picture(loader, (struct picture){rows, false}) : NONE;
    return loader->canvas.paintable;
}

static void note_inks(struct loader *loader, const struct words *row, struct word text)
{
    for (size_t i = 0; i < text.length; i++) {
        const uint8_t letter = (uint8_t)text.text[i];
        if (letter >= TILE_SYMBOLS) {
            words_fail(row, (struct word){text.text + i, text.length - i},
                       "a row of paint holds only spaces and the ASCII letters of inks");
            return;
        }
        if (letter > ' ' && !loader->ink_used[letter].line)
            loader->ink_used[letter] = line_place(&row->line, text.text + i);
    }
}

void read_paint(struct loader *loader)
{
    const struct art *art = loader->map->art;
    const uint32_t picture = loader->canvas.paintable;
    loader->canvas.paintable = NONE;
    words_end(&loader->words);
    if (picture == NONE) {
        loader_fail(loader, "'paint' must come right after the rows of a picture");
        return;
    }
    const struct span rows = art->pictures.at[picture].rows;
    struct words row;
    struct word text;
    for (uint32_t i = 0; loader_next_row(loader, &row, &text); i++) {
        check_row(loader, &row, text);
        note_inks(loader, &row, text);
        if (i < rows.count)
            art->rows.at[rows.first + i].paint = loader_store(loader, text);
        else if (text.length > 0)
            words_fail(&row, (struct word){text.text, 0},
                       "the paint has more rows than its picture, which has %u", rows.count);
    }
}

/* ---- Titles, inks and tiles ---- */

static map_string read_quoted(struct loader *loader, const char *what)
{
    struct word text;
    return words_text(&loader->words, what, &text) ? loader_store_text(loader, text) : 0;
}

void read_title(struct loader *loader)
{
    struct words *words = &loader->words;
    struct title_art *title = &loader->map->art->title;
    if (loader->map->title)
        loader_fail(loader, "the map has a title already");
    loader->map->title = read_quoted(loader, "title");
    if (!loader->map->title)
        loader_fail(loader, "the title is empty");
    if (!words_done(words) && *words->at == '"')
        title->subtitle = read_quoted(loader, "subtitle");
    struct settings settings;
    settings_read(&settings, words, STYLE_KEYS, "a title");
    title->style = settings_style(&settings);
    title->picture = read_picture(loader);
}

void read_ink(struct loader *loader)
{
    uint8_t letter = 0;
    if (!loader_symbol(loader, words_next(&loader->words), "ink's letter", &letter))
        return;
    if (loader->ink_defined[letter])
        loader_fail(loader, "the ink '%c' is declared twice", letter);
    loader->ink_defined[letter] = true;
    struct settings settings;
    settings_read(&settings, &loader->words, STYLE_KEYS, "an ink");
    loader->map->art->inks[letter] = settings_style(&settings);
}

static bool read_tile_picture(struct loader *loader)
{
    struct span *pictures = &loader->canvas.tile->pictures;
    const uint32_t picture = read_picture(loader);
    if (picture == NONE)
        return false;
    if (pictures->count++ == 0)
        pictures->first = picture;
    return true;
}

void read_tile(struct loader *loader)
{
    koma_map *map = loader->map;
    /* A bad symbol leaves 0, which no grid can hold. */
    uint8_t symbol = 0;
    if (loader_symbol(loader, words_next(&loader->words), "tile's symbol", &symbol) &&
        map->tile_flags[symbol])
        loader_fail(loader, "the tile '%c' is declared twice", symbol);

    struct settings settings;
    settings_read(&settings, &loader->words, STYLE_KEYS | KEY(SOLID) | KEY(TAG) | KEY(PERIOD),
                  "a tile");
    bool solid = false;
    settings_flag(&settings, SETTING_SOLID, &solid);
    map->tiles[symbol].tags = tags_read(loader, &settings, SETTING_TAG);
    map->tile_flags[symbol] =
        TILE_DEFINED | (solid ? TILE_SOLID : 0) | (map->tiles[symbol].tags ? TILE_TOUCHABLE : 0);

    struct tile_art *art = loader->canvas.tile = &map->art->tiles[symbol];
    *art = (struct tile_art){.style = settings_style(&settings)};
    settings_ticks(&settings, SETTING_PERIOD, &art->period_ticks);
    read_tile_picture(loader);
}

/* ---- Sprites ---- */

static bool read_anchor(const struct settings *settings, koma_vec *anchor)
{
    struct word pair[2];
    int64_t column = 0;
    int64_t row = 0;
    if (!settings_pair(settings, SETTING_ANCHOR, "COLUMN,ROW", pair) ||
        !words_integer(settings->words, pair[0], "anchor's column", -PICTURE_SIDE_MAX,
                       PICTURE_SIDE_MAX, &column) ||
        !words_integer(settings->words, pair[1], "anchor's row", -PICTURE_SIDE_MAX,
                       PICTURE_SIDE_MAX, &row))
        return false;
    *anchor = (koma_vec){(int32_t)column, (int32_t)row};
    return true;
}

void read_sprite(struct loader *loader)
{
    struct art *art = loader->map->art;
    struct sprite sprite = {.name =
                                loader_new_name(loader, NAME_SPRITE, words_next(&loader->words))};
    struct settings settings;
    settings_read(&settings, &loader->words, STYLE_KEYS | KEY(ANCHOR) | KEY(SHADOW), "a sprite");
    sprite.style = settings_style(&settings);
    settings_flag(&settings, SETTING_SHADOW, &sprite.shadow);
    sprite.anchored = read_anchor(&settings, &sprite.anchor);
    memset(sprite.frames, 0xff, sizeof sprite.frames);
    if (!LOADER_PUSH(loader, &art->sprites, SPRITES_MAX, "sprites", sprite))
        return;
    loader_declare(loader, NAME_SPRITE, art->sprites.count - 1);
    loader->canvas.sprite = &art->sprites.at[art->sprites.count - 1];
    loader->canvas.place = loader->words.line.place;
    loader->canvas.sprite->frames[FACING_DOWN][POSE_STAND] = read_picture(loader);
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

static void read_sprite_frame(struct loader *loader)
{
    struct canvas *canvas = &loader->canvas;
    uint32_t facing = NONE;
    uint32_t pose = NONE;
    read_facing_and_pose(&loader->words, &facing, &pose);
    facing = facing == NONE ? FACING_DOWN : facing;
    struct settings settings;
    settings_read(&settings, &loader->words, KEY(MIRROR), "a frame");
    const uint32_t picture = read_picture(loader);

    uint32_t of = 0;
    if (settings_keyword(&settings, SETTING_MIRROR, "facing", FACING_NAMES, FACING_COUNT, &of)) {
        if (picture != NONE)
            loader_fail(loader, "a frame with mirror= takes no rows");
        for (uint32_t each = 0; each < POSE_COUNT; each++)
            if (pose == NONE || pose == each)
                canvas->mirrors[facing][each] =
                    (struct mirror){loader->words.line.place.line, (enum facing)of};
        return;
    }
    pose = pose == NONE ? POSE_STAND : pose;
    if (picture == NONE)
        loader_fail(loader, "the frame needs rows that start with |, or mirror=FACING");
    else if (canvas->sprite->frames[facing][pose] != NONE)
        loader_fail(loader, "the sprite has a frame '%s %s' already", FACING_NAMES[facing],
                    POSE_NAMES[pose]);
    else
        canvas->sprite->frames[facing][pose] = picture;
}

void read_frame(struct loader *loader)
{
    if (loader->canvas.sprite) {
        read_sprite_frame(loader);
    } else if (!loader->canvas.tile) {
        loader_fail(loader, "'frame' must come after a sprite or a tile, or after another frame");
        read_picture(loader);
    } else {
        words_end(&loader->words);
        if (!read_tile_picture(loader))
            loader_fail(loader, "the frame needs rows that start with |");
    }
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
    const struct mirror mirror = loader->canvas.mirrors[facing][pose];
    if (!mirror.line || drawn->frames[facing][pose] != NONE)
        return;
    const uint32_t source = nearest_pose(drawn->frames[mirror.of], pose);
    if (source == NONE)
        report_add(loader->report, KOMA_MALFORMED,
                   (struct place){loader->map->name, mirror.line, 0},
                   "the sprite has no frame drawn facing %s to mirror", FACING_NAMES[mirror.of]);
    else
        loader->canvas.sprite->frames[facing][pose] =
            add_picture(loader, (struct picture){loader->map->art->pictures.at[source].rows, true});
}

static void complete_frames(struct loader *loader, struct sprite *sprite)
{
    const struct sprite drawn = *sprite;
    for (uint32_t facing = 0; facing < FACING_COUNT; facing++)
        for (uint32_t pose = 0; pose < POSE_COUNT; pose++)
            add_mirror(loader, &drawn, facing, pose);

    const struct sprite given = *sprite;
    for (uint32_t facing = 0; facing < FACING_COUNT; facing++) {
        const uint32_t near = nearest_facing(&given, facing);
        if (near == NONE) {
            report_add(loader->report, KOMA_MALFORMED, loader->canvas.place,
                       "the sprite has no art: add rows that start with |");
            return;
        }
        for (uint32_t pose = 0; pose < POSE_COUNT; pose++)
            sprite->frames[facing][pose] = nearest_pose(given.frames[near], pose);
    }
}

void art_close_canvas(struct loader *loader)
{
    if (loader->canvas.sprite) {
        complete_frames(loader, loader->canvas.sprite);
        memset(loader->canvas.mirrors, 0, sizeof loader->canvas.mirrors);
    }
    loader->canvas.sprite = NULL;
    loader->canvas.tile = NULL;
    loader->canvas.paintable = NONE;
}

void art_finish(struct loader *loader)
{
    art_close_canvas(loader);
    for (int letter = 0; letter < TILE_SYMBOLS; letter++)
        if (loader->ink_used[letter].line && !loader->ink_defined[letter])
            report_add(loader->report, KOMA_MALFORMED, loader->ink_used[letter],
                       "unknown ink '%c'; declare it with 'ink %c color=COLOUR'", letter, letter);
}
