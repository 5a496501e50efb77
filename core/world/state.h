/* What a world remembers from one tick to the next. Nothing here points outside its own arrays, so
 * a snapshot is a copy. */
#ifndef KOMA_WORLD_STATE_H
#define KOMA_WORLD_STATE_H

#include "core/base/array.h"
#include "core/input/input.h"
#include "core/script/state.h"

enum actor_flag {
    ACTOR_ALIVE = 1 << 0,
    ACTOR_HIDDEN = 1 << 1,   /* not drawn, moved or touched */
    ACTOR_UNBORN = 1 << 2,   /* spawned; joins at the end of the tick */
    ACTOR_DOOMED = 1 << 3,   /* removed; leaves at the end of the tick */
    ACTOR_STEPPING = 1 << 4, /* between two tile centres, going the way of its velocity */
    ACTOR_ON_ERRAND = 1 << 5,
    ACTOR_PLACED = 1 << 6, /* put somewhere this tick, which may be inside a wall */
};

/* Has no padding, so two can be compared as memory. */
struct actor {
    koma_vec at, velocity;
    koma_fixed dir, speed;
    koma_fixed walked; /* within one walk cycle; 0 while it stands */
    uint32_t traits;
    uint32_t random;
    uint32_t generation; /* 1 for a placed actor */
    uint16_t scene, sprite;
    uint8_t model; /* a koma_model */
    uint8_t flags;
    /* Left of a walker's bump, a wanderer's heading or rest, or the hold on a removed id. */
    uint16_t timer_ticks;
};

/* A contact's `other` is an actor's id, CONTACT_WALL, or CONTACT_TILE plus a tile's index. */
enum {
    CONTACT_WALL = 1 << 27,
    CONTACT_TILE = 1 << 28,
};

/* Between two actors, `self` has the lower id. Contacts are sorted by `self`, then `other`. */
struct contact {
    uint32_t self, other;
    koma_vec normal; /* a direction, toward `self` */
    uint8_t phase;   /* a koma_phase */
    bool waiting;    /* the player's, held back by a message window */
};

/* A walk to a place or an actor, by a click or a script. */
struct errand {
    uint32_t actor;
    koma_handle target; /* zeroed for a place */
    koma_vec goal;
    koma_vec origin; /* the tile around which ways are searched */
    koma_vec waypoint;
    uint16_t patience_ticks; /* it is given up when it makes no headway for this long */
    bool scripted;
    bool has_waypoint;
    bool last_leg;      /* no search comes after this waypoint */
    koma_fixed nearest; /* to the waypoint, so far */
};

struct tile_edit {
    uint32_t scene, index;
    uint8_t symbol;
};

enum {
    PROBE_SHOW_TICKS = 8,
    RIPPLE_GROW_TICKS = 8,
    RIPPLE_RADIUS = 16 * KOMA_UNIT,
    WALK_FRAME_LENGTH = 32 * KOMA_UNIT,
    WALK_CYCLE_FRAMES = 4,
};

/* What the player's controls remember. */
struct pilot {
    bool dashing;
    struct stick kept_tap; /* made during a grid step */
    bool pointing;         /* the held pointer was pressed on the world, not on a window */
    bool may_click;
    uint32_t pointing_ticks;
    uint8_t probe_ticks;  /* counts down while the probe shows */
    uint8_t ripple_ticks; /* counts down while the ripple grows */
    koma_vec ripple_at;
};

struct camera {
    koma_vec at;   /* the view's top left corner */
    koma_vec lead; /* of the view's centre over the player, before the scene's edges stop it */
    bool centred;  /* by use of the pointer */
    bool follows_x, follows_y; /* false where an edge or a small scene holds it */
};

typedef ARRAY(struct actor) actor_array;
typedef ARRAY(int32_t) value_array;
typedef ARRAY(struct contact) contact_array;

/* The game's progress, but for the actors: the part that `restart` takes back. */
struct progress {
    uint32_t scene;
    uint32_t random;   /* the stream of scripts that have no actor */
    bool scene_starts; /* its `on start` handlers are due */
    bool finished;
    struct pilot pilot;
    value_array vars;
    value_array own_vars;               /* one row for each actor */
    ARRAY(struct tile_edit) tile_edits; /* sorted; only where a tile differs from the map */
    ARRAY(struct errand) errands;       /* sorted by actor; over unless it is ACTOR_ON_ERRAND */
    contact_array contacts;
    struct script_state scripts;
};

struct changed_actor {
    uint32_t id;
    struct actor actor;
};

/* The state on entry to the scene. Actors that were as the map placed them are left out. */
struct entry {
    struct progress progress;
    uint32_t actor_count;
    ARRAY(struct changed_actor) actors;
};

struct state {
    uint64_t seed;
    uint32_t tick;
    uint32_t entries; /* how often a scene has been entered */
    bool on_title;
    bool pointer_used;
    koma_vec view; /* whole units */
    struct input input;
    struct camera camera;
    actor_array actors; /* by id: the placed ones of every scene, then the spawned */
    struct progress progress;
    struct entry entry;
};

#endif
