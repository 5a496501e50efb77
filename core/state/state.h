/* What a world remembers from one tick to the next. Nothing here points outside its own arrays, so
 * a snapshot is a copy. */
#ifndef KOMA_STATE_STATE_H
#define KOMA_STATE_STATE_H

#include <assert.h>

#include "core/base/array.h"
#include "core/state/looks_state.h"
#include "core/state/player.h"
#include "core/state/threads.h"
#include "core/state/tile_edit.h"

enum actor_flag {
    ACTOR_ALIVE = 1 << 0,
    ACTOR_HIDDEN = 1 << 1,         /* not drawn, moved or touched */
    ACTOR_UNBORN = 1 << 2,         /* spawned; joins at the end of the tick */
    ACTOR_DOOMED = 1 << 3,         /* removed; leaves at the end of the tick */
    ACTOR_STEPPING = 1 << 4,       /* between two tile centres, going the way of its velocity */
    ACTOR_HAS_WALK_ORDER = 1 << 5, /* without it, an order that is still listed is over */
    ACTOR_PLACED = 1 << 6,         /* put somewhere this tick, which may be inside a wall */
    ACTOR_GROUNDED = 1 << 7,       /* its model falls, and it stands on something */
};

enum {
    WALK_FRAME_LENGTH = 32 * KOMA_UNIT,
    WALK_CYCLE_FRAMES = 4,
};

/* core/map/fields.h lists what can be reached by name. Has no padding, so two can be compared as
 * memory. */
struct actor {
    koma_vec at, velocity;
    koma_fixed dir, speed;
    koma_fixed walked; /* within one walk cycle; 0 while it stands */
    uint32_t traits;
    uint32_t random;
    uint32_t generation; /* how many actors have had this id; 1 for a placed one */
    uint16_t scene, sprite;
    uint8_t model; /* a koma_model */
    uint8_t flags;
    /* Counts down a walker's bump, a wanderer's heading or rest, a runner's knock-back, or the time
     * until a removed actor's id may be used again. */
    uint16_t timer_ticks;
};

/* A new member is saved by its row in core/map/fields.h, or else in core/save/member_tables.c. */
static_assert(sizeof(struct actor) == 48, "save what is new in struct actor, and put in its size");

/* A contact's `other` is an actor's id, CONTACT_WALL, or CONTACT_TILE plus a tile's index. */
enum {
    CONTACT_WALL = 1 << 27,
    CONTACT_TILE = 1 << 28,
};

/* How a contact began. Scripts hear of the end only if they heard of the beginning. */
enum contact_start {
    CONTACT_MET,
    CONTACT_ARRIVED, /* a player was put down on it */
    CONTACT_SKIPPED, /* an earlier handler took one side away; if they still meet, it begins anew */
};

/* Between two actors, `self` has the lower id. Contacts are sorted by `self`, then `other`. One
 * that has ended may be followed by a new one between the same two. */
struct contact {
    uint32_t other, self; /* in this order, most machines read the two as one key */
    koma_vec normal;      /* a direction, toward `self` */
    uint8_t phase;        /* a koma_phase */
    bool waiting;         /* a player's, which will begin when its message window closes */
    uint8_t start;        /* an enum contact_start */
    uint8_t surface; /* a tile's symbol; for walls, a bit for each of eight ways that they face */
};

enum {
    WAY_STEPS_MAX = 64,
    WAY_DIRECTIONS = 8,        /* clockwise from east */
    WAY_STAY = WAY_DIRECTIONS, /* a step to the centre of the same tile */
};

/* The first steps of a way, from tile to tile. */
struct way {
    koma_vec tile; /* where the steps that have been taken lead */
    uint8_t count, taken;
    bool is_whole; /* no search comes after its last step */
    uint8_t steps[WAY_STEPS_MAX];
    bool risks[WAY_STEPS_MAX]; /* whether the search knew that the step touches a hazard */
};

/* The search that a walk order waits for. */
enum walk_want {
    WALK_WANTS_NOTHING,
    WALK_WANTS_WAY,
    WALK_WANTS_DETOUR,        /* round those who are moving too, however far */
    WALK_WANTS_REFUGE,        /* a place out of the way of `gives_way_to` */
    WALK_WANTS_GOOD_REFUGE,   /* one in which that actor will not shut it off from its goal */
    WALK_WANTS_NARROW_REFUGE, /* the same, but that actor may have to go round it */
    WALK_WANTS_BACK_OFF,      /* a step away, which may let that actor get to a refuge */
};

/* An order to walk to a place or an actor, given by a click or a script. */
struct walk_order {
    uint32_t actor;
    struct actor_ref target; /* zeroed for a place */
    koma_vec goal;
    koma_vec origin; /* the tile around which rules 1 search */
    koma_vec waypoint;
    uint16_t patience_ticks; /* it is given up when it makes no headway for this long */
    bool scripted;
    uint8_t patrol; /* an enum patrol */
    bool has_waypoint;
    bool last_leg;      /* it presses on toward the goal, with no clear way there */
    koma_fixed nearest; /* to the waypoint, so far */

    /* Rules 1 leave all that follows at zero. */
    struct way way;           /* from the waypoint on */
    struct actor_ref clicked; /* the one actor that it may push */
    struct actor_ref gives_way_to;
    uint32_t queued_ticks;  /* for how long it has waited for its search */
    uint32_t shortest;      /* one more than the length of the shortest way so far, or 0 */
    uint16_t held_ticks;    /* for how long one who is moving has held it up */
    uint16_t doorway_ticks; /* for how long it has waited for its turn at doorways */
    uint8_t setbacks;       /* searches since the one that found the shortest way */
    uint8_t wants;          /* an enum walk_want */
};

/* What a `visit` has set aside of the scene that it came from: see visit.h. */
struct visit {
    struct actor player;
    struct camera camera;
    uint64_t arrival_tags;
    uint32_t heard; /* the buttons whose `on release` was still to come */
    uint32_t scene_ticks;
    uint32_t touch_count; /* the player's, which follow the last visit's in `visit_touches` */
};

typedef ARRAY(struct actor) actor_array;
typedef ARRAY(struct contact) contact_array;

struct removed_actor {
    uint32_t id;
    struct actor actor;
    bool is_named;        /* during a tour that has met it */
    uint32_t next_unseen; /* the index plus one of the next that the tour is to look into, or 0 */
};

/* Spawned actors as they were when they were removed: see remains.h. */
struct remains {
    ARRAY(struct removed_actor) actors;
    value_array own_vars; /* one row for each */
    struct sorted index;  /* by id and generation */
    uint32_t due_count;   /* past which it is time to collect the garbage */
};

/* What `restart` takes back, besides the actors and a part of each player. */
struct restartable_state {
    uint32_t scene;
    uint32_t random;   /* the stream of scripts that have no actor */
    bool scene_starts; /* its `on start` handlers are due */
    bool finished;
    bool lost; /* it finished with no win */
    struct heap heap;
    value_array vars;
    value_array own_vars;                 /* one row for each actor */
    value_array entry_vars;               /* see entry_vars.h */
    ARRAY(uint32_t) serials;              /* of the spawned actors, by id less the number placed */
    struct sorted tile_edits;             /* only where a tile differs from the map */
    ARRAY(struct walk_order) walk_orders; /* sorted by actor; see ACTOR_HAS_WALK_ORDER */
    struct remains remains;
    contact_array contacts;
    contact_array parked;       /* the contacts of other scenes; see parked.h */
    uint32_t left_scene;        /* the index plus one of a scene that the last step left, or 0 */
    ARRAY(struct visit) visits; /* the innermost is last */
    contact_array visit_touches;
    struct script_state scripts;
    ARRAY(char) carried;        /* lines of a saved state that this map has no place for */
    value_array carried_values; /* the lists and texts that those lines name, by number */
    uint64_t attending;         /* a bit for each player whose attention `attends` */
    struct sorted cues;         /* of struct cue, by kind and then owner */
};

struct changed_actor {
    uint32_t id;
    struct actor actor;
};

/* The state on entry to the scene. Actors that were as the map placed them are left out. */
struct restart_point {
    struct restartable_state restartable;
    player_array players;
    uint32_t actor_count;
    ARRAY(struct changed_actor) actors;
};

struct state {
    uint32_t rules_version; /* see rules_changes.h */
    uint32_t idle_ticks;    /* spent on the title screen and after `finish`; never affects play */
    uint64_t seed;
    uint32_t tick;
    uint32_t entries; /* how often a scene has been entered */
    /* Each spawn takes the next serial, for the API's handles. A generation would not do there,
     * since `restart` takes generations back and they then come round again. */
    uint32_t last_serial;
    bool on_title;
    player_array players;
    actor_array actors; /* by id: the players, the placed ones of every scene, then the spawned */
    struct restartable_state restartable;
    struct restart_point restart_point;
    struct looks_state looks;
};

#endif
