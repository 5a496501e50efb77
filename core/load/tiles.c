/* A scene's rows of tiles. */
#include <string.h>

#include "core/load/loader.h"
#include "core/map/tiles.h"

/* Where the space is a tile, short rows are padded, and the longest row decides. Otherwise it is
 * the length that most rows have, by Boyer and Moore's vote, so that the odd row out gets the blame
 * even when it is the first. */
static size_t count_columns(struct loader *loader)
{
    const struct lines start = loader->lines;
    size_t longest = 0;
    size_t usual = 0;
    size_t votes = 0;
    struct words row;
    struct word text;
    while (loader_next_row(loader, &row, &text)) {
        longest = text.length > longest ? text.length : longest;
        usual = votes ? usual : text.length;
        votes = text.length == usual ? votes + 1 : votes - 1;
    }
    loader->lines = start;
    return map_has_tile(loader->map, ' ') ? longest : usual;
}

static void refuse_symbol(struct loader *loader, const struct words *row, struct word rest)
{
    const uint8_t symbol = (uint8_t)*rest.text;
    /* This comes first, since finding the column takes a pass over the row. */
    if (symbol < TILE_SYMBOLS && loader->symbol_reported[symbol])
        return;
    const struct place place = line_place(&row->line, rest.text);
    if (symbol >= TILE_SYMBOLS) {
        struct word after = rest;
        word_take_character(&after);
        const struct word character = {rest.text, rest.length - after.length};
        report_add(loader->report, KOMA_MALFORMED, place,
                   "'%.*s' is full-width or otherwise not ASCII, and a grid's symbols must be",
                   WORD_ARGS(character));
    } else if (is_blank((char)symbol)) {
        report_add(loader->report, KOMA_MALFORMED, place,
                   symbol == ' '
                       ? "a space in a grid row is not a tile; declare it with 'tile \" \"'"
                       : "a tab in a grid row is not a tile; give each place a declared symbol");
    } else {
        loader->symbol_reported[symbol] = true;
        report_add(loader->report, KOMA_MALFORMED, place,
                   "unknown symbol '%c'; declare it with 'tile %c', or give a kind symbol=%c",
                   symbol, symbol, symbol);
    }
}

/* Turns the symbols of kinds into actors and their floors. False at a symbol of no clear width. */
static bool read_symbols(struct loader *loader, const struct words *row, struct word text,
                         int32_t row_index, uint8_t *tiles)
{
    const uint8_t *flags = loader->map->tile_flags;
    for (size_t column = 0; column < text.length; column++) {
        const uint8_t symbol = (uint8_t)text.text[column];
        if (symbol < TILE_SYMBOLS && flags[symbol]) {
            tiles[column] = symbol;
        } else if (symbol < TILE_SYMBOLS && loader->symbols[symbol].kind != NONE) {
            tiles[column] = loader->symbols[symbol].floor;
            actors_place_symbol(loader, loader->symbols[symbol].kind,
                                tile_centre((koma_vec){(int32_t)column, row_index}));
        } else {
            refuse_symbol(loader, row, (struct word){text.text + column, text.length - column});
            if (symbol >= TILE_SYMBOLS || symbol <= ' ')
                return false;
        }
    }
    return true;
}

static void read_row(struct loader *loader, struct scene *scene, const struct words *row,
                     struct word text)
{
    koma_map *map = loader->map;
    const size_t columns = (size_t)scene->columns;
    const size_t first = map->grids.count;
    const size_t room = text.length > columns ? text.length : columns;
    if (!loader_has_room(loader, first + columns - 1, MAP_MAX_TILES, "tiles in all scenes") ||
        !report_allocated(loader->report, ARRAY_RESERVE(&map->grids, first + room)))
        return;
    memset(map->grids.at + first, ' ', room);
    if (read_symbols(loader, row, text, scene->rows, map->grids.at + first) &&
        text.length != columns && !map_has_tile(map, ' '))
        report_add(loader->report, KOMA_MALFORMED, row->line.place,
                   "this row has %zu tiles, but the scene's other rows have %zu; to pad short rows "
                   "with spaces, declare 'tile \" \"'",
                   text.length, columns);
    map->grids.count += (uint32_t)columns;
    scene->rows++;
}

void tiles_read(struct loader *loader, struct scene *scene)
{
    const size_t columns = count_columns(loader);
    if (columns == 0) {
        loader_fail(loader, "the scene needs a grid: rows of tile symbols that start with |");
        return;
    }
    scene->first_tile = loader->map->grids.count;
    scene->columns = columns < SCENE_SIDE_MAX_TILES ? (int32_t)columns : SCENE_SIDE_MAX_TILES;
    struct words row;
    struct word text;
    while (loader_next_row(loader, &row, &text))
        if ((text.length <= SCENE_SIDE_MAX_TILES ||
             loader_has_room(loader, text.length, SCENE_SIDE_MAX_TILES, "tiles in a row")) &&
            loader_has_room(loader, (size_t)scene->rows, SCENE_SIDE_MAX_TILES, "rows in a scene"))
            read_row(loader, scene, &row, text);
}
