/* Compiles a map's scripts and status lines, once the loader has declared every name. */
#ifndef KOMA_COMPILE_COMPILE_H
#define KOMA_COMPILE_COMPILE_H

#include "core/base/lines.h"
#include "core/map/map.h"

enum block_kind {
    BLOCK_HANDLER, /* `on` ... `end` */
    BLOCK_SCRIPT,  /* `script` ... `end` */
    BLOCK_STATUS,  /* one `status` line */
    BLOCK_READOUT, /* one `text`, `bar` or `icons` line; `index` is 1 if an actor could own it */
    BLOCK_SETTING, /* one that shows values; `index` is where in its line it starts */
    BLOCK_CONST,
    BLOCK_VAR,
    BLOCK_OWN_VAR, /* one that starts as more than a plain whole number */
};

enum block_owner {
    OWNER_ACTOR, /* or a kind */
    OWNER_PLAYER,
    OWNER_TILE,
    OWNER_SCENE,
};

/* The n-th BLOCK_HANDLER is handler n, and likewise for scripts, readouts and settings. */
struct block {
    enum block_kind kind;
    enum block_owner owner; /* of a handler */
    uint32_t scene;         /* the last one declared above it, or NONE */
    uint32_t index;         /* in the map's `constants`, `vars` or `own_var_values` */
    struct lines lines;     /* from its first line, and ending after its last */
};

/* Sets `map->program`, even when it fails. `blocks` of each kind are in the order of their indices.
 */
bool program_compile(koma_map *map, const struct block *blocks, uint32_t count,
                     struct report *report, struct report *warnings);

/* Whether a variable or an actor of this name would be hidden by a word of the language. */
bool name_is_reserved(const char *name, size_t length);

#endif
