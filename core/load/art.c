/* The statements that hold art: color, title, ink, tile, frame and paint. */
#include <string.h>

#include "core/load/loader.h"
#include "core/map/colors.h"

enum {
    TILE_ART_COLUMNS = 4,
    TILE_ART_ROWS = 2,
};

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

static void check_tile_row(const struct loader *loader, const struct words *row, struct word text,
                           uint32_t index)
{
    const bool is_ascii = word_count_characters(text) == text.length;
    if ((index >= TILE_ART_ROWS && text.length > 0) || (is_ascii && text.length > TILE_ART_COLUMNS))
        words_fail(row, (struct word){text.text, 0},
                   "a tile's art is %d characters wide and %d rows tall, and this row does not fit",
                   TILE_ART_COLUMNS, TILE_ART_ROWS);
    else
        warn_if_too_wide(loader, row, text, TILE_ART_COLUMNS);
}

uint32_t art_add_picture(struct loader *loader, struct picture picture)
{
    struct art *art = loader->map->art;
    size_t longest = 1;
    for (uint32_t i = 0; i < picture.rows.count; i++) {
        const char *text = map_text(loader->map, art->rows.at[picture.rows.first + i].text);
        const size_t length = word_count_characters(word_of(text));
        longest = length > longest ? length : longest;
    }
    loader->art_characters += longest * picture.rows.count;
    if (!loader_has_room(loader, loader->art_characters - 1, ART_MAX_CHARACTERS,
                         "characters in pictures") ||
        !report_allocated(loader->report, ARRAY_PUSH(&art->pictures, picture)))
        return NONE;
    return art->pictures.count - 1;
}

uint32_t art_read_picture(struct loader *loader)
{
    struct art *art = loader->map->art;
    struct span rows = {art->rows.count, 0};
    struct words row;
    struct word text;
    for (; loader_next_row(loader, &row, &text); rows.count++) {
        check_row(loader, &row, text);
        if (loader->art_owner.tile)
            check_tile_row(loader, &row, text, rows.count);
        const struct picture_row stored = {.text = loader_store(loader, text)};
        if (!loader_has_room(loader, rows.count, PICTURE_SIDE_MAX, "rows in a picture") ||
            !report_allocated(loader->report, ARRAY_PUSH(&art->rows, stored)))
            break;
    }
    loader->art_owner.paintable =
        rows.count ? art_add_picture(loader, (struct picture){.rows = rows}) : NONE;
    return loader->art_owner.paintable;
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

void art_read_paint(struct loader *loader)
{
    const struct art *art = loader->map->art;
    const uint32_t picture = loader->art_owner.paintable;
    loader->art_owner.paintable = NONE;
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

/* ---- Colours, titles, inks and tiles ---- */

void art_read_color(struct loader *loader)
{
    struct words *words = &loader->words;
    struct art *art = loader->map->art;
    struct named_color named = {.name = loader_new_name(loader, NAME_COLOR, words_next(words))};
    if (named.name && color_read(loader->map, words, words_next(words), &named.color))
        words_end(words);
    if (LOADER_PUSH(loader, &art->colors, COLORS_MAX, "colours", named))
        loader_declare(loader, NAME_COLOR, art->colors.count - 1);
}

static map_string read_quoted(struct loader *loader, const char *what)
{
    struct word text;
    return words_text(&loader->words, what, &text) ? loader_store_text(loader, text) : 0;
}

void art_read_title(struct loader *loader)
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
    title->style = settings_style(&settings, loader->map);
    title->picture = art_read_picture(loader);
}

void art_read_ink(struct loader *loader)
{
    uint8_t letter = 0;
    if (!loader_symbol(loader, words_next(&loader->words), "ink's letter", &letter))
        return;
    if (letter == ' ')
        loader_fail(loader, "a space cannot be an ink: in paint it keeps the picture's own style");
    if (loader->ink_defined[letter])
        loader_fail(loader, "the ink '%c' is declared twice", letter);
    loader->ink_defined[letter] = true;
    struct settings settings;
    settings_read(&settings, &loader->words, STYLE_KEYS, "an ink");
    loader->map->art->inks[letter] = settings_style(&settings, loader->map);
}

static bool read_tile_picture(struct loader *loader)
{
    const uint32_t picture = art_read_picture(loader);
    if (picture == NONE)
        return false;
    span_extend(&loader->art_owner.tile->pictures, picture);
    return true;
}

void art_read_tile(struct loader *loader)
{
    koma_map *map = loader->map;
    /* A bad symbol leaves 0, which no grid can hold. */
    uint8_t symbol = 0;
    if (loader_symbol(loader, words_next(&loader->words), "tile's symbol", &symbol) &&
        map->tile_flags[symbol])
        loader_fail(loader, "the tile '%c' is declared twice", symbol);

    struct settings settings;
    loader->tile_settings[symbol] = loader->words;
    settings_read(&settings, &loader->words,
                  STYLE_KEYS | KEY(SOLID) | KEY(ONEWAY) | KEY(TAG) | KEY(PERIOD) |
                      KEYS(LIGHT, EMIT) | KEYS(OPAQUE, VARY),
                  "a tile");
    bool solid = false;
    settings_flag(&settings, SETTING_SOLID, &solid);
    bool oneway = false;
    settings_flag(&settings, SETTING_ONEWAY, &oneway);
    map->tiles[symbol].tags = tags_read(loader, &settings, SETTING_TAG);
    map->tile_flags[symbol] = TILE_DEFINED | (oneway ? TILE_ONEWAY : 0) |
                              (solid && !oneway ? TILE_SOLID : 0) |
                              (map->tiles[symbol].tags ? TILE_TOUCHABLE : 0);

    struct tile_art *art = loader->art_owner.tile = &map->art->tiles[symbol];
    *art = (struct tile_art){.style = settings_style(&settings, loader->map)};
    settings_ticks(&settings, SETTING_PERIOD, &art->period_ticks);
    read_tile_picture(loader);
}

void art_read_frame(struct loader *loader)
{
    if (loader->art_owner.sprite) {
        sprites_read_frame(loader);
    } else if (!loader->art_owner.tile) {
        loader_fail(loader, "'frame' must come after a sprite or a tile, or after another frame");
        art_read_picture(loader);
    } else {
        words_end(&loader->words);
        if (!read_tile_picture(loader))
            loader_fail(loader, "the frame needs rows that start with |");
    }
}

void art_close_owner(struct loader *loader)
{
    if (loader->art_owner.sprite)
        sprites_complete(loader, loader->art_owner.sprite);
    loader->art_owner.sprite = NULL;
    loader->art_owner.tile = NULL;
    loader->art_owner.paintable = NONE;
}

void art_finish(struct loader *loader)
{
    struct art *art = loader->map->art;
    art_close_owner(loader);
    for (int symbol = 0; symbol < TILE_SYMBOLS; symbol++) {
        art->glows |= (art->tiles[symbol].style.emphasis | art->inks[symbol].emphasis) & GLOW_COLOR;
        if (loader->map->tile_flags[symbol])
            looks_read_tile(loader, (uint8_t)symbol);
    }
    for (int letter = 0; letter < TILE_SYMBOLS; letter++)
        if (loader->ink_used[letter].line && !loader->ink_defined[letter])
            report_add(loader->report, KOMA_MALFORMED, loader->ink_used[letter],
                       "unknown ink '%c'; declare it with 'ink %c color=COLOUR'", letter, letter);
}
