/*
 * What the files that load a map share.
 *
 * The loader walks the statements once for each pass, so that a name may be used above its
 * declaration and nothing but the map itself has to be kept. A statement with a mistake still takes
 * its index and declares its name, which keeps the passes in step and the report short.
 */
#ifndef KOMA_LOAD_LOADER_H
#define KOMA_LOAD_LOADER_H

#include "core/compile/compile.h"
#include "core/load/settings.h"
#include "core/map/art.h"

enum pass {
    PASS_NAMED,   /* the colours and constants that any setting may name */
    PASS_DECLARE, /* art, tiles, variables, and the names and symbols of kinds */
    PASS_PLACE,   /* grids, markers, and the names of actors */
    PASS_KINDS,   /* the settings of kinds, and the player's defaults */
    PASS_ACTORS,  /* the settings of actors, and whose each handler is */
    PASS_COUNT,
};

/* The statement to which `on` and `var self.` belong. */
struct owner {
    enum block_owner kind;
    struct span *handlers;       /* NULL while there is none */
    struct span *own_vars;       /* NULL for a tile or a scene */
    struct placement *placement; /* gets `traits` once its handlers have been read; or NULL */
    struct traits traits;
    struct span *readouts; /* NULL for a tile or a scene */
};

/* The statement to which `frame` belongs. */
struct art_owner {
    struct tile_art *tile;
    struct sprite *sprite;
    struct place place;
    uint32_t mistakes_before;
    uint32_t paintable; /* the picture just read, or NONE */
    struct mirrored_frame {
        uint32_t line; /* 0 for none */
        enum facing of;
    } mirrors[FACING_COUNT][POSE_COUNT];
};

/* A grid symbol that stands for an actor. */
struct actor_symbol {
    uint32_t kind; /* or NONE */
    uint8_t floor; /* 0 until all tiles are known, if none is given */
    uint32_t line;
};

/* How the player starts in a scene that says nothing else. */
struct player_defaults {
    struct settings settings;
    struct words words;
    enum camera_mode camera;
};

struct loader {
    koma_map *map;
    struct report *report, *warnings;
    enum pass pass;
    struct lines lines;  /* after the statement being read */
    struct lines before; /* before it */
    struct words words;  /* its line, after its keyword */

    /* The last of each that this pass has met. */
    uint32_t scene; /* or NONE */
    uint32_t kind;
    uint32_t placement;

    struct owner owner;
    struct art_owner art_owner;
    struct player_defaults defaults;
    struct place scene_place, player_place; /* in the current scene; line 0 for none */
    struct actor_symbol symbols[TILE_SYMBOLS];
    bool symbol_reported[TILE_SYMBOLS];
    struct words tile_settings[TILE_SYMBOLS]; /* each tile's line, after its symbol */
    bool has_seats;
    size_t art_characters;
    ARRAY(struct block) blocks;
    uint32_t stray_checks; /* how many handlers warn_if_strayed has examined */
    uint32_t handler_count, readout_count, setting_count, var_count, constant_count;

    /* What is used before it need be defined, and where first. */
    bool ink_defined[TILE_SYMBOLS];
    struct place ink_used[TILE_SYMBOLS];
    uint64_t tags_given;
    struct place tag_used[TAGS_MAX];

    /* These find equal things, so that each is stored once or told apart. */
    struct table texts, traits, unnamed;
};

/* Adds the item that follows a run, or starts one. */
static inline void span_extend(struct span *span, uint32_t index)
{
    if (span->count++ == 0)
        span->first = index;
}

/* ---- loader.c. Each reports its own failure. ---- */

/* Reports a mistake in the statement as a whole. Always false. */
bool loader_fail(struct loader *loader, const char *format, ...) PRINTF_LIKE(2, 3);

/* Whether `count` of `what` leaves room for one more. */
bool loader_has_room(struct loader *loader, size_t count, size_t limit, const char *what);

#define LOADER_PUSH(loader, array, limit, what, ...)         \
    (loader_has_room(loader, (array)->count, limit, what) && \
     report_allocated((loader)->report, ARRAY_PUSH(array, __VA_ARGS__)))

/* Takes the next row of the statement's picture or grid, without its trailing blanks. `row` is then
 * the reader of its line. */
bool loader_next_row(struct loader *loader, struct words *row, struct word *text);

/* Each gives the empty string on failure. */
map_string loader_store(struct loader *loader, struct word text);
map_string loader_store_text(struct loader *loader, struct word quoted);

/* Checks a name that is about to be declared, and stores it. */
map_string loader_new_name(struct loader *loader, enum name_space space, struct word name);

/* Declares the item just added, unless its name was refused. */
void loader_declare(struct loader *loader, enum name_space space, uint32_t index);

/* Once all of a space is declared, lets its names match in any normal form. */
void loader_close_space(struct loader *loader, enum name_space space);

/* These are true if the setting is given and right, and leave the result alone otherwise. */
bool loader_find(struct loader *loader, const struct settings *settings, enum setting key,
                 enum name_space space, uint32_t *index);
bool loader_sprite(struct loader *loader, const struct settings *settings, enum setting key,
                   uint16_t *sprite);

/* One ASCII character that may stand in a row, bare or in quotes. The space needs them. */
bool loader_symbol(struct loader *loader, struct word word, const char *what, uint8_t *symbol);

/* ---- rules.c ---- */

/* Whether rules in C are well formed. `file` is for the report. */
bool rules_check(const koma_rules *rules, const char *file, struct report *report);

/* ---- warnings.c ---- */

void warn_if_too_wide(const struct loader *loader, const struct words *row, struct word text,
                      int32_t most);

/* Of the handler just passed, if it looks meant for another owner than the kind above it. */
void warn_if_strayed(struct loader *loader);

/* ---- buttons.c ---- */

void buttons_declare(struct loader *loader);

/* ---- tags.c ---- */

void tags_start(struct loader *loader);

/* The tags of tag= or ignore=. */
uint64_t tags_read(struct loader *loader, const struct settings *settings, enum setting key);
void tags_finish(struct loader *loader);

/* ---- traits.c ---- */

struct traits traits_default(void);
void traits_read(struct loader *loader, const struct settings *settings, struct traits *traits);

/* The index of these traits, or of equal ones. */
uint32_t traits_store(struct loader *loader, const struct traits *traits);

/* ---- shapes.c ---- */

void shapes_read(struct loader *loader, const struct settings *settings, struct shape *shape);

/* ---- art.c ---- */

void art_read_color(struct loader *loader);
void art_read_title(struct loader *loader);
void art_read_ink(struct loader *loader);
void art_read_tile(struct loader *loader);
void art_read_frame(struct loader *loader);
void art_read_paint(struct loader *loader);
void art_close_owner(struct loader *loader);
void art_finish(struct loader *loader);

/* NONE if no rows follow. */
uint32_t art_read_picture(struct loader *loader);
uint32_t art_add_picture(struct loader *loader, struct picture picture);

/* ---- looks.c ---- */

/* Once every sprite has been declared. */
void looks_read_tile(struct loader *loader, uint8_t symbol);

/* Splits a scene's settings, and leaves those of `other_keys` to the caller. */
void looks_read_scene(struct loader *loader, struct settings *settings, uint64_t other_keys,
                      struct scene_looks *looks);
void looks_read_backdrop(struct loader *loader);
void looks_read_emissions(struct loader *loader, const struct settings *settings,
                          struct emissions *emissions);
struct particle_motion looks_read_motion(const struct settings *settings);

/* ---- sprites.c ---- */

void sprites_read(struct loader *loader);
void sprites_read_particles(struct loader *loader);
void sprites_read_frame(struct loader *loader);
void sprites_complete(struct loader *loader, struct sprite *sprite);

/* ---- tiles.c ---- */

void tiles_read(struct loader *loader, struct scene *scene);

/* ---- scenes.c ---- */

void scenes_place(struct loader *loader);
void scenes_place_marker(struct loader *loader);
void scenes_read(struct loader *loader);
void scenes_close(struct loader *loader);

/* Reads at=, which must lie in the current scene. */
bool scenes_read_position(struct loader *loader, const struct settings *settings, koma_vec *at);

/* Warns if `what`, which must be able to move there, is put within a solid tile. */
void scenes_warn_if_buried(struct loader *loader, koma_vec at, const char *what);

/* ---- actors.c ---- */

void actors_start(struct loader *loader);
void actors_declare_seats(struct loader *loader);
void actors_declare_kind(struct loader *loader);
void actors_declare_player(struct loader *loader);
void actors_check_symbols(struct loader *loader);
void actors_place(struct loader *loader);
void actors_read_kind(struct loader *loader);
void actors_read_default_player(struct loader *loader);
void actors_read(struct loader *loader);
void actors_read_player(struct loader *loader);

/* Adds an actor that a grid symbol stands for. */
void actors_place_symbol(struct loader *loader, uint32_t kind, koma_vec at);

/* ---- owners.c ---- */

/* Ends the last owner, and starts the next. */
void owner_open(struct loader *loader, struct owner owner);
void owner_open_actor(struct loader *loader, enum block_owner kind, struct placement *placement,
                      const struct traits *traits);
void owner_open_tile(struct loader *loader);
void owner_open_kind(struct loader *loader);
void vars_declare(struct loader *loader);
void vars_read(struct loader *loader);
void constants_declare(struct loader *loader);
void constants_note(struct loader *loader);
void blocks_declare_script(struct loader *loader);
void blocks_note_handler(struct loader *loader);
void blocks_note_script(struct loader *loader);
void blocks_note_status(struct loader *loader);
void blocks_note_readout(struct loader *loader);

/* For one that shows values. Returns its index in the program's `live_settings`. */
uint32_t blocks_note_setting(struct loader *loader, const struct settings *settings,
                             enum setting key);
void blocks_compile(struct loader *loader);

#endif
