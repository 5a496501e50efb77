/*
 * A loaded map: flat, immutable arrays that refer to each other by index.
 *
 * A placement is an actor as the map puts it in a scene. Everything about an actor that never
 * changes is in its traits, which equal actors share, so a crowd costs little more than its
 * positions. The first placements stand for the players, and a placement's index is its actor's id.
 */
#ifndef KOMA_MAP_MAP_H
#define KOMA_MAP_MAP_H

#include "core/base/array.h"
#include "core/base/nearest.h"
#include "core/base/table.h"
#include "core/base/words.h"
#include "core/koma_draw.h"
#include "core/koma_rules.h"
#include "core/map/limits.h"
#include "core/map/looks.h"
#include "core/map/models.h"
#include "core/map/shape.h"
#include "core/map/value.h"

/* An offset into the map's strings. 0 is the empty string. */
typedef uint32_t map_string;

enum {
    FIRST_PLAYER = 0, /* the id of its actor, and its index among the players */
    PLAYER_KIND = 0,  /* holds the settings and handlers of a `player` line before any scene */
    PLAYER_TAG = 0,   /* the bit of the tag `player` */
    NO_SPRITE = UINT16_MAX,
    TILE_SYMBOLS = 128,
};

enum camera_mode {
    CAMERA_CENTER,
    CAMERA_AHEAD,
};

/* The axes on which an actor that leaves the scene comes in at the other side. */
enum wrap_axis {
    WRAP_X = 1 << 0,
    WRAP_Y = 1 << 1,
};

struct traits {
    struct shape shape;
    bool solid, pushable, hidden;
    uint8_t wraps; /* a set of enum wrap_axis */
    koma_model model;
    koma_fixed speed, max_speed;
    koma_fixed drag;     /* the share of its velocity lost each tick, from 0 to KOMA_UNIT */
    koma_fixed bounce;   /* from 0 to KOMA_UNIT */
    koma_fixed gravity;  /* what a fall gains in each tick */
    koma_fixed jump;     /* the speed at which a jump starts */
    koma_fixed reach;    /* how far `action` finds it, past walls too; or 0 */
    koma_fixed sight;    /* INT32_MAX for no limit */
    uint32_t target;     /* the id of the actor it goes toward, or NONE */
    uint32_t rest_ticks; /* how long a wanderer stands between walks */
    uint64_t tags;
    uint64_t ignores;     /* it neither blocks nor touches actors with these tags */
    uint32_t kind;        /* or NONE */
    struct span handlers; /* its own; its kind's come first */
    struct span own_vars; /* in `own_var_values`; applied after its kind's */
    int32_t layer;
    uint16_t sprite, portrait;
    koma_color color; /* of its outline or label */
    map_string label, speaker;
    /* These stand in for those two. Each is in the program's `live_settings`, or is NONE. */
    uint32_t live_label, live_speaker;
    struct span readouts; /* its own; its kind's come first */
    struct emissions emissions;
    bool glows;
};

struct placement {
    map_string name;
    uint32_t traits;
    koma_vec at;
    koma_fixed dir;
    /* Names its random stream. Comes from its scene and name, or with no name from its scene, kind
     * and position and how many such came before: never from its index or its line. */
    uint32_t key;
};

struct kind {
    map_string name;
    uint32_t traits;
    koma_fixed dir;
    struct span handlers, own_vars, readouts;
};

struct marker {
    map_string name;
    uint32_t scene;
    koma_vec at;
    koma_fixed dir; /* or -1 to keep the player's */
};

struct scene {
    map_string name;
    int32_t columns, rows;
    size_t first_tile;      /* in `grids`, row by row */
    struct span placements; /* those of grid symbols, then those of `actor` statements */
    struct span markers;
    struct placement player; /* where it starts here, and its traits while it is here */
    uint32_t player_line;    /* of the statement that says so, or else of the scene */
    enum camera_mode camera;
    struct span handlers;
    uint16_t background; /* a sprite */
    bool sticky;         /* asks terminals without key releases for sticky keys */
    struct scene_looks looks;
};

enum tile_flag {
    TILE_DEFINED = 1 << 0,
    TILE_SOLID = 1 << 1,
    TILE_TOUCHABLE = 1 << 2, /* has a tag or a handler */
    TILE_ONEWAY = 1 << 3,    /* its top is a floor to actors that fall */
};

struct tile {
    uint64_t tags;
    struct span handlers;
};

/* A variable or a constant. A list here is the map's own, and each use makes a copy of it. */
struct var {
    map_string name;
    type_set holds; /* the type that it starts with, or ANY_VALUE */
    bool kept;      /* by `restart` and by a new game */
    struct value initial;
};

struct own_var_value {
    uint32_t var; /* in `own_vars` */
    struct value value;
};

/* One of a game's own. */
struct button {
    map_string name, label, key;
};

enum name_space {
    NAME_SCENE,
    NAME_ACTOR,  /* within a scene */
    NAME_MARKER, /* within a scene */
    NAME_KIND,
    NAME_TAG,
    NAME_VAR,
    NAME_OWN_VAR,
    NAME_CONST,
    NAME_SPRITE,
    NAME_COLOR,
    NAME_BUTTON,
    NAME_SCRIPT,
};

enum {
    NAME_SPACE_COUNT = NAME_SCRIPT + 1
};

/* One way in which the map spells a name that is not ASCII. */
struct spelling {
    map_string name;
    bool contested; /* it names a variable, an actor, a marker, a kind or a tag */
};

struct koma_map {
    char *name;   /* the file, for errors */
    char *source; /* the text it was loaded from, which recordings embed */
    size_t source_size;
    const koma_rules *rules; /* those in C, or NULL */
    ARRAY(char) script_text; /* a copy of the scripts' lines, which the program points into */
    ARRAY(char) strings;

    uint32_t seat_count; /* the first placements stand for their players */
    map_string title;    /* with one, the game opens on a title screen */
    uint8_t tile_flags[TILE_SYMBOLS];
    struct tile tiles[TILE_SYMBOLS];
    ARRAY(uint8_t) grids;
    point_array points;
    bool has_emissions, has_trails; /* some actor or tile has, so they are worth looking for */

    ARRAY(struct scene) scenes;
    ARRAY(struct placement) placements;
    ARRAY(struct traits) traits;
    ARRAY(struct kind) kinds;
    ARRAY(struct button) buttons;
    ARRAY(struct marker) markers;
    ARRAY(struct var) vars, constants;
    ARRAY(struct var) own_vars; /* every actor has each; its traits may start it at another value */
    ARRAY(struct own_var_value) own_var_values;
    ARRAY(map_string) tags;
    ARRAY(map_string) scripts;

    struct table names[NAME_SPACE_COUNT];
    ARRAY(struct spelling) spellings;
    struct table by_normal_form; /* of `spellings` */
    uint64_t table_seed; /* comes from the source, so no map can choose names that collide */

    struct art *art;         /* in art.h */
    struct program *program; /* the compiled scripts */
};

static inline const char *map_text(const koma_map *map, map_string string)
{
    return map->strings.at + string;
}

static inline bool map_has_tile(const koma_map *map, uint32_t symbol)
{
    return symbol < TILE_SYMBOLS && (map->tile_flags[symbol] & TILE_DEFINED);
}

/* The index that a name stands for, or NONE. `scene` matters only where the space says so. A name
 * that is not declared as it is spelt matches in any Unicode normal form. */
uint32_t map_find(const koma_map *map, enum name_space space, uint32_t scene, const char *name,
                  size_t length);

const char *map_name(const koma_map *map, enum name_space space, uint32_t index);

/* The name that an unknown one was most likely meant to be, or NULL. */
const char *map_nearest(const koma_map *map, enum name_space space, uint32_t scene,
                        const char *name, size_t length);

/* For a search among several spaces. */
void map_offer_names(const koma_map *map, enum name_space space, uint32_t scene,
                     struct nearest *nearest);

/* Its constants. Until the scripts are compiled, only those that are written as numbers are known.
 */
struct number_names map_number_names(const koma_map *map);

/* Lets map_find find an item that the loader has just added. False when memory runs out. */
bool map_index_name(koma_map *map, enum name_space space, uint32_t scene, uint32_t index);

/* Lets it be found in other normal forms too. This waits until all of its space are declared, since
 * a map may declare two forms as two names. */
bool map_index_spelling(koma_map *map, enum name_space space, uint32_t index);

/* How many a space has, in all scenes. */
uint32_t map_count(const koma_map *map, enum name_space space);

#endif
