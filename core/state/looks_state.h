/* The part of the state that only drawing reads. It is in snapshots and saved states, so that a
 * seek shows the same picture, but it is not in the hash and scripts cannot read it. */
#ifndef KOMA_STATE_LOOKS_STATE_H
#define KOMA_STATE_LOOKS_STATE_H

#include "core/map/looks.h"
#include "core/state/tile_edit.h"

enum cue_kind {
    /* These belong to a scene. */
    CUE_AMBIENT,
    CUE_SKY, /* and one more for each further stop */
    CUE_WEATHER = CUE_SKY + SKY_STOPS,
    CUE_CLOCK,
    CUE_GOAL,
    /* These belong to an actor. */
    CUE_LIGHT,
    CUE_TINT,
    CUE_EMIT,
    CUE_TRAIL,
};

enum {
    CUE_KINDS = CUE_TRAIL + 1
};

/* A cue is a script's lasting change to one look, which overrides the map's. */
struct cue {
    uint32_t kind;              /* an enum cue_kind */
    uint32_t owner;             /* the scene's index or the actor's id */
    uint32_t actor, generation; /* the owner, or a goal that is an actor; else zeroed */
    uint32_t tick, ticks;       /* when it was given, and how long it takes to get to `to` */
    struct light from, to;
    koma_vec at;     /* of a goal that is a place */
    uint32_t clock;  /* what the scene's clock read at `tick` */
    uint16_t sprite; /* of particles, or NO_SPRITE */
    bool frozen;
};

extern const struct sorted_type CUES;

/* A flash, a shake or a fade. */
struct pulse {
    uint32_t tick, ticks;
    uint32_t value; /* a colour, or a shake's reach in columns */
};

/* What lies over one player's whole view. `restart` leaves it: a death may flash and then restart.
 */
struct screen_looks {
    struct pulse flash, shake, fade;
    bool fades_out;
};

enum {
    BURSTS_MAX = 256,
    SHAKE_MAX_COLUMNS = 8,
};

/* Particles that were let go at one moment. A trail is a burst for each cell on an actor's way. */
struct burst {
    koma_vec at;
    uint32_t tick;
    uint16_t sprite;
    uint8_t heading; /* of the actor that left a trail, in eighths of a turn */
    bool trail;
};

enum {
    SEEN_SIDE_TILES = 16
};

/* A square of a foggy scene, with a bit for each tile that has been seen. */
struct seen_square {
    uint32_t scene;
    uint16_t column, row; /* in squares */
    uint16_t rows[SEEN_SIDE_TILES];
};

extern const struct sorted_type SEEN_SQUARES;

/* `restart` takes cues back, and leaves these. */
struct looks_state {
    ARRAY(struct burst) bursts; /* of the current scene, oldest first */
    struct sorted seen;         /* of struct seen_square, by scene, row and column */
    struct sorted seen_edits;   /* of the tiles that were seen, as they were then */
};

#endif
